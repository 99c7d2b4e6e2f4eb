//! Rain on the glass, and the wiper. The glass is a square one unit wide, with `y` running down.

use heapless::Vec;

use crate::math::units::{Hertz, Seconds, TICK};
use crate::math::{Dice, Fixed, Fraction, TICKS_PER_SECOND, Turns, Vec2, hash, lerp};

const DROPS: usize = 72;
/// In the hardest rain.
const DROPS_PER_TICK: Fraction = fx!(0.7);
/// Heavier drops than this run.
const RUNNING_RADIUS: u16 = 880;
const LARGEST_RADIUS: u16 = 1400;

/// The wiper turns about a point below the glass.
pub const PIVOT: Vec2 = Vec2::new(fx!(0.66), fx!(1.16));
/// Where it rests, out of sight on the left, and where it turns back. In turns from straight up.
const PARKED: Fixed = fx!(-0.225);
const FURTHEST: Fixed = fx!(0.19);
const SWEEP_TICKS: u16 = 52;

/// One drop, in 65,536ths of the glass.
#[derive(Clone, Copy, Debug)]
pub struct Raindrop {
    x: u16,
    y: u16,
    radius: u16,
    /// How far the last tick moved it down, in fours.
    pace: u8,
}

impl Raindrop {
    /// Where it was `lag` ago.
    pub fn centre(&self, lag: Seconds) -> Vec2 {
        let back = (i32::from(self.pace) * 4 * lag.to_bits()) >> TICK.to_bits().ilog2();
        Vec2::new(Fixed::from_bits(self.x.into()), Fixed::from_bits(i32::from(self.y) - back))
    }

    /// Across and down: a running drop is drawn out.
    pub fn radii(&self) -> Vec2 {
        let radius = i32::from(self.radius);
        Vec2::new(Fixed::from_bits(radius), Fixed::from_bits(radius + i32::from(self.pace) * 3))
    }

    fn touches(&self, other: &Self) -> bool {
        let reach = (self.radius + other.radius) / 4 * 3;
        self.x.abs_diff(other.x) < reach && self.y.abs_diff(other.y) < reach
    }

    /// The larger stays put and takes the smaller's water.
    fn merged(self, other: Self) -> Self {
        let area = |drop: Self| Fixed::from_bits((i32::from(drop.radius).pow(2)) >> 8);
        let root: Fixed = (area(self) + area(other)).sqrt();
        let radius = ((root.to_bits() >> 4) as u16).min(LARGEST_RADIUS);
        Self { radius, ..if self.radius >= other.radius { self } else { other } }
    }
}

/// The drops and the wiper.
#[derive(Debug)]
pub struct Windscreen {
    drops: Vec<Raindrop, DROPS>,
    /// Since the wiper was last due, and whether it then had anything to wipe.
    wiper_ticks: u16,
    wiping: bool,
}

impl Windscreen {
    pub const EMPTY: Self = Self { drops: Vec::new(), wiper_ticks: 0, wiping: false };

    /// As it would be after `rain` had been falling for a while.
    pub fn start(&mut self, rain: Fraction, dice: &mut Dice) {
        *self = Self::EMPTY;
        (0..2 * TICKS_PER_SECOND).for_each(|_| self.tick(rain, dice));
    }

    pub fn tick(&mut self, rain: Fraction, dice: &mut Dice) {
        if dice.chance(rain * DROPS_PER_TICK) {
            let size = dice.fraction();
            let radius = 330 + (size * size * size * 640).to_int() as u16;
            self.land(Raindrop { x: dice.bits() as u16, y: dice.bits() as u16, radius, pace: 0 });
        }
        self.run();
        self.wipe(rain);
    }

    pub fn drops(&self) -> &[Raindrop] {
        &self.drops
    }

    /// The direction of the wiper from its pivot `lag` ago, unless it is parked.
    pub fn wiper(&self, lag: Seconds) -> Option<Vec2> {
        let progress = self.progress(lag)?;
        let out = (Fixed::ONE - Turns::of(progress).cos()) / 2;
        let angle = Turns::of(lerp(PARKED, FURTHEST, out));
        Some(Vec2::new(angle.sin(), -angle.cos()))
    }

    /// How far through its sweep, out and back, the wiper was `lag` ago.
    pub fn progress(&self, lag: Seconds) -> Option<Fraction> {
        let ticks = Fixed::from_int(self.wiper_ticks.into()) - lag * Hertz::from_int(TICKS_PER_SECOND as i32);
        (self.wiping && (Fixed::ZERO..Fixed::from_int(SWEEP_TICKS.into())).contains(&ticks))
            .then(|| ticks / i32::from(SWEEP_TICKS))
    }

