// A board's buttons: on the page, and as the keys A, B, X and Y.
import { isShortcut, spaceIsFree } from "../controls/keys.ts";
import { find } from "../dom.ts";

/** A click can fall between two frames. It is held this long, so that the engine does not take it for bounce. */
const SHORTEST_PRESS_MICROS = 60_000;

interface Contact {
  element: HTMLButtonElement;
  down: boolean;
  /** A press that no frame has seen yet. */
  unseen: boolean;
  heldUntil: number;
}

export class Keypad {
  readonly #contacts: Contact[];

  constructor(onPress: () => void) {
    const elements = [...find("buttons", HTMLElement).querySelectorAll("button")];
    this.#contacts = elements.map((element) => ({ element, down: false, unseen: false, heldUntil: 0 }));
    for (const contact of this.#contacts) {
      const { element } = contact;
      const set = (down: boolean): void => {
        contact.unseen ||= down && !contact.down;
        contact.down = down;
        element.classList.toggle("down", down);
        if (down) onPress();
      };
      const answers = (event: KeyboardEvent): boolean =>
        event.key.toUpperCase() === element.textContent ||
        (event.target === element && (event.key === "Enter" || (event.key === " " && !spaceIsFree(event))));

      element.addEventListener("pointerdown", () => set(true));
      for (const name of ["pointerup", "pointerleave", "pointercancel", "blur"]) {
        element.addEventListener(name, () => set(false));
      }
      element.addEventListener("contextmenu", (event) => event.preventDefault());
      // A screen reader sends a click and nothing else.
      element.addEventListener("click", (event) => {
        if (event.detail > 0) return;
        set(true);
        set(false);
      });
      addEventListener("keydown", (event) => {
        if (!answers(event) || !isShortcut(event) || element.offsetParent === null) return;
        event.preventDefault();
        set(true);
      });
      addEventListener("keyup", (event) => answers(event) && set(false));
    }
  }

  /** Shows the first `count` buttons. */
  fit(count: number): void {
    for (const [index, { element }] of this.#contacts.entries()) element.hidden = index >= count;
  }

  /** One bit for each button that is down at this time on the journey. */
  levels(micros: number): number {
    return this.#contacts.reduce((bits, contact, index) => {
      if (contact.unseen) contact.heldUntil = micros + SHORTEST_PRESS_MICROS;
      // Once it is over it is forgotten, since the next journey's clock starts again.
      if (micros >= contact.heldUntil || micros + SHORTEST_PRESS_MICROS < contact.heldUntil) contact.heldUntil = 0;
      contact.unseen = false;
      return bits | (Number(contact.down || contact.heldUntil > 0) << index);
    }, 0);
  }
}
