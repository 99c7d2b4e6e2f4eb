//! Constants read as decimals and tables as formulas. The compiler works both out, so no float reaches the firmware.

/// A plain number.
macro_rules! fx {
    ($value:expr) => {
        const { $crate::math::Fixed::from_decimal($value as f64) }
    };
}

macro_rules! metres {
    ($value:expr) => {
        const { $crate::math::units::Metres::from_decimal($value as f64) }
    };
}

macro_rules! seconds {
    ($value:expr) => {
        const { $crate::math::units::Seconds::from_decimal($value as f64) }
    };
}

/// A speed in metres per second.
macro_rules! mps {
    ($value:expr) => {
        const { $crate::math::units::MetresPerSecond::from_decimal($value as f64) }
    };
}

/// A speed in miles per hour.
macro_rules! mph {
    ($value:expr) => {
        mps!($value as f64 * $crate::math::MPH)
    };
}

/// An acceleration in metres per second squared.
macro_rules! mps2 {
    ($value:expr) => {
        const { $crate::math::units::MetresPerSecond2::from_decimal($value as f64) }
    };
}

macro_rules! hertz {
    ($value:expr) => {
        const { $crate::math::units::Hertz::from_decimal($value as f64) }
    };
}

macro_rules! pixels {
    ($value:expr) => {
        const { $crate::math::units::Pixels::from_decimal($value as f64) }
    };
}

macro_rules! pixels_per_metre {
    ($value:expr) => {
        const { $crate::math::units::PixelsPerMetre::from_decimal($value as f64) }
    };
}

/// An array whose every entry is a formula of its `usize` index. The length comes from the declaration.
macro_rules! table {
    (|$index:ident| $entry:expr) => {{
        let $index = 0usize;
        let mut table = [$entry; _];
        let mut $index = 1;
        while $index < table.len() {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
