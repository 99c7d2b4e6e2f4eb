//! The painter's kernels in assembly, for the Cortex-M0+, where the compiler is short of registers.
//!
//! Clearing takes 1.5 cycles a pixel in place of 2.9, packing 9.7 in place of 13, and filling about 95 a row in place of
//! 290. The firmware tests check that the emulated panel gets the same pixels as [`Kernels::PLAIN`] gives the host.

use core::arch::naked_asm;
use core::mem::offset_of;

use nightdrive::{Filling, Kernels, Packing};

use crate::strip::MOST_COLUMNS;

pub const KERNELS: Kernels = Kernels { clear, fill, pack };

fn clear(tiles: &mut [[u32; Packing::TILE]], pixel: u32) {
    if !tiles.is_empty() {
        // SAFETY: there is at least one tile, and it writes only those.
        unsafe { clear_tiles(tiles.as_mut_ptr(), tiles.len(), pixel) }
    }
}

#[unsafe(naked)]
unsafe extern "C" fn clear_tiles(tiles: *mut [u32; Packing::TILE], count: usize, pixel: u32) {
    naked_asm!(
        "push {{r4, r5, lr}}",
        "movs r3, r2",
        "movs r4, r2",
        "movs r5, r2",
        "2:",
        ".rept 4",
        "stm r0!, {{r2-r5}}",
        ".endr",
        "subs r1, #1",
        "bne 2b",
        "pop {{r4, r5, pc}}",
    )
}

fn pack(Packing { row, first, hashes, thresholds: [even, odd] }: Packing<'_>) {
    assert!(!hashes.is_empty() && (first + hashes.len()) * Packing::TILE <= row.len());
    let (row, hashes) = (row.as_mut_ptr(), hashes.as_mut_ptr_range());
    let (wide, packed) = (row.wrapping_add(first * Packing::TILE), row.wrapping_add(first * Packing::TILE / 2));
    let constants = [
        even.wrapping_neg(),
        odd.wrapping_neg(),
        hashes.end as u32,
        Packing::MASK,
        Packing::GATHER,
        Packing::HASH_FACTOR,
    ];
    // SAFETY: there is at least one hash, and the row has a tile for each. Packed words never overtake the wide ones.
    unsafe { pack_tiles(wide, packed, hashes.start, &constants) }
}

#[unsafe(naked)]
unsafe extern "C" fn pack_tiles(wide: *const u32, packed: *mut u32, hashes: *mut u32, constants: &[u32; 6]) {
    naked_asm!(
        "push {{r4-r7, lr}}",
        "mov r4, r8",
        "mov r5, r9",
        "push {{r4, r5}}",
        // The thresholds and the end of the hashes are only added and compared, which a high register can be.
        "ldm r3!, {{r4-r6}}",
        "mov r8, r4",
        "mov r9, r5",
        "mov lr, r6",
        "ldm r3!, {{r4-r6}}",
        "2:",
        "ldr r7, [r2]",
        "mov r12, r2",
        ".rept 8",
        "ldm r0!, {{r2, r3}}",
        "add r2, r8",
        "add r3, r9",
        "ands r2, r4",
        "ands r3, r4",
        "muls r2, r5, r2",
        "muls r3, r5, r3",
        "lsrs r2, r2, #16",
        "lsrs r3, r3, #16",
        "lsls r3, r3, #16",
        "orrs r2, r3",
        "stm r1!, {{r2}}",
        "eors r7, r2",
        "muls r7, r6, r7",
        "rev r7, r7",
        ".endr",
        "mov r2, r12",
        "stm r2!, {{r7}}",
        "cmp r2, lr",
        "bne 2b",
        "pop {{r4, r5}}",
        "mov r8, r4",
        "mov r9, r5",
        "pop {{r4-r7, pc}}",
    )
}

fn fill(rows: &mut [[u32; MOST_COLUMNS]], filling: &Filling) -> u32 {
    let [left, right] = filling.clip;
    assert!((1..filling.edges.len()).contains(&rows.len()) && left >= 0 && right <= 16 * MOST_COLUMNS as i32);
    // SAFETY: there are edges for each row, and it writes only within the clip, which is within a row.
    unsafe { fill_rows(rows.as_mut_ptr(), rows.len(), filling) }
}

