//! The map that is being edited. It is kept as its own text, so that comments and layout survive a save.

use anyhow::Result;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value, value};

use crate::map::{Control, Point, RoadEntry, Town, VERSION, between};

pub struct Draft {
    text: DocumentMut,
    pub town: Town,
    earlier: Vec<(DocumentMut, Town)>,
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The two halves of a Bézier curve, by de Casteljau's construction.
pub fn split([a, b, c, d]: [Point; 4], t: f32) -> [[Point; 4]; 2] {
    let (ab, bc, cd) = (between(a, b, t), between(b, c, t), between(c, d, t));
    let (abc, bcd) = (between(ab, bc, t), between(bc, cd, t));
    let middle = between(abc, bcd, t);
    [[a, ab, abc, middle], [middle, bcd, cd, d]]
}

/// To the decimetre, and without a fraction if it is whole.
fn point(at: Point) -> Value {
    let number = |metres: f32| (f64::from(metres) * 10.0).round() / 10.0;
    Value::Array(
        at.map(number).into_iter().map(|n| if n.fract() == 0.0 { Value::from(n as i64) } else { n.into() }).collect(),
    )
}

fn tables<'a>(text: &'a mut DocumentMut, name: &str) -> &'a mut ArrayOfTables {
    let item = text.entry(name).or_insert(Item::None);
    *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    item.as_array_of_tables_mut().expect("it has just been made one")
}

/// Changes only the keys that differ, so that the others keep their comments.
fn write_road(text: &mut DocumentMut, index: usize, old: Option<&RoadEntry>, new: &RoadEntry) {
    let roads = tables(text, "road");
    if index >= roads.len() {
        roads.push(Table::new());
    }
    let table = roads.iter_mut().take(index + 1).last().expect("there is at least one");
    let values = |road: &RoadEntry| {
        let handles = road.handles.map(|handles| Value::Array(handles.map(point).into_iter().collect::<Array>()));
        [Some(point(road.from)), Some(point(road.to)), handles, road.limit_mph.map(|mph| i64::from(mph).into())]
    };
    let before = old.map(values).unwrap_or_default();
    for ((key, before), now) in ["from", "to", "handles", "limit_mph"].into_iter().zip(before).zip(values(new)) {
        if let Some(mut now) = now.filter(|now| before.is_none_or(|before| before.to_string() != now.to_string())) {
            if let Some(written) = table.get(key).and_then(Item::as_value) {
                *now.decor_mut() = written.decor().clone();
            }
            table[key] = value(now);
        }
    }
}

impl Draft {
    pub fn open(text: Option<&str>) -> Result<Self> {
        let text = text.map_or_else(|| format!("version = {VERSION}\n"), Into::into);
        Ok(Self { town: Town::parse(&text)?, text: text.parse()?, earlier: Vec::new() })
    }

    pub fn text(&self) -> String {
        self.text.to_string()
    }

