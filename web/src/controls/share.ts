// Sharing the journey as a link.
import { download } from "../dom.ts";
import { writeAddress } from "../state/address.ts";
import type { Choices } from "../state/choices.ts";
import type { Message, Store } from "../state/store.ts";

/** Many chat and mail programs cut a longer link short. */
const LONGEST_LINK = 2000;
const CONFIRMATION_MILLIS = 4000;
export const TOWN_FILE = "town.toml";

function linkTo(choices: Choices): string {
  return new URL(writeAddress(choices), location.href).href;
}

/** Nothing, unless the town makes the link too long to send. */
export function lengthWarning(choices: Choices): string | undefined {
  if ((choices.town?.packed.length ?? 0) === 0) return undefined;
  const { length } = linkTo(choices);
  if (length <= LONGEST_LINK) return undefined;
  return `With this town the link has ${length.toLocaleString("en-GB")} characters, which is too long for most messages. Send the town's file, which can be dropped on this page.`;
}

export function saveTown({ town }: Choices): void {
  if (town) download(TOWN_FILE, town.source.map);
}

export function share(store: Store): void {
  const { choices } = store.state;
  const text = lengthWarning(choices);
  if (!text) return void send(store, linkTo(choices));
  const actions = {
    "Save the town's file": () => saveTown(choices),
    "Share without the town": () => send(store, linkTo({ ...choices, town: undefined })),
    "Share it anyway": () => send(store, linkTo(choices)),
  };
  store.say("notice", { text, actions });
}

async function send(store: Store, url: string): Promise<void> {
  store.say("notice", undefined);
  if (navigator.share) {
    const wasHandled = await navigator.share({ title: document.title, url }).then(
      () => true,
      (error: Error) => error.name === "AbortError",
    );
    if (wasHandled) return;
  }
  try {
    await navigator.clipboard.writeText(url);
    const copied: Message = { text: "The link is copied." };
    store.say("notice", copied);
    setTimeout(() => store.state.messages.notice === copied && store.say("notice", undefined), CONFIRMATION_MILLIS);
  } catch {
    store.say("notice", { text: `The browser would not copy the link. Here it is:\n${url}` });
  }
}
