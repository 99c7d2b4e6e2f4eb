// Whose a key is: the page's, or that of the control with the focus.

/** Whether the focus is only where a click left it. */
let pointing = false;
addEventListener("pointerdown", () => {
  pointing = true;
});
addEventListener("keydown", (event) => {
  pointing &&= event.key !== "Tab";
});

/** Only a field that is typed in keeps its letters. A closed menu would jump to the choice that begins with one. */
export function isShortcut(event: KeyboardEvent): boolean {
  const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
  return !typing && !event.ctrlKey && !event.metaKey && !event.altKey;
}

/** Space presses a control that was reached by keyboard, and otherwise pauses. */
export function spaceIsFree(event: KeyboardEvent): boolean {
  return pointing || event.target === document.body;
}
