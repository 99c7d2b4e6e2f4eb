//! What stands in the closed lane of roadworks: a digger, or a heap and the people who made it.

use crate::math::units::Metres;
use crate::math::{Fraction, Vec2, ramp};
use crate::raster::{Colour, Tint};
use crate::view::drive::Drive;
use crate::view::drive::features::Feature;
use crate::view::drive::solids::{Prism, about};
use crate::view::drive::trees::MOUNDS;
use crate::view::lamp::Lamp;

const YELLOW: u32 = 0xf0a818;
const OCHRE: u32 = 0xa86808;
pub const PLANT_YELLOW: Colour = Colour::hex(YELLOW);
const IRON: [u32; 2] = [0x484440, 0x201c1c];
const CLEAT: [u32; 2] = [0x787068; 2];
const CHROME: [u32; 2] = [0xffffff, 0x909098];
const VEST: [u32; 2] = [0xe8ff28, 0x98b010];
const TROUSERS: [u32; 2] = [0xff6818, 0x983808];
const BAND: [u32; 2] = [0xffffff; 2];

/// How far off a piece has faded away, by its size.
const LARGE: Metres = metres!(2000);
const MEDIUM: Metres = metres!(130);
const SMALL: Metres = metres!(60);

/// One flat part of a figure.
struct Piece {
    /// In centimetres: the way that the figure faces, and up.
    corners: &'static [[i16; 2]],
    /// At its top and at its foot.
    paints: [u32; 2],
    /// In centimetres.
    rounding: u8,
    range: Metres,
}

const fn piece(range: Metres, paints: [u32; 2], rounding: u8, corners: &'static [[i16; 2]]) -> Piece {
    Piece { corners, paints, rounding, range }
}

/// Its house is slewed away from the traffic, and so is seen from the side.
static DIGGER: [Piece; 12] = [
    // The rams go behind the boom and the arm that they work.
    piece(MEDIUM, CHROME, 0, &[[112, 150], [186, 345], [178, 348], [104, 153]]),
    piece(MEDIUM, CHROME, 0, &[[140, 405], [268, 516], [263, 522], [135, 411]]),
    piece(LARGE, [YELLOW, OCHRE], 30, &[[60, 160], [135, 400], [280, 478], [292, 452], [178, 362], [96, 150]]),
    piece(LARGE, [YELLOW, OCHRE], 8, &[[258, 520], [276, 526], [312, 440], [334, 170], [316, 168], [278, 432]]),
    piece(LARGE, IRON, 22, &[[306, 184], [346, 172], [358, 118], [322, 80], [250, 92], [292, 128]]),
    piece(MEDIUM, IRON, 0, &[[-88, 170], [-88, 222], [-96, 222], [-96, 170]]),
    piece(LARGE, [YELLOW, OCHRE], 20, &[[-150, 96], [-150, 172], [-128, 186], [-10, 186], [112, 150], [112, 96]]),
    piece(LARGE, [YELLOW, YELLOW], 14, &[[-22, 140], [-22, 288], [70, 288], [108, 196], [108, 140]]),
    piece(LARGE, [0x4c5c74, 0x101418], 10, &[[-12, 190], [-12, 277], [63, 277], [98, 192], [98, 152], [50, 152]]),
    piece(SMALL, IRON, 0, &[[22, 277], [27, 277], [27, 160], [22, 164]]),
    piece(SMALL, IRON, 3, &[[-118, 170], [-44, 170], [-44, 140], [-118, 140]]),
    piece(MEDIUM, IRON, 6, &[[-150, 116], [112, 116], [112, 94], [-146, 94]]),
];

/// The end of one of its tracks, with the cleats that catch the light.
static TRACK: [Piece; 4] = [
    piece(LARGE, [0x383430, 0x080808], 6, &[[-30, 78], [30, 78], [30, 0], [-30, 0]]),
    piece(SMALL, CLEAT, 0, &[[-30, 68], [30, 68], [30, 64], [-30, 64]]),
    piece(SMALL, CLEAT, 0, &[[-30, 50], [30, 50], [30, 46], [-30, 46]]),
    piece(SMALL, IRON, 0, &[[-30, 30], [30, 30], [30, 26], [-30, 26]]),
];

/// Stands with one hand on a shovel.
static LEANING: [Piece; 9] = [
    piece(MEDIUM, [0xc8a068, 0x686868], 0, &[[38, 128], [42, 128], [48, 30], [56, 28], [56, 0], [36, 0], [44, 30]]),
    piece(LARGE, TROUSERS, 3, &[[-18, 96], [18, 96], [21, 0], [6, 0], [0, 72], [-7, 0], [-22, 0]]),
    piece(SMALL, BAND, 0, &[[5, 34], [19, 34], [20, 28], [5, 28]]),
    piece(SMALL, BAND, 0, &[[-20, 34], [-5, 34], [-5, 28], [-21, 28]]),
    piece(MEDIUM, VEST, 5, &[[-31, 88], [-26, 146], [22, 147], [33, 122], [44, 126], [44, 117], [26, 110], [-21, 88]]),
    piece(LARGE, VEST, 7, &[[-20, 88], [-22, 149], [22, 149], [20, 88]]),
    piece(MEDIUM, BAND, 0, &[[-21, 112], [21, 112], [21, 105], [-21, 105]]),
    piece(MEDIUM, [0x805038, 0xc08860], 7, &[[-9, 149], [-9, 170], [10, 170], [9, 149]]),
    piece(LARGE, [0xffffff, 0xc0c0c0], 9, &[[-13, 165], [-10, 182], [10, 182], [12, 169], [19, 165]]),
];

