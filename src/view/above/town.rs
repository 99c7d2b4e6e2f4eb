//! The town from straight above: houses, then tarmac, then paint, then lamplight, then cars.

use super::{Camera, Lookout, Scene};
use crate::math::units;
use crate::math::{Fixed, Fraction, Metres, Turns, Vec2, hash, mul, ramp};
use crate::raster::{Colour, Oval, Profile, Sketch, Sky, Tint};
use crate::view::Moment;
use crate::world::city::signals::Aspect;
use crate::world::rig::Rig;
use crate::world::streets::signals;
use crate::world::town::curve::{self, Curve};
use crate::world::town::network::{Network, Node, Street};
use crate::world::town::{Car, State};

#[derive(Clone, Copy)]
struct Pose {
    at: Vec2,
    ahead: Vec2,
}

impl Pose {
    fn of(pose: curve::Pose) -> Self {
        Self { at: pose.at.numbers(), ahead: pose.ahead }
    }

    fn beside(self, left: Metres) -> Self {
        Self { at: self.at + self.ahead.left() * left, ..self }
    }

    fn onward(self, distance: Metres) -> Self {
        Self { at: self.at + self.ahead * distance, ..self }
    }
}

const HALF_WIDTH: Metres = fx!(3.6);
const LANE_OFFSET: Metres = fx!(1.75);
const PLOT: Metres = fx!(19);
const LAMP_SPACING: Metres = fx!(34);
const DASH_SPACING: Metres = fx!(8);
const BEAM_REACH: Metres = fx!(13);

#[inline(never)]
pub fn draw(
    sketch: &mut Sketch<'_>,
    network: Network<'_>,
    cars: &[Car],
    rig: &Rig,
    lookout: Option<Lookout>,
    moment: &Moment<'_>,
) {
    let extent = sketch.screen().extent();
    let own = (rig.place(moment.lag), ((extent.x + extent.y) / 165).max(fx!(1.7)));
    let (centre, scale) = lookout.map_or(own, |lookout| (lookout.place(moment), lookout.pixels_per_metre.into()));
    let camera = Camera::plumb(sketch, centre + rig.shake(moment.time), scale, moment);
    let mut scene = Scene::new(sketch, camera, moment);
    scene.sketch.sky(Sky::plain(scene.ambience.land + Colour::hex(0x020604).times(moment.climate.darkness)));

    for layer in [Scene::houses, Scene::tarmac, Scene::markings, Scene::street_lamps] {
        for street in network.streets {
            let [low, high] = [street.bounds.low.numbers(), street.bounds.high.numbers()];
            let nearest = Vec2::new(centre.x.clamp(low.x, high.x), centre.y.clamp(low.y, high.y));
            if scene.outside(nearest) < fx!(20) {
                layer(&mut scene, street, network);
            }
        }
    }
    for pass in 0..2 {
        for car in cars.iter().filter(|car| car.state != State::Ghost(0)) {
            if scene.outside(car.motion.position) < if pass == 0 { BEAM_REACH } else { fx!(4) } {
                let mut placed = scene.place(car.body, car.switches, car.rewound(units::Seconds::of(moment.lag)));
                (placed.opacity, placed.light) = (car.opacity(), Colour::hex(0x18120c));
                if pass == 0 { scene.light_road(&placed, BEAM_REACH) } else { scene.vehicle(&placed) }
            }
        }
    }
    for car in cars.iter().filter(|car| lookout.is_some_and(|lookout| lookout.overlay) && !car.is_ghost()) {
        for (place, tint) in [(car.nearest_point(network).numbers(), Tint::Cool), (car.target.numbers(), Tint::Green)] {
            if scene.outside(place) < Metres::ZERO {
                scene.sketch.glow(Oval::round(scene.flat(place), fx!(3)), Profile::Ring, tint, fx!(1.2));
            }
        }
    }
}

impl Scene<'_, '_> {
    /// Visits the places in or near the picture at each `spacing` along a street, skipping quickly over the rest.
    fn along(
        &mut self,
        curve: &Curve,
        span: [Metres; 2],
        spacing: Metres,
        margin: Metres,
        mut visit: impl FnMut(&mut Self, Pose, Metres),
    ) {
        let mut along = span[0];
        while along < span[1] {
            let pose = Pose::of(curve.pose(units::Metres::of(along)));
            let excess = self.outside(pose.at) - margin;
            if excess < Metres::ZERO {
                visit(self, pose, along);
            }
            along += spacing * (excess.to_bits() / spacing.to_bits()).max(1);
        }
    }

