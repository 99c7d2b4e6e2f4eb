//! The road's surface and the ground beside it: seen only where light falls on them.

use core::ops::Range;

use super::Drive;
use super::camera::{Plane, SLICES, slice_depth};
use crate::math::units::{Metres, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, ramp};
use crate::raster::{Colour, GroundStrip, Stripe};
use crate::region::{Dashes, Markings};
use crate::scenery::lamp::Lamp;
use crate::scenery::places::{Ground, Scenery, country};
use crate::view::markings;
use crate::world::route::Stretch;
use crate::world::section::{LANE_WIDTH, OUTER_EDGE};

const STUD_RANGE: Metres = metres!(140);
/// Beyond this the road is left to its lights.
const ROAD_RANGE: Metres = metres!(960);
const BEAM_RANGE: Metres = metres!(64);

/// Where the road crosses the boundary between two strips.
#[derive(Clone, Copy)]
pub(super) struct StripEdge {
    pub y: i32,
    pub axis: Pixels,
    pub scale: PixelsPerMetre,
    depth: Metres,
}

impl Drive<'_, '_> {
    /// Lays the ground from the bottom of the screen up, and returns the top of the last row.
    #[inline(never)]
    pub(super) fn surface(&mut self) -> Pixels {
        self.describe_ground();
        let markings = &self.moment.country().markings;
        let dashes = [Some(markings.between_lanes), markings.by_the_shoulder]
            .map(|dashes| dashes.map(|dashes| (dashes, dashes.passed(self.camera.odometer))));
        let car_x = self.camera.car_x;
        let axis = |plane: &Plane| plane.at(car_x, Metres::ZERO).x;
        let mut y = self.sketch.viewport().bottom;
        let mut near = self.camera.plane(slice_depth(1));
        let mut below = None::<StripEdge>;
        for index in 2..SLICES {
            let far = self.camera.plane(slice_depth(index));
            let rise = near.origin.y - far.origin.y;
            while Pixels::from_int(y) >= far.origin.y && rise > Pixels::ZERO && y >= 0 {
                // On a straight slice, the axis and the scale both change evenly from row to row.
                let share = (near.origin.y - Pixels::from_int(y)) / rise;
                let scale = near.scale + (far.scale - near.scale) * share;
                let above = StripEdge {
                    y,
                    axis: axis(&near) + (axis(&far) - axis(&near)) * share,
                    scale,
                    depth: self.camera.depth_at(scale),
                };
                if let Some(below) = below {
                    let strip = self.strip(above, below, &dashes);
                    self.sketch.ground_strip(y..below.y, &strip);
                    #[cfg(feature = "detail")]
                    self.pave(above, below, strip.narrowing);
                }
                below = Some(above);
                y = (y - 1) & -self.rows_alike(scale);
            }
            near = far;
        }
        Pixels::from_int(below.map_or(y, |edge| edge.y))
    }

    /// The nearer the road, the less its light changes from row to row.
    fn rows_alike(&self, scale: PixelsPerMetre) -> i32 {
        let scale = if self.optics.unit > pixels!(1.01) { scale / self.optics.unit.number() } else { scale };
        // A busy picture has fewer strips.
        let nearness = scale.roughly_times(fx!(2) - self.moment.detail);
        // From a stand the far road fills the picture, and is as even as the near road is from the car.
        if nearness > pixels_per_metre!(30) || self.mount.is_standing() && !self.style.is_fine {
            4
        } else if nearness > pixels_per_metre!(12) || scale < pixels_per_metre!(2.5) && !self.style.is_fine {
            2
        } else {
            1
        }
    }

    fn describe_ground(&mut self) {
        let mut ground = markings::ground(
            self.camera.car_x,
            self.camera.handedness,
            self.sketch.screen(),
            &self.moment.country().markings,
        );
        ground.beam = self
            .style
            .ink(Colour::hex(0x34312a), Colour::BLACK)
            .times(self.beam_level * (Fixed::ONE - self.wet * (Fixed::ONE - self.shelter(metres!(8))) / 2));
        // From the car, the barrier hides the oncoming lanes' dashes.
        if !self.mount.is_standing() {
            ground.stripes[5..7].fill(Stripe::NONE);
        }
        // A tunnel is lit from above our own lanes.
        let shelter = self.shelter(metres!(8));
        ground.middle += metres!(-8) * shelter * self.camera.handedness;
        ground.half_width += metres!(8) * shelter;
        self.weather_on_ground(&mut ground);
        self.sketch.ground(&ground);
    }

