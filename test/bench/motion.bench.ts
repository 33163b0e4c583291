// What motion adds to a playing agent's cycle: the run-up, the gait, the body's poses and the joints' text.
import { report, timeSideBySide } from "./measure.js";
import { striker } from "./striker.js";

for (const server of ["simspark", "mujoco"] as const) {
  const { play, json, cycles } = await striker(server);
  const ms = timeSideBySide({ moving: () => play(true), still: () => play(false), json });
  const added = ms.moving - ms.still;
  const detail = `${((1000 * added) / cycles).toFixed(0)} µs, ${((100 * added) / ms.moving).toFixed(0)} % of the cycle`;
  // Half of what the whole cycle may take.
  report(`${server}: motion in a cycle with radio and gaze / JSON.parse`, added / ms.json, 3, detail);
}
