//! From the bytes of a file to its entries, with the line of each.

use std::ops::Range;

use nightdrive_host::{line_at, pasted_mistake};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_spanned::Spanned;
use toml_edit::{Document, Item};

use crate::batches;
use crate::entries::{AREA_TABLES, AreaEntry, JunctionEntry, MapFile, NoTurnEntry, RoadEntry, VERSION};
use crate::error::Error;
use crate::form::Form;
use crate::values::{Home, Keep, OwnRegion, UsualGround};

/// The largest map file.
pub const MOST_MAP_BYTES: usize = 8 << 20;
const MOST_CREDIT_CHARACTERS: usize = 100;

/// What one part of the text holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    credit: Option<Spanned<String>>,
    keep: Option<Spanned<Keep>>,
    region: Option<Spanned<OwnRegion>>,
    home: Option<Spanned<Home>>,
    ground: Option<Spanned<UsualGround>>,
    #[serde(default)]
    road: Vec<Spanned<RoadEntry>>,
    #[serde(default)]
    junction: Vec<Spanned<JunctionEntry>>,
    #[serde(default)]
    no_turn: Vec<Spanned<NoTurnEntry>>,
    #[serde(default)]
    land: Vec<Spanned<AreaEntry>>,
    #[serde(default)]
    park: Vec<Spanned<AreaEntry>>,
    #[serde(default)]
    water: Vec<Spanned<AreaEntry>>,
    #[serde(default)]
    building: Vec<Spanned<AreaEntry>>,
}

/// Where a file's entries are in its text.
#[derive(Default)]
pub struct Source<'a> {
    text: &'a str,
    pub roads: Vec<Range<usize>>,
    pub junctions: Vec<Range<usize>>,
    pub no_turns: Vec<Range<usize>>,
    /// A place between tables, after which there is nothing that the editor changes.
    pub only_scenery_from: usize,
}

impl Source<'_> {
    pub fn line(&self, span: &Range<usize>) -> usize {
        line_at(self.text.as_bytes(), span.start)
    }
}

pub fn text(bytes: &[u8]) -> Result<&str, Error> {
    if let Some(form) = Form::of(bytes) {
        let what = match form {
            Form::Xml | Form::Pbf => "this looks like OpenStreetMap data",
            Form::Json => "this is JSON, such as Overpass gives",
            Form::Gzip => "this is a compressed file, such as an .osm.gz",
        };
        return Err(Error::new(format_args!(
            "{what}, not a map. Make one from it with: nightdrive-sim import FILE -o MAP.toml"
        )));
    }
    if bytes.len() > MOST_MAP_BYTES {
        return Err(Error::new(format_args!("the map is larger than the limit of {} MiB", MOST_MAP_BYTES >> 20)));
    }
    str::from_utf8(bytes).map_err(|error| Error {
        line: Some(line_at(bytes, error.valid_up_to())),
        ..Error::new("the text is not UTF-8. In your editor, use Save As and choose the encoding UTF-8")
    })
}

pub fn entries(text: &str) -> Result<(MapFile, Source<'_>), Error> {
    let mut source = Source { text, ..Source::default() };
    let mut file = MapFile::default();
    let mut version = VERSION;
    for (offset, batch) in batches::split(text) {
        let in_file = |span: Range<usize>| span.start + offset..span.end + offset;
        let error = |span: Option<Range<usize>>, cause: &str| Error {
            line: Some(line_at(text.as_bytes(), offset + span.map_or(0, |span| span.start))),
            ..Error::new(cause.trim())
        };
        let document = Document::parse(batch.to_owned()).map_err(|wrong| {
            let pasted = wrong.span().and_then(|span| pasted_mistake(batch, span.start));
            error(wrong.span(), pasted.unwrap_or(wrong.message()))
        })?;
        // The version comes first, since a later one may have keys that this one would complain of.
        if offset == 0 {
            let item = document.get("version");
            version = read_version(item).map_err(|cause| error(item.and_then(Item::span), &cause))?;
        }
        let contents: Contents =
            toml_edit::de::from_document(document).map_err(|wrong| error(wrong.span(), wrong.message()))?;
        if let Some((span, cause)) = contents.first_fault(version) {
            return Err(error(Some(span), &cause));
        }
        if offset == 0 || !(contents.road.is_empty() && contents.junction.is_empty() && contents.no_turn.is_empty()) {
            source.only_scenery_from = offset + batch.len();
        }
        source.roads.extend(contents.road.iter().map(Spanned::span).map(in_file));
        source.junctions.extend(contents.junction.iter().map(Spanned::span).map(in_file));
        source.no_turns.extend(contents.no_turn.iter().map(Spanned::span).map(in_file));
        contents.add_to(&mut file);
    }
    file.areas.sort_by_key(|(kind, _)| AREA_TABLES.iter().position(|(other, _)| other == kind));
    Ok((file, source))
}

