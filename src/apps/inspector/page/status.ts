import { byId, fill } from "./dom.js";

const SHOWN_MS = 4000;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A passing word to the user, such as why a key did nothing. */
export function say(text: string): void {
  const status = fill(byId("status"), [text]);
  status.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (status.hidden = true), SHOWN_MS);
}
