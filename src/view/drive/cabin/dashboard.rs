//! The `cabin` view: the road over the dashboard, from each of three seats.

use super::trim::{Panel, Spot, Trim};
use super::{Drive, Surroundings};
use crate::math::units::{Metres, Pixels};
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::{Bounds, Colour, Fill};
use crate::view::director::Seat;

/// The top of the dashboard where it is lowest, and what is below the screen's foot on a round one.
const SILL: i16 = 56;
const FLOOR: i16 = -16;
/// These two are drawn out on a wide screen. The light strip runs along the top of the second.
static TOP: Panel = Panel {
    outline: &[[-161, SILL], [-120, 61], [-60, 65], [0, 66], [80, 65], [161, 60], [161, 30], [-161, 16]],
    lit: 6,
    paints: [0x50535c, 0x24262c],
};
static FACE: Panel = Panel {
    outline: &[[-161, 22], [-120, 30], [-80, 34], [-20, 36], [161, 36], [161, FLOOR], [-161, FLOOR]],
    lit: 0,
    paints: [0x1c1e24, 0x08080a],
};
/// These two are drawn to fill the screen.
static PILLAR: Panel =
    Panel { outline: &[[-157, 241], [-138, 40], [-161, 40], [-161, 241]], lit: 2, paints: [0x181a1e, 0x24262a] };
static ROOF: Panel =
    Panel { outline: &[[-161, 241], [161, 241], [161, 231], [0, 236], [-161, 231]], lit: 0, paints: [0x101114; 2] };

/// The hood over the dials, from the passenger's seat.
static COWL: Panel = Panel {
    outline: &[[40, 56], [52, 67], [72, 74], [106, 77], [140, 74], [162, 66], [174, 54], [178, FLOOR], [42, FLOOR]],
    lit: 7,
    paints: [0x3c3e46, 0x0c0c10],
};
const BINNACLE: [Spot; 6] = [[56, 14], [58, 56], [80, 67], [134, 67], [158, 56], [160, 14]];

/// The steering wheel, and what is seen through it.
static WHEEL: Panel = Panel {
    outline: &arch([[130, FLOOR], [127, 20], [113, 50], [90, 74], [58, 89], [20, 96]]),
    lit: 12,
    paints: [0x886858, 0x201818],
};
const CLUSTER: [Spot; 12] = arch([[115, FLOOR], [112, 18], [101, 43], [81, 64], [53, 77], [18, 84]]);

/// The whole of an outline, from its right half.
const fn arch(half: [Spot; 6]) -> [Spot; 12] {
    table!(|index| if index < 6 { half[index] } else { [-half[11 - index][0], half[11 - index][1]] })
}

/// The left one of the front seats, from behind, and a head that shows round it.
static SEAT_BACK: Panel = Panel {
    outline: &[[-58, FLOOR], [-62, 44], [-74, 68], [-98, 79], [-161, 82], [-161, FLOOR]],
    lit: 5,
    paints: [0x584848, 0x100c10],
};
static HEADREST: Panel = Panel {
    outline: &[[-104, 88], [-97, 96], [-99, 126], [-108, 136], [-161, 138], [-161, 78], [-124, 78], [-124, 87]],
    lit: 5,
    paints: [0x584848, 0x201a1c],
};
static DRIVER: Panel = Panel {
    outline: &[
        [-78, 60],
        [-100, 84],
        [-92, 104],
        [-86, 128],
        [-89, 150],
        [-100, 165],
        [-118, 171],
        [-136, 166],
        [-148, 150],
        [-150, 60],
    ],
    lit: 8,
    paints: [0x201814, 0x101014],
};

/// From the top of the screen, and the middle of the mirror.
const MIRROR: [Spot; 2] = [[-41, -40], [41, -14]];
static STALK: Panel = Panel { outline: &[[-5, 9], [5, 9], [4, -15], [-4, -15]], lit: 0, paints: [0x30323a; 2] };

impl Drive<'_, '_> {
    pub(in crate::view::drive) fn look_over_the_dashboard(&mut self) {
        self.look_over(self.trim(Fraction::ZERO).at([0, SILL]).y);
    }

