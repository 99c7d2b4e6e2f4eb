//! Where a ride may go, and the way home from each lane.
//!
//! A ride keeps to the *round*: the largest set of lanes in which each leads to every other. Its *home street* is the
//! one of those that is nearest to home. A map with no home has one too, near its middle.

use crate::math::units::Metres;
use crate::world::town::curve::{CurveBounds, Position};
use crate::world::town::network::{BERTH, LaneEnd, LaneId, Network, Node, Street, TURNING_ROOM, WayHome};

/// The search for the round gives up after this many sets. It is nearly always the first.
const MOST_TRIES: usize = 24;
/// What slowing and looking add at a junction.
const JUNCTION_SECONDS: u16 = 6;
const TURNING_ROUND_SECONDS: u16 = 15;
/// The longest detour that is worth making on the way home, to avoid a tunnel or a three-point turn.
const SNAG_SECONDS: u16 = 40;

/// While the round is sought, a lane's `snags` holds these instead.
const REACHED: u16 = 1;
const RETURNS: u16 = 2;
const TRIED: u16 = 4;
const IN_BEST: u16 = 8;

impl WayHome {
    /// For the home street.
    pub const THERE: Self = Self { snags: 0, seconds: 0 };
    /// For a lane outside the round.
    pub const NONE: Self = Self { snags: u16::MAX, seconds: u16::MAX };
}

impl Network<'_> {
    /// The way home for a ride that is in `lane`.
    pub fn way_home(self, lane: LaneId) -> WayHome {
        self.finish(lane).way_home
    }
}

/// The lanes that a ride can take after `lane`. At the edge of the map it turns round, if there is room.
fn onward(network: Network<'_>, lane: LaneId) -> impl Iterator<Item = LaneId> {
    let arrival = network.finish(lane).arrival;
    let has_room = network.street(lane).waiting_length() >= BERTH + TURNING_ROOM;
    let turns_round = arrival == LaneEnd::TurnsRound || (arrival == LaneEnd::LeavesMap && has_room);
    let back = (turns_round && network.has(lane.opposite())).then_some(lane.opposite());
    network.exits(lane).chain(back)
}

struct Chart<'a> {
    streets: &'a mut [Street],
    nodes: &'a [Node],
}

/// Fills in the way home from every lane. If traffic only passes through the map, there is none from any.
#[cold]
pub fn chart(streets: &mut [Street], nodes: &[Node], home: Position) {
    let mut chart = Chart { streets, nodes };
    chart.change_each(&|_| WayHome::THERE);
    chart.find_round(home);
    chart.measure_ways(home);
}

