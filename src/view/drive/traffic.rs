//! Vehicles in the right order, with their lamps and the light that they throw on the road.

use heapless::Vec;

use super::{Scene, Sight, Viewpoint};
use crate::math::{Fixed, Fraction, Metres, MetresPerSecond, Pixels, Vec2, mul, mul_roughly, ramp, ratio};
use crate::options::Side;
use crate::raster::{Oval, Profile, Tint};
use crate::view::optics::{Lamp, Sighting};
use crate::world::lamps::{Lamps, Switches};
use crate::world::motorway::Vehicle;
use crate::world::vehicle::{Body, Kind};

/// No more vehicles than this fit in the near part of one carriageway.
const MOST_NEAR: usize = 64;
/// Half the gap between two lamps, from which a passenger can tell that one is out.
const TELLING_SPREAD: Pixels = fx!(1.1);
const BEAM_REACH: Metres = fx!(17);
const GLOW_RANGE: Metres = fx!(60);
const MARKER_RANGE: Metres = fx!(320);
const MARKER_SPACING: Metres = fx!(2.6);

/// A vehicle at the moment of the picture.
pub struct Placed {
    id: u32,
    pub body: Body,
    pub lamps: Lamps,
    pub centre: Vec2,
    pub oncoming: bool,
    closing: MetresPerSecond,
}

impl Placed {
    /// The depth of the part that is `along` from the rear bumper.
    pub fn depth_of(&self, along: Metres) -> Metres {
        let ahead = along - self.body.build().length / 2;
        if self.oncoming { self.centre.y - ahead } else { self.centre.y + ahead }
    }

    fn near_end(&self) -> Metres {
        self.centre.y - self.body.build().length / 2
    }

    /// Across the road, of a place to the driver's right.
    fn beside(&self, right: Metres) -> Metres {
        if self.oncoming { self.centre.x - right } else { self.centre.x + right }
    }
}

impl Scene<'_, '_> {
    /// Draws those of `vehicles` that are further than `depth`, and leaves the rest in it.
    pub(super) fn traffic_beyond(&mut self, depth: Metres, vehicles: &mut &[Vehicle]) {
        while let Some((last, rest)) = vehicles.split_last()
            && self.centre(last).y > depth
        {
            self.vehicle(last);
            *vehicles = rest;
        }
    }

    /// Of two vehicles side by side, the one further across the road goes first, whichever is ahead.
    pub(super) fn near_traffic(&mut self, vehicles: &[Vehicle]) {
        let mut order = Vec::<&Vehicle, MOST_NEAR>::new();
        for vehicle in vehicles.iter().rev().filter(|vehicle| !vehicle.is_viewer()) {
            let centre = self.centre(vehicle);
            if centre.y < -BEAM_REACH - fx!(9) {
                break;
            }
            let hides_it = |other: &&Vehicle| {
                let theirs = self.centre(other);
                theirs.y - centre.y < (other.body.build().length + vehicle.body.build().length) / 2
                    && theirs.x.dist(self.camera.eye_x) < centre.x.dist(self.camera.eye_x)
            };
            _ = order.insert(order.iter().position(hides_it).unwrap_or(order.len()), vehicle);
        }
        order.iter().for_each(|vehicle| self.vehicle(vehicle));
    }

    pub(super) fn centre(&self, vehicle: &Vehicle) -> Vec2 {
        self.moment.centre(vehicle, self.speed)
    }

    /// Most vehicles are so far off that they are specks, red or white.
    fn vehicle(&mut self, vehicle: &Vehicle) {
        let (centre, body, switches) = (self.centre(vehicle), vehicle.body, vehicle.switches);
        let (build, oncoming) = (body.build(), centre.x > Metres::ZERO);
        if centre.y + build.length / 2 < -BEAM_REACH {
            return;
        }
        let depth = centre.y - build.length / 2;
        let conspicuous = build.markers || switches.indicator().is_some();
        let flashing = switches.has(Switches::LIGHT_BAR) || switches.has(Switches::HAZARDS);
        if depth <= self.speck_depths[usize::from(conspicuous)] || flashing {
            return self.near_vehicle(vehicle, centre, depth);
        }
        let (lamp, height, level) = match (oncoming, switches.has(Switches::BRAKE)) {
            (true, _) => (Lamp::head(body.bulb()), build.headlamp_height, self.evening.level),
            (false, true) => (Lamp::BRAKE, build.tail_lamp_height, Fraction::ONE),
            (false, false) => (Lamp::TAIL, build.tail_lamp_height, self.evening.level),
        };
        let (aside, spread) = match body.dead_headlamp().filter(|_| oncoming) {
            Some(Side::Left) => (-build.lamp_spread, Metres::ZERO),
            Some(Side::Right) => (build.lamp_spread, Metres::ZERO),
            None => (Metres::ZERO, build.lamp_spread),
        };
        self.speck(depth, &lamp, Vec2::new(centre.x + aside, height), spread, level);
    }

