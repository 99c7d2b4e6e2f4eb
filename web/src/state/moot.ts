// Choices that cannot show, and why. They stay chosen, since another scene or board may have a use for them.
import { type Board, isOled } from "#wasm/boards.js";
import { capitalised } from "../errors.ts";
import { type Choices, fieldNamed, inForce, isInATown, valuesOf } from "./choices.ts";
import type { Contents, Town } from "./town.ts";

/** By the option's name, or `town`. */
export type Reasons = Map<string, string>;

/** The options that each scene has no use for. A test holds these to the simulator's notes. */
const IGNORED: Record<string, string[]> = {
  drive: ["reckless", "town"],
  overhead: ["view", "reckless", "sign", "destination", "town"],
  classic: ["view", "reckless", "weather", "time", "traffic", "place", "sign", "destination", "notices", "town"],
  town: ["view", "place", "sign", "destination", "notices"],
  street: ["place", "destination", "notices"],
  city: ["view", "reckless", "place", "sign", "destination", "notices", "town"],
};
/** Those that have no effect wherever another has none. */
const ALIKE: Record<string, string[]> = { sign: ["sign-on"], time: ["date", "zone", "where"] };
/** The views that do not face the gantries, and those that stand outside the car. */
const WITHOUT_SIGNS = ["side", "rear", "trails", "telephoto", "bokeh"];
const FROM_OUTSIDE = ["trails", "telephoto"];
const QUIET_HOURS = ["quiet-brightness", "quiet-from", "quiet-until"];

/** A rule: if it holds, these options are moot for this reason. */
type Rule = [holds: boolean | undefined, names: string[], reason: string];

/** With a `board`, it is of that board's image, and otherwise of the window. */
export function mootChoices(choices: Choices, board?: Board): Reasons {
  const reasons: Reasons = new Map();
  const rules = [...journeyRules(choices), ...(board ? boardRules(choices, board) : windowRules(choices))];
  for (const [holds, names, reason] of rules) {
    for (const name of names) if (holds && isChosen(choices, name) && !reasons.has(name)) reasons.set(name, reason);
  }
  return reasons;
}

function isChosen({ options, town }: Choices, name: string): boolean {
  if (name === "town") return town !== undefined;
  const values = valuesOf(options, name);
  // The usual side is as moot as the other, in a town that fixes it.
  return values.some((value) => name === "keep" || value !== fieldNamed(name)?.usual);
}

function journeyRules({ options, town }: Choices): Rule[] {
  const value = (name: string): string => inForce(options, name) ?? "";
  const [scene, view] = [value("scene"), value("view")];
  const inATunnel = scene === "drive" && value("place") === "tunnel";
  const sideIsFixed = isInATown(options) && town?.keep !== undefined && town.keep !== value("keep");
  return [
    [
      true,
      (IGNORED[scene] ?? []).flatMap((name) => [name, ...(ALIKE[name] ?? [])]),
      `This does not show in the ${capitalised(scene)} scene.`,
    ],
    [
      WITHOUT_SIGNS.includes(view),
      ["sign", "destination"],
      `The signs cannot be read in the ${capitalised(view)} view.`,
    ],
    [scene === "street" && FROM_OUTSIDE.includes(view), ["view"], "A street is seen only from inside the car."],
    [inATunnel, ["weather"], "No weather reaches the inside of a tunnel."],
    [inATunnel, ["time"], "The sky cannot be seen from inside a tunnel."],
    [sideIsFixed, ["keep"], `Your town's map fixes the side, so its traffic keeps ${town?.keep}.`],
    [value("sound") === "road", ["mood"], "Only the road is being listened to."],
    [value("calm") === "on", ["reckless"], "Calm mode has no crashes."],
  ];
}

function windowRules({ options }: Choices): Rule[] {
  const clock = inForce(options, "clock");
  const isOverruled = clock !== undefined && inForce(options, "time") === "clock";
  return [[isOverruled, ["time"], `The day starts at ${clock}, as was chosen, and not at the real time.`]];
}

function boardRules({ options }: Choices, board: Board): Rule[] {
  const value = (name: string): string => inForce(options, name) ?? "";
  const hasNoButton = board.buttons === 0;
  const followsTheClock = value("time") === "clock";
  const noClock = "This needs the time, and this board has no button, so its clock can be set only over USB.";
  return [
    [true, ["clock"], "A board cannot know when it will be switched on, so its image has no time of day."],
    [true, ["date"], "A board cannot know when it will be switched on, so its image has no date."],
    [true, ["detail"], "A board draws all that it has time for."],
    [hasNoButton, ["sleep"], "This board has no button to wake it, so it would stay dark until it is unplugged."],
    [hasNoButton, ["hints"], "This board has no buttons to explain."],
    [hasNoButton, ["quiet", ...QUIET_HOURS, "trim", ...(followsTheClock ? ["time"] : [])], noClock],
    [followsTheClock, ["time"], "A board's sky follows the real day only once its clock is set, by USB or menu."],
    [!board.hasSpeaker, ["volume", "sound", "mood"], "This board has no speaker."],
    [value("volume") === "off", ["sound", "mood"], "The board's Sound setting is off, so nothing is heard."],
    [!board.canDim, ["brightness", "quiet-brightness"], "This display has no backlight pin, so it cannot be dimmed."],
    [isOled(board.controller), ["swap-colours"], "This display has only one colour."],
    [value("quiet") === "off", QUIET_HOURS, "Quiet hours are off."],
    [value("quiet-from") === value("quiet-until"), ["quiet"], "They end as they begin, so there are none."],
  ];
}

/** What `board` has no room for of `town`, as a sentence; or nothing if it has it all. */
export function leftOutOf(town: Town, board: Board): string | undefined {
  const portion = town.portions[board.chip];
  if (!portion) return `The ${board.chip} has room for no part of this town, so it has its built-in ones.`;
  const kinds: [keyof Omit<Contents, "bytes">, string][] = [
    ["roads", "roads"],
    ["buildings", "buildings"],
    ["otherAreas", "other areas"],
  ];
  const losses = kinds
    .filter(([kind]) => portion[kind] < town[kind])
    .map(([kind, noun]) => `${town[kind] - portion[kind]} of ${town[kind]} ${noun}`);
  if (losses.length === 0) return undefined;
  return `The ${board.chip} has no room for it all, so from the edges it leaves out ${new Intl.ListFormat("en-GB").format(losses)}.`;
}
