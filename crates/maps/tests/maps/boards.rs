//! How much of a large town a board keeps.

use std::fmt::Write;

use nightdrive::board::{Rp2040Pools, Stm32f411Pools};
use nightdrive::map::{BOARD_ROADS, SURVEYED_ROADS};
use nightdrive::{Engine, Map, Memory, Options, Scene, Screen};
use nightdrive_host::as_in_flash;
use nightdrive_maps::Town;

const PICO_ROOM: usize = 255 << 10;
const BLOCK: i32 = 90;

/// So many blocks each way, with eight houses to a block. Home is near the origin, at the south-west corner.
fn grid(blocks: i32) -> Town {
    let mut text = String::from("version = 4\nkeep = 'right'\nhome = [20, 14]\n");
    for (across, along) in (0..=blocks).flat_map(|line| (0..blocks).map(move |block| (line * BLOCK, block * BLOCK))) {
        let end = along + BLOCK;
        _ = writeln!(text, "[[road]]\nname = 'Street {across}'\nfrom = [{along}, {across}]\nto = [{end}, {across}]");
        _ = writeln!(text, "[[road]]\nfrom = [{across}, {along}]\nto = [{across}, {end}]");
        for house in (0..8).filter(|_| across < blocks * BLOCK) {
            let [x, y] = [along + 14 + house % 4 * 17, across + 10 + house / 4 * 60];
            _ = writeln!(text, "[[building]]\noutline = {:?}", [[x, y], [x + 11, y], [x + 11, y + 10], [x, y + 10]]);
        }
    }
    Town::parse(text.as_bytes()).unwrap()
}

/// How far from home each car is, in metres, once the town has run for a while.
fn traffic<M: Memory>(bytes: &[u8]) -> Vec<f32> {
    let mut engine = Box::new(Engine::<M>::new());
    engine.set_map(Map::from_bytes(as_in_flash(bytes)).unwrap()).unwrap();
    let mut options = Options::new();
    options.scene = Scene::Town;
    engine.start(Screen::new(320, 240).unwrap(), options);
    for second in 0..25 {
        engine.advance_to(second * 1_000_000);
        engine.frame();
    }
    let mut distances = Vec::new();
    engine.vehicles(|car| distances.push(car.x.to_num::<f32>().hypot(car.y.to_num())));
    distances
}

#[test]
fn a_pico_holds_hundreds_of_roads_and_a_thousand_buildings_and_keeps_its_cars_near() {
    let town = grid(12);
    let bytes = town.to_bytes_within(PICO_ROOM).unwrap();
    let map = Map::from_bytes(&bytes).unwrap();
    assert_eq!((map.road_count(), map.scenery().outlines().count(), town.left_out_of(&bytes)), (312, 1152, None));
    assert_eq!(map.road_name(310), "Street 1080");
    let distances = traffic::<Rp2040Pools>(&bytes);
    assert!(distances.len() > 12 && distances.iter().all(|&away| away < 400.0), "{distances:?}");
}

#[test]
fn a_board_that_is_too_small_keeps_what_is_nearest_home() {
    let town = grid(17);
    let bytes = town.to_bytes_within(PICO_ROOM).unwrap();
    let map = Map::from_bytes(&bytes).unwrap();
    assert!(bytes.len() <= PICO_ROOM && map.road_count() == SURVEYED_ROADS && map.road_name(0).len() < 9);
    assert!(town.left_out_of(&bytes).unwrap().starts_with("100 of 612 roads"));

    let bytes = town.to_bytes_within(3072).unwrap();
    let map = Map::from_bytes(&bytes).unwrap();
    assert!(bytes.len() <= 3072 && map.road_count() == BOARD_ROADS);
    assert!(map.scenery().outlines().next().is_some_and(|outline| outline.bounds()[0][0] < BLOCK));
    let distances = traffic::<Stm32f411Pools>(&bytes);
    assert!(distances.len() > 12 && distances.iter().all(|&away| away < 700.0), "{distances:?}");
}
