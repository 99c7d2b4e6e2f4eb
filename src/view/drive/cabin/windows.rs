//! The frames of the side window and of the rear one.

use super::trim::{Panel, Spot, Trim};
use super::{Drive, Surroundings};
use crate::math::units::Metres;
use crate::math::{Fixed, Fraction};
use crate::raster::{Bounds, Colour, Oval, Profile, Tint};
use crate::view::drive::weather::Beads;
use crate::world::lamps::Switches;

/// All of these are drawn to fill the screen.
static DOOR: Panel = Panel { outline: &[[-161, 34], [161, 46], [161, -1], [-161, -1]], lit: 2, paints: SILL_PAINTS };
const DOOR_STRIP: [Spot; 2] = [[-161, 12], [161, 25]];
const PILLAR_FOOT: Spot = [152, 44];
static PILLAR: Panel = Panel {
    outline: &[[18, 241], [52, 224], [82, 199], [108, 166], [128, 128], [143, 88], PILLAR_FOOT, [161, 44], [161, 241]],
    lit: 7,
    paints: [0x181a1e, 0x282a30],
};
const SILL_PAINTS: [u32; 2] = [0x484b54, 0x101114];
/// From the foot of the pillar, keeping its shape.
const DOOR_MIRROR: [Spot; 2] = [[-88, 8], [-16, 46]];
static MIRROR_ARM: Panel = Panel { outline: &[[-18, 26], [4, 14], [4, -2], [-22, 10]], lit: 0, paints: [0x202226; 2] };
/// In radians: the road is towards the car's side of the glass.
const MIRROR_AIM: Fixed = fx!(0.16);

static SHELF: Panel = Panel {
    outline: &[[-161, 48], [-90, 55], [0, 57], [90, 55], [161, 48], [161, -1], [-161, -1]],
    lit: 5,
    paints: SILL_PAINTS,
};
const SHELF_STRIP: [Spot; 2] = [[-90, 24], [90, 24]];
/// The left one of each pair.
static REAR_PILLAR: Panel = Panel {
    outline: &[[0, 224], [-90, 222], [-124, 212], [-138, 186], [-156, 47], [-161, 47], [-161, 241], [0, 241]],
    lit: 5,
    paints: [0x141518, 0x24262c],
};
static HEADREST: Panel = Panel {
    outline: &[[-150, -1], [-146, 52], [-136, 65], [-88, 65], [-78, 52], [-74, -1]],
    lit: 6,
    paints: [0x584848, 0x100c10],
};
const HEATER_WIRES: [i16; 5] = [84, 110, 136, 162, 188];

impl Drive<'_, '_> {
    pub(in crate::view::drive) fn open_side_window(&mut self) {
        self.look_over(self.framing_trim(Fraction::ZERO).at(DOOR.outline[0]).y);
    }

    #[inline(never)]
    pub(in crate::view::drive) fn door(&mut self, shelter: Fraction, around: &Surroundings<'_>) {
        let frame = &self.framing_trim(shelter);
        self.sketch.set_viewport(Bounds::ALL);
        self.sketch.moving = false;
        frame.panel(self.sketch, &PILLAR);
        frame.panel(self.sketch, &DOOR);
        self.sketch.clip.top = frame.at(DOOR.outline[0]).y.to_int();
        self.lamplight(around, frame, [[150, 28], [-150, 22]], [80, 11]);
        self.sketch.clip = Bounds::ALL;
        self.light_strip(frame, &DOOR_STRIP);

        let trim = self.trim(shelter);
        let inset = if self.sketch.screen().is_round() { [112, 52] } else { PILLAR_FOOT };
        let mirror = &Trim { origin: frame.at(inset), ..trim };
        mirror.panel(self.sketch, &MIRROR_ARM);
        self.mirror(around, mirror, DOOR_MIRROR, 13, MIRROR_AIM);
        self.sketch.moving = true;
    }

    pub(in crate::view::drive) fn open_rear_window(&mut self) {
        self.look_over(self.framing_trim(Fraction::ZERO).at(SHELF.outline[0]).y);
    }

    /// And all else that is on the rear window or round it.
    #[inline(never)]
    pub(in crate::view::drive) fn parcel_shelf(&mut self, around: &Surroundings<'_>) {
        let left = self.framing_trim(self.shelter(Metres::ZERO));
        // Our own lamps redden the road, and more so as we brake.
        let is_braking = self.mount.switches.has(Switches::BRAKE);
        let red = self.lamp_level(Metres::ZERO) * if is_braking { fx!(0.45) } else { fx!(0.24) };
        self.sketch.glow(
            Oval::upright(left.at([0, 46]), left.steps.x.abs() * 84, left.length(30)),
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
        let sides = if left.is_line_drawing { &[][..] } else { &[left, left.mirrored()] };
        sides.iter().for_each(|side| side.panel(self.sketch, &REAR_PILLAR));
        left.panel(self.sketch, &SHELF);
        self.sketch.clip.top = left.at([0, 54]).y.to_int();
        self.lamplight(around, &left, [[-40, 20], [60, 48]], [90, 14]);
        self.sketch.clip = Bounds::ALL;
        self.light_strip(&left, &SHELF_STRIP);
        sides.iter().for_each(|side| side.panel(self.sketch, &HEADREST));
        self.sketch.moving = true;
    }
}
