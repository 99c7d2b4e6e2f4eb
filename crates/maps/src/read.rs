//! From the bytes of a file to its entries, with the line of each.

use std::ops::{Range, RangeInclusive};

use nightdrive::Side;
use nightdrive::map::Outline;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_spanned::Spanned;
use toml_edit::Document;

use crate::entries::{AREA_TABLES, AreaEntry, Control, JunctionEntry, MapFile, Point, RoadEntry};
use crate::{Error, VERSION};

/// The largest map file.
pub const MOST_MAP_BYTES: usize = 8 << 20;
const MOST_CREDIT_CHARACTERS: usize = 100;
/// The limit on the coordinates of scenery, which is the core's limit on those of roads.
const EXTENT: f32 = 2000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: i64,
    credit: Option<Spanned<String>>,
    keep: Option<Spanned<String>>,
    #[serde(default)]
    road: Vec<Spanned<RoadEntry>>,
    #[serde(default)]
    junction: Vec<Spanned<JunctionEntry>>,
    #[serde(default)]
    park: Vec<Spanned<AreaEntry>>,
    #[serde(default)]
    water: Vec<Spanned<AreaEntry>>,
    #[serde(default)]
    building: Vec<Spanned<AreaEntry>>,
}

/// Where a file's entries are in its text.
pub struct Source<'a> {
    text: &'a str,
    pub roads: Vec<Range<usize>>,
    pub junctions: Vec<Range<usize>>,
}

impl Source<'_> {
    pub fn line(&self, span: &Range<usize>) -> usize {
        1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    fn error(&self, span: Option<Range<usize>>, cause: impl std::fmt::Display) -> Error {
        Error { line: Some(span.map_or(1, |span| self.line(&span))), ..Error::new(cause) }
    }
}

pub fn text(bytes: &[u8]) -> Result<&str, Error> {
    let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    if start.starts_with(b"<?xml") || start.starts_with(b"<osm") || crate::import::is_pbf(bytes) {
        return Err(Error::new(
            "this looks like OpenStreetMap data, not a map. Make one from it with: nightdrive-sim import FILE.osm -o MAP.toml",
        ));
    }
    if bytes.len() > MOST_MAP_BYTES {
        return Err(Error::new(format_args!("the map is larger than the limit of {} MiB", MOST_MAP_BYTES >> 20)));
    }
    str::from_utf8(bytes).map_err(|error| Error {
        line: Some(1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count()),
        ..Error::new("the text is not UTF-8. In your editor, use Save As and choose the encoding UTF-8")
    })
}

pub fn entries(text: &str) -> Result<(MapFile, Source<'_>), Error> {
    let mut source = Source { text, roads: Vec::new(), junctions: Vec::new() };
    let document =
        Document::parse(text.to_owned()).map_err(|error| source.error(error.span(), error.message().trim()))?;
    // The version comes first, since a later one may have keys that this one would complain of.
    let version = document.get("version");
    match version.and_then(|item| item.as_integer()) {
        Some(1..=VERSION) => {}
        Some(other) => {
            let cause = format!("this is a version {other} map, but only versions 1 to {VERSION} are understood");
            return Err(source.error(version.and_then(|item| item.span()), cause));
        }
        None => return Err(source.error(None, format_args!("a map starts with `version = {VERSION}`"))),
    }
    let contents: Contents =
        toml_edit::de::from_document(document).map_err(|error| source.error(error.span(), error.message().trim()))?;
    if let Some(span) = contents.first_use_of_version_2().filter(|_| contents.version < 2) {
        return Err(source.error(Some(span), "this needs `version = 2` at the top of the file"));
    }
    if let Some(credit) =
        contents.credit.as_ref().filter(|credit| credit.as_ref().chars().count() > MOST_CREDIT_CHARACTERS)
    {
        let cause = format!("the credit is longer than the limit of {MOST_CREDIT_CHARACTERS} characters");
        return Err(source.error(Some(credit.span()), cause));
    }
    let side = |keep: Spanned<String>| {
        keep.as_ref().parse::<Side>().map_err(|_| source.error(Some(keep.span()), "`keep` is \"left\" or \"right\""))
    };
    let keep = contents.keep.map(side).transpose()?;
    source.roads = contents.road.iter().map(Spanned::span).collect();
    source.junctions = contents.junction.iter().map(Spanned::span).collect();
    let tables = AREA_TABLES.into_iter().zip([contents.park, contents.water, contents.building]);
    let file = MapFile {
        roads: contents.road.into_iter().map(Spanned::into_inner).collect(),
        junctions: contents.junction.into_iter().map(Spanned::into_inner).collect(),
        areas: tables
            .flat_map(|((kind, _), areas)| areas.into_iter().map(move |area| (kind, area.into_inner())))
            .collect(),
        credit: contents.credit.map(Spanned::into_inner),
        keep,
    };
    Ok((file, source))
}

