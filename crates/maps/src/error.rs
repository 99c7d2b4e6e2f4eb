//! The crate's one error.

use std::fmt;

/// Why a map was refused, in words for whoever made it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// The line of the road that it clashes with.
    pub other_line: Option<usize>,
    /// The cause, without the lines.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, other_line: None, cause: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)?;
        self.other_line.iter().try_for_each(|line| write!(f, " (the other is at line {line})"))
    }
}

impl std::error::Error for Error {}
