// A playing agent's whole cycle without its socket: parser, world model, radio, gaze, motion and the answer's text.
import { report, timeSideBySide } from "./measure.js";
import { striker } from "./striker.js";

for (const server of ["simspark", "mujoco"] as const) {
  const { play, json, cycles } = await striker(server);
  const ms = timeSideBySide({ play: () => play(), json });
  const detail = `${((1000 * ms.play) / cycles).toFixed(0)} µs per cycle`;
  report(`${server}: a cycle with motion, radio and gaze / JSON.parse`, ms.play / ms.json, 6, detail);
}
