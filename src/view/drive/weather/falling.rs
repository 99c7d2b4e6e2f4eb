//! Snow and rain in the air. Each flake or drop has a place in a box ahead of us, which wraps on every side.

use super::Drive;
use crate::math::units::{Metre, Metres, MetresPerSecond, Pixel, PixelsPerMetre, Seconds};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp};
use crate::raster::{Colour, Tint};
use crate::view::drive::camera::NEAREST;
use crate::view::drive::mount::EYE_HEIGHT;
use crate::view::solids::Gaze;

/// The box's width and height, and its length.
const SIDES: Vec2<Metre> = Vec2::new(metres!(12), metres!(6));
const LENGTH: Metres = metres!(16);
/// The eye smears them over more than a frame.
const SHUTTER: Seconds = seconds!(1.0 / 50.0);

const FLAKE: Colour = Colour::hex(0xf4f0ec);

/// One kind of thing that falls.
struct Fall {
    /// How many are in the box. Those that are last to join are faint, so that none pops in.
    count: Fixed,
    /// To the right, and down.
    velocity: [MetresPerSecond; 2],
    /// How far each wanders from side to side.
    flutter: Metres,
}

/// A flake or a drop that is in view.
struct Mote {
    at: Vec2<Pixel>,
    /// How far it moves while the shutter is open.
    trail: Vec2<Pixel>,
    scale: PixelsPerMetre,
    level: Fraction,
}

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn snowfall(&mut self) {
        let plenty = self.optics.unit.number().clamp(fx!(0.3), fx!(2));
        let fall = Fall {
            count: self.moment.climate.snow * plenty * 330,
            velocity: [mps!(0.7), mps!(1.3)],
            flutter: metres!(0.12),
        };
        self.scatter(&fall, |drive, mote| {
            let radius = mote.scale.roughly_times(metres!(0.01)).min(drive.optics.unit)
                + (drive.optics.unit * fx!(0.6)).max(pixels!(0.6));
            if !drive.style.is_fine {
                // At a pixel or two wide, a line looks the same as a soft streak and costs a third as much.
                let half =
                    mote.trail + Vec2::new(pixels!(0), if mote.trail.y < pixels!(0) { -radius } else { radius } / 2);
                let opacity = mote.level.roughly_times(fx!(0.85)).roughly_times(drive.style.mote_gain);
                return drive.sketch.line(mote.at - half, mote.at + half, radius, FLAKE, opacity);
            }
            // A flake is so bright in the beam that being drawn out hardly dims it.
            let drawn_out = (mote.trail.x.abs() + mote.trail.y.abs()) / drive.optics.unit.max(pixels!(1));
            let gain = mote.level.roughly_times(fx!(1.3) + drawn_out / 4);
            drive.sketch.light(mote.at, radius, mote.trail, Tint::White, gain);
        });
    }

    /// Light rain shows only on the glass and on the road.
    #[inline(never)]
    pub(super) fn rainfall(&mut self) {
        let climate = &self.moment.climate;
        let count =
            (ramp(climate.rain, fx!(0.5), fx!(1)) * 60 + climate.storm * 120) * self.optics.unit.number().min(fx!(2));
        self.scatter(&Fall { count, velocity: [mps!(3), mps!(11)], flutter: Metres::ZERO }, |drive, mote| {
            let colour = drive.atmosphere.light + Colour::hex(0x707880);
            let width = mote.scale.roughly_times(metres!(0.008)).min(drive.optics.unit) + drive.optics.unit / 3;
            drive.sketch.line(mote.at - mote.trail, mote.at + mote.trail, width, colour, mote.level * fx!(0.4));
        });
    }

    #[inline(never)]
    fn scatter(&mut self, fall: &Fall, draw: fn(&mut Self, &Mote)) {
        if fall.count == Fixed::ZERO {
            return;
        }
        let count = fall.count * ((Fraction::ONE + self.moment.detail) >> 1);
        let (time, camera, corner) = (self.moment.time, &self.camera, self.sketch.screen().corner());
        let (vanishing, focal, handedness) = (camera.vanishing, camera.plain_focal, camera.handedness);
        // A stand looks down, through the air that a passenger sees above the horizon.
        let vanishing = if self.mount.is_standing() { Vec2::new(corner.x / 2, corner.y * fx!(0.8)) } else { vanishing };
        let mut blown = time.phase(fall.velocity[0] / SIDES.x) - Turns::of(camera.eye_x / SIDES.x);
        let fallen = time.phase(fall.velocity[1] / SIDES.y);
        let travelled = |length: Metres| camera.odometer.phase(Turns(u32::MAX / length.to_int() as u32));
        let (mut passed, mut sideways) = (travelled(LENGTH), fall.velocity[0]);
        if let Gaze::Aside { .. } = self.mount.gaze {
            (passed, blown, sideways) = (Turns(0), blown - travelled(SIDES.x), sideways - self.mount.speed / 2);
        }
        let (fluttered, nearer) = (time.phase(hertz!(0.5)), self.speed * SHUTTER);
        let moved = Vec2::new(sideways * SHUTTER * handedness, fall.velocity[1] * SHUTTER);
        for number in 0..count.ceil().to_int() {
            let bits = hash(0x5a0, number as u32);
            let [aside, down, along] =
                [Turns(bits) + blown, Turns(bits << 10) + fallen, Turns(bits << 20) - passed].map(Turns::fraction);
            let depth = NEAREST + LENGTH.roughly_times(along);
            let x = SIDES.x.roughly_times(aside - fx!(0.5));
            let y = EYE_HEIGHT - SIDES.y.roughly_times(Fraction::ONE - down);
            if x.abs() > depth || -y > depth {
                continue;
            }
            let scale = focal / depth;
            let x = x + fall.flutter.roughly_times((fluttered + Turns(bits << 5)).sin());
            let offset = Vec2::new(x * scale * handedness, y * scale);
            let at = vanishing + offset;
            if !(-corner.x / 16..corner.x + corner.x / 16).contains(&at.x)
                || !(-corner.y / 16..corner.y).contains(&at.y)
            {
                continue;
            }
            // Each fades towards the box's sides.
            let inside = [(Fraction::ONE - along) * 3 / 2, along * 16, down * 8, (fx!(0.5) - aside.dist(fx!(0.5))) * 8];
            let level = inside.into_iter().fold(Fraction::ONE.min(count - Fixed::from_int(number)), Ord::min);
            let trail = (offset * (nearer / depth) + moved * scale) * fx!(0.5);
            draw(self, &Mote { at, trail, scale, level: level.roughly_times(self.outdoors(depth)) });
        }
    }
}
