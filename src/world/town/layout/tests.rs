//! Which maps are refused, and what is made of the awkward ones that are not.

use super::*;
use crate::map::{Junction, Lane, NoTurn};
use crate::memory::testing::Heap;
use crate::world::town::network::Network;

const MAIN: Road = Road::new([0.0, 0.0], [100.0, 0.0]);

fn fault(roads: &[Road], junctions: &[Junction]) -> (Fault, Option<usize>) {
    let error = Map::new(roads, junctions).check_in::<Heap>(|_| {}).unwrap_err();
    (error.fault, error.road.or(error.junction))
}

fn laid_out(roads: &[Road]) -> (Vec<Street>, Vec<Node>) {
    let (mut streets, mut nodes) = (Vec::new(), Vec::new());
    let map = Map::new(roads, &[]);
    map.check_in::<Heap>(|_| {}).unwrap();
    lay_out(&map, &mut streets, &mut nodes, &mut Faults::new(Side::Left, &mut |_| {})).unwrap();
    (streets, nodes)
}

#[test]
fn each_fault_is_named_with_its_road() {
    let beside_main = |road: Road| fault(&[MAIN, road], &[]);
    assert_eq!(beside_main(Road::new([0.0, 50.0], [0.0, 50.0])), (Fault::ZeroLength, Some(1)));
    assert_eq!(beside_main(Road::new([0.0, 50.0], [1e9, 50.0])), (Fault::OutOfBounds, Some(1)));
    assert_eq!(beside_main(Road::new([-1500.0, 50.0], [1500.0, 50.0])), (Fault::TooLong, Some(1)));
    assert_eq!(beside_main(Road::new([0.0, 50.0], [20.0, 50.0])), (Fault::TooShort { needs_metres: 28 }, Some(1)));
    assert_eq!(beside_main(Road::new([50.0, -50.0], [50.0, 50.0])), (Fault::Overlap, Some(1)));
    assert_eq!(beside_main(Road::new([50.0, 9.0], [50.0, 90.0])), (Fault::Overlap, Some(1)));
    assert_eq!(beside_main(Road::new([0.0, 0.0], [90.0, 30.0])).0, Fault::NoWayOn);
    assert_eq!(fault(&[MAIN.curve([150.0, 40.0], [-50.0, 40.0])], &[]), (Fault::TooSharp, Some(0)));
    assert_eq!(fault(&[MAIN.limit(0)], &[]), (Fault::SpeedLimit, Some(0)));
    assert_eq!(fault(&[MAIN], &[Junction::signals([50.0, 0.0])]), (Fault::StrayJunction, Some(0)));
    let corner = [MAIN, Road::new([0.0, 0.0], [0.0, 90.0])];
    assert_eq!(fault(&corner, &[Junction::exit([0.0, 0.0])]), (Fault::MisplacedExit, Some(0)));
}

#[test]
fn the_limits_on_roads_and_arms_are_exact() {
    let row = |n: u16| [f32::from(n % 40) * 100.0 - 2000.0, f32::from(n / 40) * 19.0 - 1000.0];
    let rows: Vec<_> = (0..=4000).map(row).map(|[x, y]| Road::new([x, y], [x + 50.0, y])).collect();
    assert_eq!(Map::new(&rows[..32], &[]).check_in::<crate::Static>(|_| {}), Ok(64));
    assert_eq!(
        Map::new(&rows[..33], &[]).check_in::<crate::Static>(|_| {}).unwrap_err().fault,
        Fault::TooBig { limit: 32 }
    );
    assert_eq!(Map::new(&rows[..4000], &[]).check_in::<Heap>(|_| {}), Ok(8000));
    assert_eq!(Map::new(&rows, &[]).check_in::<Heap>(|_| {}).unwrap_err().fault, Fault::TooBig { limit: 4000 });
    let spoke = |n: u8| f32::from(n) * 0.7;
    let spokes: Vec<_> = (0..9).map(spoke).map(|a| Road::new([0.0, 0.0], [90.0 * a.cos(), 90.0 * a.sin()])).collect();
    assert!(Map::new(&spokes[..8], &[]).check_in::<Heap>(|_| {}).is_ok());
    assert_eq!(fault(&spokes, &[]), (Fault::TooManyArms, Some(8)));
}

#[test]
fn a_road_laid_twice_never_has_two_sets_of_traffic() {
    for length in (60..200u8).step_by(4).map(f32::from) {
        let twice = Road::new([0.0, 0.0], [length, 0.0]);
        let roads = [twice, twice, Road::new([0.0, 0.0], [0.0, 90.0]), Road::new([length, 0.0], [length, 90.0])];
        assert!(Map::new(&roads, &[]).check_in::<Heap>(|_| {}).is_err() || laid_out(&roads).0[0].is_link, "{length} m");
    }
}

