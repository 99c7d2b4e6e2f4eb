//! Whatever stands, waiting to be drawn; and the skyline of the walls so far, which hides most of a town.

use heapless::Vec;

use super::frustum::Frustum;
use super::{Street, rough_length};
use crate::math::Vec2;
use crate::math::units::{Metre, Metres, Pixels, PixelsPerMetre};
use crate::screen::HOSTED;
use crate::world::streets::signals::Aspect;

const MOST: usize = if HOSTED { 640 } else { MOST_ON_A_PANEL };
/// A computer holds a panel to what a chip has room for, so that their pictures are the same.
const MOST_ON_A_PANEL: usize = 128;
const COLUMNS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roof {
    Flat,
    /// It slopes up from this wall.
    Eaves,
    Gable,
    /// Each of four walls has a quarter of it.
    Spire,
}

/// What a wall has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    Blank,
    Windows,
    Door,
    Shop,
    /// The road goes through it.
    Archway,
    Floodlit,
}

/// A length of wall that faces the eye.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    /// Its left end and its right, from outside.
    pub ends: [Vec2<Metre>; 2],
    /// The low half is its building's, and chooses its paint.
    pub bits: u32,
    /// In quarters of a metre: to its eaves, and back to the ridge.
    pub height: u16,
    pub inward: u8,
    pub roof: Roof,
    pub front: Front,
}

#[derive(Clone, Copy, Debug)]
pub enum Post {
    Lamp,
    Signal(Aspect),
    Beacon,
    Porch,
    /// With the number of its street.
    Plate(u16),
}

#[derive(Clone, Copy, Debug)]
pub enum Thing {
    Wall(Wall),
    Tree {
        place: Vec2<Metre>,
        height: Metres,
        bits: u32,
    },
    Post {
        place: Vec2<Metre>,
        ground: Metres,
        facing: Vec2,
        kind: Post,
    },
    /// With its index among the town's.
    Car(u16),
    Parked {
        place: Vec2<Metre>,
        ahead: Vec2,
        bits: u32,
    },
    /// A length of a bridge or a tunnel, from so far along its street's curve.
    Span {
        street: u16,
        along: Metres,
    },
    RaisedJunction(u16),
}

/// The box on the screen that holds something, as far as hiding it goes.
#[derive(Clone, Copy)]
struct Silhouette {
    columns: [u8; 2],
    top: i16,
    /// Of its nearest part, in whole metres.
    depth: u8,
}

/// The highest wall in one column.
#[derive(Clone, Copy)]
struct Cover {
    top: i16,
    depth: u8,
}

pub struct Things {
    /// Each after its distance, in sixteenths of a metre.
    list: Vec<(u16, Silhouette, Thing), MOST>,
    room: usize,
    skyline: [Cover; COLUMNS],
    per_column: Pixels,
}

impl Things {
    #[inline(always)]
    pub fn new(frustum: &Frustum) -> Self {
        let room = if frustum.width > pixels!(800) { MOST } else { MOST_ON_A_PANEL };
        let skyline = [Cover { top: i16::MAX, depth: u8::MAX }; COLUMNS];
        Self { list: Vec::new(), room, skyline, per_column: frustum.width / COLUMNS as i32 }
    }

    /// Something within `radius` of `place`, and no higher than `top`. It is drawn as if it were at `place`.
    #[inline(never)]
    pub fn add_round(&mut self, frustum: &Frustum, place: Vec2<Metre>, [radius, top]: [Metres; 2], thing: Thing) {
        if let Some(silhouette) = self.round(frustum, place, [radius, top]) {
            self.add(rough_length(place), silhouette, thing);
        }
    }

    /// Whether anything may show that is within `radius` of `place`, and no higher than `top`.
    pub fn shows(&self, frustum: &Frustum, place: Vec2<Metre>, size: [Metres; 2]) -> bool {
        self.round(frustum, place, size).is_some()
    }

    /// Something that is drawn as if it were `distance` away, and that nothing hides.
    pub fn add_anyway(&mut self, distance: Metres, thing: Thing) {
        self.add(distance, Silhouette { columns: [0; 2], top: i16::MIN, depth: 0 }, thing);
    }

    #[inline(never)]
    pub fn add_wall(&mut self, frustum: &Frustum, wall: Wall, top: Metres) {
        let Some(shown) = frustum.span(wall.ends) else { return };
        let near = shown[0].y.min(shown[1].y);
        let [a, b] = shown.map(|end| frustum.project([end.x, end.y, frustum.height]).x);
        // A roof may lean out past its wall's ends.
        let margin = frustum.scale(near) * (metres!(0.25) * i32::from(wall.inward)).min(near);
        let silhouette = self.silhouette(frustum, [a.min(b) - margin, a.max(b) + margin], near, top);
        if near < frustum.range && !self.hides(silhouette) {
            // What stands in front of its far half is further off than its middle.
            let distance = rough_length(wall.ends[0].lerp(wall.ends[1], fx!(0.5))) + metres!(2);
            self.add(distance, silhouette, Thing::Wall(wall));
        }
    }

