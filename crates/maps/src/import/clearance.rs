//! Keeps buildings and traffic out of each other's way.

use geo::{Area as _, Distance, Euclidean, Intersects};
use nightdrive::map::OutlineKind;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::areas::Area;
use super::graph::Graph;
use super::polyline;
use super::report::{AreaLoss, Loss, Report};
use super::shape::Detail;
use crate::entries::{Control, MapFile};
use crate::geometry::{envelope, to_geo};
use crate::tarmac::{self, ROUNDABOUT_REACH, TURNING_CIRCLE_REACH, Tarmac};

/// A building that would lose fewer square metres than this is left as it is.
const GRAZE: f64 = 2.0;

impl Graph {
    /// Where a turning circle would take a bite out of a house, cars pull in instead.
    pub fn end_roads_at_buildings(&mut self, areas: &[Area]) {
        let is_circle = |(vertex, arms): &(usize, Vec<usize>)| {
            matches!(arms[..], [only] if self.edges[only].tags.layer >= 0) && !self.is_roundabout(*vertex)
        };
        let dead_ends = self.arms().into_iter().enumerate().filter(is_circle);
        let dead_ends = RTree::bulk_load(
            dead_ends
                .map(|(vertex, _)| GeomWithData::new(geo::Point(to_geo(self.vertices[vertex].at)), vertex))
                .collect(),
        );
        for building in areas.iter().filter(|(kind, _)| *kind == OutlineKind::Building).map(|(_, area)| area.polygon())
        {
            for end in dead_ends.locate_in_envelope(envelope(&building, TURNING_CIRCLE_REACH)) {
                if Euclidean.distance(end.geom(), &building) < TURNING_CIRCLE_REACH {
                    self.vertices[end.data].control = Some(Control::Exit);
                }
            }
        }
    }
}

/// A building that the file's own `streets` go through at ground level stands over them. Any other that traffic would
/// touch, since its street is narrower than ours or is a bridge, is cut back.
pub fn clear_of_roads(
    areas: Vec<Area>,
    streets: &Graph,
    file: &MapFile,
    detail: Detail,
    report: &mut Report,
) -> Vec<Area> {
    let level = streets.edges.iter().filter(|edge| edge.tags.layer == 0).flat_map(|edge| polyline::lines(&edge.points));
    let level = RTree::bulk_load(level.map(|line| geo::Line::new(to_geo(line.p0), to_geo(line.p1))).collect());
    let open = || file.roads.iter().filter(|road| !road.is_underground());
    let roads = open().flat_map(tarmac::between_its_ends);
    let roundabouts = file.junctions.iter().filter(|junction| {
        junction.control == Control::Roundabout && open().any(|road| [road.from, road.to].contains(&junction.at))
    });
    let tarmac: Tarmac =
        roads.chain(roundabouts.map(|junction| tarmac::circle(junction.at, ROUNDABOUT_REACH))).collect();

    let clear = |(kind, area): Area| {
        let shape = area.polygon();
        if kind != OutlineKind::Building
            || level.locate_in_envelope_intersecting(envelope(&shape, 0.0)).any(|line| line.intersects(&shape))
        {
            return Some((kind, area));
        }
        let rest = tarmac.cut_from(&shape).filter(|rest| shape.unsigned_area() - rest.unsigned_area() >= GRAZE);
        let Some(rest) = rest else { return Some((kind, area)) };
        let largest = rest.iter().max_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()));
        let trimmed = largest.and_then(|part| detail.entries(kind, area.height, part).pop());
        report.count(Loss::Trimmed, trimmed.is_some().into());
        report.lose_areas(AreaLoss::OnARoad, kind, trimmed.is_none().into());
        Some((kind, trimmed?))
    };
    areas.into_iter().filter_map(clear).collect()
}
