// Runs a player and shows its picture: across the window, or on a board's screen.
import { millisSinceMidnight } from "./clock.ts";
import { find } from "./dom.ts";
import type { Player } from "./engine.ts";
import { Keypad } from "./keypad.ts";
import { Resolution } from "./resolution.ts";
import { Speaker } from "./speaker.ts";

/** After a stall, or a spell in a hidden tab, the journey picks up where it was. */
const LONGEST_FRAME_MILLIS = 100;
/** The share of the desk's width and height that a board's screen may fill. */
const ROOM_FOR_A_BOARD = [0.86, 0.68] as const;

/** What can be seen of a board. */
export interface Device {
  round: boolean;
  buttons: number;
}

/** Sends `change` when it pauses, plays or falls silent. */
export class Stage extends EventTarget {
  readonly #road = find("road", HTMLCanvasElement);
  readonly #panel = find("panel", HTMLCanvasElement);
  readonly #glow = find("glow", HTMLCanvasElement);
  readonly #desk = find("desk", HTMLElement);
  readonly #keypad = new Keypad(() => this.setPaused(false));
  readonly #resolution = new Resolution();
  readonly #speaker = new Speaker();
  #player: Player | undefined;
  #onABoard = false;
  #paused = false;
  #audible = false;
  #micros = 0;
  #lastFrame: number | undefined;
  #frameRequested = false;

  constructor() {
    super();
    const sizes = new ResizeObserver(() => this.#requestFrame());
    sizes.observe(document.body);
    sizes.observe(this.#desk);
    document.addEventListener("visibilitychange", () => this.#changed());
  }

  get paused(): boolean {
    return this.#paused;
  }

  get audible(): boolean {
    return this.#audible;
  }

  get canvas(): HTMLCanvasElement {
    return this.#onABoard ? this.#panel : this.#road;
  }

  /** The size at which a player should fill the window. */
  windowSize(): [number, number] {
    return this.#resolution.sizeFor(document.body.clientWidth, document.body.clientHeight);
  }

  /** Takes over a player that has just started. */
  play(player: Player, device?: Device): void {
    this.#player?.free();
    this.#player = player;
    this.#micros = 0;
    this.#lastFrame = undefined;
    this.#onABoard = device !== undefined;
    this.#keypad.fit(device?.buttons ?? 0);
    this.#desk.classList.toggle("round", device?.round ?? false);
    document.body.classList.toggle("on-a-board", this.#onABoard);
    this.#requestFrame();
  }

  setPaused(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#changed();
  }

  setAudible(audible: boolean): void {
    this.#audible = audible;
    this.#changed();
  }

  /** The engine calls this with each picture. */
  show(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, height: number): void {
    const canvas = this.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(rgba, width, height), 0, 0);
    // Which moment of the journey this is, as `nightdrive-sim render --seconds` takes it.
    canvas.dataset.seconds = (this.#micros / 1e6).toFixed(6);
  }

  get #running(): boolean {
    return !this.#paused && !document.hidden;
  }

  #changed(): void {
    if (!this.#running) this.#lastFrame = undefined;
    this.#speaker.setPlaying(this.#audible && this.#running);
    this.#requestFrame();
    this.dispatchEvent(new Event("change"));
  }

  #requestFrame(): void {
    if (this.#frameRequested || document.hidden) return;
    this.#frameRequested = true;
    requestAnimationFrame((now) => {
      this.#frameRequested = false;
      if (this.#player) this.#frame(this.#player, now);
    });
  }

  #frame(player: Player, now: number): void {
    if (this.#running) {
      this.#micros += Math.round(1000 * Math.min(now - (this.#lastFrame ?? now), LONGEST_FRAME_MILLIS));
      this.#lastFrame = now;
      player.followClock(millisSinceMidnight());
      player.advance(this.#micros, this.#keypad.levels(this.#micros));
      this.#speaker.feed(player);
      this.#requestFrame();
    }
    if (this.#onABoard) {
      player.paint(this);
      this.#mountPanel();
      return;
    }
    player.resize(...this.windowSize());
    const before = performance.now();
    player.paint(this);
    if (this.#running) this.#resolution.note(performance.now() - before);
  }

  /** Enlarges the board's screen by a whole number of the display's pixels, and lights the wall behind it. */
  #mountPanel(): void {
    const { width, height } = this.#panel;
    const across = (this.#desk.clientWidth * ROOM_FOR_A_BOARD[0]) / width;
    const down = (this.#desk.clientHeight * ROOM_FOR_A_BOARD[1]) / height;
    const fits = Math.min(across, down) * devicePixelRatio;
    this.#panel.style.width = `${(width * (Math.floor(fits) || fits)) / devicePixelRatio}px`;

    const glow = this.#glow.getContext("2d");
    if (!glow) return;
    // Each frame is blended into the last, so that the glow does not flicker.
    glow.globalAlpha = this.#running ? 0.06 : 1;
    glow.drawImage(this.#panel, 0, 0, this.#glow.width, this.#glow.height);
  }
}
