//! Takes the edge off any building that traffic would clip, as where its path through a junction cuts a corner.

use geo::{Area, Distance, Euclidean, Line, Polygon};
use nightdrive::map::OutlineKind;
use nightdrive_host::Heap;

use crate::binary::as_map;
use crate::entries::MapFile;
use crate::import::Detail;
use crate::tarmac::{self, Piece, Tarmac};

/// From a path through a junction to just beyond a car's side, in metres.
const CAR_REACH: f64 = 1.4;
/// What comes only this far within the traffic's reach is left. It is more than a cut wall strays, so none is cut twice.
const GRAZE: f64 = 0.45;
/// A cut that leaves less than this share of the rest in one piece would go through the building, not past it.
const MOSTLY: f64 = 0.9;

impl MapFile {
    /// A building that a street goes right through stays whole, and gets its archways.
    pub(crate) fn cut_back_buildings(&mut self) {
        if self.count(OutlineKind::Building) == 0 {
            return;
        }
        let level = self.roads.iter().filter(|road| road.layer == 0 && !road.tunnel);
        let mut pieces: Vec<Piece> = level.flat_map(tarmac::between_its_ends).collect();
        // A map that cannot be laid out has no traffic.
        _ = as_map(&self.to_bytes(&[])).junction_paths_in::<Heap>(|ends| {
            let [from, to] = ends.map(|end| end.map(f64::from));
            pieces.push(Piece::new(Line::new(from, to), CAR_REACH));
        });
        let tarmac: Tarmac = pieces.into_iter().collect();
        for (kind, area) in self.areas.iter_mut().filter(|(kind, _)| *kind == OutlineKind::Building) {
            let rest = clear_of(&tarmac, &area.polygon());
            if let Some(cut) = rest.and_then(|rest| Detail::FINE.entries(*kind, area.height, &rest).pop()) {
                *area = cut;
            }
        }
    }
}

/// Nothing if it is to stay as it is.
fn clear_of(tarmac: &Tarmac, shape: &Polygon) -> Option<Polygon> {
    tarmac.touching(shape).find(|piece| Euclidean.distance(piece.geom(), shape) < piece.data - GRAZE)?;
    let rest = tarmac.cut_from(shape)?;
    let least = rest.unsigned_area() * MOSTLY;
    rest.into_iter().find(|part| part.unsigned_area() >= least && part.interiors().len() <= shape.interiors().len())
}
