//! An express that overtakes us, on a line that runs behind the signs.

use crate::math::units::MetresPerSecond;
use crate::scenery::prelude::*;
use crate::world::route::sights::Sight;

const SPEED: MetresPerSecond = mps!(37);
/// It is drawn in halves of a carriage, so that each sorts rightly with what stands beside it.
const HALF: Metres = metres!(11.5);
const HALVES: i32 = 16;
pub const TRACK: Metres = metres!(-27);
/// The body, and its stripe.
const LIVERIES: [[u32; 2]; 4] =
    [[0xe0e4e8, 0xd02020], [0x205838, 0xe8d8a0], [0x2850a8, 0xf0d020], [0x802038, 0xe0e0e0]];

static CARRIAGES: Row = Row::every(11.5, 700.0, "train", carriage).solid_within(1800).in_lengths();
static LINE: Row =
    Row::every(42.0, 0.0, "railway", |plot| plot.add(&Prop::new(&RAILS, TRACK))).in_lengths().on(Layer::Road).in_plan();

pub fn list(sight: &Sight, roadside: &mut Roadside<'_, '_>) {
    if (seconds!(-60)..seconds!(120)).contains(&sight.elapsed) {
        // Once it is past, it draws away faster.
        let spurt = (sight.elapsed - seconds!(16)).max(seconds!(0)) * mps!(14);
        let tail = sight.ahead + SPEED * sight.elapsed + spurt - metres!(50);
        roadside.along(&LINE, sight.ahead - metres!(420)..sight.ahead + metres!(1260));
        roadside.along(&CARRIAGES, tail..tail + HALF * HALVES);
    }
}

static RAILS: Model = model(&[
    slab([-190, 190], [-4200, 0], 0, matt(0x686058)).in_colour(),
    rod([72, -4200, 10], [72, 0, 10], 14, STEEL).paired(),
]);

/// `y` leaves a gap at the end that is coupled.
const fn half_carriage(y: Span) -> [Part; 6] {
    const LIT: Paint = glowing(0xffe4a8);
    [
        cuboid([-110, 110], [-1150, 0], [0, 120], WHITE.dim(8)).in_elevation(),
        cuboid([-140, 140], y, [100, 410], OWN),
        wall(140, [y[0] + 60, y[1] - 60], [235, 325], WHITE.dim(15)),
        wall(140, [y[0] + 60, y[1] - 60], [235, 325], LIT).burning(Burn::Night),
        wall(140, [y[0] + 280, y[0] + 330], [235, 325], OWN.dim(62)).repeated(3, [0, 255, 0]).within(150),
        light(Light::Pool, Tint::Warm, [300, -575, 0], [300, 900], 14).within(110),
    ]
}

static HALF_CARRIAGES: [Model; 2] = [model(&half_carriage([-1115, 0])), model(&half_carriage([-1150, -35]))];
static STRIPE: Model = model(&[wall(140, [-1150, 0], [150, 195], OWN).within(400)]);
static TAIL: Model = model(&[
    cuboid([-110, 110], [-1115, -1115], [250, 350], WHITE.dim(10)),
    lamp(&Lamp::BRAKE, [90, -1115, 170]).paired().burning(Burn::Always),
]);

fn carriage(plot: &mut Plot<'_>) {
    let [body, stripe] = LIVERIES[plot.row_bits() as usize % LIVERIES.len()].map(Colour::hex);
    let mut prop = Prop::new(&HALF_CARRIAGES[plot.number as usize % 2], TRACK);
    plot.add(prop.painted(body).lit(const { Colour::hex(0x383838) }));
    plot.add(&Prop { model: &STRIPE, paint: stripe, ..prop });
    if plot.number == 0 {
        plot.add(&Prop { model: &TAIL, ..prop });
    }
}
