//! Map files as people write them, and as they get them wrong.

use nightdrive::map::{BOARD_BYTES, Ground, Limit, Mark, OutlineKind};
use nightdrive::{Engine, Junction, Map, Road, Side};
use nightdrive_maps::{Control, Draft, MOST_MAP_BYTES, Town, with_home};

const VERSION_1: &str = include_str!("../../samples/map-v1.toml");
const VERSION_2: &str = include_str!("../../samples/map-v2.toml");
const VERSION_3: &str = include_str!("../../samples/map-v3.toml");

fn parse(text: &str) -> Town {
    Town::parse(text.as_bytes()).unwrap()
}

#[track_caller]
fn assert_refused(sample: &str, old: &str, new: &str, expected: &str) {
    assert!(sample.contains(old));
    let error = Town::parse(sample.replacen(old, new, 1).as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn the_version_one_sample_reads_however_it_was_saved() {
    let town = parse(VERSION_1);
    let [west, middle, east] = [[-90.0, 0.0], [0.0, 0.0], [95.0, 10.0]];
    let roads = [
        Road::new(west, middle),
        Road::new(middle, east).curve([35.0, 0.0], [60.0, 10.0]),
        Road::new(middle, east).curve([0.0, 85.0], [90.0, 90.0]).limit(20),
        Road::new(west, middle).curve([-90.0, -75.0], [0.0, -75.0]).limit(20),
        Road::new(east, [130.5, -55.0]).curve([100.0, -15.0], [115.0, -40.0]).limit(20),
    ];
    assert_eq!(town.map().with_names(&[]), Map::new(&roads, &[Junction::signals(middle), Junction::roundabout(east)]));
    let decimals = VERSION_1.replace("[0, 0]", "[0.0, 0e0] # here").replace("= 20", "= 20.0");
    for text in [VERSION_1.replace('\n', "\r\n"), format!("\u{feff}{VERSION_1}"), decimals] {
        assert_eq!(parse(&text), town);
    }
}

#[test]
fn the_version_two_sample_reads_whole_and_so_does_its_stored_binary_form() {
    let town = parse(VERSION_2);
    let map = town.map();
    assert_eq!((map.credit(), map.keep()), ("Drawn for Nightdrive", Some(Side::Left)));
    let outlines: Vec<_> = map.scenery().outlines().map(|outline| (outline.kind, outline.height_metres)).collect();
    assert_eq!(outlines[1..3], [(OutlineKind::Water, 0), (OutlineKind::Building, 14)]);
    assert!(town.file().roads.iter().any(|road| road.one_way) && town.file().roads.iter().any(|road| road.layer == 1));
    assert_eq!(Map::from_bytes(include_bytes!("../../samples/map-v2.bin")), Ok(map.with_names(&[])));
    assert!(town.to_rust().contains(".one_way()") && town.to_rust().contains("Scenery::from_bytes(&[2, 0,"));
}

#[test]
fn the_version_three_sample_reads_whole_and_so_does_its_stored_binary_form() {
    let town = parse(VERSION_3);
    let roads = &town.file().roads;
    assert_eq!((roads[0].limit(), roads[0].back_limit, roads[4].tunnel), (Limit::Kmh(50), Some(30), true));
    let marks: Vec<Vec<Mark>> = town.map().scenery().outlines().map(|outline| outline.marks().collect()).collect();
    assert_eq!((&marks[..2], marks[2].len()), (&[vec![Mark::Hole(4)], vec![Mark::Hole(4)]][..], 2));
    assert_eq!(Map::from_bytes(include_bytes!("../../samples/map-v3.bin")), Ok(town.map()));
    for call in [".limit_kmh(50).back_limit(30)", ".tunnel()", "Lane::along(0), nightdrive::map::Lane::along(2)"] {
        assert!(town.to_rust().contains(call), "{call}");
    }
    assert_eq!(
        parse(&VERSION_3.replace("\"right", "\" Right").replace("signals", "SIGNALS").replace("= 3\n", "= 3.0\n")),
        town
    );

    let refused = |old, new, expected| assert_refused(VERSION_3, old, new, expected);
    refused("back_limit = 30", "limit_mph = 30", "line 5: a road has `limit_mph` or `limit_kmh`, but not both");
    refused("= 50", "= 150", "line 8: the speed limit must be a whole number from 5 to 140 km/h");
    refused("[0, 120]]", "[0, 110]]", "line 35: `from` and `to` must each be the two ends of a road");
    refused("[45, -50]", "[45, -70]", "line 39: a hole must lie inside its outline");
}

#[test]
fn a_map_too_large_to_parse_at_once_is_read_and_edited_whole() {
    let shed = |index: u16| {
        format!(
            "[[building]]\noutline = [[{0}, {1}], [{0}, {2}], [{3}, {2}]]\n",
            index % 99 * 9,
            300 + index / 99 * 9,
            305 + index / 99 * 9,
            index % 99 * 9 + 5
        )
    };
    let text = (0..4000).map(shed).fold(VERSION_3.to_owned(), |text, shed| text + &shed);
    assert_refused(&(text.clone() + "height = 0"), "", "", &format!("line {}: the height", text.lines().count() + 1));
    let mut draft = Draft::open(Some(text.as_bytes())).unwrap();
    draft.lay([[120.0, 0.0], [120.0, 90.0]], 0, 4.0).unwrap();
    assert_eq!((draft.roads().len(), &draft.town().file().areas), (6, &parse(&text).file().areas));
    assert_eq!(draft.town().file().areas.len(), 4003);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let cases = [
        ("to = [0, 0]", "to = [-90, 0]", "line 6: the road has zero length"),
        ("to = [0, 0]", "to = [nan, 0]", "line 8: a point is not a number"),
        ("to = [0, 0]", "to = [1,200, 300]", "line 8: a point is two numbers, [east, north], but this has 3"),
        ("to = [0, 0]", "to = [1]", "line 8: a point is two numbers"),
        ("at = [0, 0]", "at = [0, 0, 0]", "line 37: a point is two numbers"),
        ("[60, 10]]", "[60, 10, 5]]", "line 13: a point is two numbers"),
        ("[60, 10]]", "[60, 10], [70, 10]]", "line 13: a road has two handles, but this has 3"),
        ("= 20", "= 300", "line 20: the speed limit must be a whole number from 5 to 60 mph"),
        ("= 20", "= -1", "line 20: the speed limit must be a whole number from 5 to 60 mph"),
        ("= 20", "= 20.5", "line 20: the speed limit must be a whole number"),
        ("= 20", "= \"20\"", "line 20: this must be a number"),
        ("limit_mph", "limit", "line 20: unknown field `limit`, expected one of"),
        ("[130.5, -55]", "[9e99, 0]", "line 30: the road has a point beyond the limit"),
        ("at = [0, 0]", "at = [5, 5]", "line 36: no road ends"),
        ("version = 1", "version = 5\nferries = 3", "line 3: this is a version 5 map"),
        ("version = 1", "version = \"1\"", "line 3: the version must be a whole number from 1 to 4, without quotes"),
        ("limit_mph =", "limit_mph\u{a0}=", "line 20: there is a non-breaking space"),
        ("limit_mph = 20", "limit_kmh = 30", "line 16: this needs `version = 3`"),
        ("version = 1", "", "line 1: a map starts with `version = 4`"),
        ("version = 1", "version = 3\nhome = [0, 0]", "line 4: this needs `version = 4`"),
        ("version = 1", "version = 4\nhome = [0, 2001]", "line 4: home is beyond the limit"),
        ("version = 1", "version = 4\nground = 'lava'", "line 4: `ground` is \"grass\" or"),
        ("version = 1", "version = 4\n[[land]]\noutline = [[0, 0], [9, 0], [0, 9]]", "line 4: every [[land]] has a"),
        ("version = 1", "version = 1\nroad == \n[[road.from]]", "line 4: "),
        ("limit_mph = 20", "one_way = true", "line 16: this needs `version = 2`"),
    ];
    cases.into_iter().for_each(|(old, new, expected)| assert_refused(VERSION_1, old, new, expected));
    assert_refused(VERSION_2, "\"left\"", "\"middle\"", "line 4: `keep` is");
    assert_refused(VERSION_2, "layer = 1", "layer = 0", "line 30: the road runs into another");
    assert_refused(VERSION_2, "height = 14", "height = 900", "line 56: the height must be");
}

#[test]
fn a_file_of_the_wrong_kind_is_told_what_to_do() {
    let error = |bytes: &[u8]| Town::parse(bytes).unwrap_err().to_string();
    let utf16: Vec<u8> = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(error(&utf16).contains("Save As"));
    assert!(error(b"version = 1\n# caf\xe9\n").starts_with("line 2: the text is not UTF-8"));
    assert!(error(b"<?xml version='1.0'?>\n<osm>").contains("nightdrive-sim import"));
    assert!(error(b"{\"version\": 0.6, \"elements\": []}").starts_with("this is JSON, such as Overpass gives"));
    assert!(error(&vec![b'#'; MOST_MAP_BYTES + 1]).contains("limit of 8 MiB"));
    assert_eq!(error(b"version = 2"), "the map has no [[road]]");
}

#[test]
fn the_version_four_sample_reads_whole_and_so_does_its_stored_binary_form() {
    let town = parse(include_str!("../../samples/map-v4.toml"));
    let map = town.map();
    assert_eq!(map.home().map(|home| home.map(|metres| metres.to_num())), Some([40, 16]));
    assert_eq!([0, 1, 2].map(|road| map.road_name(road)), ["Calle Peñasco", "Солнечная улица", ""]);
    let grounds = [[0i16, 30], [-50, -30], [100, -60]].map(|place| map.land().at(place.map(Into::into)));
    assert_eq!(grounds, [Ground::Desert, Ground::Paved, Ground::Woods]);
    for call in [".with_home([40.0, 16.0])", ".with_names(&[\"Calle Peñasco\", ", ".with_land("] {
        assert!(town.to_rust().contains(call), "{call}");
    }
    // It was stored when Cyrillic was still spelt out.
    let names: Vec<_> = (0..map.road_count()).map(|road| map.road_name(road)).collect();
    let names = [&[names[0], "Solnechnaia ulitsa"], &names[2..]].concat();
    assert_eq!(Map::from_bytes(include_bytes!("../../samples/map-v4.bin")), Ok(map.with_names(&names)));
}

#[test]
fn marking_home_raises_the_version_and_keeps_the_comments() {
    let marked = with_home(VERSION_1, Some([12.0, 9.54])).unwrap();
    assert_eq!(parse(&marked).file().home, Some([12.0, 9.5]));
    assert_eq!(with_home(&marked, None).unwrap(), VERSION_1.replace("version = 1", "version = 4"));
    for astray in [[900.0, 0.0], [f32::NAN; 2]] {
        assert_eq!(with_home(VERSION_1, Some(astray)).unwrap_err().cause, "home must be within 200 m of a road");
    }
}

#[test]
fn a_map_that_fits_a_board_loads_into_its_pools_and_one_that_does_not_can_be_thinned() {
    let sheds = |count: u16| {
        let shed = |x: u16| format!("[[building]]\noutline = [[{x}, 300], [{x}, 305], [{}, 305], [{0}, 300]]\n", x + 3);
        parse(&(0..count).map(|index| shed(index * 4)).fold(VERSION_2.to_owned(), |text, shed| text + &shed))
    };
    let full = sheds(((BOARD_BYTES - sheds(0).to_board_bytes().unwrap().len()) / 32) as u16);
    assert!(full.to_board_bytes().unwrap().len() > BOARD_BYTES - 32);
    let mut engine: Box<Engine> = Box::default();
    assert_eq!(engine.load_map(&full.map()), Ok(()));
    let crowded = sheds(300);
    assert!(crowded.to_board_bytes().unwrap_err().to_string().starts_with("a board has room for 8192 bytes"));
    let thinned = crowded.to_bytes_within(3000).unwrap();
    let furthest = Map::from_bytes(&thinned).unwrap().scenery().outlines().map(|outline| outline.bounds()[0][0]).max();
    assert!(thinned.len() <= 3000 && furthest.is_some_and(|east| east > 250 && east < 350), "{furthest:?}");
}

#[test]
fn no_mangling_of_the_samples_panics() {
    let numbers = ["0", "-1", "1e30", "inf", "0.001", "1999", "95", "\"x\"", ""];
    for sample in [VERSION_1, VERSION_2, VERSION_3] {
        let places = sample.match_indices(|letter: char| letter.is_ascii_digit()).step_by(3);
        let mangled =
            places.flat_map(|(at, _)| numbers.map(|number| format!("{}{number}{}", &sample[..at], &sample[at + 1..])));
        let accepted = mangled.filter(|text| Town::parse(text.as_bytes()).is_ok()).count();
        assert!(accepted > 15, "{accepted}");
    }
}

#[test]
fn ends_snap_into_junctions_and_a_bad_road_changes_nothing() {
    let mut draft = Draft::open(None).unwrap();
    draft.lay([[0.2, 0.0], [120.0, 0.4]], 0, 6.0).unwrap();
    draft.lay([[60.0, 3.0], [60.0, 70.0]], 0, 6.0).unwrap();
    draft.lay([[62.0, 68.0], [122.0, 2.0]], 0, 6.0).unwrap();
    let ends: Vec<_> = draft.roads().iter().map(|road| [road.from, road.to]).collect();
    assert_eq!(
        ends,
        [[[0., 0.], [60., 0.]], [[60., 0.], [120., 0.]], [[60., 0.], [60., 70.]], [[60., 70.], [120., 0.]]]
    );
    let before = draft.text().to_owned();
    assert!(draft.lay([[20.0, -5.0], [100.0, -5.0]], 0, 1.0).is_err());
    assert_eq!(draft.text(), before);
}

#[test]
fn a_road_makes_a_crossroads_with_every_curve_that_it_crosses() {
    let mut draft = Draft::open(Some(VERSION_1.as_bytes())).unwrap();
    draft.lay([[-45.0, 60.0], [-45.0, -120.0]], 0, 4.0).unwrap();
    assert_eq!(draft.roads().len(), 5 + 2 + 3);
    assert!(draft.text().contains("version = 1"));
}

#[test]
fn edits_keep_comments_and_can_be_undone_and_redone() {
    let mut draft = Draft::open(Some(VERSION_1.as_bytes())).unwrap();
    let mut bent = draft.roads()[0].clone();
    bent.handles = Some([[-60.0, 8.0], [-30.0, 0.0]]);
    draft.reshape(0, bent.clone()).unwrap();
    assert!(draft.roads()[0] == bent && VERSION_1.lines().all(|line| draft.text().contains(line)));
    assert_eq!(draft.cycle_junction([130.5, -55.0]), Ok(Some(Control::Exit)));
    draft.move_junction([95.0, 10.0], [100.0, 12.0], 4.0).unwrap();
    assert_eq!(draft.town().file().junctions[1].at, [100.0, 12.0]);
    draft.delete(4).unwrap();
    assert_eq!((draft.roads().len(), draft.town().file().junctions.len()), (4, 2));
    let last = draft.text().to_owned();
    while draft.undo() {}
    assert_eq!(draft.text(), VERSION_1);
    while draft.redo() {}
    assert_eq!(draft.text(), last);
}

#[test]
fn no_edit_puts_traffic_through_a_building_but_a_street_under_one_may_stay() {
    let mut draft = Draft::open(Some(VERSION_3.as_bytes())).unwrap();
    let mut bent = draft.roads()[0].clone();
    bent.handles = Some([[-80.0, 0.0], [-40.0, 25.0]]);
    let refusals = [
        draft.lay([[-45.0, 0.0], [-45.0, 100.0]], 0, 1.0),
        draft
            .lay([[-100.0, 45.0], [-70.0, 45.0]], 0, 1.0)
            .and_then(|()| draft.move_junction([-70.0, 45.0], [-55.0, 45.0], 1.0)),
        draft.lay([[-45.0, -60.0], [-45.0, 100.0]], 1, 1.0),
        draft.reshape(0, bent),
    ];
    assert!(
        refusals.iter().all(|outcome| outcome.as_ref().is_err_and(|error| error.cause.ends_with("through a building"))),
        "{refusals:?}"
    );
    draft.lay([[-30.0, -60.0], [-30.0, 100.0]], -1, 1.0).unwrap();
    draft.lay([[0.0, 85.0], [90.0, 85.0]], 0, 1.0).unwrap();
}

#[test]
fn a_turn_restriction_follows_its_roads_through_edits() {
    let mut draft = Draft::open(Some(VERSION_3.as_bytes())).unwrap();
    draft.lay([[-80.0, 0.0], [-80.0, -90.0]], 0, 1.0).unwrap();
    draft.move_junction([0.0, 120.0], [0.0, 150.0], 1.0).unwrap();
    let [no_turn] = draft.town().file().no_turns[..] else { panic!("{}", draft.text()) };
    assert_eq!([no_turn.from, no_turn.to], [[[-80.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 150.0]]]);
    draft.delete(2).unwrap();
    assert!(!draft.text().contains("[[no_turn]]"));
}

#[test]
fn a_building_is_cut_back_from_cars_that_turn_a_corner_but_its_file_is_not_changed() {
    let roads = "version = 4\n[[road]]\nfrom = [200, 0]\nto = [0, 0]\n[[road]]\nfrom = [0, 0]\nto = [130, 130]\n";
    // Each wall is 3.2 m from the middle of its road.
    let wedge = [[7.7, 3.2], [60.0, 3.2], [45.0, 40.5]];
    let far = [[100.0, -40.0], [120.0, -40.0], [120.0, -20.0]];
    let town = parse(&format!("{roads}[[building]]\noutline = {wedge:?}\n[[building]]\noutline = {far:?}\n"));
    assert_eq!(town.file().areas[0].1.outline, wedge);

    let walls = |index: usize| {
        let outline = town.map().scenery().outlines().nth(index).unwrap();
        geo::Polygon::new(outline.corners().map(|corner| corner.map(f64::from)).collect(), Vec::new())
    };
    let mut least = f64::MAX;
    let measure = |ends: [[_; 2]; 2]| {
        let [from, to] = ends.map(|end| end.map(f64::from));
        least = least.min(geo::Distance::distance(&geo::Euclidean, &geo::Line::new(from, to), &walls(0)));
    };
    town.map().junction_paths_in::<nightdrive_host::Heap>(measure).unwrap();
    assert!((1.0..2.0).contains(&least), "{least}");
    let areas = [0, 1].map(|index| geo::Area::unsigned_area(&walls(index)));
    assert!((880.0..970.0).contains(&areas[0]) && areas[1] == 200.0, "{areas:?}");
}
