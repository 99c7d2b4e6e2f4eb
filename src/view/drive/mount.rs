//! Where each view's camera is, which way it faces, and its lens.

use core::ops::Range;

use crate::math::units::{Metres, MetresPerSecond, Seconds};
use crate::math::{Fixed, Fraction, Odometer, Time, Turns};
use crate::options::{Place, View};
use crate::scenery::places::tunnel;
use crate::screen::Screen;
use crate::view::director::{HILL_SETBACK, Seat, Shot, WATCHING_DISTANCE};
use crate::view::solids::Gaze;
use crate::view::{Journey, Moment};
use crate::world::lamps::Switches;
use crate::world::route::Route;
use crate::world::section::lane_centre;
use crate::world::town::Car;
use crate::world::vehicle::Body;

pub const EYE_HEIGHT: Metres = metres!(1.55);
const TOWN_EYE_HEIGHT: Metres = metres!(1.4);
/// From the middle of the car to the driver, and the other way to the passenger.
const SEAT: Metres = metres!(0.3);

/// The side window is seen from further off than it really is, or a lorry would be only a wall.
const STEP_BACK: Metres = metres!(3);
/// And from higher, to see over the barrier.
const SIDE_EYE_HEIGHT: Metres = metres!(2.1);

/// From a hill, what stands in these places would hide the road.
const CROWDED: [Place; 3] = [Place::Industry, Place::Skyline, Place::Forest];

pub struct Mount {
    pub gaze: Gaze,
    pub seat: Seat,
    /// Clockwise, from the way that the road runs.
    pub turned: Turns,
    /// Of the car that we are in.
    pub body: Body,
    pub switches: Switches,
    pub speed: MetresPerSecond,
    /// −1 where traffic keeps right.
    pub handedness: i32,
    pub place: Odometer,
    /// The same, from the viewer.
    pub ahead: Metres,
    /// Across its picture: the eye, and the middle of the viewer's car.
    pub eye_x: Metres,
    pub car_x: Metres,
    pub height: Metres,
    /// What a bump in the road adds to that.
    pub jolt: Metres,
    /// How fast it closes on what stands in front of it.
    pub closing: MetresPerSecond,
    /// In radians: how far the car points out of its lane, and the camera to its right.
    pub swerve: Fixed,
    pub yaw: Fixed,
    /// Multiplies the focal length of the passenger's eye.
    pub zoom: Fixed,
    /// From the top, as a share of the screen's height.
    pub horizon: Fraction,
    /// The depths of the road that a stand is aimed at. It is empty in the car.
    pub aim: Range<Metres>,
    /// Through a long lens, things are drawn from this much further off.
    pub setback: Metres,
    /// How much the far road is raised into view.
    pub lift: Fraction,
    /// Multiplies its bends. At 0 there is no road ahead, and the ground is level.
    pub winding: Fixed,
    /// What the view adds to the cost of a frame, in thousands of cycles. See `view/budget.rs`.
    pub cost: Fixed,
}

impl Mount {
    /// The `road` view.
    #[inline(never)]
    pub fn in_the_car(screen: Screen, journey: &Journey<'_>, moment: &Moment<'_>) -> Self {
        let (viewer, speed) = (journey.viewer, journey.viewer.speed());
        let car_x = viewer.centre(moment.lag, speed).x;
        Self {
            gaze: Gaze::Ahead,
            seat: Seat::Passenger,
            turned: Turns(0),
            body: viewer.body,
            switches: viewer.switches,
            speed,
            handedness: moment.handedness(),
            place: journey.odometer(moment.lag),
            ahead: Metres::ZERO,
            eye_x: car_x - SEAT,
            car_x,
            height: EYE_HEIGHT,
            jolt: speed * tremor(moment.time),
            closing: speed,
            swerve: journey.sway(moment.lag) / speed.max(mps!(10)),
            yaw: Fixed::ZERO,
            zoom: Fixed::ONE,
            horizon: if screen.is_round() { fx!(0.6) } else { fx!(0.65) },
            aim: Metres::ZERO..Metres::ZERO,
            setback: Metres::ZERO,
            lift: Fraction::ONE,
            winding: Fixed::ONE,
            cost: Fixed::ZERO,
        }
    }

    #[inline(never)]
    pub fn of(shot: &Shot, screen: Screen, journey: &Journey<'_>, moment: &Moment<'_>) -> Self {
        let car = Self::in_the_car(screen, journey, moment);
        match shot.view {
            View::Auto | View::Road => car,
            View::Cabin => {
                let (aside, horizon, zoom) = match shot.seat {
                    Seat::Passenger => (-SEAT, fx!(0.47), fx!(1)),
                    Seat::Driver => (SEAT, fx!(0.42), fx!(1.2)),
                    Seat::Back => (Metres::ZERO, fx!(0.48), fx!(1.1)),
                };
                Self { seat: shot.seat, eye_x: car.car_x + aside, horizon, zoom, cost: fx!(300), ..car }
            }
            View::Bokeh => Self { horizon: fx!(0.55), zoom: fx!(1.7), cost: fx!(-2500), ..car },
            View::Rear => {
                let (gaze, closing, eye_x) = (Gaze::Behind, -car.closing, car.car_x);
                Self {
                    gaze,
                    turned: Turns::of(fx!(0.5)),
                    closing,
                    eye_x,
                    horizon: fx!(0.48),
                    zoom: fx!(1.3),
                    cost: fx!(300),
                    ..car
                }
            }
            View::Side => Self {
                gaze: Gaze::Aside { eye_x: car.eye_x + STEP_BACK },
                turned: Turns::of(fx!(-0.25)),
                winding: Fixed::ZERO,
                eye_x: Metres::ZERO,
                closing: MetresPerSecond::ZERO,
                height: SIDE_EYE_HEIGHT,
                horizon: fx!(0.58),
                zoom: fx!(0.68),
                lift: Fraction::ZERO,
                cost: fx!(-800),
                ..car
            },
            View::Trails | View::Telephoto => Self::standing(shot, car, Route::new(moment.options)),
        }
    }

