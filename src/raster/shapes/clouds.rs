//! A deck of cloud in perspective, and the glow of the sky round the sun or the moon.
//!
//! Colours are worked out on a grid that is fixed to the screen, and blended between. A cloud is bright
//! where the deck thins towards the light, which is what makes it look solid.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::cone::BELL;
use super::noise::{BlendedLine, NoiseLine};
use super::{Oval, Sketch};
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2};
use crate::raster::band::{MOST_COLUMNS, Patch, spread};
use crate::raster::colour::{Colour, OPAQUE, WidePixel};
use crate::raster::lanes::{Channels, Lanes, Operand, Shading, Vectors, repaint, with_vectors};
use crate::raster::sky::Gradient;
use crate::screen::HOSTED;

/// The deck curves with the earth, and so meets the horizon at this many times its height.
const HORIZON_DISTANCE: i32 = 5;

/// Beyond this, as at 3840×2160, clouds are so large that samples may be twice as far apart.
const FINEST_FOCAL: Pixels = pixels!(3000);

/// The rise over distance up to which clouds are low down.
const LOW_SKY: Fixed = fx!(0.15);

/// How much of the glow clear sky shows, in steps of `shades`.
const CLEAR_GLOW: i32 = 36;

/// `t²(3 − 2t)`, out of 255.
static EASE: [u8; 128] = table!(|index| (index * index * (3 * 127 - 2 * index) * 255 / (127 * 127 * 127)) as u8);

/// How far apart the samples are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grain {
    /// Four columns and two rows, on a large screen.
    Fine,
    /// Eight columns and two rows, at half the cost.
    Medium,
    /// Eight columns and four rows.
    Coarse,
    /// Sixteen columns and four rows, for dim clouds.
    Coarsest,
}

/// The sky down to the horizon. A picture has at most one, and it comes first.
#[derive(Clone, Copy, Debug)]
pub struct Clouds {
    /// The point on the horizon that the deck runs towards.
    pub vanishing: Vec2<Pixel>,
    pub focal: Pixels,
    /// It is painted down to here.
    pub bottom: Pixels,
    /// Tiles of noise in a length of deck that equals its height: across, and away. Up to 1.
    pub scale: Vec2,
    /// How far the clouds have blown, across and away, in tiles; and then their ragged edges.
    pub drift: [[Turns; 2]; 2],
    pub cover: Fraction,
    /// From crisp edges to a veil.
    pub softness: Fraction,
    /// At 1 they are lit from beyond and below, and at −1 from above.
    pub light_from: Fixed,
    /// The lit side and the shaded one.
    pub colours: [Colour; 2],
    /// How lit a level part is.
    pub brightness: Fraction,
    /// Where the sky glows, and what that adds to a lit cloud in the middle of it.
    pub glow: Oval,
    pub glow_colour: Colour,
    /// How much shows of clouds that are neither low down nor in the glow. At 0, that sky is not painted at all.
    pub overhead: Fraction,
    pub grain: Grain,
}

/// [`Clouds`] as they are painted. Screen lengths are in sixteenths of a pixel, and densities are a [`NoiseLine`]'s.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Deck {
    vanishing: [i32; 2],
    /// 2²⁴ over the focal length.
    inverse_focal: u32,
    /// In 65,536ths of a tile.
    scale: [u32; 2],
    drift: [[u32; 2]; 2],
    /// The density at which there begins to be cloud.
    threshold: i32,
    /// Steps of [`EASE`] for each of density, in 1,024ths.
    hardness: i32,
    towards_light: u32,
    /// Out of 256.
    overhead: i32,
    /// In steps of `shades`.
    brightness: i32,
    glow_centre: [i32; 2],
    /// Steps of [`BELL`] in a sixteenth of a pixel, in 4,096ths.
    glow_inverse: [i32; 2],
    /// The lit side, the shaded one and the glow.
    colours: [Colour; 3],
    /// The columns and the rows from one sample to the next.
    spacing: [u16; 2],
}

