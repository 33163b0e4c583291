import { AsyncLocalStorage } from "node:async_hooks";
import { type CommandFrame, USER } from "./commands/command-frame.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import type { PluginHooks } from "./plugin.js";
import { onAbort } from "../core/wait-limits.js";

/** The default name of the SDK's own plugins. They save data and keep their own limits, so their `close` has none. */
export const BUILT_IN = "built-in";
/** How long the `close` of a user's plugin may take, and how much longer once the signal has fired. */
const CLOSE_PATIENCE_MS = { usual: 10_000, aborted: 1000 };

interface Hosted {
  readonly hooks: PluginHooks;
  readonly name: string;
  readonly isBuiltIn: boolean;
}

type HookName = "onArrival" | "onPercept" | "beforeAnswer" | "onAnswer";

/** Calls an agent's plugins in the order in which they were added, each as the owner of what it commands. */
export class PluginHost {
  /** Told when a promise that a hook returned is rejected. */
  onRejection: (error: unknown) => void = () => {};
  readonly #plugins: Hosted[] = [];
  readonly #insideClose = new AsyncLocalStorage<true>();

  constructor(private readonly frame: CommandFrame) {}

  add(hooks: PluginHooks, defaultName: string): void {
    const name = hooks.name && hooks.name !== USER ? hooks.name : defaultName;
    this.#plugins.push({ hooks, name, isBuiltIn: defaultName === BUILT_IN });
  }

  call<Name extends HookName>(hook: Name, value: Parameters<NonNullable<PluginHooks[Name]>>[0]): void {
    try {
      for (const { hooks, name } of this.#plugins) {
        this.frame.owner = name;
        const result = hooks[hook]?.(value as never) as Partial<PromiseLike<unknown>> | undefined;
        if (typeof result?.then === "function") result.then(undefined, (error: unknown) => this.onRejection(error));
      }
    } finally {
      this.frame.owner = USER;
    }
  }

  /** Whether the caller was reached from a plugin's `close`, and so must not wait for that. */
  get isInsideClose(): boolean {
    return this.#insideClose.getStore() ?? false;
  }

  /** Closes every plugin, and then rejects with the first failure, if any. */
  async close(signal?: AbortSignal): Promise<void> {
    if (this.isInsideClose) return;
    const outcomes = await Promise.allSettled(
      this.#plugins.map(async ({ hooks, name, isBuiltIn }) => {
        const closed = this.#insideClose.run(true, () => hooks.close?.());
        await (isBuiltIn ? closed : withinPatience(closed, name, signal));
      }),
    );
    this.#insideClose.disable();
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
}

function withinPatience(closed: unknown, name: string, signal: AbortSignal | undefined): Promise<unknown> {
  let timer: NodeJS.Timeout;
  let stopListening: () => void;
  return new Promise((resolve, reject) => {
    const message = `The close() of ${quote(name)} did not finish within ${CLOSE_PATIENCE_MS.usual / 1000} s.`;
    timer = setTimeout(() => reject(new PitchsightError("WAIT_TIMEOUT", message)), CLOSE_PATIENCE_MS.usual);
    stopListening = onAbort(signal, () => {
      clearTimeout(timer);
      timer = setTimeout(resolve, CLOSE_PATIENCE_MS.aborted);
    });
    Promise.resolve(closed).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    stopListening();
  });
}
