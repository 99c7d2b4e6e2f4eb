//! The instruments that a [`Voice`](super::voice::Voice) can play.

use super::oscillator::{Blocks, Decay};

/// A sine wave whose phase is modulated by one of its own harmonics.
#[derive(Debug, PartialEq, Eq)]
pub struct Instrument {
    /// Which harmonic modulates. 1 is brassy, 2 is hollow, and higher ones ring like wood or metal.
    pub harmonic: u32,
    /// The modulation index that lasts, in hundredths of a radian.
    pub index: i32,
    /// What the start of a note adds to the index, and how that dies away.
    pub strike_index: i32,
    pub strike_decay: Decay,
    pub attack: Blocks,
    /// How the level falls while the note is held, and after.
    pub decay: Decay,
    pub release: Decay,
    /// Whether a held note gains vibrato.
    pub vibrato: bool,
    /// A percentage that makes struck and held instruments about as loud as each other.
    pub gain: i32,
}

const STRUCK: Instrument = Instrument {
    harmonic: 1,
    index: 0,
    strike_index: 0,
    strike_decay: Decay::over_millis(100),
    attack: Blocks(1),
    decay: Decay::over_millis(600),
    release: Decay::over_millis(150),
    vibrato: false,
    gain: 100,
};

const HELD: Instrument = Instrument {
    attack: Blocks::from_millis(30),
    decay: Decay::over_millis(2_500),
    release: Decay::over_millis(70),
    vibrato: true,
    gain: 72,
    ..STRUCK
};

pub static ELECTRIC_PIANO: Instrument = Instrument {
    index: 45,
    strike_index: 110,
    strike_decay: Decay::over_millis(260),
    decay: Decay::over_millis(900),
    gain: 92,
    ..STRUCK
};

pub static VIBRAPHONE: Instrument = Instrument {
    harmonic: 3,
    index: 6,
    strike_index: 55,
    strike_decay: Decay::over_millis(160),
    decay: Decay::over_millis(850),
    release: Decay::over_millis(260),
    gain: 92,
    ..STRUCK
};

pub static MARIMBA: Instrument = Instrument {
    harmonic: 3,
    strike_index: 110,
    strike_decay: Decay::over_millis(28),
    decay: Decay::over_millis(260),
    release: Decay::over_millis(200),
    gain: 130,
    ..STRUCK
};

pub static CELESTA: Instrument = Instrument {
    harmonic: 4,
    index: 5,
    strike_index: 42,
    strike_decay: Decay::over_millis(220),
    decay: Decay::over_millis(750),
    release: Decay::over_millis(450),
    gain: 95,
    ..STRUCK
};

pub static HARP: Instrument = Instrument {
    index: 25,
    strike_index: 130,
    strike_decay: Decay::over_millis(60),
    decay: Decay::over_millis(550),
    release: Decay::over_millis(380),
    ..STRUCK
};

pub static GUITAR: Instrument = Instrument {
    harmonic: 2,
    index: 30,
    strike_index: 120,
    strike_decay: Decay::over_millis(110),
    decay: Decay::over_millis(520),
    release: Decay::over_millis(200),
    gain: 105,
    ..STRUCK
};

pub static SYNTH_PLUCK: Instrument = Instrument {
    index: 60,
    strike_index: 210,
    strike_decay: Decay::over_millis(70),
    decay: Decay::over_millis(260),
    release: Decay::over_millis(90),
    gain: 120,
    ..STRUCK
};

pub static FLUTE: Instrument = Instrument { index: 38, strike_index: 25, attack: Blocks::from_millis(55), ..HELD };

pub static CLARINET: Instrument = Instrument { harmonic: 2, index: 62, strike_index: 15, gain: 66, ..HELD };

pub static SYNTH_BRASS: Instrument = Instrument {
    index: 115,
    strike_index: 70,
    strike_decay: Decay::over_millis(240),
    attack: Blocks::from_millis(15),
    ..HELD
};

/// Small speakers cannot play a bass's fundamental, so both basses have harmonics that imply it.
pub static ROUND_BASS: Instrument = Instrument {
    index: 75,
    strike_index: 90,
    attack: Blocks(2),
    decay: Decay::over_millis(1_300),
    release: Decay::over_millis(60),
    ..STRUCK
};

pub static SYNTH_BASS: Instrument = Instrument {
    harmonic: 2,
    index: 70,
    strike_index: 190,
    strike_decay: Decay::over_millis(70),
    attack: Blocks(2),
    decay: Decay::over_millis(900),
    release: Decay::over_millis(35),
    gain: 76,
    ..STRUCK
};

/// The indicator's relay.
pub static CLICK: Instrument = Instrument { decay: Decay::over_millis(5), release: Decay::over_millis(5), ..STRUCK };
