//! How much detail a picture has time for.
//!
//! A frame's cost is predicted from the world, never timed, so every run gives the same picture. Each term changes
//! smoothly, and so the detail does. All are in thousands of Cortex-M0+ cycles at 320×240, fitted to `cargo xtask
//! frame-rates`.

use super::Journey;
use crate::math::units::{Metres, Seconds};
use crate::math::{Fixed, Fraction, lerp, ramp};
use crate::scenery::places::Scenery;
use crate::screen::{Detail, Screen};
use crate::world::climate::Climate;
use crate::world::route::Stretch;

/// The least that a picture is left with.
const LEAST_DETAIL: Fraction = fx!(0.25);
/// What halving the detail saves. Going on to a third saves as much again.
const HALVING_SAVES: Fixed = fx!(1100);
/// What [`Detail::Low`] leaves.
const LOW_DETAIL: Fraction = fx!(0.5);
/// The pixels of the screen that the costs are for, in thousands.
const REFERENCE_AREA: Fixed = fx!(76.8);

/// The sky, the road, far traffic and the music.
const BARE_ROAD: Fixed = fx!(5400);
const DAYLIGHT: Fixed = fx!(700);
const WET: Fixed = fx!(1100);
const FOG: Fixed = fx!(500);
const SNOW: Fixed = fx!(1100);
const BARE_TREES: Fixed = fx!(300);
/// A night of them, for a camera that sees the sky.
pub const FIREWORKS: Fixed = fx!(600);
/// For each metre of its length, from as near as it comes.
const NEAR_VEHICLE: Fixed = fx!(110);
/// Near vehicles hide each other, so they never cost more than this.
const NEAR_TRAFFIC: Fixed = fx!(2000);
/// A vehicle costs nothing worth counting from the first distance, and its most from the second.
const VEHICLE_RANGE: [Metres; 2] = [metres!(90), metres!(15)];
/// A place counts from this far before it, since that is when it starts to fill the picture.
const PLACE_RANGE: Metres = metres!(600);

/// A town or a city from above.
pub const STREETS: Fixed = fx!(8600);

/// What a frame of the motorway would cost with all its detail.
pub fn motorway(journey: &Journey<'_>, stretches: &[Stretch], lag: Seconds) -> Fixed {
    let place = |stretch: &Stretch| Scenery::of(stretch).cost * stretch.presence(metres!(100), PLACE_RANGE);
    let speed = journey.viewer.speed();
    let from = journey.ours.partition_point(|vehicle| vehicle.centre(lag, speed).y < -VEHICLE_RANGE[0]);
    let mut traffic = Fixed::ZERO;
    for vehicle in journey.ours[from..].iter().filter(|vehicle| !vehicle.is_viewer()) {
        let ahead = vehicle.centre(lag, speed).y;
        if ahead > VEHICLE_RANGE[0] {
            break;
        }
        // One that has dropped behind is out of the picture, but the detail must not come back all at once.
        let nearness = ramp(ahead.max(-ahead * 2), VEHICLE_RANGE[0], VEHICLE_RANGE[1]);
        traffic = traffic.min(NEAR_TRAFFIC) + NEAR_VEHICLE * (vehicle.body.size().length.number() * nearness.squared());
    }
    BARE_ROAD + stretches.iter().map(place).max().unwrap_or_default() + traffic.min(NEAR_TRAFFIC)
}

/// From 1 if a frame that costs `scene` in a dry night fits the screen's budget, down to [`LEAST_DETAIL`].
pub fn detail(screen: Screen, climate: &Climate, scene: impl FnOnce() -> Fixed) -> Fraction {
    let Some(budget) = screen.budget() else {
        return if screen.detail() == Detail::Low { LOW_DETAIL } else { Fraction::ONE };
    };
    let weather = WET * climate.wet + FOG * climate.fog + SNOW * climate.snow;
    let trees = climate.season().map_or(Fixed::ZERO, |season| BARE_TREES * season.bare);
    let cost = scene() + weather + trees + DAYLIGHT * ramp(climate.darkness, fx!(1), fx!(0.8));
    // About two thirds of the cost is painting, which goes by the area.
    let area = Fixed::from_int((screen.width() * screen.height()).min(160_000) / 100) / 10 / REFERENCE_AREA;
    let over = cost * lerp(fx!(1.0 / 3.0), Fixed::ONE, area) - Fixed::from_int(budget.into());
    (HALVING_SAVES / (HALVING_SAVES + over.max(Fixed::ZERO))).max(LEAST_DETAIL)
}
