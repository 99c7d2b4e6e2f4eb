//! The few shapes that all scenery is made of. They lie square with the road, which makes them cheap:
//! a line across it is one row of the screen at one scale.

use super::Overhead;
use crate::math::units::{Hertz, Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash};
use crate::raster::{Colour, Cutout, Oval, Profile, Tint};
use crate::view::above::footprint::Footprint;
use crate::view::above::lighting::SHADOW;
use crate::world::route::Stretch;

/// `x`, `y` and height.
pub type Point = [Metres; 3];

/// A tree's crown: a circle with a ragged edge.
static CROWNS: [Cutout; 2] = [ragged(0x9d3a_71c5), ragged(0x4be8_26f3)];

const fn ragged(seed: u32) -> Cutout {
    Cutout(table!(|level| {
        let [left, right] = crate::raster::ELLIPSE.0[level];
        // Each side is drawn in by a cusp between one lobe and the next.
        let inset = [lobe(seed, level), lobe(!seed, level + 3)];
        let width = (right - left) as u32;
        [left + (inset[0] * width / 256) as u8, right - (inset[1] * width / 256) as u8]
    }))
}

const fn lobe(seed: u32, level: usize) -> u32 {
    [26, 9, 1, 0, 3, 12][level % 6] + (hash(seed, level as u32 / 6) >> 28)
}

/// `middle` less and plus `half`.
pub fn about(middle: Metres, half: Metres) -> [Metres; 2] {
    [middle - half, middle + half]
}

/// A level line across the road, as it falls on the screen.
#[derive(Clone, Copy)]
pub struct Crossline {
    middle: Vec2<Pixel>,
    pub scale: PixelsPerMetre,
    /// [`Self::scale`], or its negative in a mirrored picture.
    across: PixelsPerMetre,
}

impl Crossline {
    #[inline(never)]
    pub fn at(&self, x: Metres) -> Vec2<Pixel> {
        // Far off the screen, `x` is cut short before it can overflow.
        let most = if self.scale > pixels_per_metre!(100) { metres!(60) } else { metres!(250) };
        Vec2::new(self.middle.x + x.clamp(-most, most) * self.across, self.middle.y)
    }

    /// Most of a pixel up the screen, so that no seam shows with what lies beyond.
    pub fn lapped(self) -> Self {
        Self { middle: Vec2::new(self.middle.x, self.middle.y - pixels!(0.7)), ..self }
    }
}

/// A box, and what it is painted and lit with besides the sky.
#[derive(Clone, Copy)]
pub struct Cuboid {
    /// Each from least to most.
    pub x: [Metres; 2],
    pub y: [Metres; 2],
    pub heights: [Metres; 2],
    pub walls: Colour,
    pub roof: Colour,
    pub light: Colour,
}

impl Cuboid {
    /// On the ground, and all of one colour.
    pub fn plain(x: [Metres; 2], y: [Metres; 2], height: Metres, paint: Colour, light: Colour) -> Self {
        let x = [x[0].min(x[1]), x[0].max(x[1])];
        Self { x, y, heights: [Metres::ZERO, height], walls: paint, roof: paint, light }
    }
}

/// The foot and top of a wall's one side, and the top and foot of its other.
pub type Wall = [Vec2<Pixel>; 4];

impl Overhead<'_, '_> {
    #[inline(never)]
    pub fn crossline(&self, y: Metres, height: Metres) -> Crossline {
        let camera = &self.air.camera;
        // Any further behind would be under the camera, and too far down a large screen to count.
        let y = y.max(self.seen.start - metres!(45));
        let offset = self.at(Metres::ZERO, y) - camera.target;
        let handedness = self.air.moment.handedness();
        let seen = camera.project_located(Vec2::new(offset.x * handedness, offset.y), height);
        Crossline { middle: seen.at, scale: seen.scale, across: seen.scale * handedness }
    }

