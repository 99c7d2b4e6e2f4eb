use super::*;
use crate::math::{Dice, Time, Turns};
use crate::memory::Static;
use crate::options::Options;
use crate::view::above::testing::{self, Draw};
use crate::world::city::City;

fn with_city(check: impl FnOnce(Draw<'_>)) {
    let mut city = City::<Static>::empty();
    city.start(&Options::new(), Time::ZERO);
    check(&|sketch, framing, moment| draw(sketch, city.snapshot(), framing, false, moment));
}

fn framing(target: Vec2<Metre>) -> Framing {
    let heading = Turns::of(fx!(0.16));
    Framing {
        target,
        heading,
        pitch: Turns::from_radians(fx!(0.8)),
        distance: metres!(520),
        scale: pixels_per_metre!(0.6),
    }
}

#[test]
fn the_nearest_row_is_drawn_last() {
    let order = |last: i32| inwards(&(-1..=3), last).collect::<Vec<_>>();
    assert_eq!([order(1), order(-9), order(9)], [[-1, 0, 3, 2, 1], [3, 2, 1, 0, -1], [-1, 0, 1, 2, 3]]);
}

#[test]
fn buildings_stay_put_while_the_camera_crosses_a_whole_block() {
    let start = framing(Vec2::new(metres!(-70), metres!(100)));
    with_city(|draw| testing::assert_nothing_jumps(draw, start, Vec2::new(metres!(0.2), metres!(0.2)), 650));
}

#[test]
fn nothing_pops_in_at_the_edges() {
    let mut dice = Dice::new(1, 0);
    with_city(|draw| {
        for _ in 0..40 {
            let target =
                Vec2::new(dice.between(metres!(-400), metres!(400)), dice.between(metres!(-200), metres!(500)));
            testing::assert_nothing_is_culled_early(draw, &framing(target));
        }
    });
}

#[test]
fn every_sky_shows() {
    with_city(|draw| testing::assert_every_sky_shows(draw, &framing(Vec2::ZERO)));
}
