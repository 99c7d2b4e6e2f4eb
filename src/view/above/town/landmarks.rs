//! A floodlit church, a petrol station and a pub.

use super::TownView;
use super::placement::Landmark;
use crate::math::units::Metres;
use crate::math::{Fraction, Vec2};
use crate::raster::{Colour, Tint};
use crate::view::above::buildings::{Facade, Glazing};
use crate::view::above::footprint::Footprint;

/// The height of the tallest.
const SPIRE: Metres = metres!(25);
const TOWER: Metres = metres!(14);
const CANOPY: [Metres; 2] = [metres!(4.2), metres!(5.2)];
const BULBS: [Tint; 4] = [Tint::Gold, Tint::Red, Tint::Green, Tint::Cyan];

/// The part of `site` whose middle is at `x`, `y`, and which reaches `along` and `back` either way. All in metres.
macro_rules! part {
    ($site:expr, at $x:literal $y:literal, half $along:literal $back:literal) => {
        $site.part(Vec2::new(metres!($x), metres!($y)), Vec2::new(metres!($along), metres!($back)))
    };
}

impl Landmark {
    /// The parts of it that stand apart, and how tall each is.
    pub fn parts(self, site: &Footprint) -> [(Footprint, Metres); 2] {
        match self {
            Self::Church => {
                [(part!(site, at 3 1, half 9.5 4.5), metres!(7)), (part!(site, at -9.5 1, half 3 3), TOWER)]
            }
            Self::PetrolStation => {
                [(part!(site, at 8.5 2, half 3.2 5), metres!(3.4)), (part!(site, at -3.5 0, half 6.5 4), CANOPY[1])]
            }
            Self::Pub => {
                [(part!(site, at -3 2, half 6.5 4.2), metres!(5.6)), (part!(site, at 7 0, half 2.5 5), Metres::ZERO)]
            }
        }
    }
}

