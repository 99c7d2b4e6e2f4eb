//! A map that is being edited. It is kept as its own text, so that comments and layout survive a save.

use kurbo::{Line, ParamCurve, ParamCurveArclen, ParamCurveNearest, PathSeg};
use toml_edit::DocumentMut;

use crate::entries::{Control, JunctionEntry, Point, RoadEntry, plain, precise, rounded};
use crate::{Error, Town, VERSION, read, write};

/// Ends this close are one junction.
const JOINED: f64 = 1.5;
/// A road that crosses another this near a junction goes through the junction instead.
const SNAPS_TO_JUNCTION: f64 = 6.0;
const ACCURACY: f64 = 0.01;

/// A map that is being edited. A change that would make it unsound is refused, and changes nothing.
#[derive(Debug)]
pub struct Draft {
    text: String,
    town: Town,
    undone: Vec<String>,
    earlier: Vec<String>,
}

/// A change under way, to the text and to the entries that it will be read as.
struct Edit {
    text: DocumentMut,
    roads: Vec<RoadEntry>,
    junctions: Vec<JunctionEntry>,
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
        let text = self.text.parse().expect("it has been read before");
        let mut edit = Edit { text, roads: file.roads.clone(), junctions: file.junctions.clone() };
        make(&mut edit);
        edit.tidy();
        let text = edit.text.to_string();
        self.town = Town::parse_draft(read::text(text.as_bytes())?)?;
        self.earlier.push(std::mem::replace(&mut self.text, text));
        self.undone.clear();
        Ok(())
    }
}

impl Edit {
    fn add(&mut self, road: RoadEntry) {
        write::tables(&mut self.text, "road").push(write::road(&road));
        self.roads.push(road);
    }

    fn replace(&mut self, index: usize, road: RoadEntry) {
        let table = write::tables(&mut self.text, "road").get_mut(index).expect("it was read from here");
        write::change_road(table, &self.roads[index], &road);
        self.roads[index] = road;
    }

    /// A junction within `reach` of `at`, which is made by splitting a road if need be.
    fn join(&mut self, at: kurbo::Point, reach: f64) -> Option<Point> {
        if let Some(end) = end_near(&self.roads, at, reach) {
            return Some(end);
        }
        let (index, t) = road_near(&self.roads, at, reach)?;
        let whole = self.roads[index].clone();
        let [first, second] = [0.0..t, t..1.0].map(|part| whole.curve().subsegment(part)).map(|half| RoadEntry {
            from: rounded(half.p0),
            to: rounded(half.p3),
            handles: whole.handles.and(Some([rounded(half.p1), rounded(half.p2)])),
            ..whole.clone()
        });
        let junction = first.to;
        self.replace(index, first);
        self.add(second);
        Some(junction)
    }

    fn junction_at(&self, at: Point) -> Option<usize> {
        self.junctions.iter().position(|junction| is_at(junction.at, at))
    }

    fn control(&mut self, at: Point, control: Option<Control>) {
        let found = self.junction_at(at);
        let tables = write::tables(&mut self.text, "junction");
        match (found, control) {
            (None, None) => {}
            (None, Some(control)) => {
                self.junctions.push(JunctionEntry { at, control });
                tables.push(write::junction(JunctionEntry { at, control }));
            }
            (Some(index), Some(control)) => {
                self.junctions[index].control = control;
                write::set(tables.get_mut(index).expect("it was read from here"), "control", control.name().into());
            }
            (Some(index), None) => {
                self.junctions.remove(index);
                tables.remove(index);
            }
        }
    }

    /// A junction goes when its last road does, and an exit when it gains a second. The version rises only if it must.
    fn tidy(&mut self) {
        for JunctionEntry { at, control } in self.junctions.clone() {
            let arms = arms(&self.roads, at);
            if arms == 0 || (arms > 1 && control == Control::Exit) {
                self.control(at, None);
            }
        }
        let has_exit = self.junctions.iter().any(|junction| junction.control == Control::Exit);
        if has_exit || self.roads.iter().any(RoadEntry::needs_version_2) {
            write::set(&mut self.text, "version", VERSION.into());
        }
    }
}

fn is_at(one: Point, other: Point) -> bool {
    precise(one).distance(precise(other)) < JOINED
}

fn arms(roads: &[RoadEntry], at: Point) -> usize {
    roads.iter().flat_map(|road| [road.from, road.to]).filter(|&end| is_at(end, at)).count()
}

/// A straight road is a line, since solving it as a cubic would be ill-conditioned.
fn segment(road: &RoadEntry) -> PathSeg {
    if road.handles.is_some() { road.curve().into() } else { Line::new(precise(road.from), precise(road.to)).into() }
}

fn end_near(roads: &[RoadEntry], at: kurbo::Point, reach: f64) -> Option<Point> {
    let away = |end: &Point| precise(*end).distance(at);
    let ends = roads.iter().flat_map(|road| [road.from, road.to]);
    ends.filter(|end| away(end) < reach).min_by(|a, b| away(a).total_cmp(&away(b)))
}

/// The index of the road, and its curve's parameter there.
fn road_near(roads: &[RoadEntry], at: kurbo::Point, reach: f64) -> Option<(usize, f64)> {
    let could_reach = |road: &RoadEntry| precise(road.from).distance(at) < road.curve().arclen(1.0) + reach + 1.0;
    let near = roads.iter().enumerate().filter(|(_, road)| could_reach(road));
    let near = near.map(|(index, road)| (index, segment(road).nearest(at, ACCURACY)));
    let nearest = near.filter(|(_, place)| place.distance_sq < reach * reach);
    nearest.min_by(|(_, a), (_, b)| a.distance_sq.total_cmp(&b.distance_sq)).map(|(index, place)| (index, place.t))
}
