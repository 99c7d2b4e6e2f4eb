//! Nobody starves behind a chain of merges.

use super::awkward_maps::{cars, orderly, rush};
use super::sober;
use crate::map::{Junction, Road};

/// A one-way ring with room for a car or two between its six sets of signals, four ways in and one way out.
fn signalled_ring() -> (Vec<Road>, Vec<Junction>) {
    // Clockwise from the east, in sixths of a turn.
    let polar = |radius: f32, sixths: f32| {
        let (sin, cos) = (-sixths * std::f32::consts::FRAC_PI_3).sin_cos();
        [radius * cos, radius * sin]
    };
    let corners = (0..6u8).map(f32::from);
    let arc =
        |n: f32| Road::new(polar(24.0, n), polar(24.0, n + 1.0)).curve(polar(25.5, n + 0.33), polar(25.5, n + 0.67));
    let merge = polar(69.0, 0.0);
    let mut roads: Vec<_> = corners.clone().map(arc).collect();
    roads.extend([0.0, 1.0, 2.0].map(|n| Road::new(polar(69.0, n), polar(24.0, n))));
    roads.extend([-192.0, 192.0].map(|north| Road::new([420.0, north], merge)));
    roads.push(Road::new(polar(24.0, 5.0), polar(724.0, 5.0)));
    let signals = corners.map(|n| polar(24.0, n)).chain([merge]).map(Junction::signals);
    (roads.into_iter().map(Road::one_way).collect(), signals.collect())
}

#[test]
fn every_way_into_a_signalled_ring_gets_its_turn() {
    let (roads, signals) = signalled_ring();
    for options in [sober(3), rush(1), rush(2), cars(2000, 4)] {
        let worst = orderly(&roads, &signals, options, 900);
        assert!(worst.standing < 150.0, "{worst:.1?}");
    }
}
