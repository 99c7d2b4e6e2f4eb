//! The scenery from the air. It lies square with the road, which makes it cheap: a line across the road is one row of
//! the screen, at one scale.

use super::Overhead;
use crate::math::units::{Metres, Pixel, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::raster::{Colour, Oval, Profile, Sketch, Tint};
use crate::scenery::lamp::Burn;
use crate::scenery::lamp::Lamp;
use crate::scenery::model::Solid;
use crate::scenery::trees;
use crate::scenery::{
    Conditions, Extent, Layer, Outlook, Plots, Point, Prop, Roadside, Row, Stage, about, places, sights,
};
use crate::view::above::footprint::Footprint;
use crate::view::above::lighting::SHADOW;
use crate::view::solids::{Camera, Gaze, Light, Projection, Solids};
use crate::world::route::Stretch;

/// The water is this far under a bridge's deck, and so passes more slowly.
const WATER_LEVEL: Metres = metres!(-22);
/// Everything is drawn as finely as it would be from this far along the road.
const APPARENT_DISTANCE: Metres = metres!(60);
/// A crown, a halo or a shadow may reach this far from its plot.
const OVERHANG: Metres = metres!(14);
/// Nothing stands taller than this share of the camera's height.
const TALLEST: Fraction = fx!(0.5);

/// A level line across the road, as it falls on the screen.
#[derive(Clone, Copy, Default)]
pub struct Crossline {
    /// How far ahead and how high it is.
    place: [Metres; 2],
    middle: Vec2<Pixel>,
    pub scale: PixelsPerMetre,
    /// [`Self::scale`], or its negative in a mirrored picture.
    across: PixelsPerMetre,
}

impl Crossline {
    pub const NONE: Self =
        Self { place: [Metres::MIN; 2], middle: Vec2::ZERO, scale: PixelsPerMetre::ZERO, across: PixelsPerMetre::ZERO };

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

/// The left or right edge of the picture, on the ground: where it is level with the viewer, and how it spreads ahead.
#[derive(Clone, Copy, Default)]
pub struct PictureEdge {
    x: Metres,
    slope: Fraction,
}

impl<'a> Overhead<'a, '_> {
    /// Draws every row on one `layer`, of every stretch and of any rare sight. With `shadows`, it draws only those.
    #[inline(never)]
    pub(super) fn scenery(&mut self, stretches: &[Stretch], conditions: &Conditions<'_>, layer: Layer, shadows: bool) {
        let beyond = if layer == Layer::Water || shadows { metres!(40) } else { OVERHANG };
        let seen = self.seen.clone();
        let wanted = &|row: &Row| match row.layer == layer && (row.casts_shadows || !shadows) {
            true => seen.start - row.ahead - if shadows { beyond } else { OVERHANG }..seen.end + row.behind + beyond,
            false => Metres::ZERO..Metres::ZERO,
        };
        let sight = conditions.sight.zip(stretches.last()).map(|(sight, here)| Stretch { seed: sight.seed, ..*here });
        let found = &mut |mut plots: Plots<'_>| {
            let room = self.height.roughly_times(TALLEST);
            self.squash = if plots.row.height > room { room / plots.row.height } else { Fraction::ONE };
            self.base = if layer == Layer::Water { WATER_LEVEL } else { Metres::ZERO };
            (self.lines, self.lantern) = ([Crossline::NONE; _], super::road::lantern_tint(plots.stretch));
            let (detail, opacity) = (self.air.moment.detail, Fraction::ONE);
            let distance = APPARENT_DISTANCE / detail;
            loop {
                match shadows {
                    true => plots.fill(conditions, &mut Shadows(self)),
                    false => {
                        let (gaze, smear) = (Gaze::Ahead, Metres::ZERO);
                        plots.fill(
                            conditions,
                            &mut Solids { camera: self, conditions, gaze, smear, distance, opacity, detail },
                        )
                    }
                }
                if !plots.advance() {
                    break;
                }
            }
        };
        stretches.iter().for_each(|stretch| places::list(&mut Roadside { stretch, conditions, wanted, found }));
        if let Some(stretch) = &sight {
            sights::list(&mut Roadside { stretch, conditions, wanted, found });
        }
    }

    #[inline(never)]
    pub(super) fn crossline(&self, y: Metres, height: Metres) -> Crossline {
        let (camera, handedness) = (&self.air.camera, self.air.moment.handedness());
        // Any further behind would be under the camera, and too far down a large screen to count.
        let offset = self.at(Metres::ZERO, y.max(self.seen.start - metres!(45))) - camera.target;
        let seen = camera.project_located(Vec2::new(offset.x * handedness, offset.y), height);
        Crossline { place: [y, height], middle: seen.at, scale: seen.scale, across: seen.scale * handedness }
    }

    /// Each is a straight line, with a margin for the bend.
    pub(super) fn find_edges(&self) -> [PictureEdge; 2] {
        let ends = [self.seen.start, self.seen.end].map(|y| {
            let middle = self.air.camera.target.x - self.at(Metres::ZERO, y).x;
            let half = self.air.sketch.screen().corner().x / 2 / self.crossline(y, Metres::ZERO).scale;
            // A very wide screen sees further than there is any scenery.
            about(middle, half.min(metres!(600)) + metres!(3))
        });
        [0, 1].map(|side| {
            let slope = (ends[1][side] - ends[0][side]) / (self.seen.end - self.seen.start);
            PictureEdge { x: ends[0][side] - self.seen.start * slope, slope }
        })
    }

    /// What the motorway's lanterns throw on something that stands `x` from its middle.
    #[inline(never)]
    pub(super) fn spill(&self, x: Metres) -> Colour {
        let nearness = ramp(x.abs(), metres!(48), metres!(8));
        let strength = self.air.lamps.level.roughly_times(nearness.roughly_times(nearness)).roughly_times(fx!(0.7));
        self.lantern.map_or(Colour::BLACK, |tint| tint.colour().times(strength))
    }
}

