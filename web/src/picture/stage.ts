// Shows what the state calls for: the journey across the window, or a board on its desk.
import type { Remote } from "comlink";
import { sampleRate } from "#wasm/watch.js";
import { find, say } from "../dom.ts";
import { plainly } from "../errors.ts";
import { inForce, isInATown, journeyOptions, valuesOf, withPairs, withValues } from "../state/choices.ts";
import { type Build, kitOf } from "../state/kit.ts";
import { type State, type Store, showsABoard } from "../state/store.ts";
import type { Painter, Recipe } from "../workers/painter.ts";
import { Keypad } from "./keypad.ts";
import { Projector } from "./projector.ts";
import { Speaker } from "./speaker.ts";

/** The share of the desk's width and height that a board's screen may fill. */
const ROOM_FOR_A_BOARD = [0.86, 0.67] as const;
/** Each frame is blended into the last by this much, so that the glow on the wall does not flicker. */
const GLOW_BLEND = 0.06;

/** The build that is previewed. While a board has a fault, there is none. */
function previewed(state: State): Build | undefined {
  return showsABoard(state) ? kitOf(state).build : undefined;
}

function recipeFor(state: State): Recipe {
  const { options, town } = state.choices;
  const build = previewed(state);
  if (!build) return { options: journeyOptions(options), map: town?.bytes };
  // An image with no seed picks its own, so the page's is as good as any.
  const seeded = withValues(build.options, "seed", ...valuesOf(options, "seed"));
  return { options: seeded, map: build.portion?.bytes, board: build.text };
}

/** Why the preview makes no sound, if it makes none. */
function silence({ board, options }: Build): string | undefined {
  if (!board.hasSpeaker) return "It is silent, since this board has no speaker.";
  return inForce(options, "volume") === "off" ? "It is silent, since its Sound setting is off." : undefined;
}

export function visibleCanvas(): HTMLCanvasElement {
  return find(document.body.classList.contains("on-a-board") ? "panel" : "road", HTMLCanvasElement);
}

/** The promise is kept at the first frame. */
export function setUpStage(store: Store, painter: Remote<Painter>): Promise<void> {
  const [road, panel] = [find("road", HTMLCanvasElement), find("panel", HTMLCanvasElement)];
  const desk = find("desk", HTMLElement);
  const keypad = new Keypad(() => store.state.paused && store.set({ paused: false }));
  const speaker = new Speaker(sampleRate());
  const listen = (): void => {
    const { audible, paused } = store.state;
    speaker.setPlaying(audible && !paused && !document.hidden && (previewed(store.state)?.board.hasSpeaker ?? true));
  };

  return new Promise((firstFrame) => {
    const projector = new Projector(painter, {
      canvases: { window: road, board: panel },
      inputs: (micros) => ({ buttons: keypad.levels(micros), samples: speaker.samplesWanted() }),
      shown(screen, { sound }) {
        document.body.classList.toggle("on-a-board", screen === "board");
        if (screen === "board") mount(panel, desk, store.state.paused);
        if (sound) speaker.play(sound);
        firstFrame();
      },
      changed: (changes) => store.choose({ options: withPairs(store.state.choices.options, changes) }),
      failed(error) {
        const actions = { "Start again": () => location.reload() };
        store.say("picture", { text: `The picture has stopped. ${plainly(error)}`, isError: true, actions });
        firstFrame();
      },
    });
    new ResizeObserver(() => projector.redraw()).observe(desk);
    document.addEventListener("visibilitychange", listen);

    store.watch((state) => {
      if (!state.messages.picture) projector.play(recipeFor(state));
      projector.setPaused(state.paused);
      listen();
      const build = previewed(state);
      keypad.fit(build?.board.buttons ?? 0);
      desk.classList.toggle("round", build?.board.round ?? false);
      say("caption", build ? captionFor(build, state.audible) : "");
      const shown = ["scene", "view", "place", "weather", "time"].flatMap((name) =>
        valuesOf(state.choices.options, name),
      );
      road.ariaLabel = ["An endless night motorway", ...shown].join(", ");
      say("credit", isInATown(state.choices.options) ? (state.choices.town?.credit ?? "") : "");
    });
  });
}

function captionFor(build: Build, audible: boolean): string {
  const { controller, width, height, chip } = build.board;
  const caption = `${controller}, ${width} × ${height}: the pixels that the ${chip} will send`;
  return [caption, audible && silence(build)].filter(Boolean).join("\n");
}

/** Enlarges the board's screen by a whole number of the display's pixels, and lights the wall behind it. */
function mount(panel: HTMLCanvasElement, desk: HTMLElement, paused: boolean): void {
  const across = (desk.clientWidth * ROOM_FOR_A_BOARD[0]) / panel.width;
  const down = (desk.clientHeight * ROOM_FOR_A_BOARD[1]) / panel.height;
  const fits = Math.min(across, down) * devicePixelRatio;
  panel.style.width = `${(panel.width * (Math.floor(fits) || fits)) / devicePixelRatio}px`;

  const glow = find("glow", HTMLCanvasElement).getContext("2d");
  if (!glow) return;
  glow.globalAlpha = paused ? 1 : GLOW_BLEND;
  glow.drawImage(panel, 0, 0, glow.canvas.width, glow.canvas.height);
}
