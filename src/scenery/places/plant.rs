//! What stands in the closed lane of roadworks: a digger, or a heap and the people who made it.

use crate::scenery::prelude::*;

pub const YELLOW: Paint = matt(0xf0a818);
const BOOM: Paint = graded(0xf0a818, 0xa86808);
const IRON: Paint = graded(0x484440, 0x201c1c);
const CLEAT: Paint = matt(0x787068);
const CHROME: Paint = graded(0xffffff, 0x909098);
const VEST: Paint = graded(0xe8ff28, 0x98b010);
const TROUSERS: Paint = graded(0xff6818, 0x983808);
const BAND: Paint = WHITE;

/// How far off a part has faded away, by its size.
const MEDIUM: u16 = 130;
const SMALL: u16 = 56;

/// A worker's shoulders.
const FROM_ABOVE: Part = round(&bodies::BALL, [0, 0], 42, [100, 180], VEST).in_plan();

static TURNTABLE: Model = model(&[cuboid([-70, 70], [70, 270], [35, 100], matt(0x181614))]);
static HEAP: Model = model(&[round(&bodies::MOUND, [0, 0], 150, [0, 110], matt(0x786048).shaded(100, 50))]);

/// Its house is slewed away from the traffic, and so is seen from the side.
static DIGGER: Model = model(&[
    cuboid([-148, -12], [0, 230], [100, 172], matt(0xa86808)),
    cuboid([-22, 108], [0, 160], [100, 288], YELLOW).in_plan(),
    // The rams go behind the boom and the arm that they work.
    profile(0, 0, &[[112, 150], [186, 345], [178, 348], [104, 153]], CHROME).within(MEDIUM),
    profile(0, 0, &[[140, 405], [268, 516], [263, 522], [135, 411]], CHROME).within(MEDIUM),
    profile(0, 30, &[[60, 160], [135, 400], [280, 478], [292, 452], [178, 362], [96, 150]], BOOM),
    profile(0, 8, &[[258, 520], [276, 526], [312, 440], [334, 170], [316, 168], [278, 432]], BOOM),
    profile(0, 22, &[[306, 184], [346, 172], [358, 118], [322, 80], [250, 92], [292, 128]], IRON),
    profile(0, 0, &[[-88, 170], [-88, 222], [-96, 222], [-96, 170]], IRON).within(MEDIUM),
    profile(0, 20, &[[-150, 96], [-150, 172], [-128, 186], [-10, 186], [112, 150], [112, 96]], BOOM),
    profile(0, 14, &[[-22, 140], [-22, 288], [70, 288], [108, 196], [108, 140]], YELLOW),
    profile(0, 10, &[[-12, 190], [-12, 277], [63, 277], [98, 192], [98, 152], [50, 152]], graded(0x4c5c74, 0x101418)),
    profile(0, 0, &[[22, 277], [27, 277], [27, 160], [22, 164]], IRON).within(SMALL),
    profile(0, 3, &[[-118, 170], [-44, 170], [-44, 140], [-118, 140]], IRON).within(SMALL),
    profile(0, 6, &[[-150, 116], [112, 116], [112, 94], [-146, 94]], IRON).within(MEDIUM),
    lamp(&Lamp::INDICATOR.sized(fx!(1.4)), [0, 0, 300]).burning(Burn::Beacon),
    lamp(&Lamp::FLOOD.tinted(Tint::Warm).sized(fx!(0.8)), [175, 0, 375]),
]);

/// One of its tracks, with the cleats that catch the light.
static TRACK: Model = model(&[
    cuboid([-28, 28], [20, 340], [0, 74], matt(0x181614)),
    profile(0, 6, &[[-30, 78], [30, 78], [30, 0], [-30, 0]], graded(0x383430, 0x080808)),
    profile(0, 0, &[[-30, 68], [30, 68], [30, 64], [-30, 64]], CLEAT).within(SMALL),
    profile(0, 0, &[[-30, 50], [30, 50], [30, 46], [-30, 46]], CLEAT).within(SMALL),
    profile(0, 0, &[[-30, 30], [30, 30], [30, 26], [-30, 26]], IRON).within(SMALL),
]);