    /// How level `paint` looks under the sky and some other `light`. Snow settles on it.
    #[inline(never)]
    pub fn lit(&self, paint: Colour, light: Colour) -> Colour {
        self.air.lighting.snowed(paint, fx!(0.8)).under(self.air.lighting.level + light)
    }

    /// `light` as it burns at this hour.
    pub fn by_night(&self, light: Colour) -> Colour {
        light.times(self.air.lamps.level)
    }

    /// Between two lines across the road, from one `x` to another.
    #[inline(never)]
    pub fn band(&mut self, [near, far]: &[Crossline; 2], x: [Metres; 2], colour: Colour) {
        if !self.air.one_bit {
            self.air.hazy_quad(&[near.at(x[0]), far.at(x[0]), far.at(x[1]), near.at(x[1])], colour);
        }
    }

    /// A level rectangle of any size, cut to the picture.
    #[inline(never)]
    pub fn slab(&mut self, x: [Metres; 2], y: [Metres; 2], height: Metres, colour: Colour) {
        let (near, far) = (y[0].max(self.seen.start - height), y[1].min(self.seen.end));
        if near < far {
            let x = x.map(|x| x.clamp(-self.reach, self.reach));
            self.band(&[self.crossline(near, height), self.crossline(far, height).lapped()], x, colour);
        }
    }

    /// Covers all the ground of a stretch. Once that fills the picture it becomes the backdrop, which costs nothing.
    #[inline(never)]
    pub fn carpet(&mut self, stretch: &Stretch, colour: Colour) {
        if stretch.held || stretch.start < self.seen.start && stretch.end > self.seen.end {
            self.air.land(colour);
        } else {
            self.slab(about(Metres::ZERO, self.reach), [stretch.start, stretch.end], Metres::ZERO, colour);
        }
    }

    /// A cable, a pipe or a hedge. It is a thin white line on a one-bit screen.
    #[inline(never)]
    pub fn rod(&mut self, from: Point, to: Point, width: Metres, colour: Colour) {
        let ends = [self.crossline(from[1], from[2]), self.crossline(to[1], to[2])];
        self.stroke(ends[0].at(from[0]), ends[1].at(to[0]), width * ends[0].scale, colour);
    }

    #[inline(never)]
    pub fn stroke(&mut self, from: Vec2<Pixel>, to: Vec2<Pixel>, width: Pixels, colour: Colour) {
        if self.air.one_bit {
            return self.air.trace(&[from, to]);
        }
        let colour = self.air.hazed(colour, self.air.haziness((from.y + to.y) >> 1));
        self.air.sketch.line(from, to, width, colour, Fraction::ONE);
    }

    /// A level circle.
    #[inline(never)]
    pub fn round(&mut self, [x, y, height]: Point, radius: Metres, colours: [Colour; 2]) {
        self.blob(&crate::raster::ELLIPSE, &self.crossline(y, height), x, radius, colours);
    }

    #[inline(never)]
    fn blob(&mut self, outline: &'static Cutout, line: &Crossline, x: Metres, radius: Metres, colours: [Colour; 2]) {
        if self.air.one_bit {
            return;
        }
        let (centre, haziness) = (line.at(x), self.air.haziness(line.middle.y));
        let radii = Vec2::new(radius * line.across, radius.abs() * line.scale * fx!(0.92));
        let colours = [self.air.hazed(colours[0], haziness), self.air.hazed(colours[1], haziness)];
        self.air.sketch.silhouette(outline, centre - radii, centre + radii, colours, Fraction::ONE);
    }

