import { clamp, RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { BodyEstimate } from "../../world/self-estimate.js";
import type { GaitParameters } from "./parameters.js";
import type { Pair, Physique } from "./physique.js";
import type { Deviation } from "./stepper.js";
import { Tilt } from "./tilt.js";

/** What one cycle's command asked for: both ankles from the centre of mass, along the torso's heading, and the left foot's share of the weight. */
interface Plan {
  readonly ankles: Pair<{ x: number; y: number }>;
  readonly leftLoad: number;
}

/** A command first shows in the percept two cycles after the one that it answers. */
const DELAY = 2;
/** Velocities beyond this many m/s come from an impact or a beam. */
const LARGEST_VELOCITY = 1;

/** Measures how far the centre of mass is from the plan that the joints have had time to carry out. */
export class BalanceSense implements Deviation {
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  leftLag = 0.5;
  turnRate = 0.5;
  readonly tilt = new Tilt();

  /** The newest plan first. */
  #plans: Plan[] = [];
  #ankles: Pair<Vector3D<"torso">> | undefined;

  constructor(
    private readonly physique: Physique,
    private readonly parameters: Pick<GaitParameters, "velocityFilter">,
  ) {}

  reset(): void {
    this.x = this.y = this.vx = this.vy = this.leftLag = this.turnRate = 0;
    this.#plans = [];
  }

  /** Notes what this cycle's command asks for. */
  remember(ankles: Plan["ankles"], leftLoad: number): void {
    if (this.#plans.unshift({ ankles, leftLoad }) > DELAY + 1) this.#plans.pop();
  }

  /** The velocity of the centre of mass over one ankle, in m/s along the heading. It needs no earlier percept. */
  velocityOver(leg: number, body: BodyEstimate<"torso">, up: Vector3D<"torso">): Vector3D<never> {
    const { jointAngles, jointSpeeds, parts, angularVelocity } = body;
    const earlier = this.physique.joints.map(
      (joint) => jointAngles[joint]! - (jointSpeeds[joint] ?? 0) * CYCLE_SECONDS,
    );
    const ankle = this.physique.anklesOf(parts)[leg]!;
    const before = this.physique.anklesOf(this.physique.partsAt(earlier))[leg]!;
    const moved = before.minus(ankle).times(1 / CYCLE_SECONDS);
    this.tilt.setFromUp(up);
    return this.tilt.toLevel(moved.plus(ankle.cross(angularVelocity.times(RADIANS_PER_DEGREE))));
  }

  /** Takes a percept that comes `cycles` after the one before. */
  update(body: BodyEstimate<"torso">, up: Vector3D<"torso">, cycles: number): void {
    const before = this.#ankles;
    const ankles = (this.#ankles = this.physique.anklesOf(body.parts));
    this.tilt.setFromUp(up);
    const plan = this.#plans[DELAY - 1];
    const earlier = this.#plans[DELAY];
    if (!plan || !earlier || !before) return;

    const spin = body.angularVelocity.times(RADIANS_PER_DEGREE);
    const turn = (this.turnRate = this.tilt.toLevel(spin).z);
    let [x, y, vx, vy, lag] = [0, 0, 0, 0, 0];
    for (let leg = 0; leg < 2; leg++) {
      const load = leg === 0 ? plan.leftLoad : 1 - plan.leftLoad;
      const ankle = ankles[leg]!;
      const planned = plan.ankles[leg]!;
      const last = earlier.ankles[leg]!;
      const level = this.tilt.toLevel(ankle);
      lag += (leg === 0 ? 1 : -1) * (planned.x - level.x);
      if (load === 0) continue;
      x += load * (planned.x - level.x);
      y += load * (planned.y - level.y);
      // The gyro is far finer than a difference of tilts.
      const moved = ankle.minus(before[leg]!).times(1 / (cycles * CYCLE_SECONDS));
      const velocity = this.tilt.toLevel(moved.plus(spin.cross(ankle)));
      vx += load * ((planned.x - last.x) / CYCLE_SECONDS - turn * planned.y - velocity.x);
      vy += load * ((planned.y - last.y) / CYCLE_SECONDS + turn * planned.x - velocity.y);
    }
    this.x = x;
    this.y = y;
    this.leftLag = lag;
    const { velocityFilter } = this.parameters;
    this.vx += velocityFilter * (clamp(vx, -LARGEST_VELOCITY, LARGEST_VELOCITY) - this.vx);
    this.vy += velocityFilter * (clamp(vy, -LARGEST_VELOCITY, LARGEST_VELOCITY) - this.vy);
  }
}
