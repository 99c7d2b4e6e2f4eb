//! Boots an RP2350 image on two emulated cores, with a Display Pack's wiring. `cargo xtask firmware-test` runs it.
//!
//! `rp2350-harness FLASH RECORDS ADDRESS` writes the records of `tests/firmware/buses.js`, and prints the word that
//! was at `ADDRESS` as the last frame ended. The emulator comes with no boot ROM, so this starts both cores itself.

use std::sync::atomic::Ordering;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use rp2350_emu::{Config, Emulator, EmulatorBuilder};

const FRAMES: u32 = 5;
const MOST_SECONDS: f64 = 1.5;
/// Short enough that the SPI's receive FIFO never fills in one.
const STEP_CYCLES: u32 = 64;

const FLASH: u32 = 0x1000_0000;
const SPI_CONTROL_0: u32 = 0x4008_0000;
const SPI_CONTROL_1: u32 = 0x4008_0004;
const SPI_DATA: u32 = 0x4008_0008;
const SPI_STATUS: u32 = 0x4008_000c;
const TIMER_MICROS: u32 = 0x400b_0028;
const FIFO_STATUS: u32 = 0xd000_0050;
const FIFO_WRITE: u32 = 0xd000_0054;
const FIFO_READ: u32 = 0xd000_0058;
const BUTTONS: u32 = 0xf << 12;
const DC: u8 = 16;
const CS: u8 = 17;
const FRAME_PIN: u8 = 2;

#[derive(Clone, Copy)]
enum Record {
    Time = 0,
    Command = 2,
    Data = 3,
    Frame = 6,
}

fn main() -> Result<()> {
    let [flash, output, address] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("expected three arguments")
    };
    let mut chip =
        EmulatorBuilder::new(Config::default()).step_quantum(STEP_CYCLES).build().ok().context("no emulator")?;
    chip.load_flash(&without_orderings(fs::read(flash)?));
    chip.reset();
    // The emulator has no pull-ups, and a low pin is a button that is held.
    chip.bus.gpio_external_mask = BUTTONS;
    chip.bus.gpio_external_in.store(BUTTONS, Ordering::Relaxed);
    chip.core_mut(1).halt();
    let [stack, entry] = [FLASH, FLASH + 4].map(|vector| chip.bus.read32(vector, 0));
    start_core(&mut chip, 0, FLASH, stack, entry);

    let mut records = Vec::new();
    let mut note = |kind: Record, value: u32| records.extend(((kind as u32) << 28 | value).to_le_bytes());
    let mut launch = Some(Vec::new());
    let mut seconds = 0.0;
    let mut frames = 0;
    while frames < FRAMES {
        ensure!(chip.step().is_ok(), "the emulator failed");
        seconds += f64::from(STEP_CYCLES) / f64::from(chip.bus.sys_clk_hz());
        let places = [0, 1].map(|core| chip.core(core).reg(15));
        ensure!(seconds < MOST_SECONDS && !chip.bus.watchdog_reset_requested(), "it stopped at {places:08x?}");
        // On the chip an interrupt ends a wait for an event. In the emulator it does not.
        if chip.bus.atomics.irq_pending_load(0) != 0 {
            chip.bus.atomics.set_event_flag(0);
        }
        launch.take_if(|words| has_launched(&mut chip, words));

        while let Some(bytes) = sent_word(&mut chip) {
            ensure!(!chip.bus.sio.gpio_bit_out_get(CS), "a word was sent to a panel that was not selected");
            let is_data = chip.bus.sio.gpio_bit_out_get(DC);
            if !is_data {
                // The emulator runs this timer too fast, so the delays that it measures are the only ones to go by.
                note(Record::Time, chip.bus.read32(TIMER_MICROS, 0));
            }
            bytes.for_each(|byte| note(if is_data { Record::Data } else { Record::Command }, byte.into()));
        }
        if chip.bus.sio.gpio_bit_out_get(FRAME_PIN) != (frames % 2 == 1) {
            note(Record::Frame, 0);
            frames += 1;
        }
    }
    let [first, second] = [0, 1].map(|core| chip.core_counters(core).sram_writes);
    ensure!(second > first / 10, "the second core hardly paints");
    ensure!(chip.bus.sys_clk_hz() == 150_000_000, "the cores run at {} Hz", chip.bus.sys_clk_hz());
    fs::write(output, records)?;
    println!("{}", chip.bus.read32(address.parse()?, 0));
    Ok(())
}

/// The emulator takes Armv8-M's acquiring loads and releasing stores for table branches. It never reorders an access,
/// so each is swapped for its plain twin.
fn without_orderings(mut flash: Vec<u8>) -> Vec<u8> {
    let halves = flash.as_chunks_mut().0;
    for at in 1..halves.len() {
        let [first, second] = [halves[at - 1], halves[at]].map(u16::from_le_bytes);
        let (load_and_base, register, status) = (first & 0x1f, second & 0xf000, second & 0xf);
        let plain = match (first & 0xffe0, second >> 4 & 0xff) {
            (0xe8c0, kind @ 0xf8..=0xfa) if status == 0xf => [0xf880 | (kind & 3) << 5 | load_and_base, register],
            (0xe8c0, 0xfc | 0xfd) => [first, second & !0x80],
            (0xe8c0, 0xfe) => [0xe840 | load_and_base, register | status << 8],
            _ => continue,
        };
        [halves[at - 1], halves[at]] = plain.map(u16::to_le_bytes);
    }
    flash
}

fn start_core(chip: &mut Emulator, core: usize, vectors: u32, stack: u32, entry: u32) {
    let core = chip.core_mut(core);
    core.ppb.vtor = vectors;
    core.regs.msp = stack;
    core.set_reg(13, stack);
    core.set_reg(15, entry & !1);
    core.wake();
}

/// The ROM echoes each word, and starts the second core after 0, 0, 1, its vector table, its stack and its entry point.
fn has_launched(chip: &mut Emulator, words: &mut Vec<u32>) -> bool {
    if chip.bus.read32(FIFO_STATUS, 1) & 1 == 1 {
        let word = chip.bus.read32(FIFO_READ, 1);
        chip.bus.write32(FIFO_WRITE, word, 1);
        words.push(word);
    }
    let [.., 0, 0, 1, vectors, stack, entry] = words[..] else { return false };
    start_core(chip, 1, vectors, stack, entry);
    true
}

/// The emulator has no pins for its SPI, so the block is looped back and its words are read from there.
fn sent_word(chip: &mut Emulator) -> Option<impl Iterator<Item = u8> + use<>> {
    const LOOP_BACK: u32 = 1;
    const ENABLED: u32 = 2;
    const HAS_RECEIVED: u32 = 4;
    if chip.bus.read32(SPI_CONTROL_1, 0) == ENABLED {
        chip.bus.write32(SPI_CONTROL_1, ENABLED | LOOP_BACK, 0);
    }
    (chip.bus.read32(SPI_STATUS, 0) & HAS_RECEIVED != 0).then(|| {
        let is_one_byte = chip.bus.read32(SPI_CONTROL_0, 0) & 0xf == 7;
        (chip.bus.read32(SPI_DATA, 0) as u16).to_be_bytes().into_iter().skip(is_one_byte.into())
    })
}
