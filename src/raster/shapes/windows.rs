//! A grid of lit windows on a wall. The work is done for each window, so unlit ones cost only a hash.

use core::ops::Range;

use bytemuck::{CheckedBitPattern, NoUninit};

use super::{Sketch, extremes};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::raster::band::{MOST_COLUMNS, Patch, Row};
use crate::raster::colour::{Colour, WidePixel};
use crate::raster::coordinate::Coordinate;
use crate::raster::tint::{FULL, Ramp, Tint};

/// Half of a window's width and height, in 256ths of its cell.
const HALF_WIDTH: i32 = 76;
const HALF_HEIGHT: i32 = 66;
/// The dimmest lit window, out of 256. The rest are spread evenly above it.
const DIMMEST: u32 = 96;
/// The light of a wholly lit wall, as a share of its brightest window.
const MEAN: Fraction = fx!((HALF_WIDTH * HALF_HEIGHT) as f64 / 16384.0 * (DIMMEST + 256) as f64 / 512.0);
/// 2³² over the golden ratio, which spreads neighbours far apart.
pub(super) const COLUMN_KEY: u32 = 0x9e37_79b9;
/// As windows come this close together, they give way to their mean.
const FADE: Range<Pixels> = pixels!(1.1)..pixels!(1.9);

/// Which windows a wall has, and which of them are lit.
#[derive(Clone, Copy, Debug)]
pub struct Windows {
    pub columns: u8,
    pub floors: u8,
    pub seed: u16,
    /// The share that is lit. Raising it lights more, and puts none out.
    pub lit: Fraction,
    pub tint: Tint,
    /// At 1 the brightest window is `tint`, and at 2 nearly white.
    pub gain: Fixed,
}

impl Windows {
    /// Half of a window's width and height, as shares of its cell.
    pub const HALF_PANE: Vec2 = Vec2::new(Fixed::from_bits(HALF_WIDTH << 8), Fixed::from_bits(HALF_HEIGHT << 8));

    /// The light that the grid would have in one window, for drawing that by itself.
    pub fn light(&self, column: i32, floor: i32) -> Colour {
        let lights = Lights {
            lit: ((self.lit.to_bits() * 255) >> 16) as u8,
            level: ((self.gain.to_bits() * FULL as i32) >> 16) as u8,
            tint: self.tint,
            spare: 0,
        };
        lights.level_of(key(self.seed, column, floor)).map_or(Colour::BLACK, |level| self.tint.ramp().at(level as u8))
    }
}

/// A number for each window, which goes up by [`COLUMN_KEY`] from one column to the next.
#[inline(always)]
fn key(seed: u16, column: i32, floor: i32) -> u32 {
    ((u32::from(seed) << 16 | (floor as u32) << 8) + column as u32).wrapping_mul(COLUMN_KEY)
}

#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C, align(4))]
pub struct Wall {
    /// In eighths of a pixel.
    pub(super) corners: [[Coordinate; 2]; 4],
    pub(super) seed: u16,
    pub(super) columns: u8,
    pub(super) floors: u8,
    pub(super) lights: Lights,
}

/// How a wall's windows are lit.
#[derive(Clone, Copy, Debug, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Lights {
    /// Out of 255.
    pub(super) lit: u8,
    pub(super) level: u8,
    pub(super) tint: Tint,
    pub(super) spare: u8,
}

