//! A hall that rings for about two seconds: an all-pass filter into a feedback delay network of four lines.
//!
//! It runs at half the sample rate, which halves its memory and its cycles, and a dull tail suits it.

use super::HalfBlock;

/// All the lines share one ring, each in a stretch of its own.
const RING: usize = 4096;

/// A delay line: where it is written in the ring, and how many samples later it is read.
#[derive(Clone, Copy)]
struct Line {
    start: usize,
    length: usize,
}

impl Line {
    const fn then(self, length: usize) -> Self {
        Self { start: self.start + self.length + 1, length }
    }
}

// The lengths are primes, so that echoes seldom coincide.
const DIFFUSER: Line = Line { start: 0, length: 223 };
const A: Line = DIFFUSER.then(659);
const B: Line = A.then(863);
const C: Line = B.then(1063);
const D: Line = C.then(1277);
const _: () = assert!(D.start + D.length < RING);

#[derive(Clone, Debug)]
pub struct Reverb {
    ring: [i16; RING],
    position: usize,
    /// The low-pass filter that makes high notes die first.
    damped: i32,
}

impl Reverb {
    pub const SILENT: Self = Self { ring: [0; RING], position: 0, damped: 0 };

    /// Adds the echoes of `input` to `mix`.
    #[inline(never)]
    pub fn add_to(&mut self, mix: &mut HalfBlock, input: &HalfBlock) {
        for (sample, input) in mix.iter_mut().zip(input) {
            self.position = self.position.wrapping_sub(1);
            // An eighth of the input leaves room in 16 bits for the strongest resonance.
            let delayed = self.read(DIFFUSER);
            let fed = (input >> 3) + (delayed >> 1);
            self.write(DIFFUSER, fed);
            let diffused = delayed - (fed >> 1);

            self.damped += (self.read(A) - self.damped) >> 1;
            let [a, b, c, d] = [self.damped + diffused, self.read(B), self.read(C), self.read(D)];
            *sample += (b + c - d) * 2;
            // A Hadamard matrix doubles the amplitude, so 25/64 of it keeps 78% on each trip.
            let kept = |sum: i32| (sum * 25 + 32) >> 6;
            self.write(A, kept((a + b) + (c + d)));
            self.write(B, kept((a - b) + (c - d)));
            self.write(C, kept((a + b) - (c + d)));
            self.write(D, kept((a - b) - (c - d)));
        }
    }

    #[inline(always)]
    fn read(&self, line: Line) -> i32 {
        self.ring[self.position.wrapping_add(line.start + line.length) % RING].into()
    }

    #[inline(always)]
    fn write(&mut self, line: Line, sample: i32) {
        self.ring[self.position.wrapping_add(line.start) % RING] = sample as i16;
    }
}
