//! Widgets over the drive: a thermometer, whose reading also chooses the weather.
//!
//!     cargo run --example widgets > widgets.ppm

use std::io::{self, Write};

use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::draw::{Colour, Fill, Fixed, Sketch, Tint, Vec2, at, pixels};
use nightdrive::{Engine, Options, Painter, Screen, Weather};

const BACKING: Fixed = Fixed::from_decimal(0.55);

fn thermometer(sketch: &mut Sketch<'_>, celsius: i32) {
    let card = [at(8, 196), at(112, 196), at(112, 232), at(8, 232)];
    sketch.rounded_polygon(&card, pixels(8), &Fill::shaded([Colour::BLACK; 2], BACKING));
    sketch.text(at(16, 201), Fixed::ONE * 2, &format!("{celsius} C"), Colour::WHITE, Fixed::ONE);
    sketch.line(at(16, 224), at(104, 224), pixels(1), Colour::WHITE, BACKING);
    let tint = if celsius > 0 { Tint::Amber } else { Tint::Cyan };
    sketch.light(at(38 + 2 * celsius, 224), pixels(5), Vec2::ZERO, tint, Fixed::ONE * 2);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let screen = Screen::new(320, 240)?;
    let mut engine: Box<Engine> = Box::default();
    engine.start(screen, Options::new());
    let mut rgb = vec![[0; 3]; 320 * 240];

    for (second, celsius) in (0..).zip([3, 2, 1, 0, -1, -2]) {
        let mut options = *engine.options();
        options.weather = if celsius > 0 { Weather::Rain } else { Weather::Snow };
        engine.set_options(options);
        engine.advance_to(second * 1_000_000);

        let mut sketch = engine.sketch();
        thermometer(&mut sketch, celsius);
        Painter::<8>::new().paint_rgb888(&sketch.finish(), Rectangle::new(Point::zero(), screen.size()), &mut rgb);
    }
    Ok(io::stdout().write_all(&[b"P6 320 240 255\n", rgb.as_flattened()].concat())?)
}