    /// Has an opaque wall of this `height` hide what is behind it.
    #[inline(never)]
    pub fn cover(&mut self, frustum: &Frustum, ends: [Vec2<Metre>; 2], height: Metres) {
        let Some(shown) = frustum.span(ends) else { return };
        let mut ends = shown.map(|end| (frustum.project([end.x, end.y, frustum.height]).x, frustum.scale(end.y)));
        if ends[0].0 > ends[1].0 {
            ends.reverse();
        }
        let [(left, first), (right, last)] = ends;
        let columns = self.column(left + self.per_column / 2)..self.column(right + self.per_column / 2);
        let (rise, faintest) = (height - frustum.height, frustum.scale(frustum.range - (frustum.range >> 2)));
        // The scale changes evenly across the screen. Each column takes that of its further side.
        let step = (last - first) / columns.len().max(1) as i32;
        let mut scale = first + step.min(PixelsPerMetre::ZERO);
        for cover in &mut self.skyline[columns] {
            if scale > faintest {
                // In 64ths, since a tall wall close by is too many pixels high for their type.
                let top = (frustum.vanishing.y.to_int() + 2 - (((rise >> 6) * scale).to_bits() >> 10)).max(0) as i16;
                let depth = || ((frustum.focal / scale).to_int() + 1) as u8;
                if top < cover.top || top == 0 && depth() < cover.depth {
                    *cover = Cover { top, depth: depth() };
                }
            }
            scale += step;
        }
    }

    /// Readies them to be taken from far to near.
    #[inline(never)]
    pub fn sort(&mut self) {
        self.drop_hidden();
        // An insertion sort takes the least flash, and there are few.
        for end in 1..self.list.len() {
            let place = self.list[..end].partition_point(|entry| entry.0 <= self.list[end].0);
            let entry = self.list[end];
            self.list.copy_within(place..end, place + 1);
            self.list[place] = entry;
        }
    }

    pub fn pop(&mut self) -> Option<Thing> {
        self.list.pop().map(|entry| entry.2)
    }

    #[inline(never)]
    fn round(&self, frustum: &Frustum, place: Vec2<Metre>, [radius, top]: [Metres; 2]) -> Option<Silhouette> {
        if frustum.outside(place) >= radius {
            return None;
        }
        let near = place.y - radius;
        if near < radius {
            return Some(Silhouette { columns: [0; 2], top: i16::MIN, depth: 0 });
        }
        let (middle, half) =
            (frustum.project([place.x, place.y, frustum.height]).x, frustum.scale(near) * radius * 3 / 2);
        Some(self.silhouette(frustum, [middle - half, middle + half], near, top))
            .filter(|&silhouette| !self.hides(silhouette))
    }

    fn silhouette(&self, frustum: &Frustum, [left, right]: [Pixels; 2], near: Metres, top: Metres) -> Silhouette {
        let top = frustum.project([Metres::ZERO, near, top.clamp(frustum.height, frustum.height + near * 2)]).y;
        let columns = [self.column(left - self.per_column / 2), self.column(right + self.per_column * 3 / 2)];
        Silhouette {
            columns: columns.map(|column| column as u8),
            top: top.to_int().max(0) as i16,
            depth: near.to_int().min(255) as u8,
        }
    }

    fn column(&self, x: Pixels) -> usize {
        (x.max(Pixels::ZERO).count_of(self.per_column) as usize).min(COLUMNS)
    }

    #[inline(never)]
    fn hides(&self, Silhouette { columns, top, depth }: Silhouette) -> bool {
        let covers = &self.skyline[usize::from(columns[0])..usize::from(columns[1])];
        depth > 0 && covers.iter().all(|cover| cover.top <= top && cover.depth < depth)
    }

    #[inline(never)]
    fn drop_hidden(&mut self) {
        let mut kept = 0;
        for index in 0..self.list.len() {
            if !self.hides(self.list[index].1) {
                self.list[kept] = self.list[index];
                kept += 1;
            }
        }
        self.list.truncate(kept);
    }

    /// If there is no room, the furthest goes.
    #[inline(never)]
    fn add(&mut self, distance: Metres, silhouette: Silhouette, thing: Thing) {
        let entry = ((distance.min(metres!(1000)) * 16).to_int() as u16, silhouette, thing);
        if self.list.len() + 1 == self.room {
            self.drop_hidden();
        }
        if self.list.len() < self.room {
            _ = self.list.push(entry);
        } else if let Some(furthest) =
            self.list.iter_mut().max_by_key(|entry| entry.0).filter(|furthest| furthest.0 > entry.0)
        {
            *furthest = entry;
        }
    }
}

impl Street<'_, '_, '_> {
    #[inline(never)]
    pub(super) fn thing(&mut self, thing: &Thing) {
        match *thing {
            Thing::Wall(ref wall) => self.wall(wall),
            Thing::Post { place, ground, facing, kind } => self.post(place, ground, facing, kind),
            Thing::Car(index) => self.car(&self.town.cars[usize::from(index)]),
            _ if self.blur.is_some() => {}
            Thing::Tree { place, height, bits } => self.tree(place, height, bits),
            Thing::Parked { place, ahead, bits } => self.parked_car(place, ahead, bits),
            Thing::Span { street, along } => self.span(&self.network.streets[usize::from(street)], along),
            Thing::RaisedJunction(node) => self.raised_junction(&self.network.nodes[usize::from(node)]),
        }
    }
}
