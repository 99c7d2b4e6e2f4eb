//! What OpenStreetMap's tags mean for a map, as its wiki defines them.

use nightdrive::map::{Ground, Limit, OutlineKind};
use nightdrive::{Side, Signs};

use super::limit;

/// The keys that are read. All others are dropped as the file streams past.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "highway", "area", "ref", "oneway", "junction", "bridge", "tunnel", "covered", "layer", "driving_side",
    "name", "name:en", "int_name",
    "maxspeed", "maxspeed:forward", "maxspeed:backward", "maxspeed:type", "source:maxspeed", "zone:maxspeed",
    "traffic_signals", "traffic_signals:direction", "barrier", "locked", "motorcar", "motor_vehicle", "vehicle", "access",
    "building", "building:levels", "height", "natural", "waterway", "landuse", "leisure", "location", "parking",
    "type", "restriction", "restriction:motorcar", "restriction:motor_vehicle", "except", "ISO3166-1",
];
/// These say who drew a thing, and not that it is anything.
const NOTES: [&str; 5] = ["created_by", "source", "note", "fixme", "attribution"];
/// From the least to the most important, with the limit in mph and in km/h where none is tagged.
const CLASSES: [(&str, u8, u8); 9] = [
    ("living_street", 10, 20),
    ("residential", 20, 30),
    ("road", 20, 30),
    ("unclassified", 20, 30),
    ("tertiary", 30, 50),
    ("secondary", 30, 50),
    ("primary", 30, 50),
    ("trunk", 40, 70),
    ("motorway", 60, 100),
];
/// Barriers that stop cars unless they are tagged as letting them by.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "bollard", "block", "jersey_barrier", "planter", "rock", "log", "debris", "chain", "rope", "fence", "wall", "guard_rail",
    "bus_trap", "sump_buster", "cycle_barrier", "motorcycle_barrier", "stile", "turnstile", "kissing_gate", "barrier_board",
];
/// A `traffic_signals` value with one of these in it is not a junction's.
const OTHER_SIGNALS: [&str; 8] =
    ["crossing", "ramp_meter", "emergency", "bridge", "tunnel", "blink", "continuous_green", "cyclist"];
const STOREY_METRES: f64 = 3.0;
const FOOT_METRES: f64 = 0.3048;
const MOST_NAME_CHARACTERS: usize = 100;

#[derive(Default, PartialEq)]
pub struct Tags {
    known: Vec<(&'static str, Box<str>)>,
    /// How many there were, known or not, that are not notes.
    count: u8,
}

/// What a way says of the street along it.
#[derive(Clone, Debug, PartialEq)]
pub struct StreetTags {
    pub name: Option<String>,
    /// Where two streets clash, the higher is kept.
    pub importance: usize,
    /// Along it and against it, in one unit.
    pub limits: [Limit; 2],
    pub one_way: bool,
    pub layer: i8,
    pub is_tunnel: bool,
    pub is_roundabout: bool,
    pub is_motorway: bool,
}

impl<'a> FromIterator<(&'a str, &'a str)> for Tags {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let mut tags = Self::default();
        pairs.into_iter().for_each(|(key, value)| tags.insert(key, value));
        tags
    }
}

