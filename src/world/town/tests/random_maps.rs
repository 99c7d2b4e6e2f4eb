//! The rules of the road hold on any map that passes its check.

use super::watch::Watch;
use crate::map::{Junction, Map, Road};
use crate::math::Dice;
use crate::memory::testing::Heap;
use crate::options::{Options, Side, Traffic};

type Point = [f32; 2];

/// A crooked grid with gaps. Each road and junction is kept only if the map still passes, so many are near a limit.
/// Odd seeds also have one-way roads, bridges and exits.
pub fn random_map(seed: u32) -> (Vec<Road>, Vec<Junction>) {
    let mut dice = Dice::new(seed, 77);
    let is_modern = seed % 2 == 1;
    let spacing = [32.0, 45.0, 70.0, 130.0][dice.below(4) as usize];
    let side = 2 + dice.below(3);
    let near = |dice: &mut Dice, at: Point, reach: f32| {
        at.map(|metres| metres + (dice.below(2001) as f32 / 1000.0 - 1.0) * reach)
    };
    let crossing = |index: u32| [(index % side) as f32 * spacing, (index / side) as f32 * spacing];
    let places: Vec<Point> = (0..side * side).map(|index| near(&mut dice, crossing(index), spacing * 0.4)).collect();
    let (mut roads, mut junctions) = (Vec::new(), Vec::new());
    let passes = |roads: &[Road], junctions: &[Junction]| Map::new(roads, junctions).check_in::<Heap>(|_| {}).is_ok();
    for _ in 0..side * side * 2 {
        let start = dice.below(side * side);
        let step = [1, side, 1, side, side + 1, 2][dice.below(6) as usize];
        let mut ends = [start, (start + step) % (side * side)].map(|index| places[index as usize]);
        ends.rotate_left(dice.below(2) as usize);
        let mut road = Road::new(ends[0], ends[1]).limit([10, 20, 30, 30, 40, 60][dice.below(6) as usize]);
        if dice.below(3) == 0 {
            let part = |share: f32| [0, 1].map(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * share);
            road = road.curve(near(&mut dice, part(0.3), spacing * 0.35), near(&mut dice, part(0.7), spacing * 0.35));
        }
        road.one_way = is_modern && dice.below(4) == 0;
        road.layer = i8::from(is_modern && dice.below(6) == 0);
        roads.push(road);
        roads.truncate(roads.len() - usize::from(!passes(&roads, &junctions)));
    }
    for &at in &places {
        junctions.push(match dice.below(6) {
            0 | 1 => Junction::signals(at),
            2 => Junction::roundabout(at),
            3 if is_modern => Junction::exit(at),
            _ => continue,
        });
        junctions.truncate(junctions.len() - usize::from(!passes(&roads, &junctions)));
    }
    (roads, junctions)
}

fn soak(seeds: impl IntoIterator<Item = u32>, seconds: u32) {
    let mut failures = Vec::new();
    for seed in seeds {
        let (roads, junctions) = random_map(seed);
        for reckless_percent in [0, 4, 30] {
            let mut options =
                Options { seed, reckless_percent, keep: Side::ALL[seed as usize / 2 % 2], ..Options::new() };
            match Traffic::ALL.get(seed as usize % 5) {
                Some(&traffic) => options.traffic = traffic,
                None => options.vehicles = Some(2000),
            }
            let worst = Watch::new(Some(&Map::new(&roads, &junctions)), options).worst_of(seconds);
            let is_fine = match reckless_percent {
                0 => worst.is_orderly(),
                4 => worst.keeps_moving(),
                _ => worst.standing <= 300.0,
            };
            println!(
                "seed {seed}, {reckless_percent}% reckless: {} {worst:.1?}",
                if is_fine { "ok" } else { "FAILED" }
            );
            failures.extend((!is_fine).then_some(seed));
        }
    }
    assert!(failures.is_empty(), "seeds {failures:?}");
}

#[test]
fn traffic_behaves_on_random_maps() {
    soak(0..12, 400);
    // Two ways out of a hairpin that cross, and a stopped car hidden by one that turns off at a fork.
    soak([82, 93], 100);
    // Hairpins that are tighter than a van's lock.
    soak([184, 477], 150);
    // A stop line that one turn moves back into the way of another.
    soak([260], 120);
    // One-way streets that would pour every car into a short dead end.
    soak([119], 500);
    // Streets where cars turn round at both ends, and a careless driver who arrives at one askew.
    soak([160, 179, 201], 600);
    // A dead end that can be entered but not left.
    soak([393], 450);
    // A car that waits to turn round some way short of the line.
    soak([509], 30);
}

#[test]
#[ignore = "a quarter of an hour on each of 500 maps, three times over"]
fn traffic_behaves_on_many_random_maps() {
    soak(12..512, 900);
}
