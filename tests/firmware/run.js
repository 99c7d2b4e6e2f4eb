// Runs one UF2 as a job describes, and prints what happened as JSON. `cargo xtask` writes the job and judges the result.
import fs from 'node:fs';
import { Chip } from './chip.js';
import { Lcd, Oled } from './panels.js';

/**
 * @type {{uf2: string, flash?: string, uptime: number, seconds: number, measureFrom: number, size: [number, number],
 *   lcd?: import('./panels.js').LcdWiring, framePin: number, backlightPin?: number, frameMicros?: number,
 *   presses: {pin: number, at: number}[]}}
 */
const job = JSON.parse(process.argv[2]);
const chip = new Chip(fs.readFileSync(job.uf2), job.flash && fs.existsSync(job.flash) && fs.readFileSync(job.flash), job.uptime);
const { mcu } = chip;
const panel = job.lcd ? new Lcd(mcu, job.lcd) : new Oled(mcu);

/** The backlight's share of the time, and its rate. */
function backlight() {
  if (job.backlightPin === undefined) return { duty: 0, hertz: 0 };
  const slice = mcu.pwm.channels[(job.backlightPin >> 1) & 7];
  const level = (slice.cc >>> (16 * (job.backlightPin & 1))) & 0xffff;
  return { duty: level / (slice.top + 1), hertz: mcu.clkSys / (slice.top + 1) };
}

// Sound is written to the first PWM slice's level by DMA.
const sound = { samples: 0, longestGapSeconds: 0, last: 0 };
const write = mcu.writeUint16.bind(mcu);
mcu.writeUint16 = (address, value) => {
  if (address === 0x4005000c) {
    if (sound.samples++) sound.longestGapSeconds = Math.max(sound.longestGapSeconds, chip.seconds - sound.last);
    sound.last = chip.seconds;
  }
  write(address, value);
};

const frames = [];
let [picture, litEarly] = [[], false];
mcu.gpio[job.framePin].addListener(() => {
  if (panel.bytes < 500) return;
  litEarly ||= frames.length === 0 && backlight().duty > 0;
  const micros = job.frameMicros && mcu.readUint32(job.frameMicros + 4 * (frames.length % 4));
  frames.push({ seconds: chip.seconds, cycles: chip.cycles, misses: chip.misses, bytes: panel.bytes, micros });
  const [width, height] = job.size;
  if (chip.seconds > job.seconds - 0.2) {
    picture = Array.from({ length: width * height }, (_, index) => panel.pixel(index % width, Math.floor(index / width)));
  }
});
for (const { pin, at } of job.presses) {
  chip.at(at, () => mcu.gpio[pin].setInputValue(false));
  chip.at(at + 0.09, () => mcu.gpio[pin].setInputValue(true));
}
chip.runUntil(job.seconds);
if (job.flash) fs.writeFileSync(job.flash, mcu.flash.subarray(0, 2 << 20));

const measured = frames.filter((frame) => frame.seconds >= job.measureFrom);
if (measured.length < 2 || !panel.lit) throw new Error(`only ${frames.length} frames reached the panel`);
const mean = (key) => (measured.at(-1)[key] - measured[0][key]) / (measured.length - 1);
const report = {
  first_frame_seconds: frames[0].seconds,
  fps: 1 / mean('seconds'),
  slowest_ms: 1000 * Math.max(...measured.slice(1).map((frame, index) => frame.seconds - measured[index].seconds)),
  cycles: mean('cycles'),
  misses: mean('misses'),
  wire_bytes: mean('bytes'),
  bus_hertz: panel.hertz,
  stack_bytes: chip.stackBytes,
  lit_early: litEarly,
  backlight_duty: backlight().duty,
  backlight_hertz: backlight().hertz,
  sound_samples: sound.samples,
  sound_gap_seconds: sound.longestGapSeconds,
  last_frame_micros: frames.at(-1).micros ?? 0,
  picture,
};
console.log(JSON.stringify(report));
