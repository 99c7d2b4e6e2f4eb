//! A place on Earth.

use core::{fmt, str::FromStr};

use super::scanner::{Scanner, refusal};

/// A place on Earth, to about a kilometre. It reads and prints as `LAT,LON`, in degrees north and east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    north: i16,
    east: i16,
}

refusal! {
    /// Text that is not a latitude and a longitude.
    BadLocation: "expected degrees north from -90 to 90, and then east from -180 to 180, such as 51.5,-0.13"
}

impl Location {
    /// The length of [`Self::to_bytes`].
    pub const BYTES: usize = 4;

    /// From hundredths of a degree north and east, if that is on Earth.
    pub fn from_hundredths([north, east]: [i16; 2]) -> Option<Self> {
        (north.unsigned_abs() <= 9000 && east.unsigned_abs() <= 18_000).then_some(Self { north, east })
    }

    /// Hundredths of a degree north and east.
    pub const fn hundredths(self) -> [i16; 2] {
        [self.north, self.east]
    }

    /// Its stored form, which will not change.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        bytemuck::must_cast(self.hundredths().map(i16::to_le))
    }

    /// Reads [`Self::to_bytes`], and nothing else.
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Option<Self> {
        Self::from_hundredths(bytemuck::must_cast::<_, [i16; 2]>(bytes).map(i16::from_le))
    }
}

/// Decimal degrees, to the nearest hundredth.
fn hundredths(text: &mut Scanner<'_>) -> Option<i16> {
    text.take(b' ');
    let (sign, whole) = (text.sign(), text.number(180)?);
    let decimals = if text.take(b'.') { text.take_while(u8::is_ascii_digit) } else { &[] };
    let digit = |place: usize| decimals.get(place).map_or(0, |digit| i32::from(digit - b'0'));
    Some((sign * (i32::from(whole) * 100 + digit(0) * 10 + digit(1) + i32::from(digit(2) >= 5))) as i16)
}

impl FromStr for Location {
    type Err = BadLocation;

    fn from_str(text: &str) -> Result<Self, BadLocation> {
        Scanner::read_all(text, |text| {
            let north = hundredths(text).filter(|_| text.take(b','))?;
            Self::from_hundredths([north, hundredths(text)?])
        })
        .ok_or(BadLocation)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [("", self.north), (",", self.east)].into_iter().try_for_each(|(before, angle)| {
            let (sign, size) = (if angle < 0 { "-" } else { "" }, angle.unsigned_abs());
            write!(f, "{before}{sign}{}.{:02}", size / 100, size % 100)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_rounded_and_reads_back() {
        for (text, hundredths) in
            [("51.5074, -0.1278", [5151, -13]), ("-90,180", [-9000, 18_000]), ("+0.004999999,-0.995", [0, -100])]
        {
            let place: Location = text.parse().unwrap();
            assert_eq!(place.hundredths(), hundredths);
            assert_eq!((place.to_string().parse(), Location::from_bytes(place.to_bytes())), (Ok(place), Some(place)));
        }
        for text in ["90.01,0", "0,-180.01", "51", "51,", "51,0,0", "51;0", "1e1,0", "--1,0", ""] {
            assert_eq!(text.parse::<Location>(), Err(BadLocation), "{text}");
        }
        assert_eq!(Location::from_hundredths([258, -2]).unwrap().to_bytes(), [2, 1, 254, 255]);
        assert_eq!(Location::from_bytes([0, 128, 0, 0]), None);
    }
}
