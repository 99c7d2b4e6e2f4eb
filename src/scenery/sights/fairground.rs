//! A fair in a field: a big wheel that turns, a big top, a helter-skelter and stalls, all strung with bulbs.

use crate::scenery::prelude::*;

pub static BIG_WHEEL: Row = Row::single(2600.0, "big wheel", big_wheel).tall(54);
pub static BIG_TOP: Row = Row::single(1500.0, "big top", big_top).reaching(0, 24).tall(30);

const HUB: Point = [metres!(-66), Metres::ZERO, metres!(29)];
const RADIUS: Metres = metres!(25);
const SPOKES: u32 = 14;
const BULBS: [Tint; 2] = [Tint::Magenta, Tint::Gold];
const STEEL_LIGHT: Colour = Colour::hex(0x786080);
const BULB_LIGHT: Colour = Colour::hex(0xd0b088);

static STAND: Model = model(&[
    light(Light::Halo, Tint::Magenta, [0, 0, 2900], [4200, 4200], 30),
    strut([1200, 0], [0, 2900], 130, WHITE).paired(),
    lamp(&Lamp::FLOOD.sized(fx!(5)), [0, 0, 2900]),
]);
static SPOKE: Model = model(&[wire(45, WHITE)]);
static RIM: Model = model(&[wire(70, WHITE)]);
static GONDOLA: Model = model(&[round(&bodies::BALL, [0, 0], 170, [-400, -60], OWN.shaded(100, 55)).in_elevation()]);
static BULB: Model = model(&[lamp(&Lamp::FLOOD.sized(fx!(2.6)).with_halo(fx!(0.3)), [0; 3]).tinted()]);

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
        plot.add(Prop::through(&RIM, &[end, on_spoke(spoke + 1, RADIUS)]).lit(Tint::Cyan.colour()));
        plot.add(Prop::new(&GONDOLA, end[0]).raised(end[2]).painted(paint).lit(BULB_LIGHT));
        bulb(plot, spoke, end);
    }
}

const RED: Paint = matt(0xe02828);
const CREAM: Paint = matt(0xf8f0e0);
const FESTOON: &Lamp = &Lamp::FLOOD.tinted(Tint::Gold).with_halo(Fixed::ZERO);

/// Measured from the big top's pole. The helter-skelter and the stalls are further from the road.
static SIDESHOWS: Model = model(&[
    light(Light::Haze, Tint::Gold, [-2400, 0, 300], [5200, 1100], 22),
    round(&bodies::SPIRE, [0, 1200], 1200, [0, 1300], RED).in_plan(),
    profile(0, 0, &[[-5620, 2000], [-5180, 2000], [-4950, 0], [-5850, 0]], CREAM).in_elevation(),
    strut([-5800, 200], [-5060, 600], 150, RED).repeated(3, [0, 0, 600]).in_elevation(),
    profile(0, 0, &[[-5400, 2650], [-5080, 2000], [-5720, 2000]], RED).in_elevation(),
    panel([-4500, -3700], [0, 300], glowing(0xffc870)).repeated(3, [1050, 0, 0]),
    profile(0, 0, &[[-4100, 560], [-3620, 300], [-4580, 300]], matt(0x3070e0)).repeated(3, [1050, 0, 0]),
    panel([-1200, 1200], [0, 450], CREAM.dim(75)).in_elevation(),
    panel([-1200, -930], [0, 450], RED.dim(75)).repeated(5, [532, 0, 0]).in_elevation(),
    profile(0, 0, &[[0, 1400], [450, 850], [1300, 450], [-1300, 450], [-450, 850]], RED).in_elevation(),
    profile(0, 0, &[[0, 1400], [270, 850], [780, 450], [260, 450], [90, 850]], CREAM).paired().in_elevation(),
    lamp(FESTOON, [-1300, 0, 450]).repeated(6, [520, 0, 0]),
    lamp(FESTOON, [0, 0, 1450]).repeated(2, [-5400, 0, 1250]),
]);

fn big_top(plot: &mut Plot<'_>) {
    plot.add(Prop::new(&SIDESHOWS, metres!(-44)).lit(BULB_LIGHT));
}