impl Tags {
    pub fn insert(&mut self, key: &str, value: &str) {
        self.count = self.count.saturating_add((!NOTES.contains(&key)).into());
        if let Some(&key) = KEYS.iter().find(|known| **known == key).filter(|key| self.get(key).is_none()) {
            self.known.push((key, value.into()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether a relation says only what sort of relation it is.
    pub fn is_only_a_type(&self) -> bool {
        self.count == 1
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.known.iter().find(|(other, _)| *other == key).map(|(_, value)| &**value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value != "no")
    }

    pub fn is(&self, key: &str, values: &[&str]) -> bool {
        self.get(key).is_some_and(|value| values.contains(&value))
    }

    fn number(&self, key: &str) -> Option<f64> {
        limit::leading_number(self.get(key)?).map(|(number, _)| number)
    }

    pub fn is_signal(&self) -> bool {
        self.is("highway", &["traffic_signals"])
    }

    pub fn is_junction_signal(&self) -> bool {
        self.is_signal()
            && !self.get("traffic_signals").is_some_and(|kind| OTHER_SIGNALS.iter().any(|other| kind.contains(other)))
    }

    pub fn is_mini_roundabout(&self) -> bool {
        self.is("highway", &["mini_roundabout"])
    }

    /// The most specific tag decides.
    fn access(&self) -> Option<&str> {
        ["motorcar", "motor_vehicle", "vehicle", "access"].into_iter().find_map(|key| self.get(key))
    }

    pub fn is_private(&self) -> bool {
        let is_closed = |value: &str| {
            matches!(
                value.trim(),
                "no" | "private" | "agricultural" | "forestry" | "emergency" | "military" | "psv" | "bus"
            )
        };
        self.access().is_some_and(|values| values.split(';').all(is_closed))
    }

    /// Whether a node is a barrier that no car passes.
    pub fn stops_cars(&self) -> bool {
        let is_open = matches!(self.access(), Some("yes" | "permissive" | "designated" | "destination"));
        self.has("barrier")
            && (self.is_private() || self.is("locked", &["yes"]) || (self.is("barrier", BLOCKS) && !is_open))
    }

    /// Whether traffic runs against the order of the way's nodes.
    pub fn is_reversed(&self) -> bool {
        self.is("oneway", &["-1", "reverse"])
    }

    fn class(&self) -> Option<usize> {
        let highway = self.get("highway").filter(|_| !self.has("area"))?;
        CLASSES.iter().position(|(name, ..)| *name == highway.trim_end_matches("_link"))
    }

    /// It is not for a path, a track or a service road.
    pub fn is_street(&self) -> bool {
        self.class().is_some()
    }

    /// In the direction of its traffic. `uses_mph` is for a street whose limit is not tagged.
    pub fn street(&self, uses_mph: bool) -> Option<StreetTags> {
        let class = self.class()?;
        let is_roundabout = self.is("junction", &["roundabout", "circular"]);
        let is_motorway = self.is("highway", &["motorway"]);
        let one_way = match self.get("oneway") {
            // A reversible road carries one direction at a time.
            Some(value) => matches!(value, "yes" | "true" | "1" | "reversible") || self.is_reversed(),
            None => is_roundabout || is_motorway,
        };
        let usual = if uses_mph { Limit::Mph(CLASSES[class].1) } else { Limit::Kmh(CLASSES[class].2) };
        let limit = |direction: &str| {
            let keys = [direction, "maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed"];
            keys.into_iter().find_map(|key| limit::read(self.get(key)?, uses_mph)).map(limit::within_range)
        };
        let mut limits = [limit("maxspeed:forward"), limit("maxspeed:backward")];
        if self.is_reversed() {
            limits.reverse();
        }
        let ahead = limits[0].unwrap_or(usual);
        let back = limits[1].or(Some(usual)).filter(|back| !one_way && back.unit() == ahead.unit()).unwrap_or(ahead);
        let is_tunnel = self.is_underground();
        let layer = self.number("layer").unwrap_or(self.has("bridge").into()).clamp(-5.0, 5.0) as i8;
        Some(StreetTags {
            name: self.name().map(|name| name.chars().take(MOST_NAME_CHARACTERS).collect()),
            importance: 2 * class + usize::from(self.is("highway", &[CLASSES[class].0])),
            limits: [ahead, back],
            one_way,
            layer: if is_tunnel { layer.min(-1) } else { layer },
            is_tunnel,
            is_roundabout,
            is_motorway,
        })
    }

    /// A name in a script that the font lacks gives way to its Latin form. Spelt out, kanji would be read as Chinese.
    fn name(&self) -> Option<&str> {
        let own = self.get("name");
        let is_legible = |name: &&str| name.chars().all(|letter| !letter.is_alphabetic() || Signs::can_show(letter));
        own.filter(is_legible).or(self.get("name:en")).or(self.get("int_name")).or(own).or(self.get("ref"))
    }

    /// Whether a street's `maxspeed` is one that a map cannot hold.
    pub fn has_odd_limit(&self) -> bool {
        let values = ["maxspeed", "maxspeed:forward", "maxspeed:backward"].into_iter().filter_map(|key| self.get(key));
        values
            .map(|value| limit::read(value, false))
            .any(|read| read.is_none_or(|read| read != limit::within_range(read)))
    }

    pub fn driving_side(&self) -> Option<Side> {
        self.get("driving_side")?.parse().ok()
    }

    pub fn is_restriction(&self) -> bool {
        self.get("type").is_some_and(|kind| kind.starts_with("restriction"))
    }

    /// Such as `no_left_turn`, if it holds for cars at all times.
    pub fn restriction(&self) -> Option<&str> {
        let is_excepted = self
            .get("except")
            .is_some_and(|list| list.split(';').any(|kind| matches!(kind.trim(), "motorcar" | "motor_vehicle")));
        let is_for_cars = self.is("type", &["restriction", "restriction:motorcar", "restriction:motor_vehicle"]);
        let keys = ["restriction:motorcar", "restriction:motor_vehicle", "restriction"];
        keys.into_iter().find_map(|key| self.get(key)).filter(|_| is_for_cars && !is_excepted)
    }

    pub fn is_multipolygon(&self) -> bool {
        self.is("type", &["multipolygon"]) || (self.area_kind().is_some() && !self.is("type", &["building", "site"]))
    }

    pub fn is_coastline(&self) -> bool {
        self.is("natural", &["coastline"])
    }

    pub fn is_underground(&self) -> bool {
        // A layer is only an order, but a building below the ground's with no storeys is a cellar or a station.
        let is_cellar =
            self.has("building") && self.number("layer").is_some_and(|layer| layer < 0.0) && self.height() == 0;
        (self.has("tunnel") && !self.is("tunnel", &["building_passage"]))
            || self.is("location", &["underground"])
            || (self.is("parking", &["underground"]) && self.height() == 0)
            || (self.has("covered") && !self.has("highway") && !self.has("building"))
            || is_cellar
    }

    pub fn area_kind(&self) -> Option<OutlineKind> {
        let is_water = self.is("natural", &["water"])
            || self.is("waterway", &["riverbank", "dock"])
            || self.is("landuse", &["reservoir", "basin"]);
        let is_park = self.is("leisure", &["park", "garden", "pitch", "common", "golf_course"])
            || self.is("landuse", &["grass", "meadow", "recreation_ground", "village_green", "cemetery", "allotments"])
            || self.is("natural", &["grassland"]);
        let kinds = [
            (self.has("building"), OutlineKind::Building),
            (is_water, OutlineKind::Water),
            (is_park, OutlineKind::Park),
            (self.ground().is_some(), OutlineKind::Land),
        ];
        kinds.into_iter().find(|(is_one, _)| *is_one).map(|(_, kind)| kind)
    }

    /// What covers an area, if that is not simply grass.
    pub fn ground(&self) -> Option<Ground> {
        let of_use = |landuse: &str| match landuse {
            "commercial" | "retail" | "industrial" | "railway" | "garages" | "port" => Some(Ground::Paved),
            "farmland" | "vineyard" | "orchard" => Some(Ground::Farmland),
            "forest" => Some(Ground::Woods),
            "quarry" => Some(Ground::Desert),
            _ => None,
        };
        let of_nature = |natural: &str| match natural {
            "wood" => Some(Ground::Woods),
            "beach" | "sand" | "dune" => Some(Ground::Sand),
            "desert" | "bare_rock" | "scree" => Some(Ground::Desert),
            _ => None,
        };
        self.get("landuse").and_then(of_use).or_else(|| self.get("natural").and_then(of_nature))
    }

    /// The width in metres of a watercourse that is mapped only as a line.
    pub fn stream_width(&self) -> Option<f64> {
        match self.get("waterway")? {
            "river" | "canal" => Some(10.0),
            "stream" => Some(3.0),
            _ => None,
        }
    }

    /// Of a building in metres, or 0 if it is not known.
    pub fn height(&self) -> u8 {
        let storeys = || self.number("building:levels").map(|levels| levels * STOREY_METRES);
        let height = self.get("height").and_then(metres).or_else(storeys);
        height.filter(|_| self.has("building")).map_or(0, |metres| metres.round() as u8)
    }
}

/// A length such as `12`, `12.5 m`, `40 ft` or `11'4"`.
fn metres(text: &str) -> Option<f64> {
    let (number, unit) = limit::leading_number(text)?;
    match ["'", "’", "′", "ft", "feet", "foot"].into_iter().find_map(|feet| unit.strip_prefix(feet)) {
        Some(rest) => {
            Some((number + limit::leading_number(rest).map_or(0.0, |(inches, _)| inches / 12.0)) * FOOT_METRES)
        }
        None => (unit.is_empty() || unit.starts_with(['m', ';'])).then_some(number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heights_are_read_in_metres_or_feet() {
        let height = |text| Tags::from_iter([("building", "yes"), ("building:levels", "2"), ("height", text)]).height();
        let texts = ["12", "12 m", "12,6", "30'", "30 ft", "34'11\"", "100 feet", "tall", "3 storeys"];
        assert_eq!(texts.map(height), [12, 12, 13, 9, 9, 11, 30, 6, 6]);
    }

    #[test]
    fn a_street_keeps_its_own_name_unless_the_font_lacks_its_script() {
        let name = |own, latin: &[_]| {
            let tags = Tags::from_iter([("highway", "primary"), ("name", own)].iter().chain(latin).copied());
            tags.street(false).unwrap().name.unwrap()
        };
        assert_eq!(name("Rue de l’Église", &[("name:en", "Church Street")]), "Rue de l’Église");
        assert_eq!(name("明治通り", &[("name:en", "Meiji-dori")]), "Meiji-dori");
        assert_eq!(name("明治通り", &[("ref", "305")]), "明治通り");
    }
}
