//! Board files: the ones that come ready-made, the sample, and the mistakes that people make.

use std::{fs, path::Path};

use nightdrive_boards::{Board, Chip, READY_MADE, patch_in_place};
use nightdrive_options::Choices;
use nightdrive_setup::{MARKER, ROOM_BYTES, SMALL_ROOM_BYTES, Setup};

const SAMPLE: &str = include_str!("../samples/board-v1.toml");
const SHORT: &str = r#"version = 1
chip = "RP2040"
controller = "ST7735"
size = [160, 128]
[pins]
clock = 10
data = 11
cs = 9
dc = 8
reset = 12
"#;

#[test]
fn every_ready_made_board_passes_its_checks() {
    READY_MADE.iter().for_each(|(name, text)| assert_eq!(Board::parse(text).err(), None, "{name}"));
}

#[test]
fn the_sample_of_version_1_reads_whole() {
    let board = Board::parse(SAMPLE).unwrap();
    let (panel, pins) = (&board.hardware().panel, &board.hardware().pins);
    assert_eq!((board.title(), board.hardware().cpu_mhz), ("A Pico with a 1.14 inch module", 125));
    assert_eq!((panel.size, panel.offset, panel.quarter_turns), ([135, 240], [52, 40], 3));
    assert_eq!((panel.mirrored, panel.bgr, panel.inverted, panel.round), (false, true, true, false));
    assert_eq!((panel.bus_hertz, panel.clock_rests_high, panel.backlight_percent), (31_250_000, false, 80));
    assert_eq!(panel.commands().collect::<Vec<_>>(), [(0xb7, &[0x75][..]), (0xbb, &[0x3d])]);
    let wiring: Vec<String> = board.wiring().into_iter().map(|(_, pin)| pin).collect();
    assert_eq!(wiring.join(" "), "GP10 GP11 GP9 GP8 GP12 GP13 GP0 GP15 GP17");
    assert_eq!((pins.frame, &pins.hold_high[..]), (Some(2), &[22][..]));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_spelt() {
    let spelt = SHORT.replace("RP2040", "rp2040").replace("clock = 10", "sck = \"gp10\"").replace("160,", "160.0,");
    for text in [format!("\u{feff}{}", SHORT.replace('\n', "\r\n")), spelt] {
        assert_eq!(Board::parse(&text), Board::parse(SHORT));
    }
}

#[test]
fn a_mistake_is_told_its_line_and_what_would_work() {
    let cases = [
        ("clock = 10\ndata = 11", "clock = 11\ndata = 10", "line 6: clock and data are swapped"),
        ("clock = 10", "clock = 13", "line 6: GP13 cannot be the clock pin on the RP2040: use GP2, GP6, GP10, GP14"),
        (
            "data = 11",
            "data = 19",
            "line 7: data on GP19 is on another bus than the clock on GP10: use GP11, GP15 or GP27",
        ),
        ("dc = 8", "dc = 9", "line 9: GP9 is used twice, for cs and for dc: move dc to a free pin, such as GP0"),
        ("dc = 8", "dc = 31", "line 9: the RP2040 has no free pin 31: use 0 to 22, or 26 to 28"),
        ("\"RP2040\"", "“RP2040”", "line 2: there are curly quotes"),
        ("dc = 8", "", "needs a `dc` pin"),
        ("dc = 8", "dc = 8\nbacklight = 16\nspeaker = 1", "line 11: the speaker and the backlight share a PWM counter"),
        ("dc = 8", "dc = 8\nbuttons = [1, 2, 3, 4, 5]", "line 10: buttons takes at most 4 pins"),
        (
            "[160, 128]",
            "[320, 240]",
            "line 4: the ST7735 cannot show 320x240: its sizes are from [64, 32] to [162, 132]",
        ),
        ("[160, 128]", "[1,600, 128]", "line 4: size must be two whole numbers"),
        ("[pins]", "rotation = 0\n[pins]", "line 5: the ST7735 cannot show 160x128 at rotation 0: use 90 or 270"),
        ("[pins]", "offset = [1, 3]\n[pins]", "it is at most [4, 2]"),
        (
            "[pins]",
            "spi_mhz = 40\n[pins]",
            "line 5: the RP2040 cannot make an SPI clock of 40 MHz: use 62.5, 31.25 or 20.83",
        ),
        ("[pins]", "spi_mhz = nan\n[pins]", "cannot make an SPI clock"),
        ("[pins]", "cpu_mhz = 250\n[pins]", "cpu_mhz is 250: use 200 or 125"),
        ("[pins]", "inverted = true\n[pins]", "line 5: unknown field `inverted`"),
        ("ST7735", "ST7753", "line 3: controller is \"ST7753\": use ST7789, GC9A01"),
        ("RP2040", "ESP32-C3", "line 7: the ESP32-C3 has no free pin 11: use 0 to 10, 20 or 21"),
        ("dc = 8", "dc = 8\nte = 7", "line 10: only an ST7789's refresh is followed"),
        ("[pins]", "rtc = 'DS3231'\n[pins]", "line 5: a clock chip needs `rtc_scl` and `rtc_sda`"),
        ("dc = 8", "dc = 8\nrtc_sda = 4", "line 10: say which clock chip it is"),
        (
            "[pins]",
            "rtc = 'DS1307'\n[pins]\nrtc_sda = 4\nrtc_scl = 5",
            "line 5: rtc is \"DS1307\": use DS3231 or PCF85063",
        ),
        ("[pins]", "rtc = 'ds3231'\n[pins]\nrtc_sda = 11\nrtc_scl = 5", "line 7: GP11 is used twice"),
        ("version = 1", "version = 2\nnew_key = 1", "line 1: this is version 2"),
        ("version = 1", "", "starts with `version = 1`"),
    ];
    for (right, wrong, told) in cases {
        let message = Board::parse(&SHORT.replace(right, wrong)).unwrap_err().to_string();
        assert!(message.contains(told), "{message}");
    }
}

#[test]
fn usb_pins_are_never_offered_but_a_file_that_names_them_still_opens() {
    let file = |chip: &str, dc: u8, held: &str| {
        let pins = format!(
            "clock = 0, data = 1, cs = 2, dc = {dc}, hold_high = [3, 4, 5, 6, 7, 8, 9, 10], buttons = [{held}]"
        );
        Board::parse(&format!(
            "version = 1\nchip = '{chip}'\ncontroller = 'ST7789'\nsize = [320, 240]\npins = {{ {pins} }}"
        ))
    };
    assert!(file("ESP32-C3", 18, "19").is_ok() && file("ESP32-C6", 12, "13").is_ok());
    let told = |chip, dc, held| file(chip, dc, held).unwrap_err().to_string();
    assert!(told("ESP32-C3", 20, "10").ends_with("move hold_high to GPIO21"));
    assert!(told("ESP32-C6", 30, "").ends_with("use 0 to 11, or 14 to 23"));
}

#[test]
fn a_square_st7735_is_placed_as_its_vendors_place_it() {
    let cases = [
        ("", ([132, 132], [2, 1], true)),
        ("offset = [2, 3]", ([132, 132], [2, 3], false)),
        ("offset = [0, 0]", ([128, 160], [0, 0], false)),
        ("offset = [2, 31]", ([132, 162], [2, 31], false)),
    ];
    for (offset, placed) in cases {
        let board = Board::parse(&SHORT.replace("[160, 128]", &format!("[128, 128]\n{offset}"))).unwrap();
        let panel = &board.hardware().panel;
        assert_eq!((panel.memory, panel.offset, panel.bgr), placed, "{offset}");
    }
}

#[test]
fn an_unasked_spi_clock_is_one_that_the_controller_takes() {
    for (controller, size, hertz) in
        [("ILI9488", "480, 320", 20_833_333), ("SSD1306", "128, 64", 7_812_500), ("SH1106", "128, 64", 3_906_250)]
    {
        let board = Board::parse(&SHORT.replace("ST7735", controller).replace("160, 128", size)).unwrap();
        assert_eq!(board.hardware().panel.bus_hertz, hertz, "{controller}");
    }
}

#[test]
fn no_change_of_a_character_panics() {
    for text in [SAMPLE, READY_MADE[4].1, READY_MADE[8].1] {
        let from = text.find("version =").unwrap();
        for (at, with) in (from..text.len()).zip(["", "9", "-", "é", "0", "\n", "99999"].into_iter().cycle()) {
            if let Ok(board) = Board::parse(&[&text[..at], with, &text[at + 1..]].concat()) {
                let panel = &board.hardware().panel;
                assert!((0..2).all(|axis| panel.offset[axis] + panel.size[axis] <= panel.memory[axis]));
            }
        }
    }
}

/// A program with nothing in it but its room.
fn blank(room_bytes: usize) -> Vec<u8> {
    [&[1, 2, 3][..], &MARKER, &(room_bytes as u32).to_le_bytes(), &vec![0xff; room_bytes], &[4]].concat()
}

#[test]
fn the_largest_setup_fits_and_a_patched_image_can_be_patched_again() {
    let mut choices = Choices::default();
    for flag in nightdrive_options::Flag::all().filter(|flag| flag.setting().is_some()) {
        choices.set(flag.name(), &flag.offered().into_iter().max_by_key(String::len).unwrap()).unwrap();
    }
    [80, 80, 80, 22].into_iter().for_each(|letters| choices.set("sign", &"é".repeat(letters)).unwrap());
    assert_eq!(choices.signs.as_bytes().len(), nightdrive::Signs::MOST_BYTES);
    for (name, room_bytes) in [("blackpill-ili9341", SMALL_ROOM_BYTES), ("pico-display-2", ROOM_BYTES)] {
        let text = READY_MADE.iter().find(|(known, _)| *known == name).unwrap().1;
        let commands = format!("commands = [\"{}\"]\n[pins]", "AA ".repeat(191));
        let board =
            Board::parse(&if text.contains("commands") { text.into() } else { text.replace("[pins]", &commands) })
                .unwrap();
        let (mut image, map) = (blank(room_bytes), vec![7; board.chip().map_bytes()]);
        // The one that every chip has. Each view takes the same room.
        choices.set("view", "road").unwrap();
        patch_in_place(&mut image, &board, &choices, Some(&map)).unwrap();
        let setup = Setup::decode(&image[23..]).unwrap();
        assert_eq!((&setup.hardware, setup.map), (board.hardware(), &map[..]));
        assert_eq!(nightdrive::ornament::Overrides::from_bytes(setup.settings), Ok(choices.defaults()));
        assert_eq!(nightdrive::Signs::from_bytes(setup.signs), Some(choices.signs));

        let mut fresh = blank(room_bytes);
        for image in [&mut image, &mut fresh] {
            patch_in_place(image, &board, &Choices::default(), None).unwrap();
        }
        assert!(image == fresh && image.ends_with(&[4]));
    }
}

#[test]
fn what_cannot_be_patched_is_refused() {
    let board = Board::parse(SHORT).unwrap();
    let refusal = |image: &mut [u8], choices: &Choices, map: &[u8]| {
        patch_in_place(image, &board, choices, Some(map)).unwrap_err().to_string()
    };
    let mut choices = Choices::default();
    assert!(refusal(&mut blank(500)[..400], &choices, &[]).contains("not an image"));
    assert!(refusal(&mut blank(2048), &choices, &[0; 3000]).contains("the map takes 3000 bytes"));
    choices.set("clock", "12:00").unwrap();
    assert!(refusal(&mut blank(500), &choices, &[]).contains("set the clock from its menu"));
    assert_eq!(Setup::decode(&[0xff; 500]), None);
    assert!(
        Chip::ALL.iter().all(|&chip| nightdrive_boards::package(vec![], chip).is_ok() != chip.id().starts_with("esp"))
    );
}

#[test]
fn a_huge_file_is_refused_for_its_size_without_being_read() {
    let film = Path::new(env!("CARGO_TARGET_TMPDIR")).join("film.mp4");
    fs::write(&film, vec![0xff; 100_000]).unwrap();
    let endless = cfg!(unix).then_some(Path::new("/dev/zero"));
    for path in [film.as_path()].into_iter().chain(endless) {
        let message = Board::find(path).unwrap_err().to_string();
        assert_eq!(message, format!("{}: a board file is at most 64 KiB", path.display()));
    }
}

#[test]
fn margins_follow_the_picture_and_not_the_controller() {
    let margins = |keys: &str| Board::parse(&SHORT.replace("[pins]", &format!("{keys}\n[pins]"))).unwrap().margins();
    assert_eq!(margins(""), [0, 0]);
    assert_eq!(margins("offset = [1, 2]"), [2, 3]);
    assert_eq!(margins("offset = [1, 2]\nrotation = 270"), [0, 1]);
    assert_eq!(margins("offset = [1, 2]\nmirror = true"), [2, 1]);
    assert!(Board::parse(SHORT).unwrap().offsets().any(|pair| pair == ([1, 2], [2, 3])));
}

#[test]
fn no_pin_is_suggested_that_a_pico_does_not_bring_out() {
    let message = Board::parse(&SHORT.replace("data = 11", "data = 13")).unwrap_err().to_string();
    assert!(message.ends_with("use GP3, GP7, GP11, GP15, GP19 or GP27"), "{message}");
}

#[test]
fn a_black_pill_is_given_the_letters_of_its_signs_or_refuses_the_first_that_has_no_room() {
    use nightdrive::board::SmallFont;
    let (board, mut choices) = (Board::ready_made("blackpill-ili9341").unwrap(), Choices::default());
    let mut image = [SmallFont::with([]).unwrap().as_bytes(), &blank(SMALL_ROOM_BYTES)].concat();
    choices.set("sign", "Michał ♥ ゆき").unwrap();
    patch_in_place(&mut image, &board, &choices, None).unwrap();
    assert!(image.starts_with(&[SmallFont::with("ゆきł♥".chars()).unwrap().as_bytes(), &[1, 2, 3]].concat()));
    choices.set("sign", &('ァ'..='ン').take(45).collect::<String>()).unwrap();
    assert!(patch_in_place(&mut image, &board, &choices, None).unwrap_err().to_string().contains("no room for 'ヌ'"));
}
