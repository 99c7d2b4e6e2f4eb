//! A long exposure from a bridge. A lamp's last seconds are a line along its lane, so no frame need be stored.

mod lanes;

use self::lanes::{Lanes, MERGED_FROM};
use super::Drive;
use super::camera::{SLICES, slice_depth};
use crate::math::units::{Metres, Pixels, Seconds};
use crate::math::{Fixed, Fraction, Vec2, hash, lerp, ramp};
use crate::options::Side;
use crate::raster::{RibbonEnd, Tint};
use crate::scenery::lamp::Lamp;
use crate::view::director::{Signal, Signals};
use crate::world::lamps::Switches;
use crate::world::motorway::Vehicle;
use crate::world::section::lane_centre;

/// How long a ribbon takes to fade.
const EXPOSURE: Seconds = seconds!(8);
/// In heavier traffic it fades sooner, so that no more than this many vehicles' ribbons overlap on one carriageway:
/// with no detail, and with all of it. A vehicle more or less changes that by too little to see.
const MOST_OVERLAPPING: [Fixed; 2] = [fx!(0), fx!(14)];
/// A vehicle that has stopped still leaves a mark.
const SHORTEST: Metres = metres!(1.5);
/// The land is stopped down to this, so that the ribbons shine.
const LAND_EXPOSURE: Fraction = fx!(0.7);
const GLOW_RANGE: Metres = metres!(700);
/// An indicator's dashes, along the road, and the furthest that they can be told apart.
const DASH: Metres = metres!(7);
const DASH_RANGE: Metres = metres!(300);

/// What one vehicle has drawn.
struct Trail<'a> {
    /// Across the road now, and how far aside of that it is drawn.
    x: Metres,
    stray: Metres,
    /// The depths of the lamp now, and of the end that is fading away.
    head: Metres,
    tail: Metres,
    signals: [Option<&'a Signal>; 2],
    level: Fraction,
}

