import type { BasePlugin } from "../agent/base-agent.js";
import type { PluginHooks } from "../agent/plugin.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import { round, roundedPose, roundedTriple } from "../core/geometry/rounding.js";
import { LogWriter } from "../recording/log-writer.js";
import { type TruthPlayer, truthKey, type TruthLine } from "../recording/truth.js";
import type { Player } from "./player.js";
import type { MonitorLink } from "./monitor-link.js";
import type { SimulationState } from "./simulation-state.js";
import { CycleMatcher } from "./link/cycle-matcher.js";

/** When the server stops, both connections end, the monitor's perhaps a few cycles sooner. That loses no truth. */
const PERCEPTS_AFTER_DROP = 25;

type Link = Pick<MonitorLink, "monitor" | "player" | "hasSwappedSides">;

/**
 * Gives the plugin that saves the monitor's frames as truth, each under the `now` of the agent's percept of the same
 * cycle. It creates the file, and leaves the monitor open. If the monitor drops while the agent plays on, the last line
 * says so, and `close` rejects. It does not follow to a new server, whose clock would repeat the file's times.
 */
export async function openTruthRecorder(
  path: string,
  link: Link,
): Promise<{ plugin: BasePlugin; discard(): Promise<void> }> {
  const { monitor } = link;
  const writer = await LogWriter.create(path);
  // A state is matched later than it arrives, when the link may have changed.
  const linkAt = new WeakMap<SimulationState, Omit<Link, "monitor">>();
  /** Held back until the next, because it may have to say that it is the last. */
  let lastLine: TruthLine | undefined;
  const writeLastLine = (more?: Partial<TruthLine>): void => {
    if (lastLine) writer.writeLine(JSON.stringify({ ...lastLine, ...more }));
    lastLine = undefined;
  };
  const matcher = new CycleMatcher((now, state) => {
    const line = truthLineOf(now, state, linkAt.get(state)!);
    if (!line) return;
    writeLastLine();
    lastLine = line;
  });
  const observer = (state: SimulationState): void => {
    linkAt.set(state, { player: link.player, hasSwappedSides: link.hasSwappedSides });
    matcher.addState(state);
  };
  monitor.addObserver(observer);
  let perceptsAfterDrop = 0;

  const hooks: PluginHooks = {
    name: "truth recorder",
    onArrival({ data }) {
      matcher.addPercept(data);
      if (!monitor.isClosed || ++perceptsAfterDrop !== PERCEPTS_AFTER_DROP) return;
      matcher.finish();
      writeLastLine({ endsEarly: true });
    },
    async close() {
      monitor.removeObserver(observer);
      matcher.finish();
      writeLastLine();
      await writer.close();
      if (perceptsAfterDrop >= PERCEPTS_AFTER_DROP) throw endsEarly(path, perceptsAfterDrop);
    },
  };
  return {
    plugin: () => hooks,
    discard() {
      monitor.removeObserver(observer);
      return writer.discard();
    },
  };
}

function endsEarly(path: string, cycles: number): PitchsightError {
  const cause = `the monitor connection dropped, and the agent played on for ${cycles} cycles`;
  return new PitchsightError("MONITOR_CLOSED", `${printable(path)} ends early: ${cause}. The recording is whole.`);
}

function truthLineOf(time: number, state: SimulationState, own: Omit<Link, "monitor">): TruthLine | undefined {
  const scene = state.getScene();
  if (state.isStale || !scene.ballLocation) return undefined;
  const players: TruthLine["players"] = {};
  for (const player of scene.getPlayers()) {
    const truth = truthPlayerOf(player, player === own.player);
    if (truth && player.side && player.unum !== undefined) players[truthKey(player.side, player.unum)] = truth;
  }
  const sidesSwapped = own.hasSwappedSides || undefined;
  return { time, ball: roundedTriple(scene.ballLocation), players, source: "monitor", sidesSwapped };
}

function truthPlayerOf(player: Player, isOwn: boolean): TruthPlayer | undefined {
  const { head, torso } = player;
  if (!head || !torso) return undefined;
  if (!isOwn) return { head: roundedTriple(head.position), heading: round(torso.heading) };
  const [lfoot, rfoot] = [player.getBodyPart("lfoot"), player.getBodyPart("rfoot")];
  return {
    head: roundedPose(head),
    torso: roundedPose(torso),
    lfoot: lfoot && roundedTriple(lfoot.position),
    rfoot: rfoot && roundedTriple(rfoot.position),
  };
}