    /// A rectangle on the ground, from `pose` onwards.
    fn slab(&mut self, pose: Pose, length: Metres, half_width: Metres, colour: Colour) {
        let corner = |onward: Metres, left: Metres| self.flat(pose.onward(onward).beside(left).at);
        let corners = [
            corner(fx!(0), half_width),
            corner(length, half_width),
            corner(length, -half_width),
            corner(fx!(0), -half_width),
        ];
        self.sketch.quad(corners, colour, Fraction::ONE);
    }

    /// A sixteen-sided disc, as strips that overlap enough to leave no seam.
    fn disc(&mut self, centre: Vec2, radius: Metres, colour: Colour) {
        let (centre, radius) = (self.flat(centre), mul(radius, self.scale));
        for strip in 0..8u32 {
            let [upper, lower] = [strip, strip + 1].map(|edge| Vec2::towards(Turns(edge << 28)) * radius);
            let corner = |edge: Vec2, side: i32, lap: Fixed| centre + Vec2::new(edge.y * side, lap - edge.x);
            let lap = if strip < 7 { Fixed::ONE } else { Fixed::ZERO };
            let corners =
                [corner(upper, -1, fx!(0)), corner(upper, 1, fx!(0)), corner(lower, 1, lap), corner(lower, -1, lap)];
            self.sketch.quad(corners, colour, Fraction::ONE);
        }
    }

    fn tarmac_colour(&self) -> Colour {
        let glow = if self.sketch.screen().is_one_bit() { Colour::BLACK } else { Colour::hex(0x141210) };
        self.ambience.tarmac + glow.times(mul(self.evening.level, Fixed::ONE - self.moment.climate.wet / 3))
    }

    fn paint_colour(&self) -> Colour {
        if self.sketch.screen().is_one_bit() { Colour::WHITE } else { self.ambience.light + Colour::hex(0x484038) }
    }

    fn houses(&mut self, street: &Street, _: Network<'_>) {
        let (from, seed) = (street.ends[0].setback.number() + fx!(7), street.length.number().to_bits() as u32);
        self.along(
            &street.curve,
            [from, from + street.length.number() - fx!(21)],
            PLOT,
            fx!(22),
            |scene, pose, along| {
                for side in [-1, 1] {
                    let bits = hash(seed, (along.to_bits() + side) as u32);
                    let plot = pose.beside((fx!(12) + fx!(0.3) * (bits & 3) as i32) * side);
                    if bits >> 29 == 0 || scene.outside(plot.at) > fx!(11) || scene.sketch.screen().is_one_bit() {
                        continue;
                    }
                    let tiles = Colour::hex([0xb07058, 0x808898, 0x987060, 0x707880][(bits >> 4) as usize % 4]);
                    let roof = tiles.under(scene.ambience.light + Colour::hex(0x100c08));
                    let length = fx!(8) + fx!(0.8) * (bits >> 8 & 3) as i32;
                    if bits >> 12 & 1 != 0 {
                        let window = scene.flat(plot.onward(length / 3).beside(fx!(-3.6) * side).at);
                        scene.sketch.glow(
                            Oval::round(window, scene.scale * 4),
                            Profile::Soft,
                            Tint::Sodium,
                            scene.evening.level / 5,
                        );
                    }
                    scene.slab(plot, length, fx!(3.4), roof.times(fx!(0.6)));
                    scene.slab(plot.beside(fx!(-1.7) * side), length, fx!(1.7), roof);
                }
            },
        );
    }

    fn tarmac(&mut self, street: &Street, network: Network<'_>) {
        let (colour, curve) = (self.tarmac_colour(), &street.curve);
        let piece = if matches!(curve, Curve::Line { .. }) { fx!(32) } else { fx!(8) };
        self.along(curve, [Metres::ZERO, curve.length().number()], piece, piece + HALF_WIDTH, |scene, from, along| {
            let to = Pose::of(curve.pose(units::Metres::of(along + piece))).onward(fx!(0.6));
            let half = street.half_width().number();
            let corners = [from.beside(half), to.beside(half), to.beside(-half), from.beside(-half)];
            scene.sketch.quad(corners.map(|corner| scene.flat(corner.at)), colour, Fraction::ONE);
        });
        for node in self.nodes_of(street, network) {
            if let Some(ring) = node.circle() {
                self.disc(node.at.numbers(), ring.radius.number() + fx!(3.2), colour);
                continue;
            }
            // The corners between arms are paved, since that is where cars turn.
            for (arm, &lane) in node.arms.iter().enumerate() {
                let (here, next) = (
                    Pose::of(network.start(lane).mouth),
                    Pose::of(network.start(node.arms[(arm + 1) % node.arms.len()]).mouth),
                );
                let corners =
                    [here.beside(-HALF_WIDTH).at, next.beside(HALF_WIDTH).at, node.at.numbers(), node.at.numbers()];
                self.sketch.quad(corners.map(|corner| self.flat(corner)), colour, Fraction::ONE);
            }
        }
    }

