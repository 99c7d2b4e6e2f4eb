//! What stands between the streets. Each block is a function of its place and the seed.

use super::streets::HALF_PAVEMENT;
use super::{CityView, Tile};
use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, lerp, ramp};
use crate::raster::{Colour, Tint};
use crate::view::above::aerial::share;
use crate::view::above::buildings::{Facade, Glazing};
use crate::view::above::camera::Projection;
use crate::view::above::footprint::Footprint;
use crate::world::city::plan::HALF_BLOCK;

pub const TALLEST: Metres = metres!(170);
/// Buildings grow taller towards here, from [`DOWNTOWN_RADIUS`] away.
const DOWNTOWN: Vec2<Metre> = Vec2::new(metres!(60), metres!(250));
const DOWNTOWN_RADIUS: Metres = metres!(330);
/// From the middle of a block to the middle of each of its four lots.
const LOT: Metres = metres!(26);
const STOREY: Metres = metres!(4.6);
const EAST: Vec2 = Vec2::new(Fixed::ONE, Fixed::ZERO);

const WALLS: [u32; 8] = [0xe0d8c8, 0xc07050, 0xa0a8b4, 0xe8d0a0, 0x5888b8, 0xc89870, 0x808890, 0x5098a0];
const ROOFS: [u32; 4] = [0x808084, 0x687880, 0x907c70, 0x646868];
const WINDOWS: [Tint; 8] =
    [Tint::Warm, Tint::Gold, Tint::Cool, Tint::Warm, Tint::Sodium, Tint::White, Tint::Gold, Tint::Cool];
const CROWNS: [Tint; 4] = [Tint::Cyan, Tint::Magenta, Tint::Gold, Tint::Violet];

#[derive(Clone, Copy, PartialEq, Eq)]
enum LandUse {
    River,
    Park,
    Buildings,
}

struct Building {
    footprint: Footprint,
    height: Metres,
    bits: u32,
}

impl Tile {
    fn middle(self) -> Vec2<Metre> {
        self.corner() + Vec2::new(HALF_BLOCK, HALF_BLOCK)
    }
}

impl CityView<'_, '_> {
    fn bits(&self, tile: Tile) -> u32 {
        hash(hash(self.aerial.moment.options.seed, tile.east as u32), tile.north as u32)
    }

    /// One block in each seven along a row is a park.
    fn land_use(&self, tile: Tile) -> LandUse {
        let first_park = hash(self.aerial.moment.options.seed, 0x9a) % 7;
        match tile {
            _ if self.city.plan.is_on_south_bank(tile.junction) => LandUse::River,
            _ if (tile.east + 3 * tile.north).rem_euclid(7) as u32 == first_park => LandUse::Park,
            _ => LandUse::Buildings,
        }
    }

    pub(super) fn grass(&self) -> Colour {
        self.aerial.lighting.ground(Colour::hex(0x548438), fx!(0.8))
    }

    /// Visits a block's buildings, each after those that it could hide.
    #[inline(never)]
    fn each_building(&mut self, tile: Tile, visit: fn(&mut Self, &Building)) {
        let block_bits = self.bits(tile);
        let to_camera = self.aerial.camera.nadir - tile.middle();
        let far_side = |offset: Metres| if offset > Metres::ZERO { -1 } else { 1 };
        let central = ramp((tile.middle() - DOWNTOWN).length(), DOWNTOWN_RADIUS, metres!(60));
        for north in [far_side(to_camera.y), -far_side(to_camera.y)] {
            // Now and then two lots are one, with a long, low building on them.
            let is_slab = hash(block_bits, north as u32).is_multiple_of(9);
            for east in [far_side(to_camera.x), -far_side(to_camera.x)] {
                let east = if is_slab { 0 } else { east };
                let bits = hash(block_bits, (east + 4 * north + 16) as u32);
                let size = |byte: usize| lerp(metres!(15.5), metres!(22), share(bits, byte)) - metres!(2.5) * central;
                let half = Vec2::new(size(0) + if is_slab { LOT } else { Metres::ZERO }, size(1));
                let centre = tile.middle() + Vec2::new(LOT * east, LOT * north);
                let ambition = share(bits, 2);
                let tower = if is_slab {
                    Metres::ZERO
                } else {
                    metres!(115) * central * (fx!(0.1) + ambition * ambition * fx!(0.9))
                };
                let height = metres!(14) + metres!(24) * ambition * ambition + tower;
                let height = STOREY * height.count_of(STOREY) + metres!(0.5);
                visit(
                    self,
                    &Building { footprint: Footprint { centre, along: EAST, half }, height, bits: hash(bits, 1) },
                );
                if is_slab {
                    break;
                }
            }
        }
    }

