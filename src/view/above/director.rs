//! Chooses what the camera watches. It drifts between sights, follows a car for a while, and goes to any incident.

use crate::math::units::{Metre, MetresPerSecond, Seconds, TICK};
use crate::math::{Fraction, TICKS_PER_SECOND, Time, Vec2, hash, lerp, ramp};
use crate::view::rig::Rig;
use crate::world::streets::physics::Motion;
use crate::world::town::curve::unit;

/// Shots take turns: a drift, and then a car.
const SHOT_TICKS: u64 = 32 * TICKS_PER_SECOND as u64;
/// The camera trails its aim by two seconds, so it aims ahead of a car by nearly as much.
const LEAD: Seconds = seconds!(1.8);
/// The share of a gap that each stage of smoothing closes in a tick.
const EASE: Fraction = fx!(1.0 / TICKS_PER_SECOND as f64);

/// What there is to look at in a scene.
pub trait Subjects {
    /// How fast the camera drifts.
    fn pace(&self) -> MetresPerSecond;
    /// Somewhere worth drifting to from `camera`.
    fn sight(&self, camera: Vec2<Metre>, luck: u32) -> Vec2<Metre>;
    /// The number of a moving car that is close to `camera`.
    fn pick_car(&self, camera: Vec2<Metre>) -> Option<u32>;
    /// That car, while it is still on the road.
    fn car(&self, number: u32, camera: Vec2<Metre>) -> Option<Motion>;
    /// The place of a crash or a breakdown, while there is one.
    fn incident(&self) -> Option<Vec2<Metre>>;
}

/// Moves the camera, a tick at a time. Whatever it watches, neither its place nor its speed ever jumps.
#[derive(Clone, Copy, Debug)]
pub struct Director {
    pub rig: Rig,
    /// Heads straight for the subject at a limited speed. The next two follow it, each more smoothly.
    aim: Vec2<Metre>,
    eased_aim: Vec2<Metre>,
    /// From 0 for the wide view to 1 for a close one: half smoothed, a tick ago, and now.
    closeness: [Fraction; 3],
    sight: Vec2<Metre>,
    followed: Option<u32>,
}

impl Director {
    pub const fn new(at: Vec2<Metre>) -> Self {
        Self { rig: Rig::new(at), aim: at, eased_aim: at, closeness: [Fraction::ZERO; 3], sight: at, followed: None }
    }

    /// Starts at `at`, bound for a first sight.
    pub fn start(at: Vec2<Metre>, subjects: &dyn Subjects, seed: u32) -> Self {
        Self { sight: subjects.sight(at, hash(seed, 0xd1)), ..Self::new(at) }
    }

    pub fn tick(&mut self, subjects: &dyn Subjects, seed: u32, time: Time) {
        let camera = self.rig.place(Seconds::ZERO);
        if time.ticks().is_multiple_of(SHOT_TICKS) {
            let shot = (time.ticks() / SHOT_TICKS) as u32;
            self.followed = if shot % 2 == 1 { subjects.pick_car(camera) } else { None };
            self.sight = subjects.sight(camera, hash(seed, shot));
        }
        let incident = subjects.incident();
        let car = self.followed.and_then(|number| subjects.car(number, camera)).filter(|_| incident.is_none());
        if car.is_none() {
            self.followed = None;
        }
        let subject = incident.or(car.map(|car| car.position + Vec2::towards(car.heading) * (car.speed * LEAD)));

        let gap = subject.unwrap_or(self.sight) - self.aim;
        let distance = gap.length();
        let speed = if subject.is_some() { mps!(16) + subjects.pace() } else { subjects.pace() };
        self.aim += unit(gap) * distance.min(speed * TICK);
        self.eased_aim = self.eased_aim.lerp(self.aim, EASE);
        self.rig.move_to(camera.lerp(self.eased_aim, EASE));

        // It closes in only as it arrives.
        let wanted = subject.map_or(Fraction::ZERO, |_| ramp(distance, metres!(120), metres!(30)));
        let [eased, _, now] = self.closeness;
        self.closeness = [lerp(eased, wanted, EASE / 3), now, lerp(now, eased, EASE / 3)];
    }

    /// From 0 for the wide view to 1 for a close one, `lag` ago.
    pub fn closeness(&self, lag: Seconds) -> Fraction {
        let [_, before, now] = self.closeness;
        lerp(now, before, lag / TICK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Turns;

    /// One car that drives east, and an incident far to the north from 70 s on.
    struct Road(Seconds);

    const CRASH: Vec2<Metre> = Vec2::new(metres!(0), metres!(300));

    impl Subjects for Road {
        fn pace(&self) -> MetresPerSecond {
            mps!(2)
        }

        fn sight(&self, _: Vec2<Metre>, _: u32) -> Vec2<Metre> {
            Vec2::new(metres!(0), metres!(-500))
        }

        fn pick_car(&self, _: Vec2<Metre>) -> Option<u32> {
            Some(0)
        }

        fn car(&self, _: u32, _: Vec2<Metre>) -> Option<Motion> {
            let position = Vec2::new(mps!(12) * (self.0 - seconds!(32)), metres!(0));
            Some(Motion { position, heading: Turns::ZERO, speed: mps!(12) })
        }

        fn incident(&self) -> Option<Vec2<Metre>> {
            (self.0 > seconds!(70)).then_some(CRASH)
        }
    }

    #[test]
    fn it_drifts_follows_and_attends_without_a_jolt() {
        let mut director = Director::start(Vec2::ZERO, &Road(seconds!(0)), 1);
        let mut last_step = Vec2::ZERO;
        for tick in 1..=120 * TICKS_PER_SECOND {
            let road = Road(TICK * tick as i32);
            director.tick(&road, 1, Time::from_ticks(tick.into()));
            let place = director.rig.place(Seconds::ZERO);
            let step = place - director.rig.place(TICK);
            assert!((step - last_step).length() / TICK / TICK < mps2!(12), "a jolt at {}", road.0);
            last_step = step;
            let (subject, closeness) = match road.0.to_int() {
                30 => (Vec2::new(metres!(0), metres!(-57)), fx!(0)),
                60 => (road.car(0, place).unwrap().position, fx!(1)),
                119 => (CRASH, fx!(1)),
                _ => continue,
            };
            assert!((place - subject).length() < metres!(4), "{place:?} at {}", road.0);
            assert!(director.closeness(Seconds::ZERO).dist(closeness) < fx!(0.05));
        }
    }
}
