//! Importing OpenStreetMap data: an invented town, files that are wrong, and tangles made at random.

use std::fmt::Write;

use nightdrive::Side;
use nightdrive::map::{BOARD_BYTES, OutlineKind};
use nightdrive_maps::{Control, Import, ImportOptions, RoadEntry, import};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::common::{imported, is_near, watch};

const ISLAND: &str = include_str!("../../samples/island.osm");

#[test]
fn the_island_keeps_what_a_driver_would_know_it_by() {
    let Import { town, toml, report, .. } = imported(ISLAND);
    let file = town.file();
    let named = |name: &str| -> Vec<&RoadEntry> {
        file.roads.iter().filter(|road| road.name.as_deref() == Some(name)).collect()
    };
    let high_street = named("High \"Street\" & [[road]]\n#1 \\");
    assert!(high_street.len() == 3 && high_street.iter().all(|road| road.limit_kmh == Some(50) && !road.one_way));
    assert!(named("Crescent").len() <= 4 && named("Crescent").iter().any(|road| road.handles.is_some()));
    assert!(
        named("Back Lane").iter().all(|road| road.one_way) && is_near(named("Back Lane")[0].from, [4.0, -90.0], 0.5)
    );
    assert!(named("Viaduct")[0].layer == 1 && named("Deleted").is_empty() && named("Mill Lane").len() == 2);

    let has = |control: Control, at| {
        file.junctions.iter().any(|junction| junction.control == control && is_near(junction.at, at, 1.0))
    };
    assert!(
        has(Control::Signals, [2.0, 0.0])
            && has(Control::Roundabout, [150.0, 0.0])
            && has(Control::Exit, [-310.0, 0.0])
    );
    let areas: Vec<_> = file.areas.iter().map(|(kind, area)| (*kind, area.height)).collect();
    assert_eq!(
        areas,
        [(OutlineKind::Park, 0), (OutlineKind::Water, 0), (OutlineKind::Building, 12), (OutlineKind::Building, 0)]
    );
    assert_eq!((town.map().credit(), file.keep), ("© OpenStreetMap contributors", Some(Side::Right)));
    assert!(toml.contains("from 50,-30 (latitude"));
    for words in ["310 m of 50,-30", "50 m of streets that are private", "90 m of paths", "not in the file: 1"] {
        assert!(report.to_string().contains(words), "{words}: {report}");
    }
}

#[test]
fn traffic_covers_the_island_and_goes_the_right_way_round() {
    let town = imported(ISLAND).town;
    let mut unvisited: Vec<[f32; 2]> = town.file().roads.iter().map(|road| road.point_at(0.5)).collect();
    let mut on_roundabout = 0;
    watch(&town, 600, |car| {
        let [x, y, heading] = [car.x, car.y, car.heading].map(|number| number.to_num::<f32>());
        unvisited.retain(|&place| !is_near(place, [x, y], 5.0));
        assert_ne!(car.kind, "wreck");
        assert!(!is_near([x, y], [80.0, -90.0], 40.0) || heading.abs() < 0.1, "the wrong way down Back Lane");
        if is_near([x, y], [150.0, 0.0], 11.5) {
            on_roundabout += 1;
            assert!((x - 150.0) * heading.sin() - y * heading.cos() > 0.0, "clockwise");
        }
    });
    assert!(unvisited.is_empty() && on_roundabout > 100, "{unvisited:?}");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let toml = imported(ISLAND).toml;
    for text in [
        ISLAND.replace('\'', "\""),
        ISLAND.replace('\n', "\r\n"),
        format!("\u{feff}{ISLAND}"),
        ISLAND.replace('\n', ""),
    ] {
        assert_eq!(imported(&text).toml, toml);
    }
}

#[test]
fn without_bounds_the_centre_is_where_the_streets_are() {
    let file = imported(&ISLAND.replace("<bounds", "<other")).town.file().clone();
    assert!(
        file.junctions
            .iter()
            .any(|junction| junction.control == Control::Signals && is_near(junction.at, [0.0; 2], 160.0))
    );
}

