//! A road network and its drivers.
