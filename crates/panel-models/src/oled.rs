//! The SSD1306 and the SH1106 on I2C or SPI, in page mode.

use std::collections::HashMap;

use crate::Controller::Sh1106;
use crate::{Event, Fault, Model, Module, require};

const ADDRESS: u8 = 0x3c;
const COMMANDS: u8 = 0x00;
const DATA: u8 = 0x40;

pub struct Oled {
    module: Module,
    /// Eight rows of one column in each.
    memory: Vec<Option<u8>>,
    /// The parameter that each command last had.
    registers: HashMap<u8, u8>,
    /// Whether it has been addressed, as only happens on I2C.
    is_i2c: bool,
    /// What the first byte of the message said that the rest are.
    control: Option<u8>,
    /// A command whose parameter has yet to come.
    waiting: Option<u8>,
    page: usize,
    column: usize,
    /// Modules are built so that both must be reversed for an upright picture.
    reversed: [bool; 2],
    inverted: bool,
    on: bool,
}

impl Oled {
    pub fn new(module: Module) -> Self {
        Self {
            module,
            memory: vec![None; module.memory[0] * module.memory[1] / 8],
            registers: HashMap::new(),
            is_i2c: false,
            control: None,
            waiting: None,
            page: 0,
            column: 0,
            reversed: [false; 2],
            inverted: false,
            on: false,
        }
    }

    fn command(&mut self, byte: u8) -> Result<(), Fault> {
        if let Some(command) = self.waiting.take() {
            self.registers.insert(command, byte);
            return Ok(());
        }
        let (low, is_sh1106) = (usize::from(byte & 0xf), self.module.controller == Sh1106);
        match byte {
            0x00..=0x0f => self.column = self.column & 0xf0 | low,
            0x10..=0x1f => self.column = self.column & 0x0f | low << 4,
            0xb0..=0xb7 => self.page = low,
            0xa0 | 0xa1 => self.reversed[0] = byte == 0xa1,
            0xc0 | 0xc8 => self.reversed[1] = byte == 0xc8,
            0xa6 | 0xa7 => self.inverted = byte == 0xa7,
            0xae | 0xaf => self.on = byte == 0xaf,
            0x40 | 0xa4 => {}
            0x81 | 0xa8 | 0xad | 0xd3 | 0xd5 | 0xd9 | 0xda | 0xdb => self.waiting = Some(byte),
            0x20 | 0x8d if !is_sh1106 => self.waiting = Some(byte),
            _ => return Err(format!("the {:?} has no use for command {byte:02x}", self.module.controller)),
        }
        Ok(())
    }

    fn data(&mut self, byte: u8) -> Result<(), Fault> {
        let columns = self.module.memory[0];
        require!(self.waiting.is_none(), "data came in place of a parameter");
        require!(self.registers.get(&0x20).is_none_or(|&mode| mode == 2), "it is not in page mode");
        require!(self.column < columns, "data ran off the end of a page");
        require!(self.page < self.module.size[1] / 8, "data came for a page that is not shown");
        let column = if self.reversed[0] { self.column } else { columns - 1 - self.column };
        self.memory[self.page * columns + column] = Some(byte);
        self.column += 1;
        Ok(())
    }
}

impl Model for Oled {
    fn feed(&mut self, event: Event) -> Result<(), Fault> {
        match (event, self.control) {
            (Event::Address(address), _) => {
                require!(address == ADDRESS, "nothing answers at {address:02x}");
                self.is_i2c = true;
            }
            (Event::Command(byte), _) if !self.is_i2c => self.command(byte)?,
            (Event::Data(byte), _) if !self.is_i2c => self.data(byte)?,
            (Event::Data(control @ (COMMANDS | DATA)), None) => self.control = Some(control),
            (Event::Data(byte), Some(COMMANDS)) => self.command(byte)?,
            (Event::Data(byte), Some(_)) => self.data(byte)?,
            (Event::Data(_) | Event::Command(_), _) => return Err(format!("{event:02x?} cannot start a message")),
            (Event::Release, _) => self.control = None,
            (Event::Time(_) | Event::Reset(_), _) => {}
        }
        Ok(())
    }

    fn is_on(&self) -> bool {
        self.on
    }

    fn picture(&self) -> Result<Vec<u16>, Fault> {
        let Module { memory: [columns, _], size: [width, height], offset: [left, _], .. } = self.module;
        let supply = if self.module.controller == Sh1106 { (0xad, 0x8b) } else { (0x8d, 0x14) };
        // As u8g2 has them.
        let current = (width == 72).then_some((0xad, 0x30));
        for (command, value) in [supply, (0xa8, height as u8 - 1), (0xda, 0x12)].into_iter().chain(current) {
            require!(self.registers.get(&command) == Some(&value), "register {command:02x} must hold {value:02x}");
        }
        let pixel = |index: usize| {
            let row = if self.reversed[1] { index / width } else { height - 1 - index / width };
            let is_set = self.memory[row / 8 * columns + left + index % width]? >> (row % 8) & 1 == 1;
            Some(if is_set == self.inverted { 0 } else { u16::MAX })
        };
        (0..width * height)
            .map(pixel)
            .collect::<Option<_>>()
            .ok_or_else(|| "part of the glass has never been written".into())
    }
}
