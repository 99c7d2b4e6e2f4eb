//! An import is right about its town, or says what it lost.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write as _;
use std::io::Write as _;

use nightdrive::Side;
use nightdrive::map::Limit::{Kmh, Mph};
use nightdrive::map::{Mark, OutlineKind};
use nightdrive_maps::{Control, Import, ImportOptions, RoadEntry, import};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::common::{imported, is_near, watch};

type Point = [f32; 2];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(sample(&format!("osm/{name}.osm"))).unwrap()
}

fn case(name: &str) -> Import {
    imported(&text(name))
}

/// A file about 0,0, drawn in metres. Ways share the nodes that are at the same place.
#[derive(Default)]
struct Sketch {
    nodes: Vec<(Point, String)>,
    rest: String,
    count: usize,
}

fn tags(pairs: &str) -> String {
    let pairs = pairs.split(' ').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect::<Vec<_>>().concat()
}

impl Sketch {
    fn node(&mut self, at: Point, pairs: &str) -> usize {
        let id = self.nodes.iter().position(|(other, _)| *other == at).unwrap_or(self.nodes.len());
        self.nodes.extend((id == self.nodes.len()).then(|| (at, String::new())));
        self.nodes[id].1 += &tags(pairs);
        id
    }

    fn way(&mut self, points: &[Point], pairs: &str) -> usize {
        let nodes: Vec<_> = points.iter().map(|&at| format!("<nd ref='{}'/>", self.node(at, ""))).collect();
        self.count += 1;
        write!(self.rest, "<way id='{}'>{}{}</way>", self.count, nodes.concat(), tags(pairs)).unwrap();
        self.count
    }

    fn street(&mut self, points: &[Point], pairs: &str) -> usize {
        self.way(points, &format!("{pairs} highway=residential"))
    }

    fn square(&mut self, [x, y]: Point, side: f32, pairs: &str) -> usize {
        self.way(&[[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]], pairs)
    }

    fn relation(&mut self, members: &[(&str, usize, &str)], pairs: &str) {
        let members: Vec<_> = members
            .iter()
            .map(|(kind, id, role)| format!("<member type='{kind}' ref='{id}' role='{role}'/>"))
            .collect();
        self.count += 1;
        write!(self.rest, "<relation id='{}'>{}{}</relation>", self.count, members.concat(), tags(pairs)).unwrap();
    }

    fn text(&self) -> String {
        let mut text = String::from("<osm><bounds minlat='-0.002' minlon='-0.002' maxlat='0.002' maxlon='0.002'/>");
        for (id, ([east, north], tags)) in self.nodes.iter().enumerate() {
            write!(text, "<node id='{id}' lat='{}' lon='{}'>{tags}</node>", north / 110_574.0, east / 111_319.0)
                .unwrap();
        }
        text + &self.rest + "</osm>"
    }

    fn import(&self) -> Import {
        imported(&self.text())
    }
}

/// Whether the pieces that are drawn cover `point`.
fn covers(import: &Import, kind: OutlineKind, [x, y]: Point) -> bool {
    let outlines = import.town.map().scenery().outlines().filter(|outline| outline.kind == kind);
    outlines.flat_map(|outline| outline.quads()).any(|quad| {
        let quad = quad.map(|corner| corner.map(|metres| metres.to_num::<f32>()));
        let is_left = |[ax, ay]: Point, [bx, by]: Point| (bx - ax) * (y - ay) >= (by - ay) * (x - ax);
        (0..4).all(|side| is_left(quad[side], quad[(side + 1) % 4]))
    })
}

fn wet<const N: usize>(import: &Import, points: [Point; N]) -> [bool; N] {
    points.map(|point| covers(import, OutlineKind::Water, point))
}

fn named<'a>(import: &'a Import, name: &str) -> Vec<&'a RoadEntry> {
    import.town.file().roads.iter().filter(|road| road.name.as_deref() == Some(name)).collect()
}

fn places_of(import: &Import, control: Control) -> Vec<Point> {
    let junctions = import.town.file().junctions.iter().filter(|junction| junction.control == control);
    junctions.map(|junction| junction.at.map(f32::round)).collect()
}

#[track_caller]
fn assert_says(import: &Import, words: &str) {
    assert!(import.report.to_string().contains(words), "{words}: {}", import.report);
}

