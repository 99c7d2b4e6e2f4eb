//! A colour panel's backlight.

/// 25 kHz, which neither flickers nor whines.
const USUAL_PERIOD_NANOS: u32 = 40_000;
/// A backlight's transistor or driver may not follow a shorter pulse, and the panel would then be black.
const SHORTEST_PULSE_NANOS: u32 = 2_000;

/// One period of PWM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    /// How long the pin is high.
    pub high_nanos: u32,
    /// From 40 µs to [`Self::LONGEST_PERIOD_NANOS`].
    pub period_nanos: u32,
}

impl Pulse {
    /// 1 kHz, which still does not flicker.
    pub const LONGEST_PERIOD_NANOS: u32 = 1_000_000;

    /// Lit for `duty` out of `u16::MAX`. The dimmest light comes from fewer pulses, and not from shorter ones.
    pub fn of(duty: u16) -> Self {
        let (duty, full) = (u32::from(duty), u32::from(u16::MAX));
        let high_nanos = USUAL_PERIOD_NANOS * duty / full;
        if duty == 0 || high_nanos >= SHORTEST_PULSE_NANOS {
            return Self { high_nanos, period_nanos: USUAL_PERIOD_NANOS };
        }
        let period_nanos = (SHORTEST_PULSE_NANOS * full / duty).min(Self::LONGEST_PERIOD_NANOS);
        Self { high_nanos: SHORTEST_PULSE_NANOS, period_nanos }
    }

    /// For a light that is lit by a low pin.
    pub fn inverted(self) -> Self {
        Self { high_nanos: self.period_nanos - self.high_nanos, ..self }
    }
}

/// A PWM output whose period can change.
pub trait Backlight {
    /// Repeats `pulse` from now on.
    fn set(&mut self, pulse: Pulse);
}

/// A module whose backlight is wired to its supply cannot be dimmed.
impl<B: Backlight> Backlight for Option<B> {
    fn set(&mut self, pulse: Pulse) {
        if let Some(backlight) = self {
            backlight.set(pulse);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_has_its_share_of_light_in_pulses_that_are_long_enough() {
        assert_eq!(Pulse::of(0).high_nanos, 0);
        assert_eq!(Pulse::of(u16::MAX), Pulse { high_nanos: 40_000, period_nanos: 40_000 });
        for duty in 1..=u16::MAX {
            let Pulse { high_nanos, period_nanos } = Pulse::of(duty);
            assert!(high_nanos >= 2_000 && (40_000..=1_000_000).contains(&period_nanos), "{duty}");
            let wanted = (f64::from(duty) / 65_535.0).max(0.002);
            assert!((f64::from(high_nanos) / f64::from(period_nanos) / wanted - 1.0).abs() < 0.001, "{duty}");
        }
    }
}
