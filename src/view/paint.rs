//! The colours that vehicles are painted.

use crate::raster::Colour;
use crate::world::vehicle::{Body, Kind};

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
