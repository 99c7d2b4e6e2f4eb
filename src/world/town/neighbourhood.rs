//! Traffic only where it can be seen. Cars that are left far behind start again just out of sight, so that a small
//! pool fills a large town.

use super::Town;
use super::car::State;
use super::curve::{CurveBounds, Position};
use super::network::{BERTH, LaneEnd, LaneId, Street};
use crate::math::units::Metres;
use crate::math::{Dice, Time};
use crate::memory::{Memory, Pool};
use crate::options::Options;

/// No car appears or vanishes nearer than this to the focus, but at the edge of the map.
const OUT_OF_SIGHT: Metres = metres!(215);
/// Cars start again no further off than this, and are taken away beyond the second.
const ARRIVES_WITHIN: Metres = metres!(255);
const LEAVES_BEYOND: Metres = metres!(275);
/// How many places are tried each time that a car is wanted. Trying every lane would be slow from flash.
const TRIES: usize = 24;

/// Whether any of `street` may be where cars arrive round `focus`.
pub fn is_near(street: &Street, focus: Position) -> bool {
    street.bounds.gap(CurveBounds::around(focus, Metres::ZERO)) < OUT_OF_SIGHT
}

impl<M: Memory> Town<M> {
    /// Deals the traffic afresh round `focus`, and keeps it there from now on.
    #[cold]
    pub fn keep_traffic_near(&mut self, focus: Position, options: &Options, time: Time) {
        self.focus = Some(focus);
        self.cars.shorten(0);
        self.populate(options, time);
    }

    /// Moves the place that traffic is kept near, if there is one. A ride does this for itself.
    pub fn move_focus(&mut self, focus: Position) {
        if self.ride.is_none() {
            self.focus = self.focus.map(|_| focus);
        }
    }

    /// The place that traffic is kept near.
    pub(super) fn focus(&self) -> Option<Position> {
        self.focus.filter(|_| M::HAS_VIEWS)
    }

    /// Call it once a second. It takes away the cars that are far off, and any that are out of sight and not wanted.
    #[inline(never)]
    pub(super) fn thin_out(&mut self, focus: Position, options: &Options, time: Time) {
        self.count_berths();
        let wanted = self.cars_wanted(options, time) as usize;
        self.want(wanted);
        let mut present = self.cars.iter().filter(|car| !car.is_ghost()).count();
        for car in self.cars.iter_mut().filter(|car| !car.is_ghost() && !car.is_rider) {
            if (car.position() - focus).length() > if present > wanted { OUT_OF_SIGHT } else { LEAVES_BEYOND } {
                car.state = State::Ghost(0);
                present -= 1;
            }
        }
    }

    /// A lane, and a distance along it, where a car could start unnoticed: just out of sight, or at the map's edge.
    #[inline(never)]
    pub(super) fn place_near(&self, focus: Position, dice: &mut Dice) -> Option<(LaneId, Metres)> {
        let network = self.network();
        (0..TRIES).find_map(|_| {
            let lane = LaneId::new(dice.below(network.streets.len() as u32) as usize, dice.below(2) as usize);
            let (street, start) = (network.streets.get(lane.street())?, network.start(lane));
            if street.bounds.gap(CurveBounds::around(focus, Metres::ZERO)) > ARRIVES_WITHIN || !network.has(lane) {
                return None;
            }
            // A car that is turning round is not where its lane says, so none starts near one.
            if street.ends.iter().any(|end| end.arrival == LaneEnd::TurnsRound) {
                return None;
            }
            let is_at_edge = start.is_entrance && network.node_after(lane.opposite()).arms.len() == 1;
            let berth = if is_at_edge && dice.below(2) == 0 { 0 } else { dice.below(street.berths()) as i32 };
            let along = start.keep_clear + BERTH * berth + BERTH / 2;
            let away = (network.pose(lane, along).at - focus).length();
            (away < ARRIVES_WITHIN && (away > OUT_OF_SIGHT || (is_at_edge && berth == 0))).then_some((lane, along))
        })
    }
}
