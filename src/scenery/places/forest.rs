//! Forest: tall trees close on both sides, in stands of one kind, and now and then a cutting or a cabin.

use super::{Ground, Scenery};
use crate::scenery::furniture::{barriers, lighting, signs};
use crate::scenery::prelude::*;
use crate::scenery::trees::{AUTUMN, BROADLEAF, EVERGREEN};

const STAND: Metres = metres!(126);
const BANK_LENGTH: Metres = metres!(21);
/// From the middle of the road to the foot of a cutting, and to its top.
const BANK: [Metres; 2] = [metres!(19), metres!(25)];
const THICKET_HEIGHT: i16 = 700;

pub static SCENERY: Scenery = Scenery { ground: Ground::ForestFloor, cost: fx!(2200), ..Scenery::rural(rows, 1.4) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    // Each rank of trees comes out of the haze in front of the one behind it.
    roadside.every(&[&UNDERSTOREY, &THICKETS, &CUTTING, &BACK_RANK, &MIDDLE_RANK, &FRONT_RANK, &barriers::RAILS]);
    signs::marker_posts(roadside);
    lighting::list(roadside);
    if !roadside.stretch.held {
        roadside.at(&EDGE, roadside.stretch.start);
    }
}

static UNDERSTOREY: Row = Row::every(10.5, 0.0, "understorey", understorey).tall(45).in_plan();
static THICKETS: Row = Row::every(42.0, 700.0, "thickets", thicket).in_lengths().in_elevation();
static CUTTING: Row = Row::every(21.0, 520.0, "cutting", cutting).solid_within(1200).in_lengths().on(Layer::Land);
static BACK_RANK: Row = Row::every(63.0, 2200.0, "back rank", |plot| back_rank(plot, 46, 36)).tall(60).thinning();
static MIDDLE_RANK: Row = Row::every(28.0, 640.0, "middle rank", |plot| back_rank(plot, 33, 28)).tall(60).thinning();
static FRONT_RANK: Row = Row::every(14.0, 260.0, "front rank", front_rank).tall(45).thinning();
/// The forest's face, as it is seen from the fields.
static EDGE: Row = Row::single(2400.0, "forest edge", |plot| {
    (0..10).rev().for_each(|rank| back_rank(plot, 32 + 13 * rank, 27));
})
.in_elevation();

/// How deep the road is cut into the hill, `y` ahead.
#[inline(never)]
fn cut_depth(stretch: &Stretch, y: Metres) -> Metres {
    const WAVELENGTH: u32 = 1100;
    let wave = (Turns(u32::MAX / WAVELENGTH).over(y - stretch.start) + Turns(stretch.seed)).sin() - fx!(0.5);
    if wave <= Fixed::ZERO {
        return Metres::ZERO;
    }
    metres!(16) * wave * ramp((y - stretch.start).min(stretch.end - y), metres!(40), metres!(240))
}

/// A tree on one `side`, at least `out` metres from the middle of the road and about `height` tall.
#[inline(never)]
fn plant(plot: &mut Plot<'_>, kinds: [&'static Model; 2], side: i32, out: i32, height: i32) -> Prop<'static> {
    let stand = plot.stretch.choice(((plot.y - plot.stretch.start).count_of(STAND) * side) as u32);
    // From none to half of a forest's trees are broadleaves. It takes some to show a season.
    let has_seasons = plot.conditions.climate.season().is_some();
    let is_broadleaf = plot.below(8) < (plot.stretch.choice(1) % 5).max(if has_seasons { 3 } else { 0 });
    let x = Metres::from_int(out) * side + Metres::from_int(out * side / 4).roughly_times(plot.fraction());
    let (kind, height, greens) = match is_broadleaf {
        true => (kinds[0], height * 3 / 4, if stand.is_multiple_of(4) && !has_seasons { AUTUMN } else { BROADLEAF }),
        false => (kinds[1], height, EVERGREEN),
    };
    let mut tree = trees::tree(plot, kind, x, [height * 3 / 4, height * 5 / 4], greens);
    tree.at[2] = cut_depth(plot.stretch, plot.y);
    tree
}

