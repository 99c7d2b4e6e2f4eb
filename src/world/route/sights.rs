//! Rare things that are worth calling someone over for. There is one in every fourth leg of the road.

use core::ops::Range;

use super::{COLUMN_SPACING, HEAD_START, LEG, NOMINAL_SPEED, Route, Stretch};
use crate::math::units::{Metres, Seconds};
use crate::math::{Fraction, Odometer, Time, hash};
use crate::options::{Options, Place};
use crate::world::climate::Climate;

/// A sight's own clock starts this far before the best view of it.
const LEAD: Metres = metres!(1200);
/// A sight is chosen at the start of its slot, which is further off than anything can be seen.
pub const SLOT: Metres = COLUMN_SPACING.times(4 * LEG as i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SightKind {
    Train,
    Aircraft,
    Fireworks,
    ShootingStar,
    Deer,
    WideLoad,
    Breakdown,
    PoliceChase,
    Helicopter,
    Ship,
    Fairground,
    Balloons,
    NorthernLights,
}

/// What a sight needs of the sky.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    /// Air that can be seen through.
    ClearAir,
    Dark,
    Stars,
    Light,
}

struct Odds {
    kind: SightKind,
    name: &'static str,
    weight: u32,
    needs: Needs,
    places: &'static [Place],
}

/// In the order of [`SightKind`].
static ODDS: [Odds; 13] = {
    use Place::{Bridge, Coast, Country, Forest, Industry, Junction, Mountains, Roadworks, Skyline, Tunnel};
    const OPEN: &[Place] = &[Country, Bridge, Roadworks, Junction, Industry, Mountains, Coast];
    const OUTDOORS: &[Place] = &[Country, Forest, Skyline, Bridge, Roadworks, Junction, Industry, Mountains, Coast];
    const fn odds(kind: SightKind, name: &'static str, weight: u32, needs: Needs, places: &'static [Place]) -> Odds {
        Odds { kind, name, weight, needs, places }
    }
    [
        odds(SightKind::Train, "train", 40, Needs::Nothing, &[Country, Skyline, Roadworks, Industry]),
        odds(SightKind::Aircraft, "aircraft", 20, Needs::ClearAir, OPEN),
        odds(
            SightKind::Fireworks,
            "fireworks",
            14,
            Needs::Dark,
            &[Country, Skyline, Bridge, Junction, Industry, Coast],
        ),
        odds(SightKind::ShootingStar, "shooting-star", 16, Needs::Stars, OUTDOORS),
        odds(SightKind::Deer, "deer", 40, Needs::Nothing, &[Country, Forest]),
        odds(
            SightKind::WideLoad,
            "wide-load",
            9,
            Needs::Nothing,
            &[Country, Forest, Skyline, Tunnel, Bridge, Industry],
        ),
        odds(SightKind::Breakdown, "breakdown", 6, Needs::Nothing, &[Country, Forest, Skyline, Bridge, Industry]),
        odds(
            SightKind::PoliceChase,
            "police-chase",
            4,
            Needs::Nothing,
            &[Country, Forest, Skyline, Tunnel, Bridge, Junction, Mountains, Coast],
        ),
        odds(SightKind::Helicopter, "helicopter", 12, Needs::Dark, OUTDOORS),
        odds(SightKind::Ship, "ship", 40, Needs::Nothing, &[Bridge, Coast]),
        odds(SightKind::Fairground, "fairground", 40, Needs::ClearAir, &[Country, Roadworks, Junction]),
        odds(SightKind::Balloons, "balloons", 30, Needs::Light, OPEN),
        odds(SightKind::NorthernLights, "northern-lights", 1, Needs::Stars, OUTDOORS),
    ]
};