    /// And all else that is round the windscreen.
    #[inline(never)]
    pub(in crate::view::drive) fn dashboard(&mut self, around: &Surroundings<'_>) {
        let (shelter, seat) = (self.shelter(Metres::ZERO), self.mount.seat);
        let (trim, wide, frame) = (&self.trim(shelter), &self.wide_trim(shelter), self.framing_trim(shelter));
        self.sketch.moving = false;
        if !self.sketch.screen().is_round() && !trim.is_line_drawing {
            match seat {
                Seat::Passenger => frame.panel(self.sketch, &PILLAR),
                Seat::Driver => frame.mirrored().panel(self.sketch, &PILLAR),
                Seat::Back => [frame, frame.mirrored()].iter().for_each(|side| side.panel(self.sketch, &PILLAR)),
            }
            frame.panel(self.sketch, &ROOF);
        }
        self.sketch.set_viewport(Bounds::ALL);
        wide.panel(self.sketch, &TOP);
        if seat != Seat::Driver {
            // It keeps above the radio, whose letters are slow to paint again.
            self.lamplight(around, wide, [[0, 57], [-140, 55]], [74, 7]);
        }
        wide.panel(self.sketch, &FACE);
        let (radio, mirror) = match seat {
            Seat::Passenger => {
                self.beside_the_driver(trim, wide);
                (if self.sketch.screen().corner().x < trim.length(300) { -4 } else { -8 }, 87)
            }
            Seat::Driver => {
                self.at_the_wheel(around, trim, wide);
                (0, -104)
            }
            Seat::Back => {
                self.behind_the_seats(trim, wide);
                (0, 0)
            }
        };
        let has_words = self.radio(trim, radio, around.street);
        self.hang_mirror(around, trim, mirror);
        self.sketch.moving = true;
        if !has_words {
            self.caption();
        }
    }

    fn beside_the_driver(&mut self, trim: &Trim, wide: &Trim) {
        if !trim.is_line_drawing {
            self.light_strip(wide, &FACE.outline[..4]);
            for up in [12, 16, 20, 24] {
                self.sketch.block(trim.at([-84, up]), trim.at([-46, up + 1]), [trim.lit(0x50545c); 2], Fraction::ONE);
            }
        }
        trim.panel(self.sketch, &COWL);
        trim.fill(self.sketch, &BINNACLE, 12, &Fill::solid(Colour::BLACK));
        self.dials(trim, [108, 39], 25);
    }

    fn at_the_wheel(&mut self, around: &Surroundings<'_>, trim: &Trim, wide: &Trim) {
        if !trim.is_line_drawing {
            [*wide, wide.mirrored()].iter().for_each(|side| self.light_strip(side, &FACE.outline[..3]));
        }
        trim.panel(self.sketch, &WHEEL);
        self.lamplight(around, trim, [[30, 90], [-30, 90]], [40, 5]);
        trim.fill(self.sketch, &CLUSTER, 0, &Fill::solid(Colour::BLACK));
        self.dials(trim, [0, 32], 74);
    }

    fn behind_the_seats(&mut self, trim: &Trim, wide: &Trim) {
        // On a wide screen they keep their shape, and move out to its sides.
        let out = (self.sketch.screen().corner().x / 2 - trim.length(160)).max(Pixels::ZERO);
        let [left, right] = [*trim, trim.mirrored()]
            .map(|side| Trim { origin: side.origin - Vec2::new(out * side.steps.x.sign(), Pixels::ZERO), ..side });
        if !trim.is_line_drawing {
            self.light_strip(wide, &[[-130, 54], [130, 54]]);
        }
        right.panel(self.sketch, &DRIVER);
        for side in [left, right] {
            side.panel(self.sketch, &HEADREST);
            side.panel(self.sketch, &SEAT_BACK);
        }
    }

    /// It hangs `aside` from the middle, or as near that as the screen has room for.
    fn hang_mirror(&mut self, around: &Surroundings<'_>, trim: &Trim, aside: i16) {
        let screen = self.sketch.screen();
        let (room, drop) = match screen.is_round() {
            true => (trim.length(25), trim.length(8)),
            // In the middle it hangs higher, to keep clear of the signs.
            false => {
                (screen.corner().x / 2 - trim.length(MIRROR[1][0] + 8), trim.length(if aside == 0 { -6 } else { 0 }))
            }
        };
        let x = trim.origin.x + (trim.steps.x * i32::from(aside)).min(room).max(-room);
        let roof = &Trim { origin: Vec2::new(x, drop), ..*trim };
        roof.panel(self.sketch, &STALK);
        self.mirror(around, roof, MIRROR, 9, Fixed::ZERO);
    }

    /// A thread of light, and its glow on the trim below.
    pub(super) fn light_strip(&mut self, trim: &Trim, spots: &[Spot]) {
        const LIGHT: Colour = Colour::hex(0x3888d0);
        let night = (self.lamps.level * 16).round() / 16;
        for &[from, to] in spots.array_windows() {
            let glow = [from, to, [to[0], to[1] - 7], [from[0], from[1] - 7]];
            trim.fill(self.sketch, &glow, 0, &Fill { colours: [LIGHT; 2], opacities: [night / 7, Fraction::ZERO] });
        }
        trim.edge(self.sketch, spots, trim.lit(0x607080).lerp(LIGHT, night));
    }
}