fn read_version(item: Option<&Item>) -> Result<i64, String> {
    let item = item.ok_or_else(|| format!("a map starts with `version = {VERSION}`"))?;
    match item.as_integer().or(item.as_float().filter(|number| number.fract() == 0.0).map(|number| number as i64)) {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(other) => Err(format!("this is a version {other} map, but only versions 1 to {VERSION} are understood")),
        None => Err(format!("the version must be a whole number from 1 to {VERSION}, without quotes")),
    }
}

impl Contents {
    /// The first thing wrong that no one value shows.
    fn first_fault(&self, version: i64) -> Option<(Range<usize>, String)> {
        let others = || [&self.park, &self.water, &self.building].into_iter().flatten();
        let areas = || self.land.iter().chain(others());
        let latest_keys = self.home.iter().map(Spanned::span).chain(self.ground.iter().map(Spanned::span));
        let latest_keys = latest_keys.chain(self.region.iter().map(Spanned::span));
        let keys = self.credit.iter().map(Spanned::span).chain(self.keep.iter().map(Spanned::span));
        let versions = keys
            .map(|span| (span, 2))
            .chain(latest_keys.map(|span| (span, 4)))
            .chain(self.road.iter().map(|road| (road.span(), road.as_ref().version())))
            .chain(self.junction.iter().map(|junction| (junction.span(), junction.as_ref().version())))
            .chain(self.no_turn.iter().map(|no_turn| (no_turn.span(), 3)))
            .chain(areas().map(|area| (area.span(), area.as_ref().version())));
        let too_new = versions
            .filter(|(_, needed)| *needed > version)
            .map(|(span, needed)| (span, format!("this needs `version = {needed}` at the top of the file")));
        let credit = self.credit.iter().filter(|credit| credit.as_ref().chars().count() > MOST_CREDIT_CHARACTERS).map(
            |credit| {
                (credit.span(), format!("the credit is longer than the limit of {MOST_CREDIT_CHARACTERS} characters"))
            },
        );
        let roads = self.road.iter().filter(|road| road.as_ref().limit_mph.and(road.as_ref().limit_kmh).is_some());
        let roads = roads.map(|road| (road.span(), "a road has `limit_mph` or `limit_kmh`, but not both".into()));
        let holes = areas().filter_map(|area| Some((area.span(), area.as_ref().fault()?)));
        let bare = self.land.iter().filter(|land| land.as_ref().ground.is_none());
        let grounds = bare.chain(others().filter(|area| area.as_ref().ground.is_some()));
        let grounds = grounds.map(|area| (area.span(), "every [[land]] has a `ground`, and no other area does".into()));
        too_new.chain(credit).chain(roads).chain(holes).chain(grounds).min_by_key(|(span, _)| span.start)
    }

    fn add_to(self, file: &mut MapFile) {
        file.credit = file.credit.take().or(self.credit.map(Spanned::into_inner));
        file.keep = file.keep.or(self.keep.map(|keep| keep.into_inner().0));
        file.region = file.region.or(self.region.map(|region| region.into_inner().0));
        file.home = file.home.or(self.home.map(|home| home.into_inner().0));
        file.ground = self.ground.and_then(|ground| ground.into_inner().0).unwrap_or(file.ground);
        file.roads.extend(self.road.into_iter().map(Spanned::into_inner));
        file.junctions.extend(self.junction.into_iter().map(Spanned::into_inner));
        file.no_turns.extend(self.no_turn.into_iter().map(Spanned::into_inner));
        for ((kind, _), areas) in AREA_TABLES.into_iter().zip([self.land, self.park, self.water, self.building]) {
            file.areas.extend(areas.into_iter().map(|area| (kind, area.into_inner())));
        }
    }
}
