//! A program written against release 0.1.0, which uses the whole of that release's public API.
//!
//! This folder never changes: if it stops compiling or passing, someone's firmware has broken too. It pins no picture
//! and no traffic, since those may improve.
#![allow(deprecated)]

mod stored;
mod types;

use std::ops::{Deref, DerefMut};

use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixed::types::I16F16;
use nightdrive::ornament::{Buttons, Ornament, Settings};
use nightdrive::sound::{Cues, SAMPLE_RATE, Synth};
use nightdrive::{
    Damage, Drivers, Engine, Frame, Junction, Lookout, Map, MapError, Memory, Options, Painter, Pool, Road, Sample,
    Scene, Screen, Side, TimeOfDay, Traffic, Weather, is_lit,
};

const SIZE: Size = Size::new(160, 128);
const PIXELS: usize = (SIZE.width * SIZE.height) as usize;

const LOLLIPOP: Map<'static> = Map::new(
    &[
        Road::new([-120.0, 0.0], [0.0, 0.0]),
        Road::new([0.0, 0.0], [0.0, -120.0]),
        Road::new([0.0, 0.0], [120.0, 0.0]).curve([40.0, 0.0], [80.0, 20.0]).limit(20),
    ],
    &[Junction::signals([0.0, 0.0]), Junction::roundabout([120.0, 0.0])],
);

/// A user's own memory, with only the items that the release required.
struct Heap;

impl Memory for Heap {
    type Vehicles<T> = Growing<T>;
    type Shapes<T> = Growing<T>;
    type Town<T> = Growing<T>;
    type City<T> = Growing<T>;
    type Grid<T> = heapless::Vec<T, 2048>;
}

struct Growing<T>(Vec<T>);

impl<T> Pool<T> for Growing<T> {
    const EMPTY: Self = Self(Vec::new());
    const CAPACITY: usize = usize::MAX;

    fn add(&mut self, item: T) -> bool {
        self.0.push(item);
        true
    }

    fn shorten(&mut self, length: usize) {
        self.0.truncate(length);
    }
}

impl<T> Deref for Growing<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Growing<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// A user's own display driver.
struct Display(Vec<u16>);

