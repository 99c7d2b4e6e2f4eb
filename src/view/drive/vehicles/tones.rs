//! The colours of one vehicle's parts, under the sky, the street lamps and our own beam.

use super::Placed;
use crate::math::Fraction;
use crate::math::units::Metres;
use crate::raster::Colour;
use crate::view::drive::Drive;
use crate::view::paint::paint;
use crate::world::vehicle::{Body, Special};

const PLANT_YELLOW: Colour = Colour::hex(0xf0a810);
const LIVERIES: [u32; 8] = [0x1c48a0, 0xb02418, 0x187048, 0xd07014, 0x18285c, 0x781828, 0x1c88a8, 0x585c64];

/// What a part is made of, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Paint on the nearer end, from where it faces up to where it turns under.
    Top,
    Shoulder,
    Face,
    Low,
    /// Paint in a recess.
    Crease,
    /// Paint on the flank, likewise.
    SideHigh,
    Side,
    SideLow,
    /// A second colour of paint, on the end and on the flank.
    Livery,
    LiverySide,
    /// Glass that mirrors the sky, glass with the dark cabin behind it, and the road seen through both screens.
    GlassHigh,
    Glass,
    Through,
    /// The bright line along a curved edge.
    Sheen,
    /// A lit cabin.
    Interior,
    Black,
    Tyre,
    Trim,
    Leather,
    Alloy,
    Steel,
    Bark,
    Wood,
    /// The cover of a red lamp, with no light behind it.
    Lens,
    TailLampDim,
    TailLamp,
    TailLampHot,
    BrakeLamp,
    Headlamp,
    /// These send our beam straight back.
    Plate,
    Reflector,
    White,
    Yellow,
    Amber,
    Red,
    Blue,
}

const TONES: usize = Tone::Blue as usize + 1;

fn paint_of(body: Body) -> Colour {
    match body.special() {
        Some(Special::Gritter) => PLANT_YELLOW,
        Some(Special::Escort | Special::WideLoad) => Colour::hex(0xe0e0d8),
        None => paint(body),
    }
}

/// A one-bit screen shows a body by the edges that catch the light, and leaves the dark round its lamps.
fn ink(tone: Tone) -> Colour {
    match tone {
        Tone::Top | Tone::Sheen | Tone::Plate | Tone::Alloy | Tone::Steel => Colour::WHITE,
        Tone::Shoulder | Tone::SideHigh | Tone::Livery | Tone::LiverySide => Colour::hex(0x707070),
        Tone::Face | Tone::Side => Colour::hex(0x545454),
        _ => Colour::BLACK,
    }
}

/// Close to [`Tone::Face`] beyond the reach of our beam, for a fifth of the work.
pub fn far_colour(drive: &Drive<'_, '_>, body: Body, depth: Metres) -> Colour {
    let light = (drive.ambient(depth) + drive.lanterns.at(depth)).times(fx!(0.7));
    drive.hazed(paint_of(body).under(light), depth)
}

/// Each tone is worked out when it is first needed.
pub struct Tones {
    paint: Colour,
    livery: Colour,
    plate: Colour,
    /// What white paint looks like facing up, facing us low down and high up, and facing aside.
    up: Colour,
    end: Colour,
    high: Colour,
    aside: Colour,
    /// What a white reflector looks like.
    retro: Colour,
    /// What gloss mirrors where it faces up, and where it faces the horizon.
    overhead: Colour,
    horizon: Colour,
    /// How much of a colour the air leaves, and what it adds.
    transmitted: Colour,
    haze: Colour,
    /// How brightly the tail lamps burn: 1 is braking.
    tail: Fraction,
    /// The level of the lamps that burn all night.
    night: Fraction,
    head: Fraction,
    brake: bool,
    is_line_drawing: bool,
    known: [Option<Colour>; TONES],
}

impl Tones {
    /// `depth` is that of the vehicle's nearer end. `faces_lamps` is whether the flank that shows is towards the lanterns.
    #[inline(never)]
    pub fn new(drive: &Drive<'_, '_>, placed: &Placed, depth: Metres, faces_lamps: bool) -> Self {
        let x = placed.centre.x;
        let open = Fraction::ONE - drive.shelter(depth);
        let sky = drive.ambient(depth);
        let sun = drive.atmosphere.sunlight.times(open / 4);
        let street = drive.lanterns.at(placed.centre.y);
        // A lamp lights the nearer end once the vehicle has passed it.
        let street_behind = drive.lanterns.at(depth - metres!(9));
        let beam = Colour::hex(0x605c54).times(drive.beam_on(x, depth, metres!(70)));
        let unbeamed = sky.times(fx!(0.7)) + sun + street_behind.times(fx!(0.6));
        let haze = drive.hazed(Colour::BLACK, depth);
        let body = placed.body;
        let lamps = &placed.lamps;
        Self {
            paint: paint_of(body),
            livery: Colour::hex(LIVERIES[usize::from(body.wiring >> 2) % LIVERIES.len()]),
            plate: Colour::hex(drive.moment.country().fleet.plate_colour),
            up: sky.times(fx!(0.75)) + sun + street + street + beam.times(fx!(0.3)),
            end: unbeamed + beam,
            // Our beam is dipped, so little of it reaches the top of anything tall.
            high: unbeamed + beam.times(if body.size().height > metres!(2) { fx!(0.25) } else { fx!(0.7) }),
            aside: sky.times(fx!(0.56))
                + street.times(if faces_lamps { fx!(1) } else { fx!(0.5) })
                + beam.times(fx!(0.2)),
            retro: sky + sun + street_behind + Colour::hex(0xc0c0c0).times(drive.beam_on(x, depth, metres!(140))),
            overhead: sky.lerp(drive.atmosphere.sky[1], open) + street + street.times(fx!(0.6)),
            horizon: sky.lerp(drive.atmosphere.sky[2], open) + street,
            transmitted: drive.hazed(Colour::WHITE, depth).less(haze),
            haze,
            tail: if lamps.brake { Fraction::ONE } else { lamps.tail.roughly_times(fx!(0.62)) },
            night: lamps.tail,
            // Running lamps burn by day too.
            head: if body.dead_headlamp().is_some() { Fraction::ZERO } else { lamps.head[0].max(fx!(0.4)) },
            brake: lamps.brake,
            is_line_drawing: drive.style.is_line_drawing(),
            known: [None; TONES],
        }
    }

