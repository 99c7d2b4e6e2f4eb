//! A mirror: the lamps and the traffic that are really behind us.

use super::trim::{Spot, Trim, rectangle};
use super::{Drive, Surroundings};
use crate::math::units::{Metre, Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Vec2, ramp};
use crate::options::Place;
use crate::raster::{Bounds, Colour, Fill, Oval, Profile, Tint};
use crate::scenery::lamp::Lamp;
use crate::scenery::places::tunnel;
use crate::view::drive::mount::EYE_HEIGHT;
use crate::view::paint::paint;
use crate::world::lamps::{LampState, Lamps, Switches};
use crate::world::route::{COLUMN_SPACING, Route, Stretch};
use crate::world::vehicle::Body;

const RANGE: Metres = metres!(220);
const NEAREST: Metres = metres!(3);
const COLUMNS: i32 = 3;
/// What the glass adds, so that it is never as dark as the sky round it.
const SILVER: Colour = Colour::hex(0x040810);
const LANTERN_HEIGHT: Metres = metres!(9);

/// How a mirror projects. What is behind on the left is on its left.
pub struct Glass {
    vanishing: Vec2<Pixel>,
    /// Negative in a mirrored picture.
    across: Pixels,
    eye_x: Metres,
    /// How far the road's direction has changed over [`RANGE`], in radians.
    bend: Fixed,
    unit: Pixels,
    /// From 0 in the open air to 1 well inside a tunnel.
    shelter: Fraction,
}

/// An upright plane across the road, as a mirror shows it.
struct Reflection {
    depth: Metres,
    scale: PixelsPerMetre,
    /// Likewise, but negative in a mirrored picture.
    across: PixelsPerMetre,
    /// The road, under the line `eye_x`.
    origin: Vec2<Pixel>,
    eye_x: Metres,
}

impl Glass {
    #[inline(never)]
    fn plane(&self, depth: Metres) -> Reflection {
        let across = self.across / depth;
        let aside = self.bend.roughly_times(depth.number() / RANGE.to_int()) / 2;
        let origin = self.vanishing + Vec2::new(self.across * aside, EYE_HEIGHT * across.abs());
        Reflection { depth, scale: across.abs(), across, origin, eye_x: self.eye_x }
    }
}

impl Reflection {
    #[inline(never)]
    fn at(&self, x: Metres, height: Metres) -> Vec2<Pixel> {
        self.origin + Vec2::new((x - self.eye_x) * self.across, -height * self.scale)
    }
}

impl Drive<'_, '_> {
    /// It fills the rectangle between two `corners`, and is turned outwards by `aim` radians.
    #[inline(never)]
    pub(super) fn mirror(
        &mut self,
        around: &Surroundings<'_>,
        trim: &Trim,
        corners @ [[left, foot], [right, top]]: [Spot; 2],
        rounding: i16,
        aim: Fixed,
    ) {
        let here = self.stretches.iter().find(|stretch| stretch.end > Metres::ZERO).unwrap_or(&self.stretches[0]);
        let shelter = here.shelter(Metres::ZERO);
        let dimmed =
            |colour: Colour| self.style.ink(colour.lerp(tunnel::HAZE.times(fx!(0.6)), shelter) + SILVER, Colour::BLACK);
        let (air, level) = (&self.atmosphere, (foot * 3 + top * 2) / 5);
        let (sky, land, road) = (
            [air.sky[1], air.sky[2]].map(dimmed),
            dimmed(air.land.lerp(air.haze, fx!(0.2))),
            dimmed(air.road + Colour::hex(0x0c0c0e)),
        );

        let housing = rectangle([[left - 2, foot - 2], [right + 2, top + 2]]);
        let rim = [0xd0b8a0, 0x686c78].map(|paint| self.style.ink(trim.lit(paint), Colour::WHITE));
        trim.fill(self.sketch, &housing, rounding + 2, &Fill::shaded(rim, Fraction::ONE));
        trim.fill(self.sketch, &rectangle(corners), rounding, &Fill::shaded(sky, Fraction::ONE));
        self.sketch.clip.top = trim.at([0, level]).y.to_int();
        trim.fill(self.sketch, &rectangle(corners), rounding, &Fill::solid(land));
        self.sketch.clip = Bounds::ALL;

        let course = Route::new(self.moment.options).course(self.mount.place);
        let across = trim.steps.x * i32::from(right - left) * fx!(1.1);
        let glass = &Glass {
            vanishing: trim.at([(left + right) / 2, level]) + Vec2::new(across * aim, Pixels::ZERO),
            across,
            eye_x: self.mount.car_x - metres!(8) * aim,
            bend: (course.bearing(Metres::ZERO) - course.bearing(-RANGE)) * self.mount.winding,
            shelter,
            unit: trim.length(1),
        };
        self.sketch.set_viewport(trim.bounds([[left + 2, foot + 1], [right - 2, top - 1]]));
        self.sketch.moving = true;
        let carriageway = [(metres!(7), NEAREST * 2), (Metres::ZERO, RANGE), (metres!(-7), NEAREST * 2)]
            .map(|(aside, depth)| glass.plane(depth).at(self.mount.car_x + aside, Metres::ZERO));
        self.sketch.clip = trim.bounds([[left + rounding / 2, foot], [right - rounding / 2, top]]);
        self.sketch.polygon(&carriageway, &Fill::solid(road));
        self.sketch.clip = Bounds::ALL;
        (around.behind)(self, glass);
        self.sketch.moving = false;
        self.sketch.set_viewport(Bounds::ALL);
    }

