//! What the window holds, and what its keys do.

use std::hash::{BuildHasher, RandomState};
use std::{path::PathBuf, time::Duration};

use anyhow::{Result, bail};
use embedded_graphics::draw_target::DrawTargetExt;
use embedded_graphics_simulator::SimulatorEvent;
use nightdrive::ornament::{Buttons, Ornament, default_options};
use nightdrive::sound::Cues;
use nightdrive::{Memory, Scene, Screen, TimeOfDay};
use nightdrive_boards::Board;
use nightdrive_host::{Depth, Picture};
use sdl2::keyboard::{Keycode, Mod};

use super::editor::{self, Editor};
use super::{buttons::Keyboard, caption, clock::Clock, saved::Saved, speaker::Speaker};
use crate::journey::local_time;
use crate::output::{free_name, write_file};
use crate::render::write_png;
use crate::{cli, notes, player};

const HELP: &str = "\
A      next scene
B      brightness
X      game
Y      time, menu
F      full screen
Space  pause
.      one frame on
- =    slower, faster
0      real time
E      explore the town or city
S      screenshot
H      this help
Esc    quit";

/// The ornament takes a much longer step than this for a stall.
const LONGEST_STEP_MICROS: usize = 100_000;

/// What a key asks of the window itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    ToggleFullScreen,
    /// Leave full screen, or else quit.
    Escape,
    Quit,
}

pub struct App<M: Memory> {
    ornament: Box<Ornament<M>>,
    screen: Screen,
    keyboard: Keyboard,
    clock: Clock,
    picture: Picture,
    speaker: Speaker,
    saved: Saved,
    shows_help: bool,
    /// Whether the ornament is told the time of day, which `--clock` would otherwise set.
    follows_the_day: bool,
    map: Option<PathBuf>,
    editor: Option<Editor>,
}

impl<M: Memory> App<M> {
    pub fn new(arguments: &cli::Window, screen: Screen) -> Result<Self> {
        let journey = &arguments.journey;
        let mut choices = journey.choices.clone();
        choices.scene = journey.scene();
        if arguments.edit.is_some() {
            choices.scene = Some(Scene::Town);
            choices.time = choices.time.or(Some(TimeOfDay::Day));
        }
        let mut defaults = default_options();
        defaults.seed = RandomState::new().hash_one(0) as u32;
        defaults.clock = Some(local_time());
        let options = journey.options_over(choices.over(defaults));

        let saved = Saved::open(&choices);
        let mut ornament = Box::new(Ornament::new());
        player::equip(ornament.engine(), journey)?;
        if let Some(board) = &journey.board {
            ornament.set_button_count(board.buttons());
        }
        ornament.start(screen, options, saved.for_this_run(), Buttons::NONE);
        notes::count_cars(ornament.engine(), journey);
        let depth = if journey.board.is_some() { Depth::Panel } else { journey.depth.unwrap_or(Depth::Full) };
        let mut app = Self {
            ornament,
            screen,
            keyboard: Keyboard::new(journey.board.as_ref().map_or(4, Board::buttons)),
            clock: Clock::default(),
            picture: Picture::new(depth),
            speaker: Speaker::default(),
            saved,
            shows_help: false,
            follows_the_day: choices.clock.is_none(),
            map: arguments.edit.clone().or(journey.map.clone()),
            editor: None,
        };
        if arguments.edit.is_some() {
            app.toggle_editor()?;
        }
        Ok(app)
    }

    pub fn seed(&self) -> u32 {
        self.ornament.options().seed
    }

    /// Whether the picture will stay as it is until something is pressed.
    pub fn is_resting(&self) -> bool {
        self.clock.is_paused()
    }

