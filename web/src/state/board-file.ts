// Writes the form's fields as a board file, and traces each complaint about that file back to its field.
import { Board, hasSound, isOled } from "#wasm/boards.js";
import { capitalised, plainly } from "../errors.ts";

export type Fields = Readonly<Record<string, string>>;

/** What is wrong with a description, and the fields that would mend it. */
export class FieldError extends Error {
  constructor(
    message: string,
    readonly fields: string[],
  ) {
    super(message);
  }
}

export interface Described {
  text: string;
  board: Board;
}

/** A line of the file, and the fields that it came from. */
type Line = [text: string, ...fields: string[]];

/** What a field holds until it is changed: a common module on a Pico. */
export const EXAMPLE: Fields = {
  chip: "RP2040",
  controller: "ST7735",
  width: "160",
  height: "128",
  clock: "18",
  data: "19",
  cs: "17",
  dc: "16",
  reset: "21",
  backlight: "20",
  buttons: "12",
};

const NAMES = ["chip", "controller", "colour_order"];
const NUMBERS = ["rotation", "spi_mhz"];
const SWITCHES = ["invert", "mirror", "round"];
const PINS = ["clock", "data", "cs", "dc", "reset", "backlight", "speaker"];
const MARGINS = ["across", "down"];
/** The offset in the controller's own frame, which earlier links have in place of the margins. */
export const RAW_OFFSET = ["left", "top"];

const WHOLE = /^\d{1,4}$/;
/** The form of each field that is not free text, and what to say of one that lacks it. */
const FORMS: [fields: string[], form: RegExp, complaint: string][] = [
  [["width", "height"], WHOLE, "Give the # as a whole number of pixels, such as 240."],
  [["clock", "data"], /./, "Every display needs a # pin."],
  [[...MARGINS, ...RAW_OFFSET], /^\d{0,4}$/, "Give the offset as a whole number of pixels, from 0 up."],
  [["spi_mhz"], /^(\d{1,4}(\.\d+)?)?$/, "Give the SPI clock as a number, such as 31.25."],
  [["rotation"], /^\d{0,3}$/, "Choose a rotation from the list."],
  [SWITCHES, /^(true|false)?$/, "Choose Yes, No or Usual for #."],
];

export function typed(own: Fields, name: string): string {
  return own[name] ?? EXAMPLE[name] ?? "";
}

/** Whether this chip and controller have any use for the field. */
export function applies(own: Fields, name: string): boolean {
  if (name === "speaker") return hasSound(typed(own, "chip"));
  if (!isOled(typed(own, "controller"))) return true;
  return name === "spi_mhz" ? typed(own, "dc").trim() !== "" : !["backlight", "colour_order", "down"].includes(name);
}

/** Throws a `FieldError` unless the description can work. */
export function describe(own: Fields): Described {
  const field = (name: string): string => (applies(own, name) ? typed(own, name).trim() : "");
  for (const [names, form, complaint] of FORMS) {
    const wrong = names.find((name) => !form.test(field(name)));
    if (wrong) throw new FieldError(complaint.replace("#", wrong), [wrong]);
  }

  const rawOffset = RAW_OFFSET.some(field) ? RAW_OFFSET.map((name) => Number(field(name))) : undefined;
  const unmoved = read(linesOf(field, rawOffset));
  if (!MARGINS.some(field)) return unmoved;

  const { board } = unmoved;
  const [across = 0, down = 0] = MARGINS.map((name, axis) => Number(field(name) || board.margins[axis]));
  const offset = board.offsetFor(across, down);
  if (!offset) throw outOfReach(board, [across, down]);
  // An offset changes the usual colour order of one panel, and moving the picture must not change its colours.
  const moved = read(linesOf(field, [...offset]));
  const order = board.isBgr ? "BGR" : "RGB";
  return moved.board.isBgr === board.isBgr ? moved : describe({ ...own, colour_order: order });
}

function outOfReach(board: Board, margins: number[]): FieldError {
  const widest = board.widestMargins();
  const beyond = MARGINS.filter((_, axis) => (margins[axis] ?? 0) > (widest[axis] ?? 0));
  const limits = `at this size its offsets reach ${widest[0]} across and ${widest[1]} down`;
  return beyond.length > 0
    ? new FieldError(`The ${board.controller} cannot move the picture that far: ${limits}.`, beyond)
    : new FieldError(`No ${board.controller} module has that pair of offsets: change one of them.`, MARGINS);
}

function linesOf(field: (name: string) => string, offset: number[] | undefined): Line[] {
  const entries = (names: string[], write: (text: string) => unknown): Line[] =>
    names.filter(field).map((name) => [`${name} = ${write(field(name))}`, name]);
  const buttons = field("buttons").match(/[^\s,]+/g) ?? [];
  return [
    ["version = 1"],
    ...entries(NAMES, JSON.stringify),
    [`size = [${Number(field("width"))}, ${Number(field("height"))}]`, "width", "height"],
    ...(offset ? [[`offset = [${offset.join(", ")}]`, ...MARGINS] satisfies Line] : []),
    ...entries(NUMBERS, Number),
    ...entries(SWITCHES, String),
    [""],
    ["[pins]"],
    ...entries(PINS, pin),
    [`buttons = [${buttons.map(pin).join(", ")}]`, "buttons"],
  ];
}

/** Anything but a number is quoted, so that no text can add a key of its own. */
function pin(text: string): string {
  return WHOLE.test(text) ? String(Number(text)) : JSON.stringify(text);
}

function read(lines: Line[]): Described {
  const text = lines.map(([line]) => `${line}\n`).join("");
  try {
    return { text, board: new Board(text) };
  } catch (error) {
    const [, line, cause = ""] = /^(?:line (\d+): )?(.*)/is.exec(plainly(error)) ?? [];
    // A complaint about a key that is missing has no line, but names it.
    const named = [...cause.matchAll(/`(\w+)`/g)].map(([, name = ""]) => name);
    const fields = line ? (lines[Number(line) - 1]?.slice(1) ?? []) : named;
    throw new FieldError(capitalised(cause.replaceAll("`", "").replace(/\[(\d+), (\d+)]/g, "$1 × $2")), fields);
  }
}
