//! One length of wall: its paint, its roof, its windows, and a door or a shopfront.

use super::buildings::rise;
use super::frustum::{Frustum, raised};
use super::things::{Front, Roof, Wall};
use super::{Street, rough_length};
use crate::math::units::{Metre, Metres};
use crate::math::{Fixed, Fraction, Vec2, hash, ramp};
use crate::raster::{Colour, Oval, Profile, Tint, Windows};
use crate::scenery::Point;
use crate::scenery::lamp::Lamp;
use crate::view::above::town::{ROOFS, WALLS};
use crate::world::town::curve::unit;

/// The room for one window.
const BAY: Vec2<Metre> = Vec2::new(metres!(2.53), metres!(2.65));
const SHOP_HEIGHT: Metres = metres!(3.1);
const ARCHWAY_HEIGHT: Metres = metres!(4.2);
/// Within the first, each window is a face of its own, and beyond the second they are one grid.
const PANE_RANGE: [Metres; 2] = [metres!(30), metres!(40)];
const ROOMS: [Tint; 4] = [Tint::Gold, Tint::Warm, Tint::Gold, Tint::Cool];
const NEONS: [Tint; 8] =
    [Tint::Green, Tint::Magenta, Tint::Cyan, Tint::Red, Tint::Gold, Tint::Blue, Tint::Warm, Tint::Violet];
const DOORS: [u32; 4] = [0x902020, 0x204878, 0x205838, 0x302420];
const FLOODLIGHT: [Colour; 2] = [Colour::hex(0x383420), Colour::hex(0xb8a058)];

/// A wall, being drawn. Places on it are metres from its left end, and up.
struct Facade {
    start: Vec2<Metre>,
    along: Vec2,
    length: Metres,
    height: Metres,
    bits: u32,
    /// Of its nearer end.
    depth: Metres,
    /// What white paint looks like at its foot.
    light: Colour,
    opacity: Fraction,
}

impl Facade {
    fn at(&self, along: Metres) -> Vec2<Metre> {
        self.start + self.along * along
    }
}

impl Street<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn wall(&mut self, wall: &Wall) {
        let ([a, b], night) = (wall.ends, self.drive.lamps.level);
        let (middle, depth) = (a.lerp(b, fx!(0.5)), a.y.min(b.y).max(Metres::ZERO));
        let (along, sky) = (unit(b - a), self.drive.atmosphere.light);
        // The sky's light comes mostly from one side of the town, so that a corner shows.
        let sunward = self.frustum.turn(Vec2::new(fx!(0.8), fx!(0.6)));
        let shade = fx!(0.8) + along.dot(sunward).roughly_times(fx!(0.2));
        let facade = &Facade {
            start: a,
            along,
            length: along.dot(b - a),
            height: metres!(0.25) * i32::from(wall.height),
            bits: wall.bits,
            depth,
            light: self.light_at(middle - along.left() * metres!(2)).times(shade),
            opacity: Frustum::presence(depth, self.frustum.range),
        };
        if let Some(radius) = self.blur {
            let tint = if wall.front == Front::Shop { NEONS[wall.bits as usize >> 16 & 7] } else { Tint::Gold };
            let (z, gain) =
                if wall.front == Front::Shop { (SHOP_HEIGHT, fx!(0.4)) } else { (facade.height * fx!(0.7), fx!(0.1)) };
            let gain = gain * night * ramp(middle.y, self.frustum.range, Metres::ZERO);
            return self.drive.discs(
                &self.drive.camera.plane(middle.y),
                Vec2::new(middle.x, z),
                Metres::ZERO,
                radius,
                tint,
                gain * 2,
            );
        }

        let paint = Colour::hex(WALLS[wall.bits as usize % WALLS.len()]).times(fx!(0.85));
        let high = (sky + super::TOWN_GLOW.times(night))
            .times(shade)
            .lerp(facade.light, ramp(facade.height, metres!(16), Metres::ZERO) / 2);
        let lights = if wall.front == Front::Floodlit {
            FLOODLIGHT.map(|light| sky + light.times(night))
        } else {
            [high, facade.light]
        };
        self.roof(wall, facade, sky.lerp(high, fx!(0.7)));
        // It reaches a little under its neighbour, so that no light leaks between them.
        let (left, right) = (a, b + along * (rough_length(b) >> 9));
        let foot = if wall.front == Front::Archway { ARCHWAY_HEIGHT.min(facade.height) } else { Metres::ZERO };
        let apex = raised(
            middle,
            facade.height + if wall.roof == Roof::Gable { rise(wall.roof, wall.inward) } else { Metres::ZERO },
        );
        let corners =
            [raised(right, facade.height), raised(right, foot), raised(left, foot), raised(left, facade.height), apex];
        let corners = &corners[..4 + usize::from(wall.roof == Roof::Gable)];
        self.face(corners, lights.map(|light| self.inked(paint.under(light), depth)), facade.opacity);
        if self.drive.style.is_line_drawing() {
            self.trace(corners, facade.opacity);
        }