impl Sketch<'_> {
    /// Adds the light of a wall's windows. Its corners are the bottom and top of its first side, then the top and
    /// bottom of its last. The columns crowd towards the shorter side, as in perspective.
    pub(crate) fn windows(&mut self, corners: [Vec2<Pixel>; 4], grid: &Windows) {
        let (least, most) = extremes(&corners);
        let Some(bounds) = self.bounds(least, most).filter(|_| grid.columns > 0 && grid.floors > 0) else { return };
        let mut wall = Wall {
            corners: corners.map(|corner| [self.eighths(corner.x), self.eighths(corner.y)]),
            seed: grid.seed,
            columns: grid.columns,
            floors: grid.floors,
            lights: Lights { lit: 0, level: 0, tint: grid.tint, spare: 0 },
        };
        let detail = ramp(wall.pitch(), FADE.start, FADE.end);
        let gain = grid.gain.clamp(Fixed::ZERO, fx!(1.99));
        let lit = grid.lit.clamp(Fraction::ZERO, Fraction::ONE);
        if detail < Fraction::ONE {
            self.wash(&corners, grid.tint.colour().times(gain * lit * MEAN * (Fraction::ONE - detail)));
        }
        let level = ((gain * detail * self.exposure).to_bits() * FULL as i32) >> 16;
        wall.lights = Lights { lit: ((lit.to_bits() * 255) >> 16) as u8, level: level as u8, ..wall.lights };
        if wall.lights.level > 1 && wall.lights.lit > 0 {
            self.push(bounds, wall);
        }
    }
}

/// A place or an offset in 256ths of a pixel.
type Offset = [i32; 2];

fn difference(to: Offset, from: Offset) -> Offset {
    [to[0] - from[0], to[1] - from[1]]
}

/// `share` 256ths of `offset`.
fn part(offset: Offset, share: i32) -> Offset {
    [(offset[0] * share) >> 8, (offset[1] * share) >> 8]
}

/// Scaled so that its longer component is 256.
#[inline(never)]
fn direction([x, y]: Offset) -> Offset {
    if x.abs() > y.abs() {
        [256 * x.signum(), (y << 8) / x.abs()]
    } else {
        [(x << 8) / y.abs().max(1), 256 * y.signum()]
    }
}

/// How far `offset` lies to one side of `direction`.
fn beside(offset: Offset, direction: Offset) -> i32 {
    ((offset[0] * direction[1]) >> 8) - ((offset[1] * direction[0]) >> 8)
}

/// How much of a pixel, out of 256, lies in a strip whose middle is `distance` away.
#[inline(always)]
fn coverage(distance: i32, half_width: i32) -> i32 {
    (half_width + 128 - distance.abs()).min(2 * half_width).clamp(0, 256)
}

impl Lights {
    /// Mixed bits for a window. A full hash would cost three times as much.
    #[inline(always)]
    pub(super) fn chance(key: u32) -> u32 {
        (key ^ key >> 15).wrapping_mul(0x846c_a68b)
    }

    /// The level of the window that has this [`key`], if it is lit.
    #[inline(always)]
    fn level_of(self, key: u32) -> Option<i32> {
        let chance = Self::chance(key);
        let brightness = || DIMMEST + (((chance >> 16 & 255) * (256 - DIMMEST)) >> 8);
        (chance >> 24 < u32::from(self.lit)).then(|| (u32::from(self.level) * brightness()) as i32 >> 8)
    }
}

impl Wall {
    /// For a wall that faces us, in which all the windows of a floor share their rows.
    #[inline(never)]
    fn paint_facing(&self, lights: Lights, patch: &mut Patch<'_>) {
        // In 4,096ths of a pixel.
        let [[left, foot], [_, top], [right, _], _] = self.corners.map(|corner| corner.map(|at| at.get() << 9));
        let storey = (foot - top) / i32::from(self.floors);
        let bay = (right - left) / i32::from(self.columns);
        let half_height = ((storey >> 4) * HALF_HEIGHT) >> 8;
        let mut floor = Floor {
            centre: left + (bay >> 1) - (patch.origin << 12),
            bay,
            half_width: ((bay.abs() >> 4) * HALF_WIDTH) >> 8,
            clip: [(patch.left - patch.origin) << 8, (patch.right - patch.origin) << 8],
            key: 0,
            columns: self.columns,
            lights,
        };
        let height = (patch.rows.len() as i32) << 8;
        let lowest = (foot - (patch.top << 12) - (height << 4)).max(0) / storey.max(1);
        for number in lowest..self.floors.into() {
            let middle = ((foot - storey * number - (storey >> 1)) >> 4) - (patch.top << 8);
            let (top, bottom) = ((middle - half_height).max(0), (middle + half_height).min(height));
            if bottom <= 0 {
                break;
            }
            if top < bottom {
                floor.key = key(self.seed, 0, number);
                floor.paint(patch.rows, top, bottom);
            }
        }
    }

