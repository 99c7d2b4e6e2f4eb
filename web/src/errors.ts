// Errors in words for the visitor.

/** A file of the site that could not be fetched. */
export class Unreachable extends Error {
  constructor(what: string) {
    super(`${what} could not be fetched. Check your connection, and try again.`);
  }
}

/** How browsers and parsers put things, and how a person would. */
const REWORDINGS: [RegExp, string][] = [
  [/invalid type: \w+( point)? [`"](.*)[`"], expected /i, "found $2 where there should be "],
  [/invalid type: sequence, expected /i, "found a list where there should be "],
  [/invalid type: map, expected /i, "found a table where there should be "],
  [/should be a sequence/, "should be a list"],
  [/should be a boolean/, "should be true or false"],
  [/should be a string/, "should be text in quotes"],
  [/missing field (`\w+`)/, "$1 is missing"],
  [/unknown field (`.*?`), expected/, "there is no key called $1: use"],
  [/^Failed to execute '\w+' on '\w+': /, ""],
];

export function plainly(error: unknown): string {
  if (error instanceof Error && error.name === "RuntimeError") return "The engine ran out of memory, or met a fault.";
  const message = error instanceof Error ? error.message : String(error);
  return capitalised(REWORDINGS.reduce((text, [found, plain]) => text.replace(found, plain), message));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
