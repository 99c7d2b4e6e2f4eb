//! A herd of deer along the verge, which look up as our beam finds them.

use crate::scenery::prelude::*;

pub static HERD: Row = Row::every(26.0, 300.0, "deer", |plot| {
    let (x, size) = (plot.between(metres!(-18.6), metres!(-17.4)), plot.between(fx!(1.15), fx!(1.45)));
    let model = if plot.number % 3 == 1 { &STAG } else { &HIND };
    plot.add(Prop::new(model, x).scaled(size));
});

const COAT: Paint = graded(0xa87040, 0x684428).with(Finish::Reflective);
const PALE: Paint = matt(0xe0d0b0).with(Finish::Reflective);
const EYE: &Lamp = &Lamp { tint: Tint::Warm, size: fx!(0.22), gain: fx!(2), halo: Fraction::ZERO };
/// From further than this, it is only a body and a neck on legs.
const NEAR: u16 = 110;

const fn outline(rounding: u8, corners: &'static [[i16; 2]], paint: Paint) -> Part {
    profile(0, rounding, corners, paint).in_elevation()
}

/// It stands side on, with its head turned to us. All is measured from under the head, and the antlers come last.
static PARTS: [Part; 13] = [
    round(&bodies::BALL, [-70, 0], 55, [80, 130], COAT).in_plan(),
    outline(
        0,
        &[[-142, 108], [-100, 96], [-116, 62], [-127, 44], [-123, 0], [-130, 0], [-139, 48], [-135, 68]],
        COAT.dim(75),
    )
    .repeated(2, [17, 0, 0]),
    outline(0, &[[-46, 92], [-20, 92], [-27, 46], [-28, 0], [-35, 0], [-37, 46]], COAT.dim(75))
        .repeated(2, [-15, 0, 0]),
    outline(16, &[[-146, 112], [-130, 130], [-80, 124], [-34, 134], [-8, 108], [-22, 74], [-84, 78], [-136, 86]], COAT),
    outline(0, &[[-46, 128], [-11, 172], [9, 166], [3, 132], [-13, 98]], COAT),
    outline(0, &[[-136, 124], [-130, 106], [-138, 90], [-147, 110]], PALE).within(NEAR),
    outline(0, &[[8, 180], [17, 196], [30, 201], [24, 185]], COAT).paired().within(NEAR),
    outline(
        5,
        &[[-13, 187], [13, 187], [12, 168], [5, 149], [-5, 149], [-12, 168]],
        graded(0xc08c58, 0x403020).with(Finish::Reflective),
    ),
    lamp(EYE, [8, 0, 174]).paired().burning(Burn::InBeam),
    strut([5, 186], [30, 220], 5, PALE).paired().within(NEAR),
    strut([30, 220], [24, 258], 4, PALE).paired().within(NEAR),
    strut([18, 203], [9, 226], 3, PALE).paired().within(NEAR),
    strut([29, 226], [44, 248], 3, PALE).paired().within(NEAR),
];

static STAG: Model = model(&PARTS);
static HIND: Model = model(PARTS.split_at(9).0);
