//! The passenger's eye, and the road bending and climbing away from it.

use crate::math::units::{InverseMetres, Metre, Metres, Pixel, Pixels, PixelsPerMetre, Seconds};
use crate::math::{Fixed, Fraction, Odometer, Time, Vec2, ramp};
use crate::screen::Screen;
use crate::view::{Journey, Moment};
use crate::world::route::Route;

pub const EYE_HEIGHT: Metres = metres!(1.55);
/// Nothing is projected from nearer than this.
pub const NEAREST: Metres = metres!(1.25);
/// From the middle of the car to the passenger.
const SEAT: Metres = metres!(-0.3);
/// The road ahead is lifted by this gradient for each kilometre, up to [`LIFT_RANGE`], so that far traffic is more often in view.
const LIFT: Fixed = fx!(0.2);
const LIFT_RANGE: Metres = metres!(620);
/// From here on the road is drawn level, because the land climbs with it and would fill the sky.
const LEVEL_RANGE: Metres = metres!(1500);

/// Slice `n` starts `1.5 n²` metres ahead. Spaced like this, each is straight to a sixth of a pixel.
pub const SLICES: usize = 46;
const SLICE_UNIT: Metres = metres!(1.5);

/// The slice at each multiple of [`SLICE_UNIT`].
static SLICE_AT: [u8; (SLICES - 1) * (SLICES - 1)] = table!(|index| index.isqrt() as u8);

/// A straight piece of road. Pairs are to the right, then up.
#[derive(Clone, Copy, Debug)]
struct Slice {
    offset: Vec2<Metre>,
    slope: Vec2,
    /// The highest that the road has reached on the screen so far.
    crest: Pixels,
}

/// Room for the road ahead. A [`Camera`] borrows it, since each move of one would take as much stack again.
pub struct Slices([Slice; SLICES]);

impl Slices {
    pub const EMPTY: Self = Self([Slice { offset: Vec2::ZERO, slope: Vec2::ZERO, crest: Pixels::ZERO }; SLICES]);
}

pub fn slice_depth(index: usize) -> Metres {
    SLICE_UNIT * (index * index) as i32
}

#[inline(always)]
fn slice_at(depth: Metres) -> usize {
    let steps = (depth * const { InverseMetres::from_decimal(1.0 / 1.5) }).to_int();
    if cfg!(feature = "small-flash") {
        return (steps as usize).isqrt().min(SLICES - 1);
    }
    SLICE_AT.get(steps as usize).map_or(SLICES - 1, |&index| index.into())
}

/// Projects the road's coordinates: `x` to the right of the central reservation, depth ahead of
/// the eye, and height above the tarmac.
pub struct Camera<'a> {
    pub focal: Pixels,
    /// Where the road would vanish if it ran straight on.
    pub vanishing: Vec2<Pixel>,
    pub handedness: i32,
    pub eye_x: Metres,
    /// The middle of the viewer's car.
    pub car_x: Metres,
    pub odometer: Odometer,
    /// In radians, clockwise as the screen shows it.
    pub bearing: Fixed,
    pub gradient: Fixed,
    /// How far the far horizon leans, in pixels down per pixel across.
    pub tilt: Fixed,
    /// Metres ahead for each metre aside, along a line that is safely off the side of the screen.
    edge_slope: Fixed,
    /// Metres aside for each metre ahead, along a line beyond which the rasteriser's numbers run out.
    widest: Fixed,
    slices: &'a [Slice; SLICES],
}

/// An upright plane across the road.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub depth: Metres,
    pub scale: PixelsPerMetre,
    /// [`Self::scale`], negative if the picture is mirrored.
    pub across: PixelsPerMetre,
    /// The tarmac straight ahead of the eye.
    pub origin: Vec2<Pixel>,
    /// Anything further than this from [`Self::origin`] is far off the screen, and is brought in.
    pub reach: Metres,
    eye_x: Metres,
    /// How far a nearer crest covers it.
    sunk: Pixels,
}

