//! Traffic signals, which are a function of time. Two phases take turns, half a cycle apart.

use crate::math::{TICKS_PER_SECOND, Time};

/// Any shorter, and too much of it is lost to stopping and starting for a rush hour to flow.
pub const CYCLE_TICKS: u32 = 32 * TICKS_PER_SECOND;

/// What a signal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Green,
    Amber,
    Red,
}

/// How a phase spends its half of the cycle. What is left over is red for everyone.
#[derive(Clone, Copy, Debug)]
pub struct SignalTiming {
    pub green_ticks: u32,
    pub amber_ticks: u32,
}

impl SignalTiming {
    /// What `phase` (even or odd) shows at a junction whose cycle runs `lead_ticks` ahead of the clock.
    #[inline]
    pub fn aspect(self, time: Time, lead_ticks: u32, phase: u32) -> Aspect {
        // A cycle divides 2³², so the low word of the clock is enough.
        let ticks = (time.ticks() as u32).wrapping_add(lead_ticks).wrapping_add(phase % 2 * (CYCLE_TICKS / 2));
        match ticks % CYCLE_TICKS {
            tick if tick < self.green_ticks => Aspect::Green,
            tick if tick < self.green_ticks + self.amber_ticks => Aspect::Amber,
            _ => Aspect::Red,
        }
    }
}

const _: () = assert!(CYCLE_TICKS.is_power_of_two());
