//! The one set of solids: draws any [`Prop`] through any [`Camera`].

mod colours;
mod flat;
mod lettering;
mod lights;
#[cfg(feature = "detail")]
mod rooms;
mod round;

pub use flat::cut;
pub use round::{Slice, tiers};

use crate::math::units::{Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::raster::{Colour, Sketch, Tint};
use crate::scenery::lamp::{Burn, Lamp};
use crate::scenery::model::{LINE_DRAWING, Part, Solid, Spot};
use crate::scenery::{Conditions, Extent, Outlook, Point, Prop, Stage, trees};

/// Where a point appears, and how large things are there.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub at: Vec2<Pixel>,
    pub scale: PixelsPerMetre,
}

/// The light that falls on one prop, and the air between it and the eye. Colours are what white paint looks like.
#[derive(Clone, Copy, Debug, Default)]
pub struct Light {
    /// From the sky alone, and with the lamps nearby.
    pub sky: Colour,
    pub level: Colour,
    /// On a wall that faces back down the road, and on one that faces across it.
    pub walls: [Colour; 2],
    pub haze: Colour,
    /// How much the haze hides at `row`, and how much less for each row further down the screen.
    pub haziness: Fraction,
    pub thinning: Fixed,
    pub row: Pixels,
    /// How much of a lamp's light arrives, and how much of its halo shows.
    pub clarity: Fraction,
    pub halo: Fraction,
    pub snow_cover: Fraction,
}

/// What the solids need of a way of looking at the motorway.
pub trait Camera<'b> {
    fn sketch(&mut self) -> &mut Sketch<'b>;
    /// The point must be no nearer than [`Self::nearest`], and no higher than [`Self::ceiling`].
    fn project(&mut self, point: Point) -> Projection;
    /// Whether anything within `extent` may show. It is quickest if that is about to be projected at `y`.
    fn sees(&mut self, extent: &Extent, y: Metres) -> bool;
    /// Told of each prop before it is drawn, so that wet ground can mirror it.
    #[cfg(feature = "detail")]
    fn stand(&mut self, _: &Extent) {}
    /// Nearer than this, nothing shows that is between two `x` and above `z`.
    fn nearest(&self, x: [Metres; 2], z: Metres) -> Metres;
    /// Above this, what is `y` ahead is far off the screen.
    fn ceiling(&self, _y: Metres) -> Metres {
        Metres::MAX
    }
    /// Where the eye seems to be, to something `y` ahead. On a bend, that is not where it is.
    fn eye(&self, y: Metres) -> Point;
    fn light(&mut self, at: Point, towers: bool) -> Light;
    /// How much of the viewer's headlamps a reflector throws back.
    fn beam(&self, at: Point) -> Fraction;
    /// The road's surface, before haze.
    fn tarmac(&self, y: Metres) -> Colour;
    /// With a `spread`, there is a lamp that far to either side.
    fn lamp(&mut self, lamp: &Lamp, at: Point, spread: Metres, level: Fraction, shines_down: bool);
    /// Light on the ground, which reaches `size` across and along.
    fn pool(&mut self, at: Point, size: [Metres; 2], tint: Tint, gain: Fixed);
    fn arrow_lorry(&mut self, _at: Point, _opacity: Fraction) {}
}

/// Which way a camera faces. Its own `y` runs away from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gaze {
    Ahead,
    /// Its `x` is still the road's, so its picture must be mirrored.
    Behind,
    /// To the left, from `eye_x` across the road. Its `x` runs along the road.
    Aside {
        eye_x: Metres,
    },
}

impl Gaze {
    /// A step in the road's axes, in the camera's.
    #[inline(always)]
    fn turn(self, [x, y]: [Metres; 2]) -> [Metres; 2] {
        match self {
            Self::Ahead => [x, y],
            Self::Behind => [x, -y],
            Self::Aside { .. } => [y, -x],
        }
    }

    /// Likewise, a place.
    #[inline(always)]
    pub fn place(self, [x, y, z]: Point) -> Point {
        let [x, y] = self.turn([if let Self::Aside { eye_x } = self { x - eye_x } else { x }, y]);
        [x, y, z]
    }

    #[inline(never)]
    pub fn extent(self, &[x, y, z]: &Extent) -> Extent {
        let [a, b] = [0, 1].map(|end| self.place([x[end], y[end], z[end]]));
        [[a[0].min(b[0]), a[0].max(b[0])], [a[1].min(b[1]), a[1].max(b[1])], z]
    }
}

