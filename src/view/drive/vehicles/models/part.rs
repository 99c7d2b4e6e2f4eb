//! One flat part of a vehicle, and the words in which models are written.

use crate::view::drive::vehicles::tones::Tone;

/// Across, up and along, in centimetres.
pub type Point = [i16; 3];

/// The scale from which a part is drawn, in pixels to the metre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Always = 0,
    Far = 5,
    Middle = 10,
    Close = 17,
    Fine = 34,
    Finest = 70,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Rear,
    Front,
    /// Only the flank towards the eye is drawn.
    Flank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Single,
    /// It is the right half, from the top down, of a part that spans the centre line.
    Spanning,
    /// There is one on each side.
    Pair,
}

#[derive(Clone, Copy, Debug)]
pub enum Geometry {
    /// Between two opposite corners. It may lean.
    Rectangle([Point; 2]),
    /// The ellipse inside such a rectangle.
    Ellipse([Point; 2]),
    Outline(&'static [Point]),
}

impl Geometry {
    /// Half the width of the rectangle that has the height and the area of a [`span`].
    pub fn mean_half_width(&self) -> i16 {
        let Self::Outline(points @ &[top, .., foot]) = *self else { return 0 };
        let slice = |[upper, lower]: &[Point; 2]| i32::from(upper[0] + lower[0]) * i32::from(upper[1] - lower[1]);
        (points.array_windows().map(slice).sum::<i32>() / (2 * i32::from(top[1] - foot[1])).max(1)) as i16
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub geometry: Geometry,
    pub facing: Facing,
    pub symmetry: Symmetry,
    pub detail: Detail,
    /// At its top and at its foot.
    pub tones: [Tone; 2],
    /// Likewise, in percent.
    pub opacities: [u8; 2],
    /// How far from each corner its rounding starts.
    pub rounding: u8,
    /// How many there are in a row, along which axis, and how far apart.
    pub copies: u8,
    pub axis: u8,
    pub spacing: i16,
}

const fn part(geometry: Geometry, facing: Facing, symmetry: Symmetry, detail: Detail, tone: Tone) -> Part {
    Part {
        geometry,
        facing,
        symmetry,
        detail,
        tones: [tone; 2],
        opacities: [100; 2],
        rounding: 0,
        copies: 1,
        axis: 0,
        spacing: 0,
    }
}

/// A shape across the back, given by its right half from the top down.
pub const fn span(detail: Detail, tone: Tone, half: &'static [Point]) -> Part {
    part(Geometry::Outline(half), Facing::Rear, Symmetry::Spanning, detail, tone)
}

/// A shape on each side of the back.
pub const fn pair(detail: Detail, tone: Tone, right: &'static [Point]) -> Part {
    part(Geometry::Outline(right), Facing::Rear, Symmetry::Pair, detail, tone)
}

/// A shape on the flank.
pub const fn flank(detail: Detail, tone: Tone, outline: &'static [Point]) -> Part {
    part(Geometry::Outline(outline), Facing::Flank, Symmetry::Single, detail, tone)
}

/// An upright rectangle on the back, anywhere across it.
pub const fn patch(detail: Detail, tone: Tone, across: [i16; 2], heights: [i16; 2], along: i16) -> Part {
    let corners = [[across[0], heights[0], along], [across[1], heights[1], along]];
    part(Geometry::Rectangle(corners), Facing::Rear, Symmetry::Single, detail, tone)
}

/// A [`patch`] in the middle.
pub const fn bar(detail: Detail, tone: Tone, half_width: i16, heights: [i16; 2], along: i16) -> Part {
    patch(detail, tone, [-half_width, half_width], heights, along)
}

/// A [`patch`] on each side.
pub const fn patches(detail: Detail, tone: Tone, across: [i16; 2], heights: [i16; 2], along: i16) -> Part {
    Part { symmetry: Symmetry::Pair, ..patch(detail, tone, across, heights, along) }
}

/// An upright rectangle on the flank.
pub const fn side(detail: Detail, tone: Tone, across: i16, heights: [i16; 2], along: [i16; 2]) -> Part {
    leaning(detail, tone, [across; 2], heights, along)
}

/// A [`side`] whose foot and top are different distances across.
pub const fn leaning(detail: Detail, tone: Tone, across: [i16; 2], heights: [i16; 2], along: [i16; 2]) -> Part {
    let corners = [[across[0], heights[0], along[0]], [across[1], heights[1], along[1]]];
    part(Geometry::Rectangle(corners), Facing::Flank, Symmetry::Single, detail, tone)
}

/// A disc on the flank.
pub const fn disc(detail: Detail, tone: Tone, [across, height, along]: Point, radius: i16) -> Part {
    side(detail, tone, across, [height - radius, height + radius], [along - radius, along + radius]).oval()
}

impl Part {
    /// Shaded down to `foot`.
    pub const fn to(self, foot: Tone) -> Self {
        Self { tones: [self.tones[0], foot], ..self }
    }

    /// Partly clear, at its top and at its foot.
    pub const fn sheer(self, top: u8, foot: u8) -> Self {
        Self { opacities: [top, foot], ..self }
    }

    pub const fn round(self, rounding: u8) -> Self {
        Self { rounding, ..self }
    }

    /// The ellipse inside a rectangle.
    pub const fn oval(self) -> Self {
        let Geometry::Rectangle(corners) = self.geometry else { panic!("only a rectangle has an ellipse") };
        Self { geometry: Geometry::Ellipse(corners), ..self }
    }

    /// On the front instead of the back.
    pub const fn front(self) -> Self {
        Self { facing: Facing::Front, ..self }
    }

    pub const fn repeated_across(self, copies: u8, spacing: i16) -> Self {
        Self { copies, axis: 0, spacing, ..self }
    }

    pub const fn repeated_up(self, copies: u8, spacing: i16) -> Self {
        Self { copies, axis: 1, spacing, ..self }
    }

    pub const fn repeated_along(self, copies: u8, spacing: i16) -> Self {
        Self { copies, axis: 2, spacing, ..self }
    }
}
