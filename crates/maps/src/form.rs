//! The forms that OpenStreetMap data comes in, told apart by their first bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Xml,
    Json,
    Pbf,
    Gzip,
}

impl Form {
    pub fn of(start: &[u8]) -> Option<Self> {
        match start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start() {
            _ if start.get(4..).is_some_and(|header| header.starts_with(b"\x0a\x09OSMHeader")) => Some(Self::Pbf),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'<', ..] => Some(Self::Xml),
            [b'{', ..] => Some(Self::Json),
            _ => None,
        }
    }
}
