//! The options that an image starts with.
//!
//! `cargo xtask firmware` writes them into the linked file. Every choice of options therefore runs the very same
//! code, and trying another takes no compiling.

use nightdrive::{Map, Options};

/// The town that `cargo xtask firmware --map` built in, if it did.
pub const MAP: Option<Map<'static>> = include!(env!("MAP_SOURCE"));

const BYTES: usize = 128;

/// Words such as `scene=town seed=7`, padded with spaces.
#[unsafe(no_mangle)]
static NIGHTDRIVE_DEFAULTS: [u8; BYTES] = [b' '; BYTES];

/// The image's options. `entropy` is the seed unless they name one.
pub fn options(entropy: u32) -> Options {
    // SAFETY: it is an ordinary static. The read is volatile only so that the compiler does not assume the spaces.
    let text = unsafe { (&raw const NIGHTDRIVE_DEFAULTS).read_volatile() };
    let mut options = Options::new();
    options.seed = entropy;
    for word in str::from_utf8(&text).unwrap_or_default().split_ascii_whitespace() {
        // There is nowhere to report a bad word, and `cargo xtask` writes none.
        let _ = apply(&mut options, word);
    }
    options
}

fn apply(options: &mut Options, word: &str) -> Option<()> {
    match word.split_once('=')? {
        ("scene", name) => options.scene = name.parse().ok()?,
        ("seed", number) => options.seed = number.parse().ok()?,
        ("weather", name) => options.weather = name.parse().ok()?,
        ("time", name) => options.time = name.parse().ok()?,
        ("traffic", name) => options.traffic = name.parse().ok()?,
        ("micros", number) => options.start_micros = number.parse().ok()?,
        _ => return None,
    }
    Some(())
}
