//! A liner, lit from end to end, that is coming in from the sea.

use crate::scenery::prelude::*;

pub static LINER: Row = Row::single(2000.0, "liner", liner).on(Layer::Water).reaching(0, 22).tall(40);

const HULL: Paint = graded(0xffffff, 0x98a0b0);
const CABINS: Paint = WHITE.shaded(100, 62);
const BULB: &Lamp = &Lamp::FLOOD.tinted(Tint::Warm).sized(fx!(1.5));

/// Measured from its bow. A string of lights runs from there over the mast to the stern.
static SHIP: Model = model(&[
    profile(0, 0, &[[-1500, 0], [300, 1250], [-2600, 1000], [-15_000, 950], [-14_500, 0]], HULL),
    profile(0, 0, &[[-1500, 0], [-1070, 300], [-14_660, 300], [-14_500, 0]], matt(0x141c38)).in_elevation(),
    face(
        &[[0, 1100, 1000], [-2400, 2200, 900], [-15_000, 2200, 900], [-15_000, 0, 900], [-2400, 0, 900]],
        matt(0xb09870),
    )
    .in_plan(),
    glazed([-14_250, -2550], [200, 2000], [950, 1450], [55, 36], CABINS),
    glazed([-13_200, -3300], [300, 1900], [1450, 1950], [55, 36], CABINS),
    glazed([-11_100, -4050], [400, 1800], [1950, 2400], [50, 34], CABINS),
    // Lifeboats, and two raked funnels.
    panel([-11_800, -11_100], [1330, 1520], matt(0xff8020)).repeated(6, [1250, 0, 0]).in_elevation(),
    profile(0, 0, &[[-10_300, 3500], [-9400, 3560], [-8900, 2400], [-10_100, 2400]], graded(0xc02010, 0xff5030))
        .repeated(2, [2400, 0, 0]),
    post(-4500, [2400, 3800], 70, WHITE),
    lamp(BULB, [0, 0, 1200]).repeated(7, [-750, 0, 433]),
    lamp(BULB, [-5250, 0, 3820]).repeated(7, [-750, 0, 0]),
    lamp(BULB, [-10_500, 0, 3700]).repeated(7, [-750, 0, -420]),
    light(Light::Reflection, Tint::Gold, [-2250, 0, 0], [600, 2200], 45).repeated(9, [-1500, 0, 0]),
]);

fn liner(plot: &mut Plot<'_>) {
    let elapsed = plot.conditions.sight.map_or(seconds!(0), |sight| sight.elapsed.max(seconds!(-100)));
    let mut ship = Prop::new(&SHIP, (metres!(-36) + mps!(1) * elapsed).min(metres!(-22)));
    plot.add(ship.lit(const { Colour::hex(0xa09478) }).tinted(Tint::Amber).with_share(fx!(0.8)).towering());
}
