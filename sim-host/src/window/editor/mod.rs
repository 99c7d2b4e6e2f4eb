//! The mouse in the town and the city: panning, zooming, following and dropping cars, and drawing roads.

mod keys;
mod marks;
#[cfg(test)]
mod tests;
mod viewport;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use embedded_graphics::prelude::{Point as Pixel, Size};
use embedded_graphics_simulator::SimulatorEvent;
use fixed::types::I16F16;
use nightdrive::{Engine, Memory, Side};
use nightdrive_maps::{Draft, Point, RoadEntry};
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;

use self::viewport::{Viewport, distance};
use crate::map;
use crate::output::{free_name, write_file};

pub const HELP: &str = "\
Drag         lay a road
Drag a dot   curve it
Shift+drag   move a junction (or right drag)
Right click  delete a road
Click        drop or follow a car
J  L         junction, speed limit
I  U         one-way, bridge
Ctrl+Z, Y    undo, redo
Ctrl+S       save
Arrows       pan (or middle drag)
Wheel  V     zoom, see it all
O            overlay";

#[derive(Clone, Copy)]
enum Drag {
    Pan,
    /// A click, unless it goes far enough to be a road.
    From(Point),
    Handle {
        road: usize,
        handle: usize,
    },
    Junction(Point),
}

/// A map that is being edited, and where it is saved.
struct Document {
    draft: Draft,
    path: PathBuf,
    saved_text: String,
}

impl Document {
    fn write_to(&self, path: &Path) -> Result<()> {
        write_file(path, |out| Ok(out.write_all(self.draft.text().as_bytes())?))
    }
}

pub struct Editor {
    /// Nothing in the city, which has no map.
    document: Option<Document>,
    view: Viewport,
    /// The view fits the map, and does so again when the window changes, until the user moves it.
    is_fitted: bool,
    overlay: bool,
    /// The layer that new roads are laid on.
    layer: i8,
    following: Option<u32>,
    pointer: Pixel,
    is_shift_down: bool,
    drag: Option<Drag>,
    pub message: String,
}

impl Editor {
    pub fn for_city(size: Size) -> Self {
        Self {
            document: None,
            view: Viewport::new(size),
            is_fitted: true,
            overlay: false,
            layer: 0,
            following: None,
            pointer: Pixel::zero(),
            is_shift_down: false,
            drag: None,
            message: "H for help".into(),
        }
    }

    /// Edits `path`, which need not exist yet, or else a new file in the current folder.
    pub fn for_town<M: Memory>(size: Size, path: Option<PathBuf>, engine: &mut Engine<M>) -> Result<Self> {
        let path = path.unwrap_or_else(|| free_name("town", "toml"));
        let bytes = path.exists().then(|| map::read(&path)).transpose()?;
        let draft = Draft::open(bytes.as_deref()).with_context(|| path.display().to_string())?;
        engine.load_map(&draft.town().map())?;
        let mut editor = Self { message: "Drag to lay a road. H for help".into(), ..Self::for_city(size) };
        editor.view.fit(draft.roads());
        editor.document = Some(Document { saved_text: draft.text().into(), draft, path });
        Ok(editor)
    }

    pub fn resize(&mut self, size: Size) {
        self.view.size = size;
        if self.is_fitted {
            self.fit();
        }
    }

    fn fit(&mut self) {
        self.view.fit(self.document.as_ref().map_or(&[], |document| document.draft.roads()));
        self.is_fitted = true;
        self.following = None;
    }

    fn pan(&mut self, by: Pixel) {
        self.view.pan(by);
        self.is_fitted = false;
        self.following = None;
    }

    fn draft(&self) -> Option<&Draft> {
        self.document.as_ref().map(|document| &document.draft)
    }

    /// The first car that is `wanted`, given its id and where it is on the screen's map.
    fn find_car<M: Memory>(
        &self,
        engine: &Engine<M>,
        keep: Side,
        wanted: impl Fn(u32, Point) -> bool,
    ) -> Option<(u32, Point)> {
        // The city's samples are mirrored where traffic keeps right. The town's are in its map's coordinates.
        let east = if keep == Side::Right && self.document.is_none() { -1.0 } else { 1.0 };
        let mut found = None;
        engine.vehicles(|car| {
            let at = [car.x.to_num::<f32>() * east, car.y.to_num()];
            found = found.or(wanted(car.id, at).then_some((car.id, at)));
        });
        found
    }

    /// Points the camera, once a frame.
    pub fn aim<M: Memory>(&mut self, engine: &mut Engine<M>, keep: Side) {
        if let Some((_, at)) = self.following.and_then(|followed| self.find_car(engine, keep, |id, _| id == followed)) {
            self.view.centre = [0, 1].map(|axis| self.view.centre[axis] + (at[axis] - self.view.centre[axis]) / 10.0);
            self.is_fitted = false;
        }
        let mut lookout = self.view.lookout();
        lookout.overlay = self.overlay;
        engine.look(Some(lookout));
    }

