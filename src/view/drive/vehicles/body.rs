//! A vehicle's body: as many of its model's parts as can be made out.

use heapless::Vec;

use super::models::{Detail, Facing, Geometry, Model, Part, Point, Symmetry};
use super::projection::{VehicleProjection, metres};
use super::tones::{Tone, Tones, far_colour};
use super::{Limits, Placed, Stance};
use crate::math::units::{Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fraction, Vec2, hash, ramp};
use crate::options::Line;
use crate::raster::{ELLIPSE, Fill, Lettering, MOST_CORNERS, Oval, Profile, Sketch, text_size};
use crate::region::Fleet;
use crate::scenery::lamp::Lamp;
use crate::view::drive::Drive;
use crate::view::drive::camera::Plane;
use crate::view::lamp::SPECK_SCALE;
use crate::world::route::{COLUMN_SPACING, Lantern};
use crate::world::vehicle::Body;

/// Below this scale a vehicle is one rectangle.
const LEAST_FOR_PARTS: PixelsPerMetre = pixels_per_metre!(2.6);
/// Below this, the parts across its ends are rectangles.
const LEAST_FOR_OUTLINES: PixelsPerMetre = pixels_per_metre!(5.5);
/// The font's capitals are this many of its pixels high, and their middle is this far down.
const CAPITAL: i32 = 7;
const CAPITAL_MIDDLE: Pixels = pixels!(4.5);

/// One vehicle being drawn.
struct Drawing<'a, 'b> {
    sketch: &'a mut Sketch<'b>,
    projection: VehicleProjection,
    tones: Tones,
    fleet: &'static Fleet,
    /// The end that cannot be seen.
    hidden: Facing,
    /// The scales that choose the detail of the nearer end, and of the flank if it can be seen.
    end_scale: PixelsPerMetre,
    flank_scale: Option<PixelsPerMetre>,
    opacity: Fraction,
    /// Whether it is under [`LEAST_FOR_OUTLINES`].
    small: bool,
}

impl Drive<'_, '_> {
    /// `plane` is that of the nearer end.
    #[inline(never)]
    pub(super) fn body(&mut self, placed: &Placed, model: &Model, plane: &Plane, opacity: Fraction, limits: &Limits) {
        let size = placed.body.size();
        let least = if size.markers { SPECK_SCALE } else { limits.speck_scale };
        if plane.scale < least {
            return;
        }
        // What is behind its own headlamps is harder to make out.
        let scale = plane.scale * limits.factor * if placed.oncoming { fx!(0.7) } else { fx!(1) };
        if scale < LEAST_FOR_PARTS {
            let half = size.width * fx!(0.46);
            let a = plane.at(placed.centre.x - half, metres!(0.2));
            let b = plane.at(placed.centre.x + half, size.height - metres!(0.1));
            let opacity = opacity * ramp(plane.scale, least, least + SPECK_SCALE);
            return self.sketch.block(a, b, [far_colour(self, placed.body, plane.depth); 2], opacity);
        }
        self.detailed_body(placed, model, plane, opacity, scale);
    }

    /// `scale` chooses the detail.
    #[inline(never)]
    fn detailed_body(
        &mut self,
        placed: &Placed,
        model: &Model,
        plane: &Plane,
        opacity: Fraction,
        scale: PixelsPerMetre,
    ) {
        let size = placed.body.size();
        let tones = Tones::new(self, placed, plane.depth, placed.oncoming || placed.centre.x < self.camera.eye_x);
        let street_lamp = self.passing_street_lamp(placed, plane.depth);
        let projection = VehicleProjection::new(&self.camera, placed, plane);
        let foreshortening = projection.foreshortening(size.width / 3, plane.depth);
        let drawing = &mut Drawing {
            fleet: &self.moment.country().fleet,
            sketch: self.sketch,
            hidden: if placed.oncoming { Facing::Rear } else { Facing::Front },
            end_scale: scale,
            flank_scale: (size.length * foreshortening.clamp(fx!(0), fx!(0.2)) * plane.scale > pixels!(0.4))
                .then(|| scale * (foreshortening.min(fx!(0.2)) * 4 + fx!(0.2))),
            small: plane.scale < LEAST_FOR_OUTLINES,
            projection,
            tones,
            opacity,
        };
        if !placed.oncoming {
            drawing.shadow(placed.body);
        }
        drawing.model(model);
        if !placed.oncoming && !drawing.projection.has_passed([0, 60]) {
            if let Some(parts) = choose(model.signatures, placed.body, 0) {
                drawing.parts(parts, [0, model.signature_lift, 0]);
            }
            drawing.words(model, placed.body);
            if let Some((window, street_lamp)) = model.rear_window.zip(street_lamp) {
                drawing.glint(window, &street_lamp);
            }
        }
    }

