//! What lies behind every shape: a gradient down the screen.

use super::colour::Colour;
use crate::math::Fraction;
use crate::math::units::Pixels;

const STEPS: usize = 96;
/// The step that has the middle colour.
const KNEE: usize = 64;

/// The background of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sky {
    /// At the top, two thirds of the way to the horizon, and from the horizon down.
    pub colours: [Colour; 3],
    /// From the top of the screen.
    pub horizon: Pixels,
}

impl Sky {
    /// All one colour.
    pub const fn plain(colour: Colour) -> Self {
        Self { colours: [colour; 3], horizon: Pixels::ZERO }
    }
}

/// A [`Sky`] as a table, which is rebuilt only when it changes.
#[derive(Debug)]
pub struct Gradient {
    pub of: Sky,
    steps: [Colour; STEPS + 1],
    /// In 65,536ths.
    steps_per_row: usize,
}

impl Gradient {
    pub const BLACK: Self = Self { of: Sky::plain(Colour::BLACK), steps: [Colour::BLACK; STEPS + 1], steps_per_row: 0 };

    pub fn set(&mut self, sky: &Sky) {
        if self.of == *sky {
            return;
        }
        let [top, middle, bottom] = sky.colours;
        let share = |step: usize, of: usize| Fraction::from_bits((step * (65536 / of)) as i32);
        for (step, colour) in self.steps.iter_mut().enumerate() {
            *colour = match step.checked_sub(KNEE) {
                None => top.lerp(middle, share(step, KNEE)),
                Some(beyond) => middle.lerp(bottom, share(beyond, STEPS - KNEE)),
            };
        }
        self.of = *sky;
        self.steps_per_row = (STEPS << 16) / sky.horizon.to_int().max(8) as usize;
    }

    /// As [`Self::at`], without the steps that would show on a large screen.
    pub fn finely_at(&self, row: i32) -> Colour {
        let place = row as usize * self.steps_per_row;
        let [above, below] = [0, 1].map(|next| self.steps[((place >> 16) + next).min(STEPS)]);
        above.lerp(below, Fraction::from_bits(place as i32 & 0xffff))
    }

    #[inline]
    pub fn at(&self, row: i32) -> Colour {
        self.steps[((row as usize * self.steps_per_row) >> 16).min(STEPS)]
    }
}
