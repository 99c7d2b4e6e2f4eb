//! The scenery along the road: one pass takes every row's plots, and the traffic, from far to near.

use heapless::Vec;

use super::camera::Plane;
use super::sky::HELICOPTER_DEPTH;
use super::vehicles::Undrawn;
use super::{Drive, MOST_STRETCHES};
use crate::math::units::{Metres, Pixels};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::options::Place;
use crate::raster::{Bounds, Colour, Sketch, Tint};
use crate::scenery::lamp::Lamp;
use crate::scenery::places::tunnel;
use crate::scenery::{Conditions, Extent, Layer, Outlook, Plots, Point, Roadside, Row, places, sights};
use crate::view::solids::{Camera, Gaze, Light, Projection, Solids};
use crate::world::route::Stretch;

/// Rows past this many are left out. The nearest stretches list theirs first.
pub const MOST_ROWS: usize = 44;
/// A reflector still shows in our beam from this far.
const REFLECTOR_RANGE: Metres = metres!(320);

/// At night, small solids show from this much less far.
const DIMNESS: Fraction = fx!(0.35);

/// By the depth of each one's next plot.
type Rows<'a> = Vec<Plots<'a>, MOST_ROWS>;

pub type Scenery = Vec<Stretch, { MOST_STRETCHES + 1 }>;

