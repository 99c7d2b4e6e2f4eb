//! The mouse in the town and the city: panning, zooming, following and dropping cars, and drawing roads.

mod draft;

use std::convert::Infallible;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{DrawTarget, Drawable, Point as Pixel, Primitive, RgbColor, Size};
use embedded_graphics::primitives::{Circle, Polyline, PrimitiveStyle};
use embedded_graphics_simulator::SimulatorEvent;
use fixed::types::I16F16;
use nightdrive::{Engine, Lookout, Memory, Side};
use sdl2::{keyboard::Keycode, mouse::MouseButton};

use self::draft::{Draft, distance, split};
use crate::map::{self, Point, RoadEntry, between};
use crate::output::{free_name, write_file};

pub const HELP: &str = "\
Drag        lay a road
Drag a dot  curve it
Right click delete it
Click       drop or follow a car
J  L        junction, speed limit
Z  W        undo, write the file
Arrows      pan (or middle drag)
Wheel       zoom
O           overlay";

/// How near the pointer must be to something, in pixels.
const REACH: f32 = 7.0;

#[derive(Clone, Copy)]
enum Drag {
    Pan,
    /// A click, unless it goes far enough to be a road.
    From(Point),
    Handle {
        road: usize,
        handle: usize,
    },
}

pub struct Editor {
    /// Nothing in the city, which has no map.
    draft: Option<(Draft, PathBuf)>,
    saved_text: String,
    size: Size,
    centre: Point,
    pixels_per_metre: f32,
    overlay: bool,
    following: Option<u32>,
    pointer: Pixel,
    drag: Option<Drag>,
    pub message: String,
}

impl Editor {
    pub fn for_city(size: Size) -> Self {
        let (centre, pixels_per_metre, message) = ([0.0; 2], size.width as f32 / 260.0, "H for help".into());
        let (following, drag, pointer) = (None, None, Pixel::zero());
        Self {
            draft: None,
            saved_text: String::new(),
            size,
            centre,
            pixels_per_metre,
            overlay: false,
            following,
            pointer,
            drag,
            message,
        }
    }

    /// Edits `file`, which need not exist yet, or else a new one in the current folder.
    pub fn for_town<M: Memory>(size: Size, file: Option<PathBuf>, engine: &mut Engine<M>) -> Result<Self> {
        let file = file.unwrap_or_else(|| free_name("town", "toml"));
        let text = file.exists().then(|| map::read(&file)).transpose()?;
        let draft = Draft::open(text.as_deref()).with_context(|| file.display().to_string())?;
        engine.set_map(draft.town.to_map())?;
        let centre = draft.town.roads.first().map_or([0.0; 2], |road| road.to);
        Ok(Self { saved_text: draft.text(), draft: Some((draft, file)), centre, ..Self::for_city(size) })
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
    }

    fn metres(&self, pixel: Pixel) -> Point {
        let offset = pixel - self.size / 2;
        [
            self.centre[0] + offset.x as f32 / self.pixels_per_metre,
            self.centre[1] - offset.y as f32 / self.pixels_per_metre,
        ]
    }

    fn pixel(&self, [east, north]: Point) -> Pixel {
        let [x, y] = [east - self.centre[0], self.centre[1] - north]
            .map(|metres| (metres * self.pixels_per_metre).clamp(-9000.0, 9000.0));
        Pixel::new(x.round() as i32, y.round() as i32) + self.size / 2
    }

    fn reach(&self) -> f32 {
        (REACH / self.pixels_per_metre).max(4.0)
    }

    /// Each car's id, and where it is on the map.
    fn cars<M: Memory>(engine: &Engine<M>, keep: Side, mut visit: impl FnMut(u32, Point)) {
        let east = if keep == Side::Left { 1.0 } else { -1.0 };
        engine.vehicles(|car| visit(car.id, [car.x.to_num::<f32>() * east, car.y.to_num()]));
    }

