//! What a person touches.
