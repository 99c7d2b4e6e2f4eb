//! A WeAct Black Pill with an ILI9341 module, wired as in WeAct's own example. KEY is the one button.
#![no_std]
#![no_main]

use nightdrive::board::Board;
use nightdrive_firmware::lcd::Glass;
use nightdrive_stm32f411::{SYSTEM_HERTZ, Wiring, run};

const _: () = assert!(Glass::ILI9341.spi_divider(SYSTEM_HERTZ).is_power_of_two());

#[cortex_m_rt::entry]
fn main() -> ! {
    run(&Board::BLACKPILL_ILI9341, &Glass::ILI9341, |free| Wiring {
        select: free.pa4.into_push_pull_output().erase(),
        data_or_command: free.port_b.pb0.into_push_pull_output().erase(),
        reset: free.port_b.pb1.into_push_pull_output().erase(),
        button: free.pa0.into_pull_up_input().erase(),
    })
}
