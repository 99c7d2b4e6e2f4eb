//! The shots that lie along the road. Each rare sight has its own, and between two of those the cabin takes turns
//! with the other views. All of it is a function of the options and the distance, so any point can be reached at once.

use core::ops::Range;

use super::Seat;
use crate::math::units::Metres;
use crate::math::{Odometer, Time, hash};
use crate::options::{Options, Place, View};
use crate::world::climate::Climate;
use crate::world::motorway::traffic_name;
use crate::world::route::Route;
use crate::world::route::sights::{Planned, SLOT, SightKind};

/// About how far it is from one return to the cabin to the next, and how much of that is spent away.
const PERIOD: Metres = metres!(1820);
const AWAY: Metres = metres!(760);
/// A shot from the car may be this much longer. One from a stand would be outrun.
const MOST_EXTRA: Metres = metres!(200);
/// From a stand, a tunnel within this would be all that there was to see.
const OPEN_ROAD: Metres = metres!(1500);
const TURNS: [View; 7] = [View::Trails, View::Side, View::Telephoto, View::Rear, View::Trails, View::Bokeh, View::Road];
const SEATS: [Seat; 3] = [Seat::Passenger, Seat::Driver, Seat::Back];

/// The shot that is planned for one piece of road.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub view: View,
    /// That of this shot if it is in the cabin, and otherwise of the last that was.
    pub seat: Seat,
    pub ends: Odometer,
    /// What a long lens should watch from close by.
    pub subject: Option<Odometer>,
}

impl Plan {
    #[cold]
    pub fn at(options: &Options, viewer: Odometer, now: Time) -> Self {
        if options.view != View::Auto {
            return Self { view: options.view, seat: Seat::Passenger, ends: viewer, subject: None };
        }
        let sight_near = |place: Odometer| Planned::new(options, place, now);
        let end_of = |sight: &Planned| sight.spot.plus(shot_of(sight.kind).1.end);
        let mut sight = sight_near(viewer);
        let mut from = end_of(&sight);
        if viewer >= from {
            sight = sight_near(sight.spot.plus(SLOT));
        } else {
            let before = sight.spot.plus(-SLOT);
            from = if before > Odometer::ZERO { end_of(&sight_near(before)) } else { Odometer::ZERO };
        }
        let (view, span) = shot_of(sight.kind);
        let to = sight.spot.plus(span.start);
        // The sight's own shot stands for the last period's time away.
        let length = to.metres_past(from) + AWAY;
        let periods = (length + PERIOD / 2).count_of(PERIOD).max(1);
        let period = length / periods;
        let number = viewer.metres_past(from).count_of(period).min(periods - 1);
        // The seats go round, but the last before a sight must not be the first after it.
        let first_seat = |from: Odometer| match from == Odometer::ZERO {
            true => 0,
            false => hash(options.seed, from.last_marker(SLOT).0) as usize >> 8,
        };
        let seat = first_seat(from) + number as usize;
        let is_taken = number + 1 == periods && seat % SEATS.len() == first_seat(end_of(&sight)) % SEATS.len();
        let seat = SEATS[(seat + usize::from(is_taken)) % SEATS.len()];
        let until = |view, ends| Self { view, seat, ends, subject: None };
        if viewer >= to {
            return Self { subject: (view == View::Telephoto).then_some(sight.spot), ..until(view, end_of(&sight)) };
        } else if number + 1 == periods {
            return until(View::Cabin, to);
        }
        let returns = from.plus(period * (number + 1));
        let turn =
            (hash(options.seed, 0xd1) >> 8).wrapping_add(sight.spot.last_marker(SLOT).0).wrapping_add(number as u32);
        let view = away(options, returns.plus(-AWAY), now, TURNS[turn as usize % TURNS.len()]);
        let extra = if is_from_a_stand(view) { Metres::ZERO } else { MOST_EXTRA / 4 * (hash(turn, 1) % 5) as i32 };
        let leaves = returns.plus(-AWAY - extra);
        if viewer < leaves { until(View::Cabin, leaves) } else { until(view, returns) }
    }
}