    /// Its first and last sides from bottom to top, and the line that joins their middles.
    fn axes(&self) -> [Offset; 3] {
        let [a, b, c, d] = self.corners.map(|[x, y]| [x.get() << 5, y.get() << 5]);
        let joining = [(c[0] + d[0] - a[0] - b[0]) >> 1, (c[1] + d[1] - a[1] - b[1]) >> 1];
        [difference(b, a), difference(c, d), joining]
    }

    /// The distance between floors or between columns, whichever is less.
    fn pitch(&self) -> Pixels {
        let [first, last, joining] = self.axes();
        let upward = [(first[0] + last[0]) >> 1, (first[1] + last[1]) >> 1];
        let across = beside(joining, direction(upward)).abs() / i32::from(self.columns);
        let up = beside(upward, direction(joining)).abs() / i32::from(self.floors);
        Pixels::from_bits(across.min(up).min(1 << 16) << 8)
    }

    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>) {
        let lights = self.lights;
        let [a, b, c, d] = self.corners.map(|corner| corner.map(Coordinate::get));
        if a[0] == b[0] && c[0] == d[0] && a[1] == d[1] && b[1] == c[1] && b[1] < a[1] {
            return self.paint_facing(lights, patch);
        }
        let [first, last, joining] = self.axes();
        let along = direction(joining);
        let heights = [beside(first, along).abs(), beside(last, along).abs()];
        // The first side's height over the last's, in 256ths, is the last's depth over the first's.
        let depth = (((heights[0] + 1) as u32 * 256) / (heights[1] + 1) as u32).clamp(64, 1024) as i32;
        let [foot, _, _, last_foot] = self.corners.map(|[x, y]| [x.get() << 5, y.get() << 5]);
        let base = difference(last_foot, foot);
        let growth = difference(last, first);
        let columns = i32::from(self.columns);
        // Shares of the way from the first side to the last are in 4,096ths.
        let scaled = |offset: Offset, share: i32| offset.map(|length| ((length >> 5) * share) >> 7);
        let mut from = 0;
        for column in 0..columns {
            let to = (((column + 1) * depth) << 12) / ((column + 1) * depth + (columns - column - 1) * 256);
            let (run, grown) = (scaled(base, (from + to) >> 1), scaled(growth, (from + to) >> 1));
            let stack = Stack {
                foot: [foot[0] + run[0], foot[1] + run[1]],
                // With four more bits, so that the error does not build up over the floors.
                storey: [0, 1].map(|axis| ((first[axis] + grown[axis]) << 4) / i32::from(self.floors)),
                across: part(scaled(base, to - from), HALF_WIDTH),
                across_at_top: part(scaled([base[0] + growth[0], base[1] + growth[1]], to - from), HALF_WIDTH),
            };
            stack.paint(self, column, lights, patch);
            from = to;
        }
    }
}

/// One row of windows in a wall that faces us.
struct Floor {
    /// The middle of the first, from the start of a row, and the step to the next, in 4,096ths of a pixel.
    centre: i32,
    bay: i32,
    /// In 256ths.
    half_width: i32,
    clip: [i32; 2],
    key: u32,
    columns: u8,
    lights: Lights,
}

impl Floor {
    /// `top` and `bottom` are in 256ths of a row.
    #[inline(never)]
    fn paint(&self, rows: &mut [Row], top: i32, bottom: i32) {
        let mut key = self.key;
        for column in 0..i32::from(self.columns) {
            if let Some(level) = self.lights.level_of(key) {
                let centre = (self.centre + self.bay * column) >> 4;
                let sides =
                    [(centre - self.half_width).max(self.clip[0]), (centre + self.half_width).min(self.clip[1])];
                add_rectangle(rows, &Rectangle { sides, top, bottom, level, ramp: self.lights.tint.ramp() });
            }
            key = key.wrapping_add(COLUMN_KEY);
        }
    }
}

