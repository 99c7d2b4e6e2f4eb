//! Colour panels on SPI. [`Tiles`] finds what changed in a strip, a [`Queue`] holds it, and a [`Wire`] sends it by DMA.

mod queue;
mod start;
mod tearing;
mod tiles;
mod wire;

use core::{convert::Infallible, ops::Range};

use embedded_hal::{delay::DelayNs, digital::OutputPin};
use mipidsi::dcs::{self, DcsCommand, InterfaceExt};
use mipidsi::options::{
    ColorInversion, ColorOrder, ModelOptions, Orientation, Rotation, TearingEffect, VerticalRefreshOrder,
};
use nightdrive::{PaintedTiles, ornament::Corrections};
use nightdrive_setup::{Controller, PanelConfig};

pub use queue::{FEWEST_QUEUE_WORDS, Queue, Reader, WINDOW_WORDS, Writer};
pub use tearing::TearingPin;
pub use tiles::Tiles;
pub(crate) use wire::NIGHTDRIVE_SHOWN_MICROS;
pub use wire::{Bus, Pins, Port, SharedPort, SharedWire, Wire};

use crate::strip::TILE_COLUMNS;
use crate::{Backlight, Display, Pulse, StripOrder};
use queue::Area;
use tearing::Refresh;

/// From reset or sleep-in to sleep-out, and from sleep-out to sleep-in, on every controller.
const SETTLE_MILLIS: u32 = 120;

/// A colour panel and its backlight.
pub struct Lcd<'a, P, R, L> {
    panel: &'a PanelConfig,
    port: P,
    queue: Writer,
    tiles: &'a mut Tiles,
    reset: Option<R>,
    backlight: L,
    /// The column and row of the controller's memory that hold the picture's top left corner.
    origin: [u16; 2],
    tearing: Option<&'a dyn TearingPin>,
    order: StripOrder,
    /// The one that this frame follows, once it has a window to send.
    refresh: Option<Refresh>,
}

impl<'a, P: Port, R: OutputPin<Error = Infallible>, L: Backlight> Lcd<'a, P, R, L> {
    /// `queue` is the other end of the one that `port`'s wire reads.
    pub fn new(
        panel: &'a PanelConfig,
        port: P,
        queue: Writer,
        tiles: &'a mut Tiles,
        reset: Option<R>,
        backlight: L,
    ) -> Self {
        let order = StripOrder::Quickest;
        let mut lcd =
            Self { panel, port, queue, tiles, reset, backlight, origin: [0; 2], tearing: None, order, refresh: None };
        lcd.set_light(0);
        lcd
    }

    /// The same, writing behind the panel's refresh if there is a `pin` to time that by.
    pub fn with_tearing(self, pin: Option<&'a dyn TearingPin>) -> Self {
        Self { tearing: pin, ..self }
    }

    fn command(&mut self, command: u8, parameters: &[u8]) {
        self.finish();
        self.port.with(|wire| wire.command(command, parameters));
    }

    fn send(&mut self, command: impl DcsCommand) {
        let Ok(()) = start::Link(&mut |command, parameters| self.command(command, parameters)).write_command(command);
    }

    fn options(&self, corrections: Corrections) -> ModelOptions {
        let rotation =
            |turns: u8| [Rotation::Deg0, Rotation::Deg90, Rotation::Deg180, Rotation::Deg270][usize::from(turns % 4)];
        let panel = self.panel;
        let mut options = ModelOptions::with_all(panel.size.into(), panel.offset.into());
        let upright = Orientation { rotation: rotation(panel.quarter_turns), mirrored: panel.mirrored };
        let turned = upright.rotate(rotation(corrections.quarter_turns));
        options.orientation = if corrections.mirrored { turned.flip_horizontal() } else { turned };
        options.color_order = if panel.bgr != corrections.swapped_colours { ColorOrder::Bgr } else { ColorOrder::Rgb };
        options.invert_colors =
            if panel.inverted != corrections.inverted { ColorInversion::Inverted } else { ColorInversion::Normal };
        options
    }

    /// Queues these `columns` of `strip`.
    fn queue_window(&mut self, strip: &PaintedTiles<'_>, columns: Range<usize>) {
        let window = strip.window;
        let left = self.origin[0] + window.top_left.x as u16 + columns.start as u16;
        let top = self.origin[1] + window.top_left.y as u16;
        let area =
            Area { columns: [left, left + columns.len() as u16 - 1], rows: [top, top + window.size.height as u16 - 1] };
        let is_wide = self.panel.controller == Controller::Ili9488;
        let row_words = if is_wide { columns.len() * 3 / 2 } else { columns.len() };
        let length = row_words * window.size.height as usize;
        if let Some(pin) = self.tearing {
            let line = if self.order == StripOrder::Rightwards { area.columns[1] } else { area.rows[1] };
            pin.wait_until(self.refresh.get_or_insert_with(|| Refresh::to_follow(pin)).passes(line));
        }
        self.queue.push(
            area,
            length,
            || self.port.wait(),
            |words| {
                for (words, row) in words.chunks_exact_mut(row_words).zip(strip.rows()) {
                    let pixels = &row[columns.clone()];
                    if is_wide { widen(pixels, words) } else { words.copy_from_slice(pixels) }
                }
                if P::Bus::SENDS_BYTES {
                    words.iter_mut().for_each(|word| *word = word.to_be());
                }
            },
        );
        self.port.with(Wire::pump);
    }
}

