//! What the window holds and shows: the ornament, the editor over it, and words over both.

mod input;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use embedded_graphics::draw_target::DrawTargetExt;
use embedded_graphics::geometry::{OriginDimensions, Size};
use nightdrive::ornament::{Buttons, Ornament, default_options};
use nightdrive::sound::StereoCues;
use nightdrive::{ByteOrder, Detail, Memory, Region, Scene, Screen, TimeOfDay};
use nightdrive_boards::Board;
use nightdrive_host::{Depth, Picture};
use nightdrive_options::{Choices, zone::Now};

pub use self::input::Request;
use super::governor::Governor;
use super::saved::{Saved, asks_for_sound};
use super::{buttons::Keyboard, caption, editor::Editor, help, playback::Playback, speaker::Speaker};
use crate::output::{free_name, tell_the_terminal, write_file};
use crate::render::write_png;
use crate::{cli, player};

const NOTICE_LASTS: Duration = Duration::from_secs(4);
/// The ornament takes a much longer step than this for a stall.
const LONGEST_STEP_MICROS: usize = 100_000;

pub struct App<M: Memory> {
    ornament: Box<Ornament<M>>,
    screen: Screen,
    buttons: u8,
    keyboard: Keyboard,
    playback: Playback,
    picture: Picture<4>,
    governor: Governor,
    speaker: Speaker,
    /// None at a first start, which also is not told the time.
    saved: Option<Saved>,
    help_page: Option<usize>,
    /// What a key last did, or why it could not, and when.
    notice: Option<(String, Instant)>,
    choices: Choices,
    map: Option<PathBuf>,
    editor: Option<Editor>,
    /// An editor that was left with a map open, so that going back finds the drawing and its undo.
    put_aside: Option<Editor>,
}

impl<M: Memory> App<M> {
    pub fn new(arguments: &cli::WindowArgs, screen: Screen, config_folder: Option<PathBuf>) -> Result<Self> {
        let journey = &arguments.journey;
        let mut choices = journey.choices.clone();
        if let Some(scene) = arguments.edit.as_ref().map(|_| Scene::Town).or(journey.scene()) {
            choices.set("scene", scene.name())?;
        }
        if arguments.edit.is_some() {
            choices.set("time", choices.settings().time.unwrap_or(TimeOfDay::Day).name())?;
        }
        // The first start's hints would cover the map, and a screensaver has no buttons.
        if arguments.edit.is_some() || arguments.screensaver {
            choices.set("hints", "off")?;
        }
        // Nobody is there to hear it, or to turn it down.
        if arguments.screensaver {
            choices.set("volume", if asks_for_sound(&choices.defaults()) { "medium" } else { "off" })?;
        }
        let mut defaults = default_options();
        if let Some(region) = sys_locale::get_locale().and_then(|locale| Region::of_locale(&locale)) {
            defaults.assume_region(region);
        }
        defaults.seed = RandomState::new().hash_one(0) as u32;
        let mut options = journey.options_over(choices.over_now(defaults, &Now::here()));
        if arguments.first_start {
            let image = choices.over(defaults);
            (options.date, options.clock, options.zone, options.location) = (None, None, image.zone, image.location);
        }

        let saved = (!arguments.first_start).then(|| Saved::open(config_folder, &choices.defaults()));
        let mut ornament = Box::new(Ornament::new());
        player::equip(ornament.engine(), journey)?;
        let buttons = journey.board.as_ref().map_or(4, Board::buttons);
        ornament.set_button_count(buttons);
        ornament.start(screen, options, saved.as_ref().map_or(choices.settings(), Saved::for_this_run), Buttons::NONE);
        player::count_cars(ornament.engine(), journey);
        let depth = if journey.board.is_some() { Depth::Panel } else { journey.depth.unwrap_or(Depth::Full) };
        let mut app = Self {
            ornament,
            screen,
            buttons,
            keyboard: Keyboard::new(buttons),
            playback: Playback::default(),
            picture: Picture::in_order(depth, ByteOrder::Bgr),
            governor: Governor::new(choices.detail.or((depth == Depth::Panel).then_some(Detail::Medium))),
            speaker: Speaker::default(),
            saved,
            help_page: None,
            notice: None,
            choices,
            map: arguments.edit.clone().or(journey.map.clone()),
            editor: None,
            put_aside: None,
        };
        if arguments.edit.is_some() {
            app.enter_editor()?;
        }
        Ok(app)
    }

    pub fn seed(&self) -> u32 {
        self.ornament.options().seed
    }

