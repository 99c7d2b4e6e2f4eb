//! Snowy peaks on the horizon.

use super::Drive;
use crate::math::units::{Pixel, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp, smoothstep};
use crate::raster::{Colour, Fill};

/// There are two to the power of this in a whole turn.
const PEAK_DOUBLINGS: u32 = 5;
const SNOW: Colour = Colour::hex(0xf4f8ff);
/// What snow catches even on the darkest night.
const STARLIGHT: Colour = Colour::hex(0x404860);
const ROCK: Colour = Colour::hex(0x586078);

/// A face's corners, across and down from the summit in 64ths of the height. No row crosses a face twice.
type Face = &'static [[i8; 2]];

/// Two kinds of peak: the rock, the snow in shade, and two snowfields in the light.
static PEAKS: [[Face; 4]; 2] = [
    [
        &[[-96, 64], [-50, 34], [-31, 17], [-17, 14], [0, 0], [11, 11], [24, 15], [42, 32], [92, 64]],
        &[[0, 0], [11, 11], [24, 15], [42, 32], [47, 44], [22, 33], [-4, 28], [-8, 12]],
        &[[0, 0], [4, 11], [-1, 19], [6, 29], [3, 42], [-10, 27], [-17, 14]],
        &[[-17, 14], [-21, 25], [-35, 30], [-55, 44], [-45, 29], [-31, 17]],
    ],
    [
        &[[-90, 64], [-44, 30], [-20, 18], [-9, 3], [0, 0], [17, 7], [27, 21], [52, 28], [100, 64]],
        &[[0, 0], [17, 7], [27, 21], [52, 28], [58, 39], [30, 36], [-14, 27], [-9, 3]],
        &[[0, 0], [-1, 12], [-9, 20], [-14, 32], [-40, 42], [-33, 25], [-20, 18], [-9, 3]],
        &[[17, 7], [19, 22], [27, 33], [24, 45], [11, 30], [8, 17]],
    ],
];

impl Drive<'_, '_> {
    /// `left` is the direction of the screen's left edge. They have `risen` so far from row `foot`.
    #[inline(never)]
    pub(super) fn peaks(&mut self, left: Turns, per_column: Turns, [foot, ground_top]: [Pixels; 2], risen: Fraction) {
        let (air, unit, clip) = (&self.atmosphere, self.optics.unit, self.sketch.clip);
        let light = air.light + air.sunlight.times(fx!(0.3)) + STARLIGHT.times(self.lamps.level * self.fairness());
        let lost = ramp(air.visibility, metres!(1500), metres!(450));
        let snow = SNOW.under(light).lerp(air.haze, lost);
        let rock = ROCK.under(light).lerp(air.sky[1], fx!(0.3)).times(fx!(0.85)).lerp(air.haze, lost);
        let shade = rock.lerp(snow, fx!(0.3));
        // A foot as pale as the haze is lost against a sunset, and leaves the snow afloat.
        let base = air.hills.lerp(rock, fx!(0.4)).lerp(air.haze, lost);
        let colours = [[rock, base], [shade; 2], [snow, shade], [snow, shade]];

        self.sketch.clip.bottom = clip.bottom.min(ground_top.to_int());
        let shift = 32 - PEAK_DOUBLINGS;
        let count = ((per_column.0 * self.sketch.screen().width() as u32) >> shift) + 4;
        // Every other one stands behind its neighbours, and is taller.
        for (rank, least) in [(0, fx!(54)), (1, fx!(36))] {
            let peaks = (0..count).map(|count| ((left.0 >> shift) + count).wrapping_sub(2) << shift);
            for peak in peaks.filter(|peak| (peak >> shift) % 2 == rank) {
                let bits = hash(self.moment.options.seed, peak);
                let turn = Turns(peak.wrapping_add(bits >> PEAK_DOUBLINGS)) - left;
                let x = Pixels::from_bits((turn.0 as i32 / (per_column.0 >> 8) as i32) << 8);
                let down = unit * (least + Fraction::from_hash(bits) * 24) / 64;
                let step = Vec2::new(down * (fx!(0.7) + Fraction::from_hash(bits >> 8) / 2), down);
                let level = foot + unit * 3 + (x - self.camera.vanishing.x) * self.camera.tilt;
                let summit = Vec2::new(x, level - down * 64 * smoothstep(risen));
                self.peak(&PEAKS[bits as usize % PEAKS.len()], summit, step, &colours);
            }
        }
        self.sketch.clip = clip;
    }

    /// `step` is a 64th of its size.
    #[inline(never)]
    fn peak(&mut self, faces: &[Face; 4], summit: Vec2<Pixel>, step: Vec2<Pixel>, colours: &[[Colour; 2]; 4]) {
        for (face, &colours) in faces.iter().zip(colours) {
            let mut corners = heapless::Vec::<_, 9>::new();
            for &[across, down] in *face {
                _ = corners.push(summit + Vec2::new(step.x * i32::from(across), step.y * i32::from(down)));
            }
            if self.style.is_line_drawing() {
                self.sketch.polygon(&corners, &Fill::solid(Colour::BLACK));
                for &[from, to] in corners[1..corners.len() - 1].array_windows() {
                    self.sketch.line(from, to, Pixels::ONE, Colour::WHITE, Fixed::ONE);
                }
                return;
            }
            self.sketch.polygon(&corners, &Fill::shaded(colours, Fraction::ONE));
        }
    }
}
