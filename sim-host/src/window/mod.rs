//! The ornament in a window, with keys for buttons.

mod buttons;
mod clock;
mod editor;
mod saved;
mod speaker;

use std::hash::{BuildHasher, RandomState};
use std::{path::PathBuf, time::Instant};

use anyhow::{Result, anyhow, bail, ensure};
use embedded_graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window};
use nightdrive::ornament::{Buttons, Ornament, Panel, Settings};
use nightdrive::{Memory, Options, Scene};
use sdl2::{VideoSubsystem, keyboard::Keycode};

use self::{buttons::Keyboard, clock::Clock, editor::Editor, saved::Saved, speaker::Speaker};
use crate::cli::{self, RENDER_HINT};
use crate::output::{free_name, write_file};
use crate::picture::Picture;
use crate::player;

const HELP: &str = "\
A      next scene
B      brightness
X      game
Y      menu
Space  pause
.      one frame on
- =    slower, faster
0      real time
E      explore the town or city
S      screenshot
H      this help
Esc    quit";

struct Desk<M: Memory> {
    ornament: Box<Ornament<M>>,
    keyboard: Keyboard,
    clock: Clock,
    picture: Picture,
    shows_help: bool,
    /// As the command line gave them.
    options: Options,
    map: Option<PathBuf>,
    editor: Option<Editor>,
}

pub fn run<M: Memory>(arguments: &cli::Window) -> Result<()> {
    let journey = &arguments.journey;
    // Held to the end: an X server that loses its only client resets, and may refuse the window meanwhile.
    let (_video, desktop) = open_desktop()?;
    let size = journey.screen().size();
    let fitting = (desktop.width * 3 / 4 / size.width).min(desktop.height * 3 / 4 / size.height).clamp(1, 4);
    let scale = arguments.scale.unwrap_or(fitting);
    ensure!(size.width.max(size.height) * scale <= 8192, "--scale {scale} makes the window over 8192 pixels across");
    let mut window = Window::new("Nightdrive (H for help)", &OutputSettingsBuilder::new().scale(scale).build());
    window.set_max_fps(60);
    let mut display = SimulatorDisplay::<Rgb565>::new(size);

    let (mut saved, mut speaker) = (Saved::open(), Speaker::default());
    let mut desk = Desk::<M>::new(arguments, saved.settings)?;
    let at_start = desk.ornament.settings();
    let mut last = Instant::now();
    loop {
        desk.draw(&mut display);
        window.update(&display);
        let open = window.events().all(|event| desk.obey(event));
        if desk.ornament.take_unsaved().is_some() || !open {
            saved.keep(changes_only(desk.ornament.settings(), at_start, saved.settings));
        }
        if !open {
            return desk.editor.as_ref().map_or(Ok(()), Editor::close);
        }
        desk.pass(std::mem::replace(&mut last, Instant::now()).elapsed());
        let cues = if desk.clock.is_real_time() { desk.ornament.cues() } else { Default::default() };
        speaker.cue(cues, desk.ornament.settings().volume > 0);
    }
}

/// With no display SDL falls back to drawing nowhere, so that counts as a failure too.
fn open_desktop() -> Result<(VideoSubsystem, Size)> {
    let failed = |cause: String| anyhow!("there is no display to open a window on ({cause}). {RENDER_HINT}");
    let video = sdl2::init().and_then(|sdl| sdl.video()).map_err(failed)?;
    let driver = video.current_video_driver();
    if driver == "offscreen" {
        return Err(failed(format!("SDL has only its {driver} driver")));
    }
    let mode = video.desktop_display_mode(0).map_err(failed)?;
    Ok((video, Size::new(mode.w as u32, mode.h as u32)))
}

/// An option on the command line sets a saved choice aside for this run, but does not erase it.
fn changes_only(mut now: Settings, at_start: Settings, saved: Settings) -> Settings {
    macro_rules! keep_unless_changed {
        ($($choice:ident),+) => { $(if now.$choice == at_start.$choice { now.$choice = now.$choice.or(saved.$choice) })+ };
    }
    keep_unless_changed!(scene, weather, time, traffic, keep, calm);
    now
}

impl<M: Memory> Desk<M> {
    fn new(arguments: &cli::Window, mut settings: Settings) -> Result<Self> {
        let (journey, mut defaults) = (&arguments.journey, Options::new());
        if arguments.edit.is_some() {
            (defaults.scene, settings.scene) = (Scene::Town, None);
        }
        defaults.seed = RandomState::new().hash_one(0) as u32;
        settings.scene = settings.scene.filter(|_| journey.scene().is_none());
        settings.weather = settings.weather.filter(|_| journey.weather.is_none());
        settings.time = settings.time.filter(|_| journey.time.is_none());
        settings.traffic = settings.traffic.filter(|_| journey.traffic.is_none());
        settings.keep = settings.keep.filter(|_| journey.keep.is_none());
        settings.calm = settings.calm.filter(|_| !journey.calm);

        let mut ornament = Box::new(Ornament::new());
        let options = journey.options_over(defaults);
        player::equip(ornament.engine(), journey)?;
        ornament.start(journey.screen(), options, settings, Buttons::NONE);
        let (keyboard, picture) = (Keyboard::new(journey.board().buttons), Picture::new(journey.screen(), None));
        let (clock, map) = (Clock::default(), arguments.edit.clone().or(journey.map.clone()));
        let mut desk = Self { ornament, keyboard, clock, picture, shows_help: false, options, map, editor: None };
        if arguments.edit.is_some() {
            desk.toggle_editor()?;
        }
        Ok(desk)
    }

