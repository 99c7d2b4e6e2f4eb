//! The journey's road: which places it runs through, how it bends, and what is to be seen on the way.
//! All of it is a function of the seed and the distance, so any point can be reached at once.
//!
//! The road is cut into legs. A leg is one place with country on either side, and each run of nine
//! legs visits all the other places in a shuffled order.

mod course;
mod junction;
mod lanes;
mod roadworks;
pub mod sights;
#[cfg(test)]
mod tests;
mod variety;

use core::ops::{Range, RangeInclusive};

pub use junction::SlipRoad;
pub use roadworks::Closure;

use crate::math::units::{Metres, MetresPerSecond};
use crate::math::{Fraction, Odometer, Time, hash, ramp};
use crate::options::{Options, Place};

/// Lighting columns stand this far apart, and every stretch is a whole number of these long.
pub const COLUMN_SPACING: Metres = metres!(42);
/// A journey that starts late is placed as if it had always gone at this speed.
pub const NOMINAL_SPEED: MetresPerSecond = mps!(30);
/// Daylight and weather reach this far into a tunnel.
const THRESHOLD: Metres = metres!(36);
/// In columns: 4.5 km, or 150 s.
const LEG: u32 = 108;
/// The least country at either end of a leg, in columns.
const MARGIN: u32 = 8;
/// The columns of its first leg that a journey has already passed.
const HEAD_START: u32 = 4;

/// What a stretch is lit by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lantern {
    Sodium,
    Led,
}

/// The length, lighting and speed limit of one kind of place.
struct PlaceLayout {
    place: Place,
    /// Its length in a leg, in columns.
    columns: RangeInclusive<u32>,
    /// When it is held: the length that repeats, and how much of that is behind at the start.
    held: (u32, u32),
    /// In how many stretches out of eight it has sodium lanterns, and in how many white ones.
    lit: (u32, u32),
    limit_mph: Option<u8>,
}

/// Every place but the country has legs of its own.
const PLACES: usize = Place::ALL.len() - 2;
/// A journey's first leg is one of these.
const STRIKING: [Place; 4] = [Place::Skyline, Place::Bridge, Place::Mountains, Place::Coast];

static LAYOUTS: [PlaceLayout; PLACES + 1] = [
    PlaceLayout { place: Place::Country, columns: 0..=0, held: (72, 8), lit: (3, 1), limit_mph: None },
    PlaceLayout { place: Place::Forest, columns: 82..=92, held: (72, 8), lit: (3, 0), limit_mph: None },
    PlaceLayout { place: Place::Skyline, columns: 82..=92, held: (96, 28), lit: (6, 2), limit_mph: Some(60) },
    PlaceLayout { place: Place::Tunnel, columns: 44..=72, held: (144, 8), lit: (8, 0), limit_mph: Some(60) },
    PlaceLayout { place: Place::Bridge, columns: 44..=52, held: (48, 2), lit: (0, 8), limit_mph: None },
    PlaceLayout { place: Place::Roadworks, columns: 52..=72, held: (64, 13), lit: (1, 1), limit_mph: Some(50) },
    PlaceLayout { place: Place::Junction, columns: 56..=56, held: (56, 9), lit: (5, 3), limit_mph: None },
    PlaceLayout { place: Place::Industry, columns: 76..=92, held: (72, 26), lit: (7, 1), limit_mph: None },
    PlaceLayout { place: Place::Mountains, columns: 92..=92, held: (92, 8), lit: (0, 0), limit_mph: Some(60) },
    PlaceLayout { place: Place::Coast, columns: 92..=92, held: (92, 8), lit: (0, 0), limit_mph: None },
];

/// A length of road that is all one place, measured from some point on the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// Never `Auto`.
    pub place: Place,
    /// How far ahead it starts; negative once it has been entered.
    pub start: Metres,
    pub end: Metres,
    /// Seeds every random choice about its scenery.
    pub seed: u32,
    pub lantern: Option<Lantern>,
    /// Whether the same place lies before and after it, so that it has no entrance or exit.
    pub held: bool,
    pub limit_mph: Option<u8>,
}