impl SightKind {
    pub fn name(self) -> &'static str {
        ODDS[self as usize].name
    }

    /// One that suits the place and the sky.
    fn choose(bits: u32, place: Place, climate: &Climate) -> Self {
        let clear = climate.cloud < fx!(0.65);
        let met = |needs: Needs| match needs {
            Needs::Nothing => true,
            Needs::ClearAir => clear,
            Needs::Dark => clear && climate.darkness > fx!(0.6),
            Needs::Stars => clear && climate.darkness > fx!(0.95),
            Needs::Light => clear && climate.darkness < fx!(0.66),
        };
        let eligible = ODDS.iter().filter(|odds| met(odds.needs) && odds.places.contains(&place));
        let mut draw = bits % eligible.clone().map(|odds| odds.weight).sum::<u32>().max(1);
        for odds in eligible {
            if draw < odds.weight {
                return odds.kind;
            }
            draw -= odds.weight;
        }
        // Not reached: every place has a sight that needs nothing.
        Self::PoliceChase
    }
}

/// A sight, at the moment of a picture.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub kind: SightKind,
    pub seed: u32,
    /// To the point on the road that has the best view of it; negative once that is passed.
    pub ahead: Metres,
    /// Since the viewer was due at that point. It is negative before, and runs on even in a jam.
    pub elapsed: Seconds,
}

impl Sight {
    /// Of fireworks: the number of each shell that may be in the air, and how long ago it burst.
    pub fn shells(self) -> impl Iterator<Item = (i32, Seconds)> {
        const SHELL_EVERY: Seconds = seconds!(0.9);
        const SHELLS: Range<i32> = -28..40;
        let next = (self.elapsed.clamp(seconds!(-100), seconds!(100)) / SHELL_EVERY).to_int() + 2;
        ((next - 5).max(SHELLS.start)..(next + 1).min(SHELLS.end)).map(move |number| {
            let late = seconds!(0.6) * Fraction::from_hash(hash(self.seed, number as u32));
            (number, self.elapsed - SHELL_EVERY * number - late)
        })
    }
}

/// The sight of the slot that the viewer is in.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    pub kind: SightKind,
    seed: u32,
    slot: u32,
    /// The point on the road that has the best view of it.
    pub spot: Odometer,
    /// When the viewer is due there. It is fixed [`LEAD`] beforehand.
    due: Time,
}

impl Planned {
    /// For a viewer who is at `odometer` at `now`.
    pub fn new(options: &Options, odometer: Odometer, now: Time) -> Self {
        let (route, (slot, passed)) = (Route::new(options), slot_at(odometer));
        let seed = hash(route.seed ^ 0x519, slot);
        // The sight is in the main stretch of the slot's second leg. In a held place, it is at that leg's middle.
        let middle = SLOT / 8 * 3 - passed;
        let main = match route.held {
            Some(_) => route.stretch_at(odometer.plus(middle)),
            None => {
                let (leg, passed) = route.leg_at(odometer.plus(middle));
                route.leg(leg, -passed)[1]
            }
        };
        let ahead = middle + best_view(&main);
        let due = now.plus(ahead / NOMINAL_SPEED);
        let kind = SightKind::choose(seed >> 8, main.place, &Climate::expected_at(odometer.plus(ahead), now, options));
        Self { kind, seed, slot, spot: odometer.plus(ahead), due }
    }

    /// Keeps up with a viewer who has reached `odometer` at `now`.
    pub fn tick(&mut self, options: &Options, odometer: Odometer, now: Time) {
        let ahead = self.spot.metres_past(odometer);
        if ahead > LEAD {
            self.due = now.plus(ahead / NOMINAL_SPEED);
        } else if ahead < -LEAD && slot_at(odometer).0 != self.slot {
            *self = Self::new(options, odometer, now);
        }
    }

    pub fn seen_from(&self, odometer: Odometer, now: Time) -> Sight {
        Sight {
            kind: self.kind,
            seed: self.seed,
            ahead: self.spot.metres_past(odometer),
            elapsed: now.seconds_since(self.due),
        }
    }
}

fn slot_at(odometer: Odometer) -> (u32, Metres) {
    odometer.plus(COLUMN_SPACING * HEAD_START as i32).last_marker(SLOT)
}

/// Where a sight is best seen from: well inside the stretch, and clear of a junction's wood.
fn best_view(stretch: &Stretch) -> Metres {
    stretch.start + if stretch.place == Place::Junction { metres!(210) } else { stretch.length() / 2 - metres!(210) }
}
