// The Journey tab. The engine lists the settings and their values, and judges what is typed.
import type { Choices } from "./choices.ts";
import { capitalised, find, icon, make, messageOf, say } from "./dom.ts";
import { type Field, fields } from "./engine.ts";

/** Where a value's own name says too little. */
const LABELS: Record<string, string> = {
  clock: "Real time",
  dark: "Never day",
  rush: "Rush hour",
};

export function setUpJourneyForm(choices: Choices): void {
  const journey = fields().filter((field) => field.isForTheJourney);
  find("sign-form", HTMLElement).before(...journey.map((field) => (field.isSwitch ? toggle : chips)(field, choices)));
  setUpSigns(choices);
  setUpSeed(choices);
}

function toggle({ name, label, help, usual }: Field, choices: Choices): HTMLElement {
  const box = make("input", { type: "checkbox", name });
  box.onchange = () => choices.set(name, ...[box.checked ? "on" : "off"].filter((value) => value !== usual));
  choices.addEventListener("change", () => {
    box.checked = (choices.get(name) ?? usual) === "on";
  });
  return make("label", { className: "switch" }, box, `${label}: ${help.toLowerCase()}`);
}

function chips({ name, label, help, values, usual }: Field, choices: Choices): HTMLElement {
  const group = make("fieldset", { className: "chips", name }, make("legend", { title: help }, label));
  for (const value of values.toSorted((a, b) => Number(b === usual) - Number(a === usual))) {
    const radio = make("input", { type: "radio", name, value });
    radio.onchange = () => choices.set(name, value);
    choices.addEventListener("change", () => {
      radio.checked = value === (choices.get(name) ?? usual);
    });
    group.append(make("label", {}, radio, LABELS[value] ?? capitalised(value)));
  }
  return group;
}

/** Makes a change, and shows the reason beside its field if it is refused. What was typed stays there. */
function attempt(field: HTMLInputElement, change: () => void): void {
  let fault = "";
  try {
    change();
  } catch (error) {
    fault = messageOf(error);
  }
  say(`${field.id}-error`, fault);
  field.ariaInvalid = String(fault !== "");
}

function setUpSigns(choices: Choices): void {
  const field = find("sign", HTMLInputElement);
  find("sign-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    attempt(field, () => {
      choices.set("sign", ...choices.all("sign"), field.value);
      field.value = "";
    });
  };
  choices.addEventListener("change", () => {
    const signs = choices.all("sign");
    const items = signs.map((text, index) => {
      const remove = make("button", { type: "button", className: "plain", ariaLabel: `Remove ${text}` }, icon("close"));
      remove.onclick = () => {
        choices.set("sign", ...signs.toSpliced(index, 1));
        field.focus();
      };
      return make("li", {}, text, remove);
    });
    find("signs", HTMLElement).replaceChildren(...items);
  });
}

function setUpSeed(choices: Choices): void {
  const field = find("seed", HTMLInputElement);
  field.onchange = () =>
    attempt(field, () => {
      choices.set("seed", field.value.trim());
      choices.set("shuffle");
    });
  find("seed-form", HTMLFormElement).onsubmit = (event) => event.preventDefault();
  find("new-seed", HTMLElement).onclick = () => attempt(field, () => choices.newSeed());
  choices.addEventListener("change", () => {
    field.value = choices.get("seed") ?? "";
  });
}