/// The tables that a [`Deck`]'s colours come from, which are rebuilt only when those change.
#[derive(Debug, Zeroable)]
pub struct CloudColours {
    of: [Colour; 3],
    shades: [Colour; 64],
    glows: [Colour; 128],
}

impl Sketch<'_> {
    pub(crate) fn clouds(&mut self, clouds: &Clouds) {
        if self.screen().is_one_bit() {
            return;
        }
        let colours = [clouds.colours[0], clouds.colours[1], clouds.glow_colour].map(|colour| self.exposed(colour));
        let share = |share: Fraction| share.clamp(Fraction::ZERO, Fraction::ONE).to_bits();
        let place = |at: Vec2<Pixel>| [at.x, at.y].map(|part| self.sixteenths(part).get());
        let [vanishing, glow_centre, glow_radii] = [clouds.vanishing, clouds.glow.centre, clouds.glow.radii].map(place);
        let is_large = self.screen().is_large();
        let (packed, tables) = (&mut self.backdrop.deck, &mut self.backdrop.cloud_colours);
        packed.vanishing = vanishing;
        packed.inverse_focal = (1 << 24) / (clouds.focal.max(pixels!(16)).to_bits() as u32 >> 12);
        packed.scale = [clouds.scale.x, clouds.scale.y].map(|scale| share(scale) as u32);
        packed.drift = clouds.drift.map(|layer| layer.map(|turns| turns.0));
        packed.threshold = 1500 - ((share(clouds.cover) * 3000) >> 16);
        packed.hardness = (128 << 10) / (200 + (share(clouds.softness) >> 6));
        packed.towards_light = (clouds.light_from.clamp(fx!(-1), fx!(1)).to_bits() * 2250) as u32;
        packed.brightness = share(clouds.brightness) >> 10;
        packed.overhead = share(clouds.overhead) >> 8;
        packed.glow_centre = glow_centre;
        packed.glow_inverse = glow_radii.map(|radius| (128 << 12) / radius.max(64));
        packed.colours = colours;
        packed.spacing = match clouds.grain {
            Grain::Fine if is_large && clouds.focal > FINEST_FOCAL => [8, 4],
            Grain::Fine if is_large => [4, 2],
            Grain::Fine | Grain::Medium => [8, 2],
            Grain::Coarse => [8, 4],
            Grain::Coarsest => [16, 4],
        };
        if tables.of != colours {
            tables.of = colours;
            let [lit, shaded, glow] = colours;
            (0..).zip(&mut tables.shades).for_each(|(step, shade)| *shade = shaded.lerp(lit, fx!(1.0 / 63.0) * step));
            (0..).zip(&mut tables.glows).for_each(|(step, light)| *light = glow.times(fx!(1.0 / 128.0) * step));
        }
        let low = ((vanishing[1] >> 4) - (clouds.focal * LOW_SKY).to_int()) & !3;
        let top = if packed.overhead > 0 { 0 } else { low };
        let glow =
            [0, 1].map(|axis| (glow_centre[axis] - glow_radii[axis]) >> 4..(glow_centre[axis] + glow_radii[axis]) >> 4);
        let [glow_columns, glow_rows] = if colours[2] == Colour::BLACK { [0..0, 0..0] } else { glow };
        for (columns, rows) in
            [(0..i32::MAX, top..clouds.bottom.ceil().to_int()), (glow_columns, glow_rows.start..glow_rows.end.min(top))]
        {
            if let Some(bounds) = self.whole_bounds(columns, rows) {
                self.push(bounds, self.backdrop.deck);
            }
        }
    }

    /// How much of what lies beyond the last [`Self::clouds`] shows through them `at` a place.
    #[inline(never)]
    pub(crate) fn clear_sky(&self, at: Vec2<Pixel>) -> Fraction {
        let [x, y] = [at.x, at.y].map(|part| self.sixteenths(part).get());
        if self.screen().is_one_bit() {
            return Fraction::ONE;
        }
        let line = self.backdrop.deck.line(y, Colour::BLACK, self.screen().is_large());
        Fraction::from_bits((255 - line.opacity(line.density(x), line.nearness(x))) * 257)
    }
}