impl Chart<'_> {
    fn network(&self) -> Network<'_> {
        Network { streets: self.streets, nodes: self.nodes }
    }

    fn way(&mut self, lane: LaneId) -> &mut WayHome {
        &mut self.streets[lane.street()].ends[lane.opposite().end()].way_home
    }

    fn change_each(&mut self, change: &dyn Fn(WayHome) -> WayHome) {
        self.streets
            .iter_mut()
            .flat_map(|street| street.ends.iter_mut())
            .for_each(|end| end.way_home = change(end.way_home));
    }

    fn is_marked(&self, lane: LaneId, marks: u16) -> bool {
        self.network().way_home(lane).snags & marks == marks
    }

    /// Gives `step` every open lane and each that follows it, until it says that it has changed nothing.
    fn settle(&mut self, step: &dyn Fn(&mut Self, LaneId, LaneId) -> bool) {
        let mut changed = true;
        while core::mem::take(&mut changed) {
            for lane in LaneId::all(self.streets.len()) {
                let mut index = 0;
                while let Some(next) = { onward(self.network(), lane).nth(index) }.filter(|_| self.network().has(lane))
                {
                    changed |= step(self, lane, next);
                    index += 1;
                }
            }
        }
    }

    /// Copies `mark` from one lane to another, and returns whether that is news.
    fn hand_on(&mut self, mark: u16, [from, to]: [LaneId; 2]) -> bool {
        let is_news = self.is_marked(from, mark) && !self.is_marked(to, mark);
        if is_news {
            self.way(to).snags |= mark;
        }
        is_news
    }

    /// Marks the lanes of the round [`IN_BEST`].
    fn find_round(&mut self, home: Position) {
        let mut most = 0;
        for _ in 0..MOST_TRIES {
            let network = self.network();
            let untried = network.lanes().filter(|&lane| !self.is_marked(lane, TRIED));
            let away = |&lane: &LaneId| network.street(lane).bounds.gap(CurveBounds::around(home, Metres::ZERO));
            let Some(first) = untried.clone().min_by_key(away).filter(|_| untried.count() > most) else { return };
            self.way(first).snags |= REACHED | RETURNS;
            self.settle(&|chart, lane, next| {
                chart.hand_on(REACHED, [lane, next]) | chart.hand_on(RETURNS, [next, lane])
            });
            let is_in_set = |&lane: &LaneId| self.is_marked(lane, REACHED | RETURNS);
            // A lane on its own is no round, unless it leads back to itself.
            let is_loop = onward(self.network(), first).any(|next| is_in_set(&next));
            let size = if is_loop { self.network().lanes().filter(is_in_set).count() } else { 0 };
            let is_best = size > most;
            most = most.max(size);
            self.change_each(&|way| {
                let is_in_set = way.snags & (REACHED | RETURNS) == REACHED | RETURNS;
                let is_in_best = if is_best { is_in_set } else { way.snags & IN_BEST != 0 };
                let tried = way.snags & TRIED | (u16::from(is_in_set) * TRIED);
                WayHome { snags: tried | (u16::from(is_in_best) * IN_BEST), ..way }
            });
        }
    }

    fn measure_ways(&mut self, home: Position) {
        /// For a lane of the round, until its way is found.
        const UNKNOWN: WayHome = WayHome { snags: u16::MAX - 1, ..WayHome::NONE };
        self.change_each(&|way| if way.snags & IN_BEST != 0 { UNKNOWN } else { WayHome::NONE });
        let network = self.network();
        let away = |&lane: &LaneId| {
            let street = network.street(lane);
            (street.is_tunnel, street.curve.nearest(home, [Metres::ZERO, street.curve.length()]).1)
        };
        let Some(first) = network.lanes().filter(|&lane| network.way_home(lane) == UNKNOWN).min_by_key(away) else {
            return;
        };
        for lane in [first, first.opposite()] {
            if *self.way(lane) == UNKNOWN {
                *self.way(lane) = WayHome::THERE;
            }
        }
        self.settle(&|chart, lane, next| {
            let network = chart.network();
            let (known, rest) = (network.way_home(lane), network.way_home(next));
            if known == WayHome::NONE || rest >= UNKNOWN {
                return false;
            }
            let way = by_way_of(network, lane, next);
            *chart.way(lane) = known.min(way);
            way < known
        });
    }
}

/// The way home from the end of `lane` that starts with `next`, which must be in the round.
pub fn by_way_of(network: Network<'_>, lane: LaneId, next: LaneId) -> WayHome {
    let (street, rest) = (network.street(next), network.way_home(next));
    let turns_round = network.finish(lane).arrival != LaneEnd::Crosses;
    let enters_tunnel = street.is_tunnel && !network.street(lane).is_tunnel;
    let crossing = match network.node_after(lane) {
        _ if turns_round => TURNING_ROUND_SECONDS,
        node if node.is_corner() => 1,
        _ => JUNCTION_SECONDS,
    };
    let driving = (street.curve.length() / street.limit(next.end())).to_int() as u16;
    let snags = u16::from(turns_round) + u16::from(enters_tunnel);
    WayHome {
        seconds: rest.seconds.saturating_add(crossing + driving + snags * SNAG_SECONDS),
        snags: rest.snags.saturating_add(snags),
    }
}