impl<'b> Camera<'b> for Overhead<'_, 'b> {
    fn sketch(&mut self) -> &mut Sketch<'b> {
        self.air.sketch
    }

    /// A cuboid lies on four lines, so the last four are kept.
    fn project(&mut self, [x, y, z]: Point) -> Projection {
        let place = [y, self.base + if z == Metres::ZERO { z } else { z.roughly_times(self.squash) }];
        let index = self.lines.iter().position(|line| line.place == place).unwrap_or_else(|| {
            self.oldest_line = (self.oldest_line + 1) % self.lines.len();
            self.lines[self.oldest_line] = self.crossline(place[0], place[1]);
            self.oldest_line
        });
        Projection { at: self.lines[index].at(x), scale: self.lines[index].scale }
    }

    /// Height leans things up and out of the picture, and so counts only at the bottom.
    fn sees(&mut self, &[x, y, [_, top]]: &Extent, _: Metres) -> bool {
        let wider = metres!(2) - self.base - (self.base >> 1);
        let x_of = |edge: &PictureEdge| edge.x + y[1].clamp(self.seen.start, self.seen.end).roughly_times(edge.slope);
        y[0] < self.seen.end + wider
            && y[1] + (top >> 2).min(OVERHANG) + metres!(4) > self.seen.start
            && x[1] + wider > x_of(&self.edges[0])
            && x[0] - wider < x_of(&self.edges[1])
    }

    fn nearest(&self, _: [Metres; 2], _: Metres) -> Metres {
        self.seen.start - OVERHANG
    }

    fn eye(&self, y: Metres) -> Point {
        let nadir = self.air.camera.nadir;
        [nadir.x - self.at(Metres::ZERO, y).x, nadir.y - self.origin, Metres::MAX]
    }

    fn light(&mut self, [x, y, _]: Point, towers: bool) -> Light {
        let row = self.project([x, y, Metres::ZERO]).at.y;
        // What lies flat is lit by the lanterns' pools instead.
        let spill = if self.is_standing { self.spill(x) } else { Colour::BLACK };
        let (air, side) = (&self.air, usize::from(x < self.air.camera.nadir.x));
        // Fog lies low, so a tall thing stands out of it.
        let share = if towers { fx!(0.75) } else { Fraction::ONE };
        Light {
            sky: air.lighting.level,
            level: air.lighting.level + spill,
            walls: [self.walls[2] + spill, self.walls[side] + spill],
            haze: air.lighting.haze,
            haziness: air.haziness(row).roughly_times(share),
            thinning: air.haze_per_row(),
            row,
            clarity: air.clarity(row),
            halo: air.lamps.level,
            snow_cover: air.lighting.snow_cover,
        }
    }

    fn beam(&self, _: Point) -> Fraction {
        self.air.lamps.level.roughly_times(fx!(0.7))
    }

    fn tarmac(&self, _: Metres) -> Colour {
        self.bare_tarmac()
    }

    fn lamp(&mut self, lamp: &Lamp, [x, y, z]: Point, spread: Metres, level: Fraction, _: bool) {
        let radius = metres!(0.34).roughly_times(lamp.size).min(metres!(0.62));
        for x in about(x, spread).into_iter().take(1 + usize::from(spread > Metres::ZERO)) {
            let seen = self.project([x, y, z]);
            if lamp.halo > fx!(0.3) {
                self.air.lamp(seen, radius, lamp.tint, level);
            } else {
                let gain = level.roughly_times(self.air.clarity(seen.at.y)) * 2;
                self.air.sketch.light(seen.at, pixels!(0.3) + radius * seen.scale * 3 / 4, Vec2::ZERO, lamp.tint, gain);
            }
        }
    }

    fn pool(&mut self, [x, y, _]: Point, [across, along]: [Metres; 2], tint: Tint, gain: Fixed) {
        let mut seen = self.project([x, y, Metres::ZERO]);
        seen.scale *= self.air.spread();
        let oval = Oval::upright(seen.at, across * seen.scale, along * seen.scale * self.air.camera.pitch.y);
        self.air.sketch.glow(oval, Profile::Soft, tint, gain);
    }
}