    /// Each of `dashes` comes with how far back its last began.
    fn strip(&self, above: StripEdge, below: StripEdge, dashes: &[Option<(Dashes, Metres)>; 2]) -> GroundStrip {
        let depth = above.depth / 2 + below.depth / 2;
        let (mut verges, narrowing) = self.verges(below.depth..above.depth);
        let shelter = self.shelter(depth);
        let mut unlit = self.atmosphere.road;
        let sunshine = self.cloud_shadow(depth);
        if sunshine < Fraction::ONE {
            unlit = unlit.times(sunshine);
            verges = verges.map(|verge| verge.times(sunshine));
        }
        if shelter > Fraction::ZERO {
            unlit = unlit.lerp(self.style.ink(Colour::hex(0x140e08), unlit), shelter);
        }
        let mut pool = self.lanterns.at(depth).times(self.clarity(depth));
        if depth > ROAD_RANGE / 4 {
            let gone = ramp(depth - self.mount.setback, ROAD_RANGE / 4, ROAD_RANGE);
            unlit = unlit.lerp(verges[1], gone);
            pool = pool.times(Fraction::ONE - gone);
        }
        let left = ramp(depth, BEAM_RANGE, Metres::ZERO);
        let ours = self.hazed(verges[0], depth);
        let theirs = if verges[1] == verges[0] { ours } else { self.hazed(verges[1], depth) };
        let share = |line: usize| match dashes[line] {
            Some((dashes, passed)) => dashes.share(below.depth + passed, above.depth + passed, self.speed.abs()),
            None => Fraction::ONE,
        };
        GroundStrip {
            axis: [above.axis, below.axis],
            scale: [above.scale, below.scale],
            unlit: self.hazed(unlit, depth),
            surround: if self.camera.handedness > 0 { [ours, theirs] } else { [theirs, ours] },
            narrowing,
            pool,
            beam: left.roughly_times(left).roughly_times(ramp(depth, metres!(2), metres!(6))),
            beam_spread: metres!(1.3) + depth.min(BEAM_RANGE).roughly_times(fx!(0.24)),
            dashes: [share(0), share(1)],
        }
    }

    /// The ground on each side of the road over a span of depths, and how far it has come in. One place's blends
    /// into the next's.
    fn verges(&self, span: Range<Metres>) -> ([Colour; 2], Metres) {
        let index =
            self.stretches.iter().position(|stretch| stretch.end > span.start).unwrap_or(self.stretches.len() - 1);
        let here = &self.stretches[index];
        let (mut colours, beyond) = (self.lands(here, span.start), ramp(here.end, span.end + metres!(20), span.start));
        if let Some(next) = self.stretches.get(index + 1).filter(|_| beyond > Fraction::ZERO) {
            let next = self.lands(next, span.start);
            colours = [colours[0].lerp(next[0], beyond), colours[1].lerp(next[1], beyond)];
        }
        (colours, here.narrowing(span.start))
    }

    /// On our side and the other, before haze.
    #[inline(never)]
    pub(super) fn lands(&self, stretch: &Stretch, depth: Metres) -> [Colour; 2] {
        let ours = self.land(stretch, depth);
        [ours, if Scenery::of(stretch).ground == Ground::Shore { self.atmosphere.land } else { ours }]
    }

    #[inline(always)]
    fn land(&self, stretch: &Stretch, depth: Metres) -> Colour {
        let air = &self.atmosphere;
        match Scenery::of(stretch).ground {
            // Near the road it is all grass, and far off one field is too thin to tell from the next.
            Ground::Fields if (metres!(40)..metres!(300)).contains(&depth) => {
                let within = ramp(
                    ((depth - stretch.start) % country::FIELD).dist(country::FIELD / 2),
                    country::FIELD / 2,
                    metres!(6),
                );
                let shown = ramp(depth, metres!(40), metres!(90)).min(ramp(depth, metres!(300), metres!(120)));
                let bare = (Fraction::ONE - air.snow_cover) >> 1;
                air.land.lerp(
                    country::crop(stretch, depth, self.moment.climate.season()).under(air.light),
                    within.roughly_times(shown).roughly_times(bare),
                )
            }
            Ground::Grass | Ground::Fields => air.land,
            Ground::ForestFloor => air.land.times(fx!(0.6)),
            Ground::Paving => air.land.lerp(air.tarmac, fx!(0.65)),
            // It is so far below that the air over it shows.
            Ground::Valley => air.land.lerp(air.sky[0].lerp(air.hills, fx!(0.3)), fx!(0.4)),
            // It mirrors the low sky far off, and the high sky near to.
            Ground::Water | Ground::Shore => {
                let [high, middle, low] = air.sky;
                let (near, far) = (high.lerp(middle, self.lamps.level), middle.lerp(low, fx!(0.4)));
                near.lerp(far, ramp(depth, metres!(16), metres!(160))).times(fx!(0.75) - (self.lamps.level >> 3))
            }
        }
    }

    /// Studs shine only in our own beam.
    #[inline(never)]
    pub(super) fn studs(&mut self) {
        let buried = self.atmosphere.snow_cover * (Fraction::ONE - self.shelter(metres!(8)));
        let Markings { between_lanes: dashes, studs: [outer, between, inner], .. } = self.moment.country().markings;
        if outer.or(between).or(inner).is_none() {
            return;
        }
        let spacing = dashes.spacing * 2;
        let mut depth = (dashes.length + dashes.spacing) / 2 - self.camera.odometer.last_marker(spacing).1;
        while depth < STUD_RANGE && self.beam_level > Fraction::ZERO {
            if depth > metres!(1.5) {
                let lamps = self.lamp_plane(self.camera.plane(depth), self.speed);
                let lines =
                    [(metres!(-0.25), outer), (Metres::ZERO, between), (Metres::ZERO, between), (metres!(0.25), inner)];
                let narrowing = self.stretches.iter().map(|stretch| stretch.narrowing(depth)).max().unwrap_or_default();
                for (lanes, (aside, tint)) in (0..).zip(lines).filter(|line| line.0 != 1 || narrowing < LANE_WIDTH) {
                    let Some(tint) = tint else { continue };
                    let x = (LANE_WIDTH * lanes).max(narrowing) - OUTER_EDGE + aside;
                    let level = self.beam_on(x, depth, STUD_RANGE).roughly_times(fx!(2) - buried * 2);
                    let image = self.image(&lamps, x, metres!(0.02), level);
                    self.optics.shine(self.sketch, &Lamp::STUD.tinted(tint), &image);
                }
            }
            depth += spacing;
        }
    }
}
