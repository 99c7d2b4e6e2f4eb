//! Boards, towns and images.

use nightdrive::board::{LargePools, Rp2040Pools, Stm32f411Pools};
use nightdrive::ornament::{Buttons, Ornament, Settings, default_options};
use nightdrive::{Map, Memory, Screen};
use nightdrive_boards::{Chip, Controller, PoolSize, READY_MADE};
use nightdrive_host::{Depth, Heap};
use nightdrive_maps::Town;
use nightdrive_options::Choices;
use wasm_bindgen::prelude::*;

use crate::{options, player::Player};

#[wasm_bindgen(js_name = readyMade)]
pub fn ready_made() -> Vec<String> {
    READY_MADE.iter().map(|&(name, _)| name.into()).collect()
}

#[wasm_bindgen(js_name = readyMadeFile)]
pub fn ready_made_file(name: &str) -> Result<String, JsError> {
    let found = READY_MADE.iter().find(|(known, _)| *known == name);
    found.map(|&(_, text)| text.into()).ok_or_else(|| JsError::new(&format!("there is no board called '{name}'")))
}

#[wasm_bindgen]
pub fn chips() -> Vec<String> {
    Chip::ALL.iter().map(|chip| chip.name().into()).collect()
}

#[wasm_bindgen]
pub fn controllers() -> Vec<String> {
    Controller::ALL.iter().map(|controller| controller.name().into()).collect()
}

/// A board file that has passed its checks.
#[wasm_bindgen(getter_with_clone)]
pub struct Board {
    board: nightdrive_boards::Board,
    pub title: String,
    pub chip: String,
    /// The stem of the chip's ready-made image.
    #[wasm_bindgen(js_name = chipId)]
    pub chip_id: String,
    /// Of the file that is flashed.
    pub extension: String,
    pub controller: String,
    pub width: u32,
    pub height: u32,
    pub round: bool,
    pub buttons: u8,
    pub signals: Vec<String>,
    /// One for each signal.
    pub pins: Vec<String>,
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, JsError> {
        let board = nightdrive_boards::Board::parse(text)?;
        let (signals, pins) = board.wiring().into_iter().map(|(signal, pin)| (signal.to_owned(), pin)).unzip();
        Ok(Self {
            title: board.title().into(),
            chip: board.chip().name().into(),
            chip_id: board.chip().id(),
            extension: board.chip().extension().into(),
            controller: board.controller().name().into(),
            width: board.screen().size().width,
            height: board.screen().size().height,
            round: board.screen().is_round(),
            buttons: board.buttons(),
            signals,
            pins,
            board,
        })
    }

    /// Starts it as its image would at the first power-on.
    pub fn start(&self, words: Vec<String>, map: Option<String>) -> Result<Player, JsError> {
        let choices = options::read(&words)?;
        let map = self.map_bytes(map)?;
        match self.board.chip().pools() {
            PoolSize::Rp2040 => self.start_in::<Rp2040Pools>(&choices, map),
            PoolSize::Stm32f411 => self.start_in::<Stm32f411Pools>(&choices, map),
            _ => self.start_in::<LargePools>(&choices, map),
        }
    }

    /// The file to flash, from the chip's ready-made image.
    pub fn image(&self, template: &[u8], words: Vec<String>, map: Option<String>) -> Result<Vec<u8>, JsError> {
        Ok(nightdrive_boards::patch(template, &self.board, &options::read(&words)?, self.map_bytes(map)?.as_deref())?)
    }

    fn map_bytes(&self, map: Option<String>) -> Result<Option<Vec<u8>>, JsError> {
        let bytes = map.map(|text| Town::parse(text.as_bytes())?.to_bytes_within(self.board.chip().map_bytes()));
        Ok(bytes.transpose()?)
    }

    fn start_in<M: Memory + 'static>(&self, choices: &Choices, map: Option<Vec<u8>>) -> Result<Player, JsError> {
        let mut ornament = Box::<Ornament<M>>::default();
        if let Some(bytes) = map {
            ornament.engine().set_map(Map::from_bytes(nightdrive_host::as_in_flash(&bytes))?)?;
        }
        ornament.set_defaults(choices.defaults());
        ornament.set_button_count(self.buttons);
        ornament.start(self.board.screen(), choices.over(default_options()), Settings::new(), Buttons::NONE);
        Ok(Player::new(ornament, Depth::Panel))
    }
}

/// As [`start`](crate::player::start), with a town of one's own.
#[wasm_bindgen(js_name = startInTown)]
pub fn start_in_town(
    words: Vec<String>,
    width: u32,
    height: u32,
    clock_millis: u32,
    map: &str,
) -> Result<Player, JsError> {
    let mut ornament = Box::<Ornament<Heap>>::default();
    ornament.engine().load_map(&Town::parse(map.as_bytes())?.map())?;
    Ok(Player::in_a_window(ornament, &options::read(&words)?, Screen::new(width, height)?, clock_millis))
}

/// Throws if the map is faulty. A board may still leave out some of the scenery of one that fits.
#[wasm_bindgen(js_name = fitsABoard)]
pub fn fits_a_board(map: &str) -> Result<bool, JsError> {
    Ok(Town::parse(map.as_bytes())?.to_bytes_within(usize::MAX).is_ok())
}
