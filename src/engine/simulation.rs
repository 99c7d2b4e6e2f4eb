//! One journey: the world, and the clock that steps it.

use crate::map::MapError;
use crate::math::{Dice, Fixed, Fraction, Seconds, Time, Turns, Vec2, ramp, smoothstep};
use crate::memory::Memory;
use crate::options::{Options, Scene};
use crate::raster::Sketch;
use crate::screen::Screen;
use crate::sound::Cues;
use crate::view::above::{self, Lookout};
use crate::view::drive::Sights;
use crate::view::{self, Journey, Moment};
use crate::world::city::{City, Drivers};
use crate::world::classic::Classic;
use crate::world::climate::Climate;
use crate::world::lamps::blinking;
use crate::world::motorway::Motorway;
use crate::world::rig::Rig;
use crate::world::sample::Sample;
use crate::world::town::{StoredMap, Town};
use crate::world::windscreen::Windscreen;

/// The scenes of the tour, each of which lasts [`LEG_TICKS`].
const TOUR: [Scene; 6] = [Scene::Drive, Scene::Overhead, Scene::Town, Scene::Drive, Scene::City, Scene::Classic];
const LEG_TICKS: u64 = 2048;

/// The scenes share one space, since only one runs at a time.
enum World<M: Memory> {
    None,
    Classic(Classic<M>),
    Motorway(Motorway<M>),
    Town(Town<M>),
    City(City<M>),
}

/// All of an [`Engine`](super::Engine) but its display list.
pub struct Simulation<M: Memory> {
    pub screen: Screen,
    pub options: Options,
    /// The scene that is running, which for a tour is one of its legs.
    scene: Scene,
    /// The moment to be shown, and the tick at or just after it that the world has reached.
    shown: Time,
    stepped: Time,
    world: World<M>,
    windscreen: Windscreen,
    rig: Rig,
    pub map: StoredMap<M>,
    pub lookout: Option<Lookout>,
    pub spread: Option<fn(Drivers<'_>)>,
}

impl<M: Memory> Simulation<M> {
    pub const fn new() -> Self {
        Self {
            screen: Screen::NONE,
            options: Options::ZEROED,
            scene: Scene::Drive,
            shown: Time::ZERO,
            stepped: Time::ZERO,
            world: World::None,
            windscreen: Windscreen::EMPTY,
            rig: Rig::new(Vec2::ZERO),
            map: StoredMap::EMPTY,
            lookout: None,
            spread: None,
        }
    }

    pub fn start(&mut self, screen: Screen, options: Options) {
        (self.screen, self.options) = (screen, options);
        self.shown = Time::from_micros(options.start_micros);
        self.stepped = self.shown.tick_at_or_after();
        self.world = World::None;
        self.start_scene();
    }

    pub fn advance_to(&mut self, micros: u64) {
        if self.screen == Screen::NONE {
            return;
        }
        self.shown = self.shown.max(Time::from_micros(self.options.start_micros.saturating_add(micros)));
        while self.stepped < self.shown {
            self.stepped = self.stepped.next_tick();
            self.tick();
        }
    }

    pub fn vehicles(&self, mut visit: impl FnMut(Sample)) {
        match &self.world {
            World::None => {}
            World::Classic(classic) => classic.samples(&mut visit),
            World::Motorway(motorway) => motorway.samples(&mut visit),
            World::Town(town) => town.samples().for_each(visit),
            World::City(city) => city.samples().for_each(visit),
        }
    }

    pub fn restart_town(&mut self) -> Result<(), MapError> {
        match &mut self.world {
            World::Town(town) => town.start(self.map.get().as_ref(), &self.options, self.stepped),
            _ => Ok(()),
        }
    }

    pub fn add_car(&mut self, [east, north]: [Fixed; 2]) -> Option<u32> {
        let World::Town(town) = &mut self.world else { return None };
        town.add_car(Vec2::of(Vec2::new(east, north)), &self.options)
    }

    pub fn draw(&self, sketch: &mut Sketch<'_>, exposure: Fraction) -> Sights {
        if self.screen == Screen::NONE {
            return Sights::new();
        }
        let exposure = exposure.min(self.tour_exposure());
        let climate = Climate::at(self.shown, &self.options);
        let moment = &Moment { options: &self.options, time: self.shown, lag: self.stepped.since(self.shown), climate };
        sketch.exposure = exposure;
        let mut sights = Sights::new();
        match &self.world {
            World::None => {}
            World::Classic(classic) => view::classic::draw(sketch, classic.cars(), classic.length(), moment),
            World::Town(town) => {
                // A map may fix its own side of the road.
                let moment = &Moment { options: &Options { keep: town.keep(), ..self.options }, ..*moment };
                above::town::draw(sketch, town.network(), town.cars(), &self.rig, self.lookout, moment)
            }
            World::City(city) => above::city::draw(sketch, city.streets(), self.lookout, moment),
            World::Motorway(motorway) if self.scene == Scene::Overhead => {
                above::overhead::draw(sketch, journey(motorway), &self.rig, moment);
            }
            World::Motorway(motorway) => {
                sights = view::drive::draw(sketch, journey(motorway), &self.windscreen, moment)
            }
        }
        sketch.exposure = Fraction::ONE;
        sights
    }

