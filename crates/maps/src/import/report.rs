//! What an import kept, and what it dropped and why.

use std::collections::BTreeMap;
use std::fmt;

use kurbo::ParamCurveArclen;
use nightdrive::Side;
use nightdrive::map::OutlineKind;

use super::centre::LatLon;
use crate::entries::{Control, MapFile, RoadEntry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    NotAStreet,
    Private,
    TooSmall,
    Clashing,
    OnARoad,
    NoRoom,
}

impl Reason {
    fn words(self) -> &'static str {
        match self {
            Self::NotAStreet => "of paths, tracks and service roads, which are not streets",
            Self::Private => "of streets that are private or closed to cars",
            Self::TooSmall => "of stubs and loops too small to drive",
            Self::Clashing => "of streets that overlap another, or turn too sharply",
            Self::OnARoad => "that would stand on a road",
            Self::NoRoom => "furthest from the centre, for lack of room",
        }
    }
}

/// What an import kept, and what it dropped and why. Its `Display` is a few lines for the user.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The origin of the map.
    pub centre: LatLon,
    /// In metres.
    pub radius: f64,
    pub(super) merged_junctions: usize,
    pub(super) incomplete_ways: usize,
    kept: Vec<String>,
    side: Option<Side>,
    dropped_metres: BTreeMap<Reason, f64>,
    dropped_areas: BTreeMap<Reason, usize>,
}

impl Report {
    pub(super) fn new(centre: LatLon, radius: f64) -> Self {
        Self {
            centre,
            radius,
            merged_junctions: 0,
            incomplete_ways: 0,
            kept: Vec::new(),
            side: None,
            dropped_metres: BTreeMap::new(),
            dropped_areas: BTreeMap::new(),
        }
    }

    pub(super) fn drop_street(&mut self, reason: Reason, metres: f64) {
        *self.dropped_metres.entry(reason).or_default() += metres;
    }

    pub(super) fn drop_areas(&mut self, reason: Reason, count: usize) {
        *self.dropped_areas.entry(reason).or_default() += count;
    }

    pub(super) fn keep(&mut self, file: &MapFile) {
        let roads = |wanted: fn(&RoadEntry) -> bool| file.roads.iter().filter(|road| wanted(road)).count();
        let junctions = |control: Control| file.junctions.iter().filter(|junction| junction.control == control).count();
        let kilometres = file.roads.iter().map(|road| road.curve().arclen(0.1)).sum::<f64>() / 1000.0;
        self.side = file.keep;
        self.kept = vec![
            format!(
                "roads: {} ({kilometres:.1} km); one-way: {}; bridges: {}; underpasses: {}",
                file.roads.len(),
                roads(|road| road.one_way),
                roads(|road| road.layer > 0),
                roads(|road| road.layer < 0),
            ),
            format!(
                "signals: {}; roundabouts: {}; exits: {}; junctions merged with a neighbour: {}",
                junctions(Control::Signals),
                junctions(Control::Roundabout),
                junctions(Control::Exit),
                self.merged_junctions,
            ),
            format!(
                "buildings: {}; areas of water: {}; parks: {}",
                file.count(OutlineKind::Building),
                file.count(OutlineKind::Water),
                file.count(OutlineKind::Park),
            ),
        ];
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Kept, within {} m of {}:", self.radius, self.centre)?;
        self.kept.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        let streets = self.dropped_metres.iter().filter(|(_, metres)| **metres >= 1.0);
        let areas = self.dropped_areas.iter().filter(|(_, count)| **count > 0);
        let mut dropped: Vec<String> =
            streets.map(|(reason, metres)| format!("{metres:.0} m {}", reason.words())).collect();
        dropped.extend(areas.map(|(reason, count)| format!("buildings and areas {}: {count}", reason.words())));
        if self.incomplete_ways > 0 {
            dropped.push(format!(
                "streets that lost detail, since some of their nodes are not in the file: {}",
                self.incomplete_ways
            ));
        }
        writeln!(f, "Dropped:{}", if dropped.is_empty() { " nothing" } else { "" })?;
        dropped.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        match self.side {
            Some(side) => write!(f, "Traffic keeps {}, as its roundabouts show.", side.name()),
            None => write!(f, "The file does not show which side traffic keeps to: choose with --keep."),
        }
    }
}