    /// In `rider`, facing `heading`, on a road that is `level` above the ground.
    #[inline(never)]
    pub fn in_town(
        view: View,
        screen: Screen,
        rider: &Car,
        place: Odometer,
        heading: Turns,
        level: Metres,
        moment: &Moment<'_>,
    ) -> Self {
        let car = Self::of(&Shot::plain(view, place), screen, &Journey::NONE, moment);
        Self {
            // Its own axes turn with it, so only the weather needs to know that it looks aside.
            gaze: if view == View::Rear { Gaze::Aside { eye_x: Metres::ZERO } } else { car.gaze },
            turned: Turns(0) - heading,
            body: rider.body,
            switches: rider.switches,
            speed: rider.speed().abs(),
            place,
            eye_x: Metres::ZERO,
            car_x: Metres::ZERO,
            height: level + TOWN_EYE_HEIGHT,
            jolt: Metres::ZERO,
            closing: if car.gaze == Gaze::Ahead { rider.speed() } else { MetresPerSecond::ZERO },
            zoom: car.zoom * fx!(0.82),
            horizon: car.horizon + fx!(0.04),
            lift: Fraction::ZERO,
            winding: Fixed::ZERO,
            ..car
        }
    }

    fn standing(shot: &Shot, car: Self, route: Route) -> Self {
        let stand = |eye_x: Metres, height: Metres, zoom: Fixed, horizon: Fraction, aim: Range<Metres>| Self {
            place: shot.stand,
            ahead: shot.stand.metres_past(car.place),
            eye_x,
            car_x: eye_x,
            height,
            jolt: Metres::ZERO,
            closing: MetresPerSecond::ZERO,
            zoom,
            horizon,
            aim,
            cost: fx!(1500),
            ..car
        };
        let comes_to = |places: &[Place], within: Range<Metres>| {
            route.stretches(shot.stand, within).any(|stretch| places.contains(&stretch.place))
        };
        // The camera goes to where a hill's view would have begun.
        let come_down =
            |mount: Self| Self { place: shot.stand.plus(HILL_SETBACK), ahead: mount.ahead + HILL_SETBACK, ..mount };
        if shot.is_watching {
            let eye_x = lane_centre(1);
            let yaw = (lane_centre(0) - eye_x) / WATCHING_DISTANCE / 2;
            let aim = Metres::ZERO..WATCHING_DISTANCE;
            Self { yaw, lift: fx!(0.1), ..stand(eye_x, metres!(5.2), fx!(3.2), fx!(0.36), aim) }
        } else if shot.view == View::Trails && comes_to(&[Place::Tunnel], Metres::ZERO..metres!(60)) {
            stand(tunnel::AXIS, metres!(5), fx!(0.9), fx!(0.36), Metres::ZERO..metres!(200))
        } else if shot.view == View::Trails {
            Self {
                lift: fx!(0.2),
                winding: fx!(2.2),
                ..stand(metres!(-1), metres!(15), fx!(1.05), fx!(0.3), Metres::ZERO..metres!(640))
            }
        } else if comes_to(&[Place::Tunnel], Metres::ZERO..HILL_SETBACK * 2) {
            come_down(stand(tunnel::AXIS, metres!(5), fx!(2), fx!(0.38), Metres::ZERO..metres!(200)))
        } else if comes_to(&CROWDED, HILL_SETBACK..HILL_SETBACK * 2) {
            let mast = stand(metres!(-4), metres!(19), fx!(2.4), fx!(0.27), Metres::ZERO..metres!(500));
            come_down(Self { lift: fx!(0.25), ..mast })
        } else {
            let hill = stand(metres!(-4), metres!(56), fx!(3.7), fx!(0.22), HILL_SETBACK..metres!(1500));
            Self { setback: HILL_SETBACK, lift: fx!(0.04), winding: fx!(1.4), ..hill }
        }
    }

    pub fn is_standing(&self) -> bool {
        !self.aim.is_empty()
    }
}

/// How far the road lifts the eye, for each metre a second: a few millimetres at full speed.
fn tremor(time: Time) -> Seconds {
    let wobble = |seed, hertz| time.wander(seed, hertz) - fx!(0.5);
    seconds!(1) * (wobble(1, hertz!(1)) * 3 + wobble(2, hertz!(7))) / 3000
}
