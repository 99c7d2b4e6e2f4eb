//! Prints the instructions that a frame takes, and the bytes that it sends, as a single-core board would draw it.
//! `cargo xtask estimate` runs this under QEMU, whose clock is then a count of instructions.
#![cfg_attr(target_os = "none", no_std, no_main)]

#[path = "../entry.rs"]
mod entry;

#[cfg(not(target_os = "none"))]
use self::run_once as main;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::board::{ESP32_BUDGET, STM32F411_BUDGET};
use nightdrive::{Damage, Engine, Kernels, Painter, Screen, ornament::default_options};
#[cfg(target_os = "none")]
use semihosting::println;

/// The Black Pill's screen, or else the ESP32-C6 board's.
const SIZE: Size = Size::new(320, if cfg!(target_arch = "arm") { 240 } else { 172 });
const BUDGET: u16 = if cfg!(target_arch = "arm") { STM32F411_BUDGET } else { ESP32_BUDGET };
const MOMENTS: u32 = 24;
const FRAMES: u32 = 4;
const FRAME_MICROS: u64 = 33_333;
const WEEK_MICROS: u64 = 7 * 24 * 3600 * 1_000_000;
const TILE: Size = Size::new(16, 8);

struct Rig {
    engine: Engine,
    damage: Damage,
    painter: Painter,
    hashes: [[u32; 20]; 30],
}

impl Rig {
    /// Returns the bytes of the tiles that came out different.
    fn frame(&mut self, micros: u64) -> u32 {
        self.engine.advance_to(micros);
        let (frame, mut bytes) = (self.engine.frame(), 0);
        let changes = self.damage.changes(&frame);
        for (top, shown) in (0..SIZE.height).step_by(TILE.height as usize).zip(&mut self.hashes) {
            let size = Size::new(SIZE.width, TILE.height.min(SIZE.height - top));
            let window = Rectangle::new(Point::new(0, top as i32), size);
            let tiles = self.painter.paint_tiles(&frame, window, &changes, &Kernels::PLAIN);
            for (bit, (&hash, shown)) in tiles.hashes.iter().zip(shown).enumerate() {
                if tiles.painted >> bit & 1 != 0 && core::mem::replace(shown, hash) != hash {
                    bytes += 2 * TILE.width * size.height;
                }
            }
        }
        bytes
    }

    /// A line for each of some moments through a week of the default journey.
    fn report(&mut self) {
        for seed in 1..=MOMENTS {
            let mut options = default_options();
            (options.seed, options.start_micros) = (seed, WEEK_MICROS / u64::from(MOMENTS + 1) * u64::from(seed));
            let screen = Screen::new(SIZE.width, SIZE.height).expect("a supported size");
            self.engine.start(screen.with_budget(BUDGET), options);
            self.frame(0);
            let before = instructions();
            let bytes: u32 = (1..=FRAMES).map(|frame| self.frame(u64::from(frame) * FRAME_MICROS)).sum();
            println!("{} {}", instructions().wrapping_sub(before) / FRAMES, bytes / FRAMES);
        }
    }
}

/// It wraps. A host has no such count, and gives only the bytes.
fn instructions() -> u32 {
    cfg_select! {
        all(target_os = "none", target_arch = "arm") => {
            /// The MPS2's count of its 25 MHz clock, of which each tick is 40 instructions.
            const COUNTER: *const u32 = 0x4002_8018 as *const u32;
            // SAFETY: this is a register of that board, and reading it does nothing else.
            unsafe { COUNTER.read_volatile() }.wrapping_mul(40)
        }
        all(target_os = "none", target_arch = "riscv32") => {
            let count;
            // SAFETY: it only reads a counter.
            unsafe { core::arch::asm!("rdinstret {}", out(reg) count) };
            count
        }
        _ => 0,
    }
}

fn run_once() {
    static mut RIG: Rig =
        Rig { engine: Engine::new(), damage: Damage::new(), painter: Painter::new(), hashes: [[0; _]; _] };
    let rig = &raw mut RIG;
    // SAFETY: only the entry point calls this, once, and there are no other threads or interrupts.
    unsafe { &mut *rig }.report();
}
