//! The colour controllers, which share the MIPI display command set.

use std::collections::HashMap;

use crate::Controller::{Gc9a01, Ili9341, Ili9488, St7789, St7796};
use crate::{Event, Fault, Model, Module, REFRESH_MICROS, require};

const NOP: u8 = 0x00;
const SOFT_RESET: u8 = 0x01;
const SLEEP_IN: u8 = 0x10;
const SLEEP_OUT: u8 = 0x11;
const NORMAL_MODE: u8 = 0x13;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_OFF: u8 = 0x28;
const DISPLAY_ON: u8 = 0x29;
const SET_COLUMNS: u8 = 0x2a;
const SET_ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;
const TEARING_ON: u8 = 0x35;
const ADDRESS_MODE: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3a;
/// Locks and unlocks the ST7796's registers from B0 up.
const COMMAND_SET: u8 = 0xf0;

/// The bits of [`ADDRESS_MODE`].
const REVERSE_ROWS: u8 = 0x80;
const REVERSE_COLUMNS: u8 = 0x40;
const EXCHANGE: u8 = 0x20;
const REFRESH_UPWARDS: u8 = 0x10;
const BGR: u8 = 0x08;

const MILLI: u64 = 1000;
/// An ST7789's two porches, which come between the tearing pin's rise and the first line.
const BLANK_LINES: u64 = 24;

/// Where pixels are going. Both ends of each range are included.
#[derive(Clone, Copy)]
struct Window {
    columns: [usize; 2],
    rows: [usize; 2],
    mode: u8,
    is_16_bit: bool,
    written: usize,
}

impl Window {
    /// Where the next pixel lands.
    fn next(&self) -> (usize, usize) {
        let width = self.columns[1] - self.columns[0] + 1;
        (self.columns[0] + self.written % width, self.rows[0] + self.written / width)
    }
}

pub struct Lcd {
    module: Module,
    memory: Vec<Option<u16>>,
    /// The parameters that each command last had.
    registers: HashMap<u8, Vec<u8>>,
    micros: u64,
    in_reset: bool,
    reset_micros: Option<u64>,
    sleep_changed_micros: Option<u64>,
    /// The last two commands, the later second.
    commands: [u8; 2],
    parameters: Vec<u8>,
    writing: Option<Window>,
    awake: bool,
    on: bool,
    inverted: bool,
    /// The first and the last refresh to bring part of this frame to the glass.
    refreshes: Option<[u64; 2]>,
    torn_frames: u32,
}

impl Lcd {
    pub fn new(module: Module) -> Self {
        Self {
            module,
            memory: vec![None; module.memory[0] * module.memory[1]],
            registers: HashMap::new(),
            micros: 0,
            in_reset: false,
            reset_micros: None,
            sleep_changed_micros: None,
            commands: [NOP; 2],
            parameters: Vec::new(),
            writing: None,
            awake: false,
            on: false,
            inverted: false,
            refreshes: None,
            torn_frames: 0,
        }
    }

    fn reset(&mut self) {
        let memory = std::mem::take(&mut self.memory);
        *self = Self { memory, micros: self.micros, reset_micros: Some(self.micros), ..Self::new(self.module) };
    }

    fn begin(&mut self, command: u8) -> Result<(), Fault> {
        self.end_command()?;
        let is_gc9a01 = self.module.controller == Gc9a01;
        // LovyanGFX pull request 397: it goes blank or flickers.
        require!(!(is_gc9a01 && command == NOP), "the GC9A01 has no NOP");
        require!(!(is_gc9a01 && command == 0x70), "70 makes noise on some GC9A01s, as Adafruit found");
        let is_locked = self.module.controller == St7796 && self.byte(COMMAND_SET) != 0x96;
        require!(!(is_locked && (0xb0..COMMAND_SET).contains(&command)), "{command:02x} came while it was locked");
        let since = |micros: Option<u64>| micros.map_or(u64::MAX, |micros| self.micros - micros);
        let wait = |is_long: bool| if is_long { 120 * MILLI } else { 5 * MILLI };
        require!(self.reset_micros.is_some() || command == SOFT_RESET, "{command:02x} came before any reset");
        require!(since(self.reset_micros) >= wait(command == SLEEP_OUT), "{command:02x} came too soon after a reset");
        let changes_sleep = matches!(command, SLEEP_IN | SLEEP_OUT);
        require!(
            since(self.sleep_changed_micros) >= wait(changes_sleep),
            "{command:02x} came too soon after sleep changed"
        );
        match command {
            SOFT_RESET => self.reset(),
            SLEEP_IN | SLEEP_OUT => {
                self.awake = command == SLEEP_OUT;
                self.sleep_changed_micros = Some(self.micros);
            }
            INVERSION_OFF | INVERSION_ON => self.inverted = command == INVERSION_ON,
            DISPLAY_OFF | DISPLAY_ON => self.on = command == DISPLAY_ON,
            WRITE_MEMORY => {
                // TFT_eSPI issue 1013: it misplaces pixels if an unchanged range is left out.
                require!(
                    !is_gc9a01 || self.commands == [SET_COLUMNS, SET_ROWS],
                    "the GC9A01 needs both ranges every time"
                );
                let is_16_bit = self.byte(PIXEL_FORMAT) & 7 == 5;
                require!(!(self.module.controller == Ili9488 && is_16_bit), "the ILI9488 has no 16-bit SPI");
                let (columns, rows) = (self.range(SET_COLUMNS)?, self.range(SET_ROWS)?);
                self.writing = Some(Window { columns, rows, mode: self.byte(ADDRESS_MODE), is_16_bit, written: 0 });
            }
            _ => {}
        }
        self.commands = [self.commands[1], command];
        Ok(())
    }