    /// The nodes in the picture that this street is the first arm of, so that each is drawn once.
    fn nodes_of<'n>(&self, street: &Street, network: Network<'n>) -> heapless::Vec<&'n Node, 2> {
        let nodes = street
            .ends
            .iter()
            .filter(|end| end.arm == 0 && !street.is_link)
            .map(|end| &network.nodes[usize::from(end.node)]);
        nodes.filter(|node| self.outside(node.at.numbers()) < fx!(20)).collect()
    }

    fn markings(&mut self, street: &Street, network: Network<'_>) {
        let (paint, from) = (self.paint_colour(), street.ends[0].setback.number() + fx!(2));
        if self.scale > fx!(1) {
            self.along(
                &street.curve,
                [from, from + street.length.number() - fx!(5)],
                DASH_SPACING,
                fx!(3),
                |scene, pose, _| {
                    scene.slab(pose, fx!(2.6), fx!(0.12), paint);
                },
            );
        }
        for node in self.nodes_of(street, network) {
            if let Some(ring) = node.circle().filter(|ring| ring.radius.number() > fx!(8)) {
                self.disc(node.at.numbers(), ring.radius.number() - fx!(3), self.ambience.land + Colour::hex(0x041008));
            }
            for (arm, &lane) in (0..).zip(&node.arms) {
                let (mouth, signal) = (Pose::of(network.start(lane).mouth), node.aspect(arm, self.moment.time));
                let signal = signal.map(|aspect| match aspect {
                    signals::Aspect::Green => Aspect::Green,
                    signals::Aspect::Amber => Aspect::Amber,
                    signals::Aspect::Red => Aspect::Red,
                });
                if signal.is_some() || node.gives_way(arm) {
                    self.slab(mouth.beside(-LANE_OFFSET).onward(fx!(-0.4)), fx!(0.35), fx!(1.6), paint);
                }
                if let Some(signal) = signal {
                    self.signal(self.flat(mouth.beside(-HALF_WIDTH - fx!(0.7)).at), signal);
                }
            }
        }
    }

    pub(super) fn signal(&mut self, at: Vec2, aspect: Aspect) {
        let tint = match aspect {
            Aspect::Green => Tint::Green,
            Aspect::Amber => Tint::Amber,
            Aspect::Red => Tint::Red,
        };
        self.sketch.glow(Oval::round(at, self.scale * 3), Profile::Halo, tint, ramp(self.scale, fx!(1), fx!(3)) / 2);
        self.sketch.light(at, self.optics.glare(self.scale) * 5 / 4, Vec2::ZERO, tint, fx!(1.6));
    }

    fn street_lamps(&mut self, street: &Street, _: Network<'_>) {
        let count = (street.length.number().to_bits() / LAMP_SPACING.to_bits()).max(1);
        let (spacing, from) = (street.length.number() / count, street.ends[0].setback.number());
        let tint = if street.limit > mps!(10) { Tint::Sodium } else { Tint::Cool };
        self.along(
            &street.curve,
            [from + spacing / 2, from + street.length.number()],
            spacing,
            fx!(16),
            |scene, pose, _| {
                let (level, post) = (scene.evening.level, scene.flat(pose.beside(HALF_WIDTH + fx!(0.4)).at));
                let pool = Oval::round(scene.flat(pose.beside(fx!(1.5)).at), scene.scale * 11);
                scene.sketch.glow(
                    pool,
                    Profile::Halo,
                    tint,
                    mul(level, if tint == Tint::Sodium { fx!(0.33) } else { fx!(0.24) }),
                );
                scene.sketch.light(post, scene.optics.glare(scene.scale) * 5 / 4, Vec2::ZERO, tint, level * 2);
            },
        );
    }
}
