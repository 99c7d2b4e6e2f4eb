//! Lamps, signals, name plates, trees and cars.

use super::frustum::{Frustum, NEAREST, raised};
use super::things::{Post, Thing, Things};
use super::{LAMP_REACH, Street, ground, rough_length};
use crate::math::units::{Metre, Metres, Pixels};
use crate::math::{Fraction, Vec2, lerp, ramp};
use crate::raster::{Colour, LETTER, Oval, Profile, Tint, text_size};
use crate::scenery::lamp::Lamp;
use crate::scenery::{Prop, Stage, trees};
use crate::view::above::town::{Fixture, LAMP_HEIGHT, each_square, is_buried, island, junction_lamp};
use crate::view::drive::vehicles::Stance;
use crate::view::solids::{Gaze, Solids};
use crate::world::lamps::Lamps;
use crate::world::route::Lantern;
use crate::world::streets::signals::Aspect;
use crate::world::town::Car;
use crate::world::town::curve::{Position, unit};
use crate::world::vehicle::{Body, Kind};

const TREE_HEIGHT: Metres = metres!(11);
/// As a share of the picture's range.
const TREE_RANGE: Fraction = fx!(0.65);
const PLATE_RANGE: Metres = metres!(42);
/// From a street's mouth to its plate, and the height of that.
const PLATE_SETBACK: Metres = metres!(9);
const PLATE_HEIGHT: Metres = metres!(2.7);
/// One pixel of the font, on a plate that is close and on one that is far off, where a panel could not show the real size.
const PLATE_DOTS: [Metres; 2] = [metres!(0.022), metres!(0.06)];
/// Between those, the letters keep about one size on the screen.
const PLATE_GROWS: [Metres; 2] = [metres!(5), metres!(17)];
const SIGNAL_HEIGHT: Metres = metres!(3);
const PORCH: Lamp = Lamp::FLOOD.tinted(Tint::Gold).sized(fx!(1.5)).with_halo(fx!(1));

