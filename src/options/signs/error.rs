//! Why a sign is refused.

use core::fmt;

use super::Signs;

/// Why some text cannot go on a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignError {
    /// It has no words.
    Empty,
    /// The font lacks this letter.
    Letter(char),
    /// It has more than [`Signs::MOST_LETTERS`].
    TooLong,
    /// It is a destination, and wider than [`Signs::LINE_LETTERS`].
    TooWide,
    /// The other signs leave too little room for it.
    TooMany,
    /// No year has that day.
    NoSuchDay,
}

impl fmt::Display for SignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a sign needs some words"),
            Self::Letter(letter) => write!(
                f,
                "signs cannot show {letter:?} (U+{:04X}). They have Latin, Greek and Cyrillic letters, kana, and a few \
                 symbols such as ♥ ★ ♪",
                u32::from(*letter)
            ),
            Self::TooLong => write!(f, "a message can have up to {} letters, counting spaces", Signs::MOST_LETTERS),
            Self::TooWide => {
                write!(f, "a destination can have up to {} letters, or half as many kana", Signs::LINE_LETTERS)
            }
            Self::TooMany => f.write_str(
                "there is no room left: messages and destinations share about 250 letters. Shorten or remove one",
            ),
            Self::NoSuchDay => f.write_str("no year has that day"),
        }
    }
}

impl core::error::Error for SignError {}
