//! Models: lists of solid parts, as constant data. Every length here is in centimetres.

use super::bodies::Body;
use super::lamp::{Burn, Lamp};
use super::paint::{Paint, WHITE};
use crate::raster::{Lettering, Tint};
use crate::region::Word;

/// From least to most, along one axis.
pub type Span = [i16; 2];
/// Across the road, along it and up.
pub type Spot = [i16; 3];

const FLAT: Span = [0, 0];

/// Which way a camera looks. Most parts show either way, but one that would be lost edge on says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Outlook {
    /// Level, from the road.
    Elevation = 1,
    /// Down, from the air.
    Plan = 2,
}

/// Beside the bits of [`Outlook`]: a screen with only black and white.
pub const LINE_DRAWING: u8 = 4;

/// The shapes that a camera must be able to draw.
#[derive(Clone, Copy, Debug)]
pub enum Solid {
    /// It may be flat along any axis. With `bay`, which is the room for one window, its walls are glazed.
    Cuboid {
        spans: [Span; 3],
        bay: [u8; 2],
    },
    /// A flat shape that stands across the road. Its corners are across and up.
    Profile {
        corners: &'static [[i16; 2]],
        y: i16,
        rounding: u8,
    },
    /// A flat shape at any angle. With no corners, it goes through the prop's points.
    Face(&'static [Spot]),
    /// Its thickness stays the same at any scale.
    Rod {
        ends: [Spot; 2],
        thickness: i16,
    },
    /// Rods from each of the prop's points to the next.
    Wire {
        thickness: i16,
    },
    Round {
        body: &'static Body,
        centre: [i16; 2],
        radius: i16,
        heights: Span,
    },
    /// With a `spread`, there is one that far to either side.
    Lamp {
        lamp: &'static Lamp,
        at: Spot,
        spread: u8,
        shines_down: bool,
    },
    /// Light with no solid under it. `size` is half its width, and then its other measure.
    Light {
        kind: Light,
        tint: Tint,
        at: Spot,
        size: [i16; 2],
    },
    /// The prop's words, as large as fit in `room`.
    Words {
        middle: [i16; 2],
        room: [i16; 2],
        style: Lettering,
    },
    /// Likewise, one line that the prop's seed and the options decide.
    Wording {
        middle: [i16; 2],
        room: [i16; 2],
        word: &'static Word,
    },
    /// A flat shape on a sign. Its corners are in 64ths of `half`, which is in decimetres.
    Emblem {
        corners: &'static [[i8; 2]],
        middle: [i16; 2],
        half: [i8; 2],
    },
    /// A tunnel's lining, between two distances. The paint is that of its walls.
    Lining {
        y: Span,
        dado: &'static Paint,
    },
    /// A wall across the road with a tunnel's mouth in it.
    Portal {
        x: Span,
        height: i16,
    },
    /// The lorry that guards a closed lane, which the camera draws as it does the traffic.
    ArrowLorry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// In the air round something bright. Its other measure is half its height.
    Halo,
    /// Likewise, but broad: a flame, or steam.
    Haze,
    /// On the ground. Its other measure is half its length.
    Pool,
    /// From a lamp down to the ground, which is its other measure further across.
    Shaft,
    /// In water. Its other measure is its length.
    Reflection,
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub solid: Solid,
    pub paint: Paint,
    /// In steps of [`RANGE_STEP`], or [`ANY_RANGE`].
    range: u8,
    /// Bits of [`Outlook`], and [`LINE_DRAWING`].
    pub hidden_in: u8,
    pub burn: Burn,
    pub count: u8,
    /// Across and up, or along and then [`ALONG`].
    step: [i16; 2],
    /// Whether its mirror image across `x` is there too.
    pub is_paired: bool,
}

// There are over five hundred of them, so on a chip each byte costs half a kilobyte of flash.
const _: () = assert!(size_of::<usize>() > 4 || size_of::<Part>() == 32);

/// In metres.
const RANGE_STEP: u16 = 6;
const ANY_RANGE: u8 = u8::MAX;
const ALONG: i16 = i16::MIN;

#[derive(Debug)]
pub struct Model {
    /// From the back.
    pub parts: &'static [Part],
    pub bounds: [Span; 3],
    pub has_lights: bool,
}

const fn part(solid: Solid, paint: Paint) -> Part {
    Part { solid, paint, range: ANY_RANGE, hidden_in: 0, burn: Burn::Always, count: 1, step: [0; 2], is_paired: false }
}

pub const fn cuboid(x: Span, y: Span, z: Span, paint: Paint) -> Part {
    part(Solid::Cuboid { spans: [x, y, z], bay: [0; 2] }, paint)
}

/// A cuboid with a window in every `bay`, which is across and up in decimetres.
pub const fn glazed(x: Span, y: Span, z: Span, bay: [u8; 2], paint: Paint) -> Part {
    part(Solid::Cuboid { spans: [x, y, z], bay }, paint)
}

/// Upright, across the road.
pub const fn panel(x: Span, z: Span, paint: Paint) -> Part {
    cuboid(x, FLAT, z, paint)
}

/// Upright, along the road.
pub const fn wall(x: i16, y: Span, z: Span, paint: Paint) -> Part {
    cuboid([x, x], y, z, paint)
}

/// Level.
pub const fn slab(x: Span, y: Span, z: i16, paint: Paint) -> Part {
    cuboid(x, y, [z, z], paint)
}

pub const fn profile(y: i16, rounding: u8, corners: &'static [[i16; 2]], paint: Paint) -> Part {
    part(Solid::Profile { corners, y, rounding }, paint)
}

pub const fn face(corners: &'static [Spot], paint: Paint) -> Part {
    part(Solid::Face(corners), paint)
}

/// A face through the prop's points.
pub const fn sheet(paint: Paint) -> Part {
    face(&[], paint)
}

pub const fn rod(from: Spot, to: Spot, thickness: i16, paint: Paint) -> Part {
    part(Solid::Rod { ends: [from, to], thickness }, paint)
}

/// A rod across the road. Its ends are across and up.
pub const fn strut(from: [i16; 2], to: [i16; 2], thickness: i16, paint: Paint) -> Part {
    rod([from[0], 0, from[1]], [to[0], 0, to[1]], thickness, paint)
}

/// An upright rod.
pub const fn post(x: i16, z: Span, thickness: i16, paint: Paint) -> Part {
    strut([x, z[0]], [x, z[1]], thickness, paint)
}

pub const fn wire(thickness: i16, paint: Paint) -> Part {
    part(Solid::Wire { thickness }, paint)
}

/// `centre` is across and along.
pub const fn round(body: &'static Body, centre: [i16; 2], radius: i16, heights: Span, paint: Paint) -> Part {
    part(Solid::Round { body, centre, radius, heights }, paint)
}

/// It is lit at night.
pub const fn lamp(lamp: &'static Lamp, at: Spot) -> Part {
    part(Solid::Lamp { lamp, at, spread: 0, shines_down: false }, WHITE).burning(Burn::Night)
}

/// A lamp that lights the mist under it and shines in the road, or a pair of them.
pub const fn downlight(lamp: &'static Lamp, at: Spot, spread: u8) -> Part {
    part(Solid::Lamp { lamp, at, spread, shines_down: true }, WHITE).burning(Burn::Night)
}

/// It is lit at night, and `percent` as bright as its tint.
pub const fn light(kind: Light, tint: Tint, at: Spot, size: [i16; 2], percent: u8) -> Part {
    part(Solid::Light { kind, tint, at, size }, WHITE.faint(percent)).burning(Burn::Night).in_colour()
}

pub const fn words(middle: [i16; 2], room: [i16; 2], style: Lettering, paint: Paint) -> Part {
    part(Solid::Words { middle, room, style }, paint).in_elevation()
}

pub const fn wording(word: &'static Word, middle: [i16; 2], room: [i16; 2], paint: Paint) -> Part {
    part(Solid::Wording { middle, room, word }, paint).in_elevation()
}

/// `corners` are from −64 to 64. `size` goes in twenties, and a negative one turns it over.
pub const fn emblem(corners: &'static [[i8; 2]], middle: [i16; 2], size: [i16; 2], paint: Paint) -> Part {
    part(Solid::Emblem { corners, middle, half: [(size[0] / 20) as i8, (size[1] / 20) as i8] }, paint)
}

pub const fn lining(y: Span, walls: Paint, dado: &'static Paint) -> Part {
    part(Solid::Lining { y, dado }, walls).in_elevation()
}

pub const fn portal(x: Span, height: i16, paint: Paint) -> Part {
    part(Solid::Portal { x, height }, paint).in_elevation()
}

pub const ARROW_LORRY: Part = part(Solid::ArrowLorry, WHITE).in_elevation();

impl Part {
    /// It has faded away by this many metres.
    #[inline(always)]
    pub const fn range(&self) -> i32 {
        if self.range == ANY_RANGE { i32::MAX } else { self.range as i32 * RANGE_STEP as i32 }
    }