    /// Points the camera, once a frame.
    pub fn aim<M: Memory>(&mut self, engine: &mut Engine<M>, keep: Side) {
        if let Some(followed) = self.following {
            Self::cars(engine, keep, |id, at| {
                self.centre = if id == followed { between(self.centre, at, 0.1) } else { self.centre }
            });
        }
        let mut lookout =
            Lookout::new(self.centre.map(I16F16::saturating_from_num), I16F16::from_num(self.pixels_per_metre));
        lookout.overlay = self.overlay;
        engine.look(Some(lookout));
    }

    pub fn obey<M: Memory>(&mut self, event: SimulatorEvent, engine: &mut Engine<M>, keep: Side) {
        let before = self.draft.as_ref().map(|(draft, _)| draft.town.clone());
        if let Err(error) = self.act(event, engine, keep) {
            // The cause is what matters here: the line is of a file that has not been written.
            self.message = format!("{error:#}").split_once(": ").map_or(error.to_string(), |(_, cause)| cause.into());
        }
        if let Some((draft, _)) = self.draft.as_ref().filter(|(draft, _)| Some(&draft.town) != before.as_ref()) {
            self.message = engine
                .set_map(draft.town.to_map())
                .map_or_else(|error| error.to_string(), |()| "W writes the file".into());
        }
    }

    fn act<M: Memory>(&mut self, event: SimulatorEvent, engine: &mut Engine<M>, keep: Side) -> Result<()> {
        match event {
            SimulatorEvent::MouseMove { point } => {
                if matches!(self.drag, Some(Drag::Pan)) {
                    self.pan(self.pointer - point);
                }
                self.pointer = point;
            }
            SimulatorEvent::MouseWheel { scroll_delta, .. } => {
                self.pixels_per_metre = (self.pixels_per_metre * 1.2f32.powi(scroll_delta.y)).clamp(0.25, 32.0);
            }
            SimulatorEvent::MouseButtonDown { mouse_btn, point } => {
                self.pointer = point;
                self.press(mouse_btn)?;
            }
            SimulatorEvent::MouseButtonUp { point, .. } => {
                self.pointer = point;
                self.release(engine, keep)?;
            }
            SimulatorEvent::KeyDown { keycode, .. } => self.key(keycode)?,
            _ => {}
        }
        Ok(())
    }

    fn pan(&mut self, by: Pixel) {
        self.centre = self.metres(by + self.size / 2).map(|metres| metres.clamp(-20_000.0, 20_000.0));
        self.following = None;
    }

    fn press(&mut self, button: MouseButton) -> Result<()> {
        let (at, reach) = (self.metres(self.pointer), self.reach());
        let roads = self.draft.as_ref().map_or(&[][..], |(draft, _)| &draft.town.roads);
        let mut handles = (0..roads.len()).flat_map(|road| [(road, 0), (road, 1)]);
        let handle = handles.find(|&(road, handle)| distance(roads[road].points()[1 + handle], at) < reach * 0.7);
        match (button, &mut self.draft) {
            (MouseButton::Left, _) => {
                self.drag = Some(handle.map_or(Drag::From(at), |(road, handle)| Drag::Handle { road, handle }))
            }
            (MouseButton::Right, Some((draft, _))) => {
                draft.road_near(at, reach).map_or(Ok(()), |(road, _)| draft.delete(road))?
            }
            _ => self.drag = Some(Drag::Pan),
        }
        Ok(())
    }

    fn release<M: Memory>(&mut self, engine: &mut Engine<M>, keep: Side) -> Result<()> {
        let (at, reach, dragged) = (self.metres(self.pointer), self.reach(), self.dragged_road());
        match (self.drag.take(), &mut self.draft, dragged) {
            (Some(Drag::From(from)), _, _) if distance(from, at) < reach => {
                self.following = None;
                Self::cars(engine, keep, |id, car| {
                    self.following = self.following.or((distance(car, at) < 4.0).then_some(id))
                });
                if self.following.is_none() && engine.add_car(at.map(I16F16::saturating_from_num)).is_none() {
                    self.message = "there is no room for a car there".into();
                }
            }
            (Some(Drag::From(from)), Some((draft, _)), _) => draft.lay([from, at], reach)?,
            (Some(Drag::Handle { road, .. }), Some((draft, _)), Some(shape)) => draft.reshape(road, shape)?,
            _ => {}
        }
        Ok(())
    }

