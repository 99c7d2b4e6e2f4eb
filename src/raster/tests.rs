//! The rasteriser as a whole: its lights, its edges, and that any route to a picture gives the same bits.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::shapes::Backdrop;
use super::tiles::Covers;
use super::*;
use crate::math::units::{Metres, Pixel, Pixels, PixelsPerMetre};
use crate::math::{Dice, Fixed, Turns, Vec2};
use crate::memory::testing::Heap;
use crate::screen::Screen;

const WIDTH: u32 = 100;
const HEIGHT: u32 = 60;

fn with_frame<const SHAPES: usize, T>(draw: impl FnOnce(&mut Sketch<'_>), look: impl FnOnce(&Frame<'_>) -> T) -> T {
    let (mut pool, mut backdrop) = (heapless::Vec::<_, SHAPES>::new(), Backdrop::EMPTY);
    let mut sketch = Sketch::new(Screen::new(WIDTH, HEIGHT).unwrap(), &mut pool, &mut backdrop);
    draw(&mut sketch);
    look(&sketch.finish())
}

fn whole(frame: &Frame<'_>) -> Vec<u16> {
    let mut pixels = vec![0; (WIDTH * HEIGHT) as usize];
    Painter::<64>::new().paint(frame, Rectangle::new(Point::zero(), frame.screen.size()), &mut pixels);
    pixels
}

