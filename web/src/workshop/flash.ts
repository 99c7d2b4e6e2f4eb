// The Flash tab: patches the choices into the chip's ready-made image, and gets it to the board.
import type { Choices, Pair } from "../choices.ts";
import { capitalised, download, find, make, messageOf, say } from "../dom.ts";
import { fields } from "../engine.ts";
import { type BoardForm, type ChosenBoard, OWN_STEM } from "./board-form.ts";

const TOWN_FILE = "town.toml";

type Route = "uf2" | "serial" | "espflash" | "dfu";

export function setUpFlash(choices: Choices, boards: BoardForm): void {
  const shuffle = find("shuffle", HTMLInputElement);
  const serial = find("serial", HTMLButtonElement);
  const save = find("download", HTMLButtonElement);
  const progress = find("progress", HTMLProgressElement);

  const map = (): string | undefined => choices.town?.boardMap ?? choices.town?.map;
  // A board cannot know when it will be switched on, so an image has no clock.
  const leftOut = (): string[] => (choices.get("shuffle") ? ["clock", "seed"] : ["clock"]);
  const options = (): Pair[] => choices.options().filter(([name]) => !leftOut().includes(name));

  async function image(): Promise<Uint8Array<ArrayBuffer>> {
    if (boards.fault) throw new Error(`the display's description needs mending first. ${boards.fault}`);
    const board = boards.chosen.checked;
    const template = await fetch(`firmware/${board.chipId}.bin`, { cache: "no-cache" });
    if (!template.ok) throw new Error(`the firmware could not be fetched (status ${template.status})`);
    return board.image(new Uint8Array(await template.arrayBuffer()), options().flat(), map()).slice();
  }

  /** Runs one job at a time, and says how it ended. */
  let busy = false;
  async function attempt(job: () => Promise<string>): Promise<void> {
    if (busy) return;
    busy = true;
    say("flash-error", "");
    say("flash-status", "");
    try {
      say("flash-status", await job());
    } catch (error) {
      say("flash-status", "");
      say("flash-error", messageOf(error));
    }
    progress.hidden = true;
    busy = false;
  }

  save.onclick = () =>
    attempt(async () => {
      download(fileName(boards.chosen), await image());
      return `Saved ${fileName(boards.chosen)}.`;
    });
  serial.onclick = () =>
    attempt(async () => {
      // Asked for first, while the press still counts as permission.
      const port = await navigator.serial.requestPort();
      const [bytes, { flashOverSerial }] = await Promise.all([image(), import("./serial.ts")]);
      say("flash-status", "Flashing. Leave the board plugged in.");
      progress.removeAttribute("value");
      progress.hidden = false;
      await flashOverSerial(port, boards.chosen.checked.chip, bytes, (share) => {
        progress.value = share;
      });
      return "Done. The board is restarting.";
    });
  shuffle.onchange = () => choices.set("shuffle", ...(shuffle.checked ? ["on"] : []));
  find("save-board", HTMLElement).onclick = () => download(`${OWN_STEM}.toml`, boards.chosen.text);
  find("save-town", HTMLElement).onclick = () => download(TOWN_FILE, map() ?? "");

  choices.addEventListener("change", () => {
    const board = boards.chosen;
    const route = routeFor(board);
    shuffle.checked = Boolean(choices.get("shuffle"));
    serial.hidden = route !== "serial";
    save.classList.toggle("primary", serial.hidden);
    say("flash-title", board.checked.title);
    say("download-name", `Download ${fileName(board)}`);
    say("command", command(board, options(), map() !== undefined));
    for (const steps of document.querySelectorAll<HTMLElement>(".steps")) steps.hidden = steps.dataset.route !== route;
    for (const name of document.querySelectorAll(".steps .file")) name.textContent = fileName(board);
    const summary = options().map(([name, value]) => `${capitalised(name)}: ${value}`);
    if (map()) summary.push("Your own town");
    find("summary", HTMLElement).replaceChildren(...summary.map((text) => make("li", {}, text)));
    find("save-board", HTMLElement).hidden = board.name !== OWN_STEM;
    find("save-town", HTMLElement).hidden = !map();
  });
}

function fileName(board: ChosenBoard): string {
  return `${board.name}.${board.checked.extension}`;
}

function routeFor({ checked }: ChosenBoard): Route {
  if (checked.extension === "uf2") return "uf2";
  if (!checked.chip.startsWith("ESP32")) return "dfu";
  return "serial" in navigator ? "serial" : "espflash";
}

/** What gives the same bytes in a checkout, for a POSIX shell. */
function command(board: ChosenBoard, options: Pair[], hasTown: boolean): string {
  const words = ["cargo xtask firmware", board.name === OWN_STEM ? `--board ${OWN_STEM}.toml` : board.name];
  const isSwitch = (name: string): boolean => fields().some((field) => field.isSwitch && field.name === name);
  for (const [name, value] of options) {
    if (isSwitch(name)) words.push(value === "on" ? `--${name}` : `--${name}=${value}`);
    else if (/^\w[\w.:]*$/.test(value)) words.push(`--${name} ${value}`);
    else words.push(`--${name}='${value.replaceAll("'", "'\\''")}'`);
  }
  if (hasTown) words.push(`--map ${TOWN_FILE}`);
  return words.join(" ");
}
