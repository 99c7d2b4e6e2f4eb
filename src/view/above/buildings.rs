//! Walls, windows, roofs and shadows, which houses and towers share.

use super::aerial::{Aerial, picture_size, share};
use super::footprint::Footprint;
use super::lighting::SHADOW;
use crate::math::units::{Metre, Metres, Pixel, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, ramp};
use crate::raster::{Colour, Tint, Windows};

/// Fog lies low: at this height it hides half as much.
const FOG_DEPTH: Metres = metres!(70);
/// On a chip's screen, windows that are closer together than this are drawn as specks. The city's always are.
const SPECK_PITCH: Pixels = pixels!(6);
const GLASS: Colour = Colour::hex(0x283448);
const LIT_ROOM: Colour = Colour::hex(0xfff0c0);
const TELEVISION: Colour = Colour::hex(0x98b4ff);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glazing {
    None,
    /// Many small windows, as one shape for each wall.
    Grid,
    /// A few large ones, each a shape of its own, and dark when unlit.
    Panes,
}

/// What a building's walls are like.
#[derive(Clone, Copy)]
pub struct Facade {
    pub paint: Colour,
    /// The heights of their foot and their top.
    pub heights: [Metres; 2],
    /// What the street throws on their foot, besides the local lights.
    pub street_light: Colour,
    pub glazing: Glazing,
    /// The width and height of wall that each window has to itself.
    pub bay: Vec2<Metre>,
    pub tint: Tint,
    /// The share of the windows that are lit.
    pub lit: Fraction,
    pub seed: u32,
}

impl Facade {
    pub const fn blank(paint: Colour, heights: [Metres; 2]) -> Self {
        Self {
            paint,
            heights,
            street_light: Colour::BLACK,
            bay: Vec2::ZERO,
            glazing: Glazing::None,
            tint: Tint::Warm,
            lit: Fraction::ZERO,
            seed: 0,
        }
    }
}

impl Aerial<'_, '_> {
    /// How much the air hides of a point `height` above `place`.
    #[inline(never)]
    pub fn haziness_above(&self, place: Vec2<Metre>, height: Metres) -> Fraction {
        if self.haziness(self.camera.middle.y) == Fraction::ZERO {
            return Fraction::ZERO;
        }
        let row = self.camera.project(place, Metres::ZERO).at.y;
        self.haziness(row) * self.fog_left(height)
    }

    fn fog_left(&self, height: Metres) -> Fraction {
        let murk = self.lighting.murk;
        if murk == Fraction::ZERO {
            Fraction::ONE
        } else {
            Fraction::ONE - murk * ramp(height, Metres::ZERO, FOG_DEPTH) / 2
        }
    }

    #[inline(never)]
    pub fn project_all(&self, corners: &[Vec2<Metre>; 4], height: Metres) -> [Vec2<Pixel>; 4] {
        let mut projected = [Vec2::ZERO; 4];
        for (at, &corner) in projected.iter_mut().zip(corners) {
            *at = self.camera.project(corner, height).at;
        }
        projected
    }

    /// Draws the walls that face the camera, and returns how much the air hides of their top.
    #[inline(never)]
    pub fn walls(&mut self, footprint: &Footprint, facade: &Facade) -> Fraction {
        let low = self.haziness_above(footprint.centre, Metres::ZERO);
        let haziness = facade.heights.map(|height| low * self.fog_left(height));
        let corners = footprint.corners();
        let mut outward = footprint.along;
        for index in 0..4 {
            let ends = [corners[index], corners[(index + 1) % 4]];
            self.wall(ends, outward, &Facade { seed: hash(facade.seed, index as u32), ..*facade }, haziness);
            outward = outward.left();
        }
        haziness[1]
    }

