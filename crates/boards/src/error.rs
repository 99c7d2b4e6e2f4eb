//! What is wrong, and where.

use std::{fmt, ops::Range};

/// Why a board file or an image was refused. It prints the cause, and what would work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    /// The byte of the file at fault, until it is turned into a line.
    at: Option<usize>,
    line: Option<usize>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), at: None, line: None }
    }

    pub(crate) fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { at: Some(span.start), ..Self::new(message) }
    }

    pub(crate) fn within(self, text: &str) -> Self {
        let line = self.at.map(|at| nightdrive_host::line_at(text.as_bytes(), at));
        Self { line, ..self }
    }

    /// The line of the board file that is at fault, from 1, if one is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// "a, b or c".
pub(crate) fn any_of(choices: impl IntoIterator<Item = impl ToString>) -> String {
    let mut choices: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}