    /// A dark crown with a brighter head. `bits` choose its outline.
    #[inline(never)]
    pub fn tree(&mut self, x: Metres, y: Metres, radius: Metres, bits: u32, leaves: Colour, light: Colour) {
        if !self.sees_box(about(x, radius), about(y, radius), radius * 3) {
            return;
        }
        let [crown, head] = [radius, radius * 7 / 4].map(|height| self.crossline(y, height * self.headroom));
        if self.air.one_bit {
            return self.air.sketch.light(head.at(x), pixels!(1), Vec2::ZERO, Tint::White, fx!(1.5));
        }
        let lighting = &self.air.lighting;
        let shade = lighting.snowed(leaves, fx!(0.12)).under(lighting.level + light);
        let top = lighting.snowed(leaves, fx!(0.7)).under(lighting.level + light.times(fx!(0.6)));
        let mirror = if bits & 2 == 0 { 1 } else { -1 };
        self.blob(
            &CROWNS[bits as usize & 1],
            &crown,
            x,
            radius * mirror,
            [shade.times(fx!(0.66)), shade.times(fx!(0.36))],
        );
        self.blob(&CROWNS[!bits as usize & 1], &head, x, radius * fx!(0.64) * mirror, [top, top.times(fx!(0.62))]);
    }

    /// A tree that stands alone, and so has a shadow of its own.
    #[inline(never)]
    pub fn lone_tree(&mut self, x: Metres, y: Metres, radius: Metres, bits: u32, leaves: Colour, light: Colour) {
        let strength = self.air.lighting.shadow_strength;
        if strength > Fraction::ZERO && !self.air.one_bit {
            let cast = self.air.lighting.shadow * radius;
            let line = self.crossline(y + cast.y, Metres::ZERO);
            let (centre, size) = (line.at(x + cast.x), radius * line.scale);
            let radii = Vec2::new(size, size);
            self.air.sketch.silhouette(&CROWNS[0], centre - radii, centre + radii, [SHADOW; 2], strength);
        }
        self.tree(x, y, radius, bits, leaves, light);
    }

    /// Draws it, and returns the walls that show.
    #[inline(never)]
    pub fn cuboid(&mut self, solid: &Cuboid) -> [Option<Wall>; 2] {
        let Cuboid { x, y, heights: [foot, top], .. } = *solid;
        if !self.sees_box(x, y, top) {
            return [None; 2];
        }
        let low = [self.crossline(y[0], foot), self.crossline(y[1], foot)];
        let high = [self.crossline(y[0], top), self.crossline(y[1], top)];
        let eye = self.air.camera.nadir - self.at(Metres::ZERO, y[0]);
        let front =
            (eye.y < Metres::ZERO).then(|| [low[0].at(x[0]), high[0].at(x[0]), high[0].at(x[1]), low[0].at(x[1])]);
        let facing = if eye.x < x[0] { Some((x[0], fx!(-1))) } else { (eye.x > x[1]).then_some((x[1], fx!(1))) };
        let side = facing.map(|(x, _)| [low[0].at(x), high[0].at(x), high[1].at(x), low[1].at(x)]);

        // Fog lies low, so a tall thing stands out of it.
        let haziness = self.air.haziness(low[0].middle.y);
        let aloft = haziness * (Fixed::ONE - top / metres!(100));
        let outward = [Vec2::new(fx!(0), fx!(-1)), Vec2::new(facing.map_or(fx!(0), |it| it.1), fx!(0))];
        for (wall, outward) in [front, side].into_iter().zip(outward) {
            let Some(wall) = wall else { continue };
            let sky = self.air.lighting.on_wall(outward);
            let upper = self.air.hazed(solid.walls.under(sky + solid.light.times(fx!(0.25))), aloft);
            let lower = self.air.hazed(solid.walls.under(sky + solid.light.times(fx!(0.8))), haziness);
            self.air.solid(&wall, if self.air.one_bit { [Colour::BLACK; 2] } else { [upper, lower] });
        }
        let roof = self.lit(solid.roof, solid.light.times(Fixed::ONE - top / metres!(24)));
        self.air.roof_face([high[0].at(x[0]), high[1].at(x[0]), high[1].at(x[1]), high[0].at(x[1])], roof, aloft);
        [front, side]
    }

