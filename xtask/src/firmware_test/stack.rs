//! The deepest that the RP2040's first core can take its stack, read from the machine code.
//!
//! A run in the emulator sees only the scenes that it meets. This follows every direct call in the program, whether or not
//! any journey makes it, but none through a trait object. So the RAM that is free is held to both figures.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::Tests;
use crate::elf::{Elf, Function};
use crate::firmware::Program;

/// Eight registers, and a word to align them.
const EXCEPTION_BYTES: u32 = 36;

/// Of RAM, beyond the deepest stack. More can be had, for some speed, by placing less code there.
pub const FREE_BYTES: i64 = 4 * 1024;

pub fn add(tests: &mut Tests, program: &'static Program) {
    tests.add("the_deepest_stack_leaves_4_kib_of_ram_free", || no_chain_overflows(program));
}

fn no_chain_overflows(program: &Program) -> Result<()> {
    let (spare, chain) = spare_bytes(&Elf::parse(&program.elf)?)?;
    ensure!(spare >= 0, "run `cargo xtask place-code`. The deepest chain is:\n{chain}");
    Ok(())
}

/// The RAM beyond what must stay free, which may be less than none, and the deepest chain of calls.
pub fn spare_bytes(elf: &Elf<'_>) -> Result<(i64, String)> {
    let marks: BTreeMap<u32, bool> = elf.data_marks().collect();
    let mut calls = Calls { frames: elf.functions().map(|each| (each.address, Frame::of(&each, &marks))).collect() };
    let mut vectors = addresses_in(elf.section(".vector_table")?).filter(|&vector| calls.frames.contains_key(&vector));
    let (reset, mut handlers) = (vectors.next().unwrap_or_default(), vectors.collect::<Vec<_>>());
    handlers.sort_unstable();
    handlers.dedup();

    let main = calls.deepest(reset);
    // As if each came during the last, which their priorities do not even allow.
    let interrupts: u32 = handlers.iter().map(|&handler| EXCEPTION_BYTES + calls.deepest(handler).bytes).sum();
    let (room, bytes) = (elf.stack_bytes()?, main.bytes + interrupts);
    println!("the stack can reach {bytes} of its {room} bytes, with {interrupts} for interrupts");
    ensure!(main.names.len() > 5, "calls are no longer being found");
    Ok((room as i64 - i64::from(bytes) - FREE_BYTES, main.names.join("\n")))
}

/// Each word that could point to a Thumb function, as that function's address.
fn addresses_in(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).filter(|word| word % 2 == 1).map(|word| word - 1)
}

/// What one function takes of the stack, and where it may go.
struct Frame<'a> {
    name: &'a str,
    bytes: u32,
    callees: Vec<u32>,
    deepest: Option<Chain>,
}

#[derive(Clone, Default)]
struct Chain {
    bytes: u32,
    names: Vec<String>,
}

impl<'a> Frame<'a> {
    /// The encodings are those of the Armv6-M Architecture Reference Manual, A6.7.
    fn of(function: &Function<'a>, data_marks: &BTreeMap<u32, bool>) -> Self {
        let &Function { name, address, bytes: code } = function;
        let half = |at: usize| code.get(at..at + 2).map_or(0, |pair| u32::from(pair[0]) | u32::from(pair[1]) << 8);
        let (mut bytes, mut callees, mut constants, mut at) = (0, Vec::new(), [0; 8], 0);
        while at < code.len() {
            let (here, instruction) = (address + at as u32, half(at));
            at += 2;
            if data_marks.range(..=here).next_back().is_some_and(|(_, &is_data)| is_data) {
                continue;
            }
            match instruction {
                // push {registers}
                0xb400..=0xb5ff => bytes += 4 * (instruction & 0x1ff).count_ones(),
                // sub sp, #words
                0xb080..=0xb0ff => bytes += 4 * (instruction & 0x7f),
                // ldr register, =constant. It may be a function, such as one too far away for a plain call.
                0x4800..=0x4fff => {
                    let place = (((here + 4) & !3) + 4 * (instruction & 0xff) - address) as usize;
                    let constant = half(place) | half(place + 2) << 16;
                    constants[instruction as usize >> 8 & 7] = constant.cast_signed();
                    callees.extend(addresses_in(&constant.to_le_bytes()));
                }
                // add sp, register: a large frame's size is a negative constant
                _ if instruction & 0xffc7 == 0x4485 => {
                    bytes += constants[instruction as usize >> 3 & 7].min(0).unsigned_abs()
                }
                // bl
                0xf000..=0xf7ff if half(at) & 0xd000 == 0xd000 => {
                    let (second, sign) = (half(at), instruction >> 10 & 1);
                    let [upper, lower] = [13, 11].map(|bit| !(second >> bit ^ sign) & 1);
                    let offset =
                        sign << 31 | upper << 30 | lower << 29 | (instruction & 0x3ff) << 19 | (second & 0x7ff) << 8;
                    callees.push((here + 4).wrapping_add_signed(offset.cast_signed() >> 7));
                    at += 2;
                }
                0xe800.. => at += 2,
                _ => {}
            }
        }
        Self { name, bytes, callees, deepest: None }
    }
}

/// Every function, by its address.
struct Calls<'a> {
    frames: BTreeMap<u32, Frame<'a>>,
}

impl Calls<'_> {
    /// A function that comes back to itself is counted once.
    fn deepest(&mut self, address: u32) -> Chain {
        let Some(mut frame) = self.frames.remove(&address) else { return Chain::default() };
        let chain = frame.deepest.take().unwrap_or_else(|| {
            let chains = frame.callees.iter().map(|&callee| self.deepest(callee));
            let mut chain = chains.max_by_key(|chain| chain.bytes).unwrap_or_default();
            chain.bytes += frame.bytes;
            chain.names.insert(0, format!("{:6} {}", frame.bytes, frame.name));
            chain
        });
        self.frames.insert(address, Frame { deepest: Some(chain.clone()), ..frame });
        chain
    }
}
