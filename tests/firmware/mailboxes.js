// What the single-cycle I/O block has for each core: its number, its divider and its FIFO. The pins and locks are shared.
const CPUID = 0x00;
const FIFO_STATUS = 0x50;
const FIFO_WRITE = 0x54;
const FIFO_READ = 0x58;
const FIFO_WORDS = 8;

/** @param {number} offset */
const isDivider = (offset) => offset >= 0x60 && offset <= 0x78;

export class Mailboxes {
  /** What each core has yet to read. @type {number[][]} */
  #inboxes = [[], []];
  /** What the ROM has been sent, while it holds the second core. @type {number[]} */
  #launch = [];

  /** @param {import('rp2040js').RP2040} mcu @param {import('./core.js').Core[]} cores */
  constructor(mcu, cores) {
    const { sio } = mcu;
    const secondDivider = new sio.constructor(mcu);
    const read = sio.readUint32.bind(sio);
    const write = sio.writeUint32.bind(sio);
    const caller = () => Number(mcu.core === cores[1].cpu);
    sio.readUint32 = (offset) => {
      const core = caller();
      if (isDivider(offset) && core === 1) return secondDivider.readUint32(offset);
      if (offset === CPUID) return core;
      if (offset === FIFO_READ) return this.#inboxes[core].shift() ?? 0;
      if (offset !== FIFO_STATUS) return read(offset);
      return Number(this.#inboxes[core].length > 0) | (Number(this.#inboxes[1 - core].length < FIFO_WORDS) << 1);
    };
    sio.writeUint32 = (offset, value) => {
      const core = caller();
      if (isDivider(offset) && core === 1) secondDivider.writeUint32(offset, value);
      else if (offset === FIFO_WRITE && this.#launch) this.#echo(value >>> 0, cores);
      else if (offset === FIFO_WRITE) this.#inboxes[1 - core].push(value >>> 0);
      else if (offset !== FIFO_STATUS) write(offset, value);
    };
  }

  /**
   * The ROM echoes each word, and starts the core after 0, 0, 1, its vector table, its stack and its entry point.
   * @param {number} word @param {import('./core.js').Core[]} cores
   */
  #echo(word, cores) {
    this.#inboxes[0].push(word);
    cores[0].signal();
    this.#launch.push(word);
    const [zero, anotherZero, one, vectors, stack, entry] = this.#launch.slice(-6);
    if (zero === 0 && anotherZero === 0 && one === 1 && entry !== undefined) {
      this.#launch = undefined;
      cores[1].start(vectors, stack, entry);
    }
  }
}