#[test]
fn the_side_is_the_countrys_unless_the_file_or_the_user_says_otherwise() {
    let keep = |text: &str| imported(text).town.file().keep;
    let poland = text("side");
    assert_eq!([keep(&poland), keep(&text("coast"))], [Some(Side::Right), Some(Side::Left)]);
    let left = tags("driving_side=left");
    assert_eq!(keep(&poland.replace("</way>", &format!("{left}</way>"))), Some(Side::Left));
    let boundary = |code| poland.replace("</osm>", &format!("<relation id='1'>{left}{}</relation></osm>", tags(code)));
    assert_eq!(
        [keep(&boundary("ISO3166-1=PL")), keep(&boundary("ISO3166-1=TH"))],
        [Some(Side::Left), Some(Side::Right)]
    );
    let mut options = ImportOptions::default();
    options.keep = Some(Side::Right);
    assert!(import(boundary("").as_bytes(), &options).unwrap().toml.contains("keep = \"right\""));
}

#[test]
fn water_is_where_it_should_be() {
    assert_eq!(
        wet(&case("coast"), [[0.0, 40.0], [-350.0, 400.0], [0.0, 15.0], [350.0, -400.0]]),
        [true, true, false, false]
    );
    assert_eq!(
        wet(&case("cut-water"), [[0.0, 35.0], [400.0, 125.0], [0.0, 25.0], [0.0, 135.0]]),
        [true, true, false, false]
    );
    let lake = case("lake");
    assert_eq!(wet(&lake, [[150.0, 0.0], [30.0, 30.0], [0.0, 300.0]]), [true, false, false]);
    assert!(lake.toml.contains("\nholes = [[["));
}

#[test]
fn any_shore_divides_the_map_however_it_is_split_and_wherever_it_stops() {
    let random = &mut Xoshiro128PlusPlus::seed_from_u64(1);
    for round in 0..40 {
        let (sine, cosine) = ((random.next_u32() % 628) as f32 / 100.0).sin_cos();
        let turned = |x: f32, y: f32| [x * cosine - y * sine, x * sine + y * cosine];
        // Some stop inside the circle, and all have more corners than one outline can.
        let reach = [280.0, 900.0][round / 2 % 2];
        let shore: Vec<Point> = (0..=400u16)
            .map(|step| turned(reach * (1.0 - f32::from(step) / 200.0), 60.0 + (random.next_u32() % 12) as f32))
            .collect();
        let mut sketch = Sketch::default();
        sketch.street(&[turned(-100.0, 0.0), turned(100.0, 0.0)], "");
        let is_sea = round % 2 == 0;
        let kind = if is_sea { "natural=coastline" } else { "" };
        let parts =
            [&shore[250..], &shore[..=100], &shore[100..=250]].map(|part| ("way", sketch.way(part, kind), "outer"));
        let [x, y] = turned(0.0, 180.0);
        let island = sketch.square([x - 20.0, y - 20.0], 40.0, kind);
        if !is_sea {
            sketch.relation(
                &[&parts[..], &[("way", 999, "outer"), ("way", island, "inner")]].concat(),
                "type=multipolygon natural=water",
            );
        }
        let places = [turned(50.0, 80.0), turned(-150.0, 300.0), [x, y], turned(0.0, 50.0), turned(200.0, -200.0)];
        assert_eq!(wet(&sketch.import(), places), [true, true, false, false, false], "round {round}");
    }
}

#[test]
fn relations_are_read_from_their_own_geometry_and_with_no_role() {
    let block = case("out-geom");
    let [(OutlineKind::Building, area)] = &block.town.file().areas[..] else { panic!("{}", block.toml) };
    assert_eq!((area.outline.len(), area.holes.len()), (4, 1));
    assert_says(&case("empty-role"), "buildings: 1;");
}

#[test]
fn a_download_that_failed_is_refused_in_the_servers_words() {
    let json = r#"{"elements": [], "remark": "runtime error: Query timed out in \"print\" at line 4"}"#;
    for text in [text("remark").as_str(), &text("remark").replace("\"print\"", "&quot;print&quot;"), json] {
        let error = import(text.as_bytes(), &ImportOptions::default()).unwrap_err().to_string();
        assert!(error.contains("“runtime error: Query timed out in \"print\" at line 4"), "{error}");
    }
    assert_says(&imported(&text("remark").replace("runtime error", "runtime remark")), "roads: 4");
}

