//! One decision of one town driver. They make eight a second.

use super::car::{Car, Outcome, State, Temper};
use super::curve::Pose;
use super::junction::{Request, Tally, aspect};
use super::network::{LANE_OFFSET, Lane, Network};
use super::turn::Turn;
use crate::math::{Fixed, Metres, MetresPerSecond, MetresPerSecond2, Time, Turns, Vec2, hash, mul, noise, ratio, sqrt};
use crate::options::Side;
use crate::world::city::signals::Aspect;
use crate::world::lamps::Switches;
use crate::world::streets::following::{follow, stop_within};
use crate::world::streets::grid::{Grid, Presence};
use crate::world::streets::physics::{Chassis, Controls};

pub const DECISION_TICKS: u32 = 4;
/// Decisions spent blocked before passing, and before concluding that it is stuck.
const PASS_AFTER: usize = 16;
const STUCK_AFTER: usize = 32;
/// The room that pulling out takes, and that pulling back in does.
const SWING: Metres = fx!(9);

/// All that a driver can know.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub network: Network<'a>,
    pub tallies: &'a [Tally],
    pub grid: Grid<'a, Presence>,
    pub cars: &'a [Car],
    /// For the police on their way to a crash: how far each node is from it.
    pub directions: Option<&'a [u16]>,
    pub time: Time,
}

impl<'a> Surroundings<'a> {
    /// The tally of the node that `lane` leaves, and the arm that it leaves by.
    fn source(&self, lane: Lane) -> (&'a Tally, usize) {
        let start = self.network.start(lane);
        (&self.tallies[usize::from(start.node)], start.arm.into())
    }

    fn has_room(&self, lane: Lane) -> bool {
        let (tally, arm) = self.source(lane);
        u32::from(tally.leaving[arm]) < self.network.street(lane).berths() && tally.borrowed >> arm & 1 == 0
    }

    fn near(&self, me: &Car, centre: Vec2, reach: Metres) -> impl Iterator<Item = &'a Car> + use<'a> {
        let (cars, id) = (self.cars, me.id);
        self.grid.around(centre, reach).map(move |mark| &cars[mark.car()]).filter(move |car| car.id != id)
    }
}

/// What a driver has made of the cars ahead.
struct Outlook {
    /// The most acceleration that is safe.
    most: MetresPerSecond2,
    /// Whether everyone between here and the junction has a claim on it.
    next_in_line: bool,
    /// Something close ahead that is not part of a queue: the gap, and whether it is there to stay.
    obstacle: Option<(Metres, bool)>,
}

impl Car {
    /// Follows its own progress. Other drivers read this, so it belongs to the first pass.
    pub fn locate(&mut self, network: Network<'_>) {
        let turn = Turn::new(network, self.lane, self.exit);
        let pose = self.route(network, &turn, self.along);
        let place = pose.locate(self.motion.position);
        self.off_lane = place.y.abs() > fx!(1) || pose.ahead.dot(Vec2::towards(self.motion.heading)) < fx!(0.8);
        let length = network.street(self.lane).length;
        self.along = (self.along + place.x.clamp(fx!(-4), fx!(4))).max(fx!(-4));
        if self.along >= length + turn.length {
            (self.lane, self.along) = (self.exit, self.along - length - turn.length);
            (self.exit, self.claiming, self.request) = (self.lane.opposite(), false, None);
        }
    }

    pub fn decide(&mut self, around: &Surroundings<'_>) {
        let luck = hash(self.id, around.time.ticks() as u32);
        match self.state {
            State::Driving | State::Passing(_) => self.drive(around, luck),
            State::Reversing(left) => self.reverse(around, left),
            State::Attending | State::Wreck | State::Ghost(_) => self.controls = Controls::STOP,
        }
        self.controls.show(&mut self.switches);
    }

    fn drive(&mut self, around: &Surroundings<'_>, luck: u32) {
        let (network, speed, chassis) = (around.network, self.motion.speed, Chassis::of(self.body));
        let held_up = self.request.is_some_and(|request| request.waited == 0) && speed == Fixed::ZERO;
        let jammed = held_up && !around.has_room(self.exit) && luck.is_multiple_of(32);
        if !self.claiming && (self.request.is_none() || jammed) {
            self.choose_exit(around, luck);
        }
        let turn = Turn::new(network, self.lane, self.exit);
        let to_line = network.street(self.lane).length - self.along - self.half_length();

        let aim = self.route(network, &turn, self.along + fx!(3.2) + mul(speed, fx!(0.3)));
        self.target = aim.beside(self.line(around.time)).at;
        let steer = self.motion.steer_towards(&chassis, self.target);
        let outlook = self.look_ahead(around, &turn, mul(steer, chassis.lock));
        self.approach(around, &turn, to_line, &outlook);

        let mut most = outlook.most;
        if !self.claiming {
            most = most.min(stop_within(speed, to_line));
        }
        let wanted = self.wanted_speed(network, &turn, &aim, to_line);
        let acceleration = (wanted - speed).clamp(fx!(-3.5), fx!(2.4)).min(most);
        // Nobody creeps: a crawling car stops, and waits for a gap worth moving into.
        let acceleration =
            if speed < fx!(0.3) && acceleration < fx!(0.6) { acceleration.min(fx!(-1)) } else { acceleration };
        self.controls = Controls { steer, ..chassis.pedals(speed, acceleration) };
        let indicator = turn.indicator(-to_line).filter(|_| to_line < fx!(28) && self.temper != Temper::Drunk);
        self.switches.indicate(if matches!(self.state, State::Passing(_)) { Some(Side::Right) } else { indicator });

        self.memory.write(match outlook.obstacle {
            _ if speed > Fixed::ZERO => Outcome::Moved,
            Some(_) => Outcome::Blocked,
            None => Outcome::Waited,
        });
        self.get_round(around, outlook.obstacle, to_line);
    }

