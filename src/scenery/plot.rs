//! One place in a row: its choices, and the props that it yields.

use super::model::Outlook;
use super::prop::{Extent, Prop};
use crate::math::units::{Hertz, Metres};
use crate::math::{Fixed, Fraction, Odometer, Quantity, Turns, Unit, hash, lerp, ramp};
use crate::options::Options;
use crate::raster::Colour;
use crate::screen::DRAWS_LINES;
use crate::world::climate::Climate;
use crate::world::gantries::Gantry;
use crate::world::lamps::LampState;
use crate::world::route::Stretch;
use crate::world::route::sights::Sight;

/// The far side of the road, and then ours.
pub const SIDES: [i32; 2] = [1, -1];

/// Where props go: a camera, or a test.
pub trait Stage {
    /// `prop` stands on a plot that is `y` ahead. All of it but its lights is as faint as `solidity`.
    fn add(&mut self, y: Metres, prop: &Prop<'_>, solidity: Fraction);
    /// Whether anything within `extent` may show.
    fn shows(&mut self, extent: &Extent) -> bool;
}

/// All that scenery may depend on, besides its stretch.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub outlook: Outlook,
    /// Above the road, in elevation.
    pub eye_height: Metres,
    /// Whether the screen has only black and white.
    pub is_one_bit: bool,
    pub lamps: LampState,
    pub climate: &'a Climate,
    pub options: &'a Options,
    /// Of the viewer.
    pub odometer: Odometer,
    pub sight: Option<Sight>,
    pub gantries: &'a [Gantry],
    /// The back of a queue on our side, if there is one ahead.
    pub queue: Option<Metres>,
    /// Multiplies the distance from which small solids show. It is 1 on a panel by day, more on a fine screen, and less
    /// at night or in a busy picture.
    pub acuity: Fixed,
}

impl Conditions<'_> {
    /// With this, nothing is lost.
    pub const KEENEST: Fixed = fx!(4);

    /// How far off something shows that a panel in full detail shows within `range` by day.
    pub fn seen_from(&self, range: Metres) -> Metres {
        range * self.acuity
    }

    /// How much shows of such a thing that is `y` ahead. It fades over the last quarter of the way.
    #[inline(never)]
    pub fn presence(&self, y: Metres, range: Metres) -> Fraction {
        let range = self.seen_from(range);
        ramp(y.abs(), range, range - (range >> 2))
    }

    #[inline(always)]
    pub fn is_line_drawing(&self) -> bool {
        DRAWS_LINES && self.is_one_bit
    }

    /// From 0 while trees are in leaf, to 1 once snow has settled and they are bare.
    #[inline(never)]
    pub fn winter(&self) -> Fraction {
        ramp(self.climate.snow_cover, Fraction::ZERO, fx!(0.5))
    }
}

/// Each choice follows from the last, so a plot must make the same ones in the same order for every camera.
pub struct Plot<'a> {
    pub stretch: &'a Stretch,
    pub conditions: &'a Conditions<'a>,
    /// Its place in its row, from 0 for the first that is reached.
    pub number: i32,
    /// How far ahead it is.
    pub y: Metres,
    /// How much shows of all but its lights.
    pub solidity: Fraction,
    pub(super) row_seed: u32,
    pub(super) bits: u32,
    pub(super) stage: &'a mut dyn Stage,
}

impl Plot<'_> {
    #[inline(never)]
    pub fn add(&mut self, prop: &Prop<'_>) {
        if self.solidity > Fraction::ZERO || prop.model.has_lights {
            self.stage.add(self.y, prop, self.solidity);
        }
    }

    /// Whether anything may show that is within `radius` of `x`. It saves working out many props for nothing.
    #[inline(never)]
    pub fn shows(&mut self, x: Metres, radius: Metres) -> bool {
        self.stage.shows(&[super::about(x, radius), super::about(self.y, radius), [Metres::ZERO, radius]])
    }

    pub fn is_in_plan(&self) -> bool {
        self.conditions.outlook == Outlook::Plan
    }

    /// How brightly lamps burn.
    pub fn night(&self) -> Fraction {
        self.conditions.lamps.level
    }

    /// Of something that goes round at this `rate`.
    pub fn phase(&self, rate: Hertz) -> Turns {
        self.conditions.lamps.time.phase(rate)
    }

    /// The next well-mixed bits.
    #[inline(never)]
    pub fn bits(&mut self) -> u32 {
        self.bits = hash(self.bits, 1);
        self.bits
    }

    /// Starts a run of choices that depends only on the plot and on `part`.
    pub fn restart(&mut self, part: i32) {
        self.bits = hash(self.shared_bits(0), part as u32);
    }

    /// Bits for the plot that is `offset` further along the row, which it gets too by asking for 0.
    pub fn shared_bits(&self, offset: i32) -> u32 {
        hash(!self.row_seed, (self.number + offset) as u32)
    }

    /// Bits that are the same for the whole row.
    pub fn row_bits(&self) -> u32 {
        self.row_seed
    }

    pub fn fraction(&mut self) -> Fraction {
        Fraction::from_hash(self.bits())
    }

    #[inline(never)]
    pub fn between<U: Unit>(&mut self, low: Quantity<U>, high: Quantity<U>) -> Quantity<U> {
        lerp(low, high, self.fraction())
    }

    /// Likewise, but more often low than high.
    #[inline(never)]
    pub fn mostly_low<U: Unit>(&mut self, low: Quantity<U>, high: Quantity<U>) -> Quantity<U> {
        lerp(low, high, self.fraction().squared())
    }

    #[inline(never)]
    pub fn below(&mut self, limit: u32) -> u32 {
        ((self.bits() >> 16) * limit) >> 16
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len() as u32) as usize]
    }

    /// One of some paints, as `0xRRGGBB`.
    #[inline(never)]
    pub fn colour(&mut self, from: &[u32]) -> Colour {
        Colour::hex(self.pick(from))
    }

    #[inline(never)]
    pub fn side(&mut self) -> i32 {
        self.pick(&SIDES)
    }

    /// One side for the whole row.
    pub fn row_side(&self) -> i32 {
        SIDES[self.row_seed as usize >> 31]
    }
}
