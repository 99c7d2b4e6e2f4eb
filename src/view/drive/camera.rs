//! The passenger's eye, and the road bending and climbing away from it.

use crate::math::{Fixed, Fraction, Metres, Odometer, Pixels, Time, Turns, Vec2, mul, noise, ramp, ratio};
use crate::screen::Screen;
use crate::view::{Journey, Moment};
use crate::world::road::Road;

pub const EYE_HEIGHT: Metres = fx!(1.55);
/// From the middle of the car to the passenger.
const SEAT: Metres = fx!(-0.3);
/// The road ahead is lifted by this gradient per kilometre, so that far traffic is more often in view.
const LIFT: Fixed = fx!(0.07);

/// Slice `n` starts `1.5 n²` metres ahead. Spaced like this, each is straight to a sixth of a pixel.
pub const SLICES: usize = 33;

/// The slice at each multiple of 1.5 m.
static SLICE_AT: [u8; (SLICES - 1) * (SLICES - 1)] = {
    let mut table = [0; (SLICES - 1) * (SLICES - 1)];
    let mut index = 0;
    while index < table.len() {
        table[index] = index.isqrt() as u8;
        index += 1;
    }
    table
};

/// A straight piece of road. Pairs are to the right, then up.
#[derive(Clone, Copy, Debug)]
struct Slice {
    offset: Vec2,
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
    fx!(1.5) * (index * index) as i32
}

/// Projects the road's coordinates: `x` to the right of the central reservation, depth ahead of
/// the eye, and height above the tarmac.
pub struct Camera<'a> {
    pub focal: Pixels,
    /// Where the road would vanish if it ran straight on.
    pub vanishing: Vec2,
    pub handedness: i32,
    pub eye_x: Metres,
    /// The middle of the viewer's car.
    pub car_x: Metres,
    pub place: Odometer,
    /// In radians, clockwise as the screen shows it.
    pub bearing: Fixed,
    pub gradient: Fixed,
    /// How far the far horizon leans, in pixels down per pixel across.
    pub tilt: Fixed,
    slices: &'a [Slice; SLICES],
}

/// An upright plane across the road.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub depth: Metres,
    pub scale: Pixels,
    /// [`Self::scale`], negative if the picture is mirrored.
    pub across: Pixels,
    /// The tarmac straight ahead of the eye.
    pub origin: Vec2,
    eye_x: Metres,
    /// How far a nearer crest covers it.
    sunk: Pixels,
}

/// A far lamp.
pub struct Glimpse {
    pub at: Vec2,
    pub scale: Pixels,
    /// How much of it is over the crest.
    pub shows: Fraction,
}

impl<'a> Camera<'a> {
    pub fn new(
        Slices(slices): &'a mut Slices,
        screen: Screen,
        road: &Road,
        journey: &Journey<'_>,
        moment: &Moment<'_>,
    ) -> Self {
        let focal = fx!(0.6) * screen.width() + fx!(0.45) * screen.height();
        let (viewer, place) = (journey.viewer, journey.place(moment.lag));
        let (car_x, handedness) = (moment.centre(viewer, viewer.speed().number()).x, moment.handedness());
        let course = road.from(place);
        let (bearing, gradient) = (course.bearing(Metres::ZERO), course.gradient(Metres::ZERO));

        // The head turns a little into a bend, and with the car as it changes lane.
        let bend = course.bearing(fx!(80)) - bearing;
        let swerve = ratio(viewer.sideways_speed().number(), viewer.speed().number().max(fx!(10)));
        let yaw = (bend / 3 + swerve / 2) * handedness;
        let horizon = mul(screen.extent().y, if screen.is_round() { fx!(0.52) } else { fx!(0.54) });
        let vanishing = Vec2::new(screen.extent().x / 2 - mul(yaw, focal), horizon);

        let rise = EYE_HEIGHT + mul(tremor(moment.time), viewer.speed().number());
        let (mut offset, mut crest) = (Vec2::new(Metres::ZERO, -rise), fx!(16_000));
        for (index, slice) in slices.iter_mut().enumerate() {
            let (near, far) = (slice_depth(index), slice_depth(index + 1));
            let middle = (near + far) / 2;
            let climb = course.gradient(middle) - gradient + mul(middle, LIFT) / 1024;
            let slope = Vec2::new((course.bearing(middle) - bearing) * handedness, climb);
            if index > 0 {
                crest = crest.min(horizon - mul(offset.y, ratio(focal, near)));
            }
            *slice = Slice { offset, slope, crest };
            offset += slope * (far - near);
        }
        let (bearing, tilt) = (bearing * handedness, -(bend / 5 + swerve / 4) * handedness);
        Self { focal, vanishing, handedness, eye_x: car_x + SEAT, car_x, place, bearing, gradient, tilt, slices }
    }

    /// The plane at `depth`, which is taken to be at least 1.25 m.
    #[inline(never)]
    pub fn plane(&self, depth: Metres) -> Plane {
        let depth = depth.max(fx!(1.25));
        let (slice, along) = self.slice_at(depth);
        let (offset, scale) = (slice.offset + slice.slope * along, self.scale_at(depth));
        let origin = Vec2::new(self.vanishing.x + mul(offset.x, scale), self.vanishing.y - mul(offset.y, scale));
        let sunk = (origin.y - slice.crest).max(Pixels::ZERO);
        Plane { depth, scale, across: scale * self.handedness, origin, eye_x: self.eye_x, sunk }
    }

