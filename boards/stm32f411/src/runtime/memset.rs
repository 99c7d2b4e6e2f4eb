//! `memset`, whose arguments Arm's run-time ABI puts in an order of its own.

/// # Safety
///
/// As for [`core::ptr::write_bytes`].
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "aapcs" fn __aeabi_memset(mut to: *mut u8, bytes: usize, value: i32) {
    let (end, word) = (to.addr() + bytes, u32::from_ne_bytes([value as u8; 4]));
    while to.addr() < end {
        // SAFETY: the caller vouches for the range, and a word is written only where it is aligned and fits. Volatile,
        // or the compiler would turn the loop back into a call to `memset`.
        unsafe {
            if to.addr().is_multiple_of(4) && end - to.addr() >= 4 {
                to.cast::<u32>().write_volatile(word);
                to = to.add(4);
            } else {
                to.write_volatile(value as u8);
                to = to.add(1);
            }
        }
    }
}

/// The compiler calls these when it knows more: that the value is zero, or how the range is aligned.
macro_rules! special_cases {
    ($($set:ident),+; $($clear:ident),+) => {
        $(#[unsafe(no_mangle)]
        unsafe extern "aapcs" fn $set(to: *mut u8, bytes: usize, value: i32) {
            // SAFETY: its contract is the stricter.
            unsafe { __aeabi_memset(to, bytes, value) }
        })+
        $(#[unsafe(no_mangle)]
        unsafe extern "aapcs" fn $clear(to: *mut u8, bytes: usize) {
            // SAFETY: its contract is the stricter.
            unsafe { __aeabi_memset(to, bytes, 0) }
        })+
    };
}

special_cases!(__aeabi_memset4, __aeabi_memset8; __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8);
