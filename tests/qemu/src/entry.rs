//! Where a program starts under QEMU.
#![cfg(target_os = "none")]

#[cfg_attr(target_arch = "arm", cortex_m_rt::entry)]
#[cfg_attr(target_arch = "riscv32", riscv_rt::entry)]
fn main() -> ! {
    crate::run_once();
    semihosting::process::exit(0)
}