impl Contents {
    fn first_use_of_version_2(&self) -> Option<Range<usize>> {
        let keys = [&self.credit, &self.keep].into_iter().flatten().map(Spanned::span);
        let roads = self.road.iter().filter(|road| road.as_ref().needs_version_2()).map(Spanned::span);
        let exits =
            self.junction.iter().filter(|junction| junction.as_ref().control == Control::Exit).map(Spanned::span);
        let areas = [&self.park, &self.water, &self.building].into_iter().flatten().map(Spanned::span);
        keys.chain(roads).chain(exits).chain(areas).min_by_key(|span| span.start)
    }
}

/// Any number, whole or not.
struct Number(f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        f64::deserialize(input).map(Self).map_err(|_| D::Error::custom("this must be a number, without quotes"))
    }
}

/// An array would take its first two numbers and drop the rest.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Number>")]
struct ExactPoint(Point);

impl TryFrom<Vec<Number>> for ExactPoint {
    type Error = String;

    fn try_from(numbers: Vec<Number>) -> Result<Self, String> {
        match numbers[..] {
            [Number(east), Number(north)] if east.is_finite() && north.is_finite() => {
                Ok(Self([east, north].map(|metres| metres.clamp(f32::MIN.into(), f32::MAX.into()) as f32)))
            }
            [_, _] => Err("a point is not a number".into()),
            _ => Err(format!(
                "a point is two numbers, [east, north], but this has {}. A number has no comma in it",
                numbers.len()
            )),
        }
    }
}

pub fn point<'de, D: Deserializer<'de>>(input: D) -> Result<Point, D::Error> {
    Ok(ExactPoint::deserialize(input)?.0)
}

fn points<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Point>, D::Error> {
    Ok(Vec::<ExactPoint>::deserialize(input)?.into_iter().map(|point| point.0).collect())
}

pub fn handles<'de, D: Deserializer<'de>>(input: D) -> Result<Option<[Point; 2]>, D::Error> {
    let wrong = |points: Vec<Point>| D::Error::custom(format!("a road has two handles, but this has {}", points.len()));
    points(input)?.try_into().map(Some).map_err(wrong)
}

pub fn outline<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Point>, D::Error> {
    let corners = points(input)?;
    if !(3..=Outline::MAX_CORNERS).contains(&corners.len()) {
        let most = Outline::MAX_CORNERS;
        return Err(D::Error::custom(format!(
            "an outline has from 3 to {most} points, but this has {}",
            corners.len()
        )));
    }
    if corners.iter().flatten().any(|metres| metres.abs() > EXTENT) {
        return Err(D::Error::custom(format!("the outline has a point beyond the limit of ±{EXTENT} m")));
    }
    Ok(corners)
}

/// 20.0 is as good as 20.
fn whole<'de, D: Deserializer<'de>>(
    input: D,
    range: RangeInclusive<i8>,
    what: &str,
    unit: &str,
) -> Result<i8, D::Error> {
    let Number(number) = Number::deserialize(input)?;
    range.clone().find(|&whole| f64::from(whole) == number).ok_or_else(|| {
        D::Error::custom(format!("{what} must be a whole number from {} to {}{unit}", range.start(), range.end()))
    })
}

pub fn limit_mph<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u8>, D::Error> {
    Ok(Some(whole(input, 5..=60, "the speed limit", " mph")?.unsigned_abs()))
}

pub fn layer<'de, D: Deserializer<'de>>(input: D) -> Result<i8, D::Error> {
    whole(input, -5..=5, "the layer", "")
}

pub fn height<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    let Number(metres) = Number::deserialize(input)?;
    let height = (1.0..=255.0).contains(&metres).then_some(metres.round() as u8);
    height.ok_or_else(|| D::Error::custom("the height must be from 1 to 255 m"))
}
