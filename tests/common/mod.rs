//! What the whole-product tests share.
#![allow(dead_code, reason = "each test program uses some of it")]

use std::str::FromStr;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixed::types::I16F16;
use nightdrive::{Engine, Frame, Options, Painter, Sample, Screen};

/// Options from words such as `town rain dusk rush 7`, where the number is the seed. `auto` sets all that have it.
pub fn options(words: &str) -> Options {
    let mut options = Options::new();
    for word in words.split(' ') {
        let understood = [
            word.parse().map(|region| options.set_region(region)).is_ok(),
            set(&mut options.scene, word),
            set(&mut options.view, word),
            set(&mut options.place, word),
            set(&mut options.weather, word),
            set(&mut options.time, word),
            set(&mut options.traffic, word),
            set(&mut options.keep, word),
            set(&mut options.seed, word),
            word.parse().map(|date| options.date = Some(date)).is_ok(),
            word.parse().map(|clock| options.clock = Some(clock)).is_ok(),
            word.parse().map(|place| options.location = Some(place)).is_ok(),
            word == "christmas" && options.signs.push_on(12, 25, "Merry Christmas").is_ok(),
        ];
        assert!(understood.contains(&true), "{word:?} is not an option");
    }
    options
}

fn set<T: FromStr>(option: &mut T, word: &str) -> bool {
    word.parse().map(|value| *option = value).is_ok()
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

/// Two vehicles whose bodies overlap, if any do.
pub fn overlapping(mut vehicles: Vec<Sample>) -> Option<[Sample; 2]> {
    vehicles.sort_unstable_by_key(|vehicle| vehicle.y);
    let most_reach = vehicles.iter().map(|vehicle| (vehicle.length + vehicle.width) / 2).max()?;
    vehicles.iter().enumerate().find_map(|(index, a)| {
        let reach = (a.length + a.width) / 2 + most_reach;
        let mut near = vehicles[index + 1..].iter().take_while(|b| b.y - a.y < reach);
        near.find(|b| b.x.dist(a.x) < reach && overlap(a, b)).map(|b| [*a, *b])
    })
}

/// By separating axes.
fn overlap(a: &Sample, b: &Sample) -> bool {
    let float = I16F16::to_num::<f32>;
    let (east, north) = (float(b.x - a.x), float(b.y - a.y));
    let [own, other] = [a, b].map(|vehicle| float(vehicle.heading).sin_cos());
    [own, other].into_iter().flat_map(|(sin, cos)| [(sin, cos), (cos, -sin)]).all(|(y, x)| {
        let reach = |vehicle: &Sample, (sin, cos): (f32, f32)| {
            float(vehicle.length) * (cos * x + sin * y).abs() + float(vehicle.width) * (sin * x - cos * y).abs()
        };
        2.0 * (east * x + north * y).abs() < reach(a, own) + reach(b, other)
    })
}
