//! `memcmp`, a byte at a time.

/// # Safety
///
/// Both ranges must be readable.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn memcmp(first: *const u8, second: *const u8, bytes: usize) -> i32 {
    for index in 0..bytes {
        // SAFETY: `index` is within both ranges. Volatile, or the compiler might turn the loop back into a call.
        let (a, b) = unsafe { (first.add(index).read_volatile(), second.add(index).read_volatile()) };
        if a != b {
            return i32::from(a) - i32::from(b);
        }
    }
    0
}
