// Plays the engine's sound, a little ahead of the picture.
import { type Player, sampleRate } from "./engine.ts";

const AHEAD_SECONDS = 0.15;

export class Speaker {
  #context: AudioContext | undefined;
  /** Samples since the context started, so that each piece begins exactly where the last one ends. */
  #queued = 0;

  /** A browser lets sound start only from a press. */
  setPlaying(playing: boolean): void {
    if (playing) this.#context ??= new AudioContext({ sampleRate: sampleRate() });
    void (playing ? this.#context?.resume() : this.#context?.suspend());
  }

  /** Tops up the queue. Call it once a frame. */
  feed(player: Player): void {
    const context = this.#context;
    if (context?.state !== "running") return;
    const now = Math.ceil(context.currentTime * context.sampleRate);
    const ahead = Math.round(AHEAD_SECONDS * context.sampleRate);
    if (this.#queued < now) this.#queued = now + (ahead >> 2);
    const length = now + ahead - this.#queued;
    if (length <= 0) return;

    const buffer = new AudioBuffer({ length, sampleRate: context.sampleRate });
    buffer.getChannelData(0).set(player.listen(length));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#queued / context.sampleRate);
    this.#queued += length;
  }
}
