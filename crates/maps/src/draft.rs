//! A map that is being edited. It is kept as its own text, so that comments and layout survive a save.

use kurbo::{Line, ParamCurve};
use nightdrive::map::OutlineKind;

use crate::edit::{Edit, JOINED, arms, end_near, is_at, road_near, segment};
use crate::entries::{Control, MapFile, RoadEntry, VERSION};
use crate::error::Error;
use crate::geometry::{Point, plain, precise};
use crate::tarmac::{self, Piece, ROUNDABOUT_REACH, TURNING_CIRCLE_REACH, Tarmac};
use crate::town::Town;
use crate::{read, write};

/// A road that crosses another this near a junction goes through the junction instead.
const SNAPS_TO_JUNCTION: f64 = 6.0;
/// Nobody could see home from a road that is further off than this, in metres.
const HOME_REACH: f32 = 200.0;

/// The text of `map` with its home at a place in metres east and north, or with none. Its comments are kept.
pub fn with_home(map: &str, home: Option<Point>) -> Result<String, Error> {
    let mut draft = Draft::open(Some(map.as_bytes()))?;
    draft.set_home(home)?;
    Ok(draft.text)
}

/// A map that is being edited. A change that would make it unsound is refused, and changes nothing.
#[derive(Debug)]
pub struct Draft {
    text: String,
    town: Town,
    undone: Vec<String>,
    earlier: Vec<String>,
}

impl Draft {
    /// Opens the bytes of a file, or with none starts an empty map.
    pub fn open(bytes: Option<&[u8]>) -> Result<Self, Error> {
        let text = bytes.map(read::text).transpose()?.map_or_else(|| format!("version = {VERSION}\n"), Into::into);
        Ok(Self { town: Town::parse_draft(&text)?, text, undone: Vec::new(), earlier: Vec::new() })
    }

    /// The file as it would be saved.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The map as it stands.
    pub fn town(&self) -> &Town {
        &self.town
    }

    /// Its roads, which the other methods name by index.
    pub fn roads(&self) -> &[RoadEntry] {
        &self.town.file().roads
    }

    /// Returns whether there was a change to take back.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|text| self.restore(text)).map(|later| self.undone.push(later)).is_some()
    }

    /// Returns whether there was a change to make again.
    pub fn redo(&mut self) -> bool {
        self.undone.pop().map(|text| self.restore(text)).map(|earlier| self.earlier.push(earlier)).is_some()
    }

    fn restore(&mut self, text: String) -> String {
        self.town = Town::parse_draft(&text).expect("it was sound before");
        std::mem::replace(&mut self.text, text)
    }

    /// The road that passes nearest to `at`, if any is within `reach`.
    pub fn road_near(&self, at: Point, reach: f32) -> Option<usize> {
        road_near(self.roads(), precise(at), reach.into()).map(|(index, _)| index)
    }

    /// The nearest end of a road, if any is within `reach`.
    pub fn end_near(&self, at: Point, reach: f32) -> Option<Point> {
        end_near(self.roads(), precise(at), reach.into())
    }

    /// Lays a straight road. Each end snaps to a junction within `reach`, or else makes one in a road that is.
    /// It makes a crossroads with every road that it crosses on the same layer.
    pub fn lay(&mut self, ends: [Point; 2], layer: i8, reach: f32) -> Result<(), Error> {
        self.change(|edit| {
            let [from, to] = ends.map(|at| edit.join(precise(at), reach.into()).unwrap_or(at.map(f32::round)));
            let line = Line::new(precise(from), precise(to));
            let level = edit.roads.iter().filter(|road| road.layer == layer);
            let mut crossings: Vec<f64> =
                level.flat_map(|road| segment(road).intersect_line(line)).map(|crossing| crossing.line_t).collect();
            crossings.sort_by(f64::total_cmp);
            let mut stops = vec![from];
            for place in crossings.into_iter().map(|t| line.eval(t)) {
                if place.distance(line.p0).min(place.distance(line.p1)) > JOINED {
                    stops.extend(edit.join(place, SNAPS_TO_JUNCTION));
                }
            }
            stops.push(to);
            stops.dedup();
            for pair in stops.windows(2) {
                edit.add(RoadEntry { layer, ..RoadEntry::straight(pair[0], pair[1]) });
            }
        })
    }

    /// Marks the house nearest to a place as home, or with `None` marks none.
    pub fn set_home(&mut self, home: Option<Point>) -> Result<(), Error> {
        if home.is_some_and(|home| self.road_near(home, HOME_REACH).is_none()) {
            return Err(Error::new(format_args!("home must be within {HOME_REACH} m of a road")));
        }
        self.change(|edit| match home {
            Some(home) => write::set(&mut edit.text, "home", write::point(home)),
            None => _ = edit.text.remove("home"),
        })
    }

    /// Replaces a road.
    pub fn reshape(&mut self, index: usize, road: RoadEntry) -> Result<(), Error> {
        self.change(|edit| edit.replace(index, road))
    }

    /// Removes a road.
    pub fn delete(&mut self, index: usize) -> Result<(), Error> {
        self.change(|edit| {
            write::tables(&mut edit.text, "road").remove(index);
            edit.roads.remove(index);
        })
    }

    /// The roads that end at `from`, as they would be if that junction were at `to`.
    pub fn roads_moved(&self, from: Point, to: Point) -> impl Iterator<Item = (usize, RoadEntry)> {
        let moved = move |(index, old): (usize, &RoadEntry)| {
            let mut road = old.clone();
            for (side, end) in
                [&mut road.from, &mut road.to].into_iter().enumerate().filter(|(_, end)| is_at(**end, from))
            {
                if let Some(handles) = &mut road.handles {
                    handles[side] = plain(precise(handles[side]) + (precise(to) - precise(*end)));
                }
                *end = to;
            }
            (road != *old).then_some((index, road))
        };
        self.roads().iter().enumerate().filter_map(moved)
    }

    /// Moves a junction with all its roads. It merges with any other that is within `reach` of `to`.
    pub fn move_junction(&mut self, from: Point, to: Point, reach: f32) -> Result<(), Error> {
        let other = self.end_near(to, reach).filter(|&end| !is_at(end, from));
        let to = other.unwrap_or(to.map(f32::round));
        let moved: Vec<_> = self.roads_moved(from, to).collect();
        self.change(|edit| {
            moved.into_iter().for_each(|(index, road)| edit.replace(index, road));
            edit.redirect(|ends, _| ends.map(|end| if is_at(end, from) { to } else { end }));
            if let Some(index) = edit.junction_at(from).filter(|_| edit.junction_at(to).is_none() || is_at(from, to)) {
                edit.junctions[index].at = to;
                let table = write::tables(&mut edit.text, "junction").get_mut(index).expect("it was read from here");
                write::set(table, "at", write::point(to));
            }
        })
    }

    /// Gives a junction the next control that suits it, and returns that. Nothing means give-way, or a turning circle.
    pub fn cycle_junction(&mut self, at: Point) -> Result<Option<Control>, Error> {
        let second = if arms(self.roads(), at) == 1 { Control::Exit } else { Control::Signals };
        let now =
            self.town.file().junctions.iter().find(|junction| is_at(junction.at, at)).map(|junction| junction.control);
        let next = match now {
            None => Some(second),
            Some(Control::Roundabout) => None,
            Some(_) => Some(Control::Roundabout),
        };
        match self.change(|edit| edit.control(at, next)) {
            // Where a roundabout does not fit, the cycle must still come round.
            Err(_) if next == Some(Control::Roundabout) => self.change(|edit| edit.control(at, None)).map(|()| None),
            outcome => outcome.map(|()| next),
        }
    }

    fn change(&mut self, make: impl FnOnce(&mut Edit)) -> Result<(), Error> {
        let file = self.town.file();
        let (head, scenery) = self.text.split_at(self.town.only_scenery_from);
        let text = head.parse().expect("it has been read before");
        let mut edit = Edit {
            text,
            roads: file.roads.clone(),
            junctions: file.junctions.clone(),
            no_turns: file.no_turns.clone(),
        };
        make(&mut edit);
        edit.tidy();
        let text = edit.text.to_string() + scenery;
        let town = Town::parse_draft(read::text(text.as_bytes())?)?;
        check_buildings(file, town.file())?;
        self.town = town;
        self.earlier.push(std::mem::replace(&mut self.text, text));
        self.undone.clear();
        Ok(())
    }
}

