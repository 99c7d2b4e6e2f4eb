//! Light in thick air: the cone under a lamp in fog, a floodlight's, or a searchlight's.

use bytemuck::{CheckedBitPattern, NoUninit};

use super::{Sketch, middle};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Vec2};
use crate::raster::band::{Patch, Row};
use crate::raster::coordinate::Coordinate;
use crate::raster::tint::{Ramp, Tint};

/// `(1 − x²)²` from −1 to 1, out of 255.
pub(super) static BELL: [u8; 256] = table!(|index| {
    let x = (index as f64 - 127.5) / 128.0;
    (255.0 * (1.0 - x * x) * (1.0 - x * x)) as u8
});

/// Each row is a bell. Lengths are in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C, align(4))]
pub struct Cone {
    apex: [Coordinate; 2],
    /// From the apex to the foot.
    reach: [Coordinate; 2],
    /// Along a row, at the foot.
    half_width: u16,
    level: u8,
    tint: Tint,
}

impl Sketch<'_> {
    /// Adds light that is brightest at `apex`, and has faded away by `foot`, where it reaches `half_width`
    /// either way. It may point up or down, and lean by up to 75°.
    pub(crate) fn cone(&mut self, apex: Vec2<Pixel>, foot: Vec2<Pixel>, half_width: Pixels, tint: Tint, gain: Fixed) {
        let level = self.soft_level(gain);
        let most = self.screen().reach();
        if level < 2 || apex.clamp(most) != apex {
            return;
        }
        let span = |from: Pixels, to: Pixels| to.saturating_sub(from).clamp(-most, most);
        let reach = Vec2::new(span(apex.x, foot.x), span(apex.y, foot.y));
        if reach.y.abs() < pixels!(1) {
            return;
        }
        // A row cuts a leaning cone on the slant.
        let slant = (reach.length() / reach.y.abs()).min(fx!(4));
        let half_width = (half_width.clamp(pixels!(1), most / 2) * slant).min(most);
        let (foot, neck) = (apex + reach, half_width / 16 + pixels!(1.5));
        let from = Vec2::new((apex.x - neck).min(foot.x - half_width - neck), apex.y.min(foot.y));
        let to = Vec2::new((apex.x + neck).max(foot.x + half_width + neck), apex.y.max(foot.y));
        if let Some(bounds) = self.bounds(from, to) {
            let cone = Cone {
                apex: [apex.x, apex.y].map(|part| self.sixteenths(part)),
                reach: [reach.x, reach.y].map(|part| self.sixteenths(part)),
                half_width: self.sixteenths(half_width).get().min(0xffff) as u16,
                level: level as u8,
                tint,
            };
            self.push(bounds, cone);
        }
    }
}

impl Cone {
    /// Where it is wide and faint, a sample serves two or four pixels, and two rows are set up as one. Such a run may stick
    /// out of the bounds, but never out of their cell.
    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let ([x, y], [across, down]) = (self.apex.map(Coordinate::get), self.reach.map(Coordinate::get));
        let (half_width, level) = (i32::from(self.half_width), i32::from(self.level));
        let paired = across.abs() < down.abs() && down.abs() > level * 6;
        let (mut next, mut rest) = (patch.top, core::mem::take(&mut patch.rows));
        while !rest.is_empty() {
            let (row, rows);
            (rows, rest) = rest.split_at_mut(if paired && next & 1 == 0 { rest.len().min(2) } else { 1 });
            (row, next) = (next, next + rows.len() as i32);
            // In 4,096ths of the way to the foot.
            let along = ((if paired { (row | 1) * 16 } else { middle(row) } - y) << 12) / down;
            if !(0..4096).contains(&along) {
                continue;
            }
            let (centre, half) = (x + ((across * along) >> 12), ((half_width * (along + 256)) >> 12) + 24);
            let left = 4096 - along;
            let strength = (((level * left * ((left + 4096).min(along * 256) >> 5)) >> 12) as u32).min(0xffff);
            // What would add only a level or two is left out: the tail, and the skirts of a faint row.
            if strength < 2 << 8 {
                continue;
            }
            let seen = if strength < 8 << 8 { half * 5 / 8 } else { half * 7 / 8 };
            let runs = u32::from(half as u32 > strength >> 6) + u32::from(half as u32 > (strength >> 4).max(200));
            let size = 16 << runs;
            let from = (((centre - seen - size / 2) >> (4 + runs)) + 1).max(patch.left >> runs);
            let to = (((centre + seen - size / 2) >> (4 + runs)) + 1).min((patch.right + (1 << runs) - 1) >> runs);
            if from >= to {
                continue;
            }
            let per_sixteenth = (1 << 23) / half;
            let sweep = ConeSweep {
                place: ((from * size + size / 2 - centre + half) * per_sixteenth) as u32,
                step: (size * per_sixteenth) as u32,
                strength,
                ramp: self.tint.ramp(),
            };
            let [from, to] = [from, to].map(|run| (run - (patch.origin >> runs)) as usize);
            match runs {
                0 => sweep.add::<1>(rows, from, to),
                1 => sweep.add::<2>(rows, from, to),
                _ => sweep.add::<4>(rows, from, to),
            }
        }
    }
}

/// A walk across [`BELL`], in 65,536ths of an entry.
struct ConeSweep {
    place: u32,
    step: u32,
    /// The level in the middle, in 256ths.
    strength: u32,
    ramp: &'static Ramp,
}

impl ConeSweep {
    #[inline(never)]
    fn add<const RUN: usize>(&self, rows: &mut [Row], from: usize, to: usize) {
        for row in rows {
            let mut place = self.place;
            for run in &mut row.as_chunks_mut::<RUN>().0[from..to] {
                let share = u32::from(BELL[usize::from((place >> 16) as u8)]);
                let light = self.ramp.at(((share * self.strength) >> 16) as u8);
                run.iter_mut().for_each(|pixel| *pixel = pixel.lit(light));
                place += self.step;
            }
        }
    }
}
