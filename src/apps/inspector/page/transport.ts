// The buttons and keys that both pages have.
import { byId } from "./dom.js";
import { bindKeys, type Shortcut } from "./keys.js";
import { enlarge } from "./panels/layout.js";
import type { Playback } from "./playback.js";
import type { Space } from "./space/space.js";

type Transport = Playback<{ index: number }>;

/** Binds them, and a page's `own` shortcuts. */
export function bindTransport(playback: Transport, space: Space, own: readonly Shortcut[]): void {
  const { reel } = playback;
  const help = (): void => byId<HTMLDialogElement>("help-dialog").showModal();
  byId("previous").onclick = () => playback.step(-1);
  byId("play").onclick = () => playback.toggle();
  byId("next").onclick = () => playback.step(1);
  byId("live").onclick = () => playback.goToEnd();
  byId("help").onclick = help;
  const speed = byId<HTMLSelectElement>("speed");
  speed.onchange = () => {
    playback.speed = Number(speed.value);
    speed.blur();
  };
  bindKeys([
    { keys: [" "], shown: "Space", help: "Play or pause", run: () => playback.toggle() },
    {
      keys: ["ArrowLeft", "ArrowRight"],
      shown: "← →",
      help: `One ${reel.noun} back or on; with Shift, one second`,
      run: (which, { shiftKey }) => playback.step((which ? 1 : -1) * (shiftKey ? Math.round(1 / reel.period) : 1)),
    },
    {
      keys: ["Home", "End"],
      shown: "Home End",
      help: `The first or the last ${reel.noun}; End follows live play`,
      run: (which) => (which ? playback.goToEnd() : playback.goTo(0)),
    },
    ...own,
    { keys: ["v"], shown: "V", help: "The 3D view", run: () => space.toggle() },
    { keys: ["Escape"], shown: "Esc", help: "Restore an enlarged panel", run: () => enlarge(undefined) },
    { keys: ["?"], shown: "?", help: "This help", run: help },
  ]);
}

export function showTransport({ mode, canGoLive }: Transport): void {
  byId("play").textContent = mode === "paused" ? "Play" : "Pause";
  Object.assign(byId("live"), { hidden: !canGoLive, ariaPressed: String(mode === "live") });
}
