//! What a journey has in store, worked out without running any traffic.

use crate::math::{TICKS_PER_SECOND, Time};
use crate::options::{Options, Scene};
use crate::view::director::Plan;
use crate::world::climate::{Climate, sun_is_up};
use crate::world::motorway::traffic_name;
use crate::world::route::Route;
use crate::world::route::sights::Planned;

/// Something that begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Waypoint {
    /// A journey whose [`Options::start_micros`] is this opens on it.
    pub micros: u64,
    /// `place`, `weather`, `traffic`, `view`, `sight` or `sun`.
    pub what: &'static str,
    /// Such as `tunnel`, `fog`, `jam`, `fireworks` or `rise`.
    pub name: &'static str,
}

/// The place, the weather, the traffic and the view at [`Options::start_micros`], and then each change and each
/// sight in order, to the second, for `seconds` after that.
///
/// All of them lie along the road, and these times assume a steady 67 mph. A journey that is left
/// to run meets exactly these, in this order, but later for any traffic that holds it up. A view is
/// the exception: one that a queue draws out is broken by another. The real sun, which rises and sets,
/// is never held up.
pub fn itinerary(options: Options, seconds: u64) -> impl Iterator<Item = Waypoint> {
    let route = Route::new(&options);
    let start = Time::from_micros(options.start_micros);
    let mut planned = Planned::new(&options, Route::nominal_odometer(start), start);
    let mut last = [""; 4];
    let mut shot = Plan::at(&options, Route::nominal_odometer(start), start);
    let mut is_day = None;
    (0..=seconds).flat_map(move |second| {
        let micros = options.start_micros.saturating_add(second.saturating_mul(1_000_000));
        let time = Time::from_micros(micros);
        let odometer = Route::nominal_odometer(time);
        if odometer >= shot.ends {
            shot = Plan::at(&options, odometer, time);
        }
        let now = [
            route.stretch_at(odometer).place.name(),
            Climate::at(time, &options).weather.name(),
            traffic_name(&options, time),
            if options.scene == Scene::Drive { shot.view.name() } else { "" },
        ];
        let before = core::mem::replace(&mut last, now);
        let changes = ["place", "weather", "traffic", "view"].into_iter().zip(now).zip(before);
        let changes = changes.filter(|((_, name), before)| name != before).map(|(change, _)| change);

        planned.tick(&options, odometer, time);
        let a_second_on = Route::nominal_odometer(Time::from_ticks(time.ticks() + u64::from(TICKS_PER_SECOND)));
        let sight = (odometer..a_second_on).contains(&planned.spot).then(|| ("sight", planned.kind.name()));
        let was_day = is_day;
        is_day = sun_is_up(time, &options, was_day);
        let sun = is_day
            .filter(|&is_day| was_day == Some(!is_day))
            .map(|is_day| ("sun", if is_day { "rise" } else { "set" }));
        changes.chain(sight).chain(sun).map(move |(what, name)| Waypoint { micros, what, name })
    })
}
