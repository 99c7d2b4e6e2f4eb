//! The car round the passenger. It is opaque and mostly still, so a panel is seldom sent any of it.

mod dashboard;
mod dials;
mod mirror;
mod radio;
mod trim;
mod windows;

pub use self::mirror::Glass;
use self::trim::Trim;
use super::Drive;
use super::lighting::TUNNEL_LIGHT;
use crate::math::units::{Metres, Pixels};
use crate::math::{Fraction, Vec2, ramp};
use crate::options::Place;
use crate::raster::{Bounds, Colour, Oval, Profile, Tint};
use crate::scenery::lamp::Lamp;
use crate::world::route::COLUMN_SPACING;

/// The least light that the trim is seen by.
const DUSK: Colour = Colour::hex(0x383430);

/// The lamp that we are passing.
#[derive(Clone, Copy)]
pub struct PassingLight {
    pub tint: Tint,
    /// From 0 as it starts to light the car, to 1 as it ceases to.
    pub progress: Fraction,
    pub level: Fraction,
}

/// What the car shows of the world round it.
pub struct Surroundings<'a> {
    pub passing: Option<PassingLight>,
    /// The name of the street, for the radio.
    pub street: &'a str,
    /// Draws what is in a mirror.
    pub behind: &'a dyn Fn(&mut Drive<'_, '_>, &Glass),
}

impl Drive<'_, '_> {
    pub(super) fn on_the_motorway(&self) -> Surroundings<'static> {
        Surroundings {
            passing: self.passing_lantern(),
            street: "",
            behind: &|drive, glass| drive.mirrored_motorway(glass),
        }
    }

    /// From the middle of the bottom of the screen. It keeps its shape.
    fn trim(&self, shelter: Fraction) -> Trim {
        /// A round screen has no room at the very bottom.
        const RAISED: i32 = 14;
        let screen = self.sketch.screen();
        let (unit, corner) = (Trim::unit(screen), screen.corner());
        let foot = if screen.is_round() { corner.y - unit * RAISED } else { corner.y };
        let light = self.atmosphere.light.lerp(TUNNEL_LIGHT, shelter);
        Trim {
            origin: Vec2::new((corner.x / 2).round(), foot.round()),
            steps: Vec2::new(unit * self.mount.handedness, unit),
            light: light.times(fx!(0.55)) + DUSK,
            is_line_drawing: self.style.is_line_drawing(),
        }
    }

    /// Likewise, but drawn out so that ±160 are the screen's sides, if it is wider than that.
    fn wide_trim(&self, shelter: Fraction) -> Trim {
        let mut trim = self.trim(shelter);
        trim.steps.x = trim.steps.y.max(self.sketch.screen().corner().x / 320) * self.mount.handedness;
        trim
    }

    /// Likewise, drawn out or squeezed to fill the screen both ways: ±160 across, and 240 up.
    fn framing_trim(&self, shelter: Fraction) -> Trim {
        let corner = self.sketch.screen().corner();
        let steps = Vec2::new(corner.x / 320 * self.mount.handedness, corner.y / 240);
        Trim { origin: Vec2::new(corner.x / 2, corner.y), steps, ..self.trim(shelter) }
    }

    /// Nothing outside is drawn below `row`, where the car would hide it.
    fn look_over(&mut self, row: Pixels) {
        self.sketch.set_viewport(Bounds { bottom: row.ceil().to_int(), ..Bounds::ALL });
    }

    fn passing_lantern(&self) -> Option<PassingLight> {
        /// Each lights the car from a little way before it, for all of the way to the next.
        const LEAD: Metres = metres!(30);
        let stretch = self.stretches.iter().find(|stretch| stretch.end > Metres::ZERO)?;
        let (tint, level, spacing) = match stretch.place {
            Place::Tunnel => (Tint::Sodium, Fraction::ONE, COLUMN_SPACING / 2),
            _ => (Lamp::street(stretch.lantern?).tint, self.lamps.level, COLUMN_SPACING),
        };
        let within =
            if stretch.held { Fraction::ONE } else { ramp(stretch.end.min(-stretch.start), Metres::ZERO, LEAD) };
        Some(PassingLight {
            tint,
            progress: (LEAD - stretch.start).rem_euclid(spacing) / spacing,
            level: level * within,
        })
    }

    /// Its light, as a soft band that slides along the trim from one place to another.
    #[inline(never)]
    fn lamplight(&mut self, around: &Surroundings<'_>, trim: &Trim, [from, to]: [trim::Spot; 2], radii: trim::Spot) {
        let Some(PassingLight { tint, progress, level }) = around.passing else { return };
        let swell = (progress * (Fraction::ONE - progress) * 4).squared();
        let gain = level * swell * if tint == Tint::Sodium { fx!(0.26) } else { fx!(0.14) };
        let oval = Oval::upright(
            trim.at(from).lerp(trim.at(to), progress),
            trim.steps.x.abs() * i32::from(radii[0]),
            trim.length(radii[1]),
        );
        self.sketch.moving = true;
        self.sketch.glow(oval, Profile::Soft, tint, gain);
        self.sketch.moving = false;
    }
}
