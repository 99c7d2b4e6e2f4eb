//! What can be wrong with a file of any form.

use std::io;

use crate::error::Error;

const MOST_QUOTED_CHARACTERS: usize = 300;

pub fn cut_short() -> Error {
    Error::new("the file is cut short. Download it again")
}

pub fn unreadable(error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => cut_short(),
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => damaged(error),
        _ => Error::new(error),
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("the file is damaged: {cause}"))
}

/// A server that fails part of the way through says so at the end of a file that is otherwise sound.
pub fn check_remark(remark: &str) -> Result<(), Error> {
    if remark.to_ascii_lowercase().contains("error") { Err(incomplete(remark)) } else { Ok(()) }
}

pub fn incomplete(words: &str) -> Error {
    let plain = words.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let quoted: String = plain.take(MOST_QUOTED_CHARACTERS).collect();
    Error::new(format_args!("the download is incomplete. The server said: “{quoted}” Ask again, or for a smaller area"))
}