    #[inline(never)]
    fn near_vehicle(&mut self, vehicle: &Vehicle, centre: Vec2, depth: Metres) {
        let (body, oncoming, plane) = (vehicle.body, centre.x > Metres::ZERO, self.camera.plane(depth));
        if plane.shows(body.build().height) == Fraction::ZERO {
            return;
        }
        let closing =
            if oncoming { self.speed + vehicle.speed().number() } else { self.speed - vehicle.speed().number() };
        let lamps = Lamps::of(body, vehicle.switches, &self.evening);
        let placed = &Placed { id: vehicle.id(), body, lamps, centre, oncoming, closing };
        let view = &self.viewpoint(plane, closing);
        if plane.depth < GLOW_RANGE && !self.sketch.screen().is_one_bit() {
            self.light_on_the_road(placed);
        }
        if placed.near_end() + body.build().length > fx!(1.25) {
            self.body(placed, &plane);
        }
        if body.build().markers && plane.depth < MARKER_RANGE {
            self.markers(placed, view);
        }
        if let Some(flash) = placed.lamps.bar {
            self.light_bar(placed, Lamp::bar(flash));
        }
        if placed.near_end() > fx!(1.25) {
            if oncoming {
                self.headlamps(placed, view)
            } else {
                self.tail_lamps(placed, view)
            }
            self.indicators(placed, view);
        }
    }

    fn headlamps(&mut self, placed: &Placed, view: &Viewpoint) {
        let (build, lamp) = (placed.body.build(), Lamp::head(placed.body.bulb()));
        match placed.lamps.head {
            [left, right] if left == right => self.lamp_pair(placed, view, &lamp, build.headlamp_height, left),
            levels => {
                for (side, level) in [-1, 1].into_iter().zip(levels) {
                    // A dead headlamp leaves its sidelight, so that the vehicle is not taken for a motorbike.
                    let (lamp, level) = if level > Fraction::ZERO {
                        (Lamp { size: fx!(1.45), ..lamp }, level)
                    } else {
                        (Lamp::SIDELIGHT, placed.lamps.tail)
                    };
                    let x = placed.beside(build.lamp_spread * side);
                    self.lamp(view, &lamp, x, build.headlamp_height, level);
                    if lamp.halo > Fixed::ZERO && mul(build.lamp_spread, view.plane.scale) > TELLING_SPREAD {
                        self.note(placed, view.plane.at(x, build.headlamp_height));
                    }
                }
            }
        }
    }

    fn tail_lamps(&mut self, placed: &Placed, view: &Viewpoint) {
        let (build, lamps) = (placed.body.build(), &placed.lamps);
        let (mut lamp, level) = if lamps.brake { (Lamp::BRAKE, Fraction::ONE) } else { (Lamp::TAIL, lamps.tail) };
        lamp.gain -= fx!(0.04) * i32::from(placed.body.wiring >> 5);
        self.lamp_pair(placed, view, &lamp, build.tail_lamp_height, level);
        if lamps.brake && !build.markers && build.lamp_spread > Metres::ZERO {
            let mut seen = self.sighting(view, placed.centre.x, build.height - fx!(0.1), Fraction::ONE);
            seen.trail.x += view.plane.scale / 5;
            self.optics.shine(self.sketch, &Lamp { size: fx!(0.7), gain: fx!(3), ..Lamp::TAIL }, &seen);
        }
    }

    fn indicators(&mut self, placed: &Placed, view: &Viewpoint) {
        let build = placed.body.build();
        for (side, _) in [-1, 1].into_iter().zip(placed.lamps.indicator).filter(|&(_, lit)| lit) {
            let x = placed.beside((build.lamp_spread + fx!(0.16)) * side);
            self.lamp(view, &Lamp::INDICATOR, x, build.tail_lamp_height - fx!(0.12), Fraction::ONE);
        }
    }

    fn lamp(&mut self, view: &Viewpoint, lamp: &Lamp, x: Metres, height: Metres, level: Fraction) {
        let seen = self.sighting(view, x, height, level);
        self.reflect(view, lamp, &seen, height);
        self.optics.shine(self.sketch, lamp, &seen);
    }

    fn lamp_pair(&mut self, placed: &Placed, view: &Viewpoint, lamp: &Lamp, height: Metres, level: Fraction) {
        let spread = placed.body.build().lamp_spread;
        if spread == Metres::ZERO {
            return self.lamp(view, lamp, placed.centre.x, height, level);
        }
        let mut seen = self.sighting(view, placed.centre.x, height, level);
        let apart = Vec2::new(mul(spread, view.plane.scale), Fixed::ZERO);
        for at in [seen.at - apart, seen.at + apart] {
            self.reflect(view, lamp, &Sighting { at, ..seen }, height);
        }
        // Some cars' lamps are wide, and vans' are tall.
        match placed.body.kind {
            Kind::Car if !placed.oncoming && placed.body.style >= 128 => seen.trail.x += view.plane.scale / 5,
            Kind::Van | Kind::Coach if !placed.oncoming => seen.trail.y += view.plane.scale / 5,
            _ => {}
        }
        self.optics.shine_pair(self.sketch, lamp, &seen, apart);
    }