/// The sum of green, in whole pixels' worth.
fn light_in(draw: impl FnOnce(&mut Sketch<'_>)) -> f64 {
    with_frame::<8, _>(draw, whole).iter().map(|pixel| f64::from(pixel >> 5 & 63) / 63.0).sum()
}

fn at(x: f64, y: f64) -> Vec2<Pixel> {
    Vec2::new(Pixels::from_decimal(x), Pixels::from_decimal(y))
}

fn paste(frame: &Frame<'_>, window: Rectangle, panel: &mut [u16]) {
    let mut pixels = vec![0xdead; (window.size.width * window.size.height) as usize];
    Painter::<3>::new().paint(frame, window, &mut pixels);
    for (point, pixel) in window.points().zip(pixels) {
        panel[(point.y * WIDTH as i32 + point.x) as usize] = pixel;
    }
}

/// Adds `count` shapes of every kind. One number in `wildness` may be anything at all.
fn scribble(sketch: &mut Sketch<'_>, dice: &mut Dice, count: u32, wildness: u32) {
    for _ in 0..count {
        let [a, b, c, d, e, f, g, h] = [100, 60, 100, 60, 20, 20, 2, 1].map(|usual| match dice.below(wildness) {
            0 => Fixed::from_bits(dice.bits() as i32 >> dice.below(16)),
            _ => dice.fraction() * usual * if usual > 2 { sketch.screen().width() / WIDTH as i32 } else { 1 },
        });
        let [a, b, c, d, e, f] = [a, b, c, d, e, f].map(Pixels::of);
        let [p, q, size] = [Vec2::new(a, b), Vec2::new(c, d), Vec2::new(e, f)];
        let colour = Colour::hex(dice.bits());
        let profile = [Profile::Soft, Profile::Halo, Profile::Disc, Profile::Ring][dice.below(4) as usize];
        match dice.below(27) {
            0 => sketch.light(p, e / 4, Vec2::new(f / 4, Pixels::of(g)), Tint::Warm, g),
            1 => sketch.spark(p, Tint::Red, e.number()),
            2 => sketch.glow(Oval { centre: p, radii: size, shear: h }, profile, Tint::Blue, h),
            3 => sketch.glow(Oval::round(p, c), profile, Tint::Amber, h / 4),
            4 => sketch.streak(p, e, d, Turns(dice.bits()), Tint::Red, g),
            5 => sketch.beam(p, size, Tint::Cool, g),
            6 => sketch.block(p, q, [colour, Colour::hex(dice.bits())], g),
            7 => sketch.quad([p, q, size, Vec2::new(d, c)], colour, g),
            8 => sketch.text(p, g, "Nightdrive é\u{1} 123", colour, g),
            9 => {
                sketch.photograph();
                sketch.lens(p, size);
            }
            10 => {
                let (bearing, per_column) = (Turns(dice.bits()), Turns(dice.bits() >> 8));
                sketch.skyline(&Skyline { foot: b, tilt: h / 8, height: e, bottom: d, bearing, per_column, colour });
            }
            11 => sketch.silhouette(&ELLIPSE, p, q, [colour, Colour::WHITE], g),
            12 => sketch.line(p, q, Pixels::of(g), colour, h),
            13 => {
                let [columns, floors] = [dice.below(9), dice.below(256) >> dice.below(8)].map(|count| count as u8);
                let grid = Windows { columns, floors, seed: 1, lit: h, tint: Tint::Gold, gain: g };
                sketch.windows([p, q, size, Vec2::new(d, c)], &grid);
            }
            14 => sketch.arch(
                &Arch { foot: p, half_width: c, height: d },
                &Arch { foot: q, half_width: e, height: f },
                colour,
                &[(Arch::WALL, colour), (fx!(0.12), colour)],
            ),
            15 => sketch.portal(p, size, &Arch { foot: q, half_width: e, height: f }, colour),
            16 => {
                let style = [Lettering::Painted, Lettering::Dots][dice.below(2) as usize];
                sketch.lettering(p, e.number() / 4, "Zürich \0\u{85} Ễゆ字 12ÿ", style, colour, g);
            }
            17 => sketch.polygon(&[p, q, size, Vec2::new(d, c)], &Fill::shaded([colour, Colour::WHITE], fx!(1))),
            18 => {
                let corners = [p, q, size, Vec2::new(d, c), Vec2::new(b, a)];
                let fill = Fill { colours: [colour, Colour::WHITE], opacities: [g, h] };
                sketch.rounded_polygon(&corners[..dice.below(6) as usize], f, &fill);
            }
            19 => sketch.cone(p, q, e, Tint::Sodium, g),
            20 => sketch.moon(p, e, h, colour),
            21 => {
                let [folds, rays] = [Turns(dice.bits()), Turns(dice.bits())];
                sketch.curtain(&Curtain { hem: p, height: e, wavelength: c, folds, rays, gain: h });
            }
            22 => sketch.clouds(&Clouds {
                vanishing: p,
                focal: c,
                bottom: d,
                scale: Vec2::new(g, h),
                drift: [[Turns(dice.bits()); 2]; 2],
                cover: h,
                softness: g,
                light_from: g,
                // All the clouds of one picture share a table of colours.
                colours: [Colour::hex(0x405080), Colour::WHITE],
                brightness: h,
                glow: Oval::upright(q, e, f),
                glow_colour: Colour::hex(0xc06020),
                overhead: h.floor(),
                grain: [Grain::Fine, Grain::Medium, Grain::Coarse, Grain::Coarsest][dice.below(4) as usize],
            }),
            23 => sketch.polygon(&[p, q, size], &Fill::solid(colour)),
            24 => sketch.flood(p, size, g),
            25 => {
                // Specks are only for windows that are a few pixels apart.
                let [columns, floors] = [1 + dice.below(8), 1 + dice.below(8)].map(|count| count as u8);
                let grid = Windows { columns, floors, seed: 1, lit: h, tint: Tint::Gold, gain: g };
                let right = a.saturating_add(pixels!(4) * i32::from(columns));
                let top = b.saturating_sub(pixels!(3) * i32::from(floors));
                sketch.specks(&[p, Vec2::new(a, top), Vec2::new(right, top), Vec2::new(right, b)], &grid);
            }
            _ => {
                let [near, far] = [g, e.number()].map(Metres::of);
                let stripe = Stripe {
                    across: near,
                    width: far,
                    blur: near,
                    strength: g.saturating_sub(fx!(1)),
                    kind: [StripeKind::Solid, StripeKind::Yellow, StripeKind::Dashed, StripeKind::Broken]
                        [g.to_bits() as usize % 4],
                };
                sketch.ground(&Ground {
                    middle: near,
                    half_width: far,
                    edge: near,
                    pool_reach: far,
                    beam: colour,
                    lobe: near,
                    stripe_glow: colour,
                    stripes: [stripe; 12],
                });
                let strip = GroundStrip {
                    axis: [a, c],
                    scale: [b, d].map(|scale| PixelsPerMetre::of(scale.number())),
                    unlit: colour,
                    surround: [Colour::WHITE, colour],
                    narrowing: far,
                    pool: colour,
                    beam: h,
                    beam_spread: far,
                    dashes: [g, h],
                };
                let top = dice.below(sketch.screen().size().height) as i32;
                sketch.ground_strip(top..top + 1 + dice.below(4) as i32, &strip);
            }
        }
    }
}

#[test]
fn no_display_list_panics_and_any_windows_give_the_same_bits() {
    for seed in 0..3000 {
        let dice = &mut Dice::new(seed, 0);
        let cuts = [0, dice.below(WIDTH), WIDTH].map(|x| x as i32);
        let rows = 1 + dice.below(9);
        with_frame::<24, _>(
            |sketch| scribble(sketch, dice, 30, 2 + seed % 40),
            |frame| {
                let mut panel = vec![0xbeef; (WIDTH * HEIGHT) as usize];
                for (top, x) in
                    (0..HEIGHT).step_by(rows as usize).flat_map(|top| cuts.windows(2).map(move |x| (top, x)))
                {
                    let size = Size::new((x[1] - x[0]) as u32, rows.min(HEIGHT - top));
                    paste(frame, Rectangle::new(Point::new(x[0], top as i32), size), &mut panel);
                }
                assert!(panel == whole(frame), "seed {seed}");
            },
        );
    }
}

#[test]
fn leaving_out_what_is_hidden_changes_no_pixel() {
    let mut hiding = [0; 3];
    for seed in 0..3000 {
        let (mut pool, mut backdrop) = (heapless::Vec::<_, 200>::new(), Backdrop::EMPTY);
        let mut sketch = Sketch::new(Screen::new(WIDTH, HEIGHT).unwrap(), &mut pool, &mut backdrop);
        let (dice, kind) = (&mut Dice::new(seed, 2), seed as usize % 3);
        for _ in 0..3 {
            scribble(&mut sketch, dice, 6, 40);
            let corners = [(0.0, 0.0), (90.0, 0.0), (90.0, 50.0), (0.0, 50.0)].map(|(x, y)| {
                at(x, y) + Vec2::new(dice.between(pixels!(-20), pixels!(30)), dice.between(pixels!(-10), pixels!(20)))
            });
            let colours = [Colour::hex(dice.bits()), Colour::hex(dice.bits())];
            match kind {
                0 => sketch.block(corners[0], corners[2], colours, fx!(1)),
                1 => sketch.polygon(&corners, &Fill::shaded(colours, fx!(1))),
                _ => sketch.silhouette(&ELLIPSE, corners[1], corners[3], colours, fx!(1)),
            }
        }
        let in_tiles = |frame: &Frame<'_>| {
            let mut panel = vec![0; (WIDTH * HEIGHT) as usize];
            Damage::new().windows(frame, 800).for_each(|window| paste(frame, window, &mut panel));
            panel
        };
        let hidden = in_tiles(&sketch.finish());
        hiding[kind] += backdrop.covers.iter().filter(|covers| covers.hiding(0).0 != 0).count();
        backdrop.covers.fill(Covers::NONE);
        let words = &pool.as_flattened()[..backdrop.words];
        assert!(
            hidden
                == whole(&Frame { screen: backdrop.screen, words, backdrop: &backdrop, vectors: lanes::Engaged::BEST }),
            "seed {seed}"
        );
    }
    assert!(hiding.iter().all(|&rows| rows > 1000), "{hiding:?}");
}

