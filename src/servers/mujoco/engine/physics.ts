import type { MainModule, MjData, MjModel } from "@mujoco/mujoco";
import { clamp } from "../../../core/geometry/angles.js";
import type { FieldDimensions } from "../../field.js";
import { GRAVITY } from "../../../core/soccer/physics.js";
import { Divergence } from "../../../simulation/divergence.js";
import { STEPS_PER_CYCLE } from "../physics.js";
import { modelText } from "./model.js";
import { FIRST_ANGLE, FIRST_SPEED, SOLIDS, T1 } from "./t1.js";
import { type Body, MOTOR_VALUES, type Robot } from "./world.js";

const MOST_TORQUES = Float64Array.from(T1.links, ({ maxTorque }) => maxTorque);
const JOINTS = T1.links.length;
/** MuJoCo's bodies before the first robot's: the world, two goals and the ball. */
const FIRST_TORSO = 4;
/** Metres from a torso beyond which a ball touches no limb. */
const REACH = 1.2;

/** Live views into WebAssembly memory. */
type Views = Record<"qpos" | "qvel" | "qacc_warmstart" | "qfrc_applied" | "xfrc_applied", Float64Array>;

let loading: Promise<MainModule> | undefined;

/** One copy of MuJoCo serves the process, so it is loaded and optimized once. Its warnings become our errors. */
export function loadMujoco(): Promise<MainModule> {
  const silent = (): void => {};
  return (loading ??= import("@mujoco/mujoco").then(({ default: load }) => load({ print: silent, printErr: silent })));
}

/** A compiled model for a ball and so many robots. It keeps nothing from one cycle to the next. */
export class Physics {
  readonly #model: MjModel;
  readonly #data: MjData;
  readonly #ballShape: number;
  #views: Views | undefined;

  constructor(
    private readonly mujoco: MainModule,
    field: FieldDimensions,
    readonly robotCount: number,
  ) {
    this.#model = mujoco.MjModel.from_xml_string(modelText(field, robotCount));
    this.#data = new mujoco.MjData(this.#model);
    this.#ballShape = this.#model.ngeom - robotCount * SOLIDS.length - 1;
  }

  /** Moves the bodies on by one cycle. If the physics diverges it throws, and leaves them as they were. */
  advance(ball: Body, robots: readonly Robot[]): void {
    const views = this.#liveViews();
    const { qpos, qvel, qacc_warmstart: warmStart } = views;
    const bodies = [ball, ...robots];
    eachBody(bodies, (body, position, speed) => {
      qpos.set(body.qpos, position);
      qvel.set(body.qvel, speed);
      warmStart.set(body.warmStart, speed);
    });

    // MuJoCo's answer to a divergence is to start again from time 0.
    this.#data.time = 1;
    let [sensedPos, sensedVel] = [qpos, qvel];
    for (let step = 1; step <= STEPS_PER_CYCLE; step++) {
      if (step === STEPS_PER_CYCLE) [sensedPos, sensedVel] = [qpos.slice(), qvel.slice()];
      for (let k = 0; k < robots.length; k++) applyForces(robots[k]!, k, views);
      this.mujoco.mj_step(this.#model, this.#data);
    }
    if (this.#data.time < 1) throw new Divergence(robots.toSorted((a, b) => topSpeed(b) - topSpeed(a))[0]?.identity);

    eachBody(bodies, (body, position, speed) => {
      const [positionEnd, speedEnd] = [position + body.qpos.length, speed + body.qvel.length];
      body.qpos.set(qpos.subarray(position, positionEnd));
      body.qvel.set(qvel.subarray(speed, speedEnd));
      body.warmStart.set(warmStart.subarray(speed, speedEnd));
      // The warm start is the last step's acceleration.
      body.sensed = {
        qpos: sensedPos.subarray(position, positionEnd),
        qvel: sensedVel.subarray(speed, speedEnd),
        acceleration: [warmStart[speed]!, warmStart[speed + 1]!, warmStart[speed + 2]! + GRAVITY],
      };
      body.root = body.sensed.qpos;
    });
    robots.forEach((robot, k) => (robot.touching = this.#touching(ball, robot, k)));
  }

  dispose(): void {
    this.#data.delete();
    this.#model.delete();
  }

  /** Any engine's compiling can grow the memory, which empties all views. */
  #liveViews(): Views {
    if (this.#views?.qpos.length) return this.#views;
    const { qpos, qvel, qacc_warmstart, qfrc_applied, xfrc_applied } = this.#data as Views;
    return (this.#views = { qpos, qvel, qacc_warmstart, qfrc_applied, xfrc_applied });
  }

  /** Asks for a few distances, since the list of contacts is copied object by object. */
  #touching({ root: ball }: Body, { root }: Robot, index: number): Robot["touching"] {
    if (Math.abs(ball[0]! - root[0]!) > REACH || Math.abs(ball[1]! - root[1]!) > REACH) return [];
    const first = this.#ballShape + 1 + index * SOLIDS.length;
    const gap = (k: number): number =>
      this.mujoco.mj_geomDistance(this.#model, this.#data, this.#ballShape, first + k, REACH, null);
    return SOLIDS.filter((_, k) => gap(k) <= 0).map(([part]) => part);
  }
}

const topSpeed = ({ qvel }: Body): number => Math.max(...qvel.map(Math.abs));

/** Gives each body with its first index in `qpos` and in `qvel`. */
function eachBody(bodies: readonly Body[], visit: (body: Body, position: number, speed: number) => void): void {
  let [position, speed] = [0, 0];
  for (const body of bodies) {
    visit(body, position, speed);
    position += body.qpos.length;
    speed += body.qvel.length;
  }
}

/** The servos' torques and the pushes, for one step. */
function applyForces({ motors, pushes }: Robot, index: number, views: Views): void {
  const { qpos, qvel, qfrc_applied: torques, xfrc_applied: forces } = views;
  const angles = FIRST_ANGLE + index * (FIRST_ANGLE + JOINTS) + FIRST_ANGLE;
  const speeds = FIRST_SPEED + index * (FIRST_SPEED + JOINTS) + FIRST_SPEED;
  for (let k = 0, at = 0; k < JOINTS; k++, at += MOTOR_VALUES) {
    const angleError = motors[at]! - qpos[angles + k]!;
    const speedError = motors[at + 1]! - qvel[speeds + k]!;
    const torque = motors[at + 2]! * angleError + motors[at + 3]! * speedError + motors[at + 4]!;
    torques[speeds + k] = clamp(torque, -MOST_TORQUES[k]!, MOST_TORQUES[k]!);
  }

  const torso = 6 * (FIRST_TORSO + index * (1 + JOINTS));
  forces[torso] = forces[torso + 1] = forces[torso + 2] = 0;
  for (const push of pushes) {
    if (push.steps-- > 0) push.force.forEach((newtons, axis) => (forces[torso + axis]! += newtons));
  }
}