    pub fn obey<M: Memory>(&mut self, event: SimulatorEvent, engine: &mut Engine<M>, keep: Side) {
        let could_edit = matches!(event, SimulatorEvent::KeyDown { .. } | SimulatorEvent::MouseButtonUp { .. });
        let before = self.draft().filter(|_| could_edit).map(|draft| draft.text().to_owned());
        let mut outcome = self.act(event, engine, keep);
        if let Some(draft) = self.draft().filter(|draft| before.is_some_and(|before| before != draft.text())) {
            outcome = engine.load_map(&draft.town().map()).map_err(Into::into);
        }
        if let Err(error) = outcome {
            // A refused change has only a cause: its line is of a file that was never written.
            let refusal = error.downcast_ref::<nightdrive_maps::Error>();
            self.message =
                refusal.map_or_else(|| format!("{error:#}"), |refusal| format!("Not changed: {}", refusal.cause));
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
                self.view.zoom(scroll_delta.y, self.pointer);
                self.is_fitted = false;
            }
            SimulatorEvent::MouseButtonDown { mouse_btn, point } => {
                self.pointer = point;
                self.drag = self.grab(mouse_btn);
            }
            SimulatorEvent::MouseButtonUp { mouse_btn, point } => {
                self.pointer = point;
                self.release(mouse_btn, engine, keep)?;
            }
            SimulatorEvent::KeyDown { keycode: Keycode::LSHIFT | Keycode::RSHIFT, .. } => self.is_shift_down = true,
            SimulatorEvent::KeyUp { keycode: Keycode::LSHIFT | Keycode::RSHIFT, .. } => self.is_shift_down = false,
            SimulatorEvent::KeyDown { keycode, keymod, .. } => self.key(keycode, keymod)?,
            _ => {}
        }
        Ok(())
    }

    /// What pressing `button` takes hold of.
    fn grab(&self, button: MouseButton) -> Option<Drag> {
        let at = self.view.metres(self.pointer);
        let junction = self.draft().and_then(|draft| draft.end_near(at, self.view.reach()));
        let roads = self.draft().map_or(&[][..], Draft::roads).iter().enumerate();
        let mut handles = roads.filter(|(_, road)| self.view.shows_detail(road)).flat_map(|(index, road)| {
            [0, 1].map(|handle| (Drag::Handle { road: index, handle }, road.points()[1 + handle]))
        });
        match button {
            MouseButton::Left if !self.is_shift_down => {
                let handle = handles.find(|(_, dot)| distance(*dot, at) * self.view.pixels_per_metre < 6.0);
                Some(handle.map_or(Drag::From(at), |(drag, _)| drag))
            }
            MouseButton::Left | MouseButton::Right if self.document.is_some() => junction.map(Drag::Junction),
            _ => Some(Drag::Pan),
        }
    }

    fn release<M: Memory>(&mut self, button: MouseButton, engine: &mut Engine<M>, keep: Side) -> Result<()> {
        let at = self.view.metres(self.pointer);
        let reach = self.view.reach();
        let shape = self.dragged_roads().pop();
        let drag = self.drag.take().filter(|drag| match drag {
            Drag::Junction(from) => button == MouseButton::Left || distance(*from, at) >= reach,
            _ => true,
        });
        if matches!(drag, Some(Drag::From(from)) if distance(from, at) < reach) {
            self.following = self.find_car(engine, keep, |_, car| distance(car, at) < 4.0).map(|(id, _)| id);
            if self.following.is_none() && engine.add_car(at.map(I16F16::saturating_from_num)).is_none() {
                self.message = "There is no road, or no room, for a car there".into();
            }
            return Ok(());
        }
        let Some(Document { draft, .. }) = &mut self.document else { return Ok(()) };
        match (drag, shape, draft.road_near(at, reach)) {
            (Some(Drag::From(from)), _, _) => draft.lay([from, at], self.layer, reach)?,
            (Some(Drag::Handle { road, .. }), Some(shape), _) => draft.reshape(road, shape)?,
            (Some(Drag::Junction(from)), _, _) => draft.move_junction(from, at, reach)?,
            (None, _, Some(road)) if button == MouseButton::Right => draft.delete(road)?,
            _ => return Ok(()),
        }
        self.is_fitted = false;
        self.message = "Ctrl+S saves".into();
        Ok(())
    }

    /// The roads as they would be if the button were let go now.
    fn dragged_roads(&self) -> Vec<RoadEntry> {
        let at = self.view.metres(self.pointer);
        match self.drag.zip(self.draft()) {
            Some((Drag::From(from), _)) => vec![RoadEntry::straight(from, at)],
            Some((Drag::Junction(from), draft)) => draft.roads_moved(from, at).map(|(_, road)| road).collect(),
            Some((Drag::Handle { road, handle }, draft)) => {
                let bent = |mut road: RoadEntry| {
                    let [_, first, second, _] = road.points();
                    road.handles.insert([first, second])[handle] = at.map(f32::round);
                    road
                };
                draft.roads().get(road).cloned().map(bent).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Keeps unsaved work in a file of its own, so that closing the window loses nothing.
    pub fn close(&self) -> Result<()> {
        if let Some(document) = self.document.as_ref().filter(|document| document.draft.text() != document.saved_text) {
            let path = free_name("unsaved-town", "toml");
            document.write_to(&path)?;
            eprintln!("the changes that were not saved are in {}", path.display());
        }
        Ok(())
    }
}
