//! What the fuzz targets share.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::board::Rp2040Pools;
use nightdrive::ornament::{Buttons, Ornament, default_options};
use nightdrive::{Engine, Map, MapError, Options, Painter, Scene, Screen};
use nightdrive_boards::{Board, Chip, patch_in_place};
use nightdrive_maps::Town;
use nightdrive_options::Choices;
use nightdrive_setup::{MARKER, SMALL_ROOM_BYTES, Setup};

/// Loads `map` into a Pico's pools, then drives on it and draws it.
pub fn drive_on(map: &Map<'_>) -> Result<(), MapError> {
    let mut engine = Box::new(Engine::new());
    engine.load_map(map)?;
    watch_the_town(&mut engine);
    Ok(())
}

/// Likewise for `town` as it lies in a Pico's flash, where it has a survey.
pub fn drive_from_flash(town: &Town) {
    let bytes = town.to_bytes_within(Chip::Rp2040.map_bytes()).unwrap();
    // SAFETY: only the engine keeps hold of the bytes, and it is dropped before them.
    let flash: &'static [u8] = unsafe { &*std::ptr::from_ref(bytes.as_slice()) };
    let mut engine = Box::new(Engine::new());
    engine.set_map(Map::from_bytes(flash).unwrap()).unwrap();
    watch_the_town(&mut engine);
}

/// From above, and from the street, which shows its names and its home.
fn watch_the_town(engine: &mut Engine<Rp2040Pools>) {
    for scene in [Scene::Town, Scene::Street] {
        let mut options = Options::new();
        (options.scene, options.reckless_percent) = (scene, 50);
        engine.start(Screen::new(160, 128).unwrap(), options);
        engine.advance_to(2_000_000);
        engine.frame();
    }
}

/// An ornament that is not yet started. The targets share its pools, so that its code is compiled once.
pub fn ornament() -> Box<Ornament<Rp2040Pools>> {
    Box::new(Ornament::new())
}

/// An ornament's options, with few enough vehicles to start quickly.
pub fn light_traffic() -> Options {
    let mut options = default_options();
    options.vehicles = Some(24);
    options
}

/// Opens the menu of a started ornament and changes its first item, composing every frame and painting
/// one strip of the last.
pub fn open_the_menu(ornament: &mut Ornament<Rp2040Pools>) {
    for (step, down) in (0..).zip([Buttons::NONE, Buttons::Y, Buttons::Y, Buttons::X, Buttons::X, Buttons::NONE]) {
        ornament.update(step * 50_000, down);
        ornament.frame();
        ornament.cues();
    }
    let frame = ornament.frame();
    let Size { width, height } = frame.screen().size();
    let strip = Rectangle::new(Point::new(0, height as i32 * 3 / 4), Size::new(width, 8));
    Painter::<8>::new().paint(&frame, strip, &mut vec![0; 8 * width as usize]);
}

/// Patches the smallest image, and has `check` look at what its firmware would read.
pub fn patch(board: &Board, choices: &Choices, check: impl FnOnce(Setup<'_>)) {
    let header = [&MARKER[..], &(SMALL_ROOM_BYTES as u32).to_le_bytes()].concat();
    let mut image = [&header[..], &[0xff; SMALL_ROOM_BYTES]].concat();
    patch_in_place(&mut image, board, choices, None).unwrap();
    check(Setup::decode(&image[header.len()..]).unwrap());
}
