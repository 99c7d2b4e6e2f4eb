//! How much traffic there should be, and where the jams are. Both follow from the seed, the
//! options and the distance, so they can be listed without running any traffic.

use crate::math::units::Metres;
use crate::math::{Fraction, Odometer, Time, hash};
use crate::options::{Options, Place, Traffic};
use crate::world::climate::Climate;
use crate::world::route::Route;
use crate::world::route::sights::{Planned, SightKind};

/// `quiet`, `normal`, `rush` or `jam`: the traffic of a journey that starts at `time`.
pub fn traffic_name(options: &Options, time: Time) -> &'static str {
    let odometer = Route::nominal_odometer(time);
    let jam = Jam::next(options, odometer, time);
    // A jam is listed from 90 m inside its queue, so that a journey that starts there is surrounded by it.
    if jam.is_within(Jam::QUEUE - metres!(90), odometer) {
        return "jam";
    }
    let traffic = match Demand::at(options, odometer, time, jam).per_km {
        ..24 => Traffic::Quiet,
        24..57 => Traffic::Normal,
        _ => Traffic::Rush,
    };
    traffic.name()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    /// Vehicles in a kilometre of one carriageway.
    pub per_km: i32,
}

impl Demand {
    pub const NONE: Self = Self { per_km: 0 };
    const SMALL_HOURS: i32 = 4;
    const RUSH: i32 = 70;

    pub fn at(options: &Options, odometer: Odometer, now: Time, jam: Jam) -> Self {
        let per_km = match options.traffic {
            Traffic::Quiet => 13,
            Traffic::Normal => 42,
            Traffic::Rush => Self::RUSH,
            Traffic::Auto if jam.is_within(Jam::BUILD_UP, odometer) => Self::RUSH,
            Traffic::Auto => {
                let busyness = Climate::expected_at(odometer, now, options).busyness;
                let load = load(busyness, Route::new(options).stretch_at(odometer).place);
                Self::SMALL_HOURS + (load * (Self::RUSH - Self::SMALL_HOURS)).to_int()
            }
        };
        Self { per_km }
    }

    /// Two lanes carry two thirds as much. It is the road a little way on that counts, since a change takes a while.
    pub fn on_the_lanes_ahead(self, route: Route, odometer: Odometer) -> Self {
        match route.stretch_at(odometer.plus(metres!(600))).lane_drop() {
            Some(_) => Self { per_km: self.per_km * 2 / 3 },
            None => self,
        }
    }
}

/// From 0 for an empty road to 1 for a full one.
fn load(busyness: Fraction, place: Place) -> Fraction {
    let weight = match place {
        Place::Skyline => fx!(1.25),
        Place::Junction | Place::Industry => fx!(1.1),
        Place::Forest | Place::Roadworks => fx!(0.8),
        _ => fx!(1),
    };
    (busyness * weight).min(Fraction::ONE)
}

/// One section of the road, and the collision in it that holds up the traffic, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jam {
    section_end: Odometer,
    pub spot: Option<Odometer>,
}

impl Jam {
    pub const NONE: Self = Self { section_end: Odometer::ZERO, spot: None };
    /// The length of the queue that a journey finds if it starts there.
    pub const QUEUE: Metres = metres!(450);
    /// The traffic thickens for this far before it.
    const BUILD_UP: Metres = metres!(6000);
    const SECTION: Metres = metres!(11_000);
    /// From the collision to the end of its section.
    const RUN_OUT: Metres = metres!(1500);

    /// For a viewer who is at `odometer` at `now`. Only `auto` traffic jams, and the busier the likelier.
    pub fn next(options: &Options, odometer: Odometer, now: Time) -> Self {
        let (section, passed) = odometer.last_marker(Self::SECTION);
        let ahead = Self::SECTION - Self::RUN_OUT - passed;
        let jams = || {
            let places = [-Self::QUEUE, metres!(60)]
                .map(|past| Route::new(options).stretch_at(odometer.plus(ahead + past)).place);
            let busyness = Climate::expected_at(odometer.plus(ahead), now, options).busyness;
            let odds = (load(busyness, places[1]) - fx!(0.3)) * fx!(0.7);
            let draw = fx!(1.0 / 256.0) * (hash(options.seed ^ 0x7a3, section) >> 24) as i32;
            places.into_iter().all(has_hard_shoulder)
                && draw < odds
                && is_clear_of_sights(options, odometer.plus(ahead), now)
        };
        let spot = (options.traffic == Traffic::Auto && jams()).then(|| odometer.plus(ahead));
        Self { section_end: odometer.plus(Self::SECTION - passed), spot }
    }

    pub fn is_behind(self, odometer: Odometer) -> bool {
        odometer >= self.section_end
    }

    fn is_within(self, distance: Metres, odometer: Odometer) -> bool {
        self.spot.is_some_and(|spot| (Metres::ZERO..distance).contains(&spot.metres_past(odometer)))
    }
}

/// Whether a jam at `spot` would leave the nearest rare sight alone. One that drives could be caught in it from far off.
fn is_clear_of_sights(options: &Options, spot: Odometer, now: Time) -> bool {
    let sight = Planned::new(options, spot, now);
    let drives = matches!(sight.kind, SightKind::WideLoad | SightKind::PoliceChase);
    sight.spot.metres_past(spot).abs() > if drives { metres!(4500) } else { Jam::QUEUE }
}

/// Whether a vehicle can stand beside the carriageway.
pub fn has_hard_shoulder(place: Place) -> bool {
    !matches!(place, Place::Tunnel | Place::Roadworks | Place::Junction | Place::Mountains | Place::Coast)
}