/// One row of the deck, made ready for sampling.
struct CloudRow<'a> {
    /// The clouds, their edges, and on a large screen the edges' edges.
    layers: [NoiseLine; 3],
    /// The first layer, a little nearer to the light.
    shadow: NoiseLine,
    /// How much the finer layers count, out of 256. They fade out before they are too fine to sample.
    detail: [i32; 2],
    /// What shows of a cloud outside the glow, and in the middle of it, out of 256.
    most_opacity: [i32; 2],
    /// Out of 255.
    glow: i32,
    sky: WidePixel,
    clouds: &'a Deck,
}

impl Deck {
    #[inline(never)]
    fn line(&self, y: i32, sky: Colour, large: bool) -> CloudRow<'_> {
        // In 65,536ths of the focal length, and then in 16,384ths of the deck's height.
        let rise =
            (((self.vanishing[1] - y).max(0) as u32).saturating_mul(self.inverse_focal) >> 8).min(1 << 17) as i32;
        let distance = (1 << 30) / (rise + 65_536 / HORIZON_DISTANCE) as u32;
        // In 2²⁸ths of a tile, and in 2³²ths for each sixteenth of a pixel.
        let away = distance * (self.scale[1] >> 2);
        let step = (((distance * (self.scale[0] >> 2)) >> 14) * (self.inverse_focal >> 1)) >> 5;
        let layer = |drift: [u32; 2], eighths: u32, further: u32| {
            let step = (step >> 3).wrapping_mul(eighths);
            let down = away.wrapping_mul(eighths << 1);
            let start = drift[0].wrapping_sub(step.wrapping_mul(self.vanishing[0] as u32));
            NoiseLine::new(drift[1].wrapping_add(down).wrapping_add(further), start, step)
        };
        let unhazed = (24 + rise / 36).min(256);
        CloudRow {
            layers: [layer(self.drift[0], 8, 0), layer(self.drift[1], 27, 0), layer(self.drift[1], 79, 1 << 31)],
            shadow: layer(self.drift[0], 8, self.towards_light),
            detail: [(8 + rise / 160).min(if large { 104 } else { 76 }), if large { (rise / 400).min(36) } else { 0 }],
            most_opacity: [unhazed.min(self.overhead.max((LOW_SKY.to_bits() - rise) >> 4)), unhazed],
            glow: if self.colours[2] == Colour::BLACK {
                0
            } else {
                bell(y - self.glow_centre[1], self.glow_inverse[1])
            },
            sky: WidePixel::of(sky),
            clouds: self,
        }
    }

    #[inline(never)]
    pub fn paint(&self, patch: &mut Patch<'_>, colours: &CloudColours, sky: &Gradient) {
        if patch.is_fine() {
            return with_vectors!(patch.vectors, |vectors| self.paint_finely(vectors, patch, sky));
        }
        let (run, gap) = (usize::from(self.spacing[0]), i32::from(self.spacing[1]));
        let Range { start, end } = patch.columns();
        let (first, count) = (start / run, end.div_ceil(run) - start / run + 1);
        let left = patch.origin + (first * run) as i32;
        let sample = |y: i32, into: &mut [WidePixel]| {
            self.line(y * 16, sky.at(y), false).sample(colours, into, left * 16, run as i32 * 16)
        };

        let [above, below, between] = &mut [[WidePixel::UNSET; MOST_COLUMNS / 4 + 1]; 3];
        let (mut above, mut below, between) = (&mut above[..count], &mut below[..count], &mut between[..count]);
        let mut sampled = None;
        for (y, row) in patch.take_rows() {
            let (upper, down) = (y & !(gap - 1), y & (gap - 1));
            if sampled.is_none() {
                sample(upper, above);
            } else if down == 0 {
                (above, below) = (below, above);
            }
            if down > 0 && sampled != Some(upper + gap) {
                sample(upper + gap, below);
            }
            sampled = Some(if down > 0 { upper + gap } else { upper });
            let samples = match down * 4 / gap {
                0 => &*above,
                quarters => blend_rows(between, above, below, quarters),
            };
            match run {
                16 => spread::<4>(row, first, samples),
                _ => spread::<2>(row, first, samples),
            }
        }
    }

    /// For large screens: every pixel is shaded between the four samples round it.
    #[inline(always)]
    fn paint_finely<V: Vectors>(&self, vectors: V, patch: &mut Patch<'_>, sky: &Gradient) {
        let (sparseness, gap) = (self.spacing[0].ilog2(), i32::from(self.spacing[1]));
        let [above, below] = &mut [Shading::new(), Shading::new()];
        let (mut above, mut below, mut next) = (above, below, patch.top & -gap);
        for (y, row) in patch.take_rows() {
            while next < y + gap {
                (above, below) = (below, above);
                let line = FineRow::of(self.line(next * 16, sky.finely_at(next), true));
                below.shade(
                    vectors,
                    patch.columns(),
                    sparseness,
                    #[inline(always)]
                    |column| line.at((column + patch.origin) << 4),
                );
                next += gap;
            }
            let columns = (patch.left - patch.origin) & -8..(patch.right - patch.origin + 7) & -8;
            match (y & (gap - 1)) * OPAQUE as i32 / gap {
                0 => below.copy(vectors, row, patch.columns()),
                16 => repaint(
                    vectors,
                    row,
                    columns,
                    #[inline(always)]
                    |first, _| above.at(vectors, first).halfway(below.at(vectors, first)),
                ),
                down => repaint(
                    vectors,
                    row,
                    columns,
                    #[inline(always)]
                    |first, _| above.at(vectors, first).mixed(below.at(vectors, first), down),
                ),
            }
        }
    }
}

