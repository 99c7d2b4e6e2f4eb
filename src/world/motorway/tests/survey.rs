//! An observer who watches a journey, checks what must always hold, and counts the rest.

use std::collections::{HashMap, HashSet};

use super::super::driving::FREE_FLOW;
use super::super::{Motorway, Vehicle};
use crate::math::units::{Metres, TICK};
use crate::math::{TICKS_PER_SECOND, Time, Vec2};
use crate::memory::testing::Heap;
use crate::options::{Options, Side, Traffic};
use crate::world::lamps::Switches;
use crate::world::route::{Route, SlipRoad};
use crate::world::sample::Sample;
use crate::world::section::{LANE_WIDTH, lane_centre};
use crate::world::vehicle::Kind;

/// A motorway and its clock.
pub struct Trip {
    pub road: Motorway<Heap>,
    pub options: Options,
    pub now: Time,
}

impl Trip {
    pub fn new(seed: u32, traffic: Traffic, vehicles: u32) -> Self {
        Self::from(Options { seed, traffic, vehicles: Some(vehicles), ..Options::new() })
    }

    pub fn from(options: Options) -> Self {
        let (mut road, now) = (Motorway::empty(), Time::from_micros(options.start_micros));
        road.start(&options, now);
        Self { road, options, now }
    }

    pub fn tick(&mut self) {
        self.now = self.now.next_tick();
        self.road.tick(self.now, &self.options);
    }

    pub fn run(&mut self, seconds: u32) {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| self.tick());
    }

    pub fn all(&self) -> impl Iterator<Item = &Vehicle> {
        self.road.ours().iter().chain(self.road.oncoming())
    }

    /// Every corner of every vehicle is clear of the cones, and all that is off the carriageway is on a slip road.
    fn assert_on_the_road(&self) {
        let stretches: Vec<_> =
            Route::new(&self.options).stretches(self.road.travelled(), metres!(-100)..self.road.sight()).collect();
        for vehicle in self.road.ours() {
            let Some(stretch) = stretches.iter().find(|stretch| stretch.span().contains(&vehicle.y)) else { continue };
            let (centre, size) = (vehicle.centre(seconds!(0), mps!(0)), vehicle.body.size());
            let ahead = Vec2::towards(vehicle.heading());
            for (along, across) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                let corner = centre + ahead * (size.length / 2 * along) + ahead.left() * (size.width / 2 * across);
                let Some(closure) = stretch.closure().filter(|it| it.closed(corner.y) > fx!(0)) else { continue };
                let inwards = if closure.lane == 1 { 1 } else { -1 };
                let cones = lane_centre(closure.lane) + LANE_WIDTH * (closure.closed(corner.y) - fx!(0.5)) * inwards;
                assert!((corner.x - cones) * inwards > metres!(-0.2), "{vehicle:?} hits {closure:?}");
            }
            let offset = stretch
                .slip_roads()
                .map_or(metres!(0), |slips| slips[0].offset(centre.y).min(slips[1].offset(centre.y)));
            let stray = lane_centre(0) - offset - centre.x;
            assert!(
                stray < metres!(0.9) && (vehicle.lane > 0 || stray > metres!(-0.9) || offset == metres!(0)),
                "{vehicle:?} is {stray} off"
            );
        }
    }

    /// Steps once, checking that whatever can be seen carries on exactly from where it was.
    pub fn tick_seamlessly(&mut self) {
        let places = |trip: &Self, lag| -> HashMap<_, _> {
            let speed = trip.road.viewer().speed();
            trip.all().map(|vehicle| (vehicle.id(), vehicle.centre(lag, speed))).collect()
        };
        let before = places(self, seconds!(0));
        self.tick();
        let after = places(self, TICK);
        assert_eq!(after.len(), self.all().count(), "ids are shared");
        for (these, those) in [(&before, &after), (&after, &before)] {
            for (id, centre) in these.iter().filter(|(_, centre)| (metres!(-64)..self.road.sight()).contains(&centre.y))
            {
                let behind_the_wood = centre.x < lane_centre(0) - SlipRoad::REACH + metres!(1);
                assert!(behind_the_wood || those.get(id) == Some(centre), "vehicle {id} jumped from {centre:?}");
            }
        }
    }
}

/// What is remembered of a vehicle from one look to the next.
#[derive(Clone, Copy)]
struct Track {
    sample: Sample,
    indicating_looks: u32,
    slow_looks: u32,
}

