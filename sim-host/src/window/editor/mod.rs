//! The mouse in the town and the city: panning, zooming, following and dropping cars, and drawing roads.

mod document;
mod keys;
mod marks;
#[cfg(test)]
mod tests;
mod viewport;

use std::path::PathBuf;

use anyhow::Result;
use embedded_graphics::prelude::{Point as Pixel, Size};
use embedded_graphics_simulator::SimulatorEvent;
use fixed::types::I16F16;
use nightdrive::{Engine, Memory, Scene, Side};
use nightdrive_maps::{Draft, Point, RoadEntry};
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;

use self::document::Document;
pub use self::keys::is_shortcut;
use self::viewport::{Viewport, distance};
use crate::output::free_name;

#[derive(Clone, Copy)]
enum Drag {
    Pan,
    /// A click, unless it goes far enough to be a road, or with no map to pan.
    From(Point),
    Handle {
        road: usize,
        handle: usize,
    },
    Junction(Point),
}

pub struct Editor {
    pub scene: Scene,
    /// Nothing in the city and the built-in towns, which can only be looked at.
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
    is_ctrl_down: bool,
    drag: Option<Drag>,
    pub message: String,
}

impl Editor {
    /// Explores the town or the city, with no map to draw on.
    pub fn new(scene: Scene, size: Size) -> Self {
        let message = if scene == Scene::Town { "N draws a new town. H for help" } else { "H for help" };
        Self {
            scene,
            document: None,
            view: Viewport::new(size),
            is_fitted: true,
            overlay: false,
            layer: 0,
            following: None,
            pointer: Pixel::zero(),
            is_shift_down: false,
            is_ctrl_down: false,
            drag: None,
            message: message.into(),
        }
    }

    /// Edits the map in `path`, which need not exist yet.
    pub fn open<M: Memory>(path: PathBuf, size: Size, engine: &mut Engine<M>) -> Result<Self> {
        let document = Document::open(path)?;
        engine.load_map(&document.draft.town().map())?;
        let mut editor = Self { message: "Drag to lay a road. H for help".into(), ..Self::new(Scene::Town, size) };
        editor.document = Some(document);
        editor.fit();
        Ok(editor)
    }

    pub fn has_map(&self) -> bool {
        self.document.is_some()
    }

    /// Forgets the button and the keys that are down, since it will not hear them come up.
    pub fn let_go(&mut self) {
        (self.drag, self.is_shift_down, self.is_ctrl_down) = (None, false, false);
    }

    pub fn resize(&mut self, size: Size) {
        if std::mem::replace(&mut self.view.size, size) != size && self.is_fitted {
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
        let east = if keep == Side::Right && self.scene == Scene::City { -1.0 } else { 1.0 };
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
                if !self.has_map() && matches!(self.drag, Some(Drag::From(_))) && !self.is_click(point) {
                    self.drag = Some(Drag::Pan);
                }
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
            SimulatorEvent::KeyDown { keycode, .. } if keys::is_ctrl(keycode) => self.is_ctrl_down = true,
            SimulatorEvent::KeyUp { keycode, .. } if keys::is_ctrl(keycode) => self.is_ctrl_down = false,
            SimulatorEvent::KeyDown { keycode: Keycode::N, .. } if self.scene == Scene::Town && !self.has_map() => {
                *self =
                    Self { pointer: self.pointer, ..Self::open(free_name("town", "toml"), self.view.size, engine)? };
            }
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
            MouseButton::Left | MouseButton::Right if self.has_map() => junction.map(Drag::Junction),
            _ => Some(Drag::Pan),
        }
    }

    /// Whether letting go at `pointer` would be a click, and not a drag.
    fn is_click(&self, pointer: Pixel) -> bool {
        matches!(self.drag, Some(Drag::From(from)) if distance(from, self.view.metres(pointer)) < self.view.reach())
    }

    /// Follows the car under the pointer, or else drops one there.
    fn click<M: Memory>(&mut self, engine: &mut Engine<M>, keep: Side) {
        let at = self.view.metres(self.pointer);
        self.following = self.find_car(engine, keep, |_, car| distance(car, at) < self.view.reach()).map(|(id, _)| id);
        let words = match self.scene {
            _ if self.following.is_some() => "Following that car until you pan",
            Scene::City => "Click a car to follow it",
            _ => match engine.add_car(at.map(I16F16::saturating_from_num)) {
                Some(_) => "Dropped a car",
                None => "There is no road, or no room, for a car there",
            },
        };
        self.message = words.into();
    }

    /// Puts home under the pointer, or takes it away if it is there already.
    fn mark_home(&mut self) -> Result<()> {
        let Some(Document { draft, .. }) = &mut self.document else { return Ok(()) };
        let at = self.view.metres(self.pointer);
        let is_there = draft.town().file().home.is_some_and(|home| distance(home, at) < self.view.reach());
        draft.set_home((!is_there).then_some(at))?;
        self.message = if is_there { "There is no home now" } else { "This is home" }.into();
        Ok(())
    }

    fn release<M: Memory>(&mut self, button: MouseButton, engine: &mut Engine<M>, keep: Side) -> Result<()> {
        if self.is_click(self.pointer) && self.is_ctrl_down && self.has_map() {
            self.drag = None;
            return self.mark_home();
        } else if self.is_click(self.pointer) {
            self.drag = None;
            self.click(engine, keep);
            return Ok(());
        }
        let at = self.view.metres(self.pointer);
        let reach = self.view.reach();
        let shape = self.dragged_roads().pop();
        // A right click on a junction is for the road under it.
        let drag = self.drag.take().filter(|drag| match drag {
            Drag::Junction(from) => button == MouseButton::Left || distance(*from, at) >= reach,
            _ => true,
        });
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
        self.document.as_ref().map_or(Ok(()), Document::rescue)
    }
}
