//! A vehicle from above: its beam on the road, then its body, then its lamps.

use super::Scene;
use crate::math::{Fixed, Fraction, Metres, MetresPerSecond, Pixels, Vec2, mul, ramp};
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::view::ambience::paint;
use crate::view::optics::{Lamp, Sighting};
use crate::world::lamps::{Lamps, Switches};
use crate::world::streets::physics::Motion;
use crate::world::vehicle::{Body, Kind};

/// Below this many pixels to the metre, a vehicle is only a dash of white and a dash of red.
const BODY_SCALE: Pixels = fx!(1.1);

/// A vehicle at the moment of the picture.
pub struct Placed {
    body: Body,
    lamps: Lamps,
    centre: Vec2,
    ahead: Vec2,
    speed: MetresPerSecond,
    /// The street lamps' light on it.
    pub light: Colour,
    pub opacity: Fraction,
}

/// A level rectangle of a vehicle's size, on the screen.
struct Deck {
    rear: Vec2,
    length: Vec2,
    /// From the centre line to the left side.
    side: Vec2,
}

impl Deck {
    /// In shares of the length from the rear, and of the half width to the left.
    fn at(&self, along: Fraction, left: Fixed) -> Vec2 {
        self.rear + self.length * along + self.side * left
    }
}

#[derive(Clone, Copy)]
enum Coat {
    Paint,
    Shade,
    Glass,
    Cargo,
}

/// A panel: its coat, whether it is at roof height, its ends, and its half widths there. All in hundredths.
type Part = (Coat, bool, [u8; 2], [u8; 2]);

fn parts(kind: Kind) -> &'static [Part] {
    use Coat::{Cargo, Glass, Paint, Shade};
    match kind {
        Kind::Car | Kind::Police => &[
            (Shade, false, [0, 100], [100, 92]),
            (Glass, false, [12, 74], [80, 86]),
            (Paint, true, [24, 58], [72, 74]),
        ],
        Kind::Van => {
            &[(Shade, false, [0, 100], [100, 94]), (Glass, false, [60, 88], [88, 88]), (Paint, true, [0, 74], [92, 90])]
        }
        Kind::Coach => {
            &[(Glass, false, [0, 100], [100; 2]), (Paint, true, [1, 97], [94; 2]), (Shade, true, [55, 75], [55; 2])]
        }
        Kind::Lorry => {
            &[(Glass, false, [0, 100], [96; 2]), (Shade, true, [86, 97], [92, 84]), (Paint, true, [0, 83], [100; 2])]
        }
        Kind::Recovery => {
            &[(Shade, false, [0, 100], [100; 2]), (Cargo, true, [8, 62], [72; 2]), (Paint, true, [76, 94], [88; 2])]
        }
        Kind::Motorbike => &[(Shade, false, [0, 100], [35; 2]), (Paint, true, [30, 62], [55, 80])],
    }
}

impl Scene<'_, '_> {
    pub(super) fn place(&self, body: Body, switches: Switches, motion: Motion) -> Placed {
        let (lamps, ahead) = (Lamps::of(body, switches, &self.evening), Vec2::towards(motion.heading));
        Placed {
            body,
            lamps,
            centre: motion.position.numbers(),
            ahead,
            speed: motion.speed.number(),
            light: Colour::BLACK,
            opacity: Fraction::ONE,
        }
    }

    fn deck(&self, placed: &Placed, height: Metres) -> Deck {
        let build = placed.body.build();
        let half = placed.ahead * (build.length / 2);
        let ((rear, scale), front) =
            (self.camera.project(placed.centre - half, height), self.camera.project(placed.centre + half, height).0);
        Deck { rear, length: front - rear, side: self.camera.step(placed.ahead.left() * (build.width / 2), scale) }
    }

    /// What it throws on the road. Do this for every vehicle before drawing any.
    pub(super) fn light_road(&mut self, placed: &Placed, reach: Metres) {
        let (lamps, shown) = (&placed.lamps, mul(placed.opacity, ramp(self.scale, BODY_SCALE, BODY_SCALE * 3 / 2)));
        if shown == Fraction::ZERO || self.sketch.screen().is_one_bit() {
            return;
        }
        let half = placed.ahead * (placed.body.build().length / 2 - fx!(0.5));
        let (nose, scale) = self.camera.project(placed.centre + half, Metres::ZERO);
        let tip = self.camera.project(placed.centre + half + placed.ahead * reach, Metres::ZERO).0;
        let gain = mul(lamps.head[0] + lamps.head[1], mul(shown, fx!(0.36)));
        self.sketch.beam(nose, tip - nose, Lamp::head(placed.body.bulb()).tint, gain);

        let tail = self.camera.project(placed.centre - half - placed.ahead, Metres::ZERO).0;
        let (radius, gain) = if lamps.brake { (fx!(3), fx!(0.5)) } else { (fx!(2), mul(lamps.tail, fx!(0.3))) };
        self.sketch.glow(Oval::round(tail, mul(radius, scale)), Profile::Halo, Tint::Red, mul(gain, shown));
        if let Some(flash) = lamps.bar {
            let wash = Oval::round(nose.lerp(tail, fx!(0.5)), scale * 9);
            self.sketch.glow(wash, Profile::Soft, Lamp::bar(flash).tint, mul(shown, fx!(0.42)));
        }
    }

