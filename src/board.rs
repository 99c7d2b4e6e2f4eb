//! The pools and the budget of each chip's firmware.
//!
//! Firmware and simulator both take them from here, so a preview has exactly a board's pixels. A board itself
//! is a file, which the `nightdrive-boards` crate reads.

use crate::Static;
pub use crate::font::SmallFont;
pub use crate::memory::{WithoutMotorway, WithoutTown};

/// The pools of the RP2040's firmware, which has two display lists of this size.
pub type Rp2040Pools = Static<400, 840, 64, 560, 4608>;

/// The pools of the firmware for the RP2350, the ESP32-C3 and the ESP32-C6.
pub type LargePools = Static<400, 2048, 192, 1024, 8192>;

/// The pools of the STM32F411's firmware, whose flash has room for only the `road` view, and for either the motorway
/// or the town: see [`WithoutTown`] and [`WithoutMotorway`].
pub type Stm32f411Pools = Static<400, 920, 64, 560, 4608, false>;

/// For [`Screen::with_budget`](crate::Screen::with_budget): the RP2040's two cores at 200 MHz, for 60 frames a second.
pub const RP2040_BUDGET: u16 = 6500;

/// Likewise for the RP2350's at 150 MHz, each of whose cycles does more.
pub const RP2350_BUDGET: u16 = 8000;

/// Likewise for the one core of an ESP32-C3 or C6 at 160 MHz, for 30 frames a second.
pub const ESP32_BUDGET: u16 = 7000;

/// Likewise for the STM32F411's at 100 MHz.
pub const STM32F411_BUDGET: u16 = 5000;
