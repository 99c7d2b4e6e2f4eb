//! The journey's clock in the window, which can be paused, stepped, slowed and hurried.

use std::time::Duration;

/// Speeds are powers of two, up to this one either way.
const MOST_DOUBLINGS: i32 = 4;
/// After a stall, such as a suspended laptop, the journey picks up where it was.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
const STEP_MICROS: u64 = 1_000_000 / 60;

#[derive(Debug, Default)]
pub struct Playback {
    micros: u64,
    doublings: i32,
    paused: bool,
}

impl Playback {
    pub fn micros(&self) -> u64 {
        self.micros
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_real_time(&self) -> bool {
        !self.paused && self.doublings == 0
    }

    pub fn pass(&mut self, real_time: Duration) {
        if !self.paused {
            self.micros += real_time.min(LONGEST_FRAME).mul_f64(self.speed()).as_micros() as u64;
        }
    }

    pub fn toggle_pause(&mut self) {
        self.paused = !self.paused;
    }

    /// Moves on by one frame, and stays there.
    pub fn step(&mut self) {
        self.paused = true;
        self.micros += STEP_MICROS;
    }

    pub fn hurry(&mut self, doublings: i32) {
        self.doublings = (self.doublings + doublings).clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS);
    }

    pub fn return_to_real_time(&mut self) {
        (self.paused, self.doublings) = (false, 0);
    }

    /// What to tell the viewer, if anything is unusual.
    pub fn status(&self) -> Option<String> {
        match self {
            Self { paused: true, .. } => Some("paused".into()),
            Self { doublings: 0, .. } => None,
            _ => Some(format!("speed x{}", self.speed())),
        }
    }

    fn speed(&self) -> f64 {
        2f64.powi(self.doublings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_pauses_hurries_and_rides_out_a_stall() {
        let frame = Duration::from_millis(10);
        let mut playback = Playback::default();
        playback.pass(frame);
        playback.toggle_pause();
        playback.pass(frame);
        assert_eq!(playback.micros(), 10_000);
        playback.toggle_pause();
        playback.hurry(99);
        playback.pass(frame);
        assert_eq!((playback.micros(), playback.status().as_deref()), (170_000, Some("speed x16")));
        playback.return_to_real_time();
        playback.pass(Duration::from_secs(3600));
        assert_eq!((playback.micros(), playback.status()), (270_000, None));
    }
}
