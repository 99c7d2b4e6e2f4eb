//! A herd of deer along the verge, whose eyes shine in our beam.

use crate::scenery::prelude::*;

pub static HERD: Row = Row::every(19.0, 320.0, "deer", |plot| {
    let (x, size) = (plot.between(metres!(-19.4), metres!(-17.8)), plot.between(fx!(1.15), fx!(1.5)));
    let model = if plot.one_in(3) { &STAG } else { &HIND };
    plot.add(Prop::new(model, x).scaled(size));
});

const COAT: Paint = matt(0xb08050).with(Finish::Reflective);
const EYE: &Lamp = &Lamp { tint: Tint::Green, size: fx!(0.6), gain: fx!(3.5), halo: Fraction::ZERO };
const HEAD: [i16; 2] = [72, 172];

/// Its antlers or its ears `reach` so far to each side, and up.
const fn deer(reach: [i16; 2]) -> [Part; 8] {
    [
        post(-55, [0, 95], 11, COAT.dim(70)).repeated(2, [15, 0, 0]),
        post(35, [0, 95], 11, COAT.dim(70)).repeated(2, [13, 0, 0]),
        strut([45, 110], HEAD, 32, COAT),
        round(&bodies::BALL, [0, 0], 70, [75, 135], COAT.shaded(100, 70)),
        round(&bodies::BALL, [HEAD[0], 0], 15, [152, 192], COAT.shaded(100, 70)),
        strut(HEAD, [HEAD[0] - reach[0], HEAD[1] + reach[1]], 8, COAT),
        strut(HEAD, [HEAD[0] + reach[0], HEAD[1] + reach[1]], 8, COAT),
        lamp(EYE, [HEAD[0] - 12, 0, HEAD[1]]).repeated(2, [24, 0, 0]).burning(Burn::InBeam),
    ]
}

static STAG: Model = model(&deer([38, 75]));
static HIND: Model = model(&deer([21, 27]));
