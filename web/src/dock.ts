// The controls that float over the picture, and their keys.
import type { Choices } from "./choices.ts";
import { download, find, messageOf, notify } from "./dom.ts";
import { isShortcut } from "./keypad.ts";
import type { Stage } from "./stage.ts";

const IDLE_MILLIS = 4000;

export function setUpDock(stage: Stage, choices: Choices): void {
  const pause = find("pause", HTMLButtonElement);
  const sound = find("sound", HTMLButtonElement);
  const save = find("save", HTMLButtonElement);
  const fullScreen = find("full-screen", HTMLButtonElement);

  pause.onclick = () => stage.setPaused(!stage.paused);
  sound.onclick = () => stage.setAudible(!stage.audible);
  save.onclick = () => stage.canvas.toBlob((png) => png && download(`nightdrive-${choices.get("seed")}.png`, png));
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch((error: unknown) => notify(messageOf(error)));
  };

  stage.addEventListener("change", () => {
    document.body.classList.toggle("paused", stage.paused);
    pause.ariaLabel = stage.paused ? "Play" : "Pause";
    pause.querySelector("use")?.setAttribute("href", stage.paused ? "#i-play" : "#i-pause");
    sound.ariaPressed = String(stage.audible);
    sound.querySelector("use")?.setAttribute("href", stage.audible ? "#i-sound" : "#i-muted");
  });

  const shortcuts: Record<string, HTMLElement> = { " ": pause, m: sound, s: save, f: fullScreen };
  addEventListener("keydown", (event) => {
    // Space belongs to whatever has the focus.
    const taken = event.key === " " && event.target !== document.body;
    if (isShortcut(event) && !taken && !event.repeat) shortcuts[event.key.toLowerCase()]?.click();
  });

  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  reducedMotion.onchange = () => stage.setPaused(reducedMotion.matches);
  stage.setPaused(reducedMotion.matches);
  hideWhenIdle();
}

function hideWhenIdle(): void {
  let timer: number | undefined;
  const wake = (): void => {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = window.setTimeout(() => document.body.classList.add("idle"), IDLE_MILLIS);
  };
  addEventListener("pointermove", (event) => event.pointerType === "mouse" && wake());
  for (const name of ["click", "keydown"]) addEventListener(name, wake);
  wake();
}
