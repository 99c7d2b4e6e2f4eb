//! A drop of water, which shows the scene behind it small and upside down.
//!
//! A band cannot read the rest of the picture, so drops look into a thumbnail made from the list.

use super::{Profile, Shape, around, middle, sixteenths};
use crate::math::Vec2;
use crate::math::units::Pixels;
use crate::raster::band::Patch;
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
use crate::raster::list::Sketch;
use crate::raster::tint::Tint;
use crate::raster::untyped::*;

const SIDE: usize = 16;

/// The whole screen, whatever its shape, in 16×16.
#[derive(Debug)]
pub struct Thumbnail([[Colour; SIDE]; SIDE]);

impl Thumbnail {
    pub const EMPTY: Self = Self([[Colour::BLACK; SIDE]; SIDE]);

    /// Shares `level` between the four cells round a place, given in 256ths of a cell.
    fn add(&mut self, [x, y]: [i32; 2], tint: Tint, level: i32) {
        let (x, y) = (x - 128, y - 128);
        for (row, down) in [(y >> 8, 256 - (y & 255)), ((y >> 8) + 1, y & 255)] {
            for (column, across) in [(x >> 8, 256 - (x & 255)), ((x >> 8) + 1, x & 255)] {
                if let Some(cell) = self.0.get_mut(row as usize).and_then(|row| row.get_mut(column as usize)) {
                    *cell = *cell + tint.ramp()[((level * down * across) >> 16).min(255) as usize];
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// 2²⁰ over each radius in sixteenths.
    inverse: [u16; 2],
    x: i16,
    y: i16,
    /// The place in the thumbnail that its middle shows, in 256ths of a cell.
    focus: [i16; 2],
    /// How sharp its rim is: the radius in quarter pixels.
    sharpness: u16,
}

impl Sketch<'_> {
    /// Takes the picture so far as what drops will show.
    pub fn photograph(&mut self) {
        let screen = self.screen();
        let (across, down) = ((SIDE << 16) as i32 / screen.width(), (SIDE << 16) as i32 / screen.height());
        let (entries, backdrop) = self.parts();
        for (index, row) in (0..).zip(&mut backdrop.thumbnail.0) {
            // Water gathers light, so even the sky is a little brighter in it.
            let sky = backdrop.sky.at((2 * index + 1) * screen.height() / (2 * SIDE as i32));
            row.fill(sky + Colour::hex(0x0c0e12));
        }
        for entry in entries {
            if let Shape::Glow(glow) = entry.shape
                && glow.profile == Profile::Halo
            {
                let place = [(i32::from(glow.x) * across) >> 12, (i32::from(glow.y) * down) >> 12];
                let size = ((i32::from(glow.radius) * across) >> 12).min(400);
                backdrop.thumbnail.add(place, glow.tint, (i32::from(glow.level) * size) >> 6);
            }
        }
    }

    /// A drop, showing the last [`Self::photograph`].
    pub fn lens<U: Unit>(&mut self, centre: Vec2<U>, radii: Vec2<U>) {
        let centre = point(centre); // UNTYPED
        let radii = point(radii); // UNTYPED
        let [across, down] = [radii.x, radii.y].map(|radius: Pixels| radius.clamp(pixels!(1.1), pixels!(100)));
        let (from, to) = around(centre, Vec2::new(across, down));
        let Some(bounds) = self.bounds(from, to) else { return };
        let (x, y, screen) = (sixteenths(centre.x), sixteenths(centre.y), self.screen());
        // A drop's view is so wide that it moves only a third as far as the drop does.
        let focus = |at: i16, side: i32| (SIDE as i32 * (256 + 16 * i32::from(at) / side) / 3) as i16;
        let lens = Lens {
            inverse: [across, down].map(|radius| ((1 << 20) / sixteenths(radius) as u32) as u16),
            x,
            y,
            focus: [focus(x, screen.width()), focus(y, screen.height())],
            sharpness: sixteenths(across) as u16 / 4,
        };
        self.push(bounds, Shape::Lens(lens));
    }
}

impl Lens {
    /// Distances are in 256ths of a radius.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, thumbnail: &Thumbnail) {
        let (columns, left) = (patch.columns(), (middle(patch.left) - i32::from(self.x)) * i32::from(self.inverse[0]));
        for (y, row) in patch.take_rows() {
            let down = ((middle(y) - i32::from(self.y)) * i32::from(self.inverse[1])) >> 12;
            self.refract(&mut row[columns.clone()], &thumbnail.0[self.cell(1, down)], left, down);
        }
    }

    #[inline(always)]
    fn cell(&self, axis: usize, offset: i32) -> usize {
        ((i32::from(self.focus[axis]) - offset * 5) >> 8) as usize % SIDE
    }

    /// `left` has 12 more fractional bits.
    #[inline(never)]
    fn refract(&self, pixels: &mut [WidePixel], view: &[Colour; SIDE], mut left: i32, down: i32) {
        // Light from above comes out at the bottom, in a thin bright crescent.
        let crescent = Colour::hex(0x383c48).weighted((down >> 3).clamp(0, OPAQUE as i32) as u32);
        for pixel in pixels {
            let across = left >> 12;
            let inside = 65536 - down * down - across * across;
            if inside > 0 {
                let seen = WidePixel::of(view[self.cell(0, across)]);
                let seen = if inside < 36_000 { seen.lit(crescent) } else { seen };
                let covered = (inside as u32 * u32::from(self.sharpness)) >> 14;
                *pixel = if covered < OPAQUE { pixel.mixed(seen, covered) } else { seen };
            }
            left += 16 * i32::from(self.inverse[0]);
        }
    }
}
