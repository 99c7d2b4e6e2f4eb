//! XML, read as a stream.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::refusal;
use crate::error::Error;
use crate::import::data::{Data, Id, Member, Relation, Way};
use crate::import::place::LatLon;
use crate::import::tags::Tags;

/// A node, way or relation whose children are being read.
#[derive(Default)]
struct Element {
    id: Id,
    place: Option<LatLon>,
    is_deleted: bool,
    nodes: Vec<Id>,
    members: Vec<Member>,
    tags: Tags,
}

pub fn read(input: &mut dyn BufRead) -> Result<Data, Error> {
    let mut reader = Reader::from_reader(input);
    reader.config_mut().expand_empty_elements = true;
    let mut data = Data::default();
    let mut open: Option<Element> = None;
    // The text since the last element began.
    let mut words = String::new();
    let mut is_osm = false;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let outcome = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(child)) if is_osm => {
                words.clear();
                start(&child, &mut open, &mut data)
            }
            Ok(Event::Start(root)) if root.name().as_ref() == "osm" => {
                is_osm = true;
                Ok(())
            }
            Err(quick_xml::Error::Io(error)) => return Err(refusal::unreadable(&error)),
            Ok(Event::Start(_) | Event::Eof) | Err(_) if !is_osm => {
                return Err(Error::new("this is not OpenStreetMap XML: it does not start with an <osm> element"));
            }
            Ok(Event::End(end)) => {
                match end.name().as_ref() {
                    "osm" => return Ok(data),
                    "remark" => refusal::check_remark(&unescaped(&words))?,
                    "error" => return Err(refusal::incomplete(&unescaped(&words))),
                    name => finish(name, &mut open, &mut data),
                }
                Ok(())
            }
            Ok(Event::Text(text)) if open.is_none() => {
                words += &text;
                Ok(())
            }
            Ok(Event::GeneralRef(name)) if open.is_none() => {
                words.extend(["&", &name, ";"]);
                Ok(())
            }
            Ok(Event::Eof) => return Err(refusal::cut_short()),
            Err(_) if reader.get_mut().fill_buf().is_ok_and(<[u8]>::is_empty) => return Err(refusal::cut_short()),
            Err(error) => Err(error.to_string()),
            Ok(_) => Ok(()),
        };
        outcome.map_err(|cause| {
            Error::new(format_args!("the file is damaged near byte {}: {cause}", reader.buffer_position()))
        })?;
    }
}

fn unescaped(words: &str) -> std::borrow::Cow<'_, str> {
    quick_xml::escape::unescape(words).unwrap_or(words.into())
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

fn start(start: &BytesStart<'_>, open: &mut Option<Element>, data: &mut Data) -> Result<(), String> {
    match (start.name().as_ref(), open.as_mut()) {
        ("node" | "way" | "relation", _) => {
            let [number, lat, lon, action, visible] = attributes(start, ["id", "lat", "lon", "action", "visible"])?;
            let is_deleted = action.as_deref() == Some("delete") || visible.as_deref() == Some("false");
            *open = Some(Element { id: id(number)?, place: place(lat, lon)?, is_deleted, ..Element::default() });
        }
        ("tag", Some(element)) => {
            if let [Some(key), Some(value)] = attributes(start, ["k", "v"])? {
                element.tags.insert(&key, &value);
            }
        }
        ("nd", Some(element)) => {
            let [number, lat, lon] = attributes(start, ["ref", "lat", "lon"])?;
            let node = data.add_point(number.is_some().then(|| id(number)).transpose()?, place(lat, lon)?);
            element.members.last_mut().map_or(&mut element.nodes, |member| &mut member.nodes).push(node);
        }
        ("member", Some(element)) => {
            let [kind, number, role] = attributes(start, ["type", "ref", "role"])?;
            element.members.extend(Member::new(&kind.unwrap_or_default(), id(number)?, role.unwrap_or_default()));
        }
        ("bounds", None) => {
            let [south, west, north, east] = attributes(start, ["minlat", "minlon", "maxlat", "maxlon"])?;
            data.bounds = data.bounds.or(place(south, west)?.zip(place(north, east)?).map(Into::into));
        }
        _ => {}
    }
    Ok(())
}

fn finish(name: &str, open: &mut Option<Element>, data: &mut Data) {
    let ended = open.take_if(|_| matches!(name, "node" | "way" | "relation"));
    if let Some(Element { id, place, nodes, members, tags, is_deleted: false }) = ended {
        match name {
            "node" => data.add_node(id, place, tags),
            "way" => data.add_way(id, Way { nodes, tags }),
            _ => data.add_relation(id, Relation { members, tags }),
        }
    }
}
