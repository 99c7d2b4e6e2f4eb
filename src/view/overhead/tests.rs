//! Whole pictures of every place.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::options::{Options, Place, Scene, TimeOfDay, Weather};
use crate::{Engine, Painter, Screen};

fn picture(options: Options, screen: Screen) -> Vec<[u8; 3]> {
    let mut engine = Box::new(<Engine>::new());
    engine.start(screen, Options { scene: Scene::Overhead, vehicles: Some(24), ..options });
    let mut pixels = vec![[0; 3]; (screen.width() * screen.height()) as usize];
    Painter::<8>::new().paint_rgb888(&engine.frame(), Rectangle::new(Point::zero(), screen.size()), &mut pixels);
    pixels
}

fn share_differing(one: &[[u8; 3]], other: &[[u8; 3]]) -> f64 {
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 5);
    one.iter().zip(other).filter(differs).count() as f64 / one.len() as f64
}

#[test]
fn each_place_fills_the_night_in_its_own_way_and_only_a_tunnel_keeps_out_the_weather() {
    let screen = Screen::new(320, 240).unwrap();
    let night = |place: Place, weather: Weather| {
        picture(Options { place, weather, time: TimeOfDay::Night, start_micros: 23_000_000, ..Options::new() }, screen)
    };
    let mut others: Vec<Vec<[u8; 3]>> = Vec::new();
    for &place in &Place::ALL[1..] {
        let dry = night(place, Weather::Dry);
        let black = dry.iter().filter(|pixel| pixel.iter().all(|&channel| channel < 14)).count();
        assert!(black < dry.len() / 10, "{place} has {black} black pixels");
        assert!(others.iter().all(|other| share_differing(other, &dry) > 0.25), "{place}");
        for weather in [Weather::Fog, Weather::Snow] {
            let changed = share_differing(&dry, &night(place, weather));
            assert!(
                place == Place::Tunnel && changed < 0.05 || place != Place::Tunnel && changed > 0.4,
                "{place} in {weather}: {changed}"
            );
        }
        others.push(dry);
    }
}

#[test]
fn something_shows_all_along_the_route_on_any_screen() {
    for (number, (width, height)) in (0..).zip([(64, 32), (128, 64), (240, 135), (64, 480), (640, 32)]) {
        let screen = Screen::new(width, height).unwrap();
        for second in (0..1700).step_by(29) {
            let options = Options { seed: number, start_micros: second * 1_000_000, ..Options::new() };
            let pixels = picture(options, if number == 1 { screen.one_bit() } else { screen });
            assert!(pixels.iter().any(|&pixel| pixel != pixels[0]), "{width}x{height} at {second}");
        }
    }
}
