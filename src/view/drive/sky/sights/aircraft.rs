//! An airliner that lands across the road, and a helicopter that searches it.

use super::{Drive, HELICOPTER_DEPTH, Show};
use crate::math::units::{Metre, Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Turns, Vec2, ramp};
use crate::raster::{Colour, Oval, Profile, Tint};

/// Four corners, forwards and up, in fifths of a metre; and how bright the part is, out of 16.
type Part = ([[i8; 2]; 4], u8);

/// From the side and a little below, far parts first.
static AIRLINER: [Part; 14] = [
    ([[18, -6], [-12, -6], [-34, -17], [-25, -17]], 7),
    ([[-70, 4], [-88, 4], [-100, -3], [-93, -3]], 7),
    ([[-54, 9], [-84, 9], [-98, 44], [-88, 44]], 0),
    ([[63, -8], [65, -8], [65, -21], [62, -21]], 3),
    ([[-6, -8], [-3, -8], [-1, -23], [-10, -23]], 3),
    ([[-46, 10], [-46, -10], [-98, 4], [-98, 8]], 13),
    ([[72, 10], [72, -10], [-47, -10], [-47, 10]], 14),
    ([[71, 10], [83, 6], [85, -8], [71, -10]], 14),
    ([[82, 6], [94, -2], [93, -5], [84, -8]], 13),
    ([[84, -4], [80, -9], [-47, -10], [-62, -4]], 9),
    ([[-72, 6], [-90, 6], [-102, 14], [-95, 14]], 9),
    ([[22, -5], [-14, -5], [-36, 21], [-28, 21]], 8),
    ([[32, -5], [32, -16], [12, -14], [12, -7]], 11),
    ([[77, 6], [83, 5], [86, 2], [77, 2]], 1),
];

static HELICOPTER: [Part; 5] = [
    ([[-6, 4], [-6, -2], [-36, 3], [-36, 5]], 5),
    ([[-32, 3], [-36, 1], [-40, 12], [-37, 12]], 5),
    ([[6, 4], [-9, 4], [-6, 9], [2, 9]], 4),
    ([[13, -9], [-9, -9], [-9, -10], [11, -10]], 3),
    ([[6, -5], [-4, -5], [-5, -9], [7, -9]], 1),
];

/// Something that flies, seen from its side.
struct Craft {
    middle: Vec2<Pixel>,
    /// A metre forwards, and one up.
    axes: [Vec2<Pixel>; 2],
}

impl Craft {
    /// `pitch` is the slope of its nose.
    fn new(middle: Vec2<Pixel>, scale: PixelsPerMetre, way: i32, pitch: Fixed) -> Self {
        let metre = scale * metres!(1);
        Self { middle, axes: [Vec2::new(metre * way, -metre * pitch), Vec2::new(-metre * pitch * way, -metre)] }
    }

    /// In the units of a [`Part`].
    #[inline(never)]
    fn at(&self, [forward, up]: [i8; 2]) -> Vec2<Pixel> {
        self.middle + self.axes[0] * (fx!(0.2) * i32::from(forward)) + self.axes[1] * (fx!(0.2) * i32::from(up))
    }
}

impl Drive<'_, '_> {
    pub(super) fn airliner(&mut self, show: &Show) {
        if show.elapsed.abs() > seconds!(30) {
            return;
        }
        let gone = show.elapsed * hertz!(0.055);
        let middle = show.sky.at(Vec2::new(gone * show.way(), fx!(0.22) - gone * fx!(0.09)));
        let scale = show.sky.focal / (metres!(150) - metres!(30) * gone);
        let craft = Craft::new(middle, scale, show.way() * self.camera.handedness, fx!(0.05));
        let livery = [0xd02828, 0x2050c0, 0xf08018, 0x18986c][(show.seed >> 4) as usize % 4];
        let (level, size) = (self.lamps.level, scale * metres!(0.7));
        self.sketch.beam(
            craft.at([26, -7]),
            craft.at([127, -18]) - craft.at([-60, -6]),
            Tint::Cool,
            level * self.optics.halo_gain / 3,
        );
        self.airframe(&craft, &AIRLINER, Colour::hex(livery));
        for window in (-7..12).filter(|window| !(-3..=1).contains(window)) {
            self.sketch.light(craft.at([window * 6, 3]), size * fx!(0.6), Vec2::ZERO, Tint::Warm, level * fx!(1.6));
        }
        let [strobe, beacon] = [fx!(0), fx!(0.45)].map(|offset| self.flashing(hertz!(0.9), offset, fx!(0.12)));
        let wingtip = if show.way() * self.camera.handedness > 0 { Tint::Green } else { Tint::Red };
        for (place, tint, gain) in [
            ([26, -7], Tint::White, fx!(1.6)),
            ([65, -14], Tint::White, fx!(1)),
            ([-29, 21], wingtip, fx!(0.8)),
            ([-99, 6], Tint::White, strobe),
            ([0, -11], Tint::Red, beacon),
            ([20, 11], Tint::Red, beacon),
        ] {
            self.navigation_lamp(craft.at(place), size * gain.max(Fixed::ONE), tint, gain.min(Fraction::ONE));
        }
    }

