//! From the levels on the pins to presses.

use core::ops::{BitOr, BitOrAssign};

use crate::math::Time;
use crate::math::units::Seconds;

/// Contacts bounce for a few milliseconds. This is just under a frame, so that no tap is missed.
const SETTLE: Seconds = seconds!(0.015);
const LONG: Seconds = seconds!(0.6);
/// A button held from power-on for longer than this is taken to be stuck.
const STUCK: Seconds = seconds!(10);

/// The buttons that are down, straight from the pins. A board with one button has only `A`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u8);

impl Buttons {
    /// Nothing is down.
    pub const NONE: Self = Self(0);
    /// Next scene. A long press opens the menu.
    pub const A: Self = Self(1);
    /// Brightness. A long press sleeps.
    pub const B: Self = Self(2);
    /// The game.
    pub const X: Self = Self(4);
    /// The time, and the menu.
    pub const Y: Self = Self(8);

    const EACH: [Self; 4] = [Self::A, Self::B, Self::X, Self::Y];
}

/// Whether each button is down, in the order A, B, X, Y. Any that are left out are up.
impl FromIterator<bool> for Buttons {
    fn from_iter<I: IntoIterator<Item = bool>>(levels: I) -> Self {
        Self::EACH.into_iter().zip(levels).filter(|&(_, down)| down).fold(Self::NONE, |all, (one, _)| all | one)
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Something done to a button. Nothing repeats, so a stuck button falls silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// It has gone down. `Short` or `Long` follows.
    Down,
    Short,
    Long,
    /// It was held at power-on and has been let go, which a stuck button never is.
    Restore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ContactState {
    Up,
    Down,
    /// Still down, with nothing more to say.
    Spent,
    DownFromPowerOn,
}

#[derive(Clone, Copy, Debug)]
struct Contact {
    state: ContactState,
    closed: bool,
    changed: Time,
    pressed: Time,
}

impl Contact {
    /// Takes the last level to have lasted until `now`.
    fn settle(&mut self, now: Time) -> Option<Gesture> {
        let steady = now.seconds_since(self.changed) >= SETTLE;
        let held = if self.closed { now } else { self.changed }.seconds_since(self.pressed);
        let (state, gesture) = match (self.state, self.closed) {
            (ContactState::Up, true) if steady => {
                self.pressed = self.changed;
                (ContactState::Down, Some(Gesture::Down))
            }
            (ContactState::Down, _) if held >= LONG => (ContactState::Spent, Some(Gesture::Long)),
            (ContactState::Down, false) if steady => (ContactState::Up, Some(Gesture::Short)),
            (ContactState::Spent, false) if steady => (ContactState::Up, None),
            (ContactState::DownFromPowerOn, _) if held >= STUCK => (ContactState::Spent, None),
            // A pull-up that is slow to rise looks like a very brief hold.
            (ContactState::DownFromPowerOn, false) if steady => {
                (ContactState::Up, (held >= seconds!(0.1)).then_some(Gesture::Restore))
            }
            (state, _) => (state, None),
        };
        self.state = state;
        gesture
    }
}

/// Four debounced buttons.
#[derive(Clone, Debug)]
pub struct Keypad([Contact; 4]);

impl Keypad {
    /// At time zero, with these buttons already down.
    pub fn new(levels: Buttons) -> Self {
        Self(Buttons::EACH.map(|button| {
            let closed = levels.0 & button.0 != 0;
            let state = if closed { ContactState::DownFromPowerOn } else { ContactState::Up };
            Contact { state, closed, changed: Time::ZERO, pressed: Time::ZERO }
        }))
    }

    /// What has been done to each button since the last call. `now` must never decrease.
    pub fn read(&mut self, now: Time, levels: Buttons) -> [(Buttons, Option<Gesture>); 4] {
        core::array::from_fn(|n| {
            let contact = &mut self.0[n];
            let button = Buttons::EACH[n];
            let gesture = contact.settle(now);
            if contact.closed != (levels.0 & button.0 != 0) {
                contact.closed = !contact.closed;
                contact.changed = now;
            }
            (button, gesture)
        })
    }

    /// Ignores the rest of any press that is under way.
    pub fn swallow(&mut self) {
        for contact in self.0.iter_mut().filter(|contact| contact.state == ContactState::Down) {
            contact.state = ContactState::Spent;
        }
    }

    /// Whether letting go now would restore the defaults.
    pub fn offers_restore(&self) -> bool {
        self.0.iter().any(|contact| contact.state == ContactState::DownFromPowerOn)
    }
}

#[cfg(test)]
mod tests {
    use super::Gesture::*;
    use super::*;

    /// The gestures in 30 s of button B, read every `step_ms`.
    fn gestures(step_ms: usize, down: impl Fn(u64) -> bool) -> Vec<Gesture> {
        let levels = |ms| [false, down(ms)].into_iter().collect();
        let mut keypad = Keypad::new(levels(0));
        let reads = (0..30_000).step_by(step_ms).flat_map(|ms| keypad.read(Time::from_micros(ms * 1000), levels(ms)));
        reads.filter_map(|(button, gesture)| gesture.inspect(|_| assert_eq!(button, Buttons::B))).collect()
    }

    #[test]
    fn presses_are_short_or_long_at_any_frame_rate() {
        for step_ms in [1, 16, 33, 50] {
            assert_eq!(gestures(step_ms, |ms| (1000..1060).contains(&ms)), [Down, Short]);
            assert_eq!(gestures(step_ms, |ms| (1000..1700).contains(&ms)), [Down, Long]);
        }
    }

    #[test]
    fn bounces_and_spikes_are_ignored() {
        let bouncing = |ms: u64| matches!(ms, 1000..1012 | 1200..1212) && ms % 4 < 2;
        assert_eq!(gestures(1, |ms| bouncing(ms) || (1012..1200).contains(&ms)), [Down, Short]);
        assert_eq!(gestures(1, |ms| ms % 1000 < 5), []);
    }

    #[test]
    fn a_stuck_button_falls_silent_and_restores_nothing() {
        assert_eq!(gestures(16, |ms| ms > 500), [Down, Long]);
        assert_eq!(gestures(16, |_| true), []);
        assert_eq!(gestures(16, |ms| ms < 20_000), []);
    }

    #[test]
    fn letting_go_after_power_on_restores() {
        assert_eq!(gestures(16, |ms| ms < 2000 || (3000..3100).contains(&ms)), [Restore, Down, Short]);
    }
}
