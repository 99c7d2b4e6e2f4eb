//! Prints a hash of each scene's frames. `cargo xtask firmware-test` runs this on the host and on
//! four emulated processors, and every one must print the same.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod entry;

#[cfg(not(target_os = "none"))]
use self::run_once as main;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use nightdrive::{Engine, Options, Painter, Place, Scene, Screen, TimeOfDay, Traffic, View, Weather};
#[cfg(target_os = "none")]
use semihosting::println;

const SIZE: Size = Size::new(320, 240);
const BAND: Size = Size::new(SIZE.width, 2);
const BAND_PIXELS: usize = (BAND.width * BAND.height) as usize;
const FRAMES: u64 = 3;
/// Not a whole number of ticks, so that frames fall between them.
const FRAME_MICROS: u64 = 1_234_567;
const TEN_YEARS_MICROS: u64 = 315_576_000_000_000;
const CONDITIONS: [(Weather, TimeOfDay, Traffic, u64); 3] = [
    (Weather::Dry, TimeOfDay::Night, Traffic::Normal, 0),
    (Weather::Rain, TimeOfDay::Dusk, Traffic::Rush, 3_600_000_000),
    (Weather::Auto, TimeOfDay::Auto, Traffic::Quiet, TEN_YEARS_MICROS),
];

struct Rig {
    engine: Engine,
    painter: Painter<1>,
    band: [u16; BAND_PIXELS],
}

impl Rig {
    /// FNV-1a over every pixel of every frame, and how many of them were not black.
    fn film(&mut self, options: Options) -> (u32, usize) {
        self.engine.start(Screen::new(SIZE.width, SIZE.height).expect("a supported size"), options);
        let (mut hash, mut lit) = (0x811c_9dc5_u32, 0);
        for index in 0..FRAMES {
            self.engine.advance_to(index * FRAME_MICROS);
            let frame = self.engine.frame();
            for top in (0..SIZE.height as i32).step_by(BAND.height as usize) {
                self.painter.paint(&frame, Rectangle::new(Point::new(0, top), BAND), &mut self.band);
                hash = self.band.iter().fold(hash, |hash, &pixel| (hash ^ u32::from(pixel)).wrapping_mul(0x0100_0193));
                lit += self.band.iter().filter(|&&pixel| pixel != 0).count();
            }
        }
        (hash, lit)
    }

    fn report(&mut self) {
        for scene in [Scene::Classic, Scene::Drive, Scene::Overhead, Scene::Town, Scene::Street, Scene::City] {
            for (seed, (weather, time, traffic, start_micros)) in (1..).zip(CONDITIONS) {
                let mut options = Options::new();
                (options.scene, options.seed, options.start_micros) = (scene, seed, start_micros);
                (options.weather, options.time, options.traffic) = (weather, time, traffic);
                self.print(options);
            }
        }
        // Every place from the road and from above, and among them every view, weather and time of day.
        let views = Place::ALL.iter().flat_map(|&place| [(place, Scene::Drive), (place, Scene::Overhead)]);
        let (mut times, mut shots) = (TimeOfDay::ALL.iter().cycle(), View::ALL[1..].iter().cycle());
        for ((place, scene), &weather) in views.zip(Weather::ALL.iter().chain(&[Weather::Dry]).cycle()) {
            let mut options = Options::new();
            (options.scene, options.place, options.weather) = (scene, place, weather);
            options.time = times.next().copied().unwrap_or(options.time);
            options.view = shots.next().copied().unwrap_or(options.view);
            self.print(options);
        }
    }

    fn print(&mut self, options: Options) {
        let Options { scene, view, place, weather, time, traffic, .. } = options;
        let (hash, lit) = self.film(options);
        assert!(lit > 0, "{scene} drew nothing");
        println!("{scene} {view} {place} {weather} {time} {traffic} {hash:08x}");
    }
}

fn run_once() {
    static mut RIG: Rig = Rig { engine: Engine::new(), painter: Painter::new(), band: [0; BAND_PIXELS] };
    let rig = &raw mut RIG;
    // SAFETY: only the entry point calls this, once, and there are no other threads or interrupts.
    unsafe { &mut *rig }.report();
}