    /// Checks that the command that is open had all that it needs.
    fn end_command(&mut self) -> Result<(), Fault> {
        let (command, parameters) = (self.commands[1], std::mem::take(&mut self.parameters));
        let expected = match command {
            NOP | SOFT_RESET | SLEEP_IN | SLEEP_OUT | NORMAL_MODE => Some(0),
            INVERSION_OFF | INVERSION_ON | DISPLAY_OFF | DISPLAY_ON => Some(0),
            SET_COLUMNS | SET_ROWS => Some(4),
            WRITE_MEMORY => Some(0),
            TEARING_ON | ADDRESS_MODE | PIXEL_FORMAT => Some(1),
            _ => None,
        };
        require!(expected.is_none_or(|count| count == parameters.len()), "{command:02x} ended with {parameters:02x?}");
        self.registers.insert(command, parameters);
        self.check_the_window_is_full()?;
        self.writing = None;
        Ok(())
    }

    /// The GC9A01 does not reliably carry on with a write that was left unfinished.
    fn check_the_window_is_full(&self) -> Result<(), Fault> {
        if let (Gc9a01, Some(window)) = (self.module.controller, self.writing) {
            require!(window.next().1 > window.rows[1], "the GC9A01 was left partway through a window");
        }
        Ok(())
    }

    fn data(&mut self, byte: u8) -> Result<(), Fault> {
        self.parameters.push(byte);
        let Some(window) = self.writing else { return Ok(()) };
        let pixel = match self.parameters[..] {
            [high, low] if window.is_16_bit => u16::from_be_bytes([high, low]),
            [red, green, blue] => u16::from(red >> 3) << 11 | u16::from(green >> 2) << 5 | u16::from(blue >> 3),
            _ => return Ok(()),
        };
        self.parameters.clear();
        let (x, y) = window.next();
        require!(y <= window.rows[1], "more pixels came than the window holds");
        let cell = self.cell(window.mode, x, y).ok_or_else(|| format!("{x}, {y} is outside the memory"))?;
        self.memory[cell] = Some(pixel);
        let refresh = self.next_refresh_of(cell, window.mode);
        let [first, last] = self.refreshes.unwrap_or([refresh; 2]);
        self.refreshes = Some([first.min(refresh), last.max(refresh)]);
        self.writing = Some(Window { written: window.written + 1, ..window });
        Ok(())
    }

    /// The number of the next refresh that will read `cell`.
    fn next_refresh_of(&self, cell: usize, mode: u8) -> u64 {
        let [columns, rows] = self.module.memory;
        let line = if mode & REFRESH_UPWARDS == 0 { cell / columns } else { rows - 1 - cell / columns };
        let read_micros = (BLANK_LINES + line as u64) * REFRESH_MICROS / (BLANK_LINES + rows as u64);
        (self.micros + REFRESH_MICROS - read_micros) / REFRESH_MICROS
    }

    fn byte(&self, command: u8) -> u8 {
        self.registers.get(&command).and_then(|bytes| bytes.first().copied()).unwrap_or(0)
    }

    fn range(&self, command: u8) -> Result<[usize; 2], Fault> {
        let Some(&[a, b, c, d]) = self.registers.get(&command).map(Vec::as_slice) else {
            return Err(format!("pixels came before {command:02x}"));
        };
        let [first, last] = [[a, b], [c, d]].map(|bytes| usize::from(u16::from_be_bytes(bytes)));
        require!(first <= last, "{command:02x} runs backwards");
        Ok([first, last])
    }

    /// Where in memory an address lands: exchanged, and then each physical axis reversed.
    fn cell(&self, mode: u8, x: usize, y: usize) -> Option<usize> {
        let [columns, rows] = self.module.memory;
        let (column, row) = if mode & EXCHANGE == 0 { (x, y) } else { (y, x) };
        let (from_the_right, from_the_bottom) = (columns.checked_sub(column + 1)?, rows.checked_sub(row + 1)?);
        let column = if mode & REVERSE_COLUMNS == 0 { column } else { from_the_right };
        Some(column + columns * if mode & REVERSE_ROWS == 0 { row } else { from_the_bottom })
    }

