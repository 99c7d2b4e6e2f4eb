//! Motorway traffic.
