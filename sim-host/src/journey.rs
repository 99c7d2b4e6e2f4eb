//! The options that every command shares: which journey, on which screen.

use std::{ops::RangeInclusive, path::PathBuf, str::FromStr, time::Duration};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use nightdrive::{Options, Scene, Screen, Side, TimeOfDay, Traffic, UnknownName, Weather, board::Board};

const MOST_CARS: i64 = 1_000_000;
const THOUSAND_YEARS: Duration = Duration::from_secs(31_557_600_000);

/// An option that is left out stays `None`, so that the window can fall back on saved settings.
#[derive(Debug, Args)]
#[command(next_help_heading = "Journey")]
pub struct Journey {
    /// What is shown [default: drive]
    #[arg(long, value_parser = one_of(Scene::ALL, Scene::name))]
    pub scene: Option<Scene>,
    /// Chooses the road, traffic, showers and music [default: 0; in the window, a new one each time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u32>,
    /// Whether it rains [default: auto]
    #[arg(long, value_parser = one_of(Weather::ALL, Weather::name))]
    pub weather: Option<Weather>,
    /// How dark it is [default: auto]
    #[arg(long, value_parser = one_of(TimeOfDay::ALL, TimeOfDay::name))]
    pub time: Option<TimeOfDay>,
    /// How busy the roads are [default: normal]
    #[arg(long, value_parser = one_of(Traffic::ALL, Traffic::name))]
    pub traffic: Option<Traffic>,
    /// The side of the road to drive on [default: left]
    #[arg(long, value_name = "SIDE", value_parser = one_of(Side::ALL, Side::name))]
    pub keep: Option<Side>,
    /// Leave out flashing lights
    #[arg(long)]
    pub calm: bool,
    /// Start this far into the journey, with fresh traffic
    #[arg(long, value_name = "SECONDS", value_parser = start, default_value = "0", allow_negative_numbers = true)]
    pub at: Duration,
    /// From 64x32 to 1920x1080, either way up [default: 320x240]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<Screen>,
    /// Preview a board: its screen, pools and buttons. See `nightdrive-sim boards`
    #[arg(long, value_parser = board, conflicts_with = "size")]
    pub board: Option<&'static Board>,
    /// How many vehicles to simulate [default: the scene's usual number]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_CARS), allow_negative_numbers = true)]
    pub cars: Option<u32>,
    /// A town of your own, in TOML. It makes `town` the default scene
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// The share of town drivers who speed or are drunk [default: 4; 0 in trace and bench]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..=100), allow_negative_numbers = true)]
    pub reckless: Option<u8>,
}

impl Journey {
    /// The board being previewed. With none named, it is the one whose screen is the default size.
    pub fn board(&self) -> &'static Board {
        self.board.unwrap_or(&Board::PICO_DISPLAY_2)
    }

    pub fn scene(&self) -> Option<Scene> {
        self.scene.or(self.map.as_ref().map(|_| Scene::Town))
    }

    pub fn screen(&self) -> Screen {
        self.size.unwrap_or(self.board().screen)
    }

    /// Whether to run in a board's static pools, and so give exactly its picture.
    pub fn fits_a_board(&self) -> bool {
        self.board.is_some() || (self.cars.is_none() && self.map.is_none() && self.screen() == self.board().screen)
    }

    /// `base`, overridden by whatever was given.
    pub fn options_over(&self, base: Options) -> Options {
        let mut options = base;
        options.scene = self.scene().unwrap_or(base.scene);
        options.seed = self.seed.unwrap_or(base.seed);
        options.weather = self.weather.unwrap_or(base.weather);
        options.time = self.time.unwrap_or(base.time);
        options.traffic = self.traffic.unwrap_or(base.traffic);
        options.keep = self.keep.unwrap_or(base.keep);
        options.calm |= self.calm;
        options.start_micros = micros(self.at);
        options.vehicles = self.cars;
        options.reckless_percent = self.reckless.unwrap_or(base.reckless_percent);
        options
    }

    /// Options for measuring, where nobody crashes unless asked to.
    pub fn sober_options(&self) -> Options {
        let mut base = Options::new();
        base.reckless_percent = 0;
        self.options_over(base)
    }
}

/// To the nearest microsecond, since few decimals are exact in binary.
pub fn micros(time: Duration) -> u64 {
    ((time.as_nanos() + 500) / 1000) as u64
}

pub fn seconds_within(text: &str, range: RangeInclusive<Duration>) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| range.contains(time)).ok_or_else(|| {
        format!("expected a number of seconds from {} to {}", range.start().as_secs_f64(), range.end().as_secs())
    })
}

fn start(text: &str) -> Result<Duration, String> {
    seconds_within(text, Duration::ZERO..=THOUSAND_YEARS)
}

fn size(text: &str) -> Result<Screen, String> {
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let (width, height) = sides.ok_or("expected a width and a height from 64x32 to 1920x1080, such as 320x240")?;
    Screen::new(width, height).map_err(|error| error.to_string())
}

fn board(name: &str) -> Result<&'static Board, String> {
    Board::named(name).ok_or_else(|| {
        let names: Vec<_> = Board::ALL.iter().map(|board| board.name).collect();
        format!("expected one of: {}", names.join(", "))
    })
}

/// Reads one of the core's named choices, and lists them all in the help.
fn one_of<T>(choices: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err = UnknownName> + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(|text| text.parse::<T>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_whole_number_of_milliseconds_is_read_exactly() {
        for millis in (0..4_300_000_000u64).step_by(7_654_321) {
            let text = format!("{}.{:03}", millis / 1000, millis % 1000);
            assert_eq!(start(&text).map(micros), Ok(millis * 1000));
        }
    }
}