#[test]
fn every_form_gives_the_same_map_and_none_opens_when_cut_short() {
    let gzipped = |bytes: &[u8]| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(bytes).unwrap();
        packer.finish().unwrap()
    };
    let [xml, pbf, json] = ["osm/lake.osm", "osm/lake.osm.pbf", "osm/lake.json"].map(sample);
    for bytes in [gzipped(&xml), gzipped(&json), pbf, json] {
        assert_eq!(import(&bytes[..], &ImportOptions::default()).unwrap().toml, case("lake").toml);
        for length in (100..bytes.len() - 2).step_by(41) {
            let error = import(&bytes[..length], &ImportOptions::default()).unwrap_err().to_string();
            assert!(error.contains("cut short"), "{length} of {}: {error}", bytes.len());
        }
    }
}

#[test]
fn heights_limits_and_directions_are_as_tagged() {
    let heights: Vec<u8> = case("feet").town.file().areas.iter().map(|(_, area)| area.height).collect();
    assert_eq!(heights, [9, 12, 12]);
    let town = case("maxspeed");
    let limits = ["RO:urban", "RO:rural", "walk", "50", "20 mph", "Spine"].map(|name| named(&town, name)[0].limit());
    assert_eq!(limits, [Kmh(50), Kmh(90), Kmh(8), Kmh(50), Mph(20), Kmh(50)]);
    assert!(named(&case("reversible"), "Express")[0].one_way);

    let mut sketch = Sketch::default();
    sketch.street(&[[0.0, 0.0], [100.0, 0.0]], "maxspeed:forward=60 maxspeed:backward=20");
    sketch.street(&[[200.0, 0.0], [100.0, 0.0]], "maxspeed=20 maxspeed:backward=60");
    let import = sketch.import();
    let [road] = &import.town.file().roads[..] else { panic!("{}", import.toml) };
    assert_eq!((road.from, road.limit(), road.back_limit), ([0.0, 0.0], Kmh(60), Some(20)));
}

#[test]
fn no_car_passes_a_bollard_but_an_open_gate_is_no_barrier() {
    let mut nearest = f32::MAX;
    watch(&case("bollard").town, 400, |car| {
        nearest = nearest.min(car.x.to_num::<f32>().hypot(car.y.to_num::<f32>() - 100.0))
    });
    assert!((3.0..12.0).contains(&nearest), "{nearest}");
    assert!(!imported(&text("bollard").replace("v=\"bollard", "v=\"gate")).report.to_string().contains("barriers"));
}

#[test]
fn a_signal_or_a_mini_roundabout_controls_only_its_own_junction() {
    assert_eq!(places_of(&case("mini-roundabout"), Control::Roundabout), [[0.0, 0.0]]);
    assert!(places_of(&case("stray-signal"), Control::Signals).is_empty());
    assert!(places_of(&imported(&text("stray-signal").replace("ramp_meter", "signal")), Control::Signals).is_empty());
    let signals = |at: Point, pairs: &str| {
        let mut sketch = Sketch::default();
        sketch.street(&[[-150.0, 0.0], [-20.0, 0.0], [0.0, 0.0], [150.0, 0.0]], "");
        sketch.street(&[[0.0, 0.0], [0.0, -150.0]], "");
        sketch.street(&[[25.0, -150.0], [25.0, 5.0], [25.0, 150.0]], "bridge=yes");
        sketch.way(&[[-10.0, 8.0], [-10.0, 50.0]], "highway=service");
        sketch.node(at, &format!("highway=traffic_signals {pairs}"));
        places_of(&sketch.import(), Control::Signals).len()
    };
    let before = [-20.0, 0.0];
    assert_eq!([signals(before, ""), signals(before, "traffic_signals:direction=forward")], [1, 1]);
    let strays = [
        (before, "traffic_signals=emergency"),
        (before, "traffic_signals:direction=backward"),
        ([25.0, 5.0], ""),
        ([-10.0, 8.0], ""),
    ];
    assert_eq!(strays.map(|(at, pairs)| signals(at, pairs)), [0; 4]);
}

#[test]
fn what_is_underground_disturbs_nothing_and_a_building_may_stand_over_a_street() {
    let town = case("tunnel");
    let [top] = named(&town, "Top Street")[..] else { panic!("{}", town.toml) };
    assert!(is_near(top.from, [-150.0, 6.0], 1.0) && is_near(top.to, [150.0, 6.0], 1.0) && top.layer == 0);
    assert_eq!(named(&town, "Tunnel").iter().filter(|road| road.tunnel).count(), 3);
    let passage = case("passage");
    let [gatehouse] = passage.town.map().scenery().outlines().collect::<Vec<_>>()[..] else {
        panic!("{}", passage.toml)
    };
    let spans: Vec<_> =
        gatehouse.marks().map(|mark| if let Mark::Archway { span, .. } = mark { span } else { [0; 2] }).collect();
    assert_eq!(spans, [[113, 142]; 2], "6.6 m in the middle of each 60 m wall");
}