impl Stretch {
    /// Unlit, and further each way than can be seen.
    pub const fn endless(place: Place) -> Self {
        Self { place, start: metres!(-5000), end: metres!(5000), seed: 0, lantern: None, held: true, limit_mph: None }
    }

    pub fn span(&self) -> Range<Metres> {
        self.start..self.end
    }

    /// Measured the other way along the road.
    pub fn reversed(&self) -> Self {
        Self { start: -self.end, end: -self.start, ..*self }
    }

    pub fn length(&self) -> Metres {
        self.end - self.start
    }

    /// How much of this place there is `ahead`: 1 inside it, falling to 0 by `fringe` outside.
    pub fn presence(&self, ahead: Metres, fringe: Metres) -> Fraction {
        ramp((self.start - ahead).max(ahead - self.end), fringe, Metres::ZERO)
    }

    /// How much of the sky is this place's: it comes well before the place, and has gone by its end.
    #[inline(never)]
    pub fn share_of_sky(&self) -> Fraction {
        match self.held {
            true => Fraction::from_int(self.span().contains(&Metres::ZERO).into()),
            false => ramp(self.start, metres!(2400), metres!(300)).min(ramp(self.end, Metres::ZERO, metres!(900))),
        }
    }

    /// From 0 in the open air to 1 well inside a tunnel.
    pub fn shelter(&self, ahead: Metres) -> Fraction {
        match (self.place, self.held) {
            (Place::Tunnel, true) => Fraction::ONE,
            (Place::Tunnel, false) => ramp((ahead - self.start).min(self.end - ahead), Metres::ZERO, THRESHOLD),
            _ => Fraction::ZERO,
        }
    }

    /// Well-mixed bits for its `number`th choice.
    pub fn choice(&self, number: u32) -> u32 {
        hash(self.seed, number)
    }
}

/// One seed's road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    seed: u32,
    /// The index in [`LAYOUTS`] of the place that is held, if one is.
    held: Option<u8>,
}

/// See [`Route::stretches`].
#[derive(Clone, Debug)]
pub struct Stretches {
    route: Route,
    span: Range<Metres>,
    number: u32,
    leg: [Stretch; 3],
    /// Which of the leg's is next.
    part: usize,
}

impl Iterator for Stretches {
    type Item = Stretch;

    #[inline(never)]
    fn next(&mut self) -> Option<Stretch> {
        loop {
            let Some(&stretch) = self.leg.get(self.part) else {
                if self.leg[2].end > self.span.end {
                    return None;
                }
                self.number = self.number.wrapping_add(1);
                (self.leg, self.part) = (self.route.leg(self.number, self.leg[2].end), 0);
                continue;
            };
            self.part += 1;
            if stretch.end > stretch.start.max(self.span.start) && stretch.start <= self.span.end {
                return Some(stretch);
            }
        }
    }
}

impl Route {
    pub fn new(options: &Options) -> Self {
        let held = LAYOUTS.iter().position(|layout| layout.place == options.place);
        Self { seed: options.seed, held: held.map(|index| index as u8) }
    }

    /// Where a journey that starts at `time` begins.
    pub fn nominal_odometer(time: Time) -> Odometer {
        Odometer::after(time, NOMINAL_SPEED)
    }

    /// The inverse of [`Self::nominal_odometer`]: when a journey that was never held up would reach `odometer`.
    pub fn nominal_time(odometer: Odometer) -> Time {
        odometer.reached_at(NOMINAL_SPEED.to_int() as u32)
    }

    /// The stretches that reach into `span`, which is measured from `origin`, in order.
    pub fn stretches(self, origin: Odometer, span: Range<Metres>) -> Stretches {
        let (number, passed) = self.leg_at(origin.plus(span.start));
        Stretches { route: self, number, leg: self.leg(number, span.start - passed), part: 0, span }
    }

