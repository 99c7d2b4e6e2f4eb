//! `memmove` and `memcpy`.

use core::mem::MaybeUninit;

/// Nearly all that is copied is whole words.
///
/// # Safety
///
/// As for [`core::ptr::copy`].
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "aapcs" fn __aeabi_memmove(to: *mut u8, from: *const u8, bytes: usize) {
    // SAFETY: the caller vouches for both ranges, and words are used only if they tile both exactly.
    unsafe {
        if (to.addr() | from.addr() | bytes).is_multiple_of(4) {
            move_each(to.cast::<u32>(), from.cast(), bytes / 4);
        } else {
            move_each(to, from, bytes);
        }
    }
}

/// The compiler calls these when it knows more: that the ranges are apart, or how they are aligned.
macro_rules! special_cases {
    ($($name:ident),+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "aapcs" fn $name(to: *mut u8, from: *const u8, bytes: usize) {
            // SAFETY: its contract is the stricter.
            unsafe { __aeabi_memmove(to, from, bytes) }
        }
    )+};
}

special_cases!(__aeabi_memmove4, __aeabi_memmove8, __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memcpy8);

/// Volatile, or the compiler would turn the loop back into a call to `memmove`. What is moved may be padding.
unsafe fn move_each<T>(to: *mut T, from: *const T, count: usize) {
    let (to, from) = (to.cast::<MaybeUninit<T>>(), from.cast::<MaybeUninit<T>>());
    for step in 0..count {
        let index = if to.addr() < from.addr() { step } else { count - 1 - step };
        // SAFETY: `index` is within both ranges, and the order reads each item before it can be overwritten.
        unsafe { to.add(index).write_volatile(from.add(index).read_volatile()) };
    }
}
