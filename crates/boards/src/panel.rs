//! Checks a board's panel against its controller, and fills in what the file leaves out.

use std::ops::Range;

use nightdrive_setup::{Controller, PanelConfig};
use serde_spanned::Spanned;

use crate::chip::Chip;
use crate::error::{Error, any_of};
use crate::file::{File, Number, named, one_of, pair};

/// The fastest that either OLED controller is rated for.
const I2C_HERTZ: u32 = 400_000;
/// The slowest SPI clocks at which the largest frame of each kind stays well inside the watchdog's time.
const SLOWEST_COLOUR_HERTZ: u32 = 4_000_000;
const SLOWEST_OLED_HERTZ: u32 = 1_000_000;
const SSD1306_SIZES: &[[u16; 2]] = &[[128, 64], [128, 32], [72, 40], [64, 48], [64, 32]];
const SH1106_SIZES: &[[u16; 2]] = &[[128, 64]];
/// An ST7735 is strapped to use one of these in place of all its memory, to suit its glass.
const ST7735_NARROW_MEMORY: [u16; 2] = [128, 160];
const ST7735_SQUARE_MEMORY: [u16; 2] = [132, 132];

/// A controller's memory, and how the commonest modules fit their glass to it.
struct Usual {
    memory: [u16; 2],
    mirrored: bool,
    bgr: bool,
    inverted: bool,
    /// The fastest SPI clock that is chosen unasked.
    spi_mhz: f64,
}

fn usual(controller: Controller) -> Usual {
    let plain = Usual { memory: [240, 320], mirrored: false, bgr: false, inverted: false, spi_mhz: 62.5 };
    match controller {
        Controller::St7789 => Usual { inverted: true, ..plain },
        Controller::Gc9a01 => Usual { memory: [240, 240], bgr: true, inverted: true, ..plain },
        Controller::Ili9341 => Usual { mirrored: true, bgr: true, spi_mhz: 32.0, ..plain },
        Controller::St7735 => Usual { memory: [132, 162], spi_mhz: 27.0, ..plain },
        Controller::St7796 => Usual { memory: [320, 480], mirrored: true, bgr: true, spi_mhz: 40.0, ..plain },
        Controller::Ili9488 => Usual { memory: [320, 480], mirrored: true, bgr: true, spi_mhz: 27.0, ..plain },
        Controller::Ssd1306 => Usual { memory: [128, 64], spi_mhz: 8.0, ..plain },
        Controller::Sh1106 => Usual { memory: [132, 64], spi_mhz: 4.0, ..plain },
    }
}

/// The panel of `file`, if its controller can drive it from `chip`.
pub fn check(file: &File, chip: Chip) -> Result<PanelConfig, Error> {
    let controller = named("controller", &file.controller, Controller::ALL, Controller::name)?;
    if controller.is_oled() && chip == Chip::Stm32f411 {
        let message = "the STM32F411's image has no room for the OLED driver: use a colour panel, or another chip";
        return Err(Error::at(file.controller.span(), message));
    }
    refuse_keys_that_do_not_apply(file, controller)?;
    let usual = usual(controller);
    let (size, quarter_turns) = glass(file, controller, usual.memory)?;
    let (memory, offset) = placing(file, controller, size)?;
    // The usual 1.44 inch module. A file with an offset describes some other.
    let usually_bgr = usual.bgr || (memory == ST7735_SQUARE_MEMORY && file.offset.is_none());
    let order = file.colour_order.as_ref();
    let bgr = order.map(|order| named("colour_order", order, &[false, true], |bgr| if bgr { "BGR" } else { "RGB" }));
    // Mode 3 saves an RP two idle clocks a word, and an ST7789 with no chip select needs it. Only its datasheet allows it.
    let usually_high = controller == Controller::St7789 && (chip.is_rp() || file.pins.cs.is_none());
    let mode = file.spi_mode.as_ref().map(|mode| one_of("spi_mode", mode, &[0, 3])).transpose()?;
    let panel = PanelConfig {
        controller,
        memory,
        size,
        offset,
        quarter_turns,
        mirrored: file.mirror.unwrap_or(usual.mirrored),
        bgr: bgr.transpose()?.unwrap_or(usually_bgr),
        inverted: file.invert.unwrap_or(usual.inverted),
        round: file.round.unwrap_or(controller == Controller::Gc9a01),
        bus_hertz: if file.pins.is_i2c(controller) { I2C_HERTZ } else { spi_hertz(&file.spi_mhz, chip, controller)? },
        clock_rests_high: mode.map_or(usually_high, |mode| mode == 3),
        i2c_address: i2c_address(&file.i2c_address)?,
        backlight_percent: backlight_percent(&file.backlight_percent)?,
        backlight_active_low: file.backlight_active_low.as_ref().is_some_and(|low| *low.get_ref()),
        commands: Default::default(),
    };
    file.commands.iter().try_fold(panel, add_command)
}