impl OriginDimensions for Display {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Display {
    type Color = Rgb565;
    type Error = Point;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Point> {
        for Pixel(point, colour) in pixels {
            if !self.bounding_box().contains(point) {
                return Err(point);
            }
            self.0[(point.y * SIZE.width as i32 + point.x) as usize] = RawU16::from(colour).into_inner();
        }
        Ok(())
    }
}

fn screen() -> Screen {
    Screen::new(SIZE.width, SIZE.height).unwrap()
}

fn started(scene: Scene) -> Box<Engine<Heap>> {
    let mut options = Options::new();
    options.scene = scene;
    let mut engine = Box::new(Engine::new());
    engine.start(screen(), options);
    engine
}

fn painted(frame: &Frame<'_>) -> Vec<u16> {
    let mut pixels = vec![0; PIXELS];
    Painter::<8>::new().paint(frame, Rectangle::new(Point::zero(), SIZE), &mut pixels);
    pixels
}

fn vehicles(engine: &Engine<Heap>) -> Vec<Sample> {
    let mut samples = Vec::new();
    engine.vehicles(|sample| samples.push(sample));
    samples
}

#[test]
fn the_default_engine_draws_on_any_display() {
    let mut options = Options::default();
    options.scene = Scene::Drive;
    options.seed = 7u32;
    options.weather = Weather::Rain;
    options.time = TimeOfDay::Night;
    options.traffic = Traffic::Rush;
    options.keep = Side::Right;
    options.calm = true;
    options.start_micros = 90_000_000u64;
    options.vehicles = Some(60u32);
    options.reckless_percent = 0u8;

    let mut engine: Box<Engine> = Box::default();
    engine.start(screen(), options);
    engine.advance_to(500_000u64);
    let mut display = Display(vec![0; PIXELS]);
    engine.frame().draw(&mut display).unwrap();

    let frame: Frame<'_> = engine.frame();
    assert_eq!(frame.screen(), screen());
    assert!(display.0 == painted(&frame));
    assert!(display.0.iter().any(|&pixel| pixel != display.0[0]));
}

#[test]
fn sending_only_the_damaged_windows_keeps_a_panel_right() {
    for scene in [Scene::Drive, Scene::Classic, Scene::Overhead, Scene::Town, Scene::City, Scene::Tour] {
        let mut engine = started(scene);
        let mut damage = Damage::new();
        let mut painter = Painter::<3>::default();
        let mut panel = Display(vec![0xdead; PIXELS]);
        let mut buffer = [0u16; 1024];
        for step in 0..4 {
            if step == 2 {
                panel.0.fill(0xbeef);
                damage.invalidate();
            }
            engine.advance_to(step * 100_000);
            let frame = engine.frame();
            for window in damage.windows(&frame, buffer.len()) {
                painter.paint_into(&frame, window, || &mut buffer[..]);
                panel.fill_contiguous(&window, buffer.iter().map(|&pixel| RawU16::new(pixel).into())).unwrap();
            }
            assert!(panel.0 == painted(&frame), "{scene}, frame {step}");
        }
    }
}

#[test]
fn black_is_never_lit_and_white_always_is() {
    assert!((0..16i32).all(|at| is_lit(0xffffu16, at % 4, at / 4) && !is_lit(0, at % 4, at / 4)));
}

#[test]
fn vehicles_can_be_observed() {
    let samples = vehicles(&started(Scene::Drive));
    assert!(samples.iter().any(|sample| sample.kind == "car" && sample.lane == Some(1)));
    for Sample { id, kind, x, y, heading, speed, length, width, lane, indicator, braking, .. } in samples {
        let _: (u32, &'static str, [I16F16; 4]) = (id, kind, [x, y, heading, speed]);
        let _: (Option<i8>, Option<Side>, bool) = (lane, indicator, braking);
        assert!(length > width && width > I16F16::ZERO);
    }
}

#[test]
fn a_town_takes_a_map_a_car_and_a_camera() {
    let needed: usize = LOLLIPOP.check().unwrap();
    assert!((3..=Map::MAX_ROADS).contains(&needed));
    let mut engine = started(Scene::Town);
    let outcome: Result<(), MapError> = engine.set_map(LOLLIPOP);
    assert_eq!(outcome, Ok(()));

    let id: u32 = engine.add_car([I16F16::from_num(-60), I16F16::from_num(30)]).unwrap();
    assert!(vehicles(&engine).iter().any(|sample| sample.id == id));

    let own_camera = painted(&engine.frame());
    let mut lookout = Lookout::new([I16F16::ZERO; 2], I16F16::ONE);
    lookout.centre = [I16F16::from_num(40), I16F16::ZERO];
    lookout.pixels_per_metre = I16F16::from_num(0.5);
    lookout.overlay = true;
    engine.look(Some(lookout));
    assert!(painted(&engine.frame()) != own_camera);
    engine.look(None);
    assert!(painted(&engine.frame()) == own_camera);
}

#[test]
fn a_faulty_map_names_its_road() {
    let roads = [Road::new([0.0, 0.0], [90.0, 0.0]), Road::new([0.0, 50.0], [0.0, 50.0])];
    let MapError { road, other_road, junction, .. } = Map::new(&roads, &[]).check().unwrap_err();
    assert_eq!([road, other_road, junction], [Some(1usize), None, None]);
}

#[test]
fn the_citys_drivers_can_be_shared_out() {
    fn in_halves(drivers: Drivers<'_>) {
        match drivers.split() {
            (all, None) => all.drive(),
            (first, Some(second)) => std::thread::scope(|scope| {
                scope.spawn(|| in_halves(first));
                in_halves(second);
            }),
        }
    }
    let mut alone = started(Scene::City);
    let mut shared = started(Scene::City);
    shared.spread_with(in_halves);
    alone.advance_to(500_000);
    shared.advance_to(500_000);
    assert!(!vehicles(&alone).is_empty() && vehicles(&alone) == vehicles(&shared));
}

#[test]
fn an_ornament_obeys_a_button_plays_and_saves() {
    let mut settings = Settings::new();
    settings.volume = Settings::LOUDEST;
    let mut ornament: Box<Ornament<Heap>> = Box::default();
    ornament.start(screen(), Options::new(), settings, Buttons::NONE);
    let _: &mut Engine<Heap> = ornament.engine();

    let mut synth = Synth::new();
    synth.cue(Cues::default());
    assert!(synth.is_silent());
    let mut samples = [0i16; SAMPLE_RATE as usize / 10];
    let mut saves: Vec<Settings> = Vec::new();
    for tenth in 0..=80u64 {
        ornament.update(tenth * 100_000, if (10..12).contains(&tenth) { Buttons::A } else { Buttons::NONE });
        saves.extend(ornament.take_unsaved());
        synth.cue(ornament.cues());
        synth.fill(&mut samples);
    }

    assert_eq!(ornament.settings().scene, Some(Scene::Classic));
    assert_eq!(saves.last(), Some(&ornament.settings()));
    assert_eq!(ornament.journey_micros(), 8_000_000u64);
    assert!(!ornament.is_asleep() && ornament.backlight() > 0u16);
    assert!(!synth.is_silent() && samples.iter().any(|&sample| sample != 0));
    assert!(painted(&ornament.frame()).iter().any(|&pixel| pixel != 0));
}