/// What is paved in the open: the roads that are `wanted`, and every circle.
fn open_tarmac(file: &MapFile, wanted: impl Fn(&RoadEntry) -> bool, cut: fn(&RoadEntry) -> Vec<Piece>) -> Vec<Piece> {
    let open = || file.roads.iter().filter(|road| !road.is_underground());
    let is_plain = |at: Point| file.junctions.iter().all(|junction| !is_at(junction.at, at));
    let dead_ends = open().filter(|road| !road.one_way && wanted(road)).flat_map(|road| [road.from, road.to]);
    let turning = dead_ends.filter(|&end| arms(&file.roads, end) == 1 && is_plain(end));
    let roundabouts = file.junctions.iter().filter(|junction| {
        junction.control == Control::Roundabout
            && open().any(|road| is_at(road.from, junction.at) || is_at(road.to, junction.at))
    });
    (open().filter(|road| wanted(road)).flat_map(cut))
        .chain(turning.map(|end| tarmac::circle(end, TURNING_CIRCLE_REACH)))
        .chain(roundabouts.map(|junction| tarmac::circle(junction.at, ROUNDABOUT_REACH)))
        .collect()
}

/// Refuses new tarmac under a building. What was there before, such as a street through a gatehouse, may stay.
fn check_buildings(old: &MapFile, new: &MapFile) -> Result<(), Error> {
    let before: Tarmac =
        open_tarmac(old, |road| !new.roads.contains(road), |road| tarmac::course(road).collect()).into_iter().collect();
    let after = open_tarmac(new, |road| !old.roads.contains(road), |road| tarmac::pieces(road, 1.0).collect());
    let added: Tarmac = after.into_iter().filter(|piece| !before.has(piece)).collect();
    for (_, building) in new.areas.iter().filter(|(kind, _)| *kind == OutlineKind::Building) {
        if let Some(reach) = added.touching(&building.polygon()).map(|piece| piece.data).reduce(f64::min) {
            let what = if reach < TURNING_CIRCLE_REACH { "the road" } else { "traffic on the circle" };
            return Err(Error::new(format_args!("{what} would run through a building")));
        }
    }
    Ok(())
}
