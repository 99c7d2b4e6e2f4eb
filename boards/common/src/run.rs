//! The main loop.

use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU32, Ordering};

use embassy_futures::block_on;
use embedded_hal::{delay::DelayNs, digital::InputPin};
use nightdrive::board::{Board, Pools};
use nightdrive::ornament::{Buttons, Ornament, Settings};
use nightdrive::{Damage, Frame, Painter};

use crate::flash::Flash;
use crate::{Chip, Display, Sectors, Speaker, defaults};

/// Just under a sixtieth of a second. The panels refresh no faster.
const FRAME_MICROS: u64 = 16_600;

/// The journey times of the last few frames, by frame number, for a debugger or a test to read.
#[unsafe(no_mangle)]
static NIGHTDRIVE_FRAME_MICROS: [AtomicU32; 4] = [const { AtomicU32::new(0) }; 4];

/// A board, ready to run.
pub struct Hardware<'a, C, D, B, F, S> {
    /// Which board it is.
    pub board: &'a Board,
    /// Its clock and watchdog.
    pub chip: C,
    /// Its panel.
    pub display: &'a mut D,
    /// A, B, X and Y, or as many of them as there are. Each is low when pressed.
    pub buttons: &'a mut [B],
    /// Where the settings are kept.
    pub sectors: F,
    /// Where the sound goes.
    pub speaker: S,
}

/// Waits on a chip's clock.
struct Sleeper<'a, C>(&'a mut C);

impl<C: Chip> DelayNs for Sleeper<'_, C> {
    fn delay_ns(&mut self, nanos: u32) {
        let until = self.0.micros() + u64::from(nanos.div_ceil(1000)) + 1;
        self.0.sleep_until(until);
    }
}

fn pressed(buttons: &mut [impl InputPin]) -> Buttons {
    buttons.iter_mut().map(|pin| pin.is_low().unwrap_or(false)).collect()
}

// These are kept out of line, so that their buffers are not on the stack while a picture is composed.
#[inline(never)]
fn make(place: &mut MaybeUninit<Ornament<Pools>>) -> &mut Ornament<Pools> {
    place.write(Ornament::new())
}

#[inline(never)]
fn load<F: Sectors>(flash: &mut Flash<F>) -> Settings {
    block_on(Settings::load(flash, Flash::<F>::RANGE))
}

/// Worn-out flash is no reason to stop the picture.
#[inline(never)]
fn save<F: Sectors>(settings: &Settings, flash: &mut Flash<F>) {
    _ = block_on(settings.save(flash, Flash::<F>::RANGE));
}

#[inline(never)]
fn show<D: Display>(frame: &Frame<'_>, damage: &mut Damage, painter: &mut Painter, display: &mut D) {
    for window in damage.windows(frame, D::WINDOW_PIXELS) {
        let lent = &mut *display;
        painter.paint_into(frame, window, move || lent.room_for(window));
        display.send(window);
    }
    display.end_frame();
}

/// Runs the ornament for ever.
///
/// # Safety
/// It must be called only once, since it owns some statics.
pub unsafe fn run<C: Chip, D: Display, B: InputPin, F: Sectors, S: Speaker>(
    hardware: Hardware<'_, C, D, B, F, S>,
) -> ! {
    // Made at run time: as a constant, its empty pools would take 43 KiB of flash.
    static mut ORNAMENT: MaybeUninit<Ornament<Pools>> = MaybeUninit::uninit();
    static mut PAINTER: Painter = Painter::new();
    let (ornament, painter) = (&raw mut ORNAMENT, &raw mut PAINTER);
    // SAFETY: only this function can name them, and the caller calls it once.
    let (ornament, painter) = unsafe { (make(&mut *ornament), &mut *painter) };
    let Hardware { board, mut chip, display, buttons, sectors, mut speaker } = hardware;

    let mut flash = Flash(sectors);
    let settings = load(&mut flash);
    chip.feed_watchdog();
    display.start(&mut Sleeper(&mut chip));
    if let Some(map) = defaults::MAP {
        // No town is running yet, so this cannot fail.
        _ = ornament.engine().set_map(map);
    }
    ornament.start(board.screen, defaults::options(chip.entropy()), settings, pressed(buttons));

    let (mut damage, mut frames) = (Damage::new(), 0usize);
    let (mut panel, mut light, mut awake) = (None, 0, true);
    loop {
        let began = chip.micros();
        chip.feed_watchdog();
        ornament.update(began, pressed(buttons));
        speaker.cue(ornament.cues());
        if let Some(settings) = ornament.take_unsaved() {
            // The wire's DMA must be idle while the flash is.
            display.finish();
            save(&settings, &mut flash);
        }
        if !ornament.is_asleep() {
            if !awake {
                display.set_awake(true, &mut Sleeper(&mut chip));
            }
            if panel.replace(ornament.settings().panel) != Some(ornament.settings().panel) {
                display.correct(ornament.settings().panel);
                damage.invalidate();
            }
            NIGHTDRIVE_FRAME_MICROS[frames % 4].store(ornament.journey_micros() as u32, Ordering::Relaxed);
            frames = frames.wrapping_add(1);
            show(&ornament.frame(), &mut damage, painter, display);
        }
        if light != ornament.backlight() {
            // The light comes on only once there is a picture behind it.
            display.finish();
            light = ornament.backlight();
            display.set_light(light);
        }
        if awake && ornament.is_asleep() {
            display.set_awake(false, &mut Sleeper(&mut chip));
        }
        awake = !ornament.is_asleep();
        if chip.micros() < began + FRAME_MICROS {
            display.keep_sending();
            chip.sleep_until(began + FRAME_MICROS);
        }
    }
}
