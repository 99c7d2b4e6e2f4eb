//! Tests that keep scenery off the roads, out of the water and apart.

use super::tunnels::is_buried;
use super::vicinity::Vicinity;
use crate::map::Outline;
use crate::math::units::Metres;
use crate::math::{Fixed, Vec2};
use crate::view::above::footprint::Footprint;
use crate::world::town::curve::{Curve, CurveBounds, Position};
use crate::world::town::network::{Network, Street};

/// From the line that cars follow round a roundabout or a turning circle to its kerbs.
pub const CIRCLE_HALF_WIDTH: Metres = metres!(3.2);
/// No junction's tarmac reaches further from its middle.
pub const JUNCTION_REACH: Metres = metres!(75);
/// Roads are tried at least this often, and half of it is added to their width.
const FINEST_STEP: Metres = metres!(1);

/// Visits all the tarmac that may lie in `area`, as lines and the distance that it reaches either side of them.
#[inline(never)]
pub fn each_paved(network: Network<'_>, near: &Vicinity, area: CurveBounds, visit: &mut dyn FnMut(&Curve, Metres)) {
    for street in near.streets.indices(network.streets.len()).map(|index| &network.streets[index]) {
        if street.bounds.gap(area) < street.half_width() && !street.is_tunnel {
            visit(&street.curve, street.half_width());
        }
    }
    for node in near.nodes.indices(network.nodes.len()).map(|index| &network.nodes[index]) {
        if CurveBounds::around(node.at, JUNCTION_REACH).gap(area) >= Metres::ZERO || is_buried(node, network) {
            continue;
        }
        if let Some(circle) = node.circle() {
            visit(&Curve::new([node.at; 2], None), circle.radius + CIRCLE_HALF_WIDTH + metres!(1));
            continue;
        }
        // Cars cut the corners between arms.
        for (&lane, &next) in node.arms.iter().zip(node.arms.iter().cycle().skip(1)) {
            let mouths = [lane, next].map(|lane| network.start(lane).mouth.at);
            let half_width = [lane, next].map(|lane| Street::half_width(network.street(lane)));
            if CurveBounds::around(mouths[0], Metres::ZERO).including(mouths[1]).gap(area) < metres!(4) {
                visit(&Curve::new(mouths, None), half_width[0].max(half_width[1]));
            }
        }
    }
}

impl Footprint {
    /// At least how far `point` is from it. It is negative inside.
    #[inline(never)]
    pub fn distance(&self, point: Position) -> Metres {
        let offset = point - self.centre;
        (self.along.dot(offset).abs() - self.half.x).max(self.along.cross(offset).abs() - self.half.y)
    }

    /// Whether all of it is `margin` or more from every kerb.
    #[inline(never)]
    pub fn is_off_road(&self, network: Network<'_>, near: &Vicinity, margin: Metres) -> bool {
        let mut is_clear = true;
        each_paved(
            network,
            near,
            CurveBounds::around(self.centre, self.radius() + margin + FINEST_STEP),
            &mut |curve, half_width| {
                // No part of the line can be too close until it has gone as far as the room that there is here.
                let mut along = Metres::ZERO;
                while is_clear && along < curve.length() + FINEST_STEP {
                    let room = self.distance(curve.pose(along).at) - half_width - margin - FINEST_STEP / 2;
                    is_clear = room > Metres::ZERO;
                    along += room.max(FINEST_STEP);
                }
            },
        );
        is_clear
    }

    /// By separating axes.
    #[inline(never)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let reaches = |one: &Self, other: &Self| {
            let cos = one.along.dot(other.along).abs();
            let sin = one.along.cross(other.along).abs();
            let extra = Vec2::new(other.half.x * cos + other.half.y * sin, other.half.x * sin + other.half.y * cos);
            Self { half: one.half + extra, ..*one }.distance(other.centre) < Metres::ZERO
        };
        reaches(self, other) && reaches(other, self)
    }
}

/// One of a map's outlines, in the town's own coordinates, which are mirrored where traffic keeps right.
#[derive(Clone, Copy)]
pub struct GroundArea<'a> {
    pub outline: Outline<'a>,
    pub handedness: i32,
}

impl GroundArea<'_> {
    pub fn place(&self, [east, north]: [fixed::types::I16F16; 2]) -> Position {
        Vec2::new(Metres::from(east) * self.handedness, Metres::from(north))
    }

    #[inline(never)]
    pub fn bounds(&self) -> CurveBounds {
        let [low, high] = self.outline.bounds();
        CurveBounds::around(self.place(low), Metres::ZERO).including(self.place(high))
    }

    /// Visits the convex pieces that cover it.
    #[inline(never)]
    pub fn each_quad(&self, visit: &mut dyn FnMut(&[Position; 4])) {
        self.outline.quads().for_each(|quad| visit(&quad.map(|corner| self.place(corner))));
    }

    #[inline(never)]
    pub fn contains(&self, point: Position) -> bool {
        let mut is_inside = false;
        if self.bounds().gap(CurveBounds::around(point, Metres::ZERO)) <= Metres::ZERO {
            self.each_quad(&mut |quad| {
                // Each side is scaled down, so that the product of two long ones still fits.
                let shrunk = |from: Position, to: Position| ((to - from) * fx!(1.0 / 128.0)).numbers();
                let is_left = |index: usize| {
                    shrunk(quad[index], quad[(index + 1) % 4]).cross(shrunk(quad[index], point)) * self.handedness
                        >= Fixed::ZERO
                };
                is_inside |= (0..4).all(is_left);
            });
        }
        is_inside
    }
}
