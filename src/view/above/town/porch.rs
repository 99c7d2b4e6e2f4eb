//! The light that is left on at home.

use super::TownView;
use super::placement::{Placement, Terrain, each_house};
use super::vicinity::Vicinity;
use crate::map::OutlineKind;
use crate::math::units::Metres;
use crate::math::{Fraction, Vec2};
use crate::raster::{Colour, Tint};
use crate::world::town::curve::{CurveBounds, Pose, Position, unit};

const PORCH_HEIGHT: Metres = metres!(2.4);
/// A house further than this from where home was marked is somebody else's.
const SEARCH: Metres = metres!(30);
/// From the wall to the lamp.
const BRACKET: Metres = metres!(0.4);
const PATH: Metres = metres!(3.5);
const PORCHLIGHT: Colour = Colour::hex(0xffd8a0);

/// Where the light hangs, facing out from the front of the house that is nearest to `home`. With none, it is at `home`.
#[cold]
pub fn find(terrain: Terrain<'_>, placement: Placement<'_>, home: Position) -> Pose {
    let streets = terrain.network.streets.iter().filter(|street| !street.is_tunnel);
    let nearest = streets.map(|street| (street, street.curve.nearest(home, [Metres::ZERO, street.curve.length()])));
    let kerb =
        nearest.min_by_key(|(_, (_, away))| *away).map_or(home, |(street, (along, _))| street.curve.pose(along).at);

    let mut best = (SEARCH, Pose { at: home, ahead: unit(kerb - home) });
    let mut consider = |away: Metres, door: Pose| {
        if away < best.0 {
            best = (away, door.onward(BRACKET));
        }
    };
    let area = CurveBounds::around(home, SEARCH);
    terrain.each_area(area, &mut |_, building| {
        let walls = building.outline.sides().map(|side| side.map(|corner| building.place(corner)));
        let doors = walls.map(|[from, to]| {
            let inward = unit(to - from).left();
            Pose { at: from.lerp(to, fx!(0.5)), ahead: if terrain.handedness > 0 { -inward } else { inward } }
        });
        let away = doors.clone().map(|door| (door.at - home).length()).min();
        let front = doors.min_by_key(|door| (door.locate(kerb).x < Metres::ZERO, (door.at - kerb).length()));
        if let Some((away, front)) = away.zip(front).filter(|_| building.outline.kind == OutlineKind::Building) {
            consider(if building.contains(home) { Metres::ZERO } else { away }, front);
        }
    });
    each_house(terrain.network, &Vicinity::EVERYWHERE, placement.frontages, area, placement.seed, &mut |house| {
        let footprint = house.footprint;
        let door = footprint.at(Vec2::new(Metres::ZERO, -footprint.half.y));
        consider(footprint.distance(home), Pose { at: door, ahead: -footprint.along.left() });
    });
    best.1
}

impl TownView<'_, '_> {
    /// It shows faintly by day, so that home can always be found.
    fn porch_level(&self) -> Fraction {
        self.aerial.lamps.level.max(fx!(0.5))
    }

    /// What it throws on the path and on the walls round it.
    #[inline(never)]
    pub(super) fn porch_pool(&mut self, porch: Pose) {
        let level = self.aerial.lamps.level;
        self.aerial.add_local_light(porch.onward(metres!(3)).at, PORCHLIGHT.times(level));
        self.aerial.pool(porch.onward(metres!(2)).at, metres!(8), Tint::Warm, level * fx!(0.7));
    }

    /// The camera looks north, so a light on a north wall is moved down the path, where the roof would not hide it.
    #[inline(never)]
    pub(super) fn porch_light(&mut self, porch: Pose) {
        let camera = &self.aerial.camera;
        if camera.sees(porch.at, metres!(10), PORCH_HEIGHT) {
            let seen = camera.project(porch.onward(PATH * porch.ahead.y.max(Fraction::ZERO)).at, PORCH_HEIGHT);
            self.aerial.lamp(seen, metres!(0.8).max(pixels!(1.5) / seen.scale), Tint::Warm, self.porch_level());
        }
    }
}
