//! What OpenStreetMap's tags mean for a map.

use nightdrive::map::OutlineKind;

/// The keys that are read. All others are dropped as the file streams past.
#[rustfmt::skip]
const KEYS: [&str; 23] = [
    "highway", "area", "name", "ref", "maxspeed", "oneway", "junction", "bridge", "tunnel", "layer", "traffic_signals",
    "motorcar", "motor_vehicle", "vehicle", "access",
    "building", "building:levels", "height", "natural", "waterway", "landuse", "leisure", "location",
];
/// From the least to the most important, with the limit in mph where none is tagged.
const CLASSES: [(&str, u8); 9] = [
    ("living_street", 10),
    ("residential", 20),
    ("road", 20),
    ("unclassified", 20),
    ("tertiary", 30),
    ("secondary", 30),
    ("primary", 30),
    ("trunk", 40),
    ("motorway", 60),
];
const KILOMETRES_A_MILE: f64 = 1.609_344;
const STOREY_METRES: f64 = 3.0;
const MOST_NAME_CHARACTERS: usize = 100;

#[derive(Default)]
pub struct Tags(Vec<(&'static str, String)>);

/// What a way says of the street along it.
#[derive(Clone, Debug, PartialEq)]
pub struct StreetTags {
    pub name: Option<String>,
    /// Where two streets clash, the higher is kept.
    pub importance: usize,
    pub limit_mph: u8,
    pub one_way: bool,
    pub layer: i8,
    pub is_roundabout: bool,
}

impl Tags {
    pub fn insert(&mut self, key: &str, value: String) {
        if let Some(&key) = KEYS.iter().find(|known| **known == key).filter(|key| self.get(key).is_none()) {
            self.0.push((key, value));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| *other == key).map(|(_, value)| value.as_str())
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value != "no")
    }

    /// The number that a value starts with, as in `20 mph` or `50;30`.
    fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?
            .trim()
            .split(|letter: char| !letter.is_ascii_digit() && !".-".contains(letter))
            .next()?
            .parse()
            .ok()
    }

    pub fn is_junction_signal(&self) -> bool {
        self.get("highway") == Some("traffic_signals")
            && !self.get("traffic_signals").is_some_and(|kind| kind.contains("crossing"))
    }

    pub fn is_highway(&self) -> bool {
        self.has("highway")
    }

    /// The most specific tag decides.
    pub fn is_private(&self) -> bool {
        let access = ["motorcar", "motor_vehicle", "vehicle", "access"].into_iter().find_map(|key| self.get(key));
        matches!(access, Some("no" | "private" | "agricultural" | "forestry" | "emergency" | "military"))
    }

    /// Whether traffic runs against the order of the way's nodes.
    pub fn is_reversed(&self) -> bool {
        matches!(self.get("oneway"), Some("-1" | "reverse"))
    }

    /// Nothing for a path, a track or a service road.
    pub fn street(&self) -> Option<StreetTags> {
        let highway = self.get("highway").filter(|_| !self.has("area"))?;
        let class = CLASSES.iter().position(|(name, _)| *name == highway.trim_end_matches("_link"))?;
        let is_roundabout = matches!(self.get("junction"), Some("roundabout" | "circular"));
        let one_way = match self.get("oneway") {
            Some(value) => matches!(value, "yes" | "true" | "1") || self.is_reversed(),
            None => is_roundabout || highway == "motorway",
        };
        let is_mph = self.get("maxspeed").is_some_and(|limit| limit.contains("mph"));
        let limit = self.number("maxspeed").map(|limit| if is_mph { limit } else { limit / KILOMETRES_A_MILE });
        let is_tunnel = self.has("tunnel") && self.get("tunnel") != Some("building_passage");
        let layer = self.number("layer").unwrap_or(f64::from(i8::from(self.has("bridge")) - i8::from(is_tunnel)));
        Some(StreetTags {
            name: self.get("name").or(self.get("ref")).map(|name| name.chars().take(MOST_NAME_CHARACTERS).collect()),
            importance: 2 * class + usize::from(!highway.ends_with("_link")),
            limit_mph: limit.map_or(CLASSES[class].1, |mph| mph.round().clamp(5.0, 60.0) as u8),
            one_way,
            layer: layer.clamp(-5.0, 5.0) as i8,
            is_roundabout,
        })
    }

    pub fn area_kind(&self) -> Option<OutlineKind> {
        let is = |key: &str, values: &[&str]| self.get(key).is_some_and(|value| values.contains(&value));
        let is_water = is("natural", &["water"])
            || is("waterway", &["riverbank", "dock"])
            || is("landuse", &["reservoir", "basin"]);
        let is_park = is("leisure", &["park", "garden", "pitch", "common", "golf_course"])
            || is(
                "landuse",
                &["grass", "forest", "meadow", "recreation_ground", "village_green", "cemetery", "allotments"],
            )
            || is("natural", &["wood", "grassland"]);
        let kinds = [
            (self.has("building"), OutlineKind::Building),
            (is_water, OutlineKind::Water),
            (is_park, OutlineKind::Park),
        ];
        kinds.into_iter().find(|(is_one, _)| *is_one && !is("location", &["underground"])).map(|(_, kind)| kind)
    }

    /// The width in metres of a watercourse that is mapped only as a line.
    pub fn stream_width(&self) -> Option<f64> {
        match self.get("waterway").filter(|_| !self.has("tunnel"))? {
            "river" | "canal" => Some(10.0),
            "stream" => Some(3.0),
            _ => None,
        }
    }

    /// In metres, or 0 if it is not known.
    pub fn height(&self) -> u8 {
        let height = self.number("height").or(self.number("building:levels").map(|levels| levels * STOREY_METRES));
        height.filter(|_| self.has("building")).map_or(0, |metres| metres.round() as u8)
    }
}
