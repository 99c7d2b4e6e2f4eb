//! Checks a board's panel against its controller, and fills in what the file leaves out.

use nightdrive_setup::{Controller, Panel};
use serde_spanned::Spanned;

use crate::chip::Chip;
use crate::error::{Error, any_of};
use crate::file::{File, Number, named, one_of, pair};

/// The fastest that either OLED controller is rated for.
const I2C_HERTZ: u32 = 400_000;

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
        Controller::Ili9488 => Usual { memory: [320, 480], mirrored: true, bgr: true, spi_mhz: 32.0, ..plain },
        Controller::Ssd1306 => Usual { memory: [128, 64], ..plain },
        Controller::Sh1106 => Usual { memory: [132, 64], ..plain },
    }
}

/// The panel of `file`, if its controller can drive it from `chip`.
pub fn check(file: &File, chip: Chip) -> Result<Panel, Error> {
    let controller = named("controller", &file.controller, Controller::ALL, Controller::name)?;
    if controller.is_oled() && chip == Chip::Stm32f411 {
        let message = "the STM32F411's image has no room for the OLED driver: use a colour panel, or another chip";
        return Err(Error::at(file.controller.span(), message));
    }
    refuse_keys_of_the_other_bus(file, controller)?;
    let usual = usual(controller);
    let (size, quarter_turns) = glass(file, controller, usual.memory)?;
    let offset = offset(file, controller, size, usual.memory)?;
    let order = file.colour_order.as_ref();
    let bgr = order.map(|order| named("colour_order", order, &[false, true], |bgr| if bgr { "BGR" } else { "RGB" }));
    // Mode 3 saves an RP two idle clocks a word, and an ST7789 with no chip select needs it. Only its datasheet allows it.
    let usually_high = controller == Controller::St7789 && (chip.is_rp() || file.pins.cs.is_none());
    let mode = file.spi_mode.as_ref().map(|mode| one_of("spi_mode", mode, &[0, 3])).transpose()?;
    // An ST7735 that starts this glass at its first cell is strapped to have no more memory than that.
    let is_strapped = controller == Controller::St7735 && size == [128, 160] && offset == [0, 0];
    let panel = Panel {
        controller,
        memory: if is_strapped { size } else { usual.memory },
        size,
        offset,
        quarter_turns,
        mirrored: file.mirror.unwrap_or(usual.mirrored),
        bgr: bgr.transpose()?.unwrap_or(usual.bgr),
        inverted: file.invert.unwrap_or(usual.inverted),
        round: file.round.unwrap_or(controller == Controller::Gc9a01),
        bus_hertz: if controller.is_oled() { I2C_HERTZ } else { spi_hertz(&file.spi_mhz, chip, usual.spi_mhz)? },
        clock_rests_high: mode.map_or(usually_high, |mode| mode == 3),
        i2c_address: i2c_address(&file.i2c_address)?,
        backlight_percent: backlight_percent(&file.backlight_percent)?,
        commands: Default::default(),
    };
    file.commands.iter().try_fold(panel, add_command)
}

fn refuse_keys_of_the_other_bus(file: &File, controller: Controller) -> Result<(), Error> {
    let span = |number: &Option<Number>| number.as_ref().map(Spanned::span);
    let spi_only = [
        ("spi_mhz", span(&file.spi_mhz)),
        ("spi_mode", span(&file.spi_mode)),
        ("backlight_percent", span(&file.backlight_percent)),
        ("colour_order", file.colour_order.as_ref().map(Spanned::span)),
    ];
    let i2c_only = [("i2c_address", span(&file.i2c_address))];
    let (keys, kind) = if controller.is_oled() { (&spi_only[..], "an OLED on I2C") } else { (&i2c_only[..], "on SPI") };
    match keys.iter().find_map(|(key, span)| Some((key, span.clone()?))) {
        Some((key, span)) => Err(Error::at(span, format!("the {} is {kind}: remove {key}", controller.name()))),
        None => Ok(()),
    }
}

/// The glass's size in the controller's frame, and the quarter turns from there to the picture.
fn glass(file: &File, controller: Controller, memory: [u16; 2]) -> Result<([u16; 2], u8), Error> {
    let (name, [width, height]) = (controller.name(), pair("size", &file.size)?);
    let refuse =
        |rule: String| Err(Error::at(file.size.span(), format!("the {name} cannot show {width}x{height}: {rule}")));
    if controller.is_oled() {
        let rotation = file.rotation.as_ref().map_or(Ok(0), |rotation| one_of("rotation", rotation, &[0, 180]))?;
        return match (controller, width, height) {
            (_, 128, 64) | (Controller::Ssd1306, 128, 32) => Ok(([width, height], (rotation / 90) as u8)),
            (Controller::Ssd1306, ..) => refuse("use [128, 64] or [128, 32]".into()),
            _ => refuse("use [128, 64]".into()),
        };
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

fn offset(file: &File, controller: Controller, size: [u16; 2], memory: [u16; 2]) -> Result<[u16; 2], Error> {
    let spare = [memory[0] - size[0], memory[1] - size[1]];
    let Some(entry) = &file.offset else {
        return Ok(match (controller, size) {
            (Controller::St7789, [240, 240]) | (Controller::St7735, [128, 160]) | (Controller::Ssd1306, _) => [0, 0],
            _ => spare.map(|spare| spare / 2),
        });
    };
    let most = if controller.is_oled() { [spare[0], 0] } else { spare };
    let offset = pair("offset", entry)?;
    if offset[0] > most[0] || offset[1] > most[1] {
        let message = format!(
            "that offset puts the glass outside the {}'s memory: it is at most {most:?}, in the controller's unrotated columns and rows",
            controller.name()
        );
        return Err(Error::at(entry.span(), message));
    }
    Ok(offset)
}

/// HALs round a rate in silence, sometimes to half and sometimes upwards, so only an exact one is taken.
fn spi_hertz(asked: &Option<Number>, chip: Chip, usual_mhz: f64) -> Result<u32, Error> {
    let rates = chip.spi_hertz();
    let mhz = |hertz: u32| f64::from(hertz / 10_000) / 100.0;
    let first_up_to = |limit: f64| rates.iter().position(|&hertz| mhz(hertz) <= limit).unwrap_or(rates.len() - 1);
    let Some(asked) = asked else { return Ok(rates[first_up_to(usual_mhz)]) };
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
fn add_command(mut panel: Panel, text: &Spanned<String>) -> Result<Panel, Error> {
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
