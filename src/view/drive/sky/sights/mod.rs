//! The rare sights that are in the sky. Each comes from off the screen, from behind the hills or out of the dark.

mod aircraft;
mod balloons;
mod fireworks;
mod night;

use super::{Drive, PAN, Panorama};
use crate::math::units::{Metres, Seconds};
use crate::math::{Fraction, Quantity, Unit, Vec2, hash, lerp};
use crate::world::route::Route;
use crate::world::route::sights::{Sight, SightKind};

/// No sight shows for longer than this, either side of its best moment.
const LONGEST: Seconds = seconds!(100);

/// A helicopter flies among the things by the road, this far ahead.
pub const HELICOPTER_DEPTH: Metres = metres!(100);

/// A sight, and the sky as it is seen from where the sight is best.
struct Show {
    sky: Panorama,
    seed: u32,
    /// Since its best moment.
    elapsed: Seconds,
}

impl Show {
    /// Its `number`th choice of a value.
    fn between<U: Unit>(&self, number: i32, low: Quantity<U>, high: Quantity<U>) -> Quantity<U> {
        lerp(low, high, Fraction::from_hash(hash(self.seed, number as u32)))
    }

    /// 1 if it heads to the right, and −1 if to the left.
    fn way(&self) -> i32 {
        (self.seed & 2) as i32 - 1
    }
}

impl Drive<'_, '_> {
    /// Those that the hills may hide.
    #[inline(never)]
    pub(super) fn far_sight(&mut self, panorama: &Panorama) {
        match self.show(panorama) {
            Some((SightKind::NorthernLights, show)) => self.northern_lights(&show),
            Some((SightKind::ShootingStar, show)) => self.shooting_stars(&show),
            Some((SightKind::Fireworks, show)) => self.fireworks(&show),
            Some((SightKind::Balloons, show)) => self.balloons(&show),
            Some((SightKind::Aircraft, show)) => self.airliner(&show),
            _ => {}
        }
    }

    pub(in crate::view::drive) fn helicopter_if_any(&mut self) {
        if self.rare_sight.is_some_and(|sight| sight.kind == SightKind::Helicopter)
            && let Some((_, show)) = self.show(&self.panorama())
        {
            self.clip_to(&self.camera.plane(HELICOPTER_DEPTH));
            self.unclip_crest();
            self.helicopter(&show);
        }
    }

    #[inline(never)]
    fn show(&self, panorama: &Panorama) -> Option<(SightKind, Show)> {
        let Sight { kind, seed, ahead, elapsed } = self.rare_sight.filter(|sight| sight.elapsed.abs() < LONGEST)?;
        let bearing = Route::new(self.moment.options).course(self.camera.odometer).bearing(ahead);
        let sky = Panorama { ahead: panorama.at(Vec2::new(bearing * PAN, Fraction::ZERO)), ..*panorama };
        Some((kind, Show { sky, seed, elapsed }))
    }
}
