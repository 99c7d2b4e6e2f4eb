//! A tunnel, with the hill cut away: the lit tube under its ribs, and a service passage on each side.

use super::{OverheadScenery, country, nothing};
use crate::math::Fraction;
use crate::math::units::Metres;
use crate::raster::{Colour, Tint};
use crate::view::overhead::plots::{Parcel, SIDES};
use crate::view::overhead::road::{CONCRETE, PIECE};
use crate::view::overhead::solids::{Cuboid, about};
use crate::view::overhead::{GRASS, Overhead};
use crate::world::route::Stretch;
use crate::world::section::OUTER_EDGE;

/// What white paint looks like inside, at any hour.
pub const LIGHT: Colour = Colour::hex(0xc88c48);
/// From the middle of the road to each wall.
const WALL: Metres = OUTER_EDGE.plus(metres!(1.6));
/// The height at which the hill is cut.
const CUT: Metres = metres!(5);
/// From the middle of the road to that of each service passage.
const PASSAGE: Metres = metres!(24);
/// The hill is left whole for this far from each mouth.
const PORTAL: Metres = metres!(14);
const ROCK: [u32; 4] = [0x241c1c, 0x342620, 0x1a1618, 0x2e2428];

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground: nothing, surface, standing, altitude: fx!(1.05), glow: Colour::BLACK };

/// Pools under the lamps. They cannot spill, since the walls are drawn over them.
fn surface(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    for piece in view.plots(stretch, PIECE, metres!(12)) {
        for side in SIDES {
            view.pool(metres!(8) * side, piece.y + PIECE / 2, metres!(10.5), Tint::Sodium, fx!(0.2));
        }
    }
}

fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    let tiles = Colour::hex(0xf0e4c8).under(LIGHT);
    let lining = CONCRETE.times(fx!(0.42));
    for piece in view.plots(stretch, PIECE, CUT) {
        let ends = |height: Metres| [view.crossline(piece.y, height), view.crossline(piece.y + PIECE, height).lapped()];
        let (floor, dado, cut) = (ends(Metres::ZERO), ends(metres!(1.6)), ends(CUT));
        for side in SIDES {
            let (x, part) = (WALL * side, piece.part(side));
            for (low, high, colour) in [(&floor, &cut, tiles), (&floor, &dado, tiles.times(fx!(0.5)))] {
                let corners = [low[0].at(x), high[0].at(x), high[1].at(x), low[1].at(x)];
                view.air.sketch.quad(corners, view.air.or_ink(colour, Colour::BLACK), Fraction::ONE);
            }
            view.band(&cut, [x, view.reach * side], Colour::hex(ROCK[0]));
            // Seams in the rock, each of which meets its fellow in the next piece.
            let next = Parcel::new(stretch, stretch.start, PIECE, piece.number + 1).part(side);
            for (seam, out) in [metres!(17.5), metres!(29), metres!(35), metres!(43)].into_iter().enumerate() {
                let [near, far] = [part, next].map(|plot| {
                    let at_an_end = plot.y <= stretch.start || plot.y >= stretch.end;
                    let half =
                        if at_an_end { metres!(1) } else { plot.between(seam as i32, metres!(0.2), metres!(2.6)) };
                    about(out, half).map(|x| x * side)
                });
                let corners = [cut[0].at(near[0]), cut[1].at(far[0]), cut[1].at(far[1]), cut[0].at(near[1])];
                view.air.sketch.quad(
                    corners,
                    view.air.or_ink(Colour::hex(ROCK[1 + seam % 3]), Colour::BLACK),
                    Fraction::ONE,
                );
            }
            view.band(&cut, [x, x + metres!(1.1) * side], lining);
            view.band(&cut, about(PASSAGE * side, metres!(2.1)), lining);
            view.band(&cut, about(PASSAGE * side, metres!(1.4)), Colour::hex(0x243440));
            if view.air.one_bit {
                view.air.trace(&[cut[0].at(x), cut[1].at(x)]);
            }
        }
    }
    for piece in view.plots(stretch, PIECE, metres!(12)) {
        fittings(view, piece.y, piece.number, lining);
    }
    if !stretch.held {
        portal(view, stretch, stretch.end - PORTAL);
        portal(view, stretch, stretch.start);
    }
}

/// A rib with lamps beyond it, and now and then fans, or a way out to the passage.
#[inline(never)]
fn fittings(view: &mut Overhead<'_, '_>, y: Metres, number: i32, lining: Colour) {
    let lamps = y + PIECE / 2;
    view.slab(about(Metres::ZERO, WALL), about(y, metres!(0.45)), CUT, lining);
    for side in SIDES {
        if number % 4 == 1 {
            view.slab([(WALL + metres!(0.2)) * side, PASSAGE * side], about(lamps, metres!(1.7)), CUT, lining);
            view.slab(
                [WALL * side, (PASSAGE - metres!(1)) * side],
                about(lamps, metres!(1)),
                CUT,
                Colour::hex(0x204838),
            );
            view.lamp([(WALL + metres!(2)) * side, lamps, CUT], metres!(0.55), Tint::Green, Fraction::ONE);
        }
        if number % 6 == 3 {
            for x in about(metres!(7.7) * side, metres!(1.2)) {
                view.rod([x, y - metres!(2), CUT], [x, y + metres!(2), CUT], metres!(1.2), CONCRETE.under(LIGHT));
            }
        }
        view.lamp([PASSAGE * side, lamps, CUT], metres!(0.6), Tint::Cool, fx!(0.8));
        for y in about(lamps, PIECE / 4) {
            view.lamp([(WALL - metres!(0.5)) * side, y, CUT], metres!(0.45), Tint::Sodium, Fraction::ONE);
        }
    }
}

/// A bank of grass and trees over the road from `y` on, behind a concrete lip.
#[inline(never)]
fn portal(view: &mut Overhead<'_, '_>, stretch: &Stretch, y: Metres) {
    if !(view.seen.start - metres!(30)..view.seen.end).contains(&y) {
        return;
    }
    let glow = view.by_night(Colour::hex(0x604020));
    for side in SIDES {
        let bank = Cuboid::plain([WALL * side, view.reach * side], [y, y + PORTAL], CUT + metres!(1), CONCRETE, glow);
        view.cuboid(&Cuboid { roof: GRASS, ..bank });
    }
    let lid =
        Cuboid::plain(about(Metres::ZERO, WALL + metres!(0.3)), [y, y + PORTAL], CUT + metres!(1), CONCRETE, glow);
    view.cuboid(&Cuboid { roof: GRASS, heights: [CUT - metres!(0.5), lid.heights[1]], ..lid });
    for number in -7..=7 {
        let bits = stretch.choice((number + 20) as u32);
        let leaves = Colour::hex(country::LEAVES[(bits >> 8) as usize % country::LEAVES.len()]);
        let radius = metres!(3.4) + metres!(1.4) * Fraction::from_hash(bits >> 12);
        view.tree(metres!(7) * number, y + metres!(6) + metres!(3) * (number & 1), radius, bits, leaves, glow);
    }
}