    #[inline]
    pub fn colour(&mut self, tone: Tone) -> Colour {
        match self.known[tone as usize] {
            Some(colour) => colour,
            None => self.work_out(tone),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, tone: Tone) -> Colour {
        let colour =
            if self.is_line_drawing { ink(tone) } else { self.close_up(tone).under(self.transmitted) + self.haze };
        self.known[tone as usize] = Some(colour);
        colour
    }

    /// Each tone is a surface under a light, plus a share of something that it mirrors or gives out.
    fn close_up(&self, tone: Tone) -> Colour {
        const LENS: Colour = Colour::hex(0x70080c);
        let grey = |level: u32| Colour::hex(level * 0x01_0101);
        let matt = |surface: Colour, light: Colour| (surface, light, Colour::BLACK, Fraction::ZERO);
        let (surface, light, added, share) = match tone {
            Tone::Top => (self.paint, self.up, self.overhead, fx!(0.36)),
            Tone::Shoulder => (self.paint, self.up.lerp(self.high, fx!(0.75)), self.overhead, fx!(0.13)),
            Tone::Face => (self.paint, self.end, self.horizon, fx!(0.05)),
            Tone::Low => matt(self.paint, self.end.times(fx!(0.55))),
            Tone::Crease => matt(self.paint, self.end.times(fx!(0.25))),
            Tone::SideHigh => (self.paint, self.up.lerp(self.aside, fx!(0.55)), self.horizon, fx!(0.26)),
            Tone::Side => (self.paint, self.aside, self.horizon, fx!(0.1)),
            Tone::SideLow => (self.paint, self.aside.times(fx!(0.5)), self.horizon, fx!(0.03)),
            Tone::Livery => matt(self.livery, self.end),
            Tone::LiverySide => (self.livery, self.aside, self.horizon, fx!(0.08)),
            Tone::GlassHigh => (grey(16), self.end, self.overhead, fx!(0.42)),
            Tone::Glass => (grey(14), self.end, self.overhead, fx!(0.06)),
            Tone::Through => (grey(24), self.end, self.horizon, fx!(0.4)),
            Tone::Sheen => (grey(110), self.up, self.overhead, fx!(1)),
            Tone::Interior => (grey(50), self.aside, Colour::hex(0x786038), self.night),
            Tone::Black => matt(grey(12), self.aside),
            Tone::Tyre => matt(grey(34), self.end),
            Tone::Trim => matt(grey(56), self.end),
            Tone::Leather => (grey(56), self.end, self.overhead, fx!(0.2)),
            Tone::Alloy => (grey(176), self.end, self.horizon, fx!(0.1)),
            Tone::Steel => (grey(150), self.end, self.overhead, fx!(0.7)),
            Tone::Bark => matt(Colour::hex(0x6c5038), self.aside),
            Tone::Wood => matt(Colour::hex(0xf8d498), self.end),
            Tone::Lens => matt(LENS, self.end),
            Tone::TailLampDim => (LENS, self.end, Colour::hex(0xb00808), self.tail),
            Tone::TailLamp => (Colour::hex(0xb81014), self.retro, Colour::hex(0xff2014), self.tail),
            Tone::TailLampHot => (Colour::hex(0xc82020), self.retro, Colour::hex(0xffc880), self.tail.squared()),
            Tone::BrakeLamp => (LENS, self.end, Colour::hex(0xff6048), Fraction::from_int(self.brake.into())),
            Tone::Headlamp => (grey(200), self.end, Colour::WHITE, self.head),
            Tone::Plate => (self.plate, self.retro, self.plate, self.night >> 2),
            Tone::Reflector => matt(Colour::hex(0xa01010), self.retro),
            Tone::White => matt(grey(240), self.retro),
            Tone::Yellow => matt(Colour::hex(0xe8dc20), self.retro),
            Tone::Amber => matt(Colour::hex(0xf08010), self.retro),
            Tone::Red => matt(Colour::hex(0xd81c14), self.retro),
            Tone::Blue => matt(Colour::hex(0x1c48d8), self.retro),
        };
        surface.under(light) + added.times(share)
    }
}
