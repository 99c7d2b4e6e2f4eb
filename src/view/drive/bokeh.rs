//! With the focus on the glass. Each light is one flat disc, and nothing else has an edge but the drops.

use super::Drive;
use super::camera::Plane;
use super::weather::Beads;
use crate::math::units::{Metre, Metres, Pixel, Pixels};
use crate::math::{Fixed, Fraction, Turns, Vec2, hash, lerp, ramp, smoothstep};
use crate::raster::{Colour, Oval, Profile, Sky, Tint};
use crate::scenery::lamp::Lamp;
use crate::scenery::model::Solid;
use crate::scenery::places::{self, tunnel};
use crate::scenery::{Conditions, Extent, Plots, Prop, Roadside, Row, Stage};
use crate::view::paint::paint;
use crate::world::lamps::{LampState, Lamps};
use crate::world::motorway::Vehicle;
use crate::world::section::{LANE_WIDTH, OUTER_EDGE};

/// A disc's radius with the focus as far out as it goes, and on the glass, in pixels at 320×240.
const RADII: [Fixed; 2] = [fx!(8), fx!(12.5)];
/// A disc's light is spread so thin that it is lost beyond this, if it is a vehicle's or a fixed lamp's.
const TRAFFIC_RANGE: Metres = metres!(230);
const LAMP_RANGE: Metres = metres!(520);
/// Lights on the horizon, round a whole turn.
const FAR_LIGHTS: u32 = 150;
/// A road with no lamps has as many again, since they and its studs are all that there is.
const MORE_FAR_LIGHTS: u32 = 150;
const STUD_RANGE: Metres = metres!(64);
const FAR_TINTS: [Tint; 8] =
    [Tint::Sodium, Tint::Warm, Tint::Magenta, Tint::Sodium, Tint::Cyan, Tint::Gold, Tint::Violet, Tint::Warm];

/// Finds the lights in the scenery.
struct Blur<'a, 'd, 'b> {
    drive: &'a mut Drive<'d, 'b>,
    conditions: &'a Conditions<'a>,
    radius: Pixels,
    level: Fraction,
}

impl Stage for Blur<'_, '_, '_> {
    fn add(&mut self, y: Metres, prop: &Prop<'_>, _: Fraction) {
        for part in prop.model.parts {
            let (spot, tint, spread, gain) = match part.solid {
                Solid::Lamp { lamp, at, spread, .. } => {
                    let level = part.burn.level(&self.conditions.lamps, prop.share);
                    let tint = if part.paint.is_own { prop.tint } else { lamp.tint };
                    (at, tint, spread, lamp.size.min(fx!(1.8)).roughly_times(level).roughly_times(fx!(0.3)))
                }
                // All of a building's windows run together.
                Solid::Cuboid { spans: [_, [front, _], [foot, top]], bay: [1..=u8::MAX, _] } => {
                    let up = foot + ((i32::from(top - foot) * (80 + (prop.seed & 127) as i32)) >> 8) as i16;
                    ([0, front, up], FAR_TINTS[prop.seed as usize >> 29], 0, self.conditions.lamps.level / 3)
                }
                _ => continue,
            };
            let [x, ahead, z] = prop.place(spot);
            let (plane, gain) =
                (self.drive.camera.plane(y + ahead), gain.roughly_times(self.level).roughly_times(prop.opacity));
            let spread = metres!(0.01) * i32::from(spread);
            self.drive.discs(&plane, Vec2::new(x, z), spread, self.radius, tint, gain);
            if part.is_paired {
                self.drive.discs(&plane, Vec2::new(prop.at[0] * 2 - x, z), spread, self.radius, tint, gain);
            }
        }
    }

    fn shows(&mut self, _: &Extent) -> bool {
        true
    }
}

