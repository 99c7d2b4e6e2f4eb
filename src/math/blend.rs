//! Going from one value to another.

use super::{Fraction, Quantity, Unit, bits};

/// `from` when `t` is 0, `to` when it is 1.
#[inline]
pub fn lerp<U: Unit>(from: Quantity<U>, to: Quantity<U>, t: Fraction) -> Quantity<U> {
    from + (to - from) * t
}

/// How far `value` has gone from `from` to `to`, held within 0 to 1. The ends may be in either order.
#[inline(always)]
pub fn ramp<U: Unit>(value: Quantity<U>, from: Quantity<U>, to: Quantity<U>) -> Fraction {
    Fraction::from_bits(bits::ramp(value.to_bits(), from.to_bits(), to.to_bits()))
}

/// Eases `t` in and out: `t²(3 − 2t)`.
pub fn smoothstep(t: Fraction) -> Fraction {
    t * t * (fx!(3) - t * 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ramps_run_either_way_and_may_be_steps() {
        assert_eq!(ramp(metres!(3), metres!(2), metres!(6)), fx!(0.25));
        assert_eq!(ramp(metres!(3), metres!(6), metres!(2)), fx!(0.75));
        assert_eq!(ramp(fx!(1), fx!(2), fx!(2)), fx!(0));
        assert_eq!(ramp(fx!(2), fx!(2), fx!(2)), fx!(1));
    }
}
