//! The frames of the side window and of the rear one.

use super::trim::{Spot, Trim};
use super::{Drive, Surroundings};
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::{Bounds, Colour, Oval, Profile, Tint};
use crate::view::drive::weather::Beads;
use crate::world::lamps::Switches;

/// All of these are drawn to fill the screen.
const DOOR_EDGE: [Spot; 2] = [[-161, 34], [161, 46]];
const DOOR: [Spot; 4] = [DOOR_EDGE[0], DOOR_EDGE[1], [161, -1], [-161, -1]];
const DOOR_STRIP: [Spot; 2] = [[-161, 12], [161, 25]];
const PILLAR_EDGE: [Spot; 7] = [[18, 241], [52, 224], [82, 199], [108, 166], [128, 128], [143, 88], [152, 44]];
const PILLAR: [Spot; 9] = [
    PILLAR_EDGE[0],
    PILLAR_EDGE[1],
    PILLAR_EDGE[2],
    PILLAR_EDGE[3],
    PILLAR_EDGE[4],
    PILLAR_EDGE[5],
    PILLAR_EDGE[6],
    [161, 44],
    [161, 241],
];
/// From the foot of the pillar, keeping its shape.
const DOOR_MIRROR: [Spot; 2] = [[-88, 8], [-16, 46]];
const MIRROR_ARM: [Spot; 4] = [[-18, 26], [4, 14], [4, -2], [-22, 10]];
/// In radians: the road is towards the car's side of the glass.
const MIRROR_AIM: Fixed = fx!(0.16);

const SHELF_EDGE: [Spot; 5] = [[-161, 48], [-90, 55], [0, 57], [90, 55], [161, 48]];
const SHELF: [Spot; 7] =
    [SHELF_EDGE[0], SHELF_EDGE[1], SHELF_EDGE[2], SHELF_EDGE[3], SHELF_EDGE[4], [161, -1], [-161, -1]];
/// The left one of each pair.
const REAR_PILLAR_EDGE: [Spot; 5] = [[0, 224], [-90, 222], [-124, 212], [-138, 186], [-156, 47]];
const REAR_PILLAR: [Spot; 8] = [
    [0, 241],
    REAR_PILLAR_EDGE[0],
    REAR_PILLAR_EDGE[1],
    REAR_PILLAR_EDGE[2],
    REAR_PILLAR_EDGE[3],
    REAR_PILLAR_EDGE[4],
    [-161, 47],
    [-161, 241],
];
const HEADREST: [Spot; 4] = [[-140, 66], [-74, 66], [-66, 8], [-148, 8]];
const HEATER_WIRES: [i16; 5] = [84, 110, 136, 162, 188];

impl Drive<'_, '_> {
    pub(in crate::view::drive) fn open_side_window(&mut self) {
        self.look_over(self.framing_trim(Fraction::ZERO).at(DOOR_EDGE[0]).y);
    }

    #[inline(never)]
    pub(in crate::view::drive) fn door(&mut self, shelter: Fraction, around: &Surroundings<'_>) {
        let frame = &self.framing_trim(shelter);
        self.sketch.set_viewport(Bounds::ALL);
        self.sketch.moving = false;
        frame.panel(self.sketch, &PILLAR, 0, [0x181a1e, 0x282a30]);
        frame.edge(self.sketch, &PILLAR_EDGE, fx!(1), frame.lit(0xc09868));
        frame.panel(self.sketch, &DOOR, 0, [0x484b54, 0x101114]);
        frame.edge(self.sketch, &DOOR_EDGE, fx!(1), frame.lit(0xd0b090));
        self.sketch.clip.top = frame.at(DOOR_EDGE[0]).y.to_int();
        self.lamplight(around, frame, [[150, 28], [-150, 22]], [80, 11]);
        self.sketch.clip = Bounds::ALL;
        self.light_strip(frame, &DOOR_STRIP);

        let trim = self.trim(shelter);
        let inset = if self.sketch.screen().is_round() { [112, 52] } else { PILLAR_EDGE[6] };
        let mirror = &Trim { origin: frame.at(inset), ..trim };
        mirror.panel(self.sketch, &MIRROR_ARM, 0, [0x202226; 2]);
        self.mirror(around, mirror, DOOR_MIRROR, 13, MIRROR_AIM);
        self.sketch.moving = true;
    }

    pub(in crate::view::drive) fn open_rear_window(&mut self) {
        self.look_over(self.framing_trim(Fraction::ZERO).at(SHELF_EDGE[0]).y);
    }

    /// And all else that is on the rear window or round it.
    #[inline(never)]
    pub(in crate::view::drive) fn parcel_shelf(&mut self, around: &Surroundings<'_>) {
        let left = self.framing_trim(self.shelter(Metres::ZERO));
        let right = Trim { steps: Vec2::new(-left.steps.x, left.steps.y), ..left };
        // Our own lamps redden the road, and more so as we brake.
        let is_braking = self.mount.switches.has(Switches::BRAKE);
        let red = self.lamp_level(Metres::ZERO) * if is_braking { fx!(0.2) } else { fx!(0.09) };
        self.sketch.glow(
            Oval::upright(left.at([0, 46]), left.steps.x.abs() * 110, left.length(38)),
            Profile::Soft,
            Tint::Red,
            red,
        );
        self.beads(&Beads { count: self.moment.climate.rain * 30, blown: Fixed::ZERO, size: fx!(0.8) });

        self.sketch.moving = false;
        for up in HEATER_WIRES.into_iter().filter(|_| self.style.is_fine) {
            let [from, to] = [[-150, up], [150, up]].map(|spot| left.at(spot));
            self.sketch.line(from, to, left.length(1) / 3, Colour::hex(0x281408), fx!(0.5));
        }
        self.sketch.set_viewport(Bounds::ALL);
        for side in [&left, &right].into_iter().filter(|_| !self.moment.style.is_line_drawing()) {
            side.panel(self.sketch, &REAR_PILLAR, 0, [0x141518, 0x24262c]);
            side.edge(self.sketch, &REAR_PILLAR_EDGE, fx!(1), side.lit(0xa08060));
        }
        left.panel(self.sketch, &SHELF, 0, [0x484b54, 0x101114]);
        left.edge(self.sketch, &SHELF_EDGE, fx!(1), left.lit(0xd0b090));
        self.sketch.clip.top = left.at([0, 54]).y.to_int();
        self.lamplight(around, &left, [[-40, 20], [60, 48]], [90, 14]);
        self.sketch.clip = Bounds::ALL;
        for side in [&left, &right].into_iter().filter(|side| !side.is_line_drawing) {
            side.panel(self.sketch, &HEADREST.map(|[x, up]| [x, up + 1]), 18, [0x888078; 2]);
            side.panel(
                self.sketch,
                &HEADREST.map(|[x, up]| [x, if up < 10 { -20 } else { up }]),
                18,
                [0x282a30, 0x08080a],
            );
        }
        self.sketch.moving = true;
    }
}