const PLAIN: [&Model; 2] = [&trees::PLAIN_OAK, &trees::PLAIN_CONIFER];

static CABIN: Model = model(&[
    light(Light::Pool, Tint::Gold, [0, -500, 0], [900, 900], 36),
    cuboid([-250, 250], [0, 440], [0, 260], matt(0xb08050)),
    face(&[[-290, 470, 250], [-290, 220, 420], [290, 220, 420], [290, 470, 250]], ROOF.dim(70)).in_plan(),
    face(&[[-290, -30, 250], [-290, 220, 420], [290, 220, 420], [290, -30, 250]], ROOF),
    lamp(&Lamp::FLOOD.tinted(Tint::Gold).sized(fx!(1.2)), [-90, 0, 170]),
]);
const ROOF: Paint = matt(0x605048).with(Finish::Snowy);

fn front_rank(plot: &mut Plot<'_>) {
    for side in SIDES {
        let tree = plant(plot, [&trees::OAK, &trees::CONIFER], side, 24, 19);
        if plot.one_in(64) && tree.at[2] == Metres::ZERO {
            plot.add(Prop::new(&CABIN, metres!(23) * side).lit(const { Colour::hex(0x906030) }));
        } else {
            plot.add(&tree);
        }
    }
}

fn back_rank(plot: &mut Plot<'_>, out: i32, height: i32) {
    /// The thicket hides the feet of those that are at least this far into the forest, and no further from the eye.
    const SCREENED: [Metres; 2] = [metres!(200), metres!(420)];
    let is_screened = (plot.stretch.held || plot.y > plot.stretch.start + SCREENED[0]) && plot.y < SCREENED[1];
    for side in SIDES {
        let mut tree = plant(plot, PLAIN, side, out, height);
        tree.hidden_below = if is_screened { metres!(0.01) * i32::from(THICKET_HEIGHT - 100) } else { Metres::ZERO };
        plot.add(&tree);
    }
}

/// Young trees between the tall ones.
fn understorey(plot: &mut Plot<'_>) {
    for (rank, side) in (0..7).rev().flat_map(|rank| SIDES.map(|side| (rank, side))) {
        let out = 21 + 10 * rank + 5 * (plot.number % 2);
        if plot.shows(Metres::from_int(out) * side, metres!(16)) {
            // A plot's choices follow one another, so these must not depend on which of the others show.
            plot.restart(rank * side + side);
            let mut tree = plant(plot, PLAIN, side, 4, if rank == 0 { 10 } else { 17 });
            tree.at[0] += Metres::from_int(out - 4) * side;
            let y = plot.between(metres!(-3), metres!(3));
            plot.add(tree.ahead(y));
        }
    }
}

/// The darkness between the trunks.
static THICKET: Model = model(&[wall(3200, [-4200, 0], [0, THICKET_HEIGHT], matt(0x162a18)).paired().in_colour()]);

fn thicket(plot: &mut Plot<'_>) {
    plot.add(&Prop::central(&THICKET));
}

static ROCK: Model = model(&[sheet(OWN.with(Finish::Snowy)).in_colour()]);

fn cutting(plot: &mut Plot<'_>) {
    // Lengths overlap, so that no light leaks between them.
    let back = -BANK_LENGTH - metres!(1.5);
    let [near, far] = [back, Metres::ZERO].map(|y| cut_depth(plot.stretch, plot.y + y));
    for side in SIDES.into_iter().filter(|_| near + far > Metres::ZERO) {
        let ([foot, top], level) = (BANK.map(|out| out * side), Metres::ZERO);
        let rock = const { Colour::hex(0x887c68) }.times(plot.between(fx!(0.62), fx!(0.8)));
        let corners = [[foot, back, level], [top, back, near], [top, level, far], [foot, level, level]];
        plot.add(Prop::through(&ROCK, &corners).painted(rock));
    }
}
