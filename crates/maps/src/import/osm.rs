//! Reads OpenStreetMap XML as a stream, keeping only what a map can use.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::centre::{LatLon, Projection};
use super::tags::Tags;
use crate::Error;

/// The largest OpenStreetMap file.
pub const MOST_OSM_BYTES: u64 = 1 << 30;

/// In metres, the longest straight line that may stand for nodes that the file lacks.
const LONGEST_GAP: f64 = 150.0;

pub type Id = i64;

#[derive(Default)]
pub struct Way {
    pub nodes: Vec<Id>,
    pub tags: Tags,
}

#[derive(Default)]
pub struct Data {
    pub nodes: HashMap<Id, LatLon>,
    pub signals: Vec<LatLon>,
    /// In order of id, so that a file always gives the same map.
    pub ways: BTreeMap<Id, Way>,
    /// The outer ways of each multipolygon.
    pub multipolygons: Vec<(Vec<Id>, Tags)>,
    /// South-west and north-east.
    pub bounds: Option<[LatLon; 2]>,
}

/// A node, way or relation whose children are being read.
struct Element {
    id: Id,
    place: Option<LatLon>,
    is_deleted: bool,
    members: Vec<Id>,
    tags: Tags,
}

pub fn is_pbf(start: &[u8]) -> bool {
    start.get(4..).is_some_and(|header| header.starts_with(b"\x0a\x09OSMHeader"))
}

pub fn read(mut input: impl BufRead) -> Result<Data, Error> {
    refuse_other_forms(input.fill_buf().map_err(Error::new)?)?;
    let mut reader = Reader::from_reader(input.take(MOST_OSM_BYTES + 1));
    reader.config_mut().expand_empty_elements = true;
    let mut data = Data::default();
    let mut open: Option<Element> = None;
    let mut is_osm = false;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        if reader.get_ref().limit() == 0 {
            return Err(Error::new("the file is larger than the limit of 1 GiB. Export a smaller area"));
        }
        let outcome = match event {
            Ok(Event::Start(start)) if is_osm => data.start(&start, &mut open),
            Ok(Event::Start(start)) if start.name().as_ref() == "osm" => {
                is_osm = true;
                Ok(())
            }
            Err(quick_xml::Error::Io(error)) => return Err(Error::new(error)),
            Ok(Event::Start(_) | Event::Eof) | Err(_) if !is_osm => {
                return Err(Error::new("this is not OpenStreetMap XML: it does not start with an <osm> element"));
            }
            Ok(Event::End(end)) if end.name().as_ref() == "osm" => return Ok(data),
            Ok(Event::End(end)) => {
                data.finish(end.name().as_ref(), &mut open);
                Ok(())
            }
            Ok(Event::Eof) => return Err(cut_short()),
            Err(_) if reader.get_mut().fill_buf().is_ok_and(<[u8]>::is_empty) => return Err(cut_short()),
            Err(error) => Err(error.to_string()),
            Ok(_) => Ok(()),
        };
        outcome.map_err(|cause| {
            Error::new(format_args!("the file is damaged near byte {}: {cause}", reader.buffer_position()))
        })?;
    }
}

fn cut_short() -> Error {
    Error::new("the file is cut short: it ends before </osm>. Download it again")
}

fn refuse_other_forms(start: &[u8]) -> Result<(), Error> {
    let advice = match start {
        _ if is_pbf(start) => "this is a PBF file. Convert it first with: osmium cat FILE.osm.pbf -o FILE.osm",
        [0x1f, 0x8b, ..] => "this file is compressed. Unpack it first with: gunzip FILE.osm.gz",
        [b'B', b'Z', b'h', ..] => "this file is compressed. Unpack it first with: bunzip2 FILE.osm.bz2",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "this file is UTF-16. In your editor, use Save As and choose UTF-8",
        _ => return Ok(()),
    };
    Err(Error::new(advice))
}