impl<'a> TownView<'a, '_> {
    /// The landmarks that may show, and their grounds.
    pub(super) fn landmarks(&self) -> impl Iterator<Item = (Landmark, Footprint)> + use<'a> {
        let camera = self.aerial.camera;
        let sites = Landmark::ALL.into_iter().zip(self.town.placement.sites);
        sites.filter_map(move |(landmark, site)| {
            Some((landmark, site.filter(|site| camera.sees(site.centre, metres!(40), SPIRE))?))
        })
    }

    /// Paving, and the light that falls on it.
    #[inline(never)]
    pub(super) fn landmark_grounds(&mut self) {
        let paving = self.pavement_colour().times(fx!(0.85));
        for (landmark, site) in self.landmarks() {
            let (paved, tint) = match landmark {
                Landmark::Church => (part!(site, at -9.5 -5, half 1.2 4), Tint::Lime),
                Landmark::PetrolStation => (part!(site, at 0 -0.5, half 12 8.5), Tint::Cool),
                Landmark::Pub => (part!(site, at 0 -0.5, half 10 7), Tint::Gold),
            };
            let level = self.aerial.lamps.level;
            self.aerial.patch(&paved.corners(), paving);
            let gain = if landmark == Landmark::PetrolStation { fx!(0.6) } else { fx!(0.25) };
            let centre = site.at(Vec2::new(metres!(-2), metres!(-2)));
            self.aerial.pool(centre, metres!(16), tint, level * gain);
            self.aerial.add_local_light(centre, tint.colour().times(level * gain));
        }
    }

    /// One of [`Landmark::parts`].
    #[inline(never)]
    pub(super) fn landmark(&mut self, landmark: Landmark, site: &Footprint, part: usize) {
        let (footprint, height) = landmark.parts(site)[part];
        let night = self.aerial.lamps.level;
        let facade = Facade { lit: Fraction::ONE, ..self.homely_facade(1, height) };
        match (landmark, part) {
            (Landmark::Church, _) => {
                let stone = Facade {
                    paint: Colour::hex(0xd0c4a8),
                    street_light: Colour::hex(0x886428).times(night),
                    bay: Vec2::new(metres!(3), height),
                    glazing: if part == 0 { Glazing::Panes } else { Glazing::None },
                    ..facade
                };
                if part == 0 {
                    self.cottage(&footprint, &stone, metres!(4.5), Colour::hex(0x687088));
                } else {
                    self.steeple(&footprint, &stone);
                }
            }
            (Landmark::PetrolStation, 0) => {
                let haziness = self.aerial.walls(&footprint, &Facade { tint: Tint::White, ..facade });
                self.aerial.flat_roof(&footprint, height, Colour::hex(0x808088), haziness);
            }
            (Landmark::PetrolStation, _) => self.canopy(&footprint),
            (Landmark::Pub, 0) => {
                let glow = Colour::hex(0x503410).times(night);
                self.cottage(&footprint, &Facade { street_light: glow, ..facade }, metres!(3), Colour::hex(0xb09860));
            }
            (Landmark::Pub, _) => self.beer_garden(site, &footprint),
        }
    }

    fn steeple(&mut self, footprint: &Footprint, stone: &Facade) {
        let aerial = &mut self.aerial;
        let haziness = aerial.walls(footprint, stone);
        aerial.flat_roof(footprint, TOWER, stone.paint, haziness);
        let tip = aerial.camera.project(footprint.centre, SPIRE).at;
        let base = aerial.project_all(&footprint.grown(metres!(-0.6)).corners(), TOWER);
        for facing_camera in [false, true] {
            let mut outward = footprint.along;
            for index in 0..4 {
                if (outward.dot(aerial.camera.nadir - footprint.centre) > Metres::ZERO) == facing_camera {
                    let light = aerial.lighting.on_slope(outward)
                        + stone.street_light.times(fx!(0.4) + fx!(0.3) * (index as i32 % 2));
                    aerial.roof_face(
                        [base[index], base[(index + 1) % 4], tip, tip],
                        Colour::hex(0x78b8a0).under(light),
                        haziness,
                    );
                }
                outward = outward.left();
            }
        }
    }

    /// A roof on posts, with a lit fascia and a customer under it.
    fn canopy(&mut self, footprint: &Footprint) {
        self.parked_car(
            footprint.at(Vec2::new(metres!(-2), metres!(-3.6))),
            footprint.along,
            self.town.placement.seed << 16,
        );
        let aerial = &mut self.aerial;
        let brand = Colour::hex([0x20c860, 0xe83028, 0xf8c020][self.town.placement.seed as usize / 3 % 3]);
        let light = aerial.lighting.level + Colour::WHITE.times(aerial.lamps.level * fx!(0.7));
        for post in footprint.grown(metres!(-1.2)).corners() {
            let [foot, top] = [Metres::ZERO, CANOPY[0]].map(|height| aerial.camera.project(post, height));
            aerial.line(foot.at, top.at, metres!(0.4) * foot.scale, light, Fraction::ONE);
        }
        let haziness = aerial.haziness_above(footprint.centre, CANOPY[1]);
        for height in CANOPY {
            aerial.roof_face(aerial.project_all(&footprint.corners(), height), brand.under(light), haziness);
        }
        aerial.flat_roof(&footprint.grown(metres!(-0.3)), CANOPY[1], Colour::hex(0xe0e0e0), haziness);
    }

    /// Parasols, and a string of coloured bulbs along the street.
    fn beer_garden(&mut self, site: &Footprint, garden: &Footprint) {
        let aerial = &mut self.aerial;
        let parasols: &[u32] = if aerial.style.is_line_drawing() { &[] } else { &[0xe04030, 0xf0e8d0, 0x40a060] };
        for (table, &paint) in (-1..).zip(parasols) {
            let top = aerial
                .camera
                .project(garden.at(Vec2::new(metres!(0.8) * (table & 1), metres!(3.6) * table)), metres!(2.3));
            let colour =
                Colour::hex(paint).under(aerial.lighting.level + Colour::hex(0x604020).times(aerial.lamps.level));
            let colour = aerial.hazed(colour, aerial.haziness(top.at.y));
            aerial.ellipse(top.at, Vec2::new(metres!(1.5), metres!(1.3)) * top.scale, [colour, colour.times(fx!(0.6))]);
        }
        for bulb in 0..12 {
            let sag = metres!(0.35) * (bulb % 4 - 2i32).abs();
            let seen = aerial
                .camera
                .project(site.at(Vec2::new(metres!(1.7) * bulb - metres!(9.3), metres!(-5.6))), metres!(2.3) + sag);
            aerial.sketch.light(
                seen.at,
                metres!(0.38) * seen.scale,
                Vec2::ZERO,
                BULBS[bulb as usize % BULBS.len()],
                aerial.lamps.level * 2,
            );
        }
    }
}
