//! Nightdrive on any `embedded-graphics` display. A framebuffer stands in for one here, and is printed as text.
//!
//!     cargo run --example draw_target

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::pixelcolor::{Rgb565, raw::BigEndian};
use embedded_graphics::{image::GetPixel, prelude::*};
use nightdrive::{Engine, Options, Screen};

/// All that a program needs. On a microcontroller, keep the engine in a `static`, and let `clock` run for ever.
fn play<D: DrawTarget<Color: From<Rgb565>>>(display: &mut D, clock: impl Iterator<Item = u64>) -> Result<(), D::Error> {
    let size = display.bounding_box().size;
    let mut engine: Engine = Engine::new();
    engine.start(Screen::new(size.width, size.height).expect("at least 64x32"), Options::new());
    for micros in clock {
        engine.advance_to(micros);
        engine.frame().draw(display)?;
    }
    Ok(())
}

fn main() {
    let mut display = Framebuffer::<Rgb565, _, BigEndian, 96, 64, { buffer_size::<Rgb565>(96, 64) }>::new();
    let Ok(()) = play(&mut display, (0..60).map(|frame| frame * 16_667));
    for y in (0..64).step_by(2) {
        let pixels = (0..96).filter_map(|x| display.pixel(Point::new(x, y)));
        println!("{}", String::from_iter(pixels.map(|pixel| char::from(b" .:-+*#@"[usize::from(pixel.r() / 4)]))));
    }
}