impl Drive<'_, '_> {
    #[inline(never)]
    pub(super) fn bokeh(&mut self) {
        let radius = self.focus_on_the_glass();
        self.far_lights(radius);
        self.studs_out_of_focus(radius);
        self.scenery_out_of_focus(radius);
        for vehicles in [self.journey.oncoming, self.journey.ours] {
            for vehicle in vehicles.iter().rev().filter(|vehicle| !vehicle.is_viewer()) {
                self.vehicle_out_of_focus(vehicle, radius);
            }
        }
        self.drops_in_focus();
    }

    /// From 0 as far out as it goes, to 1 on the glass. It dwells there, and pulls out about every quarter of a minute.
    fn focus(&self) -> Fraction {
        let pull = (self.moment.time.phase(hertz!(0.06)).sin() + self.moment.time.wander(0xb0, hertz!(0.1))) / 2;
        smoothstep(ramp(pull, fx!(0.75), fx!(0.1)))
    }

    /// Draws what lies behind the lights, and returns the radius of their discs.
    pub(super) fn focus_on_the_glass(&mut self) -> Pixels {
        self.blurred_land();
        self.optics.unit.max(pixels!(0.5)) * lerp(RADII[0], RADII[1], self.focus())
    }

    pub(super) fn drops_in_focus(&mut self) {
        // The glass stays wet for as long as the road does, and dew forms on it on a dry night.
        let wetness = self.moment.climate.rain.max(self.wet / 2).max(self.moment.climate.snow);
        self.beads(&Beads {
            count: wetness * 60 + fx!(24),
            blown: Fixed::ZERO,
            size: lerp(fx!(0.8), fx!(1.1), self.focus()),
        });
    }

    /// The sky runs into the ground with no horizon.
    fn blurred_land(&mut self) {
        if self.style.is_line_drawing() {
            return;
        }
        let (air, corner, shelter) = (self.atmosphere, self.sketch.screen().corner(), self.shelter(Metres::ZERO));
        let indoors = |colour: Colour, share: Fraction| colour.lerp(tunnel::HAZE.times(share), shelter);
        let (horizon, depth) = (corner.y * self.mount.horizon, self.optics.unit * 22);
        let sky = [indoors(air.sky[0], fx!(0.2)), indoors(air.sky[1], fx!(0.4)), indoors(air.sky[2], fx!(0.5))];
        let rows = [horizon - depth * 3 / 2, horizon + depth / 2].map(Pixels::round);
        self.sketch.sky(Sky { colours: sky, horizon: rows[0] });
        let pool = Colour::hex(0x281808).times(self.under_lanterns() * self.lamps.level);
        let ground = indoors(air.road.lerp(air.land, fx!(0.4)) + pool, fx!(0.25));
        self.sketch.moving = false;
        let [top, foot] = rows.map(|row| Vec2::new(Pixels::ZERO, row));
        self.sketch.block(top, Vec2::new(corner.x, foot.y), [sky[2], ground], Fraction::ONE);
        self.sketch.block(foot, corner, [ground, ground.times(fx!(0.6))], Fraction::ONE);
        self.sketch.moving = true;
        // Our own beam.
        let beam = Oval::upright(Vec2::new(self.camera.vanishing.x, horizon + depth * 3), depth * 4, depth * 3);
        self.sketch.glow(beam, Profile::Soft, Tint::Warm, self.beam_level * fx!(0.12));
    }

    /// From 0 on a road with no lighting columns to 1 among them.
    fn under_lanterns(&self) -> Fraction {
        let lit = self.stretches.iter().filter(|stretch| stretch.lantern.is_some());
        lit.map(|stretch| stretch.presence(metres!(20), metres!(120))).max().unwrap_or_default()
    }

