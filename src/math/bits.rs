//! The arithmetic behind a [`Quantity`](super::Quantity)'s operators, on 65,536ths, for a core with no
//! 64-bit multiply, divide or count of leading zeros.

/// Only the Cortex-M0 and M0+ lack one, and they are also the only Arm cores without atomics.
const HAS_LONG_MULTIPLY: bool = cfg!(not(all(target_arch = "arm", not(target_has_atomic = "32"))));

/// Without a long multiply, the same bits come from three 32-bit ones instead of a call to the 64-bit routine.
#[inline]
pub fn product(a: i32, b: i32) -> i32 {
    debug_assert!(i32::try_from((i64::from(a) * i64::from(b)) >> 16).is_ok(), "{a} * {b} overflows 16.16 bits");
    if HAS_LONG_MULTIPLY {
        return ((i64::from(a) * i64::from(b)) >> 16) as i32;
    }
    let (a_low, b_low) = (a & 0xffff, b & 0xffff);
    let low = (a_low as u32 * b_low as u32) >> 16;
    (a >> 16).wrapping_mul(b).wrapping_add(a_low * (b >> 16)).wrapping_add(low as i32)
}

/// `a / b` to 14 significant bits or better, from 32-bit divisions. Saturates, even if `b` is zero.
#[inline(never)]
pub fn quotient(a: i32, b: i32) -> i32 {
    let (top, bottom) = (a.unsigned_abs(), b.unsigned_abs());
    let size = if top >> 15 >= bottom {
        i32::MAX
    } else {
        let whole = if top < bottom { 0 } else { top / bottom };
        let shift = excess_bits(bottom);
        let part = ((top - whole * bottom) << (16 - shift)) / (bottom >> shift);
        (whole << 16 | part.min(0xffff)) as i32
    };
    if (a < 0) != (b < 0) { -size } else { size }
}

/// The least even shift that brings `value` within 16 bits.
#[inline(always)]
fn excess_bits(value: u32) -> u32 {
    if cfg!(target_os = "none") {
        excess_bits_by_search(value)
    } else {
        (33 - (value | 0x8000).leading_zeros() - 16) & !1
    }
}

#[inline(always)]
fn excess_bits_by_search(value: u32) -> u32 {
    let within_a_byte = |top: u32| match top {
        0..4 => 2,
        4..16 => 4,
        16..64 => 6,
        _ => 8,
    };
    match (value >> 24, value >> 16) {
        (0, 0) => 0,
        (0, top) => within_a_byte(top),
        (top, _) => 8 + within_a_byte(top),
    }
}

/// The square root to 14 significant bits or better; zero for a negative number.
#[inline(never)]
pub fn root(value: i32) -> i32 {
    /// A first guess for each value of the top byte.
    static ROOTS: [u8; 256] = table!(|index| (index * 256 + 128).isqrt() as u8);
    if value <= 0 {
        return 0;
    }
    let mut bits = value as u32;
    let mut doublings = 0;
    for step in [8, 4, 2, 1] {
        if bits >> (32 - 2 * step) == 0 {
            bits <<= 2 * step;
            doublings += step;
        }
    }
    // One step of Newton's method doubles the guess's eight good bits.
    let top = bits >> 24;
    let guess =
        if cfg!(feature = "small-flash") { super::whole_root(top * 256 + 128) } else { ROOTS[top as usize].into() };
    let guess = guess << 8 | 128;
    (((guess + bits / guess) << 7) >> doublings) as i32
}

/// How far `value` has gone from `from` to `to`, held within 0 to 1. It takes one division, which is
/// good to 11 bits at the worst and exact for a span under 1.
#[inline(never)]
pub fn ramp(value: i32, from: i32, to: i32) -> i32 {
    let (gone, span) = if from <= to { (value - from, to - from) } else { (from - value, from - to) };
    if gone >= span {
        return 1 << 16;
    }
    if gone <= 0 {
        return 0;
    }
    let shift = match span >> 16 {
        0 => 0,
        1..0x20 => 5,
        0x20..0x400 => 10,
        _ => 15,
    };
    (((gone as u32) << (16 - shift)) / (span as u32 >> shift)).min(1 << 16) as i32
}

#[cfg(test)]
mod tests {
    use fixed::types::I16F16;

    use crate::math::{Dice, Fixed, testing::assert_near};

    #[test]
    fn a_chip_and_a_computer_shorten_a_divisor_alike() {
        for value in (0..32).flat_map(|bit| [(1 << bit) - 1, 1 << bit]).chain([u32::MAX]) {
            assert_eq!(super::excess_bits(value), super::excess_bits_by_search(value), "{value:#x}");
        }
    }

    fn any_magnitude(dice: &mut Dice) -> Fixed {
        Fixed::from_bits(dice.bits() as i32 >> dice.below(31))
    }

    #[test]
    fn a_product_has_the_bits_of_the_wide_one() {
        let mut dice = Dice::new(1, 0);
        for _ in 0..100_000 {
            let (a, b) = (any_magnitude(&mut dice), any_magnitude(&mut dice));
            if let Some(product) = I16F16::from(a).checked_mul(b.into()) {
                assert_eq!(a * b, Fixed::from(product));
            }
        }
    }

    #[test]
    fn a_rough_product_loses_a_thousandth_of_each_side_and_one_with_a_cosine_a_bit() {
        let mut dice = Dice::new(3, 0);
        for _ in 0..100_000 {
            let [a, b] = [(); 2].map(|()| dice.between(fx!(-45), fx!(45)));
            assert_near(a.roughly_times(b), (a * b).to_f64(), (a.abs() + b.abs()).to_f64() / 1024.0 + 1e-4);
            let (far, cosine) = (a * 500, b.clamp(-Fixed::ONE, Fixed::ONE));
            assert_near(far.foreshortened(cosine), (far * cosine).to_f64(), 2.0 / 65536.0);
        }
    }

    #[test]
    fn quotients_and_roots_keep_fourteen_bits() {
        let mut dice = Dice::new(2, 0);
        for _ in 0..100_000 {
            let (a, b) = (any_magnitude(&mut dice), any_magnitude(&mut dice));
            let (root, exact): (Fixed, _) = (a.sqrt(), a.to_f64().max(0.0).sqrt());
            assert_near(root, exact, exact / 16384.0 + 2e-5);
            if b != Fixed::ZERO {
                let exact = (a.to_f64() / b.to_f64()).clamp(-32768.0, 32768.0);
                assert_near(a / b, exact, exact.abs() / 16384.0 + 2e-5);
            }
        }
    }

    #[test]
    fn dividing_by_zero_saturates() {
        assert_eq!(fx!(1) / fx!(0), Fixed::MAX);
        assert_eq!(fx!(-1) / fx!(0), -Fixed::MAX);
    }
}
