//! Decides, once for each map and seed, which houses, lamps, landmarks and trees have room.

use super::clearance::{GroundArea, each_paved};
use super::plots::{House, PAVEMENT, PLOT_REACH, Plot, plot_count};
use super::vicinity::Vicinity;
use super::woods::{MOST_SQUARES, Woods};
use crate::map::{OutlineKind, Scenery};
use crate::math::units::{Metre, Metres};
use crate::math::{Vec2, hash};
use crate::memory::{Memory, Pool};
use crate::view::above::footprint::Footprint;
use crate::world::town::curve::{CurveBounds, Position, steps};
use crate::world::town::network::{Network, Street};

/// A trunk keeps this far from a pavement or a wall.
const TREE_ROOM: Metres = metres!(2.6);
/// Lamps keep this far apart, and so do landmarks.
const LAMP_ROOM: Metres = metres!(24);
const LANDMARK_ROOM: Metres = metres!(22);

/// What stands along one street. Each word has a bit for each plot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frontage {
    /// On the left and on the right.
    pub houses: [u32; 2],
    pub lamps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Church,
    PetrolStation,
    Pub,
}

impl Landmark {
    pub const ALL: [Self; 3] = [Self::Church, Self::PetrolStation, Self::Pub];

    /// Half the size of its grounds, along the street and back from it.
    fn half(self) -> Vec2<Metre> {
        match self {
            Self::Church => Vec2::new(metres!(14), metres!(8)),
            Self::PetrolStation => Vec2::new(metres!(12), metres!(8)),
            Self::Pub => Vec2::new(metres!(10), metres!(6.5)),
        }
    }
}

/// The pools behind a [`Placement`].
pub struct StoredPlacement<M: Memory> {
    frontages: M::Town<Frontage>,
    cleared: M::City<u32>,
    sites: [Option<Footprint>; 3],
    woods: Woods,
    seed: u32,
}

/// All the scenery that a town was given.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    /// One for each street.
    pub frontages: &'a [Frontage],
    /// The grounds of each landmark that found room. Its street is to the right.
    pub sites: &'a [Option<Footprint>; 3],
    pub woods: Woods,
    pub cleared: &'a [u32],
    pub seed: u32,
}

/// What scenery must fit round.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub network: Network<'a>,
    pub outlines: Scenery<'a>,
    pub handedness: i32,
}

impl<M: Memory> StoredPlacement<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self { frontages: Pool::empty(), cleared: Pool::empty(), sites: [None; 3], woods: Woods::NONE, seed: 0 }
    }

    /// A map that has buildings of its own is given only lamps and trees.
    pub fn plan(&mut self, terrain: Terrain<'_>, seed: u32) {
        let has_buildings = terrain.areas().any(|area| area.outline.kind == OutlineKind::Building);
        self.seed = seed;
        self.sites = if has_buildings { [None; 3] } else { terrain.place_landmarks(seed) };
        self.frontages.refill(terrain.network.streets.iter().map(|_| Frontage::default()));
        terrain.place_frontages(&mut self.frontages, &self.sites, !has_buildings, seed);

        self.woods = Woods::new(terrain.bounds(), M::City::<u32>::CAPACITY.saturating_mul(32).min(MOST_SQUARES), seed);
        // Among real buildings, three squares in four are paved over.
        let paved = |word: u32| if has_buildings { hash(seed, word) | hash(!seed, word) } else { 0 };
        self.cleared.refill((0..self.woods.words()).map(paved));
        let placement =
            Placement { frontages: &self.frontages, sites: &self.sites, woods: self.woods, cleared: &[], seed };
        terrain.clear_woods(placement, &mut self.cleared);
    }

    pub fn get(&self) -> Placement<'_> {
        Placement {
            frontages: &self.frontages,
            sites: &self.sites,
            woods: self.woods,
            cleared: &self.cleared,
            seed: self.seed,
        }
    }
}

