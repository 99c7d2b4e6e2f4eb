//! From a linked program to the bytes that a boot loader takes, with the checks that it would make.

use anyhow::{Context, Result, ensure};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};

use crate::chips::{Chip, Format, RP2040_FAMILY};

const PAGE_BYTES: usize = 256;
const RP_FLASH: u32 = 0x1000_0000;

pub struct Elf<'a>(ElfFile32<'a, LittleEndian>);

impl<'a> Elf<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self(ElfFile32::parse(bytes)?))
    }

    /// Where a static's bytes are in the file.
    pub fn place_of(&self, name: &str) -> Result<std::ops::Range<usize>> {
        let symbol = self.0.symbol_by_name(name).with_context(|| format!("the firmware has no {name}"))?;
        let section = self.0.section_by_index(symbol.section_index().context("it is in no section")?)?;
        let start = section.file_range().context("it is not in the file")?.0 + symbol.address() - section.address();
        Ok(start as usize..(start + symbol.size()) as usize)
    }

    pub fn address_of(&self, name: &str) -> Result<u64> {
        Ok(self.0.symbol_by_name(name).with_context(|| format!("the firmware has no {name}"))?.address())
    }

    /// All the RAM that is not left for the stack.
    pub fn static_ram_bytes(&self, chip: &Chip) -> u64 {
        let sections = self.0.sections().filter(|section| chip.ram.contains(&section.address()));
        let used = sections.filter(|section| section.name() != Ok(".stack") && section.size() > 0);
        used.map(|section| section.address() + section.size() - chip.ram.start).max().unwrap_or(0)
    }

    /// The flash's contents, from the lowest address that is loaded.
    pub fn flash(&self) -> Result<Vec<u8>> {
        let headers = self.0.elf_program_headers().iter();
        let loaded = headers.filter(|each| each.p_type(LittleEndian) == PT_LOAD && each.p_filesz(LittleEndian) > 0);
        let start = loaded.clone().map(|each| each.p_paddr(LittleEndian)).min().context("nothing is loaded")?;
        let mut flash = Vec::new();
        for segment in loaded {
            let bytes = segment.data(LittleEndian, self.0.data()).ok().context("a segment is cut short")?;
            let offset = (segment.p_paddr(LittleEndian) - start) as usize;
            ensure!(offset < 1 << 24, "a segment is loaded outside the flash");
            flash.resize(flash.len().max(offset + bytes.len()), 0xff);
            flash[offset..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(flash)
    }
}

pub fn uf2(flash: &[u8], family: u32) -> Vec<u8> {
    const HAS_FAMILY: u32 = 0x2000;
    let (count, mut file) = (flash.len().div_ceil(PAGE_BYTES) as u32, Vec::new());
    for (number, page) in (0..).zip(flash.chunks(PAGE_BYTES)) {
        let address = RP_FLASH + number * PAGE_BYTES as u32;
        let header = [0x0a32_4655, 0x9e5d_5157, HAS_FAMILY, address, PAGE_BYTES as u32, number, count, family];
        file.extend(header.into_iter().flat_map(u32::to_le_bytes).chain(page.iter().copied()));
        file.resize(512 * number as usize + 508, 0);
        file.extend(0x0ab1_6f30_u32.to_le_bytes());
    }
    file
}

/// Whether the chip would boot from `flash`. A chip that would not gives no sign of why.
pub fn check_header(flash: &[u8], chip: &Chip) -> Result<()> {
    ensure!(flash.len() > 0x1_0100, "the image is too short to be Nightdrive");
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| flash[at + byte]));
    let check_vectors = |at: usize, base: u32| {
        ensure!(chip.ram.contains(&(u64::from(word(at)) - 4)), "the stack is not in RAM");
        let entry = word(at + 4).wrapping_sub(base);
        ensure!(entry % 2 == 1 && (entry as usize) < flash.len(), "the reset vector is not in the image");
        Ok(())
    };
    match chip.format {
        Format::Uf2 { family: RP2040_FAMILY } => {
            let sum = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(&flash[..252]);
            ensure!(sum == word(252), "the second-stage boot loader has a bad checksum");
            check_vectors(PAGE_BYTES, RP_FLASH)
        }
        Format::Uf2 { .. } => {
            let has = |marker: u32| (0..4096).step_by(4).any(|at| word(at) == marker);
            ensure!(has(0xffff_ded3) && has(0xab12_3579), "there is no image definition in the first 4 KiB");
            check_vectors(0, RP_FLASH)
        }
        Format::Dfu => check_vectors(0, 0x0800_0000),
        Format::Esp { id, .. } => {
            for (at, part) in [(0, "boot loader"), (0x1_0000, "program")] {
                ensure!(flash[at] == 0xe9 && word(at + 12) as u16 == id, "the {part} is not for the {}", chip.name);
            }
            ensure!(word(0x8000) as u16 == 0x50aa, "there is no partition table");
            ensure!(word(0x1_0020) == 0xabcd_5432, "the program has no application descriptor");
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chips::CHIPS;

    #[test]
    fn a_uf2_is_numbered_pages_with_their_family() {
        let file = uf2(&[7; 300], RP2040_FAMILY);
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
        assert_eq!(file.len(), 1024);
        assert_eq!([524, 532, 536, 540, 1020].map(word), [0x1000_0100, 1, 2, RP2040_FAMILY, 0x0ab1_6f30]);
        assert_eq!(file[544..590], [[7; 44].as_slice(), &[0; 2]].concat());
    }

    #[test]
    fn no_chip_accepts_erased_flash() {
        assert!(CHIPS.iter().all(|chip| check_header(&[0xff; 0x2_0000], chip).is_err()));
    }
}
