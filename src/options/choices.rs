//! Enums whose choices have names and numbers.

use core::fmt;

/// A name that is not one of a setting's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownName {
    /// The names that would have been understood.
    pub expected: &'static [&'static str],
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected one of:")?;
        self.expected.iter().try_for_each(|name| write!(f, " {name}"))
    }
}

impl core::error::Error for UnknownName {}

/// An enum whose choices have the same names on a command line, in a menu and in firmware options.
/// They are stored by their order, so a new one goes at the end.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($(#[$choice_doc:meta])* $choice:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$choice_doc])* $choice,)+
        }

        impl $name {
            /// Every choice, in order.
            pub const ALL: &[Self] = &[$(Self::$choice),+];

            pub(crate) const NAMES: &[&str] = &[$($text),+];

            /// The name that [`str::parse`] reads.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl $crate::options::Numbered for $name {
            fn number(self) -> i32 {
                self as i32
            }

            fn from_number(number: i32) -> Self {
                Self::ALL[number as usize]
            }
        }

        impl core::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|choice| choice.name() == text);
                found.copied().ok_or($crate::UnknownName { expected: Self::NAMES })
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(crate) use choices;

/// A setting's value as the whole number that is stored.
pub trait Numbered: Copy {
    fn number(self) -> i32;

    /// `number` must be one that [`Self::number`] gives.
    fn from_number(number: i32) -> Self;
}

impl Numbered for bool {
    fn number(self) -> i32 {
        self.into()
    }

    fn from_number(number: i32) -> Self {
        number != 0
    }
}

impl Numbered for u8 {
    fn number(self) -> i32 {
        self.into()
    }

    fn from_number(number: i32) -> Self {
        number as Self
    }
}

impl Numbered for i8 {
    fn number(self) -> i32 {
        self.into()
    }

    fn from_number(number: i32) -> Self {
        number as Self
    }
}
