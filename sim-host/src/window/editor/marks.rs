//! What the editor draws over the town: junctions, handles, speed limits, arrows and the road being dragged.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{DrawTarget, Drawable, Point as Pixel, Primitive, RgbColor};
use embedded_graphics::primitives::{Circle, Polyline, PrimitiveStyle, PrimitiveStyleBuilder};
use embedded_graphics::text::{Alignment, Text};
use nightdrive::map::Limit;
use nightdrive_maps::RoadEntry;

use super::Editor;

impl Editor {
    pub fn draw(&self, display: &mut impl DrawTarget<Color = Rgb565, Error = Infallible>) {
        let Some(draft) = self.draft() else { return };
        let pointed_at = draft.road_near(self.view.metres(self.pointer), self.view.reach());
        for (index, road) in draft.roads().iter().enumerate() {
            let [from, first, second, to] = road.points().map(|point| self.view.pixel(point));
            [from, to].into_iter().for_each(|end| dot(display, end, 7, PrimitiveStyle::with_stroke(Rgb565::WHITE, 1)));
            if road.layer != 0 || road.tunnel {
                self.trace(display, road, Rgb565::MAGENTA);
            }
            if road.one_way {
                self.arrow(display, road);
            }
            if self.view.shows_detail(road) {
                [first, second]
                    .into_iter()
                    .for_each(|handle| dot(display, handle, 5, PrimitiveStyle::with_fill(Rgb565::CYAN)));
            }
            if pointed_at == Some(index) || (self.view.shows_detail(road) && road.limit() != Limit::default()) {
                sign(display, self.view.pixel(road.point_at(0.5)), road.limit().number());
            }
        }
        if let Some(home) = draft.town().file().home {
            dot(display, self.view.pixel(home), 17, PrimitiveStyle::with_stroke(Rgb565::GREEN, 2));
        }
        self.dragged_roads().iter().for_each(|road| self.trace(display, road, Rgb565::YELLOW));
    }

    fn trace(
        &self,
        display: &mut impl DrawTarget<Color = Rgb565, Error = Infallible>,
        road: &RoadEntry,
        colour: Rgb565,
    ) {
        let line: Vec<Pixel> = (0..=24u8).map(|step| self.view.pixel(road.point_at(f32::from(step) / 24.0))).collect();
        let Ok(()) = Polyline::new(&line).into_styled(PrimitiveStyle::with_stroke(colour, 1)).draw(display);
    }

    fn arrow(&self, display: &mut impl DrawTarget<Color = Rgb565, Error = Infallible>, road: &RoadEntry) {
        let [behind, tip] = [0.79, 0.8].map(|t| road.point_at(t));
        let heading = (behind[1] - tip[1]).atan2(tip[0] - behind[0]);
        let tip = self.view.pixel(tip);
        let barb =
            |angle: f32| tip - Pixel::new((7.0 * angle.cos()).round() as i32, (7.0 * angle.sin()).round() as i32);
        let line = [barb(heading - 0.6), tip, barb(heading + 0.6)];
        let Ok(()) = Polyline::new(&line).into_styled(PrimitiveStyle::with_stroke(Rgb565::YELLOW, 2)).draw(display);
    }
}

fn dot(
    display: &mut impl DrawTarget<Color = Rgb565, Error = Infallible>,
    at: Pixel,
    across: u32,
    style: PrimitiveStyle<Rgb565>,
) {
    let Ok(()) = Circle::with_center(at, across).into_styled(style).draw(display);
}

fn sign(display: &mut impl DrawTarget<Color = Rgb565, Error = Infallible>, at: Pixel, number: u8) {
    dot(
        display,
        at,
        19,
        PrimitiveStyleBuilder::new().fill_color(Rgb565::WHITE).stroke_color(Rgb565::RED).stroke_width(2).build(),
    );
    let style = MonoTextStyle::new(&FONT_6X10, Rgb565::BLACK);
    let Ok(_) =
        Text::with_alignment(&number.to_string(), at + Pixel::new(0, 3), style, Alignment::Center).draw(display);
}
