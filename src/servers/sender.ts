import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { SArray } from "../core/wire/s-array.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Dialect } from "./dialect.js";
import { adviceFor, dialectOfMonitorFrame } from "./index.js";
import { ReplayRefusal } from "./replay-refusal.js";

/** Throws if the message shows that this is not the port or the server that `dialect` expects at `address`. */
export function checkSender(message: Uint8Array, data: ParsedData, dialect: Dialect, address: string): void {
  if (data.issues.length === 0) return;
  const monitored = dialectOfMonitorFrame(SArray.from(message).lists());
  if (monitored) {
    const advice = `Agents connect to the agent port, which is ${monitored.agentPort} by default.`;
    const other = monitored === dialect ? "" : ` ${adviceFor(monitored)}`;
    throw new PitchsightError("CONNECTION_FAILED", `${address} is a monitor port. ${advice}${other}`);
  }
  const otherServer = data.issues.find(({ kind }) => kind === "other-server");
  if (otherServer) throw new PitchsightError("CONNECTION_FAILED", `${address} sent a percept. ${otherServer.message}`);
  const replayRefusal = ReplayRefusal.from(message);
  if (replayRefusal) throw replayRefusal;
}
