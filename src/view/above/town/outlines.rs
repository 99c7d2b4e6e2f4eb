//! The buildings, water and parks that came with the map.

use super::TownView;
use super::clearance::GroundArea;
use super::houses::ROOFS;
use crate::map::{Mark, OutlineKind};
use crate::math::units::Metres;
use crate::math::{Fraction, Vec2, hash};
use crate::raster::{Colour, Tint};
use crate::view::above::aerial::Aerial;
use crate::view::above::buildings::{Facade, Glazing};
use crate::world::town::curve::{CurveBounds, Position, unit};

/// The camera flies low, so anything taller is cut down to this.
pub const TALLEST: Metres = metres!(30);
/// A wall with an end this far out of the picture is left out, which keeps every number in range.
const LONGEST_WALL: Metres = metres!(250);
/// A four-sided building no wider than this has a pitched roof.
const WIDEST_PITCHED: Metres = metres!(15);
const ARCHWAY_HEIGHT: Metres = metres!(4.2);

impl GroundArea<'_> {
    pub fn centre(&self) -> Position {
        let bounds = self.bounds();
        bounds.low.lerp(bounds.high, fx!(0.5))
    }

    /// No less than the distance from its centre to any part of it.
    pub fn radius(&self) -> Metres {
        let bounds = self.bounds();
        let size = bounds.high - bounds.low;
        (size.x.max(size.y) >> 1) + (size.x.min(size.y) >> 2)
    }

    pub fn bits(&self) -> u32 {
        let corner = self.bounds().low;
        hash(corner.x.to_int() as u32, corner.y.to_int() as u32)
    }

    /// From above.
    pub fn height(&self) -> Metres {
        self.true_height().min(TALLEST)
    }

    /// Where the map does not say, a shed has one storey, and anything else two or three.
    pub fn true_height(&self) -> Metres {
        match self.outline.height_metres {
            0 if self.radius() < metres!(4.5) => metres!(2.8),
            0 if self.radius() < metres!(9) || self.bits() >> 30 == 0 => metres!(5.6),
            0 => metres!(8.2),
            height => Metres::from_int(height.into()),
        }
    }

    /// Visits the number and the ends of each side. Those of holes come first, since an outer wall may hide them.
    #[inline(never)]
    fn each_side(&self, visit: &mut dyn FnMut(usize, [Position; 2])) {
        let first_hole = if let Some(Mark::Hole(corner)) = self.outline.marks().next() { corner.into() } else { 0 };
        let sides = self.outline.sides().enumerate();
        for (number, side) in sides.cycle().skip(first_hole).take(self.outline.corners().len()) {
            visit(number, side.map(|corner| self.place(corner)));
        }
    }

    /// The way that a side faces.
    fn outward(&self, [from, to]: [Position; 2]) -> Vec2 {
        unit(if self.handedness > 0 { from - to } else { to - from }).left()
    }
}

