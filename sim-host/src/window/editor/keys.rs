//! The editor's keys. Each says what it did, or why it did nothing.

use anyhow::{Context, Result};
use embedded_graphics::prelude::Point as Pixel;
use nightdrive_maps::{Control, Draft, RoadEntry};
use sdl2::keyboard::{Keycode, Mod};

use super::Editor;

/// Whether Ctrl, or a Mac's Cmd, is held.
pub fn is_shortcut(held: Mod) -> bool {
    held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD)
}

/// Whether it is Ctrl, or a Mac's Cmd.
pub fn is_ctrl(key: Keycode) -> bool {
    matches!(key, Keycode::LCTRL | Keycode::RCTRL | Keycode::LGUI | Keycode::RGUI)
}

impl Editor {
    pub(super) fn key(&mut self, key: Keycode, held: Mod) -> Result<()> {
        let step = self.view.size.width as i32 / 20;
        match key {
            Keycode::LEFT => self.pan(Pixel::new(-step, 0)),
            Keycode::RIGHT => self.pan(Pixel::new(step, 0)),
            Keycode::UP => self.pan(Pixel::new(0, -step)),
            Keycode::DOWN => self.pan(Pixel::new(0, step)),
            Keycode::V | Keycode::HOME => self.fit(),
            Keycode::O => self.overlay ^= true,
            _ => {
                if let Some(words) = self.edit(key, held)? {
                    self.message = words;
                }
            }
        }
        Ok(())
    }

    /// Returns what to tell the user, if the key is one that edits.
    fn edit(&mut self, key: Keycode, held: Mod) -> Result<Option<String>> {
        let Some(document) = &mut self.document else { return Ok(None) };
        let at = self.view.metres(self.pointer);
        let is_shortcut = is_shortcut(held);
        let is_shifted = held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD);
        if key == Keycode::S && is_shortcut {
            return document.save().map(Some);
        }
        let draft = &mut document.draft;
        let road = draft.road_near(at, self.view.reach());
        let words = match key {
            Keycode::Z if !is_shifted => if draft.undo() { "Undone" } else { "There is nothing to undo" }.into(),
            Keycode::Z | Keycode::Y if is_shortcut || key == Keycode::Z => {
                if draft.redo() { "Redone" } else { "There is nothing to redo" }.into()
            }
            Keycode::J => {
                let junction = draft.end_near(at, self.view.reach() * 2.0).context("Point at a junction first")?;
                format!("Junction: {}", draft.cycle_junction(junction)?.map_or("plain", Control::name))
            }
            Keycode::L => change(draft, road, next_limit)?,
            Keycode::I => change(draft, road, next_direction)?,
            Keycode::U if road.is_some() => change(draft, road, next_layer)?,
            Keycode::U => {
                self.layer = 1 - self.layer;
                if self.layer == 1 { "New roads are bridges. U goes back" } else { "New roads are on the ground" }
                    .into()
            }
            Keycode::DELETE | Keycode::BACKSPACE => {
                draft.delete(road.context("Point at a road first")?)?;
                "Deleted".into()
            }
            _ => return Ok(None),
        };
        Ok(Some(words))
    }
}

fn change(draft: &mut Draft, index: Option<usize>, next: fn(&mut RoadEntry) -> String) -> Result<String> {
    let index = index.context("Point at a road first")?;
    let mut road = draft.roads()[index].clone();
    let words = next(&mut road);
    draft.reshape(index, road)?;
    Ok(words)
}

fn next_limit(road: &mut RoadEntry) -> String {
    let limit = road.limit();
    let next = Some(limit.number() / 10 * 10 + 10).filter(|next| limit.range().contains(next));
    road.set_limit(limit.with_number(next.unwrap_or(10)));
    format!("Speed limit: {}", road.limit())
}

/// Two-way, then one-way eastwards, then westwards.
fn next_direction(road: &mut RoadEntry) -> String {
    let is_eastward = road.from <= road.to;
    if road.one_way == is_eastward {
        road.reverse();
    }
    road.one_way = !road.one_way || is_eastward;
    if road.one_way { "One-way" } else { "Two-way" }.into()
}

fn next_layer(road: &mut RoadEntry) -> String {
    let (layer, tunnel, words) = match road.layer {
        _ if road.tunnel => (0, false, "On the ground"),
        0 => (1, false, "Bridge"),
        1.. => (-1, false, "Underpass"),
        _ => (road.layer, true, "Tunnel"),
    };
    (road.layer, road.tunnel) = (layer, tunnel);
    words.into()
}
