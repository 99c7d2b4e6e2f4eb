//! What is passed now and then: bridges, gantries and signs.

use super::Scene;
use super::camera::Plane;
use crate::math::{Fixed, Fraction, Metres, Vec2, mul, ramp};
use crate::options::Traffic;
use crate::raster::{Colour, GLYPH, Oval, Profile, Tint};
use crate::world::road::Landmark;
use crate::world::section::{VERGE, lane_centre};

const RANGE: Metres = fx!(800);
const CONCRETE: Colour = Colour::hex(0x8c8880);
const SIGN_BLUE: Colour = Colour::hex(0x1450c8);
const HEADROOM: Metres = fx!(5.6);

const PLACES: [[&str; 2]; 8] = [
    ["The NORTH", "Carlisle"],
    ["Services", "1 mile"],
    ["SCOTLAND", "Penrith"],
    ["The LAKES", "Kendal"],
    ["The WEST", "Exeter"],
    ["Tiredness", "can kill"],
    ["WALES", "Chepstow"],
    ["The COAST", "Whitby"],
];

impl Scene<'_, '_> {
    pub(super) fn landmark(&mut self, landmark: Landmark, depth: Metres) {
        let range = RANGE.min(self.sight);
        if depth >= range || depth < fx!(-8) {
            return;
        }
        let (plane, opacity) = (self.camera.plane(depth.max(fx!(4))), ramp(depth, range, range * 5 / 8));
        let light = self.ambience.light.times(fx!(0.8)) + self.pools.at(depth);
        self.sketch.hide_from_row = plane.hidden_from_row();
        match landmark {
            Landmark::Bridge => self.bridge(&plane, depth, light, opacity),
            Landmark::Gantry(wording) if depth > fx!(4) => self.gantry(&plane, wording, light, opacity),
            Landmark::Sign(wording) if depth > fx!(4) => self.roadside_sign(&plane, wording, light, opacity),
            _ => {}
        }
        self.sketch.hide_from_row = i32::MAX;
    }

    fn bridge(&mut self, near: &Plane, depth: Metres, light: Colour, opacity: Fraction) {
        const SPAN: Metres = fx!(19.5);
        const DECK: Metres = fx!(6.9);
        let far = self.camera.plane((depth + fx!(12)).max(fx!(4)));
        let face =
            CONCRETE.under(light + Colour::hex(0x484438).times(self.beam_on(self.camera.car_x, depth, fx!(150))));
        let shade = face.times(fx!(0.45));
        let [a, b, c, d] = [(near, -SPAN), (near, SPAN), (&far, SPAN), (&far, -SPAN)].map(|(at, x)| at.at(x, HEADROOM));
        self.sketch.quad([a, b, c, d], shade.times(fx!(0.6)), opacity);
        for x in [SPAN, -SPAN, fx!(-0.4)] {
            if far.depth > self.camera.nearest_seen(x) {
                let near = &self.camera.plane(depth.max(self.camera.nearest_seen(x)));
                let wall = [near.at(x, fx!(0)), near.at(x, HEADROOM), far.at(x, HEADROOM), far.at(x, fx!(0))];
                self.sketch.quad(wall, shade, opacity);
            }
        }
        if depth > fx!(12) {
            for side in [-1, 1] {
                let bank = [(SPAN, fx!(-0.3)), (SPAN, DECK), (fx!(30), DECK), (fx!(80), fx!(-0.3))];
                self.sketch.quad(bank.map(|(x, height)| near.at(x * side, height)), self.ambience.land, opacity);
                self.panel(near, [SPAN * side, (SPAN + fx!(1.5)) * side], [fx!(0), DECK], face, opacity);
            }
        }
        self.panel(near, [fx!(-0.4), fx!(0.4)], [fx!(0), HEADROOM], face, opacity);
        self.sketch.block(near.at(fx!(-26), DECK), near.at(fx!(26), HEADROOM), [face, face.times(fx!(0.7))], opacity);
        self.panel(near, [fx!(-30), fx!(30)], [fx!(7.75), fx!(7.9)], shade, opacity);
        self.panel(near, [fx!(-30), fx!(30)], [DECK, fx!(7.75)], shade, opacity / 3);
    }

