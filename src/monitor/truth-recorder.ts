import type { AgentHook } from "../agent/hook.js";
import type { Pose } from "../geometry/pose.js";
import { round, roundedTriple } from "../geometry/rounding.js";
import { LogWriter } from "../recording/log-writer.js";
import { type TruthPlayer, type TruthPose, truthKey, type TruthLine } from "../recording/truth.js";
import type { Player } from "./player.js";
import type { RobocupMonitor } from "./robocup-monitor.js";
import type { SimulationState } from "./simulation-state.js";
import { TruthMatcher } from "./link/truth-matcher.js";

/**
 * The agent hook that saves the monitor's frames as truth, each under the `now` of the agent's percept of the same
 * cycle. It creates the file, and leaves `monitor` open.
 */
export async function openTruthRecorder(path: string, monitor: RobocupMonitor): Promise<AgentHook> {
  const writer = await LogWriter.create(path);
  let ownKey: string | undefined;
  const matcher = new TruthMatcher<SimulationState>((now, state) => {
    const line = truthLineOf(now, state, ownKey);
    if (line) writer.writeLine(JSON.stringify(line));
  });
  const observer = (state: SimulationState): void => matcher.addFrame(state.gameState.time ?? NaN, state);
  monitor.addObserver(observer);

  return {
    onArrival({ data: { time, gameState } }) {
      if (gameState?.side && gameState.unum) ownKey = truthKey(gameState.side, gameState.unum);
      if (time !== undefined) matcher.addPercept(time, gameState?.time ?? NaN);
    },
    // The file goes when the recording does, so that a failed connect can be tried again.
    close(hasJoined) {
      monitor.removeObserver(observer);
      matcher.finish();
      return hasJoined ? writer.close() : writer.discard();
    },
  };
}

function truthLineOf(time: number, state: SimulationState, ownKey: string | undefined): TruthLine | undefined {
  const scene = state.getScene();
  if (state.isStale || !scene.ballLocation) return undefined;
  const players: TruthLine["players"] = {};
  for (const player of scene.getPlayers()) {
    if (!player.side || !player.unum) continue;
    const key = truthKey(player.side, player.unum);
    const truth = truthPlayerOf(player, key === ownKey);
    if (truth) players[key] = truth;
  }
  return { time, ball: roundedTriple(scene.ballLocation), players, source: "monitor" };
}

function truthPlayerOf(player: Player, isOwn: boolean): TruthPlayer | undefined {
  const { head, torso } = player;
  if (!head || !torso) return undefined;
  if (!isOwn) return { head: roundedTriple(head.position), heading: round(torso.heading) };
  const [lfoot, rfoot] = [player.getBodyPart("lfoot"), player.getBodyPart("rfoot")];
  return {
    head: pose(head),
    torso: pose(torso),
    lfoot: lfoot && roundedTriple(lfoot.position),
    rfoot: rfoot && roundedTriple(rfoot.position),
  };
}

function pose({ position, orientation: [w, x, y, z] }: Pose): TruthPose {
  return [...roundedTriple(position), round(w), round(x), round(y), round(z)];
}
