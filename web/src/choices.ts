// What the visitor has chosen. The address holds all of it: options in the query, under their command-line names, and
// a town in the fragment, which is not sent to the host and may be long.
import { messageOf } from "./dom.ts";
import { checkOptions } from "./engine.ts";

export type Pair = [name: string, value: string];

/** A town's map, and the part of it that fits a board if the whole does not. */
export interface Town {
  map: string;
  boardMap?: string;
}

/** Keys that are about the page, and are not options. */
const PAGE_KEYS = /^(view|board|shuffle|own-\w+)$/;
const MOST_TOWN_BYTES = 32 << 20;

/** Sends `change` whenever a choice changes. */
export class Choices extends EventTarget {
  #query = new URLSearchParams();
  #fragment = "";
  #town: Town | undefined;

  /** Takes what it can from the address, and returns what is wrong with the rest. */
  async read(address: Location): Promise<string[]> {
    const faults: string[] = [];
    for (const [name, value] of new URLSearchParams(address.search)) {
      try {
        this.#query = this.#with(name, name === "sign" ? [...this.all(name), value] : [value]);
      } catch (error) {
        faults.push(messageOf(error));
      }
    }
    if (address.hash.startsWith("#town=")) {
      try {
        this.#town = await unpack(address.hash.slice("#town=".length));
        this.#fragment = address.hash;
        if (!this.#query.has("scene")) this.#query.set("scene", "town");
      } catch {
        faults.push("Its town is damaged: the link may have been cut short");
      }
    }
    return faults;
  }

  get town(): Town | undefined {
    return this.#town;
  }

  get(name: string): string | undefined {
    return this.#query.get(name) ?? undefined;
  }

  all(name: string): string[] {
    return this.#query.getAll(name);
  }

  /** The choices that are options of the command line. */
  options(): Pair[] {
    return optionsIn(this.#query);
  }

  /** Gives `name` these values, or with none its default. If the engine refuses them, it throws and nothing changes. */
  set(name: string, ...values: string[]): void {
    this.#query = this.#with(name, values);
    this.announce();
  }

  /** A seed that the page picked is not meant for every power-on, which `shuffle` records. */
  newSeed(): void {
    this.#query.set("shuffle", "on");
    this.set("seed", String(Math.floor(Math.random() * 1_000_000)));
  }

  async setTown(town: Town | undefined): Promise<void> {
    this.#fragment = town ? `#town=${await pack(town)}` : "";
    this.#town = town;
    if (town) this.#query.set("scene", "town");
    this.announce();
  }

  #with(name: string, values: string[]): URLSearchParams {
    const query = new URLSearchParams(this.#query);
    query.delete(name);
    for (const value of values) query.append(name, value);
    checkOptions(optionsIn(query).flat());
    return query;
  }

  /** Writes the address, and has everything on the page catch up. */
  announce(): void {
    history.replaceState(null, "", `?${this.#query}${this.#fragment}`);
    this.dispatchEvent(new Event("change"));
  }
}

function optionsIn(query: URLSearchParams): Pair[] {
  return [...query].filter(([name]) => !PAGE_KEYS.test(name));
}

async function pack(town: Town): Promise<string> {
  const packed = new Blob([JSON.stringify(town)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function unpack(text: string): Promise<Town> {
  const bytes = Uint8Array.from(atob(decodeURIComponent(text)), (letter) => letter.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > MOST_TOWN_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  const { map, boardMap } = await new Response(unpacked).json();
  return boardMap ? { map: String(map), boardMap: String(boardMap) } : { map: String(map) };
}