#[test]
fn a_house_beside_a_narrow_street_is_cut_back_and_not_lost() {
    let mut sketch = Sketch::default();
    sketch.street(&[[-150.0, 0.0], [150.0, 0.0]], "");
    sketch.square([0.0, 1.0], 12.0, "building=yes");
    let import = sketch.import();
    assert_eq!([[6.0, 2.0], [6.0, 4.0]].map(|at| covers(&import, OutlineKind::Building, at)), [false, true]);
    assert_says(&import, "cut back from a road: 1");
}

/// The pairs of arms, named by compass point, that cars went between at a crossing of two carriageways `apart`.
fn turns_made(apart: f32, restriction: &str, members: [&str; 3]) -> BTreeSet<String> {
    let mut sketch = Sketch::default();
    let [south, north] = [[0.0, 0.0], [0.0, apart]];
    let ways = [
        ("w", [[-330.0, 0.0], south]),
        ("e", [south, [330.0, 0.0]]),
        ("E", [[330.0, apart + 9.0], north]),
        ("W", [north, [-330.0, apart + 9.0]]),
        ("S", [[0.0, -330.0], south]),
        ("N", [north, [0.0, 330.0]]),
        ("link", [south, north]),
    ];
    let ids = ways.map(|(name, ends)| sketch.street(&ends, if "weWE".contains(name) { "oneway=yes" } else { "" }));
    let way = |name: &str| ("way", ids[ways.iter().position(|(other, _)| *other == name).unwrap()]);
    let via = match members[1] {
        "south" => ("node", sketch.node(south, "")),
        name => way(name),
    };
    let members =
        [(way(members[0]), "from"), (via, "via"), (way(members[2]), "to")].map(|((kind, id), role)| (kind, id, role));
    sketch.relation(&members, &format!("type=restriction restriction={restriction}"));
    let import = sketch.import();
    assert_says(&import, "turn restrictions: 1");
    let (mut last, mut turns) = (HashMap::new(), BTreeSet::new());
    watch(&import.town, 900, |car| {
        let [x, y] = [car.x, car.y].map(|metres| metres.to_num::<f32>());
        let is_north = y > apart / 2.0 + 2.0;
        let arm = match (x, y) {
            (..-100.0, _) => ['w', 'W'],
            (100.0.., _) => ['e', 'E'],
            (_, ..-100.0 | 150.0..) => ['S', 'N'],
            _ => return,
        }[usize::from(is_north)];
        turns.extend(last.insert(car.id, arm).filter(|&from| from != arm).map(|from| format!("{from}{arm}")));
    });
    turns
}

#[test]
fn cars_obey_each_kind_of_turn_restriction_however_close_the_junctions_are() {
    for apart in [5.0, 18.0, 60.0] {
        let from =
            |turns: &BTreeSet<String>, arm| turns.iter().filter_map(|turn| turn.strip_prefix(arm)).collect::<String>();
        let turns = turns_made(apart, "no_u_turn", ["w", "link", "W"]);
        assert_eq!([from(&turns, 'w'), from(&turns, 'S')], ["NSe", "NWe"], "{apart} m");
        let turns = turns_made(apart, "no_left_turn", ["w", "south", "link"]);
        assert_eq!([from(&turns, 'w'), from(&turns, 'S')], ["Se", "NWe"], "{apart} m");
        let turns = turns_made(apart, "only_straight_on", ["link", "south", "S"]);
        assert_eq!([from(&turns, 'N'), from(&turns, 'S')], ["SW", "NWe"], "{apart} m");
    }
}