/// Totals over any number of journeys.
#[derive(Debug, Default)]
pub struct Survey {
    pub looks: u32,
    pub lane_looks: [f64; 3],
    pub lane_speed_sums: [f64; 3],
    /// Between running lanes, on our side and the other.
    pub side_changes: [u32; 2],
    pub side_metres: [f64; 2],
    pub exits: u32,
    pub entries: u32,
    /// Times that the viewer came to rest.
    pub viewer_stops: u32,
    pub viewer_speed_sum: f64,
    pub changes: u32,
    pub indicated_changes: u32,
    pub overtakes: u32,
    pub undertakes: u32,
    /// The longest that any vehicle spent below 5 m/s.
    pub longest_crawl_seconds: f64,
    pub viewer_lane_looks: [u32; 3],
    /// Looks at which at least two vehicles were within 100 m ahead.
    pub company_looks: u32,
    /// Of vehicles within 500 m ahead, on our side and the other.
    pub near_sums: [u32; 2],
    /// Looks at which a tall vehicle was within 50 m ahead in the viewer's lane.
    pub blocked_looks: u32,
    pub lorries_passed: u32,
    pub times_overtaken: u32,
    /// Police, oncoming police, breakdowns and recovery trucks that came within 60 m ahead.
    pub sights: [u32; 4],
    /// Times that four vehicles within 250 m ahead were braking at once, after 20 s without.
    pub brake_waves: u32,
}

impl Survey {
    const LOOKS_PER_SECOND: u32 = 4;

    pub fn watch(&mut self, trip: &mut Trip, seconds: u32) {
        let (mut tracks, mut seen, mut calm_looks) = (HashMap::new(), HashSet::new(), 0);
        for _ in 0..seconds * Self::LOOKS_PER_SECOND {
            (0..TICKS_PER_SECOND / Self::LOOKS_PER_SECOND).for_each(|_| trip.tick());
            trip.assert_on_the_road();
            let mut samples = Vec::new();
            trip.road.samples(&mut |sample| samples.push(sample));
            let (ours, oncoming) = samples.split_at(trip.road.ours().len());
            for side in [ours, oncoming] {
                assert_apart(side);
                self.count_passes(side, &tracks);
            }
            tracks = samples.iter().map(|sample| (sample.id, self.track(*sample, tracks.get(&sample.id)))).collect();
            self.look_ahead(trip, ours, &mut seen);
            let braking = ours.iter().filter(|sample| sample.braking && sample.y > 0 && sample.y < 250).count();
            self.brake_waves += u32::from(braking >= 4 && calm_looks > 20 * Self::LOOKS_PER_SECOND);
            calm_looks = if braking >= 4 { 0 } else { calm_looks + 1 };
        }
    }

    fn track(&mut self, sample: Sample, last: Option<&Track>) -> Track {
        let mut track = last.copied().unwrap_or(Track { sample, indicating_looks: 99, slow_looks: 0 });
        let (lane, was) = (lane_of(&sample), lane_of(&track.sample));
        assert!(lane < 3 || !["lorry", "coach", "recovery"].contains(&sample.kind), "{sample:?}");
        if lane != was {
            let side = if lane > was { Side::Right } else { Side::Left };
            self.changes += 1;
            self.side_changes[side_of(&sample)] += u32::from(lane > 0 && was > 0);
            self.exits += u32::from(lane == 0);
            self.entries += u32::from(was == 0);
            self.indicated_changes +=
                u32::from(track.sample.indicator == Some(side) && track.indicating_looks > Self::LOOKS_PER_SECOND);
        }
        self.viewer_stops += u32::from(sample.id == 0 && sample.speed == 0 && track.sample.speed > 0);
        if lane > 0 {
            self.side_metres[side_of(&sample)] += sample.speed.to_num::<f64>() / f64::from(Self::LOOKS_PER_SECOND);
            self.lane_looks[lane - 1] += 1.0;
            self.lane_speed_sums[lane - 1] += sample.speed.to_num::<f64>();
            track.slow_looks = if sample.speed < 5 { track.slow_looks + 1 } else { 0 };
            let crawl = f64::from(track.slow_looks) / f64::from(Self::LOOKS_PER_SECOND);
            self.longest_crawl_seconds = self.longest_crawl_seconds.max(crawl);
        }
        track.indicating_looks = if sample.indicator.is_some() { track.indicating_looks + 1 } else { 0 };
        Track { sample, ..track }
    }

    fn count_passes(&mut self, side: &[Sample], tracks: &HashMap<u32, Track>) {
        for (index, near) in side.iter().enumerate() {
            for far in side[index + 1..].iter().take_while(|far| far.y - near.y < 5) {
                let (Some(a), Some(b)) = (tracks.get(&near.id), tracks.get(&far.id)) else { continue };
                if a.sample.y > b.sample.y
                    && lane_of(near).min(lane_of(far)) > 0
                    && near.speed.min(far.speed) > FREE_FLOW.to_f64()
                {
                    let (passer, passed) = if far.lane > Some(0) { (far, near) } else { (near, far) };
                    self.overtakes += u32::from(lane_of(passer) > lane_of(passed));
                    self.undertakes += u32::from(lane_of(passer) < lane_of(passed));
                    self.lorries_passed += u32::from(passer.id == 0 && passed.kind == "lorry");
                    self.times_overtaken += u32::from(passed.id == 0);
                }
            }
        }
    }

