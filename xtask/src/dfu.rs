//! `dfu`: flashes an STM32F411, and keeps the settings that flashing alone would erase.
//!
//! Settings of version 1 lie at the start of sectors 6 and 7, which take turns of 584 saves. The program has outgrown
//! the sectors below those, and the boot loader erases the whole of a sector to write any of it. So what sector 7 holds
//! is first copied to sector 1, which has taken its place.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::setup;

const SECTOR_1: u32 = 0x0800_4000;
const SECTOR_7: u32 = 0x0806_0000;
const PAGE_BYTES: usize = 16 * 1024;
/// The word that gives the length of a save of version 1, with its checksum.
const VERSION_1_HEADER: [u8; 4] = [0x13, 0x00, 0x4d, 0xea];

pub fn run(sh: &Shell, image: &Path) -> Result<()> {
    let bytes = std::fs::read(image).with_context(|| format!("cannot read {}", image.display()))?;
    ensure!(bytes.starts_with(b"DfuSe"), "{} is not a .dfu file", image.display());
    setup::need(sh, &[setup::DFU_UTIL])?;
    flash(sh, &std::path::absolute(image)?, |place, direction, file| {
        Ok(cmd!(sh, "dfu-util -d 0483:df11 -a 0 -s {place} {direction} {file}").run()?)
    })
}

/// `dfu_util` is given the place, `-U` to read or `-D` to write, and the file.
fn flash(sh: &Shell, image: &Path, mut dfu_util: impl FnMut(&str, &str, &Path) -> Result<()>) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let page = scratch.path().join("page.bin");
    dfu_util(&format!("{SECTOR_7:#010x}:{PAGE_BYTES}"), "-U", &page)?;
    if holds_version_1(&sh.read_binary_file(&page)?) {
        eprintln!("Moving the settings out of the new program's way");
        dfu_util(&format!("{SECTOR_1:#010x}"), "-D", &page)?;
    }
    dfu_util(":leave", "-D", image)
}

/// A page that is in use starts with a word of zeroes.
fn holds_version_1(page: &[u8]) -> bool {
    page.starts_with(&[0; 4]) && page.as_chunks().0.contains(&VERSION_1_HEADER)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is written, and where, to a chip whose sector 7 starts with `page`.
    fn writes(page: &[u8]) -> Vec<(String, Vec<u8>)> {
        let (sh, mut writes) = (Shell::new().unwrap(), Vec::new());
        let folder = sh.create_temp_dir().unwrap();
        sh.write_file(folder.path().join("a.dfu"), "image").unwrap();
        let chip = |place: &str, direction: &str, file: &Path| {
            match (place, direction) {
                ("0x08060000:16384", "-U") => sh.write_file(file, page)?,
                (_, "-D") => writes.push((place.into(), sh.read_binary_file(file)?)),
                _ => panic!("{direction} at {place}"),
            }
            Ok(())
        };
        flash(&sh, &folder.path().join("a.dfu"), chip).unwrap();
        writes
    }

    #[test]
    fn settings_in_sector_7_are_moved_before_it_is_erased_and_nothing_else_is() {
        let image = (":leave".to_owned(), b"image".to_vec());
        let settings = include_bytes!("../../src/ornament/samples/flash-v1.bin");
        assert_eq!(writes(settings), [("0x08004000".to_owned(), settings.to_vec()), image.clone()]);
        for other in [vec![0xff; 512], vec![0; 512], b"code".repeat(128)] {
            assert_eq!(writes(&other), std::slice::from_ref(&image));
        }
    }
}
