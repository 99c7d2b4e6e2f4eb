//! The checked-in sample of each version, and bytes that are damaged or from a later release.

use super::*;
use crate::math::Dice;
use crate::ornament::settings::overrides::tests::image;
use crate::ornament::{Corrections, Quiet};
use crate::sound::Sound;
use crate::{Place, Scene, Side, TimeOfDay, Traffic, Weather};

pub const BYTES_V1: &[u8] = include_bytes!("../../samples/settings-v1.bin");
pub const BYTES_V2: &[u8] = include_bytes!("../../samples/settings-v2.bin");
const BYTES_V3: &[u8] = include_bytes!("../../samples/settings-v3.bin");
const BYTES_PERSONAL: &[u8] = include_bytes!("../../samples/settings-v3-personal.bin");

pub const SAMPLE_V1: Settings = Settings {
    scene: Some(Scene::Tour),
    weather: Some(Weather::Rain),
    time: Some(TimeOfDay::Day),
    traffic: None,
    keep: Some(Side::Right),
    calm: Some(true),
    brightness: 3,
    volume: 2,
    sleep_minutes: 30,
    panel: Corrections { quarter_turns: 3, mirrored: false, inverted: true, swapped_colours: true },
    best_score: 1234,
    ..Settings::new()
};

pub fn sample_v2() -> Settings {
    Settings {
        weather: Some(Weather::Storm),
        time: Some(TimeOfDay::Dark),
        traffic: Some(Traffic::Rush),
        place: Some(Place::Bridge),
        sound: Sound::Road,
        quiet: Quiet::Sleep,
        quiet_from: 22,
        quiet_until: 6,
        quiet_brightness: 2,
        clock_trim: -3,
        hints: false,
        defaults: Some(image("scene=town place=forest brightness=5 keep=right hints=off")),
        ..SAMPLE_V1
    }
}

/// It has a record with every id that version 3 began with, so none of them can change unnoticed.
pub fn sample() -> Settings {
    let panel = Corrections { mirrored: true, ..SAMPLE_V1.panel };
    Settings { reckless_percent: Some(0), sleep_minutes: 240, panel, ..sample_v2() }
}

/// Its signs take more than one record.
pub fn personal_sample() -> Settings {
    let mut signs = Signs::new();
    ["Dobranoc Michał, ".repeat(4), "Καληνύχτα ".repeat(8), "おやすみ♥".repeat(15)].iter().for_each(|words| {
        signs.push(words).unwrap();
    });
    signs.push_on(12, 25, "Merry Christmas").unwrap();
    let personal = Personal {
        zone: "CET-1CEST,M3.5.0,M10.5.0/3".parse().ok(),
        location: "-33.87,151.21".parse().ok(),
        signs: Some(signs),
        image: [[1, 2], [0, 0], [3, 4]],
    };
    Settings { personal, ..sample() }
}

#[test]
fn the_zone_the_place_and_the_signs_open_whole() {
    assert_eq!(personal_sample().to_bytes().as_ref(), BYTES_PERSONAL);
    assert_eq!(Settings::from_bytes(BYTES_PERSONAL), Ok(personal_sample()));
    let no_signs = Settings { personal: Personal { signs: Some(Signs::new()), ..Personal::NONE }, ..Settings::new() };
    assert_eq!(Settings::from_bytes(no_signs.to_bytes().as_ref()), Ok(no_signs));
}

#[test]
fn every_version_opens_whole() {
    assert_eq!(Settings::from_bytes(BYTES_V1), Ok(SAMPLE_V1));
    assert_eq!(Settings::from_bytes(BYTES_V2), Ok(sample_v2()));
    assert_eq!(Settings::from_bytes(BYTES_V3), Ok(sample()));
    assert_eq!(sample().to_bytes().as_ref(), BYTES_V3);
}

#[test]
fn each_default_of_version_two_keeps_its_meaning() {
    let mut bytes = BYTES_V2.to_vec();
    bytes[23..].copy_from_slice(&[6, 6, 6, 4, 2, 2, 8, 4, 6, 4, 2, 1, 2, 9, 3, 3, 24, 1, 7, 1, 2]);
    let expected = "scene=tour place=industry weather=storm time=dark traffic=auto brightness=8 quiet-brightness=7 \
        volume=loud sound=road sleep=4h trim=-12 quiet=sleep quiet-from=23 quiet-until=0 keep=right calm=on \
        rotation=270 mirror=on invert=off swap-colours=on hints=on";
    assert_eq!(Settings::from_bytes(&bytes).unwrap().defaults, Some(image(expected)));
}

#[test]
fn the_longest_settings_fit() {
    let mut defaults = Overrides::new();
    for &setting in Setting::ALL {
        assert!((END + 1..IMAGE).contains(&setting.spec().id));
        defaults.insert(setting, *setting.values().range().end());
    }
    let mut settings = Settings { best_score: u32::MAX / 2 + 1, ..personal_sample() }.with_defaults(defaults);
    let signs = settings.personal.signs.as_mut().unwrap();
    while signs.push("Four").is_ok() {}
    assert_eq!(Settings::from_bytes(settings.to_bytes().as_ref()), Ok(settings));
}

#[test]
fn a_later_releases_setting_is_passed_over() {
    let bytes = [&BYTES_V3[..1], &[200, 13], b"Europe/Berlin", &BYTES_V3[1..]].concat();
    assert_eq!(Settings::from_bytes(&bytes), Ok(sample()));
}

#[test]
fn refusals_name_the_cause() {
    for whole in [BYTES_V1, BYTES_V2, BYTES_V3] {
        for length in (0..whole.len() + 3).filter(|&length| length != whole.len()) {
            let mut bytes = whole.to_vec();
            bytes.resize(length, 0);
            assert_eq!(Settings::from_bytes(&bytes), Err(DecodeError::Length(length)));
        }
    }
    assert_eq!(Settings::from_bytes(&[4; 44]), Err(DecodeError::Version(4)));
    assert_eq!(Settings::from_bytes(&[0; 15]), Err(DecodeError::Version(0)));
    let mut bytes = BYTES_V2.to_vec();
    bytes[18] = 25;
    assert_eq!(Settings::from_bytes(&bytes), Err(DecodeError::Value(Setting::QuietFrom)));
    assert_eq!(Settings::from_bytes(&[3, 6, 1, 9, 0, 0]), Err(DecodeError::Value(Setting::Brightness)));
}

#[test]
fn whatever_decodes_can_be_stored_again() {
    let mut dice = Dice::new(1, 0);
    let mut accepted = 0;
    for sample in [BYTES_V1, BYTES_V2, BYTES_V3, BYTES_PERSONAL].into_iter().cycle().take(20_000) {
        let mut bytes = sample.to_vec();
        for _ in 0..3 {
            bytes[dice.below(sample.len() as u32) as usize] = dice.bits() as u8 >> dice.below(8);
        }
        if let Ok(settings) = Settings::from_bytes(&bytes) {
            assert_eq!(Settings::from_bytes(settings.to_bytes().as_ref()), Ok(settings));
            accepted += 1;
        }
    }
    assert!((1_000..18_000).contains(&accepted), "{accepted}");
}
