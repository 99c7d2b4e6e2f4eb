//! From the flash's bytes to the file that a boot loader takes, with the checks that it would make.

use std::ops::Range;

use sha2::{Digest, Sha256};

use crate::{Chip, Error};

const PAGE_BYTES: usize = 256;
const RP_FLASH: u32 = 0x1000_0000;
const STM32_FLASH: u32 = 0x0800_0000;
/// What lies between the STM32F411's settings, which are in sectors 1 and 6.
///
/// They are written in this order. ST's loader starts the program from the last address that it was given,
/// and dfu-util 0.11 gives it no other to leave by. So the vectors come last, in a piece short enough to go as one. They
/// follow the rest of their sector, which is then not erased a second time.
const STM32_PARTS: [Range<usize>; 4] = [0x8000..0x4_0000, 0x6_0000..0x8_0000, 0x200..0x4000, 0..0x200];
/// Where the program starts in an ESP32's flash, after the boot loader and the partition table.
const ESP_PROGRAM: usize = 0x1_0000;

/// Whether `chip` would boot from `flash`. A chip that would not gives no sign of why.
pub fn check_image(flash: &[u8], chip: Chip) -> Result<(), Error> {
    find_fault(flash, chip).map_err(|fault| Error::new(format!("the {} would not boot it: {fault}", chip.name())))
}

fn find_fault(flash: &[u8], chip: Chip) -> Result<(), &'static str> {
    let require = |holds: bool, fault: &'static str| if holds { Ok(()) } else { Err(fault) };
    require(flash.len() > ESP_PROGRAM + PAGE_BYTES, "the image is too short to be Nightdrive")?;
    let is_outside = |at: &usize| STM32_PARTS.iter().all(|part| !part.contains(at));
    let fits = match chip {
        Chip::Stm32f411 => (0..flash.len()).filter(is_outside).all(|at| flash[at] == 0xff),
        _ => flash.len() <= chip.flash_bytes(),
    };
    require(fits, "the image does not fit the flash beside the settings")?;
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| flash[at + byte]));
    let check_vectors = |at: usize, base: u32| {
        require(chip.ram().contains(&word(at).wrapping_sub(4)), "the stack is not in RAM")?;
        let entry = word(at + 4).wrapping_sub(base);
        require(entry % 2 == 1 && (entry as usize) < flash.len(), "the reset vector is not in the image")
    };
    match chip {
        Chip::Rp2040 => {
            let sum = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(&flash[..252]);
            require(sum == word(252), "the second-stage boot loader has a bad checksum")?;
            check_vectors(PAGE_BYTES, RP_FLASH)
        }
        Chip::Rp2350 => {
            let has = |marker: u32| (0..4096).step_by(4).any(|at| word(at) == marker);
            require(has(0xffff_ded3) && has(0xab12_3579), "there is no image definition in the first 4 KiB")?;
            check_vectors(0, RP_FLASH)
        }
        Chip::Stm32f411 => check_vectors(0, STM32_FLASH),
        Chip::Esp32C6 | Chip::Esp32C3 => {
            let id = if chip == Chip::Esp32C6 { 13 } else { 5 };
            let is_for_the_chip = |at: usize| flash[at] == 0xe9 && word(at + 12) as u16 == id;
            require(is_for_the_chip(0) && is_for_the_chip(ESP_PROGRAM), "it is for another chip")?;
            require(word(0x8000) as u16 == 0x50aa, "there is no partition table")?;
            require(word(ESP_PROGRAM + 0x20) == 0xabcd_5432, "the program has no application descriptor")?;
            let mut sealed = flash[ESP_PROGRAM..].to_vec();
            require(seal(&mut sealed).is_some() && sealed == flash[ESP_PROGRAM..], "the program's checksum is wrong")
        }
    }
}

/// The file that is flashed, from the flash of any program for `chip`.
pub fn package(mut flash: Vec<u8>, chip: Chip) -> Result<Vec<u8>, Error> {
    Ok(match chip {
        Chip::Rp2040 => uf2(&flash, 0xe48b_ff56),
        Chip::Rp2350 => uf2(&flash, 0xe48b_ff59),
        Chip::Stm32f411 => dfuse(&flash),
        Chip::Esp32C6 | Chip::Esp32C3 => {
            flash.get_mut(ESP_PROGRAM..).and_then(seal).ok_or_else(|| Error::new("the program is cut short"))?;
            flash
        }
    })
}

