//! The names of a map's roads.
//!
//! In binary they are their number, where each ends in the text, and the text in UTF-8. Numbers take four bytes.

/// One name for each road in turn, written in Rust or still in their binary form.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) enum Names<'a> {
    Values(&'a [&'a str]),
    Bytes(&'a [u8]),
}

fn number(bytes: &[u8], index: usize) -> Option<usize> {
    bytes.as_chunks().0.get(index).map(|&word| u32::from_le_bytes(word) as usize)
}

impl<'a> Names<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Values(names) => names.len(),
            Self::Bytes(bytes) => number(bytes, 0).filter(|&count| count < bytes.len() / 4).unwrap_or(0),
        }
    }

    /// Nothing for a road that has no name, or whose name is damaged.
    pub fn get(self, road: usize) -> Option<&'a str> {
        match self {
            _ if road >= self.len() => None,
            Self::Values(names) => Some(names[road]),
            Self::Bytes(bytes) => {
                let start = if road == 0 { 0 } else { number(bytes, road)? };
                let text = &bytes[4 * (1 + self.len())..];
                str::from_utf8(text.get(start..number(bytes, road + 1)?)?).ok()
            }
        }
    }

    fn iter(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |road| self.get(road).unwrap_or_default())
    }

    /// It writes nothing if there are none.
    pub fn write(self, sink: &mut dyn FnMut(&[u8])) {
        if self.len() > 0 {
            sink(&(self.len() as u32).to_le_bytes());
        }
        let mut end = 0u32;
        for name in self.iter() {
            end = end.saturating_add(name.len() as u32);
            sink(&end.to_le_bytes());
        }
        self.iter().for_each(|name| sink(name.as_bytes()));
    }
}

impl PartialEq for Names<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
