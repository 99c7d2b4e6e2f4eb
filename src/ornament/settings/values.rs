//! The values that a setting can have, as numbers and as text.

use core::fmt;
use core::ops::RangeInclusive;

/// The values that a [`Setting`](super::Setting) can have. It prints as a list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Values {
    /// One for each name, numbered from 0.
    Names(&'static [&'static str]),
    /// Each whole number from the first to the second.
    Numbers(i8, i8),
    /// Each whole number from 0, of which only a few are offered.
    Steps {
        /// Those that are offered, in rising order, with their names.
        steps: &'static [(u8, &'static str)],
        /// The largest.
        most: u8,
    },
}

impl Values {
    /// Off or on.
    pub const SWITCH: Self = Self::Names(&["off", "on"]);

    /// From the least to the most.
    pub const fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Names(names) => 0..=names.len() as i32 - 1,
            Self::Numbers(least, most) => least as i32..=most as i32,
            Self::Steps { most, .. } => 0..=most as i32,
        }
    }

    #[inline(never)]
    pub(super) fn nearest(&self, value: i32) -> i32 {
        let range = self.range();
        value.max(*range.start()).min(*range.end())
    }

    /// Those that a menu or a form offers, in rising order.
    pub fn offered(self) -> impl Iterator<Item = i32> {
        (0..).map_while(move |index| self.nth_offered(index))
    }

    #[inline(never)]
    pub(super) fn nth_offered(&self, index: u8) -> Option<i32> {
        match self {
            Self::Steps { steps, .. } => steps.get(usize::from(index)).map(|&(value, _)| value.into()),
            _ => Some(self.range().start() + i32::from(index)).filter(|value| value <= self.range().end()),
        }
    }

    /// The offered value that is `turns` on from `value`, going round at the ends.
    pub(in crate::ornament) fn turned(self, value: i32, turns: i8) -> i32 {
        let (mut count, mut index) = (0, 0);
        for offered in self.offered() {
            index = if offered <= value { count } else { index };
            count += 1;
        }
        self.nth_offered((index + i32::from(turns)).rem_euclid(count) as u8).unwrap_or(value)
    }

    pub(in crate::ornament) fn name(&self, value: i32) -> Option<&'static str> {
        match self {
            Self::Names(names) => names.get(value as usize).copied(),
            Self::Numbers(..) => None,
            Self::Steps { steps, .. } => steps.iter().find(|step| i32::from(step.0) == value).map(|step| step.1),
        }
    }

    /// `value` as a command line writes it.
    pub fn text(self, value: i32) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.name(value) {
            Some(name) => f.write_str(name),
            None => write!(f, "{value}"),
        })
    }

    /// Reads what [`Self::text`] writes.
    pub fn parse(self, text: &str) -> Option<i32> {
        let named = self.offered().find(|&value| self.name(value) == Some(text));
        let takes_numbers = !matches!(self, Self::Names(_));
        named.or_else(|| text.parse().ok().filter(|value| takes_numbers && self.range().contains(value)))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Numbers(least, most) = self {
            return write!(f, "a whole number from {least} to {most}");
        }
        f.write_str("one of:")?;
        self.offered().try_for_each(|value| write!(f, " {}", self.text(value)))?;
        match self {
            Self::Steps { most, .. } => write!(f, ", or a whole number from 0 to {most}"),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEPS: Values = Values::Steps { steps: &[(0, "off"), (4, "on")], most: 100 };

    #[test]
    fn turning_goes_round_and_leaves_a_value_between_steps() {
        assert_eq!([0, 2, 4, 50].map(|value| STEPS.turned(value, 1)), [4, 4, 0, 0]);
        assert_eq!(
            [(2, 1), (-2, -1), (0, -1)].map(|(value, by)| Values::Numbers(-2, 2).turned(value, by)),
            [-2, 2, -1]
        );
    }

    #[test]
    fn a_number_is_read_only_where_it_means_itself() {
        assert_eq!(
            ["on", "4", "100", "101", "-1", ""].map(|text| STEPS.parse(text)),
            [Some(4), Some(4), Some(100), None, None, None]
        );
        assert_eq!(["90", "1"].map(|text| Values::Names(&["0", "90"]).parse(text)), [Some(1), None]);
    }
}
