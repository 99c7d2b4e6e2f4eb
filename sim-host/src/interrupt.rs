//! Ctrl+C, a closed terminal and their like, put off until the work in hand has been tidied away or saved.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use signal_hook::consts::TERM_SIGNALS;

/// The signal that has come, or zero.
static SIGNAL: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

/// From now on a signal only makes [`check`] fail, so any long work must call that.
pub fn defer() {
    SIGNAL.get_or_init(|| {
        let flag = Arc::<AtomicUsize>::default();
        for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
            signal_hook::flag::register_usize(signal, flag.clone(), signal as usize).expect("it can be caught");
        }
        flag
    });
}

/// SIGHUP, unless `nohup` has asked for it to be ignored. Safe Rust cannot ask, but a child inherits the answer.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    (!probe.is_ok_and(|status| status.success())).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

fn signal() -> Option<i32> {
    Some(SIGNAL.get()?.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
}

pub fn check() -> Result<()> {
    ensure!(signal().is_none(), "interrupted");
    Ok(())
}

/// Ends the process as the signal would have, if one has come. A shell stops its script only then.
pub fn obey() {
    if let Some(signal) = signal() {
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
