//! Houses, their front gardens, and the cars that are parked there.

use super::plots::{FRONT_GARDEN, House, PLOT_REACH};
use super::{Address, TownView};
use crate::math::units::Metres;
use crate::math::{Fraction, Vec2};
use crate::raster::{Colour, Tint};
use crate::view::above::aerial::share;
use crate::view::above::buildings::{Facade, Glazing};
use crate::view::above::footprint::Footprint;
use crate::view::above::vehicles::PlacedVehicle;
use crate::world::lamps::Lamps;
use crate::world::town::curve::Position;
use crate::world::vehicle::{Body, Kind};

pub const EAVES: Metres = metres!(5.4);
pub const HOUSE_HEIGHT: Metres = metres!(9);
pub const LAWN: Colour = Colour::hex(0x649440);
pub const WALLS: [u32; 8] = [0xb86040, 0xe0d0b0, 0xa85038, 0xd8c8b8, 0xc07048, 0xc8b088, 0x985040, 0xe8e0d8];
pub const ROOFS: [u32; 8] = [0x70788c, 0xb86850, 0x68708c, 0x906058, 0x787c88, 0xa86048, 0x606c88, 0x847070];

impl House {
    /// One in four has paved its garden over, and parks there.
    fn has_car(&self) -> bool {
        self.bits >> 12 & 3 == 0
    }

    pub fn parking_place(&self) -> Option<Position> {
        self.has_car().then(|| self.in_front(Metres::ZERO, metres!(1.9)))
    }

    /// One in eight is a bungalow.
    pub fn eaves(&self) -> Metres {
        if self.bits >> 9 & 7 == 0 { EAVES / 2 + metres!(0.3) } else { EAVES }
    }

    /// One in four does.
    pub fn has_gable_to_the_street(&self) -> bool {
        self.bits >> 14 & 3 == 0
    }

    /// The place `along` the front from its middle, and `out` from the wall towards the street.
    fn in_front(&self, along: Metres, out: Metres) -> Position {
        self.footprint.at(Vec2::new(along, -self.footprint.half.y - out))
    }
}

impl TownView<'_, '_> {
    /// Visits the houses that may show, or whose shadows may.
    #[inline(never)]
    pub(super) fn each_house(&mut self, visit: &mut dyn FnMut(&mut Self, Address, usize, &House)) {
        self.each_plot(
            PLOT_REACH + HOUSE_HEIGHT,
            |frontage| frontage.houses[0] | frontage.houses[1],
            &mut |view, address, plot| {
                for side in 0..2 {
                    if view.town.placement.frontages[usize::from(address.street)].houses[side] >> address.number & 1
                        != 0
                    {
                        visit(view, address, side, &plot.house(side));
                    }
                }
            },
        );
    }

    /// Lawns, paths, drives and hedges. They are low enough to be lit with the ground.
    pub(super) fn gardens(&mut self) {
        if self.aerial.style.is_line_drawing() {
            return;
        }
        self.landmark_grounds();
        let paving = self.pavement_colour().times(fx!(0.82));
        let lawn = self.aerial.lighting.ground(self.lawn, fx!(0.9));
        let hedge = self.aerial.lighting.ground(Colour::hex(0x305828), fx!(0.35));
        self.each_house(&mut |view, _, _, house| {
            let aerial = &mut view.aerial;
            let half = house.footprint.half.x;
            if aerial.camera.outside(house.in_front(Metres::ZERO, FRONT_GARDEN / 2)) > half + metres!(3) {
                return;
            }
            let path = if house.has_car() { metres!(3.2) } else { metres!(0.55) };
            let [door, gate] = [Metres::ZERO, FRONT_GARDEN + metres!(0.6)].map(|out| house.in_front(Metres::ZERO, out));
            if !house.has_car() {
                aerial.strip(door, gate, house.footprint.along * (half + metres!(0.3)), lawn);
            }
            aerial.strip(door, gate, house.footprint.along * path, paving);
            for end in [1, -1].into_iter().filter(|_| !house.has_car()) {
                let [from, to] = [metres!(1), half + metres!(0.3)].map(|along| {
                    aerial.camera.project(house.in_front(along * end, FRONT_GARDEN - metres!(0.7)), metres!(0.6))
                });
                aerial.line(
                    from.at,
                    to.at,
                    metres!(1.2) * from.scale,
                    aerial.hazed(hedge, aerial.haziness(from.at.y)),
                    Fraction::ONE,
                );
            }
        });
    }