    /// It comes in from one side, hangs over the road ahead, and leaves by the other.
    pub(super) fn helicopter(&mut self, show: &Show) {
        let gone = show.elapsed / seconds!(32);
        if gone.abs() > fx!(1.4) {
            return;
        }
        let sway = |rate, size: Fixed| Turns::of(show.elapsed * rate).sin() * size;
        let aside = (gone * gone * gone + gone / 5 - fx!(0.14)) * show.way();
        let middle = show.sky.at(Vec2::new(aside, fx!(0.28) + sway(hertz!(0.11), fx!(0.015))));
        let scale = show.sky.focal / HELICOPTER_DEPTH;
        let craft = Craft::new(middle, scale, show.way() * self.camera.handedness, fx!(-0.06) - gone * gone / 10);

        let plane = self.camera.plane(metres!(42) + metres!(14) * sway(hertz!(0.13), Fixed::ONE));
        let target: Vec2<Metre> =
            Vec2::new(self.camera.car_x + plane.depth * (aside + sway(hertz!(0.19), fx!(0.16))), Metres::ZERO);
        let (lamp, spot, radius) = (craft.at([9, -7]), plane.at(target.x, target.y), plane.scale * metres!(3));
        let level = self.lamps.level * ramp(gone.abs(), fx!(1.4), fx!(1));
        self.sketch.cone(lamp, lamp.lerp(spot, fx!(1.12)), radius, Tint::Cool, level * fx!(0.8));
        self.sketch.glow(Oval::upright(spot, radius * fx!(1.3), radius / 5), Profile::Soft, Tint::White, level);

        self.airframe(&craft, &HELICOPTER, Colour::BLACK);
        let [cabin, glass] = [0xe8c020, 0x304058].map(|paint| self.seen_aloft(Colour::hex(paint)));
        self.sketch.silhouette(
            &crate::raster::ELLIPSE,
            craft.at([-12, 6]),
            craft.at([16, -7]),
            [cabin, glass],
            Fraction::ONE,
        );
        // The rotor is a blur, in which one blade seems to turn slowly.
        let blade = (Turns::of(show.elapsed * hertz!(2.3)).sin() * 27).to_int() as i8;
        for (reach, opacity) in [(27, fx!(0.35)), (blade, fx!(0.8))] {
            self.sketch.line(
                craft.at([-reach, 11]),
                craft.at([reach, 11]),
                scale * metres!(0.25),
                self.seen_aloft(Colour::hex(0x808080)),
                opacity,
            );
        }
        let size = scale * metres!(0.5);
        self.navigation_lamp(lamp, size * 2, Tint::White, level);
        self.navigation_lamp(craft.at([-38, 12]), size, Tint::Red, self.flashing(hertz!(1.1), fx!(0), fx!(0.2)));
    }

    /// A part whose brightness is 0 is in the `livery`.
    fn airframe(&mut self, craft: &Craft, parts: &[Part], livery: Colour) {
        for &(corners, brightness) in parts {
            let paint = if brightness == 0 { livery } else { Colour::WHITE.times(fx!(0.0625) * i32::from(brightness)) };
            self.sketch.quad(corners.map(|corner| craft.at(corner)), self.seen_aloft(paint), Fraction::ONE);
        }
    }

    /// Lit by the sky, and from below by the road.
    fn seen_aloft(&self, paint: Colour) -> Colour {
        let lit = paint.under(self.atmosphere.light + Colour::hex(0x302c2c));
        self.style.ink(self.atmosphere.hazed(lit, metres!(150)), paint)
    }

    fn navigation_lamp(&mut self, at: Vec2<Pixel>, radius: Pixels, tint: Tint, level: Fraction) {
        self.sketch.glow(Oval::round(at, radius * 5), Profile::Halo, tint, level * self.optics.halo_gain / 2);
        self.sketch.light(at, radius, Vec2::ZERO, tint, level * 2);
    }
}