    fn choose_exit(&mut self, around: &Surroundings<'_>, luck: u32) {
        let (network, back) = (around.network, self.lane.opposite());
        let node = network.node_after(self.lane);
        let on_call = around.directions.filter(|_| self.switches.has(Switches::LIGHT_BAR));
        let merit = |exit: &Lane| {
            let distance = on_call.map_or(0, |directions| directions[usize::from(network.finish(*exit).node)]);
            (*exit != back, around.has_room(*exit), !distance, hash(luck, exit.street() as u32))
        };
        self.exit = node.arms.iter().copied().max_by_key(merit).unwrap_or(back);
        let (arm, exit_arm) = (network.finish(self.lane).arm, network.start(self.exit).arm);
        let crosses_traffic = !node.main.contains(&exit_arm) && node.exits_between(arm, exit_arm) > 1;
        let wedges = Turn::new(network, self.lane, self.exit).wedges();
        self.request = Some(Request { arm, wedges, has_priority: !node.gives_way(arm) && !crosses_traffic, waited: 0 });
    }

    /// How far left of the middle of the lane to drive.
    fn line(&mut self, time: Time) -> Metres {
        match self.state {
            State::Passing(until) if self.along < until => return -LANE_OFFSET * 2,
            State::Passing(_) if !self.off_lane => self.state = State::Driving,
            _ => {}
        }
        if self.temper != Temper::Drunk {
            return Metres::ZERO;
        }
        let swing = (time.phase(fx!(0.2)) + Turns(self.id << 28)).sin();
        mul(swing - fx!(0.5), noise(self.id, time.to_bits() >> 4) * 2)
    }

    fn wanted_speed(&self, network: Network<'_>, turn: &Turn<'_>, aim: &Pose, to_line: Metres) -> MetresPerSecond {
        let hurried = self.temper == Temper::Speeder || self.switches.has(Switches::LIGHT_BAR);
        let street = network.street(self.lane);
        let mut wanted = mul(
            street.limit,
            if hurried { fx!(1.4) } else { fx!(0.88) + Fixed::from_bits(i32::from(self.body.wiring) * 30) },
        );
        if self.off_lane && self.temper != Temper::Drunk || self.state != State::Driving {
            return wanted.min(fx!(3));
        }
        // The speed at which a bend pulls 2.5 m/s² sideways.
        let look = fx!(6) + self.motion.speed * 3 / 2;
        let further = network.pose(self.lane, self.along + fx!(4) + look);
        if to_line > fx!(4) {
            wanted = wanted.min(sqrt(ratio(look * 5 / 2, (further.ahead - aim.ahead).length())).max(fx!(4)));
        }
        let gives_way =
            network.node_after(self.lane).gives_way(network.finish(self.lane).arm) && to_line > Metres::ZERO;
        let entry = if gives_way { turn.speed().min(fx!(3.5)) } else { turn.speed() };
        wanted.min(entry + mul((to_line - fx!(4)).max(Metres::ZERO), fx!(0.22)))
    }

    /// Only cars on its own route count, unless one of the two is astray.
    fn look_ahead(&self, around: &Surroundings<'_>, turn: &Turn<'_>, curvature: Fixed) -> Outlook {
        let (speed, length) = (self.motion.speed, around.network.street(self.lane).length);
        let (ahead, reach) = (Vec2::towards(self.motion.heading), fx!(10) + speed * 5 / 4);
        let mut outlook = Outlook { most: Fixed::MAX, next_in_line: true, obstacle: None };
        if self.temper == Temper::Drunk && noise(!self.id, around.time.to_bits() >> 1) > fx!(0.8) {
            return outlook;
        }
        for other in around.near(self, self.motion.position + ahead * (reach * 5 / 8), reach) {
            let bumpers = self.half_length() + other.half_length();
            let mut gaps = [None; 2];
            if other.lane == self.lane && other.along > self.along && !other.seen.broken_down {
                outlook.next_in_line &= other.seen.claiming;
                gaps[0] = Some(other.along - self.along - bumpers);
            } else if other.lane == self.exit && self.claiming && !other.seen.broken_down {
                gaps[0] = Some(length + turn.length + other.along - self.along - bumpers);
            }
            if self.seen.astray || other.seen.astray {
                gaps[1] = self.gap_in_the_way(other, ahead, curvature);
            }
            if let Some(gap) = gaps[0] {
                outlook.most =
                    outlook.most.min(follow(speed, gap.max(Fixed::DELTA), other.motion.speed.max(Fixed::ZERO)));
            }
            if let Some(gap) = gaps[1] {
                // Stopping well short of a wreck leaves room to pull out.
                let margin = if other.seen.broken_down && self.state == State::Driving { fx!(3) } else { fx!(-1.2) };
                let closing = ahead.dot(Vec2::towards(other.motion.heading) * other.motion.speed);
                outlook.most = outlook.most.min(follow(speed, (gap - margin).max(Fixed::DELTA), closing));
                if gap < margin + fx!(3)
                    && other.motion.speed < fx!(0.5)
                    && outlook.obstacle.is_none_or(|(least, _)| gap < least)
                {
                    outlook.obstacle = Some((gap, other.seen.broken_down));
                }
            }
        }
        outlook
    }

