import type { BasePlugin } from "../../agent/base-agent.js";
import { CycleMatcher } from "../../monitor/link/cycle-matcher.js";
import type { SimulationStateObserver } from "../../monitor/simulation-state.js";
import { ownersOf } from "../../recording/answer-line.js";
import type { InspectedAgent } from "./answers.js";
import { History } from "./history.js";
import { attachAnswer, captureFrame } from "./kept-frame.js";
import { attachState, type FrameSource } from "./live-truth.js";
import { packEstimates } from "./packing.js";
import { serveInspector } from "./agent-site.js";

/** Two minutes of play. Real messages and their answers take two thirds of the bytes. */
const LIVE_HISTORY = { mostFrames: 6000, mostBytes: 32 * 1024 * 1024 };

/**
 * Serves the inspector for a live agent. A cycle only stores its message, estimates and answer; all else waits for a browser
 * to ask. Port 0 takes a free one. If the agent has a monitor, the page also shows the truth.
 */
export async function openLiveInspector(
  port: number,
  player: InspectedAgent,
  monitor?: FrameSource,
): Promise<{ url: string; plugin: BasePlugin; discard(): Promise<void> }> {
  const history = new History(player, LIVE_HISTORY);
  const server = await serveInspector(history, port);
  const plugin: BasePlugin = ({ world }) => {
    const matcher = monitor && new CycleMatcher((now, state) => attachState(history, now, state));
    const observer: SimulationStateObserver = (state) => matcher?.addState(state);
    history.truthSource = monitor;
    monitor?.addObserver(observer);
    let wasTold = false;
    const stopListening = world.onInput(() => (wasTold = true));
    return {
      name: "inspector",
      wantsDebug: true,
      onPercept({ message, data }) {
        history.add(captureFrame(message, data, world), world);
        wasTold = false;
        matcher?.addPercept(data);
      },
      onAnswer(answer) {
        history.amend((frame) => {
          // An observation by the handler or a later plugin belongs to this cycle, as it does in a recording.
          if (wasTold) frame.content.estimates = packEstimates(world);
          attachAnswer(frame, { ...answer, owners: ownersOf(answer.commands) }, history.traceNames);
        });
      },
      close() {
        stopListening();
        monitor?.removeObserver(observer);
        return server.close();
      },
    };
  };
  return { url: server.url, plugin, discard: () => server.close() };
}
