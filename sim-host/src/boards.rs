//! `boards`: what `--board` can preview.

use std::io::{self, Write};

use anyhow::Result;
use nightdrive::board::Board;

pub fn run() -> Result<()> {
    let mut out = io::stdout().lock();
    let mut row = |[name, chip, controller, screen, buttons]: [&str; 5]| {
        writeln!(out, "{name:19}{chip:11}{controller:9}{screen:17}{buttons}")
    };
    row(["BOARD", "CHIP", "PANEL", "SCREEN", "BUTTONS"])?;
    for Board { name, chip, controller, screen, buttons, .. } in Board::ALL {
        let shape = if screen.is_round() { " round" } else { "" };
        let depth = if screen.is_one_bit() { " one-bit" } else { "" };
        let screen = format!("{}x{}{shape}{depth}", screen.size().width, screen.size().height);
        row([name, chip, controller, &screen, &buttons.to_string()])?;
    }
    Ok(())
}
