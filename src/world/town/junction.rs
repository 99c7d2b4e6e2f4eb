//! Who goes first. Nobody enters a node without a claim on the wedges that they will sweep.
//!
//! Cars write their claims and wishes here in the first pass of a tick. In the second, only one
//! arm of each node may make new claims, so two drivers never take crossing paths at once.

use super::map::Control;
use super::network::{MAX_ARMS, Node};
use crate::math::{TICKS_PER_SECOND, Time};
use crate::world::city::signals::Aspect;

/// What the cars round one node have written down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The wedges claimed from each arm.
    claimed: [u8; MAX_ARMS],
    /// Those wanted by traffic that has priority and will soon arrive.
    wanted: [u8; MAX_ARMS],
    /// Of whoever has been kept waiting too long: for how long, their arm, and their wedges.
    owed: (u16, u8, u8),
    /// The cars in, or bound for, the lane that leaves by each arm.
    pub leaving: [u8; MAX_ARMS],
    /// One bit for each arm whose lane is being borrowed to pass something.
    pub borrowed: u8,
}

/// One driver's wish to cross.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub arm: u8,
    pub wedges: u8,
    pub has_priority: bool,
    /// In ticks, while nothing but other traffic held it up. All count at once, so the longest wait is agreed.
    pub waited: u16,
}

impl Tally {
    /// After twelve seconds, others let a waiting driver go.
    const PATIENCE: u16 = 12 * TICKS_PER_SECOND as u16;

    pub fn claim(&mut self, request: Request) {
        self.claimed[usize::from(request.arm)] |= request.wedges;
    }

    pub fn want(&mut self, request: Request) {
        if request.has_priority {
            self.wanted[usize::from(request.arm)] |= request.wedges;
        }
        if request.waited > Self::PATIENCE {
            self.owed = self.owed.max((request.waited, request.arm, request.wedges));
        }
    }

    pub fn allows(&self, request: Request) -> bool {
        let from_others = |wedges: [u8; MAX_ARMS]| {
            (0..).zip(wedges).any(|(arm, wedges)| arm != request.arm && wedges & request.wedges != 0)
        };
        let (waited, arm, owed) = self.owed;
        let is_owed = waited > 0 && arm == request.arm;
        !from_others(self.claimed)
            && (is_owed || owed & request.wedges == 0 && (request.has_priority || !from_others(self.wanted)))
    }
}

/// What the signal on `arm` shows, if the node has signals. The main road and the others take turns.
pub fn aspect(node: &Node, arm: u8, time: Time) -> Option<Aspect> {
    const HALF_CYCLE: u64 = 16 * TICKS_PER_SECOND as u64;
    let ticks = time.ticks() + (node.at.x + node.at.y).to_bits().unsigned_abs() as u64 / 4096;
    let ticks = (ticks + if node.main.contains(&arm) { 0 } else { HALF_CYCLE }) % (2 * HALF_CYCLE);
    (node.control == Control::Signals).then_some(match ticks as u32 / TICKS_PER_SECOND {
        ..11 => Aspect::Green,
        11..14 => Aspect::Amber,
        _ => Aspect::Red,
    })
}
