//! The owner's own words: messages for the gantries and the radio, and destinations for the direction signs.

mod error;
mod pages;
#[cfg(test)]
mod tests;

use core::fmt;

pub use error::SignError;
pub(crate) use pages::Line;
use pages::Pages;

use crate::font::{self, Cell, Letter};

/// An entry's month and day, its number of letters, and its [`Pages`].
const HEAD_BYTES: usize = 3;
/// In place of a month.
const DESTINATION: u8 = 13;
const MONTH_DAYS: [u8; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// The owner's messages and destinations, which share one small store.
///
/// ```
/// use nightdrive::{SignKind, Signs};
///
/// let mut signs = Signs::new();
/// signs.push("Dobranoc Michał")?;
/// signs.push_on(3, 14, "Happy 70th birthday Grandma")?;
/// signs.add(SignKind::Destination, "Home")?;
/// assert_eq!(signs.entries().last().unwrap().to_string(), "Home");
/// assert_eq!(Signs::from_bytes(signs.as_bytes()), Some(signs));
/// # Ok::<(), nightdrive::SignError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signs {
    /// Entries, and then zeroes. An entry starts with sixteen bits, lowest first: seven for its number of letters, five
    /// for its day and four for its month. A byte of [`Pages`] follows, and then ten bits for each [`Letter`].
    bytes: [u8; Signs::MOST_BYTES],
}

/// What some of the owner's words are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignKind {
    /// The gantries and the radio, every day.
    Message,
    /// The same, on one day of each year.
    OnDay {
        /// From 1 to 12.
        month: u8,
        /// From 1.
        day: u8,
    },
    /// A place on the direction signs.
    Destination,
}

/// One entry of [`Signs`]. It prints as text from which [`Signs::add`] makes the same entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Message<'a> {
    head: [u8; HEAD_BYTES],
    packed: &'a [u8],
}

impl Signs {
    /// The most letters in one message, counting spaces.
    pub const MOST_LETTERS: usize = 80;
    /// The most letters on each of a gantry's two lines, and in a destination. A kana is as wide as two.
    pub const LINE_LETTERS: usize = 16;
    /// The size of the store. An entry takes three bytes, and five for every four letters.
    pub const MOST_BYTES: usize = 340;

    /// No words.
    pub const fn new() -> Self {
        Self { bytes: [0; Self::MOST_BYTES] }
    }

    /// Whether the font has `letter`.
    pub fn can_show(letter: char) -> bool {
        Cell::find(letter).is_some()
    }

    /// Adds a message for every day.
    pub fn push(&mut self, text: &str) -> Result<(), SignError> {
        self.add(SignKind::Message, text)
    }

    /// Adds a message for one day of each year.
    pub fn push_on(&mut self, month: u8, day: u8, text: &str) -> Result<(), SignError> {
        self.add(SignKind::OnDay { month, day }, text)
    }

    /// Adds an entry, with single spaces between its words. After an error nothing has changed.
    pub fn add(&mut self, kind: SignKind, text: &str) -> Result<(), SignError> {
        self.add_letters(kind, &mut text.chars())
    }

    fn add_letters(&mut self, kind: SignKind, text: &mut dyn Iterator<Item = char>) -> Result<(), SignError> {
        let (month, day) = kind.month_and_day().ok_or(SignError::NoSuchDay)?;
        let mut packed = [0; packed_bytes(Self::MOST_LETTERS)];
        let (mut count, mut has_gap) = (0, false);
        for character in text {
            if character.is_ascii_whitespace() {
                has_gap = count > 0;
                continue;
            }
            let letter = Cell::find(character).and(Letter::of(character)).ok_or(SignError::Letter(character))?;
            // A space is all zeroes.
            count += usize::from(core::mem::take(&mut has_gap));
            let bit = count * Letter::BITS;
            if let Some([low, high]) = packed.get_mut(bit / 8..bit / 8 + 2) {
                [*low, *high] = (letter.0 << (bit % 8) | u16::from(*low)).to_le_bytes();
            }
            count += 1;
        }
        if !(1..=Self::MOST_LETTERS).contains(&count) {
            return Err(if count == 0 { SignError::Empty } else { SignError::TooLong });
        }
        let [low, high] = (count as u16 | u16::from(day) << 7 | u16::from(month) << 12).to_le_bytes();
        let message = Message { head: [low, high, 0], packed: &packed[..packed_bytes(count)] };
        if kind == SignKind::Destination && message.cells() > Self::LINE_LETTERS {
            return Err(SignError::TooWide);
        }
        let start = self.as_bytes().len();
        let room = self.bytes.get_mut(start..start + HEAD_BYTES + message.packed.len()).ok_or(SignError::TooMany)?;
        room[..HEAD_BYTES].copy_from_slice(&[low, high, Pages::of(message).0]);
        room[HEAD_BYTES..].copy_from_slice(message.packed);
        Ok(())
    }