    /// At the top corners of the nearer end, and in a row down the flank.
    fn markers(&mut self, placed: &Placed, view: &Viewpoint) {
        let (build, x) = (placed.body.build(), placed.centre.x);
        let level = mul_roughly(placed.lamps.tail, ramp(view.plane.depth, MARKER_RANGE, MARKER_RANGE / 2));
        if placed.near_end() > fx!(1.25) && placed.body.kind != Kind::Recovery {
            let lamp =
                Lamp { size: fx!(0.55), ..Lamp::MARKER.tinted(if placed.oncoming { Tint::Warm } else { Tint::Red }) };
            let seen = self.sighting(view, x, build.height - fx!(0.14), level);
            let apart = mul(build.width / 2 - fx!(0.12), view.plane.scale);
            self.optics.shine_pair(self.sketch, &lamp, &seen, Vec2::new(apart, Fixed::ZERO));
        }
        let aside = x - self.camera.eye_x;
        let level = mul_roughly(
            mul_roughly(level, ramp(aside.abs(), build.width / 2, build.width)),
            ramp(view.plane.depth, fx!(95), fx!(55)),
        );
        let flank = x - build.width / 2 * aside.signum().to_num::<i32>();
        let mut depth = placed.near_end() + MARKER_SPACING / 2;
        while level > Fraction::ZERO && depth < placed.near_end() + build.length {
            if depth > fx!(1.5) {
                let view = self.viewpoint(self.camera.plane(depth), placed.closing);
                let seen = self.sighting(&view, flank, fx!(1.05), level);
                self.optics.shine(self.sketch, &Lamp::MARKER, &seen);
            }
            depth += MARKER_SPACING;
        }
    }

    fn light_bar(&mut self, placed: &Placed, lamp: Lamp) {
        let (x, depth) = (placed.centre.x, placed.centre.y);
        self.wash(x, [depth - fx!(9), depth + fx!(9)], fx!(7), lamp.tint, fx!(0.5));
        if depth > fx!(2) {
            let view = self.viewpoint(self.camera.plane(depth), placed.closing);
            let x = placed.beside(if lamp.tint == Tint::Red { fx!(-0.35) } else { fx!(0.35) });
            let height = placed.body.build().height + fx!(0.08);
            self.lamp(&view, &lamp, x, height, Fraction::ONE);
            if view.plane.scale > TELLING_SPREAD {
                self.note(placed, view.plane.at(x, height));
            }
        }
    }

    fn note(&mut self, placed: &Placed, at: Vec2) {
        _ = self.sights.push(Sight { id: placed.id, kind: placed.body.kind, at });
    }

    fn light_on_the_road(&mut self, placed: &Placed) {
        let (lamps, x, length) = (&placed.lamps, placed.centre.x, placed.body.build().length);
        let near = ramp(placed.near_end(), GLOW_RANGE, GLOW_RANGE / 2);
        let ahead = [placed.depth_of(length + fx!(0.5)), placed.depth_of(length + BEAM_REACH)];
        let gain = mul_roughly(near, mul_roughly(lamps.head[0] + lamps.head[1], fx!(0.13)));
        self.wash(x, ahead, fx!(2.4), Lamp::head(placed.body.bulb()).tint, gain);
        if !placed.oncoming {
            let gain = mul_roughly(near, if lamps.brake { fx!(0.32) } else { mul_roughly(lamps.tail, fx!(0.13)) });
            self.wash(x, [placed.depth_of(fx!(-2.6)), placed.depth_of(fx!(0.6))], fx!(1.7), Tint::Red, gain);
        }
    }

    /// An oval of light on the tarmac, between two depths.
    fn wash(&mut self, x: Metres, depths: [Metres; 2], half_width: Metres, tint: Tint, gain: Fixed) {
        let (from, to) = (depths[0].min(depths[1]), depths[0].max(depths[1]));
        // Near the eye it would fill the screen, so it is cut short, and fades as its far end comes up.
        let nearest = self.camera.nearest_seen(x).max(fx!(4));
        let gain = mul_roughly(gain, ramp(to, nearest + fx!(0.5), nearest + fx!(5)));
        if gain <= Fixed::ZERO {
            return;
        }
        let (near, far) = (self.camera.plane(from.max(nearest)), self.camera.plane(to));
        let (bottom, top) = (near.at(x, Metres::ZERO), far.at(x, Metres::ZERO));
        let (centre, half) = (bottom.lerp(top, fx!(0.5)), (bottom - top) * fx!(0.5));
        let down = half.y.max(Fixed::ONE);
        let across = mul(half_width, (near.scale + far.scale) / 2);
        let oval = Oval { centre, radii: Vec2::new(across, down), shear: ratio(half.x, down) };
        let thin = ramp(half.y, Fixed::ZERO, Fixed::ONE);
        self.sketch.glow(oval, Profile::Soft, tint, mul_roughly(mul_roughly(gain, thin), near.shows(fx!(0.1))));
    }
}
