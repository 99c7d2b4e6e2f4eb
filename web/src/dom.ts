// Small helpers for the document. Text only ever goes in as text, never as markup.

/** The element with this id, which the page is known to have. */
export function find<T extends Element>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function icon(name: string): SVGSVGElement {
  const svg = find("close", HTMLElement).querySelector("svg")?.cloneNode(true) as SVGSVGElement;
  svg.firstElementChild?.setAttribute("href", `#i-${name}`);
  return svg;
}

/** Leaves unchanged text alone, so that a screen reader does not hear it again. Returns whether it changed. */
export function say(target: string | HTMLElement, text: string): boolean {
  const element = typeof target === "string" ? find(target, HTMLElement) : target;
  const isNew = element.textContent !== text;
  if (isNew) element.textContent = text;
  return isNew;
}

/** Leaves an unchanged list alone, so that nothing in it loses the focus. */
export function list(parent: HTMLElement, texts: string[], item: (text: string, index: number) => HTMLElement): void {
  const key = JSON.stringify(texts);
  if (parent.dataset.items === key) return;
  parent.dataset.items = key;
  parent.replaceChildren(...texts.map(item));
}

/** Gives a control its value, but never while it is being typed in. A menu gains a value that it lacks. */
export function fill(control: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (control instanceof HTMLSelectElement) {
    if (![...control.options].some((option) => option.value === value)) control.append(new Option(value));
  } else if (control === document.activeElement) {
    return;
  }
  control.value = value;
}

/** Long enough for a browser to ask where to save it. */
const DOWNLOAD_MILLIS = 60_000;

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLIS);
}
