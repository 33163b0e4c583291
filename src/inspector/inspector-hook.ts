import type { AgentHook } from "../agent/hook.js";
import type { RobocupMonitor } from "../monitor/robocup-monitor.js";
import type { Field } from "../soccer/field.js";
import type { RobotType } from "../soccer/robot.js";
import { captureFrame, History } from "./history.js";
import { LiveTruth } from "./live-truth.js";
import { serveInspector } from "./server.js";

/** Two minutes of play. Real messages take half of the bytes. */
const LIVE_HISTORY = { mostFrames: 6000, mostBytes: 32 * 1024 * 1024 };

/**
 * Serves the inspector for a live agent. A cycle only stores its message and estimates; all else waits for a browser
 * to ask. Port 0 takes a free one. With a `monitor`, which stays open, the page also shows the truth.
 */
export async function openInspectorHook(options: {
  port: number;
  teamName: string;
  robotType: RobotType;
  field: Field;
  monitor?: RobocupMonitor;
}): Promise<AgentHook & { readonly url: string }> {
  const { port, teamName, robotType, field, monitor } = options;
  const history = new History({ teamName, robotType, field }, LIVE_HISTORY);
  const server = await serveInspector(history, port);
  const truth = monitor && new LiveTruth(history, monitor);
  return {
    url: server.url,
    onUpdate({ message, data }, world) {
      // A copy, because the message is a view that would keep its whole socket buffer alive.
      history.add(captureFrame(Buffer.from(message), data, world), world);
      truth?.take(data);
    },
    close() {
      truth?.close();
      return server.close();
    },
  };
}