/// Leaves the rows that `Brush::ramps` would paint.
///
/// Across rows, r7 is `COARSE`, r8 the row, r9 its edges and r10 the last row's, r11 and r12 the clip, and lr the solid
/// colour. The stack has the ink at 0, `down` at 4, `step` at 8, the filling at 12, the later weights at 16 and 20, and
/// the rows that are left at 24.
#[unsafe(naked)]
unsafe extern "C" fn fill_rows(rows: *mut [u32; MOST_COLUMNS], count: usize, filling: &Filling) -> u32 {
    naked_asm!(
        // Covers the pixel at `at` by `share` sixteenths with the ink in r3, and leaves it in r6.
        ".macro cover_part at, share, spare",
        "ldr r6, [\\at]",
        "lsrs \\spare, r6, #4",
        "ands \\spare, r7",
        "subs \\spare, r3, \\spare",
        "muls \\spare, \\share, \\spare",
        "adds r6, \\spare",
        ".endm",
        // Likewise, but a whole pixel is solid, as it would be if the clip did not end there.
        ".macro cover_end at, share, spare",
        "mov r6, lr",
        "cmp \\share, #16",
        "beq 7f",
        "cover_part \\at, \\share, \\spare",
        "7:",
        ".endm",
        // Weighs `share` by r5, as sixteenths.
        ".macro weigh share",
        "muls \\share, r5, \\share",
        "adds \\share, #15",
        "lsrs \\share, \\share, #5",
        ".endm",
        // From a place in sixteenths to its pixel's address.
        ".macro address place",
        "asrs \\place, \\place, #4",
        "lsls \\place, \\place, #2",
        "add \\place, r8",
        ".endm",
        // Half covers the pixel at `at`, and leaves it in r5.
        ".macro cover_half at",
        "ldr r5, [\\at]",
        "add r5, lr",
        "lsrs r5, r5, #1",
        "bics r5, r6",
        ".endm",
        // Cuts r0 and r1 to the clip.
        ".macro clip_ends",
        "cmp r0, r11",
        "bge 8f",
        "mov r0, r11",
        "8: cmp r1, r12",
        "ble 9f",
        "mov r1, r12",
        "9:",
        ".endm",
        //
        "push {{r4-r7, lr}}",
        "mov r4, r8",
        "mov r5, r9",
        "mov r6, r10",
        "mov r7, r11",
        "push {{r4-r7}}",
        "mov r8, r0",
        "movs r0, #{edges}",
        "adds r0, r2",
        "mov r9, r0",
        "lsls r1, r1, #3",
        "adds r0, r1",
        "subs r0, #8",
        "mov r10, r0",
        "movs r3, r2",
        "ldm r2!, {{r0, r1, r4-r6}}",
        "mov r11, r0",
        "mov r12, r1",
        "subs r6, r4, r6",
        "mov lr, r6",
        "ldr r7, ={coarse}",
        "lsrs r0, r4, #4",
        "ands r0, r7",
        "ldm r2, {{r1, r2, r4-r6}}",
        "sub sp, #4",
        "push {{r0-r3, r5, r6}}",
        "movs r0, #0",
        "str r0, [sp, #24]",
        "movs r5, r4",
        "b 20f",
        // The next row's colour.
        "12: ldr r1, [sp, #4]",
        "adds r0, r1",
        "str r0, [sp, #4]",
        "lsrs r1, r1, #16",
        "ldr r0, [sp, #12]",
        "adds r0, #{colour}",
        "ldm r0, {{r0, r2, r3}}",
        "muls r1, r2, r1",
        "adds r0, r1",
        "subs r3, r0, r3",
        "mov lr, r3",
        "lsrs r0, r0, #4",
        "ands r0, r7",
        "str r0, [sp]",
        "b 21f",
        "13: b 50f",
        // A row, whose weight is r5. The middles of its edges go in r0 and r1, and their moves in r4 and r6.
        "20: ldr r0, [sp, #8]",
        "cmp r0, #0",
        "bne 12b",
        "21: mov r0, r9",
        "ldm r0, {{r0-r3}}",
        "subs r4, r2, r0",
        "adds r0, r2",
        "asrs r0, r0, #1",
        "subs r6, r3, r1",
        "adds r1, r3",
        "asrs r1, r1, #1",
        "cmp r0, r1",
        "blt 22f",
        "movs r2, r0",
        "movs r0, r1",
        "movs r1, r2",
        "movs r2, r4",
        "movs r4, r6",
        "movs r6, r2",
        "22: movs r2, #32",
        "adds r3, r4, r2",
        "adds r2, r6",
        "orrs r2, r3",
        "lsrs r2, r2, #6",
        "bne 13b",
        // Both are upright. The shares of the first and last pixels go in r2 and r4.
        "clip_ends",
        "subs r6, r1, r0",
        "ble 40f",
        "subs r1, #1",
        "ldr r3, [sp]",
        "movs r4, #15",
        "mvns r2, r0",
        "ands r2, r4",
        "adds r2, #1",
        "ands r4, r1",
        "adds r4, #1",
        "address r0",
        "address r1",
        "cmp r0, r1",
        "beq 42f",
        "cmp r5, #32",
        "bne 43f",
        "cover_end r0, r2, r5",
        "stm r0!, {{r6}}",
        "cover_end r1, r4, r5",
        "str r6, [r1]",
        // Solid from r0 up to r1.
        "30: subs r1, r1, r0",
        "mov r2, lr",
        "mov r3, lr",
        "lsrs r1, r1, #3",
        "bcc 31f",
        "stm r0!, {{r2}}",
        "31: lsrs r1, r1, #1",
        "bcc 32f",
        "stm r0!, {{r2, r3}}",
        "32: beq 40f",
        "mov r4, lr",
        "mov r5, lr",
        "lsrs r1, r1, #1",
        "bcc 33f",
        "stm r0!, {{r2-r5}}",
        "beq 40f",
        "33: stm r0!, {{r2-r5}}",
        "stm r0!, {{r2-r5}}",
        "subs r1, #1",
        "bne 33b",
        // On to the next row.
        "40: movs r0, #{row_bytes} >> 8",
        "lsls r0, r0, #8",
        "add r8, r0",
        "movs r0, #8",
        "add r9, r0",
        "ldr r5, [sp, #16]",
        "cmp r9, r10",
        "blo 20b",
        "ldr r5, [sp, #20]",
        "beq 20b",
        "ldr r0, [sp, #24]",
        "add sp, #28",
        "pop {{r4-r7}}",
        "mov r8, r4",
        "mov r9, r5",
        "mov r10, r6",
        "mov r11, r7",
        "pop {{r4-r7, pc}}",
        // All within one pixel.
        "42: movs r2, r6",
        "weigh r2",
        "cover_end r0, r2, r4",
        "str r6, [r0]",
        "b 40b",
        // Translucent.
        "43: weigh r2",
        "weigh r4",
        "push {{r5}}",
        "cover_part r0, r2, r5",
        "stm r0!, {{r6}}",
        "cover_part r1, r4, r5",
        "str r6, [r1]",
        "pop {{r5}}",
        "lsrs r5, r5, #1",
        "beq 40b",
        "cmp r0, r1",
        "beq 40b",
        "44: cover_part r0, r5, r4",
        "stm r0!, {{r6}}",
        "cmp r0, r1",
        "bne 44b",
        "b 40b",
        // Slanting. The edges' widths go in r4 and r6, and the ends of the solid part in r2 and r3.
        "50: cmp r5, #32",
        "bne 60f",
        ".irp width, r4, r6",
        "asrs r2, \\width, #31",
        "eors \\width, r2",
        "subs \\width, \\width, r2",
        "cmp \\width, #127",
        "bhi 60f",
        "cmp \\width, #16",
        "bhs 51f",
        "movs \\width, #16",
        "51: lsrs \\width, \\width, #1",
        ".endr",
        "lsrs r2, r4, #1",
        "adds r2, r0",
        "adds r2, #8",
        "lsrs r3, r6, #1",
        "subs r3, r1, r3",
        "adds r3, #8",
        "subs r5, r3, r2",
        "cmp r5, #16",
        "blt 60f",
        "subs r0, r2, r4",
        "adds r1, r3, r6",
        "clip_ends",
        ".irp place, r0, r1, r2, r3",
        "address \\place",
        ".endr",
        "ldr r6, ={carries}",
        "b 53f",
        "52: cover_half r0",
        "stm r0!, {{r5}}",
        "53: cmp r0, r1",
        "bhs 56f",
        "cmp r0, r2",
        "blo 52b",
        "54: cmp r1, r3",
        "bls 55f",
        "subs r1, #4",
        "cover_half r1",
        "str r5, [r1]",
        "cmp r0, r1",
        "blo 54b",
        "55: b 30b",
        "56: b 40b",
        // Left for the portable code.
        "60: mov r0, r9",
        "ldr r1, [sp, #12]",
        "subs r0, r0, r1",
        "subs r0, #{edges}",
        "lsrs r0, r0, #3",
        "movs r1, #1",
        "lsls r1, r0",
        "ldr r0, [sp, #24]",
        "orrs r0, r1",
        "str r0, [sp, #24]",
        "b 40b",
        ".ltorg",
        ".irp name, cover_part, cover_end, weigh, address, cover_half, clip_ends",
        ".purgem \\name",
        ".endr",
        colour = const offset_of!(Filling, colour),
        edges = const offset_of!(Filling, edges),
        row_bytes = const 4 * MOST_COLUMNS,
        coarse = const Filling::COARSE,
        carries = const Filling::CARRIES,
    )
}
