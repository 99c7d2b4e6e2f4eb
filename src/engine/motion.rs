//! Nothing pops: no frame differs from the last by far more than its neighbours do, unless a lamp was switched.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::simulation::World;
use crate::common::{options, pixels, screen, started};
use crate::world::lamps::Switches;
use crate::world::streets::signals::Aspect;
use crate::{Engine, Options, Painter, Place, Scene, Screen, View, itinerary};

const FRAME_MICROS: u64 = 33_333;
/// Summed over the picture, in steps of five bits.
const LEAST_JUMP: u32 = 300;

/// Seconds at which something wraps or a careless counter would.
const WRAPS: [f64; 13] = [
    3600.0,
    32_768.0 / 30.0,    // a position in 16.16 bits, on the drive
    32_768.0 / 31.2928, // and in the classic scene
    4_294.967_296,      // 32 bits of microseconds
    65_536.0,           // the low word of the clock, and with it every phase
    86_400.0,           // the clock's midnight
    4_294_967.296,      // 32 bits of milliseconds
    31_557_600.0,       // a year
    134_217_728.0,      // 32 bits of ticks
    143_165_576.5,      // 32 bits of metres
    315_576_000.0,      // ten years
    4_294_967_296.0,    // 32 bits of seconds, and of noise cells
    6_012_954_214.4,    // 32 bits of lighting columns
];

/// Of whichever channel has changed most, in steps of five bits.
fn change(before: u16, after: u16) -> u32 {
    [11, 6, 0].map(|shift| (before >> shift & 31).abs_diff(after >> shift & 31)).into_iter().max().unwrap_or(0).into()
}

/// Films `seconds` from `start`, with no flashing lights, and says where the picture jumps or freezes.
fn faults(options: Options, start: f64, seconds: f64) -> Vec<String> {
    faults_on(screen(160, 128), options, start, seconds)
}

fn faults_on(screen: Screen, mut options: Options, start: f64, seconds: f64) -> Vec<String> {
    options.start_micros = (start * 1e6) as u64;
    options.calm = true;
    let mut engine = started(screen, options);
    let mut last = pixels(&engine.frame());
    let changes: Vec<u32> = (1..(seconds * 1e6) as u64 / FRAME_MICROS)
        .map(|frame| {
            engine.advance_to(frame * FRAME_MICROS);
            let before = std::mem::replace(&mut last, pixels(&engine.frame()));
            before.iter().zip(&last).map(|(a, b)| change(*a, *b)).sum()
        })
        .collect();
    let Options { scene, view, place, weather, time, seed, .. } = options;
    let film = format!("{scene} {view} {place} {weather} {time} {seed} at={start}");
    if changes.iter().all(|&change| change == 0) {
        return vec![format!("{film} is frozen")];
    }
    let jumps = (2..).zip(changes.array_windows()).filter(|&(_, &three)| is_a_jump(three, LEAST_JUMP));
    let unexplained = jumps.filter(|&(frame, _)| !is_meant(&mut started(screen, options), frame, |_, _| {}));
    unexplained.map(|(frame, three)| format!("{film} jumps at {:.2} s: {three:?}", frame as f64 / 30.0)).collect()
}

fn is_a_jump([before, change, after]: [u32; 3], least: u32) -> bool {
    change > 2 * before.max(after) + least
}

/// Takes a second look at the jump into `frame`. It is meant if a town's signal changes just then, or if it goes when
/// no driver works a switch and colours are not rounded to a panel's.
fn is_meant(engine: &mut Engine, frame: u64, meddle: impl Fn(&mut Engine, u64)) -> bool {
    /// Out of 255. A sky or a fog that changes slowly still has to do so in steps, of up to this.
    const COLOUR_STEP: u8 = 2;
    let looks = [frame - 2, frame - 1, frame, frame + 1].map(|frame| {
        engine.advance_to(frame * FRAME_MICROS);
        meddle(engine, frame);
        (signals(engine), with_nothing_switched_on(engine))
    });
    let change = |(a, b): (&[u8; 3], &[u8; 3])| {
        let most = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0);
        if most > COLOUR_STEP { most.into() } else { 0u32 }
    };
    let changes = [0, 1, 2].map(|index| looks[index].1.iter().zip(&looks[index + 1].1).map(change).sum());
    looks[1].0 != looks[2].0 || !is_a_jump(changes, LEAST_JUMP * 8)
}

fn signals(engine: &Engine) -> Vec<Aspect> {
    let World::Town(scene) = &engine.simulation.world else { return Vec::new() };
    let arms =
        scene.town.network().nodes.iter().flat_map(|node| (0..node.arms.len() as u8).map(move |arm| (node, arm)));
    arms.filter_map(|(node, arm)| node.aspect(arm, engine.simulation.shown)).collect()
}

