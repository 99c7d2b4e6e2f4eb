//! Each board and each scene, from power-on to a picture that is exactly the host's.

use anyhow::{Context, Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::board::Rp2040Pools;
use nightdrive::ornament::default_options;
use nightdrive::{Engine, Map, Memory, Options, Painter, Screen, is_lit};
use nightdrive_boards::{Board, Chip, READY_MADE};
use nightdrive_host::as_in_flash;
use nightdrive_maps::Town;

use super::Tests;
use crate::elf::Elf;
use crate::emulator::{self, Report, Run, Wiring};
use crate::firmware::Program;

const PICO: &str = "pico-display-2";
/// As in `boards/rp/src/cores.rs`, less the guard.
const SECOND_STACK_BYTES: u64 = 2560 - 64;

const ST7735_ON_SPI1: &str = r#"version = 1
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

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../crates/boards/samples/modules/", $name, ".toml"))
    };
}

/// A board file, and what is really wired up.
struct Case {
    file: String,
    /// The ready-made board or sample that has the same panel.
    like: &'static str,
    wiring: Wiring,
    words: String,
    map: Option<Town>,
    uptime_seconds: f64,
}

impl Case {
    fn ready_made(name: &'static str, words: &str) -> Self {
        let file = READY_MADE.iter().find(|(known, _)| *known == name).map_or("", |(_, file)| file);
        Self {
            file: file.into(),
            like: name,
            wiring: Wiring::of(name),
            words: format!("seed=7 {words}"),
            map: None,
            uptime_seconds: 0.0,
        }
    }
}

pub fn add(tests: &mut Tests, program: &'static Program) {
    let mut add = |name: &str, case: Case| {
        let name = format!("{name}_shows_the_hosts_pixels");
        tests.add(&name.clone(), move || shows_the_hosts_pixels(program, &case, &name));
    };
    let is_rp2040 = |name: &&str| Board::ready_made(name).is_some_and(|board| board.chip() == Chip::Rp2040);
    for name in READY_MADE.iter().map(|(name, _)| *name).filter(is_rp2040) {
        add(name, Case::ready_made(name, "weather=rain"));
    }
    for scene in ["classic", "overhead", "town", "city"] {
        add(scene, Case::ready_made(PICO, &format!("scene={scene} at=20")));
    }
    for view in ["side", "trails"] {
        add(view, Case::ready_made(PICO, &format!("view={view} weather=rain")));
    }
    let (village, large) = (Town::parse(include_bytes!("../../../maps/village.toml")).ok(), large_town());
    add("a_map", Case { map: village, ..Case::ready_made(PICO, "scene=town at=20") });
    add("a_large_map", Case { map: Some(large.clone()), ..Case::ready_made(PICO, "scene=town at=20") });
    add("a_street", Case { map: Some(large.clone()), ..Case::ready_made(PICO, "scene=street") });
    add("all_of_a_large_map", Case { map: Some(large), ..Case::ready_made(PICO, "scene=town") });
    add(
        "every_option",
        Case::ready_made(PICO, "place=tunnel keep=right calm=on time=dusk traffic=rush sign=Zoë at=99.5"),
    );

    let sample =
        |name: &'static str, file: &str, wiring| Case { file: file.into(), wiring, ..Case::ready_made(name, "") };
    let (lit, unlit) = (Wiring { frame: None, ..Wiring::of("pico-st7789") }, Wiring::default());
    for case in [
        sample("st7735-128x128", sample!("st7735-128x128"), lit),
        sample("st7789-284x76", sample!("st7789-284x76"), Wiring { is_lit_low: true, ..lit }),
        sample("st7789-tearing", sample!("st7789-tearing"), Wiring { tearing: Some(22), ..lit }),
        sample("ssd1306-64x48", sample!("ssd1306-64x48"), unlit),
        sample("ssd1306-spi", sample!("ssd1306-spi"), Wiring { backlight: None, ..lit }),
    ] {
        add(case.like, case);
    }

    let ili9488 = ST7735_ON_SPI1.replace("ST7735", "ILI9488").replace("160, 128", "480, 320");
    for (like, file) in [("pico-st7735", ST7735_ON_SPI1.into()), ("pico-ili9488", ili9488)] {
        add(&format!("a_ten_line_{}", &like[5..]), Case { file, wiring: Wiring::SPI1, ..Case::ready_made(like, "") });
    }
    let mut slow = Case::ready_made(PICO, "scene=classic");
    slow.file.insert_str(0, "cpu_mhz = 125\n");
    add("at_125_mhz_it", slow);
    // Frames start at about 0.4 s.
    let ten_years_on = Case::ready_made(PICO, "scene=classic at=315576000");
    add("through_the_timers_wrap_it", Case { uptime_seconds: 4_294.967_296 - 0.5, ..ten_years_on });
}

