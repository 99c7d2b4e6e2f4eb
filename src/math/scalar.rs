//! Arithmetic for a core with no 64-bit multiply, divide or count of leading zeros.

use super::{Fixed, Fraction};

/// The nearest [`Fixed`]. For constants only: see `fx!`.
pub const fn from_decimal(value: f64) -> Fixed {
    assert!(value > -32768.0 && value < 32768.0);
    Fixed::from_bits((value * 65536.0 + 0.5f64.copysign(value)) as i32)
}

/// The same bits as `a * b`, from three 32-bit products instead of a call to the 64-bit routine.
#[inline]
pub fn mul(a: Fixed, b: Fixed) -> Fixed {
    debug_assert!(a.checked_mul(b).is_some(), "{a} * {b} overflows");
    let (a, b) = (a.to_bits(), b.to_bits());
    let (a_low, b_low) = (a & 0xffff, b & 0xffff);
    let low = (a_low as u32 * b_low as u32) >> 16;
    Fixed::from_bits((a >> 16).wrapping_mul(b).wrapping_add(a_low * (b >> 16)).wrapping_add(low as i32))
}

/// `a * b` from one product, for results under 2,048. Each side is first cut to a thousandth, which is
/// finer than any brightness can be shown.
#[inline(always)]
pub fn mul_roughly(a: Fixed, b: Fixed) -> Fixed {
    Fixed::from_bits(((a.to_bits() >> 6) * (b.to_bits() >> 6)) >> 4)
}

/// `a / b` to 14 significant bits or better, from 32-bit divisions. Saturates, even if `b` is zero.
#[inline(never)]
pub fn ratio(a: Fixed, b: Fixed) -> Fixed {
    let (top, bottom) = (a.to_bits().unsigned_abs(), b.to_bits().unsigned_abs());
    let size = if top >> 15 >= bottom {
        i32::MAX
    } else {
        let whole = if top < bottom { 0 } else { top / bottom };
        let mut shift = 0;
        for step in [8, 4, 2] {
            if bottom >> (shift + step) >= 1 << 16 {
                shift += step;
            }
        }
        if bottom >> shift >= 1 << 16 {
            shift += 2;
        }
        let part = ((top - whole * bottom) << (16 - shift)) / (bottom >> shift);
        (whole << 16 | part.min(0xffff)) as i32
    };
    Fixed::from_bits(if (a < Fixed::ZERO) != (b < Fixed::ZERO) { -size } else { size })
}

/// The square root to 14 significant bits or better; zero for a negative number.
#[inline(never)]
pub fn sqrt(value: Fixed) -> Fixed {
    /// A first guess for each value of the top byte.
    static ROOTS: [u8; 256] = {
        let (mut roots, mut index) = ([0; 256], 0);
        while index < 256 {
            roots[index] = (index * 256 + 128).isqrt() as u8;
            index += 1;
        }
        roots
    };
    if value <= Fixed::ZERO {
        return Fixed::ZERO;
    }
    let (mut bits, mut doublings) = (value.to_bits() as u32, 0);
    for step in [8, 4, 2, 1] {
        if bits >> (32 - 2 * step) == 0 {
            (bits, doublings) = (bits << (2 * step), doublings + step);
        }
    }
    // One step of Newton's method doubles the guess's eight good bits.
    let guess = u32::from(ROOTS[bits as usize >> 24]) << 8 | 128;
    Fixed::from_bits((((guess + bits / guess) << 7) >> doublings) as i32)
}

/// `from` when `t` is 0, `to` when it is 1.
#[inline]
pub fn lerp(from: Fixed, to: Fixed, t: Fraction) -> Fixed {
    from + mul(to - from, t)
}

/// How far `value` has gone from `from` to `to`, held within 0 to 1. The ends may be in either order.
#[inline(never)]
pub fn ramp(value: Fixed, from: Fixed, to: Fixed) -> Fraction {
    let (gone, span) = if from <= to { (value - from, to - from) } else { (from - value, from - to) };
    if gone >= span {
        Fraction::ONE
    } else if gone <= Fixed::ZERO {
        Fraction::ZERO
    } else {
        share(gone.to_bits() as u32, span.to_bits() as u32)
    }
}

/// One division, good to 11 bits at the worst and exact for a `whole` under 1.
#[inline(always)]
fn share(part: u32, whole: u32) -> Fraction {
    let shift = match whole >> 16 {
        0 => 0,
        1..0x20 => 5,
        0x20..0x400 => 10,
        _ => 15,
    };
    Fraction::from_bits(((part << (16 - shift)) / (whole >> shift)).min(1 << 16) as i32)
}

/// Eases `t` in and out: `t²(3 − 2t)`.
pub fn smoothstep(t: Fraction) -> Fraction {
    mul(mul(t, t), fx!(3) - t * 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Dice, testing::assert_near};

    fn any_magnitude(dice: &mut Dice) -> Fixed {
        Fixed::from_bits(dice.bits() as i32 >> dice.below(31))
    }

    #[test]
    fn mul_matches_the_operator() {
        let mut dice = Dice::new(1, 0);
        for _ in 0..100_000 {
            let (a, b) = (any_magnitude(&mut dice), any_magnitude(&mut dice));
            if let Some(product) = a.checked_mul(b) {
                assert_eq!(mul(a, b), product);
            }
        }
    }

    #[test]
    fn a_rough_product_loses_a_thousandth_of_each_side() {
        let mut dice = Dice::new(3, 0);
        for _ in 0..100_000 {
            let [a, b] = [(); 2].map(|()| dice.between(fx!(-45), fx!(45)));
            assert_near(mul_roughly(a, b), mul(a, b).to_num(), (a.abs() + b.abs()).to_num::<f64>() / 1024.0 + 1e-4);
        }
    }

    #[test]
    fn ratio_and_sqrt_keep_fourteen_bits() {
        let mut dice = Dice::new(2, 0);
        for _ in 0..100_000 {
            let (a, b) = (any_magnitude(&mut dice), any_magnitude(&mut dice));
            let root = a.to_num::<f64>().max(0.0).sqrt();
            assert_near(sqrt(a), root, root / 16384.0 + 2e-5);
            if b != 0 {
                let exact = (a.to_num::<f64>() / b.to_num::<f64>()).clamp(-32768.0, 32768.0);
                assert_near(ratio(a, b), exact, exact.abs() / 16384.0 + 2e-5);
            }
        }
    }

    #[test]
    fn dividing_by_zero_saturates() {
        assert_eq!(ratio(fx!(1), fx!(0)), Fixed::MAX);
        assert_eq!(ratio(fx!(-1), fx!(0)), -Fixed::MAX);
    }

    #[test]
    fn ramps_run_either_way_and_may_be_steps() {
        assert_eq!(ramp(fx!(3), fx!(2), fx!(6)), fx!(0.25));
        assert_eq!(ramp(fx!(3), fx!(6), fx!(2)), fx!(0.75));
        assert_eq!(ramp(fx!(1), fx!(2), fx!(2)), fx!(0));
        assert_eq!(ramp(fx!(2), fx!(2), fx!(2)), fx!(1));
    }
}