    /// What the makers' own start-up code sends, and without which the picture is poor.
    fn check_the_start_up(&self) -> Result<(), Fault> {
        let needed: &[(u8, &[u8])] = match self.module.controller {
            St7789 => &[(0xb0, &[0x00, 0xc0])],
            Gc9a01 => &[(0xdf, &[0x21, 0x0c, 0x02]), (0xed, &[0x1b, 0x0b])],
            Ili9341 => &[
                (0xc0, &[0x21]),
                (0xc1, &[0x12]),
                (0xc5, &[0x32, 0x3c]),
                (0xc7, &[0xc1]),
                (0xe0, &[0x0f]),
                (0xe1, &[0x00]),
            ],
            St7796 => &[(0xc1, &[0x06]), (0xc2, &[0xa7]), (0xc5, &[0x18]), (0xe0, &[0xf0]), (0xe1, &[0xe0])],
            Ili9488 => &[
                (0xc0, &[0x17, 0x15]),
                (0xc1, &[0x41]),
                (0xc5, &[0x00, 0x12, 0x80]),
                (0xe0, &[0x00, 0x03]),
                (0xe1, &[0x00, 0x16]),
            ],
            _ => &[],
        };
        for (command, start) in needed {
            let sent = self.registers.get(command);
            require!(sent.is_some_and(|sent| sent.starts_with(start)), "register {command:02x} holds {sent:02x?}");
        }
        Ok(())
    }
}

impl Model for Lcd {
    fn feed(&mut self, event: Event) -> Result<(), Fault> {
        match event {
            Event::Time(micros) => self.micros = micros,
            // The pin has that level already.
            Event::Reset(high) if high != self.in_reset => {}
            Event::Reset(high) => {
                require!(
                    !high || self.reset_micros.is_some_and(|low| self.micros - low >= 10),
                    "the reset pulse is too short"
                );
                self.reset();
                self.in_reset = !high;
            }
            Event::Command(_) | Event::Data(_) if self.in_reset => return Err("a byte came during a reset".into()),
            Event::Command(command) => self.begin(command)?,
            Event::Data(byte) => self.data(byte)?,
            Event::Address(_) => return Err("it is not on I2C".into()),
            Event::Release => {
                self.check_the_window_is_full()?;
                self.torn_frames += u32::from(self.refreshes.take().is_some_and(|[first, last]| first != last));
            }
        }
        Ok(())
    }

    fn is_on(&self) -> bool {
        self.awake && self.on
    }

    fn torn_frames(&self) -> Option<u32> {
        self.registers.contains_key(&TEARING_ON).then_some(self.torn_frames)
    }

    fn picture(&self) -> Result<Vec<u16>, Fault> {
        self.check_the_start_up()?;
        let Module { memory: [columns, rows], size, offset, upright, inverted, .. } = self.module;
        let (across, down) = if upright & EXCHANGE == 0 { (columns, rows) } else { (rows, columns) };
        let on_glass = |cell: &usize| {
            (cell % columns).wrapping_sub(offset[0]) < size[0] && (cell / columns).wrapping_sub(offset[1]) < size[1]
        };
        let is_swapped = (self.byte(ADDRESS_MODE) ^ upright) & BGR != 0;
        let seen = |pixel: u16| {
            let pixel = if is_swapped { pixel << 11 | pixel & 0x07e0 | pixel >> 11 } else { pixel };
            if self.inverted == inverted { pixel } else { !pixel }
        };
        let cells = (0..across * down).filter_map(|index| self.cell(upright, index % across, index / across));
        let pixels: Option<Vec<u16>> = cells.filter(on_glass).map(|cell| self.memory[cell].map(seen)).collect();
        pixels.ok_or_else(|| "part of the glass has never been written".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A GC9A01's verdict on these commands.
    fn verdict(commands: &[(u8, &[u8])]) -> Result<(), Fault> {
        let mut lcd = Lcd::new(crate::module("pico-gc9a01").unwrap());
        let start = [Event::Command(SOFT_RESET), Event::Time(200_000), Event::Command(PIXEL_FORMAT), Event::Data(0x55)];
        let bytes = commands.iter().flat_map(|&(command, data)| {
            [Event::Command(command)].into_iter().chain(data.iter().copied().map(Event::Data))
        });
        start.into_iter().chain(bytes).chain([Event::Release]).try_for_each(|event| lcd.feed(event))
    }

    #[test]
    fn a_gc9a01_refuses_a_nop_a_skipped_range_and_a_window_left_open() {
        let (columns, rows, pixel) = ((SET_COLUMNS, &[0; 4][..]), (SET_ROWS, &[0; 4][..]), (WRITE_MEMORY, &[1, 2][..]));
        assert_eq!(verdict(&[columns, rows, pixel, columns, rows, pixel]), Ok(()));
        assert!(verdict(&[(NOP, &[]), columns]).unwrap_err().contains("NOP"));
        assert!(verdict(&[columns, rows, pixel, rows, pixel]).unwrap_err().contains("both ranges"));
        assert!(verdict(&[columns, (SET_ROWS, &[0, 0, 0, 239]), pixel]).unwrap_err().contains("partway"));
    }
}
