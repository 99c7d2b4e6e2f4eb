//! Vehicles as solid things: their faces projected, and lit by the sky, the street and our beam.

use super::models::{Face, Facing, Finish, faces};
use super::{Detail, Placed};
use crate::math::units::{Metres, Pixel, PixelsPerMetre};
use crate::math::{Fraction, Vec2, ramp};
use crate::raster::Colour;
use crate::view::ambience::paint;
use crate::view::drive::Drive;
use crate::view::drive::camera::{EYE_HEIGHT, NEAREST, Plane};
use crate::view::lamp::SPECK_SCALE;

/// Below this much detail a vehicle is one rectangle.
const SOLID_DETAIL: PixelsPerMetre = pixels_per_metre!(9);

fn metres(centimetres: i16) -> Metres {
    metres!(0.01) * i32::from(centimetres)
}

/// The light on one side of a vehicle.
#[derive(Clone, Copy)]
struct Shading {
    light: Colour,
    painted: Colour,
    /// What reflective markings send back.
    retro: Colour,
}

/// One vehicle being drawn.
struct Solid<'a> {
    placed: &'a Placed,
    /// Its middle, to the right of the eye.
    x: Metres,
    /// Which flank is seen: 1 for that on the right.
    flank: i32,
    /// All that is nearer than this is off the screen.
    nearest: Metres,
    /// The last plane used, which the next face often shares.
    last: Plane,
}

impl Drive<'_, '_> {
    /// `plane` is that of the nearer end.
    pub(super) fn body(&mut self, placed: &Placed, plane: &Plane, opacity: Fraction, limits: &Detail) {
        let (size, x) = (placed.body.size(), placed.centre.x);
        let least = if size.markers { SPECK_SCALE } else { limits.speck_scale };
        if plane.scale < least {
            return;
        }
        // In quarter pixels to the metre. What is behind its own headlamps is harder to make out.
        let detail = plane.scale * limits.factor * if placed.oncoming { 3 } else { 4 };
        let [end, flank, top] = self.shadings(placed, plane.depth);
        if detail < SOLID_DETAIL {
            let (half, opacity) = (size.width * fx!(0.46), opacity * ramp(plane.scale, least, least + SPECK_SCALE));
            let (a, b) = (plane.at(x - half, metres!(0.2)), plane.at(x + half, size.height - metres!(0.1)));
            self.sketch.block(a, b, [self.hazed(end.painted, plane.depth); 2], opacity);
        } else {
            let x = x - self.camera.eye_x;
            let nearest = (x.abs() - size.width / 2) * fx!(0.8);
            let mut solid = Solid { placed, x, flank: if x < Metres::ZERO { 1 } else { -1 }, nearest, last: *plane };
            if !placed.oncoming {
                self.shadow(
                    &mut solid,
                    opacity * ramp(plane.scale * limits.factor, pixels_per_metre!(5), pixels_per_metre!(7)),
                );
            }
            let hidden = if placed.oncoming { Facing::Rear } else { Facing::Front };
            // Detail fades in over a quarter of the distance at which it appears.
            for face in faces(placed.body)
                .iter()
                .filter(|face| face.facing != hidden && detail > PixelsPerMetre::from_int(face.detail.into()))
            {
                let least = PixelsPerMetre::from_int(face.detail.into());
                let shading = match face.facing {
                    Facing::Flank => &flank,
                    Facing::Up => &top,
                    _ => &end,
                };
                self.face(&mut solid, face, shading, opacity * ramp(detail, least, least + least / 4));
            }
        }
    }

    /// For its nearer end, its flank and its roof.
    fn shadings(&self, placed: &Placed, depth: Metres) -> [Shading; 3] {
        let (sky, street, x) = (self.ambient(depth), self.pools.at(placed.centre.y), placed.centre.x);
        let beam = Colour::hex(0x686050).times(self.beam_on(x, depth, metres!(75)));
        let own = if placed.oncoming { Colour::BLACK } else { Colour::hex(0x200404).times(placed.lamps.tail) };
        let retro = sky + street + Colour::hex(0xb0b0b0).times(self.beam_on(x, depth, metres!(140)));
        let faces_lamps = placed.oncoming || x < self.camera.eye_x;
        let lights = [
            sky.times(fx!(0.7)) + street.times(fx!(0.35)) + beam + own,
            sky.times(fx!(0.55)) + street.times(if faces_lamps { fx!(0.8) } else { fx!(0.3) }) + beam.times(fx!(0.2)),
            sky + street,
        ];
        let paint = paint(placed.body);
        let stark = self.sketch.screen().is_one_bit();
        lights.map(|light| if stark { Colour::BLACK } else { light }).map(|light| Shading {
            light,
            painted: paint.under(light),
            retro,
        })
    }

