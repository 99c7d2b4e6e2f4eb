//! Padiddle: press when you see a vehicle with one headlamp out.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::Vec;

use super::overlay::{Canvas, Card, GOLD, GREEN, Hint, RED, SILVER, Value};
use super::words::{counted, numbered, signed};
use crate::math::units::Seconds;
use crate::math::{Fraction, Time, ramp};
use crate::options::{Options, Place, Scene, TimeOfDay, Traffic, View};
use crate::raster::{Frame, Painter, Tint};
use crate::view::drive::Target;
use crate::world::vehicle::Kind;

/// A call still counts this long after the target was last visible, since people take a moment.
const REACTION: Seconds = seconds!(0.8);
/// A target that has been hidden for this long has gone.
const GONE_AFTER: Seconds = seconds!(8);
const LONGEST_STREAK: i32 = 8;
/// What a wrong call costs, and how far that can take the score below zero. Lucky guesses go to pay off the debt.
const PENALTY: i32 = 30;
const LOWEST_SCORE: i32 = -3 * PENALTY;
/// For this long after a wrong call, another is wrong too, so that pressing steadily never scores.
/// For as long after a right one, its points do not yet count towards the best score.
const SETTLING: Seconds = seconds!(2);
/// How long the result of a call is shown.
const VERDICT: Seconds = seconds!(1.2);

/// Waiting is part of the game, so the player is taken to have left only once this many targets pass without a press,
const MISSES_TO_END: u32 = 3;
/// and never sooner or later than these after the last one.
const SHORTEST_TIMEOUT: Seconds = seconds!(180);
const LONGEST_TIMEOUT: Seconds = seconds!(900);

/// A target that has been on the screen.
#[derive(Clone, Copy, Debug)]
struct Tracked {
    target: Target,
    last_visible: Time,
    called: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
struct Call {
    time: Time,
    /// Negative for a wrong call.
    points: i32,
    score_before: i32,
}

#[derive(Clone, Debug)]
pub struct Game {
    score: i32,
    streak: i32,
    last_call: Option<Call>,
    tracked: Vec<Tracked, 6>,
    /// Targets that have gone uncalled since the last press.
    misses: u32,
    timeout: Seconds,
}

fn points(kind: Kind) -> i32 {
    match kind {
        Kind::Van => 20,
        Kind::Lorry | Kind::Police => 30,
        Kind::Coach | Kind::Recovery => 50,
        _ => 10,
    }
}

impl Game {
    pub const fn new() -> Self {
        Self { score: 0, streak: 0, last_call: None, tracked: Vec::new(), misses: 0, timeout: LONGEST_TIMEOUT }
    }

    /// The game needs the passenger seat, headlamps, and oncoming traffic in view.
    pub fn options(options: Options) -> Options {
        Options {
            scene: Scene::Drive,
            view: View::Road,
            time: TimeOfDay::Night,
            place: if options.place == Place::Tunnel { Place::Country } else { options.place },
            traffic: if options.traffic == Traffic::Auto { Traffic::Normal } else { options.traffic },
            ..options
        }
    }

    /// The score as it counts towards the best.
    pub fn settled_score(&self, now: Time) -> u32 {
        if self.unsettled_call(now).is_some() { 0 } else { self.score.max(0).cast_unsigned() }
    }

    /// The score as the player leaves. The press that leaves began as a call, which is not held against them.
    pub fn final_score(&self) -> u32 {
        self.last_call.map_or(0, |call| call.score_before).max(self.score).max(0).cast_unsigned()
    }

    fn unsettled_call(&self, now: Time) -> Option<Call> {
        self.last_call.filter(|call| now.seconds_since(call.time) < SETTLING)
    }

    /// How long after the last press it ends.
    pub fn timeout(&self) -> Seconds {
        self.timeout
    }

    /// A button was pressed.
    pub fn notice_the_player(&mut self) {
        self.misses = 0;
        self.timeout = LONGEST_TIMEOUT;
    }

