//! Out of the side window, where the scenery slides past in layers.
//!
//! A row's props stand at any distance from the road, so they are drawn as they come, and each is then sunk to its place.

use heapless::Vec;

use super::camera::NEAREST;
use super::weather::Beads;
use super::{ABEAM, Drive};
use crate::math::units::{Metres, Pixels, Seconds};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::options::Place;
use crate::raster::{Colour, Oval, Profile, Tint};
use crate::scenery::places::{self, tunnel};
use crate::scenery::{Extent, Plots, Prop, Roadside, Row, Stage, sights};
use crate::view::solids::{Gaze, Solids};
use crate::world::route::{COLUMN_SPACING, Stretch};
use crate::world::section::{LANE_WIDTH, OUTER_EDGE, VERGE};

const SHUTTER: Seconds = seconds!(1.0 / 50.0);
/// What the lamps of the traffic behind us throw on a vehicle alongside.
const SPILL: Colour = Colour::hex(0x484440);
const HEADLIGHT: Colour = Colour::hex(0x4c4028);
/// The depths at which the ground's colour is worked out.
const GROUND_DEPTHS: [Metres; 4] = [metres!(3000), metres!(160), metres!(40), metres!(8)];
/// One that was taller would be all that there was to see, so it is left out.
const TALLEST_WALL: Metres = metres!(20);
/// Past this many props, each shares the place of its neighbour.
const MOST_LAYERS: usize = 96;

/// The props that have been drawn, from far to near: each one's depth, and the length of its records.
type Layers = Vec<(Metres, u16), MOST_LAYERS>;

struct Sorter<'a, 'b> {
    solids: Solids<'a, 'b>,
    layers: &'a mut Layers,
    foreshortening: Fixed,
}

impl Stage for Sorter<'_, '_> {
    fn add(&mut self, y: Metres, prop: &Prop<'_>, solidity: Fraction) {
        let [_, [near, far], _] = self.solids.gaze.extent(&prop.extent());
        if far < NEAREST {
            return;
        }
        // What spans the road is seen only by its end.
        let depth = if near < NEAREST { far } else { near };
        let before = self.solids.camera.sketch().words_used();
        self.solids.distance = depth * self.foreshortening;
        self.solids.add(y, prop, solidity);
        let sketch = self.solids.camera.sketch();
        let words = sketch.words_used().saturating_sub(before);
        if words > 0 {
            let place = self.layers.partition_point(|layer| layer.0 >= depth);
            sketch.sink(words, self.layers[place..].iter().map(|layer| usize::from(layer.1)).sum());
            if self.layers.insert(place, (depth, words as u16)).is_err() {
                self.layers[place.saturating_sub(1)].1 += words as u16;
            }
        }
    }

