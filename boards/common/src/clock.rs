//! The time of day, as it is carried through a reset.

/// Milliseconds since midnight, and then their complement, so that stray bits do not pass for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeptTime(pub [u32; 2]);

const DAY_MICROS: u64 = 86_400_000_000;

impl KeptTime {
    pub(crate) fn new(clock_micros: Option<u64>) -> Self {
        let millis = clock_micros.map(|micros| (micros / 1000) as u32);
        Self(millis.map_or([0; 2], |millis| [millis, !millis]))
    }

    /// The time of day `micros` after it was kept, if it was known.
    pub(crate) fn after(self, micros: u64) -> Option<u64> {
        let Self([millis, complement]) = self;
        (millis == !complement).then(|| (u64::from(millis) * 1000 + micros) % DAY_MICROS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_runs_on_through_midnight_and_no_time_stays_none() {
        assert_eq!(KeptTime::new(Some(DAY_MICROS - 1_000_000)).after(3_000_000), Some(2_000_000));
        assert_eq!(KeptTime::new(None).after(0), None);
        assert_eq!(KeptTime([u32::MAX; 2]).after(0), None);
    }
}
