//! Names, constants, defaults, `const` functions and trait implementations.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use embedded_graphics::geometry::{Point, Size};
use nightdrive::board::{Board, Pools};
use nightdrive::ornament::{Buttons, DecodeError, Ornament, Panel, SaveError, Settings};
use nightdrive::sound::{Cues, SAMPLE_RATE, Synth};
use nightdrive::{
    Damage, Engine, Frame, Junction, Lookout, Map, MapError, Memory, Options, Painter, Pool, Road, Sample, Scene,
    Screen, Side, Static, TimeOfDay, Traffic, UnknownName, UnsupportedSize, Weather,
};

/// Compiles only if every type has every trait.
macro_rules! implement {
    ([$($bounds:tt)+] $($kind:ty),+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$kind>();)+
        };
    };
}

implement!([Copy + Debug + Eq + Send + Sync] Options, Screen, Board, Lookout, Sample, Road, Junction, Map<'static>);
implement!([Copy + Debug + Eq + Send + Sync + Default] Options, Settings, Panel, Buttons, Cues);
implement!([Copy + Eq + Send + Sync + Error] UnknownName, UnsupportedSize, MapError, DecodeError, SaveError<u8>);
implement!([Clone + Debug + Default + Send + Sync] Damage, Synth);
implement!([Copy + Debug + Send + Sync] Frame<'static>);
implement!([Debug + Default + Send + Sync] Painter, Painter<1>);
implement!([Default + Send + Sync] Engine, Ornament, Engine<Pools>);
implement!([Memory + Debug] Static, Pools, Static<24>, Static<24, 128, 0, 0, 0>);

// What firmware keeps in a `static`.
const _: Engine = Engine::new();
const _: Engine<Static<24, 128, 0, 0, 0>> = Engine::new();
const _: Ornament<Pools> = Ornament::new();
const _: (Painter, Damage, Options, Settings) = (Painter::new(), Damage::new(), Options::new(), Settings::new());
const _: Lookout = Lookout::new([fixed::types::I16F16::ZERO; 2], fixed::types::I16F16::ONE);
const _: &str = Scene::Drive.name();
const _: () = assert!(Map::MAX_ROADS >= 200 && SAMPLE_RATE == 22_050u32);
const _: () = assert!(Settings::BRIGHTEST == 8u8 && Settings::LOUDEST == 3u8);

/// Later choices may follow these, but none may come between.
fn check_choices<T>(all: &[T], name: fn(T) -> &'static str, released: &[(T, &str)])
where
    T: Copy + Debug + Display + Eq + FromStr<Err = UnknownName>,
{
    for (index, &(choice, text)) in released.iter().enumerate() {
        assert_eq!((all[index], name(choice), text.parse()), (choice, text, Ok(choice)));
        assert_eq!(choice.to_string(), text);
        assert_eq!("?".parse::<T>().unwrap_err().expected[index], text);
    }
}

#[test]
fn choices_keep_their_names_and_their_order() {
    let scenes = [
        (Scene::Drive, "drive"),
        (Scene::Classic, "classic"),
        (Scene::Overhead, "overhead"),
        (Scene::Town, "town"),
        (Scene::City, "city"),
        (Scene::Tour, "tour"),
    ];
    check_choices(Scene::ALL, Scene::name, &scenes);
    let weathers = [(Weather::Auto, "auto"), (Weather::Dry, "dry"), (Weather::Rain, "rain")];
    check_choices(Weather::ALL, Weather::name, &weathers);
    let times =
        [(TimeOfDay::Auto, "auto"), (TimeOfDay::Night, "night"), (TimeOfDay::Dusk, "dusk"), (TimeOfDay::Day, "day")];
    check_choices(TimeOfDay::ALL, TimeOfDay::name, &times);
    let levels = [(Traffic::Quiet, "quiet"), (Traffic::Normal, "normal"), (Traffic::Rush, "rush")];
    check_choices(Traffic::ALL, Traffic::name, &levels);
    check_choices(Side::ALL, Side::name, &[(Side::Left, "left"), (Side::Right, "right")]);
}

#[test]
fn screens_are_checked_and_described() {
    const ROUND: Screen = match Screen::new(240, 200) {
        Ok(screen) => screen.round().one_bit(),
        Err(_) => panic!(),
    };
    const FACTS: (Size, bool, bool) = (ROUND.size(), ROUND.is_round(), ROUND.is_one_bit());
    assert_eq!(FACTS, (Size::new(240, 200), true, true));
    assert!([(64, 32), (32, 64), (1920, 1080), (1080, 1920)].iter().all(|&(x, y)| Screen::new(x, y).is_ok()));
    assert!(matches!(Screen::new(0, 0), Err(UnsupportedSize { .. })));
}

#[test]
fn the_boards_keep_their_names_and_screens() {
    let plain = |width, height| Screen::new(width, height).unwrap();
    let released = [
        (Board::PICO_DISPLAY_2, "pico-display-2", "RP2040", "ST7789", plain(320, 240), 4u8),
        (Board::PICO_DISPLAY, "pico-display", "RP2040", "ST7789", plain(240, 135), 4),
        (Board::PICO_LCD_1_3, "pico-lcd-1.3", "RP2040", "ST7789", plain(240, 240), 4),
        (Board::RP2040_LCD_1_28, "rp2040-lcd-1.28", "RP2040", "GC9A01", plain(240, 240).round(), 0),
        (Board::PICO_SSD1306, "pico-ssd1306", "RP2040", "SSD1306", plain(128, 64).one_bit(), 1),
        (Board::PICO2_DISPLAY_2, "pico2-display-2", "RP2350", "ST7789", plain(320, 240), 4),
        (Board::ESP32C6_LCD_1_47, "esp32c6-lcd-1.47", "ESP32-C6", "ST7789", plain(320, 172), 1),
        (Board::ESP32C3_ROUND, "esp32c3-round", "ESP32-C3", "GC9A01", plain(240, 240).round(), 1),
        (Board::BLACKPILL_ILI9341, "blackpill-ili9341", "STM32F411", "ILI9341", plain(320, 240), 1),
    ];
    for (board, name, chip, controller, screen, buttons) in released {
        assert_eq!([board.name, board.chip, board.controller], [name, chip, controller]);
        assert_eq!((board.screen, board.buttons), (screen, buttons));
        let found: Option<&'static Board> = Board::named(name);
        assert!(found == Some(&board) && Board::ALL.contains(&board));
    }
    assert_eq!(Board::named("toaster"), None);
}

#[test]
fn buttons_combine() {
    let mut down: Buttons = [true, false, true].into_iter().collect();
    assert_eq!(down, Buttons::A | Buttons::X);
    down |= Buttons::B | Buttons::Y | Buttons::NONE;
    assert_eq!(down, [true; 4].into_iter().collect());
}

#[test]
fn a_panel_places_pixels() {
    let mut panel = Panel::default();
    panel.quarter_turns = 1;
    assert_eq!(panel.place(Point::new(1, 2), Size::new(20, 10)), Point::new(7, 1));
    panel.mirrored = true;
    assert_eq!(panel.place(Point::new(1, 2), Size::new(20, 10)), Point::new(7, 18));
}

#[test]
fn a_heapless_vec_is_a_pool() {
    type Three = heapless::Vec<u8, 3>;
    let mut pool = <Three as Pool<u8>>::EMPTY;
    pool.refill(1..9);
    assert!(!Pool::add(&mut pool, 9) && <Three as Pool<u8>>::CAPACITY == 3);
    pool.shorten(2);
    assert_eq!(pool, [1, 2]);
}
