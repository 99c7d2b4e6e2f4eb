//! The windscreen: drops that show the scene upside down, and the wiper.

use super::Drive;
use crate::math::units::{Pixel, Seconds};
use crate::math::{Fixed, Fraction, Vec2};
use crate::raster::{Colour, Fill};
use crate::world::windscreen::{PIVOT, Windscreen};

/// The blade leaves a blur over what it has crossed in this long.
const SHUTTER: Seconds = seconds!(1.0 / 40.0);

/// Corners, in thousandths of the glass: out from the pivot, and aside.
type Outline = [[i16; 2]; 4];

const RUBBER: Outline = [[330, -2], [1180, -2], [1180, 3], [330, 3]];
/// The blade's two bows, which rise to the joint. Then the arm, which is stout as far as its crank.
const BOWS: [Outline; 2] = [[[400, 2], [755, 7], [755, 15], [400, 6]], [[755, 7], [1110, 2], [1110, 6], [755, 15]]];
const ARM: [Outline; 2] = [[[100, 22], [470, 30], [470, 41], [100, 44]], [[468, 31], [765, 9], [765, 17], [468, 39]]];

impl Drive<'_, '_> {
    #[inline(never)]
    pub(in crate::view::drive) fn glass(&mut self, windscreen: &Windscreen) {
        let (corner, lag) = (self.sketch.screen().corner(), self.moment.lag);
        if !windscreen.drops().is_empty() {
            self.sketch.photograph();
        }
        for drop in windscreen.drops() {
            self.sketch.lens(self.on_the_glass(drop.centre(lag)), drop.radii() * (corner.x.max(corner.y) * fx!(0.9)));
        }
        let Some(along) = windscreen.wiper(lag) else { return };
        let ink = self.style.ink(Colour::hex(0x050507), Colour::WHITE);
        if let Some(before) = windscreen.wiper(lag + SHUTTER).filter(|_| !self.style.is_line_drawing()) {
            let [root, tip] = [RUBBER[0], RUBBER[1]];
            let blur = [(along, root), (along, tip), (before, tip), (before, root)];
            let corners = blur.map(|(along, corner)| self.on_the_wiper(along, corner));
            self.sketch.polygon(&corners, &Fill::shaded([ink; 2], fx!(0.2)));
        }
        for outline in [RUBBER, BOWS[0], BOWS[1], ARM[0], ARM[1]] {
            self.sketch.quad(outline.map(|corner| self.on_the_wiper(along, corner)), ink, Fraction::ONE);
        }
        // The arm's edge catches the sky and the lamps.
        let glint = self.atmosphere.light.times(fx!(0.4)) + self.lanterns.at(metres!(6)) + Colour::hex(0x181c24);
        for [_, _, to, from] in ARM {
            let [from, to] = [from, to].map(|corner| self.on_the_wiper(along, corner));
            self.sketch.line(from, to, self.optics.unit * fx!(0.7), glint, fx!(0.7));
        }
    }

    /// The glass covers the screen's longer side, and its foot is at the bottom.
    #[inline(never)]
    fn on_the_glass(&self, at: Vec2) -> Vec2<Pixel> {
        let corner = self.sketch.screen().corner();
        let side = corner.x.max(corner.y);
        Vec2::new(
            corner.x / 2 + side * (at.x - fx!(0.5)) * self.camera.handedness,
            corner.y + side * (at.y - Fixed::ONE),
        )
    }

    #[inline(never)]
    fn on_the_wiper(&self, along: Vec2, corner: [i16; 2]) -> Vec2<Pixel> {
        let [out, aside] = corner.map(|thousandths| Fixed::from_int(thousandths.into()) / 1000);
        self.on_the_glass(PIVOT + along * out + along.left() * aside)
    }
}