#[test]
fn tiles_that_are_packed_in_place_are_the_same_and_so_are_their_hashes() {
    let (mut damage, mut painter, mut panel) = (Damage::new(), Painter::<8>::new(), vec![0; (WIDTH * HEIGHT) as usize]);
    let mut shown = std::collections::HashMap::new();
    for seed in 0..600 {
        let draw = |sketch: &mut Sketch<'_>| scribble(sketch, &mut Dice::new(seed / 2, 0), 1 + seed % 4, 1000);
        with_frame::<64, _>(draw, |frame| {
            let changes = damage.changes(frame);
            for top in (0..HEIGHT).step_by(8) {
                let window = Rectangle::new(Point::new(0, top as i32), Size::new(WIDTH, 8.min(HEIGHT - top)));
                let tiles = painter.paint_tiles(frame, window, &changes, &Kernels::PLAIN);
                for (tile, &hash) in tiles.hashes.iter().enumerate().filter(|(tile, _)| tiles.painted >> tile & 1 != 0)
                {
                    if shown.insert((top, tile), hash) != Some(hash) {
                        let columns = tile * 16..(tile * 16 + 16).min(WIDTH as usize);
                        for (row, kept) in tiles.rows().zip(panel.chunks_mut(WIDTH as usize).skip(top as usize)) {
                            kept[columns.clone()].copy_from_slice(&row[columns.clone()]);
                        }
                    }
                }
            }
            assert!(panel == whole(frame), "frame {seed}");
        });
    }
}

