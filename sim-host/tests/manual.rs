//! The commands, options and columns that the manual shows.

mod common;

use std::path::{Path, PathBuf};
use std::{fs, io::Cursor};

use common::{command, succeeds};
use tempfile::TempDir;

const COLUMNS: &str = "time,id,kind,x,y,heading,speed,length,width,lane,indicator,braking";

/// The files that the manual's commands take a reader to have, and the samples that stand in for them.
const READERS_FILES: [(&str, &str); 3] = [
    ("home.osm", "crates/maps/samples/island.osm"),
    ("home.toml", "crates/maps/samples/map-v1.toml"),
    ("my-board.toml", "crates/boards/samples/board-v1.toml"),
];

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|end| end == "md")).chain([checkout().join("README.md")])
}

/// A reader's folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, sample) in READERS_FILES {
            fs::copy(checkout().join(sample), folder.path().join(name)).unwrap();
        }
        Self(folder)
    }

    fn text(&self, words: &str) -> String {
        succeeds(self.0.path(), words)
    }

    fn file(&self, words: &str, name: &str) -> Vec<u8> {
        self.text(&format!("{words} --output {name}"));
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn picture_size(&self, options: &str) -> (u32, u32) {
        let file = Cursor::new(self.file(&format!("render {options}"), "a.png"));
        png::Decoder::new(file).read_info().unwrap().info().size()
    }
}

/// The simulator's arguments in each command that `page` sets apart, up to any pipe.
fn commands_in(page: &str) -> Vec<Vec<String>> {
    let lines = page.lines().filter_map(|line| line.strip_prefix("    "));
    let commands =
        lines.filter_map(|line| line.strip_prefix("nightdrive-sim").or(line.strip_prefix("cargo xtask run")));
    commands.map(|words| shlex::Shlex::new(words).take_while(|word| word != "|").collect()).collect()
}

/// Each is cut to a twentieth of a second. A window gets as far as finding no display, and `device` no port.
#[test]
fn every_command_in_the_manual_runs() {
    let commands: Vec<_> = pages().flat_map(|page| commands_in(&fs::read_to_string(page).unwrap())).collect();
    assert!(commands.len() > 20, "only {} commands were found", commands.len());
    for mut words in commands {
        if let Some(at) = words.iter().position(|word| word == "--seconds") {
            words[at + 1] = "0.05".into();
        }
        // Never a board that happens to be plugged in.
        if words.first().is_some_and(|word| word == "device") {
            words.push("--port=no-such-port".into());
        }
        let folder = Folder::new();
        let output = command(folder.0.path(), "").args(&words).env("SDL_VIDEODRIVER", "offscreen").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        let lacks = ["no display to open a window on", "cannot open no-such-port"];
        assert!(output.status.success() || lacks.iter().any(|lack| message.contains(lack)), "{words:?}: {message}");
    }
}