    /// In small steps, because the ornament takes a large one for a stall.
    fn pass(&mut self, real_time: std::time::Duration) {
        let from = self.clock.micros();
        self.clock.pass(real_time);
        for micros in (from..self.clock.micros()).step_by(100_000).chain([self.clock.micros()]) {
            self.ornament.update(micros, self.keyboard.levels(micros));
        }
    }

    /// Shows the picture as a panel would after the owner's corrections, and at their brightness.
    fn draw(&mut self, display: &mut SimulatorDisplay<Rgb565>) {
        let (panel, backlight) = (self.ornament.settings().panel, self.ornament.backlight());
        let light = (f32::from(backlight) / f32::from(u16::MAX)).powf(1.0 / 2.2);
        let keep = self.ornament.settings().keep.unwrap_or(self.options.keep);
        self.editor.iter_mut().for_each(|editor| editor.aim(self.ornament.engine(), keep));
        let frame = self.ornament.frame();
        if frame.screen().size() != self.picture.size() {
            self.picture = Picture::new(frame.screen(), None);
        }
        self.picture.paint(&frame);
        let size = self.picture.size();
        let pixels =
            embedded_graphics::primitives::Rectangle::new(Point::zero(), size).points().zip(self.picture.pixels());
        let Ok(()) = display
            .draw_iter(pixels.map(|(point, &pixel)| Pixel(panel.place(point, size), shade(pixel, panel, light))));

        let style =
            MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Rgb565::WHITE).background_color(Rgb565::BLACK);
        self.editor.iter().for_each(|editor| editor.draw(display));
        let words = match (&self.editor, self.shows_help) {
            (None, true) => HELP.into(),
            (Some(_), true) => format!("{HELP}\n\n{}", editor::HELP),
            (Some(editor), false) => textwrap::fill(&editor.message, (size.width as usize - 6) / 6),
            (None, false) => self.clock.status().unwrap_or_default(),
        };
        let Ok(_) = Text::with_baseline(&words, Point::new(3, 3), style.build(), Baseline::Top).draw(display);
    }

    fn toggle_editor(&mut self) -> Result<()> {
        let (size, scene) = (self.picture.size(), self.ornament.settings().scene.unwrap_or(self.options.scene));
        if let Some(editor) = self.editor.take() {
            self.ornament.engine().look(None);
            return editor.close();
        }
        self.editor = Some(match scene {
            Scene::Town => Editor::for_town(size, self.map.clone(), self.ornament.engine())?,
            Scene::City => Editor::for_city(size),
            _ => bail!("only the town and the city can be explored: press A until one shows"),
        });
        Ok(())
    }

    /// Returns whether the window stays open.
    fn obey(&mut self, event: SimulatorEvent) -> bool {
        let keep = self.ornament.settings().keep.unwrap_or(self.options.keep);
        self.editor.iter_mut().for_each(|editor| editor.obey(event, self.ornament.engine(), keep));
        match event {
            SimulatorEvent::Quit => return false,
            SimulatorEvent::KeyUp { keycode, .. } => _ = self.keyboard.set(keycode, false),
            SimulatorEvent::KeyDown { keycode, .. } if !self.keyboard.set(keycode, true) => match keycode {
                Keycode::ESCAPE | Keycode::Q => return false,
                Keycode::SPACE => self.clock.toggle_pause(),
                Keycode::PERIOD => self.clock.step(),
                Keycode::MINUS | Keycode::KP_MINUS => self.clock.hurry(-1),
                Keycode::EQUALS | Keycode::PLUS | Keycode::KP_PLUS => self.clock.hurry(1),
                Keycode::NUM_0 => self.clock.return_to_real_time(),
                Keycode::H | Keycode::F1 | Keycode::SLASH => self.shows_help ^= true,
                Keycode::S => screenshot(&self.picture),
                Keycode::E => self.toggle_editor().unwrap_or_else(|error| eprintln!("warning: {error:#}")),
                _ => {}
            },
            _ => {}
        }
        true
    }
}

fn shade(rgb565: u16, panel: Panel, light: f32) -> Rgb565 {
    let colour = Rgb565::from(RawU16::new(if panel.inverted { !rgb565 } else { rgb565 }));
    let [red, green, blue] = [colour.r(), colour.g(), colour.b()].map(|level| (f32::from(level) * light + 0.5) as u8);
    if panel.swapped_colours { Rgb565::new(blue, green, red) } else { Rgb565::new(red, green, blue) }
}

fn screenshot(picture: &Picture) {
    let path = free_name("nightdrive", "png");
    match write_file(&path, |file| picture.write_png(file)) {
        Ok(()) => eprintln!("saved {}", path.display()),
        Err(error) => eprintln!("warning: {error:#}"),
    }
}
