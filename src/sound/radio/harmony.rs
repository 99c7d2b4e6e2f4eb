//! Modes, keys and chords. A degree counts steps of the scale up from the tonic, which is 0.

use crate::sound::oscillator::Note;

/// The roots of four bars, as degrees.
pub type Progression = [u8; 4];

/// A scale, and the chords that bring out its colour. No progression uses its diminished chord.
#[derive(Debug, PartialEq, Eq)]
pub struct MusicalMode {
    semitones: [u8; 7],
    /// Progressions that start on the tonic, for verses.
    pub home: [Progression; 4],
    /// Progressions that start elsewhere, for choruses and bridges.
    pub away: [Progression; 4],
    /// The root of the chord that leads back to the tonic.
    pub cadence: u8,
}

pub static MAJOR: MusicalMode = MusicalMode {
    semitones: [0, 2, 4, 5, 7, 9, 11],
    home: [[0, 4, 5, 3], [0, 5, 1, 4], [0, 2, 3, 4], [0, 3, 5, 4]],
    away: [[3, 4, 2, 5], [5, 3, 0, 4], [3, 0, 1, 5], [1, 3, 0, 4]],
    cadence: 4,
};

pub static MINOR: MusicalMode = MusicalMode {
    semitones: [0, 2, 3, 5, 7, 8, 10],
    home: [[0, 5, 2, 6], [0, 3, 5, 4], [0, 4, 5, 6], [0, 2, 3, 5]],
    away: [[5, 2, 6, 0], [3, 0, 2, 6], [5, 3, 0, 4], [2, 5, 3, 4]],
    cadence: 6,
};

pub static DORIAN: MusicalMode = MusicalMode {
    semitones: [0, 2, 3, 5, 7, 9, 10],
    home: [[0, 2, 6, 3], [0, 1, 2, 3], [0, 6, 3, 4], [0, 4, 6, 3]],
    away: [[2, 6, 0, 3], [3, 4, 6, 3], [6, 2, 3, 4], [2, 1, 0, 6]],
    cadence: 3,
};

pub static MIXOLYDIAN: MusicalMode = MusicalMode {
    semitones: [0, 2, 4, 5, 7, 9, 10],
    home: [[0, 4, 3, 6], [0, 1, 6, 3], [0, 3, 5, 6], [0, 5, 4, 3]],
    away: [[3, 0, 6, 4], [5, 3, 0, 6], [6, 3, 0, 4], [1, 3, 5, 4]],
    cadence: 6,
};

pub static LYDIAN: MusicalMode = MusicalMode {
    semitones: [0, 2, 4, 6, 7, 9, 11],
    home: [[0, 1, 5, 4], [0, 2, 1, 4], [0, 4, 5, 1], [0, 5, 2, 1]],
    away: [[5, 4, 0, 1], [4, 2, 5, 1], [2, 5, 0, 1], [1, 4, 2, 5]],
    cadence: 1,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// In the octave from C2.
    pub tonic: Note,
    pub mode: &'static MusicalMode,
}

impl Key {
    pub fn note(self, degree: u8) -> Note {
        Note(self.tonic.0 + degree / 7 * 12 + self.mode.semitones[usize::from(degree % 7)])
    }

    /// The lowest degree that is no lower than `note`.
    pub fn degree_from(self, note: Note) -> u8 {
        (0..u8::MAX).find(|&degree| self.note(degree) >= note).unwrap_or(0)
    }

    /// A minor chord has its seventh and a major chord its ninth, so that no two notes are a semitone apart.
    /// A `rootless` major chord has its seventh too, and leaves its root to the bass.
    pub fn chord(self, root: u8, rootless: bool) -> Chord {
        let is_minor = self.note(root + 2).0 - self.note(root).0 == 3;
        let above_root = match (is_minor, rootless) {
            (true, _) => [0, 2, 4, 6],
            (false, false) => [0, 2, 4, 8],
            (false, true) => [2, 4, 6, 8],
        };
        Chord { root, degrees: above_root.map(|above| (root + above) % 7) }
    }

    /// The chord's notes in one octave, from the bottom, so that they move little from one chord to the next.
    pub fn voicing(self, chord: Chord, lowest: Note) -> [Note; 4] {
        let mut notes = chord.degrees.map(|degree| self.note(degree).in_octave_from(lowest));
        // A sorting network: the library's sort is kilobytes of code.
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            if notes[low] > notes[high] {
                notes.swap(low, high);
            }
        }
        notes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub root: u8,
    /// A triad, and then one note for colour.
    degrees: [u8; 4],
}

impl Chord {
    /// Whether a tune can rest on `degree`.
    pub fn supports(self, degree: u8) -> bool {
        self.degrees[..3].contains(&(degree % 7))
    }
}
