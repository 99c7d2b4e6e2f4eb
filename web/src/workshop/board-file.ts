// Writes the form's fields as a board file. Whether they make sense is for the library that reads it to say.

/** What the form starts with: a common module on a Pico. */
export const EXAMPLE: Record<string, string> = {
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

const PANEL_KEYS = ["chip", "controller", "rotation", "colour_order", "invert", "mirror", "round", "spi_mhz"];
const PIN_KEYS = ["clock", "data", "cs", "dc", "reset", "backlight", "speaker"];

export function boardFile(fieldOf: (name: string) => string): string {
  const field = (name: string): string => fieldOf(name).trim();
  const entries = (keys: string[]): string[] => keys.filter(field).map((key) => `${key} = ${value(field(key))}`);
  const offset = field("left") || field("top") ? [`offset = ${list([field("left") || "0", field("top") || "0"])}`] : [];
  const buttons = field("buttons")
    .split(/[\s,]+/)
    .filter(Boolean);
  return [
    "version = 1",
    ...entries(PANEL_KEYS),
    `size = ${list([field("width"), field("height")])}`,
    ...offset,
    "",
    "[pins]",
    ...entries(PIN_KEYS),
    `buttons = ${list(buttons)}`,
    "",
  ].join("\n");
}

function list(items: string[]): string {
  return `[${items.map(value).join(", ")}]`;
}

/** Anything but a number or a truth value is quoted, so that no text can add a key of its own. */
function value(text: string): string {
  if (/^\d{1,9}(\.\d+)?$/.test(text)) return String(Number(text));
  return text === "true" || text === "false" ? text : JSON.stringify(text);
}