impl<'a> Camera<'a> {
    #[inline(never)]
    pub fn new(
        Slices(slices): &'a mut Slices,
        screen: Screen,
        route: Route,
        journey: &Journey<'_>,
        moment: &Moment<'_>,
    ) -> Self {
        let focal = pixels!(0.6) * screen.width() + pixels!(0.45) * screen.height();
        let viewer = journey.viewer;
        let handedness = moment.handedness();
        let odometer = journey.odometer(moment.lag);
        let course = route.course(odometer);
        let bearing = course.bearing(Metres::ZERO);
        let gradient = course.gradient(Metres::ZERO);

        // The head turns a little into a bend, and with the car as it changes lane.
        let bend = course.bearing(metres!(80)) - bearing;
        let swerve = viewer.sideways_speed() / viewer.speed().max(mps!(10));
        let yaw = focal * (bend / 3 + swerve / 2) * handedness;
        let horizon = screen.corner().y * if screen.is_round() { fx!(0.52) } else { fx!(0.54) };

        let mut offset = Vec2::new(Metres::ZERO, -EYE_HEIGHT - viewer.speed() * tremor(moment.time));
        let mut crest = pixels!(16_000);
        for (index, slice) in slices.iter_mut().enumerate() {
            let (near, far) = (slice_depth(index), slice_depth(index + 1));
            let middle = (near + far) / 2;
            let lift = middle.min(LIFT_RANGE) * LIFT / metres!(1024);
            let climb = (course.gradient(middle) - gradient + lift) * ramp(middle, LEVEL_RANGE, LIFT_RANGE);
            let slope = Vec2::new((course.bearing(middle) - bearing) * handedness, climb);
            if index > 0 {
                crest = crest.min(horizon - offset.y * (focal / near));
            }
            *slice = Slice { offset, slope, crest };
            offset += slope * (far - near);
        }

        let car_x = viewer.centre(moment.lag, viewer.speed()).x;
        Self {
            focal,
            vanishing: Vec2::new(screen.corner().x / 2 - yaw, horizon),
            handedness,
            eye_x: car_x + SEAT,
            car_x,
            odometer,
            bearing: bearing * handedness,
            gradient,
            tilt: -(bend / 5 + swerve / 4) * handedness,
            edge_slope: (focal * fx!(0.7) / (screen.corner().x / 2 + yaw.abs())).min(fx!(1.5)),
            widest: (focal * 6).min(pixels!(6000)) / focal,
            slices,
        }
    }

    /// The plane at `depth`, which is taken to be at least [`NEAREST`].
    #[inline(never)]
    pub fn plane(&self, depth: Metres) -> Plane {
        let depth = depth.max(NEAREST);
        let index = slice_at(depth);
        let slice = &self.slices[index];
        let offset = slice.offset + slice.slope * (depth - slice_depth(index));
        let scale = self.focal / depth;
        let origin = Vec2::new(self.vanishing.x + offset.x * scale, self.vanishing.y - offset.y * scale);
        Plane {
            depth,
            scale,
            across: scale * self.handedness,
            origin,
            reach: self.reach(depth),
            eye_x: self.eye_x,
            sunk: (origin.y - slice.crest).max(Pixels::ZERO),
        }
    }

    /// See [`Plane::reach`].
    #[inline(always)]
    pub fn reach(&self, depth: Metres) -> Metres {
        depth.min(metres!(2000)) * self.widest
    }

    /// Which line along the road points straight at the eye, from `depth`.
    pub fn apparent_eye_x(&self, depth: Metres) -> Metres {
        let index = slice_at(depth);
        let slice = &self.slices[index];
        self.eye_x + (slice_depth(index) * slice.slope.x - slice.offset.x) * self.handedness
    }

    /// The depth at which things have this `scale`.
    pub fn depth_at(&self, scale: PixelsPerMetre) -> Metres {
        self.focal / scale
    }

    /// The highest that the road reaches on the screen.
    pub fn summit(&self) -> Pixels {
        self.slices[SLICES - 1].crest
    }

    /// Nearer than this, what is `x` across the road is off the side of the screen.
    pub fn nearest_seen(&self, x: Metres) -> Metres {
        (x.dist(self.eye_x) * self.edge_slope).max(NEAREST)
    }
}

/// How far the road lifts the eye, for each metre a second: a few millimetres at full speed.
fn tremor(time: Time) -> Seconds {
    let wobble = |seed, hertz| time.wander(seed, hertz) - fx!(0.5);
    seconds!(1) * (wobble(1, hertz!(1)) * 3 + wobble(2, hertz!(7))) / 3000
}

impl Plane {
    #[inline(never)]
    pub fn at(&self, x: Metres, height: Metres) -> Vec2<Pixel> {
        let aside = (x - self.eye_x).max(-self.reach).min(self.reach);
        Vec2::new(self.origin.x + aside * self.across, self.row(height))
    }

    #[inline]
    pub fn row(&self, height: Metres) -> Pixels {
        self.origin.y - height.min(self.reach) * self.scale
    }

    /// Its tarmac, or the crest that hides that.
    pub fn skyline(&self) -> Pixels {
        self.origin.y - self.sunk
    }

    /// The first row of it that a crest hides.
    pub fn hidden_from_row(&self) -> i32 {
        if self.sunk > Pixels::ZERO { self.skyline().ceil().to_int() } else { i32::MAX }
    }

    /// How much of a lamp at `height` shows over the crest.
    #[inline(never)]
    pub fn shows(&self, height: Metres) -> Fraction {
        if self.sunk == Pixels::ZERO {
            return Fraction::ONE;
        }
        let above = height.min(self.reach) * self.scale;
        let soft = self.scale * metres!(0.25);
        let clear = (above - soft).max(Pixels::ZERO);
        if self.sunk <= clear { Fraction::ONE } else { ramp(self.sunk, above + soft + pixels!(0.3), clear) }
    }
}
