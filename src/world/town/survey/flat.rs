//! Writes streets and nodes as they lie in memory, with zeroes for padding.
//!
//! `bytemuck` reads them back. It cannot write them, since it cannot prove that a generic struct has no padding.

use core::mem::offset_of;

use crate::map::Control;
use crate::math::{Quantity, Unit, Vec2};
use crate::world::town::curve::{Bezier, Curve, CurveBounds, Pose};
use crate::world::town::lists::{Arms, Ends};
use crate::world::town::network::{Barred, End, LaneEnd, LaneId, Node, Street, WayHome};

pub trait Flat {
    /// Fills the start of `bytes`, which are zeroes.
    fn flatten(&self, bytes: &mut [u8]);
}

/// For a `repr(C)` struct. It does not compile if a field is left out.
macro_rules! fields {
    ($($type:ident $(<$unit:ident>)? { $($field:ident),+ })+) => {$(
        impl$(<$unit: Unit>)? Flat for $type$(<$unit>)? {
            fn flatten(&self, bytes: &mut [u8]) {
                let Self { $($field),+ } = self;
                $($field.flatten(&mut bytes[offset_of!(Self, $field)..]);)+
            }
        }
    )+};
}

/// For what lies in memory as one number.
macro_rules! numbers {
    ($($type:ty as $number:ty),+) => {$(
        impl Flat for $type {
            fn flatten(&self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(&(*self as $number).to_le_bytes());
            }
        }
    )+};
}

numbers!(u8 as u8, i8 as u8, bool as u8, u16 as u16, i32 as i32, Control as u8, LaneEnd as u8);

fields! {
    Vec2<U> { x, y }
    Pose { at, ahead }
    CurveBounds { low, high }
    Bezier { from, first, second, to }
    Ends { first, last }
    Barred { after, turns }
    WayHome { snags, seconds }
    End { node, joint, arm, turns, barred, arrival, leads_off_map, is_entrance, way_home, setback, keep_clear, mouth }
    Street { curve, bounds, ends, limits, length, bend_speeds, one_way, layer, is_tunnel, is_link }
    Arms { lanes, count }
    Node { at, control, arms, main, long_green }
}

impl<T: Flat, const N: usize> Flat for [T; N] {
    fn flatten(&self, bytes: &mut [u8]) {
        self.iter().zip(bytes.chunks_mut(size_of::<T>())).for_each(|(item, bytes)| item.flatten(bytes));
    }
}

impl<U: Unit> Flat for Quantity<U> {
    fn flatten(&self, bytes: &mut [u8]) {
        self.to_bits().flatten(bytes);
    }
}

impl Flat for LaneId {
    fn flatten(&self, bytes: &mut [u8]) {
        self.number().flatten(bytes);
    }
}

/// The number of the variant comes first, and then its fields in order.
impl Flat for Curve {
    fn flatten(&self, bytes: &mut [u8]) {
        let (variant, fields) = bytes.split_at_mut(align_of::<Self>());
        match self {
            Self::Line { start, length } => {
                start.flatten(fields);
                length.flatten(&mut fields[size_of_val(start)..]);
            }
            Self::Bend { bezier, marks } => {
                variant[0] = 1;
                bezier.flatten(fields);
                marks.flatten(&mut fields[size_of_val(bezier)..]);
            }
        }
    }
}
