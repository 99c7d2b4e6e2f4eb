//! What exists, in metres and seconds. Nothing here knows about screens.

pub mod city;
pub mod classic;
pub mod climate;
pub mod gantries;
pub mod lamps;
pub mod motorway;
pub mod route;
pub mod sample;
pub mod section;
pub mod streets;
pub mod town;
pub mod vehicle;
pub mod windscreen;
