//! The command lines, output columns and map format of release 0.1.0, as a script would use them.
//!
//! This folder never changes. It pins no picture and no traffic, since those may improve.

use std::process::{Command, Output};
use std::{fs, io::Cursor};

use tempfile::TempDir;

const COLUMNS: &str = "time,id,kind,x,y,heading,speed,length,width,lane,indicator,braking";
const BOARDS: [(&str, u32, u32); 9] = [
    ("pico-display-2", 320, 240),
    ("pico-display", 240, 135),
    ("pico-lcd-1.3", 240, 240),
    ("rp2040-lcd-1.28", 240, 240),
    ("pico-ssd1306", 128, 64),
    ("pico2-display-2", 320, 240),
    ("esp32c6-lcd-1.47", 320, 172),
    ("esp32c3-round", 240, 240),
    ("blackpill-ili9341", 320, 240),
];

/// A user's folder, with a map in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("town.toml"), include_str!("map-v1.toml")).unwrap();
        Self(folder)
    }

    fn run(&self, words: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nightdrive-sim"));
        command.args(words.split_whitespace()).current_dir(&self.0).env("SDL_VIDEODRIVER", "offscreen");
        command.output().unwrap()
    }

    fn text(&self, words: &str) -> String {
        let Output { status, stdout, stderr } = self.run(words);
        assert!(status.success(), "{words}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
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

#[test]
fn every_journey_option_is_accepted() {
    let choices = [
        ("--scene", "drive classic overhead town city tour"),
        ("--weather", "auto dry rain"),
        ("--time", "auto night dusk day"),
        ("--traffic", "quiet normal rush"),
        ("--keep", "left right"),
        ("--seed", "0 4294967295"),
        ("--at", "0.5 31557600000"),
        ("--cars", "1 500"),
        ("--scene town --reckless", "0 100"),
        ("--calm --map", "town.toml"),
    ];
    let folder = Folder::new();
    for (option, values) in choices {
        for value in values.split(' ') {
            assert_eq!(folder.picture_size(&format!("--size 96x64 {option} {value}")), (96, 64));
        }
    }
}

#[test]
fn pictures_have_the_size_of_the_screen() {
    let folder = Folder::new();
    assert_eq!(folder.picture_size("--seconds 0.2 --fps 10 --band-rows 7"), (320, 240));
    assert_eq!(folder.picture_size("--size 32X64"), (32, 64));
    assert_eq!(folder.picture_size("--size 1920x1080"), (1920, 1080));
    let list = folder.text("boards");
    assert!(list.split_whitespace().take(5).eq(["BOARD", "CHIP", "PANEL", "SCREEN", "BUTTONS"]));
    for (name, width, height) in BOARDS {
        let row = list.lines().find(|row| row.split(' ').next() == Some(name)).unwrap();
        assert_eq!(row.split_whitespace().nth(3), Some(format!("{width}x{height}").as_str()));
        assert_eq!(folder.picture_size(&format!("--board {name}")), (width, height));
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

    folder.text("music --seconds 2 --seed 3 -o a.wav");
    let mut wav = hound::WavReader::open(folder.0.path().join("a.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate, wav.duration()), (1, 22_050, 44_100));
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap() != 0));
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
    assert!(folder.text("map town.toml").starts_with("5 roads and 2 controlled junctions"));
    let source = folder.text("map --rust town.toml");
    assert_eq!(source.matches("Road::new(").count(), 5);
    for part in ["Map::new(", "[130.5, -55.0]", ".curve(", ".limit(20)", "::signals(", "::roundabout("] {
        assert!(source.contains(part), "{part} is not in {source}");
    }
    for options in ["", "--board pico-display-2"] {
        let trace = folder.text(&format!("trace --map town.toml --cars 5 --seconds 0 {options}"));
        assert_eq!(trace.lines().count(), 1 + 5);
    }
}

/// A usage error exits with 2, so 1 shows that the options were understood and only the display was missing.
#[test]
fn the_windows_options_are_accepted() {
    let folder = Folder::new();
    for words in ["", "--scale 2 --weather rain", "--board rp2040-lcd-1.28", "--edit town.toml"] {
        assert_eq!(folder.run(words).status.code(), Some(1), "{words}");
    }
    assert_eq!(folder.run("--no-such-option").status.code(), Some(2));
    assert!(folder.text("--version").starts_with("nightdrive-sim "));
}
