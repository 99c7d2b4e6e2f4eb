//! The pools of each chip's firmware.
//!
//! Firmware and simulator both take their pools from here, so a preview has exactly a board's pixels. A board itself
//! is a file, which the `nightdrive-boards` crate reads.

use crate::Static;

/// The pools of the RP2040's firmware, which has two display lists of this size.
pub type Rp2040Pools = Static<400, 1200, 64, 560, 4608>;

/// The pools of the firmware for the RP2350, the ESP32-C3 and the ESP32-C6.
pub type LargePools = Static<400, 2048, 192, 1024, 8192>;

/// The pools of the STM32F411's firmware.
pub type Stm32f411Pools = Static<400, 960, 64, 560, 4608>;
