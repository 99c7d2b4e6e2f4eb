//! An observer who notes the worst that happens in a town, from where the cars really are.

use std::collections::{HashMap, HashSet};

use crate::map::Map;
use crate::math::Time;
use crate::memory::testing::Heap;
use crate::options::Options;
use crate::world::streets::signals::Aspect;
use crate::world::town::curve::Position;
use crate::world::town::{Car, State, Town};

const LOOKS_A_SECOND: u32 = 8;

/// In seconds and metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worst {
    pub crashes: u32,
    pub wrecks: u32,
    /// Cars that gave up on a jam, and had to be cleared away.
    pub breakdowns: u32,
    pub red_lights_run: u32,
    pub green_lights_passed: u32,
    pub standing: f64,
    pub braking: f64,
    pub sideways: f64,
    /// The highest speed in a lane, as a share of its limit.
    pub speeding: f64,
    pub off_lane: f64,
    /// From the centre line to the middle of a car that is turning round.
    pub turning_width: f64,
}

impl Worst {
    /// What holds whoever is driving.
    pub fn keeps_moving(&self) -> bool {
        self.standing <= 300.0 && self.breakdowns == 0
    }

    /// What holds when everyone is sober.
    pub fn is_orderly(&self) -> bool {
        (self.crashes, self.breakdowns, self.red_lights_run) == (0, 0, 0)
            && self.standing <= 180.0
            && self.braking <= 4.5
            && self.sideways <= 3.5
            && self.speeding <= 1.02
            && self.turning_width <= 2.5
    }
}

pub struct Watch {
    pub town: Town<Heap>,
    pub options: Options,
    pub time: Time,
    pub worst: Worst,
    /// Where each car that drove off, or went home, was last seen.
    pub departures: Vec<Position>,
    pub streets_driven: HashSet<usize>,
    /// Each car as it was at the last look, and for how many looks it had stood.
    last: HashMap<u32, (Car, u32)>,
}

impl Watch {
    pub fn new(map: Option<&Map<'_>>, options: Options) -> Self {
        let mut town = Town::empty();
        map.inspect(|map| town.lay_out(map, options.keep).unwrap());
        town.start(map, &options, Time::ZERO);
        Self {
            town,
            options,
            time: Time::ZERO,
            worst: Worst::default(),
            departures: Vec::new(),
            streets_driven: HashSet::new(),
            last: HashMap::new(),
        }
    }

    pub fn worst_of(&mut self, seconds: u32) -> Worst {
        self.for_seconds(seconds, |_| {});
        self.worst
    }

    pub fn for_seconds(&mut self, seconds: u32, mut check: impl FnMut(&[Car])) {
        for _ in 0..seconds * LOOKS_A_SECOND {
            for _ in 0..4 {
                self.time = self.time.next_tick();
                self.worst.crashes += u32::from(self.town.tick(self.time, &self.options).is_some());
            }
            self.look();
            check(self.town.cars());
        }
    }

    fn look(&mut self) {
        let (network, worst) = (self.town.network(), &mut self.worst);
        for ghost in self.town.cars().iter().filter(|car| car.is_ghost()) {
            let last = self.last.remove(&ghost.id).filter(|(last, _)| last.state != State::Wreck);
            self.departures.extend(last.map(|(last, _)| last.position()));
        }
        let rate = f64::from(LOOKS_A_SECOND);
        for car in self.town.cars().iter().filter(|car| !car.is_ghost()) {
            let (before, stood) = self.last.entry(car.id).or_insert_with(|| (car.clone(), 0));
            let speed = car.speed().to_f64();
            *stood = if speed.abs() > 0.3 { 0 } else { *stood + 1 };
            worst.standing = worst.standing.max(f64::from(*stood) / rate);
            worst.braking = worst.braking.max((before.speed().to_f64() - speed) * rate);
            let turned = (car.motion.heading - before.motion.heading).radians().to_f64();
            worst.sideways = worst.sideways.max((turned * rate * speed).abs());
            if car.is_turning_round() {
                let beside = network.street(car.lane).centre(car.lane.end(), car.along).locate(car.position()).y;
                worst.turning_width = worst.turning_width.max(beside.abs().to_f64());
            } else {
                worst.off_lane = worst.off_lane.max((car.nearest_point(network) - car.position()).length().to_f64());
            }
            let is_new_wreck = car.state == State::Wreck && before.state != State::Wreck;
            worst.wrecks += u32::from(is_new_wreck);
            worst.breakdowns += u32::from(is_new_wreck && car.stuck_for > super::BREAKS_DOWN_AFTER);

            let line = network.pose(car.lane, network.stop_line(car.lane));
            let beyond_line = |car: &Car| line.locate(car.pose().onward(car.half_length()).at).x > metres!(0.2);
            if car.along < network.stop_line(car.lane) {
                worst.speeding = worst.speeding.max(speed / network.street(car.lane).limit(car.lane.end()).to_f64());
                self.streets_driven.insert(car.lane.street());
                if car.to_line(network) < metres!(3)
                    && car.lane == before.lane
                    && car.crossing.is_some()
                    && beyond_line(car)
                    && !beyond_line(before)
                {
                    let aspect = network.node_after(car.lane).aspect(network.finish(car.lane).arm, self.time);
                    worst.red_lights_run += u32::from(aspect == Some(Aspect::Red));
                    worst.green_lights_passed += u32::from(aspect == Some(Aspect::Green));
                }
            }
            before.clone_from(car);
        }
    }
}
