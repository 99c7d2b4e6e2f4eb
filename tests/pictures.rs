//! Pictures are exactly as checked in, by whatever route they are reached.
//! After a change that is meant, run this with `BLESS=1`, and look at what it wrote in `tests/golden`.

mod common;

use std::{collections::HashSet, env, fs::File, io::BufReader};

use common::{options, pixels, screen, started};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixed::types::I16F16;
use nightdrive::{Damage, Engine, Lookout, Painter, Place, Scene, Screen, Weather, is_lit, itinerary};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

fn matches_golden(name: &str, screen: Screen, words: &str, seconds: f64) -> bool {
    let mut engine = started(screen, options(words));
    engine.advance_to((seconds * 1e6) as u64);
    let points = Rectangle::new(Point::zero(), screen.size()).points();
    let shown = points.zip(pixels(&engine.frame())).map(|(at, pixel)| match screen.is_one_bit() {
        true => u16::MAX * u16::from(is_lit(pixel, at.x, at.y)),
        false => pixel,
    });
    let widen =
        |pixel: u16| [(11, 31), (5, 63), (0, 31)].map(|(shift, most)| ((pixel >> shift & most) * 255 / most) as u8);
    let actual: Vec<u8> = shown.flat_map(widen).collect();

    let path = format!("{}/tests/golden/{name}.png", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("BLESS").is_some() {
        let mut encoder = png::Encoder::new(File::create(&path).unwrap(), screen.size().width, screen.size().height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&actual).unwrap();
    }
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut expected = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut expected).unwrap();
    actual == expected
}

#[test]
fn each_condition_matches_its_golden_picture() {
    let full = screen(320, 240);
    let cases = [
        ("night", full, "country dry night 1", 9.0),
        ("forest", full, "forest fog night 3", 4.0),
        ("skyline", full, "skyline dry night 8", 1.0),
        ("tunnel", full, "tunnel 3", 6.0),
        ("bridge", full, "bridge dry night 3", 1.0),
        ("roadworks", full, "roadworks dry night 3", 0.5),
        ("junction", full, "junction dry dusk 1", 1.0),
        ("industry", full, "industry dry night 2", 9.0),
        ("snow", full, "forest snow night 3", 9.0),
        ("storm", full, "storm night rush 6", 17.0),
        ("rain", full, "rain night rush 2", 6.5),
        ("dusk", full, "dry dusk 3", 3.0),
        ("day", full, "dry day right 4", 5.0),
        ("classic", full, "classic 4", 21.0),
        ("overhead", full, "overhead dry night 1", 20.0),
        ("town", full, "town dry night 2", 14.0),
        ("city", full, "city dry night 0", 13.0),
        ("round", screen(240, 240).round(), "dry night 1", 20.0),
        ("wide", screen(240, 135), "rain night 5", 8.0),
        ("one-bit", screen(128, 64).one_bit(), "dry night 1", 9.0),
    ];
    let differs =
        cases.into_iter().filter(|&(name, screen, words, seconds)| !matches_golden(name, screen, words, seconds));
    assert_eq!(differs.map(|case| case.0).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_frame_rate_changes_nothing_and_damage_misses_nothing() {
    for scene in Scene::ALL {
        let options = options(&format!("{scene} rain 3"));
        let (mut often, mut once) = (started(screen(320, 172), options), started(screen(320, 172), options));
        let (mut damage, mut panel, mut window_pixels) = (Damage::new(), vec![0xbeef; 320 * 172], [0; 2560]);
        for micros in (0..3_000_000).step_by(23_456).chain([3_000_001]) {
            often.advance_to(micros);
            let frame = often.frame();
            for window in damage.windows(&frame, window_pixels.len()) {
                Painter::<5>::new().paint(&frame, window, &mut window_pixels);
                window.points().zip(window_pixels).for_each(|(at, pixel)| panel[(at.y * 320 + at.x) as usize] = pixel);
            }
        }
        once.advance_to(3_000_001);
        assert!(panel == pixels(&once.frame()), "{scene}");
    }
}

#[test]
fn every_scene_shows_something_at_the_extreme_sizes() {
    for scene in Scene::ALL {
        for (width, height) in [(64, 32), (32, 64), (1920, 1080), (1080, 1920), (3840, 32), (32, 3840), (333, 77)] {
            let mut engine = started(screen(width, height), options(&format!("{scene} rain night rush 1")));
            for step in 0..=120 {
                engine.advance_to(step * 257_000);
                let frame = engine.frame();
                assert!(
                    step % 120 != 0 || pixels(&frame).iter().any(|&pixel| pixel != 0),
                    "{scene} at {width}x{height}"
                );
            }
        }
    }
}

/// Composing is where numbers can overflow, and these tests run with overflow checks on.
#[test]
fn every_place_and_weather_composes_at_the_extreme_sizes() {
    for (width, height) in [(64, 32), (3840, 2160), (2160, 3840), (32, 1920)] {
        for (seed, place) in (0..).zip(Place::ALL) {
            for scene in [Scene::Drive, Scene::Overhead] {
                let weather = Weather::ALL[seed % Weather::ALL.len()];
                let mut engine = started(screen(width, height), options(&format!("{scene} {weather} {place} {seed}")));
                for step in 0..40 {
                    engine.advance_to(step * 1_631_000);
                    assert_eq!(engine.frame().screen().size(), Size::new(width, height));
                }
            }
        }
    }
}

#[test]
fn every_sight_and_change_of_place_composes_at_the_extreme_sizes() {
    let mut options = options("3");
    let mut seen = HashSet::new();
    for row in itinerary(options, 200_000).filter(|row| row.what != "traffic" && seen.insert(row.name)) {
        for (width, height) in [(64, 32), (3840, 2160)] {
            options.start_micros = row.micros.saturating_sub(12_000_000);
            let mut engine = started(screen(width, height), options);
            for step in 0..30 {
                engine.advance_to(step * 871_000);
                assert_eq!(engine.frame().screen().size(), Size::new(width, height));
            }
        }
    }
    assert!(seen.len() >= 8 + 5 + 13, "{seen:?}");
}

#[test]
fn any_order_of_calls_is_safe() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..60 {
        let (mut engine, mut damage, mut size) = (Box::new(<Engine>::new()), Damage::new(), Size::zero());
        for _ in 0..12 {
            let bits = random.next_u32();
            let number = I16F16::from_bits(random.next_u32() as i32 >> (bits >> 27));
            match bits % 6 {
                0 => {
                    size = Size::new(64 + (bits >> 8) % 200, 64);
                    engine
                        .start(screen(size.width, size.height), options(Scene::ALL[(bits >> 16) as usize % 6].name()));
                }
                1 => engine.advance_to(u64::from(bits >> 10)),
                2 => _ = engine.add_car([number; 2]),
                3 => engine.look((bits & 256 == 0).then(|| Lookout::new([number; 2], number))),
                4 => engine.vehicles(|vehicle| assert!(vehicle.length > 0)),
                _ => _ = damage.windows(&engine.frame(), bits as usize >> 20).count(),
            }
            assert_eq!(pixels(&engine.frame()).len() as u32, size.width * size.height);
        }
    }
}