fn refuse_keys_that_do_not_apply(file: &File, controller: Controller) -> Result<(), Error> {
    fn span<T>(value: &Option<Spanned<T>>) -> Option<Range<usize>> {
        value.as_ref().map(Spanned::span)
    }
    let (is_oled, is_i2c) = (controller.is_oled(), file.pins.is_i2c(controller));
    let keys = [
        ("spi_mhz", span(&file.spi_mhz), is_i2c, "on I2C unless it has a `dc` pin"),
        ("spi_mode", span(&file.spi_mode), is_i2c, "on I2C unless it has a `dc` pin"),
        ("i2c_address", span(&file.i2c_address), !is_i2c, "on SPI"),
        ("backlight_percent", span(&file.backlight_percent), is_oled, "an OLED"),
        ("backlight_active_low", span(&file.backlight_active_low), is_oled, "an OLED"),
        ("colour_order", span(&file.colour_order), is_oled, "an OLED"),
    ];
    for (key, span, is_refused, kind) in keys {
        if let Some(span) = span.filter(|_| is_refused) {
            return Err(Error::at(span, format!("the {} is {kind}: remove {key}", controller.name())));
        }
    }
    Ok(())
}

/// The glass's size in the controller's frame, and the quarter turns from there to the picture.
fn glass(file: &File, controller: Controller, memory: [u16; 2]) -> Result<([u16; 2], u8), Error> {
    let (name, [width, height]) = (controller.name(), pair("size", &file.size)?);
    let refuse =
        |rule: String| Err(Error::at(file.size.span(), format!("the {name} cannot show {width}x{height}: {rule}")));
    if controller.is_oled() {
        let rotation = file.rotation.as_ref().map_or(Ok(0), |rotation| one_of("rotation", rotation, &[0, 180]))?;
        let sizes = if controller == Controller::Ssd1306 { SSD1306_SIZES } else { SH1106_SIZES };
        if !sizes.contains(&[width, height]) {
            return refuse(format!("use {}", any_of(sizes.iter().map(|size| format!("{size:?}")))));
        }
        return Ok(([width, height], (rotation / 90) as u8));
    }
    let ([columns, rows], long, short) = (memory, width.max(height), width.min(height));
    if long > rows || short > columns || long < 64 || short < 32 {
        return refuse(format!("its sizes are from [64, 32] to [{rows}, {columns}], either way up"));
    }
    // Three 16-bit words carry two of its pixels.
    if controller == Controller::Ili9488 && (width | height) % 2 == 1 {
        return refuse("use even numbers".into());
    }
    let Some(rotation) = &file.rotation else { return Ok(([short, long], u8::from(width > height))) };
    let quarter_turns = (one_of("rotation", rotation, &[0, 90, 180, 270])? / 90) as u8;
    let size = if quarter_turns % 2 == 1 { [height, width] } else { [width, height] };
    if size[0] > columns {
        let others = if quarter_turns % 2 == 1 { "0 or 180" } else { "90 or 270" };
        let message = format!("the {name} cannot show {width}x{height} at rotation {rotation}: use {others}");
        return Err(Error::at(rotation.span(), message));
    }
    Ok((size, quarter_turns))
}

/// The memory that the controller uses, and the offset of the glass in it.
fn placing(file: &File, controller: Controller, size: [u16; 2]) -> Result<([u16; 2], [u16; 2]), Error> {
    let spare = spare(controller, size);
    let offset = match (&file.offset, controller, size) {
        (Some(entry), ..) => pair("offset", entry)?,
        (None, Controller::St7789, [240, 240]) | (None, Controller::St7735, [128, 160]) => [0, 0],
        (None, Controller::St7735, [128, 128]) => [2, 1],
        (None, ..) => spare.map(|spare| spare / 2),
    };
    if let Some(entry) = file.offset.as_ref().filter(|_| offset[0] > spare[0] || offset[1] > spare[1]) {
        let message = format!(
            "that offset puts the glass outside the {}'s memory: it is at most {spare:?}, in the controller's unrotated columns and rows",
            controller.name()
        );
        return Err(Error::at(entry.span(), message));
    }
    Ok((memory_in_use(controller, size, offset), offset))
}

fn memory_in_use(controller: Controller, size: [u16; 2], offset: [u16; 2]) -> [u16; 2] {
    match (controller, size, offset) {
        (Controller::St7735, [128, 128 | 160], [0, 0]) => ST7735_NARROW_MEMORY,
        (Controller::St7735, [128, 128], [_, 0..=4]) => ST7735_SQUARE_MEMORY,
        _ => usual(controller).memory,
    }
}

