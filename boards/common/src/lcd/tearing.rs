//! Writing behind an ST7789's refresh, so that the glass never shows parts of two frames.
//!
//! The controller scans its memory to the glass a line at a time. If each window of a frame is written after one scan
//! has passed it, and before the next comes, the next shows the frame whole. That leaves a frame nearly two refreshes.

/// The two porches that start-up sets. The tearing pin rises as they begin.
const BLANK_LINES: u32 = 24;
const ALL_LINES: u32 = BLANK_LINES + 320;
/// Just outside the 39 to 119 Hz that the controller can refresh at.
const PERIOD_MICROS: core::ops::Range<u32> = 8_000..27_000;

/// A panel's tearing-effect output, timed by a clock that wraps.
pub trait TearingPin: Sync {
    /// When it rose the last two times, the later second.
    fn rises(&self) -> [u32; 2];

    /// Returns once the clock has reached `micros`.
    fn wait_until(&self, micros: u32);

    /// The time now.
    fn micros(&self) -> u32;
}

/// One scan of the panel, which one frame follows.
#[derive(Clone, Copy)]
pub(super) struct Refresh {
    began_micros: u32,
    period_micros: u32,
}

impl Refresh {
    /// The one for a frame that starts now. A pin that does not pulse as a panel's would holds nothing up.
    #[inline(never)]
    pub fn to_follow(pin: &dyn TearingPin) -> Self {
        let ([earlier, latest], now) = (pin.rises(), pin.micros());
        let (period_micros, age) = (latest.wrapping_sub(earlier), now.wrapping_sub(latest));
        if !PERIOD_MICROS.contains(&period_micros) || age > 2 * period_micros {
            return Self { began_micros: now, period_micros: 0 };
        }
        // A frame is slowest at its start, while one core composes. From further behind, the next scan would catch it.
        let is_too_late = age > period_micros / 3;
        Self { began_micros: if is_too_late { latest.wrapping_add(period_micros) } else { latest }, period_micros }
    }

    /// When it has left `line`, with one more to spare for the time that an interrupt takes.
    pub fn passes(self, line: u16) -> u32 {
        self.began_micros.wrapping_add(self.period_micros * (BLANK_LINES + u32::from(line) + 2) / ALL_LINES)
    }
}
