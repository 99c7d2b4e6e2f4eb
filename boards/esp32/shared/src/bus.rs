//! The panel's SPI bus. The DMA sends bytes in memory order, so words are swapped into a buffer of its own.

use esp_hal::Blocking;
use esp_hal::dma::DmaTxBuf;
use esp_hal::spi::master::{SpiDma, SpiDmaTransfer};
use nightdrive_firmware::lcd::{self, WINDOW_PIXELS};

enum State {
    Idle(SpiDma<'static, Blocking>, DmaTxBuf),
    Sending(SpiDmaTransfer<'static, Blocking, DmaTxBuf>),
}

/// Empty only while it is changing state.
pub struct Bus(Option<State>);

impl Bus {
    pub fn new(spi: SpiDma<'static, Blocking>) -> Self {
        Self(Some(State::Idle(spi, esp_hal::dma_tx_buffer!(2 * WINDOW_PIXELS).unwrap())))
    }

    fn wait(&mut self) -> (SpiDma<'static, Blocking>, DmaTxBuf) {
        match self.0.take().unwrap() {
            State::Idle(spi, buffer) => (spi, buffer),
            State::Sending(transfer) => transfer.wait(),
        }
    }

    fn send(&mut self, length: usize, fill: impl FnOnce(&mut [u8])) {
        let (spi, mut buffer) = self.wait();
        fill(&mut buffer.as_mut_slice()[..length]);
        buffer.set_length(length);
        let Ok(transfer) = spi.write_buffer(length, buffer) else { panic!("the DMA refused a window") };
        self.0 = Some(State::Sending(transfer));
    }

    fn send_words(&mut self, words: &[u16]) {
        self.send(2 * words.len(), |bytes| {
            bytes.as_chunks_mut().0.iter_mut().zip(words).for_each(|(pair, word)| *pair = word.to_be_bytes());
        });
    }
}

impl lcd::Bus for Bus {
    fn write_bytes(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.send(bytes.len(), |buffer| buffer.copy_from_slice(bytes));
        }
        self.flush();
    }

    fn write_words(&mut self, words: &[u16]) {
        self.send_words(words);
        self.flush();
    }

    unsafe fn start(&mut self, pixels: &[u16]) {
        self.send_words(pixels);
    }

    fn is_reading(&mut self) -> bool {
        matches!(&self.0, Some(State::Sending(transfer)) if !transfer.is_done())
    }

    fn flush(&mut self) {
        let (spi, buffer) = self.wait();
        self.0 = Some(State::Idle(spi, buffer));
    }
}
