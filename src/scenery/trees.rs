//! Trees and bushes. Each model is ten metres tall.

use super::Conditions;
use super::bodies::{BOUGH, CROWN, FLAME, MOUND, SPIRE};
use super::prelude::*;

pub const LEAVES: Paint = OWN.with(Finish::Leaves);
/// Sunlit leaves.
pub const BROADLEAF: &[u32] = &[0x5c7c30, 0x48782c, 0x688838, 0x3c6830, 0x548438];
pub const EVERGREEN: &[u32] = &[0x306038, 0x2c583c, 0x3c6434, 0x285030];
pub const AUTUMN: &[u32] = &[0xb08430, 0xa85c28, 0x80883c, 0xb8a03c, 0x5c8438];

/// Bare twigs, furred with frost.
const TWIGS: Colour = Colour::hex(0xd0c8d0);
const BARK: Paint = matt(0x504030);

const TRUNK: Part = panel([-21, 21], [0, 250], BARK).within(380).in_elevation();

/// Close up, the light picks out single boughs.
const fn bough(body: &'static bodies::Body, x: i16, radius: i16, heights: Span, lit: u32) -> Part {
    round(body, [x, 0], radius, heights, LEAVES.shaded(lit, 100))
        .within(84)
        .in_elevation()
        .in_colour()
        .burning(Burn::Summer)
}

/// A pair of them, which show once the leaves are down.
const fn limbs(from: [i16; 2], to: [i16; 2], thickness: i16) -> Part {
    strut(from, to, thickness, BARK).paired().within(170).in_elevation().burning(Burn::Winter)
}

pub static OAK: Model = model(&[
    TRUNK,
    round(&CROWN, [0, 0], 560, [160, 1000], LEAVES),
    bough(&CROWN, 90, 269, [614, 966], 100),
    bough(&CROWN, -151, 269, [488, 840], 89),
    bough(&CROWN, 213, 269, [362, 714], 78),
    bough(&CROWN, -274, 269, [236, 588], 67),
    limbs([0, 100], [70, 850], 24),
    limbs([15, 290], [400, 560], 15),
    limbs([40, 500], [290, 790], 11),
]);
pub static CONIFER: Model = model(&[
    TRUNK,
    round(&SPIRE, [0, 0], 240, [90, 1000], LEAVES),
    bough(&BOUGH, 0, 230, [117, 345], 70),
    bough(&BOUGH, 0, 182, [299, 527], 80),
    bough(&BOUGH, 0, 134, [481, 709], 90),
    bough(&BOUGH, 0, 86, [663, 891], 100),
]);
pub static POPLAR: Model = model(&[TRUNK, round(&FLAME, [0, 0], 160, [60, 1000], LEAVES)]);
pub static BUSH: Model = model(&[round(&MOUND, [0, 0], 1100, [0, 1000], LEAVES)]);
/// For trees that stand behind others.
pub static PLAIN_OAK: Model = model(core::slice::from_ref(&OAK.parts[1]));
pub static PLAIN_CONIFER: Model = model(core::slice::from_ref(&CONIFER.parts[1]));

/// A tree of some `kind`, whose height is within `heights`, in one of `greens`.
#[inline(never)]
pub fn tree(plot: &mut Plot<'_>, kind: &'static Model, x: Metres, heights: [i32; 2], greens: &[u32]) -> Prop<'static> {
    let (bits, mut prop) = (plot.bits(), Prop::new(kind, x));
    // A centimetre of the model is a thousandth of its height.
    let size = metres!(0.001) * heights[0] + ((metres!(0.001) * (heights[1] - heights[0]) * (bits as i32 & 255)) >> 8);
    prop.scale = [if bits & 256 == 0 { size } else { -size }, size, size];
    prop.paint = foliage(greens, bits, plot.conditions);
    prop.seed = bits;
    prop
}

/// One of `greens`, or of a broadleaved tree in the snow its twigs.
#[inline(always)]
pub fn foliage(greens: &[u32], bits: u32, conditions: &Conditions<'_>) -> Colour {
    let leaves = Colour::hex(greens[((bits as usize >> 9 & 255) * greens.len()) >> 8]);
    match conditions.climate.snow_cover > Fraction::ZERO && greens[0] != EVERGREEN[0] {
        true => leaves.lerp(TWIGS, conditions.winter()),
        false => leaves,
    }
}

/// Adds a broadleaved [`tree`].
pub fn plant(plot: &mut Plot<'_>, kind: &'static Model, [x, y, z]: Point, heights: [i32; 2]) {
    let mut prop = tree(plot, kind, x, heights, BROADLEAF);
    plot.add(prop.ahead(y).raised(z));
}
