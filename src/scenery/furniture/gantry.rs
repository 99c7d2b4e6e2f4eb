//! Gantries, and the matrix signs that they carry.

use crate::options::Place;
use crate::raster::Lettering;
use crate::scenery::prelude::*;
use crate::world::section::lane_centre;

pub const AMBER: Colour = Colour::hex(0xffc838);
const QUEUE_LIMIT_MPH: u8 = 40;
/// A sign warns of a queue until it is this far into it.
const QUEUE_MARGIN: Metres = metres!(100);
const GIRDER: Paint = STEEL.dim(70);
const BLACK_BOARD: Paint = WHITE.dim(9);

/// Two legs and a truss, over our carriageway. It is measured from the middle lane.
pub static FRAME: Model = model(&[
    post(-978, [0, 740], 44, GIRDER).repeated(2, [1730, 0, 0]),
    strut([-978, 620], [752, 620], 20, GIRDER).repeated(2, [0, 0, 120]),
    strut([-978, 620], [-834, 740], 9, GIRDER).repeated(6, [288, 0, 0]).within(150),
    strut([-834, 740], [-690, 620], 9, GIRDER).repeated(6, [288, 0, 0]).within(150),
]);

/// A black board with words in amber dots.
const fn matrix(half_width: i16, z: Span) -> [Part; 4] {
    let (middle, room) = ((z[0] + z[1]) / 2, [half_width * 15 / 8, (z[1] - z[0]) * 15 / 16]);
    [
        panel([-half_width, half_width], z, BLACK_BOARD),
        panel([-half_width + 70, half_width - 70], [middle - 50, middle + 50], glowing(0xffc838).faint(70)).in_plan(),
        words([0, middle], room, Lettering::Dots, glowing(0xffc838)),
        light(Light::Haze, Tint::Amber, [0, 0, middle], [room[0] * 3 / 5, room[1]], 11),
    ]
}

/// Those two with nothing to say, which are only their boards.
static UNLIT: [Model; 2] = [model(MATRIX_SIGN.parts.split_at(1).0), model(TUNNEL_SIGN.parts.split_at(1).0)];
static MATRIX_SIGN: Model = model(&matrix(620, [730, 1070]));
static TUNNEL_SIGN: Model = model(&matrix(370, [470, 650]));

static GANTRY: Row = Row::single(900.0, "gantry", gantry).solid_within(2700);

/// Those that stand in the roadside's stretch.
pub fn list(roadside: &mut Roadside<'_, '_>) {
    let (span, conditions) = (roadside.stretch.span(), roadside.conditions);
    let all = conditions.gantries.iter().map(|gantry| gantry.spot.metres_past(conditions.odometer));
    all.filter(|y| span.contains(y)).for_each(|y| roadside.at(&GANTRY, y));
}

fn gantry(plot: &mut Plot<'_>) {
    let (conditions, middle) = (plot.conditions, lane_centre(2));
    let spot = conditions.odometer.plus(plot.y);
    let Some(gantry) = conditions.gantries.iter().find(|gantry| gantry.spot == spot) else { return };
    let has_queue = conditions.queue.is_some_and(|queue| queue > plot.y - QUEUE_MARGIN);
    let words = gantry.words(conditions.options, conditions.lamps.time, conditions.climate, has_queue);
    let lines = words.lines();
    let [open, tunnel] = if lines[0].is_empty() { [&UNLIT[0], &UNLIT[1]] } else { [&MATRIX_SIGN, &TUNNEL_SIGN] };
    if plot.stretch.place == Place::Tunnel {
        return plot.add(Prop::new(tunnel, middle).saying(&lines));
    }
    // On a narrow road the outer leg comes in, and the inner one stays where it is.
    let narrowing = plot.stretch.narrowing(plot.y);
    let (middle, squeezed) = (middle + narrowing * fx!(752.0 / 1730.0), Metres::ONE - narrowing * fx!(100.0 / 1730.0));
    plot.add(Prop::new(&FRAME, middle).stretched([squeezed, Metres::ONE, Metres::ONE]));
    plot.add(Prop::new(open, middle).saying(&lines));
    let Some(limit) = (if has_queue { Some(QUEUE_LIMIT_MPH) } else { plot.stretch.limit_mph }) else { return };
    let closure =
        plot.stretch.closure().or(plot.stretch.lane_drop()).filter(|closure| closure.closed(plot.y) > Fixed::ZERO);
    let (signage, step) = (plot.signage(), usize::from((limit - QUEUE_LIMIT_MPH) / 10));
    for lane in (1..=3).filter(|&lane| closure.is_none_or(|closure| closure.lane != lane)) {
        plot.sign(signage.lane_limit, lane_centre(lane), signage.limits[step].into());
    }
}
