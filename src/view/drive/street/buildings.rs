//! From houses, landmarks and the map's own outlines to the lengths of wall that face the eye.

use super::Street;
use super::things::{Front, Roof, Thing, Things, Wall};
use crate::map::{Mark, OutlineKind};
use crate::math::units::{Metre, Metres};
use crate::math::{Fraction, Vec2, hash};
use crate::view::above::footprint::Footprint;
use crate::view::above::town::{Address, EAVES, GroundArea, HOUSE_HEIGHT, House, Landmark, PLOT_REACH, plot_count};

/// A longer wall is cut up, so that each part can be sorted by its middle. Each part is a house or a shop of its own.
const LONGEST_WALL: Metres = metres!(11);
/// A four-sided building that is no wider than this has a pitched roof.
const WIDEST_PITCHED: Metres = metres!(15);
const LOWEST_SHOP: Metres = metres!(5);

fn quarters(length: Metres) -> u16 {
    (length * 4).to_int() as u16
}

/// Whether the eye is outside a wall whose inside is on the left.
fn faces_the_eye([a, b]: [Vec2<Metre>; 2]) -> bool {
    // In 64 bits, since a map's wall may be kilometres long.
    let times = |x: Metres, y: Metres| i64::from(x.to_bits()) * i64::from(y.to_bits());
    times(a.x, b.y) < times(a.y, b.x)
}

/// How high a roof rises over a run of `inward` quarters of a metre.
pub fn rise(roof: Roof, inward: u8) -> Metres {
    match roof {
        Roof::Flat => Metres::ZERO,
        Roof::Eaves | Roof::Gable => (metres!(0.18) * i32::from(inward)).min(metres!(4)),
        Roof::Spire => metres!(0.92) * i32::from(inward),
    }
}

