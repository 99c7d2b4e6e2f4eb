//! Keys that stand in for a board's buttons.

use nightdrive::ornament::Buttons;
use sdl2::keyboard::Keycode;

const KEYS: [Keycode; 4] = [Keycode::A, Keycode::B, Keycode::X, Keycode::Y];
/// A key can go down and up between two frames. Each level lasts at least this long, so that the
/// core does not take it for contact bounce.
const SHORTEST_LEVEL_MICROS: u64 = 30_000;

#[derive(Clone, Copy, Default)]
struct HeldKey {
    closed: bool,
    since_micros: u64,
    /// Presses and releases that have yet to be passed on.
    backlog: u32,
}

pub struct Keyboard(Vec<HeldKey>);

impl Keyboard {
    pub fn new(buttons: u8) -> Self {
        Self(vec![HeldKey::default(); buttons.into()])
    }

    /// Notes a key going down or up, and returns whether it is one of the board's buttons.
    pub fn set(&mut self, key: Keycode, down: bool) -> bool {
        let Some((contact, _)) = self.0.iter_mut().zip(KEYS).find(|&(_, each)| each == key) else { return false };
        let ends_closed = contact.closed ^ (contact.backlog % 2 == 1);
        contact.backlog += u32::from(down != ends_closed);
        true
    }

    pub fn levels(&mut self, micros: u64) -> Buttons {
        for contact in &mut self.0 {
            if contact.backlog > 0 && micros - contact.since_micros >= SHORTEST_LEVEL_MICROS {
                *contact = HeldKey { closed: !contact.closed, since_micros: micros, backlog: contact.backlog - 1 };
            }
        }
        self.0.iter().map(|contact| contact.closed).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taps_between_frames_all_arrive() {
        let mut keyboard = Keyboard::new(4);
        for down in [true, true, false, true, false] {
            keyboard.set(Keycode::X, down);
        }
        let levels = [1, 2, 3, 4, 5].map(|frame| keyboard.levels(frame * 40_000));
        assert_eq!(levels, [Buttons::X, Buttons::NONE, Buttons::X, Buttons::NONE, Buttons::NONE]);
    }

    #[test]
    fn a_board_has_only_its_own_buttons() {
        assert_eq!(KEYS.map(|key| Keyboard::new(1).set(key, true)), [true, false, false, false]);
        assert!(!Keyboard::new(0).set(Keycode::A, true));
    }
}