/// A grid of 312 streets with 1,152 buildings, which is more than the RAM could hold.
pub fn large_town() -> Town {
    let mut text = String::from("version = 4\nkeep = 'left'\nhome = [20, 14]\n");
    for (across, along) in (-6..=6).flat_map(|line| (-6..6).map(move |block| (line * 90, block * 90))) {
        let end = along + 90;
        text += &format!("[[road]]\nname = 'Street {across}'\nfrom = [{along}, {across}]\nto = [{end}, {across}]\n");
        text += &format!("[[road]]\nfrom = [{across}, {along}]\nto = [{across}, {end}]\n");
    }
    for (east, north) in (-6..6).flat_map(|column| (-6..6).map(move |row| (column * 90, row * 90))) {
        for house in 0..8 {
            let [x, y] = [east + 14 + house % 4 * 17, north + 10 + house / 4 * 60];
            text += &format!("[[building]]\noutline = {:?}\n", [[x, y], [x + 11, y], [x + 11, y + 10], [x, y + 10]]);
        }
    }
    Town::parse(text.as_bytes()).expect("a grid is sound")
}

fn shows_the_hosts_pixels(program: &Program, case: &Case, name: &str) -> Result<()> {
    let (board, choices) = (Board::parse(&case.file)?, emulator::choices(&case.words)?);
    let map = case.map.as_ref().map(|town| town.to_bytes_within(board.chip().map_bytes())).transpose()?;
    let image = program.write(&board, &choices, map.as_deref(), &emulator::scratch().join(name))?;
    let module = Some(panel_models::module(case.like).context("its panel has no model")?);
    let frames = Some(if case.uptime_seconds > 0.0 || case.wiring.tearing.is_some() { 20 } else { 3 });
    let report = Run { wiring: case.wiring, module, frames, uptime_seconds: case.uptime_seconds, ..Run::default() }
        .on(&image)?;
    let options = choices.over(default_options());
    compare(&report.picture, &host_pixels::<Rp2040Pools>(board.screen(), options, map, report.last_frame_micros)?)?;

    check_the_cores(program, &report)?;
    let hardware = board.hardware();
    let whole_frame_ms = report.picture.len() as f64 * 24.0 / report.bus_hertz * 1000.0;
    ensure!(report.first_frame_seconds < 1.5, "the first frame took {} s", report.first_frame_seconds);
    ensure!(report.slowest_ms < 60.0 + whole_frame_ms.min(150.0), "a frame took {} ms", report.slowest_ms);
    let cpu_hertz = if case.file.contains("cpu_mhz = 125") { 125e6 } else { 200e6 };
    ensure!(report.cpu_hertz == cpu_hertz, "the cores run at {} Hz", report.cpu_hertz);
    ensure!(report.flash_hertz == cpu_hertz / 2.0, "the flash runs at {} Hz", report.flash_hertz);
    ensure!(report.crystal_wait_ms >= 64.0, "the crystal gets {} ms to start", report.crystal_wait_ms);
    let torn_frames = case.wiring.tearing.map(|_| 0);
    ensure!(report.torn_frames == torn_frames, "{:?} of {} frames tore", report.torn_frames, report.frames);
    let bus_hertz = f64::from(hardware.panel.bus_hertz);
    ensure!((report.bus_hertz / bus_hertz - 1.0).abs() < 0.005, "the bus runs at {} Hz", report.bus_hertz);
    ensure!(case.wiring.frame.is_none() || report.frame_pin_toggles >= report.frames, "the frame pin missed a frame");
    if case.wiring.backlight.is_some() {
        ensure!(!report.lit_early && report.backlight_duty == 1.0, "the backlight came on early, or not at all");
        ensure!(report.backlight_hertz > 20_000.0, "the backlight whines at {} Hz", report.backlight_hertz);
    }
    if case.like == PICO {
        ensure!([6, 7, 8, 26, 27, 28].iter().all(|pin| report.high_pins.contains(pin)), "the RGB LED is not held off");
    }
    Ok(())
}