    /// Whichever flank and end are turned to the eye.
    #[inline(never)]
    pub(super) fn turned_body(&mut self, placed: &Placed, stance: &Stance) {
        let (size, eye, depth) = (placed.body.size(), stance.eye(), stance.centre.y.max(metres!(4)));
        let (scale, distance) =
            (self.camera.focal / depth * self.limits().factor, eye.x.abs() + eye.y.abs() + metres!(1));
        // The more nearly edge on a side is, the less of it can be made out.
        let squarely =
            |clear: Metres| (clear > Metres::ZERO).then(|| scale * ((clear / distance).min(fx!(0.3)) * 2 + fx!(0.2)));
        let drawing = &mut Drawing {
            tones: Tones::new(self, placed, depth, true),
            fleet: &self.moment.country().fleet,
            sketch: self.sketch,
            projection: VehicleProjection::turned(&self.camera, stance, size.length),
            hidden: if placed.oncoming { Facing::Rear } else { Facing::Front },
            end_scale: scale.min(pixels_per_metre!(16)),
            flank_scale: squarely(eye.y.abs() - size.width / 3),
            small: scale < LEAST_FOR_OUTLINES,
            opacity: stance.opacity,
        };
        drawing.shadow(placed.body);
        drawing.end_scale = squarely(eye.x.abs() - size.length / 3).unwrap_or(pixels_per_metre!(-1));
        let model = Model::of(placed.body);
        drawing.model(model);
        if let Some(parts) = choose(model.signatures, placed.body, 0).filter(|_| !placed.oncoming) {
            drawing.parts(parts, [0, model.signature_lift, 0]);
        }
    }

    /// The street lamp that is over a vehicle or just behind it.
    fn passing_street_lamp(&self, placed: &Placed, depth: Metres) -> Option<PassingLamp> {
        const MIRRORED_FOR: Metres = metres!(20);
        let stretch = self.stretches.iter().find(|stretch| stretch.end > depth)?;
        let indoors = self.shelter(depth) > Fraction::ZERO;
        let lantern = if indoors { Lantern::Sodium } else { stretch.lantern? };
        let spacing = if indoors { COLUMN_SPACING / 2 } else { COLUMN_SPACING };
        let passed = (depth + metres!(4) - stretch.start).rem_euclid(spacing);
        (passed < MIRRORED_FOR).then(|| PassingLamp {
            lamp: Lamp::street(lantern),
            progress: passed / MIRRORED_FOR,
            level: placed.lamps.tail.roughly_times(self.clarity(depth)),
        })
    }
}

struct PassingLamp {
    lamp: Lamp,
    /// From 0 as its reflection comes over the roof, to 1 as it slips off the foot of the glass.
    progress: Fraction,
    level: Fraction,
}

/// One of `choices`, always the same for one `body` and `purpose`.
fn choose<T: Copy>(choices: &[T], body: Body, purpose: u32) -> Option<T> {
    let chance = hash(u32::from(body.style) << 8 | u32::from(body.wiring), purpose) >> 16;
    choices.get((chance as usize * choices.len()) >> 16).copied()
}

/// How much of something shows at `scale`. It fades in over a fifth of the distance at which it appears.
fn presence(detail: Detail, scale: PixelsPerMetre) -> Fraction {
    let least = PixelsPerMetre::from_int(detail as i32);
    ramp(scale, least, least + (least >> 2))
}

