//! The hour and the weather, as functions of the time.
//!
//! On the motorway they lie along the road, as the places do, so that a journey meets everything in the same order
//! however much its traffic holds it up. Only lightning and a real clock's day keep to the time.

mod almanac;
mod day;
mod lightning;
mod season;
mod spells;
#[cfg(test)]
mod tests;

pub use self::day::{SkyPlace, sun_is_up};
pub use self::lightning::Strike;
pub use self::season::Season;
use super::route::Route;
use crate::math::units::Seconds;
use crate::math::{Fixed, Fraction, Odometer, Quantity, Time, Turns, Unit, lerp, noise, ramp};
use crate::options::{Options, Weather};

/// How far a journey may be from its itinerary before a real clock chooses its sights and traffic.
const MOST_DELAY: Seconds = seconds!(7200);

/// The sky and the weather at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Climate {
    /// From 0 by day to 1 at night.
    pub darkness: Fraction,
    /// From 0 up to 24: of the real day if the journey follows a clock, or else of its own short one.
    pub hour: Fixed,
    /// From 0 in the small hours to 1 at rush hour.
    pub busyness: Fraction,
    pub sun: SkyPlace,
    pub moon: SkyPlace,
    /// 0 is new and a half is full. Before that it is lit from the right.
    pub moon_phase: Fraction,
    /// Chooses the colours of a sunrise or a sunset. It wanders from 0 to 1.
    pub hue: Fraction,
    /// How much of the sky is covered.
    pub cloud: Fraction,
    /// How hard it is raining.
    pub rain: Fraction,
    /// How wet the road is. It dries some minutes after the rain stops.
    pub wet: Fraction,
    /// How thick the fog is.
    pub fog: Fraction,
    /// How hard it is snowing.
    pub snow: Fraction,
    /// How much snow lies. It melts some minutes after the last flake.
    pub snow_cover: Fraction,
    /// How stormy the rain is.
    pub storm: Fraction,
    /// The latest lightning, while there is a storm. A calm journey has it too, for the thunder.
    pub strike: Option<Strike>,
    /// How brightly lightning lights the sky. Never, on a calm journey.
    pub flash: Fraction,
    /// What an onlooker would call it. Never `Auto`.
    pub weather: Weather,
    /// If the date and the place are known.
    season: Option<Season>,
}

impl Climate {
    /// In the town and the city, and on a motorway journey that starts at `time`.
    pub fn at(time: Time, options: &Options) -> Self {
        Self::of(time, time, options)
    }

    /// For a viewer who has reached `odometer` at `now`.
    pub fn on_road(odometer: Odometer, now: Time, options: &Options) -> Self {
        Self::of(Route::nominal_time(odometer), now, options)
    }

    /// What the itinerary expects at `spot`, which is near the viewer. Sights and traffic are chosen by this.
    /// A journey that is far behind a real clock goes by the clock instead, or it would have fireworks at noon.
    pub fn expected_at(spot: Odometer, now: Time, options: &Options) -> Self {
        let due = Route::nominal_time(spot);
        Self::of(due, if due.seconds_since(now).abs() < MOST_DELAY { due } else { now }, options)
    }

    /// `progress` is how far the journey has got, as a time.
    #[inline(never)]
    fn of(progress: Time, time: Time, options: &Options) -> Self {
        let mut climate = Self::cloudless(progress, time, options);
        climate.add_weather(progress, options);
        climate.strike = (climate.storm > fx!(0.6)).then(|| Strike::latest(time, options.seed));
        if let Some(strike) = climate.strike.filter(|_| !options.calm) {
            climate.flash = strike.flash() * climate.storm;
        }
        climate
    }

    /// If the date and the place are known.
    #[inline(always)]
    pub fn season(&self) -> Option<&Season> {
        self.season.as_ref()
    }

    pub fn forget_the_season(&mut self) {
        self.season = None;
    }

    /// The darkness that lamps are lit for: bad weather brings them on by day.
    pub fn gloom(&self) -> Fraction {
        self.darkness.max((self.rain.max(self.fog).max(self.snow) * fx!(1.2)).min(fx!(0.6)))
    }

    /// How much of the moon's face is lit.
    pub fn moon_fullness(&self) -> Fraction {
        (Fraction::ONE - Turns::of(self.moon_phase).cos()) / 2
    }

    /// The share of their usual speed that drivers keep to.
    pub fn speed_factor(&self) -> Fraction {
        let rain = self.rain * fx!(0.06) + self.storm * fx!(0.12);
        Fraction::ONE - rain.max(self.fog * fx!(0.3)).max(self.snow.max(self.snow_cover) * fx!(0.34))
    }

    /// The same moment under a roof: 0 is the open air, and at 1 no weather is left.
    pub fn sheltered(&self, shelter: Fraction) -> Self {
        let mut climate = *self;
        let Self { rain, wet, fog, snow, snow_cover, storm, flash, .. } = &mut climate;
        for part in [rain, wet, fog, snow, snow_cover, storm, flash] {
            *part *= Fraction::ONE - shelter;
        }
        climate
    }
}

/// Goes smoothly between 0 and 1, to a new value every 2<sup>`doublings`</sup> seconds.
fn wander(seed: u32, time: Time, doublings: u32) -> Fraction {
    noise(seed, time.to_bits() >> doublings)
}

/// Straight lines through `points`, which are in order of `x`. It is level beyond them.
fn curve<U: Unit>(points: &[(Quantity<U>, Fixed)], x: Quantity<U>) -> Fixed {
    let next = points.iter().position(|point| point.0 >= x).unwrap_or(points.len() - 1).max(1);
    let (from, to) = (points[next - 1], points[next]);
    lerp(from.1, to.1, (x.clamp(from.0, to.0) - from.0).number() / (to.0 - from.0).number())
}

/// Rises from 0 to 1 between the first two `corners`, and falls again between the last two.
fn plateau<U: Unit>(x: Quantity<U>, corners: [Quantity<U>; 4]) -> Fraction {
    ramp(x, corners[0], corners[1]).min(ramp(x, corners[3], corners[2]))
}