#[test]
fn every_link_in_the_manual_leads_to_its_file_and_heading() {
    let anchor = |heading: &str| {
        heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-").replace([',', '\''], "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_board_in_the_manual_is_listed_and_gives_a_picture_of_its_size() {
    let folder = Folder::new();
    assert_eq!(folder.picture_size(""), (320, 240));
    assert_eq!(folder.picture_size("--size 32X64"), (32, 64));
    let list = folder.text("boards");
    assert!(list.split_whitespace().take(5).eq(["BOARD", "CHIP", "PANEL", "SCREEN", "BUTTONS"]));
    let page = fs::read_to_string(checkout().join("docs/boards.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Board |")).skip(2);
    let names: Vec<_> = rows.map_while(|row| row.split('`').nth(1)).collect();
    assert!(names.len() >= 16, "{names:?}");
    for name in names {
        let row = list.lines().find(|row| row.split(' ').next() == Some(name)).expect(name);
        let (width, height) = folder.picture_size(&format!("--board {name}"));
        assert_eq!(row.split_whitespace().nth(3), Some(format!("{width}x{height}").as_str()));
    }
}

#[test]
fn films_and_sound_keep_their_formats() {
    let folder = Folder::new();
    assert!(folder.file("render --size 96x64 --seconds 0.2", "a.gif").starts_with(b"GIF89a\x60\0\x40\0"));

    let film = folder.file("render --size 96x64 --seconds 0.2", "a.y4m");
    let mut film = y4m::decode(&film[..]).unwrap();
    assert_eq!((film.get_width(), film.get_height(), film.get_framerate().num), (96, 64, 30));
    assert_eq!(std::iter::from_fn(|| film.read_frame().ok().map(drop)).count(), 6);

    for (flag, format) in [("", (2, 44_100, 88_200)), ("--mono", (1, 22_050, 44_100))] {
        folder.text(&format!("music --seconds 2 --seed 3 -o a.wav {flag}"));
        let mut wav = hound::WavReader::open(folder.0.path().join("a.wav")).unwrap();
        assert_eq!((wav.spec().channels, wav.spec().sample_rate, wav.duration()), format);
        assert!(wav.samples::<i16>().any(|sample| sample.unwrap() != 0));
    }
}

#[test]
fn options_are_read_as_people_type_them() {
    let folder = Folder::new();
    let picture = |options: &str| folder.file(&format!("render --size 96x64 {options}"), "a.png");
    assert!(picture("--weather Snow --region US") == picture("--weather snow --region us"));
    let map = |centre: &str| folder.text(&format!("import home.osm -o - --centre {centre}"));
    assert_eq!(map("50.001°N,30°W"), map("50.001,-30"));
}

#[test]
fn a_trace_keeps_its_columns() {
    let trace = Folder::new().text("trace --seconds 1");
    assert_eq!(trace.lines().next(), Some(COLUMNS));
    let mut times = Vec::new();
    for row in trace.lines().skip(1) {
        let fields: [&str; 12] = row.split(',').collect::<Vec<_>>().try_into().unwrap();
        let [time, id, kind, numbers @ .., lane, indicator, braking] = fields;
        assert!(id.parse::<u32>().is_ok() && !kind.is_empty() && lane.parse::<i8>().is_ok(), "{row}");
        assert!(numbers.iter().all(|number| number.parse::<f64>().is_ok()), "{row}");
        assert!(["", "left", "right"].contains(&indicator) && ["0", "1"].contains(&braking), "{row}");
        times.push(time);
    }
    times.dedup();
    assert_eq!(times, ["0", "0.5", "1"]);
}

#[test]
fn a_trace_is_of_normal_sober_traffic_unless_asked() {
    let folder = Folder::new();
    for scene in ["drive", "town"] {
        let trace = |options: &str| folder.text(&format!("trace --scene {scene} --seconds 2 --every 1 {options}"));
        assert!(trace("") == trace("--traffic normal --reckless 0 --seed 0"), "{scene}");
    }
}

#[test]
fn a_bench_keeps_its_keys() {
    let report = Folder::new().text("bench --scene city --cars 3000 --seconds 0.25 --threads 1 --size 96x64");
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["scene"], "city");
    assert_eq!(report["simulated_seconds"], 0.25);
    let counts = [("seed", 0), ("threads", 1), ("ticks", 8), ("vehicles", 3000), ("vehicle_updates", 24_000)];
    for (key, count) in counts.into_iter().chain([("width", 96), ("height", 64)]) {
        assert_eq!(report[key], count, "{key}");
    }
    for key in ["vehicle_updates_per_second", "wall_seconds", "frames", "frames_per_second"] {
        assert!(report[key].as_f64() > Some(0.0), "{key}");
    }
}

#[test]
fn a_version_one_map_opens_whole() {
    let folder = Folder::new();
    assert!(folder.text("map home.toml").starts_with("5 roads and 2 controlled junctions"));
    let source = folder.text("map --rust home.toml");
    assert_eq!(source.matches("Road::new(").count(), 5);
    for part in ["Map::new(", "[130.5, -55.0]", ".curve(", ".limit(20)", "::signals(", "::roundabout("] {
        assert!(source.contains(part), "{part} is not in {source}");
    }
    for options in ["", "--board pico-display-2"] {
        let trace = folder.text(&format!("trace --map home.toml --cars 5 --seconds 0 {options}"));
        assert_eq!(trace.lines().count(), 1 + 5);
    }
}
