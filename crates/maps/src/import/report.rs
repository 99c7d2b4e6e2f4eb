//! What an import kept, and what it dropped and why.

use std::collections::BTreeMap;
use std::fmt;

use kurbo::ParamCurveArclen;
use nightdrive::map::OutlineKind;

use super::place::LatLon;
use crate::entries::{Control, MapFile, RoadEntry};

/// A way in which a map falls short of its file. They are printed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    NotAStreet,
    Private,
    Barrier,
    TooSmall,
    Clashing,
    NoRoom,
    Absorbed,
    Area(AreaLoss, Kind),
    OtherSignal,
    Signal,
    MiniRoundabout,
    OtherRestriction,
    Restriction,
    OtherWay,
    OtherNode,
    IncompleteStreet,
    OddLimit,
    OtherSide,
    Trimmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AreaLoss {
    Underground,
    Incomplete,
    TooSmall,
    OnARoad,
    NoRoom,
}

/// How the report names an [`OutlineKind`].
type Kind = &'static str;

/// Metres of street that are not in the map.
const STREET_LOSSES: [Loss; 4] = [Loss::Barrier, Loss::TooSmall, Loss::Clashing, Loss::NoRoom];
/// These are in the map, but not as the file has them.
const FIRST_CHANGE: Loss = Loss::IncompleteStreet;

fn plural(kind: OutlineKind) -> Kind {
    match kind {
        OutlineKind::Building => "buildings",
        OutlineKind::Water => "areas of water",
        OutlineKind::Land => "pieces of land",
        _ => "parks",
    }
}

impl Loss {
    fn line(self, amount: f64) -> String {
        let metres = |words: &str| format!("{amount:.0} m of {words}");
        let count = |words: &str| format!("{words}: {amount}");
        match self {
            Self::NotAStreet => metres("paths, tracks and service roads, which are not streets"),
            Self::Private => metres("streets that are private or closed to cars"),
            Self::Barrier => metres("streets at bollards and other barriers"),
            Self::TooSmall => metres("stubs and loops too small to drive"),
            Self::Clashing => metres("streets that overlap another, or turn too sharply"),
            Self::NoRoom => metres("streets furthest from the centre or cut off from it, for lack of room"),
            Self::Absorbed => metres("streets that became part of a junction, a roundabout or a smoother curve"),
            Self::Area(AreaLoss::Underground, kind) => count(&format!("{kind} that are underground")),
            Self::Area(AreaLoss::Incomplete, kind) => count(&format!("{kind} whose outline is not in the file")),
            Self::Area(AreaLoss::TooSmall, kind) => count(&format!("{kind} too small to draw")),
            Self::Area(AreaLoss::OnARoad, kind) => count(&format!("{kind} that would stand on a road")),
            Self::Area(AreaLoss::NoRoom, kind) => count(&format!("{kind} furthest from the centre, for lack of room")),
            Self::OtherSignal => count("signals for crossings, ramps, bridges and the like"),
            Self::Signal => count("signals at junctions that the map does not have"),
            Self::MiniRoundabout => count("mini-roundabouts that have no room"),
            Self::OtherRestriction => count("turn restrictions that are not for all cars at all times, or are faulty"),
            Self::Restriction => count("turn restrictions whose streets the map lacks, or that span three junctions"),
            Self::OtherWay => count("railways, fences and other lines and areas that are not drawn"),
            Self::OtherNode => count("trees, shops, addresses and other points"),
            Self::IncompleteStreet => count("streets that lost detail, since some of their nodes are not in the file"),
            Self::OddLimit => count("streets whose speed limit varies, cannot be read or is out of range"),
            Self::OtherSide => metres("streets that really keep to the other side"),
            Self::Trimmed => count("buildings cut back from a road"),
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
    kept: Vec<String>,
    side: String,
    /// In metres or as a count, as each one's line says.
    losses: BTreeMap<Loss, f64>,
}

impl Report {
    pub(super) fn new(centre: LatLon, radius: f64) -> Self {
        Self { centre, radius, merged_junctions: 0, kept: Vec::new(), side: String::new(), losses: BTreeMap::new() }
    }

    pub(super) fn lose(&mut self, loss: Loss, metres: f64) {
        *self.losses.entry(loss).or_default() += metres;
    }

    pub(super) fn count(&mut self, loss: Loss, count: usize) {
        self.lose(loss, count as f64);
    }

    pub(super) fn lose_areas(&mut self, loss: AreaLoss, kind: OutlineKind, count: usize) {
        self.count(Loss::Area(loss, plural(kind)), count);
    }

    /// The metres of public street that have been dropped so far.
    pub(super) fn street_lost(&self) -> f64 {
        STREET_LOSSES.iter().filter_map(|loss| self.losses.get(loss)).sum()
    }

    /// `found` is the metres of public street in the circle, and `why` the reason for the side of the road.
    pub(super) fn keep(&mut self, file: &MapFile, found: f64, restrictions: usize, why: &str) {
        let roads = |wanted: fn(&RoadEntry) -> bool| file.roads.iter().filter(|road| wanted(road)).count();
        let junctions = |control: Control| file.junctions.iter().filter(|junction| junction.control == control).count();
        let metres = file.roads.iter().map(|road| road.curve().arclen(0.1)).sum::<f64>();
        self.lose(Loss::Absorbed, found - metres - self.street_lost());
        self.side = file.keep.map(|side| format!("Traffic keeps {side}, {why}.")).unwrap_or_default();
        let areas = [OutlineKind::Building, OutlineKind::Water, OutlineKind::Park];
        self.kept = vec![
            format!(
                "roads: {} ({:.1} km); one-way: {}; bridges: {}; underpasses: {}; tunnels: {}",
                file.roads.len(),
                metres / 1000.0,
                roads(|road| road.one_way),
                roads(|road| road.layer > 0),
                roads(|road| road.layer < 0 && !road.tunnel),
                roads(|road| road.tunnel),
            ),
            format!(
                "signals: {}; roundabouts: {}; exits: {}; junctions merged with a neighbour: {}; turn restrictions: {restrictions}",
                junctions(Control::Signals),
                junctions(Control::Roundabout),
                junctions(Control::Exit),
                self.merged_junctions,
            ),
            areas.map(|kind| format!("{}: {}", plural(kind), file.count(kind))).join("; "),
            format!("ground: {}; other pieces of land: {}", file.ground.name(), file.count(OutlineKind::Land)),
        ];
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Kept, within {} m of {}:", self.radius, self.centre)?;
        self.kept.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        let losses = self.losses.iter().filter(|(_, amount)| **amount >= 1.0);
        let (dropped, changed): (Vec<_>, Vec<_>) = losses.partition(|(loss, _)| **loss < FIRST_CHANGE);
        writeln!(f, "Dropped:{}", if dropped.is_empty() { " nothing" } else { "" })?;
        dropped.iter().try_for_each(|(loss, amount)| writeln!(f, "  {}", loss.line(**amount)))?;
        changed.first().iter().try_for_each(|_| writeln!(f, "Changed:"))?;
        changed.iter().try_for_each(|(loss, amount)| writeln!(f, "  {}", loss.line(**amount)))?;
        f.write_str(&self.side)
    }
}