impl Street<'_, '_, '_> {
    fn add_post(&self, things: &mut Things, foot: Position, ground: Metres, facing: Vec2, kind: Post) {
        let (place, facing) = (self.frustum.locate(foot), self.frustum.turn(facing));
        let size =
            [if matches!(kind, Post::Plate(_)) { metres!(4) } else { metres!(1.5) }, ground + LAMP_HEIGHT + metres!(1)];
        things.add_round(&self.frustum, place, size, Thing::Post { place, ground, facing, kind });
    }

    /// First of all, since they light the rest.
    #[inline(never)]
    pub(super) fn gather_lamps(&mut self, things: &mut Things) {
        let (frustum, town) = (self.frustum, self.town);
        let outside = &|place| frustum.outside(frustum.locate(place));
        let mut add = |foot: Position, ground: Metres, road: Position| {
            self.add_post(things, foot, ground, unit(road - foot), Post::Lamp);
            // If there are too many, the furthest light nothing.
            let pool = frustum.locate(foot.lerp(road, fx!(0.3)));
            if let Err(pool) = self.lanterns.push(pool)
                && let Some(furthest) =
                    self.lanterns.iter_mut().max_by_key(|other| other.y).filter(|furthest| furthest.y > pool.y)
            {
                *furthest = pool;
            }
        };
        let network = town.terrain.network;
        town.each_plot_near(
            frustum.bounds(frustum.range),
            LAMP_REACH + metres!(6),
            outside,
            |frontage| frontage.lamps,
            &mut |address, plot| {
                let street = &network.streets[usize::from(address.street)];
                let along = || street.curve.nearest(plot.pose.at, street.mouths()).0 - street.mouths()[0];
                let ground = if street.layer > 0 { ground::height(street, along(), network) } else { Metres::ZERO };
                add(plot.lamp_post(address.number.into()), ground, plot.pose.onward(metres!(2)).at);
            },
        );
        for (_, node) in town.nodes_near() {
            if let Some(post) = junction_lamp(node, network).filter(|&post| outside(post) < LAMP_REACH) {
                add(post, Metres::ZERO, post + (post - node.at));
            }
        }
    }

    #[inline(never)]
    pub(super) fn gather_furniture(&mut self, things: &mut Things) {
        let (network, frustum, time) = (self.network, self.frustum, self.drive.moment.time);
        let shown = frustum.bounds(frustum.range);
        let streets =
            self.town.streets_near(shown, metres!(8)).filter(|(_, street)| !street.is_link && !street.is_tunnel);
        for (index, street) in streets {
            for (number, end) in (0..)
                .zip(street.ends.iter())
                .filter(|(_, end)| frustum.outside(frustum.locate(end.mouth.at)) < metres!(30))
            {
                let (node, ground) = (
                    &network.nodes[usize::from(end.node)],
                    ground::height(street, street.length * i32::from(number), network),
                );
                if let Some((post, aspect)) =
                    self.town.post(Fixture::Signal(index, number), time).zip(node.aspect(end.arm, time))
                {
                    self.add_post(things, post, ground, end.mouth.ahead, Post::Signal(aspect));
                }
                let is_named = street.length > PLATE_SETBACK * 3
                    && node.arms.len() > 2
                    && !self.town.name_of(index.into()).is_empty();
                if is_named && street.layer == 0 && frustum.locate(end.mouth.at).y < PLATE_RANGE + PLATE_SETBACK * 2 {
                    let post = street
                        .centre(number.into(), PLATE_SETBACK + end.keep_clear)
                        .beside(street.half_width() + metres!(1));
                    self.add_post(things, post.at, Metres::ZERO, -post.ahead, Post::Plate(index));
                }
            }
            for post in (0..2).map_while(|side| self.town.post(Fixture::Beacon(index, side), time)) {
                self.add_post(things, post, Metres::ZERO, frustum.eye.ahead, Post::Beacon);
            }
        }
        if let Some(porch) = self.town.porch {
            // It is drawn after the wall that it is on.
            let place = frustum.locate(porch);
            if things.shows(&frustum, place, [metres!(3), metres!(3)]) {
                let post = Thing::Post { place, ground: Metres::ZERO, facing: frustum.eye.ahead, kind: Post::Porch };
                things.add_anyway((rough_length(place) - metres!(4)).max(Metres::ZERO), post);
            }
        }
        if self.blur.is_none() {
            self.gather_trees(things);
        }
    }

    #[inline(never)]
    fn gather_trees(&mut self, things: &mut Things) {
        let (placement, network) = (self.town.placement, self.network);
        let frustum = &self.frustum.within(self.frustum.range * TREE_RANGE);
        let mut add = |place: Position, size: Fraction, bits: u32| {
            let (place, height) = (frustum.locate(place), TREE_HEIGHT * size);
            things.add_round(frustum, place, [height * fx!(0.45), height], Thing::Tree { place, height, bits });
        };
        let mut bounds = frustum.bounds(frustum.range);
        bounds = bounds
            .including(bounds.low - Vec2::new(metres!(5), metres!(5)))
            .including(bounds.high + Vec2::new(metres!(5), metres!(5)));
        each_square(bounds, &mut |square| {
            let middle = Vec2::new(metres!(8) * square[0] + metres!(4), metres!(8) * square[1] + metres!(4));
            if frustum.outside(frustum.locate(middle)) < metres!(11) && placement.woods.grows(placement.cleared, square)
            {
                let tree = placement.woods.candidate(square);
                add(tree.place, tree.size, tree.bits);
            }
        });
        for (_, node) in self.town.nodes_near().filter(|(_, node)| island(node, network).is_some()) {
            add(node.at, fx!(0.75), placement.seed);
        }
    }

    #[inline(never)]
    pub(super) fn gather_cars(&mut self, things: &mut Things) {
        for (index, car) in (0..).zip(self.town.cars).filter(|(_, car)| car.id != self.rider.id) {
            let place = self.frustum.locate(car.position());
            let is_buried = self.network.street(car.lane).is_tunnel
                && !self.is_underground()
                && is_buried(self.network.node_after(car.lane), self.network);
            if !is_buried && self.frustum.outside(place) < metres!(8) {
                let top = ground::height_of(car, self.network, Metres::ZERO) + car.body.size().height + metres!(1);
                things.add_round(&self.frustum, place, [car.half_length() + metres!(2), top], Thing::Car(index));
            }
        }
    }

    #[inline(never)]
    pub(super) fn car(&mut self, car: &Car) {
        let (lag, network) = (self.drive.moment.lag, self.network);
        let motion = car.rewound(lag);
        let centre = self.frustum.locate(motion.position);
        let mut opacity = car.opacity().roughly_times(Frustum::presence(centre.y, self.frustum.range));
        if network.street(car.lane).layer != network.street(self.rider.lane).layer && car.crossing.is_none() {
            // A short bridge does not rise far enough to keep the two apart.
            opacity = opacity.roughly_times(ramp(rough_length(centre), metres!(3), metres!(5)));
        }
        let (ahead, ground) =
            (self.frustum.turn(Vec2::towards(motion.heading)), ground::height_of(car, network, car.speed() * lag));
        self.vehicle(
            car.body,
            Lamps::of(car.body, car.switches, &self.drive.lamps),
            &Stance { centre, ahead, ground, opacity },
        );
    }

    pub(super) fn parked_car(&mut self, centre: Vec2<Metre>, ahead: Vec2, bits: u32) {
        let body = Body { kind: Kind::Car, style: (bits >> 16) as u8, wiring: u8::MAX };
        let opacity = Frustum::presence(centre.y, self.frustum.range / 2);
        self.vehicle(body, Lamps::default(), &Stance { centre, ahead, ground: Metres::ZERO, opacity });
    }

    fn vehicle(&mut self, body: Body, lamps: Lamps, stance: &Stance) {
        if stance.opacity > Fraction::ZERO {
            let lit = self.light_at(stance.centre);
            let sky = core::mem::replace(&mut self.drive.atmosphere.light, lit);
            self.drive.turned_vehicle(body, lamps, stance, self.blur);
            self.drive.atmosphere.light = sky;
        }
    }

    #[inline(never)]
    pub(super) fn tree(&mut self, place: Vec2<Metre>, height: Metres, bits: u32) {
        let (model, greens) =
            if bits >> 28 & 3 == 0 { (&trees::CONIFER, trees::EVERGREEN) } else { (&trees::OAK, trees::BROADLEAF) };
        let (conditions, lit) = (&self.drive.conditions(), self.light_at(place));
        let mut prop = Prop::new(model, place.x);
        prop.stretched([height / 13, height / 10, height / 10]).seeded(bits);
        trees::dress(&mut prop, greens, conditions);
        let opacity = Frustum::presence(place.y, self.frustum.range * TREE_RANGE);
        let (distance, detail) = (place.y.max(Metres::ZERO) * self.drive.foreshortening * 2, self.drive.moment.detail);
        let sky = core::mem::replace(&mut self.drive.atmosphere.light, lit.times(fx!(0.8)));
        let camera = &mut *self.drive;
        Solids { camera, conditions, gaze: Gaze::Ahead, smear: Metres::ZERO, distance, opacity, detail }.add(
            place.y,
            &prop,
            Fraction::ONE,
        );
        self.drive.atmosphere.light = sky;
    }

    /// The streak in a wet road, under a lamp that is `height` above the `ground`.
    #[inline(never)]
    pub(super) fn reflection(
        &mut self,
        place: Vec2<Metre>,
        ground: Metres,
        lamp: &Lamp,
        height: Metres,
        level: Fraction,
    ) {
        let lamps = self.drive.lamp_plane(self.drive.camera.plane(place.y).raised(ground), mps!(0));
        self.drive.reflect(&lamps, lamp, &self.drive.image(&lamps, place.x, height, level), height);
    }

    #[inline(never)]
    pub(super) fn post(&mut self, place: Vec2<Metre>, ground: Metres, facing: Vec2, kind: Post) {
        if place.y < NEAREST * 2 || place.x.abs() > place.y * 2 {
            return;
        }
        let (presence, night) = (Frustum::presence(place.y, self.frustum.range), self.drive.lamps.level);
        let (scale, light) = (self.frustum.scale(place.y), self.light_at(place));
        let steel = self.drive.style.ink(self.drive.hazed(Colour::hex(0x484c54).under(light), place.y), Colour::WHITE);
        let frustum = self.frustum;
        let at = |aside: Metres, up: Metres| frustum.project([place.x + aside, place.y, ground + up.min(place.y * 2)]);
        let is_sharp = self.blur.is_none();
        let pole = |street: &mut Self, height: Metres, presence: Fraction| {
            if is_sharp {
                street.drive.sketch.block(
                    at(metres!(-0.06), Metres::ZERO),
                    at(metres!(0.06), height),
                    [steel; 2],
                    presence,
                );
            }
        };
        let shine = |street: &mut Self, lamp: &Lamp, place: Vec2<Metre>, height: Metres, level: Fraction| {
            street.drive.standing_lamp(lamp, raised(place, height), ground, level.roughly_times(presence), street.blur);
        };
        match kind {
            Post::Lamp => {
                pole(self, LAMP_HEIGHT, presence);
                let head = place + facing * metres!(1.2);
                if head.y > LAMP_HEIGHT / 2 && is_sharp {
                    let tip = frustum.project(raised(head, ground + LAMP_HEIGHT + metres!(0.2)));
                    self.drive.sketch.line(at(Metres::ZERO, LAMP_HEIGHT), tip, scale * metres!(0.1), steel, presence);
                }
                shine(self, &Lamp::street(Lantern::Sodium).sized(fx!(1.3)), head, LAMP_HEIGHT, night);
            }
            Post::Beacon => {
                pole(self, metres!(2.5), presence);
                let swell = ramp(self.drive.lamps.time.phase(hertz!(0.7)).sin(), fx!(-0.5), fx!(0.5));
                let level = if self.drive.lamps.calm { fx!(0.6) } else { fx!(0.15) + swell * fx!(0.7) };
                shine(self, &Lamp::INDICATOR, place, metres!(2.6), level);
            }
            Post::Porch => {
                let pool = Oval::upright(at(Metres::ZERO, metres!(1.6)), scale * metres!(2.4), scale * metres!(2.2));
                self.drive.sketch.glow(pool, Profile::Soft, Tint::Gold, presence * night * fx!(0.3));
                shine(self, &PORCH, place, metres!(2.4), night.max(fx!(0.5)));
            }
            Post::Signal(aspect) => {
                pole(self, SIGNAL_HEIGHT, presence);
                if is_sharp {
                    let [top, foot] = [
                        at(metres!(-0.22), SIGNAL_HEIGHT + metres!(0.6)),
                        at(metres!(0.22), SIGNAL_HEIGHT - metres!(0.6)),
                    ];
                    self.drive.sketch.block(top, foot, [self.drive.hazed(Colour::hex(0x08080a), place.y); 2], presence);
                }
                let (tint, up) = match aspect {
                    Aspect::Red => (Tint::Red, 1),
                    Aspect::Amber => (Tint::Amber, 0),
                    Aspect::Green => (Tint::Green, -1),
                };
                let facing = ramp(-facing.dot(place), rough_length(place) / 4, rough_length(place) * 3 / 4);
                shine(
                    self,
                    &Lamp::BRAKE.tinted(tint).sized(fx!(1.05)),
                    place,
                    SIGNAL_HEIGHT + metres!(0.36) * up,
                    facing,
                );
            }
            Post::Plate(street) if is_sharp => {
                let presence = Frustum::presence(place.y, PLATE_RANGE);
                pole(self, PLATE_HEIGHT, presence);
                let dot = lerp(PLATE_DOTS[0], PLATE_DOTS[1], ramp(place.y, PLATE_GROWS[0], PLATE_GROWS[1]));
                let (name, size) = (self.town.name_of(street.into()), (scale * dot).number());
                let letters = text_size(name);
                let half = (letters + Vec2::new(pixels!(3), Pixels::ONE)) * (size / 2);
                let (middle, white) = (at(Metres::ZERO, PLATE_HEIGHT), light.lerp(Colour::WHITE, fx!(0.55)));
                let [face, ink] = self.town.streets.plate.map(|paint| Colour::hex(paint).under(white));
                let [face, ink] = [self.drive.style.ink(face, white), self.drive.style.ink(ink, Colour::BLACK)];
                self.drive.sketch.block(middle - half, middle + half, [self.drive.hazed(face, place.y); 2], presence);
                let legible = ramp(size, fx!(0.45), fx!(0.62)).roughly_times(presence);
                self.drive.sketch.text(
                    middle - half + Vec2::new(pixels!(2), letters.y - LETTER.y + pixels!(0.5)) * size,
                    size,
                    name,
                    ink,
                    legible,
                );
            }
            Post::Plate(_) => {}
        }
    }
}