    /// One wall, if the camera is on its `outward` side. `haziness` is that of its foot and of its top.
    #[inline(never)]
    pub fn wall(&mut self, ends: [Vec2<Metre>; 2], outward: Vec2, facade: &Facade, haziness: [Fraction; 2]) {
        if outward.dot(self.camera.nadir - ends[0]) <= Metres::ZERO {
            return;
        }
        let [foot, top] = facade.heights;
        let [from, to] = ends.map(|end| self.camera.locate(end));
        let at = |end: Vec2<Metre>, height: Metres| self.camera.project_located(end, height).at;
        let corners = [at(from, top), at(to, top), at(to, foot), at(from, foot)];
        if !self.sketch.shows(&corners) {
            return;
        }
        if self.style.is_line_drawing() {
            self.sketch.quad(corners, Colour::BLACK, Fraction::ONE);
            self.trace(&[corners[1], corners[2], corners[3], corners[0]]);
        } else {
            let light = self.lighting.on_wall(outward)
                + self.local_light(ends[0].lerp(ends[1], fx!(0.5)), outward).times(fx!(0.8));
            let high = facade.paint.under(light);
            let colours = [self.hazed(high, haziness[1]), self.hazed(high + facade.street_light, haziness[0])];
            self.solid(&corners, colours);
        }
        if facade.glazing != Glazing::None && !self.style.is_line_drawing() {
            let columns = outward.cross(ends[1] - ends[0]).abs().count_of(facade.bay.x);
            let floors = (top - foot).count_of(facade.bay.y);
            match facade.glazing {
                Glazing::Panes => self.panes(corners, [columns, floors], facade, haziness[1]),
                _ => self.window_grid(corners, [columns, floors], facade, haziness[1]),
            }
        }
    }

    /// By day they catch the sky instead.
    #[inline(never)]
    fn window_grid(
        &mut self,
        corners: [Vec2<Pixel>; 4],
        [columns, floors]: [i32; 2],
        facade: &Facade,
        haziness: Fraction,
    ) {
        let clarity = Fraction::ONE - haziness.clamp(Fraction::ZERO, Fraction::ONE) * fx!(0.9);
        let night = self.lamps.level;
        let is_small = picture_size(self.sketch.screen()) <= Fixed::ONE;
        let columns = columns.min(255) as u8;
        let lit = Windows {
            columns,
            floors: floors as u8,
            seed: facade.seed as u16,
            lit: facade.lit,
            tint: facade.tint,
            gain: night * clarity * fx!(1.45),
        };
        let glinting =
            Windows { lit: fx!(0.55), tint: Tint::Cool, gain: (Fraction::ONE - night) * clarity * fx!(0.5), ..lit };
        for windows in [glinting, lit].iter().filter(|windows| windows.gain > Fixed::ZERO) {
            let corners = [corners[3], corners[0], corners[1], corners[2]];
            if is_small && facade.bay.x * self.camera.scale < SPECK_PITCH {
                self.sketch.specks(&corners, windows)
            } else {
                self.sketch.windows(corners, windows)
            }
        }
    }

    /// Each goes on and off at its own times, a few minutes apart.
    #[inline(never)]
    fn panes(&mut self, corners: [Vec2<Pixel>; 4], [columns, floors]: [i32; 2], facade: &Facade, haziness: Fraction) {
        let glass = self.hazed(GLASS.under(self.lighting.level), haziness);
        let round = self.moment.time.phase(hertz!(1.0 / 512.0));
        let floor_share = Fraction::ONE / floors.max(1);
        let column_share = Fraction::ONE / columns.max(1);
        for floor in 0..floors {
            let edge = |down: Fraction| {
                let down = floor_share * (down + Fixed::from_int(floor));
                let first = corners[0].lerp(corners[3], down);
                (first, (corners[1].lerp(corners[2], down) - first) * column_share)
            };
            let (mut lintel, lintel_step) = edge(fx!(0.24));
            let (mut sill, sill_step) = edge(fx!(0.76));
            let margin = lintel_step * fx!(0.25);
            for column in 0..columns {
                let bits = hash(facade.seed, (floor << 8 | column) as u32);
                let turn = (round + Turns(bits)).fraction().dist(fx!(0.5)) * 2;
                let on = ((facade.lit - turn) * 512).clamp(Fraction::ZERO, Fraction::ONE);
                let mut colour = glass;
                if on > Fraction::ZERO {
                    // One lit room in four has only a television on.
                    let light = if bits & 3 == 0 && facade.lit < Fraction::ONE {
                        TELEVISION
                    } else {
                        LIT_ROOM.lerp(facade.tint.colour(), share(bits, 1) >> 1)
                    };
                    colour = glass.lerp(self.hazed(light, haziness >> 1), on * self.lamps.level);
                }
                let next = [lintel + lintel_step, sill + sill_step];
                self.solid(&[lintel + margin, next[0] - margin, next[1] - margin, sill + margin], [colour; 2]);
                [lintel, sill] = next;
            }
        }
    }

