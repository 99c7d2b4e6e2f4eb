//! Cars leave only at the edge of the map.

use super::awkward_maps::{cars, orderly, rush, watch};
use crate::map::{Junction, Road};

/// A square of streets 400 m across, with a junction halfway along its south side.
const RING: [Road; 5] = [
    Road::new([0.0, -200.0], [200.0, -200.0]),
    Road::new([200.0, -200.0], [200.0, 200.0]),
    Road::new([200.0, 200.0], [-200.0, 200.0]),
    Road::new([-200.0, 200.0], [-200.0, -200.0]),
    Road::new([-200.0, -200.0], [0.0, -200.0]),
];
const INWARDS: Road = Road::new([0.0, -200.0], [0.0, 0.0]);

#[test]
fn a_car_that_meets_a_one_way_street_head_on_turns_round() {
    let roads = [Road::new([-263.8, -188.8], [-313.2, -154.8]).one_way(), Road::new([-313.2, -154.8], [-230.5, -99.9])];
    for options in [rush(0), cars(2000, 1)] {
        let watch = watch(&roads, &[], options, 600);
        assert!(watch.worst.is_orderly() && watch.worst.turning_width > 0.0, "{:?}", watch.worst);
        assert_eq!(watch.departures, []);
    }
}

#[test]
fn an_exit_in_the_middle_of_town_is_a_dead_end_and_one_at_the_edge_is_a_way_out() {
    let roads = [&RING[..], &[INWARDS, Road::new([200.0, 200.0], [300.0, 300.0])]].concat();
    let watch = watch(&roads, &[Junction::exit([0.0, 0.0]), Junction::exit([300.0, 300.0])], rush(1), 600);
    assert!(watch.worst.is_orderly() && watch.worst.turning_width > 0.0, "{:?}", watch.worst);
    assert!(watch.departures.len() > 10 && watch.departures.iter().all(|at| at.x > metres!(280)));
}

#[test]
fn nobody_is_sent_down_one_way_streets_that_end_in_the_middle_of_town() {
    let roads = [&RING[..], &[INWARDS.one_way(), Road::new([0.0, 0.0], [80.0, 0.0]).one_way()]].concat();
    let watch = watch(&roads, &[], rush(1), 600);
    assert!(watch.worst.is_orderly() && watch.departures.is_empty(), "{:?}", watch.worst);
    assert_eq!(watch.streets_driven, (0..RING.len()).collect());
}

#[test]
fn a_map_of_nothing_but_traps_still_has_traffic() {
    let ends = [[200.0, 90.0], [-90.0, 200.0], [-200.0, -90.0], [90.0, -200.0]];
    orderly(&ends.map(|end| Road::new(end, [0.0, 0.0]).one_way()), &[], rush(1), 100);
}