/// Out of 255, at `offset` from its middle.
#[inline(always)]
fn bell(offset: i32, inverse: i32) -> i32 {
    BELL.get((((offset * inverse) >> 12) + 128) as usize).map_or(0, |&share| share.into())
}

impl CloudRow<'_> {
    /// How far over the threshold it is. Most clear sky is settled by the first layer.
    #[inline(always)]
    fn density(&self, x: i32) -> i32 {
        let mut density = self.layers[0].at(x) - self.clouds.threshold;
        if density > -6 * self.detail[0] {
            density += (self.layers[1].at(x) * self.detail[0]) >> 8;
            if HOSTED && self.detail[1] > 0 {
                density += self.finest(x);
            }
        }
        density
    }

    #[cold]
    #[inline(never)]
    fn finest(&self, x: i32) -> i32 {
        (self.layers[2].at(x) * self.detail[1]) >> 8
    }

    /// To the middle of the glow, out of 65,535.
    #[inline(always)]
    fn nearness(&self, x: i32) -> i32 {
        if self.glow > 0 { bell(x - self.clouds.glow_centre[0], self.clouds.glow_inverse[0]) * self.glow } else { 0 }
    }

    /// Out of 255.
    #[inline(always)]
    fn opacity(&self, density: i32, nearness: i32) -> i32 {
        let eased = EASE.get((density.max(0) * self.clouds.hardness) as usize >> 10).map_or(255, |&eased| eased.into());
        (eased * (nearness >> 7).max(self.most_opacity[0]).min(self.most_opacity[1])) >> 8
    }

    #[inline(never)]
    fn sample(&self, colours: &CloudColours, samples: &mut [WidePixel], mut x: i32, step: i32) {
        let clouds = self.clouds;
        for sample in samples {
            let (density, mut pixel, mut glow) = (self.density(x), self.sky, CLEAR_GLOW << 8);
            let nearness = self.nearness(x);
            if density > 0 {
                let thinning = density + clouds.threshold - self.shadow.at(x);
                let shade = (clouds.brightness + ((thinning * 13 - density * 5) >> 8)).clamp(0, 63);
                let (colour, opacity) = (colours.shades[shade as usize], self.opacity(density, nearness));
                glow += (shade - CLEAR_GLOW) * opacity;
                pixel = pixel.mixed(WidePixel::of(colour), (opacity + 4) as u32 >> 3);
            }
            if nearness > 0 {
                pixel = pixel.lit(colours.glows[(nearness * glow) as usize >> 23 & 127]);
            }
            *sample = pixel;
            x += step;
        }
    }
}

