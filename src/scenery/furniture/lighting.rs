//! Lighting columns, each with two lanterns, down the central reservation.

use crate::scenery::prelude::*;
use crate::world::route::{COLUMN_SPACING, Lantern};

const fn column(lantern: &'static Lamp) -> [Part; 5] {
    [
        post(0, [40, 1100], 22, STEEL.dim(64)).within(250),
        strut([-200, 1111], [200, 1111], 16, STEEL.dim(80)).within(250).in_elevation(),
        strut([-200, 1111], [200, 1111], 32, STEEL).in_plan(),
        cuboid([158, 242], [0, 0], [1092, 1120], STEEL.dim(60)).paired().burning(Burn::Day).within(250),
        downlight(lantern, [0, 0, 1100], 200),
    ]
}

static SODIUM: Model = model(&column(&Lamp::street(Lantern::Sodium)));
static LED: Model = model(&column(&Lamp::street(Lantern::Led)));

static COLUMNS: Row = Row::every(COLUMN_SPACING.to_int() as f64, 1600.0, "columns", |plot| {
    let (column, glow) = match plot.stretch.lantern {
        Some(Lantern::Led) => (&LED, const { Colour::hex(0x485468) }),
        _ => (&SODIUM, const { Colour::hex(0x80501c) }),
    };
    plot.add(Prop::central(column).floodlit(glow, Colour::BLACK));
});

/// Nothing unless the stretch is lit.
pub fn list(roadside: &mut Roadside<'_, '_>) {
    if roadside.stretch.lantern.is_some() {
        roadside.every(&[&COLUMNS]);
    }
}
