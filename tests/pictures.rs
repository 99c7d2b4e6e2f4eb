//! Pictures are exactly as checked in, by whatever route they are reached.
//! After a change that is meant, run this with `BLESS=1`, and look at what it wrote in `tests/golden`.

mod common;

use std::{collections::HashSet, env, fs::File, io::BufReader};

use common::{options, pixels, screen, started};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixed::types::I16F16;
use nightdrive::board::RP2040_BUDGET;
use nightdrive::{Damage, Engine, Frame, Lookout, Painter, Place, Scene, Screen, View, Weather, is_lit, itinerary};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

fn full_colour(frame: &Frame<'_>) -> Vec<u8> {
    let whole = Rectangle::new(Point::zero(), frame.screen().size());
    let mut rgb = vec![[0; 3]; (whole.size.width * whole.size.height) as usize];
    Painter::<8>::new().paint_rgb888(frame, whole, &mut rgb);
    rgb.into_flattened()
}

fn as_a_panel(frame: &Frame<'_>) -> Vec<u8> {
    let points = Rectangle::new(Point::zero(), frame.screen().size()).points();
    let shown = points.zip(pixels(frame)).map(|(at, pixel)| match frame.screen().is_one_bit() {
        true => u16::MAX * u16::from(is_lit(pixel, at.x, at.y)),
        false => pixel,
    });
    let widen =
        |pixel: u16| [(11, 31), (5, 63), (0, 31)].map(|(shift, most)| ((pixel >> shift & most) * 255 / most) as u8);
    shown.flat_map(widen).collect()
}

/// Whether the middle row and the middle column of a frame of any size have more than two colours.
fn shows_something(frame: &Frame<'_>) -> bool {
    let Size { width, height } = frame.screen().size();
    let mut colours = HashSet::new();
    for (corner, size) in [((0, height / 2), (width, 1)), ((width / 2, 0), (1, height))] {
        let mut rgb = vec![[0; 3]; (size.0 * size.1) as usize];
        Painter::<32>::new().paint_rgb888(
            frame,
            Rectangle::new(Point::zero() + Size::from(corner), size.into()),
            &mut rgb,
        );
        colours.extend(rgb.iter().map(|pixel| pixel.map(|channel| channel / 4)));
    }
    colours.len() > 2
}

/// One that is wider than a panel is in 24 bits.
fn matches_golden(name: &str, screen: Screen, words: &str, seconds: f64) -> bool {
    let (mut options, micros) = (options(words), (seconds * 1e6) as u64);
    // Whole minutes are skipped, not driven.
    options.start_micros = micros - micros % 60_000_000;
    let mut engine = started(screen, options);
    engine.advance_to(micros - options.start_micros);
    let actual = if screen.size().width > 320 { full_colour(&engine.frame()) } else { as_a_panel(&engine.frame()) };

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
        ("night", full, "road country dry night 1", 9.0),
        ("forest", full, "road forest fog night 3", 4.0),
        ("skyline", full, "road skyline dry night 8", 1.0),
        ("tunnel", full, "road tunnel 3", 6.0),
        ("bridge", full, "road bridge dry night 3", 1.0),
        ("roadworks", full, "road roadworks dry night 3", 0.5),
        ("junction", full, "road junction dry dusk 1", 1.0),
        ("junction-us", full, "road junction dry night us 3", 0.8),
        ("junction-de", full, "cabin junction dry day de 3", 0.8),
        ("junction-fr", full, "road junction dry day fr 3", 0.8),
        ("industry", full, "road industry dry night 2", 9.0),
        ("snow", full, "road forest snow night 3", 9.0),
        ("storm", full, "road storm night rush 6", 17.0),
        ("rain", full, "road rain night rush 2", 6.5),
        ("dusk", full, "road dry dusk 3", 3.0),
        ("day", full, "road dry day right 4", 5.0),
        ("mountains", full, "cabin mountains dry night 5", 1.0),
        ("coast", full, "cabin coast dry night 3", 1.0),
        ("cabin", full, "cabin country rain night 5", 4.0),
        ("driver", full, "skyline dry night 5", 61.0),
        ("back-seat", full, "bridge rain night 5", 121.0),
        ("side", full, "side bridge dry night 5", 12.0),
        ("rear", full, "rear bridge dry night 5", 1.0),
        ("trails", full, "trails country dry night rush 3", 6.0),
        ("telephoto", full, "telephoto country dry dusk rush 5", 6.0),
        ("bokeh", full, "bokeh skyline rain night 5", 12.0),
        ("street", full, "street rain night 1", 3.0),
        ("classic", full, "classic 4", 21.0),
        ("overhead", full, "overhead dry night 1", 20.0),
        ("town", full, "town dry night 2", 14.0),
        ("city", full, "city dry night 0", 13.0),
        ("overhead-forest", full, "overhead forest dry day 1", 9.0),
        ("spring", full, "overhead country dry day 2027-04-20 51.5,0 1", 1.0),
        ("autumn", full, "road forest dry clock 2027-04-25 05:10 -45.9,170.5 1", 1.0),
        ("christmas", full, "street dry clock 2027-12-25 22:00 51.5,0 christmas 1", 9.0),
        ("budgeted", full.with_budget(RP2040_BUDGET), "road skyline rain night rush 3", 2.0),
        ("monitor", screen(960, 540), "skyline rain night 8", 1.0),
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
    for scene in Scene::ALL.iter().map(|scene| scene.name()).chain(View::ALL[1..].iter().map(|view| view.name())) {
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
            for scene in ["road", "overhead"] {
                let weather = Weather::ALL[seed % Weather::ALL.len()];
                let mut engine = started(screen(width, height), options(&format!("{scene} {weather} {place} {seed}")));
                for step in 0..40 {
                    engine.advance_to(step * 1_631_000);
                    assert!(shows_something(&engine.frame()), "{scene} {place} at {width}x{height}, step {step}");
                }
            }
        }
    }
}

