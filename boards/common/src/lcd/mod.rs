//! Colour panels on SPI. The main loop paints windows into a [`Queue`], and a [`Wire`] sends them by DMA.

mod glass;
mod queue;
mod wire;

use core::convert::Infallible;

use embedded_graphics::primitives::Rectangle;
use embedded_hal::{delay::DelayNs, digital::OutputPin, pwm::SetDutyCycle};
use mipidsi::{
    dcs::{self, InterfaceExt},
    interface::{Interface, InterfaceKind},
    models::{GC9A01, ILI9341Rgb565, Model, ST7789},
    options::{ColorInversion, ColorOrder, ModelOptions, Rotation},
};
use nightdrive::ornament::Panel;

pub use glass::{Controller, Glass, Tuning};
pub use queue::{Queue, Reader, WINDOW_PIXELS, Writer};
pub use wire::{Bus, Pins, Port, Wire};

use crate::Display;
use queue::Area;

/// From reset or sleep-in to sleep-out, and from sleep-out to sleep-in, on all three controllers.
const SETTLE_MILLIS: u32 = 120;

/// A colour panel and its backlight.
pub struct Lcd<P, R, L> {
    glass: &'static Glass,
    port: P,
    queue: Writer,
    reset: Option<R>,
    backlight: L,
    /// Where the picture's top left corner is in the controller's memory.
    origin: (u16, u16),
}

impl<P: Port, R: OutputPin<Error = Infallible>, L: SetDutyCycle> Lcd<P, R, L> {
    /// `queue` is the other end of the one that `port`'s wire reads.
    pub fn new(glass: &'static Glass, port: P, queue: Writer, reset: Option<R>, backlight: L) -> Self {
        Self { glass, port, queue, reset, backlight, origin: (0, 0) }
    }

    fn commands(&mut self) -> Commands<'_, P> {
        self.finish();
        Commands(&mut self.port)
    }

    fn options(&self, panel: Panel) -> ModelOptions {
        let glass = self.glass;
        let mut options = ModelOptions::with_all(glass.size, glass.offset);
        let turns = usize::from(panel.quarter_turns % 4);
        let rotation = [Rotation::Deg0, Rotation::Deg90, Rotation::Deg180, Rotation::Deg270][turns];
        let turned = glass.orientation.rotate(rotation);
        options.orientation = if panel.mirrored { turned.flip_horizontal() } else { turned };
        options.color_order = if glass.bgr != panel.swapped_colours { ColorOrder::Bgr } else { ColorOrder::Rgb };
        options.invert_colors =
            if glass.inverted != panel.inverted { ColorInversion::Inverted } else { ColorInversion::Normal };
        options
    }

    fn wait_for_room(&mut self, pixels: usize) {
        self.queue.rewind();
        while !self.queue.has_room(pixels) {
            self.port.wait();
        }
    }
}

impl<P: Port, R: OutputPin<Error = Infallible>, L: SetDutyCycle> Display for Lcd<P, R, L> {
    const WINDOW_PIXELS: usize = WINDOW_PIXELS;

    fn start(&mut self, delay: &mut impl DelayNs) {
        self.set_light(0);
        if let Some(reset) = &mut self.reset {
            let Ok(()) = reset.set_low();
            delay.delay_ms(10);
            let Ok(()) = reset.set_high();
        } else {
            // The panel may have been reset or woken a moment ago, along with the chip.
            delay.delay_ms(5);
            let Ok(()) = self.commands().write_command(dcs::SoftReset);
        }
        let (options, controller) = (self.options(Panel::default()), &self.glass.controller);
        let commands = &mut self.commands();
        let started = match controller {
            Controller::St7789(_) => ST7789.init(commands, delay, &options),
            Controller::Gc9a01 => GC9A01.init(commands, delay, &options),
            Controller::Ili9341 => ILI9341Rgb565.init(commands, delay, &options),
        };
        assert!(started.is_ok(), "every one of these controllers takes a serial interface");
        if let Controller::St7789(tuning) = controller {
            tuning.send(|command, parameters| self.port.with(|wire| wire.command(command, parameters)));
        }
    }

