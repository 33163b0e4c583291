import { clamp } from "../../core/geometry/angles.js";
import type { BallPhysics } from "../../core/soccer/ball-motion.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { BallPath } from "../ball/ball-path.js";

/** In m/s: faster than any kick, and the speed at which a ball counts as there. */
const SPEED = { first: 30, last: 0.1 };
/** Metres: clear of the goals, and between the table's rows. */
const OPEN_GROUND = 1000;
const STEP = 0.05;

const tables = new WeakMap<BallPhysics, Float64Array>();

/** The seconds for which a ball rolls on when it is `metres` from where it stops. */
export function secondsToRest(physics: BallPhysics, metres: number): number {
  const table = tables.get(physics) ?? tabulate(physics);
  const row = clamp(metres / STEP, 0, table.length - 2);
  const below = Math.floor(row);
  return table[below]! + (row - below) * (table[below + 1]! - table[below]!);
}

/** A rolling ball's past does not matter, so one long roll holds all shorter ones. */
function tabulate(physics: BallPhysics): Float64Array {
  const still = { v: 0, w: 0, spinX: 0, spinY: 0, spinZ: 0 };
  const ball = { ...still, x: OPEN_GROUND, y: OPEN_GROUND, z: physics.restingHeight, u: SPEED.first, rolling: 1 };
  const places = [ball.x];
  for (const path = new BallPath(ball, physics); ball.u > SPEED.last; places.push(ball.x)) path.step();
  const left = places.map((x) => ball.x - x).reverse();
  let cycle = 0;
  const table = Float64Array.from({ length: Math.floor(left.at(-1)! / STEP) }, (_, row) => {
    while (left[cycle + 1]! < row * STEP) cycle++;
    return CYCLE_SECONDS * (cycle + (row * STEP - left[cycle]!) / (left[cycle + 1]! - left[cycle]!));
  });
  tables.set(physics, table);
  return table;
}