    /// Carries on with the same journey. A new scene starts at the next tick.
    pub fn retune(&mut self, screen: Screen, options: Options) {
        let turned_round = options.keep != self.options.keep;
        (self.screen, self.options) = (screen, options);
        if turned_round && self.scene == Scene::Town {
            self.start_scene();
        }
    }

    /// Whether changing to `options` would change the sky or the weather at a stroke.
    pub fn looks_unlike(&self, options: &Options) -> bool {
        *options != self.options && Climate::at(self.shown, options) != Climate::at(self.shown, &self.options)
    }

    /// What can be heard in the car, with the sound off.
    pub fn cues(&self) -> Cues {
        let (seed, start) = (self.options.seed, Time::from_micros(self.options.start_micros));
        let mut cues = Cues { seed, start, pace: fx!(0.5), ..Cues::default() };
        if let (World::Motorway(motorway), Scene::Drive) = (&self.world, self.scene) {
            let viewer = motorway.viewer();
            let swing = |progress: Fraction| Turns((progress.to_bits() as u32) << 16).sin().abs();
            cues.pace = viewer.speed().number() / 31;
            cues.rain = Climate::at(self.shown, &self.options).rain;
            cues.wiper = self.windscreen.progress(Seconds::ZERO).map_or(Fraction::ZERO, swing);
            cues.blink = viewer.switches.indicator().is_some() && blinking(viewer.body, self.shown);
        }
        cues
    }

    fn wanted_scene(&self) -> Scene {
        match self.options.scene {
            Scene::Tour => TOUR[(self.stepped.ticks() / LEG_TICKS % TOUR.len() as u64) as usize],
            scene => scene,
        }
    }

    /// A tour fades through black between its legs, but starts at full strength.
    fn tour_exposure(&self) -> Fraction {
        let ticks = self.shown.ticks() + LEG_TICKS / 2;
        if self.options.scene != Scene::Tour || ticks < LEG_TICKS {
            return Fraction::ONE;
        }
        let change = Time::from_ticks(ticks - ticks % LEG_TICKS);
        smoothstep(ramp(self.shown.since(change).abs(), fx!(0.1), fx!(3)))
    }

    #[inline(never)]
    fn start_scene(&mut self) {
        self.scene = self.wanted_scene();
        let mut dice = self.rain_dice();
        self.windscreen.start(Climate::at(self.stepped, &self.options).rain, &mut dice);
        // Each is made empty and then filled where it lies, so that it never has to fit on the stack.
        match self.scene {
            Scene::Drive | Scene::Overhead if matches!(self.world, World::Motorway(_)) => return,
            Scene::Classic => self.world = const { World::Classic(Classic::EMPTY) },
            Scene::Town => self.world = const { World::Town(Town::EMPTY) },
            Scene::City => self.world = const { World::City(City::EMPTY) },
            _ => self.world = const { World::Motorway(Motorway::EMPTY) },
        }
        match &mut self.world {
            World::None => {}
            World::Classic(classic) => classic.start(&self.options),
            World::Motorway(motorway) => {
                motorway.start(&self.options, self.stepped);
                self.rig = Rig::new(flight_path(motorway));
            }
            World::Town(town) => {
                // `set_map` is where a map's faults are reported.
                _ = town.start(self.map.get().as_ref(), &self.options, self.stepped);
                self.rig = Rig::new(town.focus().numbers());
            }
            World::City(city) => city.start(&self.options, self.stepped),
        }
    }

    fn rain_dice(&self) -> Dice {
        Dice::new(self.options.seed, self.stepped.ticks() as u32)
    }

    #[inline(never)]
    fn tick(&mut self) {
        if self.wanted_scene() != self.scene {
            return self.start_scene();
        }
        match &mut self.world {
            World::None => {}
            World::Classic(classic) => classic.tick(),
            World::Motorway(motorway) => {
                motorway.tick(self.stepped, &self.options);
                self.rig.follow(flight_path(motorway));
                if let Some(distance) = motorway.distance_to_a_lorry().filter(|_| !self.options.calm) {
                    self.rig.knock(fx!(0.036), distance.number(), fx!(12));
                }
            }
            World::Town(town) => {
                if let Some(crash) = town.tick(self.stepped, &self.options).filter(|_| !self.options.calm) {
                    self.rig.knock(fx!(1.2), (crash.numbers() - self.rig.place(Seconds::ZERO)).length(), fx!(250));
                }
                self.rig.drift(town.focus().numbers());
            }
            World::City(city) => city.tick(self.spread.unwrap_or(|drivers| drivers.drive())),
        }
        if self.scene == Scene::Drive {
            let mut dice = self.rain_dice();
            self.windscreen.tick(Climate::at(self.stepped, &self.options).rain, &mut dice);
        }
    }
}

/// What the overhead camera follows: halfway from the car to the middle of the road.
fn flight_path<M: Memory>(motorway: &Motorway<M>) -> Vec2 {
    let car = motorway.viewer().centre(seconds!(0), mps!(0)).x.number();
    Vec2::new(car / 2, Fixed::ZERO)
}

fn journey<M: Memory>(motorway: &Motorway<M>) -> Journey<'_> {
    Journey {
        viewer: motorway.viewer(),
        travelled: motorway.travelled(),
        ours: motorway.ours(),
        oncoming: motorway.oncoming(),
        sight: motorway.sight(),
    }
}
