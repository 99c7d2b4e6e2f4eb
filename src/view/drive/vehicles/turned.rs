//! Vehicles that face any way: those beside the side window, and those in a town.

use heapless::Vec;

use super::Placed;
use super::lamps::MARKER_SPACING;
use super::models::Model;
use super::projection::metres;
use crate::math::units::{Metre, Metres, Pixels};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::scenery::lamp::Lamp;
use crate::view::drive::Drive;
use crate::world::lamps::Lamps;
use crate::world::motorway::Vehicle;
use crate::world::vehicle::Body;

/// From the side window along the road, to the middle of the furthest that could show.
const REACH: Metres = metres!(40);
const MOST_ABEAM: usize = 16;

/// Where a vehicle stands, in a level camera's axes.
pub struct Stance {
    pub centre: Vec2<Metre>,
    /// A unit vector.
    pub ahead: Vec2,
    pub ground: Metres,
    pub opacity: Fraction,
}

impl Stance {
    /// Where the eye is from its centre: ahead of it, and to its right.
    pub fn eye(&self) -> Vec2<Metre> {
        Vec2::new(-self.ahead.dot(self.centre), self.ahead.cross(self.centre))
    }

    /// The place that is `offset` from its centre, likewise.
    fn at(&self, offset: Vec2<Metre>) -> Vec2<Metre> {
        self.centre + self.ahead * offset.x - self.ahead.left() * offset.y
    }
}

impl Drive<'_, '_> {
    /// From far to near.
    #[inline(never)]
    pub(in crate::view::drive) fn traffic_abeam(&mut self, eye_x: Metres) {
        let (mut vehicles, mut order) = (self.within(self.journey.ours, REACH), Vec::<&Vehicle, MOST_ABEAM>::new());
        let half_view = self.sketch.screen().corner().x / 2 / self.camera.focal;
        while let Ok(vehicle) = self.take_beyond(&mut vehicles, -REACH) {
            let (centre, size) = (self.centre(vehicle), vehicle.body.size());
            let shows = centre.y.abs() - size.length / 2 < (eye_x - centre.x + size.width) * half_view + metres!(1);
            if centre.x < self.mount.car_x - size.width / 2 && shows {
                let place = order.iter().position(|other| self.centre(other).x > centre.x);
                _ = order.insert(place.unwrap_or(order.len()), vehicle);
            }
        }
        for vehicle in order {
            let (centre, ahead) = (self.centre(vehicle), Vec2::new(Fixed::ONE, Fixed::ZERO));
            let centre = Vec2::new(centre.y, eye_x - centre.x);
            let stance = Stance { centre, ahead, ground: Metres::ZERO, opacity: Fraction::ONE };
            self.turned_vehicle(vehicle.body, Lamps::of(vehicle.body, vehicle.switches, &self.lamps), &stance, None);
        }
    }

    /// With a `blur`, it is only a disc of that radius for each lamp.
    #[inline(never)]
    pub(in crate::view::drive) fn turned_vehicle(
        &mut self,
        body: Body,
        lamps: Lamps,
        stance: &Stance,
        blur: Option<Pixels>,
    ) {
        let (size, eye) = (body.size(), stance.eye());
        let placed =
            &Placed { id: 0, body, lamps, centre: stance.centre, oncoming: eye.x > Metres::ZERO, closing: mps!(0) };
        if blur.is_none() {
            self.turned_body(placed, stance);
        }
        // A lamp shows from in front of it, and a little way round its own corner.
        let distance = eye.x.abs() + eye.y.abs();
        let seen = |end: i32, side: i32| {
            let beyond = eye.x * end - size.length / 2 + (eye.y * side).max(Metres::ZERO) / 2;
            ramp(beyond, Metres::ZERO, distance / 2).roughly_times(stance.opacity)
        };
        // Close up, a lamp's own shape shows, and glare would hide it.
        let glare = ramp(stance.centre.y, metres!(-6), metres!(24));
        let region = self.moment.options.region();
        let mut shine = |lamp: &Lamp, offset: Vec2<Metre>, height: Metres, level: Fraction| {
            let place = stance.at(offset);
            self.standing_lamp(
                &lamp.sized(lamp.size.roughly_times(glare.max(fx!(0.6)))),
                [place.x, place.y, height],
                stance.ground,
                level,
                blur,
            );
        };
        let [spread, height] = Model::of(body).tail_lamp.map(metres);
        let (tail, burning) = if lamps.brake { (Lamp::BRAKE, Fraction::ONE) } else { (Lamp::TAIL, lamps.tail) };
        for (index, side) in [-1, 1].into_iter().enumerate() {
            let (front, rear) =
                (Vec2::new(size.length / 2, size.lamp_spread * side), Vec2::new(-size.length / 2, spread * side));
            shine(
                &Lamp::head(body.bulb()),
                front,
                size.headlamp_height,
                lamps.head[index].roughly_times(seen(1, side)),
            );
            shine(&tail, rear, height, burning.roughly_times(seen(-1, side)));
            if lamps.indicator[index] {
                shine(&Lamp::INDICATOR, front, size.headlamp_height, seen(1, side));
                shine(&Lamp::INDICATOR, rear, height, seen(-1, side));
            }
        }
        if let Some(flash) = lamps.bar {
            shine(&Lamp::bar(flash, region), Vec2::ZERO, size.height + metres!(0.08), stance.opacity);
        }
        let level =
            lamps.tail.roughly_times(stance.opacity).roughly_times(ramp(eye.y.abs(), size.width / 2, size.width));
        for number in 0..if size.markers { size.length.count_of(MARKER_SPACING) } else { 0 } {
            let place =
                Vec2::new(MARKER_SPACING * number + (MARKER_SPACING - size.length) / 2, size.width / 2 * eye.y.sign());
            shine(&Lamp::MARKER.with_halo(fx!(0.6)).sized(fx!(0.7)), place, metres!(1.05), level);
        }
    }
}