/// A [`CloudRow`] for a large screen, on which the steps of the tables would show as contours.
struct FineRow<'a> {
    row: CloudRow<'a>,
    layers: [BlendedLine; 3],
    shadow: BlendedLine,
}

impl<'a> FineRow<'a> {
    #[inline(always)]
    fn of(row: CloudRow<'a>) -> Self {
        let [clouds, edges, finest] = &row.layers;
        let layers = [BlendedLine::of(clouds), BlendedLine::of(edges), BlendedLine::of(finest)];
        Self { layers, shadow: BlendedLine::of(&row.shadow), row }
    }

    /// As [`CloudRow::sample`]. Shares are out of 4,096.
    #[inline(always)]
    fn at<V: Vectors>(&self, x: Lanes<V>) -> Lanes<V> {
        let (row, clouds, vectors) = (&self.row, self.row.clouds, x.vectors);
        let (mut pixels, mut glow) = (row.sky.spread(vectors), vectors.all(CLEAR_GLOW << 6));
        let out = (((x - clouds.glow_centre[0]) * clouds.glow_inverse[0]) >> 7).clamp(-4096, 4096);
        let nearness = (out.squared(12).taken_from(4096).squared(12) * row.glow) >> 8;
        let broad = self.layers[0].at(x) - clouds.threshold;
        let too_thin = broad.taken_from(-6 * row.detail[0]);
        if too_thin.any_negative() {
            let edges = self.layers[1].at(x) * row.detail[0] + self.layers[2].at(x) * row.detail[1];
            let density = too_thin.choose(broad + (edges >> 8), 0).max(0);
            let thinning = density + clouds.threshold - self.shadow.at(x);
            let shade = (((thinning * 13 - density * 5) >> 2) + (clouds.brightness << 6)).clamp(0, 4096);
            let depth = ((density * clouds.hardness) >> 5).min(4096);
            let eased = (depth.squared(12) * (depth << 1).taken_from(3 * 4096)) >> 12;
            let opacity = (eased * (nearness >> 3).max(row.most_opacity[0]).min(row.most_opacity[1])) >> 8;
            let [lit, shaded, _] = clouds.colours;
            let cloud = Channels::of(vectors, shaded).towards(Channels::of(vectors, lit), shade, 12);
            pixels = pixels.colours().channels().towards(cloud, opacity, 12).packed().pixels();
            glow = glow + (((shade - glow) * opacity) >> 12);
        }
        if !nearness.taken_from(0).any_negative() {
            return pixels;
        }
        pixels.lit(Channels::of(vectors, clouds.colours[2]).times((nearness * glow) >> 12, 12).packed())
    }
}

/// One, two or three `quarters` of the way from `above` to `below`.
#[inline(never)]
fn blend_rows<'a>(
    between: &'a mut [WidePixel],
    above: &[WidePixel],
    below: &[WidePixel],
    quarters: i32,
) -> &'a [WidePixel] {
    let (near, far) = if quarters > 2 { (below, above) } else { (above, below) };
    let pairs = between.iter_mut().zip(near.iter().zip(far));
    if quarters == 2 {
        pairs.for_each(|(between, (near, &far))| *between = near.halfway(far));
    } else {
        pairs.for_each(|(between, (near, &far))| *between = near.halfway(near.halfway(far)));
    }
    between
}
