// Records what a panel's pins see. `cargo xtask` plays the record to a model of the panel.
import { GPIOPinState } from 'rp2040js';

/** Each record is a word: one of these in its top four bits, and a value below. xtask/src/emulator/records.rs reads them. */
export const Kind = { time: 0, reset: 1, command: 2, data: 3, address: 4, release: 5, frame: 6 };

/** @typedef {{bus: number, dc?: number, cs?: number, reset?: number}} Wiring on I2C it has no `dc` */

export class Recorder {
  bytes = 0;
  hertz = 0;
  #records = new Uint32Array(1 << 16);
  #count = 0;

  /** @param {import('./chip.js').Chip} chip @param {Wiring} wiring @param {boolean} keepsRecords */
  constructor(chip, wiring, keepsRecords) {
    this.chip = chip;
    this.keepsRecords = keepsRecords;
    if (wiring.dc === undefined) this.#watchI2c(chip.mcu, wiring);
    else this.#watchSpi(chip.mcu, wiring);
  }

  get records() {
    return this.#records.subarray(0, this.#count);
  }

  /** @param {number} kind @param {number} value */
  note(kind, value = 0) {
    if (!this.keepsRecords) return;
    if (kind !== Kind.data && kind !== Kind.time) this.note(Kind.time, this.chip.seconds * 1e6);
    if (this.#count === this.#records.length) {
      const full = this.#records;
      (this.#records = new Uint32Array(2 * full.length)).set(full);
    }
    this.#records[this.#count++] = (kind << 28) | value;
  }

  /** @param {import('rp2040js').RP2040} mcu @param {Wiring} wiring */
  #watchSpi(mcu, { bus, dc, cs, reset }) {
    const spi = mcu.spi[bus];
    let isSending = false;
    const levels = new Map();
    const follow = (/** @type {number | undefined} */ pin, /** @type {(isHigh: boolean) => void} */ changed) =>
      mcu.gpio[pin]?.addListener((state) => {
        if (state !== GPIOPinState.High && state !== GPIOPinState.Low) return;
        if (isSending) throw new Error(`GP${pin} moved before the bus was idle`);
        levels.set(pin, state === GPIOPinState.High);
        changed(state === GPIOPinState.High);
      });
    follow(dc, () => {});
    follow(cs, (isHigh) => isHigh && this.note(Kind.release));
    follow(reset, (isHigh) => this.note(Kind.reset, Number(isHigh)));
    const sent = mcu.clock.createAlarm(() => {
      isSending = false;
      spi.completeTransmit(0);
    });
    spi.onTransmit = (word) => {
      if (levels.get(cs)) throw new Error('a word was sent to a panel that was not selected');
      const kind = levels.get(dc) ? Kind.data : Kind.command;
      if (spi.dataBits === 16) this.note(kind, word >> 8);
      this.note(kind, word & 0xff);
      this.bytes += spi.dataBits / 8;
      this.hertz = spi.clockFrequency;
      isSending = true;
      const idleClocks = spi.control0 & 0x80 ? 0 : 2;
      sent.schedule(((spi.dataBits + idleClocks) * 1e9) / this.hertz);
    };
  }

  /** @param {import('rp2040js').RP2040} mcu @param {Wiring} wiring */
  #watchI2c(mcu, { bus }) {
    const i2c = mcu.i2c[bus];
    const sent = mcu.clock.createAlarm(() => i2c.completeWrite(true));
    i2c.onConnect = (address) => {
      this.hertz = mcu.clkSys / (i2c.sclHighPeriod + i2c.sclLowPeriod);
      this.note(Kind.address, address);
      i2c.completeConnect(true);
    };
    i2c.onWriteByte = (byte) => {
      this.bytes++;
      this.note(Kind.data, byte);
      sent.schedule(9e9 / this.hertz);
    };
    i2c.onStop = () => {
      this.note(Kind.release);
      i2c.completeStop();
    };
  }
}