#[test]
fn a_picture_that_has_not_changed_is_not_painted_again() {
    let mut damage = Damage::new();
    let mut tiles_painted = |x: f64| {
        let draw = |sketch: &mut Sketch<'_>| {
            sketch.text(at(2.0, 2.0), fx!(1), "still", Colour::WHITE, fx!(1));
            sketch.block(at(x, 41.0), at(x + 4.0, 45.0), [Colour::WHITE; 2], fx!(1));
        };
        with_frame::<8, _>(draw, |frame| damage.windows(frame, 128).count())
    };
    assert!(tiles_painted(1.0) > 40);
    assert_eq!([1.0, 2.0, 2.0, 70.0].map(tiles_painted), [0, 1, 0, 2]);
}

#[test]
fn a_notched_or_far_reaching_polygon_covers_its_true_area() {
    for drift in (0..16).map(|step| at(f64::from(step) / 16.0, f64::from(step * 5 % 16) / 16.0)) {
        let crown = [(10.0, 50.0), (10.0, 10.0), (25.0, 30.0), (40.0, 10.0), (55.0, 30.0), (70.0, 10.0), (70.0, 50.0)];
        let wedge = [(0.0, 10.0), (30_000.0, 3010.0), (0.0, 3010.0)];
        for (corners, area) in [(&crown[..], 1800.0), (&wedge, 4500.0 - 100.0 * drift.y.to_f64())] {
            let corners: Vec<_> = corners.iter().map(|&(x, y)| at(x, y) + drift).collect();
            let light = light_in(|sketch| sketch.polygon(&corners, &Fill::solid(Colour::WHITE)));
            assert!((light - area).abs() < area / 80.0, "{light}, not {area}");
        }
    }
}

#[test]
fn a_large_screen_takes_any_shape_and_any_windows_give_the_same_bits() {
    let mut list = DisplayList::<Heap>::new();
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed, 1);
        let (width, height) = [(3840, 2160), (2160, 3840), (800, 800)][seed as usize % 3];
        let mut sketch = list.sketch(Screen::new(width, height).unwrap());
        scribble(&mut sketch, dice, 30, 2 + seed % 40);
        let frame = sketch.finish();
        let corner = Point::new(dice.below(width - WIDTH) as i32, dice.below(height - 12) as i32);
        let paint = |left: u32, top: u32, size: Size| {
            let mut pixels = vec![[0; 3]; (size.width * size.height) as usize];
            Painter::<5>::new().paint_rgb888(&frame, Rectangle::new(corner + Size::new(left, top), size), &mut pixels);
            pixels
        };
        let whole = paint(0, 0, Size::new(WIDTH, 12));
        let (left, top) = (dice.below(WIDTH), dice.below(12));
        let part = paint(left, top, Size::new(WIDTH - left, 1));
        assert!(part == whole[(top * WIDTH + left) as usize..][..part.len()], "seed {seed}");
    }
}

