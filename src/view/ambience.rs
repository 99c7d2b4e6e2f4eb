//! The colours of the hour and of the weather, and those that vehicles are painted.

use crate::math::{Fixed, Fraction, ramp};
use crate::raster::Colour;
use crate::world::climate::Climate;
use crate::world::route::Lantern;
use crate::world::vehicle::{Body, Kind};

/// Everything that is lit by the sky alone.
#[derive(Clone, Copy, Debug)]
pub struct Ambience {
    /// From overhead down to the horizon.
    pub sky: [Colour; 3],
    pub hills: Colour,
    pub land: Colour,
    pub tarmac: Colour,
    /// What white paint looks like.
    pub light: Colour,
}

const fn hour([top, middle, horizon, hills, land, tarmac, light]: [u32; 7]) -> Ambience {
    Ambience {
        sky: [Colour::hex(top), Colour::hex(middle), Colour::hex(horizon)],
        hills: Colour::hex(hills),
        land: Colour::hex(land),
        tarmac: Colour::hex(tarmac),
        light: Colour::hex(light),
    }
}

/// For each darkness, the clear sky and the overcast one.
static HOURS: [(Fixed, [Ambience; 2]); 5] = [
    (
        fx!(0),
        [
            hour([0x3c74c0, 0x78a8dc, 0xc8dcec, 0x7490a8, 0x3c5830, 0x54565c, 0xf4f4f0]),
            hour([0x606c7c, 0x84909c, 0xa8b0b4, 0x78848c, 0x34482c, 0x40444c, 0xb4bcc4]),
        ],
    ),
    (
        fx!(0.4),
        [
            hour([0x2c4c90, 0x8880a8, 0xfcb468, 0x5c5070, 0x242c1c, 0x403a40, 0xb89c90]),
            hour([0x404860, 0x666478, 0x988480, 0x545464, 0x1e281c, 0x30303a, 0x807c88]),
        ],
    ),
    (
        fx!(0.64),
        [
            hour([0x161e50, 0x5a3c78, 0xec7c60, 0x30264c, 0x0e0e16, 0x201c2a, 0x5c4c6c]),
            hour([0x1c2038, 0x3a3450, 0x785060, 0x2a2638, 0x0c0e14, 0x1a1a24, 0x484458]),
        ],
    ),
    (
        fx!(0.82),
        [
            hour([0x080c28, 0x1c2050, 0x60406c, 0x14142c, 0x06080c, 0x10101a, 0x30304c]),
            hour([0x0c0e1c, 0x1a1c30, 0x3c3048, 0x161624, 0x06080c, 0x0e0e16, 0x282838]),
        ],
    ),
    (
        fx!(1),
        [
            hour([0x020410, 0x0a0e22, 0x2c2038, 0x0a0b16, 0x030406, 0x08090e, 0x1c1e2c]),
            hour([0x06080e, 0x0e121e, 0x2a2434, 0x0e0f18, 0x030406, 0x06080c, 0x1a1c28]),
        ],
    ),
];

impl Ambience {
    pub fn of(climate: &Climate) -> Self {
        // In steps, because any change to the sky has the whole screen sent again.
        let stepped = |share: Fraction, steps: i32| (share * steps).round() / steps;
        let (darkness, cloud) = (stepped(climate.darkness, 512), stepped(ramp(climate.rain, fx!(0), fx!(0.4)), 32));
        let later = HOURS.iter().position(|hour| hour.0 >= darkness).unwrap_or(0).max(1);
        let [from, to] = [&HOURS[later - 1], &HOURS[later]];
        from.1[0].lerp(&from.1[1], cloud).lerp(&to.1[0].lerp(&to.1[1], cloud), ramp(darkness, from.0, to.0))
    }

    /// Everything black, for a panel that has no greys to spend on scenery.
    pub const fn stark() -> Self {
        hour([0; 7])
    }

    fn lerp(&self, to: &Self, t: Fraction) -> Self {
        Self {
            sky: [0, 1, 2].map(|stop| self.sky[stop].lerp(to.sky[stop], t)),
            hills: self.hills.lerp(to.hills, t),
            land: self.land.lerp(to.land, t),
            tarmac: self.tarmac.lerp(to.tarmac, t),
            light: self.light.lerp(to.light, t),
        }
    }
}

/// The tarmac right under a lantern. Wet tarmac scatters less.
pub fn pool(lantern: Lantern, level: Fraction, wet: Fraction) -> Colour {
    let colour = if lantern == Lantern::Sodium { Colour::hex(0x4c2a0c) } else { Colour::hex(0x262c36) };
    colour.times(level * (Fraction::ONE - wet * fx!(0.42)))
}

const CAR_PAINTS: [u32; 16] = [
    0xe8e8ec, 0xb0b4bc, 0x787c88, 0x30323a, 0xc02424, 0x2450b0, 0xe8e8ec, 0x9098a4, 0x1c3464, 0x287858, 0xd87820,
    0x781c2c, 0x58a0c8, 0xd8c068, 0x484c58, 0xc8c8d0,
];
const FLEET_PAINTS: [u32; 8] = [0xe0e0e0, 0xe0e0e0, 0x2858a8, 0xb02820, 0xc4c8d0, 0x206848, 0xd8b020, 0x8890a0];

pub fn paint(body: Body) -> Colour {
    Colour::hex(match body.kind {
        Kind::Car | Kind::Motorbike => CAR_PAINTS[usize::from(body.style) % CAR_PAINTS.len()],
        Kind::Van | Kind::Coach | Kind::Lorry => FLEET_PAINTS[usize::from(body.style) % FLEET_PAINTS.len()],
        Kind::Police => 0xf0f0f0,
        Kind::Recovery => 0xe8a818,
    })
}
