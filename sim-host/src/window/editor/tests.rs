//! The editor under a new user's hands.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::RgbColor;
use embedded_graphics_simulator::SimulatorDisplay;
use nightdrive::{Options, Screen};
use nightdrive_host::Heap;
use sdl2::keyboard::Mod;

use super::*;
use crate::map;

const SIZE: Size = Size::new(900, 600);

struct Hands {
    editor: Editor,
    engine: Box<Engine<Heap>>,
    folder: tempfile::TempDir,
}

impl Hands {
    /// With one road, from 100 m west to 100 m east.
    fn new() -> Self {
        let mut engine = Box::new(Engine::new());
        let mut options = Options::new();
        options.scene = Scene::Town;
        engine.start(Screen::new(SIZE.width, SIZE.height).unwrap(), options);
        let folder = tempfile::tempdir().unwrap();
        let editor = Editor::open(folder.path().join("town.toml"), SIZE, &mut engine).unwrap();
        let mut hands = Self { editor, engine, folder };
        hands.drag(MouseButton::Left, [-100.0, 0.0], [100.0, 0.0]);
        hands
    }

    fn send(&mut self, event: SimulatorEvent) {
        self.editor.obey(event, &mut self.engine, Side::Left);
    }

    fn drag(&mut self, mouse_btn: MouseButton, from: Point, to: Point) {
        self.send(SimulatorEvent::MouseButtonDown { mouse_btn, point: self.editor.view.pixel(from) });
        self.send(SimulatorEvent::MouseButtonUp { mouse_btn, point: self.editor.view.pixel(to) });
    }

    fn press(&mut self, keycode: Keycode, keymod: Mod, at: Point) {
        self.send(SimulatorEvent::MouseMove { point: self.editor.view.pixel(at) });
        self.send(SimulatorEvent::KeyDown { keycode, keymod, repeat: false });
    }

    fn roads(&self) -> &[RoadEntry] {
        self.editor.draft().unwrap().roads()
    }
}

#[test]
fn a_road_across_another_makes_a_crossroads_that_can_be_moved_undone_and_saved() {
    let mut hands = Hands::new();
    hands.drag(MouseButton::Left, [0.0, -80.0], [0.0, 80.0]);
    assert_eq!(hands.roads().len(), 4, "{}", hands.editor.message);
    hands.drag(MouseButton::Right, [1.0, 1.0], [20.0, 10.0]);
    assert!(hands.roads().iter().all(|road| [road.from, road.to].contains(&[20.0, 10.0])));
    (0..2).for_each(|_| hands.press(Keycode::Z, Mod::LCTRLMOD, [0.0; 2]));
    assert_eq!(hands.roads().len(), 1);
    hands.press(Keycode::Y, Mod::LCTRLMOD, [0.0; 2]);
    hands.drag(MouseButton::Right, [0.0, 40.0], [0.0, 40.0]);
    hands.press(Keycode::S, Mod::LCTRLMOD, [0.0; 2]);
    assert_eq!(map::load(&hands.folder.path().join("town.toml")).unwrap().file().roads.len(), 3);
    let mut cars = 0;
    hands.engine.vehicles(|_| cars += 1);
    assert!(cars > 3);
}

#[test]
fn saving_keeps_what_another_program_has_written_meanwhile() {
    let mut hands = Hands::new();
    let folder = hands.folder.path().to_owned();
    for copy in ["town.backup-001.toml", "town.backup-002.toml"] {
        std::fs::write(folder.join("town.toml"), copy).unwrap();
        hands.press(Keycode::S, Mod::LCTRLMOD, [0.0; 2]);
        assert!(hands.editor.message.ends_with(copy), "{}", hands.editor.message);
        assert_eq!(std::fs::read_to_string(folder.join(copy)).unwrap(), copy);
        assert_eq!(map::load(&folder.join("town.toml")).unwrap().file().roads.len(), 1);
    }
    hands.drag(MouseButton::Left, [0.0, -80.0], [0.0, 80.0]);
    hands.press(Keycode::S, Mod::LCTRLMOD, [0.0; 2]);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 3, "its own last save needs no copy");
}

#[test]
fn keys_show_what_they_did() {
    let mut hands = Hands::new();
    hands.press(Keycode::L, Mod::NOMOD, [60.0, 0.0]);
    assert_eq!(hands.editor.message, "Speed limit: 40 mph");
    let mut display = SimulatorDisplay::<Rgb565>::new(SIZE);
    hands.editor.draw(&mut display);
    assert_eq!(display.get_pixel(hands.editor.view.pixel([0.0; 2]) + Pixel::new(0, 9)), Rgb565::RED);

    let directions = [(); 3].map(|()| {
        hands.press(Keycode::I, Mod::NOMOD, [60.0, 0.0]);
        hands.roads()[0].one_way.then_some(hands.roads()[0].to[0])
    });
    assert_eq!(directions, [Some(100.0), Some(-100.0), None]);
    hands.press(Keycode::L, Mod::NOMOD, [60.0, 60.0]);
    assert_eq!(hands.editor.message, "Point at a road first");

    hands.press(Keycode::U, Mod::NOMOD, [60.0, 60.0]);
    hands.drag(MouseButton::Left, [0.0, -80.0], [0.0, 80.0]);
    assert_eq!(hands.roads().iter().map(|road| road.layer).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn with_no_map_a_drag_pans() {
    let mut hands = Hands::new();
    hands.editor = Editor::new(Scene::Town, SIZE);
    hands.send(SimulatorEvent::MouseButtonDown { mouse_btn: MouseButton::Left, point: Pixel::new(400, 300) });
    hands.send(SimulatorEvent::MouseMove { point: Pixel::new(460, 300) });
    assert_eq!(hands.editor.view.centre, [-20.0, 0.0]);
}

#[test]
fn the_view_fits_the_map_and_zooms_about_the_pointer() {
    let mut view = Viewport::new(SIZE);
    let road = RoadEntry::straight([500.0, -300.0], [900.0, 700.0]);
    view.fit(std::slice::from_ref(&road));
    assert!((575..600).contains(&view.pixel(road.from).y) && (0..25).contains(&view.pixel(road.to).y));
    let pointer = view.pixel(road.to);
    view.zoom(5, pointer);
    assert!((view.pixel(road.to) - pointer).abs().x <= 2 && view.pixels_per_metre > 1.0);
}

#[test]
fn a_click_with_ctrl_marks_home_and_another_takes_it_away() {
    let mut hands = Hands::new();
    let home = |hands: &Hands| hands.editor.draft().unwrap().town().file().home;
    hands.drag(MouseButton::Left, [60.0, 14.0], [60.0, 14.0]);
    assert_eq!(home(&hands), None);
    hands.press(Keycode::LCTRL, Mod::LCTRLMOD, [0.0; 2]);
    hands.drag(MouseButton::Left, [60.0, 14.0], [60.0, 14.0]);
    assert!(home(&hands).is_some_and(|home| distance(home, [60.0, 14.0]) < 1.0), "{}", hands.editor.message);
    hands.drag(MouseButton::Left, [60.0, 14.0], [60.0, 14.0]);
    assert_eq!(home(&hands), None);
}