    /// The shadow that the sun gives a box.
    #[inline(never)]
    pub fn shadow(&mut self, solid: &Cuboid) {
        let Cuboid { x, y, heights, .. } = *solid;
        let (centre, half) =
            (self.at((x[0] + x[1]) >> 1, (y[0] + y[1]) >> 1), Vec2::new((x[1] - x[0]) >> 1, (y[1] - y[0]) >> 1));
        self.air.shadow(&Footprint { centre, along: Vec2::new(fx!(1), fx!(0)), half }, heights[1]);
    }

    /// An upright cylinder.
    #[inline(never)]
    pub fn drum(&mut self, [x, y, height]: Point, radius: Metres, paint: Colour, light: Colour) {
        if !self.sees_box(about(x, radius), about(y, radius), height + radius) {
            return;
        }
        let [foot, top] = [Metres::ZERO, height].map(|height| self.crossline(y, height));
        let wall = paint.under(self.air.lighting.level.times(fx!(0.55)) + light.times(fx!(0.9)));
        let lid = self.lit(paint, light.times(fx!(0.45)));
        let lean = top.at(x) - foot.at(x);
        let sideways = Vec2::towards(lean.heading() + Turns::QUARTER) * radius;
        let [low, high] =
            [foot, top].map(|line| Vec2::new(sideways.x * line.scale, sideways.y * line.scale * fx!(0.92)));
        if self.air.one_bit {
            let size = radius * top.scale;
            return self.air.sketch.glow(Oval::round(top.at(x), size), Profile::Ring, Tint::White, fx!(2));
        }
        self.blob(&crate::raster::ELLIPSE, &foot, x, radius, [wall; 2]);
        self.air.hazy_quad(&[foot.at(x) + low, top.at(x) + high, top.at(x) - high, foot.at(x) - low], wall);
        // A highlight down the side makes it round.
        let sheen = self.air.hazed(wall + wall.times(fx!(0.45)), self.air.haziness(foot.middle.y));
        let [from, to] = [foot.at(x) + low * fx!(0.35), top.at(x) + high * fx!(0.35)];
        self.air.sketch.line(
            from,
            to,
            radius * foot.scale / 2,
            sheen,
            Fraction::from_int((height > radius * 3).into()),
        );
        self.blob(&crate::raster::ELLIPSE, &top, x, radius, [lid, lid.times(fx!(0.75))]);
    }

    /// A lamp with a halo, whose core has this `radius`.
    #[inline(never)]
    pub fn lamp(&mut self, [x, y, height]: Point, radius: Metres, tint: Tint, level: Fraction) {
        if level > Fraction::ZERO && self.sees_box(about(x, radius * 9), about(y, radius * 9), height * 2) {
            let seen = self.air.camera.project(self.at(x, y), height);
            self.air.lamp(seen, radius, tint, level);
        }
    }

    /// A lamp too small for a halo.
    #[inline(never)]
    pub fn dot(&mut self, line: &Crossline, x: Metres, tint: Tint, level: Fraction) {
        if level > Fraction::ZERO {
            let gain = level * self.air.clarity(line.middle.y) * 2;
            self.air.sketch.light(line.at(x), pixels!(0.3) + metres!(0.25) * line.scale, Vec2::ZERO, tint, gain);
        }
    }

    /// Light on the ground.
    pub fn pool(&mut self, x: Metres, y: Metres, radius: Metres, tint: Tint, gain: Fixed) {
        self.air.pool(self.at(x, y), radius, tint, gain);
    }

    /// 1 for the first `share` of each flash, which starts `offset` into a cycle. It is steady on a calm journey.
    pub fn flashing(&self, rate: Hertz, offset: Fraction, share: Fraction) -> Fraction {
        let phase = (self.air.lamps.time.phase(rate) - Turns::of(offset)).fraction();
        if self.air.lamps.calm { fx!(0.7) } else { Fraction::from_int((phase < share).into()) }
    }
}
