//! Writes a board and its owner's choices into an image.

use std::ops::Range;

use nightdrive::board::SmallFont;
use nightdrive::{Location, Message, Options, Zone};
use nightdrive_options::Choices;
use nightdrive_setup::{MARKER, Setup};

use crate::{Board, Chip, Error, image};

/// What `info` shows of a board's title.
const TITLE_BYTES: usize = 64;

/// The file that an owner flashes. `template` is the flash of the chip's ready-made image, and `map` a town in its
/// binary form.
pub fn patch(template: &[u8], board: &Board, choices: &Choices, map: Option<&[u8]>) -> Result<Vec<u8>, Error> {
    image::check_image(template, board.chip())?;
    let mut flash = template.to_vec();
    patch_in_place(&mut flash, board, choices, map)?;
    image::package(flash, board.chip())
}

/// Refuses what an image for `board` cannot have.
pub fn check_choices(board: &Board, choices: &Choices) -> Result<(), Error> {
    if !choices.keeps_real_time() {
        return Err(Error::new(
            "an image cannot know when it will be switched on: set the clock from its menu, or with `nightdrive-sim device sync`",
        ));
    }
    if choices.detail.is_some() {
        return Err(Error::new("--detail is for a computer: a board draws all that it has time for"));
    }
    small_font(board.chip(), choices)?;
    board.chip().check(&choices.over(Options::new()))
}

/// The font for the owner's signs, if `chip` has no room for the whole one.
fn small_font(chip: Chip, choices: &Choices) -> Result<Option<SmallFont>, Error> {
    let font = (chip == Chip::Stm32f411).then(|| SmallFont::with(choices.signs.entries().flat_map(Message::letters)));
    font.transpose().map_err(|letter| {
        Error::new(format!(
            "the {} has no room for {letter:?}: it holds {} different letters besides ASCII, or half as many kana",
            chip.name(),
            SmallFont::ROOM
        ))
    })
}

/// Only fills the room that a program keeps for them, which suits an ELF file.
pub fn patch_in_place(program: &mut [u8], board: &Board, choices: &Choices, map: Option<&[u8]>) -> Result<(), Error> {
    check_choices(board, choices)?;
    let defaults = choices.defaults().to_bytes();
    let options = choices.over(Options::new());
    let title = board.title().replace(char::is_control, " ");
    let setup = Setup {
        hardware: board.hardware().clone(),
        title: title[..title.floor_char_boundary(TITLE_BYTES)].trim_end(),
        seed: choices.seed,
        start_micros: options.start_micros,
        zone: options.zone.map(Zone::to_bytes),
        location: options.location.map(Location::to_bytes),
        settings: defaults.as_ref(),
        signs: choices.signs.as_bytes(),
        map: map.unwrap_or_default(),
    };
    let room = find_room(program).ok_or_else(|| Error::new("that is not an image of this release of Nightdrive"))?;
    if let Some(font) = small_font(board.chip(), choices)?
        && let Some(start) = memchr::memmem::find(program, SmallFont::marker())
    {
        program[start..].iter_mut().zip(font.as_bytes()).for_each(|(old, &new)| *old = new);
    }
    let (chip, kib) = (board.chip().name(), room.len() / 1024);
    setup.encode(&mut program[room]).ok_or_else(|| {
        Error::new(format!(
            "the map takes {} bytes, but the {chip} has {kib} KiB for it and the board",
            setup.map.len()
        ))
    })
}

fn find_room(program: &[u8]) -> Option<Range<usize>> {
    let length_at = memchr::memmem::find(program, &MARKER)? + MARKER.len();
    let length = u32::from_le_bytes(*program[length_at..].first_chunk()?);
    let start = length_at + size_of::<u32>();
    Some(start..start.checked_add(length as usize).filter(|&end| end <= program.len())?)
}