    fn shows(&mut self, extent: &Extent) -> bool {
        self.solids.shows(extent)
    }
}

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn side_window(&mut self) {
        let Gaze::Aside { eye_x } = self.mount.gaze else { return };
        self.open_side_window();
        let tunnel = self.stretches.iter().find(|stretch| stretch.place == Place::Tunnel && stretch.end > metres!(-30));
        let shelter = tunnel.map_or(Fraction::ZERO, |tunnel| tunnel.shelter(Metres::ZERO));
        if shelter < Fraction::ONE {
            self.sky(self.camera.vanishing.y);
            self.land_abeam(eye_x);
            self.villages();
        }
        self.lamps.level = self.lamps.level.max(shelter);
        self.atmosphere.light = self.atmosphere.light.lerp(super::lighting::TUNNEL_LIGHT, shelter);
        // The road hides what lies on the land beyond it, such as a reflection.
        self.sketch.hiding = false;
        let before = self.sketch.words_used();
        self.tarmac_abeam(eye_x, shelter);
        let mut layers = Layers::from_array([(eye_x + VERGE, self.sketch.words_used().saturating_sub(before) as u16)]);
        if shelter < Fraction::ONE {
            self.scenery_abeam(&mut layers);
            self.falling_weather();
        }
        self.sketch.hiding = true;
        if let Some(tunnel) = tunnel {
            self.tunnel_wall(tunnel, eye_x);
        }
        let sky = self.atmosphere.light;
        self.atmosphere.light = sky + SPILL.times(self.lamps.level - shelter);
        self.traffic_abeam(eye_x);
        self.atmosphere.light = sky;
        self.beads(&Beads { count: self.moment.climate.rain * 46, blown: fx!(-1), size: fx!(0.8) });
        self.door(shelter, &self.on_the_motorway());
    }

    /// What white paint looks like `along` the road, and `depth` out from the eye.
    pub(super) fn light_abeam(&self, along: Metres, depth: Metres) -> Colour {
        let reach = ramp(depth, metres!(38), Metres::ZERO);
        self.atmosphere.light + (self.lanterns.at(along.rem_euclid(COLUMN_SPACING)) + self.headlight()).times(reach)
    }

    /// What our headlamps, and those behind us, throw on the roadside.
    fn headlight(&self) -> Colour {
        self.style.ink(HEADLIGHT.times(ramp(self.moment.climate.darkness, fx!(0.5), fx!(1))), Colour::BLACK)
    }

    /// A band of the ground, from one depth to a nearer.
    fn band(&mut self, depths: [Metres; 2], colours: [Colour; 2]) {
        let [far, near] = depths.map(|depth| self.camera.plane(depth).origin.y.round());
        let width = self.sketch.screen().corner().x;
        self.sketch.block(Vec2::new(Pixels::ZERO, far), Vec2::new(width, near), colours, Fraction::ONE);
    }

    fn land_abeam(&mut self, eye_x: Metres) {
        const BLEND: Metres = metres!(80);
        let index = self.stretches.iter().position(|stretch| stretch.end > -BLEND).unwrap_or(0);
        let (here, next) = (&self.stretches[index], self.stretches.get(index + 1).unwrap_or(&self.stretches[index]));
        let mut depths = GROUND_DEPTHS;
        depths[3] = eye_x + VERGE;
        let colours = depths.map(|depth| {
            // A field's crop goes by the distance along the road, and from here they all run together.
            let land = |stretch: &Stretch| self.lands(&Stretch { start: Metres::ZERO, seed: 0, ..*stretch }, depth)[0];
            let lit = self.lanterns.at(metres!(10)).times(ramp(depth, metres!(40), Metres::ZERO) / 8);
            self.hazed(land(here).lerp(land(next), ramp(here.end, BLEND, -BLEND)) + lit, depth)
        });
        for (&depths, &colours) in depths.array_windows().zip(colours.array_windows()) {
            self.band(depths, if self.style.is_line_drawing() { [Colour::BLACK; 2] } else { colours });
        }
    }

    /// With its lines, whose dashes are drawn out.
    fn tarmac_abeam(&mut self, eye_x: Metres, shelter: Fraction) {
        let pool = self.lanterns.at(Metres::ZERO).times(fx!(0.35));
        let tarmac = self.style.ink(self.atmosphere.road.lerp(Colour::hex(0x140e08), shelter) + pool, Colour::BLACK);
        let lit = tarmac + self.headlight().times((Fraction::ONE - shelter) * fx!(0.42));
        self.band([eye_x + VERGE, NEAREST], [lit, tarmac]);
        let paint = self.style.ink(lit + lit + self.atmosphere.light.times(fx!(0.4)), Colour::WHITE);
        let bare = Fraction::ONE - self.atmosphere.snow_cover * (Fraction::ONE - shelter);
        let (smear, markings) = (self.journey.viewer.speed() * SHUTTER, &self.moment.country().markings);
        let narrowing = self.stretches.iter().map(|stretch| stretch.narrowing(Metres::ZERO)).max().unwrap_or_default();
        for lanes in 0..3 {
            let depth = eye_x + OUTER_EDGE - (LANE_WIDTH * lanes).max(narrowing);
            let [far, near] = [metres!(0.08), metres!(-0.08)].map(|side| self.camera.plane(depth + side));
            let mut mark = |from: Metres, to: Metres, opacity: Fraction| {
                self.sketch.block(far.at(from, Metres::ZERO), near.at(to, Metres::ZERO), [paint; 2], opacity * bare);
            };
            match if lanes == 0 { markings.by_the_shoulder } else { Some(markings.between_lanes) } {
                _ if depth < NEAREST * 2 => {}
                None => mark(-depth * 3, depth * 3, fx!(0.8)),
                Some(dashes) => {
                    (-1..2).map(|count| dashes.spacing * count - dashes.passed(self.mount.place)).for_each(|start| {
                        let [from, to] = [start, start + dashes.length].map(|end| end.clamp(-depth * 6, depth * 6));
                        mark(from - smear, to + smear, fx!(0.3));
                        mark(from, to, fx!(0.5));
                    })
                }
            }
        }
    }

    #[inline(never)]
    fn scenery_abeam(&mut self, layers: &mut Layers) {
        let (conditions, stretches) = (&self.conditions(), self.scenery());
        let (gaze, smear) = (self.mount.gaze, self.journey.viewer.speed() * SHUTTER);
        let (foreshortening, detail) = (self.foreshortening, self.moment.detail);
        let half_view = self.sketch.screen().corner().x / 2 / self.camera.focal;
        let wanted = &|row: &Row| {
            let reach = (row.out * half_view).min(ABEAM);
            let is_a_cliff = row.is_in_lengths() && row.height > TALLEST_WALL;
            if is_a_cliff { Metres::ZERO..Metres::ZERO } else { -reach - row.ahead..reach + row.behind }
        };
        for (number, stretch) in stretches.iter().enumerate() {
            let found = &mut |mut plots: Plots<'_>| loop {
                let span = wanted(plots.row);
                // Whatever still shows at the end of that fades, and so cannot pop.
                let opacity = ramp(plots.y, span.end, span.end * fx!(0.85)).min(ramp(
                    plots.y,
                    span.start,
                    span.start * fx!(0.85),
                ));
                let solids = Solids { camera: self, conditions, gaze, smear, distance: Metres::ZERO, opacity, detail };
                plots.fill(conditions, &mut Sorter { solids, layers, foreshortening });
                if !plots.advance() {
                    break;
                }
            };
            match number {
                0 => sights::list(&mut Roadside { stretch, conditions, wanted, found }),
                _ if stretch.place == Place::Tunnel => {}
                _ => places::list(&mut Roadside { stretch, conditions, wanted, found }),
            }
        }
    }

    /// Panels, joints and lamps, which hide all else from where the tunnel starts to where it ends.
    #[inline(never)]
    fn tunnel_wall(&mut self, stretch: &Stretch, eye_x: Metres) {
        const JOINT: Metres = metres!(3.5);
        /// From the top down: how high each reaches, and its colours.
        const COURSES: [(Metres, [u32; 2]); 7] = [
            (metres!(30), [0x080604, 0x2c2010]),
            (metres!(5.3), [0x0c0804, 0x0c0804]),
            (metres!(5.1), [0x302410, 0x54401c]),
            (metres!(3.6), [0xb89454, 0x6c5028]),
            (metres!(1.9), [0x1c5850, 0x143c38]),
            (metres!(1.45), [0x5c4420, 0x443018]),
            (metres!(0.7), [0x20160a, 0x140e08]),
        ];
        /// The lamps, the markers and the signs for the way out: their spacing, height, half length and half height.
        const LIGHTS: [(Tint, [Metres; 4]); 3] = [
            (Tint::Sodium, [metres!(7), metres!(4.4), metres!(0.7), metres!(0.16)]),
            (Tint::Blue, [metres!(5.25), metres!(0.95), metres!(0.1), metres!(0.08)]),
            (Tint::Green, [metres!(42), metres!(2.7), metres!(0.3), metres!(0.18)]),
        ];
        let plane = self.camera.plane(eye_x - tunnel::AXIS + tunnel::HALF_WIDTH);
        let edge = self.sketch.screen().corner().x / plane.scale;
        let (from, to) = if stretch.held { (-edge, edge) } else { (stretch.start.max(-edge), stretch.end.min(edge)) };
        if from >= to {
            return;
        }
        for (number, (top, colours)) in COURSES.into_iter().enumerate() {
            let foot = COURSES.get(number + 1).map_or(Metres::ZERO, |course| course.0);
            let colours = colours.map(|colour| self.style.ink(Colour::hex(colour), Colour::BLACK));
            let [mut a, mut b] = [plane.at(from, top), plane.at(to, foot)];
            (a.y, b.y) = (a.y.round().max(Pixels::ZERO), b.y.round());
            self.sketch.block(a, b, colours, Fraction::ONE);
        }
        let smear = self.journey.viewer.speed() * SHUTTER / 2 + metres!(0.03);
        let each = |spacing: Metres| {
            let first = from + (stretch.start - from).rem_euclid(spacing);
            (0..).map(move |count| first + spacing * count).take_while(move |&along| along < to)
        };
        let (ink, opacity) = (self.style.ink(Colour::BLACK, Colour::WHITE), (metres!(0.06) / smear).min(fx!(0.7)));
        for along in each(JOINT) {
            let opacity = if self.style.is_line_drawing() { fx!(0.5) } else { opacity };
            self.sketch.block(
                plane.at(along - smear, metres!(30)),
                plane.at(along + smear, Metres::ZERO),
                [ink; 2],
                opacity,
            );
        }
        for (tint, [spacing, height, long, tall]) in LIGHTS {
            for at in each(spacing).map(|along| plane.at(along, height)) {
                let [long, tall] = [long + smear, tall].map(|size| plane.scale * size);
                self.sketch.glow(Oval::upright(at, long * 5 / 2, tall * 6), Profile::Halo, tint, fx!(0.5));
                self.sketch.glow(Oval::upright(at, long, tall), Profile::Disc, tint, fx!(1.9));
            }
        }
    }
}