    pub fn resize(&mut self, screen: Screen) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.ornament.set_screen(screen);
            self.editor.iter_mut().for_each(|editor| editor.resize(screen.size()));
        }
    }

    pub fn pass(&mut self, real_time: Duration) {
        let from = self.clock.micros();
        self.clock.pass(real_time);
        for micros in (from..self.clock.micros()).step_by(LONGEST_STEP_MICROS).chain([self.clock.micros()]) {
            self.ornament.update(micros, self.keyboard.levels(micros));
        }
        if self.follows_the_day && self.clock.is_real_time() {
            self.ornament.follow_clock_micros(u64::from(local_time().millis()) * 1000);
        }
        if self.ornament.take_unsaved().is_some() {
            self.saved.keep(self.ornament.settings());
        }
        let cues = if self.clock.is_real_time() { self.ornament.cues() } else { Cues::default() };
        self.speaker.cue(cues, self.ornament.settings().volume > 0);
    }

    pub fn draw(&mut self) -> &Picture {
        let keep = self.ornament.options().keep;
        self.editor.iter_mut().for_each(|editor| editor.aim(self.ornament.engine(), keep));
        self.picture.paint(&self.ornament.frame());
        self.picture.show_on(self.ornament.settings().panel, self.ornament.backlight());
        self.editor.iter().for_each(|editor| editor.draw(&mut self.picture.color_converted()));
        let seed = self.seed();
        let words = match (&self.editor, self.shows_help) {
            (None, true) => format!("{HELP}\n\nSeed   {seed}"),
            (Some(_), true) => format!("{}\n\n{HELP}", editor::HELP),
            (Some(editor), false) => editor.message.clone(),
            (None, false) => self.clock.status().unwrap_or_default(),
        };
        caption::write(&mut self.picture, &words);
        &self.picture
    }

    pub fn obey(&mut self, event: SimulatorEvent) -> Option<Request> {
        let keep = self.ornament.options().keep;
        self.editor.iter_mut().for_each(|editor| editor.obey(event, self.ornament.engine(), keep));
        match event {
            SimulatorEvent::Quit => return Some(Request::Quit),
            SimulatorEvent::KeyUp { keycode, .. } => _ = self.keyboard.set(keycode, false),
            // Shortcuts with Ctrl or Cmd are the editor's.
            SimulatorEvent::KeyDown { keymod, .. }
                if keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD) => {}
            SimulatorEvent::KeyDown { keycode, repeat, .. } if !self.keyboard.set(keycode, true) => match keycode {
                Keycode::PERIOD => self.clock.step(),
                _ if repeat => {}
                Keycode::Q => return Some(Request::Quit),
                Keycode::ESCAPE => return Some(Request::Escape),
                Keycode::F | Keycode::F11 => return Some(Request::ToggleFullScreen),
                Keycode::SPACE => self.clock.toggle_pause(),
                Keycode::MINUS | Keycode::KP_MINUS => self.clock.hurry(-1),
                Keycode::EQUALS | Keycode::PLUS | Keycode::KP_PLUS => self.clock.hurry(1),
                Keycode::NUM_0 => self.clock.return_to_real_time(),
                Keycode::H | Keycode::F1 | Keycode::SLASH => self.shows_help ^= true,
                Keycode::S => self.screenshot().unwrap_or_else(warn),
                Keycode::E => self.toggle_editor().unwrap_or_else(warn),
                _ => {}
            },
            _ => {}
        }
        None
    }

    /// Keeps the settings, and any unsaved drawing.
    pub fn close(&mut self) -> Result<()> {
        self.saved.keep(self.ornament.settings());
        self.editor.as_ref().map_or(Ok(()), Editor::close)
    }

    fn toggle_editor(&mut self) -> Result<()> {
        if let Some(editor) = self.editor.take() {
            self.ornament.engine().look(None);
            return editor.close();
        }
        let size = self.screen.size();
        self.editor = Some(match self.ornament.options().scene {
            Scene::Town => Editor::for_town(size, self.map.clone(), self.ornament.engine())?,
            Scene::City => Editor::for_city(size),
            _ => bail!("only the town and the city can be explored: press A until one shows"),
        });
        Ok(())
    }

    fn screenshot(&mut self) -> Result<()> {
        // Painted afresh, to leave out the words and marks.
        self.picture.paint(&self.ornament.frame());
        let path = free_name("nightdrive", "png");
        write_file(&path, |file| write_png(&self.picture, file))?;
        eprintln!("saved {}", path.display());
        Ok(())
    }
}

fn warn(error: anyhow::Error) {
    eprintln!("warning: {error:#}");
}