    fn colour(&self, finish: Finish, shading: &Shading) -> Colour {
        match finish {
            Finish::Paint => shading.painted,
            Finish::Crease => shading.painted.times(fx!(0.5)),
            Finish::Chrome => shading.painted + shading.light.times(fx!(0.35)),
            Finish::Glass => self.atmosphere.sky[1].times(fx!(0.25)) + shading.light.times(fx!(0.08)),
            Finish::Rubber => shading.light.times(fx!(0.07)),
            Finish::Lens => Colour::hex(0x901010).under(shading.retro),
            Finish::Yellow => Colour::hex(0xe8c828).under(shading.retro),
            Finish::Blue => Colour::hex(0x2050e0).under(shading.retro),
            Finish::Saloon => Colour::hex(0x40341c).times(self.lamps.level) + shading.light.times(fx!(0.15)),
        }
    }

    /// The plane `along` from the rear bumper, brought forward if that is off the screen.
    #[inline(never)]
    fn section(&self, solid: &mut Solid<'_>, along: i16) -> Plane {
        let depth = solid.placed.depth_of(metres(along)).max(solid.nearest);
        if depth != solid.last.depth {
            solid.last = self.camera.plane(depth);
        }
        solid.last
    }

    fn shadow(&mut self, solid: &mut Solid<'_>, opacity: Fraction) {
        let (size, x) = (solid.placed.body.size(), solid.placed.centre.x);
        if opacity > Fraction::ZERO {
            let [front, rear] = [(size.length * 100).to_int() as i16, 0].map(|along| self.section(solid, along));
            let colour = (self.atmosphere.tarmac + self.pools.at(solid.placed.centre.y)).times(fx!(0.4));
            let half = size.width / 2 + metres!(0.08);
            let corners = [(&rear, -half), (&rear, half), (&front, half), (&front, -half)];
            self.sketch.quad(corners.map(|(plane, aside)| plane.at(x + aside, Metres::ZERO)), colour, opacity);
        }
    }

    #[inline(never)]
    fn face(&mut self, solid: &mut Solid<'_>, face: &Face, shading: &Shading, opacity: Fraction) {
        let (x, heights, across) = (solid.placed.centre.x, face.heights.map(metres), face.across.map(metres));
        let furthest = solid.placed.depth_of(metres(face.from[0])).max(solid.placed.depth_of(metres(face.to[0])));
        let turned_away = match face.facing {
            Facing::Flank => solid.x.abs() <= across[0],
            Facing::Up => heights[0] >= EYE_HEIGHT,
            _ => false,
        };
        if turned_away || furthest <= solid.nearest.max(NEAREST) {
            return;
        }
        let colour = self.hazed(self.colour(face.finish, shading), solid.last.depth);
        let from = face.from.map(|along| self.section(solid, along));
        match face.facing {
            Facing::Flank => {
                let to = face.to.map(|along| self.section(solid, along));
                let corner =
                    |planes: &[Plane; 2], edge: usize| planes[edge].at(x + across[edge] * solid.flank, heights[edge]);
                let mut corners = [corner(&from, 0), corner(&from, 1), corner(&to, 1), corner(&to, 0)];
                // The nearer edge is tucked under the end face, so that no light leaks between them.
                let tuck = pixels!(0.5) * (solid.flank * self.camera.handedness);
                corners[if solid.placed.oncoming { 2..4 } else { 0..2 }].iter_mut().for_each(|corner| corner.x -= tuck);
                self.sketch.quad(corners, colour, opacity);
            }
            Facing::Up => {
                let to = self.section(solid, face.to[0]);
                let corners = [(&from[0], -1), (&from[0], 1), (&to, 1), (&to, -1)];
                self.sketch.quad(
                    corners.map(|(plane, side)| plane.at(x + across[0] * side, heights[0])),
                    colour,
                    opacity,
                );
            }
            Facing::Rear | Facing::Front => {
                let inner = metres(face.inner);
                let halves = [([inner; 2], across), ([-inner; 2], across.map(|edge| -edge))];
                let whole = [(across.map(|edge| -edge), across)];
                for (left, right) in if face.inner == 0 { &whole[..] } else { &halves[..] } {
                    let corner = |side: &[Metres; 2], edge: usize| from[edge].at(x + side[edge], heights[edge]);
                    self.upright(
                        face,
                        [corner(left, 0), corner(left, 1), corner(right, 1), corner(right, 0)],
                        colour,
                        opacity,
                    );
                }
            }
        }
    }

    /// What is all but a rectangle is cheaper to paint, and can be shaded: paint mirrors the sky above and the road below.
    fn upright(&mut self, face: &Face, corners: [Vec2<Pixel>; 4], colour: Colour, opacity: Fraction) {
        if corners[0].x.dist(corners[1].x).max(corners[2].x.dist(corners[3].x)) > pixels!(0.75) {
            return self.sketch.quad(corners, colour, opacity);
        }
        let between = |a: Vec2<Pixel>, b: Vec2<Pixel>| Vec2::new((a.x + b.x) / 2, a.y);
        let corners = [between(corners[0], corners[1]), between(corners[2], corners[3])];
        let lower = if face.finish == Finish::Paint && face.across[0] == face.across[1] {
            colour.times(fx!(0.68))
        } else {
            colour
        };
        self.sketch.block(corners[0], corners[1], [colour, lower], opacity);
    }
}
