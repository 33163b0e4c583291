import { type AgentHook, closeHooks } from "../agent/hook.js";
import type { MonitorHook } from "../monitor/monitor-hook.js";
import { truthPathFor } from "../recording/truth.js";
import type { CheckedOptions } from "./options.js";

/** The hooks of one agent. */
export interface OpenHooks {
  readonly all: AgentHook[];
  monitor?: MonitorHook;
  inspectorUrl?: string;
}

/** Loads and opens the hooks that the options ask for, and no others. If one fails, the rest are closed again. */
export async function openHooks(options: CheckedOptions): Promise<OpenHooks> {
  const { teamName, robotType, field, host, timeoutMs, signal, monitor, record, inspect } = options;
  const hooks: OpenHooks = { all: [] };
  try {
    if (record !== undefined) {
      const { Recorder } = await import("../recording/recorder.js");
      hooks.all.push(await Recorder.create(record, { teamName, robotType, field: field.dimensions }));
    }
    if (monitor) {
      const { MonitorHook } = await import("../monitor/monitor-hook.js");
      hooks.monitor = await MonitorHook.open({ host: monitor.host ?? host, port: monitor.port, timeoutMs, signal });
      hooks.all.push(hooks.monitor);
    }
    if (record !== undefined && hooks.monitor) {
      const { openTruthRecorder } = await import("../monitor/truth-recorder.js");
      hooks.all.push(await openTruthRecorder(truthPathFor(record), hooks.monitor));
    }
    if (inspect) {
      const { openInspectorHook } = await import("../inspector/inspector-hook.js");
      const inspector = await openInspectorHook({
        port: inspect.port,
        teamName,
        robotType,
        field,
        monitor: hooks.monitor?.monitor,
      });
      hooks.all.push(inspector);
      hooks.inspectorUrl = inspector.url;
    }
    return hooks;
  } catch (error) {
    await Promise.allSettled([closeHooks(hooks.all, false)]);
    throw error;
  }
}
