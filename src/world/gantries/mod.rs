//! The gantries that carry matrix signs: where they stand, and whose turn it is on each.

#[cfg(test)]
mod tests;
mod wording;

use heapless::Vec;

use self::wording::Turn;
use super::route::{COLUMN_SPACING, Route, Stretch};
use crate::math::units::{Metres, MetresPerSecond, Seconds};
use crate::math::{Fraction, Odometer, TICKS_PER_SECOND, Time, ramp};
use crate::options::{Line, Options, Place};

/// From one gantry to the next on the open road. Overbridges and route signs stand halfway between.
pub const SPACING: Metres = metres!(840);
/// How long [`SPACING`] takes at the usual speed.
const SPACING_TICKS: u32 = 28 * TICKS_PER_SECOND;
/// From the start of a stretch to its first gantry. Gantries stand midway between lighting columns.
const FIRST: Metres = metres!(441);
/// A junction's gantries, from its start: before the exit, between the slip roads, and after the entry.
const AT_A_JUNCTION: [Metres; 3] = [metres!(693), metres!(1323), metres!(2247)];
/// A gantry warns of the place that is this far beyond it.
const WARNING: Metres = metres!(1100);
/// The owner's first words are passed about this long after the start.
const OPENING: Seconds = seconds!(6);
/// A first gantry that was any nearer would be passed before its caption could be read.
const NEAREST_FIRST: Metres = metres!(100);
/// A gantry needs this much open road before it, or an overbridge or a portal would hide it.
const APPROACH: Metres = metres!(105);
/// How far ahead a gantry is as its caption starts to fade in and is whole, and as it starts to fade out and is gone.
const CAPTION: [Metres; 4] = [metres!(150), metres!(130), metres!(-50), metres!(-70)];

/// One matrix sign over our carriageway.
#[derive(Clone, Copy, Debug)]
pub struct Gantry {
    pub spot: Odometer,
    /// How many came before it on this journey.
    number: u32,
    /// Chooses among notices.
    luck: u8,
    /// The place that is coming, if it is not the one that the gantry stands in.
    next_place: Option<Place>,
}

/// The gantry that has just been passed, if there is one, and the next few. The last is always out of sight.
#[derive(Debug)]
pub struct Gantries(Vec<Gantry, 5, u8>);

impl Gantries {
    pub const NONE: Self = Self(Vec::new());

    /// For a viewer who sets off from `odometer` at `now`. If the owner has words to show and the first gantry is far
    /// off, one more is put up.
    pub fn start(&mut self, options: &Options, odometer: Odometer, now: Time, speed: MetresPerSecond) {
        let route = Route::new(options);
        // A tour comes back to the road every few minutes, and must not show only the first messages each time.
        let number = now.ticks().saturating_sub(Time::from_micros(options.start_micros).ticks()) as u32 / SPACING_TICKS;
        let soonest = odometer.plus((speed * OPENING).max(COLUMN_SPACING));
        let mut first = next_spot(route, odometer);
        if options.messages_at(now).next().is_some() {
            let regular = next_spot(route, odometer.plus((speed * OPENING).min(NEAREST_FIRST)));
            let extra = clear_spot(route, soonest);
            first = if regular > extra.plus(CAPTION[1] - CAPTION[3]) { extra } else { regular };
        }
        self.0.clear();
        _ = self.0.push(Gantry::at(route, first, number));
        self.follow(route, odometer);
    }

    /// Keeps up with a viewer who has reached `odometer`.
    pub fn follow(&mut self, route: Route, odometer: Odometer) {
        self.0.retain(|gantry| gantry.spot.metres_past(odometer) > CAPTION[3] - COLUMN_SPACING / 4);
        while let Some(&last) = self.0.last().filter(|_| !self.0.is_full()) {
            _ = self.0.push(Gantry::at(route, next_spot(route, last.spot), last.number.wrapping_add(1)));
        }
    }

    /// In the order that they are met.
    pub fn near(&self) -> &[Gantry] {
        &self.0
    }
}

