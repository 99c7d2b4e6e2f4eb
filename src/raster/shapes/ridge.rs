//! A skyline: hills, or with a finer grain, trees.

use bytemuck::{Pod, Zeroable};

use super::Sketch;
use crate::math::units::Pixels;
use crate::math::{Fixed, Turns, Vec2, hash};
use crate::raster::band::{Patch, Row};
use crate::raster::colour::{Colour, CompactColour, WidePixel};
use crate::raster::coordinate::Coordinate;

const STEPS: usize = 512;
/// The columns in one record.
const PIECE: i32 = 64;

/// One whole turn of the horizon: five octaves of smooth noise, out of 255.
static HEIGHTS: [u8; STEPS] =
    table!(|at| (octave(at, 32) + octave(at, 16) + octave(at, 8) + octave(at, 4) + octave(at, 2)) as u8);

/// Noise that takes a new value every `span` steps. Longer spans are higher.
const fn octave(at: usize, span: usize) -> f64 {
    let cell = at / span;
    let t = (at % span) as f64 / span as f64;
    let here = (hash(span as u32, cell as u32) >> 24) as f64;
    let next = (hash(span as u32, ((cell + 1) % (STEPS / span)) as u32) >> 24) as f64;
    (here + (next - here) * t * t * (3.0 - 2.0 * t)) * span as f64 / 62.0
}

/// A range of hills right across the screen.
#[derive(Clone, Copy, Debug)]
pub struct Skyline {
    /// Where the lowest valley would be at the left of the screen, and how much lower at each column.
    pub foot: Pixels,
    pub tilt: Fixed,
    pub height: Pixels,
    /// It is filled down to here.
    pub bottom: Pixels,
    /// The place on the horizon at the left of the screen, and how much further each column is.
    pub bearing: Turns,
    pub per_column: Turns,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Ridge {
    bearing: u32,
    per_column: u32,
    colour: Colour,
    /// In sixteenths of a pixel.
    foot: Coordinate,
    height: Coordinate,
    /// In 2¹⁶ths.
    tilt: i32,
}

impl Sketch<'_> {
    pub(crate) fn skyline(&mut self, skyline: &Skyline) {
        if self.screen().is_one_bit() {
            return;
        }
        let tilt = skyline.tilt.clamp(fx!(-0.25), fx!(0.25));
        let height = skyline.height.clamp(pixels!(0), pixels!(2000));
        let ridge = Ridge {
            bearing: skyline.bearing.0,
            per_column: skyline.per_column.0,
            // To the same bits as the blocks under it.
            colour: CompactColour::from(self.exposed(skyline.colour)).into(),
            foot: self.sixteenths(skyline.foot),
            height: self.sixteenths(height),
            tilt: tilt.to_bits(),
        };
        // In pieces, each with its own top, so that the sky in the valleys is left alone.
        let bottom = skyline.bottom.ceil().to_int();
        for left in (0..self.screen().width()).step_by(PIECE as usize) {
            let widen = |(top, foot): (i32, i32), run: i32| {
                let crest = ridge.crest(left + run * 4);
                (top.min(crest >> 5), foot.max((crest + 31) >> 5))
            };
            let (top, foot) = (0..=PIECE / 4).fold((i32::MAX, i32::MIN), widen);
            if let Some(bounds) = self.whole_bounds(left..left + PIECE, top..foot.min(bottom)) {
                self.push(bounds, ridge);
            }
            if foot < bottom {
                let corner = |x: i32, y: i32| Vec2::new(Pixels::from_int(x), Pixels::from_int(y));
                self.block(corner(left, foot), corner(left + PIECE, bottom), [skyline.colour; 2], Fixed::ONE);
            }
        }
    }
}

impl Ridge {
    /// The crest at column `x`, in 32nds of a pixel.
    #[inline(always)]
    fn crest(&self, x: i32) -> i32 {
        let bearing = self.bearing.wrapping_add(self.per_column.wrapping_mul(x as u32));
        let step = bearing as usize >> 23;
        let within = (bearing >> 15 & 255) as i32;
        let (here, next) = (i32::from(HEIGHTS[step]), i32::from(HEIGHTS[(step + 1) % STEPS]));
        let rise = ((here * 256 + (next - here) * within) * self.height.get()) >> 15;
        2 * self.foot.get() + ((self.tilt * x) >> 11) - rise
    }

    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let colour = WidePixel::of(self.colour);
        // The crest is worked out at every fourth column, and is straight in between.
        let mut crest = self.crest(patch.left & !3) - patch.top * 32;
        for x in (patch.left & !3..patch.right).step_by(4) {
            let (before, after) = (crest, self.crest(x + 4) - patch.top * 32);
            crest = after;
            let run = (x - patch.origin) as usize / 4;
            let first = (before.min(after) >> 5).max(0);
            let solid = ((before.max(after) + 31) >> 5).max(0);
            for y in first..solid.min(patch.rows.len() as i32) {
                if let Some(run) = patch.rows[y as usize].as_chunks_mut().0.get_mut(run) {
                    paint_crest(run, colour, (y * 32 + 32 - before) * 4, before - after);
                }
            }
            if let Some(rows) = patch.rows.get_mut(solid as usize..) {
                paint_column(rows, run, colour);
            }
        }
    }
}

/// The first pixel is `covered` by this many 128ths, and each of the others by `more`.
#[inline(never)]
fn paint_crest(run: &mut [WidePixel; 4], colour: WidePixel, mut covered: i32, more: i32) {
    for pixel in run {
        if covered >= 128 {
            *pixel = colour;
        } else if covered >= 4 {
            *pixel = pixel.mixed(colour, covered as u32 >> 2);
        }
        covered += more;
    }
}

#[inline(never)]
fn paint_column(rows: &mut [Row], run: usize, colour: WidePixel) {
    rows.iter_mut().filter_map(|row| row.as_chunks_mut().0.get_mut(run)).for_each(|run| *run = [colour; 4]);
}