/// What to break the cabin with, when slow traffic has drawn it out.
#[cold]
pub fn interlude(options: &Options, viewer: Odometer, now: Time, is_queueing: bool) -> View {
    let wanted = [View::Telephoto, View::Side, View::Telephoto, View::Rear, View::Telephoto, View::Bokeh];
    let turn = (now.ticks() >> 12) as usize;
    let view = if is_queueing { wanted[turn % wanted.len()] } else { TURNS[turn % TURNS.len()] };
    away(options, viewer, now, view)
}

/// The view that shows a sight best, and the road that it is held for, measured from the sight's spot.
fn shot_of(kind: SightKind) -> (View, Range<Metres>) {
    match kind {
        SightKind::Train => (View::Side, metres!(-640)..metres!(220)),
        SightKind::PoliceChase => (View::Rear, metres!(-1000)..metres!(-190)),
        SightKind::Breakdown => (View::Telephoto, metres!(-620)..metres!(200)),
        _ => (View::Road, metres!(-560)..metres!(480)),
    }
}

fn is_from_a_stand(view: View) -> bool {
    matches!(view, View::Trails | View::Telephoto)
}

/// `wanted`, unless another suits the road from `start` better. What may last for ever, such as rain, is given only the
/// turns that can be spared, so that every view still has its own.
fn away(options: &Options, start: Odometer, now: Time, wanted: View) -> View {
    let (route, climate) = (Route::new(options), Climate::expected_at(start, now, options));
    let here = route.stretch_at(start.plus(AWAY / 2));
    let is_open = route.stretches(start, Metres::ZERO..OPEN_ROAD).all(|stretch| stretch.place != Place::Tunnel);
    let (is_dark, is_clear) = (climate.darkness > fx!(0.55), climate.fog.max(climate.snow) < fx!(0.3));
    let is_wet = climate.rain > fx!(0.1);
    let is_quiet = traffic_name(options, Route::nominal_time(start)) == "quiet";
    // By night the side window needs lights of its own to look at, or a clear view of far ones.
    let has_an_outlook = match here.place {
        Place::Tunnel => here.held,
        Place::Skyline | Place::Industry | Place::Bridge => true,
        Place::Forest => here.held && !is_dark,
        _ => !is_dark || is_clear && !is_wet,
    };
    let has_lights = is_wet || !is_quiet || here.lantern.is_some();
    let suits = |view: &View| match view {
        View::Trails => is_open && is_dark,
        View::Telephoto => is_open && is_clear && !(is_dark && is_quiet && here.lantern.is_none()),
        View::Side => has_an_outlook,
        View::Bokeh if is_dark => has_lights || !has_an_outlook || !is_clear || !is_open,
        View::Bokeh => !is_clear || !is_open || is_wet,
        // With no car round it, every pixel of a tunnel moves, which is more than a panel's wire can carry.
        View::Road => here.place != Place::Tunnel || here.held,
        // Behind the car there are no headlamps to light the trees.
        View::Rear => here.place != Place::Forest || here.held || !is_dark || here.lantern.is_some(),
        _ => true,
    };
    let is_spare = wanted == View::Road || wanted == View::Rear && is_dark;
    let has_a_view = is_spare && matches!(here.place, Place::Skyline | Place::Bridge | Place::Coast);
    let special = if traffic_name(options, Route::nominal_time(start.plus(AWAY))) == "jam" {
        View::Telephoto
    } else if has_a_view {
        View::Side
    } else if is_spare && climate.rain > fx!(0.2) && here.place != Place::Tunnel {
        View::Bokeh
    } else {
        wanted
    };
    let instead = if matches!(wanted, View::Trails | View::Side) { View::Road } else { View::Rear };
    [special, wanted, instead, View::Road].into_iter().find(suits).unwrap_or(View::Rear)
}
