//! A running ornament, its picture and its sound.

use embedded_graphics::geometry::{OriginDimensions, Size};
use nightdrive::ornament::{Buttons, Ornament, Settings, default_options};
use nightdrive::sound::{Cues, SAMPLE_RATE, Synth};
use nightdrive::{Clock, Memory, Screen};
use nightdrive_host::{Depth, Heap, Picture};
use nightdrive_options::Choices;
use wasm_bindgen::{Clamped, prelude::*};

use crate::options;

#[wasm_bindgen]
extern "C" {
    /// Whatever shows a picture. The bytes are lent, and not copied.
    #[wasm_bindgen(
        typescript_type = "{ show(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, height: number): void }"
    )]
    pub type Display;

    #[wasm_bindgen(method)]
    fn show(this: &Display, rgba: Clamped<&[u8]>, width: u32, height: u32);
}

/// An [`Ornament`] with its choice of pools forgotten.
trait AnyOrnament {
    fn update(&mut self, micros: u64, down: Buttons);
    fn set_screen(&mut self, screen: Screen);
    fn follow_clock_micros(&mut self, since_midnight: u64);
    fn paint(&mut self, picture: &mut Picture);
    fn cues(&self) -> Cues;
}

impl<M: Memory> AnyOrnament for Ornament<M> {
    fn update(&mut self, micros: u64, down: Buttons) {
        self.update(micros, down);
    }

    fn set_screen(&mut self, screen: Screen) {
        self.set_screen(screen);
    }

    fn follow_clock_micros(&mut self, since_midnight: u64) {
        self.follow_clock_micros(since_midnight);
    }

    fn paint(&mut self, picture: &mut Picture) {
        picture.paint(&self.frame());
        picture.show_on(self.settings().panel, self.backlight());
    }

    fn cues(&self) -> Cues {
        self.cues()
    }
}

#[wasm_bindgen]
pub struct Player {
    ornament: Box<dyn AnyOrnament>,
    picture: Picture,
    rgba: Vec<[u8; 4]>,
    synth: Box<Synth>,
    /// Not on a board, nor where a time of day was chosen.
    keeps_real_time: bool,
}

/// Starts a journey that fills a window. `clock_millis` is the local time since midnight.
#[wasm_bindgen]
pub fn start(words: Vec<String>, width: u32, height: u32, clock_millis: u32) -> Result<Player, JsError> {
    let screen = Screen::new(width, height)?;
    Ok(Player::in_a_window(Box::default(), &options::read(&words)?, screen, clock_millis))
}

/// Samples a second.
#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> u32 {
    SAMPLE_RATE
}

impl Player {
    pub fn in_a_window(
        mut ornament: Box<Ornament<Heap>>,
        choices: &Choices,
        screen: Screen,
        clock_millis: u32,
    ) -> Self {
        let mut options = default_options();
        options.clock = Some(Clock::from_millis(clock_millis.into()));
        // The page mutes it by not listening.
        let mut settings = Settings::new();
        settings.volume = Settings::LOUDEST;
        settings.sound = choices.settings().sound;
        ornament.start(screen, choices.over(options), settings, Buttons::NONE);
        Self { keeps_real_time: choices.clock.is_none(), ..Self::new(ornament, Depth::Full) }
    }

    pub fn new<M: Memory + 'static>(mut ornament: Box<Ornament<M>>, depth: Depth) -> Self {
        ornament.update(0, Buttons::NONE);
        Self { ornament, picture: Picture::new(depth), rgba: Vec::new(), synth: Box::default(), keeps_real_time: false }
    }
}

#[wasm_bindgen]
impl Player {
    /// Moves on to `micros` after the start. Bits 0 to 3 of `buttons` are A, B, X and Y.
    pub fn advance(&mut self, micros: f64, buttons: u8) {
        self.ornament.update(micros as u64, (0..4).map(|bit| buttons >> bit & 1 == 1).collect());
    }

    /// The journey rests in a hidden tab, but the time of day does not. `millis` is the local time since midnight.
    #[wasm_bindgen(js_name = followClock)]
    pub fn follow_clock(&mut self, millis: u32) {
        if self.keeps_real_time {
            self.ornament.follow_clock_micros(u64::from(millis) * 1000);
        }
    }

    /// Carries on at another size.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), JsError> {
        self.ornament.set_screen(Screen::new(width, height)?);
        Ok(())
    }

    pub fn paint(&mut self, display: &Display) {
        self.ornament.paint(&mut self.picture);
        self.rgba.clear();
        self.rgba.extend(self.picture.pixels().iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]));
        let Size { width, height } = self.picture.size();
        display.show(Clamped(self.rgba.as_flattened()), width, height);
    }

    /// The next `count` samples of sound, from -1 to 1.
    pub fn listen(&mut self, count: usize) -> Vec<f32> {
        let mut samples = vec![0; count];
        self.synth.cue(self.ornament.cues());
        self.synth.fill(&mut samples);
        samples.into_iter().map(|sample| f32::from(sample) / 32_768.0).collect()
    }
}
