//! A city car and its driver, who knows other cars only by their marks and claims.
//!
//! Nobody enters a junction without a claim on it. Each tick, only one of the four directions may
//! make new claims, so two drivers can never take crossing paths at the same moment.

use super::marks::{Claims, Lane, Tail};
use super::plan::{BLOCK, CORNER, Compass, Junction, LANE, Plan, STOP_LINE};
use super::signals::{Aspect, Signals};
use crate::math::{Fixed, Metres, MetresPerSecond, MetresPerSecond2, Seconds, Vec2, hash, mul, ratio};
use crate::options::Side;
use crate::world::lamps::Switches;
use crate::world::sample::Sample;
use crate::world::streets::following::{follow, stop_within};
use crate::world::streets::grid::Grid;
use crate::world::streets::physics::{Chassis, Controls, Motion};
use crate::world::vehicle::{Body, Kind};

/// How far beyond its bumper a driver looks.
const SIGHT: Metres = fx!(40);
/// A driver waits rather than join a street that holds this many, so no queue reaches back into a junction.
const FULL_STREET: usize = 10;

/// All that a driver can know in one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub plan: Plan,
    pub grid: Grid<'a, Tail>,
    pub claims: &'a [Claims],
    pub signals: Signals,
    /// The direction that may make claims.
    pub turn_to_claim: Compass,
    /// Different every tick.
    pub luck: u32,
}

impl<'a> Surroundings<'a> {
    fn lane(&self, junction: Junction, towards: Compass) -> Lane<'a> {
        Lane::new(self.grid, self.plan, junction, towards)
    }
}

/// How far a car has got with its nearest junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Approaching,
    Claiming,
    Leaving,
}

/// One car, in 28 bytes. Its indicator is also its memory of which way it means to turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Car {
    pub motion: Motion,
    pub body: Body,
    pub switches: Switches,
    pub towards: Compass,
    acceleration: MetresPerSecond2,
    stage: Stage,
    /// The last tick's steering, in 127ths.
    steer: i8,
    /// How often it has crossed the edge of the city.
    laps: u8,
}

impl Car {
    pub fn new(body: Body, position: Vec2, towards: Compass, speed: MetresPerSecond) -> Self {
        let motion = Motion { position, heading: towards.heading(), speed };
        Self {
            motion,
            body,
            switches: Switches::NONE,
            towards,
            acceleration: Fixed::ZERO,
            stage: Stage::Leaving,
            steer: 0,
            laps: 0,
        }
    }

    /// A car that leaves by one edge of the city comes in by the other as a new one.
    pub fn sample(&self, number: usize) -> Sample {
        let Motion { position, heading, speed } = self.motion;
        Sample::new(u32::from(self.laps) << 21 | number as u32, self.body, self.switches, position, heading, speed)
    }

    /// Where it was `lag` ago, up to one tick.
    pub fn rewound(&self, lag: Seconds) -> Motion {
        self.motion.rewound(&Chassis::of(self.body), Fixed::from_bits(i32::from(self.steer) * 516), lag)
    }

    /// The first pass: claims its junction if need be, and gives its mark and the cell for it.
    #[inline]
    pub fn report(&self, number: usize, plan: Plan, claims: &mut [Claims]) -> (usize, Tail) {
        let (junction, offset) = plan.locate(self.motion.position);
        let claiming = self.stage == Stage::Claiming;
        if claiming {
            claims[plan.index(junction)].add(self.towards, self.switches.has(Switches::RIGHT));
        }
        let tail = self.progress(self.towards.to_lane(offset)) - self.half_length();
        Tail::new(number, claiming, self.motion.speed).place(plan, junction, self.towards, tail)
    }

    /// The second pass: decides, works the controls and moves.
    #[inline]
    pub fn drive(&mut self, number: usize, around: &Surroundings<'_>) {
        let (junction, offset) = around.plan.locate(self.motion.position);
        self.navigate(self.towards.to_lane(offset), hash(around.luck, number as u32));
        let place = self.towards.to_lane(offset);
        let chassis = Chassis::of(self.body);
        // The road ahead is judged eight times a second, on the ticks when a claim can be made.
        if around.turn_to_claim == self.towards {
            self.acceleration = self.choose_acceleration(number, junction, self.progress(place), around);
        }
        let controls = Controls {
            steer: self.choose_steering(place, &chassis),
            ..chassis.pedals(self.motion.speed, self.acceleration)
        };
        controls.show(&mut self.switches);
        self.steer = (controls.steer.to_bits() >> 9).min(127) as i8;
        self.motion.step(&chassis, controls);

        let inside = around.plan.wrap(self.motion.position);
        if inside != self.motion.position {
            (self.motion.position, self.laps) = (inside, self.laps.wrapping_add(1));
        }
    }

    /// A motorbike takes up a car's length of road, so that no two tails share a cell.
    fn half_length(&self) -> Metres {
        (self.body.build().length >> 1u32).max(fx!(2.25))
    }

    /// The turn that it is in the middle of.
    fn turning(&self, place: Vec2) -> Option<Side> {
        self.switches.indicator().filter(|_| self.stage == Stage::Claiming && place.x > -CORNER)
    }

    /// How far past the middle of the junction it is, with any turn unrolled into a straight line.
    #[inline]
    fn progress(&self, place: Vec2) -> Metres {
        let turned = |side| mul((self.motion.heading - self.towards.heading()).radians(), radius(side));
        self.turning(place).map_or(place.x, |side| turned(side) - CORNER)
    }

