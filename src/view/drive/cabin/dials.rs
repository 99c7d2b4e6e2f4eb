//! The speedometer, the rev counter and the indicators' arrows, which follow our own car.

use super::Drive;
use super::trim::{Spot, Trim};
use crate::math::units::{MetresPerSecond, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, lerp, ramp};
use crate::raster::{Colour, Fill, Oval, Profile, Tint};
use crate::world::lamps::Lamps;

const RADIUS: i16 = 21;
/// Below this radius there is room for only the needles.
const LEAST_FOR_MARKS: Pixels = pixels!(10);
const MARKS: i32 = 12;
/// How far a needle goes either side of straight up, in turns.
const SWEEP: Fixed = fx!(0.36);
const FULL_SCALE: MetresPerSecond = mph!(120);
/// The speed at which each gear would reach the end of the rev counter, and that at which the next takes over.
const GEARS: [[MetresPerSecond; 2]; 5] =
    [[mph!(32), mph!(12)], [mph!(58), mph!(23)], [mph!(88), mph!(36)], [mph!(122), mph!(50)], [mph!(160), mph!(160)]];
const IDLE: Fraction = fx!(0.12);
const MARK: Colour = Colour::hex(0xf0c078);
const ARROW: [Spot; 3] = [[0, 0], [6, 4], [6, -4]];

/// The share of the rev counter's scale. A change of gear is spread over a little speed, so the needle never jumps.
fn revs(speed: MetresPerSecond) -> Fraction {
    const CHANGE: MetresPerSecond = mph!(2);
    let mut revs = speed / GEARS[0][0];
    for &[[_, until], [top, _]] in GEARS.array_windows() {
        revs = lerp(revs, speed / top, ramp(speed, until, until + CHANGE));
    }
    revs.max(IDLE)
}

/// The way that a needle points, `step` out of `steps` round the scale.
const fn pointing(step: i32, steps: i32) -> Vec2 {
    let angle = Turns::of(Fixed::from_bits(SWEEP.to_bits() * (2 * step - steps) / steps));
    Vec2::new(angle.sin(), Turns(angle.0.wrapping_sub(Turns::QUARTER.0)).sin())
}

static MARKED: [Vec2; MARKS as usize + 1] = table!(|mark| pointing(mark as i32, MARKS));

impl Drive<'_, '_> {
    /// One is `apart` to each side of a spot.
    #[inline(never)]
    pub(super) fn dials(&mut self, trim: &Trim, [middle, up]: Spot, apart: i16) {
        let (car, radius, unit) = (self.mount, trim.length(RADIUS), trim.length(1));
        for (aside, share) in [(-apart, car.speed / FULL_SCALE), (apart, revs(car.speed))] {
            let centre = trim.at([middle + aside, up]);
            if !(-radius..self.sketch.screen().corner().x + radius).contains(&centre.x) {
                continue;
            }
            let face = if trim.is_line_drawing { [Colour::BLACK; 2] } else { [0x241404, 0x100802].map(Colour::hex) };
            self.sketch.ellipse(centre, Vec2::new(radius, radius), face, Fraction::ONE);
            for mark in 0..if radius < LEAST_FOR_MARKS { 0 } else { MARKS + 1 } {
                let (way, inner) = (MARKED[mark as usize], if mark % 2 == 0 { 15 } else { 17 });
                let colour = if mark >= MARKS - 1 { Tint::Red.colour() } else { MARK };
                self.sketch.line(
                    centre + way * (unit * inner),
                    centre + way * (unit * 20),
                    unit * fx!(1.1),
                    colour,
                    fx!(0.9),
                );
            }
            let way = pointing((share.min(Fraction::ONE) * 4096).to_int(), 4096);
            let ink = self.style.ink(Colour::hex(0xff5030), Colour::WHITE);
            let (tail, tip, half) =
                (centre - way * (unit * 3), centre + way * (unit * 18), way.left() * unit.max(pixels!(0.7)));
            self.sketch.moving = true;
            self.sketch.quad(
                [tail + half, tip + half * fx!(0.5), tip - half * fx!(0.5), tail - half],
                ink,
                Fraction::ONE,
            );
            self.sketch.moving = false;
            self.sketch.ellipse(centre, Vec2::new(unit * 3, unit * 3), [trim.lit(0x404040); 2], Fraction::ONE);
        }
        let lit = Lamps::of(car.body, car.switches, &self.lamps).indicator;
        self.sketch.moving = true;
        for (side, _) in [-1, 1].into_iter().zip(lit).filter(|&(_, lit)| lit) {
            let tip = [middle + 10 * side, 60];
            let arrow = ARROW.map(|[x, up]| [tip[0] - x * side, tip[1] + up]);
            trim.fill(self.sketch, &arrow, 0, &Fill::solid(Tint::Green.colour()));
            self.sketch.glow(
                Oval::round(trim.at([tip[0] - 4 * side, tip[1]]), unit * 10),
                Profile::Halo,
                Tint::Green,
                fx!(0.4),
            );
        }
        self.sketch.moving = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rev_counter_idles_drops_at_each_change_and_never_jumps() {
        let readings: Vec<_> = (0..900).map(|tenths| revs(mph!(0.1) * tenths)).collect();
        assert_eq!(readings[0], IDLE);
        assert!(readings.iter().all(|&revs| revs < fx!(0.6)));
        assert!(readings.array_windows().all(|&[a, b]| a.dist(b) < fx!(0.015)));
        let peaks = readings.array_windows().filter(|&&[a, b, c]| a < b && b >= c && b > IDLE);
        assert_eq!(peaks.count(), GEARS.len() - 1);
    }
}
