import type { EveryCycle, MetricName } from "../report.js";
import { ConsistencyLog } from "./consistency.js";
import { ErrorLog } from "./error-log.js";
import { ShareLog } from "./shares.js";
import { METRIC_NAMES } from "./metrics.js";
import { WorstMoments } from "./worst-moments.js";

const worstOfEach = (): Record<keyof EveryCycle["worst"], WorstMoments> => ({
  headPosition: new WorstMoments(),
  ballPosition: new WorstMoments(),
  playerPosition: new WorstMoments(),
});

/** What the scorers of all recordings of a report add to. */
export class Scores {
  readonly metrics = Object.fromEntries(METRIC_NAMES.map((name) => [name, new ErrorLog(name)])) as Readonly<
    Record<MetricName, ErrorLog>
  >;
  readonly consistency = new ConsistencyLog();
  readonly shares = new ShareLog();
  readonly worstOfAllCycles = worstOfEach();
  readonly worstAtStart = worstOfEach();
  ghostPlayers = 0;
}