    /// Two slopes and two gables on top of `facade`. The ridge runs `along`, to the end that has the first two `corners`.
    #[inline(never)]
    pub fn pitched_roof(
        &mut self,
        corners: &[Vec2<Metre>; 4],
        along: Vec2,
        facade: &Facade,
        rise: Metres,
        paint: Colour,
        haziness: Fraction,
    ) {
        let height = facade.heights[1];
        let eaves = self.project_all(corners, height);
        let ends = [0, 2].map(|first| corners[first].lerp(corners[first + 1], fx!(0.5)));
        let ridge = ends.map(|end| self.camera.project(end, height + rise).at);
        if !self.sketch.shows(&[eaves[0], eaves[1], eaves[2], eaves[3], ridge[0], ridge[1]]) {
            return;
        }
        let to_camera = self.camera.nadir - ends[0];
        for (end, outward) in [along, -along].into_iter().enumerate() {
            if outward.dot(self.camera.nadir - ends[end]) > Metres::ZERO && !self.style.is_line_drawing() {
                let light = self.lighting.on_wall(outward) + self.local_light(ends[end], outward).times(fx!(0.7));
                // It laps over the wall below, so that no seam shows.
                let lap = (eaves[2 * end].lerp(eaves[2 * end + 1], fx!(0.5)) - ridge[end]) * fx!(0.12);
                let gable = [eaves[2 * end] + lap, eaves[2 * end + 1] + lap, ridge[end], ridge[end]];
                self.roof_face(gable, facade.paint.under(light), haziness);
            }
        }
        let paint = self.lighting.snowed(paint, fx!(0.85));
        let far_first = if along.cross(to_camera) > Metres::ZERO { [1, 0] } else { [0, 1] };
        for side in far_first {
            let outward = if side == 0 { along.left() } else { -along.left() };
            let [from, to] = [2 * side + 1, (2 * side + 2) % 4];
            let local = self.local_light(corners[from].lerp(corners[to], fx!(0.5)), outward);
            let colour = paint.under(self.lighting.on_slope(outward) + local.times(fx!(0.3)));
            self.roof_face([eaves[from], eaves[to], ridge[1 - side], ridge[side]], colour, haziness);
        }
    }

    /// One face of a roof, in a colour that has been lit but not hazed.
    #[inline(never)]
    pub fn roof_face(&mut self, corners: [Vec2<Pixel>; 4], colour: Colour, haziness: Fraction) {
        self.solid(&corners, [self.style.ink(self.hazed(colour, haziness), Colour::BLACK); 2]);
        if self.style.is_line_drawing() {
            self.trace(&[corners[0], corners[1], corners[2], corners[3], corners[0]]);
        }
    }

    /// A level roof of this `paint`.
    #[inline(never)]
    pub fn flat_roof(&mut self, footprint: &Footprint, height: Metres, paint: Colour, haziness: Fraction) {
        let colour = self.lighting.snowed(paint, fx!(0.8)).under(self.lighting.level);
        self.roof_face(self.project_all(&footprint.corners(), height), colour, haziness);
    }

    /// The shadow that the sun gives a box. Draw every shadow before anything that stands.
    #[inline(never)]
    pub fn shadow(&mut self, footprint: &Footprint, height: Metres) {
        let cast = self.lighting.shadow * height;
        let reach = footprint.radius() + height;
        if self.lighting.shadow_strength == Fraction::ZERO
            || self.camera.outside(footprint.centre + cast * fx!(0.5)) > reach
        {
            return;
        }
        let corners = footprint.corners();
        let mut outward = footprint.along;
        for index in 0..4 {
            self.wall_shadow([corners[index], corners[(index + 1) % 4]], outward, height);
            outward = outward.left();
        }
    }

    /// The shadow of one wall, if it faces away from the sun.
    #[inline(never)]
    pub fn wall_shadow(&mut self, [from, to]: [Vec2<Metre>; 2], outward: Vec2, height: Metres) {
        if outward.dot(self.lighting.shadow) > Fixed::ZERO {
            let cast = self.lighting.shadow * height;
            let swept = self.project_all(&[from, to, to + cast, from + cast], Metres::ZERO);
            self.sketch.quad(swept, SHADOW, self.lighting.shadow_strength);
        }
    }
}
