//! A picture of your own, with Nightdrive's painters: a lighthouse whose beam turns.
//!
//!     cargo run --example own_picture > lighthouse.ppm

use std::io::{self, Write};

use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::draw::{Colour, Fill, Fixed, Oval, Profile, Sketch, Sky, Tint, Turns, Vec2, at, pixels};
use nightdrive::{DisplayList, Painter, Screen};

const FAINT: Fixed = Fixed::from_decimal(0.3);

fn lighthouse(sketch: &mut Sketch<'_>, turned: Turns) {
    let (lamp, horizon) = (at(96, 70), pixels(170));
    sketch.sky(Sky { colours: [0x040820, 0x141c48, 0x484070].map(Colour::hex), horizon });
    sketch.block(at(0, 170), at(320, 240), [0x20284c, 0x040814].map(Colour::hex), Fixed::ONE);

    let far = lamp + Vec2::new(pixels(300) * turned.sin(), pixels(0));
    let beam = Fill { colours: [Tint::Warm.colour(); 2], opacities: [FAINT / 2; 2] };
    sketch.polygon(&[lamp, far - at(0, 26), far + at(0, 26)], &beam);

    let tower = Fill::shaded([0xb0a8a0, 0x303040].map(Colour::hex), Fixed::ONE);
    sketch.polygon(&[at(89, 78), at(103, 78), at(110, 176), at(82, 176)], &tower);
    sketch.rounded_polygon(
        &[at(20, 200), at(70, 168), at(130, 172), at(170, 200)],
        pixels(14),
        &Fill::solid(Colour::BLACK),
    );
    sketch.line(at(85, 78), at(107, 78), pixels(2), Colour::hex(0x101018), Fixed::ONE);
    sketch.glow(Oval::round(lamp, pixels(40)), Profile::Halo, Tint::Warm, FAINT * 2);
    sketch.light(lamp, pixels(7), Vec2::ZERO, Tint::Warm, Fixed::ONE * 2);
    sketch.text(at(200, 216), Fixed::ONE, "Fl. 10 s", Colour::WHITE, FAINT * 2);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let screen = Screen::new(320, 240)?;
    let mut list: Box<DisplayList> = Box::default();
    let mut sketch = list.sketch(screen);
    lighthouse(&mut sketch, Turns::of(FAINT));

    let mut rgb = vec![[0; 3]; 320 * 240];
    Painter::<8>::new().paint_rgb888(&sketch.finish(), Rectangle::new(Point::zero(), screen.size()), &mut rgb);
    Ok(io::stdout().write_all(&[b"P6 320 240 255\n", rgb.as_flattened()].concat())?)
}