/// An upright patch of light, in 256ths of a pixel from the start of some rows.
struct Rectangle {
    sides: [i32; 2],
    top: i32,
    bottom: i32,
    level: i32,
    ramp: &'static Ramp,
}

#[inline(never)]
fn add_rectangle(rows: &mut [Row], light: &Rectangle) {
    let [left, right] = light.sides;
    let (first, last) = ((left >> 8) as usize, ((right - 1) >> 8) as usize);
    if left >= right || first > last || last >= MOST_COLUMNS {
        return;
    }
    // The levels of a whole row's first pixel, its last and those between, in 256ths.
    let levels = [((left | 255) + 1).min(right) - left, ((right - 1) & 255) + 1, 256].map(|width| width * light.level);
    let mut top = light.top;
    while top < light.bottom
        && let Some(row) = rows.get_mut(top as usize >> 8)
    {
        let bottom = ((top | 255) + 1).min(light.bottom);
        let add = |pixel: &mut WidePixel, level: i32| {
            *pixel = pixel.lit(light.ramp.at(((level * (bottom - top)) >> 16) as u8));
        };
        add(&mut row[first], levels[0]);
        if first < last {
            add(&mut row[last], levels[1]);
            row[first + 1..last].iter_mut().for_each(|pixel| add(pixel, levels[2]));
        }
        top = bottom;
    }
}

/// One column of windows.
struct Stack {
    foot: Offset,
    /// From each floor to the next, in 4,096ths of a pixel.
    storey: Offset,
    /// From the middle of a window to its side, at the foot of the wall and at its top.
    across: Offset,
    across_at_top: Offset,
}

impl Stack {
    /// The floors that come within `margin` of the patch's rows.
    #[inline(always)]
    fn floors_in(&self, patch: &Patch<'_>, floors: i32, margin: i32) -> Range<i32> {
        let top = ((patch.top << 8) - margin - self.foot[1]) << 4;
        let bottom = top + ((((patch.rows.len() as i32) << 8) + 2 * margin) << 4);
        if self.storey[1] == 0 {
            return 0..floors;
        }
        let (a, b) = (top / self.storey[1], bottom / self.storey[1]);
        a.min(b).max(0)..(a.max(b) + 1).min(floors)
    }

    #[inline(never)]
    fn paint(&self, wall: &Wall, column: i32, lights: Lights, patch: &mut Patch<'_>) {
        let up = part([self.storey[0] >> 4, self.storey[1] >> 4], HALF_HEIGHT);
        let fanning = difference(self.across_at_top, self.across);
        let steepest = [self.across[0], self.across[1].abs().max(self.across_at_top[1].abs())];
        if self.storey[0] == 0 && fanning[0] == 0 && passes_for_upright(steepest, up, patch) {
            return self.paint_upright(wall, column, [self.across[0].abs(), up[1].abs()], patch);
        }
        for floor in self.floors_in(patch, wall.floors.into(), steepest[1] + 256) {
            let Some(level) = lights.level_of(key(wall.seed, column, floor)) else { continue };
            let fanned =
                if fanning == [0; 2] { fanning } else { part(fanning, (floor * 256 + 128) / i32::from(wall.floors)) };
            let pane = Pane {
                centre: [0, 1].map(|axis| self.foot[axis] + ((self.storey[axis] * (2 * floor + 1)) >> 5)),
                level,
                ramp: lights.tint.ramp(),
            };
            pane.paint([self.across[0] + fanned[0], self.across[1] + fanned[1]], up, patch);
        }
    }

    /// From a level camera its windows share their columns, and reach `half` either way.
    #[inline(never)]
    fn paint_upright(&self, wall: &Wall, column: i32, half: Offset, patch: &mut Patch<'_>) {
        let (sides, ramp) = (sides_of(self.foot[0], half[0], patch), wall.lights.tint.ramp());
        if sides[0] >= sides[1] {
            return;
        }
        for floor in self.floors_in(patch, wall.floors.into(), 0) {
            if let Some(level) = wall.lights.level_of(key(wall.seed, column, floor)) {
                let y = self.foot[1] + ((self.storey[1] * (2 * floor + 1)) >> 5) - (patch.top << 8);
                add_rectangle(
                    patch.rows,
                    &Rectangle { sides, top: (y - half[1]).max(0), bottom: y + half[1], level, ramp },
                );
            }
        }
    }
}

