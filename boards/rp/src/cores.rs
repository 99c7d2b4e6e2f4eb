//! The second core, which does nothing but paint. It takes no interrupts.

use core::arch::asm;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicBool, Ordering};

use nightdrive_firmware::{Easel, Events};

use crate::Pipeline;
use crate::hal::multicore::{Multicore, StackAllocation};
use crate::hal::{Sio, sio::CoreId};

/// The firmware tests measure what is really used.
const STACK_BYTES: usize = 2560;

pub const EVENTS: Events = Events { wait, signal };

/// Set by the second core each time round its loop, and cleared by the first.
static HAS_STIRRED: AtomicBool = AtomicBool::new(true);
/// Set by the first core while it has the flash, and by the second while it is therefore keeping to RAM.
static MUST_PARK: AtomicBool = AtomicBool::new(false);
static IS_PARKED: AtomicBool = AtomicBool::new(false);

pub fn start_second(mut cores: Multicore<'_>, pipeline: &'static Pipeline, easel: &'static mut Easel) {
    // This section is the last of the statics, and so the next below the RP2040's first stack.
    #[unsafe(link_section = ".uninit.second_stack")]
    static mut STACK: MaybeUninit<[u64; STACK_BYTES / 8]> = MaybeUninit::uninit();
    let bottom = (&raw mut STACK).cast::<usize>();
    let top = bottom.wrapping_byte_add(STACK_BYTES);
    // SAFETY: only the second core uses this memory, and only one can be running on it.
    let stack = unsafe { StackAllocation::from_raw_parts(bottom, top) };
    assert!(cores.cores()[1].spawn(stack, move || paint_for_ever(pipeline, easel)).is_ok());
    #[cfg(feature = "rp2040")]
    crate::stack_guard::install(bottom.addr()..top.addr());
}

#[inline(never)]
fn paint_for_ever(pipeline: &Pipeline, easel: &mut Easel) {
    loop {
        HAS_STIRRED.store(true, Ordering::Relaxed);
        if !pipeline.paint(easel) {
            wait();
        }
    }
}

/// Whether the second core has been round its loop since this last said so. It is woken, so that it can.
pub fn second_is_alive() -> bool {
    let has_stirred = HAS_STIRRED.load(Ordering::Relaxed);
    if has_stirred {
        HAS_STIRRED.store(false, Ordering::Relaxed);
    }
    signal();
    has_stirred
}

/// Runs `action` on the first core, while the second keeps off the flash.
pub fn with_second_parked(action: impl FnOnce()) {
    let set_parked = |parked: bool| {
        MUST_PARK.store(parked, Ordering::Release);
        signal();
        while IS_PARKED.load(Ordering::Acquire) != parked {
            wait();
        }
    };
    set_parked(true);
    action();
    set_parked(false);
}

/// The second core always comes here before long, since only the first can give it more to do.
fn wait() {
    if MUST_PARK.load(Ordering::Acquire) && Sio::core() == CoreId::Core1 {
        park();
    } else {
        wait_for_event();
    }
}

#[inline(never)]
#[unsafe(link_section = ".data.park")]
fn park() {
    IS_PARKED.store(true, Ordering::Release);
    signal();
    while MUST_PARK.load(Ordering::Acquire) {
        wait_for_event();
    }
    IS_PARKED.store(false, Ordering::Release);
    signal();
}

// These two are written out because `cortex_m`'s may be calls into the flash.
#[inline(always)]
fn wait_for_event() {
    // SAFETY: it only waits.
    unsafe { asm!("wfe", options(nostack, preserves_flags)) };
}

#[inline(always)]
pub fn signal() {
    // SAFETY: it only wakes the cores, once what has been written can be seen.
    unsafe { asm!("dsb", "sev", options(nostack, preserves_flags)) };
}
