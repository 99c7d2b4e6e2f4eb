// The settings that an image starts with. The engine lists them and their values.
import type { Choices } from "../choices.ts";
import { capitalised, find, make } from "../dom.ts";
import { fields } from "../engine.ts";

export function setUpSettings(choices: Choices): void {
  for (const { name, label, help, values } of fields().filter((field) => !field.isForTheJourney)) {
    const options = values.map((value) => new Option(capitalised(value), value));
    const menu = make("select", { name, title: help }, new Option("Usual", ""), ...options);
    menu.onchange = () => choices.set(name, ...[menu.value].filter(Boolean));
    choices.addEventListener("change", () => {
      menu.value = choices.get(name) ?? "";
    });
    find("settings", HTMLElement).append(make("label", {}, label, menu));
  }
}
