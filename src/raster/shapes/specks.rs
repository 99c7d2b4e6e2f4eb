//! A wall's lit windows from far off, where each is a speck of light two pixels wide and one tall.

use bytemuck::{CheckedBitPattern, NoUninit};

use super::windows::{COLUMN_KEY, Lights, Windows};
use super::{Sketch, extremes};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::coordinate::Coordinate;
use crate::raster::tint::{FULL, Ramp};

/// Pairs are in 256ths of a pixel, except for `origin`, which is in sixteenths.
#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C, align(4))]
pub struct Specks {
    /// The middle of the first column's foot, and the step from there to the next column's.
    origin: [Coordinate; 2],
    bay: [i16; 2],
    /// From each floor to the next in the first column, and what each further column adds to that.
    storey: [i16; 2],
    fan: [i8; 2],
    seed: u16,
    columns: u8,
    floors: u8,
    lights: Lights,
    spare: u16,
}

impl Sketch<'_> {
    /// As [`Self::windows`], at a fraction of the cost, for windows that are from two to six pixels apart.
    pub(crate) fn specks(&mut self, corners: &[Vec2<Pixel>; 4], grid: &Windows) {
        let (least, most) = extremes(corners);
        if [least, most] != [least, most].map(|corner| corner.clamp(self.screen().reach())) {
            return;
        }
        let margin = Vec2::new(pixels!(3), pixels!(0));
        let is_glazed = grid.columns > 0 && grid.floors > 0;
        let Some(bounds) = self.bounds(least - margin, most + margin).filter(|_| is_glazed) else { return };
        let [foot, top, last_top, last_foot] = *corners;
        let each =
            |offset: Vec2<Pixel>, count: i32| [(offset.x.to_bits() >> 8) / count, (offset.y.to_bits() >> 8) / count];
        let columns = i32::from(grid.columns);
        let floors = i32::from(grid.floors);
        let bay = each(last_foot - foot, columns);
        let storey = each(top - foot, floors);
        let fan = each((last_top - last_foot) - (top - foot), floors * columns);
        let start = |at: Pixels, bay: i32| self.sixteenths(at + Pixels::from_bits(bay << 7));
        // A wall that is seen edge on crowds its windows together, so each must give less light.
        let area = ((bay[0] * storey[1] - bay[1] * storey[0]).abs() / 5).min(1 << 16);
        let gain = grid.gain.clamp(Fixed::ZERO, fx!(1.99)) * Fixed::from_bits(area) * self.exposure;
        let lit = (grid.lit.clamp(Fraction::ZERO, Fraction::ONE) * 255).to_int() as u8;
        let specks = Specks {
            origin: [start(foot.x, bay[0]), start(foot.y, bay[1])],
            bay: [bay[0] as i16, bay[1] as i16],
            storey: [(storey[0] + fan[0] / 2) as i16, (storey[1] + fan[1] / 2) as i16],
            fan: [fan[0] as i8, fan[1] as i8],
            seed: grid.seed,
            columns: grid.columns,
            floors: grid.floors,
            lights: Lights { lit, level: (gain * FULL as i32).to_int() as u8, tint: grid.tint, spare: 0 },
            spare: 0,
        };
        self.push(bounds, specks);
    }
}

impl Specks {
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        // Of the left edge of a window and of its top, from the start of the patch.
        let mut foot = [
            (self.origin[0].get() << 4) - (patch.origin << 8) - 256,
            (self.origin[1].get() << 4) - (patch.top << 8) - 128,
        ];
        let mut storey = self.storey.map(i32::from);
        let height = (patch.rows.len() as i32) << 8;
        for column in 0..u32::from(self.columns) {
            let (mut floor, mut y) = (0, foot[1] + (storey[1] >> 1));
            if y >= height && storey[1] < 0 {
                floor = (y - height) as u32 / storey[1].unsigned_abs() + 1;
                y += storey[1] * floor as i32;
            }
            let keys = u32::from(self.seed) << 16 | column << 8;
            let (mut key, end) = (keys + floor, keys + u32::from(self.floors));
            while key < end && (y > -256 || storey[1] >= 0) {
                let chance = Lights::chance(key.wrapping_mul(COLUMN_KEY));
                if chance >> 24 < u32::from(self.lights.lit) {
                    self.splat(patch, foot[0] + (storey[0] >> 1) + storey[0] * (key & 255) as i32, y, chance);
                }
                (key, y) = (key + 1, y + storey[1]);
            }
            foot = [foot[0] + i32::from(self.bay[0]), foot[1] + i32::from(self.bay[1])];
            storey = [storey[0] + i32::from(self.fan[0]), storey[1] + i32::from(self.fan[1])];
        }
    }

    /// Shares one window's light between three columns and two rows.
    #[inline(never)]
    fn splat(&self, patch: &mut Patch<'_>, x: i32, y: i32, chance: u32) {
        let level = (u32::from(self.lights.level) * (128 + (chance >> 16 & 127))) >> 8;
        let (lower, ramp) = ((level * (y as u32 & 255)) >> 8, self.lights.tint.ramp());
        if let Some(row) = patch.rows.get_mut((y >> 8) as usize) {
            splat_row(row, x, level - lower, ramp);
        }
        if let Some(row) = patch.rows.get_mut(((y >> 8) + 1) as usize) {
            splat_row(row, x, lower, ramp);
        }
    }
}

/// A window lies inside its wall, so only the ends of the row need be watched for.
#[inline(always)]
fn splat_row(row: &mut Row, x: i32, level: u32, ramp: &Ramp) {
    let right = (level * (x as u32 & 255)) >> 8;
    let levels = [level - right, level, right].map(|level| level as u8);
    match row.get_mut((x >> 8) as usize..).and_then(<[_]>::first_chunk_mut::<3>) {
        Some(three) => three.iter_mut().zip(levels).for_each(|(pixel, level)| *pixel = pixel.lit(ramp.at(level))),
        None => splat_at_side(row, x >> 8, levels, ramp),
    }
}

#[cold]
#[inline(never)]
fn splat_at_side(row: &mut Row, first: i32, levels: [u8; 3], ramp: &Ramp) {
    for (column, level) in (first..).zip(levels) {
        if let Some(pixel) = row.get_mut(column as usize) {
            *pixel = pixel.lit(ramp.at(level));
        }
    }
}
