//! Reads OpenStreetMap data in any of its forms.

mod json;
mod pbf;
mod refusal;
mod xml;

use std::io::{BufReader, Read};

use flate2::read::MultiGzDecoder;

use super::data::Data;
use super::place::LatLon;
use crate::error::Error;
use crate::form::Form;

/// The largest OpenStreetMap file, once it is unpacked from any gzip.
pub const MOST_OSM_BYTES: u64 = 1 << 30;
/// Enough to tell its form by.
const START_BYTES: u64 = 1024;

/// What is far from `centre` may be left out.
pub fn read(input: &mut dyn Read, centre: Option<LatLon>) -> Result<Data, Error> {
    let start = start_of(input)?;
    if Form::of(&start) == Some(Form::Gzip) {
        let mut unpacked = MultiGzDecoder::new(start.as_slice().chain(input));
        read_unpacked(&start_of(&mut unpacked)?, &mut unpacked, centre)
    } else {
        read_unpacked(&start, input, centre)
    }
}

fn start_of(input: &mut dyn Read) -> Result<Vec<u8>, Error> {
    let mut start = Vec::new();
    input.take(START_BYTES).read_to_end(&mut start).map_err(|error| refusal::unreadable(&error))?;
    Ok(start)
}

fn read_unpacked(start: &[u8], rest: &mut dyn Read, centre: Option<LatLon>) -> Result<Data, Error> {
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    let mut input = BufReader::new(text.chain(rest).take(MOST_OSM_BYTES + 1));
    let data = match Form::of(start) {
        Some(Form::Xml) => xml::read(&mut input),
        Some(Form::Json) => json::read(&mut input),
        Some(Form::Pbf) => pbf::read(&mut input, centre),
        Some(Form::Gzip) | None => Err(match start {
            [0x1f, 0x8b, ..] => Error::new("this file is compressed twice. Unpack it first with: gunzip FILE.gz"),
            [b'B', b'Z', b'h', ..] => Error::new("this file is compressed. Unpack it first with: bunzip2 FILE.osm.bz2"),
            [b'P', b'K', 3, 4, ..] => Error::new("this is a zip archive. Unpack it first with: unzip FILE.zip"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                Error::new("this file is UTF-16. In your editor, use Save As and choose UTF-8")
            }
            _ => Error::new("this is not OpenStreetMap data: expected XML, PBF or Overpass JSON"),
        }),
    };
    // A checksum of gzip is tried only at its end.
    let rest = std::io::copy(&mut input.by_ref().take(START_BYTES), &mut std::io::sink());
    if input.get_ref().limit() == 0 {
        return Err(Error::new("the file is larger than the limit of 1 GiB. Export a smaller area"));
    }
    data.and_then(|data| rest.map(|_| data).map_err(|error| refusal::unreadable(&error)))
}
