//! How the road bends and climbs: each is a sum of three sine waves along it.

use super::{COLUMN_SPACING, LEG, Route};
use crate::math::units::Metres;
use crate::math::{Fixed, Odometer, Turns, hash};
use crate::options::Place;

/// One sine wave of the road's direction.
#[derive(Clone, Copy, Debug)]
struct Wave {
    per_metre: Turns,
    offset: Turns,
    radians: Fixed,
}

/// A leg with a bridge in it. The waves stand still along the bridge, and run faster on either side to make up.
#[derive(Clone, Copy, Debug)]
struct Straight {
    leg_start: Metres,
    start: Metres,
    length: Metres,
    /// Metres of wave to a metre of road, off the bridge.
    pace: Fixed,
}

/// A [`Course`] holds from this far behind its point, for a leg's length.
const BEHIND: Metres = metres!(1500);

/// The road round one point, from 1.5 km behind it to 3 km ahead.
#[derive(Clone, Debug)]
pub struct Course {
    bends: [Wave; 3],
    hills: [Wave; 3],
    /// Of the two legs that it touches.
    straights: [Option<Straight>; 2],
}

impl Route {
    /// The tightest bend has a radius of about 560 m, or 290 m on the way to a bridge. The steepest hill is 1 in 14.
    pub fn course(self, origin: Odometer) -> Course {
        let endless_bridge = self.held_layout().is_some_and(|layout| layout.place == Place::Bridge);
        let wave = |number: u32, wavelength: u32, radians: Fixed| {
            // The seed stretches each by up to a quarter, so that they never line up the same way twice.
            let (bits, per_metre) = (hash(self.seed, number), u32::MAX / wavelength);
            let per_metre = Turns(per_metre - (per_metre >> 10) * (bits & 255));
            let radians = if endless_bridge { radians / 16 } else { radians };
            Wave { per_metre, offset: Turns(bits) + origin.phase(per_metre), radians }
        };
        Course {
            bends: [wave(1, 11_000, fx!(0.3)), wave(2, 3_300, fx!(0.3)), wave(3, 1_250, fx!(0.2))],
            hills: [wave(4, 6_100, fx!(0.02)), wave(5, 2_500, fx!(0.036)), wave(6, 1_100, fx!(0.014))],
            straights: if endless_bridge { [None; 2] } else { self.straights(origin) },
        }
    }

    fn straights(self, origin: Odometer) -> [Option<Straight>; 2] {
        let (number, passed) = self.leg_at(origin.plus(-BEHIND));
        let leg_length = COLUMN_SPACING * LEG as i32;
        [0, 1].map(|next| {
            let leg_start = leg_length * next - passed - BEHIND;
            let [_, main, _] = self.leg(number.wrapping_add(next as u32), leg_start);
            (main.place == Place::Bridge).then(|| {
                let pace = leg_length / (leg_length - main.length());
                Straight { leg_start, start: main.start, length: main.length(), pace }
            })
        })
    }
}

impl Course {
    /// The direction `ahead`, in radians clockwise of the road's mean.
    pub fn bearing(&self, ahead: Metres) -> Fixed {
        self.sum(&self.bends, ahead)
    }

    /// Metres climbed per metre.
    pub fn gradient(&self, ahead: Metres) -> Fixed {
        self.sum(&self.hills, ahead)
    }

    #[inline(never)]
    fn sum(&self, waves: &[Wave; 3], ahead: Metres) -> Fixed {
        let holds = |it: &&Straight| (it.leg_start..it.leg_start + COLUMN_SPACING * LEG as i32).contains(&ahead);
        let along = match self.straights.iter().flatten().find(holds) {
            Some(&Straight { leg_start, start, length, pace }) => {
                leg_start + (ahead - leg_start - (ahead - start).clamp(Metres::ZERO, length)) * pace
            }
            None => ahead,
        };
        waves.iter().map(|wave| (wave.offset + wave.per_metre.over(along)).sin() * wave.radians).sum()
    }
}
