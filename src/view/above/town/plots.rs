//! Where houses and lamps would stand along a street, were there room. Nothing here is stored.

use crate::math::units::{Metre, Metres};
use crate::math::{Vec2, hash};
use crate::view::above::aerial::share;
use crate::view::above::footprint::Footprint;
use crate::world::town::curve::{Pose, Position};
use crate::world::town::network::Street;

/// From the kerb to the back of the pavement.
pub const PAVEMENT: Metres = metres!(1.9);
/// From the pavement to the front of a house.
pub const FRONT_GARDEN: Metres = metres!(3.6);
/// No part of a house or of its garden is further than this from the middle of its stretch of street.
pub const PLOT_REACH: Metres = metres!(20);
const LEAST_PLOT_WIDTH: Metres = metres!(11.5);
/// One for each bit of a word. A longer street has half at each end, and open country between.
const MOST_PLOTS: i32 = 32;

/// A stretch of street, with room for a house on each side.
#[derive(Clone, Copy)]
pub struct Plot {
    /// The middle of the stretch.
    pub pose: Pose,
    half_width: Metres,
    bits: u32,
}

/// Its street is to the right of its footprint.
#[derive(Clone, Copy)]
pub struct House {
    pub footprint: Footprint,
    pub bits: u32,
}

/// How many plots `street` has.
pub fn plot_count(street: &Street) -> u32 {
    if street.is_link { 0 } else { (street.length + metres!(3)).count_of(LEAST_PLOT_WIDTH).clamp(0, MOST_PLOTS) as u32 }
}

impl Plot {
    #[inline(never)]
    pub fn new(street: &Street, number: u32, seed: u32) -> Self {
        let count = plot_count(street) as i32;
        let width = (street.length / count).min(LEAST_PLOT_WIDTH * 2);
        let [first, last] = street.mouths();
        let number = number as i32;
        let along = if 2 * number < count { first + width * number } else { last - width * (count - number) };
        let pose = street.curve.pose(along + width / 2);
        // From its place, so that changing one road of a map leaves the other roads' houses as they were.
        let bits = hash(hash(seed, pose.at.x.to_int() as u32), pose.at.y.to_int() as u32);
        Self { pose, half_width: street.half_width(), bits }
    }

    /// The ground of this `half` size whose front is `gap` behind the pavement. Side 0 is the left.
    #[inline(never)]
    pub fn site(&self, side: usize, gap: Metres, half: Vec2<Metre>) -> Footprint {
        let pose = if side == 0 { self.pose } else { self.pose.reversed() };
        Footprint { centre: pose.beside(self.half_width + PAVEMENT + gap + half.y).at, along: pose.ahead, half }
    }

    pub fn house(&self, side: usize) -> House {
        let bits = hash(self.bits, side as u32);
        let half =
            Vec2::new(metres!(4.2) + metres!(0.9) * share(bits, 0), metres!(3.5) + metres!(0.6) * share(bits, 1));
        House { footprint: self.site(side, FRONT_GARDEN, half), bits: hash(bits, 2) }
    }

    /// Where the lamp of plot `number` stands. Some are on each side.
    pub fn lamp_post(&self, number: u32) -> Position {
        self.pose
            .onward(metres!(2))
            .beside((self.half_width + metres!(1.2)) * if (number / 3).is_multiple_of(2) { 1 } else { -1 })
            .at
    }
}

impl House {
    /// The house and its front garden.
    pub fn grounds(&self) -> Footprint {
        let half = self.footprint.half + Vec2::new(metres!(0.3), FRONT_GARDEN / 2);
        self.footprint.part(Vec2::new(Metres::ZERO, -FRONT_GARDEN / 2), half)
    }
}