    /// Notes which of `targets` really show. It paints the pixel at each lamp, so that whatever hides one counts.
    #[inline(never)] // Or every picture would be composed on top of its painter's stack.
    pub fn watch(&mut self, frame: &Frame<'_>, targets: &[Target], now: Time, idle: Seconds) {
        let has_gone = |tracked: &Tracked| now.seconds_since(tracked.last_visible) >= GONE_AFTER;
        self.misses +=
            self.tracked.iter().filter(|tracked| has_gone(tracked) && tracked.called.is_none()).count() as u32;
        self.tracked.retain(|tracked| !has_gone(tracked));
        if self.misses >= MISSES_TO_END {
            self.timeout = self.timeout.min((idle + seconds!(1)).max(SHORTEST_TIMEOUT));
        }
        for &target in targets.iter().filter(|target| is_bright(frame, pixel_of(target))) {
            match self.tracked.iter_mut().find(|tracked| tracked.target.id == target.id) {
                Some(tracked) => *tracked = Tracked { target, last_visible: now, ..*tracked },
                None => _ = self.tracked.push(Tracked { target, last_visible: now, called: None }),
            }
        }
    }

    /// Returns whether there was something to call.
    pub fn call(&mut self, now: Time) -> bool {
        let is_fresh =
            |tracked: &&mut Tracked| tracked.called.is_none() && now.seconds_since(tracked.last_visible) <= REACTION;
        let is_too_soon = self.unsettled_call(now).is_some_and(|call| call.points < 0);
        let points = match self.tracked.iter_mut().find(is_fresh).filter(|_| !is_too_soon) {
            Some(tracked) => {
                tracked.called = Some(now);
                self.streak = (self.streak + 1).min(LONGEST_STREAK);
                points(tracked.target.kind) * self.streak
            }
            None => {
                self.streak = 0;
                -PENALTY
            }
        };
        self.last_call = Some(Call { time: now, points, score_before: self.score });
        self.score = self.score.saturating_add(points).max(LOWEST_SCORE);
        points > 0
    }

    pub fn draw(&self, canvas: &mut Canvas<'_, '_>, best: u32, now: Time, idle: Seconds, hints: &'static [Hint]) {
        let hints = if canvas.save_room() { &[] } else { hints };
        self.draw_score(canvas, best);
        for tracked in &self.tracked {
            let Some(called) = tracked.called else { continue };
            let progress = ramp(now.seconds_since(called), seconds!(0), seconds!(1));
            let radius = (pixels!(5) + pixels!(8) * progress) * canvas.large;
            canvas.ring(pixel_of(&tracked.target), radius, Tint::Green, (Fraction::ONE - progress) * 3 / 4);
        }
        let Some(call) = self.last_call else {
            canvas.opacity = ramp(idle, seconds!(5), seconds!(4));
            return Card { hints, ..Card::new("Press when you see", Value::text("1 headlamp")) }.draw(canvas);
        };
        canvas.opacity = ramp(now.seconds_since(call.time), VERDICT, VERDICT - seconds!(0.4));
        let (colour, label) = if call.points > 0 { (GREEN, "Padiddle!") } else { (RED, "Wrong call") };
        let unit = if call.points > 0 { "" } else { " points" };
        Card { colour, ..Card::new(label, Value::Text(signed(call.points, unit))) }.draw(canvas);
    }

    fn draw_score(&self, canvas: &mut Canvas<'_, '_>, best: u32) {
        let note = if self.streak > 1 {
            numbered("streak x", self.streak, "")
        } else {
            numbered("best ", best.cast_signed(), "")
        };
        let top = canvas.height() / if canvas.is_round() { 12 } else { 30 };
        let below = canvas.centred(top, canvas.large, &counted(self.score, ""), GOLD);
        canvas.centred(below, canvas.small, &note, SILVER);
    }
}

fn pixel_of(target: &Target) -> Point {
    Point::new(target.lamp.x.to_int(), target.lamp.y.to_int())
}

/// Whether the red or the blue of one pixel is at two thirds or more.
fn is_bright(frame: &Frame<'_>, at: Point) -> bool {
    let mut pixel = [0];
    Painter::<1>::new().paint(frame, Rectangle::new(at, Size::new(1, 1)), &mut pixel);
    (pixel[0] >> 11).max(pixel[0] & 31) >= 20
}
