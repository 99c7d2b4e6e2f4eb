//! A liner, lit from end to end, that is about to pass under the bridge.

use crate::scenery::prelude::*;

pub static LINER: Row = Row::single(2000.0, "liner", liner).on(Layer::Water).reaching(0, 22);

const HULL: Paint = matt(0x384870);
const CABINS: Paint = WHITE.shaded(100, 70);
const BULB: &Lamp = &Lamp::FLOOD.tinted(Tint::Warm).sized(fx!(1.5));

/// Measured from its bow. A string of lights runs from there over the mast to the stern.
static SHIP: Model = model(&[
    profile(0, 0, &[[-1200, 0], [0, 1050], [-15_000, 900], [-14_550, 0]], HULL),
    face(
        &[[0, 1100, 1000], [-2400, 2200, 900], [-15_000, 2200, 900], [-15_000, 0, 900], [-2400, 0, 900]],
        matt(0xb09870),
    )
    .in_plan(),
    glazed([-14_250, -2550], [200, 2000], [900, 1400], [39, 20], CABINS),
    glazed([-13_200, -3300], [300, 1900], [1400, 1900], [39, 20], CABINS),
    glazed([-11_100, -4050], [400, 1800], [1900, 2400], [35, 20], CABINS),
    cuboid([-9900, -8600], [800, 1400], [2400, 3400], matt(0xff4020)),
    post(-4500, [2400, 3800], 70, WHITE),
    lamp(BULB, [0, 0, 1200]).repeated(7, [-750, 0, 433]),
    lamp(BULB, [-5250, 0, 3780]).repeated(6, [-750, 0, -70]),
    lamp(BULB, [-9750, 0, 3230]).repeated(8, [-750, 0, -255]),
    light(Light::Reflection, Tint::Gold, [-2250, 0, 0], [240, 1400], 50).repeated(9, [-1500, 0, 0]),
]);

fn liner(plot: &mut Plot<'_>) {
    let elapsed = plot.conditions.sight.map_or(seconds!(0), |sight| sight.elapsed.max(seconds!(-100)));
    let mut ship = Prop::new(&SHIP, (metres!(-36) + mps!(1) * elapsed).min(metres!(-22)));
    plot.add(ship.lit(const { Colour::hex(0x585040) }).tinted(Tint::Gold).with_share(fx!(0.8)));
}
