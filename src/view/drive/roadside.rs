//! What lines the road all the way: lighting columns and crash barriers.

use super::Scene;
use super::camera::Plane;
use crate::math::{Fraction, Metres, Vec2, mul, ramp};
use crate::raster::Colour;
use crate::view::carriageway::{LANTERN_HEIGHT, OUTREACH};
use crate::view::optics::{Lamp, Sighting};
use crate::world::section::VERGE;

const COLUMN_RANGE: Metres = fx!(250);
const STEEL: Colour = Colour::hex(0xa0a4a8);
/// A rail is drawn in lengths of this, with a post at each joint.
const RAIL: Metres = fx!(7);
const RAIL_RANGE: Metres = fx!(90);
const POST_RANGE: Metres = fx!(42);
const RAIL_HEIGHTS: [Metres; 2] = [fx!(0.42), fx!(0.7)];

impl Scene<'_, '_> {
    pub(super) fn column(&mut self, number: u32, depth: Metres) {
        let Some(lantern) = self.road.lantern(number).filter(|_| depth > fx!(5)) else { return };
        let lamp = Lamp::street(lantern);
        if depth > COLUMN_RANGE.max(self.speck_depths[1] * 2 / 3) {
            return self.speck(depth, &lamp, Vec2::new(Metres::ZERO, LANTERN_HEIGHT), OUTREACH, self.evening.level);
        }
        let plane = &self.camera.plane(depth);
        let view = self.viewpoint(*plane, self.speed);
        let seen = self.sighting(&view, Metres::ZERO, LANTERN_HEIGHT, self.evening.level);
        let apart = Vec2::new(mul(OUTREACH, plane.scale), Metres::ZERO);
        if self.wet > Fraction::ZERO {
            self.reflect(
                &view,
                &lamp,
                &Sighting { at: seen.at - apart * Fraction::from_num(self.camera.handedness), ..seen },
                fx!(6),
            );
        }
        if depth < COLUMN_RANGE {
            let opacity = ramp(depth, COLUMN_RANGE, COLUMN_RANGE / 2);
            let (unlit, glow) = (STEEL.under(self.ambience.light).times(fx!(0.6)), self.pools.at(depth));
            let colours = [unlit + glow, unlit + glow.times(fx!(0.3))];
            self.sketch.hide_from_row = plane.hidden_from_row();
            self.sketch.block(plane.at(fx!(-0.11), LANTERN_HEIGHT), plane.at(fx!(0.11), fx!(0.4)), colours, opacity);
            let arm = [LANTERN_HEIGHT + fx!(0.04), LANTERN_HEIGHT + fx!(0.18)];
            self.panel(plane, [-OUTREACH, OUTREACH], arm, colours[0], opacity);
            self.sketch.hide_from_row = i32::MAX;
        }
        self.optics.shine_pair(self.sketch, &lamp, &seen, apart);
    }

    /// One along the central reservation, and one beyond the hard shoulder.
    pub(super) fn barriers(&mut self) {
        if self.sketch.screen().is_one_bit() {
            return;
        }
        let (number, passed) = self.camera.place.last_marker(RAIL);
        let mut count = RAIL_RANGE.to_bits() / RAIL.to_bits() + 1;
        let mut far = self.camera.plane(RAIL * count - passed);
        while count > 0 {
            // Far off, three lengths do as one.
            let step = if count > 4 { (number.wrapping_add(count as u32 + 2) % 3 + 1) as i32 } else { 1 };
            count -= step;
            let near = self.camera.plane(RAIL * count - passed);
            let lamps = self.pools.at((near.depth + far.depth) / 2);
            self.sketch.hide_from_row = near.hidden_from_row();
            self.rail(-VERGE.number() - fx!(0.4), &near, &far, lamps.times(fx!(0.45)));
            self.rail(fx!(-0.5), &near, &far, lamps);
            far = near;
        }
        self.sketch.hide_from_row = i32::MAX;
    }

    fn rail(&mut self, x: Metres, near: &Plane, far: &Plane, lamps: Colour) {
        let nearest = self.camera.nearest_seen(x);
        if far.depth <= nearest {
            return;
        }
        let opacity = ramp(far.depth, RAIL_RANGE + RAIL * 3, RAIL_RANGE / 2);
        let beam = Colour::hex(0x605c50).times(self.beam_on(x, far.depth, fx!(90)));
        let colour = STEEL.under(self.ambience.light + beam) + lamps;
        let near = &if near.depth < nearest { self.camera.plane(nearest) } else { *near };
        if far.depth < POST_RANGE {
            let post = [x - fx!(0.07), x + fx!(0.07)];
            self.panel(
                far,
                post,
                [fx!(0), fx!(0.5)],
                colour.times(fx!(0.3)),
                ramp(far.depth, POST_RANGE, POST_RANGE / 2),
            );
        }
        // Joints on whole pixels leave no seam.
        let corner = |plane: &Plane, end: usize| {
            let at = plane.at(x, RAIL_HEIGHTS[end]);
            Vec2::new(at.x.round(), at.y)
        };
        self.sketch.quad([corner(near, 0), corner(near, 1), corner(far, 1), corner(far, 0)], colour, opacity);
    }
}
