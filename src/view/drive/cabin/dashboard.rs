//! The `cabin` view: the road over the dashboard, from the passenger's seat.

use super::trim::{AMBIENT_STRIP, Spot, Trim};
use super::{Drive, Surroundings};
use crate::math::units::{Metres, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::{Bounds, Colour, Fill};

/// The top of the dashboard where it is lowest, and what is below the screen's foot on a round one.
const SILL: i16 = 56;
const FLOOR: i16 = -16;
const TOP_EDGE: [Spot; 6] = [[-161, SILL], [-120, 61], [-60, 65], [0, 66], [80, 65], [161, 60]];
const TOP: [Spot; 8] =
    [TOP_EDGE[0], TOP_EDGE[1], TOP_EDGE[2], TOP_EDGE[3], TOP_EDGE[4], TOP_EDGE[5], [161, 30], [-161, 16]];
const STRIP: [Spot; 5] = [[-161, 22], [-120, 30], [-80, 34], [-20, 36], [161, 36]];
const FACE: [Spot; 7] = [STRIP[0], STRIP[1], STRIP[2], STRIP[3], STRIP[4], [161, FLOOR], [-161, FLOOR]];
/// The hood over the dials.
const COWL_EDGE: [Spot; 7] = [[40, 56], [52, 67], [72, 74], [106, 77], [140, 74], [162, 66], [174, 54]];
const COWL: [Spot; 9] = [
    COWL_EDGE[0],
    COWL_EDGE[1],
    COWL_EDGE[2],
    COWL_EDGE[3],
    COWL_EDGE[4],
    COWL_EDGE[5],
    COWL_EDGE[6],
    [178, FLOOR],
    [42, FLOOR],
];
const BINNACLE: [Spot; 6] = [[56, 14], [58, 56], [80, 67], [134, 67], [158, 56], [160, 14]];
/// Drawn to fill the screen: the pillar on our side, and the roof.
const PILLAR: [Spot; 4] = [[-161, 241], [-157, 241], [-138, 40], [-161, 40]];
const ROOF: [Spot; 5] = [[-161, 241], [161, 241], [161, 231], [0, 236], [-161, 231]];
/// From the top of the screen.
const MIRROR: [Spot; 2] = [[46, -40], [128, -14]];
const STALK: [Spot; 4] = [[82, 0], [92, 0], [91, -15], [83, -15]];

impl Drive<'_, '_> {
    pub(in crate::view::drive) fn look_over_the_dashboard(&mut self) {
        self.look_over(self.trim(Fraction::ZERO).at([0, SILL]).y);
    }

    /// And all else that is round the windscreen.
    #[inline(never)]
    pub(in crate::view::drive) fn dashboard(&mut self, around: &Surroundings<'_>) {
        let shelter = self.shelter(Metres::ZERO);
        let (trim, wide) = (&self.trim(shelter), &self.wide_trim(shelter));
        self.sketch.moving = false;
        let (frame, screen) = (&self.framing_trim(shelter), self.sketch.screen());
        if !screen.is_round() && !trim.is_line_drawing {
            frame.panel(self.sketch, &PILLAR, 0, [0x181a1e, 0x24262a]);
            frame.edge(self.sketch, &PILLAR[1..3], fx!(0.8), frame.lit(0xa08060));
            frame.panel(self.sketch, &ROOF, 0, [0x101114; 2]);
        }
        self.sketch.set_viewport(Bounds::ALL);
        wide.panel(self.sketch, &TOP, 0, [0x50535c, 0x24262c]);
        wide.edge(self.sketch, &TOP_EDGE, fx!(1), wide.lit(0xd0b090));
        // It keeps above the radio, whose letters are slow to paint again.
        self.lamplight(around, wide, [[0, 57], [-140, 55]], [74, 7]);
        wide.panel(self.sketch, &FACE, 0, [0x1c1e24, 0x08080a]);
        if !trim.is_line_drawing {
            self.light_strip(wide, &STRIP[..4]);
            self.vent(trim, -84);
        }
        trim.panel(self.sketch, &COWL, 0, [0x3c3e46, 0x0c0c10]);
        trim.edge(self.sketch, &COWL_EDGE, fx!(1), trim.lit(0xd0b090));
        trim.fill(self.sketch, &BINNACLE, 12, &Fill::solid(Colour::BLACK));
        self.dials(trim);
        let has_words = self.radio(trim, around.street);

        // A round screen has no corner to hang it in.
        let shift = if screen.is_round() { Vec2::new(-trim.steps.x * 62, trim.length(8)) } else { Vec2::ZERO };
        let overhang = (trim.length(MIRROR[1][0] + 8) - screen.corner().x / 2).max(Pixels::ZERO);
        let inwards = if screen.is_round() { Pixels::ZERO } else { overhang * self.mount.handedness };
        let roof = &Trim { origin: Vec2::new(trim.origin.x - inwards, Pixels::ZERO) + shift, ..*trim };
        roof.panel(self.sketch, &STALK.map(|[x, up]| [x, if up == 0 { 9 } else { up }]), 0, [0x101114; 2]);
        self.mirror(around, roof, MIRROR, 9, Fixed::ZERO);
        self.sketch.moving = true;
        if !has_words {
            self.caption();
        }
    }

    /// A thread of light, and its glow on the trim below.
    pub(super) fn light_strip(&mut self, trim: &Trim, spots: &[Spot]) {
        let night = (self.lamps.level * 16).round() / 16;
        let colour = trim.lit(0x607080).lerp(AMBIENT_STRIP, night);
        for &[from, to] in spots.array_windows() {
            let glow = [from, to, [to[0], to[1] - 7], [from[0], from[1] - 7]];
            trim.fill(
                self.sketch,
                &glow,
                0,
                &Fill { colours: [AMBIENT_STRIP; 2], opacities: [night / 7, Fraction::ZERO] },
            );
        }
        trim.edge(self.sketch, spots, fx!(1), colour);
    }

    fn vent(&mut self, trim: &Trim, left: i16) {
        for up in [12, 16, 20, 24] {
            self.sketch.block(
                trim.at([left, up]),
                trim.at([left + 38, up + 1]),
                [trim.lit(0x50545c); 2],
                Fraction::ONE,
            );
        }
    }
}
