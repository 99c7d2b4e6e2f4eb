//! What the whole-product tests share.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::{Engine, Frame, Options, Painter, Screen};

/// Options from words such as `town rain dusk rush 7`, where the number is the seed.
pub fn options(words: &str) -> Options {
    let mut options = Options::new();
    for word in words.split(' ') {
        options.scene = word.parse().unwrap_or(options.scene);
        options.weather = word.parse().unwrap_or(options.weather);
        options.time = word.parse().unwrap_or(options.time);
        options.traffic = word.parse().unwrap_or(options.traffic);
        options.keep = word.parse().unwrap_or(options.keep);
        options.seed = word.parse().unwrap_or(options.seed);
    }
    options
}

pub fn screen(width: u32, height: u32) -> Screen {
    Screen::new(width, height).unwrap()
}

pub fn started(screen: Screen, options: Options) -> Box<Engine> {
    let mut engine = Box::new(Engine::new());
    engine.start(screen, options);
    engine
}

pub fn pixels(frame: &Frame<'_>) -> Vec<u16> {
    let size = frame.screen().size();
    let mut pixels = vec![0; (size.width * size.height) as usize];
    Painter::<8>::new().paint(frame, Rectangle::new(Point::zero(), size), &mut pixels);
    pixels
}
