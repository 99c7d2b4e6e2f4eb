//! What a harness recorded on the panel's bus, played to a model of the panel.

use anyhow::{Context, Result, anyhow, bail, ensure};
use panel_models::{Event, Module};

/// The kind of record that ends a frame.
const FRAME: u32 = 6;

/// The last whole frame on a panel.
pub struct Shown {
    pub picture: Vec<u16>,
    /// Its moment of the journey, if the harness records that.
    pub micros: u64,
    pub torn_frames: Option<u32>,
}

/// Plays what `tests/firmware/buses.js` recorded to a model of the panel, as far as the end of the last frame.
pub fn replay(records: &[u8], module: Module) -> Result<Shown> {
    replay_until(records, module, words(records).rposition(|record| record >> 28 == FRAME).context("no frame ended")?)
}

/// Which record ends the frame that stayed on the panel for longest.
pub fn longest_shown(records: &[u8]) -> Result<usize> {
    let frames: Vec<_> = words(records).enumerate().filter(|(_, record)| record >> 28 == FRAME).collect();
    let longest = frames.windows(2).max_by_key(|pair| pair[1].1 - pair[0].1).context("too few frames ended")?;
    Ok(longest[0].0)
}

fn words(records: &[u8]) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
    records.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes))
}

/// As [`replay`], as far as the record `last_frame`.
pub fn replay_until(records: &[u8], module: Module, last_frame: usize) -> Result<Shown> {
    let (mut model, mut micros) = (module.model(), 0);
    for record in words(records).take(last_frame + 1) {
        let event = match (record >> 28, record & 0x0fff_ffff) {
            (0, micros) => Event::Time(micros.into()),
            (1, level) => Event::Reset(level == 1),
            (2, byte) => Event::Command(byte as u8),
            (3, byte) => Event::Data(byte as u8),
            (4, address) => Event::Address(address as u8),
            (5, _) => Event::Release,
            (FRAME, moment) => {
                micros = moment.into();
                continue;
            }
            _ => bail!("the harness recorded {record:08x}"),
        };
        model.feed(event).map_err(|fault| anyhow!(fault))?;
    }
    ensure!(model.is_on(), "the panel is off");
    Ok(Shown { picture: model.picture().map_err(|fault| anyhow!(fault))?, micros, torn_frames: model.torn_frames() })
}
