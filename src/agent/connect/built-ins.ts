import type { BasePlugin } from "../base-agent.js";
import type { LiveEstimator } from "../estimator/live-estimator.js";
import type { MonitorLink } from "../../monitor/monitor-link.js";
import type { Radio } from "../radio/types.js";
import { truthPathFor } from "../../recording/truth.js";
import type { CheckedOptions } from "./options.js";

/** A plugin that holds a file or a port from before the agent joins. */
interface Opened {
  readonly plugin: BasePlugin;
  /** Gives that back if the agent never joins. A file is deleted, so that connecting can be tried again. */
  discard?(): unknown;
}

/** The plugins that options switch on, and what the agent shows of them. */
export class BuiltIns {
  link: MonitorLink | undefined;
  estimator: LiveEstimator | undefined;
  radio: Radio | undefined;
  inspectorUrl: string | undefined;
  readonly #opened: Opened[] = [];

  get plugins(): BasePlugin[] {
    return this.#opened.map(({ plugin }) => plugin);
  }

  add<Each extends Opened>(opened: Each): Each {
    this.#opened.push(opened);
    return opened;
  }

  async discard(): Promise<void> {
    await Promise.allSettled(this.#opened.map(async (opened) => await opened.discard?.()));
  }
}

/** Adds the built-in plugins that do no I/O, and so also run in a replay. */
export async function addOwnCode(
  builtIns: BuiltIns,
  { radio, estimator }: Pick<CheckedOptions, "radio" | "estimator">,
): Promise<void> {
  // First, so that every other plugin sees a world with what was heard in it.
  if (radio) {
    const { TeamRadio } = await import("../radio/team-radio.js");
    builtIns.radio = builtIns.add(new TeamRadio(radio));
  }
  if (estimator) {
    const { LiveEstimator } = await import("../estimator/live-estimator.js");
    builtIns.estimator = builtIns.add(new LiveEstimator(estimator));
  }
}

/** Loads and opens what the options ask for, and nothing else. If one fails, the rest are given back. */
export async function openBuiltIns(options: CheckedOptions): Promise<BuiltIns> {
  const { server, teamName, robotType, field, sentPose, host, timeoutMs, signal, monitor, record, inspect } = options;
  const builtIns = new BuiltIns();
  try {
    await addOwnCode(builtIns, options);
    if (record !== undefined) {
      const { openRecorder } = await import("../../recording/recorder.js");
      builtIns.add(await openRecorder(record));
    }
    const { halfSeconds, shootOut } = options;
    // After the recorder, which so keeps them.
    if ((halfSeconds ?? shootOut) !== undefined) {
      builtIns.add({ plugin: ({ world }) => (world.configure({ halfSeconds, shootOut }), { name: "settings" }) });
    }
    if (monitor) {
      const { MonitorLink } = await import("../../monitor/monitor-link.js");
      const address = { server, host: monitor.host ?? host, port: monitor.port };
      const link = (builtIns.link = builtIns.add(await MonitorLink.open({ ...address, timeoutMs, signal })));
      builtIns.add({ plugin: () => ({ onArrival: () => link.monitor.notePercept() }) });
    }
    if (record !== undefined && builtIns.link) {
      const { openTruthRecorder } = await import("../../monitor/truth-recorder.js");
      builtIns.add(await openTruthRecorder(truthPathFor(record), builtIns.link));
    }
    if (inspect) {
      const { openLiveInspector } = await import("../../apps/inspector/live-inspector.js");
      const player = { teamName, robotType, field, sentPose };
      const inspector = await openLiveInspector(inspect.port, player, builtIns.link);
      builtIns.inspectorUrl = builtIns.add(inspector).url;
    }
    return builtIns;
  } catch (error) {
    await builtIns.discard();
    throw error;
  }
}
