//! The drive as a whole.