    pub(super) fn parked_car(&mut self, place: Position, ahead: Vec2, bits: u32) {
        if self.aerial.camera.sees(place, metres!(4), metres!(2)) && !self.aerial.style.is_line_drawing() {
            let body = Body { kind: Kind::Car, style: (bits >> 16) as u8, wiring: u8::MAX };
            let parked = PlacedVehicle {
                body,
                lamps: Lamps::default(),
                centre: place,
                ahead,
                speed: mps!(0),
                opacity: Fraction::ONE,
            };
            self.aerial.parked(&parked);
        }
    }

    /// A home's walls. More of its windows are lit at busy hours than in the small ones.
    pub(super) fn homely_facade(&self, bits: u32, height: Metres) -> Facade {
        let paint = Colour::hex(WALLS[bits as usize % WALLS.len()]);
        Facade {
            glazing: Glazing::Panes,
            bay: Vec2::new(metres!(2.75), metres!(2.65)),
            tint: Tint::Gold,
            lit: fx!(0.27) + self.aerial.moment.climate.busyness * fx!(0.35),
            street_light: paint.under(Colour::hex(0x301c04)).times(self.aerial.lamps.level),
            seed: bits,
            ..Facade::blank(paint, [Metres::ZERO, height])
        }
    }

    #[inline(never)]
    pub(super) fn house(&mut self, house: &House) {
        let &House { footprint, bits } = house;
        let car = house.parking_place();
        let faces_camera = footprint.along.cross(self.aerial.camera.nadir - footprint.centre) < Metres::ZERO;
        if let Some(place) = car.filter(|_| !faces_camera) {
            self.parked_car(place, footprint.along, bits);
        }
        let eaves = house.eaves();
        let ridged = if house.has_gable_to_the_street() { footprint.turned() } else { footprint };
        let roof = Colour::hex(ROOFS[(bits >> 3) as usize % ROOFS.len()]);
        let rise = metres!(2.3) + metres!(0.8) * share(bits, 2);
        self.cottage(&ridged, &self.homely_facade(bits, eaves), rise, roof);
        self.chimney(&ridged, eaves + rise, bits);
        if let Some(place) = car.filter(|_| faces_camera) {
            self.parked_car(place, footprint.along, bits);
        }
    }

    /// Walls, and a roof whose ridge runs along `footprint`.
    #[inline(never)]
    pub(super) fn cottage(&mut self, footprint: &Footprint, facade: &Facade, rise: Metres, roof: Colour) {
        let haziness = self.aerial.walls(footprint, facade);
        self.aerial.pitched_roof(
            &footprint.grown(metres!(0.25)).corners(),
            footprint.along,
            facade,
            rise,
            roof,
            haziness,
        );
    }

    fn chimney(&mut self, footprint: &Footprint, ridge: Metres, bits: u32) {
        let aerial = &mut self.aerial;
        let place = footprint
            .at(Vec2::new(footprint.half.x * if bits >> 8 & 1 == 0 { fx!(0.7) } else { fx!(-0.7) }, Metres::ZERO));
        if !aerial.style.is_line_drawing() {
            let [foot, top] = [metres!(-0.3), metres!(1.3)].map(|rise| aerial.camera.project(place, ridge + rise));
            let brick = aerial.hazed(Colour::hex(0xb07860).under(aerial.lighting.level), aerial.haziness(foot.at.y));
            let half = Vec2::new(metres!(0.42), metres!(0.3)) * top.scale;
            aerial.sketch.block(
                top.at - half,
                Vec2::new(top.at.x + half.x, foot.at.y.max(top.at.y) + half.y),
                [brick, brick.times(fx!(0.5))],
                Fraction::ONE,
            );
        }
    }
}
