//! The light that falls on things, and what the air and a tunnel do to it on its way to the eye.

use core::ops::Range;

use super::Drive;
use super::camera::Plane;
use crate::math::units::{Hertz, InverseMetres, Metres};
use crate::math::{Fixed, Fraction, lerp, ramp};
use crate::options::Place;
use crate::raster::{Bounds, Colour};
use crate::world::climate::Climate;
use crate::world::route::{COLUMN_SPACING, Lantern, Stretch};

/// Columns whose light on the road is worked out.
const POOLS: usize = 14;
/// What white paint looks like in a tunnel, and what everything there tends to with depth.
const TUNNEL_LIGHT: Colour = Colour::hex(0x5c4420);
pub const TUNNEL_HAZE: Colour = Colour::hex(0x6c4c1c);

/// The light on the road under the next few lighting columns.
pub struct Pools {
    /// How far back the last column is.
    passed: Metres,
    colours: [Colour; POOLS],
}

impl Pools {
    /// `level` is how brightly lamps burn out of doors.
    pub fn new(stretches: &[Stretch], level: Fraction, climate: &Climate) -> Self {
        let passed = stretches.first().map_or(Metres::ZERO, |stretch| (-stretch.start).rem_euclid(COLUMN_SPACING));
        // Wet tarmac scatters less than dry, and snow more.
        let level = level * lerp(fx!(0.5) - climate.wet * fx!(0.21), fx!(0.8), climate.snow_cover);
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

impl Drive<'_, '_> {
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
            shelter if shelter == Fraction::ZERO || self.one_bit => self.atmosphere.light,
            shelter => self.atmosphere.light.lerp(TUNNEL_LIGHT, shelter),
        }
    }

    /// What white paint looks like beside the road: under the sky, the lanterns and our own beam.
    #[inline(never)]
    pub fn light_at(&self, x: Metres, depth: Metres) -> Colour {
        let mut light = self.ambient(depth);
        if x.abs() < metres!(44) && !self.one_bit {
            light = light + self.pools.at(depth).times(ramp(x.abs(), metres!(44), metres!(6)));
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
        if self.one_bit {
            return colour;
        }
        let enclosed = self.enclosed(depth);
        if enclosed == Metres::ZERO {
            return self.atmosphere.hazed(colour, depth);
        }
        let fumes = ramp(enclosed, Metres::ZERO, metres!(520));
        match &self.tube {
            Some(tube) if depth > tube.span.end => {
                self.atmosphere.hazed(colour, depth - enclosed).lerp(TUNNEL_HAZE, fumes / 2)
            }
            _ => self.atmosphere.hazed(colour.lerp(TUNNEL_HAZE, fumes), depth - enclosed),
        }
    }

    /// How much of a lamp's light arrives from `depth` away.
    #[inline]
    pub fn clarity(&self, depth: Metres) -> Fraction {
        self.atmosphere.clarity(depth - self.enclosed(depth))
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