fn uf2(flash: &[u8], family: u32) -> Vec<u8> {
    const HAS_FAMILY: u32 = 0x2000;
    let count = flash.len().div_ceil(PAGE_BYTES) as u32;
    let mut file = Vec::new();
    for (number, page) in (0..).zip(flash.chunks(PAGE_BYTES)) {
        let address = RP_FLASH + number * PAGE_BYTES as u32;
        let header = [0x0a32_4655, 0x9e5d_5157, HAS_FAMILY, address, PAGE_BYTES as u32, number, count, family];
        file.extend(header.into_iter().flat_map(u32::to_le_bytes).chain(page.iter().copied()));
        file.resize(512 * number as usize + 508, 0);
        file.extend(0x0ab1_6f30_u32.to_le_bytes());
    }
    file
}

/// ST's DfuSe file (UM0391). Unlike a plain image it can leave gaps, which flashing then does not erase.
fn dfuse(flash: &[u8]) -> Vec<u8> {
    const PREFIX_BYTES: usize = 11;
    /// Any version of ST's boot loader, whose USB ID is 0483:df11; and then the format's version and signature.
    const SUFFIX: &[u8] = b"\xff\xff\x11\xdf\x83\x04\x1a\x01UFD\x10";
    let word = |number: usize| (number as u32).to_le_bytes();
    let element = |part: &Range<usize>| {
        let bytes = flash.get(part.start..part.end.min(flash.len())).filter(|bytes| !bytes.is_empty())?;
        Some([&word(STM32_FLASH as usize + part.start), &word(bytes.len()), bytes].concat())
    };
    let elements: Vec<Vec<u8>> = STM32_PARTS.iter().filter_map(element).collect();
    let (count, elements) = (elements.len(), elements.concat());
    // The zeroes choose the internal flash, and leave the target with no name.
    let target = [b"Target", &[0; 260][..], &word(elements.len()), &word(count), &elements].concat();
    let mut file = [b"DfuSe\x01", &word(PREFIX_BYTES + target.len())[..], &[1], &target, SUFFIX].concat();
    file.extend(crc::Crc::<u32>::new(&crc::CRC_32_JAMCRC).checksum(&file).to_le_bytes());
    file
}

/// Rewrites the checksum and the SHA-256 that follow an ESP32 program's segments.
fn seal(program: &mut [u8]) -> Option<()> {
    const HEADER_BYTES: usize = 24;
    let mut rest = program.get(HEADER_BYTES..)?;
    let mut checksum = 0xef;
    for _ in 0..*program.get(1)? {
        let &[_, _, _, _, length @ ..] = rest.split_off(..8)?.first_chunk::<8>()?;
        let segment = rest.split_off(..u32::from_le_bytes(length) as usize)?;
        checksum = segment.iter().fold(checksum, |sum, byte| sum ^ byte);
    }
    // The checksum is the last byte of a block of 16.
    let end = (program.len() - rest.len() + 1).next_multiple_of(16);
    *program.get_mut(end - 1)? = checksum;
    let digest = Sha256::digest(&program[..end]);
    program.get_mut(end..end + digest.len())?.copy_from_slice(&digest);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uf2_is_numbered_pages_with_their_family() {
        let file = package(vec![7; 300], Chip::Rp2040).unwrap();
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
        assert_eq!(file.len(), 1024);
        assert_eq!([524, 532, 536, 540, 1020].map(word), [0x1000_0100, 1, 2, 0xe48b_ff56, 0x0ab1_6f30]);
        assert_eq!(file[544..590], [[7; 44].as_slice(), &[0; 2]].concat());
    }

    #[test]
    fn a_dfu_file_leaves_out_the_sectors_of_the_settings_and_ends_with_the_vectors() {
        let file = package(vec![7; 0x6_0010], Chip::Stm32f411).unwrap();
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
        let mut at = 285;
        for element in [(0x0800_8000, 0x3_8000), (0x0806_0000, 0x10), (0x0800_0200, 0x3e00), (0x0800_0000, 0x200)] {
            assert_eq!((word(at), word(at + 4)), element);
            at += 8 + element.1 as usize;
        }
        assert_eq!((word(6), word(281), file.len()), (at as u32, 4, at + 16));
    }

    #[test]
    fn no_chip_accepts_erased_or_empty_flash() {
        for flash in [vec![0xff; 0x2_0000], vec![0; 0x2_0000], vec![]] {
            assert!(Chip::ALL.iter().all(|&chip| check_image(&flash, chip).is_err()));
        }
    }
}
