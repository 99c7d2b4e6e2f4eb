//! Docks: stacks of containers, and on one side a quay with cranes and ships.

use super::industry::{FLOODLIGHT, floodlit};
use crate::math::hash;
use crate::scenery::prelude::*;

pub static ROWS: &[&Row] = &[&BASIN, &SHIPS, &STACKS, &CRANES];

static BASIN: Row = Row::every(42.0, 0.0, "basin", basin).on(Layer::Land).reaching(0, 42).in_plan();
static SHIPS: Row = Row::every(168.0, 0.0, "berths", ship).reaching(0, 140).in_plan();
static STACKS: Row = Row::every(42.0, 620.0, "containers", stacks).reaching(0, 28).with_shadows().thinning();
static CRANES: Row = Row::every(126.0, 2300.0, "cranes", crane).solid_within(3600).reaching(0, 40).tall(80);

const CONTAINERS: [u32; 8] = [0xb03020, 0x2058a0, 0x287850, 0xd07818, 0xa8a8a8, 0x782828, 0x3898b8, 0xc8a020];
const CONTAINER_HEIGHT: Metres = metres!(2.6);
/// From the middle of the road to the water.
const QUAY: Metres = metres!(51);

/// More often ours, where the cranes are nearer.
fn quay_side(plot: &Plot<'_>) -> i32 {
    SIDES[usize::from(plot.stretch.choice(2) >> 30 != 0)]
}

static WATER: Model = model(&[slab([0, 15_000], [0, 4200], 0, matt(0x245068)).in_colour()]);

fn basin(plot: &mut Plot<'_>) {
    plot.add(Prop::new(&WATER, QUAY * quay_side(plot)).facing(quay_side(plot)));
}

static SHIP: Model = model(&[
    face(
        &[[150, 0, 150], [1950, 0, 150], [1950, 11_500, 150], [1050, 13_600, 150], [150, 11_500, 150]],
        matt(0x804038),
    ),
    glazed([250, 1850], [400, 1300], [150, 1400], [30, 30], WHITE),
]);

fn ship(plot: &mut Plot<'_>) {
    let (side, bits) = (quay_side(plot), plot.bits());
    plot.add(floodlit(&SHIP, QUAY * side).facing(side).tinted(Tint::Warm).with_share(fx!(0.7)));
    for bay in (0..20).rev() {
        stack(plot, (QUAY + metres!(10.5)) * side, metres!(22) + metres!(4.4) * bay, hash(bits, bay as u32));
    }
}

/// It lies across the road. From there, it stands for all those behind it too.
static CONTAINER: Model = model(&[
    cuboid([-600, 600], [0, 1200], [0, 260], OWN.shaded(100, 70)).in_elevation(),
    panel([-410, -390], [0, 260], SHADE.faint(28)).repeated(5, [200, 0, 0]).in_elevation().within(130),
    cuboid([-600, 600], [0, 330], [0, 260], OWN.shaded(100, 70)).in_plan(),
]);

fn stacks(plot: &mut Plot<'_>) {
    for side in SIDES {
        let (x, bits) = (
            plot.between(metres!(35.5), metres!(40)) * side - if side > 0 { metres!(7) } else { Metres::ZERO },
            plot.bits(),
        );
        let (blocks, rows) = if plot.is_in_plan() { (if side == quay_side(plot) { 1 } else { 3 }, 7) } else { (1, 1) };
        for (block, row) in (0..blocks).rev().flat_map(|block| (0..rows).rev().map(move |row| (block, row))) {
            stack(plot, x + metres!(15) * block * side, metres!(4) * row, hash(bits, (block * rows + row) as u32));
        }
    }
}

#[inline(never)]
fn stack(plot: &mut Plot<'_>, x: Metres, y: Metres, bits: u32) {
    let (layers, mut container) = (1 + (bits >> 30) as i32, Prop::new(&CONTAINER, x));
    container.ahead(y).lit(FLOODLIGHT[1]);
    let paint = |layer: i32| Colour::hex(CONTAINERS[(bits >> (3 * layer)) as usize % CONTAINERS.len()]);
    if plot.is_in_plan() {
        // From above, little but the top one shows.
        return plot
            .add(container.stretched([Metres::ONE, Metres::ONE, Metres::from_int(layers)]).painted(paint(layers - 1)));
    }
    for layer in 0..layers {
        plot.add(container.raised(CONTAINER_HEIGHT * layer).painted(paint(layer)));
    }
}

const DECK: i16 = 2940;
const APEX: [i16; 2] = [1400, 4760];
const GIRDER: Paint = OWN.dim(85);
const BEACON: &Lamp = &Lamp::OBSTRUCTION.sized(fx!(2.2));
const BOOM_LAMP: &Lamp = &Lamp::FLOOD.tinted(Tint::Warm).sized(fx!(1.7));

/// A ship-to-shore crane, with its boom out to `tip`. From above, it has a second pair of legs.
const fn gantry_crane(tip: [i16; 2]) -> [Part; 16] {
    let third = [(tip[0] - 1680) / 3, 0, (tip[1] - DECK) / 3];
    [
        rod([0, 900, 0], [0, 900, DECK], 110, OWN).repeated(2, [1680, 0, 0]).in_plan(),
        rod([0, 900, DECK], [1680, 900, DECK], 110, OWN).in_plan(),
        rod([0, 900, DECK], [0, 0, DECK], 110, OWN).repeated(2, [1680, 0, 0]).in_plan(),
        post(0, [0, DECK], 140, OWN).repeated(2, [1680, 0, 0]),
        strut([0, 1050], [1680, 1050], 140, OWN).within(1200),
        strut([0, 1050], [1680, DECK], 50, GIRDER).within(700),
        strut([-1400, DECK], [1680, DECK], 170, GIRDER),
        strut([1680, DECK], tip, 170, GIRDER),
        strut([1680, DECK], APEX, 150, GIRDER),
        strut([0, DECK], APEX, 50, GIRDER).within(700),
        strut([-1400, DECK], APEX, 50, GIRDER).within(1200),
        strut(APEX, tip, 50, GIRDER).within(1200),
        cuboid([-840, 140], [0, 500], [DECK, DECK + 420], WHITE.dim(80)),
        lamp(BOOM_LAMP, [-1400, 0, DECK - 140]).repeated(2, [2240, 0, 0]),
        lamp(BOOM_LAMP, [1680 + third[0], 0, DECK - 140 + third[2]]).repeated(2, third),
        lamp(BEACON, [APEX[0], 0, APEX[1] + 70]).repeated(2, [tip[0] - APEX[0], 0, tip[1] - APEX[1]]),
    ]
}

static WORKING: Model = model(&gantry_crane([5460, DECK]));
static RESTING: Model = model(&gantry_crane([2940, 6440]));

fn crane(plot: &mut Plot<'_>) {
    let paint = Colour::hex([0xe05030, 0x4888d0, 0xe8e8e0][plot.row_bits() as usize % 3]);
    let mut crane = floodlit(if plot.one_in(3) { &RESTING } else { &WORKING }, (QUAY - metres!(18)) * quay_side(plot));
    plot.add(crane.ahead(metres!(28)).facing(quay_side(plot)).painted(paint));
}
