// Changing one field of a display's description. A new chip or controller brings a size and pins that suit it.
import { isOled } from "#wasm/boards.js";
import { describe, EXAMPLE, FieldError, type Fields, RAW_OFFSET, typed } from "./board-file.ts";

/** Each controller's commonest module. */
const SIZES: Record<string, Fields> = {
  ST7789: { width: "320", height: "240" },
  GC9A01: { width: "240", height: "240" },
  ILI9341: { width: "320", height: "240" },
  ST7796: { width: "480", height: "320" },
  ILI9488: { width: "480", height: "320" },
  SSD1306: { width: "128", height: "64" },
  SH1106: { width: "128", height: "64" },
};
/** As on each chip's ready-made board. */
const PINS: Record<string, Fields> = {
  "ESP32-C3": { clock: "6", data: "7", cs: "10", dc: "2", reset: "", backlight: "3", buttons: "9" },
  "ESP32-C6": { clock: "7", data: "6", cs: "14", dc: "15", reset: "21", backlight: "22", buttons: "9" },
  STM32F411: { clock: "PA5", data: "PA7", cs: "PA4", dc: "PB0", reset: "PB1", backlight: "PA3", buttons: "PA0" },
};
const PICO_I2C: Fields = { clock: "5", data: "4" };
const NOT_ON_I2C: Fields = { cs: "", dc: "", reset: "" };

export function edited(own: Fields, name: string, value: string): Fields {
  const before = withMargins(own);
  const after = { ...before, [name]: value };
  const fields = name === "chip" || name === "controller" ? refitted(before, after) : after;
  return Object.fromEntries(Object.entries(fields).filter(([key, text]) => text !== typed({}, key)));
}

/** The form has no fields for an earlier link's offset, so it becomes margins at the first change. */
function withMargins(own: Fields): Fields {
  if (!RAW_OFFSET.some((name) => name in own)) return own;
  const rest = Object.fromEntries(Object.entries(own).filter(([name]) => !RAW_OFFSET.includes(name)));
  if (faultIn(own)) return rest;
  const { margins, isBgr, controller } = describe(own).board;
  const order: Fields = isOled(controller) ? {} : { colour_order: isBgr ? "BGR" : "RGB" };
  return { ...rest, ...order, across: String(margins[0]), down: String(margins[1]) };
}

function exampleFor(own: Fields): Fields {
  const [chip, controller] = [typed(own, "chip"), typed(own, "controller")];
  const bus = isOled(controller) ? { ...(PINS[chip] ?? PICO_I2C), ...NOT_ON_I2C } : PINS[chip];
  return { ...EXAMPLE, ...SIZES[controller], ...bus, chip, controller };
}

/** What the visitor typed stays for as long as it can work. The rest follows the example. */
function refitted(before: Fields, after: Fields): Fields {
  const [oldExample, example] = [exampleFor(before), exampleFor(after)];
  const kept = new Map(Object.entries(after).filter(([name, text]) => text !== typed(oldExample, name)));
  for (;;) {
    const fields = { ...example, ...Object.fromEntries(kept) };
    const fault = faultIn(fields);
    if (!fault) return fields;
    if (fault.fields.filter((name) => kept.delete(name)).length === 0) return faultIn(example) ? fields : example;
  }
}

function faultIn(own: Fields): FieldError | undefined {
  try {
    describe(own);
    return undefined;
  } catch (error) {
    if (error instanceof FieldError) return error;
    throw error;
  }
}