    /// A park's lawn, pond and paths.
    pub(super) fn block_ground(&mut self, tile: Tile) {
        if self.land_use(tile) != LandUse::Park
            || self.aerial.style.is_line_drawing()
            || self.aerial.camera.outside(tile.middle()) > metres!(80)
        {
            return;
        }
        let grass = self.grass();
        let aerial = &mut self.aerial;
        let half = HALF_BLOCK - HALF_PAVEMENT;
        let corners = Footprint { centre: tile.middle(), along: EAST, half: Vec2::new(half, half) }.corners();
        aerial.patch(&corners, grass);
        let path =
            aerial.lighting.ground(Colour::hex(0xb8a888), fx!(0.5)) + Colour::hex(0x140c00).times(aerial.lamps.level);
        for first in 0..2 {
            let side = (corners[first + 1] - tile.middle()) * fx!(0.018);
            aerial.strip(corners[first], corners[first + 2], side, path);
        }
        aerial.disc(tile.middle(), metres!(20), path);
        aerial.disc(tile.middle(), metres!(17), Colour::hex(0x4478a8).under(aerial.lighting.level));
        aerial.pool(tile.middle(), metres!(12), Tint::Cyan, aerial.lamps.level >> 2);
        for corner in corners {
            for along in [fx!(0.3), fx!(0.68)] {
                let post = tile.middle().lerp(corner, along);
                aerial.pool(post, metres!(11), Tint::Lime, aerial.lamps.level >> 3);
                let seen = aerial.camera.project(post, metres!(4));
                aerial.lamp(seen, metres!(1).min(pixels!(2) / seen.scale), Tint::Warm, aerial.lamps.level * fx!(0.7));
            }
        }
    }

    pub(super) fn block_shadows(&mut self, tile: Tile) {
        if self.land_use(tile) == LandUse::Buildings {
            self.each_building(tile, |view, building| {
                view.aerial.shadow(&building.footprint, building.height.min(metres!(60)))
            });
        }
    }

    pub(super) fn block(&mut self, tile: Tile) {
        match self.land_use(tile) {
            LandUse::River => self.bridge(tile),
            _ if !self.aerial.camera.sees(tile.middle(), metres!(76), TALLEST) => {}
            LandUse::Park => self.park_trees(tile),
            LandUse::Buildings => self.each_building(tile, Self::building),
        }
    }

    /// They stand on a grid, but for the paths along its diagonals and the pond.
    fn park_trees(&mut self, tile: Tile) {
        let block_bits = self.bits(tile);
        for north in (-3..=3i32).rev() {
            for east in (-3..=3i32).rev() {
                let bits = hash(block_bits, (east + 8 * north) as u32);
                let jitter = Vec2::new(share(bits, 0) - fx!(0.5), share(bits, 1) - fx!(0.5)) * metres!(7);
                let place = tile.middle() + Vec2::new(metres!(14.5) * east, metres!(14.5) * north) + jitter;
                let is_clear = east.abs() != north.abs() && east.abs().max(north.abs()) > 1 && bits >> 29 > 2;
                if is_clear && self.aerial.camera.sees(place, metres!(8), metres!(15)) {
                    self.aerial.tree(place, fx!(1.3) + share(bits, 2) * fx!(0.6), bits);
                }
            }
        }
    }