impl Street<'_, '_, '_> {
    /// Those close by come first, so that they hide the rest before any work is spent on those.
    #[inline(never)]
    pub(super) fn gather_buildings(&mut self, things: &mut Things) {
        const CLOSE: Metres = metres!(45);
        let frustum = self.frustum;
        let close = frustum.bounds(CLOSE);
        for (bounds, is_close) in [(close, true), (frustum.bounds(frustum.range), false)] {
            self.town.each_area(bounds, &mut |area| {
                if area.outline.kind == OutlineKind::Building && (area.bounds().gap(close) < Metres::ZERO) == is_close {
                    self.outlined(things, area);
                }
            });
        }
        self.town.each_plot_near(
            frustum.bounds(frustum.range),
            PLOT_REACH,
            &|place| frustum.outside(frustum.locate(place)),
            |frontage| frontage.houses[0] | frontage.houses[1],
            &mut |address, plot| {
                let houses = self.town.placement.frontages[usize::from(address.street)].houses;
                for side in (0..2).filter(|&side| houses[side] >> address.number & 1 != 0) {
                    self.house(things, address, &plot.house(side));
                }
            },
        );
        for (landmark, site) in Landmark::ALL.into_iter().zip(self.town.placement.sites) {
            let Some([(main, height), (second, other_height)]) = site.as_ref().map(|site| landmark.parts(site)) else {
                continue;
            };
            match landmark {
                Landmark::Church => {
                    self.block(things, &main, height, Roof::Eaves, [Front::Floodlit; 2], 1);
                    self.block(things, &second, other_height, Roof::Spire, [Front::Floodlit; 2], 1);
                }
                Landmark::PetrolStation => {
                    self.block(things, &main, height + metres!(0.6), Roof::Flat, [Front::Shop; 2], 7)
                }
                Landmark::Pub => self.block(things, &main, height, Roof::Eaves, [Front::Shop, Front::Windows], 3),
            }
        }
    }

    #[inline(never)]
    fn house(&self, things: &mut Things, address: Address, house: &House) {
        let (footprint, bits) = (&house.footprint, house.bits);
        if !things.shows(&self.frustum, self.frustum.locate(footprint.centre), [metres!(9), HOUSE_HEIGHT]) {
            return;
        }
        // Half of those by a junction are shops.
        let plots = plot_count(&self.network.streets[usize::from(address.street)]);
        let is_shop = (address.number < 2 || u32::from(address.number) + 2 >= plots)
            && bits >> 20 & 1 == 0
            && house.eaves() == EAVES;
        let roof = if house.has_gable_to_the_street() { Roof::Gable } else { Roof::Eaves };
        self.block(
            things,
            footprint,
            house.eaves(),
            roof,
            [if is_shop { Front::Shop } else { Front::Door }, Front::Windows],
            bits,
        );
        if let Some(place) = house.parking_place() {
            let (place, ahead) = (self.frustum.locate(place), self.frustum.turn(footprint.along));
            things.add_round(&self.frustum, place, [metres!(2.6), metres!(2)], Thing::Parked { place, ahead, bits });
        }
    }

    /// Its street is to its right. `roof` is as that side sees it, and `fronts` are for that side and the rest.
    #[inline(never)]
    fn block(
        &self,
        things: &mut Things,
        footprint: &Footprint,
        height: Metres,
        roof: Roof,
        fronts: [Front; 2],
        bits: u32,
    ) {
        let corners = footprint.corners().map(|corner| self.frustum.locate(corner));
        let run = if roof == Roof::Gable { footprint.half.x } else { footprint.half.y };
        for side in 0..4 {
            let roof = match (roof, side % 2) {
                (Roof::Eaves, 0) => Roof::Gable,
                (Roof::Gable, 0) => Roof::Eaves,
                (roof, _) => roof,
            };
            let (ends, front) = ([corners[side], corners[(side + 1) % 4]], fronts[usize::from(side != 3)]);
            if faces_the_eye(ends) {
                things.cover(&self.frustum, ends, height);
                self.wall_of(
                    things,
                    Wall {
                        ends,
                        bits: bits ^ (side as u32) << 24,
                        height: quarters(height),
                        inward: quarters(run) as u8,
                        roof,
                        front,
                    },
                );
            }
        }
    }

    fn wall_of(&self, things: &mut Things, wall: Wall) {
        let top = metres!(0.25) * i32::from(wall.height) + rise(wall.roof, wall.inward) + metres!(1.2);
        things.add_wall(&self.frustum, wall, top);
    }

    #[inline(never)]
    fn outlined(&self, things: &mut Things, area: &GroundArea<'_>) {
        let (height, radius, bits) = (area.true_height(), area.radius(), area.bits());
        if !things.shows(&self.frustum, self.frustum.locate(area.centre()), [radius * 5 / 4, height + metres!(4)]) {
            return;
        }
        // For a pitched roof: the number of its first long side, and half its width.
        let mut lengths = area.outline.sides().map(|side| (area.place(side[1]) - area.place(side[0])).length());
        let pitch = (area.outline.corners().len() == 4 && height < metres!(12))
            .then(|| lengths.next().zip(lengths.next()))
            .flatten();
        let pitch = pitch.filter(|&(a, b)| a.min(b) < WIDEST_PITCHED).map(|(a, b)| (usize::from(a < b), a.min(b) / 2));
        for (number, side) in area.outline.sides().enumerate() {
            let mut ends = side.map(|corner| self.frustum.locate(area.place(corner)));
            if area.handedness < 0 {
                ends.reverse();
            }
            if !faces_the_eye(ends) || self.frustum.span(ends).is_none() {
                continue;
            }
            let archway = area.outline.marks().find_map(|mark| match mark {
                Mark::Archway { wall, span } if usize::from(wall) == number => {
                    Some(if area.handedness < 0 { [255 - span[1], 255 - span[0]] } else { span })
                }
                _ => None,
            });
            let (roof, run) = match pitch {
                Some((long, run)) => (if number % 2 == long { Roof::Eaves } else { Roof::Gable }, run),
                None => (Roof::Flat, Metres::ZERO),
            };
            let wall = Wall {
                ends,
                bits: hash(bits, number as u32) << 16 | bits & 0xffff,
                height: quarters(height),
                inward: quarters(run) as u8,
                roof,
                front: Front::Windows,
            };
            let Some(span) = archway else {
                self.frontage(things, wall, radius);
                continue;
            };
            let [from, to] = span.map(|share| ends[0].lerp(ends[1], Fraction::ONE * i32::from(share) / 255));
            let wall = Wall { roof: if roof == Roof::Gable { Roof::Flat } else { roof }, ..wall };
            self.frontage(things, Wall { ends: [ends[0], from], ..wall }, radius);
            self.wall_of(things, Wall { ends: [from, to], front: Front::Archway, ..wall });
            self.frontage(things, Wall { ends: [to, ends[1]], ..wall }, radius);
        }
    }

    /// One side of a building of this `radius`, as a row of fronts.
    #[inline(never)]
    fn frontage(&self, things: &mut Things, whole: Wall, radius: Metres) {
        let ([a, b], height) = (whole.ends, metres!(0.25) * i32::from(whole.height));
        things.cover(&self.frustum, whole.ends, height);
        let length = (b - a).length();
        // The count must not change as the camera turns, and rounding errors do.
        let count = if whole.roof == Roof::Gable { 1 } else { (length + metres!(0.03)).count_of(LONGEST_WALL) + 1 };
        for part in 0..count {
            let bits = hash(whole.bits, part as u32) << 16 | whole.bits & 0xffff;
            let front = match bits >> 29 {
                _ if height < metres!(3) && radius < metres!(4.5) => Front::Blank,
                0..3 if height > LOWEST_SHOP && radius > metres!(8) && length > metres!(4.53) => Front::Shop,
                0..6 => Front::Door,
                _ => Front::Windows,
            };
            let ends = [part, part + 1].map(|end| a.lerp(b, Fraction::ONE * end / count));
            self.wall_of(things, Wall { ends, bits, front, ..whole });
        }
    }
}
