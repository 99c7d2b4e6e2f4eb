//! The clocks of the cores and of the SPI.

use crate::hal::clocks::{ClockSource, ClocksManager};
use crate::hal::fugit::HertzU32;
use crate::hal::pll::{PLLConfig, setup_pll_blocking};
use crate::hal::xosc::setup_xosc_blocking_custom_delay;
use crate::hal::{Clock, Watchdog, pac};

/// What the SPI divides. Half of it is the 62.5 MHz that an ST7789 is rated for, whatever the cores run at.
pub const PERIPHERAL_HERTZ: u32 = 125_000_000;
const CRYSTAL: HertzU32 = HertzU32::MHz(12);

fn pll(mhz: u16) -> PLLConfig {
    let (vco_mhz, post_div1, post_div2) = match mhz {
        200 => (1200, 6, 1),
        150 => (1500, 5, 2),
        125 => (1500, 6, 2),
        _ => panic!("patching checks the clock"),
    };
    PLLConfig { vco_freq: HertzU32::MHz(vco_mhz), refdiv: 1, post_div1, post_div2 }
}

/// The RP2040 is rated for 133 MHz at its usual 1.10 V, and for 200 MHz at 1.15 V (datasheet, 2.15.3).
#[cfg(feature = "rp2040")]
pub fn raise_voltage_for(cpu_mhz: u16, regulator: &mut pac::VREG_AND_CHIP_RESET) {
    if cpu_mhz > 133 {
        crate::hal::vreg::set_voltage(regulator, pac::vreg_and_chip_reset::vreg::VSEL_A::VOLTAGE1_15);
        // It takes a millisecond to settle. This is enough even if a debugger has left the core at full speed.
        cortex_m::asm::delay(200_000);
    }
}

/// The peripherals that the clocks come from.
pub struct Sources {
    pub xosc: pac::XOSC,
    pub clocks: pac::CLOCKS,
    pub pll_sys: pac::PLL_SYS,
    pub pll_usb: pac::PLL_USB,
}

impl Sources {
    /// The SPI's clock has no divider of its own, so the USB's PLL makes it. Nothing here uses USB.
    pub fn start(self, cpu_mhz: u16, watchdog: &mut Watchdog, resets: &mut pac::RESETS) {
        // The SDK gives some boards' crystals 64 ms to settle. The HAL rounds each millisecond down, so this is 65.
        let Ok(crystal) = setup_xosc_blocking_custom_delay(self.xosc, CRYSTAL, 66) else { panic!() };
        watchdog.enable_tick_generation(CRYSTAL.to_MHz() as _);
        let mut clocks = ClocksManager::new(self.clocks);
        let Ok(system) = setup_pll_blocking(self.pll_sys, CRYSTAL, pll(cpu_mhz), &mut clocks, resets) else { panic!() };
        let Ok(usb) = setup_pll_blocking(self.pll_usb, CRYSTAL, pll(125), &mut clocks, resets) else { panic!() };
        assert!(clocks.reference_clock.configure_clock(&crystal, crystal.get_freq()).is_ok());
        assert!(clocks.system_clock.configure_clock(&system, system.get_freq()).is_ok());
        assert!(clocks.peripheral_clock.configure_clock(&usb, usb.get_freq()).is_ok());
        assert!(clocks.peripheral_clock.freq().to_Hz() == PERIPHERAL_HERTZ);
    }
}
