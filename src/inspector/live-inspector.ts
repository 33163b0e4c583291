import type { Plugin } from "../agent/plugin.js";
import type { Field } from "../soccer/field.js";
import type { RobotType } from "../soccer/robot.js";
import { captureFrame, History } from "./history.js";
import { LiveTruth } from "./live-truth.js";
import { serveInspector } from "./server.js";

/** Two minutes of play. Real messages take half of the bytes. */
const LIVE_HISTORY = { mostFrames: 6000, mostBytes: 32 * 1024 * 1024 };

/**
 * Serves the inspector for a live agent. A cycle only stores its message and estimates; all else waits for a browser
 * to ask. Port 0 takes a free one. If the agent has a monitor, the page also shows the truth.
 */
export async function openLiveInspector(
  port: number,
  player: { teamName: string; robotType: RobotType; field: Field },
): Promise<{ url: string; plugin: Plugin; discard(): Promise<void> }> {
  const history = new History(player, LIVE_HISTORY);
  const server = await serveInspector(history, port);
  const plugin: Plugin = ({ monitor }) => {
    const truth = monitor && new LiveTruth(history, monitor);
    return {
      name: "inspector",
      wantsDebug: true,
      onPercept({ message, data, world }) {
        // A copy, because the message is a view that would keep its whole socket buffer alive.
        history.add(captureFrame(Buffer.from(message), data, world), world);
        truth?.take(data);
      },
      close() {
        truth?.close();
        return server.close();
      },
    };
  };
  return { url: server.url, plugin, discard: () => server.close() };
}
