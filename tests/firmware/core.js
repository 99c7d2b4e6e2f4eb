// One of the two processors: when it may next run, and what it has spent.
const ROM_END = 0x4000;

export class Core {
  /** Cycles spent awake, instructions run, and how many of those came from the flash. */
  cycles = 0;
  instructions = 0;
  flashInstructions = 0;
  /** Until it is started, and after a test has hung it. */
  isStopped = true;
  /** Where its MPU has regions of 256 bytes that allow no access. @type {number[]} */
  forbidden = [];
  /** When its last instruction ends. */
  #nanos = 0;
  #stall = 0;
  #stackTop = 0;
  /** By exception number, where 0 is the main loop: the most stack that it has used, and its latest stack pointer. */
  #depths = new Uint32Array(64);
  #pointers = new Uint32Array(64);
  /** The exceptions that are running or interrupted, innermost last. */
  #nest = [0];

  /** @param {import('rp2040js').RP2040['core']} cpu @param {import('./chip.js').Chip} chip */
  constructor(cpu, chip) {
    this.cpu = cpu;
    this.chip = chip;
    const { mcu } = chip;
    const fetched = (/** @type {number} */ address) => {
      if (address >= this.forbidden[0] && address < this.forbidden.at(-1) + 256) throw new Error('a core read its guard');
      if (isFlash(address)) this.#stall += chip.fetch(address);
      chip.profile?.read(address, isFlash(address), this === chip.cores[1]);
      return address;
    };
    cpu.readUint8 = (address) => mcu.readUint8(fetched(address));
    cpu.readUint16 = (address) => mcu.readUint16(fetched(address));
    cpu.readUint32 = (address) => (mcu.readUint32(fetched(address)) ^ (isFlash(address) ? chip.misreading() : 0)) >>> 0;
  }

  /** @param {number} vectors @param {number} stack @param {number} entry */
  start(vectors, stack, entry) {
    Object.assign(this.cpu, { VTOR: vectors, SP: stack, PC: entry & ~1 });
    this.#stackTop = stack;
    this.isStopped = false;
  }

  /** What SEV does to every core. */
  signal() {
    if (this.cpu.waiting) this.cpu.waiting = false;
    else this.cpu.eventRegistered = true;
  }

  /** @returns {number} when it can next run, which is never while it rests */
  readyNanos() {
    const { cpu } = this;
    if (this.isStopped) return Infinity;
    if (cpu.waiting && cpu.interruptsUpdated && cpu.checkForInterrupts()) cpu.waiting = false;
    return cpu.waiting ? Infinity : this.#nanos;
  }

  step() {
    const { cpu, chip } = this;
    const { mcu } = chip;
    // The processor's own registers, such as the NVIC's, are those of whichever core this names.
    mcu.core = cpu;
    const address = cpu.registers[15];
    const cycles = (address < ROM_END ? chip.rom.call(cpu) : cpu.executeInstruction()) + this.#stall;
    this.#stall = 0;
    this.cycles += cycles;
    this.instructions++;
    if (isFlash(address)) this.flashInstructions++;
    this.#nanos = mcu.clock.nanosCounter + (cycles * 1e9) / mcu.clkSys;
    this.#watchStack(cpu.IPSR, cpu.registers[13]);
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
    const top = exception === 0 ? this.#stackTop : this.#pointers[nest[nest.length - 2]];
    this.#pointers[exception] = pointer;
    if (top - pointer > this.#depths[exception]) this.#depths[exception] = top - pointer;
  }
}

/** @param {number} address */
function isFlash(address) {
  return address >>> 26 === 4;
}
