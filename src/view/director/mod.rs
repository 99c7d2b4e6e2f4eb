//! Which view the drive is seen in. The [`Plan`] lies along the road, and the [`Director`] follows it as far as the clock allows.

mod plan;
mod signals;
#[cfg(test)]
mod tests;

pub use self::plan::Plan;
pub use self::signals::{Signal, Signals};
use super::Journey;
use crate::math::units::{Metres, Seconds};
use crate::math::{Fraction, Odometer, Time, ramp};
use crate::options::{Options, View};
use crate::world::gantries;
use crate::world::motorway::MOST_HINDSIGHT;
use crate::world::route::{COLUMN_SPACING, Route};

const SHORTEST: Seconds = seconds!(20);
/// With the fade, the cabin is held for under 90 s.
const LONGEST_IN_THE_CABIN: Seconds = seconds!(88);
const LONGEST_AWAY: Seconds = seconds!(50);
/// The picture fades out for this long, and then in again.
const FADE: Seconds = seconds!(0.75);
/// From the viewer to the bridge, as a long exposure begins.
const BRIDGE_AHEAD: Metres = metres!(460);
/// From nearer than this, its sign would be cut by the edge of the picture.
const CLEAR_OF_A_GANTRY: Metres = metres!(50);
/// A long lens on a hill sees nothing that is nearer than this.
pub const HILL_SETBACK: Metres = metres!(420);
/// From a lens to the sight that it watches.
pub const WATCHING_DISTANCE: Metres = metres!(90);

/// Where the cabin is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Passenger,
    Driver,
    /// Between the two in front.
    Back,
}

/// One unbroken view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Never `Auto`, once the director has started.
    pub view: View,
    pub seat: Seat,
    /// Where the camera stands, if it does not ride in the car.
    pub stand: Odometer,
    /// Whether a long lens is close by a sight, and not on a hill.
    pub is_watching: bool,
}

impl Shot {
    /// From the passenger's seat, or for a camera that stands, from `stand`.
    pub const fn plain(view: View, stand: Odometer) -> Self {
        Self { view, seat: Seat::Passenger, stand, is_watching: false }
    }

    fn new(view: View, subject: Option<Odometer>, options: &Options, viewer: Odometer) -> Self {
        let stand = match (view, subject) {
            (_, Some(subject)) => subject.plus(-WATCHING_DISTANCE),
            (View::Trails, _) => {
                // Just past a lighting column, so that the next is as far off as it can be.
                let (route, mut bridge) = (Route::new(options), viewer.plus(BRIDGE_AHEAD));
                let gantry = gantries::next_spot(route, bridge.plus(-COLUMN_SPACING));
                if gantry < bridge.plus(CLEAR_OF_A_GANTRY) {
                    bridge = gantry.plus(COLUMN_SPACING);
                }
                bridge.plus(metres!(3) - (-route.stretch_at(bridge).start).rem_euclid(COLUMN_SPACING))
            }
            _ => viewer,
        };
        Self { is_watching: subject.is_some(), ..Self::plain(view, stand) }
    }

    /// Whether the viewer has gone so far that the traffic in front of a standing camera is about to run out.
    fn is_outrun(&self, viewer: Odometer) -> bool {
        let nearest = match self.view {
            View::Telephoto if !self.is_watching => HILL_SETBACK,
            View::Telephoto | View::Trails => Metres::ZERO,
            _ => return false,
        };
        viewer.metres_past(self.stand) > nearest + MOST_HINDSIGHT - metres!(50)
    }
}

/// The picture's brightness near a `cut`. It is black for more than the tick in which the shot changes.
pub fn dip(time: Time, cut: Time) -> Fraction {
    // It does not linger near black, where a panel has only the edges of things to show.
    ramp(time.seconds_since(cut).abs(), seconds!(0.04), FADE)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fade {
    /// The first shot has none.
    None,
    Out,
    In,
}

#[derive(Debug)]
pub struct Director {
    pub shot: Shot,
    pub signals: Signals,
    /// When the shot began, or while it fades out, when the next will.
    cut: Time,
    fade: Fade,
    next: Shot,
    /// Where the plan next changes.
    plan_ends: Odometer,
}

impl Director {
    /// All zeroes, so that a `static` that holds it takes no flash.
    pub const IDLE: Self = {
        let shot = Shot::plain(View::Auto, Odometer::ZERO);
        Self { shot, signals: Signals::NONE, cut: Time::ZERO, fade: Fade::None, next: shot, plan_ends: Odometer::ZERO }
    };

    #[cold]
    pub fn start(&mut self, options: &Options, journey: &Journey<'_>, now: Time) {
        (self.shot, self.cut, self.fade) = (self.planned(options, journey.travelled, now), now, Fade::None);
        self.signals.clear();
    }

    #[inline(never)]
    pub fn tick(&mut self, options: &Options, journey: &Journey<'_>, now: Time) {
        let (viewer, held) = (journey.travelled, now.seconds_since(self.cut));
        if self.shot.view == View::Trails {
            self.signals.watch(journey, viewer.metres_past(self.shot.stand));
        }
        if self.fade == Fade::Out {
            if held >= Seconds::ZERO {
                (self.shot, self.fade) = (self.next, Fade::In);
                self.signals.clear();
            }
            return;
        }
        let (is_outrun, is_free) = (self.shot.is_outrun(viewer), options.view == View::Auto);
        let longest = if self.shot.view == View::Cabin { LONGEST_IN_THE_CABIN } else { LONGEST_AWAY };
        if is_outrun || is_free && held >= SHORTEST && viewer >= self.plan_ends {
            self.next = self.planned(options, viewer, now);
            if is_outrun && is_free && self.next.view == self.shot.view {
                self.next.view = View::Cabin;
            } else if self.next.view == self.shot.view && !is_outrun {
                return;
            }
        } else if is_free && held >= longest {
            let view = match self.shot.view {
                View::Cabin => plan::interlude(options, viewer, now, journey.queue.is_some()),
                _ => View::Cabin,
            };
            self.next = Shot::new(view, None, options, viewer);
        } else {
            return;
        }
        (self.cut, self.fade) = (now.plus(FADE), Fade::Out);
    }

    /// The picture's brightness, which dips to black between shots.
    pub fn exposure(&self, time: Time) -> Fraction {
        match self.fade {
            Fade::None => Fraction::ONE,
            Fade::Out | Fade::In => dip(time, self.cut),
        }
    }

    #[cold]
    fn planned(&mut self, options: &Options, viewer: Odometer, now: Time) -> Shot {
        let plan = Plan::at(options, viewer, now);
        self.plan_ends = plan.ends;
        Shot { seat: plan.seat, ..Shot::new(plan.view, plan.subject, options, viewer) }
    }
}