/// The picture in 24 bits, with no brake lamps, indicators or beacons.
fn with_nothing_switched_on(engine: &mut Engine) -> Vec<[u8; 3]> {
    let mut kept = Vec::new();
    each_switch(engine, &mut |switches| kept.push(std::mem::take(switches)));
    let size = engine.simulation.screen.size();
    let mut picture = vec![[0; 3]; (size.width * size.height) as usize];
    Painter::<8>::new().paint_rgb888(&engine.frame(), Rectangle::new(Point::zero(), size), &mut picture);
    let mut kept = kept.into_iter();
    each_switch(engine, &mut |switches| *switches = kept.next().unwrap());
    picture
}

fn each_switch(engine: &mut Engine, visit: &mut dyn FnMut(&mut Switches)) {
    match &mut engine.simulation.world {
        World::None | World::Classic(_) => {}
        World::Motorway(motorway) => motorway.each_switch(visit),
        World::Town(scene) => scene.town.each_switch(visit),
        World::City(scene) => scene.city.each_switch(visit),
    }
}

fn assert_smooth(films: impl Iterator<Item = Vec<String>>) {
    let faults: Vec<_> = films.flatten().collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_second_look_does_not_excuse_a_real_jump() {
    let film = || started(screen(160, 128), options("side country dry night 1"));
    let move_on = |engine: &mut Engine, frame| {
        let place = if frame < 30 { Place::Country } else { Place::Mountains };
        engine.set_options(Options { place, ..*engine.options() });
    };
    assert!(is_meant(&mut film(), 30, |_, _| {}) && !is_meant(&mut film(), 30, move_on));
}

/// Each time that a journey passes from one place into the next.
fn changes_of_place(words: &str, hours: f64) -> impl Iterator<Item = Vec<String>> + use<> {
    let options = options(words);
    let changes = itinerary(options, (hours * 3600.0) as u64).filter(|row| row.what == "place" && row.micros > 0);
    changes.map(move |row| faults(options, row.micros as f64 / 1e6 - 5.0, 8.0))
}

#[test]
fn where_a_counter_wraps() {
    let films = Scene::ALL[..5].iter().flat_map(|scene| WRAPS.map(|seconds| (scene, seconds)));
    assert_smooth(films.map(|(scene, seconds)| faults(options(&format!("{scene} dry night 3")), seconds - 1.0, 2.0)));
}

#[test]
fn in_every_scene() {
    assert_smooth(Scene::ALL[1..5].iter().map(|scene| faults(options(&format!("{scene} dry day 1")), 60.0, 15.0)));
}

#[test]
fn in_every_place() {
    assert_smooth(Place::ALL[1..].iter().map(|place| faults(options(&format!("{place} dry day 2")), 0.0, 10.0)));
}

#[test]
fn in_every_view() {
    let films = View::ALL[1..]
        .iter()
        .flat_map(|view| ["country dry day 6", "skyline rain night quiet 7"].map(|words| format!("{view} {words}")));
    assert_smooth(films.map(|words| faults(options(&words), 100.0, 10.0)));
}

#[test]
fn through_the_streets() {
    let films =
        ["dry day 0", "rain night 1", "dry dusk right 2", "side dry day 3"].map(|words| format!("street {words}"));
    assert_smooth(films.into_iter().map(|words| faults(options(&words), 50.0, 30.0)));
}

#[test]
fn from_one_view_into_the_next() {
    let options = options("dry dusk 5");
    let changes = itinerary(options, 330).filter(|row| row.what == "view" && row.micros > 0);
    // The first shot is held for 20 s at least.
    assert_smooth(changes.map(|row| faults(options, row.micros as f64 / 1e6 - 19.0, 24.0)));
}

#[test]
fn as_a_budget_gives_and_takes_detail() {
    // On this screen, traffic alone takes it from all its detail to the least.
    let tight = screen(160, 128).with_budget(3600);
    let film = |place| faults_on(tight, options(&format!("{place} dry day rush 4")), 0.0, 20.0);
    assert_smooth([Place::Forest, Place::Skyline].into_iter().map(film));
}

#[test]
fn from_one_place_into_the_next() {
    assert_smooth(changes_of_place("cabin dry dusk 5", 0.45));
}

#[test]
#[ignore = "hours of film"]
fn for_hours_in_all_weathers() {
    let conditions = (10..).zip(["dry night", "dry day", "fog night", "snow dusk", "rain day"]);
    assert_smooth(conditions.flat_map(|(seed, words)| {
        let film = move |scene| faults(options(&format!("{scene} {words} {seed}")), 0.0, 400.0);
        changes_of_place(&format!("{words} {seed}"), 1.0).chain(Scene::ALL[..5].iter().map(film))
    }));
}
