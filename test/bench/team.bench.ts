// A playing agent's whole cycle without its socket: parser, world model, radio, gaze, motion and the answer's text.
import { report, timeSideBySide } from "./measure.js";
import { striker } from "./striker.js";

const HALF_CYCLES = 15_000;

for (const server of ["simspark", "mujoco"] as const) {
  const { play, json, cycles } = await striker(server);
  // V8 compiles this much code for about 3 s, which is little of a match but most of the timing.
  for (let played = 0; played < HALF_CYCLES; played += cycles) play();
  const ms = timeSideBySide({ play, json });
  const detail = `${((1000 * ms.play) / cycles).toFixed(0)} µs per cycle`;
  report(`${server}: a cycle with motion, radio and gaze / JSON.parse`, ms.play / ms.json, 6, detail);
}
