//! Decides, once for each map and seed, which houses, lamps, landmarks and trees have room.

use bytemuck::{Pod, Zeroable};

use super::clearance::{GroundArea, each_paved};
use super::land::{is_for_houses, trees_one_in};
use super::plots::{House, PAVEMENT, PLOT_REACH, Plot, plot_count};
use super::porch;
use super::vicinity::Vicinity;
use super::woods::{MOST_SQUARES, Woods};
use crate::map::{Ground, Land, OutlineKind, Scenery};
use crate::math::units::{Metre, Metres};
use crate::math::{Vec2, hash};
use crate::memory::{Memory, Pool};
use crate::view::above::footprint::Footprint;
use crate::world::town::curve::{CurveBounds, Pose, Position, steps};
use crate::world::town::network::{Network, Street};

/// A trunk keeps this far from a pavement or a wall.
const TREE_ROOM: Metres = metres!(2.6);
/// Lamps keep this far apart, and so do landmarks.
const LAMP_ROOM: Metres = metres!(24);
const LANDMARK_ROOM: Metres = metres!(22);
/// A map's own building takes the place of a house if it comes this near to where the middle of that would be.
const TAKES_PLACE_WITHIN: Metres = metres!(7);
/// A street is given houses if the map's buildings take fewer than one of their places in this many.
const PLACES_TO_A_BUILDING: usize = 4;
/// A house that is made up keeps this far from a map's own building.
const NEIGHBOUR_ROOM: Metres = metres!(6);
/// What places the scenery of a map that comes with its survey.
pub const SURVEY_SEED: u32 = 1;

/// What stands along one street. Each word has a bit for each plot.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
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
    porch: Option<Pose>,
    seed: u32,
    /// In place of the two pools.
    surveyed: Option<(&'static [Frontage], &'static [u32])>,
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
    /// Where the light at home hangs, facing out from its wall.
    pub porch: Option<Pose>,
    pub seed: u32,
}

/// What scenery must fit round.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub network: Network<'a>,
    pub outlines: Scenery<'a>,
    pub land: Land<'a>,
    pub home: Option<Position>,
    /// Its frontages and then its woods, if a survey has placed them already.
    pub surveyed: Option<&'static [u32]>,
    pub handedness: i32,
}

impl<M: Memory> StoredPlacement<M> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            frontages: Pool::empty(),
            cleared: Pool::empty(),
            sites: [None; 3],
            woods: Woods::NONE,
            porch: None,
            seed: 0,
            surveyed: None,
        }
    }

    /// A map that has buildings of its own is given no landmarks, and houses only in the streets that lack them.
    pub fn plan(&mut self, terrain: Terrain<'_>, seed: u32) {
        let streets = terrain.network.streets;
        self.surveyed = terrain.surveyed.filter(|_| M::HAS_VIEWS).and_then(|words| {
            let (frontages, cleared) =
                words.split_at_checked(streets.len() * size_of::<Frontage>() / size_of::<u32>())?;
            Some((bytemuck::try_cast_slice(frontages).ok()?, cleared))
        });
        let is_surveyed = M::HAS_VIEWS && self.surveyed.is_some();
        let seed = if is_surveyed { SURVEY_SEED } else { seed };
        let has_buildings = terrain.areas().any(|area| area.outline.kind == OutlineKind::Building);
        self.seed = seed;
        self.sites = if has_buildings { [None; 3] } else { terrain.place_landmarks(seed) };
        let squares = match self.surveyed {
            Some((_, cleared)) if is_surveyed => cleared.len(),
            _ => M::City::<u32>::CAPACITY,
        };
        let is_wild = !M::HAS_VIEWS || trees_one_in(terrain.land.usual()) == Some(1);
        self.woods = Woods::new(terrain.bounds(), squares.saturating_mul(32).min(MOST_SQUARES), is_wild, seed);
        if !is_surveyed {
            self.fill_pools(terrain, has_buildings);
        }
        self.porch = terrain.home.filter(|_| M::HAS_VIEWS).map(|home| porch::find(terrain, self.get(), home));
    }

    fn fill_pools(&mut self, terrain: Terrain<'_>, has_buildings: bool) {
        let seed = self.seed;
        self.frontages.refill(terrain.network.streets.iter().map(|_| Frontage::default()));
        let wants_houses = |street: &Street| !has_buildings || (M::HAS_VIEWS && terrain.lacks_houses(street, seed));
        let suits = |grounds: &Footprint| !M::HAS_VIEWS || terrain.suits_a_house(grounds);
        terrain.place_frontages(&mut self.frontages, &self.sites, &wants_houses, &suits, seed);

        // Among real buildings, three squares in four are paved over.
        let paved = |word: u32| if has_buildings { hash(seed, word) | hash(!seed, word) } else { 0 };
        self.cleared.refill((0..self.woods.words()).map(paved));
        if M::HAS_VIEWS && terrain.land != Land::GRASS {
            terrain.follow_land(self.woods, &mut self.cleared, seed);
        }
        let (frontages, sites) = (&*self.frontages, &self.sites);
        let placement = Placement { frontages, sites, woods: self.woods, cleared: &[], porch: None, seed };
        terrain.clear_woods(placement, &mut self.cleared);
    }

    pub fn get(&self) -> Placement<'_> {
        let (frontages, cleared) = self.surveyed.filter(|_| M::HAS_VIEWS).unwrap_or((&self.frontages, &self.cleared));
        Placement { frontages, sites: &self.sites, woods: self.woods, cleared, porch: self.porch, seed: self.seed }
    }
}