/// One lamp of it, or a pair.
struct Streak {
    aside: Metres,
    spread: Metres,
    height: Metres,
    half_width: Metres,
    tint: Tint,
    gain: Fixed,
}

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn trails(&mut self, signals: &Signals) {
        self.land_and_sky();
        let range = (self.journey.sight - self.mount.ahead).min(self.sight);
        self.glow_of(self.journey.ours, lane_centre(2), Tint::Red);
        self.glow_of(self.journey.oncoming, -lane_centre(2), Tint::Warm);
        let mut lanes = Lanes::default();
        for vehicles in [self.journey.ours, self.journey.oncoming] {
            // A ring is nearly twice as long as can be seen of it.
            let spacing = self.journey.sight * 2 / (vehicles.len() as i32).max(4);
            let longest = spacing * lerp(MOST_OVERLAPPING[0], MOST_OVERLAPPING[1], self.moment.detail);
            for vehicle in vehicles {
                self.trail(vehicle, signals, [longest, range], &mut lanes);
            }
        }
        self.far_ribbons(&lanes);
        // Whatever stands hides the ribbons behind it, and next to nothing stands behind one.
        let exposure = self.sketch.exposure;
        self.sketch.exposure = exposure * LAND_EXPOSURE.max(Fraction::ONE - self.lamps.level);
        self.roadside_and_traffic(self.no_traffic());
        self.sketch.exposure = exposure;
    }

    /// The air over one carriageway, lit by all its ribbons together.
    fn glow_of(&mut self, vehicles: &[Vehicle], x: Metres, tint: Tint) {
        /// This many vehicles light it fully. It follows their number in steps too small to see.
        const FULL: i32 = 160;
        let level = Fraction::ONE * (vehicles.len() as i32).min(FULL) / FULL * self.optics.halo_gain;
        let level = level * ramp(self.moment.detail, fx!(0.4), fx!(0.8));
        let trail = &Trail { x, stray: Metres::ZERO, head: Metres::ZERO, tail: GLOW_RANGE, signals: [None; 2], level };
        let air = Streak {
            aside: Metres::ZERO,
            spread: Metres::ZERO,
            height: metres!(1),
            half_width: metres!(9),
            tint,
            gain: fx!(0.28),
        };
        if !self.style.is_line_drawing() && level > Fraction::ZERO {
            self.ribbons(trail, &air, [Metres::ZERO, GLOW_RANGE]);
        }
    }

    #[inline(never)]
    fn trail(&mut self, vehicle: &Vehicle, signals: &Signals, [longest, range]: [Metres; 2], lanes: &mut Lanes) {
        let (centre, size) = (self.centre(vehicle), vehicle.body.size());
        let is_oncoming = centre.x > Metres::ZERO;
        let length = (vehicle.speed() * EXPOSURE).min(longest).max(SHORTEST);
        let head = centre.y - size.length / 2;
        let tail = if is_oncoming { head + length } else { head - length };
        // It has faded before the simulation lets it go, at either end.
        let behind = -self.journey.hindsight - self.mount.ahead;
        let level = ramp(head, range, range - (range >> 2)).min(ramp(head, behind, behind + metres!(60)));
        if level == Fraction::ZERO || head.max(tail) <= self.camera.nearest {
            return;
        }
        // Drivers keep so close to one line that their ribbons would otherwise merge.
        let stray = metres!(0.9) * (Fraction::from_hash(hash(vehicle.id(), 0)) - fx!(0.5));
        let trail = &Trail { x: centre.x, stray, head, tail, signals: signals.of(vehicle.id()), level };
        // A monitor has the time to draw each to its end, and the room to show that.
        let merged_from = if self.style.is_fine { range } else { MERGED_FROM };
        if !self.style.is_fine {
            lanes.add(trail);
        }
        if head.min(tail) > merged_from.max(DASH_RANGE) {
            return;
        }
        let (lamp, height) = match is_oncoming {
            true => (Lamp::head(vehicle.body.bulb()), size.headlamp_height),
            false => (Lamp::TAIL, size.tail_lamp_height),
        };
        // No two lamps are quite as bright.
        let gain = if is_oncoming { fx!(0.62) } else { fx!(0.85) } + fx!(0.06) * i32::from(vehicle.body.wiring >> 5);
        // Where there are fewer, each is brighter.
        let gain = gain.roughly_times(fx!(1.7) - self.moment.detail.roughly_times(fx!(0.7)));
        let lamps = Streak {
            aside: Metres::ZERO,
            spread: size.lamp_spread,
            height,
            half_width: metres!(0.1),
            tint: lamp.tint,
            gain,
        };
        let whole = [head.min(tail), head.max(tail)];
        self.ribbons(trail, &lamps, [whole[0], whole[1].min(merged_from)]);
        if size.markers || vehicle.switches.has(Switches::LIGHT_BAR) {
            let tint = if size.markers { Tint::Amber } else { Tint::Blue };
            let top = Streak {
                spread: size.width / 2,
                height: size.height,
                tint,
                gain: if size.markers { fx!(0.3) } else { fx!(1.6) },
                ..lamps
            };
            self.ribbons(trail, &top, [whole[0], whole[1].min(merged_from)]);
        }
        for signal in trail.signals.into_iter().flatten() {
            let aside =
                (size.lamp_spread + metres!(0.3)) * if (signal.side == Side::Left) == is_oncoming { 1 } else { -1 };
            let blink = Streak { aside, spread: Metres::ZERO, tint: Tint::Amber, gain: fx!(2.2), ..lamps };
            let from = signal.began.min(signal.ended).max(whole[0]);
            let to = signal.began.max(signal.ended).min(whole[1]).min(DASH_RANGE);
            let mut start = from - (from - signal.began).rem_euclid(DASH * 2);
            while start < to {
                self.ribbons(trail, &blink, [start.max(from), (start + DASH).min(to)]);
                start += DASH * 2;
            }
        }
    }

    /// Between two depths, in straight lengths that follow the road's.
    #[inline(never)]
    fn ribbons(&mut self, trail: &Trail<'_>, streak: &Streak, [near, far]: [Metres; 2]) {
        let near = near.max(self.camera.nearest);
        if near >= far {
            return;
        }
        let is_across = trail.x > Metres::ZERO;
        let (mut before, mut depth) = (self.cross_section(trail, streak, near), near);
        for index in 0..SLICES {
            let joint = slice_depth(index);
            if joint <= depth || joint > MERGED_FROM && index % 2 == 1 && !self.style.is_fine {
                continue;
            }
            let next = self.cross_section(trail, streak, joint.min(far));
            if !(is_across && self.is_behind_tunnel_wall(depth)) {
                if depth < self.pair_range() && streak.spread > Metres::ZERO {
                    (0..2).for_each(|side| self.sketch.ribbon(&before[side], &next[side], streak.tint));
                } else {
                    let merged = |[left, right]: &[RibbonEnd; 2]| RibbonEnd {
                        at: left.at.lerp(right.at, fx!(0.5)),
                        gain: if streak.spread > Metres::ZERO { left.gain * 2 } else { left.gain },
                        ..*left
                    };
                    self.sketch.ribbon(&merged(&before), &merged(&next), streak.tint);
                }
            }
            if joint >= far {
                return;
            }
            (before, depth) = (next, joint);
        }
    }

    /// From here on a vehicle's two lamps leave one ribbon. It is a joint between two slices of the road.
    fn pair_range(&self) -> Metres {
        slice_depth(if self.style.is_fine { 20 } else { 11 })
    }

    /// Where its two lamps were at `depth`. It leaves the clip as that depth needs it.
    #[inline(never)]
    fn cross_section(&mut self, trail: &Trail<'_>, streak: &Streak, depth: Metres) -> [RibbonEnd; 2] {
        let plane = self.camera.plane(depth);
        self.clip_to(&plane);
        let x = trail.signals.iter().flatten().fold(trail.x, |x, signal| signal.x_at(depth, x));
        let x = x + trail.stray + streak.aside;
        let age = ramp(depth, trail.head, trail.tail);
        let wanted =
            plane.scale.min(pixels_per_metre!(600)) * streak.half_width + self.optics.unit.roughly_times(fx!(0.9));
        // Below a pixel it dims instead of thinning.
        let thinness = wanted.min(Pixels::ONE).number().roughly_times(ramp(depth, metres!(1700), Metres::ZERO));
        let level =
            trail.level.roughly_times(Fraction::ONE - age.roughly_times(age)).roughly_times(self.clarity(depth));
        // A pair closes up before it becomes one.
        let parted = ramp(depth, self.pair_range(), self.pair_range() / 2);
        let shared = if streak.spread > Metres::ZERO { lerp(fx!(0.7), Fraction::ONE, parted) } else { Fraction::ONE };
        let gain = streak.gain.roughly_times(level).roughly_times(thinness).roughly_times(shared);
        let (at, apart) = (plane.at(x, streak.height), streak.spread.roughly_times(parted) * plane.scale);
        [-apart, apart].map(|aside| RibbonEnd { at: Vec2::new(at.x + aside, at.y), half_width: wanted, gain })
    }
}
