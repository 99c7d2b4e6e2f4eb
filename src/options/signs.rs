//! The owner's own words for the gantry signs.

use core::fmt;

/// Words for one sign: two lines of Latin-1, padded with spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message([[u8; Signs::LINE_LETTERS]; 2]);

/// Messages that take turns on the gantries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs {
    messages: [Message; Signs::MOST],
    count: u8,
}

/// Why some text cannot go on a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignError {
    /// It has no words.
    Empty,
    /// The font lacks this letter.
    Letter(char),
    /// Its words do not break into two lines of [`Signs::LINE_LETTERS`].
    TooLong,
    /// There are already [`Signs::MOST`].
    TooMany,
}

impl fmt::Display for SignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a sign needs some words"),
            Self::Letter(letter) => {
                write!(f, "the signs' font has no {letter:?} (U+{:04X}); it has ASCII and Latin-1", u32::from(*letter))
            }
            Self::TooLong => write!(f, "a sign holds two lines of {} letters, broken at a space", Signs::LINE_LETTERS),
            Self::TooMany => write!(f, "there is room for {} signs", Signs::MOST),
        }
    }
}

impl core::error::Error for SignError {}

impl Signs {
    /// The most messages.
    pub const MOST: usize = 6;
    /// The most letters on each of a sign's two lines.
    pub const LINE_LETTERS: usize = 14;

    /// No messages.
    pub const fn new() -> Self {
        Self { messages: [Message([[0; Self::LINE_LETTERS]; 2]); Self::MOST], count: 0 }
    }

    /// Whether the font has `letter`.
    pub const fn can_show(letter: char) -> bool {
        matches!(letter, ' '..='~' | '¡'..='¬' | '®'..='ÿ')
    }

    /// Adds a message. It is broken into two lines at a space if it needs them.
    pub fn push(&mut self, text: &str) -> Result<(), SignError> {
        let message = Message::new(text)?;
        *self.messages.get_mut(usize::from(self.count)).ok_or(SignError::TooMany)? = message;
        self.count += 1;
        Ok(())
    }

    /// The messages. Each prints as text that [`Self::push`] turns into the same message.
    pub fn messages(&self) -> &[Message] {
        &self.messages[..usize::from(self.count)]
    }
}

impl Default for Signs {
    fn default() -> Self {
        Self::new()
    }
}

impl Message {
    fn new(text: &str) -> Result<Self, SignError> {
        let mut letters = heapless::Vec::<u8, { 2 * Signs::LINE_LETTERS + 1 }>::new();
        let mut fits = true;
        for letter in text.split_ascii_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1) {
            if !Signs::can_show(letter) {
                return Err(SignError::Letter(letter));
            }
            fits &= letters.push(letter as u8).is_ok();
        }
        if letters.is_empty() {
            return Err(SignError::Empty);
        }
        let (upper, lower) = if letters.len() <= Signs::LINE_LETTERS {
            (&letters[..], &[][..])
        } else {
            let spaces = (0..letters.len()).filter(|&at| letters[at] == b' ');
            let evenest = spaces.min_by_key(|&at| at.max(letters.len() - at - 1)).ok_or(SignError::TooLong)?;
            (&letters[..evenest], &letters[evenest + 1..])
        };
        let mut lines = [[b' '; Signs::LINE_LETTERS]; 2];
        for (line, words) in lines.iter_mut().zip([upper, lower]) {
            line.get_mut(..words.len()).filter(|_| fits).ok_or(SignError::TooLong)?.copy_from_slice(words);
        }
        Ok(Self(lines))
    }

    /// In Latin-1. The second may be empty.
    pub(crate) fn lines(&self) -> [&[u8]; 2] {
        self.0.each_ref().map(|line| line.trim_ascii_end())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [upper, lower] = self.lines();
        let gap = if lower.is_empty() { &b""[..] } else { b" " };
        upper.iter().chain(gap).chain(lower).try_for_each(|&letter| fmt::Write::write_char(f, letter.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Dice;

    #[test]
    fn words_break_evenly_and_faults_are_named() {
        assert_eq!(Message::new(" Happy  birthday Zoë ").unwrap().lines(), [&b"Happy"[..], b"birthday Zo\xeb"]);
        assert_eq!(Message::new("It's late").unwrap().lines(), [&b"It's late"[..], b""]);
        assert_eq!(Message::new(" \n"), Err(SignError::Empty));
        assert_eq!(Message::new("Supercalifragilistic"), Err(SignError::TooLong));
        assert_eq!(Message::new("fourteen long! fourteen long! x"), Err(SignError::TooLong));
        assert_eq!(Message::new("far too long for any sign at all ♥"), Err(SignError::Letter('♥')));
        let mut signs = Signs::new();
        (0..Signs::MOST).for_each(|_| signs.push("A").unwrap());
        assert_eq!(signs.push("A"), Err(SignError::TooMany));
    }

    #[test]
    fn any_text_is_refused_or_keeps_all_its_words() {
        let mut dice = Dice::new(1, 0);
        let mut accepted = 0;
        for _ in 0..5000 {
            let text: String = (0..dice.below(36)).map(|_| ['a', 'é', 'Z', '<', ' '][dice.below(5) as usize]).collect();
            if let Ok(message) = Message::new(&text) {
                assert!(message.to_string().split(' ').eq(text.split_whitespace()));
                assert_eq!(Message::new(&message.to_string()), Ok(message));
                accepted += 1;
            }
        }
        assert!(accepted > 2000);
    }
}
