//! What each key does, and where the pointer is.

use embedded_graphics_simulator::SimulatorEvent;
use nightdrive::Memory;
use sdl2::keyboard::Keycode;

use super::App;
use crate::window::editor::is_shortcut;

/// What a key asks of the window itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    ToggleFullScreen,
    /// Leave full screen, or else quit.
    Escape,
    Quit,
}

impl<M: Memory> App<M> {
    pub fn obey(&mut self, event: SimulatorEvent) -> Option<Request> {
        let (keep, event) = (self.ornament.options().keep, self.unturned(event));
        if let Some(editor) = &mut self.editor {
            editor.obey(event, self.ornament.engine(), keep);
        }
        match event {
            SimulatorEvent::Quit => return Some(Request::Quit),
            SimulatorEvent::KeyUp { keycode, .. } => _ = self.keyboard.set(keycode, false),
            SimulatorEvent::KeyDown { keycode, keymod, repeat } if !is_shortcut(keymod) => {
                return self.key(keycode, repeat);
            }
            _ => {}
        }
        None
    }

    fn key(&mut self, key: Keycode, repeat: bool) -> Option<Request> {
        if self.keyboard.set(key, true) {
            // The ornament times a press by the journey's clock, and may answer it with another scene.
            self.playback.return_to_real_time();
            self.leave_editor();
            return None;
        }
        match key {
            Keycode::PERIOD => self.playback.step(),
            _ if repeat => {}
            Keycode::Q => return Some(Request::Quit),
            Keycode::ESCAPE if self.help_page.is_some() => self.help_page = None,
            Keycode::ESCAPE | Keycode::E if self.editor.is_some() => self.leave_editor(),
            Keycode::ESCAPE => return Some(Request::Escape),
            Keycode::F | Keycode::F11 => return Some(Request::ToggleFullScreen),
            Keycode::SPACE => self.playback.toggle_pause(),
            Keycode::MINUS | Keycode::KP_MINUS => self.playback.hurry(-1),
            Keycode::EQUALS | Keycode::PLUS | Keycode::KP_PLUS => self.playback.hurry(1),
            Keycode::NUM_0 | Keycode::KP_0 => self.playback.return_to_real_time(),
            Keycode::H | Keycode::F1 | Keycode::SLASH => {
                let next = self.help_page.map_or(0, |page| page + 1);
                self.help_page = (next < self.help_pages().len()).then_some(next);
            }
            Keycode::S => self.screenshot().unwrap_or_else(|error| self.tell(format!("{error:#}"))),
            Keycode::E => self.enter_editor().unwrap_or_else(|error| self.tell(format!("{error:#}"))),
            _ => {}
        }
        None
    }

    /// `event`, with the pointer taken back through the menu's Rotation and Mirror.
    fn unturned(&self, mut event: SimulatorEvent) -> SimulatorEvent {
        use SimulatorEvent::{MouseButtonDown, MouseButtonUp, MouseMove};
        if let MouseButtonDown { point, .. } | MouseButtonUp { point, .. } | MouseMove { point } = &mut event {
            let mut back = self.ornament.settings().panel;
            // With a mirror, any turn is a reflection, which undoes itself.
            if !back.mirrored {
                back.quarter_turns = back.quarter_turns.wrapping_neg() % 4;
            }
            *point = back.place(*point, self.screen.size());
        }
        event
    }
}