    fn look_ahead(&mut self, trip: &Trip, ours: &[Sample], seen: &mut HashSet<u32>) {
        let road = &trip.road;
        let within = |side: &[Vehicle], range: Metres| {
            side.iter().filter(|other| other.y > metres!(0) && other.y < range).count() as u32
        };
        let Some(viewer) = ours.iter().find(|sample| sample.id == road.viewer().id()) else { return };
        self.looks += 1;
        self.viewer_speed_sum += viewer.speed.to_num::<f64>();
        self.viewer_lane_looks[lane_of(viewer) - 1] += 1;
        self.company_looks += u32::from(within(road.ours(), metres!(100)) >= 2);
        self.near_sums[0] += within(road.ours(), metres!(500));
        self.near_sums[1] += within(road.oncoming(), metres!(500));
        let leader = ours.iter().zip(road.ours()).find(|(sample, _)| sample.y > 0 && sample.lane == viewer.lane);
        self.blocked_looks +=
            u32::from(leader.is_some_and(|(_, it)| it.y < metres!(50) && it.body.size().height > metres!(2)));
        for (index, other) in trip.all().enumerate().filter(|(_, other)| other.y > metres!(0) && other.y < metres!(60))
        {
            let (police, our_side) = (other.switches.has(Switches::LIGHT_BAR), index < ours.len());
            let recovery = other.body.kind == Kind::Recovery && our_side;
            let sights = [police && our_side, police && !our_side, other.switches.has(Switches::HAZARDS), recovery];
            if let Some(sight) = sights.iter().position(|is| *is) {
                self.sights[sight] += u32::from(seen.insert(other.id()));
            }
        }
    }

    fn vehicle_looks(&self) -> f64 {
        self.lane_looks.iter().sum()
    }

    pub fn lane_shares(&self) -> [f64; 3] {
        self.lane_looks.map(|looks| looks / self.vehicle_looks())
    }

    pub fn lane_mph(&self) -> [f64; 3] {
        [0, 1, 2].map(|lane| self.lane_speed_sums[lane] / self.lane_looks[lane] / crate::math::MPH)
    }

    /// On our side and the other.
    pub fn changes_per_km(&self) -> [f64; 2] {
        [0, 1].map(|side| f64::from(self.side_changes[side]) / self.side_metres[side] * 1000.0)
    }

    pub fn viewer_mph(&self) -> f64 {
        self.viewer_speed_sum / f64::from(self.looks) / crate::math::MPH
    }

    pub fn indicated_share(&self) -> f64 {
        f64::from(self.indicated_changes) / f64::from(self.changes)
    }

    pub fn share(&self, looks: u32) -> f64 {
        f64::from(looks) / f64::from(self.looks)
    }

    pub fn per_hour(&self, count: u32) -> f64 {
        self.share(count) * f64::from(3600 * Self::LOOKS_PER_SECOND)
    }

    /// Vehicles per km in the 500 m ahead, on our side and the other.
    pub fn densities(&self) -> [f64; 2] {
        self.near_sums.map(|sum| self.share(sum) * 2.0)
    }
}

fn side_of(sample: &Sample) -> usize {
    (sample.lane < Some(0)).into()
}

fn lane_of(sample: &Sample) -> usize {
    sample.lane.unwrap().unsigned_abs().into()
}

/// One side's samples are in order, and boxes drawn round the turned vehicles do not touch.
fn assert_apart(side: &[Sample]) {
    assert!(side.is_sorted_by_key(|sample| sample.y));
    let reach = |sample: &Sample| {
        let (sin, cos) = sample.heading.to_num::<f32>().sin_cos();
        let (length, width) = (sample.length.to_num::<f32>() / 2.0, sample.width.to_num::<f32>() / 2.0);
        (length * cos.abs() + width * sin.abs(), length * sin.abs() + width * cos.abs())
    };
    for (index, near) in side.iter().enumerate() {
        for far in side[index + 1..]
            .iter()
            .take_while(|far| far.y - near.y < (near.length + far.length) / 2 + fixed::types::I16F16::ONE)
        {
            let (a, b) = (reach(near), reach(far));
            assert!(near.x.dist(far.x) > a.0 + b.0 || far.y - near.y > a.1 + b.1, "{near:?} overlaps {far:?}");
        }
    }
}
