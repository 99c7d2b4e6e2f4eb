//! Rhythms, written with one character for each semiquaver: `.` is a rest, `-` holds the last note, and anything
//! else starts one.

/// `STEPS` semiquavers of one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern<const STEPS: usize = 16>(pub &'static [u8; STEPS]);

/// The start of a note in a [`Pattern`].
#[derive(Clone, Copy, Debug)]
pub struct Onset {
    pub symbol: u8,
    /// In steps.
    pub length: u32,
}

impl<const STEPS: usize> Pattern<STEPS> {
    /// The note that starts on `step`, if one does. The pattern repeats.
    pub fn at(self, step: u32) -> Option<Onset> {
        onset(&self.0[step as usize % STEPS..])
    }
}

fn onset(steps: &[u8]) -> Option<Onset> {
    let (&symbol, rest) = steps.split_first().filter(|(symbol, _)| !b".-".contains(symbol))?;
    Some(Onset { symbol, length: 1 + rest.iter().take_while(|&&step| step == b'-').count() as u32 })
}