impl Drawing<'_, '_> {
    /// Layers, each wider than the last, so that its edge is soft. Only a near one has more than the first.
    fn shadow(&mut self, body: Body) {
        const LAYERS: [(Detail, i16, Fraction); 7] = [
            (Detail::Far, -10, fx!(0.6)),
            (Detail::Middle, 2, fx!(0.28)),
            (Detail::Close, 12, fx!(0.16)),
            (Detail::Finest, -4, fx!(0.2)),
            (Detail::Finest, 7, fx!(0.12)),
            (Detail::Finest, 17, fx!(0.07)),
            (Detail::Finest, 22, fx!(0.04)),
        ];
        let half_width = (body.size().width * 50).to_int() as i16;
        let length = (body.size().length * 100).to_int() as i16;
        for (detail, margin, darkness) in LAYERS {
            let opacity = presence(detail, self.end_scale).roughly_times(self.opacity).roughly_times(darkness);
            if opacity > Fraction::ZERO {
                let (side, rear, front) = (half_width + margin, 10 - 2 * margin, length + margin);
                let corners = [[-side, 0, rear], [side, 0, rear], [side, 0, front], [-side, 0, front]];
                let corners = corners.map(|corner| self.projection.at(corner));
                let fill = Fill { colours: [self.tones.colour(Tone::Black); 2], opacities: [opacity; 2] };
                self.sketch.rounded_polygon(&corners, self.projection.scale(0) * metres!(0.16), &fill);
            }
        }
    }

    #[inline(never)]
    fn model(&mut self, model: &Model) {
        for assembly in model.assemblies {
            self.parts(assembly.parts(self.fleet), [0, assembly.lift, assembly.shift]);
        }
        if model.plate != [0; 3] {
            self.parts(self.fleet.plate, model.plate);
        }
    }

    #[inline(never)]
    fn parts(&mut self, parts: &[Part], shift: Point) {
        for part in parts {
            let scale = match (part.facing, self.flank_scale) {
                (Facing::Flank, Some(scale)) => scale,
                (Facing::Flank, None) => continue,
                (facing, _) if facing == self.hidden => continue,
                _ => self.end_scale,
            };
            if scale.to_int() >= part.detail as i32 {
                self.part(part, shift, presence(part.detail, scale).roughly_times(self.opacity));
            }
        }
    }

    #[inline(never)]
    fn part(&mut self, part: &Part, mut shift: Point, opacity: Fraction) {
        let share = |percent: u8| Fraction::from_bits((opacity.to_bits() >> 8) * (i32::from(percent) * 41 / 16));
        let fill = Fill {
            colours: [self.tones.colour(part.tones[0]), self.tones.colour(part.tones[1])],
            opacities: [share(part.opacities[0]), share(part.opacities[1])],
        };
        for _ in 0..part.copies {
            let side = if part.facing == Facing::Flank { self.projection.flank() } else { 1 };
            self.copy(part, shift, side, &fill);
            if part.symmetry == Symmetry::Pair {
                self.copy(part, shift, -1, &fill);
            }
            shift[usize::from(part.axis) % 3] += part.spacing;
        }
    }

    /// One copy of a part, moved by `shift` and then mirrored if `side` is −1.
    #[inline(never)]
    fn copy(&mut self, part: &Part, shift: Point, side: i16, fill: &Fill) {
        let moved = |[across, height, along]: Point| [(across + shift[0]) * side, height + shift[1], along + shift[2]];
        let mut corners = Vec::<Vec2<Pixel>, MOST_CORNERS>::new();
        match part.geometry {
            // So small that its corners cannot be told from a rectangle's, which costs a fifth as much.
            Geometry::Outline(&[top, .., foot]) if part.symmetry == Symmetry::Spanning && self.small => {
                let half_width = part.geometry.mean_half_width();
                let a = self.projection.at(moved([-half_width, top[1], (top[2] + foot[2]) / 2]));
                let b = self.projection.at(moved([half_width, foot[1], (top[2] + foot[2]) / 2]));
                return self.sketch.block(a, b, fill.colours, fill.opacities[0]);
            }
            Geometry::Outline(points) => {
                for &point in points {
                    _ = corners.push(self.projection.at(moved(point)));
                }
                if part.symmetry == Symmetry::Spanning {
                    for &[across, height, along] in points.iter().rev() {
                        _ = corners.push(self.projection.at(moved([-across, height, along])));
                    }
                }
            }
            Geometry::Rectangle([from, to]) | Geometry::Ellipse([from, to]) => {
                let (from, to) = (moved(from), moved(to));
                if self.projection.has_passed([from[2], to[2]]) {
                    return;
                }
                let oval = matches!(part.geometry, Geometry::Ellipse(_));
                let (a, c) = (self.projection.at(from), self.projection.at(to));
                if part.facing != Facing::Flank {
                    let rounding = self.projection.scale(to[2]) * metres(part.rounding.into());
                    if fill.opacities[0] == fill.opacities[1] && oval {
                        return self.sketch.silhouette(&ELLIPSE, a, c, fill.colours, fill.opacities[0]);
                    } else if fill.opacities[0] == fill.opacities[1] && rounding < pixels!(1.25) {
                        return self.sketch.block(a, c, fill.colours, fill.opacities[0]);
                    }
                    corners.extend([a, Vec2::new(a.x, c.y), c, Vec2::new(c.x, a.y)]);
                } else {
                    let d = self.projection.at([from[0], from[1], to[2]]);
                    corners.extend([a, self.projection.at([to[0], to[1], from[2]]), c, d]);
                }
                if oval {
                    let size = a.y.dist(c.y);
                    return self.sketch.rounded_polygon(&octagon(&corners), size / 4, fill);
                }
            }
        }
        let rounding = self.projection.last_scale() * metres(part.rounding.into());
        self.sketch.rounded_polygon(&corners, rounding, fill);
    }

