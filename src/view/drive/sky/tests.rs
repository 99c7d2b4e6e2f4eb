//! The sky and the weather, as pictures of an empty road.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::math::Time;
use crate::math::units::Seconds;
use crate::memory::testing::Heap;
use crate::options::{Options, Place, TimeOfDay, Weather};
use crate::raster::{DisplayList, Painter};
use crate::screen::Screen;
use crate::view::{Journey, Moment, drive};
use crate::world::climate::Climate;
use crate::world::motorway::Motorway;
use crate::world::route::sights::{Planned, SightKind};
use crate::world::windscreen::Windscreen;

const START: Time = Time::from_ticks(32 * 4000);

/// One spot on the road, at which pictures can be taken in any weather.
struct Spot {
    options: Options,
    motorway: Motorway<Heap>,
}

impl Spot {
    fn new(place: Place, time: TimeOfDay) -> Self {
        let options = Options { place, time, weather: Weather::Dry, vehicles: Some(24), seed: 1, ..Options::new() };
        let mut motorway = Motorway::<Heap>::empty();
        motorway.start(&options, START);
        Self { options, motorway }
    }

    /// A sight whose best view is here, and whose best moment was `elapsed` before [`START`].
    fn plan(&self, kind: SightKind, elapsed: Seconds) -> Planned {
        let here = self.motorway.travelled();
        let early = Planned::new(&self.options, here, START).seen_from(here, START).elapsed;
        let mut planned = Planned::new(&self.options, here, START.plus(early - elapsed));
        planned.kind = kind;
        planned.spot = here;
        planned
    }

    fn picture(&self, options: &Options, time: Time, planned: Option<Planned>) -> Vec<u8> {
        let empty = Journey { ours: &[], oncoming: &[], gantries: &[], queue: None, ..Journey::of(&self.motorway) };
        let journey = Journey { planned: planned.as_ref(), ..empty };
        let (mut list, screen) = (DisplayList::<Heap>::new(), Screen::new(160, 90).unwrap());
        let moment = Moment::new(screen, options, time, Seconds::ZERO, Climate::at(time, options));
        let mut sketch = list.sketch(screen);
        drive::draw_road(&mut sketch, journey, &Windscreen::EMPTY, &moment);
        let mut pixels = vec![[0; 3]; 160 * 90];
        Painter::<8>::new().paint_rgb888(&sketch.finish(), Rectangle::new(Point::zero(), screen.size()), &mut pixels);
        pixels.into_flattened()
    }
}

fn difference(a: &[u8], b: &[u8]) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}

#[test]
fn every_weather_shows_in_the_open_and_none_in_a_tunnel() {
    for &place in &Place::ALL[1..] {
        let spot = Spot::new(place, TimeOfDay::Night);
        let picture = |weather| spot.picture(&Options { weather, ..spot.options }, START, None);
        for weather in [Weather::Rain, Weather::Fog, Weather::Snow, Weather::Storm] {
            let change = difference(&picture(Weather::Dry), &picture(weather)) / (160 * 90);
            assert!(if place == Place::Tunnel { change == 0 } else { change > 10 }, "{place} {weather} {change}");
        }
    }
}

#[test]
fn lightning_shows_the_land_unless_the_journey_is_calm() {
    let spot = Spot::new(Place::Country, TimeOfDay::Night);
    let storm = Options { weather: Weather::Storm, ..spot.options };
    let strike = Climate::at(START, &storm).strike.unwrap();
    let land = |calm: bool, age: Seconds| {
        let picture = spot.picture(&Options { calm, ..storm }, START.plus(age - strike.age), None);
        picture[160 * 3 * 50..].iter().map(|&level| u32::from(level)).sum::<u32>()
    };
    assert!(land(false, seconds!(0.05)) > land(false, seconds!(-0.05)) * 3 / 2);
    assert!(land(true, seconds!(0.05)) < land(true, seconds!(-0.05)) * 21 / 20);
}

#[test]
fn every_sight_in_the_sky_shows_at_its_best_moment_and_comes_and_goes_gently() {
    use SightKind::*;
    for kind in [Aircraft, Fireworks, ShootingStar, Helicopter, Balloons, NorthernLights] {
        let spot = Spot::new(Place::Country, if kind == Balloons { TimeOfDay::Day } else { TimeOfDay::Night });
        let without = spot.picture(&spot.options, START, None);
        let shown = |elapsed| difference(&without, &spot.picture(&spot.options, START, Some(spot.plan(kind, elapsed))));
        let best = shown(Seconds::ZERO);
        assert!(best > 1000, "{kind:?} {best}");
        for way in [-1, 1] {
            let seconds = (0..=102).rev().map(|second| Seconds::from_int(second * way));
            let outermost = seconds.into_iter().find(|&elapsed| shown(elapsed) > 0).unwrap();
            let frames = (0..=32).rev().map(|frame| shown(outermost + seconds!(1) * (frame * way) / 32));
            let first = frames.into_iter().find(|&change| change > 0).unwrap();
            assert!(first < best / 8, "{kind:?} pops near {outermost}: {first} of {best}");
        }
    }
}
