//! What a camera in the air remembers from tick to tick: where it is, and how shaken.

use crate::math::units::{Metre, Metres, Seconds, TICK};
use crate::math::{Fixed, Fraction, Time, Vec2, ramp};

/// Trauma drains in a second and a half.
const RECOVERY: Fraction = fx!(1.0 / 48.0);
const MOST_SHAKE: Metres = metres!(0.9);
/// The share of a gap that following closes in a tick: `1 − exp(−4/32)`, for a lag of a quarter of a second.
const CLOSING: Fraction = fx!(0.1175);

#[derive(Clone, Copy, Debug)]
pub struct Rig {
    at: Vec2<Metre>,
    /// How far the last tick moved it.
    step: Vec2<Metre>,
    trauma: Fraction,
}

impl Rig {
    pub const fn new(at: Vec2<Metre>) -> Self {
        Self { at, step: Vec2::ZERO, trauma: Fraction::ZERO }
    }

    /// One tick of closing briskly on `target`.
    pub fn follow(&mut self, target: Vec2<Metre>) {
        self.move_to(self.at.lerp(target, CLOSING));
    }

    /// One tick, which ends at `place`.
    pub fn move_to(&mut self, place: Vec2<Metre>) {
        self.step = place - self.at;
        self.at = place;
        self.trauma = (self.trauma - RECOVERY).max(Fraction::ZERO);
    }

    /// A knock counts for less with `distance`, and for nothing at `radius`.
    pub fn knock(&mut self, strength: Fraction, distance: Metres, radius: Metres) {
        self.trauma = (self.trauma + strength * ramp(distance, radius, Metres::ZERO)).min(Fraction::ONE);
    }

    /// Where it was `lag` ago.
    pub fn place(&self, lag: Seconds) -> Vec2<Metre> {
        self.at - self.step * (lag / TICK)
    }

    pub fn shake(&self, time: Time) -> Vec2<Metre> {
        let wobble = |seed: u32| time.wander(seed, hertz!(11)) * 2 - Fixed::ONE;
        Vec2::new(wobble(1), wobble(2)) * (self.trauma.squared() * MOST_SHAKE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::testing::assert_near;

    #[test]
    fn following_lags_by_a_quarter_of_a_second() {
        let mut rig = Rig::new(Vec2::ZERO);
        (0..16).for_each(|_| rig.follow(Vec2::new(metres!(1), metres!(0))));
        assert_near(rig.place(seconds!(0)).x, 1.0 - (-2f64).exp(), 1e-3);
    }

    #[test]
    fn knocks_add_up_to_one_fade_with_distance_and_drain() {
        let mut rig = Rig::new(Vec2::ZERO);
        let time = Time::from_ticks(5);
        rig.knock(fx!(1), metres!(30), metres!(30));
        assert_eq!(rig.shake(time), Vec2::ZERO);
        rig.knock(fx!(1), metres!(15), metres!(30));
        let half = rig.shake(time);
        (0..3).for_each(|_| rig.knock(fx!(1), metres!(0), metres!(30)));
        assert_near(rig.shake(time).length(), 4.0 * half.length().to_f64(), 1e-3);
        (0..50).for_each(|_| rig.follow(Vec2::ZERO));
        assert_eq!(rig.shake(time), Vec2::ZERO);
    }
}
