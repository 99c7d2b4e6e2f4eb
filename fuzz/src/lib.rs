//! What the fuzz targets share.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::ornament::{Buttons, Ornament};
use nightdrive::{Engine, Map, MapError, Memory, Options, Painter, Scene, Screen};
use nightdrive_boards::{Board, patch_in_place};
use nightdrive_options::Choices;
use nightdrive_setup::{MARKER, SMALL_ROOM_BYTES, Setup};

/// Loads `map` into a board's pools, then drives on it and draws it.
pub fn drive_on(map: &Map<'_>) -> Result<(), MapError> {
    let mut options = Options::new();
    options.scene = Scene::Town;
    options.reckless_percent = 50;
    let mut engine = Box::new(<Engine>::new());
    engine.load_map(map)?;
    engine.start(Screen::new(160, 128).unwrap(), options);
    engine.advance_to(4_000_000);
    engine.frame();
    Ok(())
}

/// Opens the menu of a started ornament and changes its first item, composing every frame and painting
/// one strip of the last.
pub fn open_the_menu(ornament: &mut Ornament<impl Memory>) {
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
