//! Air that is thick enough to be lit: fog, falling snow and spray.

use super::Drive;
use crate::math::units::Metres;
use crate::math::{Fraction, hash, ramp};
use crate::raster::{Oval, Profile, Tint};
use crate::view::drive::camera::Plane;
use crate::view::drive::vehicles::Placed;

const CONE_RANGE: Metres = metres!(190);
const SPRAY_RANGE: Metres = metres!(110);
const BANK_SPACING: Metres = metres!(42);
const BANKS: i32 = 3;

impl Drive<'_, '_> {
    /// How much light the air at `depth` scatters.
    pub(super) fn mistiness(&self, depth: Metres) -> Fraction {
        let climate = &self.moment.climate;
        let thickness = climate.fog.max(climate.snow * fx!(0.4));
        if thickness == Fraction::ZERO { Fraction::ZERO } else { thickness * self.outdoors(depth) }
    }

    /// The air under a lamp that shines down from `height`.
    #[inline(never)]
    pub(in crate::view::drive) fn lit_air(
        &mut self,
        plane: &Plane,
        x: Metres,
        height: Metres,
        tint: Tint,
        level: Fraction,
    ) {
        let mist = self.mistiness(plane.depth);
        if mist == Fraction::ZERO || !(metres!(15)..CONE_RANGE).contains(&plane.depth) {
            return;
        }
        // From beneath a lamp, its cone is all round us and has no edge to be seen.
        let seen = ramp(plane.depth, metres!(15), metres!(36)).min(ramp(plane.depth, CONE_RANGE, metres!(30)));
        let gain = mist * level * seen * self.clarity(plane.depth) * self.moment.climate.darkness;
        let lamp = plane.at(x, height);
        // Light carries further from its lamp in thicker air.
        let reach = height * (fx!(0.7) + mist * fx!(0.6));
        self.sketch.cone(lamp, plane.at(x, height - reach), plane.scale * reach * fx!(0.55), tint, gain * fx!(0.6));
        self.sketch.glow(
            Oval::round(lamp, plane.scale * metres!(3) * mist + self.optics.unit * 3),
            Profile::Halo,
            tint,
            gain * fx!(0.3),
        );
    }

    /// What a vehicle does to the air round it. It comes after the vehicle's body and lamps.
    #[inline(never)]
    pub(in crate::view::drive) fn wake(&mut self, vehicle: &Placed) {
        let climate = &self.moment.climate;
        if climate.fog + climate.rain == Fraction::ZERO {
            return;
        }
        let length = vehicle.body.size().length;
        let (x, depth) = (vehicle.centre.x, vehicle.centre.y - length / 2);
        let (mist, unit) = (self.mistiness(depth), self.optics.unit);
        if (mist == Fraction::ZERO && self.wet == Fraction::ZERO) || !(metres!(3)..metres!(330)).contains(&depth) {
            return;
        }
        let plane = self.camera.plane(depth);
        let clarity = self.clarity(depth) * ramp(depth, metres!(3), metres!(14));
        if mist > Fraction::ZERO && depth > metres!(24) {
            // Its lamps light the fog, which is all that is seen of it at first.
            let (tint, reach) = if vehicle.oncoming { (Tint::White, metres!(3.2)) } else { (Tint::Red, metres!(2.2)) };
            let radius = plane.scale * reach + unit * 3;
            let gain = mist * clarity * ramp(depth, metres!(330), metres!(200)) * ramp(depth, metres!(24), metres!(60));
            let smudge = Oval::upright(plane.at(x, metres!(0.9)), radius, radius * fx!(0.7));
            self.sketch.glow(
                smudge,
                Profile::Halo,
                tint,
                gain * self.optics.halo_gain * plane.shows(metres!(2)) * fx!(0.34),
            );
        }
        if depth < SPRAY_RANGE && length > metres!(8) {
            let thrown = self.wet
                * self.moment.climate.rain
                * self.outdoors(depth)
                * ramp(self.journey.viewer.speed(), mps!(5), mps!(20));
            let gain = thrown * clarity * ramp(depth, SPRAY_RANGE, SPRAY_RANGE / 2);
            for side in [-1, 1] {
                let billow = self.moment.time.wander(u32::from(vehicle.body.style) + (side + 1) as u32, hertz!(3));
                let radius = plane.scale * (metres!(1.5) + metres!(0.5) * billow);
                let plume = Oval::upright(
                    plane.at(x + metres!(1.2) * side, metres!(0.6) + metres!(0.3) * billow),
                    radius,
                    radius * fx!(0.7),
                );
                self.sketch.glow(plume, Profile::Soft, Tint::White, gain * fx!(0.2));
            }
        }
    }

    /// Wisps that lie across the road, and pale as our beam reaches them.
    #[inline(never)]
    pub(super) fn fog_banks(&mut self) {
        if self.moment.climate.fog == Fraction::ZERO {
            return;
        }
        let (last, passed) = self.camera.odometer.last_marker(BANK_SPACING);
        for count in 1..=BANKS {
            let (bits, depth) = (hash(0xf06, last.wrapping_add(count as u32)), BANK_SPACING * count - passed);
            let seen = ramp(depth, metres!(18), metres!(42)).min(ramp(depth, BANK_SPACING * BANKS, BANK_SPACING));
            if seen == Fraction::ZERO {
                continue;
            }
            let (plane, [aside, size]) = (self.camera.plane(depth), [bits, bits >> 16].map(Fraction::from_hash));
            let centre = plane.at(metres!(-20) + metres!(26) * aside, metres!(0.8) + metres!(1.2) * size);
            let wisp = Oval::upright(
                centre,
                plane.scale * (metres!(8) + metres!(6) * size),
                plane.scale * (metres!(1.4) + metres!(1.6) * size),
            );
            let gain = self.mistiness(depth) * self.outdoors(Metres::ZERO) * seen * fx!(0.1);
            self.sketch.glow(wisp, Profile::Soft, Tint::White, gain);
        }
    }
}