    /// The gap to `other`, if it lies on the arc that the car is steering.
    fn gap_in_the_way(&self, other: &Self, ahead: Vec2, curvature: Fixed) -> Option<Metres> {
        let place = Pose { at: self.motion.position, ahead }.locate(other.motion.position);
        let theirs = Vec2::towards(other.motion.heading);
        let (parallel, crosswise) = (ahead.dot(theirs).abs(), ahead.cross(theirs).abs());
        let size = Vec2::new(other.half_length(), other.body.build().width / 2);
        let (deep, wide) = (Vec2::new(parallel, crosswise).dot(size), Vec2::new(crosswise, parallel).dot(size));
        let gap = place.x - deep - self.half_length();
        // Where the nose will be as it draws level, if it turns for no more than five metres.
        let turning = gap.clamp(Metres::ZERO, fx!(5));
        let drift = mul(mul(curvature, turning), gap.max(Metres::ZERO) - turning / 2 + self.half_length());
        (place.x > self.half_length() / 2 && place.y.dist(drift) < wide + fx!(1.25)).then_some(gap)
    }

    fn approach(&mut self, around: &Surroundings<'_>, turn: &Turn<'_>, to_line: Metres, outlook: &Outlook) {
        let (network, speed) = (around.network, self.motion.speed);
        let Some(mut request) = self.request.filter(|_| !self.claiming) else { return };
        let node = network.node_after(self.lane);
        let green = aspect(node, request.arm, around.time).is_none_or(|aspect| aspect == Aspect::Green);
        let near = to_line < fx!(4) + if node.gives_way(request.arm) { speed } else { speed * 3 };
        let ready = near && green && outlook.next_in_line && outlook.obstacle.is_none() && around.has_room(self.exit);
        request.waited = if ready && self.state == State::Driving { request.waited.max(1) } else { 0 };

        let has_the_floor =
            (around.time.ticks() as u32 / DECISION_TICKS) % node.arms.len() as u32 == u32::from(request.arm);
        let tally = &around.tallies[usize::from(network.finish(self.lane).node)];
        let chances_it =
            self.temper != Temper::Sober && near && hash(self.id, turn.length.to_bits() as u32).is_multiple_of(3);
        self.claiming = request.waited > 0 && has_the_floor && tally.allows(request) || chances_it;
        self.request = Some(request);
    }

    /// Passes something that has broken down, or backs away from anything else that will not move.
    fn get_round(&mut self, around: &Surroundings<'_>, obstacle: Option<(Metres, bool)>, to_line: Metres) {
        let Some((gap, broken_down)) = obstacle else { return };
        let (blocked, (tally, arm)) = (self.blocked_for(), around.source(self.lane.opposite()));
        let clear = tally.leaving[arm] == 0 && to_line > gap + SWING * 2 && !self.claiming;
        if broken_down && self.state == State::Driving && blocked >= PASS_AFTER && gap > fx!(3) {
            if clear {
                self.state = State::Passing(self.along + gap + SWING + fx!(2));
            }
        } else if blocked >= STUCK_AFTER + self.id as usize % 8 && (self.seen.astray || broken_down) {
            self.memory.clear();
            self.state = State::Reversing(24);
        }
    }

    /// Backs off with the nose swinging towards the target, for as long as nothing is behind.
    fn reverse(&mut self, around: &Surroundings<'_>, left: u8) {
        let behind = -Vec2::towards(self.motion.heading);
        let mut others = around.near(self, self.motion.position + behind * fx!(8), fx!(12));
        let blocked = others.any(|other| {
            let room = fx!(1) + other.motion.speed.abs() * 2;
            self.gap_in_the_way(other, behind, Fixed::ZERO).is_some_and(|gap| gap < room)
        });
        let steer = -self.motion.steer_towards(&Chassis::of(self.body), self.target) / 3;
        let throttle = if self.motion.speed > fx!(-1.6) { fx!(-0.6) } else { Fixed::ZERO };
        let finished = left == 0 || blocked;
        self.controls = if finished { Controls::STOP } else { Controls { throttle, brake: Fixed::ZERO, steer } };
        let stopped = finished && self.motion.speed == Fixed::ZERO;
        self.state = if stopped { State::Driving } else { State::Reversing(if finished { 0 } else { left - 1 }) };
    }
}
