//! What a camera in the air remembers from tick to tick: where it is following, and how shaken it is.

use crate::math::{Fixed, Fraction, Metres, Seconds, TICK, TICKS_PER_SECOND, Time, Vec2, mul, noise, ramp};

/// Trauma drains in a second and a half.
const RECOVERY: Fraction = fx!(1.0 / 48.0);
const MOST_SHAKE: Metres = fx!(0.9);

/// The share of a gap that is closed in `elapsed`: `1 − exp(−4·elapsed)`, for up to a tenth of a second.
pub fn closing(elapsed: Seconds) -> Fraction {
    let x = elapsed * 4;
    mul(x, Fixed::ONE - mul(x / 2, Fixed::ONE - mul(x / 3, Fixed::ONE - x / 4)))
}

#[derive(Clone, Copy, Debug)]
pub struct Rig {
    at: Vec2,
    /// How far the last tick moved it.
    step: Vec2,
    trauma: Fraction,
}

impl Rig {
    pub const fn new(at: Vec2) -> Self {
        Self { at, step: Vec2::ZERO, trauma: Fraction::ZERO }
    }

    /// One tick of closing briskly on `target`.
    pub fn follow(&mut self, target: Vec2) {
        self.advance((target - self.at) * closing(TICK));
    }

    /// One tick of drifting towards `target`, gathering and losing speed gently.
    pub fn drift(&mut self, target: Vec2) {
        let pull = |gap: Metres| (gap / 96).clamp(fx!(-1), fx!(1));
        let gap = target - self.at;
        self.advance(self.step.lerp(Vec2::new(pull(gap.x), pull(gap.y)), fx!(1.0 / 32.0)));
    }

    fn advance(&mut self, step: Vec2) {
        (self.at, self.step) = (self.at + step, step);
        self.trauma = (self.trauma - RECOVERY).max(Fraction::ZERO);
    }

    /// A knock counts for less with `distance`, and for nothing at `radius`.
    pub fn knock(&mut self, strength: Fraction, distance: Metres, radius: Metres) {
        self.trauma = (self.trauma + mul(strength, ramp(distance, radius, Metres::ZERO))).min(Fraction::ONE);
    }

    /// Where it was `lag` ago.
    pub fn place(&self, lag: Seconds) -> Vec2 {
        self.at - self.step * (lag * TICKS_PER_SECOND as i32)
    }

    pub fn shake(&self, time: Time) -> Vec2 {
        let wobble = |seed: u32| noise(seed, time.to_bits().wrapping_mul(11)) * 2 - Fixed::ONE;
        Vec2::new(wobble(1), wobble(2)) * mul(mul(self.trauma, self.trauma), MOST_SHAKE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::testing::assert_near;

    #[test]
    fn following_matches_the_reference_and_ignores_the_frame_rate() {
        assert_near(closing(fx!(1.0 / 60.0)), 0.06449, 5e-5);
        assert_near(closing(fx!(1.0 / 30.0)), 0.12483, 5e-5);
        let mut rig = Rig::new(Vec2::ZERO);
        (0..16).for_each(|_| rig.follow(Vec2::new(fx!(1), fx!(0))));
        assert_near(rig.place(fx!(0)).x, 1.0 - (-2f64).exp(), 1e-3);
    }

    #[test]
    fn knocks_add_up_to_one_fade_with_distance_and_drain() {
        let (mut rig, time) = (Rig::new(Vec2::ZERO), Time::from_ticks(5));
        rig.knock(fx!(1), fx!(30), fx!(30));
        assert_eq!(rig.shake(time), Vec2::ZERO);
        rig.knock(fx!(1), fx!(15), fx!(30));
        let half = rig.shake(time);
        (0..3).for_each(|_| rig.knock(fx!(1), fx!(0), fx!(30)));
        assert_near(rig.shake(time).length(), 4.0 * half.length().to_num::<f64>(), 1e-3);
        (0..50).for_each(|_| rig.follow(Vec2::ZERO));
        assert_eq!(rig.shake(time), Vec2::ZERO);
    }
}