impl<'a> Drive<'a, '_> {
    #[inline(never)]
    pub(super) fn roadside_and_traffic(&mut self, mut traffic: Undrawn<'a>) {
        let conditions = &self.conditions();
        let (stretches, mut rows) = (self.scenery(), Rows::new());
        self.list_rows(&stretches, conditions, &mut |plots| {
            _ = rows.push(plots);
            sink_last(&mut rows);
        });
        let mut helicopter = (self.mount.gaze == Gaze::Ahead).then_some(HELICOPTER_DEPTH);
        while let Some(plots) = rows.last_mut() {
            if let Some(depth) = helicopter.take_if(|&mut depth| depth > plots.depth) {
                self.traffic_beyond(depth, &mut traffic);
                self.helicopter_if_any();
            }
            self.traffic_beyond(plots.depth, &mut traffic);
            self.plot(plots, conditions);
            if plots.advance() { sink_last(&mut rows) } else { _ = rows.pop() }
        }
        self.remaining_traffic(traffic);
        self.sketch.clip = Bounds::ALL;
    }

    pub(super) fn conditions(&self) -> Conditions<'a> {
        let conditions = self.moment.conditions(Outlook::Elevation, self.journey, self.mount.place, self.lamps);
        // Those that have been passed are forgotten.
        let gantries = if self.mount.gaze == Gaze::Behind { &[] } else { conditions.gantries };
        let acuity = match self.mount.gaze {
            Gaze::Aside { .. } => conditions.acuity,
            _ => ((Fixed::ONE - DIMNESS * self.lamps.level) / self.foreshortening).min(Conditions::KEENEST),
        };
        Conditions { gantries, acuity, eye_height: self.mount.height, ..conditions }
    }

    /// The stretches as the scenery knows them, after one for the rare sight, which makes its choices as if it stood in
    /// a stretch of its own.
    #[inline(never)]
    pub(super) fn scenery(&self) -> Scenery {
        let sight = Stretch { seed: self.rare_sight.map_or(0, |sight| sight.seed), ..self.stretches[0] };
        let mut all = Scenery::from_array([sight]);
        for stretch in self.stretches {
            _ = all.push(if self.gaze_at(stretch) == Gaze::Behind { stretch.reversed() } else { *stretch });
        }
        all
    }

    /// A tunnel is the same from either end, and only one end is described.
    fn gaze_at(&self, stretch: &Stretch) -> Gaze {
        if self.mount.gaze == Gaze::Behind && stretch.place == Place::Tunnel { Gaze::Ahead } else { self.mount.gaze }
    }

    #[inline(never)]
    pub(super) fn list_rows<'s>(
        &self,
        stretches: &'s Scenery,
        conditions: &Conditions<'_>,
        found: &mut dyn FnMut(Plots<'s>),
    ) {
        let range = |row: &Row| self.range_of(row).min(row.furthest_seen(conditions));
        for (number, stretch) in stretches.iter().enumerate() {
            let is_reversed = self.gaze_at(stretch) == Gaze::Behind;
            let wanted = &|row: &Row| match is_reversed {
                true => -range(row)..row.behind - self.camera.nearest,
                false => self.camera.nearest - row.ahead..range(row),
            };
            let found = &mut |plots: Plots<'s>| found(if is_reversed { plots.reversed() } else { plots });
            let list = if number == 0 { sights::list } else { places::list };
            list(&mut Roadside { stretch, conditions, wanted, found });
        }
    }

    /// A busy picture draws in those that will not be missed.
    fn range_of(&self, row: &Row) -> Metres {
        let range = if row.may_thin { row.range * self.moment.detail } else { row.range };
        // In a line drawing, whatever is only a few pixels tall is clutter.
        let range = if self.style.is_line_drawing() { range.min(row.height * 5 + metres!(90)) } else { range };
        (range + self.mount.setback).min(self.sight)
    }

    #[inline(never)]
    fn plot(&mut self, plots: &Plots<'_>, conditions: &Conditions<'_>) {
        let (range, plane) = (self.range_of(plots.row), *self.plane(plots.depth));
        let (gaze, smear) = (self.gaze_at(plots.stretch), Metres::ZERO);
        self.clip_to(&plane);
        self.is_evenly_lit = plots.row.is_in_lengths();
        // It arrives out of the haze over the last third of its range.
        let opacity = ramp(plots.depth, range, range - (range >> 2) - (range >> 4));
        let distance = plots.depth.max(Metres::ZERO) * self.foreshortening;
        let detail = self.moment.detail;
        let mut clips = Vec::<Bounds, 3>::from_array([self.sketch.clip]);
        self.hill_from = (plots.row.layer == Layer::Hill).then_some(plots.depth);
        if self.hill_from.is_some() {
            clips = Vec::from_array(self.round_the_portal(&plane));
        }
        for clip in clips {
            self.sketch.clip = clip;
            plots.fill(conditions, &mut Solids { camera: self, conditions, gaze, smear, distance, opacity, detail });
        }
    }

    /// The parts of the screen above a tunnel's concrete face, and to either side of it.
    #[cold]
    fn round_the_portal(&self, plane: &Plane) -> [Bounds; 3] {
        let [half, height] = tunnel::FACE;
        let (a, b, whole) = (plane.at(-half, height), plane.at(half, height), self.sketch.clip);
        let beside = Bounds { top: a.y.to_int() + 1, ..whole };
        [
            Bounds { bottom: beside.top.min(whole.bottom), ..whole },
            Bounds { right: a.x.min(b.x).to_int() + 1, ..beside },
            Bounds { left: a.x.max(b.x).to_int(), ..beside },
        ]
    }

    /// Most props lie on one plane or between two, so the last two are kept.
    #[inline(always)]
    pub(super) fn plane(&mut self, depth: Metres) -> &Plane {
        if self.planes[0].depth != depth {
            self.bring_forward(depth);
        }
        &self.planes[0]
    }

    #[inline(never)]
    fn bring_forward(&mut self, depth: Metres) {
        let other = if self.planes[1].depth == depth { self.planes[1] } else { self.camera.plane(depth) };
        self.planes = [other, self.planes[0]];
    }

    /// Whether anything from one `x` to another, above `z` and `depth` ahead, is within the picture.
    #[inline(never)]
    fn spans_picture(&mut self, [left, right]: [Metres; 2], z: Metres, depth: Metres) -> bool {
        let (margin, width, top) = (self.optics.unit * 8, self.sketch.screen().corner().x, self.sketch.clip.top);
        let plane = self.plane(depth);
        let (a, b) = (plane.at(left, z), plane.at(right, z));
        a.x.max(b.x) > -margin && a.x.min(b.x) < width + margin && (top <= 0 || a.y > Pixels::from_int(top))
    }
}