#[test]
fn sending_only_the_damage_leaves_the_whole_picture() {
    let (mut damage, mut panel, mut sent) = (Damage::new(), vec![0xbeef; (WIDTH * HEIGHT) as usize], 0);
    for seed in 0..600 {
        let draw = |sketch: &mut Sketch<'_>| {
            sketch
                .sky(Sky { colours: [Colour::hex(seed / 50 * 9), Colour::WHITE, Colour::BLACK], horizon: pixels!(40) });
            // Some shapes stay for a few frames, and another comes and goes. That may or may not be said to move.
            scribble(sketch, &mut Dice::new(seed / 7, 1), 2, 1000);
            sketch.moving = seed % 4 == 1;
            scribble(sketch, &mut Dice::new(seed, 0), u32::from(seed % 3 == 1), 1000);
        };
        with_frame::<64, _>(draw, |frame| {
            for window in damage.windows(frame, 100) {
                assert!(window.size.width * window.size.height <= 100);
                sent += window.size.width * window.size.height;
                paste(frame, window, &mut panel);
            }
            assert!(panel == whole(frame), "frame {seed}");
        });
    }
    assert!(sent < 400 * WIDTH * HEIGHT, "{sent}");
}

#[test]
fn a_window_may_hang_off_the_screen_or_outgrow_its_buffer() {
    let white = |sketch: &mut Sketch<'_>| sketch.sky(Sky::plain(Colour::WHITE));
    with_frame::<1, _>(white, |frame| {
        let mut pixels = [0; 7];
        Painter::<1>::new().paint(frame, Rectangle::new(Point::new(-1, -1), Size::new(3, u32::MAX)), &mut pixels);
        Painter::<1>::new().paint(frame, Rectangle::new(Point::new(i32::MIN, i32::MAX), Size::new(9, 9)), &mut pixels);
        assert_eq!(pixels, [0, 0, 0, 0, 0xffff, 0xffff, 0]);
    });
}

#[test]
fn a_light_keeps_its_brightness_as_it_drifts_and_as_it_trails() {
    for radius in [pixels!(1.1), pixels!(1.5), pixels!(1.7), pixels!(3)] {
        let ideal = radius.to_f64().powi(2) * std::f64::consts::FRAC_PI_3 * 0.88;
        for step in 0..64 {
            let centre = at(40.0 + f64::from(step) / 16.0, 30.0 + f64::from(step) / 27.0);
            let trail = if step % 4 == 3 { at(4.0, -2.0) } else { Vec2::ZERO };
            let light = light_in(|sketch| sketch.light(centre, radius, trail, Tint::White, fx!(1)));
            // The dither alone can move the sum by a few steps of green.
            assert!(
                (light - ideal).abs() < ideal * 0.06 + 4.0 / 63.0,
                "radius {radius} at {centre:?}: {light}, not {ideal}"
            );
        }
    }
}

#[test]
fn a_receding_light_fades_to_nothing_without_a_pop() {
    let light = |step: i32| {
        light_in(|sketch| sketch.light(at(40.3, 30.6), pixels!(0.02) * step, Vec2::ZERO, Tint::White, fx!(1)))
    };
    let fading: Vec<_> = (0..150).map(light).collect();
    assert_eq!(fading[0], 0.0);
    let pop = fading.windows(2).position(|pair| (pair[1] - pair[0]).abs() > 0.06 + pair[0] * 0.07);
    assert_eq!(pop.map(|step| (step, &fading[step - 1..step + 3])), None);
}

