//! What the scenery yields, with no camera.

use core::ops::Range;

use super::model::{Model, Part, Solid, Span};
use super::paint::Finish;
use super::*;
use crate::math::units::Metres;
use crate::math::{Fraction, Odometer, Time};
use crate::options::{Options, Place};
use crate::world::climate::Climate;
use crate::world::lamps::LampState;
use crate::world::route::{Route, Stretch};

const TRAIN_HEIGHT: Metres = metres!(4.1);

#[derive(Clone, Debug)]
struct Yielded {
    model: &'static Model,
    at: Point,
    extent: Extent,
    /// Across the road, of each part that a train could not pass under. Boughs and light do not count.
    low_parts: Vec<[Metres; 2]>,
}

impl PartialEq for Yielded {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.model, other.model) && self.at == other.at
    }
}

impl Stage for Vec<Yielded> {
    fn add(&mut self, y: Metres, prop: &Prop<'_>, _: Fraction) {
        let mut extent = prop.extent();
        extent[1] = extent[1].map(|end| end + y);
        let is_solid = |part: &&Part| part.paint.finish != Finish::Leaves && !matches!(part.solid, Solid::Light { .. });
        let corners = |[x, _, z]: [Span; 3]| x.map(|x| prop.place([x, 0, z[0]]));
        let parts = prop.model.parts.iter().filter(is_solid).map(|part| corners(part.solid.bounds()));
        let low = parts.filter(|[a, _]| a[2] < TRAIN_HEIGHT && prop.points.is_empty());
        let low_parts = low.map(|[a, b]| [a[0].min(b[0]), a[0].max(b[0])]).collect();
        self.push(Yielded { low_parts, model: prop.model, at: [prop.at[0], prop.at[1] + y, prop.at[2]], extent });
    }

    fn shows(&mut self, _: &Extent) -> bool {
        true
    }
}

fn stretch(place: Place, seed: u32) -> Stretch {
    Route::new(&Options { place, seed, ..Options::new() }).stretch_at(Odometer::from_metres(0))
}

/// Each plot that `list` has within `wanted`: its row, how far ahead it is, and its props.
fn plots(
    stretch: &Stretch,
    outlook: Outlook,
    wanted: Range<Metres>,
    list: impl FnOnce(&mut Roadside<'_, '_>),
) -> Vec<(&'static Row, Metres, Vec<Yielded>)> {
    let options = &Options::new();
    let conditions = &Conditions {
        outlook,
        is_one_bit: false,
        lamps: LampState { time: Time::ZERO, level: fx!(1), calm: false },
        climate: &Climate::at(Time::ZERO, options),
        options,
        odometer: Odometer::from_metres(0),
        sight: None,
        gantries: &[],
        queue: None,
        acuity: Conditions::KEENEST,
        eye_height: Metres::ZERO,
    };
    let mut all = Vec::new();
    let found = &mut |mut plots: Plots<'_>| loop {
        let mut props = Vec::new();
        plots.fill(conditions, &mut props);
        all.push((plots.row, plots.y, props));
        if !plots.advance() {
            break;
        }
    };
    list(&mut Roadside { stretch, conditions, wanted: &|_| wanted.clone(), found });
    all
}

fn each_stretch() -> impl Iterator<Item = Stretch> {
    Place::ALL[1..].iter().flat_map(|&place| (0..12).map(move |seed| stretch(place, seed)))
}

const AHEAD: Range<Metres> = metres!(10)..metres!(2000);

static POSTS: Row = Row::every(30.0, 400.0, "posts", |plot| {
    let x = plot.between(metres!(20), metres!(90));
    plot.add(&Prop::new(&trees::OAK, x));
});
static OTHERS: Row = Row::every(30.0, 400.0, "others", |plot| {
    let x = plot.between(metres!(20), metres!(90));
    plot.add(&Prop::new(&trees::OAK, x));
});

#[test]
fn a_row_gives_the_plots_that_are_wanted_from_far_to_near() {
    let found = plots(&stretch(Place::Country, 0), Outlook::Plan, metres!(0)..metres!(95), |roadside| {
        roadside.along(&POSTS, metres!(-50)..metres!(500));
        roadside.along(&POSTS, metres!(5)..metres!(65));
        [metres!(-1), metres!(50), metres!(96)].into_iter().for_each(|y| roadside.at(&POSTS, y));
    });
    assert_eq!(found.iter().map(|plot| plot.1.to_int()).collect::<Vec<_>>(), [70, 40, 10, 35, 5, 50]);
}

#[test]
fn listing_another_row_changes_nothing_in_the_rest() {
    let props = |rows: &[&'static Row]| {
        let found = plots(&stretch(Place::Country, 0), Outlook::Plan, AHEAD, |roadside| roadside.every(rows));
        found.into_iter().flat_map(|plot| plot.2).collect::<Vec<_>>()
    };
    let (alone, after_others) = (props(&[&POSTS]), props(&[&OTHERS, &POSTS]));
    assert_eq!(after_others[alone.len()..], alone);
    assert_ne!(after_others[..alone.len()], alone);
}

#[test]
fn what_stands_by_the_road_stands_in_the_same_place_from_above() {
    let mut compared = 0;
    for stretch in each_stretch() {
        let [from_the_road, from_above] =
            [Outlook::Elevation, Outlook::Plan].map(|outlook| plots(&stretch, outlook, AHEAD, places::list));
        for (row, y, props) in from_the_road {
            let same = from_above.iter().find(|plot| core::ptr::eq(plot.0, row) && plot.1 == y);
            for prop in same.iter().flat_map(|_| &props).filter(|prop| prop.at[2] == Metres::ZERO) {
                let is_there = same.unwrap().2.contains(prop);
                assert!(is_there, "{:?} in {}", prop.at, stretch.place);
                compared += 1;
            }
        }
    }
    assert!(compared > 20_000, "{compared}");
}

#[test]
fn no_prop_reaches_much_further_along_the_road_than_its_row_says() {
    /// A camera allows this much for crowns and halos.
    const OVERHANG: Metres = metres!(21);
    for stretch in each_stretch() {
        for (row, y, props) in plots(&stretch, Outlook::Plan, AHEAD, places::list) {
            for Yielded { extent: [_, [front, back], _], .. } in props {
                assert!(
                    front >= y - row.behind - OVERHANG && back <= y + row.ahead + OVERHANG,
                    "{row:?}: {front} {back} at {y}"
                );
            }
        }
    }
}

#[test]
fn the_railway_runs_clear_of_the_signs_and_of_all_that_is_built() {
    let line = about(sights::RAILWAY, metres!(1.4));
    for stretch in each_stretch()
        .filter(|stretch| matches!(stretch.place, Place::Country | Place::Skyline | Place::Roadworks | Place::Industry))
    {
        let props = plots(&stretch, Outlook::Elevation, AHEAD, places::list).into_iter().flat_map(|plot| plot.2);
        for [left, right] in props.flat_map(|prop| prop.low_parts) {
            assert!(right <= line[0] || left >= line[1], "{left} to {right} in {}", stretch.place);
        }
    }
}
