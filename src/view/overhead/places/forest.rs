//! Forest: a close canopy on both sides, in stands of one kind of tree, with a cabin here and there.

use super::{OverheadScenery, country, nothing};
use crate::math::Fraction;
use crate::math::units::Metres;
use crate::raster::{Colour, Tint};
use crate::view::overhead::Overhead;
use crate::view::overhead::plots::{Parcel, SIDES};
use crate::view::overhead::solids::{Cuboid, about};
use crate::world::route::Stretch;

const SPACING: Metres = metres!(10.5);
/// From the middle of the road to the first trunks.
const EDGE: Metres = metres!(23);
const FLOOR: Colour = Colour::hex(0x284428);
const PINES: [u32; 3] = [0x306850, 0x3c7458, 0x2c5c40];
const AUTUMN: [u32; 5] = [0xc08c30, 0xb86028, 0x88943c, 0xd0b040, 0x5c8c38];

pub static SCENERY: OverheadScenery =
    OverheadScenery { ground, surface: nothing, standing, altitude: fx!(1.3), glow: Colour::BLACK };

fn ground(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    view.carpet(stretch, view.air.lighting.ground(FLOOR, fx!(0.6)));
}

fn standing(view: &mut Overhead<'_, '_>, stretch: &Stretch) {
    for row in view.plots(stretch, SPACING, metres!(12)) {
        for side in SIDES {
            let stand = Parcel::new(stretch, stretch.start, SPACING * 9, row.number / 9).part(side);
            let leaves: &[u32] = stand.pick(0, &[&PINES[..], &country::LEAVES, &country::LEAVES, &AUTUMN]);
            let clearing = stand.one_in(3, 1).then_some(row.number % 9);
            for rank in (0..=(view.reach - EDGE).count_of(SPACING)).rev() {
                if !view.sees((EDGE + SPACING * rank) * side, row.y, SPACING * 3 / 2) {
                    continue;
                }
                let tree = row.part(rank * 2 + side.max(0));
                let out = EDGE + SPACING * rank + SPACING / 2 * (row.number % 2) * rank.min(1);
                let x = (out + tree.between(0, metres!(-2), metres!(2))) * side;
                match (clearing, rank) {
                    (Some(5), 1) => cabin(view, x, row.y),
                    (Some(4..=5), 0..=1) => {}
                    _ => {
                        let y = row.y + tree.between(1, metres!(-2.5), metres!(2.5));
                        let radius = tree.between(2, metres!(5), metres!(7));
                        // The first rank catches the headlamps too.
                        let headlamps = view.by_night(Colour::hex(0x585040)).times(Fraction::ONE / (1 + rank * rank));
                        view.tree(
                            x,
                            y,
                            radius,
                            tree.choice(3),
                            Colour::hex(tree.pick(4, leaves)),
                            view.spill(stretch, x) + headlamps,
                        );
                    }
                }
            }
        }
    }
}

fn cabin(view: &mut Overhead<'_, '_>, x: Metres, y: Metres) {
    let (level, light) = (view.air.lamps.level, view.by_night(Colour::hex(0xc08840)));
    view.pool(x, y - metres!(6), metres!(11), Tint::Gold, level * fx!(0.4));
    let walls = Cuboid::plain(about(x, metres!(3)), about(y, metres!(2.2)), metres!(3), Colour::hex(0xb08050), light);
    view.cuboid(&Cuboid { roof: Colour::hex(0x605048), ..walls });
    view.lamp([x, y - metres!(2.4), metres!(2)], metres!(0.4), Tint::Gold, level);
}