    pub(super) fn vehicle(&mut self, placed: &Placed) {
        if self.scale <= BODY_SCALE {
            return self.dashes(placed);
        }
        let (build, opacity) =
            (placed.body.build(), mul(placed.opacity, ramp(self.scale, BODY_SCALE, BODY_SCALE * 5 / 4)));
        let decks = [build.height / 3, build.height].map(|height| self.deck(placed, height));
        let light = self.ambience.light + placed.light + placed.light + Colour::hex(0x505058).times(self.evening.level);
        let painted = paint(placed.body).under(light);
        for &(coat, high, ends, widths) in parts(placed.body.kind) {
            let colour = match coat {
                Coat::Paint => painted,
                Coat::Shade => painted.times(fx!(0.78)),
                Coat::Glass => light.times(fx!(0.1)),
                Coat::Cargo => light.times(fx!(0.25)),
            };
            let corner = |end: usize, side: i32| {
                decks[usize::from(high)].at(fx!(0.01) * i32::from(ends[end]), fx!(0.01) * i32::from(widths[end]) * side)
            };
            self.sketch.quad([corner(0, 1), corner(1, 1), corner(1, -1), corner(0, -1)], colour, opacity);
        }
        self.lamps(placed, &decks);
    }

    fn lamps(&mut self, placed: &Placed, [low, high]: &[Deck; 2]) {
        let (lamps, build) = (&placed.lamps, placed.body.build());
        let glare = mul(self.optics.glare(self.scale), fx!(0.85));
        let mut shine = |lamp: &Lamp, at: Vec2, level: Fraction| {
            let seen = Sighting { at, glare, trail: Vec2::ZERO, level: mul(level, placed.opacity) };
            // Their light on the road does for a halo.
            self.optics.shine(self.sketch, &Lamp { halo: Fixed::ZERO, ..*lamp }, &seen);
        };
        let sides = if build.lamp_spread == Metres::ZERO { &[Fixed::ZERO][..] } else { &[fx!(0.7), fx!(-0.7)] };
        for (index, &side) in sides.iter().enumerate() {
            shine(&Lamp::head(placed.body.bulb()), low.at(Fixed::ONE, side), lamps.head[index]);
            let (tail, level) = if lamps.brake { (Lamp::BRAKE, Fraction::ONE) } else { (Lamp::TAIL, lamps.tail) };
            shine(&tail, low.at(Fixed::ZERO, side), level);
        }
        for (side, lit) in [fx!(1.1), fx!(-1.1)].into_iter().zip(lamps.indicator) {
            for end in [fx!(0.02), fx!(0.95)].into_iter().filter(|_| lit) {
                shine(&Lamp { size: fx!(1.3), ..Lamp::INDICATOR }, low.at(end, side), Fraction::ONE);
            }
            for along in [fx!(0.2), fx!(0.45), fx!(0.7)].into_iter().filter(|_| build.markers) {
                shine(&Lamp { size: fx!(0.7), ..Lamp::MARKER }, low.at(along, side), lamps.tail);
            }
        }
        if let Some(flash) = lamps.bar {
            let lamp = Lamp::bar(flash);
            shine(&lamp, high.at(fx!(0.45), if lamp.tint == Tint::Red { fx!(0.4) } else { fx!(-0.4) }), Fraction::ONE);
        }
    }

    /// From high up each lamp is drawn out along the road, as in a long exposure, and traffic becomes a river.
    fn dashes(&mut self, placed: &Placed) {
        let (centre, step) = (self.flat(placed.centre), self.camera.step(placed.ahead, self.scale));
        let long = ramp(self.scale, BODY_SCALE, BODY_SCALE * 3 / 4);
        let (trail, half) = (step * mul(placed.speed * 2 / 3, long), step * (placed.body.build().length / 2));
        let (radius, boost) =
            (mul(self.optics.glare(self.scale), Fixed::ONE + long / 2), Fixed::ONE + mul(long, placed.speed / 5));
        // As if seen at a slant, traffic that is heading north or east shows red, and the rest white.
        let (lamps, shows_red) = (&placed.lamps, placed.ahead.x + placed.ahead.y > Fixed::ZERO);
        let share = |shown: bool| if shown { boost } else { Fixed::ONE - long };
        let head = mul(mul(lamps.head[0] + lamps.head[1], fx!(2.2)).max(fx!(1)), share(!shows_red));
        let tail = mul(if lamps.brake { fx!(6) } else { mul(lamps.tail, fx!(4.5)).max(fx!(2)) }, share(shows_red));
        for (at, tint, gain) in
            [(centre + half, Lamp::head(placed.body.bulb()).tint, head), (centre - half, Tint::Red, tail)]
        {
            if gain > Fixed::ZERO {
                self.sketch.light(at, radius, trail, tint, gain);
            }
        }
    }
}
