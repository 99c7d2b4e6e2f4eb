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

/** Leaves unchanged text alone, so that a screen reader does not hear it again. */
export function say(id: string, text: string): void {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** A message over the picture, until it is dismissed. */
export function notify(text: string): void {
  say("notice-text", text);
}

export function messageOf(error: unknown, leftOut: RegExp = /^/): string {
  return capitalised((error instanceof Error ? error.message : String(error)).replace(leftOut, ""));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