    fn navigate(&mut self, place: Vec2, luck: u32) {
        match (self.stage, self.switches.indicator()) {
            (Stage::Leaving, _) if place.x < Fixed::ZERO => {
                self.stage = Stage::Approaching;
                self.choose_turn(luck);
            }
            (Stage::Claiming, None) if place.x - self.half_length() > fx!(4.5) => self.stage = Stage::Leaving,
            (Stage::Claiming, Some(side)) if place.y.abs() >= CORNER => {
                (self.stage, self.towards) = (Stage::Leaving, exit(self.towards, Some(side)));
                self.switches.indicate(None);
            }
            _ => {}
        }
    }

    /// Coaches are too long for these corners, and keep to their street.
    fn choose_turn(&mut self, luck: u32) {
        self.switches.indicate(match luck % 16 {
            _ if self.body.kind == Kind::Coach => None,
            0 | 1 => Some(Side::Left),
            2 => Some(Side::Right),
            _ => None,
        });
    }

    #[inline]
    fn choose_acceleration(
        &mut self,
        number: usize,
        junction: Junction,
        along: Metres,
        around: &Surroundings<'_>,
    ) -> MetresPerSecond2 {
        let (speed, half_length) = (self.motion.speed, self.half_length());
        let front = along + half_length;
        let leader = around.lane(junction, self.towards).tails(along - half_length, front + SIGHT).next();
        let mut wanted_speed = fx!(11.5) + Fixed::from_bits(i32::from(self.body.wiring) << 9);
        let mut most = leader.map_or(Fixed::MAX, |(tail, mark)| follow(speed, tail - front, mark.speed()));

        if self.stage == Stage::Approaching {
            let to_line = -STOP_LINE - front;
            let due = to_line < fx!(4) + speed * 2 + (speed >> 2u32);
            if due && leader.is_none_or(|(tail, mark)| mark.is_claiming() || tail > -STOP_LINE) {
                self.try_to_claim(number, junction, along - half_length, around);
            }
            if self.stage == Stage::Approaching {
                most = most.min(stop_within(speed, to_line));
            }
        }
        if let Some(side) = self.switches.indicator() {
            let corner_speed = fx!(2.5) + mul(radius(side).abs(), fx!(0.4));
            wanted_speed = wanted_speed.min(corner_speed + mul(-CORNER - fx!(3) - along, fx!(0.22)).max(Fixed::ZERO));
            if self.stage == Stage::Claiming {
                // The street that it is joining, unrolled to carry straight on from this one.
                let shift = mul(radius(side).abs(), fx!(core::f64::consts::FRAC_PI_2)) - CORNER * 2;
                let joined = around.lane(junction, exit(self.towards, Some(side))).tails(fx!(2), fx!(30)).next();
                most = joined.map_or(most, |(tail, mark)| most.min(follow(speed, tail + shift - front, mark.speed())));
            }
        }
        let acceleration = (wanted_speed - speed).clamp(fx!(-3.5), fx!(2.4)).min(most);
        // Nobody creeps: a crawling car stops, and waits for a gap worth moving into.
        if speed < fx!(0.3) && acceleration < fx!(0.6) { acceleration.min(fx!(-1)) } else { acceleration }
    }

    fn try_to_claim(&mut self, number: usize, junction: Junction, tail: Metres, around: &Surroundings<'_>) {
        if around.signals.aspect(junction, self.towards) != Aspect::Green {
            return;
        }
        let turning_right = self.switches.has(Switches::RIGHT);
        let oncoming = || around.lane(junction, self.towards.turned(2)).tails(fx!(-56), -STOP_LINE);
        let ahead = || around.lane(junction, self.towards).tails(tail, fx!(2));
        let beyond =
            || around.lane(junction, exit(self.towards, self.switches.indicator())).tails(fx!(2), BLOCK - STOP_LINE);
        if around.claims[around.plan.index(junction)].allow(self.towards, turning_right)
            && !(turning_right && oncoming().any(|(_, mark)| mark.speed() > fx!(1)))
            && ahead().count() + beyond().count() < FULL_STREET
        {
            self.stage = Stage::Claiming;
        } else if self.motion.speed == Fixed::ZERO {
            // Held up at a green light, a driver soon thinks of another way.
            let luck = hash(!around.luck, number as u32);
            if luck >> 28 == 0 {
                self.choose_turn(luck);
            }
        }
    }

    /// Follows the middle of the lane, or the arc of a turn, correcting for drift and for heading.
    #[inline]
    fn choose_steering(&self, place: Vec2, chassis: &Chassis) -> Fixed {
        let heading = self.motion.heading - self.towards.heading();
        let (curvature, drift, skew) = match self.turning(place) {
            None => (Fixed::ZERO, place.y - LANE, heading.radians()),
            Some(side) => {
                let curvature = ratio(Fixed::ONE, radius(side));
                let spoke = place - Vec2::new(-CORNER, LANE + radius(side));
                let drift = (radius(side) - mul(spoke.dot(spoke), curvature)) / 2;
                (curvature, drift, -mul(Vec2::towards(heading).dot(spoke), curvature))
            }
        };
        let curvature = curvature - (drift >> 4u32) - (skew >> 1u32);
        // On a straight road the wheel is mostly left alone, which saves a division.
        if curvature.abs() < fx!(0.002) { Fixed::ZERO } else { chassis.steer_for(curvature) }
    }
}

/// Positive to the left.
fn radius(side: Side) -> Metres {
    if side == Side::Left { CORNER - LANE } else { -CORNER - LANE }
}

fn exit(towards: Compass, turn: Option<Side>) -> Compass {
    towards.turned(turn.map_or(0, |side| if side == Side::Left { 1 } else { 3 }))
}
