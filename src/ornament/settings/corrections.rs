//! The settings that mend a wrong picture.

use embedded_graphics::geometry::{Point, Size};

/// Corrections for a panel that differs from its board's usual one. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Corrections {
    /// Clockwise, from 0 to 3. An odd number swaps the picture's width and height.
    pub quarter_turns: u8,
    /// Swaps the picture's left and right.
    pub mirrored: bool,
    /// Swaps black and white.
    pub inverted: bool,
    /// Swaps red and blue.
    pub swapped_colours: bool,
}

impl Corrections {
    pub(super) const NONE: Self = Self { quarter_turns: 0, mirrored: false, inverted: false, swapped_colours: false };

    /// Where `point` of a picture of this `size` lands, for a display that cannot turn or mirror by itself.
    pub fn place(self, point: Point, size: Size) -> Point {
        let right = size.width as i32 - 1;
        let bottom = size.height as i32 - 1;
        let x = if self.mirrored { right - point.x } else { point.x };
        let y = point.y;
        match self.quarter_turns % 4 {
            0 => Point::new(x, y),
            1 => Point::new(bottom - y, x),
            2 => Point::new(right - x, bottom - y),
            _ => Point::new(y, right - x),
        }
    }
}