#[test]
fn solid_shapes_cover_their_true_area() {
    let mut dice = Dice::new(1, 0);
    for _ in 0..300 {
        let (centre, ahead) = (at(50.0, 30.0) + at(1.0, 1.0) * dice.fraction(), Vec2::towards(Turns(dice.bits())));
        let (long, wide) = (dice.between(pixels!(4), pixels!(20)), dice.between(pixels!(1), pixels!(9)));
        let area = 4.0 * long.to_f64() * wide.to_f64();
        let mut corners =
            [(1, 1), (1, -1), (-1, -1), (-1, 1)].map(|(x, y)| centre + ahead * (long * x) + ahead.left() * (wide * y));
        if dice.chance(fx!(0.5)) {
            corners.reverse();
        }
        let half = Vec2::new(long, wide);
        let quad = light_in(|sketch| sketch.quad(corners, Colour::WHITE, fx!(1)));
        let block = light_in(|sketch| sketch.block(centre + half, centre - half, [Colour::WHITE; 2], fx!(1)));
        assert!((quad - area).abs() < 12.0 + area / 20.0 && (block - area).abs() < 4.0, "{quad}, {block}, not {area}");
    }
}

#[test]
fn a_shaded_shape_ends_in_the_colour_that_it_was_given() {
    let mut dice = Dice::new(5, 0);
    for _ in 0..500 {
        let colours = [dice.bits() >> 8, dice.bits() >> 8];
        let shade =
            |sketch: &mut Sketch<'_>| sketch.block(at(0.0, 0.0), at(9.0, 60.0), colours.map(Colour::hex), fx!(1));
        let mut foot = [[0; 3]];
        let window = Rectangle::new(Point::new(4, 59), Size::new(1, 1));
        with_frame::<8, _>(shade, |frame| Painter::<8>::new().paint_rgb888(frame, window, &mut foot));
        let is_near = |(shown, wanted): (&u8, &u8)| shown.abs_diff(*wanted) <= 2;
        assert!(foot[0].iter().zip(&colours[1].to_be_bytes()[1..]).all(is_near), "{colours:06x?} ends in {foot:02x?}");
    }
}

#[test]
fn a_full_list_drops_its_faintest() {
    let lights = |sketch: &mut Sketch<'_>| {
        for x in 0..20 {
            sketch.spark(at(f64::from(x) * 5.0 + 2.5, 30.5), Tint::White, if x % 4 == 0 { fx!(2) } else { fx!(0.2) });
        }
    };
    let pixels = with_frame::<4, _>(lights, whole);
    let lit = |x: usize| pixels[30 * WIDTH as usize + x * 5 + 2] != 0;
    assert!((0..20).step_by(4).all(lit) && (0..20).filter(|&x| lit(x)).count() <= 8);
}

#[test]
#[cfg(feature = "simd")]
fn vectors_paint_the_same_bits_as_plain_integers() {
    let mut list = DisplayList::<Heap>::new();
    for seed in 0..300 {
        let dice = &mut Dice::new(seed, 2);
        let (width, height) = [(3840, 2160), (1920, 1080), (801, 450)][seed as usize % 3];
        let mut sketch = list.sketch(Screen::new(width, height).unwrap());
        scribble(&mut sketch, dice, 30, 10 + seed);
        let (frame, rows) =
            (sketch.finish(), Rectangle::new(Point::new(0, dice.below(height - 3) as i32), Size::new(width, 3)));
        let [vectors, plain] = [frame, frame.without_vectors()].map(|frame| {
            let mut pixels = vec![[0; 4]; 3 * width as usize];
            Painter::<3>::new().paint_bytes(&frame, rows, ByteOrder::Bgr, &mut pixels);
            pixels
        });
        assert!(vectors == plain, "seed {seed}");
    }
}
