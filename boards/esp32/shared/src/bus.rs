//! The panel's SPI bus. The HAL's DMA sends only from a buffer of its own.

use esp_hal::Blocking;
use esp_hal::dma::DmaTxBuf;
use esp_hal::spi::master::{SpiDma, SpiDmaTransfer};
use nightdrive_firmware::lcd::{self, WINDOW_WORDS};

enum State {
    Idle(SpiDma<'static, Blocking>, DmaTxBuf),
    Sending(SpiDmaTransfer<'static, Blocking, DmaTxBuf>),
}

/// Empty only while it is changing state.
pub struct Bus(Option<State>);

impl Bus {
    pub fn new(spi: SpiDma<'static, Blocking>) -> Self {
        Self(Some(State::Idle(spi, esp_hal::dma_tx_buffer!(2 * WINDOW_WORDS).unwrap())))
    }

    fn wait(&mut self) -> (SpiDma<'static, Blocking>, DmaTxBuf) {
        match self.0.take().unwrap() {
            State::Idle(spi, buffer) => (spi, buffer),
            State::Sending(transfer) => transfer.wait(),
        }
    }

    fn send(&mut self, bytes: &[u8]) {
        let (spi, mut buffer) = self.wait();
        buffer.fill(bytes);
        let Ok(transfer) = spi.write_buffer(bytes.len(), buffer) else { panic!("the DMA refused a window") };
        self.0 = Some(State::Sending(transfer));
    }
}

impl lcd::Bus for Bus {
    const SENDS_BYTES: bool = true;

    fn write(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.send(bytes);
        }
        self.flush();
    }

    unsafe fn start(&mut self, words: &[u16]) {
        self.send(bytemuck::must_cast_slice(words));
    }

    fn is_reading(&mut self) -> bool {
        matches!(&self.0, Some(State::Sending(transfer)) if !transfer.is_done())
    }

    fn flush(&mut self) {
        let (spi, buffer) = self.wait();
        self.0 = Some(State::Idle(spi, buffer));
    }
}