    /// On a dark road, the studs stream towards us.
    fn studs_out_of_focus(&mut self, radius: Pixels) {
        let bare = Fraction::ONE - self.atmosphere.snow_cover.max(self.shelter(Metres::ZERO));
        let level = self.beam_level * bare * (Fraction::ONE - self.under_lanterns());
        let markings = &self.moment.country().markings;
        let (spacing, [outer, between, inner]) = (markings.between_lanes.spacing * 2, markings.studs);
        let mut depth = spacing - self.camera.odometer.last_marker(spacing).1;
        while depth < STUD_RANGE && level > Fraction::ZERO {
            let (plane, gain) = (self.camera.plane(depth), level * ramp(depth, STUD_RANGE, STUD_RANGE / 3));
            for (lanes, tint) in (0..).zip([outer, between, between, inner]) {
                let Some(tint) = tint else { continue };
                let x = LANE_WIDTH * lanes - OUTER_EDGE;
                let gain = gain * if tint == Tint::Warm { fx!(0.2) } else { fx!(0.36) };
                self.discs(&plane, Vec2::new(x, Metres::ZERO), Metres::ZERO, radius * 3 / 4, tint, gain);
            }
            depth += spacing;
        }
    }

    /// Towns and farms, which swing across as the road bends.
    fn far_lights(&mut self, radius: Pixels) {
        // Fog hides the farms, but some light is always near enough to show.
        let clarity = self.clarity(metres!(600)).max(fx!(0.55));
        let level = self.lamps.level * clarity * (Fraction::ONE - self.shelter(Metres::ZERO));
        let more = level * (Fraction::ONE - self.under_lanterns());
        let drift = self.camera.odometer.phase(Turns(40_000)) + Turns::from_radians(self.camera.bearing);
        let count = |level: Fraction, count: u32| if level > Fraction::ZERO { count } else { 0 };
        for number in 0..count(level, FAR_LIGHTS) + count(more, MORE_FAR_LIGHTS) {
            let level = if number < FAR_LIGHTS { level } else { more };
            let bits = hash(self.moment.options.seed ^ 0xb1, number);
            let across = (Turns(bits) - drift).radians();
            if across.abs() < Fixed::ONE {
                let [up, bright] = [bits >> 3, hash(bits, 0)].map(Fraction::from_hash);
                let offset = Vec2::new(self.camera.focal * across, -self.optics.unit * (up.squared() * 92 + fx!(3)));
                let gain = level.roughly_times(bright.squared() * fx!(0.45) + fx!(0.13));
                self.disc(self.camera.vanishing + offset, radius, FAR_TINTS[bits as usize % FAR_TINTS.len()], gain);
            }
        }
    }

