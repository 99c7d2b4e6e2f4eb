//! A fair in a field: a big wheel that turns, and a big top, both strung with coloured bulbs.

use crate::scenery::prelude::*;

pub static BIG_WHEEL: Row = Row::single(2600.0, "big wheel", big_wheel).tall(54);
pub static BIG_TOP: Row = Row::single(1500.0, "big top", big_top).reaching(0, 24);

const HUB: Point = [metres!(-66), Metres::ZERO, metres!(29)];
const RADIUS: Metres = metres!(25);
const SPOKES: u32 = 16;
const BULBS: [Tint; 4] = [Tint::Magenta, Tint::Gold, Tint::Blue, Tint::Green];
const STEEL_LIGHT: Colour = Colour::hex(0x786080);

static STAND: Model = model(&[
    light(Light::Halo, Tint::Magenta, [0, 0, 2900], [5000, 5000], 30),
    strut([1200, 0], [0, 2900], 100, WHITE).paired(),
]);
static SPOKE: Model = model(&[wire(35, WHITE)]);
static RIM: Model = model(&[wire(50, WHITE)]);
static GONDOLA: Model = model(&[panel([-120, 120], [-300, -80], OWN)]);
static BULB: Model = model(&[lamp(&Lamp::FLOOD.with_halo(fx!(0.3)), [0; 3]).tinted()]);
static CANVAS: Model = model(&[sheet(OWN)]);

/// Bulbs brighten in turn, unless the journey is calm.
fn bulb(plot: &mut Plot<'_>, number: u32, at: Point) {
    let chase = Burn::Arrow.level(&plot.conditions.lamps, fx!(0.125) * (number % 8) as i32);
    let bulb = Prop { at, tint: BULBS[number as usize % BULBS.len()], ..Prop::central(&BULB) };
    plot.add(&Prop { opacity: (Fixed::ONE + chase) / 2, ..bulb });
}

fn big_wheel(plot: &mut Plot<'_>) {
    plot.add(Prop::new(&STAND, HUB[0]).lit(STEEL_LIGHT));
    let turn = plot.phase(hertz!(0.03));
    let on_spoke = |spoke: u32, out: Metres| {
        let offset = Vec2::towards(turn + Turns(spoke.wrapping_mul(u32::MAX / SPOKES))) * out;
        [HUB[0] + offset.x, HUB[1], HUB[2] + offset.y]
    };
    for spoke in 0..SPOKES {
        let (end, paint) = (on_spoke(spoke, RADIUS), BULBS[spoke as usize % BULBS.len()].colour());
        plot.add(Prop::through(&SPOKE, &[HUB, end]).lit(paint));
        plot.add(Prop::through(&RIM, &[end, on_spoke(spoke + 1, RADIUS)]).lit(STEEL_LIGHT));
        plot.add(Prop::new(&GONDOLA, end[0]).raised(end[2]).painted(paint).lit(STEEL_LIGHT));
        bulb(plot, spoke, end);
        bulb(plot, spoke + 2, on_spoke(spoke, RADIUS * 5 / 9));
    }
}

/// Stripes of canvas round a pole, from the back on both sides.
fn big_top(plot: &mut Plot<'_>) {
    const POLE: Point = [metres!(-46), metres!(12), metres!(12)];
    const STRIPES: u32 = 16;
    const EAVES: Metres = metres!(4);
    let edge = |stripe: u32, side: i32, z: Metres| {
        let offset = Vec2::towards(Turns(u32::MAX / STRIPES * stripe)) * metres!(12);
        [POLE[0] + offset.y * side, POLE[1] + offset.x, z]
    };
    for (stripe, side) in (0..STRIPES / 2).flat_map(|stripe| SIDES.map(|side| (stripe, side))) {
        let canvas = Colour::hex(if (stripe % 2 == 0) == (side > 0) { 0xe02828 } else { 0xf8f0e0 });
        let ([a, b], [c, d]) = (
            [0, 1].map(|end| edge(stripe + end, side, EAVES)),
            [1, 0].map(|end| edge(stripe + end, side, Metres::ZERO)),
        );
        for (corners, shade) in [(&[a, b, c, d][..], fx!(0.7)), (&[a, b, POLE], fx!(1))] {
            plot.add(Prop::through(&CANVAS, corners).painted(canvas.times(shade)).lit(const { Colour::hex(0x907858) }));
        }
        if stripe >= STRIPES / 4 {
            bulb(plot, stripe, a);
        }
    }
    bulb(plot, 1, POLE);
}