    /// The stretch that `origin` is in, measured from there.
    pub fn stretch_at(self, origin: Odometer) -> Stretch {
        let (number, passed) = self.leg_at(origin);
        let [before, main, after] = self.leg(number, -passed);
        [before, main].into_iter().find(|stretch| stretch.end > Metres::ZERO).unwrap_or(after)
    }

    fn held_layout(self) -> Option<&'static PlaceLayout> {
        self.held.map(|index| &LAYOUTS[usize::from(index) % LAYOUTS.len()])
    }

    fn leg_columns(self) -> u32 {
        self.held_layout().map_or(LEG, |layout| layout.held.0)
    }

    /// The number of the leg that `place` is in, which wraps, and how far into it that is.
    fn leg_at(self, place: Odometer) -> (u32, Metres) {
        let head_start = self.held_layout().map_or(HEAD_START, |layout| layout.held.1);
        place.plus(COLUMN_SPACING * head_start as i32).last_marker(COLUMN_SPACING * self.leg_columns() as i32)
    }

    /// The stretches of a leg that starts `start` ahead. A held place leaves the outer two empty.
    fn leg(self, number: u32, start: Metres) -> [Stretch; 3] {
        let bits = hash(self.seed ^ 0x1e9, number);
        let (layout, before, length) = match self.held_layout() {
            Some(layout) => (layout, 0, layout.held.0),
            None => {
                let layout = &LAYOUTS[self.kind_of_leg(number)];
                let length =
                    layout.columns.start() + (bits & 0xffff) % (layout.columns.end() - layout.columns.start() + 1);
                (layout, MARGIN + (bits >> 16) % (LEG - length - 2 * MARGIN + 1), length)
            }
        };
        let stretch = |part: u32, layout: &PlaceLayout, columns: Range<u32>| {
            let seed = hash(bits, part);
            let (sodium, white) = layout.lit;
            // A journey starts under lamps, if its first place ever has them.
            let draw = if number == 0 && columns.start == 0 { seed % (sodium + white).max(1) } else { seed % 8 };
            let lantern =
                if draw < sodium { Some(Lantern::Sodium) } else { (draw < sodium + white).then_some(Lantern::Led) };
            let [start, end] = [columns.start, columns.end].map(|column| start + COLUMN_SPACING * column as i32);
            Stretch {
                place: layout.place,
                start,
                end,
                seed,
                lantern,
                held: self.held.is_some(),
                limit_mph: layout.limit_mph,
            }
        };
        [
            stretch(0, &LAYOUTS[0], 0..before),
            stretch(1, layout, before..before + length),
            stretch(2, &LAYOUTS[0], before + length..self.leg_columns()),
        ]
    }

    /// An index in [`LAYOUTS`].
    fn kind_of_leg(self, number: u32) -> usize {
        let (round, turn) = (number / PLACES as u32, number as usize % PLACES);
        let mut order = self.shuffled(round);
        // A journey starts well, and no place follows itself from one round into the next.
        if round == 0 {
            let first = order.iter().position(|&kind| STRIKING.contains(&LAYOUTS[usize::from(kind)].place));
            order.swap(0, first.unwrap_or(0));
        } else if turn < 2 && order[0] == self.shuffled(number.wrapping_sub(PLACES as u32) / PLACES as u32)[PLACES - 1]
        {
            order.swap(0, 1);
        }
        order[turn].into()
    }

    fn shuffled(self, round: u32) -> [u8; PLACES] {
        let mut order: [u8; PLACES] = table!(|index| index as u8 + 1);
        let mut bits = hash(self.seed ^ 0x5e9, round);
        for last in (1..PLACES).rev() {
            bits = (bits & 0xff_ffff) * (last as u32 + 1);
            order.swap(last, bits as usize >> 24);
        }
        order
    }
}
