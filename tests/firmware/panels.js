// The panels, as their buses see them. Each keeps RGB565 pixels just as they were addressed.
import { GPIOPinState } from 'rp2040js';

const SIDE = 320;

/** @typedef {{spi: number, dc: number, cs: number, left: number, top: number}} LcdWiring */

export class Lcd {
  bytes = 0;
  lit = false;
  #memory = new Uint16Array(SIDE * SIDE);
  #command = 0;
  #parameters = [];
  #window = [[0, 0], [0, 0]];
  #written = 0;

  /** @param {import('rp2040js').RP2040} mcu @param {LcdWiring} wiring */
  constructor(mcu, wiring) {
    const [spi, isHigh] = [mcu.spi[wiring.spi], (pin) => mcu.gpio[pin].value === GPIOPinState.High];
    let word = 0;
    // The pins are read as a word ends, so moving one early loses data, as it would on the wire.
    const sent = mcu.clock.createAlarm(() => {
      if (!isHigh(wiring.cs)) {
        if (spi.dataBits === 16) this.#receive(word >> 8, isHigh(wiring.dc));
        this.#receive(word & 0xff, isHigh(wiring.dc));
      }
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      const idleClocks = spi.control0 & 0x80 ? 0 : 2;
      [word, this.hertz] = [value, spi.clockFrequency];
      sent.schedule(((spi.dataBits + idleClocks) * 1e9) / this.hertz);
    };
    this.pixel = (x, y) => this.#memory[(wiring.top + y) * SIDE + wiring.left + x];
  }

  /** @param {number} byte @param {boolean} isData */
  #receive(byte, isData) {
    const data = this.#parameters;
    this.bytes++;
    if (!isData) {
      [this.#command, this.#written, data.length] = [byte, 0, 0];
      if (byte === 0x28 || byte === 0x29) this.lit = byte === 0x29;
    } else if (data.push(byte) === 2 && this.#command === 0x2c) {
      const [[left, right], [top]] = this.#window;
      const [width, index] = [right - left + 1, this.#written++];
      this.#memory[(top + Math.floor(index / width)) * SIDE + left + (index % width)] = (data[0] << 8) | data[1];
      data.length = 0;
    } else if (data.length === 4 && (this.#command === 0x2a || this.#command === 0x2b)) {
      this.#window[this.#command - 0x2a] = [(data[0] << 8) | data[1], (data[2] << 8) | data[3]];
    }
  }
}

export class Oled {
  bytes = 0;
  lit = false;
  hertz = 400_000;
  #memory = new Uint8Array(1024);

  /** @param {import('rp2040js').RP2040} mcu */
  constructor(mcu) {
    const i2c = mcu.i2c[0];
    let [message, cursor] = [[], 0];
    const sent = mcu.clock.createAlarm(() => i2c.completeWrite(true));
    i2c.onConnect = (address) => i2c.completeConnect(address === 0x3c);
    i2c.onWriteByte = (byte) => {
      [this.bytes, message[message.length]] = [this.bytes + 1, byte];
      sent.schedule(9e9 / this.hertz);
    };
    i2c.onStop = () => {
      const [control, ...body] = message.splice(0);
      if (control === 0x40) body.forEach((byte) => (this.#memory[cursor++] = byte));
      else if (body[0] === 0x21) cursor = (cursor & ~127) | body[1];
      else if (body[0] === 0x22) cursor = (body[1] << 7) | (cursor & 127);
      else if (body[0] === 0xae || body[0] === 0xaf) this.lit = body[0] === 0xaf;
      i2c.completeStop();
    };
  }

  /** @param {number} x @param {number} y */
  pixel(x, y) {
    return (this.#memory[(y >> 3) * 128 + x] >> (y & 7)) & 1 ? 0xffff : 0;
  }
}
