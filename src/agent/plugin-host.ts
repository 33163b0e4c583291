import { type CommandFrame, USER } from "../effectors/command-frame.js";
import type { PluginHooks } from "./plugin.js";

type HookName = "onArrival" | "onPercept" | "beforeAnswer" | "onAnswer";

/** Calls an agent's plugins in the order in which they were added, each as the owner of what it commands. */
export class PluginHost {
  /** Told when a promise that a hook returned is rejected. */
  onRejection: (error: unknown) => void = () => {};
  readonly #plugins: { readonly hooks: PluginHooks; readonly name: string }[] = [];

  constructor(private readonly frame: CommandFrame) {}

  add(hooks: PluginHooks, defaultName: string): void {
    this.#plugins.push({ hooks, name: hooks.name && hooks.name !== USER ? hooks.name : defaultName });
  }

  call<Name extends HookName>(hook: Name, value: Parameters<NonNullable<PluginHooks[Name]>>[0]): void {
    try {
      for (const { hooks, name } of this.#plugins) {
        this.frame.owner = name;
        const result: unknown = hooks[hook]?.(value as never);
        if (result instanceof Promise) result.catch((error: unknown) => this.onRejection(error));
      }
    } finally {
      this.frame.owner = USER;
    }
  }

  /** Closes every plugin, and then rejects with the first failure, if any. */
  async close(): Promise<void> {
    const outcomes = await Promise.allSettled(this.#plugins.map(async ({ hooks }) => await hooks.close?.()));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
}
