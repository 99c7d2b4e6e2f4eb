//! Times the panel's tearing pin, by its interrupt.

use core::cell::Cell;

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use nightdrive_firmware::lcd::TearingPin;

use crate::chip::TIMER;
use crate::hal::gpio::Interrupt::EdgeHigh;
use crate::hal::pac::{self, interrupt};
use crate::pins::Input;

static PIN: Mutex<Cell<Option<Input>>> = Mutex::new(Cell::new(None));
static RISES: Mutex<Cell<[u32; 2]>> = Mutex::new(Cell::new([0; 2]));

struct Watched;

/// The interrupt is taken by the core that calls this.
pub fn watch(pin: Input) -> &'static dyn TearingPin {
    pin.set_interrupt_enabled(EdgeHigh, true);
    critical_section::with(|held| PIN.borrow(held).set(Some(pin)));
    // SAFETY: no critical section depends on this mask.
    unsafe { NVIC::unmask(pac::Interrupt::IO_IRQ_BANK0) };
    &Watched
}

impl TearingPin for Watched {
    fn rises(&self) -> [u32; 2] {
        critical_section::with(|held| RISES.borrow(held).get())
    }

    // In RAM, where spinning leaves the flash to the other core.
    #[unsafe(link_section = ".data.tearing")]
    fn wait_until(&self, micros: u32) {
        while self.micros().wrapping_sub(micros).cast_signed() < 0 {}
    }

    #[inline(always)]
    fn micros(&self) -> u32 {
        // SAFETY: reading the raw time latches nothing, so either core may.
        unsafe { &*TIMER::PTR }.timerawl().read().bits()
    }
}

#[interrupt]
fn IO_IRQ_BANK0() {
    let now = Watched.micros();
    critical_section::with(|held| {
        let (rises, mut pin) = (RISES.borrow(held), PIN.borrow(held).take());
        rises.set([rises.get()[1], now]);
        pin.iter_mut().for_each(|pin| pin.clear_interrupt(EdgeHigh));
        PIN.borrow(held).set(pin);
    });
}
