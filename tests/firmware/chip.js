// An RP2040 with what rp2040js leaves out: the second core, the boot ROM's routines, the flash cache and DMA pacing.
import { Simulator } from 'rp2040js';
import { Core } from './core.js';
import { Mailboxes } from './mailboxes.js';
import { Rom } from './rom.js';

const FLASH = 0x10000000;
const CACHE_SETS = 1024; // of two 8-byte lines each
const MISS_CYCLES = 56;
const DMA_TIMER_0 = 0x3b;
const WATCHDOG = 0x40058;
const REGULATOR = 0x40064;
const MPU_CONTROL = 0xd94;
/** The longest that time is left to pass in one go, while both cores rest. */
const REST_NANOS = 1e6;

export class Chip {
  /** Misses in the flash cache, which the cores share. */
  misses = 0;
  /** When the watchdog reset the chip, which ends the run. @type {number | undefined} */
  resetSeconds;
  #lines = new Int32Array(2 * CACHE_SETS).fill(-1);

  /**
   * @param {Buffer} uf2
   * @param {Uint8Array | undefined} flash what was in the flash before the image was copied over it
   * @param {number} uptimeSeconds where the timer starts
   */
  constructor(uf2, flash, uptimeSeconds) {
    const mcu = (this.mcu = new Simulator().rp2040);
    mcu.onBreak = () => fail('the firmware hit a breakpoint');
    mcu.clock.tick(uptimeSeconds * 1e9);
    this.bootNanos = mcu.clock.nanos;
    if (flash) mcu.flash.set(flash);
    for (let at = 0; at < uf2.length; at += 512) {
      mcu.flash.set(uf2.subarray(at + 32, at + 288), uf2.readUInt32LE(at + 12) - FLASH);
    }
    mcu.sram.fill(0xa5);
    mcu.gpio.forEach((pin) => pin.setInputValue(true));
    // The timer fires at X/Y of the system clock. rp2040js takes X/Y for its period, and so does not pace at all.
    mcu.dma.getTimer = (request) =>
      request === DMA_TIMER_0 ? ((mcu.dma.timer0 & 0xffff) / (mcu.dma.timer0 >>> 16) / mcu.clkSys) * 1e6 : 0;
    const watchdog = mcu.peripherals[WATCHDOG];
    watchdog.onWatchdogTrigger = () => {
      this.resetSeconds ??= this.seconds;
      // Left on at zero, rp2040js fires it again for ever without time passing.
      watchdog.alarm.enable = false;
    };

    this.rom = new Rom(mcu);
    const first = mcu.core;
    this.cores = [first, new first.constructor(mcu)].map((cpu) => new Core(cpu, this));
    this.cores[0].start(FLASH + 0x100, mcu.readUint32(FLASH + 0x100), mcu.readUint32(FLASH + 0x104));
    // Only the first core takes interrupts.
    mcu.setInterrupt = (irq, level) => first.setInterrupt(irq, level);
    new Mailboxes(mcu, this.cores);
    // All that rp2040js does with SEV is to log it.
    const info = (/** @type {string} */ _, /** @type {string} */ text) => text === 'SEV' && this.cores.forEach((core) => core.signal());
    mcu.logger = { debug() {}, info, warn() {}, error: (_, text) => fail(text) };
    const readSystem = mcu.ppb.readUint32.bind(mcu.ppb);
    mcu.ppb.readUint32 = (offset) => (offset === MPU_CONTROL ? 0 : readSystem(offset));
    this.#watchVoltage();
  }

  /** @returns {number} seconds since power-on */
  get seconds() {
    return (this.mcu.clock.nanos - this.bootNanos) / 1e9;
  }

  /** @param {number} seconds since power-on @param {() => void} action */
  at(seconds, action) {
    this.mcu.clock.createAlarm(action).schedule((seconds - this.seconds) * 1e9);
  }

  /** Whichever core is behind runs next, an instruction at a time. @param {number} seconds since power-on */
  runUntil(seconds) {
    const { clock } = this.mcu;
    const [first, second] = this.cores;
    const end = this.bootNanos + seconds * 1e9;
    while (clock.nanos < end && this.resetSeconds === undefined) {
      const firstNanos = first.readyNanos();
      const secondNanos = second.readyNanos();
      const ready = Math.min(firstNanos, secondNanos);
      // An alarm that comes sooner may wake a core that is resting.
      const alarm = clock.nextAlarm ? clock.nextAlarm.nanos : clock.nanos + REST_NANOS;
      if (alarm <= ready) {
        clock.tick(Math.max(alarm - clock.nanos, 0));
        continue;
      }
      if (ready > clock.nanosCounter) clock.nanosCounter = ready;
      (firstNanos <= secondNanos ? first : second).step();
    }
  }

  /** @param {number} address in the flash @returns {number} the cycles that reading it stalls for */
  fetch(address) {
    if (this.rom.hasTheFlash) fail(`a core read 0x${address.toString(16)} while the flash was being changed`);
    const lines = this.#lines;
    const line = address >>> 3;
    const set = (line % CACHE_SETS) * 2;
    if (lines[set] === line) return 0;
    const isMiss = lines[set + 1] !== line;
    lines[set + 1] = lines[set];
    lines[set] = line;
    this.misses += Number(isMiss);
    return isMiss ? MISS_CYCLES : 0;
  }

  /** Over 133 MHz needs 1.15 V, which takes a millisecond to settle. */
  #watchVoltage() {
    let raisedSeconds = Infinity;
    this.mcu.peripherals[REGULATOR].writeUint32 = (_, value) => {
      raisedSeconds = ((value >> 4) & 0xf) === 0b1100 ? this.seconds : Infinity;
    };
    this.mcu.addClockListener((hertz) => {
      if (hertz > (this.seconds >= raisedSeconds + 0.001 ? 200e6 : 133e6)) fail(`${hertz} Hz is too fast for the voltage`);
    });
  }
}

/** @param {string} reason @returns {never} */
function fail(reason) {
  throw new Error(reason);
}