/// The streets whose plots may be in `area`, and what stands along them.
fn frontages_near<'a>(
    network: Network<'a>,
    near: &'a Vicinity,
    frontages: &'a [Frontage],
    area: CurveBounds,
) -> impl Iterator<Item = (&'a Street, &'a Frontage)> {
    let listed =
        near.streets.indices(network.streets.len()).map(move |index| (&network.streets[index], &frontages[index]));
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
        let outlines = self.outlines.outlines().filter(|outline| outline.kind != OutlineKind::Land);
        outlines.map(move |outline| GroundArea { outline, handedness: self.handedness })
    }

    /// Visits the map's outlines whose boxes touch `area`, in the order that they are drawn, each after the index by
    /// which [`Scenery::at`] finds it. It skips the others a dozen at a time.
    #[inline(never)]
    pub fn each_area(self, area: CurveBounds, visit: &mut dyn FnMut(u32, &GroundArea<'a>)) {
        let handedness = self.handedness;
        let [west, east] = if handedness > 0 { [area.low.x, area.high.x] } else { [-area.high.x, -area.low.x] };
        let corners = [[west.into(), area.low.y.into()], [east.into(), area.high.y.into()]];
        self.outlines.each_within(corners, &mut |index, outline| visit(index, &GroundArea { outline, handedness }));
    }

    fn has_building_in(self, area: CurveBounds) -> bool {
        let mut is_found = false;
        self.each_area(area, &mut |_, area| is_found |= area.outline.kind == OutlineKind::Building);
        is_found
    }

    /// Whether `street` is slow and two-way, as streets that people live in are, and the map has few of its buildings.
    #[inline(never)]
    fn lacks_houses(self, street: &Street, seed: u32) -> bool {
        let plots = (0..plot_count(street)).map(|number| Plot::new(street, number, seed));
        let places = plots.flat_map(|plot| [0, 1].map(|side| plot.house(side).footprint.centre));
        let taken = places.filter(|&place| self.has_building_in(CurveBounds::around(place, TAKES_PLACE_WITHIN)));
        street.limit(0) < mph!(32)
            && !street.one_way
            && taken.count() * PLACES_TO_A_BUILDING < 2 * plot_count(street) as usize
    }

    #[inline(never)]
    fn suits_a_house(self, grounds: &Footprint) -> bool {
        is_for_houses(self.ground(grounds.centre))
            && !self.has_building_in(CurveBounds::around(grounds.centre, grounds.radius() + NEIGHBOUR_ROOM))
    }

    /// Lets woods grow, and thins the trees on all other ground but grass.
    #[inline(never)]
    fn follow_land(self, woods: Woods, cleared: &mut [u32], seed: u32) {
        woods.mark(cleared, self.bounds(), false, &|place| self.ground(place) == Ground::Woods);
        woods.mark(cleared, self.bounds(), true, &|place| {
            let luck = hash(hash(seed, place.x.to_bits() as u32), place.y.to_bits() as u32);
            trees_one_in(self.ground(place)).is_none_or(|share| !luck.is_multiple_of(share))
        });
    }

    /// A box that holds everything that a tree must avoid.
    fn bounds(self) -> CurveBounds {
        let boxes =
            self.network.streets.iter().map(|street| street.bounds).chain(self.areas().map(|area| area.bounds()));
        let all = boxes
            .fold(CurveBounds::around(Vec2::ZERO, Metres::ZERO), |all, one| all.including(one.low).including(one.high));
        all.grown(PLOT_REACH * 2)
    }

    /// Whether `grounds` are off every road, and out of the map's own water and parks.
    #[inline(never)]
    fn has_room(self, grounds: &Footprint, near: &Vicinity, margin: Metres) -> bool {
        let mut is_covered = false;
        self.each_area(CurveBounds::around(grounds.centre, grounds.radius()), &mut |_, area| {
            is_covered |= area.outline.kind != OutlineKind::Land
                && grounds.corners().iter().chain([&grounds.centre]).any(|&point| area.contains(point));
        });
        !is_covered && grounds.is_off_road(self.network, near, margin)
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
    fn place_frontages(
        self,
        frontages: &mut [Frontage],
        sites: &[Option<Footprint>; 3],
        wants_houses: &impl Fn(&Street) -> bool,
        suits: &impl Fn(&Footprint) -> bool,
        seed: u32,
    ) {
        for (index, street) in self.network.streets.iter().enumerate().take(frontages.len()) {
            let (count, with_houses) = (plot_count(street), street.layer == 0 && wants_houses(street));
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
                for side in (0..2).filter(|_| with_houses) {
                    let house = plot.house(side);
                    let grounds = house.grounds();
                    // One plot in sixteen is left to grass.
                    let mut fits = house.bits >> 28 != 0
                        && suits(&grounds)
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
                let bounds = area.bounds().grown(TREE_ROOM);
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