#[test]
fn a_bridge_may_cross() {
    assert_eq!(laid_out(&[MAIN, Road::new([50.0, -50.0], [50.0, 50.0]).layer(1)]).1.len(), 4);
}

#[test]
fn nobody_waits_where_a_fork_overlaps_or_turns_from_one_prong_into_the_other() {
    let (streets, _) = laid_out(&[MAIN, Road::new([0.0, 0.0], [150.0, 30.0]), Road::new([0.0, 0.0], [-90.0, 0.0])]);
    for prong in &streets[..2] {
        assert!(prong.ends[0].setback + prong.ends[0].keep_clear > metres!(33));
        assert_eq!(prong.ends[0].turns.count_ones(), 1);
    }
}

#[test]
fn a_short_link_makes_one_junction_and_keeps_its_direction() {
    let link = Road::new([-15.0, 0.0], [0.0, 0.0]).one_way();
    let [west, north] = [[-90.0, 0.0], [-15.0, 90.0]].map(|end| Road::new([-15.0, 0.0], end));
    let (streets, nodes) = laid_out(&[link, west, north, MAIN, Road::new([0.0, 0.0], [0.0, -90.0])]);
    assert!(streets[0].is_link && nodes[0].arms.len() == 4);
    assert_eq!([1, 2, 3, 4].map(|street| streets[street].ends[0].turns.count_ones()), [3, 3, 1, 1]);
}

/// Two carriageways `apart`, and a side road that crosses both. Roads 0 and 1 run east, and 2 and 3 west.
fn dual_carriageway(apart: f32) -> [Road; 7] {
    let [north, south] = [[0.0, apart], [0.0, 0.0]];
    let one_way = |from, to| Road::new(from, to).one_way();
    [
        one_way([-90.0, apart], north),
        one_way(north, [90.0, apart]),
        one_way([90.0, 0.0], south),
        one_way(south, [-90.0, 0.0]),
        Road::new(north, south),
        Road::new([0.0, apart + 90.0], north),
        Road::new(south, [0.0, -90.0]),
    ]
}

/// The roads by which traffic from road `from` can leave the crossing, with one restriction.
fn ways_on(apart: f32, no_turn: NoTurn, from: usize) -> Vec<usize> {
    let (roads, no_turns) = (dual_carriageway(apart), [no_turn]);
    let (mut streets, mut nodes) = (Vec::new(), Vec::new());
    let map = Map::new(&roads, &[]).with_no_turns(&no_turns);
    lay_out(&map, &mut streets, &mut nodes, &mut Faults::new(Side::Left, &mut |_| {})).unwrap();
    let network = Network { streets: &streets, nodes: &nodes };
    let lane = LaneId::new(from, 0);
    let came_by = 1 << network.finish(lane).arm;
    let mut ways = Vec::new();
    for exit in network.exits(lane) {
        match exit.street() {
            4 => ways.extend(network.exits(exit).filter(|&next| network.allows(came_by, exit, next))),
            _ => ways.push(exit),
        }
    }
    let mut ways: Vec<usize> = ways.into_iter().map(LaneId::street).collect();
    ways.sort_unstable();
    ways
}

#[test]
fn a_restriction_bars_its_own_turn_and_no_other_whether_or_not_the_junctions_merge() {
    for apart in [20.0, 60.0] {
        let ways = |from, to, road| ways_on(apart, NoTurn::new(Lane::along(from), Lane::along(to)), road);
        assert_eq!(ways(0, 999, 0), [1, 3, 5, 6]);
        assert_eq!([ways(0, 3, 0), ways(0, 3, 5)], [[1, 5, 6], [1, 3, 6]], "no U-turn, {apart} m");
        assert_eq!(ways(0, 4, 0), [1, 5], "no right turn, {apart} m");
        assert_eq!(ways(4, 3, 5), [1, 6], "straight on only, {apart} m");
    }
}

#[test]
fn each_direction_has_its_limit_in_either_unit() {
    let (streets, _) = laid_out(&[MAIN.limit_kmh(130).back_limit(36)]);
    assert!(streets[0].limit(0) == mph!(60) && streets[0].limit(1).dist(mps!(10)) < mps!(0.01));
    assert_eq!(fault(&[MAIN.back_limit(61)], &[]), (Fault::SpeedLimit, Some(0)));
}
