//! One picture from the air, and the haze that every part of it is seen through.

use super::camera::{AerialCamera, Framing};
use super::lighting::Lighting;
use crate::math::units::{Metre, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Fixed, Fraction, Vec2, lerp, ramp};
use crate::raster::{Colour, Fill, Sketch};
use crate::screen::Screen;
use crate::view::Moment;
use crate::view::style::Style;
use crate::world::lamps::LampState;

/// Between these scales, a vehicle changes from a dash of light into a body with lamps.
pub const DASH_SCALE: PixelsPerMetre = pixels_per_metre!(1.9);
pub const BODY_SCALE: PixelsPerMetre = pixels_per_metre!(2.3);
/// Lamps beyond this many in one picture light the ground, but not what stands on it.
const MOST_LOCAL_LIGHTS: usize = 48;

/// A lamp, or the patch that a pair of headlamps lights, which brightens whatever stands near it.
#[derive(Clone, Copy)]
pub struct LocalLight {
    pub at: Vec2<Metre>,
    pub colour: Colour,
}

pub type LocalLights = heapless::Vec<LocalLight, MOST_LOCAL_LIGHTS>;

/// What sets one scene's air apart from another's.
pub struct Air {
    /// The light that the place throws on it at night.
    pub glow: Colour,
    /// How much it hides at the top of the picture on a clear night. By day it is half that.
    pub haziness: Fraction,
}

pub struct Aerial<'a, 'b> {
    pub sketch: &'a mut Sketch<'b>,
    pub moment: &'a Moment<'a>,
    pub camera: AerialCamera,
    pub lighting: Lighting,
    pub lamps: LampState,
    pub style: &'static Style,
    /// How much vehicles are drawn as bodies, and how much as streaks of light.
    pub bodies: Fraction,
    pub streaks: Fraction,
    /// The haziness of the ground at the target, and how much less it is a hundred rows down.
    haziness: [Fraction; 2],
    pub(super) local_lights: LocalLights,
}

/// The size of a screen's picture, where that of 320×240 is 1.
pub fn picture_size(screen: Screen) -> Fixed {
    let corner = screen.corner();
    (corner.x + corner.y) / pixels!(560)
}

/// One of the four bytes of a hash, as a share from 0 up to 1.
pub fn share(bits: u32, byte: usize) -> Fraction {
    fx!(1.0 / 256.0) * i32::from(bits.to_le_bytes()[byte])
}

impl<'a, 'b> Aerial<'a, 'b> {
    pub fn new(sketch: &'a mut Sketch<'b>, framing: &Framing, air: &Air, moment: &'a Moment<'a>) -> Self {
        // From above, little is behind anything but the bare land.
        sketch.hiding = false;
        let screen = sketch.screen();
        let camera = AerialCamera::new(framing, screen, moment.handedness());
        let lighting = Lighting::new(&moment.climate, screen, air.glow);
        // In a plan, the top of the picture is no further away than the bottom.
        let tilt = ramp(camera.pitch.x, fx!(0), fx!(0.5));
        let near = lighting.murk * fx!(0.34);
        let clear = air.haziness * (Fraction::ONE + moment.climate.darkness) / 2;
        let far = lerp(near, lerp(clear, fx!(0.85), lighting.murk), tilt);
        let style = moment.style;
        let haziness = if style.is_line_drawing() {
            [Fraction::ZERO; 2]
        } else {
            [(far + near) / 2, (far - near) * (pixels!(150) / camera.focal)]
        };
        let bodies =
            ramp(if style.is_line_drawing() { camera.scale * 2 } else { camera.scale }, DASH_SCALE, BODY_SCALE);
        let streaks = Fraction::ONE - bodies;
        let lamps = moment.lamps();
        Self {
            sketch,
            moment,
            camera,
            lighting,
            lamps,
            style,
            bodies,
            streaks,
            haziness,
            local_lights: LocalLights::new(),
        }
    }

    /// Has the air hide nothing, whatever the weather.
    pub fn clear_the_air(&mut self) {
        self.haziness = [Fraction::ZERO; 2];
    }

    /// How much the air hides of the ground at `row`.
    pub fn haziness(&self, row: Pixels) -> Fraction {
        let [middle, fall] = self.haziness;
        middle - fall * ((row - self.camera.middle.y).number() * fx!(0.01))
    }

    /// How much less it hides for each row further down the screen.
    pub fn haze_per_row(&self) -> Fixed {
        self.haziness[1] / 100
    }

    #[inline(never)]
    pub fn hazed(&self, colour: Colour, haziness: Fraction) -> Colour {
        if haziness <= Fraction::ZERO { colour } else { colour.lerp(self.lighting.haze, haziness.min(Fraction::ONE)) }
    }

    /// How much of a lamp's light arrives from the ground at `row`.
    pub fn clarity(&self, row: Pixels) -> Fraction {
        Fraction::ONE - self.haziness(row).clamp(Fraction::ZERO, Fraction::ONE) * fx!(0.7)
    }

    /// An opaque quad on or near the ground.
    #[inline(never)]
    pub fn hazy_quad(&mut self, corners: &[Vec2<Pixel>; 4], colour: Colour) {
        if self.haziness[0] == Fraction::ZERO {
            return self.solid(corners, [colour; 2]);
        }
        let top = corners.iter().fold(Pixels::MAX, |row, corner| row.min(corner.y));
        let bottom = corners.iter().fold(Pixels::MIN, |row, corner| row.max(corner.y));
        if bottom - top < pixels!(24) {
            return self.solid(corners, [self.hazed(colour, self.haziness((top + bottom) >> 1)); 2]);
        }
        let colours = [self.hazed(colour, self.haziness(top)), self.hazed(colour, self.haziness(bottom))];
        self.solid(corners, colours);
    }

    /// An opaque quad, with the colours of its top and its bottom.
    pub fn solid(&mut self, corners: &[Vec2<Pixel>; 4], colours: [Colour; 2]) {
        self.sketch.polygon(corners, &Fill::shaded(colours, Fraction::ONE));
    }

    /// A line one pixel wide from each point to the next, for a one-bit screen.
    #[inline(never)]
    pub fn trace(&mut self, points: &[Vec2<Pixel>]) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], pixels!(0.8), Colour::WHITE, Fraction::ONE);
        }
    }

    pub fn line(&mut self, from: Vec2<Pixel>, to: Vec2<Pixel>, width: Pixels, colour: Colour, opacity: Fraction) {
        self.sketch.line(from, to, width, colour, opacity);
    }
}
