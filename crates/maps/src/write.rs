//! From entries to TOML.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value, value};

use crate::VERSION;
use crate::entries::{AREA_TABLES, JunctionEntry, MapFile, Point, RoadEntry};

/// To the decimetre, and without a fraction if it is whole.
pub fn point(at: Point) -> Value {
    let number = |metres: f32| match (f64::from(metres) * 10.0).round() / 10.0 {
        whole if whole.fract() == 0.0 => Value::from(whole as i64),
        other => other.into(),
    };
    at.map(number).into_iter().collect()
}

/// The tables called `name`, even if the file wrote them inline or has none.
pub fn tables<'a>(text: &'a mut DocumentMut, name: &str) -> &'a mut ArrayOfTables {
    let item = text.entry(name).or_insert(Item::None);
    *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    item.as_array_of_tables_mut().expect("it has just been made one")
}

/// Replaces a value, and keeps the comment beside it.
pub fn set(table: &mut Table, key: &str, mut new: Value) {
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        *new.decor_mut() = old.decor().clone();
    }
    table[key] = value(new);
}

fn road_keys(road: &RoadEntry) -> [(&'static str, Option<Value>); 7] {
    [
        ("name", road.name.as_ref().map(Value::from)),
        ("from", Some(point(road.from))),
        ("to", Some(point(road.to))),
        ("handles", road.handles.map(|handles| handles.map(point).into_iter().collect())),
        ("limit_mph", road.limit_mph.map(|mph| i64::from(mph).into())),
        ("one_way", road.one_way.then(|| true.into())),
        ("layer", (road.layer != 0).then(|| i64::from(road.layer).into())),
    ]
}

pub fn road(road: &RoadEntry) -> Table {
    road_keys(road).into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// Changes only the keys that differ, so that the others stay as they were typed.
pub fn change_road(table: &mut Table, old: &RoadEntry, new: &RoadEntry) {
    for ((key, before), (_, now)) in road_keys(old).into_iter().zip(road_keys(new)) {
        match now {
            _ if before.as_ref().map(Value::to_string) == now.as_ref().map(Value::to_string) => {}
            Some(now) => set(table, key, now),
            None => _ = table.remove(key),
        }
    }
}

pub fn junction(junction: JunctionEntry) -> Table {
    [("at", point(junction.at)), ("control", junction.control.name().into())].into_iter().collect()
}

impl MapFile {
    pub(crate) fn to_toml(&self) -> String {
        let mut text = DocumentMut::new();
        text["version"] = value(VERSION);
        if let Some(credit) = &self.credit {
            text["credit"] = value(credit);
        }
        if let Some(keep) = self.keep {
            text["keep"] = value(keep.name());
        }
        tables(&mut text, "road").extend(self.roads.iter().map(road));
        tables(&mut text, "junction").extend(self.junctions.iter().copied().map(junction));
        for (kind, name) in AREA_TABLES {
            let areas = self.areas.iter().filter(|(other, _)| *other == kind).map(|(_, area)| {
                let outline = ("outline", area.outline.iter().copied().map(point).collect::<Value>());
                let height = (area.height > 0).then(|| ("height", i64::from(area.height).into()));
                [outline].into_iter().chain(height).collect::<Table>()
            });
            tables(&mut text, name).extend(areas);
        }
        text.to_string()
    }
}
