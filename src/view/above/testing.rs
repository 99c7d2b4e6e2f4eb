//! Checks that the town's pictures and the city's must both pass.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::camera::Framing;
use crate::math::Time;
use crate::math::Vec2;
use crate::math::units::Metre;
use crate::memory::testing::Heap;
use crate::options::{Options, TimeOfDay, Weather};
use crate::raster::{DisplayList, Painter, Sketch, is_lit};
use crate::screen::Screen;
use crate::view::Moment;
use crate::world::climate::Climate;

/// Draws a scene that stands still.
pub type Draw<'a> = &'a dyn Fn(&mut Sketch<'_>, &Framing, &Moment<'_>);
type Picture = Vec<[u8; 3]>;

const WIDTH: usize = 160;
const HEIGHT: usize = 112;

fn screen(times: usize) -> Screen {
    Screen::new((WIDTH * times) as u32, (HEIGHT * times) as u32).unwrap()
}

fn picture(draw: Draw<'_>, screen: Screen, framing: &Framing, time: TimeOfDay, weather: Weather) -> Picture {
    let options = Options { time, weather, ..Options::new() };
    let now = Time::from_ticks(100);
    let moment = Moment::new(screen, &options, now, Default::default(), Climate::at(now, &options));
    let mut list = DisplayList::<Heap>::new();
    let mut sketch = list.sketch(screen);
    draw(&mut sketch, framing, &moment);
    let frame = sketch.finish();
    let mut pixels = vec![[0; 3]; (screen.width() * screen.height()) as usize];
    Painter::<8>::new().paint_rgb888(&frame, Rectangle::new(Point::zero(), screen.size()), &mut pixels);
    // An odd window, in odd bands, must be the same.
    let mut window = [[0; 3]; 21 * 17];
    Painter::<3>::new().paint_rgb888(&frame, Rectangle::new(Point::new(37, 29), Size::new(21, 17)), &mut window);
    assert!(
        pixels.chunks(screen.width() as usize).skip(29).zip(window.chunks(21)).all(|(row, part)| row[37..58] == *part)
    );
    pixels
}

/// How many pixels differ by more than `tolerance` in some channel.
fn differing(one: &[[u8; 3]], other: &[[u8; 3]], tolerance: u8) -> usize {
    one.iter().zip(other).filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > tolerance)).count()
}

/// Where whole squares of four pixels differ by more than `tolerance`. An edge that is only shaded differently is thinner.
fn differing_squares(one: &[[u8; 3]], other: &[[u8; 3]], tolerance: u8) -> Vec<[usize; 2]> {
    let differs = |index: usize| differing(&one[index..=index], &other[index..=index], tolerance) > 0;
    let squares = (0..WIDTH * (HEIGHT - 1) - 1)
        .filter(|index| [0, 1, WIDTH, WIDTH + 1].iter().all(|offset| differs(index + offset)));
    squares.map(|index| [index % WIDTH, index / WIDTH]).collect()
}

/// A picture by day and one by night.
pub fn day_and_night(draw: Draw<'_>, framing: &Framing) -> [Picture; 2] {
    [TimeOfDay::Day, TimeOfDay::Night].map(|time| picture(draw, screen(1), framing, time, Weather::Dry))
}

/// Moves the camera `steps` times by `step`, which must be well under a pixel. No patch may change much at once.
pub fn assert_nothing_jumps(draw: Draw<'_>, mut framing: Framing, step: Vec2<Metre>, steps: u32) {
    let shoot = |framing: &Framing| picture(draw, screen(1), framing, TimeOfDay::Day, Weather::Dry);
    let mut last = shoot(&framing);
    for _ in 0..steps {
        framing.target += step;
        let next = shoot(&framing);
        let jumped = differing_squares(&last, &next, 48);
        assert!(jumped.len() < 3, "{jumped:?} jump at {framing:?}");
        last = next;
    }
}

/// The picture must be the middle of a larger one, or something at its edge would pop into view.
pub fn assert_nothing_is_culled_early(draw: Draw<'_>, framing: &Framing) {
    for time in [TimeOfDay::Day, TimeOfDay::Night] {
        let [small, large] = [1, 2].map(|times| picture(draw, screen(times), framing, time, Weather::Dry));
        let rows = large.chunks(2 * WIDTH).skip(HEIGHT / 2).take(HEIGHT);
        let middle: Picture = rows.flat_map(|row| &row[WIDTH / 2..][..WIDTH]).copied().collect();
        // A reflection's ripples are fixed to the rows of the screen, so they differ at night.
        let missing = differing_squares(&small, &middle, if time == TimeOfDay::Day { 24 } else { 48 });
        assert!(missing.is_empty(), "{missing:?} differ by {time} at {framing:?}");
    }
}

/// Each hour and each weather changes a quarter of the picture or more, and one bit is enough to show something.
pub fn assert_every_sky_shows(draw: Draw<'_>, framing: &Framing) {
    let shoot = |time: TimeOfDay, weather: Weather| picture(draw, screen(1), framing, time, weather);
    let night = shoot(TimeOfDay::Night, Weather::Dry);
    for time in [TimeOfDay::Night, TimeOfDay::Dusk, TimeOfDay::Day] {
        let dry = shoot(time, Weather::Dry);
        assert!(time == TimeOfDay::Night || differing(&night, &dry, 4) > dry.len() / 4, "{time}");
        for weather in [Weather::Rain, Weather::Fog, Weather::Snow] {
            assert!(differing(&dry, &shoot(time, weather), 4) > dry.len() / 4, "{weather} by {time}");
        }
    }
    let drawing = picture(draw, screen(1).one_bit(), framing, TimeOfDay::Day, Weather::Dry);
    let lit = drawing.iter().filter(|pixel| is_lit(u16::from(pixel[0].max(pixel[1]) >> 3), 0, 0)).count();
    assert!((drawing.len() / 25..drawing.len() / 3).contains(&lit), "{lit} pixels are lit");
}
