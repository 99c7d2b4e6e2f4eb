//! The backlight, which glides between brightnesses so that it never dazzles.

use micromath::F32;

use super::Settings;
use crate::math::Fixed;
use crate::math::units::{Hertz, Seconds};

/// Steps of brightness in a second: from dark to full takes two.
const GLIDE: Hertz = hertz!(4);

#[derive(Clone, Debug)]
pub struct Backlight {
    /// On the scale of [`Settings::brightness`], with 0 for off.
    brightness: Fixed,
    duty: u16,
}

impl Backlight {
    pub const OFF: Self = Self { brightness: Fixed::ZERO, duty: 0 };

    pub fn at(brightness: u8) -> Self {
        Self::between_steps(level(brightness))
    }

    /// The share of the time that it is on, out of `u16::MAX`.
    pub fn duty(&self) -> u16 {
        self.duty
    }

    pub fn glide_to(&mut self, brightness: u8, elapsed: Seconds) {
        let reach = GLIDE * elapsed;
        let next = level(brightness).clamp(self.brightness - reach, self.brightness + reach).max(Fixed::ONE);
        if next != self.brightness {
            *self = Self::between_steps(next);
        }
    }

    /// Brightness goes in equal steps of CIE lightness, from 5.5 to 100. Floats are safe here: this runs only while
    /// the brightness changes, and no pixel depends on it.
    #[inline(never)]
    fn between_steps(brightness: Fixed) -> Self {
        let lightness = F32(brightness.to_bits() as f32 / 65536.0) * 13.5 - 8.0;
        let luminance = if lightness > 8.0 { ((lightness + 16.0) / 116.0).powi(3) } else { lightness / 903.3 };
        Self { brightness, duty: (luminance * f32::from(u16::MAX)).round().0 as u16 }
    }
}

fn level(brightness: u8) -> Fixed {
    Fixed::from_int(brightness.clamp(1, Settings::BRIGHTEST).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brightness_steps_look_even_and_reach_bedside_dim() {
        let duties = [1, 2, 3, 4, 5, 6, 7, 8].map(|brightness| Backlight::at(brightness).duty());
        let lightness = duties.map(|duty| 116.0 * (f64::from(duty) / 65535.0).cbrt() - 16.0);
        assert!(lightness.windows(2).all(|pair| (pair[1] - pair[0] - 13.5).abs() < 0.4), "{lightness:?}");
        assert_eq!((duties[0], duties[7]), (399, u16::MAX));
    }
}