    /// Makes a change if the map is sound afterwards. Signals and roundabouts go when their last road does.
    fn change(&mut self, edit: impl FnOnce(&mut DocumentMut, &mut Vec<RoadEntry>)) -> Result<()> {
        let (mut text, mut roads) = (self.text.clone(), self.town.roads.clone());
        edit(&mut text, &mut roads);
        tables(&mut text, "junction").retain(|junction| {
            let metres =
                |axis: usize| junction["at"][axis].as_float().or(junction["at"][axis].as_integer().map(|n| n as f64));
            let at = [0, 1].map(|axis| metres(axis).unwrap_or_default() as f32);
            roads.iter().any(|road| distance(road.from, at).min(distance(road.to, at)) < 1.5)
        });
        let town = Town::parse(&text.to_string())?;
        self.earlier.push((std::mem::replace(&mut self.text, text), std::mem::replace(&mut self.town, town)));
        Ok(())
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            (self.text, self.town) = earlier;
        }
    }

    /// The road that passes nearest to `at`, if any is within `reach`, and how far along it that is.
    pub fn road_near(&self, at: Point, reach: f32) -> Option<(usize, f32)> {
        road_near(&self.town.roads, at, reach)
    }

    pub fn end_near(&self, at: Point, reach: f32) -> Option<Point> {
        end_near(&self.town.roads, at, reach)
    }

    /// Each end snaps to a junction within `reach`, or else makes one in a road that is.
    pub fn lay(&mut self, ends: [Point; 2], reach: f32) -> Result<()> {
        self.change(|text, roads| {
            let [from, to] = ends.map(|at| {
                let end = end_near(roads, at, reach);
                let Some((index, t)) = road_near(roads, at, reach).filter(|_| end.is_none()) else {
                    return end.unwrap_or(at.map(f32::round));
                };
                let old = roads[index];
                let half = |[from, first, second, to]: [Point; 4]| RoadEntry {
                    from,
                    to,
                    handles: old.handles.and(Some([first, second])),
                    ..old
                };
                let [first, second] = split(old.points(), t).map(half);
                write_road(text, index, Some(&old), &first);
                write_road(text, roads.len(), None, &second);
                roads[index] = first;
                roads.push(second);
                second.from
            });
            let road = RoadEntry { from, to, handles: None, limit_mph: None };
            write_road(text, roads.len(), None, &road);
            roads.push(road);
        })
    }

    pub fn reshape(&mut self, index: usize, road: RoadEntry) -> Result<()> {
        self.change(|text, roads| write_road(text, index, Some(&roads[index]), &road))
    }

    pub fn delete(&mut self, index: usize) -> Result<()> {
        self.change(|text, roads| {
            tables(text, "road").remove(index);
            roads.remove(index);
        })
    }

    /// From give-way to signals to a roundabout, and round again.
    pub fn cycle_junction(&mut self, at: Point) -> Result<()> {
        let found = self.town.junctions.iter().enumerate().find(|(_, junction)| distance(junction.at, at) < 1.5);
        let found = found.map(|(index, junction)| (index, junction.control));
        self.change(|text, _| {
            let junctions = tables(text, "junction");
            match found {
                None => junctions
                    .push([("at", point(at)), ("control", Control::Signals.name().into())].into_iter().collect()),
                Some((index, Control::Signals)) => {
                    junctions.get_mut(index).expect("it was read from here")["control"] =
                        value(Control::Roundabout.name());
                }
                Some((index, Control::Roundabout)) => _ = junctions.remove(index),
            }
        })
    }
}

fn end_near(roads: &[RoadEntry], at: Point, reach: f32) -> Option<Point> {
    let ends = roads.iter().flat_map(|road| [road.from, road.to]).filter(|end| distance(*end, at) < reach);
    ends.min_by(|a, b| distance(*a, at).total_cmp(&distance(*b, at)))
}

fn road_near(roads: &[RoadEntry], at: Point, reach: f32) -> Option<(usize, f32)> {
    let away = |&(index, t): &(usize, f32)| distance(split(roads[index].points(), t)[1][0], at);
    let places = (0..roads.len()).flat_map(|index| (0..=512u16).map(move |step| (index, f32::from(step) / 512.0)));
    places.filter(|place| away(place) < reach).min_by(|a, b| away(a).total_cmp(&away(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ends_snap_into_junctions_and_a_bad_road_changes_nothing() {
        let mut draft = Draft::open(None).unwrap();
        draft.lay([[0.2, 0.0], [120.0, 0.4]], 6.0).unwrap();
        draft.lay([[60.0, 3.0], [60.0, 70.0]], 6.0).unwrap();
        draft.lay([[62.0, 68.0], [122.0, 2.0]], 6.0).unwrap();
        let ends: Vec<_> = draft.town.roads.iter().map(|road| [road.from, road.to]).collect();
        assert_eq!(
            ends,
            [[[0., 0.], [60., 0.]], [[60., 0.], [120., 0.]], [[60., 0.], [60., 70.]], [[60., 70.], [120., 0.]]]
        );
        let before = draft.text();
        assert!(draft.lay([[30.0, -40.0], [30.0, 40.0]], 6.0).is_err());
        assert_eq!(draft.text(), before);
    }

    #[test]
    fn edits_keep_comments_and_can_be_undone() {
        let original = include_str!("../../../samples/map-v1.toml");
        let mut draft = Draft::open(Some(original)).unwrap();
        let bent = RoadEntry { handles: Some([[-60.0, 8.0], [-30.0, 0.0]]), ..draft.town.roads[0] };
        draft.reshape(0, bent).unwrap();
        draft.cycle_junction([130.5, -55.0]).unwrap();
        assert_eq!((draft.town.roads[0], draft.town.junctions.len()), (bent, 3));
        assert!(original.lines().all(|line| draft.text().contains(line)));
        draft.delete(4).unwrap();
        assert_eq!((draft.town.roads.len(), draft.town.junctions.len()), (4, 2));
        (0..4).for_each(|_| draft.undo());
        assert_eq!(draft.text(), original);
    }
}