    /// Whether the picture will stay as it is until something is pressed.
    pub fn is_resting(&self) -> bool {
        self.playback.is_paused()
    }

    pub fn resize(&mut self, screen: Screen) {
        let screen = screen.with_detail(self.governor.detail());
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.ornament.set_screen(screen);
        }
    }

    pub fn pass(&mut self, real_time: Duration) {
        let from = self.playback.micros();
        self.playback.pass(real_time);
        for micros in (from..self.playback.micros()).step_by(LONGEST_STEP_MICROS).chain([self.playback.micros()]) {
            self.ornament.update(micros, self.keyboard.levels(micros));
        }
        if self.saved.is_some() && self.choices.keeps_real_time() && self.playback.is_real_time() {
            let now = Now::here();
            self.ornament.follow_utc_micros(now.unix_micros(), self.choices.zone_or(&now));
        }
        if self.ornament.take_unsaved().is_some() {
            self.save();
        }
        let cues = if self.playback.is_real_time() { self.ornament.stereo_cues() } else { StereoCues::default() };
        self.speaker.cue(&cues, self.ornament.settings().volume > 0);
    }

    pub fn draw(&mut self) -> &Picture<4> {
        let (keep, size) = (self.ornament.options().keep, self.painted_size());
        if let Some(editor) = &mut self.editor {
            editor.resize(size);
            editor.aim(self.ornament.engine(), keep);
        }
        self.resize(self.screen);
        let start = Instant::now();
        self.picture.paint(&self.ornament.frame());
        self.governor.note(start.elapsed());
        if let Some(editor) = &self.editor {
            editor.draw(&mut self.picture.color_converted());
        }
        self.picture.show_on(self.ornament.settings().panel, self.ornament.backlight());
        let words = self.words();
        caption::write(&mut self.picture, &words);
        &self.picture
    }

    fn save(&mut self) {
        if let Some(saved) = &mut self.saved {
            saved.keep(self.ornament.settings());
        }
    }

    /// Keeps the settings, and any unsaved drawing.
    pub fn close(&mut self) -> Result<()> {
        let rescued = self.editor.iter().chain(&self.put_aside).try_for_each(Editor::close);
        self.save();
        rescued
    }

    fn help_pages(&self) -> Vec<String> {
        let words = match &self.editor {
            Some(editor) => help::exploring(editor),
            None => help::watching(self.buttons, self.seed()),
        };
        caption::pages(self.screen.size(), &words)
    }

    /// What to write over the picture.
    fn words(&self) -> String {
        let notice = self.notice.clone().filter(|(_, given)| given.elapsed() < NOTICE_LASTS).map(|(words, _)| words);
        let help = self.help_page.and_then(|page| self.help_pages().into_iter().nth(page));
        let message = self.editor.as_ref().map(|editor| editor.message.clone());
        [help.or(self.playback.status()), notice, message].into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }

    /// Says it in the window, and in the terminal, where it lasts.
    fn tell(&mut self, words: String) {
        tell_the_terminal(&words);
        self.notice = Some((words, Instant::now()));
    }

    /// The picture's size before the menu's Rotation turns it to fit the window.
    fn painted_size(&self) -> Size {
        let Size { width, height } = self.screen.size();
        let is_turned = self.ornament.settings().panel.quarter_turns % 2 == 1;
        if is_turned { Size::new(height, width) } else { Size::new(width, height) }
    }

    fn enter_editor(&mut self) -> Result<()> {
        let size = self.painted_size();
        self.editor = Some(match (self.ornament.options().scene, &self.map) {
            (Scene::Town, _) if let Some(editor) = self.put_aside.take() => editor,
            (Scene::Town, Some(path)) => Editor::open(path.clone(), size, self.ornament.engine())?,
            (scene @ (Scene::Town | Scene::City), _) => Editor::new(scene, size),
            _ => bail!("Only the town and the city can be explored. A changes the scene"),
        });
        Ok(())
    }

    fn leave_editor(&mut self) {
        self.ornament.engine().look(None);
        if let Some(mut editor) = self.editor.take().filter(Editor::has_map) {
            editor.let_go();
            self.put_aside = Some(editor);
        }
    }

    fn screenshot(&mut self) -> Result<()> {
        // Painted afresh, to leave out the words and marks.
        let mut picture = Picture::new(self.picture.depth());
        picture.paint(&self.ornament.frame());
        let path = free_name("nightdrive", "png");
        write_file(&path, |file| write_png(picture.size(), picture.pixels(), file))?;
        self.tell(format!("Saved {}", path.display()));
        Ok(())
    }
}