impl<'b> Camera<'b> for Drive<'_, 'b> {
    fn sketch(&mut self) -> &mut Sketch<'b> {
        self.sketch
    }

    fn project(&mut self, [x, y, z]: Point) -> Projection {
        let plane = self.plane(y);
        Projection { at: plane.at(x, z), scale: plane.scale }
    }

    fn sees(&mut self, &[x, [_, back], [foot, _]]: &Extent, y: Metres) -> bool {
        back >= self.camera.nearest && (self.spans_picture(x, foot, y) || back > y && self.spans_picture(x, foot, back))
    }

    #[cfg(feature = "detail")]
    fn stand(&mut self, &[x, depths, _]: &Extent) {
        self.stand_on_a_plot(x, depths);
    }

    fn nearest(&self, [left, right]: [Metres; 2], z: Metres) -> Metres {
        self.camera.nearest_seen(self.camera.eye_x.max(left).min(right)).max(z - self.camera.height)
    }

    fn ceiling(&self, y: Metres) -> Metres {
        self.camera.reach(y)
    }

    fn eye(&self, y: Metres) -> Point {
        [self.camera.apparent_eye_x(y), Metres::ZERO, self.camera.height]
    }

    fn light(&mut self, [x, y, _]: Point, towers: bool) -> Light {
        /// A length of something is all one colour, so its light is evened out over this far behind and ahead.
        const EVENED: [Metres; 2] = [metres!(5), metres!(10.5)];
        let air = if towers { y >> 1 } else { y };
        let (level, (haze, haziness)) = match self.hill_from {
            // It is over the tunnel, not in it, and each slope is only a little hazier than the last.
            Some(portal) => {
                (self.atmosphere.light, (self.atmosphere.haze, self.atmosphere.haziness(portal + ((y - portal) >> 3))))
            }
            None if matches!(self.mount.gaze, Gaze::Aside { .. }) => (self.light_abeam(x, y), self.haze(air)),
            None if self.is_evenly_lit && self.beam_level > Fraction::ZERO => {
                (self.light_at(x, y - EVENED[0]).lerp(self.light_at(x, y + EVENED[1]), fx!(0.4)), self.haze(air))
            }
            None => (self.light_at(x, y), self.haze(air)),
        };
        Light {
            sky: self.atmosphere.light,
            level,
            walls: [level, level.times(fx!(0.62))],
            haze,
            haziness,
            clarity: self.clarity(air),
            halo: self.optics.halo_gain,
            snow_cover: self.atmosphere.snow_cover,
            ..Light::default()
        }
    }

    fn beam(&self, [x, y, _]: Point) -> Fraction {
        // A reflector needs far less light than the road does, so for it the beam is wider.
        self.beam_on(self.camera.car_x + ((x - self.camera.car_x) >> 2), y, REFLECTOR_RANGE)
    }

    fn tarmac(&self, y: Metres) -> Colour {
        self.atmosphere.road + self.lanterns.at(y).times(fx!(0.4))
    }

    fn lamp(&mut self, lamp: &Lamp, [x, y, z]: Point, spread: Metres, level: Fraction, shines_down: bool) {
        if y >= self.camera.nearest {
            let (plane, clip) = (*self.plane(y), self.sketch.clip);
            self.unclip_crest();
            self.fixed_lamp(&plane, lamp, Vec2::new(x, z), spread, level, shines_down);
            self.sketch.clip = clip;
        }
    }

    fn pool(&mut self, [x, y, _]: Point, [across, along]: [Metres; 2], tint: Tint, gain: Fixed) {
        self.wash(x, [y - along, y + along], across, tint, gain);
    }

    fn arrow_lorry(&mut self, [x, y, _]: Point, opacity: Fraction) {
        self.parked_lorry(x, y, opacity);
    }
}

fn sink_last(rows: &mut Rows<'_>) {
    let mut index = rows.len() - 1;
    while index > 0 && rows[index - 1].depth >= rows[index].depth {
        rows.swap(index - 1, index);
        index -= 1;
    }
}
