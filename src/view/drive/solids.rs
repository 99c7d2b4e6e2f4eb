//! The few solids that scenery is made of. Each takes the colour that it has close up, and is hazed here.

use heapless::Vec;

use super::Drive;
use super::camera::{EYE_HEIGHT, Plane};
use super::features::Feature;
use crate::math::units::{Metre, Metres, Pixel, Pixels};
use crate::math::{Fraction, Vec2, lerp};
use crate::raster::{Colour, Cutout, Fill, MOST_CORNERS};

/// A box that starts at its feature's depth.
#[derive(Clone, Copy)]
pub struct Prism {
    /// From left to right, and from bottom to top.
    pub x: [Metres; 2],
    pub heights: [Metres; 2],
    pub length: Metres,
    /// Of the end that faces us, at its top and at its foot.
    pub front: [Colour; 2],
    pub side: Colour,
}

impl Prism {
    /// In one colour, with its side in shade.
    pub fn plain(x: [Metres; 2], heights: [Metres; 2], length: Metres, colour: Colour) -> Self {
        Self { x, heights, length, front: [colour; 2], side: colour.times(fx!(0.62)) }
    }
}

/// The side of a prism that is in view.
pub struct Flank {
    pub x: Metres,
    /// Its near end may have been cut off where it leaves the screen.
    pub near: Plane,
    pub far: Plane,
}

impl Drive<'_, '_> {
    /// Whether anything from one `x` to another on `plane` is within the screen's sides.
    pub fn spans_screen(&self, plane: &Plane, x: [Metres; 2]) -> bool {
        let [a, b] = x.map(|x| plane.at(x, Metres::ZERO).x);
        a.max(b) > Pixels::ZERO && a.min(b) < self.sketch.screen().corner().x
    }

