//! Starting an engine on the journey that the command line describes.

use anyhow::Result;
use nightdrive::{Drivers, Engine, Map, Memory, Options};

use crate::journey::Journey;
use crate::{map, notes};

pub fn start<M: Memory>(journey: &Journey, options: Options) -> Result<Box<Engine<M>>> {
    let mut engine = Box::new(Engine::new());
    equip(&mut engine, journey)?;
    engine.start(journey.screen(), options);
    notes::count_cars(&engine, journey);
    Ok(engine)
}

/// Gives an engine that has yet to start its map and its threads.
pub fn equip<M: Memory>(engine: &mut Engine<M>, journey: &Journey) -> Result<()> {
    engine.spread_with(on_every_thread);
    if let Some(path) = &journey.map {
        let town = map::load(path)?;
        match &journey.board {
            Some(board) => engine.load_map(&Map::from_bytes(&town.to_bytes_within(board.chip().map_bytes())?)?)?,
            None => engine.load_map(&town.map())?,
        }
    }
    Ok(())
}

fn on_every_thread(drivers: Drivers<'_>) {
    match drivers.split() {
        (all, None) => all.drive(),
        (first, Some(second)) => _ = rayon::join(|| on_every_thread(first), || on_every_thread(second)),
    }
}
