//! What every part of the car is drawn with: flat panels and thin edges, placed in the pixels of a 320×240 picture.

use heapless::Vec;

use crate::math::units::{Pixel, Pixels};
use crate::math::{Fraction, Vec2};
use crate::raster::{Bounds, Colour, Fill, MOST_CORNERS, Sketch};
use crate::screen::Screen;

/// To the right of a [`Trim`]'s origin, and up from it, where traffic keeps left.
pub type Spot = [i16; 2];

/// What the instruments and the light strip add to all else, so that the car is never quite black.
const AFTERGLOW: Colour = Colour::hex(0x060608);
/// The paint of an edge that catches the light.
const SHEEN: u32 = 0xd0b090;

/// One flat piece of the car.
pub struct Panel {
    pub outline: &'static [Spot],
    /// The edge through so many of its first corners catches the light.
    pub lit: usize,
    /// For its top and its foot, as `0xRRGGBB`.
    pub paints: [u32; 2],
}

#[derive(Clone, Copy)]
pub struct Trim {
    pub origin: Vec2<Pixel>,
    /// What one of a [`Spot`]'s steps comes to, across and up. The first is negative in a mirrored picture.
    pub steps: Vec2<Pixel>,
    /// What white paint looks like.
    pub light: Colour,
    pub is_line_drawing: bool,
}

impl Trim {
    /// What a step comes to for a thing that keeps its shape. A tall screen crops the car at its sides.
    pub fn unit(screen: Screen) -> Pixels {
        (screen.corner().y / 240).min(screen.corner().x / 232)
    }

    #[inline(never)]
    pub fn at(&self, [x, up]: Spot) -> Vec2<Pixel> {
        self.origin + Vec2::new(self.steps.x * i32::from(x), -self.steps.y * i32::from(up))
    }

    pub fn length(&self, steps: i16) -> Pixels {
        self.steps.y * i32::from(steps)
    }

    /// The same, with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        Self { steps: Vec2::new(-self.steps.x, self.steps.y), ..*self }
    }

    /// The whole pixels between two corners.
    pub fn bounds(&self, corners: [Spot; 2]) -> Bounds {
        let [a, b] = corners.map(|corner| self.at(corner));
        let (least, most) = (a.min(b), a.max(b));
        Bounds {
            left: least.x.ceil().to_int(),
            top: least.y.ceil().to_int(),
            right: most.x.to_int(),
            bottom: most.y.to_int(),
        }
    }

    /// How `paint`, as `0xRRGGBB`, looks.
    #[inline(never)]
    pub fn lit(&self, paint: u32) -> Colour {
        if self.is_line_drawing { Colour::BLACK } else { Colour::hex(paint).under(self.light) + AFTERGLOW }
    }

    #[inline(never)]
    pub fn panel(&self, sketch: &mut Sketch<'_>, panel: &Panel) {
        self.fill(sketch, panel.outline, 0, &Fill::shaded(panel.paints.map(|paint| self.lit(paint)), Fraction::ONE));
        self.edge(sketch, &panel.outline[..panel.lit], self.lit(SHEEN));
    }

    #[inline(never)]
    pub fn fill(&self, sketch: &mut Sketch<'_>, outline: &[Spot], rounding: i16, fill: &Fill) {
        let corners: Vec<_, MOST_CORNERS> = outline.iter().map(|&spot| self.at(spot)).collect();
        sketch.rounded_polygon(&corners, self.length(rounding), fill);
    }

    /// A line through `spots`, a step wide. In a line drawing it is white.
    #[inline(never)]
    pub fn edge(&self, sketch: &mut Sketch<'_>, spots: &[Spot], colour: Colour) {
        let (width, colour) = if self.is_line_drawing { (Pixels::ONE, Colour::WHITE) } else { (self.steps.y, colour) };
        for &[from, to] in spots.array_windows() {
            sketch.line(self.at(from), self.at(to), width, colour, Fraction::ONE);
        }
    }
}

/// The corners of the upright rectangle between two of them.
pub const fn rectangle([[left, foot], [right, top]]: [Spot; 2]) -> [Spot; 4] {
    [[left, top], [right, top], [right, foot], [left, foot]]
}