/// How far right and down the picture would start in `panel`'s memory, seen the right way up, if it had `offset`.
pub fn margins(panel: &PanelConfig, offset: [u16; 2]) -> [u16; 2] {
    if panel.controller.is_oled() {
        return offset;
    }
    let (memory, turns) = (memory_in_use(panel.controller, panel.size, offset), panel.quarter_turns);
    // A reversed axis is counted from the far end of memory.
    let is_reversed = [matches!(turns, 1 | 2) != panel.mirrored, matches!(turns, 2 | 3)];
    let axes = if turns % 2 == 1 { [1, 0] } else { [0, 1] };
    axes.map(|axis| if is_reversed[axis] { memory[axis] - panel.size[axis] - offset[axis] } else { offset[axis] })
}

/// Every offset that keeps `panel`'s glass within its controller's memory.
pub fn offsets(panel: &PanelConfig) -> impl Iterator<Item = [u16; 2]> {
    let [columns, rows] = spare(panel.controller, panel.size);
    (0..=columns).flat_map(move |column| (0..=rows).map(move |row| [column, row]))
}

/// An OLED is told how many rows it has, so only its columns can be offset.
fn spare(controller: Controller, size: [u16; 2]) -> [u16; 2] {
    let whole = usual(controller).memory;
    [whole[0] - size[0], if controller.is_oled() { 0 } else { whole[1] - size[1] }]
}

/// HALs round a rate in silence, sometimes to half and sometimes upwards, so only an exact one is taken.
fn spi_hertz(asked: &Option<Number>, chip: Chip, controller: Controller) -> Result<u32, Error> {
    let slowest = if controller.is_oled() { SLOWEST_OLED_HERTZ } else { SLOWEST_COLOUR_HERTZ };
    let rates: Vec<u32> = chip.spi_hertz().into_iter().filter(|&hertz| hertz >= slowest).collect();
    let mhz = |hertz: u32| f64::from(hertz / 10_000) / 100.0;
    let first_up_to = |limit: f64| rates.iter().position(|&hertz| mhz(hertz) <= limit).unwrap_or(rates.len() - 1);
    let Some(asked) = asked else { return Ok(rates[first_up_to(usual(controller).spi_mhz)]) };
    rates.iter().copied().find(|&hertz| (mhz(hertz) - asked.get_ref()).abs() < 0.06).ok_or_else(|| {
        let below = first_up_to(*asked.get_ref());
        let nearest = any_of(rates[below.saturating_sub(1)..].iter().take(3).map(|&hertz| mhz(hertz)));
        Error::at(asked.span(), format!("the {} cannot make an SPI clock of {asked} MHz: use {nearest}", chip.name()))
    })
}

fn i2c_address(asked: &Option<Number>) -> Result<u8, Error> {
    let Some(asked) = asked else { return Ok(0x3c) };
    let found = [0x3c, 0x3d].into_iter().find(|&address| f64::from(address) == *asked.get_ref());
    found.ok_or_else(|| Error::at(asked.span(), "i2c_address must be 0x3C or 0x3D, which modules mark 0x78 and 0x7A"))
}

fn backlight_percent(asked: &Option<Number>) -> Result<u8, Error> {
    match asked {
        None => Ok(100),
        Some(percent) if (1.0..=100.0).contains(percent.get_ref()) => Ok(percent.get_ref().round() as u8),
        Some(percent) => Err(Error::at(percent.span(), format!("backlight_percent is {percent}: use 1 to 100"))),
    }
}

/// Adds a command such as `"C5 32 3C"`.
fn add_command(mut panel: PanelConfig, text: &Spanned<String>) -> Result<PanelConfig, Error> {
    let byte = |word: &str| u8::from_str_radix(word.trim_start_matches("0x"), 16).ok();
    let bytes: Option<Vec<u8>> = text.get_ref().split_whitespace().map(byte).collect();
    let Some((&command, parameters)) = bytes.as_deref().and_then(<[u8]>::split_first) else {
        return Err(Error::at(
            text.span(),
            "a command is bytes in hexadecimal with spaces between, such as \"C5 32 3C\"",
        ));
    };
    let encoded = [&[command, parameters.len() as u8], parameters].concat();
    let room = panel.commands.capacity();
    match panel.commands.extend_from_slice(&encoded) {
        Ok(()) => Ok(panel),
        Err(_) => Err(Error::at(text.span(), format!("commands hold at most {room} bytes, with one extra for each"))),
    }
}
