//! The JSON of Overpass and of OpenStreetMap's own API.

use std::io::BufRead;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::refusal;
use crate::error::Error;
use crate::import::data::{Data, Id, Member, Relation, Way};
use crate::import::place::LatLon;
use crate::import::tags::Tags;

#[derive(Deserialize)]
struct File {
    elements: Option<Vec<Element>>,
    bounds: Option<Bounds>,
    #[serde(default)]
    remark: String,
    /// Only GeoJSON has these.
    features: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Bounds {
    minlat: f64,
    minlon: f64,
    maxlat: f64,
    maxlon: f64,
}

#[derive(Deserialize)]
struct Place {
    lat: f64,
    lon: f64,
}

/// A node, a way or a relation, or a member of a relation.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Element {
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "ref")]
    id: Id,
    role: String,
    lat: Option<f64>,
    lon: Option<f64>,
    nodes: Vec<Id>,
    /// A place is null if it is outside the box that was asked for.
    geometry: Vec<Option<Place>>,
    members: Vec<Element>,
    #[serde(deserialize_with = "tags")]
    tags: Tags,
}

fn tags<'de, D: Deserializer<'de>>(input: D) -> Result<Tags, D::Error> {
    struct Pairs;

    impl<'de> Visitor<'de> for Pairs {
        type Value = Tags;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("tags")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Tags, A::Error> {
            let mut tags = Tags::default();
            while let Some((key, value)) = pairs.next_entry::<String, String>()? {
                tags.insert(&key, &value);
            }
            Ok(tags)
        }
    }

    input.deserialize_map(Pairs)
}

pub fn read(input: &mut dyn BufRead) -> Result<Data, Error> {
    let file: File = serde_json::from_reader(input).map_err(|error| refusal::unreadable(&error.into()))?;
    refusal::check_remark(&file.remark)?;
    let elements = file.elements.ok_or_else(|| {
        Error::new(match file.features {
            Some(_) => {
                "this is GeoJSON, which does not say where roads join. In overpass turbo, export the raw OSM data"
            }
            None => "this is not OpenStreetMap data: the JSON has no `elements`",
        })
    })?;
    let mut data = Data::default();
    if let Some(Bounds { minlat, minlon, maxlat, maxlon }) = file.bounds {
        data.bounds = LatLon::new(minlat, minlon).ok().zip(LatLon::new(maxlat, maxlon).ok()).map(Into::into);
    }
    elements.into_iter().try_for_each(|element| add(element, &mut data)).map_err(refusal::damaged)?;
    Ok(data)
}

fn add(element: Element, data: &mut Data) -> Result<(), Error> {
    match element.kind.as_str() {
        "node" => {
            let place = element.lat.zip(element.lon).map(|(lat, lon)| LatLon::new(lat, lon)).transpose()?;
            data.add_node(element.id, place, element.tags);
        }
        "way" => {
            let nodes = points(&element, data)?;
            data.add_way(element.id, Way { nodes, tags: element.tags });
        }
        "relation" => {
            let mut members = Vec::new();
            for member in element.members {
                let nodes = points(&member, data)?;
                members
                    .extend(Member::new(&member.kind, member.id, member.role).map(|member| Member { nodes, ..member }));
            }
            data.add_relation(element.id, Relation { members, tags: element.tags });
        }
        _ => {}
    }
    Ok(())
}

fn points(way: &Element, data: &mut Data) -> Result<Vec<Id>, Error> {
    let point = |index: usize| {
        let place = way.geometry.get(index).and_then(Option::as_ref).map(|place| LatLon::new(place.lat, place.lon));
        Ok(data.add_point(way.nodes.get(index).copied(), place.transpose()?))
    };
    (0..way.nodes.len().max(way.geometry.len())).map(point).collect()
}
