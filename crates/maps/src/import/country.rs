//! Which country a town is in, and what follows from that.

use country_boundaries::{BOUNDARIES_ODBL_60X30, CountryBoundaries};
use nightdrive::Side;

use super::place::LatLon;

/// ISO 3166-1 codes.
const KEEP_LEFT: &str = "AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GS GY HK ID IE IM IN JE JM JP KE KI KN \
    KY LC LK LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB SC SG SH SR SZ TC TH TK TL TO TT TV TZ UG VC VG VI \
    WS ZA ZM ZW";
/// From StreetComplete's country metadata.
const USE_MPH: &str = "AG AI AS BM BS BZ DM FK FM GB GD GG GS GU IM JE KN KY MH MP MS PR PW SH TC US VC VG VI";

/// A country, or a territory with a code of its own, such as Hong Kong or Gibraltar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Country(pub String);

impl Country {
    /// That of the first of `places` that is on land.
    pub fn at(places: impl IntoIterator<Item = LatLon>) -> Option<Self> {
        let boundaries = CountryBoundaries::from_reader(BOUNDARIES_ODBL_60X30).expect("it is the crate's own data");
        places.into_iter().find_map(|place| {
            // The smallest come first, and those of provinces are longer.
            let codes = boundaries.ids(country_boundaries::LatLon::new(place.lat, place.lon).ok()?);
            codes.into_iter().find(|code| code.len() == 2).map(|code| Self(code.into()))
        })
    }

    pub fn side(&self) -> Side {
        if self.is_in(KEEP_LEFT) { Side::Left } else { Side::Right }
    }

    pub fn uses_mph(&self) -> bool {
        self.is_in(USE_MPH)
    }

    fn is_in(&self, codes: &str) -> bool {
        codes.split(' ').any(|code| code == self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn towns_keep_to_their_own_side_even_where_their_sovereign_or_neighbour_does_not() {
        let side = |place: &str| Country::at(place.parse()).map(|country| country.side());
        // Leeds, Dublin, Tokyo, Kowloon, Macau, Charlotte Amalie, Paramaribo, Valletta, Nong Khai, Sydney, Mumbai, Nicosia.
        let left = "53.8,-1.55 53.35,-6.26 35.68,139.76 22.32,114.17 22.198,113.545 18.342,-64.93 5.85,-55.2 35.899,14.513 \
            17.87,102.74 -33.87,151.2 19.07,72.88 35.16,33.36";
        // Gibraltar, Shenzhen, Vientiane, Monaco, Warsaw, Moscow, Beatty, San Juan, Yangon, Pago Pago.
        let right = "36.14,-5.353 22.55,114.06 17.97,102.61 43.735,7.42 52.21,20.91 55.81,37.6 36.9,-116.76 18.44,-66.07 \
            16.8,96.15 -14.275,-170.7";
        left.split(' ').for_each(|place| assert_eq!(side(place), Some(Side::Left), "{place}"));
        right.split(' ').for_each(|place| assert_eq!(side(place), Some(Side::Right), "{place}"));
        assert_eq!(side("50,-30"), None);
    }
}