    /// The way from each of its copies to the next.
    pub const fn step(&self) -> Spot {
        match self.step {
            [along, ALONG] => [0, along, 0],
            [across, up] => [across, 0, up],
        }
    }

    /// Seen only from within so many metres.
    pub const fn within(self, range: u16) -> Self {
        assert!(range / RANGE_STEP < ANY_RANGE as u16);
        Self { range: (range / RANGE_STEP) as u8, ..self }
    }

    pub const fn in_plan(self) -> Self {
        Self { hidden_in: self.hidden_in | Outlook::Elevation as u8, ..self }
    }

    pub const fn in_elevation(self) -> Self {
        Self { hidden_in: self.hidden_in | Outlook::Plan as u8, ..self }
    }

    /// It would clutter a line drawing.
    pub const fn in_colour(self) -> Self {
        Self { hidden_in: self.hidden_in | LINE_DRAWING, ..self }
    }

    pub const fn burning(self, burn: Burn) -> Self {
        Self { burn, ..self }
    }

    /// In the prop's own tint.
    pub const fn tinted(self) -> Self {
        Self { paint: self.paint.own(), ..self }
    }

    /// The `step` is along the road, or in the plane across it.
    pub const fn repeated(self, count: u8, step: Spot) -> Self {
        let step = match step {
            [across, 0, up] => [across, up],
            [0, along, 0] => [along, ALONG],
            _ => panic!("it is both along the road and across it"),
        };
        Self { count, step, ..self }
    }

