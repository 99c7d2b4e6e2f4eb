//! Which side of the road a town's traffic keeps to.

use nightdrive::Side;

use super::country::Country;
use super::report::{Loss, Report};
use super::site::Site;

/// Streets are tagged one by one only as exceptions. This share of a town is no exception.
const TOWN_WIDE: f64 = 0.25;

/// The side, and the reason for it. `roundabouts` is the side that they show.
pub fn choose(
    asked: Option<Side>,
    site: Site<'_>,
    country: Option<&Country>,
    roundabouts: Option<Side>,
    report: &mut Report,
) -> (Side, String) {
    let streets = site.data.ways.values().filter(|way| way.tags.is_street() && !way.tags.is_private());
    let lengths: Vec<(Option<Side>, f64)> = streets
        .map(|way| (way.tags.driving_side(), site.lines(&way.nodes).iter().map(|line| site.length_inside(line)).sum()))
        .collect();
    let tagged =
        |side: Option<Side>| lengths.iter().filter(|(tag, _)| *tag == side).map(|(_, length)| length).sum::<f64>();
    let [left, right, untagged] = [Some(Side::Left), Some(Side::Right), None].map(tagged);
    let on_streets = (left.max(right) >= TOWN_WIDE * (left + right + untagged)).then_some(if left > right {
        Side::Left
    } else {
        Side::Right
    });
    // An export near a border has the boundaries of both countries.
    let boundaries = site.data.relations.values().map(|relation| &relation.tags);
    let mut ours =
        boundaries.filter(|tags| tags.get("ISO3166-1").zip(country).is_none_or(|(code, country)| code == country.0));
    let by_tags = on_streets.or_else(|| ours.find_map(|tags| tags.driving_side()));

    let reasons = [
        asked.map(|side| (side, "as you asked".into())),
        by_tags.map(|side| (side, "as the file's `driving_side` says".into())),
        country.map(|country| (country.side(), format!("as it does in that country ({})", country.0))),
        roundabouts.map(|side| (side, "as its roundabouts show".into())),
    ];
    let unknown = || (Side::Right, "as in most countries, since it is in none. You can choose the other side".into());
    let (side, reason) = reasons.into_iter().flatten().next().unwrap_or_else(unknown);
    if asked.is_none() {
        report.lose(Loss::OtherSide, if side == Side::Left { right } else { left });
    }
    (side, reason)
}
