//! The programs that `docs/embedding.md` and `docs/maps.md` show or describe, through the public API alone.

use std::error::Error;

use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use nightdrive::board::Rp2040Pools;
use nightdrive::ornament::{Buttons, Ornament, Settings};
use nightdrive::sound::{SAMPLE_RATE, Synth};
use nightdrive::{Damage, DisplayList, Engine, Frame, Junction, Map, Options, Painter, Road, Scene, Screen, Static};

const SIZE: Size = Size::new(160, 128);
const PIXELS: usize = (SIZE.width * SIZE.height) as usize;

/// A reader's own display driver.
struct Display(Vec<u16>);

impl OriginDimensions for Display {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Display {
    type Color = Rgb565;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Self::Error> {
        for Pixel(point, colour) in pixels {
            if !self.bounding_box().contains(point) {
                return Err("a pixel is off the screen");
            }
            self.0[(point.y * SIZE.width as i32 + point.x) as usize] = RawU16::from(colour).into_inner();
        }
        Ok(())
    }
}

/// A reader's own flash driver.
struct Flash(Vec<u8>);

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 256;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.0[from as usize..to as usize].fill(0xff);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.0[offset as usize..].iter_mut().zip(bytes).for_each(|(cell, byte)| *cell &= byte);
        Ok(())
    }
}

fn screen() -> Screen {
    Screen::new(SIZE.width, SIZE.height).unwrap()
}

fn started(scene: Scene) -> Box<Engine<Rp2040Pools>> {
    let mut options = Options::new();
    options.scene = scene;
    let mut engine = Box::new(Engine::new());
    engine.start(screen(), options);
    engine
}

fn painted(frame: &Frame<'_>) -> Vec<u16> {
    let mut pixels = vec![0; PIXELS];
    Painter::<8>::new().paint(frame, Rectangle::new(Point::zero(), SIZE), &mut pixels);
    assert!(pixels.iter().any(|&pixel| pixel != pixels[0]), "the picture is blank");
    pixels
}

#[test]
fn on_any_display() -> Result<(), Box<dyn Error>> {
    let mut display = Display(vec![0; PIXELS]);

    let mut engine: Engine = Engine::new();
    engine.start(Screen::new(160, 128)?, Options::new());
    for micros_since_start in [0, 500_000] {
        engine.advance_to(micros_since_start);
        engine.frame().draw(&mut display)?;
    }

    assert!(display.0 == painted(&engine.frame()));
    Ok(())
}

#[test]
fn at_full_speed() {
    for &scene in Scene::ALL {
        let mut engine = started(scene);
        let mut display = Display(vec![0xdead; PIXELS]);
        let mut buffer = [0u16; 1024];

        let (mut damage, mut painter) = (Damage::new(), Painter::<8>::new());
        for tenth in 20..24 {
            engine.advance_to(tenth * 100_000);
            let frame = engine.frame();
            for window in damage.windows(&frame, buffer.len()) {
                painter.paint(&frame, window, &mut buffer);
                display.fill_contiguous(&window, buffer.iter().map(|&pixel| RawU16::new(pixel).into())).unwrap();
            }

            assert!(display.0 == painted(&frame), "{scene}, at {tenth} tenths of a second");
        }
    }
}

#[test]
fn on_several_cores() {
    let mut engine: Box<Engine<Static<400, 0>>> = Box::default();
    let mut list: Box<DisplayList<Rp2040Pools>> = Box::default();
    engine.start(screen(), Options::new());
    engine.compose(&mut list);
    let mut pixels = vec![0; PIXELS];
    std::thread::scope(|cores| {
        for (half, pixels) in (0..).zip(pixels.chunks_mut(PIXELS / 2)) {
            let (frame, size) = (list.frame(), Size::new(SIZE.width, SIZE.height / 2));
            let window = Rectangle::new(Point::new(0, half * size.height as i32), size);
            cores.spawn(move || Painter::<8>::new().paint(&frame, window, pixels));
        }
        engine.advance_to(100_000);
    });

    assert!(pixels == painted(&started(Scene::Drive).frame()));
}

#[test]
fn the_whole_ornament() {
    let mut flash = Flash(include_bytes!("../src/ornament/samples/flash-v1.bin").to_vec());
    let mut ornament: Box<Ornament> = Box::default();
    let mut synth = Synth::new();
    let mut samples = [0i16; SAMPLE_RATE as usize / 10];

    ornament.start(screen(), Options::new(), Settings::load_blocking(&mut flash, 0..512), Buttons::NONE);
    for tenth in 0..=80 {
        ornament.update(tenth * 100_000, if (10..12).contains(&tenth) { Buttons::A } else { Buttons::NONE });
        if let Some(settings) = ornament.take_unsaved() {
            settings.save_blocking(&mut flash, 0..512).unwrap();
        }
        synth.cue(ornament.cues());
        synth.fill(&mut samples);
    }

    assert!(!ornament.is_asleep() && ornament.backlight() > 0 && ornament.settings().panel.inverted);
    assert!(samples.iter().any(|&sample| sample != 0));
    assert_eq!(Settings::load_blocking(&mut flash, 0..512).scene, Some(Scene::Street), "A goes on from the saved tour");
}

#[test]
fn a_town_of_ones_own() {
    const LOLLIPOP: Map<'static> =
        Map::new(&[Road::new([0.0, 0.0], [120.0, 0.0]).limit(20)], &[Junction::roundabout([120.0, 0.0])]);
    let [mut built_in, mut in_flash, mut copied] = [Scene::Town; 3].map(started);

    in_flash.set_map(LOLLIPOP).unwrap();
    copied.load_map(&LOLLIPOP).unwrap();

    assert!(painted(&in_flash.frame()) == painted(&copied.frame()));
    assert!(painted(&in_flash.frame()) != painted(&built_in.frame()));
}