    /// A lamp at `place`, which is across the road and up from it, where a metre is under two pixels.
    /// There are hundreds of these, and at that size single products are as good as [`Self::plane`]'s.
    #[inline(always)]
    pub fn glimpse(&self, depth: Metres, place: Vec2) -> Glimpse {
        let ((slice, along), scale) = (self.slice_at(depth), self.scale_at(depth));
        let gone = |slope: Fixed| Metres::from_bits((slope.to_bits() * (along.to_bits() >> 10)) >> 6);
        let pixels = |length: Metres| Pixels::from_bits(((length.to_bits() >> 10) * (scale.to_bits() >> 2)) >> 4);
        let right = slice.offset.x + gone(slice.slope.x) + (place.x - self.eye_x) * self.handedness;
        let (ground, above) = (self.vanishing.y - pixels(slice.offset.y + gone(slice.slope.y)), pixels(place.y));
        Glimpse {
            at: Vec2::new(self.vanishing.x + pixels(right), ground - above),
            scale,
            shows: over_crest(ground - slice.crest, above, scale),
        }
    }

    /// The slice that holds `depth`, and how far into it that is.
    #[inline(always)]
    fn slice_at(&self, depth: Metres) -> (&Slice, Metres) {
        let index =
            SLICE_AT.get(((depth.to_bits() as usize >> 15) * 21_846) >> 16).map_or(SLICES - 1, |&index| index.into());
        (&self.slices[index], depth - slice_depth(index))
    }

    /// One division, keeping more bits of the depth when it is small and more of the scale when that is.
    #[inline(always)]
    fn scale_at(&self, depth: Metres) -> Pixels {
        let shift = if depth < fx!(64) { 6 } else { 10 };
        let scale = (self.focal.to_bits() as u32 * 16) / (depth.to_bits() as u32 >> shift).max(1);
        Pixels::from_bits((scale << (12 - shift)) as i32)
    }

    /// The depth at which a metre is `scale` pixels, to a millimetre or a part in a thousand.
    pub fn depth_at(&self, scale: Pixels) -> Metres {
        Metres::from_bits(
            (((self.focal.to_bits() as u32 * 16) / (scale.to_bits().max(16_384) as u32 >> 5)) << 7) as i32,
        )
    }

    /// The highest that the road reaches on the screen.
    pub fn summit(&self) -> Pixels {
        self.slices[SLICES - 1].crest
    }

    /// Nearer than this, what is `x` across the road is off the side of the screen.
    pub fn nearest_seen(&self, x: Metres) -> Metres {
        mul(x.dist(self.eye_x), fx!(0.8))
    }

    /// The direction of the left edge of the screen, and the turn from one column to the next.
    pub fn panorama(&self) -> (Turns, Turns) {
        let per_column = Turns(Turns::from_radians(Fixed::ONE).0 / self.focal.to_num::<u32>());
        let back = (per_column.0 >> 8).wrapping_mul((self.vanishing.x.to_bits() >> 8) as u32);
        (Turns::from_radians(self.bearing) - Turns(back), per_column)
    }
}

/// How far the road lifts the eye, per metre a second: a few millimetres at full speed.
fn tremor(time: Time) -> Fixed {
    let wobble = |seed, hertz: u64| noise(seed, time.to_bits().wrapping_mul(hertz)) - fx!(0.5);
    (wobble(1, 1) * 3 + wobble(2, 7)) / 3000
}

impl Plane {
    /// Far off the screen, `x` is cut short before it can overflow.
    #[inline(never)]
    pub fn at(&self, x: Metres, height: Metres) -> Vec2 {
        let most = if self.scale > fx!(128) { fx!(16) } else { fx!(128) };
        Vec2::new(self.origin.x + mul((x - self.eye_x).clamp(-most, most), self.across), self.row(height))
    }

    #[inline]
    pub fn row(&self, height: Metres) -> Pixels {
        self.origin.y - mul(height, self.scale)
    }

    /// Its tarmac, or the crest that hides that.
    pub fn skyline(&self) -> Pixels {
        self.origin.y - self.sunk
    }

    /// The first row of it that a crest hides.
    pub fn hidden_from_row(&self) -> i32 {
        if self.sunk > Pixels::ZERO { self.skyline().ceil().to_num() } else { i32::MAX }
    }

    /// How much of a lamp at `height` shows over the crest.
    #[inline(never)]
    pub fn shows(&self, height: Metres) -> Fraction {
        if self.sunk == Pixels::ZERO {
            Fraction::ONE
        } else {
            over_crest(self.sunk, mul(height, self.scale), self.scale)
        }
    }
}

/// The share of a lamp that shows, if it is `above` ground that a crest covers by `sunk`.
#[inline(always)]
fn over_crest(sunk: Pixels, above: Pixels, scale: Pixels) -> Fraction {
    let soft: Pixels = scale >> 2;
    let clear = (above - soft).max(Pixels::ZERO);
    if sunk <= clear { Fraction::ONE } else { ramp(sunk, above + soft + fx!(0.3), clear) }
}
