//! A street grid and its drivers.