#[test]
fn bad_input_is_named() {
    let error = |bytes: &[u8]| import(bytes, &ImportOptions::default()).unwrap_err().to_string();
    for length in (200..ISLAND.len() - 2).step_by(97) {
        assert!(error(&ISLAND.as_bytes()[..length]).contains("cut short"), "{length}");
    }
    for other in
        [&b""[..], b"version = 2", b"<html><body>Too many requests</body></html>", b"{\"error\": []}", b"\x89PNG<\xff>"]
    {
        assert!(error(other).contains("not OpenStreetMap"));
    }
    assert!(error(b"\0\0\0\x0d\x0a\x09OSMHeader\x18").contains("cut short"));
    assert!(error(ISLAND.replace("highway", "railway").as_bytes()).contains("no public roads"));
    assert!(error(ISLAND.replacen("lat='50.0000000'", "lat='NaN'", 1).as_bytes()).contains("damaged near byte"));
    assert!(error(ISLAND.replacen("</way>", "</node>", 1).as_bytes()).contains("damaged near byte"));
    let mut options = ImportOptions::default();
    options.centre = "-30, 50".parse().ok();
    let error = import(ISLAND.as_bytes(), &options).unwrap_err().to_string();
    assert!(error.contains("within 310 m of -30,50") && error.contains("round 50,-30"), "{error}");
}

/// Ways that wander over a crooked grid and share its nodes, with every sort of tag, at spacings down to the absurd.
fn tangle(seed: u64) -> String {
    const SIDE: u32 = 14;
    let mut random = Xoshiro128PlusPlus::seed_from_u64(seed);
    let mut below = |limit: u32| random.next_u32() % limit;
    let spacing = [12, 25, 45, 70][seed as usize % 4];
    let mut text = String::from("<osm>");
    for id in 0..SIDE * SIDE {
        let [lon, lat] = [id % SIDE, id / SIDE].map(|step| f64::from(step * spacing + below(spacing)) / 111_000.0);
        let highway = if below(15) == 0 { "traffic_signals" } else { "crossing" };
        write!(text, "<node id='{id}' lat='{lat}' lon='{lon}'><tag k='highway' v='{highway}'/></node>").unwrap();
    }
    for id in 0..45 {
        let mut node = below(SIDE * SIDE);
        let step = [1, SIDE, 1, SIDE, SIDE + 1][below(5) as usize];
        let tag =
            ["oneway' v='yes", "oneway' v='-1", "bridge' v='yes", "maxspeed' v='60 mph", "junction' v='roundabout"];
        let tag = tag.get(below(12) as usize).unwrap_or(&"lit' v='yes");
        write!(text, "<way id='{id}'><tag k='highway' v='residential'/><tag k='{tag}'/>").unwrap();
        if tag.contains("roundabout") {
            [0, 1, SIDE + 1, SIDE, 0].iter().for_each(|corner| write!(text, "<nd ref='{}'/>", node + corner).unwrap());
        } else {
            for _ in 0..2 + below(7) {
                write!(text, "<nd ref='{node}'/>").unwrap();
                node += if below(5) == 0 { SIDE } else { step };
            }
        }
        text += "</way>";
    }
    text + "</osm>"
}

fn assert_tangles_run(seeds: impl IntoIterator<Item = u64>, seconds: u64) {
    let mut failures = Vec::new();
    for seed in seeds {
        let mut options = ImportOptions::default();
        options.board_bytes = (seed % 3 == 0).then_some(BOARD_BYTES);
        let town = import(tangle(seed).as_bytes(), &options).unwrap().town;
        assert!(options.board_bytes.is_none() || town.to_board_bytes().is_ok());
        let mut stood = std::collections::HashMap::new();
        let mut failure = None;
        watch(&town, seconds, |car| {
            let seconds = stood.entry(car.id).or_insert(0);
            *seconds = if car.speed > 0.3 { 0 } else { *seconds + 1 };
            failure =
                failure.or((*seconds > 180 || car.kind == "wreck").then_some((seed, car.kind, *seconds, car.x, car.y)));
        });
        println!("seed {seed}: {}: {failure:.0?}", town.summary());
        failures.extend(failure);
    }
    assert!(failures.is_empty(), "{failures:.0?}");
}

#[test]
fn any_tangle_becomes_a_town_that_runs() {
    assert_tangles_run(0..6, 100);
    // Bridges that start beside the road that they cross.
    assert_tangles_run([10, 23], 100);
    // Signals that take longer than a green to cross.
    assert_tangles_run([34], 230);
    // Lanes whose only way on sweeps over a queue.
    assert_tangles_run([129, 158], 40);
    // A place for turning round that another arm of the junction crosses.
    assert_tangles_run([97], 900);
}

#[test]
#[ignore = "a quarter of an hour in each of 100 towns"]
fn many_tangles_become_towns_that_run() {
    assert_tangles_run(6..106, 900);
}
