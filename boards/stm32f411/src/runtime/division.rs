//! 64-bit division, a bit of the quotient at a time. No pixel loop uses it.

/// Rust has already checked that `divisor` is not zero.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn __udivmoddi4(mut left: u64, divisor: u64, remainder: Option<&mut u64>) -> u64 {
    let mut quotient = 0;
    if let Some(shift) = divisor.leading_zeros().checked_sub(left.leading_zeros()) {
        let mut step = divisor << shift;
        for _ in 0..=shift {
            quotient <<= 1;
            if left >= step {
                (left, quotient) = (left - step, quotient | 1);
            }
            step >>= 1;
        }
    }
    if let Some(remainder) = remainder {
        *remainder = left;
    }
    quotient
}

/// It rounds towards zero, as `/` does.
#[unsafe(no_mangle)]
extern "C" fn __divmoddi4(dividend: i64, divisor: i64, remainder: &mut i64) -> i64 {
    let signed = |size: u64, like: i64| if like < 0 { size.wrapping_neg() } else { size }.cast_signed();
    let mut left = 0;
    let quotient = __udivmoddi4(dividend.unsigned_abs(), divisor.unsigned_abs(), Some(&mut left));
    *remainder = signed(left, dividend);
    signed(quotient, dividend ^ divisor)
}
