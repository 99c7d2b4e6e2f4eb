// The settings that an image starts with. The engine lists them and their values.
import { settingNames } from "#wasm/workshop.js";
import type { Choices } from "../choices.ts";
import { capitalised, find, make } from "../dom.ts";
import { valuesOf } from "../engine.ts";

const LABELS: Record<string, string> = {
  sleep: "Sleep after",
  quiet: "In quiet hours",
  "quiet-from": "Quiet from (hour)",
  "quiet-until": "Quiet until (hour)",
  hints: "Button hints",
};

export function setUpSettings(choices: Choices): void {
  for (const name of settingNames()) {
    const options = valuesOf(name).map((value) => new Option(capitalised(value), value));
    const menu = make("select", { name }, new Option("Usual", ""), ...options);
    menu.onchange = () => choices.set(name, ...[menu.value].filter(Boolean));
    choices.addEventListener("change", () => {
      menu.value = choices.get(name) ?? "";
    });
    find("settings", HTMLElement).append(make("label", {}, LABELS[name] ?? capitalised(name.replace("-", " ")), menu));
  }
}