    /// The registration, and whatever is written on the back.
    fn words(&mut self, model: &Model, body: Body) {
        if model.plate != [0; 3] && self.end_scale.to_int() >= Detail::Fine as i32 {
            let mut chance = hash(u32::from(body.style) << 8 | u32::from(body.wiring), 2);
            let mut registration = Line::new();
            for kind in self.fleet.registration.chars() {
                _ = registration.push(match kind {
                    'A' => b"ABDEFGHKLMNPRSTV"[chance as usize % 16].into(),
                    '0' => (b'1' + chance as u8 % 8).into(),
                    other => other,
                });
                chance = chance.rotate_right(4);
            }
            self.lettering(&registration, model.plate, self.fleet.registration_height, Tone::Black, Detail::Fine);
        }
        if let Some(legend) = &model.legend
            && let Some(words) = choose((legend.words)(&self.fleet.legends), body, 1)
        {
            let detail = if legend.capital_height < 16 { Detail::Close } else { Detail::Middle };
            self.lettering(words, legend.middle, legend.capital_height, legend.tone, detail);
        }
    }

    #[inline(never)]
    fn lettering(&mut self, text: &str, middle: Point, capital_height: i16, tone: Tone, detail: Detail) {
        let opacity = presence(detail, self.end_scale).roughly_times(self.opacity);
        if opacity > Fraction::ZERO {
            let scale = (self.projection.scale(middle[2]) * metres(capital_height)).number() / CAPITAL;
            let half = Vec2::new((text_size(text).x - Pixels::ONE) / 2, CAPITAL_MIDDLE) * scale;
            let corner = self.projection.at(middle) - half;
            self.sketch.lettering(corner, scale, text, Lettering::Painted, self.tones.colour(tone), opacity);
        }
    }

    /// A street lamp's reflection, which the curve of the glass stretches sideways.
    fn glint(&mut self, window: [Point; 2], passing: &PassingLamp) {
        let swell = passing.progress.roughly_times(Fraction::ONE - passing.progress) * 4;
        let gain = presence(Detail::Middle, self.end_scale).roughly_times(swell).roughly_times(passing.level);
        if gain > Fraction::ZERO {
            // The lamps stand on the central reservation, to the right.
            let [top, foot] = window.map(|[_, height, along]| self.projection.at([24, height, along]));
            let scale = self.projection.last_scale();
            let oval = Oval::upright(top.lerp(foot, passing.progress), scale * metres!(0.32), scale * metres!(0.06));
            self.sketch.glow(oval, Profile::Halo, passing.lamp.tint, gain);
        }
    }
}

/// The eight-sided shape whose sides touch the ellipse inside four corners.
fn octagon(corners: &[Vec2<Pixel>]) -> [Vec2<Pixel>; 8] {
    core::array::from_fn(|index| {
        let (from, to) = (corners[index / 2], corners[(index / 2 + 1) % 4]);
        from.lerp(to, if index % 2 == 0 { fx!(0.293) } else { fx!(0.707) })
    })
}
