//! Who is at the wheel, and of what.

use crate::math::units::{Metres, MetresPerSecond2, Seconds};
use crate::math::{Dice, Fraction};
use crate::world::vehicle::Kind;
use crate::world::vehicle::idm::Idm;

/// A way of driving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// Drives for a living, against a speed limiter.
    Haulier,
    Cautious,
    Steady,
    /// Will not move back to lane 1.
    Hog,
    /// Weaves, and never indicates.
    Drunk,
    Brisk,
    Tailgater,
    Speeder,
    /// Keeps to lane 1, slowly, with a load or a job to do.
    Convoy,
    /// Keeps to lane 3, chasing or chased, and others get out of the way.
    Pursuit,
    /// Drives the viewer: fond of lane 2, and of seeing past the vehicle ahead.
    Chauffeur,
}

/// What a [`Temper`] comes to in numbers.
#[derive(Debug)]
pub struct Habits {
    /// The range of wanted speeds.
    mph: (u8, u8),
    pub headway: Seconds,
    /// MOBIL's `p`: how much other drivers' comfort counts.
    pub politeness: Fraction,
    /// MOBIL's `b_safe`: the hardest braking that a lane change may ask of anyone.
    pub nerve: MetresPerSecond2,
    /// Quarter seconds of indicating before moving over.
    pub notice: u8,
    /// How far the vehicle strays from the middle of its lane.
    pub wander: Metres,
}

macro_rules! habits {
    ($low:literal to $high:literal mph, $headway:literal s, $politeness:literal, $nerve:literal, $notice:literal, $wander:literal) => {
        &const {
            Habits {
                mph: ($low, $high),
                headway: seconds!($headway),
                politeness: fx!($politeness),
                nerve: mps2!($nerve),
                notice: $notice,
                wander: metres!($wander),
            }
        }
    };
}

impl Temper {
    pub const fn habits(self) -> &'static Habits {
        match self {
            // Wanted speed, headway, politeness, nerve, notice, wander.
            Self::Haulier => habits!(55 to 56 mph, 1.5 s, 0.4, 1.0, 10, 0.12),
            Self::Cautious => habits!(59 to 66 mph, 1.4 s, 0.4, 0.9, 8, 0.2),
            Self::Steady => habits!(67 to 75 mph, 1.15 s, 0.25, 1.3, 6, 0.2),
            Self::Hog => habits!(65 to 70 mph, 1.25 s, 0.0, 1.0, 5, 0.2),
            Self::Drunk => habits!(60 to 72 mph, 1.2 s, 0.0, 2.0, 0, 0.6),
            Self::Brisk => habits!(76 to 84 mph, 1.0 s, 0.2, 1.6, 4, 0.2),
            Self::Tailgater => habits!(80 to 88 mph, 0.6 s, 0.0, 2.2, 2, 0.25),
            Self::Speeder => habits!(88 to 98 mph, 0.85 s, 0.05, 2.2, 2, 0.25),
            Self::Convoy => habits!(38 to 38 mph, 0.9 s, 0.4, 1.0, 10, 0.02),
            Self::Pursuit => habits!(104 to 110 mph, 0.6 s, 0.1, 2.0, 4, 0.15),
            Self::Chauffeur => habits!(72 to 72 mph, 0.95 s, 0.15, 1.5, 6, 0.12),
        }
    }

    pub const fn cohort(self) -> Cohort {
        match self {
            Self::Haulier | Self::Convoy => Cohort::Heavy,
            Self::Cautious => Cohort::Slow,
            Self::Steady | Self::Hog | Self::Drunk | Self::Chauffeur => Cohort::Middling,
            Self::Brisk | Self::Tailgater | Self::Speeder | Self::Pursuit => Cohort::Fast,
        }
    }
}

/// Drivers of much the same pace. A recycled vehicle stays in its cohort: otherwise the road would
/// slowly fill with those who match the viewer's speed, since they are the last to leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cohort {
    Heavy,
    Slow,
    Middling,
    Fast,
}

impl Cohort {
    /// The cohort at `rank`, from 0 to 1, among those found in `lane`.
    pub fn in_lane(lane: u8, rank: Fraction) -> Self {
        match lane {
            1 if rank < fx!(0.5) => Self::Heavy,
            1 if rank < fx!(0.9) => Self::Slow,
            2 if rank > fx!(0.8) => Self::Fast,
            1 | 2 => Self::Middling,
            _ => Self::Fast,
        }
    }

    /// A member of the cohort.
    pub fn draw(self, dice: &mut Dice) -> (Kind, Driver) {
        let (kind, temper) = match (self, dice.below(100)) {
            (Self::Heavy, ..76) => (Kind::Lorry, Temper::Haulier),
            (Self::Heavy, ..88) => (Kind::Coach, Temper::Haulier),
            (Self::Heavy, _) => (Kind::Recovery, Temper::Haulier),
            (Self::Slow, ..75) => (Kind::Car, Temper::Cautious),
            (Self::Slow, _) => (Kind::Van, Temper::Cautious),
            (Self::Middling, ..73) => (Kind::Car, Temper::Steady),
            (Self::Middling, ..84) => (Kind::Van, Temper::Steady),
            (Self::Middling, ..87) => (Kind::Motorbike, Temper::Steady),
            (Self::Middling, ..98) => (Kind::Car, Temper::Hog),
            (Self::Middling, _) => (Kind::Car, Temper::Drunk),
            (Self::Fast, ..58) => (Kind::Car, Temper::Brisk),
            (Self::Fast, ..64) => (Kind::Van, Temper::Brisk),
            (Self::Fast, ..75) => (Kind::Car, Temper::Tailgater),
            (Self::Fast, ..79) => (Kind::Van, Temper::Tailgater),
            (Self::Fast, ..92) => (Kind::Car, Temper::Speeder),
            (Self::Fast, _) => (Kind::Motorbike, Temper::Speeder),
        };
        let driver = Driver::random(temper, dice);
        // A coach's limiter is set to 100 km/h.
        (kind, if kind == Kind::Coach { Driver { wanted_mph: 62, ..driver } } else { driver })
    }
}

/// One person.
#[derive(Clone, Copy, Debug)]
pub struct Driver {
    pub temper: Temper,
    pub wanted_mph: u8,
}

impl Driver {
    pub fn random(temper: Temper, dice: &mut Dice) -> Self {
        let (low, high) = temper.habits().mph;
        Self { temper, wanted_mph: low + dice.below(u32::from(high - low) + 1) as u8 }
    }

    /// How this driver follows in a vehicle of this kind.
    pub fn idm(self, kind: Kind) -> Idm {
        const fn powered(power: MetresPerSecond2) -> Idm {
            Idm::new(power, mps2!(2), Seconds::ZERO)
        }
        let mut idm = match kind {
            Kind::Car => const { powered(mps2!(1.4)) },
            Kind::Van => const { powered(mps2!(1.2)) },
            Kind::Coach => const { powered(mps2!(0.9)) },
            Kind::Motorbike => const { powered(mps2!(2.2)) },
            Kind::Lorry => const { powered(mps2!(0.8)) },
            Kind::Police => const { powered(mps2!(2.4)) },
            Kind::Recovery => const { powered(mps2!(1.0)) },
        };
        idm.headway = self.temper.habits().headway;
        idm
    }
}