    /// A pair of beacons flash in turn.
    pub const fn paired(self) -> Self {
        Self { is_paired: true, ..self }
    }
}

pub const fn model(parts: &'static [Part]) -> Model {
    let (mut bounds, mut has_lights, mut index) = ([[i16::MAX, i16::MIN]; 3], false, 0);
    while index < parts.len() {
        has_lights |= parts[index].solid.is_light();
        let (part, own, mut axis) = (&parts[index], parts[index].solid.bounds(), 0);
        while axis < 3 {
            let shift = part.step()[axis] * (part.count as i16 - 1);
            let mut span = widened(widened(own[axis], own[axis][0] + shift), own[axis][1] + shift);
            if axis == 0 && part.is_paired {
                span = widened(widened(span, -span[0]), -span[1]);
            }
            bounds[axis] = widened(widened(bounds[axis], span[0]), span[1]);
            axis += 1;
        }
        index += 1;
    }
    Model { parts, bounds, has_lights }
}

impl Solid {
    pub const fn is_light(&self) -> bool {
        matches!(self, Self::Lamp { .. } | Self::Light { .. })
    }

    /// Those that go through a prop's points have their bounds from there.
    pub(super) const fn bounds(&self) -> [Span; 3] {
        const fn around([x, y, z]: Spot, [across, along, up]: Spot) -> [Span; 3] {
            [[x - across, x + across], [y - along, y + along], [z - up, z + up]]
        }
        const fn with([xs, ys, zs]: [Span; 3], [x, y, z]: Spot) -> [Span; 3] {
            [widened(xs, x), widened(ys, y), widened(zs, z)]
        }
        let (mut all, mut index) = ([[i16::MAX, i16::MIN]; 3], 0);
        match *self {
            Self::Cuboid { spans, .. } => spans,
            Self::Profile { corners, y, .. } => {
                while index < corners.len() {
                    (all, index) = (with(all, [corners[index][0], y, corners[index][1]]), index + 1);
                }
                all
            }
            Self::Face(corners @ [_, ..]) => {
                while index < corners.len() {
                    (all, index) = (with(all, corners[index]), index + 1);
                }
                all
            }
            Self::Rod { ends: [from, to], .. } => with(with(all, from), to),
            Self::Round { centre: [x, y], radius, heights, .. } => {
                [[x - radius, x + radius], [y - radius, y + radius], heights]
            }
            Self::Lamp { at, spread, .. } => around(at, [spread as i16, 0, 0]),
            Self::Light { kind: Light::Pool, at, size: [across, along], .. } => around(at, [across, along, 0]),
            Self::Light { at, size: [across, _], .. } => around(at, [across, 0, 0]),
            Self::Words { middle: [x, z], room: [width, _], .. }
            | Self::Wording { middle: [x, z], room: [width, _], .. } => around([x, 0, z], [width / 2, 0, 0]),
            Self::Emblem { middle: [x, z], half: [across, up], .. } => {
                around([x, 0, z], [across.abs() as i16 * 10, 0, up.abs() as i16 * 10])
            }
            Self::Lining { y, .. } => [[-1000, 1000], y, FLAT],
            Self::Portal { x, height } => [x, FLAT, [0, height]],
            Self::Face(_) | Self::Wire { .. } | Self::ArrowLorry => [FLAT; 3],
        }
    }
}

const fn widened([least, most]: Span, to: i16) -> Span {
    [if to < least { to } else { least }, if to > most { to } else { most }]
}
