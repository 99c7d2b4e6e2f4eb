//! The light that falls on things, and what the air and a tunnel do to it on its way to the eye.

use core::ops::Range;

use super::camera::{Camera, Plane};
use super::{Drive, HORIZON};
use crate::math::units::{Hertz, InverseMetres, Metres};
use crate::math::{Fixed, Fraction, lerp, ramp};
use crate::options::Place;
use crate::raster::{Bounds, Colour};
use crate::scenery::about;
use crate::scenery::places::Scenery;
use crate::scenery::places::tunnel::{self, AXIS, HALF_WIDTH, HEIGHT, NEAREST_RING};
use crate::world::climate::Climate;
use crate::world::route::{COLUMN_SPACING, Lantern, Stretch};

/// Columns whose light on the road is worked out.
const POOLS: usize = 14;
/// What white paint looks like in a tunnel, and what everything there tends to with depth.
pub const TUNNEL_LIGHT: Colour = Colour::hex(0x5c4420);

/// The light on the road under the next few lighting columns.
pub struct LanternLight {
    /// How far back the last column is.
    passed: Metres,
    colours: [Colour; POOLS],
}

impl LanternLight {
    /// `level` is how brightly lamps burn out of doors.
    pub fn new(stretches: &[Stretch], level: Fraction, climate: &Climate) -> Self {
        let passed = stretches.first().map_or(Metres::ZERO, |stretch| (-stretch.start).rem_euclid(COLUMN_SPACING));
        // Wet tarmac scatters less than dry, and snow more.
        let level = level * lerp(fx!(0.4) - climate.wet * fx!(0.15), fx!(0.8), climate.snow_cover);
        let (sodium, white) = (Colour::hex(0x88501c).times(level), Colour::hex(0x4c586c).times(level));
        let colours = core::array::from_fn(|count| {
            let depth = COLUMN_SPACING * count as i32 - passed;
            match stretches.iter().find(|stretch| stretch.end > depth) {
                Some(Stretch { place: Place::Tunnel, .. }) => Colour::hex(0x3c280e),
                Some(Stretch { lantern: Some(Lantern::Sodium), .. }) => sodium,
                Some(Stretch { lantern: Some(Lantern::Led), .. }) => white,
                _ => Colour::BLACK,
            }
        });
        Self { passed, colours }
    }

    /// On the middle of the road. Far off, the pools run together.
    #[inline(never)]
    pub fn at(&self, depth: Metres) -> Colour {
        let along = ((depth + self.passed) * const { InverseMetres::from_decimal(1.0 / 42.0) }).max(Fixed::ZERO);
        let count = (along.to_int() as usize).min(POOLS - 2);
        let (near, far) = (self.colours[count], self.colours[count + 1]);
        if near == Colour::BLACK && far == Colour::BLACK {
            return near;
        }
        let between = along.frac();
        let colour = if near == far { near } else { near.lerp(far, between) };
        let contrast = (fx!(0.72) - depth.number() / 256).max(Fixed::ZERO);
        let dip = between.roughly_times(Fixed::ONE - between) * 4;
        colour.times(fx!(0.68) + contrast.roughly_times(fx!(0.44) - dip.roughly_times(dip)))
    }
}

/// The nearest tunnel.
pub struct Tube {
    pub stretch: Stretch,
    /// That of the stretch, or far longer if it has no ends.
    pub span: Range<Metres>,
    /// The parts of the screen that show through its entrance, and through its exit too.
    pub openings: [Bounds; 2],
}

impl Tube {
    /// The nearest tunnel among `stretches`.
    pub fn nearest(stretches: &[Stretch], camera: &Camera<'_>) -> Option<Self> {
        let stretch = stretches.iter().find(|stretch| stretch.place == Place::Tunnel && stretch.end > metres!(-20))?;
        let span = if stretch.held { -HORIZON * 2..HORIZON * 2 } else { stretch.span() };
        let opening = |depth: Metres, x: [Metres; 2]| {
            if depth < NEAREST_RING {
                return Bounds::ALL;
            }
            let plane = camera.plane(depth);
            let [a, b] = x.map(|x| plane.at(x, HEIGHT));
            Bounds {
                left: a.x.min(b.x).to_int(),
                top: a.y.to_int(),
                right: a.x.max(b.x).to_int() + 1,
                bottom: i32::MAX,
            }
        };
        let entrance = opening(span.start, about(Metres::ZERO, HALF_WIDTH - AXIS));
        let exit = opening(span.end.min(HORIZON), about(AXIS, HALF_WIDTH));
        let both = Bounds {
            left: exit.left.max(entrance.left),
            top: exit.top.max(entrance.top),
            right: exit.right.min(entrance.right),
            ..exit
        };
        Some(Self { stretch: *stretch, span, openings: [entrance, both] })
    }
}

/// The light on the night sky from the places that are near.
pub fn sky_glow(stretches: &[Stretch]) -> Colour {
    // In steps, because any change to the sky has all of it sent to the panel again.
    let glows =
        stretches.iter().map(|stretch| Scenery::of(stretch).glow.times((stretch.share_of_sky() * 64).floor() / 64));
    glows.fold(Colour::BLACK, |sum, glow| sum + glow)
}

impl Drive<'_, '_> {
    /// Whether the other carriageway is hidden at `depth`, by the rock between the two bores.
    pub fn is_behind_tunnel_wall(&self, depth: Metres) -> bool {
        self.tube.as_ref().is_some_and(|tube| tube.span.contains(&depth) && tube.span.start < NEAREST_RING)
    }