#[test]
fn everything_in_the_circle_is_kept_or_counted_and_a_board_is_told_what_it_gets() {
    let mut sketch = Sketch::default();
    sketch.street(&[[-200.0, 0.0], [200.0, 0.0]], "");
    for house in 0..150u8 {
        sketch.square([f32::from(house % 30) * 12.0 - 180.0, f32::from(house / 30) * 12.0 + 10.0], 9.0, "building=yes");
    }
    sketch.square([0.0, -50.0], 2.0, "building=shed");
    sketch.square([20.0, -50.0], 20.0, "building=yes location=underground");
    sketch.way(&[[50.0, -50.0], [60.0, -50.0], [60.0, -40.0]], "building=yes");
    sketch.way(&[[-200.0, -90.0], [200.0, -90.0]], "railway=rail");
    sketch.node([0.0, -20.0], "natural=tree");
    for words in [
        "buildings: 150;",
        "too small to draw: 1",
        "underground: 1",
        "not in the file: 1",
        "not drawn: 1",
        "other points: 1",
    ] {
        assert_says(&sketch.import(), words);
    }
    let mut options = ImportOptions::default();
    options.board_bytes = Some(3072);
    let import = import(sketch.text().as_bytes(), &options).unwrap();
    let flashed = import.town.to_bytes_within(3072).unwrap();
    let kept = nightdrive::Map::from_bytes(&flashed).unwrap().scenery().outlines().count();
    assert!(kept > 80 && kept < 100);
    assert_says(&import, &format!("buildings: {kept};"));
    assert_says(&import, &format!("for lack of room: {}", 150 - kept));
}

#[test]
fn home_is_marked_and_is_the_centre_and_one_outside_the_export_is_refused() {
    let mut sketch = Sketch::default();
    sketch.street(&[[-150.0, 0.0], [150.0, 0.0]], "");
    let with = |home: &str, centre: Option<&str>| {
        let mut options = ImportOptions::default();
        (options.home, options.centre) = (home.parse().ok(), centre.and_then(|centre| centre.parse().ok()));
        options.radius = Some(100.0);
        import(sketch.text().as_bytes(), &options).map(|import| import.town.file().home).map_err(|error| error.cause)
    };
    assert_eq!(with("0.0001,0.0005", None), Ok(Some([0.0, 0.0])));
    assert_eq!(with("0.0001,0.0005", Some("0,0")), Ok(Some([55.7, 11.1])));
    assert!(with("0.003,0", None).unwrap_err().starts_with("home, at 0.003,0, is outside the export"));
    assert!(with("0,0.001", Some("0,0")).unwrap_err().starts_with("home is 111 m from the centre"));
}

#[test]
fn the_ground_follows_the_land_use_and_the_climate() {
    let mut sketch = Sketch::default();
    sketch.street(&[[-150.0, 0.0], [150.0, 0.0]], "");
    sketch.square([20.0, 20.0], 40.0, "natural=wood");
    sketch.square([0.0, 10.0], 120.0, "landuse=farmland");
    sketch.square([-100.0, 10.0], 50.0, "landuse=retail");
    let grounds = |text: &str| {
        let import = imported(text);
        [[40i16, 40], [100, 100], [-70, 40], [0, -90]].map(|at| import.town.map().land().at(at.map(Into::into)).name())
    };
    assert_eq!(grounds(&sketch.text()), ["woods", "farmland", "paved", "grass"]);
    let sahara = "<osm><node id='1' lat='23' lon='5'/><node id='2' lat='23' lon='5.002'/>\
        <way id='1'><nd ref='1'/><nd ref='2'/><tag k='highway' v='residential'/></way></osm>";
    assert_eq!(grounds(sahara), ["desert"; 4]);
}

#[test]
fn a_town_takes_the_region_of_its_country_onto_a_board() {
    use nightdrive::{Map, Region};
    let at = |lat: f64, lon: f64| {
        let nodes = [0, 1].map(|id| format!("<node id='{id}' lat='{lat}' lon='{}'/>", lon + 0.003 * f64::from(id)));
        imported(&format!(
            "<osm>{}<way id='1'><nd ref='0'/><nd ref='1'/>{}</way></osm>",
            nodes.concat(),
            tags("highway=residential")
        ))
    };
    let [munich, columbus, warsaw] = [at(48.14, 11.58), at(39.96, -83.0), at(52.21, 20.91)];
    assert_eq!([&munich, &warsaw].map(|import| import.town.file().region), [Some(Region::De), None]);
    let bytes = columbus.town.to_bytes_within(3072).unwrap();
    assert_eq!(Map::from_bytes(&bytes).unwrap().region(), Some(Region::Us));
}

#[test]
fn two_streets_that_run_end_to_end_each_keep_their_name() {
    let mut sketch = Sketch::default();
    sketch.street(&[[-100.0, 0.0], [0.0, 0.0]], "name=West");
    sketch.street(&[[0.0, 0.0], [150.0, 0.0]], "name=East");
    let import = sketch.import();
    assert_eq!(["West", "East"].map(|name| named(&import, name).len()), [1, 1]);
}