    /// The road as it would be if the button were let go now.
    fn dragged_road(&self) -> Option<RoadEntry> {
        let (at, (draft, _)) = (self.metres(self.pointer), self.draft.as_ref()?);
        match self.drag? {
            Drag::Pan => None,
            Drag::From(from) => Some(RoadEntry { from, to: at, handles: None, limit_mph: None }),
            Drag::Handle { road, handle } => {
                let road = draft.town.roads.get(road)?;
                let mut handles = [road.points()[1], road.points()[2]];
                handles[handle] = at.map(f32::round);
                Some(RoadEntry { handles: Some(handles), ..*road })
            }
        }
    }

    fn key(&mut self, key: Keycode) -> Result<()> {
        let (at, reach) = (self.metres(self.pointer), self.reach());
        match (key, &mut self.draft) {
            (Keycode::LEFT, _) => self.pan(Pixel::new(-16, 0)),
            (Keycode::RIGHT, _) => self.pan(Pixel::new(16, 0)),
            (Keycode::UP, _) => self.pan(Pixel::new(0, -16)),
            (Keycode::DOWN, _) => self.pan(Pixel::new(0, 16)),
            (Keycode::O, _) => self.overlay ^= true,
            (Keycode::Z, Some((draft, _))) => draft.undo(),
            (Keycode::J, Some((draft, _))) => {
                draft.end_near(at, reach * 2.0).map_or(Ok(()), |end| draft.cycle_junction(end))?
            }
            (Keycode::L, Some((draft, _))) => {
                let Some((index, _)) = draft.road_near(at, reach) else { return Ok(()) };
                let road = draft.town.roads[index];
                let mph = road.limit_mph.unwrap_or(30) / 10 % 6 * 10 + 10;
                draft.reshape(index, RoadEntry { limit_mph: Some(mph), ..road })?;
            }
            (Keycode::W, Some((draft, file))) => {
                write_file(file, |out| Ok(out.write_all(draft.text().as_bytes())?))?;
                (self.saved_text, self.message) = (draft.text(), format!("wrote {}", file.display()));
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps unsaved work in a file of its own, so that closing the window loses nothing.
    pub fn close(&self) -> Result<()> {
        let Some((draft, _)) = self.draft.as_ref().filter(|(draft, _)| draft.text() != self.saved_text) else {
            return Ok(());
        };
        let file = free_name("unsaved-town", "toml");
        write_file(&file, |out| Ok(out.write_all(draft.text().as_bytes())?))?;
        eprintln!("the changes that were not written are in {}", file.display());
        Ok(())
    }

    pub fn draw(&self, display: &mut impl DrawTarget<Color = Rgb565, Error = Infallible>) {
        for road in self.draft.iter().flat_map(|(draft, _)| &draft.town.roads) {
            for (index, at) in road.points().into_iter().enumerate() {
                let style = if index % 3 == 0 {
                    PrimitiveStyle::with_stroke(Rgb565::WHITE, 1)
                } else {
                    PrimitiveStyle::with_fill(Rgb565::CYAN)
                };
                let Ok(()) = Circle::with_center(self.pixel(at), if index % 3 == 0 { 5 } else { 3 })
                    .into_styled(style)
                    .draw(display);
            }
        }
        if let Some(road) = self.dragged_road() {
            let line: Vec<_> =
                (0..=24u8).map(|step| self.pixel(split(road.points(), f32::from(step) / 24.0)[1][0])).collect();
            let Ok(()) = Polyline::new(&line).into_styled(PrimitiveStyle::with_stroke(Rgb565::YELLOW, 1)).draw(display);
        }
    }
}
