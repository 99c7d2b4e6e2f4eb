// The flash cache: two ways of 8-byte lines, of which the less recently used is replaced.
const LINE_BYTES = 8;
/** Even a hit waits if the other core has just missed, so one in this many of the second core's counts as a miss. */
const READS_PER_WAIT = 61;

export class Cache {
  #sets;
  #lines;

  /** @param {number} bytes */
  constructor(bytes) {
    this.#sets = bytes / LINE_BYTES / 2;
    this.#lines = new Int32Array(2 * this.#sets).fill(-1);
  }

  /** @param {number} address @returns {boolean} whether it had to be fetched */
  misses(address) {
    const lines = this.#lines;
    const line = address >>> 3;
    const set = (line % this.#sets) * 2;
    if (lines[set] === line) return false;
    const isMiss = lines[set + 1] !== line;
    lines[set + 1] = lines[set];
    lines[set] = line;
    return isMiss;
  }
}

/** Counts the misses that each line of a program would have if all of it were in the flash. */
export class Profile {
  /** By address. @type {Map<number, number>} */
  misses = new Map();
  #cache;
  #secondReads = 0;

  /** @param {number} cacheBytes @param {[number, number]} ramCode where the part that is not in the flash lies */
  constructor(cacheBytes, ramCode) {
    this.#cache = new Cache(cacheBytes);
    this.ramCode = ramCode;
  }

  /** @param {number} address @param {boolean} isFlash @param {boolean} isSecondCore */
  read(address, isFlash, isSecondCore) {
    if (!isFlash && (address < this.ramCode[0] || address >= this.ramCode[1])) return;
    const waits = isSecondCore && ++this.#secondReads % READS_PER_WAIT === 0;
    if (this.#cache.misses(address) || waits) this.misses.set(address, (this.misses.get(address) ?? 0) + 1);
  }
}