    /// The same feature, `further` down the road.
    #[inline(never)]
    pub fn onward<'f>(&self, feature: &Feature<'f>, further: Metres) -> Feature<'f> {
        let depth = feature.depth + further;
        Feature { depth, plane: self.camera.plane(depth), air: feature.air + further, ..*feature }
    }

    /// An upright rectangle across the road.
    pub fn panel(&mut self, feature: &Feature<'_>, x: [Metres; 2], heights: [Metres; 2], colour: Colour) {
        self.shaded_panel(feature, x, heights, [colour; 2]);
    }

    /// `colours` are for its top and its foot.
    #[inline(never)]
    pub fn shaded_panel(&mut self, feature: &Feature<'_>, x: [Metres; 2], heights: [Metres; 2], colours: [Colour; 2]) {
        if let Some([a, b]) = self.corners(feature, x, heights) {
            let colours = self.hazed_pair(colours, feature.air);
            self.sketch.block(a, b, colours, feature.opacity);
        }
    }

    /// A flat cut-out that fills the same rectangle as a panel.
    #[inline(never)]
    pub fn cutout(
        &mut self,
        feature: &Feature<'_>,
        outline: &'static Cutout,
        x: [Metres; 2],
        heights: [Metres; 2],
        colours: [Colour; 2],
    ) {
        if let Some([a, b]) = self.corners(feature, x, heights) {
            let colours = self.hazed_pair(colours, feature.air);
            self.sketch.silhouette(outline, a, b, colours, feature.opacity);
        }
    }

    /// A flat four-sided shape across the road. Its corners are across and up.
    #[inline(never)]
    pub fn facet(&mut self, feature: &Feature<'_>, corners: [[Metres; 2]; 4], colour: Colour) {
        if feature.depth >= feature.plane.depth {
            let colour = self.hazed(colour, feature.air);
            self.sketch.quad(corners.map(|[x, height]| feature.plane.at(x, height)), colour, feature.opacity);
        }
    }

    /// Any flat shape across the road, with its corners rounded from `rounding` away. They are across and up, and
    /// `colours` are for the highest and the lowest.
    pub fn shape(
        &mut self,
        feature: &Feature<'_>,
        corners: impl IntoIterator<Item = Vec2<Metre>>,
        rounding: Metres,
        colours: [Colour; 2],
    ) {
        if feature.depth >= feature.plane.depth {
            let corners: Vec<_, MOST_CORNERS> =
                corners.into_iter().take(MOST_CORNERS).map(|at| feature.plane.at(at.x, at.y)).collect();
            let fill = Fill { colours: self.hazed_pair(colours, feature.air), opacities: [feature.opacity; 2] };
            self.sketch.rounded_polygon(&corners, rounding * feature.plane.scale, &fill);
        }
    }

    /// A rod across the road, between two places that are across and up.
    #[inline(never)]
    pub fn strut(&mut self, feature: &Feature<'_>, ends: [Vec2<Metre>; 2], thickness: Metres, colour: Colour) {
        if feature.depth >= feature.plane.depth {
            self.wire(feature, ends.map(|end| feature.plane.at(end.x, end.y)), thickness, colour);
        }
    }

    /// A line between two places on the screen, as thick as it would be at the feature's depth.
    #[inline(never)]
    pub fn wire(&mut self, feature: &Feature<'_>, [from, to]: [Vec2<Pixel>; 2], thickness: Metres, colour: Colour) {
        let width = thickness * feature.plane.scale;
        if self.one_bit {
            // A faint line would not show at all.
            return self.sketch.line(from, to, width.max((width * 3).min(Pixels::ONE)), Colour::WHITE, feature.opacity);
        }
        self.sketch.line(from, to, width, self.hazed(colour, feature.air), feature.opacity);
    }

    /// A rod between two places, each across and up and at a depth of its own. Either may be behind the eye.
    #[inline(never)]
    pub fn cable(
        &mut self,
        feature: &Feature<'_>,
        [a, b]: [(Vec2<Metre>, Metres); 2],
        thickness: Metres,
        colour: Colour,
    ) {
        let ((near, near_depth), (far, far_depth)) = if a.1 < b.1 { (a, b) } else { (b, a) };
        // Nearer than this, it is off the side or the top of the screen.
        let cut = |at: Vec2<Metre>| self.camera.nearest_seen(at.x).max(at.y / 2);
        let (behind, ahead) = (cut(near) - near_depth, far_depth - cut(far));
        if ahead <= Metres::ZERO || feature.opacity == Fraction::ZERO {
            return;
        }
        let share = if behind > Metres::ZERO { behind / (behind + ahead) } else { Fraction::ZERO };
        let (near, near_depth) = (near.lerp(far, share), lerp(near_depth, far_depth, share));
        let ends = [self.camera.plane(near_depth).at(near.x, near.y), self.camera.plane(far_depth).at(far.x, far.y)];
        self.wire(&self.onward(feature, (near_depth + far_depth) / 2 - feature.depth), ends, thickness, colour);
    }

    /// Every box in the drive. Returns the side that shows, for windows to be put in.
    #[inline(never)]
    pub fn prism(&mut self, feature: &Feature<'_>, prism: &Prism) -> Option<Flank> {
        let ([left, right], [bottom, top]) = (prism.x, prism.heights);
        let far = self.camera.plane(feature.depth + prism.length);
        // On a bend, it is the side towards which the far end has moved that shows.
        let drift = |x: Metres| (far.at(x, bottom).x - feature.plane.at(x, bottom).x) * self.camera.handedness;
        let x = if feature.depth < self.camera.nearest_seen(left).max(self.camera.nearest_seen(right)) {
            [(right < self.camera.eye_x, right), (left > self.camera.eye_x, left)]
        } else {
            [(drift(right) > Pixels::ZERO, right), (drift(left) < Pixels::ZERO, left)]
        };
        let side = self.hazed(prism.side, feature.air);
        let flank = x.into_iter().find(|&(shows, _)| shows).and_then(|(_, x)| self.flank(feature, x, far));
        if let Some(Flank { x, near, far }) = &flank {
            // The near edge is tucked under the front, so that no light leaks between them.
            let tuck = Vec2::new(
                pixels!(0.5) * if *x == right { -self.camera.handedness } else { self.camera.handedness },
                Pixels::ZERO,
            );
            let wall = [near.at(*x, bottom) + tuck, near.at(*x, top) + tuck, far.at(*x, top), far.at(*x, bottom)];
            self.sketch.quad(wall, side, feature.opacity);
        }
        if bottom > EYE_HEIGHT && far.depth > bottom - EYE_HEIGHT {
            let near = self.camera.plane(feature.depth.max(bottom - EYE_HEIGHT));
            let soffit = [near.at(left, bottom), near.at(right, bottom), far.at(right, bottom), far.at(left, bottom)];
            self.sketch.quad(soffit, self.hazed(prism.side.times(fx!(0.6)), near.depth), feature.opacity);
        }
        self.shaded_panel(feature, prism.x, prism.heights, prism.front);
        if self.one_bit {
            let [a, b, c, d] =
                [(left, bottom), (left, top), (right, top), (right, bottom)].map(|(x, y)| Vec2::new(x, y));
            let hairline = Pixels::ONE / feature.plane.scale;
            [[a, b], [b, c], [c, d]].into_iter().for_each(|edge| self.strut(feature, edge, hairline, Colour::WHITE));
        }
        flank
    }

    /// What is on screen of an upright plane along the road, from a feature as far as `far`.
    pub fn flank(&self, feature: &Feature<'_>, x: Metres, far: Plane) -> Option<Flank> {
        let nearest = self.camera.nearest_seen(x);
        let near = if feature.depth < nearest { self.camera.plane(nearest) } else { feature.plane };
        (far.depth > near.depth).then_some(Flank { x, near, far })
    }

    /// A length of something that runs along the road, such as a rail or a bank. It ends at the
    /// feature and starts `length` nearer. Its two long edges are each across and up.
    #[inline(never)]
    pub fn ribbon(
        &mut self,
        feature: &Feature<'_>,
        length: Metres,
        near: [Vec2<Metre>; 2],
        far: [Vec2<Metre>; 2],
        colour: Colour,
    ) {
        let nearest = self.camera.nearest_seen(far[0].x).min(self.camera.nearest_seen(far[1].x));
        if feature.depth <= nearest {
            return;
        }
        let start = feature.depth - length;
        let cut = if start < nearest { (nearest - start) / length } else { Fraction::ZERO };
        let plane = self.camera.plane(start.max(nearest));
        let [a, b] = [0, 1].map(|edge| near[edge].lerp(far[edge], cut)).map(|at| plane.at(at.x, at.y));
        let [d, c] = far.map(|at| feature.plane.at(at.x, at.y));
        // Upright joints on whole pixels leave no seam.
        let corners = [a, b, c, d]
            .map(|corner| if far[0].x == far[1].x { Vec2::new(corner.x.round(), corner.y) } else { corner });
        self.sketch.quad(corners, self.hazed(colour, plane.depth), feature.opacity);
    }

    /// A length of upright wall: see [`Self::ribbon`].
    pub fn wall(&mut self, feature: &Feature<'_>, length: Metres, x: Metres, heights: [Metres; 2], colour: Colour) {
        let edges = heights.map(|height| Vec2::new(x, height));
        self.ribbon(feature, length, edges, edges, colour);
    }

    /// Two opposite corners of a rectangle across the road, unless it is behind the eye or off the screen.
    fn corners(&self, feature: &Feature<'_>, x: [Metres; 2], heights: [Metres; 2]) -> Option<[Vec2<Pixel>; 2]> {
        let (a, b) = (feature.plane.at(x[0], heights[1]), feature.plane.at(x[1], heights[0]));
        let on_screen = a.x.max(b.x) > Pixels::ZERO && a.x.min(b.x) < self.sketch.screen().corner().x;
        (on_screen && feature.depth >= feature.plane.depth).then_some([a, b])
    }

    fn hazed_pair(&self, [top, foot]: [Colour; 2], depth: Metres) -> [Colour; 2] {
        let hazed = self.hazed(top, depth);
        [hazed, if foot == top { hazed } else { self.hazed(foot, depth) }]
    }
}

/// From `half` on one side of `middle` to `half` on the other.
pub fn about(middle: Metres, half: Metres) -> [Metres; 2] {
    [middle - half, middle + half]
}
