// An RP2040 with what rp2040js leaves out: the boot ROM's routines, the flash cache and the DMA's pacing.
import { ConsoleLogger, LogLevel, Simulator } from 'rp2040js';

const [FLASH, RAM, ROM_END, ROM_ROUTINES] = [0x10000000, 0x20000000, 0x4000, 0x100];
const CACHE_SETS = 1024; // of two 8-byte lines each
const MISS_CYCLES = 56;
const DMA_TIMER_0 = 0x3b;

export class Chip {
  /** Cycles spent awake, and the cache misses among them. */
  cycles = 0;
  misses = 0;
  /** By exception number, where 0 is the main loop: the most stack that it has used, and its latest stack pointer. */
  #depths = new Uint32Array(64);
  #pointers = new Uint32Array(64);
  /** The exceptions that are running or interrupted, innermost last. */
  #nest = [0];
  #stall = 0;
  #lines = new Int32Array(2 * CACHE_SETS).fill(-1);

  /**
   * @param {Buffer} uf2
   * @param {Uint8Array | undefined} flash what was in the flash before the image was copied over it
   * @param {number} uptimeSeconds where the timer starts
   */
  constructor(uf2, flash, uptimeSeconds) {
    const mcu = (this.mcu = new Simulator().rp2040);
    mcu.logger = new ConsoleLogger(LogLevel.Error, true);
    mcu.onBreak = () => {
      throw new Error('the firmware hit a breakpoint');
    };
    mcu.clock.tick(uptimeSeconds * 1e9);
    if (flash) mcu.flash.set(flash);
    for (let at = 0; at < uf2.length; at += 512) {
      mcu.flash.set(uf2.subarray(at + 32, at + 288), uf2.readUInt32LE(at + 12) - FLASH);
    }
    mcu.sram.fill(0xa5);
    // The timer fires at X/Y of the system clock. rp2040js takes X/Y for its period, and so does not pace at all.
    mcu.dma.getTimer = (request) =>
      request === DMA_TIMER_0 ? ((mcu.dma.timer0 & 0xffff) / (mcu.dma.timer0 >>> 16) / mcu.clkSys) * 1e6 : 0;
    mcu.core.VTOR = FLASH + 0x100;
    mcu.core.reset();
    mcu.gpio.forEach((pin) => pin.setInputValue(true));
    [this.bootNanos, this.stackTop, this.routines] = [mcu.clock.nanos, mcu.core.SP, romRoutines(mcu)];
    for (const name of ['readUint8', 'readUint16', 'readUint32']) {
      const read = mcu[name].bind(mcu);
      mcu[name] = (address) => {
        if (address >>> 24 === FLASH >>> 24) this.#fetch(address >>> 3);
        return read(address);
      };
    }
  }

  /** @returns {number} seconds since power-on */
  get seconds() {
    return (this.mcu.clock.nanos - this.bootNanos) / 1e9;
  }

  /** @param {number} seconds since power-on @param {() => void} action */
  at(seconds, action) {
    this.mcu.clock.createAlarm(action).schedule((seconds - this.seconds) * 1e9);
  }

  /** @param {number} seconds since power-on */
  runUntil(seconds) {
    const { core, clock } = this.mcu;
    const end = this.bootNanos + seconds * 1e9;
    while (clock.nanos < end) {
      if (core.waiting && core.interruptsUpdated && core.checkForInterrupts()) core.waiting = false;
      if (core.waiting) {
        clock.tick(clock.nextAlarm ? Math.min(clock.nanosToNextAlarm, 1e6) : 1e6);
        continue;
      }
      const cycles = (core.PC < ROM_END ? this.#callRom() : core.executeInstruction()) + this.#stall;
      this.cycles += cycles;
      this.#stall = 0;
      this.#watchStack(core.IPSR, core.SP);
      clock.tick((cycles * 1e9) / this.mcu.clkSys);
    }
  }

  /** @returns {number} the stack that it would take if every interrupt came at the worst moment */
  get stackBytes() {
    return this.#depths.reduce((sum, depth) => sum + depth);
  }

  /** @param {number} exception @param {number} pointer */
  #watchStack(exception, pointer) {
    const nest = this.#nest;
    if (exception !== nest[nest.length - 1]) {
      if (nest.includes(exception)) nest.length = nest.indexOf(exception) + 1;
      else nest.push(exception);
    }
    const top = exception === 0 ? this.stackTop : this.#pointers[nest[nest.length - 2]];
    this.#pointers[exception] = pointer;
    if (top - pointer > this.#depths[exception]) this.#depths[exception] = top - pointer;
  }

  /** @param {number} line */
  #fetch(line) {
    const lines = this.#lines;
    const set = (line % CACHE_SETS) * 2;
    if (lines[set] === line) return;
    if (lines[set + 1] !== line) [this.misses, this.#stall] = [this.misses + 1, this.#stall + MISS_CYCLES];
    lines[set + 1] = lines[set];
    lines[set] = line;
  }

  #callRom() {
    const { core } = this.mcu;
    const routine = this.routines[(core.PC - ROM_ROUTINES) / 4];
    if (!routine) throw new Error(`the firmware jumped to 0x${core.PC.toString(16)}`);
    core.PC = core.LR & ~1;
    return Math.ceil(routine());
  }
}

/**
 * Each routine returns its estimated cost in cycles. There are no float routines, so using one is an error.
 * @param {import('rp2040js').RP2040} mcu
 * @returns {(() => number)[]}
 */
function romRoutines(mcu) {
  const r = mcu.core.registers;
  const returning = (cycles, result) => () => ((r[0] = result(r[0])), cycles);
  const fill = () => (mcu.sram.fill(r[1], r[0] - RAM, r[0] - RAM + r[2]), 20 + 0.4 * r[2]);
  const copy = () => {
    for (let byte = 0; byte < r[2]; byte++) mcu.writeUint8(r[0] + byte, mcu.readUint8(r[1] + byte));
    return 20 + ((r[0] ^ r[1]) & 3 ? 5 : 0.85) * r[2];
  };
  const erase = () => (mcu.flash.fill(0xff, r[0], r[0] + r[1]), (r[1] / 4096) * 0.045 * mcu.clkSys);
  const program = () => {
    if (r[0] % 256 || r[2] % 256) throw new Error('a flash write is not whole pages');
    for (let byte = 0; byte < r[2]; byte++) mcu.flash[r[0] + byte] &= mcu.readUint8(r[1] + byte);
    return (r[2] / 256) * 0.0004 * mcu.clkSys;
  };
  const byCode = {
    ...{ MS: fill, S4: fill, MC: copy, C4: copy, RE: erase, RP: program },
    ...Object.fromEntries(['IF', 'EX', 'FC', 'CX'].map((code) => [code, () => 100])),
    L3: returning(13, Math.clz32),
    T3: returning(12, (bits) => (bits ? 31 - Math.clz32(bits & -bits) : 32)),
    P3: returning(18, (bits) => bits.toString(2).replaceAll('0', '').length),
  };
  const lookUp = returning(60, () => {
    const code = String.fromCharCode(r[1] & 0xff, r[1] >> 8);
    if (!(code in byCode)) throw new Error(`the firmware wants ROM routine ${code}`);
    return ROM_ROUTINES + 4 * (Object.keys(byCode).indexOf(code) + 1) + 1;
  });
  [mcu.bootrom[0x10 / 4], mcu.bootrom[0x18 / 4]] = [0x0301754d, ROM_ROUTINES + 1];
  return [lookUp, ...Object.values(byCode)];
}
