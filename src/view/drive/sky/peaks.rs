//! Snowy peaks on the horizon.

use super::Drive;
use crate::math::units::Pixels;
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp};
use crate::raster::{Colour, Fill};

/// There are two to the power of this in a whole turn.
const PEAK_DOUBLINGS: u32 = 5;
const SNOW: Colour = Colour::hex(0xf4f8ff);
/// What snow catches even on the darkest night.
const STARLIGHT: Colour = Colour::hex(0x2c3858);
const ROCK: Colour = Colour::hex(0x505c74);

/// The faces of one peak, from the back: its rock, its snow in shade, and its snow in the light.
/// Corners are across and down from its summit, in 64ths of its height. No row crosses a face twice.
static FACES: [&[[i8; 2]]; 4] = [
    &[[0, 0], [13, 13], [22, 15], [38, 33], [84, 64], [-84, 64], [-42, 36], [-24, 17], [-13, 14]],
    &[[0, 0], [13, 13], [22, 15], [38, 33], [41, 42], [17, 27], [0, 22]],
    &[[0, 0], [5, 14], [1, 22], [12, 46], [-7, 28], [-13, 14]],
    &[[0, 0], [-8, 24], [-27, 31], [-46, 44], [-24, 17], [-13, 14]],
];

impl Drive<'_, '_> {
    /// `left` is the direction of the screen's left edge. They stand on row `level`, and have `risen` so far.
    #[inline(never)]
    pub(super) fn peaks(&mut self, left: Turns, per_column: Turns, level: Pixels, risen: Fraction) {
        let (air, unit) = (self.atmosphere, self.optics.unit);
        let lost = ramp(air.visibility, metres!(1500), metres!(450));
        let light = air.light + air.sunlight.times(fx!(0.4)) + STARLIGHT.times(self.lamps.level * self.fairness());
        let foot = air.hills.lerp(air.haze, fx!(0.5));
        let (snow, rock) = (SNOW.under(light), ROCK.under(light).lerp(air.sky[1], fx!(0.35)));
        let shade = snow.lerp(air.sky[0].lerp(rock, fx!(0.5)), fx!(0.6));
        let colours = [[rock, foot], [shade, shade], [snow, snow], [snow, snow.lerp(shade, fx!(0.6))]];

        let shift = 32 - PEAK_DOUBLINGS;
        let count = ((per_column.0 * self.sketch.screen().width() as u32) >> shift) + 4;
        // Every other one stands behind its neighbours, and is taller.
        for rank in 0..2 {
            for peak in (0..count).map(|count| ((left.0 >> shift) + count).wrapping_sub(1) << shift) {
                if (peak >> shift) % 2 != rank {
                    continue;
                }
                let bits = hash(self.moment.options.seed, peak);
                let turn = Turns(peak.wrapping_add(bits >> (PEAK_DOUBLINGS + 1))) - left;
                let x = Pixels::from_bits((turn.0 as i32 / (per_column.0 >> 8) as i32) << 8);
                let height = unit * (Fixed::from_int(48 - 16 * rank as i32) + Fraction::from_hash(bits) * 24);
                let step = Vec2::new(height / 64 * (fx!(0.8) + Fraction::from_hash(bits >> 8) / 2), height / 64);
                let summit = Vec2::new(x, level - height * risen + (x - self.camera.vanishing.x) * self.camera.tilt);
                for (face, colours) in FACES.iter().zip(colours) {
                    let mut corners = heapless::Vec::<_, 9>::new();
                    for &[across, down] in *face {
                        _ = corners.push(summit + Vec2::new(step.x * i32::from(across), step.y * i32::from(down)));
                    }
                    let colours = colours.map(|colour| colour.lerp(air.haze, lost));
                    self.sketch.polygon(&corners, &Fill::shaded(colours, Fraction::ONE));
                }
            }
        }
    }
}
