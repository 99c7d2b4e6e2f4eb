//! Country: a patchwork of fields and hedges, with trees, farms, ponds and turbines.

use super::{OverheadScenery, junction, nothing};
use crate::math::units::{Metre, Metres};
use crate::math::{Fraction, Turns, Vec2};
use crate::raster::{Colour, Tint};
use crate::view::above::buildings::{Facade, Glazing};
use crate::view::above::footprint::Footprint;
use crate::view::overhead::Overhead;
use crate::view::overhead::plots::{Parcel, SIDES};
use crate::view::overhead::solids::about;
use crate::world::route::Stretch;

const FIELD: Metres = metres!(42);
/// From the middle of the road to the hedge that runs beside it.
const BOUNDARY: Metres = metres!(21);
const HEDGE: Colour = Colour::hex(0x2c5028);
pub const LEAVES: [u32; 6] = [0x4c8038, 0x5c8c38, 0x407440, 0x709440, 0x386838, 0x88943c];

/// A colour, and whether it grows in rows.
const CROPS: [(u32, bool); 8] = [
    (0x6c9c48, false),
    (0x84a850, false),
    (0x588c44, false),
    (0xd0b868, true),
    (0x906c4c, true),
    (0xd8cc48, true),
    (0x74a058, true),
    (0xb0b070, true),
];

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground, surface: nothing, standing, altitude: fx!(1.55), glow: Colour::BLACK };

/// What a field by the road is given over to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Crop,
    Farm,
    Pond,
    Turbine,
    Sheep,
}

/// The two fields on one side of one plot.
struct Fields {
    plot: Parcel,
    side: i32,
    /// The hedge between the near field and the far.
    divide: Metres,
    /// How far the hedge at each end slants along the road, for each metre out.
    slants: [Fraction; 2],
    purpose: Use,
}

impl Fields {
    fn new(stretch: &Stretch, plot: Parcel, side: i32) -> Self {
        // Those at the ends of a stretch run straight, to meet whatever comes next.
        let slant = |number: i32| {
            let end = Parcel::new(stretch, stretch.start, FIELD, number);
            if end.y <= stretch.start || end.y >= stretch.end {
                fx!(0)
            } else {
                end.part(side).between(0, fx!(-0.2), fx!(0.2))
            }
        };
        let (slants, plot) = ([slant(plot.number), slant(plot.number + 1)], plot.part(side));
        let purpose = match plot.choice(1) >> 28 {
            0 | 1 => Use::Farm,
            2 => Use::Pond,
            3 if plot.number % 2 == 0 => Use::Turbine,
            4 | 5 => Use::Sheep,
            _ => Use::Crop,
        };
        Self { plot, side, divide: plot.between(2, metres!(44), metres!(62)), slants, purpose }
    }

    /// The place that is `out` from the middle of the road, on the hedge at one `end`.
    fn corner(&self, out: Metres, end: usize) -> Vec2<Metre> {
        Vec2::new(out * self.side, self.plot.y + FIELD * end as i32 + (out - BOUNDARY) * self.slants[end])
    }

    fn middle(&self) -> Vec2<Metre> {
        Vec2::new((BOUNDARY + self.divide) / 2 * self.side, self.plot.y + FIELD / 2)
    }
}

fn each_side(view: &mut Overhead<'_, '_>, stretch: &Stretch, visit: fn(&mut Overhead<'_, '_>, &Stretch, &Fields)) {
    for plot in view.plots(stretch, FIELD, metres!(12)) {
        for side in SIDES.into_iter().filter(|&side| !junction::takes_the_land(stretch, side, plot.y)) {
            visit(view, stretch, &Fields::new(stretch, plot, side));
        }
    }
}

#[inline(never)]
pub fn ground(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    if !view.air.one_bit {
        each_side(view, stretch, crops);
    }
    each_side(view, stretch, hedges);
}