        let sill = match wall.front {
            Front::Blank | Front::Floodlit => return,
            Front::Shop => SHOP_HEIGHT - metres!(0.3),
            Front::Archway => ARCHWAY_HEIGHT,
            Front::Windows | Front::Door => metres!(0.1),
        };
        self.windows(facade, sill, wall.front == Front::Door);
        if wall.front == Front::Shop {
            self.shopfront(facade);
        }
    }

    /// Hazed, or in a line drawing black.
    fn inked(&self, colour: Colour, depth: Metres) -> Colour {
        self.drive.style.ink(self.drive.hazed(colour, depth), Colour::BLACK)
    }

    #[cold]
    fn trace(&mut self, corners: &[Point], opacity: Fraction) {
        let projected = &mut heapless::Vec::new();
        self.frustum.face(corners, projected);
        for (&from, &to) in projected.iter().zip(projected.iter().cycle().skip(1)) {
            self.drive.sketch.line(
                from,
                to,
                pixels!(0.9),
                Colour::WHITE,
                opacity * ramp(corners[0][1], metres!(70), metres!(50)),
            );
        }
    }

    #[inline(never)]
    fn roof(&mut self, wall: &Wall, facade: &Facade, light: Colour) {
        const OVERHANG: Metres = metres!(0.3);
        if matches!(wall.roof, Roof::Flat | Roof::Gable) {
            return;
        }
        let (inward, run) = (facade.along.left(), metres!(0.25) * i32::from(wall.inward));
        let (eaves, ridge) = (facade.height, facade.height + rise(wall.roof, wall.inward));
        let [a, b] = [-OVERHANG, facade.length + OVERHANG].map(|along| facade.at(along));
        let [c, d] =
            if wall.roof == Roof::Spire { [a.lerp(b, fx!(0.5)); 2] } else { [b, a] }.map(|end| end + inward * run);
        let slate = Colour::hex(ROOFS[(wall.bits >> 3) as usize % ROOFS.len()])
            .lerp(Colour::WHITE, self.drive.atmosphere.snow_cover * fx!(0.85));
        let colours =
            [slate.under(light), slate.under(light).times(fx!(0.75))].map(|colour| self.inked(colour, facade.depth));
        if wall.roof == Roof::Eaves && wall.bits >> 8 & 1 == 0 {
            let foot = d.lerp(c, fx!(0.2));
            let side = Vec2::new(metres!(0.4), Metres::ZERO);
            let chimney = [(-side, -1), (-side, 1), (side, 1), (side, -1)]
                .map(|(side, up)| raised(foot + side, ridge + metres!(1.1) * up));
            self.face(&chimney, [self.inked(Colour::hex(0x986050).under(light), facade.depth); 2], facade.opacity);
        }
        self.face(
            &[
                raised(a - inward * OVERHANG, eaves - OVERHANG),
                raised(d, ridge),
                raised(c, ridge),
                raised(b - inward * OVERHANG, eaves - OVERHANG),
            ],
            colours,
            facade.opacity,
        );
    }

    /// A rectangle on the wall.
    #[inline(never)]
    fn panel(
        &mut self,
        facade: &Facade,
        along: [Metres; 2],
        [foot, top]: [Metres; 2],
        colours: [Colour; 2],
        opacity: Fraction,
    ) {
        let [a, b] = along.map(|along| facade.at(along));
        self.face(&[raised(a, foot), raised(a, top), raised(b, top), raised(b, foot)], colours, opacity);
    }

    /// From `sill` up. With a door, that takes the place of one of the lowest.
    #[inline(never)]
    fn windows(&mut self, facade: &Facade, sill: Metres, has_door: bool) {
        // Lengths are mostly whole eighths of a metre, which these keep clear of, so that rounding changes no count.
        let columns = (facade.length + metres!(0.01)).count_of(BAY.x);
        let floors = (facade.height - sill + metres!(0.3)).count_of(BAY.y).min(60);
        if columns < 1 || floors < 1 {
            return;
        }
        let (night, bay) =
            (self.drive.lamps.level, Vec2::new(facade.length / columns, (facade.height - sill) / floors));
        let grid = Windows {
            columns: columns as u8,
            floors: floors as u8,
            seed: (facade.bits >> 16) as u16,
            lit: fx!(0.42) + self.drive.moment.climate.busyness * fx!(0.22),
            tint: ROOMS[facade.bits as usize >> 5 & 3],
            gain: night.roughly_times(self.drive.clarity(facade.depth)).roughly_times(facade.opacity),
        };
        let reach =
            self.drive.optics.unit.number().clamp(fx!(0.6), fx!(2.5)) * (fx!(0.5) + self.drive.moment.detail / 2);
        let near = ramp(facade.depth, PANE_RANGE[1] * reach, PANE_RANGE[0] * reach);
        let sky = self.drive.atmosphere.sky;
        let glass = [sky[1].times(fx!(0.6)), sky[0].times(fx!(0.25))].map(|colour| self.inked(colour, facade.depth));
        if near < Fraction::ONE {
            self.far_windows(
                facade,
                sill,
                Windows { gain: grid.gain.roughly_times(Fraction::ONE - near), ..grid },
                glass[1],
                near,
            );
        }
        if near == Fraction::ZERO {
            return;
        }
        let half = Vec2::new(bay.x.roughly_times(Windows::HALF_PANE.x), bay.y.roughly_times(Windows::HALF_PANE.y));
        let frame = [self.inked(facade.light.times(fx!(0.8)), facade.depth); 2];
        for column in 0..columns {
            let middle = bay.x * column + bay.x / 2;
            let (place, span) = (facade.at(middle), [middle - half.x, middle + half.x]);
            if self.frustum.outside(place) > half.x {
                continue;
            }
            let framed = ramp(
                self.frustum.scale(place.y) * self.drive.moment.detail,
                pixels_per_metre!(11),
                pixels_per_metre!(16),
            )
            .roughly_times(near);
            // What is higher than this is over the top of the screen.
            let ceiling = self.frustum.height + (place.y + half.x) * (self.frustum.vanishing.y / self.frustum.focal);
            for floor in (0..floors).take_while(|&floor| sill + bay.y * floor < ceiling) {
                let up = sill + bay.y * floor + bay.y / 2;
                if has_door && floor == 0 && column == (facade.bits >> 10) as i32 % columns {
                    let paint = Colour::hex(DOORS[facade.bits as usize >> 18 & 3]).under(facade.light);
                    self.panel(
                        facade,
                        [middle - metres!(0.62), middle + metres!(0.62)],
                        [Metres::ZERO, metres!(2.25)],
                        frame,
                        framed,
                    );
                    self.panel(
                        facade,
                        [middle - metres!(0.5), middle + metres!(0.5)],
                        [Metres::ZERO, metres!(2.12)],
                        [self.inked(paint, facade.depth); 2],
                        near,
                    );
                    continue;
                }
                let room = grid.light(column, floor);
                let colours = [glass[0] + room, glass[1] + room.times(fx!(0.75))];
                self.panel(facade, span, [up - half.y, up + half.y], colours, near);
                if framed > Fraction::ZERO {
                    let bars = if room == Colour::BLACK { frame } else { [room.times(fx!(0.3)); 2] };
                    self.panel(
                        facade,
                        [middle - metres!(0.04), middle + metres!(0.04)],
                        [up - half.y, up + half.y],
                        bars,
                        framed,
                    );
                    self.panel(
                        facade,
                        [span[0] - metres!(0.1), span[1] + metres!(0.1)],
                        [up - half.y - metres!(0.12), up - half.y],
                        frame,
                        framed,
                    );
                }
            }
        }
    }

    /// The grid only adds light, so by day each floor has a dark band under it instead.
    #[inline(never)]
    fn far_windows(&mut self, facade: &Facade, sill: Metres, mut grid: Windows, glass: Colour, near: Fraction) {
        let storey = (facade.height - sill) / i32::from(grid.floors);
        grid.floors = grid.floors.min(((facade.depth + self.frustum.height - sill).count_of(storey) + 1).max(0) as u8);
        let (top, ends) = (sill + storey * i32::from(grid.floors), [facade.start, facade.at(facade.length)]);
        let corners =
            [(0, sill), (0, top), (1, top), (1, sill)].map(|(end, z)| self.frustum.project(raised(ends[end], z)));
        let day = (Fraction::ONE - self.drive.lamps.level * 2).roughly_times(facade.opacity - near);
        for floor in 0..if day > Fixed::ZERO { i32::from(grid.floors).min(8) } else { 0 } {
            let foot = sill + storey * floor + storey / 4;
            self.panel(
                facade,
                [metres!(0.5), facade.length - metres!(0.5)],
                [foot, foot + storey / 2],
                [glass; 2],
                day / 2,
            );
        }
        // On a wall that is all but edge on, they would be lost.
        grid.gain = grid.gain.roughly_times(ramp(corners[0].x.dist(corners[3].x), pixels!(1.5), pixels!(4)));
        self.drive.sketch.windows(corners, &grid);
    }

    /// A lit window with goods in it, under a sign that the wet road mirrors.
    #[inline(never)]
    fn shopfront(&mut self, facade: &Facade) {
        const WINDOW: [Metres; 2] = [metres!(0.45), metres!(2.35)];
        const SIGN: [Metres; 2] = [metres!(2.5), SHOP_HEIGHT];
        let (night, span) = (self.drive.lamps.level, [metres!(0.4), facade.length - metres!(0.4)]);
        let (neon, clarity) = (NEONS[facade.bits as usize >> 16 & 7], self.drive.clarity(facade.depth));
        let lit = |street: &Self, colour: Colour, level: Fraction| {
            street.inked(Colour::BLACK, facade.depth) + colour.times(level.roughly_times(clarity))
        };
        let inside = Tint::Warm.colour().lerp(neon.colour(), fx!(0.12));
        let level = fx!(0.3) + night.roughly_times(fx!(0.5));
        self.panel(
            facade,
            span,
            WINDOW,
            [lit(self, inside, level), lit(self, inside, level * fx!(0.6))],
            facade.opacity,
        );
        self.panel(
            facade,
            span,
            SIGN,
            [lit(self, neon.colour() + Colour::hex(0x303030), level + fx!(0.15)); 2],
            facade.opacity,
        );

        let middle = facade.at(facade.length / 2);
        let close = ramp(
            self.frustum.scale(facade.depth) * self.drive.moment.detail,
            pixels_per_metre!(4),
            pixels_per_metre!(7),
        );
        let (count, shadow) =
            (facade.length.count_of(metres!(1.27)).max(2), [lit(self, Colour::hex(0x403020), level); 2]);
        for number in 0..if close > Fraction::ZERO { count } else { 0 } {
            let (bits, step) = (hash(facade.bits, number as u32), (span[1] - span[0]) / count);
            let left = span[0] + step * number;
            let goods =
                [lit(self, NEONS[bits as usize >> 29].colour().lerp(Colour::hex(0x604830), fx!(0.7)), level); 2];
            let top = WINDOW[0] + metres!(0.3) + metres!(1.1) * Fraction::from_hash(bits).squared();
            self.panel(facade, [left + step / 5, left + step * 4 / 5], [WINDOW[0], top], goods, close);
            if number % 2 == 1 {
                self.panel(facade, [left - metres!(0.04), left + metres!(0.04)], WINDOW, shadow, close);
            }
            // Its name, which cannot be read.
            if (1..count - 1).contains(&number) {
                self.panel(
                    facade,
                    [left + step / 8, left + step * 7 / 8],
                    [SIGN[0] + metres!(0.18), SIGN[1] - metres!(0.18)],
                    [lit(self, Colour::WHITE, level + fx!(0.2)); 2],
                    close * fx!(0.8),
                );
            }
        }
        if middle.y > metres!(3) && self.frustum.outside(middle) < metres!(4) {
            let level = night
                * facade.opacity
                * ramp(middle.y, metres!(3), metres!(9))
                * ramp(self.frustum.outside(middle), metres!(4), Metres::ZERO);
            let (at, scale) = (
                self.frustum.project(raised(middle, SIGN[0])),
                self.frustum.scale(middle.y).min(self.drive.optics.unit * 22 / metres!(1)),
            );
            self.drive.sketch.glow(
                Oval::upright(at, scale * metres!(2.6), scale * metres!(1.4)),
                Profile::Halo,
                neon,
                level * clarity * fx!(0.3),
            );
            self.reflection(
                middle - facade.along.left() * metres!(3),
                Metres::ZERO,
                &Lamp::FLOOD.tinted(neon),
                SIGN[0],
                level,
            );
        }
    }
}