    fn correct(&mut self, panel: Panel) {
        let options = self.options(panel);
        let Ok(()) = self.commands().write_command(dcs::SetAddressMode::from(&options));
        let Ok(()) = self.commands().write_command(dcs::SetInvertMode::new(options.invert_colors));

        // Reversing an axis counts it from the far end of memory, which may lie beyond the glass.
        let Glass { controller, size, offset, .. } = self.glass;
        let (memory, rotation) = (controller.memory(), options.orientation.rotation);
        let reverse_columns = matches!(rotation, Rotation::Deg90 | Rotation::Deg180) != options.orientation.mirrored;
        let reverse_rows = matches!(rotation, Rotation::Deg180 | Rotation::Deg270);
        let column = if reverse_columns { memory.0 - size.0 - offset.0 } else { offset.0 };
        let row = if reverse_rows { memory.1 - size.1 - offset.1 } else { offset.1 };
        let (origin, rows) = if rotation.is_vertical() { ((row, column), size.0) } else { ((column, row), size.1) };
        self.origin = origin;
        self.port.with(|wire| wire.set_last_row(origin.1 + rows - 1));
    }

    fn room_for(&mut self, window: Rectangle) -> &mut [u16] {
        let pixels = (window.size.width * window.size.height) as usize;
        self.wait_for_room(pixels);
        self.queue.next_window(pixels)
    }

    fn send(&mut self, window: Rectangle) {
        let (left, top) = (self.origin.0 + window.top_left.x as u16, self.origin.1 + window.top_left.y as u16);
        let (width, height) = (window.size.width as u16, window.size.height as u16);
        let area = Area { columns: [left, left + width - 1], rows: [top, top + height - 1] };
        self.queue.push(area, usize::from(width) * usize::from(height));
        self.port.pump();
    }

    fn end_frame(&mut self) {
        self.wait_for_room(0);
        self.queue.end_frame();
        self.port.pump();
    }

    fn finish(&mut self) {
        while !self.queue.is_empty() {
            self.port.wait();
        }
    }

    fn keep_sending(&mut self) {
        if !P::HAS_INTERRUPT {
            self.finish();
        }
    }

    fn set_light(&mut self, duty: u16) {
        let most = u32::from(self.backlight.max_duty_cycle()) * u32::from(self.glass.backlight_percent) / 100;
        // Rounding up keeps the dimmest step lit on a coarse timer.
        let duty = (most * u32::from(duty)).div_ceil(u16::MAX.into());
        assert!(self.backlight.set_duty_cycle(duty as u16).is_ok());
    }

    fn set_awake(&mut self, awake: bool, delay: &mut impl DelayNs) {
        let mut commands = self.commands();
        if awake {
            let Ok(()) = commands.write_command(dcs::ExitSleepMode);
            delay.delay_ms(SETTLE_MILLIS);
            let Ok(()) = commands.write_command(dcs::SetDisplayOn);
        } else {
            let Ok(()) = commands.write_command(dcs::SetDisplayOff);
            let Ok(()) = commands.write_command(dcs::EnterSleepMode);
            delay.delay_ms(SETTLE_MILLIS);
        }
    }
}

/// Lends the wire to `mipidsi`, which knows how to start each controller.
struct Commands<'a, P>(&'a mut P);

impl<P: Port> Interface for Commands<'_, P> {
    type Word = u8;
    type Error = Infallible;
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, parameters: &[u8]) -> Result<(), Infallible> {
        self.0.with(|wire| wire.command(command, parameters));
        Ok(())
    }

    fn send_pixels<const N: usize>(&mut self, _: impl IntoIterator<Item = [u8; N]>) -> Result<(), Infallible> {
        unreachable!("pixels go through the queue")
    }

    fn send_repeated_pixel<const N: usize>(&mut self, _: [u8; N], _: u32) -> Result<(), Infallible> {
        unreachable!("pixels go through the queue")
    }
}
