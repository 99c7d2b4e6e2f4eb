//! A picture that shows what is wrong with a panel: a border on its outermost pixels, the way up,
//! named colours, and the darkest steps of each.

use super::card::{centred, scales};
use crate::math::{Fixed, Fraction, Vec2, mul};
use crate::raster::{Colour, GLYPH, Oval, Profile, Sketch, Tint};

const STEPS: u32 = 8;

pub fn draw(sketch: &mut Sketch<'_>) {
    let (screen, small) = (sketch.screen(), scales(sketch).0);
    let (extent, one) = (screen.extent(), Vec2::new(Fixed::ONE, Fixed::ONE));
    sketch.block(Vec2::ZERO, extent, [Colour::WHITE; 2], Fraction::ONE);
    sketch.block(one, extent - one, [Colour::BLACK; 2], Fraction::ONE);
    if screen.is_round() {
        let rim = extent * fx!(0.66);
        sketch.glow(Oval::upright(extent * fx!(0.5), rim.x, rim.y), Profile::Ring, Tint::White, fx!(1));
    }

    let (line, inset) = (mul(GLYPH.y, small), if screen.is_round() { extent.x / 6 } else { extent.x / 32 + fx!(2) });
    let top = (extent.y / if screen.is_round() { 9 } else { 24 }).ceil() + fx!(1);
    centred(sketch, Vec2::new(extent.x / 2, top), small, "^ TOP ^", Colour::WHITE, Fraction::ONE);
    let (width, band) = (((extent.x - inset * 2) / 4).floor(), (extent.y / 7).floor());
    for (column, (name, channels)) in
        (0..).zip([("RED", 0x010000), ("GREEN", 0x000100), ("BLUE", 1), ("GREY", 0x010101)])
    {
        let (left, y) = (inset.floor() + width * column, top + line * 3 / 2);
        centred(sketch, Vec2::new(left + width / 2, y), small, name, Colour::WHITE, Fraction::ONE);
        let swatch = Colour::hex(channels * if column == 3 { 0x80 } else { 0xff });
        let corner = Vec2::new(left, y + line);
        sketch.block(corner, corner + Vec2::new(width, band), [swatch; 2], Fraction::ONE);
        for step in 0..STEPS {
            let edge = |step: u32| (width * step as i32 / STEPS as i32).floor();
            let (from, to) = (Vec2::new(edge(step), band), Vec2::new(edge(step + 1), band * 2));
            // Exactly the steps of a five-bit channel, so that no dither hides them.
            let colour = Colour::hex(channels * (step * 255).div_ceil(31));
            sketch.block(corner + from, corner + to, [colour; 2], Fraction::ONE);
        }
    }
}