/// The streets whose plots may be in `area`, and what stands along them.
fn frontages_near<'a>(
    network: Network<'a>,
    near: &'a Vicinity,
    frontages: &'a [Frontage],
    area: CurveBounds,
) -> impl Iterator<Item = (&'a Street, &'a Frontage)> {
    let listed = near.streets.indices(frontages.len()).map(move |index| (&network.streets[index], &frontages[index]));
    listed.filter(move |(street, _)| street.bounds.gap(area) < PLOT_REACH)
}

/// Visits each house of the streets that come within reach of `area`.
#[inline(never)]
pub fn each_house(
    network: Network<'_>,
    near: &Vicinity,
    frontages: &[Frontage],
    area: CurveBounds,
    seed: u32,
    visit: &mut dyn FnMut(House),
) {
    for (street, frontage) in frontages_near(network, near, frontages, area) {
        for number in
            (0..plot_count(street)).filter(|number| (frontage.houses[0] | frontage.houses[1]) >> number & 1 != 0)
        {
            let plot = Plot::new(street, number, seed);
            (0..2).filter(|&side| frontage.houses[side] >> number & 1 != 0).for_each(|side| visit(plot.house(side)));
        }
    }
}

impl<'a> Terrain<'a> {
    fn areas(self) -> impl Iterator<Item = GroundArea<'a>> {
        self.outlines.outlines().map(move |outline| GroundArea { outline, handedness: self.handedness })
    }

    /// A box that holds everything that a tree must avoid.
    fn bounds(self) -> CurveBounds {
        let boxes =
            self.network.streets.iter().map(|street| street.bounds).chain(self.areas().map(|area| area.bounds()));
        let all = boxes
            .fold(CurveBounds::around(Vec2::ZERO, Metres::ZERO), |all, one| all.including(one.low).including(one.high));
        grown(all, PLOT_REACH * 2)
    }

    /// Whether `grounds` are off every road, and out of the map's own water and parks.
    #[inline(never)]
    fn has_room(self, grounds: &Footprint, near: &Vicinity, margin: Metres) -> bool {
        let is_covered = |point: &Position| self.areas().any(|area| area.contains(*point));
        grounds.is_off_road(self.network, near, margin)
            && !grounds.corners().iter().chain([&grounds.centre]).any(is_covered)
    }

    /// Each takes the first plot with room, starting from a street that the seed picks.
    #[inline(never)]
    fn place_landmarks(self, seed: u32) -> [Option<Footprint>; 3] {
        let streets = self.network.streets;
        let mut sites: [Option<Footprint>; 3] = [None; 3];
        for (index, landmark) in Landmark::ALL.into_iter().enumerate() {
            let luck = hash(seed, 0x1a + index as u32) as usize >> 1;
            'search: for street in (0..streets.len()).map(|step| &streets[(luck + step) % streets.len()]) {
                for choice in (0..2 * plot_count(street)).filter(|_| street.layer == 0) {
                    let side = (choice as usize + (luck >> 20)) % 2;
                    let site = Plot::new(street, choice / 2, seed).site(side, metres!(0.2), landmark.half());
                    let is_apart = sites.iter().flatten().all(|other| !other.grown(LANDMARK_ROOM).overlaps(&site));
                    if is_apart && self.has_room(&site, &Vicinity::EVERYWHERE, metres!(1)) {
                        sites[index] = Some(site);
                        break 'search;
                    }
                }
            }
        }
        sites
    }

    #[inline(never)]
    fn place_frontages(self, frontages: &mut [Frontage], sites: &[Option<Footprint>; 3], with_houses: bool, seed: u32) {
        for (index, street) in self.network.streets.iter().enumerate().take(frontages.len()) {
            let count = plot_count(street);
            let near = &Vicinity::of(street.bounds, self.network);
            for number in (0..count).filter(|_| street.layer >= 0) {
                let plot = Plot::new(street, number, seed);
                let post = Footprint { centre: plot.lamp_post(number), along: plot.pose.ahead, half: Vec2::ZERO };
                if has_lamp(number, count)
                    && post.is_off_road(self.network, near, metres!(0.3))
                    && self.is_unlit(post.centre, near, frontages, seed)
                {
                    frontages[index].lamps |= 1 << number;
                }
                for side in (0..2).filter(|_| with_houses && street.layer == 0) {
                    let house = plot.house(side);
                    let grounds = house.grounds();
                    // One plot in sixteen is left to grass.
                    let mut fits = house.bits >> 28 != 0
                        && sites.iter().flatten().all(|site| !site.overlaps(&grounds))
                        && self.has_room(&grounds, near, metres!(0.3))
                        && house.footprint.is_off_road(self.network, near, PAVEMENT);
                    if fits {
                        let area = CurveBounds::around(grounds.centre, grounds.radius());
                        each_house(self.network, near, frontages, area, seed, &mut |other| {
                            fits &= !other.grounds().overlaps(&grounds)
                        });
                    }
                    frontages[index].houses[side] |= u32::from(fits) << number;
                }
            }
        }
    }

    /// Whether no lamp stands near `place` yet. Pools of light that overlap would multiply.
    fn is_unlit(self, place: Position, near: &Vicinity, frontages: &[Frontage], seed: u32) -> bool {
        let area = CurveBounds::around(place, LAMP_ROOM);
        frontages_near(self.network, near, frontages, area).all(|(street, frontage)| {
            let mut lit = (0..plot_count(street)).filter(|number| frontage.lamps >> number & 1 != 0);
            lit.all(|number| (Plot::new(street, number, seed).lamp_post(number) - place).length() > LAMP_ROOM)
        })
    }

    #[inline(never)]
    fn clear_woods(self, placement: Placement<'_>, cleared: &mut [u32]) {
        let woods = placement.woods;
        for clear in [false, true] {
            for area in self.areas().filter(|area| (area.outline.kind != OutlineKind::Park) == clear) {
                let bounds = grown(area.bounds(), TREE_ROOM);
                let is_near = |place: Position| bounds.gap(CurveBounds::around(place, Metres::ZERO)) < Metres::ZERO;
                let is_building = area.outline.kind == OutlineKind::Building;
                woods.mark(cleared, bounds, clear, &|place| {
                    if is_building { is_near(place) } else { area.contains(place) }
                });
            }
        }
        let mut clear_round = |footprint: Footprint| {
            let area = CurveBounds::around(footprint.centre, footprint.radius());
            woods.mark(cleared, area, true, &|place| footprint.distance(place) <= Metres::ZERO);
        };
        let everywhere = self.bounds();
        each_paved(self.network, &Vicinity::EVERYWHERE, everywhere, &mut |curve, half_width| {
            const STEP: Metres = metres!(6);
            let reach = half_width + PAVEMENT + TREE_ROOM;
            for pose in steps([Metres::ZERO, curve.length() + STEP], STEP).map(|along| curve.pose(along)) {
                clear_round(Footprint { centre: pose.at, along: pose.ahead, half: Vec2::new(reach, reach) });
            }
        });
        placement.sites.iter().flatten().for_each(|site| clear_round(site.grown(TREE_ROOM)));
        each_house(
            self.network,
            &Vicinity::EVERYWHERE,
            placement.frontages,
            everywhere,
            placement.seed,
            &mut |house| clear_round(house.grounds().grown(TREE_ROOM)),
        );
    }
}

/// About two plots in five, spread evenly, with the first and the last at a junction.
fn has_lamp(number: u32, count: u32) -> bool {
    let gaps = (count + 1) / 3;
    (0..=gaps).any(|lamp| number == (lamp * (count - 1) + gaps / 2) / gaps.max(1))
}

fn grown(bounds: CurveBounds, margin: Metres) -> CurveBounds {
    let margin = Vec2::new(margin, margin);
    CurveBounds { low: bounds.low - margin, high: bounds.high + margin }
}
