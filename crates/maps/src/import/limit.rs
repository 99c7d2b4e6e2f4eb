//! The values of `maxspeed`.

use nightdrive::map::Limit::{self, Kmh, Mph};

const WALKING: [Limit; 2] = [Kmh(8), Mph(5)];
/// For a road with no limit: about as fast as the drivers go.
const UNLIMITED: [Limit; 2] = [Kmh(100), Mph(60)];
const KNOT_KMH: f64 = 1.852;
/// Codes of countries, and the limit in those.
type Exceptions = &'static [(&'static str, Limit)];
/// What a zone such as `RO:urban` stands for: the countries where it differs, and then the usual limit. They are from the
/// OpenStreetMap wiki's "Key:source:maxspeed", as the routers OSRM and SUMO have them.
const ZONES: [(&str, Exceptions, Limit); 11] = [
    (
        "urban",
        &[("ru by", Kmh(60)), ("uz", Kmh(70)), ("za", Kmh(60)), ("be-bru", Kmh(30)), ("gb uk", Mph(30))],
        Kmh(50),
    ),
    (
        "rural",
        &[
            ("at de uz za", Kmh(100)),
            ("ch dk fi fr nl no rs", Kmh(80)),
            ("se be-vlg be-bru", Kmh(70)),
            ("gb uk", Mph(60)),
        ],
        Kmh(90),
    ),
    ("trunk", &[("at ch es nl pl pt ro rs", Kmh(100))], Kmh(110)),
    (
        "motorway",
        &[("be ch es pt", Kmh(120)), ("by no ru uz", Kmh(110)), ("pl", Kmh(140)), ("gb uk", Mph(70))],
        Kmh(130),
    ),
    ("living_street", &[("at de", WALKING[0]), ("rs uz", Kmh(30))], Kmh(20)),
    ("bicycle_road", &[], Kmh(30)),
    ("zone", &[], Kmh(30)),
    ("nsl", &[("gb uk", Mph(60))], Kmh(60)),
    ("nsl_restricted", &[], Mph(30)),
    ("nsl_single", &[], Mph(60)),
    ("nsl_dual", &[], Mph(70)),
];

/// The number that `text` starts with, which may have a decimal comma, and what follows it.
pub fn leading_number(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let end = text.find(|letter: char| !letter.is_ascii_digit() && !".,-".contains(letter)).unwrap_or(text.len());
    Some((text[..end].replace(',', ".").parse().ok()?, text[end..].trim()))
}

/// Of several limits, the first is taken. `uses_mph` is whether the country's signs do.
pub fn read(value: &str, uses_mph: bool) -> Option<Limit> {
    let value = value.split([';', '|']).next()?.trim().to_ascii_lowercase();
    if let Some((number, unit)) = leading_number(&value) {
        return match unit {
            _ if number <= 0.0 => None,
            "mph" => Some(Mph(number.round() as u8)),
            "knots" => Some(Kmh((number * KNOT_KMH).round() as u8)),
            "" | "km/h" | "kmh" | "kph" => Some(Kmh(number.round() as u8)),
            _ => None,
        };
    }
    let (country, zone) = value.split_once(':').unwrap_or(("", &value));
    match (zone, zone.trim_start_matches("zone").trim_start_matches(':').parse()) {
        ("walk", _) => Some(WALKING[usize::from(uses_mph)]),
        ("none", _) => Some(UNLIMITED[usize::from(uses_mph)]),
        (_, Ok(number)) => Some(if uses_mph { Mph(number) } else { Kmh(number) }),
        _ => {
            let (_, exceptions, usual) = ZONES.into_iter().find(|(name, ..)| *name == zone)?;
            let is_here = |codes: &str| codes.split(' ').any(|code| country.starts_with(code));
            Some(exceptions.iter().find(|(codes, _)| is_here(codes)).map_or(usual, |&(_, limit)| limit))
        }
    }
}

/// The nearest that a map can hold.
pub fn within_range(limit: Limit) -> Limit {
    limit.with_number(limit.number().clamp(*limit.range().start(), *limit.range().end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_keeps_its_unit_and_a_zone_gets_its_countrys() {
        let cases = [
            ("50", Kmh(50)),
            ("50;30", Kmh(50)),
            ("20 mph", Mph(20)),
            ("25mph", Mph(25)),
            ("10 knots", Kmh(19)),
            ("RO:urban", Kmh(50)),
            ("RO:rural", Kmh(90)),
            ("RU:urban", Kmh(60)),
            ("BE-VLG:rural", Kmh(70)),
            ("DE:zone30", Kmh(30)),
            ("DE:zone:20", Kmh(20)),
            ("GB:nsl_single", Mph(60)),
            ("walk", Kmh(8)),
            ("none", Kmh(100)),
        ];
        cases.into_iter().for_each(|(value, limit)| assert_eq!(read(value, false), Some(limit), "{value}"));
        assert_eq!(["signals", "sign", "", "0", "-5", "9 furlongs"].map(|value| read(value, false)), [None; 6]);
    }
}