impl<'a> TownView<'a, '_> {
    /// Visits the map's outlines that come within `margin` of the box that shows, with their indices.
    #[inline(never)]
    pub(super) fn each_area(&mut self, margin: Metres, visit: &mut dyn FnMut(&mut Self, u32, &GroundArea<'a>)) {
        self.town.terrain.each_area(self.shown.grown(margin), &mut |index, area| visit(self, index, area));
    }

    pub(super) fn parks_and_water(&mut self) {
        let lighting = &self.aerial.lighting;
        let lawn = self.aerial.style.ink(lighting.ground(Colour::hex(0x5c9440), fx!(0.9)), Colour::BLACK);
        // On a one-bit screen, this grey becomes a stipple.
        let water = self
            .aerial
            .style
            .ink(Colour::hex(0x3c6c88).under(lighting.level) + Colour::hex(0x000408), Colour::hex(0x4c4c4c));
        for (kind, colour) in [(OutlineKind::Park, lawn), (OutlineKind::Water, water)] {
            self.each_area(Metres::ZERO, &mut |view, _, area| {
                if area.outline.kind == kind {
                    area.each_quad(&mut |quad| view.aerial.tile(quad, Metres::ZERO, colour));
                }
            });
        }
    }

    /// Whether `area` is a building that has `post` in it, or stands between the camera and a light `height` above it.
    #[inline(never)]
    pub(super) fn hides(&self, area: &GroundArea<'_>, post: Position, height: Metres) -> bool {
        if area.outline.kind != OutlineKind::Building
            || area.bounds().gap(CurveBounds::around(post, TALLEST)) > Metres::ZERO
        {
            return false;
        }
        // It tries the line of sight at every other metre of height.
        let camera = &self.aerial.camera;
        let climb = camera.focal / camera.scale * camera.pitch.y - height;
        let mut rise = area.height() - height;
        while rise > Metres::ZERO && !area.contains(post.lerp(camera.nadir, rise / climb)) {
            rise -= metres!(2);
        }
        rise > Metres::ZERO || area.contains(post)
    }

    pub(super) fn outline_shadow(&mut self, area: &GroundArea<'_>) {
        let aerial = &mut self.aerial;
        let height = area.height();
        if area.outline.kind == OutlineKind::Building
            && aerial.camera.outside(area.centre()) < area.radius() + height * 2
        {
            area.each_side(&mut |_, ends| {
                if ends.iter().all(|&end| aerial.camera.outside(end) < LONGEST_WALL) {
                    aerial.wall_shadow(ends, area.outward(ends), height);
                }
            });
        }
    }

    #[inline(never)]
    pub(super) fn outlined_building(&mut self, area: &GroundArea<'_>) {
        let bits = area.bits();
        let height = area.height();
        let is_small = area.radius() < metres!(8) && height < metres!(7);
        let facade = Facade {
            glazing: if is_small { Glazing::Panes } else { Glazing::Grid },
            bay: Vec2::new(metres!(3.4), metres!(2.7)),
            tint: if bits >> 6 & 3 == 0 { Tint::Warm } else { Tint::Gold },
            ..self.homely_facade(bits, height)
        };
        let aerial = &mut self.aerial;
        let bounds = area.bounds();
        let target = aerial.camera.target;
        let nearest =
            Vec2::new(target.x.clamp(bounds.low.x, bounds.high.x), target.y.clamp(bounds.low.y, bounds.high.y));
        let haziness = [Metres::ZERO, height].map(|height| aerial.haziness_above(nearest, height));
        let mut seed = bits;
        area.each_side(&mut |number, ends| {
            seed = hash(seed, 1);
            if may_show(aerial, ends, height) {
                let outward = area.outward(ends);
                aerial.wall(ends, outward, &Facade { seed, ..facade }, haziness);
                for mark in area.outline.marks() {
                    if let Mark::Archway { wall, span } = mark
                        && usize::from(wall) == number
                        && outward.dot(aerial.camera.nadir - ends[0]) > Metres::ZERO
                    {
                        archway(aerial, ends, span, ARCHWAY_HEIGHT.min(height * fx!(0.8)), haziness[0]);
                    }
                }
            }
        });

        let paint = Colour::hex(ROOFS[(bits >> 3) as usize % ROOFS.len()]);
        if area.outline.corners().len() == 4 && area.outline.quads().len() == 1 && area.radius() < metres!(40) {
            let mut corners = [Vec2::ZERO; 4];
            area.each_quad(&mut |quad| corners = *quad);
            if area.handedness < 0 {
                corners.reverse();
            }
            let side = |corners: &[Position; 4], first: usize| (corners[first + 1] - corners[first]).length();
            if side(&corners, 0) > side(&corners, 1) {
                corners = [corners[1], corners[2], corners[3], corners[0]];
            }
            if side(&corners, 0) < WIDEST_PITCHED {
                let along = unit(corners[1] - corners[2]);
                return aerial.pitched_roof(
                    &corners,
                    along,
                    &facade,
                    side(&corners, 0) * fx!(0.32),
                    paint,
                    haziness[1],
                );
            }
        }
        let colour =
            aerial.lighting.snowed(paint.lerp(Colour::hex(0x787878), fx!(0.4)), fx!(0.8)).under(aerial.lighting.level);
        let colour = aerial.style.ink(colour, Colour::BLACK);
        area.each_quad(&mut |quad| aerial.tile(quad, height, colour));
        // A parapet, which on a one-bit screen is all that shows of the roof.
        let parapet = aerial.style.ink(aerial.hazed(colour + colour.times(fx!(0.4)), haziness[1]), Colour::WHITE);
        area.each_side(&mut |_, ends| {
            if may_show(aerial, ends, height) {
                let [from, to] = ends.map(|end| aerial.camera.project(end, height));
                aerial.line(from.at, to.at, (metres!(0.35) * from.scale).max(pixels!(0.8)), parapet, Fraction::ONE);
            }
        });
    }
}

/// Whether a wall is worth drawing, and safe to.
fn may_show(aerial: &Aerial<'_, '_>, ends: [Position; 2], height: Metres) -> bool {
    let [from, to] = ends.map(|end| aerial.camera.edges_passed(aerial.camera.locate(end), height));
    from | to == 0 || from & to == 0 && ends.iter().all(|&end| aerial.camera.outside(end) < LONGEST_WALL)
}

/// The dark opening where a road goes through a wall. `span` is in 255ths of the wall.
#[inline(never)]
fn archway(aerial: &mut Aerial<'_, '_>, wall: [Position; 2], span: [u8; 2], top: Metres, haziness: Fraction) {
    let [from, to] = span.map(|share| wall[0].lerp(wall[1], Fraction::ONE * i32::from(share) / 255));
    let corners = [(from, top), (to, top), (to, Metres::ZERO), (from, Metres::ZERO)];
    let corners = corners.map(|(place, height)| aerial.camera.project(place, height).at);
    aerial.solid(&corners, [aerial.hazed(Colour::BLACK, haziness); 2]);
}