/// Lays the sun's shadows of the props on the ground, before any of them is drawn.
struct Shadows<'a, 'b, 'c>(&'a mut Overhead<'b, 'c>);

impl Stage for Shadows<'_, '_, '_> {
    #[inline(never)]
    fn add(&mut self, y: Metres, prop: &Prop<'_>, _: Fraction) {
        let view = &mut *self.0;
        let parts = prop.model.parts.iter().filter(|part| part.hidden_in & Outlook::Plan as u8 == 0);
        for part in parts.filter(|_| prop.at[2] == Metres::ZERO) {
            match part.solid {
                Solid::Cuboid { spans: [across, along, [0, top]], .. } if along[0] < along[1] && top > 0 => {
                    let (from, to) = (prop.place([across[0], along[0], 0]), prop.place([across[1], along[1], top]));
                    let centre = view.at((from[0] + to[0]) >> 1, y + ((from[1] + to[1]) >> 1));
                    let half = Vec2::new(from[0].dist(to[0]) >> 1, (to[1] - from[1]) >> 1);
                    view.air.shadow(&Footprint { centre, along: Vec2::new(fx!(1), fx!(0)), half }, to[2] * view.squash);
                }
                Solid::Round { body, centre: [x, ahead], radius, heights: [_, top] } => {
                    let [x, ahead, top] = prop.place([x, ahead, top]);
                    let cast = view.air.lighting.shadow * (top * view.squash * 2 / 5);
                    let seen = view.project([x + cast.x, y + ahead + cast.y, Metres::ZERO]);
                    let radius = prop.scale[1] * i32::from(radius) * seen.scale;
                    let (radii, strength) = (Vec2::new(radius, radius), view.air.lighting.shadow_strength);
                    let strength =
                        if part.burn == Burn::Thinning { strength * trees::thickness(prop.share) } else { strength };
                    view.air.sketch.silhouette(
                        &body.sections[0],
                        seen.at - radii,
                        seen.at + radii,
                        [SHADOW; 2],
                        strength,
                    );
                }
                _ => {}
            }
        }
    }

    fn shows(&mut self, _: &Extent) -> bool {
        true
    }
}
