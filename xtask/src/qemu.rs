//! The core on each kind of processor under QEMU, by way of the program in `tests/qemu`.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::firmware_test::Tests;
use crate::{root, setup};

/// A name, a target, and the QEMU that runs it. Its only Cortex-M0 is a micro:bit, which is given more memory.
const MACHINES: [(&str, &str, &str); 4] = [
    (
        "cortex_m0",
        "thumbv6m-none-eabi",
        "qemu-system-arm -machine microbit -global nrf51-soc.flash-size=2097152 -global nrf51-soc.sram-size=262144",
    ),
    ("cortex_m4", "thumbv7em-none-eabihf", "qemu-system-arm -machine mps2-an386"),
    ("cortex_m33", "thumbv8m.main-none-eabihf", "qemu-system-arm -machine mps2-an505"),
    ("rv32", "riscv32imac-unknown-none-elf", "qemu-system-riscv32 -machine virt -bios none"),
];

/// Builds the programs of the tests that are wanted.
pub fn add(tests: &mut Tests, sh: &Shell) -> Result<()> {
    let (_folder, built) = (sh.push_dir(root().join("tests/qemu")), root().join("target/qemu"));
    for (name, target, qemu) in MACHINES {
        let name = format!("qemu_{name}_hashes_every_frame_as_the_host_does");
        if !tests.wants(&name) {
            continue;
        }
        setup::need(sh, &[setup::QEMU_ARM, setup::QEMU_RISCV])?;
        setup::need_target(sh, target)?;
        let expected = cmd!(sh, "cargo run --quiet --release --target-dir {built}").read()?;
        cmd!(sh, "cargo build --quiet --release --target {target} --target-dir {built}").quiet().run()?;
        let program = built.join(target).join("release/frame-hashes");
        tests.add(&name, move || {
            let (sh, mut words) = (Shell::new()?, qemu.split(' '));
            let run =
                sh.cmd(words.next().unwrap_or_default()).args(words).args(["-nographic", "-semihosting", "-kernel"]);
            let printed = run.arg(&program).stdin("").read()?;
            ensure!(
                printed == expected && !printed.is_empty(),
                "it printed\n{printed}\nbut the host printed\n{expected}"
            );
            Ok(())
        });
    }
    Ok(())
}
