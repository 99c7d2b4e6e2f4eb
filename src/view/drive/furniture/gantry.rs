//! Gantries, and the matrix signs that they carry.

use super::{LANDMARK_RANGE, STEEL};
use crate::math::units::{Metres, Pixels};
use crate::math::{Fixed, Vec2, ramp};
use crate::options::{Place, Signs};
use crate::raster::{Colour, LETTER, Lettering, Oval, Profile, Tint};
use crate::view::Moment;
use crate::view::drive::Drive;
use crate::view::drive::features::{Feature, Roadside};
use crate::view::drive::solids::about;
use crate::world::gantries;
use crate::world::section::{VERGE, lane_centre};

const BEAM: [Metres; 2] = [metres!(6.2), metres!(7.4)];
const AMBER: Colour = Colour::hex(0xffc838);
const QUEUE_LIMIT_MPH: u8 = 40;
/// The middle of a caption, as a share of the screen's height: over the bare road, and inside a round screen.
const CAPTION_LEVEL: Fixed = fx!(0.79);

fn gantry(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    if feature.stretch.place == Place::Tunnel {
        return matrix_sign(drive, feature, lane_centre(2), metres!(3.7), [metres!(4.7), metres!(6.5)]);
    }
    frame(drive, feature);
    matrix_sign(drive, feature, lane_centre(2), metres!(6.2), [metres!(7.3), metres!(10.7)]);
    let limit = if drive.queue_beyond(feature.depth) { Some(QUEUE_LIMIT_MPH) } else { feature.stretch.limit_mph };
    if let Some(limit) = limit {
        let closure = feature.stretch.closure().filter(|closure| closure.closed(feature.depth) > Fixed::ZERO);
        let open = (1..=3).filter(|&lane| closure.is_none_or(|closure| closure.lane != lane));
        open.for_each(|lane| lane_signal(drive, feature, lane_centre(lane), limit));
    }
}

/// Two legs and a truss, over our carriageway.
pub fn frame(drive: &mut Drive<'_, '_>, feature: &Feature<'_>) {
    let steel = STEEL.under(drive.light_at(lane_centre(2), feature.depth)).times(fx!(0.7));
    let (left, right) = (-VERGE - metres!(1), metres!(-0.2));
    for x in [left, right] {
        drive.panel(feature, about(x, metres!(0.22)), [Metres::ZERO, BEAM[1]], steel);
    }
    for height in BEAM {
        drive.strut(feature, [left, right].map(|x| Vec2::new(x, height)), metres!(0.2), steel);
    }
    let braces = &feature.faded(ramp(feature.plane.scale, pixels_per_metre!(1.6), pixels_per_metre!(3)));
    for brace in (0..12).filter(|_| braces.opacity > Fixed::ZERO) {
        let end = |number: i32| Vec2::new(left + (right - left) * number / 12, BEAM[number as usize % 2]);
        drive.strut(braces, [end(brace), end(brace + 1)], metres!(0.09), steel);
    }
}

/// A black board with words in amber dots, as large as will fit.
fn matrix_sign(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, half_width: Metres, heights: [Metres; 2]) {
    drive.panel(feature, about(x, half_width), heights, drive.ambient(feature.depth).times(fx!(0.09)));
    let spot = drive.camera.odometer.plus(feature.depth);
    let Some(gantry) = drive.journey.gantries.iter().find(|gantry| gantry.spot == spot) else { return };
    let Moment { options, time, climate, .. } = drive.moment;
    let words = gantry.words(options, *time, climate, drive.queue_beyond(feature.depth));
    let lit = feature.faded(drive.clarity(feature.depth));
    let middle = Vec2::new(x, (heights[0] + heights[1]) / 2);
    let room = Vec2::new(half_width * 2, heights[1] - heights[0]) * fx!(0.94);
    drive.words(&lit, middle, room, &words.lines(), Lettering::Dots, AMBER);
    let glow = Oval::upright(
        feature.plane.at(x, middle.y),
        room.x * feature.plane.scale * fx!(0.6),
        room.y * feature.plane.scale,
    );
    drive.sketch.glow(glow, Profile::Soft, Tint::Amber, lit.opacity * drive.optics.halo_gain * fx!(0.11));
}

/// A speed limit in a red ring.
fn lane_signal(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, limit_mph: u8) {
    let (plane, height) = (&feature.plane, metres!(6.3));
    drive.panel(
        feature,
        about(x, metres!(0.95)),
        about(height, metres!(0.95)),
        drive.atmosphere.light.times(fx!(0.09)),
    );
    let (centre, radius) = (plane.at(x, height), plane.scale * metres!(0.88));
    let lit = feature.opacity * drive.clarity(feature.depth);
    let sharp = ramp(radius, pixels!(1.8), pixels!(3.5));
    drive.sketch.glow(Oval::round(centre, radius), Profile::Ring, Tint::Red, lit * sharp * fx!(1.25));
    drive.sketch.light(centre, radius * fx!(1.25), Vec2::ZERO, Tint::Red, lit * (Fixed::ONE - sharp) * fx!(1.5));
    let digits = [b'0' + limit_mph / 10, b'0' + limit_mph % 10];
    let room = Vec2::new(metres!(1.15), metres!(1));
    drive.words(
        &feature.faded(lit * sharp),
        Vec2::new(x, height),
        room,
        &[&digits],
        Lettering::Painted,
        Colour::hex(0xfff0d0),
    );
}

impl Drive<'_, '_> {
    /// Those that stand in the roadside's stretch.
    pub(in crate::view::drive) fn list_gantries(&self, roadside: &mut Roadside<'_, '_>) {
        let span = roadside.stretch.span();
        let depths = self.journey.gantries.iter().map(|gantry| gantry.spot.metres_past(self.camera.odometer));
        for depth in depths.filter(|depth| span.contains(depth)) {
            roadside.at(depth, metres!(4)..LANDMARK_RANGE, gantry);
        }
    }

    /// Repeats the owner's words low on the windscreen, as a head-up display would.
    pub(in crate::view::drive) fn caption(&mut self) {
        let caption = gantries::caption(self.journey.gantries, self.moment.options, self.camera.odometer);
        let Some((message, strength)) = caption else { return };
        let corner = self.sketch.screen().corner();
        let longest = LETTER.x * Signs::LINE_LETTERS as i32;
        let scale = (corner.x * fx!(0.6) / longest).min(corner.y / (LETTER.y * 12)).floor().max(Fixed::ONE);
        let lines = message.lines().into_iter().filter(|line| !line.is_empty());
        let mut top = (corner.y * CAPTION_LEVEL - LETTER.y * scale * lines.clone().count() as i32 / 2).floor();
        for line in lines {
            let size = Vec2::new(LETTER.x * line.len() as i32, LETTER.y) * scale;
            let at = Vec2::new(((corner.x - size.x) / 2).floor(), top);
            let margin = Vec2::new(pixels!(2), Pixels::ZERO) * scale;
            let backing = if self.one_bit { strength } else { strength * fx!(0.6) };
            self.sketch.block(at - margin, at + size + margin, [Colour::BLACK; 2], backing);
            self.sketch.lettering(at, scale, line, Lettering::Dots, AMBER, strength);
            top += size.y;
        }
    }

    /// Whether a sign at `depth` should warn of a queue.
    fn queue_beyond(&self, depth: Metres) -> bool {
        self.journey.queue.is_some_and(|queue| queue > depth - metres!(100))
    }
}