    /// From 0 in the open air to 1 well inside a tunnel.
    #[inline]
    pub fn shelter(&self, depth: Metres) -> Fraction {
        match &self.tube {
            Some(tube) if tube.span.contains(&depth) => tube.stretch.shelter(depth),
            _ => Fraction::ZERO,
        }
    }

    /// How brightly lamps burn at `depth`. In a tunnel they are on by day too.
    #[inline]
    pub fn lamp_level(&self, depth: Metres) -> Fraction {
        self.lamps.level.max(self.shelter(depth))
    }

    /// What white paint looks like at `depth`, with no lamp near it.
    pub fn ambient(&self, depth: Metres) -> Colour {
        match self.shelter(depth) {
            shelter if shelter == Fraction::ZERO => self.atmosphere.light,
            shelter => self.atmosphere.light.lerp(TUNNEL_LIGHT, shelter),
        }
    }

    /// What white paint looks like beside the road: under the sky, the lanterns and our own beam.
    #[inline(never)]
    pub fn light_at(&self, x: Metres, depth: Metres) -> Colour {
        let mut light = self.ambient(depth);
        if x.abs() < metres!(44) {
            light = light + self.lanterns.at(depth).times(ramp(x.abs(), metres!(44), metres!(6)));
            if depth < metres!(130) {
                light = light + Colour::hex(0x706c5c).times(self.beam_on(x, depth, metres!(130)));
            }
        }
        light
    }

    /// How much of our own beam reaches something `depth` ahead, if it fades out at `range`.
    #[inline(never)]
    pub fn beam_on(&self, x: Metres, depth: Metres, range: Metres) -> Fraction {
        if depth >= range {
            return Fraction::ZERO;
        }
        let within = ramp(x.dist(self.camera.car_x), metres!(2) + depth / 2, depth / 8);
        within.roughly_times(ramp(depth, range, range / 8)).roughly_times(self.beam_level)
    }

    /// How something solid looks from `depth` away. All that is drawn in the drive goes through here.
    #[inline(never)]
    pub fn hazed(&self, colour: Colour, depth: Metres) -> Colour {
        let (haze, haziness) = self.haze(depth);
        colour.lerp(haze, haziness)
    }

    /// What things tend to at `depth`, and how far they have gone.
    #[inline(never)]
    pub fn haze(&self, depth: Metres) -> (Colour, Fraction) {
        if self.style.is_line_drawing() {
            return (Colour::BLACK, Fraction::ZERO);
        }
        let enclosed = self.enclosed(depth);
        let (haze, outdoors) = (self.atmosphere.haze, self.atmosphere.haziness(self.air_to(depth) - enclosed));
        if enclosed == Metres::ZERO {
            return (haze, outdoors);
        }
        let fumes = ramp(enclosed, Metres::ZERO, metres!(520));
        let is_beyond = self.tube.as_ref().is_some_and(|tube| depth > tube.span.end);
        let fumes = if is_beyond { fumes >> 1 } else { fumes };
        if outdoors == Fraction::ZERO {
            return (tunnel::HAZE, fumes);
        }
        // Whichever is nearer veils the other.
        let both = fumes + outdoors - fumes * outdoors;
        (if is_beyond { haze.lerp(tunnel::HAZE, fumes / both) } else { tunnel::HAZE.lerp(haze, outdoors / both) }, both)
    }

    /// How much of a lamp's light arrives from `depth` away.
    #[inline]
    pub fn clarity(&self, depth: Metres) -> Fraction {
        self.atmosphere.clarity(self.air_to(depth) - self.enclosed(depth))
    }

    /// A camera on a hill is above most of the haze.
    #[inline(always)]
    fn air_to(&self, depth: Metres) -> Metres {
        if self.mount.setback > Metres::ZERO { (depth - self.mount.setback).max(depth >> 2) } else { depth }
    }

    /// How much of the way to `depth` is in a tunnel.
    #[inline]
    pub fn enclosed(&self, depth: Metres) -> Metres {
        let Some(Tube { span, .. }) = &self.tube else { return Metres::ZERO };
        (depth.min(span.end) - span.start.max(Metres::ZERO)).max(Metres::ZERO)
    }

    /// Keeps what is drawn next behind any crest, and within any tunnel mouth, that is nearer than `plane`.
    #[inline]
    pub fn clip_to(&mut self, plane: &Plane) {
        let mut clip = match &self.tube {
            Some(tube) if plane.depth > tube.span.end => tube.openings[1],
            Some(tube) if plane.depth > tube.span.start => tube.openings[0],
            _ => Bounds::ALL,
        };
        clip.bottom = clip.bottom.min(plane.hidden_from_row());
        self.sketch.clip = clip;
    }

    /// Lets a glow spill over a crest, as glare does.
    pub fn unclip_crest(&mut self) {
        self.sketch.clip.bottom = i32::MAX;
    }

    /// The level of a lamp that flashes `rate` times a second, and is lit for about `duty` of the time.
    /// On a calm journey it burns steadily.
    pub fn flashing(&self, rate: Hertz, offset: Fraction, duty: Fraction) -> Fraction {
        if self.lamps.calm {
            return lerp(fx!(0.4), Fraction::ONE, duty);
        }
        let phase = (self.moment.time.phase(rate).fraction() + offset).frac();
        ramp(phase.dist(fx!(0.5)), duty * fx!(0.65), duty * fx!(0.35))
    }
}
