//! `place-code`: chooses the functions and tables that the RP2040 runs from RAM, by profiling it.
//!
//! The cores share one 16 KiB flash cache, and both wait for either's miss. The emulator counts the misses that each
//! symbol would have if it were in the flash, and the second core's waits, and those with the most for their size are chosen.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use nightdrive_boards::{Board, Chip};
use rayon::prelude::*;
use xshell::Shell;

use crate::elf::Elf;
use crate::emulator::{self, Run};
use crate::firmware::Program;
use crate::firmware_test::{pictures::large_town, stack};
use crate::root;

pub const SCRIPT: &str = "boards/rp2040/hot.x";
/// The linker adds stubs for calls between RAM and flash, and how many depends on what is chosen.
const STUB_BYTES: i64 = 384;
/// For a stack that goes a little deeper than in any of the cases.
const UNSEEN_BYTES: i64 = 512;
const FRAMES: u32 = 3;

/// The hard cases of each scene, and a few ordinary ones.
const CASES: &[&str] = &[
    "view=cabin place=country seed=1",
    "view=cabin place=country seed=4 time=day",
    "view=cabin place=forest seed=5 weather=snow traffic=rush region=de",
    "view=cabin place=skyline seed=3 weather=rain traffic=rush",
    "view=cabin place=tunnel keep=right calm=on time=dusk traffic=rush at=99.5",
    "view=cabin place=tunnel seed=7",
    "view=rear place=tunnel seed=3 traffic=rush",
    "view=cabin place=mountains seed=5",
    "view=cabin place=industry seed=2 weather=fog region=us",
    "view=cabin place=skyline seed=9 traffic=rush",
    "view=cabin place=industry seed=873998 time=dusk weather=rain traffic=rush",
    "view=cabin place=roadworks seed=7 time=day weather=rain traffic=rush",
    "view=rear place=junction seed=2 weather=rain traffic=rush",
    "view=road place=bridge seed=8 time=dusk",
    "view=road place=coast seed=6 weather=rain",
    "view=rear place=forest seed=8",
    "view=side place=bridge seed=5 weather=rain",
    "view=trails place=roadworks seed=6 traffic=rush",
    "view=telephoto place=country seed=2 traffic=rush",
    "view=bokeh place=skyline seed=3 weather=rain traffic=rush",
    "scene=overhead place=skyline seed=2 weather=snow traffic=rush",
    "scene=overhead place=forest seed=3 time=day",
    "scene=town seed=2 weather=fog traffic=rush at=20",
    "scene=town seed=5 time=day at=20",
    "scene=street seed=1 weather=rain",
    "scene=street seed=2 traffic=rush",
    "scene=street seed=3",
    "scene=city seed=2 weather=rain traffic=rush",
];

/// Likewise in a town that has a map's own buildings.
const MAP_CASES: &[&str] = &["scene=town seed=7 at=20", "scene=town seed=3 at=40 time=day", "scene=street seed=2"];

pub fn run(sh: &Shell) -> Result<()> {
    emulator::install(sh)?;
    let program = Program::build(sh, Chip::Rp2040)?;
    let elf = Elf::parse(&program.elf)?;
    let board = Board::ready_made("pico-display-2").context("it is ready-made")?;
    let map = large_town().to_bytes_within(board.chip().map_bytes())?;
    let profile = |(number, words): (usize, &&str)| {
        let words = format!("time=night weather=dry traffic=normal volume=medium hints=off {words}");
        let (map, file) = ((number >= CASES.len()).then_some(&map[..]), format!("profile-{number}"));
        let image = program.write(&board, &emulator::choices(&words)?, map, &emulator::scratch().join(file))?;
        Run { frames: Some(FRAMES), skip_frames: 1, is_profiled: true, ..Run::default() }.on(&image)
    };
    let reports: Vec<_> =
        CASES.par_iter().chain(MAP_CASES).enumerate().with_max_len(1).map(profile).collect::<Result<_>>()?;

    let symbols: BTreeMap<u64, _> = elf.sized_symbols().map(|(name, span)| (span.start, (name, span))).collect();
    let mut candidates = BTreeMap::<&str, Candidate>::new();
    for (name, span) in symbols.values() {
        candidates.entry(stem(name)).or_default().bytes += (span.end - span.start).next_multiple_of(4);
    }
    let deepest_seen = reports.iter().map(|report| report.cores[0].stack_bytes).max().unwrap_or(0);
    for (address, misses) in reports.into_iter().flat_map(|report| report.profile) {
        let symbol = symbols.range(..=address).next_back().filter(|(_, (_, span))| span.contains(&address));
        if let Some((_, (name, _))) = symbol {
            candidates.entry(stem(name)).or_default().misses += misses;
        }
    }
    // Only Rust's symbols have sections of their own.
    let mut ranked: Vec<_> = candidates.into_iter().filter(|(name, _)| name.starts_with("_ZN")).collect();
    ranked.sort_by_key(|(_, candidate)| std::cmp::Reverse(1000 * candidate.misses / candidate.bytes));
    let bytes = room_for_code(&elf, deepest_seen)?;
    let (mut chosen, mut room) = (Vec::new(), bytes);
    for (name, candidate) in ranked.into_iter().filter(|(_, candidate)| candidate.misses > 0) {
        if candidate.bytes <= room {
            room -= candidate.bytes;
            chosen.push(format!("*(.*.{name}*)\n"));
        }
    }
    chosen.sort();
    println!("{} symbols, in {} bytes", chosen.len(), bytes - room);
    let heading = "/* Generated by `cargo xtask place-code`. */\n";
    Ok(sh.write_file(root().join(SCRIPT), heading.to_string() + &chosen.concat())?)
}

/// What is placed now, and whatever the pools, the stack and the RAM that is kept free leave over.
fn room_for_code(elf: &Elf<'_>, deepest_seen: u64) -> Result<u64> {
    let ram_code = elf.address_of("__ram_code")?..elf.address_of("__ram_code_end")?;
    let placed = elf.sized_symbols().filter(|(name, span)| name.starts_with("_ZN") && ram_code.contains(&span.start));
    let lengths: BTreeMap<u64, u64> =
        placed.map(|(_, span)| (span.start, (span.end - span.start).next_multiple_of(4))).collect();
    let beyond_seen = elf.stack_bytes()? as i64 - deepest_seen as i64 - UNSEEN_BYTES - stack::FREE_BYTES;
    Ok(lengths.values().sum::<u64>().saturating_add_signed(stack::spare_bytes(elf)?.0.min(beyond_seen) - STUB_BYTES))
}

/// All the symbols that differ only in their hashes.
#[derive(Default)]
struct Candidate {
    bytes: u64,
    misses: u64,
}

/// A mangled name as far as its hash, which changes from one build to the next.
pub fn stem(name: &str) -> &str {
    name.rfind("17h").map_or(name, |at| &name[..at + 3])
}
