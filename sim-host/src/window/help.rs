//! What H shows: only the keys that work here and now.

use nightdrive::Scene;

use super::editor::Editor;

const BUTTONS: [&str; 4] = [
    "A      next scene; hold for the menu",
    "B      brightness; hold to sleep",
    "X      game",
    "Y      time; again for the menu",
];

const EXPLORE: &str = "E      explore the town or city";

const DRAWING: &str = "\
Drag         lay a road
Drag a dot   curve it
Shift+drag   move a junction (or right drag)
Right click  delete a road
Click        drop or follow a car
Ctrl+click   mark your home
J  L         junction, speed limit
I  U         one-way, bridge
Ctrl+Z, Y    undo, redo
Ctrl+S       save
Arrows       pan (or middle drag)
Wheel  V     zoom, see it all
O            overlay";

const TOWN: &str = "\
Drag   pan (or arrows)
Wheel  zoom (V goes back)
Click  drop or follow a car
O      overlay
N      draw a new town";

const CITY: &str = "\
Drag   pan (or arrows)
Wheel  zoom (V goes back)
Click  follow a car
O      overlay";

const WINDOW: &str = "\
F      full screen
Space  pause
.      one frame on
- =    slower, faster
0      real time
S      screenshot
H      this help
Esc    back, or quit";

/// For a board with this many `buttons`.
pub fn watching(buttons: u8, seed: u32) -> String {
    let mut lines: Vec<_> = BUTTONS.into_iter().take(buttons.into()).collect();
    lines.extend([EXPLORE, WINDOW]);
    format!("{}\n\nSeed   {seed}", lines.join("\n"))
}

pub fn exploring(editor: &Editor) -> String {
    let mouse = match editor.scene {
        _ if editor.has_map() => DRAWING,
        Scene::Town => TOWN,
        _ => CITY,
    };
    format!("{mouse}\n\nE      back to the ornament\n{WINDOW}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_only_the_buttons_that_the_board_has() {
        assert!(watching(0, 7).starts_with(EXPLORE));
        assert!(watching(1, 7).starts_with(&[BUTTONS[0], EXPLORE].join("\n")));
        assert!(watching(4, 7).starts_with(&BUTTONS.join("\n")));
    }
}