    /// Whether there are no entries of any kind.
    pub const fn is_empty(&self) -> bool {
        self.bytes[0] == 0
    }

    /// Every entry, in the order that they were added.
    pub fn entries(&self) -> impl Iterator<Item = Message<'_>> + Clone {
        Entries(&self.bytes)
    }

    /// The entries of one kind.
    pub fn of_kind(&self, kind: SignKind) -> impl Iterator<Item = Message<'_>> + Clone {
        self.entries().filter(move |entry| entry.kind() == kind)
    }

    /// The messages for every day.
    pub fn messages(&self) -> impl Iterator<Item = Message<'_>> + Clone {
        self.of_kind(SignKind::Message)
    }

    /// Whether any message is for one day of each year.
    pub fn has_days(&self) -> bool {
        self.entries().any(|entry| matches!(entry.kind(), SignKind::OnDay { .. }))
    }

    /// Removes the entries whose kind is not to be kept.
    pub fn retain(&mut self, keeps: impl Fn(SignKind) -> bool) {
        let mut start = 0;
        while let Some(entry) = Entries(&self.bytes[start..]).next() {
            let length = HEAD_BYTES + entry.packed.len();
            if keeps(entry.kind()) {
                start += length;
            } else {
                self.bytes.copy_within(start + length.., start);
                self.bytes[Self::MOST_BYTES - length..].fill(0);
            }
        }
    }

    /// Its stored form, which later releases can read. It is empty if there are no entries.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.entries().map(|entry| HEAD_BYTES + entry.packed.len()).sum()]
    }

    /// Reads what [`Self::as_bytes`] gave, unless it is damaged or has a letter that this font lacks.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut signs, mut entries) = (Self::new(), Entries(bytes));
        for entry in &mut entries {
            signs.add_letters(entry.kind(), &mut entry.letters()).ok()?;
        }
        entries.0.is_empty().then_some(signs)
    }
}

impl Default for Signs {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Signs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries()).finish()
    }
}

const fn packed_bytes(letters: usize) -> usize {
    (letters * Letter::BITS).div_ceil(8)
}

#[derive(Clone)]
struct Entries<'a>(&'a [u8]);

impl<'a> Iterator for Entries<'a> {
    type Item = Message<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Message<'a>> {
        let (&head, rest) = self.0.split_first_chunk()?;
        let length = Message { head, packed: &[] }.length();
        let (packed, rest) = rest.split_at_checked(packed_bytes(length)).filter(|_| length > 0)?;
        self.0 = rest;
        Some(Message { head, packed })
    }
}

impl SignKind {
    /// As they are stored.
    fn month_and_day(self) -> Option<(u8, u8)> {
        match self {
            Self::Message => Some((0, 0)),
            Self::Destination => Some((DESTINATION, 0)),
            Self::OnDay { month, day } => {
                let days = *MONTH_DAYS.get(usize::from(month).wrapping_sub(1))?;
                (1..=days).contains(&day).then_some((month, day))
            }
        }
    }
}

impl<'a> Message<'a> {
    /// What it is for.
    pub fn kind(self) -> SignKind {
        let bits = u16::from_le_bytes([self.head[0], self.head[1]]);
        match ((bits >> 12) as u8, (bits >> 7) as u8 & 31) {
            (0, 0) => SignKind::Message,
            (DESTINATION, 0) => SignKind::Destination,
            (month, day) => SignKind::OnDay { month, day },
        }
    }

    /// Its text, without the formatting machinery.
    pub fn letters(self) -> impl Iterator<Item = char> + Clone + use<'a> {
        (0..self.length()).map(move |index| self.letter(index))
    }

    /// In letters.
    pub(crate) fn length(self) -> usize {
        usize::from(self.head[0] & 127)
    }

    /// A space, beyond the end.
    #[inline(never)]
    pub(crate) fn letter(self, index: usize) -> char {
        let bit = index * Letter::BITS;
        let Some(&[low, high]) = self.packed.get(bit / 8..bit / 8 + 2) else { return ' ' };
        let number = u16::from_le_bytes([low, high]) >> (bit % 8) & ((1 << Letter::BITS) - 1);
        Letter(number).character().unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn cells(self) -> usize {
        self.letters().map(font::width).sum()
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().try_for_each(|letter| fmt::Write::write_char(f, letter))
    }
}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: \"{self}\"", self.kind())
    }
}
