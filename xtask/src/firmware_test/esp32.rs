//! No emulator runs the ESP32-C3 or C6, so their patched images are at least read by Espressif's own tool.

use anyhow::{Context, Result, ensure};
use nightdrive_boards::Board;
use xshell::Shell;

use super::Tests;
use crate::conda::ESPTOOL;
use crate::emulator;
use crate::firmware::{Image, Program};

/// Where the boot loader and the program start in the flash.
const PARTS: [usize; 2] = [0, 0x1_0000];

pub fn add(tests: &mut Tests, sh: &Shell) -> Result<()> {
    for name in ["esp32c3-round", "esp32c6-lcd-1.47"] {
        let test = format!("esptool_accepts_{name}");
        if tests.wants(&test) {
            ESPTOOL.install(sh)?;
            let board = Board::ready_made(name).context("it is ready-made")?;
            let choices = emulator::choices("seed=7 sign=Zoë")?;
            let image =
                Program::build(sh, board.chip())?.write(&board, &choices, None, &emulator::scratch().join(name))?;
            tests.add(&test, move || esptool_accepts(&image, board.chip().name()));
        }
    }
    Ok(())
}

fn esptool_accepts(image: &Image, chip: &str) -> Result<()> {
    let sh = Shell::new()?;
    let (flash, folder) = (sh.read_binary_file(&image.file)?, sh.create_temp_dir()?);
    let part = folder.path().join("part.bin");
    for start in PARTS {
        sh.write_file(&part, &flash[start..])?;
        let told = ESPTOOL.command(&sh).arg("image-info").arg(&part).read()?;
        let facts = [
            ("Detected image type:", chip),
            ("Flash size:", "4MB"),
            ("Flash freq:", "80m"),
            ("Checksum:", "(valid)"),
            ("Validation hash:", "(valid)"),
        ];
        for (key, value) in facts {
            let holds = told.lines().any(|line| line.starts_with(key) && line.ends_with(value));
            ensure!(holds, "at {start:#x}, '{key}' is not {value}:\n{told}");
        }
    }
    Ok(())
}
