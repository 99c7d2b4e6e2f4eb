//! Industry under sodium floodlights: a [`refinery`], or [`docks`].

use super::{Ground, Scenery, docks, refinery};
use crate::scenery::furniture::{self, barriers};
use crate::scenery::prelude::*;

pub const WORK_LAMP: Lamp = Lamp { tint: Tint::Sodium, size: fx!(2), gain: fx!(2), halo: fx!(0.4) };
/// What the floodlights on the ground throw on the top of something, and on its foot.
pub const FLOODLIGHT: [Colour; 2] = [Colour::hex(0x3c2614), Colour::hex(0xb06c2c)];

pub static SCENERY: Scenery =
    Scenery { ground: Ground::Paving, glow: Colour::hex(0x4c2408), cost: fx!(2200), ..Scenery::rural(rows, 1.8) };

fn rows(roadside: &mut Roadside<'_, '_>) {
    roadside.every(&[&YARDS]);
    roadside.every(if roadside.stretch.is_refinery() { refinery::ROWS } else { docks::ROWS });
    roadside.every(&[&MASTS, &barriers::RAILS]);
    furniture::all(roadside);
}

/// Under [`FLOODLIGHT`].
#[inline(never)]
pub fn floodlit(model: &'static Model, x: Metres) -> Prop<'static> {
    Prop { floodlight: FLOODLIGHT, ..Prop::new(model, x) }
}

/// A service road on each side, and the light on it.
static YARD: Model = model(&[
    slab([2000, 13_000], [5500, 5900], 0, WHITE.with(Finish::Tarmac)).paired().in_colour(),
    light(Light::Pool, Tint::Sodium, [3600, 5700, 0], [1700, 1700], 30).paired(),
    lamp(&WORK_LAMP.sized(fx!(1.5)), [3600, 5700, 700]).paired(),
]);
static YARDS: Row =
    Row::every(63.0, 0.0, "yards", |plot| plot.add(&Prop::central(&YARD))).on(Layer::Land).reaching(0, 74).in_plan();

static MAST: Model =
    model(&[post(0, [0, 2600], 40, STEEL), downlight(&WORK_LAMP.sized(fx!(3.2)), [0, 0, 2600], 0).tinted()]);
static MASTS: Row = Row::every(105.0, 1800.0, "masts", |plot| {
    let x = plot.mostly_low(metres!(31), metres!(240)) * plot.side();
    let tint = plot.pick(&[Tint::Sodium, Tint::Sodium, Tint::White]);
    plot.add(floodlit(&MAST, x).tinted(tint));
})
.solid_within(2400)
.tall(60);
