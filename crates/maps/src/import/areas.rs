//! Buildings, water, parks and pieces of land.

use std::collections::HashSet;

use geo::buffer::{BufferStyle, LineCap, LineJoin};
use geo::indexed::IntervalTreeMultiPolygon;
use geo::{
    Area as _, BooleanOps, BoundingRect, Buffer, Contains, Distance, Euclidean, Intersects, MultiLineString,
    MultiPolygon, Polygon, Rect,
};
use kurbo::Point;
use nightdrive::map::OutlineKind;

use super::data::{Id, Relation, Way};
use super::graph::Graph;
use super::report::{AreaLoss, Loss, Report};
use super::shape::Detail;
use super::site::Site;
use super::tags::Tags;
use super::{polyline, rings};
use crate::entries::AreaEntry;
use crate::geometry::{line_string, to_geo};

/// An area is kept if it comes this near the roads' circle.
const MARGIN: f64 = 60.0;
/// It is cut off at a square this far beyond, which a camera over the roads does not see.
const FRAME_MARGIN: f64 = 250.0;
const WIDEST_FRAME: f64 = 1999.0;
/// An outline that had to be guessed is not believed if more of the streets than this would be in it.
const MOST_FLOODED: f64 = 0.3;
/// How far to its right a coastline is tried for sea.
const OFFSHORE: f64 = 0.2;

pub type Area = (OutlineKind, AreaEntry);

struct Collector<'a> {
    /// Wider than the streets' circle.
    site: Site<'a>,
    frame: Rect,
    /// Of the export.
    middle: Point,
    /// Places on streets at ground level.
    dry: Vec<geo::Coord>,
    detail: Detail,
    areas: Vec<Area>,
    report: &'a mut Report,
}

/// All that are in the circle or just outside it. Every other way there that is not a road is counted.
pub fn collect(site: Site<'_>, streets: &Graph, detail: Detail, report: &mut Report) -> Vec<Area> {
    let data = site.data;
    let reach = (site.radius + FRAME_MARGIN).min(WIDEST_FRAME);
    let level = streets.edges.iter().filter(|edge| edge.tags.layer == 0);
    let middle = data.bounds.map(|bounds| bounds.map(|corner| site.projection.metres(corner)));
    let mut collector = Collector {
        site: Site { radius: site.radius + MARGIN, ..site },
        frame: Rect::new([-reach; 2], [reach; 2]),
        middle: middle.map_or(Point::ORIGIN, |[low, high]| low.midpoint(high)),
        dry: level.flat_map(|edge| polyline::lines(&edge.points)).map(|line| to_geo(line.midpoint())).collect(),
        detail,
        areas: Vec::new(),
        report,
    };
    collector.add_sea();
    let mut taken = HashSet::new();
    for relation in data.relations.values().filter(|relation| relation.tags.is_multipolygon()) {
        collector.add_multipolygon(relation, &mut taken);
    }
    for (_, way) in data.ways.iter().filter(|(id, _)| !taken.contains(*id)) {
        if let Some(kind) = way.tags.area_kind() {
            collector.add_way(kind, way);
        } else if let Some(width) = way.tags.stream_width() {
            collector.add_stream(way, width);
        } else if !way.tags.is_empty() && !way.tags.has("highway") && !way.tags.is_coastline() {
            collector.report.count(Loss::OtherWay, site.meets(&way.nodes).into());
        }
    }
    collector.areas
}

