//! Makes an overflow of the RP2040's first stack fault, and so reset the chip, before it spoils anything.
//!
//! The other chips have their stack at the bottom of RAM, with nothing below. Here that costs 1.3% of a frame, since only
//! the top of RAM has banks that the cores do not share. Instead the second core's stack lies just below the first's,
//! and the first core forbids itself to touch it. Each core has its own MPU, so the guard takes no RAM.

use core::ops::Range;

use cortex_m::peripheral::MPU;

/// All that the MPU has, each of its smallest size.
const REGIONS: usize = 8;
const REGION_BYTES: usize = 256;
/// Enabled, 256 bytes, no access, and no instruction fetches.
const FORBIDDEN: u32 = 1 | 7 << 1 | 1 << 28;
/// Enabled, with all other memory as it was.
const ON: u32 = 0b101;

/// Call it on the first core, once the second has started on `second_stack`.
pub fn install(second_stack: Range<usize>) {
    let bottom = second_stack.end / REGION_BYTES * REGION_BYTES - REGIONS * REGION_BYTES;
    assert!(bottom >= second_stack.start);
    // SAFETY: nothing else uses this core's MPU, and this core has no more use for that memory.
    unsafe {
        let mpu = &*MPU::PTR;
        for region in 0..REGIONS {
            mpu.rnr.write(region as u32);
            mpu.rbar.write((bottom + region * REGION_BYTES) as u32);
            mpu.rasr.write(FORBIDDEN);
        }
        mpu.ctrl.write(ON);
    }
}