/// A prop that is no longer than this along the road, and further from it than this, is a cut-out.
const CUT_OUT: [i16; 2] = [300, 1700];

/// Draws the props of one plot.
pub struct Solids<'a, 'b> {
    pub camera: &'a mut dyn Camera<'b>,
    pub conditions: &'a Conditions<'a>,
    pub gaze: Gaze,
    /// How far things slide across the picture while the shutter is open.
    pub smear: Metres,
    /// How far off they seem, which decides the parts that are worth drawing.
    pub distance: Metres,
    pub opacity: Fraction,
    /// See [`Moment::detail`](super::Moment::detail).
    pub detail: Fraction,
}

/// One prop, being drawn.
struct Drawing<'a, 'b> {
    camera: &'a mut dyn Camera<'b>,
    conditions: &'a Conditions<'a>,
    prop: &'a Prop<'a>,
    gaze: Gaze,
    /// How its model is turned. That is as the rest of the world is, except that a cut-out always faces the camera.
    facing: Gaze,
    smear: Metres,
    /// Of its plot.
    y: Metres,
    distance: Metres,
    detail: Fraction,
    /// Of the copy of the part that is being drawn.
    origin: Point,
    scale: Point,
    opacity: Fraction,
    /// Worked out when a part first needs it. Lamps do not.
    light: Option<Light>,
    floodlight: [Colour; 2],
}

impl Stage for Solids<'_, '_> {
    #[inline(never)]
    fn add(&mut self, y: Metres, prop: &Prop<'_>, solidity: Fraction) {
        let (mut extent, mut origin) = (prop.extent(), [prop.at[0], prop.at[1] + y, prop.at[2]]);
        extent[1] = [extent[1][0] + y, extent[1][1] + y];
        let (gaze, mut facing) = (self.gaze, self.gaze);
        if gaze != Gaze::Ahead {
            (extent, origin) = (gaze.extent(&extent), gaze.place(origin));
            let [_, [front, back], _] = prop.model.bounds;
            let is_cut_out =
                prop.is_cut_out || back - front <= CUT_OUT[0] && prop.at[0].abs() > centimetres(CUT_OUT[1]);
            if is_cut_out && gaze != Gaze::Behind && prop.points.is_empty() {
                let half = (extent[1][1] - extent[1][0]) >> 1;
                (facing, extent[0]) = (Gaze::Ahead, [extent[0][0] - half, extent[0][1] + half]);
            }
        }
        let opacity = self.opacity.roughly_times(prop.opacity);
        if opacity <= Fraction::ZERO || !self.camera.sees(&extent, origin[1]) {
            return;
        }
        #[cfg(feature = "detail")]
        self.camera.stand(&extent);
        let (conditions, distance, detail) = (self.conditions, self.distance, self.detail);
        let (scale, floodlight) = (prop.scale, [Colour::BLACK; 2]);
        let camera = &mut *self.camera;
        let drawing = &mut Drawing {
            camera,
            conditions,
            prop,
            gaze,
            facing,
            smear: self.smear,
            y,
            distance,
            detail,
            origin,
            scale,
            opacity,
            light: None,
            floodlight,
        };
        let hidden = conditions.outlook as u8 | if conditions.is_line_drawing() { LINE_DRAWING } else { 0 };
        let faded = opacity.roughly_times(solidity);
        for (number, part) in prop.model.parts.iter().enumerate() {
            if part.hidden_in & hidden == 0 && distance.to_int() < part.range() {
                let opacity = if part.solid.is_light() { opacity } else { faded };
                if opacity > Fraction::ZERO {
                    drawing.part(part, number, &origin, opacity);
                }
            }
        }
    }

    fn shows(&mut self, extent: &Extent) -> bool {
        let extent = if self.gaze == Gaze::Ahead { extent } else { &self.gaze.extent(extent) };
        self.camera.sees(extent, (extent[1][0] + extent[1][1]) >> 1)
    }
}

