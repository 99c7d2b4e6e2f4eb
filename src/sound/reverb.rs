//! A hall that rings for about two seconds: an all-pass filter into a feedback delay network of four lines.
//!
//! It runs at half the sample rate, which halves its memory and its cycles, and a dull tail suits it.

use super::{HALF_BLOCK, HalfBlock};

const RING_BLOCKS: usize = 32;
const RING: usize = RING_BLOCKS * HALF_BLOCK;
/// In samples. They are primes, so that echoes seldom coincide.
const DELAYS: [usize; 4] = [587, 719, 877, 1021];
const DIFFUSER_BLOCKS: usize = 8;

#[derive(Clone, Debug)]
pub struct Reverb {
    /// Counts blocks.
    position: usize,
    /// The low-pass filter that makes high notes die first.
    damped: i32,
    diffuser: [[i16; HALF_BLOCK]; DIFFUSER_BLOCKS],
    /// The four lines side by side. The first block is repeated after the last, so that no read has to wrap.
    ring: [[i16; 4]; RING + HALF_BLOCK],
}

impl Reverb {
    pub const SILENT: Self = Self {
        position: 0,
        damped: 0,
        diffuser: [[0; HALF_BLOCK]; DIFFUSER_BLOCKS],
        ring: [[0; 4]; RING + HALF_BLOCK],
    };

    /// Adds the echoes of `input` to `mix`. It works in short passes, each of which fits the M0+'s registers.
    #[inline(never)]
    pub fn add_to(&mut self, mix: &mut HalfBlock, mut input: HalfBlock) {
        self.position = (self.position + 1) % RING_BLOCKS;
        let start = self.position * HALF_BLOCK;
        diffuse(&mut input, &mut self.diffuser[self.position % DIFFUSER_BLOCKS]);

        let [first, others @ ..] = DELAYS.map(|delay| &self.ring[(start + RING - delay) % RING..][..HALF_BLOCK]);
        for (input, delayed) in input.iter_mut().zip(first) {
            self.damped += (i32::from(delayed[0]) - self.damped) >> 1;
            *input += self.damped;
        }
        let mut fed_back = [[0; 4]; HALF_BLOCK];
        scatter(&mut fed_back, mix, &input, others);
        self.ring[start..][..HALF_BLOCK].copy_from_slice(&fed_back);
        if start == 0 {
            self.ring[RING..].copy_from_slice(&fed_back);
        }
    }
}

/// Smears each sound in time. It also takes an eighth, which leaves room in 16 bits for the strongest resonance.
#[inline(never)]
fn diffuse(block: &mut HalfBlock, delay: &mut [i16; HALF_BLOCK]) {
    for (sample, slot) in block.iter_mut().zip(delay) {
        let delayed = i32::from(*slot);
        let fed = (*sample >> 3) + (delayed >> 1);
        *slot = fed as i16;
        *sample = delayed - (fed >> 1);
    }
}

/// Mixes the ends of the four lines into their starts. A Hadamard matrix doubles the amplitude, so 13/32 of it
/// keeps 81% on each trip.
#[inline(never)]
fn scatter(starts: &mut [[i16; 4]; HALF_BLOCK], mix: &mut HalfBlock, first: &HalfBlock, others: [&[[i16; 4]]; 3]) {
    let [second, third, fourth] = others.map(|line| &line[..HALF_BLOCK]);
    for index in 0..HALF_BLOCK {
        let a = first[index];
        let [b, c, d] = [second[index][1], third[index][2], fourth[index][3]].map(i32::from);
        mix[index] += (b + (c - d)) * 2;
        let kept = |sum: i32| ((sum * 13 + 16) >> 5) as i16;
        starts[index] =
            [kept((a + b) + (c + d)), kept((a - b) + (c - d)), kept((a + b) - (c + d)), kept((a - b) - (c - d))];
    }
}