/// Bends over a shovel.
static DIGGING: [Piece; 8] = [
    piece(MEDIUM, [0xc8a068, 0x686868], 0, &[[4, 102], [7, 105], [66, 40], [86, 28], [76, 16], [62, 36]]),
    piece(
        LARGE,
        TROUSERS,
        5,
        &[[-22, 98], [6, 98], [28, 52], [26, 0], [11, 0], [11, 48], [-4, 68], [-20, 0], [-35, 0]],
    ),
    piece(SMALL, BAND, 0, &[[11, 34], [27, 34], [27, 28], [11, 28]]),
    piece(LARGE, VEST, 9, &[[-24, 88], [-12, 124], [20, 148], [38, 128], [8, 86]]),
    piece(MEDIUM, BAND, 0, &[[-16, 113], [-13, 120], [18, 101], [14, 95]]),
    piece(MEDIUM, [0xb8cc18, 0x788c0c], 4, &[[14, 134], [28, 134], [40, 70], [30, 68]]),
    piece(MEDIUM, [0x805038, 0xc08860], 7, &[[28, 138], [32, 158], [50, 152], [44, 132]]),
    piece(LARGE, [0xffffff, 0xc0c0c0], 9, &[[24, 153], [32, 170], [50, 164], [50, 151], [57, 145]]),
];

/// `outwards` is the way from `x` that leads away from the traffic.
pub fn plant(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, outwards: i32) {
    let floodlit = drive.atmosphere.light + Colour::hex(0x989890).times(drive.lamps.level);
    let light = if drive.one_bit { Colour::WHITE } else { floodlit };
    if feature.one_in(2, 0) {
        digger(drive, feature, x, outwards, light);
    } else {
        let earth = Colour::hex(0x786048).under(light);
        let heap = about(x + metres!(1.3) * outwards, metres!(1.5));
        let behind = &drive.onward(feature, metres!(1.5));
        drive.cutout(behind, &MOUNDS[0], heap, [Metres::ZERO, metres!(1.1)], [earth, earth.times(fx!(0.5))]);
        figure(drive, &drive.onward(feature, metres!(0.8)), &DIGGING, x + metres!(0.3) * outwards, outwards, light);
        figure(drive, feature, &LEANING, x - metres!(0.9) * outwards, outwards, light);
    }
}

fn digger(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, x: Metres, outwards: i32, light: Colour) {
    let house = &drive.onward(feature, metres!(0.7));
    let dark = Colour::hex(0x181614).under(light);
    // The further track goes first, and the turntable stands between the two.
    for side in [outwards, -outwards] {
        let track = x + metres!(0.85) * side;
        let run = Prism::plain(about(track, metres!(0.28)), [Metres::ZERO, metres!(0.74)], metres!(3.2), dark);
        drive.prism(&drive.onward(feature, metres!(0.2)), &run);
        figure(drive, feature, &TRACK, track, 1, light);
        if side == outwards {
            drive.panel(house, about(x, metres!(0.7)), [metres!(0.35), metres!(1)], dark);
        }
    }
    let engine = about(x - metres!(0.8) * outwards, metres!(0.68));
    let flank = Colour::hex(OCHRE).under(light);
    drive
        .prism(house, &Prism { side: flank, ..Prism::plain(engine, [metres!(1), metres!(1.72)], metres!(2.3), flank) });
    figure(drive, house, &DIGGER, x, outwards, light);
    let level = drive.flashing(hertz!(1.3), Fraction::from_hash(feature.seed), fx!(0.35));
    drive.fixed_lamp(house, &Lamp::INDICATOR.sized(fx!(1.4)), x, metres!(3), level);
    let work_lamp = Lamp::FLOOD.tinted(Tint::Warm).sized(fx!(0.8));
    drive.fixed_lamp(house, &work_lamp, x + metres!(1.75) * outwards, metres!(3.75), drive.lamps.level);
}

fn figure(drive: &mut Drive<'_, '_>, feature: &Feature<'_>, pieces: &[Piece], x: Metres, facing: i32, light: Colour) {
    const CENTIMETRE: Metres = metres!(0.01);
    for piece in pieces.iter().filter(|piece| feature.depth < piece.range) {
        let corners = piece
            .corners
            .iter()
            .map(|&[across, up]| Vec2::new(x + CENTIMETRE * (i32::from(across) * facing), CENTIMETRE * i32::from(up)));
        drive.shape(
            &feature.faded(ramp(feature.depth, piece.range, piece.range - piece.range / 4)),
            corners,
            CENTIMETRE * i32::from(piece.rounding),
            piece.paints.map(|paint| Colour::hex(paint).under(light)),
        );
    }
}
