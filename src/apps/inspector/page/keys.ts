import { byId, fillTerms } from "./dom.js";

/** One row of the keyboard help. `run` gets the place of the pressed key in `keys`. */
export interface Shortcut {
  /** As `KeyboardEvent.key`, letters in lower case. */
  keys: string[];
  shown: string;
  help: string;
  run(which: number, event: KeyboardEvent): void;
}

/** Binds the shortcuts, and lists them in the help. */
export function bindKeys(shortcuts: readonly Shortcut[]): void {
  fillTerms(
    byId("keys"),
    shortcuts.map(({ shown, help }) => [shown, help]),
  );
  // A clicked control would keep the focus, and take the space bar and the arrows for itself. It gives it up before
  // it acts, or else a dialog that it opens would hand the focus back.
  addEventListener("click", ({ target, detail }) => detail > 0 && (target as Element).closest("button")?.blur(), true);
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const owners = `select, input[type=number]${key === " " ? ", button" : ""}`;
    const isTaken = (event.target as Element).matches(owners) || document.querySelector("dialog[open]");
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    shortcut.run(shortcut.keys.indexOf(key), event);
  });
}