#[test]
fn every_sight_and_change_of_place_composes_at_the_extreme_sizes() {
    let mut options = options("road 3");
    let mut seen = HashSet::new();
    for row in
        itinerary(options, 200_000).filter(|row| !matches!(row.what, "traffic" | "view") && seen.insert(row.name))
    {
        for (width, height) in [(64, 32), (3840, 2160)] {
            options.start_micros = row.micros.saturating_sub(12_000_000);
            let mut engine = started(screen(width, height), options);
            for step in 0..30 {
                engine.advance_to(step * 871_000);
                assert!(shows_something(&engine.frame()), "{} at {width}x{height}, step {step}", row.name);
            }
        }
    }
    assert!(seen.len() >= 8 + 5 + 13, "{seen:?}");
}

#[test]
fn any_order_of_calls_is_safe_and_damage_keeps_up_with_it() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..60 {
        let (mut engine, mut damage, mut panel) = (Box::new(<Engine>::new()), Damage::new(), Vec::new());
        for _ in 0..12 {
            let bits = random.next_u32();
            let number = I16F16::from_bits(random.next_u32() as i32 >> (bits >> 27));
            let scene = Scene::ALL[(bits >> 16) as usize % 6].name();
            match bits % 6 {
                0 => {
                    engine.start(screen(64 + (bits >> 8) % 200, 64), options(scene));
                }
                1 => engine.advance_to(u64::from(bits >> 10)),
                2 => _ = engine.add_car([number; 2]),
                3 => engine.look((bits & 256 == 0).then(|| Lookout::new([number; 2], number))),
                4 => engine.vehicles(|vehicle| assert!(vehicle.length > 0)),
                _ => engine.set_options(options(&format!("{scene} snow forest right"))),
            }
            let frame = engine.frame();
            let (whole, width) = (pixels(&frame), frame.screen().size().width as i32);
            panel.resize(whole.len(), 0);
            for at in damage.windows(&frame, bits as usize >> 20).flat_map(|window| window.points()) {
                let index = (at.y * width + at.x) as usize;
                panel[index] = whole[index];
            }
            assert!(panel == whole);
        }
    }
}

#[test]
fn a_running_engine_takes_new_options_and_keeps_its_traffic() {
    let vehicles = |engine: &Engine| {
        let mut all = Vec::new();
        engine.vehicles(|vehicle| all.push(vehicle));
        all
    };
    let mut engine = started(screen(160, 128), options("country dry night 5"));
    engine.advance_to(4_000_000);
    let (before, traffic) = (pixels(&engine.frame()), vehicles(&engine));
    engine.set_options(options("country dry day 77"));
    let brightness = |pixels: &[u16]| pixels.iter().map(|&pixel| u32::from(pixel >> 5 & 63)).sum::<u32>();
    assert!(brightness(&pixels(&engine.frame())) > 2 * brightness(&before));
    assert!(vehicles(&engine) == traffic && engine.options().seed == 5);
}

#[test]
fn a_budget_costs_a_busy_picture_shapes_but_few_pixels_and_none_of_its_lamps() {
    for place in ["forest", "skyline", "industry", "bridge"] {
        let [(full, full_shapes), (spare, spare_shapes)] = [0, RP2040_BUDGET].map(|budget| {
            let mut engine =
                started(screen(320, 240).with_budget(budget), options(&format!("road {place} rain night rush 3")));
            engine.advance_to(2_000_000);
            let frame = engine.frame();
            (full_colour(&frame), frame.shapes_used())
        });
        let difference = full.iter().zip(&spare).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>() / full.len();
        let hottest = |rgb: &[u8]| rgb.chunks(3).filter(|pixel| pixel[0] > 235).count();
        assert!(
            spare_shapes < full_shapes * 9 / 10 && difference < 4,
            "{place}: {spare_shapes} of {full_shapes}, {difference}"
        );
        assert!(hottest(&spare) > hottest(&full) * 8 / 10, "{place}: {} of {}", hottest(&spare), hottest(&full));
    }
}

#[test]
fn a_town_looks_like_its_own_region_unless_another_is_chosen() {
    use nightdrive::{Engine, Map, Options, Region, Road};
    const MAP: Map<'static> = Map::new(&[Road::new([-150.0, 0.0], [150.0, 0.0])], &[]).in_region(Region::Us);
    let picture = |set: fn(&mut Options, Region), region: Region| {
        let (mut engine, mut options) = (Box::new(<Engine>::new()), options("street day dry"));
        set(&mut options, region);
        engine.set_map(MAP).unwrap();
        engine.start(screen(160, 120), options);
        engine.advance_to(2_000_000);
        pixels(&engine.frame())
    };
    let own = picture(Options::assume_region, Region::Fr);
    assert!(own == picture(Options::set_region, Region::Us) && own != picture(Options::set_region, Region::Fr));
}