impl Drawing<'_, '_> {
    /// Each of its copies, as faint as its distance and the hour make it.
    #[inline(never)]
    fn part(&mut self, part: &Part, number: usize, origin: &Point, mut opacity: Fraction) {
        let fades_from = part.range() - (part.range() >> 2);
        if self.distance.to_int() >= fades_from {
            let range = Metres::from_int(part.range());
            opacity = opacity.roughly_times(ramp(self.distance, range, Metres::from_int(fades_from)));
        }
        if part.paint.opacity != 100 {
            opacity = opacity.roughly_times(fx!(0.01) * i32::from(part.paint.opacity));
        }
        for mirror in 0..=i32::from(part.is_paired) {
            self.opacity = match part.burn {
                Burn::Always => opacity,
                Burn::InBeam => opacity.roughly_times((self.camera.beam(*origin) * 2).min(Fraction::ONE)),
                Burn::Winter => opacity.roughly_times(self.conditions.winter().max(self.prop.share)),
                Burn::Summer => opacity.roughly_times(Fraction::ONE - self.conditions.winter().max(self.prop.share)),
                Burn::Thinning if self.is_in_plan() => {
                    opacity.roughly_times(trees::thickness_with(self.detail, self.prop.share))
                }
                Burn::Thinning => {
                    opacity.roughly_times(trees::thickness_from(self.distance, self.detail, self.prop.share))
                }
                burn => opacity.roughly_times(burn.level(&self.conditions.lamps, self.prop.share + fx!(0.5) * mirror)),
            };
            self.scale[0] = if mirror == 0 { self.prop.scale[0] } else { -self.prop.scale[0] };
            self.origin = *origin;
            for copy in 0..if self.opacity > Fraction::ZERO { part.count } else { 0 } {
                if copy > 0 {
                    self.origin = self.place(part.step());
                }
                self.solid(part, number);
            }
        }
    }

    // Inlined, it would have every kind's fields read ahead of the loop over the copies.
    #[inline(never)]
    fn solid(&mut self, part: &Part, number: usize) {
        match part.solid {
            Solid::Cuboid { ref spans, bay } => self.cuboid(part, spans, bay),
            Solid::Profile { corners, y, rounding } => {
                self.face(part, &mut corners.iter().map(|&[x, z]| [x, y, z]), rounding)
            }
            Solid::Emblem { corners, middle, half } => {
                let along = |axis: usize, corner: &[i8; 2]| {
                    middle[axis] + ((i32::from(corner[axis]) * i32::from(half[axis]) * 5) >> 5) as i16
                };
                self.face(part, &mut corners.iter().map(|corner| [along(0, corner), 0, along(1, corner)]), 0)
            }
            Solid::Face(corners) => self.face(part, &mut corners.iter().copied(), 0),
            Solid::Rod { ends, thickness } => self.rod(part, [self.place(ends[0]), self.place(ends[1])], thickness),
            Solid::Wire { thickness } => self.prop.points.array_windows().for_each(|&[from, to]| {
                self.rod(part, [self.point(from), self.point(to)], thickness);
            }),
            Solid::Round { body, centre, radius, heights } => self.round(part, number, body, centre, radius, heights),
            Solid::Lamp { lamp, at, spread, shines_down } => {
                let lamp = if part.paint.is_own { &lamp.tinted(self.prop.tint) } else { lamp };
                self.camera.lamp(lamp, self.place(at), centimetres(spread.into()), self.opacity, shines_down);
            }
            Solid::Light { kind, tint, at, size } => {
                self.soft_light(kind, if part.paint.is_own { self.prop.tint } else { tint }, at, size)
            }
            // The rest face the oncoming viewer.
            _ if self.facing != Gaze::Ahead => {}
            Solid::Words { middle, room, style } => self.words(part, self.prop.words, middle, room, style),
            Solid::Wording { middle, room, word } => self.wording(part, word, middle, room),
            Solid::Lining { y, dado } => self.lining(part, y, dado),
            Solid::Portal { x, height } => self.portal(part, x, height),
            Solid::ArrowLorry => self.camera.arrow_lorry(self.origin, self.opacity),
        }
    }

    /// Where a spot of the model is.
    #[inline(never)]
    fn place(&self, [x, y, z]: Spot) -> Point {
        let [x, y] = self.facing.turn([self.scale[0] * i32::from(x), self.scale[1] * i32::from(y)]);
        [self.origin[0] + x, self.origin[1] + y, self.origin[2] + self.scale[2] * i32::from(z)]
    }

    /// Where one of the prop's own points is.
    fn point(&self, [x, y, z]: Point) -> Point {
        self.gaze.place([x, y + self.y, z])
    }

    fn at(&mut self, point: Point) -> Vec2<Pixel> {
        self.camera.project(point).at
    }

    fn is_in_plan(&self) -> bool {
        self.conditions.outlook == Outlook::Plan
    }
}

fn centimetres(length: i16) -> Metres {
    metres!(0.01) * i32::from(length)
}