    pub(super) fn mirrored_motorway(&mut self, glass: &Glass) {
        self.mirrored_lanterns(glass);
        let range = RANGE.min(self.journey.hindsight);
        for vehicles in [if glass.shelter > Fraction::ZERO { &[] } else { self.journey.oncoming }, self.journey.ours] {
            let from = vehicles.partition_point(|vehicle| self.centre(vehicle).y < -range);
            for vehicle in
                vehicles[from..].iter().take_while(|vehicle| vehicle.centre(seconds!(0), mps!(0)).y < Metres::ZERO)
            {
                let centre = self.centre(vehicle);
                let level = ramp(-centre.y, range, range / 3);
                self.mirrored_vehicle(glass, (vehicle.body, vehicle.switches), centre, centre.x < Metres::ZERO, level);
            }
        }
    }

    fn mirrored_lanterns(&mut self, glass: &Glass) {
        let passed = (-self.stretches[0].start).rem_euclid(COLUMN_SPACING);
        for depth in (0..COLUMNS).map(|count| passed + COLUMN_SPACING * count).filter(|&depth| depth > NEAREST * 4) {
            let (x, height, tint, level) = match self.stretches.iter().find(|stretch| stretch.span().contains(&-depth))
            {
                Some(stretch) if stretch.place == Place::Tunnel => {
                    (tunnel::AXIS, tunnel::HEIGHT, Tint::Sodium, Fraction::ONE)
                }
                Some(&Stretch { lantern: Some(lantern), .. }) => {
                    (Metres::ZERO, LANTERN_HEIGHT, Lamp::street(lantern).tint, self.lamps.level)
                }
                _ => continue,
            };
            let level = level * ramp(depth, COLUMN_SPACING * COLUMNS, COLUMN_SPACING);
            let plane = &glass.plane(depth);
            self.mirrored_lamp(glass, plane, plane.at(x, height), tint, level);
        }
    }

    #[inline(never)]
    pub(in crate::view::drive) fn mirrored_vehicle(
        &mut self,
        glass: &Glass,
        (body, switches): (Body, Switches),
        centre: Vec2<Metre>,
        is_following: bool,
        level: Fraction,
    ) {
        let size = body.size();
        let depth = -centre.y - size.length / 2;
        if !(NEAREST..RANGE).contains(&depth) {
            return;
        }
        let (plane, shown) = (&glass.plane(depth), self.sketch.viewport());
        let (middle, reach) = (plane.at(centre.x, Metres::ZERO).x, size.width * plane.scale + glass.unit * 9);
        if (middle + reach).to_int() < shown.left || (middle - reach).to_int() > shown.right {
            return;
        }
        let seen = level.min(ramp(depth, NEAREST, NEAREST * 2)).roughly_times(self.atmosphere.clarity(depth));
        let lamps = Lamps::of(body, switches, &LampState { level: self.lamps.level.max(glass.shelter), ..self.lamps });
        let solid = seen.roughly_times(ramp(depth, RANGE - RANGE.roughly_times(lamps.tail) / 2, RANGE / 4));
        if solid > Fraction::ZERO && !self.style.is_line_drawing() {
            let colour = paint(body).under(self.atmosphere.light).times(fx!(0.6));
            let (half, waist) = (size.width / 2, size.height.min(metres!(1)));
            self.sketch.block(
                plane.at(centre.x - half, metres!(0.15)),
                plane.at(centre.x + half, waist),
                [colour; 2],
                solid,
            );
            let half = if size.markers { half } else { half * fx!(0.78) };
            let cabin = [colour, if size.markers { colour } else { Colour::hex(0x080a10) }];
            self.sketch.block(plane.at(centre.x - half, waist), plane.at(centre.x + half, size.height), cabin, solid);
        }
        let (tint, height) = match is_following {
            true => (Lamp::head(body.bulb()).tint, size.headlamp_height),
            false => (Tint::Red, size.tail_lamp_height),
        };
        for (side, level) in [-1, 1].into_iter().zip(if is_following { lamps.head } else { [lamps.tail; 2] }) {
            let at = plane.at(centre.x + size.lamp_spread * side, height);
            self.mirrored_lamp(glass, plane, at, tint, level.roughly_times(seen));
        }
        if let Some(flash) = lamps.bar {
            self.mirrored_lamp(
                glass,
                &glass.plane(depth / 4),
                plane.at(centre.x, size.height),
                Lamp::bar(flash, self.moment.options.region()).tint,
                seen,
            );
        }
    }

    #[inline(never)]
    fn mirrored_lamp(&mut self, glass: &Glass, plane: &Reflection, at: Vec2<Pixel>, tint: Tint, level: Fraction) {
        let radius = (plane.scale * metres!(0.3)).min(glass.unit * 2) + glass.unit.max(pixels!(0.8)) * fx!(0.7);
        let halo = level.roughly_times(ramp(plane.depth, metres!(70), metres!(10))) / 2;
        self.sketch.glow(Oval::round(at, radius * 3), Profile::Halo, tint, halo);
        self.sketch.light(at, radius, Vec2::ZERO, tint, level * 2);
    }
}