    #[inline(never)]
    fn building(&mut self, building: &Building) {
        let &Building { mut footprint, height, bits } = building;
        let aerial = &mut self.aerial;
        if !aerial.camera.sees(footprint.centre, footprint.radius(), height + metres!(16)) {
            return;
        }
        let night = aerial.lamps.level;
        let is_tower = height > metres!(75);
        // Each building's lights come and go over a few minutes, and more of them are on at busy hours.
        let tide = (aerial.moment.time.phase(hertz!(1.0 / 256.0)) + Turns(bits.rotate_left(9))).sin() >> 4;
        let lit =
            (fx!(0.16) + share(bits, 1) * fx!(0.34) + tide) * (fx!(0.8) + aerial.moment.climate.busyness * fx!(0.4));
        let shoulder =
            if is_tower && bits & 1 << 16 != 0 { STOREY * (height.count_of(STOREY) * 3 / 4) } else { height };
        let mut facade = Facade {
            paint: Colour::hex(WALLS[bits as usize % WALLS.len()]).lerp(Colour::hex(0x686068), night * fx!(0.75)),
            heights: [Metres::ZERO, shoulder],
            street_light: Colour::hex(0x201002).times(night),
            bay: Vec2::new(metres!(5.1), STOREY),
            glazing: Glazing::Grid,
            tint: WINDOWS[(bits >> 3) as usize % WINDOWS.len()],
            lit,
            seed: bits,
        };
        let roof = Colour::hex(ROOFS[(bits >> 6) as usize % ROOFS.len()]);
        let mut haziness = aerial.walls(&footprint, &facade);
        if shoulder < height {
            aerial.flat_roof(&footprint, shoulder, roof, haziness);
            footprint = footprint.grown(metres!(-4));
            facade.heights = [shoulder, height];
            facade.street_light = CROWNS[(bits >> 17) as usize % CROWNS.len()].colour().times(night * fx!(0.5));
            haziness = aerial.walls(&footprint, &facade);
        }
        let has_parapet = aerial.style.is_fine;
        aerial.flat_roof(
            &footprint,
            height,
            roof + Colour::hex(if has_parapet { 0x282828 } else { 0x101010 }),
            haziness,
        );
        // On a small screen, most low roofs are bare.
        if aerial.style.is_line_drawing() || !(has_parapet || is_tower || bits >> 30 == 0) {
            return;
        }
        if has_parapet {
            aerial.flat_roof(&footprint.grown(metres!(-1.6)), height, roof.times(fx!(0.92)), haziness);
        }
        let offset =
            Vec2::new(footprint.half.x * (share(bits, 2) - fx!(0.5)), footprint.half.y * (share(bits, 3) - fx!(0.5)));
        let plant =
            footprint.part(offset * fx!(0.7), Vec2::new(metres!(3.5) + metres!(3) * share(bits, 0), metres!(4)));
        if has_parapet {
            aerial.walls(&plant, &Facade::blank(roof, [height, height + metres!(3)]));
        }
        aerial.flat_roof(&plant, height + metres!(3), roof + Colour::hex(0x383838), haziness);
        if is_tower {
            let [foot, tip] = [metres!(3), metres!(15)].map(|rise| aerial.camera.project(plant.centre, height + rise));
            aerial.line(
                foot.at,
                tip.at,
                metres!(0.8) * foot.scale,
                aerial.hazed(aerial.lighting.level, haziness),
                Fraction::ONE,
            );
            self.beacon(tip, bits);
        }
    }

    /// The red lamp that warns aircraft. It swells and fades, or on a calm journey burns steadily.
    pub(super) fn beacon(&mut self, seen: Projection, bits: u32) {
        let lamps = self.aerial.lamps;
        let pulse = if lamps.calm {
            fx!(0.7)
        } else {
            fx!(0.55) + (lamps.time.phase(hertz!(0.5)) + Turns(bits)).sin() * fx!(0.45)
        };
        self.aerial.lamp(seen, metres!(1.5).min(pixels!(2.5) / seen.scale), Tint::Red, pulse * lamps.level);
    }
}