pub fn check_the_cores(program: &Program, report: &Report) -> Result<()> {
    let [first, second] = &report.cores;
    let elf = Elf::parse(&program.elf)?;
    let (room, end) = (elf.stack_bytes()?, elf.address_of("_stack_end")? & !0xff);
    ensure!((1..=8).all(|below| first.forbidden.contains(&(end - 256 * below))), "the first core's stack has no guard");
    let spare = room as i64 - first.stack_bytes as i64 - super::stack::FREE_BYTES;
    ensure!(spare >= 0, "the first core's stack reached {} bytes: run `cargo xtask place-code`", first.stack_bytes);
    ensure!(second.stack_bytes <= SECOND_STACK_BYTES, "the second core's stack reached {} bytes", second.stack_bytes);
    ensure!(second.cycles > report.cycles() / 20.0, "the second core hardly paints");
    // An OLED's driver is not worth RAM, since it mostly waits for its bus.
    let share = if report.bus_hertz < 1e7 { 0.0 } else { 100.0 * second.flash_share };
    ensure!(share < 5.0, "{share:.1}% of painting runs from the flash: run `cargo xtask place-code`");
    Ok(())
}

/// Whether the panel of a ready-made RP2040 `board` ended up showing the journey that `words` choose.
pub fn shows_the_journey(report: &Report, board: &str, words: &str) -> Result<()> {
    let screen = Board::ready_made(board).context("it is ready-made")?.screen();
    let options = emulator::choices(words)?.over(default_options());
    compare(&report.picture, &host_pixels::<Rp2040Pools>(screen, options, None, report.last_frame_micros)?)
}

pub fn compare(shown: &[u16], expected: &[u16]) -> Result<()> {
    let wrong = expected.iter().zip(shown).filter(|(expected, shown)| expected != shown).count();
    ensure!(shown.len() == expected.len() && wrong == 0, "{wrong} pixels differ from the host's");
    ensure!(shown.iter().any(|&pixel| pixel != shown[0]), "the picture is blank");
    Ok(())
}

pub fn host_pixels<M: Memory>(screen: Screen, options: Options, map: Option<Vec<u8>>, micros: u64) -> Result<Vec<u16>> {
    let (mut engine, whole) = (Box::new(Engine::<M>::new()), Rectangle::new(Point::zero(), screen.size()));
    if let Some(bytes) = map {
        engine.set_map(Map::from_bytes(as_in_flash(&bytes))?)?;
    }
    engine.start(screen, options);
    engine.advance_to(micros);
    let mut pixels = vec![0; whole.points().count()];
    Painter::<8>::new().paint(&engine.frame(), whole, &mut pixels);
    if screen.is_one_bit() {
        let points = whole.points().zip(&mut pixels);
        points.for_each(|(at, pixel)| *pixel = u16::MAX * u16::from(is_lit(*pixel, at.x, at.y)));
    }
    Ok(pixels)
}
