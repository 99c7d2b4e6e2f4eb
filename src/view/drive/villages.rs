//! The lights of villages, which slide past the side window in layers when there is little else to see.

use super::{ABEAM, Drive};
use crate::math::units::{Metres, Pixels};
use crate::math::{Fixed, Fraction, Vec2, hash, lerp, ramp};
use crate::raster::{Oval, Profile, Tint};
use crate::scenery::bodies;
use crate::scenery::places::{Ground, Scenery};

/// From far to near. Each has a village in every length of road that is half as long as it is far off.
const DEPTHS: [Metres; 3] = [metres!(760), metres!(440), metres!(250)];
/// They lie on a plain this far below the road, or they would all be on the horizon.
const PLAIN: Metres = metres!(-7);
const HOUSE_HEIGHT: Metres = metres!(20);
const TINTS: [Tint; 8] =
    [Tint::Sodium, Tint::Sodium, Tint::Sodium, Tint::Gold, Tint::Warm, Tint::Warm, Tint::Cool, Tint::Amber];

/// For one of a town's lights: how far aside it is, from −1 to 1 and mostly near the middle; how high; and how bright.
pub(super) fn scattered(bits: u32) -> [Fixed; 3] {
    let [a, b, up, bright] = [0, 7, 14, 21].map(|shift| Fraction::from_bits((bits >> shift & 127) as i32) * 512);
    [a + b - Fixed::ONE, up, bright]
}

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn villages(&mut self) {
        if self.lamps.level == Fraction::ZERO || self.style.is_line_drawing() {
            return;
        }
        let half_view = self.sketch.screen().corner().x / 2 / self.camera.focal;
        for (layer, depth) in (0..).zip(DEPTHS) {
            let spacing = depth / 2;
            let reach = (depth * half_view + spacing).min(ABEAM);
            let (last, passed) = self.mount.place.last_marker(spacing);
            let either_way = reach.count_of(spacing) + 1;
            for count in -either_way..=either_way {
                let bits = hash(self.moment.options.seed ^ 0x7111 ^ layer, last.wrapping_add_signed(count));
                let along = spacing * count - passed;
                let level = ramp(along.abs(), reach, reach - spacing / 4) * self.lamps.level * self.clarity(depth / 2);
                // The nearer layers are emptier.
                if bits % 8 > layer * 2 && level > Fraction::ZERO {
                    let there = self.stretches.iter().find(|stretch| stretch.held || stretch.span().contains(&along));
                    let is_on_a_shore = match there.map(|there| Scenery::of(there).ground) {
                        Some(Ground::Fields | Ground::Grass | Ground::Valley) => false,
                        Some(ground @ (Ground::Paving | Ground::Shore)) if layer < 2 => ground == Ground::Shore,
                        _ => continue,
                    };
                    self.village(bits, along, depth, level, is_on_a_shore);
                }
            }
        }
    }

    /// One that `is_on_a_shore` stands on a headland across a bay, which mirrors it.
    #[inline(never)]
    fn village(&mut self, bits: u32, along: Metres, depth: Metres, level: Fraction, is_on_a_shore: bool) {
        let (plane, unit) = (self.camera.plane(depth), self.optics.unit);
        let size = lerp(fx!(0.45), fx!(1), Fraction::from_hash(hash(bits, 0)).squared());
        let half_length = depth / 4 * size;
        let ground = if is_on_a_shore { Metres::ZERO } else { PLAIN };
        let middle = plane.at(along, ground);
        if is_on_a_shore {
            let [top, foot] = [(-1, HOUSE_HEIGHT * 3 / 2), (1, ground)]
                .map(|(end, z)| plane.at(along + half_length * end * 3 / 2, z));
            let land = self.hazed(self.atmosphere.land, depth);
            self.sketch.silhouette(&bodies::HILL.outlines[0], top, foot, [land; 2], (level * 3).min(Fraction::ONE));
        }
        let air =
            Oval::upright(middle - Vec2::new(Pixels::ZERO, unit * 3), half_length * plane.scale, unit * size * 17);
        self.sketch.glow(air, Profile::Soft, Tint::Sodium, level * size * fx!(0.34));
        let radius = unit * (fx!(1.05) + metres!(170) / depth);
        for house in 1..(size * 24).to_int() as u32 {
            let bits = hash(bits, house);
            let [aside, up, bright] = scattered(bits);
            let at = plane.at(along + half_length * aside, ground + HOUSE_HEIGHT * up.squared());
            let gain = (fx!(0.7) + bright.squared()).roughly_times(level);
            let tint = TINTS[bits as usize >> 29];
            self.sketch.light(at, radius, Vec2::ZERO, tint, gain);
            if is_on_a_shore && house % 3 == 0 {
                let (top, length) = (Vec2::new(at.x, middle.y + unit), unit * (fx!(14) + bright * 30));
                self.sketch.streak(top, radius * 2, length, self.moment.time.phase(hertz!(0.1)), tint, gain / 3);
            }
        }
    }
}