impl Collector<'_> {
    fn add(&mut self, kind: OutlineKind, tags: &Tags, shape: &MultiPolygon) {
        let is_near = |part: &&Polygon| Euclidean.distance(&geo::Point::new(0.0, 0.0), *part) < self.site.radius;
        let parts: Vec<&Polygon> = shape.iter().filter(is_near).collect();
        // Land has no edge that anyone would look at.
        let (detail, ground) =
            if kind == OutlineKind::Land { (Detail::COARSE, tags.ground()) } else { (self.detail, None) };
        let entries: Vec<_> = parts.iter().flat_map(|part| detail.entries(kind, tags.height(), part)).collect();
        match entries[..] {
            _ if parts.is_empty() => {}
            _ if tags.is_underground() => self.report.lose_areas(AreaLoss::Underground, kind, 1),
            [] => self.report.lose_areas(AreaLoss::TooSmall, kind, 1),
            _ => self.areas.extend(entries.into_iter().map(|entry| (kind, AreaEntry { ground, ..entry }))),
        }
    }

    fn fill(&self, chains: &[Vec<Point>]) -> MultiPolygon {
        if let [ring] = chains
            && rings::is_closed(ring)
            && let shape = Polygon::new(line_string(ring), Vec::new())
            && let Some(bounds) = shape.bounding_rect()
        {
            if self.frame.contains(&bounds) {
                return shape.into();
            } else if !self.frame.intersects(&bounds) {
                return MultiPolygon::empty();
            }
        }
        rings::fill(chains, self.middle, &self.frame.to_polygon())
    }

    fn shows(&self, chains: &[Vec<Point>]) -> bool {
        chains.iter().any(|chain| self.frame.intersects(&line_string(chain)))
    }

    fn rest_of_frame(&self, shape: &MultiPolygon) -> MultiPolygon {
        self.frame.to_polygon().difference(shape)
    }

    /// The share of the streets that are in `shape`.
    fn flooded(&self, shape: &MultiPolygon) -> f64 {
        let shape = IntervalTreeMultiPolygon::new(shape);
        self.dry.iter().filter(|place| shape.contains(*place)).count() as f64 / self.dry.len().max(1) as f64
    }

    /// A coastline has the sea on its right.
    fn add_sea(&mut self) {
        let coast = self.site.data.ways.values().filter(|way| way.tags.is_coastline());
        let lines: Vec<Vec<Point>> = coast.flat_map(|way| self.site.lines(&way.nodes)).collect();
        if !self.shows(&lines) {
            return;
        }
        let chains = rings::chain(lines.clone());
        let filled = self.fill(&chains);
        let index = IntervalTreeMultiPolygon::new(&filled);
        let shown = lines.iter().flat_map(|line| {
            let stretches = polyline::within(line, Point::ORIGIN, self.frame.max().x * std::f64::consts::SQRT_2);
            stretches.into_iter().map(|[from, to]| polyline::part(line, from, to))
        });
        let mut votes = 0.0;
        for line in shown {
            for side in polyline::lines(&line).filter(|side| side.length() > 0.0) {
                let offshore = to_geo(side.midpoint() - (side.p1 - side.p0).normalize().turn_90() * OFFSHORE);
                if self.frame.contains(&offshore) {
                    votes += if index.contains(&offshore) { side.length() } else { -side.length() };
                }
            }
        }
        let sea = if votes < 0.0 { self.rest_of_frame(&filled) } else { filled };
        if self.flooded(&sea) > MOST_FLOODED {
            self.report.lose_areas(AreaLoss::Incomplete, OutlineKind::Water, 1);
        } else {
            self.add(OutlineKind::Water, &Tags::default(), &sea);
        }
    }

    /// Where an outline is incomplete, the area is on the side of it that has fewer streets.
    fn add_outline(&mut self, kind: OutlineKind, tags: &Tags, chains: &[Vec<Point>], has_outside: bool) {
        let is_whole = has_outside && chains.iter().all(|chain| rings::is_closed(chain));
        if kind == OutlineKind::Building && !chains.iter().flatten().any(|&corner| self.site.holds(corner)) {
            return;
        } else if is_whole {
            return self.add(kind, tags, &self.fill(chains));
        } else if !self.shows(chains) {
            return;
        }
        let filled = self.fill(chains);
        let sides =
            [self.rest_of_frame(&filled), filled].map(|side| ((self.flooded(&side), side.unsigned_area()), side));
        let [first, second] = sides;
        let ((flooded, _), shape) = if first.0 < second.0 { first } else { second };
        if kind == OutlineKind::Building || flooded > MOST_FLOODED || shape.0.is_empty() {
            self.report.lose_areas(AreaLoss::Incomplete, kind, 1);
        } else {
            self.add(kind, tags, &shape);
        }
    }

    fn add_way(&mut self, kind: OutlineKind, way: &Way) {
        let mut known = self.site.places(&way.nodes);
        let is_ring = way.nodes.len() > 3 && way.nodes.first() == way.nodes.last();
        // One that has most of its nodes does not go far without them.
        let is_nearly_whole = kind != OutlineKind::Building && known.len() > 2 && 2 * known.len() > way.nodes.len();
        if is_ring && (is_nearly_whole || known.len() == way.nodes.len()) {
            known.extend(known.first().copied().filter(|first| Some(first) != known.last()));
            self.add_outline(kind, &way.tags, &[known], true);
        } else if is_ring && kind == OutlineKind::Water && known.len() > 2 {
            self.add_outline(kind, &way.tags, &rings::chain(self.site.lines(&way.nodes)), true);
        } else {
            self.report.lose_areas(AreaLoss::Incomplete, kind, self.site.meets(&way.nodes).into());
        }
    }

    /// `taken` gains the ways that only repeat the relation's tags.
    fn add_multipolygon(&mut self, relation: &Relation, taken: &mut HashSet<Id>) {
        let data = self.site.data;
        let mut seen = HashSet::new();
        let members = relation.members.iter().filter(|member| member.is_way && seen.insert(member.id));
        let (inner, outer): (Vec<_>, Vec<_>) = members
            .filter(|member| matches!(member.role.as_str(), "outer" | "inner" | ""))
            .partition(|member| member.role == "inner");
        // Old files have the tags on the outer way.
        let of_outer = outer.iter().filter_map(|member| data.ways.get(&member.id)).map(|way| &way.tags);
        let mut candidates = [&relation.tags].into_iter().chain(of_outer.filter(|_| relation.tags.is_only_a_type()));
        let is_here = outer.iter().chain(&inner).any(|member| self.site.meets(data.nodes_of(member)));
        let Some((kind, tags)) = candidates.find_map(|tags| Some((tags.area_kind()?, tags))) else {
            return self.report.count(Loss::OtherWay, is_here.into());
        };
        for (member, way) in outer.iter().chain(&inner).filter_map(|member| Some((member, data.ways.get(&member.id)?)))
        {
            let repeats = if member.role == "inner" { way.tags == *tags } else { way.tags.area_kind() == Some(kind) };
            taken.extend(repeats.then_some(member.id));
        }
        let [outer, inner] = [outer, inner].map(|members| {
            rings::chain(members.iter().flat_map(|member| self.site.lines(data.nodes_of(member))).collect())
        });
        let has_outside = !outer.is_empty();
        self.add_outline(kind, tags, &[outer, inner].concat(), has_outside);
    }

    fn add_stream(&mut self, way: &Way, width: f64) {
        let lines = self.site.lines(&way.nodes);
        if self.shows(&lines) {
            let course: MultiLineString = lines.iter().map(|line| line_string(line)).collect();
            let banks = course
                .buffer_with_style(BufferStyle::new(width / 2.0).line_cap(LineCap::Square).line_join(LineJoin::Bevel));
            self.add(OutlineKind::Water, &way.tags, &banks.intersection(&self.frame.to_polygon()));
        }
    }
}
