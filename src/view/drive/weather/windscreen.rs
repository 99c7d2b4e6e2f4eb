//! The windscreen: drops that show the scene upside down, and the wiper.

use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::{Colour, Sketch};
use crate::view::Moment;
use crate::world::windscreen::{PIVOT, Windscreen};

pub fn draw(sketch: &mut Sketch<'_>, windscreen: &Windscreen, moment: &Moment<'_>) {
    // The glass covers the screen's longer side, and its foot is at the bottom.
    let extent = sketch.screen().corner();
    let side = extent.x.max(extent.y);
    let place = |at: Vec2| {
        let across = side * (at.x - fx!(0.5)) * moment.handedness();
        Vec2::new(extent.x / 2 + across, extent.y + side * (at.y - Fixed::ONE))
    };
    if !windscreen.drops().is_empty() {
        sketch.photograph();
    }
    for drop in windscreen.drops() {
        sketch.lens(place(drop.centre(moment.lag)), drop.radii() * side);
    }
    if let Some(along) = windscreen.wiper(moment.lag) {
        let ink = moment.style.ink(Colour::hex(0x040406), Colour::WHITE);
        let mut bar = |from: Fixed, to: Fixed, offset: Fixed, half_widths: [Fixed; 2], colour: Colour| {
            let corner = |out: Fixed, aside: Fixed| place(PIVOT + along * out + along.left() * (offset + aside));
            let [root, tip] = half_widths;
            let corners = [corner(from, -root), corner(to, -tip), corner(to, tip), corner(from, root)];
            sketch.quad(corners, colour, Fraction::ONE);
        };
        bar(fx!(0.1), fx!(0.72), fx!(0.014), [fx!(0.011), fx!(0.006)], ink);
        bar(fx!(0.3), fx!(1.35), fx!(0), [fx!(0.007), fx!(0.005)], ink);
    }
}
