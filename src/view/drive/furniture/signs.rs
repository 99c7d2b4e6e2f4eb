//! Painted signs, and words on any sign.

use super::{STEEL, wording};
use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Vec2, ramp};
use crate::raster::{Colour, LETTER, Lettering};
use crate::view::drive::Drive;
use crate::view::drive::features::Feature;
use crate::view::drive::solids::about;
use crate::world::route::sights::SightKind;
use crate::world::section::VERGE;

/// A board's colour, and that of its words and its border.
pub type Livery = [Colour; 2];
pub const MOTORWAY: Livery = [Colour::hex(0x1450c8), Colour::WHITE];
pub const TEMPORARY: Livery = [Colour::hex(0xf8d020), Colour::hex(0x101010)];

/// How far it is to two towns.
pub fn route_sign(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let [near, far] = [1, 2].map(|number| wording::town_and_miles(feature.choice(number), number));
    drive.verge_sign(feature, Vec2::new(metres!(7.6), metres!(3.2)), &[&near, &far], MOTORWAY);
}

impl Drive<'_, '_> {
    /// A board of this `size` on two posts beyond the hard shoulder.
    pub fn verge_sign(&mut self, feature: &Feature<'_>, size: Vec2<Metre>, lines: &[&[u8]], livery: Livery) {
        // The railway runs there.
        if self.rare_sight.is_some_and(|sight| sight.kind == SightKind::Train)
            && livery == MOTORWAY
            && feature.stretch.slip_roads().is_none()
        {
            return;
        }
        let x = -VERGE - metres!(1) - size.x / 2;
        let steel = STEEL.under(self.light_at(x, feature.depth)).times(fx!(0.6));
        for post in about(x, size.x / 4) {
            self.panel(feature, about(post, metres!(0.1)), [Metres::ZERO, metres!(1.8)], steel);
        }
        self.board(feature, Vec2::new(x, metres!(1.7) + size.y / 2), size, lines, livery);
    }

    /// A painted board about `middle`, which is across the road and up from it.
    #[inline(never)]
    pub fn board(
        &mut self,
        feature: &Feature<'_>,
        middle: Vec2<Metre>,
        size: Vec2<Metre>,
        lines: &[&[u8]],
        livery: Livery,
    ) {
        // Its face throws our own light back at us.
        let beam = self.beam_on(self.camera.car_x + (middle.x - self.camera.car_x) / 4, feature.depth, metres!(340));
        let light = self.light_at(middle.x, feature.depth) + Colour::hex(0xc8c8c8).times(beam);
        let [face, ink] =
            if self.one_bit { [Colour::BLACK, Colour::WHITE] } else { livery.map(|paint| paint.under(light)) };
        for (inset, colour) in [(Metres::ZERO, ink), (metres!(0.1), face)] {
            self.panel(feature, about(middle.x, size.x / 2 - inset), about(middle.y, size.y / 2 - inset), colour);
        }
        self.words(feature, middle, size * fx!(0.86), lines, Lettering::Painted, self.hazed(ink, feature.depth));
    }

    /// Lines of Latin-1 about `middle`, as large as fits in `room`. Too small to read, each is a faint bar.
    #[inline(never)]
    pub fn words(
        &mut self,
        feature: &Feature<'_>,
        middle: Vec2<Metre>,
        room: Vec2<Metre>,
        lines: &[&[u8]],
        style: Lettering,
        ink: Colour,
    ) {
        let lines = lines.iter().filter(|line| !line.is_empty());
        let count = lines.clone().count() as i32;
        let Some(longest) = lines.clone().map(|line| line.len() as i32).max() else { return };
        let room = room * feature.plane.scale;
        let scale = (room.x / (LETTER.x * longest)).min(room.y / (LETTER.y * count));
        let legible = ramp(scale, fx!(0.35), fx!(0.6));
        let mut at = feature.plane.at(middle.x, middle.y);
        at.y -= LETTER.y * scale * (count - 1) / 2;
        for line in lines.filter(|_| feature.depth >= feature.plane.depth) {
            let half = Vec2::new(LETTER.x * line.len() as i32 - pixels!(1), LETTER.y - pixels!(1)) * (scale / 2);
            let bar = Vec2::new(half.x, half.y * 2 / 3);
            self.sketch.block(at - bar, at + bar, [ink; 2], feature.opacity * (Fixed::ONE - legible) / 3);
            self.sketch.lettering(at - half, scale, line, style, ink, feature.opacity * legible);
            at.y += LETTER.y * scale;
        }
    }
}
