//! The owner's words on the windscreen.

use super::Drive;
use crate::math::units::Pixels;
use crate::math::{Fixed, Vec2};
use crate::options::Signs;
use crate::raster::{Colour, LETTER, Lettering};
use crate::scenery::AMBER;
use crate::world::gantries;

/// The middle of a caption, as a share of the screen's height: over the bare road, and inside a round screen.
const CAPTION_LEVEL: Fixed = fx!(0.79);

impl Drive<'_, '_> {
    /// Repeats the owner's words low on the windscreen, as a head-up display would.
    pub(super) fn caption(&mut self) {
        let caption = gantries::caption(self.journey.gantries, self.moment.options, self.camera.odometer);
        let Some((message, strength)) = caption else { return };
        let corner = self.sketch.screen().corner();
        let longest = LETTER.x * Signs::LINE_LETTERS as i32;
        let scale = (corner.x * fx!(0.6) / longest).min(corner.y / (LETTER.y * 12)).floor().max(Fixed::ONE);
        let lines = message.lines().into_iter().filter(|line| !line.is_empty());
        let mut top = (corner.y * CAPTION_LEVEL - LETTER.y * scale * lines.clone().count() as i32 / 2).floor();
        for line in lines {
            let size = Vec2::new(LETTER.x * line.len() as i32, LETTER.y) * scale;
            let at = Vec2::new(((corner.x - size.x) / 2).floor(), top);
            let margin = Vec2::new(pixels!(2), Pixels::ZERO) * scale;
            let backing = strength * self.style.backing;
            self.sketch.block(at - margin, at + size + margin, [Colour::BLACK; 2], backing);
            self.sketch.lettering(at, scale, line, Lettering::Dots, AMBER, strength);
            top += size.y;
        }
    }
}