/// From RGB565 to a byte for each of red, green and blue, of which the controller takes the top six bits.
fn widen(pixels: &[u16], words: &mut [u16]) {
    let channels = |pixel: u16| {
        let (red, blue) = (pixel >> 11, pixel & 0x1f);
        [red << 3 | red >> 2, pixel >> 3 & 0xfc, blue << 3 | blue >> 2]
    };
    for (words, pair) in words.as_chunks_mut().0.iter_mut().zip(pixels.as_chunks().0) {
        let [[red0, green0, blue0], [red1, green1, blue1]] = pair.map(channels);
        *words = [red0 << 8 | green0, blue0 << 8 | red1, green1 << 8 | blue1];
    }
}

impl<P: Port, R: OutputPin<Error = Infallible>, L: Backlight> Display for Lcd<'_, P, R, L> {
    fn start(&mut self, delay: &mut dyn DelayNs) {
        if let Some(reset) = &mut self.reset {
            let Ok(()) = reset.set_low();
            delay.delay_ms(10);
            let Ok(()) = reset.set_high();
        } else {
            // The panel may have been reset or woken a moment ago, along with the chip.
            delay.delay_ms(5);
            self.send(dcs::SoftReset);
        }
        let (panel, options) = (self.panel, self.options(Corrections::default()));
        start::start(panel.controller, &options, delay, &mut |command, parameters| self.command(command, parameters));
        if self.tearing.is_some() {
            self.send(dcs::SetTearingEffect::new(TearingEffect::Vertical));
        }
        panel.commands().for_each(|(command, parameters)| self.command(command, parameters));
    }

    fn correct(&mut self, corrections: Corrections) {
        let mut options = self.options(corrections);

        // Reversing an axis counts it from the far end of memory, which may lie beyond the glass.
        let PanelConfig { memory, size, offset, .. } = self.panel;
        let Orientation { rotation, mirrored } = options.orientation;
        let is_reversed = [
            matches!(rotation, Rotation::Deg90 | Rotation::Deg180) != mirrored,
            matches!(rotation, Rotation::Deg180 | Rotation::Deg270),
        ];
        let axes = if rotation.is_vertical() { [1, 0] } else { [0, 1] };
        self.origin =
            axes.map(|axis| if is_reversed[axis] { memory[axis] - size[axis] - offset[axis] } else { offset[axis] });
        self.tiles.reset(size[axes[0]].into(), size[axes[1]].into());

        if self.tearing.is_some() {
            // The scan always runs along the controller's own rows. This has it take them in the picture's direction.
            if is_reversed[1] {
                options.refresh_order.vertical = VerticalRefreshOrder::BottomToTop;
            }
            self.order = if rotation.is_vertical() { StripOrder::Rightwards } else { StripOrder::Downwards };
        }
        self.send(dcs::SetAddressMode::from(&options));
        self.send(dcs::SetInvertMode::new(options.invert_colors));
    }

    fn strip_order(&self) -> StripOrder {
        self.order
    }

    fn show(&mut self, strip: &PaintedTiles<'_>) {
        let mut changes = self.tiles.changes(strip);
        // A window costs a core more than two tiles do, so small gaps are sent too while the wire has time for them.
        let gaps = changes << 1 & (changes >> 1 | changes >> 2) | changes << 2 & changes >> 1;
        if gaps & !changes != 0 {
            self.port.with(|wire| changes |= if wire.is_idle() { gaps & strip.painted } else { 0 });
        }
        while changes != 0 {
            let first = changes.trailing_zeros();
            // A wire with no interrupt starts one window for each strip that is painted, so more would only pile up.
            let joined = if P::HAS_INTERRUPT { changes } else { strip.painted & u32::MAX >> changes.leading_zeros() };
            let end = first + (joined >> first).trailing_ones();
            changes &= u32::MAX << end;
            let right = (end as usize * TILE_COLUMNS).min(strip.window.size.width as usize);
            self.queue_window(strip, first as usize * TILE_COLUMNS..right);
        }
    }

    fn end_frame(&mut self, micros: u64) -> u64 {
        self.queue.end_frame(micros as u32, || self.port.wait());
        self.port.with(Wire::pump);
        self.refresh = None;
        self.tiles.refresh(micros)
    }

    fn finish(&mut self) {
        loop {
            let mut is_idle = false;
            self.port.with(|wire| is_idle = wire.is_idle());
            if is_idle {
                return;
            }
            self.port.wait();
        }
    }

    fn keep_sending(&mut self) {
        if !P::HAS_INTERRUPT {
            self.finish();
        }
    }

    fn set_light(&mut self, duty: u16) {
        let limited = (u32::from(duty) * u32::from(self.panel.backlight_percent)).div_ceil(100);
        let pulse = Pulse::of(limited as u16);
        self.backlight.set(if self.panel.backlight_active_low { pulse.inverted() } else { pulse });
    }

    fn set_awake(&mut self, awake: bool, delay: &mut dyn DelayNs) {
        if awake {
            self.send(dcs::ExitSleepMode);
            delay.delay_ms(SETTLE_MILLIS);
            self.send(dcs::SetDisplayOn);
        } else {
            self.send(dcs::SetDisplayOff);
            self.send(dcs::EnterSleepMode);
            delay.delay_ms(SETTLE_MILLIS);
        }
    }
}