fn crops(view: &mut Overhead<'_, '_>, _: &Stretch, fields: &Fields) {
    for (number, out) in [[BOUNDARY, fields.divide], [fields.divide, metres!(96)]].into_iter().enumerate() {
        if !view.sees(out[0] * fields.side, fields.plot.y + FIELD / 2, metres!(34)) {
            continue;
        }
        let grazed = number == 0 && fields.purpose != Use::Crop;
        let (paint, in_rows) = fields.plot.pick(3 + number as i32, &CROPS[..if grazed { 3 } else { CROPS.len() }]);
        let colour = view.air.lighting.ground(Colour::hex(paint), if in_rows { fx!(0.8) } else { fx!(0.95) });
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(edge, end)| fields.corner(out[edge], end));
        let corners = corners.map(|corner| view.crossline(corner.y, Metres::ZERO).at(corner.x));
        view.air.hazy_quad(&corners, colour);
        let width = metres!(0.5) * view.air.camera.scale;
        for row in (1..7).filter(|_| in_rows) {
            let share = fx!(1.0 / 7.0) * row;
            view.stroke(
                corners[0].lerp(corners[3], share),
                corners[1].lerp(corners[2], share),
                width,
                colour.times(fx!(0.78)),
            );
        }
    }
    let Vec2 { x, y } = fields.middle();
    match fields.purpose {
        Use::Pond => {
            let (reeds, water) = (
                view.lit(HEDGE, Colour::BLACK),
                view.air.lighting.haze + view.lit(Colour::hex(0x285078), Colour::BLACK).times(fx!(0.5)),
            );
            for (grown, colours) in [(metres!(1), [reeds; 2]), (Metres::ZERO, [water, water.times(fx!(0.7))])] {
                view.round([x + metres!(3), y + metres!(5), Metres::ZERO], metres!(4.5) + grown, colours);
                view.round([x, y, Metres::ZERO], metres!(6.5) + grown, colours);
            }
        }
        Use::Sheep => {
            let wool = view.lit(Colour::hex(0xf0ecdc), Colour::BLACK);
            for sheep in (0..8).map(|number| fields.plot.part(number)) {
                let place = [
                    x + sheep.between(0, metres!(-9), metres!(9)),
                    y + sheep.between(1, metres!(-13), metres!(13)),
                    metres!(0.5),
                ];
                view.round(place, metres!(0.6), [wool; 2]);
            }
        }
        Use::Farm => {
            view.slab(
                about(x, metres!(8)),
                about(y, metres!(12)),
                Metres::ZERO,
                view.lit(Colour::hex(0x8c8470), Colour::BLACK),
            );
            view.pool(x, y, metres!(15), Tint::Gold, view.air.lamps.level * fx!(0.36));
        }
        Use::Crop | Use::Turbine => {}
    }
}

fn hedges(view: &mut Overhead<'_, '_>, stretch: &Stretch, fields: &Fields) {
    let ends =
        [[(BOUNDARY, 0), (metres!(96), 0)], [(fields.divide, 0), (fields.divide, 1)], [(BOUNDARY, 0), (BOUNDARY, 1)]];
    for ends in ends.into_iter().take(if view.air.one_bit { 1 } else { 3 }) {
        let [from, to] = ends.map(|(out, end)| fields.corner(out, end));
        let colour =
            view.air.lighting.snowed(HEDGE, fx!(0.25)).under(view.air.lighting.level + view.spill(stretch, to.x));
        view.rod([from.x, from.y, metres!(0.5)], [to.x, to.y, metres!(0.5)], metres!(1.6), colour);
    }
}

#[inline(never)]
pub fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    each_side(view, stretch, |view, stretch, fields| {
        trees(view, stretch, fields);
        match fields.purpose {
            Use::Farm => farm(view, fields),
            Use::Turbine if view.headroom > fx!(0.8) => turbine(view, fields),
            _ => {}
        }
    });
}