    fn land(&mut self, drop: Raindrop) {
        match self.drops.iter_mut().find(|other| other.touches(&drop)) {
            Some(other) => *other = other.merged(drop),
            // Glass that is full up takes no more until it has been wiped.
            None => _ = self.drops.push(drop),
        }
    }

    fn run(&mut self) {
        for index in (0..self.drops.len()).rev() {
            let drop = &mut self.drops[index];
            if drop.radius < RUNNING_RADIUS {
                drop.pace = 0;
                continue;
            }
            // It sticks and slips over the glass, wanders, and leaves some of itself behind.
            let glass = hash(u32::from(drop.x >> 12), u32::from(drop.y >> 11));
            let wanted = 8 + (glass & 63) as u8 + ((drop.radius - RUNNING_RADIUS) / 8) as u8;
            drop.pace = drop.pace - drop.pace / 4 + wanted / 4;
            drop.x = drop.x.saturating_add_signed((i16::from((glass >> 8) as i8) * i16::from(drop.pace)) >> 7);
            drop.y = drop.y.saturating_add(u16::from(drop.pace) * 4);
            drop.radius -= 1;
            let drop = *drop;
            match self.drops.iter().enumerate().position(|(at, other)| at != index && other.touches(&drop)) {
                Some(other) => self.drops[other] = drop.merged(self.drops[other]),
                None if drop.y < u16::MAX => continue,
                None => {}
            }
            self.drops.swap_remove(index);
        }
    }

    /// The wiper rests for longer in lighter rain, and sweeps once more soon after the rain stops, as in a tunnel.
    fn wipe(&mut self, rain: Fraction) {
        let rest_ticks = if rain == Fraction::ZERO { 40 } else { lerp(fx!(320), fx!(70), rain).to_int() as u16 };
        self.wiper_ticks += 1;
        if self.wiper_ticks >= SWEEP_TICKS + rest_ticks {
            self.wiper_ticks = 0;
            self.wiping = !self.drops.is_empty();
        }
        if let Some((before, after)) = self.wiper(TICK).zip(self.wiper(Seconds::ZERO)) {
            self.drops.retain(|drop| {
                let from_pivot = drop.centre(Seconds::ZERO) - PIVOT;
                (before.cross(from_pivot) < Fixed::ZERO) == (after.cross(from_pivot) < Fixed::ZERO)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_drops(rain: Fraction) -> usize {
        let (mut glass, mut dice) = (Windscreen::EMPTY, Dice::new(1, 0));
        let counts = (0..10_000).map(|_| {
            glass.tick(rain, &mut dice);
            glass.drops().len()
        });
        counts.sum::<usize>() / 10_000
    }

    #[test]
    fn harder_rain_leaves_more_drops() {
        let [dry, light, heavy] = [fx!(0), fx!(0.15), fx!(1)].map(mean_drops);
        assert!(dry == 0 && light > 5 && heavy > light * 3 / 2, "{dry} {light} {heavy}");
    }

    #[test]
    fn the_wiper_clears_only_what_it_has_passed_and_then_parks() {
        let (mut glass, mut dice) = (Windscreen::EMPTY, Dice::new(2, 0));
        glass.start(fx!(1), &mut dice);
        while glass.progress(Seconds::ZERO).is_none_or(|progress| progress < fx!(0.25)) {
            glass.tick(fx!(0), &mut dice);
        }
        let wiper = glass.wiper(Seconds::ZERO).unwrap();
        assert!(glass.drops().len() > 5);
        assert!(glass.drops().iter().all(|drop| wiper.cross(drop.centre(Seconds::ZERO) - PIVOT) > fx!(0)));
        (0..2000).for_each(|_| glass.tick(fx!(0), &mut dice));
        assert!(glass.drops().is_empty() && glass.wiper(Seconds::ZERO).is_none());
    }

    #[test]
    fn drops_that_meet_merge_and_heavy_ones_run() {
        let mut glass = Windscreen::EMPTY;
        let drop = Raindrop { x: 30_000, y: 20_000, radius: 700, pace: 0 };
        glass.land(drop);
        glass.run();
        assert_eq!(glass.drops()[0].y, drop.y);
        glass.land(Raindrop { x: 30_500, ..drop });
        (0..20).for_each(|_| glass.run());
        assert!(matches!(glass.drops(), [only] if only.y > drop.y && only.radius.abs_diff(970) < 5));
    }
}
