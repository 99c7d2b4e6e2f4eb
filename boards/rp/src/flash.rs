//! Settings in the flash that the program itself runs from.

use core::ptr;

use nightdrive_firmware::{FlashError, Sectors};

use crate::cores;
#[cfg(feature = "rp2040")]
use crate::flash_clock;
use crate::hal::rom_data;

const FLASH: u32 = 0x1000_0000;
/// The end of the smallest flash on any of the boards. `memory.x` stops short of the sectors.
const END: u32 = 2 * 1024 * 1024;
const START: u32 = END - Flash::COUNT * Flash::BYTES;
const PAGE_BYTES: usize = 256;

/// Where 256 bytes of code are that put the flash into its fast mode: the second-stage boot loader.
#[cfg(feature = "rp2040")]
const FAST_MODE_CODE: u32 = FLASH;
/// Where 256 bytes of code are that put the flash into its fast mode: the ROM leaves them in boot RAM.
#[cfg(feature = "rp2350")]
const FAST_MODE_CODE: u32 = 0x400e_0000;

pub struct Flash;

/// Where `length` bytes at `offset` are in the flash. Beyond the sectors lies the program itself, or nothing.
fn address(offset: u32, length: usize) -> Result<u32, FlashError> {
    let room = (END - START).checked_sub(offset).filter(|&room| length <= room as usize);
    room.map(|_| START + offset).ok_or(FlashError::OutOfBounds)
}

impl Sectors for Flash {
    const COUNT: u32 = 2;
    const BYTES: u32 = 4096;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), FlashError> {
        let address = address(offset, bytes.len())?;
        // SAFETY: the sectors are mapped, and the range is within them.
        unsafe { ptr::copy_nonoverlapping((FLASH + address) as *const u8, bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    fn write(&mut self, offset: u32, mut bytes: &[u8]) -> Result<(), FlashError> {
        let mut address = address(offset, bytes.len())?;
        while !bytes.is_empty() {
            // The ROM writes whole pages, from RAM. Set bits leave the flash as it is.
            let skip = address as usize % PAGE_BYTES;
            let (these, rest) = bytes.split_at(bytes.len().min(PAGE_BYTES - skip));
            let mut page = [0xff; PAGE_BYTES];
            page[skip..][..these.len()].copy_from_slice(these);
            change(address - skip as u32, Some(&page));
            address += these.len() as u32;
            bytes = rest;
        }
        Ok(())
    }

    fn erase(&mut self, offset: u32) -> Result<(), FlashError> {
        if !offset.is_multiple_of(Self::BYTES) {
            return Err(FlashError::NotAligned);
        }
        change(address(offset, Self::BYTES as usize)?, None);
        Ok(())
    }
}

/// Looked up beforehand, because the code that finds them is in flash.
pub struct Routines {
    connect: unsafe extern "C" fn(),
    leave_fast_mode: unsafe extern "C" fn(),
    erase: unsafe extern "C" fn(u32, usize, u32, u8),
    program: unsafe extern "C" fn(u32, *const u8, usize),
    flush_cache: unsafe extern "C" fn(),
    enter_fast_mode: unsafe extern "C" fn(),
}

impl Routines {
    /// Takes the flash out of its fast mode, after which it cannot be read. The caller must be in RAM.
    #[inline(always)]
    pub unsafe fn leave(&self) {
        // SAFETY: this is the order that the datasheet gives.
        unsafe {
            (self.connect)();
            (self.leave_fast_mode)();
        }
    }

    /// Undoes [`Self::leave`], at the clock that the chip boots with.
    #[inline(always)]
    pub unsafe fn enter(&self) {
        // SAFETY: as above.
        unsafe {
            (self.flush_cache)();
            (self.enter_fast_mode)();
        }
    }
}

/// Writes `page` at `address`, or with no page erases the sector there.
fn change(address: u32, page: Option<&[u8; PAGE_BYTES]>) {
    // SAFETY: nothing reads the flash meanwhile: interrupts are off, the second core is parked, and the DMA reads only RAM.
    cores::with_second_parked(|| alone(|routines| unsafe { change_from_ram(routines, address, page) }));
}

/// Runs `action` with interrupts off. The second core must be keeping off the flash.
pub fn alone(action: impl FnOnce(&Routines)) {
    // SAFETY: the code is there to be read, and is written to be called from a copy (the 1 marks it as Thumb).
    cortex_m::interrupt::free(|_| unsafe {
        let code: [u32; 64] = core::array::from_fn(|word| (FAST_MODE_CODE as *const u32).add(word).read_volatile());
        cortex_m::asm::dsb();
        cortex_m::asm::isb();
        let routines = Routines {
            connect: rom_data::connect_internal_flash::ptr(),
            leave_fast_mode: rom_data::flash_exit_xip::ptr(),
            erase: rom_data::flash_range_erase::ptr(),
            program: rom_data::flash_range_program::ptr(),
            flush_cache: rom_data::flash_flush_cache::ptr(),
            enter_fast_mode: core::mem::transmute::<*const u8, unsafe extern "C" fn()>(
                code.as_ptr().cast::<u8>().add(1),
            ),
        };
        action(&routines);
    });
}

#[inline(never)]
#[unsafe(link_section = ".data.flash")]
unsafe fn change_from_ram(routines: &Routines, address: u32, page: Option<&[u8; PAGE_BYTES]>) {
    #[cfg(feature = "rp2040")]
    let divider = flash_clock::divider();
    // SAFETY: this runs from RAM, and the caller keeps everything else off the flash.
    unsafe {
        routines.leave();
        match page {
            Some(page) => (routines.program)(address, page as *const u8, PAGE_BYTES),
            // A block size that is never reached leaves the ROM to use the plain sector erase.
            None => (routines.erase)(address, Flash::BYTES as usize, 1 << 31, 0),
        }
        routines.enter();
        #[cfg(feature = "rp2040")]
        flash_clock::set_divider(divider);
    }
}
