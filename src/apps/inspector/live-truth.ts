import type { RobocupMonitor } from "../../monitor/robocup-monitor.js";
import type { SimulationState } from "../../monitor/simulation-state.js";
import { sideOfTeam } from "../../core/soccer/side.js";
import type { History } from "./history.js";
import { attachTruth } from "./kept-frame.js";
import { packTruth } from "./packing.js";

/** A monitor, or an agent's link, which follows it to another server. */
export type FrameSource = Pick<RobocupMonitor, "isClosed" | "addObserver" | "removeObserver">;

/** Gives a live history's frame of the time `now` the monitor's state of the same cycle as its truth. */
export function attachState(history: History, now: number, state: SimulationState): void {
  const { teamName, unum } = history.agent;
  const side = sideOfTeam(state.gameState, teamName) ?? history.agent.side;
  const scene = state.getScene();
  const own = scene.getPlayers().find((player) => player.side === side && player.unum === unum);
  if (state.isStale || !side || !own?.head || !scene.ballLocation) return;
  let index = history.end - 1;
  while (index >= history.first && history.at(index)!.time !== now) index--;
  const frame = history.at(index);
  const others = scene.getPlayers().flatMap((player) => (player === own ? [] : (player.head?.position ?? [])));
  if (frame) attachTruth(frame, packTruth(side, own.head, scene.ballLocation, others));
}