    #[inline(never)]
    fn scenery_out_of_focus(&mut self, radius: Pixels) {
        let (conditions, stretches) = (&self.conditions(), self.scenery());
        let range = (LAMP_RANGE * ((Fraction::ONE + self.moment.detail) >> 1)).min(self.sight);
        let wanted = &|row: &Row| Metres::ZERO..row.range.min(range);
        for stretch in &stretches[1..] {
            let found = &mut |mut plots: Plots<'_>| loop {
                let level = ramp(plots.y, plots.row.range.min(range), Metres::ZERO).squared();
                plots.fill(conditions, &mut Blur { drive: self, conditions, radius, level });
                if !plots.advance() {
                    break;
                }
            };
            places::list(&mut Roadside { stretch, conditions, wanted, found });
        }
    }

    #[inline(never)]
    fn vehicle_out_of_focus(&mut self, vehicle: &Vehicle, radius: Pixels) {
        let (centre, size) = (self.centre(vehicle), vehicle.body.size());
        let (depth, is_oncoming) = (centre.y - size.length / 2, centre.x > Metres::ZERO);
        let range = (TRAFFIC_RANGE * ((Fraction::ONE + self.moment.detail) >> 1)).min(self.journey.sight);
        if !(metres!(2)..range).contains(&depth) || is_oncoming && self.is_behind_tunnel_wall(depth) {
            return;
        }
        let (plane, near) = (self.camera.plane(depth), ramp(depth, range, Metres::ZERO));
        let daylight = Fraction::ONE - self.lamp_level(depth);
        if daylight > Fraction::ZERO {
            let colour = self.hazed(paint(vehicle.body).under(self.atmosphere.light).times(fx!(0.7)), depth);
            let half = Vec2::new(size.width, size.height) * (plane.scale.min(self.optics.unit * 40 / metres!(1)) / 2);
            for spread in [radius, radius / 3, -radius / 3] {
                let radii = (half + Vec2::new(spread, spread)).max(Vec2::ZERO);
                let opacity = daylight * near * ramp(depth, metres!(2), metres!(8)) / 3;
                self.sketch.ellipse(plane.at(centre.x, size.height / 2), radii, [colour; 2], opacity);
            }
        }
        // By day there are still running lamps.
        let lamps =
            Lamps::of(vehicle.body, vehicle.switches, &LampState { level: Fraction::ONE - daylight / 2, ..self.lamps });
        let (tint, height, level) = match (is_oncoming, lamps.brake) {
            (true, _) => (Lamp::head(vehicle.body.bulb()).tint, size.headlamp_height, lamps.tail * fx!(0.62)),
            (false, true) => (Tint::Red, size.tail_lamp_height, fx!(1.2)),
            (false, false) => (Tint::Red, size.tail_lamp_height, lamps.tail * fx!(0.85)),
        };
        let gain = level.roughly_times(near.squared());
        self.discs(&plane, Vec2::new(centre.x, height), size.lamp_spread, radius, tint, gain);
        for (side, _) in [-1, 1].into_iter().zip(lamps.indicator).filter(|&(_, lit)| lit) {
            let x = centre.x + (size.lamp_spread + metres!(0.2)) * if is_oncoming { -side } else { side };
            self.discs(&plane, Vec2::new(x, height), Metres::ZERO, radius, Tint::Amber, near * fx!(0.8));
        }
        if let Some(flash) = lamps.bar {
            self.discs(
                &plane,
                Vec2::new(centre.x, size.height),
                Metres::ZERO,
                radius * 5 / 4,
                Lamp::bar(flash, self.moment.options.region()).tint,
                near,
            );
        }
        // The road draws each out into a column.
        let sheen =
            gain.roughly_times(self.wet * fx!(0.4) + fx!(0.12)).roughly_times(ramp(depth, metres!(90), metres!(20)));
        let (foot, length) = (plane.at(centre.x, Metres::ZERO), self.optics.unit * 52);
        let half_width = radius * 3 / 2 + size.lamp_spread * plane.scale.min(self.optics.unit * 20 / metres!(1));
        let column = Oval::upright(Vec2::new(foot.x, foot.y + length), half_width, length);
        self.sketch.glow(column, Profile::Soft, tint, sheen.roughly_times(ramp(depth, metres!(2), metres!(10))));
    }

    /// A lamp at `place`, which is across the road and up from it, or a pair of them `spread` either side.
    #[inline(never)]
    pub(super) fn discs(
        &mut self,
        plane: &Plane,
        place: Vec2<Metre>,
        spread: Metres,
        radius: Pixels,
        tint: Tint,
        gain: Fixed,
    ) {
        let passing = ramp(plane.depth, metres!(2), metres!(6));
        let gain =
            gain.roughly_times(self.clarity(plane.depth)).roughly_times(plane.shows(place.y)).roughly_times(passing);
        let (at, apart) = (plane.at(place.x, place.y), Vec2::new(spread * plane.scale, Pixels::ZERO));
        // Two that all but coincide are one, twice as bright. The second fades in as they part.
        let parted = ramp(apart.x, radius / 8, radius / 3);
        let apart = apart * parted;
        let gain = if spread > Metres::ZERO { gain } else { gain / 2 };
        self.disc(at - apart, radius, tint, gain.roughly_times(fx!(2) - parted));
        self.disc(at + apart, radius, tint, gain.roughly_times(parted));
    }

    fn disc(&mut self, at: Vec2<Pixel>, radius: Pixels, tint: Tint, gain: Fixed) {
        /// Anything fainter is lost in the dither.
        const FAINTEST: Fixed = fx!(0.028);
        match self.style.is_line_drawing() {
            true if gain > fx!(0.2) => self.sketch.glow(Oval::round(at, radius), Profile::Ring, tint, gain * 4),
            false if gain > FAINTEST => self.sketch.glow(Oval::round(at, radius), Profile::Disc, tint, gain),
            _ => {}
        }
    }
}
