// The plan of an OpenStreetMap file, with a circle round the part that is imported. It is drawn in metres.
import { fill, find, say } from "../dom.ts";
import type { Store } from "../state/store.ts";
import type { Crop, Survey } from "../workers/surveyor.ts";
import { takeFile } from "./towns.ts";

/** An arrow key moves the circle by this share of its radius. */
const KEY_STEP = 0.2;
/** The import waits this long for another arrow key. */
const KEY_PAUSE_MILLIS = 500;
const ARROWS: Record<string, [east: number, north: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function setUpPlan(store: Store): void {
  const plan = find("plan", SVGSVGElement);
  const radius = find("radius", HTMLInputElement);
  const side = find("side", HTMLSelectElement);
  const home = find("home", HTMLInputElement);
  /** Where the circle is being taken, before the town follows it. */
  let moving: Crop | undefined;
  let drawn: File | undefined;
  let timer: number | undefined;

  function draw(): void {
    const { survey } = store.state;
    find("crop", HTMLElement).hidden = !survey;
    if (!survey) return;
    if (survey.file !== drawn) drawStreets(plan, survey);
    drawn = survey.file;
    const crop = moving ?? survey.crop;
    find("circle", SVGGElement).setAttribute(
      "transform",
      `translate(${crop.east} ${-crop.north}) scale(${crop.radius})`,
    );
    Object.assign(radius, { min: survey.radii[0], max: survey.radii[1], value: crop.radius });
    say("radius-text", `${crop.radius} m`);
    fill(side, crop.keep ?? "");
    home.checked = crop.isHome ?? false;
  }

  function move(change: Partial<Crop>): void {
    const crop = moving ?? store.state.survey?.crop;
    if (crop) moving = { ...crop, ...change };
    draw();
  }

  /** The circle goes back if there is no town to be made there. */
  async function settle(): Promise<void> {
    const [{ survey }, crop] = [store.state, moving];
    if (!survey || !crop) return;
    await takeFile(store, survey.file, { ...survey, crop });
    if (moving === crop) moving = undefined;
    draw();
  }

  const follow = ({ clientX, clientY }: PointerEvent): void => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plan.getScreenCTM()?.inverse());
    move({ east: x, north: -y });
  };
  plan.onpointerdown = (event) => {
    plan.setPointerCapture(event.pointerId);
    follow(event);
  };
  plan.onpointermove = (event) => plan.hasPointerCapture(event.pointerId) && follow(event);
  plan.onlostpointercapture = settle;
  plan.onkeydown = (event) => {
    const [arrow, crop] = [ARROWS[event.key], moving ?? store.state.survey?.crop];
    if (!arrow || !crop) return;
    event.preventDefault();
    const step = crop.radius * KEY_STEP;
    move({ east: crop.east + arrow[0] * step, north: crop.north + arrow[1] * step });
    clearTimeout(timer);
    timer = window.setTimeout(settle, KEY_PAUSE_MILLIS);
  };
  radius.oninput = () => move({ radius: radius.valueAsNumber });
  radius.onchange = settle;
  side.onchange = () => {
    move({ keep: side.value || undefined });
    void settle();
  };
  home.onchange = () => {
    move({ isHome: home.checked });
    void settle();
  };
  store.watch(draw);
}

/** The view takes in every street, and the first circle. */
function drawStreets(plan: SVGSVGElement, { plan: points, crop }: Survey): void {
  let [left, top, right, bottom] = [-crop.radius, -crop.radius, crop.radius, crop.radius];
  let path = "";
  for (let index = 0; index < points.length; index += 2) {
    const [x, y] = [Math.round(points[index] ?? NaN), -Math.round(points[index + 1] ?? NaN)];
    if (Number.isNaN(x)) continue;
    path += `${Number.isFinite(points[index - 1]) ? "L" : "M"}${x} ${y}`;
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  find("streets", SVGPathElement).setAttribute("d", path);
  plan.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
}