/// The owner's words on the gantry that is being passed, and how strongly to repeat them as a caption.
/// The gantry itself can be read for under two seconds, and on a small screen not at all.
pub fn caption(
    gantries: &[Gantry],
    options: &Options,
    time: Time,
    odometer: Odometer,
) -> Option<([Line; 2], Fraction)> {
    let [coming, whole, going, gone] = CAPTION;
    let mut aheads = gantries.iter().map(|gantry| (gantry, gantry.spot.metres_past(odometer)));
    let (gantry, ahead) = aheads.find(|(_, ahead)| *ahead > gone)?;
    let strength = ramp(ahead, coming, whole).min(ramp(ahead, gone, going));
    match (strength > Fraction::ZERO).then(|| gantry.turn(options, time))? {
        Turn::Page(message, page) => Some((message.page(page), strength)),
        _ => None,
    }
}

impl Gantry {
    fn at(route: Route, spot: Odometer, number: u32) -> Self {
        let (stretch, next) = (route.stretch_at(spot), route.stretch_at(spot.plus(WARNING)).place);
        let luck = (stretch.choice(stretch.start.to_bits() as u32) >> 24) as u8;
        Self { spot, number, luck, next_place: (next != stretch.place).then_some(next) }
    }
}

/// Where the first regular gantry beyond `odometer` stands.
pub fn next_spot(route: Route, mut odometer: Odometer) -> Odometer {
    let mut beyond = Metres::ZERO;
    loop {
        let stretch = route.stretch_at(odometer);
        if let Some(ahead) = regular_spots(&stretch).find(|&ahead| ahead > beyond) {
            return odometer.plus(ahead);
        }
        (odometer, beyond) = (odometer.plus(stretch.end), Metres::MIN);
    }
}

/// How far ahead each of a stretch's gantries is. None is so near the end as to crowd the next stretch's first.
fn regular_spots(stretch: &Stretch) -> impl Iterator<Item = Metres> {
    let offset = |number: i32| match stretch.place {
        Place::Junction => AT_A_JUNCTION.get(number as usize).copied(),
        // Halfway between the towers.
        Place::Bridge => Some(stretch.bridge_span() * (number + 1) - COLUMN_SPACING / 2),
        // Among the warning signs, and clear of the last cones.
        Place::Roadworks => Some(metres!(147) + SPACING * number).filter(|&offset| offset + FIRST < stretch.length()),
        // Even the shortest stretch has one.
        _ if number == 0 => Some(FIRST.min(stretch.length() - APPROACH)),
        _ => Some(FIRST + SPACING * number).filter(|&offset| offset + APPROACH <= stretch.length()),
    };
    (0..).map_while(offset).map(|offset| stretch.start + offset).take_while(|&ahead| ahead < stretch.end)
}

/// The first place from `odometer` on where another gantry could stand and be seen.
fn clear_spot(route: Route, odometer: Odometer) -> Odometer {
    let past_column = odometer.last_marker(COLUMN_SPACING).1;
    let mut spot = odometer.plus(COLUMN_SPACING / 2 - past_column);
    while !is_clear(&route.stretch_at(spot)) {
        spot = spot.plus(COLUMN_SPACING);
    }
    spot
}

/// Whether a gantry has room at the point that `stretch` is measured from.
fn is_clear(stretch: &Stretch) -> bool {
    let hides = |ahead: Metres| (-APPROACH..COLUMN_SPACING / 2).contains(&ahead);
    match (stretch.place, stretch.slip_roads()) {
        (_, Some([exit, entry])) => {
            let offset = exit.offset(Metres::ZERO).min(entry.offset(Metres::ZERO));
            // One leg would stand on a slip road that has only begun to curve away.
            let blocks_slip_road = (metres!(0.5)..metres!(8)).contains(&offset);
            let [direction_signs, overbridge] = [stretch.start + FIRST, (exit.tail + entry.tail) / 2];
            !blocks_slip_road && !hides(direction_signs) && !hides(overbridge)
        }
        (Place::Tunnel, _) => stretch.held || !hides(stretch.start),
        (Place::Country | Place::Skyline | Place::Industry, _) => {
            !regular_spots(stretch).any(|gantry| hides(gantry + SPACING / 2))
        }
        _ => true,
    }
}
