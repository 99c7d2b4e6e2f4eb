//! What the tests of importing share.

use nightdrive::{Engine, Options, Sample, Scene, Screen};
use nightdrive_host::Heap;
use nightdrive_maps::{Import, ImportOptions, Town, import};

pub fn imported(text: &str) -> Import {
    import(text.as_bytes(), &ImportOptions::default()).unwrap()
}

pub fn is_near(point: [f32; 2], other: [f32; 2], metres: f32) -> bool {
    (point[0] - other[0]).hypot(point[1] - other[1]) < metres
}

/// Every car, once a second, with sober drivers.
pub fn watch(town: &Town, seconds: u64, mut look: impl FnMut(Sample)) {
    let mut options = Options::new();
    options.scene = Scene::Town;
    options.reckless_percent = 0;
    let mut engine = Box::new(Engine::<Heap>::new());
    engine.load_map(&town.map()).unwrap();
    engine.start(Screen::new(64, 32).unwrap(), options);
    for second in 0..seconds {
        engine.advance_to(second * 1_000_000);
        engine.vehicles(&mut look);
    }
}
