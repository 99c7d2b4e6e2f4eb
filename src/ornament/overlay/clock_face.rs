//! The time in amber lamps, as on a motorway's matrix sign.

use core::ops::Range;

use super::GOLD;
use super::canvas::{Area, Canvas};
use super::legend::{Hint, HintLine};
use crate::math::Fraction;
use crate::options::Clock;
use crate::raster::Tint;

const DIGIT_COLUMNS: i32 = 5;
const ROWS: i32 = 7;
/// The column at which each digit starts, and the colon's.
const DIGIT_STARTS: [i32; 4] = [0, 6, 14, 20];
const COLON: i32 = 12;
const COLUMNS: i32 = 25;

/// Each row's lamps, with the leftmost in the highest bit.
const DIGITS: [[u8; ROWS as usize]; 10] = [
    [0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
    [0b00100, 0b01100, 0b00100, 0b00100, 0b00100, 0b00100, 0b01110],
    [0b01110, 0b10001, 0b00001, 0b00110, 0b01000, 0b10000, 0b11111],
    [0b01110, 0b10001, 0b00001, 0b00110, 0b00001, 0b10001, 0b01110],
    [0b00010, 0b00110, 0b01010, 0b10010, 0b11111, 0b00010, 0b00010],
    [0b11111, 0b10000, 0b11110, 0b00001, 0b00001, 0b10001, 0b01110],
    [0b00110, 0b01000, 0b10000, 0b11110, 0b10001, 0b10001, 0b01110],
    [0b11111, 0b00001, 0b00010, 0b00100, 0b01000, 0b01000, 0b01000],
    [0b01110, 0b10001, 0b10001, 0b01110, 0b10001, 0b10001, 0b01110],
    [0b01110, 0b10001, 0b10001, 0b01111, 0b00001, 0b00010, 0b01100],
];

pub struct ClockFace {
    pub clock: Clock,
    /// Which of the four digits are being set, if any.
    pub selection: Option<Range<usize>>,
    pub hints: &'static [Hint],
}

impl ClockFace {
    pub fn draw(&self, canvas: &mut Canvas<'_, '_>) {
        let across = if canvas.is_round() { 40 } else { 30 };
        let pitch = (canvas.width() / across).min(canvas.height() / 15).min(7 * canvas.small).max(2);
        let height = (ROWS + 3) * pitch;
        let hints = HintLine::fitting(canvas, self.hints, height);
        let width = (COLUMNS * pitch).max(hints.width) + 3 * pitch;
        let panel = canvas.panel(width, height + hints.height, GOLD);
        let left = panel.centre().x - COLUMNS * pitch / 2;
        let top = panel.top + 3 * pitch / 2;
        let cell = |column: i32, row: i32| Area {
            left: left + column * pitch,
            top: top + row * pitch,
            width: pitch,
            height: pitch,
        };

        let face = Area { width: COLUMNS * pitch, height: ROWS * pitch, ..cell(0, 0) };
        canvas.bloom(face.inset(-3 * pitch / 2), Tint::Amber, fx!(0.2));
        let lit = fx!(2);
        canvas.lamp(cell(COLON, 2), lit);
        canvas.lamp(cell(COLON, 4), lit);
        let [hour, minute] = [self.clock.hour(), self.clock.minute()].map(usize::from);
        for (index, digit) in [hour / 10, hour % 10, minute / 10, minute % 10].into_iter().enumerate() {
            let start = DIGIT_STARTS[index];
            let is_selected = self.selection.as_ref().map(|selection| selection.contains(&index));
            for (row, lamps) in (0..).zip(DIGITS[digit]) {
                for column in (0..DIGIT_COLUMNS).filter(|column| lamps << column & 0b10000 != 0) {
                    canvas.lamp(cell(start + column, row), if is_selected == Some(false) { fx!(0.6) } else { lit });
                }
            }
            if is_selected == Some(true) {
                let under = cell(start, ROWS);
                let line = Area {
                    top: under.top + pitch / 3,
                    width: DIGIT_COLUMNS * pitch - 1,
                    height: canvas.large,
                    ..under
                };
                canvas.mark(line, GOLD, Fraction::ONE);
            }
        }
        hints.draw(canvas, panel.top + height);
    }
}