    fn gantry(&mut self, plane: &Plane, wording: u8, light: Colour, opacity: Fraction) {
        let (steel, left) = (CONCRETE.under(light).times(fx!(0.8)), -VERGE.number() - fx!(1));
        for x in [left, fx!(-0.3)] {
            self.panel(plane, [x, x + fx!(0.45)], [fx!(0), fx!(7.6)], steel, opacity);
        }
        for heights in [[fx!(6.1), fx!(6.35)], [fx!(7.35), fx!(7.6)]] {
            self.panel(plane, [left, fx!(0)], heights, steel, opacity);
        }
        self.panel(plane, [left, fx!(0)], [fx!(6.35), fx!(7.35)], steel, opacity / 2);
        if wording.is_multiple_of(3) {
            let floodlit = light + Colour::hex(0x909090).times(self.evening.level);
            self.sign(plane, Vec2::new(lane_centre(2).number(), fx!(9.1)), wording >> 2, floodlit, opacity);
        }
        let limit = if self.moment.options.traffic == Traffic::Rush { "60" } else { "70" };
        for x in [1, 2, 3].map(|lane| lane_centre(lane).number()) {
            self.panel(plane, [x - fx!(1), x + fx!(1)], [fx!(5.85), fx!(7.85)], steel.times(fx!(0.2)), opacity);
            let (centre, radius) = (plane.at(x, fx!(6.85)), mul(plane.scale, fx!(0.9)));
            let (lit, sharp) = (mul(opacity, plane.shows(fx!(6.85))), ramp(radius, fx!(1.8), fx!(3.5)));
            self.sketch.glow(Oval::round(centre, radius), Profile::Ring, Tint::Red, mul(lit, sharp) * 5 / 4);
            self.sketch.light(centre, radius * 5 / 4, Vec2::ZERO, Tint::Red, mul(lit, Fixed::ONE - sharp) * 3 / 2);
            let at = Vec2::new(x, fx!(6.82));
            self.lettering(plane, at, fx!(0.098), limit, Colour::hex(0xfff0d0), mul(lit, sharp));
        }
    }

    fn roadside_sign(&mut self, plane: &Plane, wording: u8, light: Colour, opacity: Fraction) {
        let x = -VERGE.number() - fx!(4.2);
        for post in [x - fx!(1.9), x + fx!(1.7)] {
            self.panel(plane, [post, post + fx!(0.2)], [fx!(0), fx!(2.4)], CONCRETE.under(light), opacity);
        }
        // The face throws our own light back at us.
        let beam = Colour::WHITE.times(self.beam_on(x + fx!(8), plane.depth, fx!(300)));
        self.sign(plane, Vec2::new(x, fx!(3.7)), wording, light + beam, opacity);
    }

    /// A blue board about `centre`, which is across the road and up from it.
    fn sign(&mut self, plane: &Plane, centre: Vec2, wording: u8, light: Colour, opacity: Fraction) {
        for (inset, paint) in [(fx!(0), Colour::WHITE), (fx!(0.1), SIGN_BLUE)] {
            let (across, up) = (fx!(3.3) - inset, fx!(1.5) - inset);
            let (x, heights) = ([centre.x - across, centre.x + across], [centre.y - up, centre.y + up]);
            self.panel(plane, x, heights, paint.under(light), opacity);
        }
        for (line, rise) in PLACES[usize::from(wording) % PLACES.len()].into_iter().zip([fx!(0.55), fx!(-0.6)]) {
            self.lettering(plane, centre + Vec2::new(fx!(0), rise), fx!(0.105), line, light, opacity);
        }
    }

    /// Words about `centre`, in dots of a given size. Too small to read, they are a faint bar.
    fn lettering(&mut self, plane: &Plane, centre: Vec2, dot: Metres, words: &str, ink: Colour, opacity: Fraction) {
        let (middle, scale) = (plane.at(centre.x, centre.y), mul(dot, plane.scale));
        let half = Vec2::new(GLYPH.x * words.len() as i32 - Fixed::ONE, GLYPH.y - Fixed::ONE) * (scale / 2);
        let legible = ramp(scale, fx!(0.35), fx!(0.6));
        let bar = Vec2::new(half.x, half.y * 2 / 3);
        self.sketch.block(middle - bar, middle + bar, [ink; 2], mul(opacity, Fixed::ONE - legible) / 3);
        self.sketch.text(middle - half, scale, words, ink, mul(opacity, legible));
    }
}
