//! A town that is too far off to be more than its lights.

use super::prelude::*;

const STREETS: i32 = 12;
const STREET_LAMP: &Lamp = &Lamp::FLOOD.sized(fx!(2.2)).with_halo(Fixed::ZERO);

/// Four lamps to a hundred metres, and by day a few walls.
static STREET: Model = model(&[
    lamp(STREET_LAMP, [0, 0, 400]).tinted().repeated(4, [2500, 0, 30]),
    panel([0, 1400], [0, 500], graded(0xb06848, 0xffffff)).repeated(3, [2900, 0, 0]).burning(Burn::Day).in_colour(),
]);
static GLOW: Model = model(&[light(Light::Haze, Tint::Sodium, [0, 0, 4], [130, 16], 16)]);

/// It reaches `half` either side of `x`, and three times that along the road.
#[inline(never)]
pub fn lights(plot: &mut Plot<'_>, x: Metres, half: Metres) {
    plot.add(Prop::new(&GLOW, x).ahead(half).stretched([half; 3]));
    for street in (0..STREETS).rev() {
        let (aside, length) = (plot.between(-half, half >> 1), plot.between(metres!(0.4), metres!(1)));
        let tint = plot.pick(&[Tint::Sodium, Tint::Sodium, Tint::Warm, Tint::Cool]);
        let mut prop = Prop::new(&STREET, x + aside);
        prop.scale[0] = prop.scale[0].roughly_times(length.number());
        plot.add(prop.ahead((half >> 2) * street).tinted(tint));
    }
}
