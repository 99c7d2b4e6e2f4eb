//! An eye on its [`Mount`], and the road bending and climbing away from it.

use core::ops::Range;

use super::mount::Mount;
use crate::math::units::{InverseMetres, Metre, Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Odometer, Vec2, ramp, whole_root};
use crate::screen::Screen;
use crate::view::solids::Gaze;
use crate::world::route::Route;

/// Nothing is projected from nearer than this.
pub const NEAREST: Metres = metres!(1.25);
/// The road ahead is lifted by this gradient for each kilometre, up to [`LIFT_RANGE`], so that far traffic is more often in view.
const LIFT: Fixed = fx!(0.2);
const LIFT_RANGE: Metres = metres!(620);
/// From here on the road is drawn level, because the land climbs with it and would fill the sky.
const LEVEL_RANGE: Metres = metres!(1500);

const AIMING_SAMPLES: i32 = 8;
/// In radians. If the road swung further from where a stand is aimed, it would leave the picture.
const MOST_SWING: Fixed = fx!(0.36);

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

pub const fn slice_depth(index: usize) -> Metres {
    SLICE_UNIT.times((index * index) as i32)
}

#[inline(always)]
fn slice_at(depth: Metres) -> usize {
    let steps = (depth * const { InverseMetres::from_decimal(1.0 / 1.5) }).to_int();
    if cfg!(feature = "small-flash") {
        return (whole_root(steps as u32) as usize).min(SLICES - 1);
    }
    SLICE_AT.get(steps as usize).map_or(SLICES - 1, |&index| index.into())
}

/// Projects the road's coordinates: `x` to the right of the central reservation, depth ahead of
/// the eye, and height above the tarmac.
pub struct Camera<'a> {
    pub focal: Pixels,
    /// That of the passenger's eye. The sky and the weather are drawn with it through any lens.
    pub plain_focal: Pixels,
    /// Nothing is projected from nearer than this.
    pub nearest: Metres,
    pub height: Metres,
    /// Where the road would vanish if it ran straight on.
    pub vanishing: Vec2<Pixel>,
    pub handedness: i32,
    pub eye_x: Metres,
    /// The middle of the viewer's car.
    pub car_x: Metres,
    /// It counts up the way that the camera faces.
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
    pub fn new(Slices(slices): &'a mut Slices, screen: Screen, route: Route, mount: &Mount) -> Self {
        let plain_focal = pixels!(0.6) * screen.width() + pixels!(0.45) * screen.height();
        // A stand looks down, and on a long low screen would see only the horizon.
        let corner = screen.corner();
        let focal = if mount.is_standing() { plain_focal.min(corner.y * fx!(1.55)) } else { plain_focal } * mount.zoom;
        // How many metres the road goes on for each metre of depth.
        let facing = match mount.gaze {
            _ if mount.winding == Fixed::ZERO => 0,
            Gaze::Ahead => 1,
            Gaze::Behind => -1,
            Gaze::Aside { .. } => 0,
        };
        let handedness = if facing < 0 { -mount.handedness } else { mount.handedness };
        let course = route.course(mount.place);
        // A stand faces along the chord of the road that it is aimed at.
        let Range { start, end } = mount.aim;
        let samples = if mount.is_standing() { AIMING_SAMPLES } else { 1 };
        let aimed_at = (0..samples).map(|sample| start + (end - start) / samples * sample);
        let bearing = aimed_at.clone().map(|depth| course.bearing(depth)).sum::<Fixed>() / samples;
        let gradient = aimed_at.clone().map(|depth| course.gradient(depth)).sum::<Fixed>() / samples;
        let swing = aimed_at.map(|depth| course.bearing(depth).dist(bearing)).fold(MOST_SWING / 4, Ord::max);
        let winding = mount.winding.min(MOST_SWING / swing);

        let (mut offset, lift_per_km) = (Vec2::ZERO, LIFT * mount.lift);
        for (index, slice) in slices.iter_mut().enumerate() {
            let (near, far) = (slice_depth(index), slice_depth(index + 1));
            let middle = (near + far) / 2;
            let mut climb = Fixed::ZERO;
            if middle < LEVEL_RANGE {
                let lift = (middle.min(LIFT_RANGE) * lift_per_km).number() >> 10;
                climb = ((course.gradient(middle * facing) - gradient) * facing + lift)
                    * ramp(middle, LEVEL_RANGE, LIFT_RANGE);
            }
            let slope = Vec2::new((course.bearing(middle * facing) - bearing) * winding * (facing * handedness), climb);
            *slice = Slice { offset, slope, crest: Pixels::ZERO };
            offset += slope * (far - near);
        }

        // From a stand, nearer road would be too far below the screen for the rasteriser's numbers.
        let nearest = (mount.height * (focal / corner.y) * fx!(0.6)).max(NEAREST);
        let nearest = if mount.is_standing() { nearest } else { NEAREST };
        let eye = slices[slice_at(mount.aim.start)].offset + Vec2::new(Metres::ZERO, mount.height + mount.jolt);
        let (horizon, mut crest) = (corner.y * mount.horizon, pixels!(16_000));
        for (index, slice) in slices.iter_mut().enumerate() {
            slice.offset = slice.offset - eye;
            if slice_depth(index) >= nearest {
                crest = crest.min(horizon - slice.offset.y * (focal / slice_depth(index)));
            }
            slice.crest = crest;
        }

        // The head turns a little into a bend, and with the car as it changes lane.
        let (bend, swerve) = match facing == 0 || mount.is_standing() {
            true => (Fixed::ZERO, Fixed::ZERO),
            false => (course.bearing(metres!(80) * facing) - bearing, mount.swerve),
        };
        let yaw = match mount.setback > Metres::ZERO {
            true => focal * middle_of(slices, &mount.aim),
            false => focal * ((bend / 3 + swerve / 2) * facing + mount.yaw) * handedness,
        };
        Self {
            focal,
            plain_focal,
            nearest,
            height: mount.height,
            vanishing: Vec2::new(corner.x / 2 - yaw, horizon),
            handedness,
            eye_x: mount.eye_x,
            car_x: mount.car_x,
            odometer: if facing < 0 { mount.place.reversed() } else { mount.place },
            bearing: if facing == 0 { Fixed::ZERO } else { bearing * mount.handedness },
            gradient: if mount.is_standing() { Fixed::ZERO } else { gradient * facing },
            tilt: -(bend / 5 + swerve / 4) * handedness,
            edge_slope: (focal * fx!(0.7) / (corner.x / 2 + yaw.abs())).min(fx!(1.5)),
            widest: (focal.min(pixels!(1000)) * 6) / focal,
            slices,
        }
    }

    /// The plane at `depth`, which is taken to be at least [`Self::nearest`].
    #[inline(never)]
    pub fn plane(&self, depth: Metres) -> Plane {
        let depth = depth.max(self.nearest);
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
        (x.dist(self.eye_x) * self.edge_slope).max(self.nearest)
    }
}

/// The direction that is halfway across the road at these `depths`. A long lens that missed it would lose the road.
#[cold]
fn middle_of(slices: &[Slice; SLICES], depths: &Range<Metres>) -> Fixed {
    let aside = (slice_at(depths.start)..slice_at(depths.end)).map(|index| slices[index].offset.x / slice_depth(index));
    let [left, right] =
        aside.fold([Fixed::MAX, Fixed::MIN], |[left, right], aside| [left.min(aside), right.max(aside)]);
    (left + right) / 2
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

    /// The same, on ground that is `height` higher.
    pub fn raised(self, height: Metres) -> Self {
        Self { origin: Vec2::new(self.origin.x, self.row(height)), ..self }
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
