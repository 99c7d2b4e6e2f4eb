//! Cameras: the world goes in, and a display list comes out.

pub mod above;
mod atmosphere;
mod budget;
pub mod classic;
pub mod director;
pub mod drive;
mod lamp;
mod markings;
pub mod overhead;
mod paint;
pub mod rig;
mod solids;
mod style;

use self::style::Style;
use crate::math::units::{Metres, MetresPerSecond, Seconds};
use crate::math::{Fixed, Fraction, Odometer, TICKS_PER_SECOND, Time, lerp, ramp};
use crate::memory::Memory;
use crate::options::{Options, Side};
use crate::region::Country;
use crate::scenery::{Conditions, Outlook};
use crate::screen::Screen;
use crate::world::climate::Climate;
use crate::world::gantries::Gantry;
use crate::world::lamps::{self, LampState};
use crate::world::motorway::{Motorway, Vehicle};
use crate::world::route::sights::Planned;

/// The instant that a picture is of.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub options: &'a Options,
    pub time: Time,
    /// How far the world has been stepped beyond `time`: less than a tick.
    pub lag: Seconds,
    pub climate: Climate,
    /// How much of the fine detail a busy picture has time for: 1 for all of it.
    pub detail: Fraction,
    /// How brightly those of one of the owner's days show.
    fireworks: Fraction,
    style: &'static Style,
}

impl<'a> Moment<'a> {
    /// As `screen` is to show it, in full detail.
    pub fn new(screen: Screen, options: &'a Options, time: Time, lag: Seconds, climate: Climate) -> Self {
        let style = Style::of(screen);
        let fireworks = options.festivity_at(time) * ramp(climate.darkness, fx!(0.72), fx!(0.84));
        Self { options, time, lag, climate: style.climate(climate), detail: Fraction::ONE, fireworks, style }
    }

    /// The same, with as much detail as `screen` has time for. `scene` is what [`budget`] makes of the world.
    fn budgeted(&self, screen: Screen, scene: impl FnOnce() -> Fixed) -> Self {
        Self { detail: budget::detail(screen, &self.climate, scene), ..*self }
    }

    fn conditions(
        &'a self,
        outlook: Outlook,
        journey: &Journey<'a>,
        odometer: Odometer,
        lamps: LampState,
    ) -> Conditions<'a> {
        Conditions {
            outlook,
            is_one_bit: self.style.is_line_drawing(),
            lamps,
            climate: &self.climate,
            options: self.options,
            odometer,
            sight: journey.planned.map(|planned| planned.seen_from(odometer, self.time)),
            gantries: journey.gantries,
            queue: journey.queue,
            acuity: Conditions::KEENEST,
            eye_height: Metres::ZERO,
        }
    }

    fn lamps(&self) -> LampState {
        LampState { time: self.time, level: lamps::level(self.climate.gloom()), calm: self.options.calm }
    }

    #[inline(always)]
    fn country(&self) -> &'static Country {
        self.options.region().country()
    }

    /// The world always keeps left. Multiplying by this mirrors it where traffic keeps right.
    fn handedness(&self) -> i32 {
        if self.options.keep == Side::Left { 1 } else { -1 }
    }
}

/// The motorway, as far as a camera needs it.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    pub viewer: &'a Vehicle,
    sways: [MetresPerSecond; 2],
    pub travelled: Odometer,
    /// Each by increasing distance ahead.
    pub ours: &'a [Vehicle],
    pub oncoming: &'a [Vehicle],
    /// Vehicles come and go beyond this.
    pub sight: Metres,
    /// And beyond this behind.
    pub hindsight: Metres,
    pub planned: Option<&'a Planned>,
    pub gantries: &'a [Gantry],
    /// The back of a queue on our side, if there is one ahead.
    pub queue: Option<Metres>,
}

impl<'a> Journey<'a> {
    /// For a picture that is not of the motorway.
    pub const NONE: Self = Self {
        viewer: &Vehicle::VIEWER,
        sways: [MetresPerSecond::ZERO; 2],
        travelled: Odometer::ZERO,
        ours: &[],
        oncoming: &[],
        sight: metres!(1500),
        hindsight: metres!(400),
        planned: None,
        gantries: &[],
        queue: None,
    };

    pub fn of<M: Memory>(motorway: &'a Motorway<M>) -> Self {
        Self {
            viewer: motorway.viewer(),
            sways: motorway.sways(),
            travelled: motorway.travelled(),
            ours: motorway.ours(),
            oncoming: motorway.oncoming(),
            sight: motorway.sight(),
            hindsight: motorway.hindsight(),
            planned: motorway.planned_sight(),
            gantries: motorway.gantries(),
            queue: motorway.queue_ahead(),
        }
    }

    /// From 0 on a busy road to 1 on a quiet one. One vehicle more or less makes no difference that can be seen.
    fn emptiness(&self) -> Fraction {
        let vehicles = (self.ours.len() + self.oncoming.len()) as i32;
        ramp((self.sight + self.hindsight) / vehicles.max(1), metres!(7), metres!(30))
    }

    /// As it was `lag` ago. The camera turns with it, and would judder if it went by ticks.
    fn sway(&self, lag: Seconds) -> MetresPerSecond {
        lerp(self.sways[0], self.sways[1], lag.number() * TICKS_PER_SECOND as i32)
    }

    /// Where the viewer was `lag` ago.
    fn odometer(&self, lag: Seconds) -> Odometer {
        self.travelled.plus(-(self.viewer.speed() * lag))
    }
}