/// A few in the hedge by the road, and a few in the one that leaves it.
fn trees(view: &mut Overhead<'_, '_>, stretch: &Stretch, fields: &Fields) {
    for number in 0..6 {
        let tree = fields.plot.part(10 + number);
        let Vec2 { x, y } = match number {
            0..3 => Vec2::new(
                BOUNDARY * fields.side,
                fields.plot.y + metres!(13) * (2 - number) + tree.between(0, metres!(2), metres!(12)),
            ),
            _ => fields.corner(BOUNDARY + metres!(13) * (5 - number) + tree.between(0, metres!(4), metres!(15)), 0),
        };
        if !tree.one_in(3, 1) {
            let (radius, leaves) = (tree.between(2, metres!(1.8), metres!(4.6)), Colour::hex(tree.pick(3, &LEAVES)));
            view.lone_tree(x, y, radius, tree.choice(4), leaves, view.spill(stretch, x));
        }
    }
}

/// A house with its lights on, and a barn across the yard.
#[inline(never)]
fn farm(view: &mut Overhead<'_, '_>, fields: &Fields) {
    let Vec2 { x, y } = fields.middle();
    if !view.sees(x, y, metres!(20)) {
        return;
    }
    view.air.add_local_light(view.at(x, y), view.by_night(Colour::hex(0xffc870)));
    let house = Facade {
        glazing: Glazing::Panes,
        bay: Vec2::new(metres!(2.6), metres!(2.5)),
        lit: fx!(0.75),
        seed: fields.plot.choice(5),
        ..Facade::blank(Colour::hex(0xe0d4b8), [Metres::ZERO, metres!(5.2)])
    };
    let barn = Facade::blank(Colour::hex(0x786050), [Metres::ZERO, metres!(3.6)]);
    let buildings = [
        (house, view.at(x, y + metres!(9)), Vec2::new(fx!(1), fx!(0)), Vec2::new(metres!(5.5), metres!(3.2)), 0xa85038),
        (
            barn,
            view.at(x + metres!(6) * fields.side, y - metres!(6)),
            Vec2::new(fx!(0), fx!(1)),
            Vec2::new(metres!(7), metres!(3.6)),
            0x8c98a0,
        ),
    ];
    for (facade, centre, along, half, roof) in buildings {
        let footprint = Footprint { centre, along, half };
        view.air.shadow(&footprint, facade.heights[1]);
        let haziness = view.air.walls(&footprint, &facade);
        view.air.pitched_roof(&footprint.corners(), along, &facade, metres!(2.2), Colour::hex(roof), haziness);
    }
    view.lamp([x - metres!(3) * fields.side, y, metres!(4)], metres!(0.4), Tint::Gold, view.air.lamps.level);
}

#[inline(never)]
fn turbine(view: &mut Overhead<'_, '_>, fields: &Fields) {
    const HUB: Metres = metres!(22);
    const BLADE: Metres = metres!(11);
    let Vec2 { x, y } = fields.middle();
    let white = view.air.lighting.level + view.by_night(Colour::hex(0x303038));
    view.rod([x, y, Metres::ZERO], [x, y, HUB], metres!(1.1), white.times(fx!(0.75)));
    view.rod([x, y + metres!(2.4), HUB], [x, y - metres!(1), HUB], metres!(1.3), white);
    let turn = view.air.lamps.time.phase(hertz!(0.25)) + Turns(fields.plot.choice(5));
    for blade in 0..3 {
        let tip = Vec2::towards(turn + Turns::of(fx!(1.0 / 3.0) * blade)) * BLADE;
        view.rod([x, y - metres!(1), HUB], [x + tip.x, y - metres!(1), HUB + tip.y], metres!(0.5), white);
    }
    let level = view.air.lamps.level * view.flashing(hertz!(0.5), fx!(0), fx!(0.6));
    view.lamp([x, y + metres!(1), HUB + metres!(1)], metres!(0.45), Tint::Red, level);
}
