//! What the readers of dates, times, zones and places share. Firmware runs them, so they are small.

/// A reader's error, which says what it expected.
macro_rules! refusal {
    ($(#[$doc:meta])* $name:ident: $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name;

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str($expected)
            }
        }

        impl core::error::Error for $name {}
    };
}

pub(super) use refusal;

/// Text that is read from the front.
pub struct Scanner<'a>(&'a [u8]);

impl<'a> Scanner<'a> {
    /// What `read` makes of `text`, if it leaves nothing over.
    pub fn read_all<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut scanner = Self(text.as_bytes());
        read(&mut scanner).filter(|_| scanner.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn next_is(&self, byte: u8) -> bool {
        self.0.first() == Some(&byte)
    }

    /// Takes `byte`, if it is next.
    #[inline(never)]
    pub fn take(&mut self, byte: u8) -> bool {
        let is_next = self.next_is(byte);
        self.0 = &self.0[usize::from(is_next)..];
        is_next
    }

    #[inline(never)]
    pub fn take_while(&mut self, is_wanted: fn(&u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(self.0.iter().take_while(|byte| is_wanted(byte)).count());
        self.0 = rest;
        taken
    }

    /// -1 after a minus, and otherwise 1.
    pub fn sign(&mut self) -> i32 {
        if !self.take(b'+') && self.take(b'-') { -1 } else { 1 }
    }

    /// From one to four digits, which make no more than `most`.
    #[inline(never)]
    pub fn number(&mut self, most: u16) -> Option<u16> {
        let digits = Some(self.take_while(u8::is_ascii_digit)).filter(|digits| (1..=4).contains(&digits.len()))?;
        Some(digits.iter().fold(0, |number, digit| number * 10 + u16::from(digit - b'0'))).filter(|&n| n <= most)
    }

    pub fn number_after(&mut self, separator: u8, most: u16) -> Option<u16> {
        if self.take(separator) { self.number(most) } else { None }
    }
}
