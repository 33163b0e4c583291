import type { Timeline } from "../protocol.js";
import { NewRun } from "./api.js";
import { byId, fill } from "./dom.js";
import type { Mode } from "./playback.js";

/** Milliseconds between two looks at the server. */
const PAUSE = { live: 60, behindLive: 250, loading: 250, idle: 1000 };

interface Page {
  readonly playback: { readonly canGoLive: boolean; readonly mode: Mode };
  /** Catches up with the server. */
  catchUp(): Promise<Pick<Timeline, "key" | "progress">>;
  /** Takes the moment out of the address, as the page is about to move to another run. */
  leaveRun(): void;
}

/** Keeps a page up with its server, and takes it to the next run on the same port. */
export class Poller {
  #key: string | undefined;
  /** Ends the pause. */
  wake = (): void => {};

  constructor(private readonly page: Page) {}

  async run(): Promise<never> {
    for (;;) {
      let pause = PAUSE.idle;
      const woken = new Promise<void>((resolve) => (this.wake = resolve));
      try {
        // A tab in the background asks for nothing, so it costs a live agent nothing.
        if (!document.hidden) pause = await this.#look();
      } catch (error) {
        if (error instanceof NewRun && this.#key) await this.#follow(error, this.#key).catch(() => {});
        showNotices(undefined, ["The program behind this page has ended. If it failed, its terminal says why."]);
      }
      await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, pause))]);
    }
  }

  /** Returns the pause before the next look. */
  async #look(): Promise<number> {
    const { key, progress } = await this.page.catchUp();
    const { canGoLive, mode } = this.page.playback;
    this.#key = key;
    if (progress !== undefined) return PAUSE.loading;
    return !canGoLive ? PAUSE.idle : mode === "live" ? PAUSE.live : PAUSE.behindLive;
  }

  /** Moves to the new run's page, unless it is another user's. */
  async #follow(run: NewRun, key: string): Promise<void> {
    const path = await run.pathFor(key);
    if (!(await fetch(path)).ok) return;
    this.page.leaveRun();
    await new Promise(() => setTimeout(() => location.replace(path + location.hash), PAUSE.idle / 2));
  }
}

export function showNotices(progress: number | undefined, warnings: string[]): void {
  const loading = byId("loading");
  loading.hidden = progress === undefined;
  loading.querySelector("progress")!.value = progress ?? 1;
  loading.querySelector("span")!.textContent = `Reading: ${Math.floor((progress ?? 1) * 100)} %`;
  fill(byId("warning"), [warnings.join(" ")]).hidden = warnings.length === 0;
}