/// Stands with one hand on a shovel.
static LEANING: Model = model(&[
    FROM_ABOVE,
    profile(0, 0, &[[38, 128], [42, 128], [48, 30], [56, 28], [56, 0], [36, 0], [44, 30]], graded(0xc8a068, 0x686868))
        .within(MEDIUM),
    profile(0, 3, &[[-18, 96], [18, 96], [21, 0], [6, 0], [0, 72], [-7, 0], [-22, 0]], TROUSERS),
    profile(0, 0, &[[5, 34], [19, 34], [20, 28], [5, 28]], BAND).within(SMALL),
    profile(0, 0, &[[-20, 34], [-5, 34], [-5, 28], [-21, 28]], BAND).within(SMALL),
    profile(0, 5, &[[-31, 88], [-26, 146], [22, 147], [33, 122], [44, 126], [44, 117], [26, 110], [-21, 88]], VEST)
        .within(MEDIUM),
    profile(0, 7, &[[-20, 88], [-22, 149], [22, 149], [20, 88]], VEST),
    profile(0, 0, &[[-21, 112], [21, 112], [21, 105], [-21, 105]], BAND).within(MEDIUM),
    profile(0, 7, &[[-9, 149], [-9, 170], [10, 170], [9, 149]], graded(0x805038, 0xc08860)).within(MEDIUM),
    profile(0, 9, &[[-13, 165], [-10, 182], [10, 182], [12, 169], [19, 165]], graded(0xffffff, 0xc0c0c0)),
]);

/// Bends over a shovel.
static DIGGING: Model = model(&[
    FROM_ABOVE,
    profile(0, 0, &[[4, 102], [7, 105], [66, 40], [86, 28], [76, 16], [62, 36]], graded(0xc8a068, 0x686868))
        .within(MEDIUM),
    profile(0, 5, &[[-22, 98], [6, 98], [28, 52], [26, 0], [11, 0], [11, 48], [-4, 68], [-20, 0], [-35, 0]], TROUSERS),
    profile(0, 0, &[[11, 34], [27, 34], [27, 28], [11, 28]], BAND).within(SMALL),
    profile(0, 9, &[[-24, 88], [-12, 124], [20, 148], [38, 128], [8, 86]], VEST),
    profile(0, 0, &[[-16, 113], [-13, 120], [18, 101], [14, 95]], BAND).within(MEDIUM),
    profile(0, 4, &[[14, 134], [28, 134], [40, 70], [30, 68]], graded(0xb8cc18, 0x788c0c)).within(MEDIUM),
    profile(0, 7, &[[28, 138], [32, 158], [50, 152], [44, 132]], graded(0x805038, 0xc08860)).within(MEDIUM),
    profile(0, 9, &[[24, 153], [32, 170], [50, 164], [50, 151], [57, 145]], graded(0xffffff, 0xc0c0c0)),
]);

/// `site` is in the closed lane, and faces the traffic. All that is here faces away from it.
pub fn plant(plot: &mut Plot<'_>, site: &Prop<'_>) {
    /// Each with how far it is from the traffic and along the lane, in decimetres. The further track goes first.
    static WITH_DIGGER: [(&Model, i32, i32); 4] =
        [(&TRACK, 12, 0), (&TURNTABLE, 4, 0), (&TRACK, -4, 0), (&DIGGER, 4, 7)];
    static BY_HAND: [(&Model, i32, i32); 3] = [(&HEAP, 17, 15), (&DIGGING, 7, 8), (&LEANING, -5, 0)];
    let outwards = -site.scale[0].sign();
    let crew: &[_] = if plot.one_in(2) { &WITH_DIGGER } else { &BY_HAND };
    for &(model, out, along) in crew {
        let mut prop = Prop { model, share: plot.fraction(), ..*site };
        prop.at[0] += metres!(0.1) * out * outwards;
        plot.add(prop.ahead(metres!(0.1) * along).facing(-1));
    }
}