/// Where no corner would move by much, an upright rectangle of the same area will do.
#[inline(always)]
fn passes_for_upright(wide: Offset, tall: Offset, patch: &Patch<'_>) -> bool {
    let (skew, leeway) = (wide[1].abs() + tall[0].abs(), if patch.is_fine() { 256 } else { 480 });
    skew < 100 || (skew < leeway && wide[0].abs() < 2 * leeway - 256)
}

/// What the patch has of something that reaches `half` either way from `x`, from the start of its rows.
#[inline(always)]
fn sides_of(x: i32, half: i32, patch: &Patch<'_>) -> [i32; 2] {
    [(x - half).max(patch.left << 8), (x + half).min(patch.right << 8)].map(|side| side - (patch.origin << 8))
}

/// One lit window.
struct Pane {
    centre: Offset,
    level: i32,
    ramp: &'static Ramp,
}

impl Pane {
    /// `across` and `up` lead from its middle to two of its edges.
    #[inline(always)]
    fn paint(&self, across: Offset, up: Offset, patch: &mut Patch<'_>) {
        let [wide, tall] = if across[0].abs() >= up[0].abs() { [across, up] } else { [up, across] };
        if passes_for_upright(wide, tall, patch) {
            let shear =
                if wide[1].abs() + tall[0].abs() < 16 || wide[0] == 0 { 0 } else { wide[1] * tall[0] / wide[0] };
            self.paint_upright([wide[0].abs(), (tall[1] - shear).abs()], patch);
        } else {
            self.paint_slanting(across, up, patch);
        }
    }

    /// The patch's rows, and its columns on the screen, that lie within `half` of the middle.
    #[inline(always)]
    fn extent(&self, half: Offset, patch: &Patch<'_>) -> [Range<i32>; 2] {
        let [x, y] = self.centre;
        let bottom = patch.top + patch.rows.len() as i32;
        [
            ((y - half[1]) >> 8).max(patch.top)..((y + half[1] + 255) >> 8).min(bottom),
            ((x - half[0]) >> 8).max(patch.left)..((x + half[0] + 255) >> 8).min(patch.right),
        ]
    }

    #[inline(always)]
    fn paint_upright(&self, half: Offset, patch: &mut Patch<'_>) {
        let (sides, y) = (sides_of(self.centre[0], half[0], patch), self.centre[1] - (patch.top << 8));
        let light =
            Rectangle { sides, top: (y - half[1]).max(0), bottom: y + half[1], level: self.level, ramp: self.ramp };
        add_rectangle(patch.rows, &light);
    }

    /// It is where two strips cross.
    #[inline(never)]
    fn paint_slanting(&self, across: Offset, up: Offset, patch: &mut Patch<'_>) {
        let [rows, columns] = self.extent([0, 1].map(|axis| across[axis].abs() + up[axis].abs()), patch);
        let directions = [direction(up), direction(across)];
        let half_widths = [beside(across, directions[0]).abs(), beside(up, directions[1]).abs()];
        for y in rows {
            let offset = difference([columns.start * 256 + 128, y * 256 + 128], self.centre);
            let mut distances = [beside(offset, directions[0]), beside(offset, directions[1])];
            for x in columns.clone() {
                let share = coverage(distances[0], half_widths[0]) * coverage(distances[1], half_widths[1]);
                if share > 0 {
                    let pixel = &mut patch.rows[(y - patch.top) as usize][(x - patch.origin) as usize];
                    *pixel = pixel.lit(self.ramp.at(((self.level * share) >> 16) as u8));
                }
                distances = [distances[0] + directions[0][1], distances[1] + directions[1][1]];
            }
        }
    }
}
