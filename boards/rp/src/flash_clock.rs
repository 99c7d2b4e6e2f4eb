//! The clock of the RP2040's flash, which starts slowly and is raised as far as it proves to read right.
//!
//! A Pico's flash takes half the cores' clock. Other boards' may take only the 31 MHz that the SDK gives them.

use crate::flash::{self, Routines};
use crate::hal::pac;

/// 25 MHz from the fastest cores.
const SAFE_DIVIDER: u8 = 8;
/// It passes the cache, so every word comes from the flash itself.
const UNCACHED: *const u32 = 0x1300_0000 as _;
/// 32 KiB of the program, read eight times over, is two million bits. It takes 15 ms.
const TRIAL_WORDS: usize = 8 * 1024;
const TRIAL_PASSES: u32 = 8;

#[used]
#[unsafe(link_section = ".boot2")]
static BOOT_LOADER: [u8; 256] = slowed(rp2040_boot2::BOOT_LOADER_W25Q080);

/// `rp2040-boot2` comes assembled with a divider of 2, and would need a C toolchain for any other.
const fn slowed(mut loader: [u8; 256]) -> [u8; 256] {
    const DIVIDER_AT: usize = 0x1c;
    assert!(matches!(loader.split_at(DIVIDER_AT).1, [2, 0x21, 0x59, 0x61, ..]), "movs r1, #2; str r1, [r3, #BAUDR]");
    loader[DIVIDER_AT] = SAFE_DIVIDER;
    let (code, checksum) = loader.split_at_mut(252);
    checksum.copy_from_slice(&crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_MPEG_2).checksum(code).to_le_bytes());
    loader
}

/// Call it with the cores at full speed, before the second starts. A flash that passes when cold may fail when warm,
/// so `after_a_fault` it is kept a step slower.
pub fn raise(after_a_fault: bool) {
    let dividers: &[u32] = if after_a_fault { &[4] } else { &[2, 4] };
    flash::alone(|routines| {
        let expected = checksum();
        // SAFETY: nothing else reads the flash meanwhile.
        _ = dividers.iter().any(|&divider| unsafe { keep_if_right(routines, divider, expected) });
    });
}

#[inline(never)]
#[unsafe(link_section = ".data.flash")]
unsafe fn keep_if_right(routines: &Routines, divider: u32, expected: u32) -> bool {
    // SAFETY: this runs from RAM, and the caller keeps everything else off the flash.
    unsafe {
        set_divider(divider);
        let mut passes = 0;
        while passes < TRIAL_PASSES && checksum() == expected {
            passes += 1;
        }
        if passes < TRIAL_PASSES {
            // A flash that misheard an address may also have dropped out of its fast mode, so it starts afresh.
            set_divider(SAFE_DIVIDER.into());
            routines.leave();
            routines.enter();
        }
        passes == TRIAL_PASSES
    }
}

/// Each step can be undone, so one wrong word always shows.
#[inline(always)]
fn checksum() -> u32 {
    let (mut sum, mut word) = (0_u32, 0);
    while word < TRIAL_WORDS {
        // SAFETY: the program is longer than this, and any bits are a valid word.
        sum = (sum ^ unsafe { UNCACHED.add(word).read_volatile() }).wrapping_mul(0x9e37_79b1).rotate_right(15);
        word += 1;
    }
    sum
}

#[inline(always)]
pub fn divider() -> u32 {
    // SAFETY: reading it changes nothing.
    unsafe { &*pac::XIP_SSI::PTR }.baudr().read().bits()
}

/// # Safety
/// Nothing may read the flash meanwhile, and so the caller must be in RAM.
#[inline(always)]
pub unsafe fn set_divider(divider: u32) {
    // SAFETY: the divider can change only while the block is off. The flash stays in its fast mode.
    unsafe {
        let block = &*pac::XIP_SSI::PTR;
        block.ssienr().write(|w| w.bits(0));
        block.baudr().write(|w| w.bits(divider));
        block.ssienr().write(|w| w.bits(1));
    }
}