/// The values of the attributes called `names`, in one pass.
fn attributes<const N: usize>(start: &BytesStart<'_>, names: [&str; N]) -> Result<[Option<String>; N], String> {
    let mut values = [const { None }; N];
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if let Some(index) = names.iter().position(|name| *name == attribute.key.as_ref()) {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| error.to_string())?;
            values[index] = Some(value.into_owned());
        }
    }
    Ok(values)
}

fn id(text: Option<String>) -> Result<Id, String> {
    text.and_then(|text| text.parse().ok()).ok_or_else(|| "an id is missing or is not a whole number".into())
}

fn place(lat: Option<String>, lon: Option<String>) -> Result<Option<LatLon>, String> {
    lat.zip(lon).map(|(lat, lon)| LatLon::parse(&lat, &lon).map_err(|error| error.cause)).transpose()
}

impl Data {
    fn start(&mut self, start: &BytesStart<'_>, open: &mut Option<Element>) -> Result<(), String> {
        match (start.name().as_ref(), open.as_mut()) {
            ("node" | "way" | "relation", _) => {
                let [number, lat, lon, action, visible] = attributes(start, ["id", "lat", "lon", "action", "visible"])?;
                let is_deleted = action.as_deref() == Some("delete") || visible.as_deref() == Some("false");
                let place = place(lat, lon)?;
                *open =
                    Some(Element { id: id(number)?, place, is_deleted, members: Vec::new(), tags: Tags::default() });
            }
            ("tag", Some(element)) => {
                if let [Some(key), Some(value)] = attributes(start, ["k", "v"])? {
                    element.tags.insert(&key, value);
                }
            }
            ("nd", Some(element)) => {
                // Overpass's `out geom` puts each place here, and under a relation gives no id.
                if let [number @ Some(_), lat, lon] = attributes(start, ["ref", "lat", "lon"])? {
                    let node = id(number)?;
                    element.members.push(node);
                    self.nodes.extend(place(lat, lon)?.map(|place| (node, place)));
                }
            }
            ("member", Some(element)) => {
                let [kind, number, role] = attributes(start, ["type", "ref", "role"])?;
                if kind.as_deref() == Some("way") && role.as_deref() == Some("outer") {
                    element.members.push(id(number)?);
                }
            }
            ("bounds", None) => {
                let [south, west, north, east] = attributes(start, ["minlat", "minlon", "maxlat", "maxlon"])?;
                self.bounds = self.bounds.or(place(south, west)?.zip(place(north, east)?).map(Into::into));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self, name: &str, open: &mut Option<Element>) {
        let ended = open.take_if(|_| matches!(name, "node" | "way" | "relation"));
        let Some(Element { id, place, members, tags, .. }) = ended.filter(|element| !element.is_deleted) else {
            return;
        };
        match (name, place) {
            ("node", Some(place)) => {
                self.nodes.insert(id, place);
                self.signals.extend(tags.is_junction_signal().then_some(place));
            }
            // Overpass may repeat a way without its tags.
            ("way", _) if !tags.is_empty() || !self.ways.contains_key(&id) => {
                self.ways.insert(id, Way { nodes: members, tags });
            }
            ("relation", _) if tags.area_kind().is_some() => self.multipolygons.push((members, tags)),
            _ => {}
        }
    }

    /// The unbroken runs of `nodes`. A file may lack some that its ways refer to: a short gap is
    /// crossed in a straight line, and a long one breaks the way.
    pub fn runs(&self, nodes: &[Id]) -> Vec<Vec<Id>> {
        let present: Vec<(usize, Id)> =
            nodes.iter().copied().enumerate().filter(|(_, id)| self.nodes.contains_key(id)).collect();
        let is_joined = |&(before, from): &(usize, Id), &(after, to): &(usize, Id)| {
            let metres = || Projection::about(self.nodes[&from]).metres(self.nodes[&to]).to_vec2().length();
            after == before + 1 || (after <= before + 3 && metres() < LONGEST_GAP)
        };
        let runs = present.chunk_by(is_joined).filter(|run| run.len() > 1);
        runs.map(|run| run.iter().map(|&(_, id)| id).collect()).collect()
    }
}
