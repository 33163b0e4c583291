import { clamp, RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { BodyEstimate } from "../../world/self-estimate.js";
import { checkVelocity } from "../checks.js";
import type { Landing } from "../footwork.js";
import { isStanding } from "../get-up/standing.js";
import { approach } from "../math.js";
import type { MotionAgent, MotionStatus, Skill } from "../skill.js";
import type { WalkVelocity } from "../walker.js";
import { BalanceSense } from "./balance-sense.js";
import { Caution } from "./caution.js";
import { checkParameters, type GaitParameters, gaitParameters } from "./parameters.js";
import { type Pair, Physique } from "./physique.js";
import { ServoDrive } from "./servo-drive.js";
import { SpeedLimits } from "./speed-limits.js";
import { type Footprint, LEFT, RIGHT, Stepper, type Velocity } from "./stepper.js";
import { Tilt } from "./tilt.js";
import { splayOf, twistedFeet } from "./twist.js";

/** After more cycles than this without a call, the gait starts again from the body as it is. */
const LONGEST_GAP = 10;
/** How fast the body goes from where the gait finds it into the stance: deg/s, and leg lengths per second. */
const SETTLING = { joints: 240, height: 0.4 };
/** How fast the swing foot follows the torso's tilt, per second, and the most that it makes up for, in radians. */
const LEVELLING = { rate: 20, largest: 0.4 };

/**
 * Walks and stands, on a linear inverted pendulum with capture-point feedback. Its goal is a velocity, or `"stand"`.
 * It needs no pose and no foot sensors: only the joint angles, the gyro and which way is up.
 *
 * @category Motion
 */
export class Gait implements Skill<WalkVelocity | "stand"> {
  /** It halts before it hands over. */
  readonly haltGoal = "stand";

  readonly #agent: MotionAgent;
  readonly #physique: Physique;
  readonly #caution: Caution;
  readonly #stepper: Stepper;
  readonly #sense: BalanceSense;
  /** A robot has one of these, by its kind of motor. */
  readonly #servos: ServoDrive | undefined;
  readonly #speedLimits: SpeedLimits | undefined;
  /** The torso's tilt as each leg takes it to be. */
  readonly #tilts = [new Tilt(), new Tilt()] as const;
  /** Each shoulder's place among the joints, and which way it turns while the left foot leads. */
  readonly #shoulders: { index: number; sign: number }[];
  readonly #targets: Record<string, number> = {};
  /** By the physique's joints, in degrees: this cycle's command, the last, and what is left of the starting pose. */
  #angles: Float64Array;
  #lastAngles: Float64Array;
  readonly #leftOver: Float64Array;
  /** Of the centre of mass over the ankles, in metres. */
  #height = 0.5;
  #isSettled = false;
  /** The planned feet as the torso sees them. */
  #feet!: Pair<Footprint>;
  /** The world's counts at the last command. The cycle is `undefined` while the gait does not have the body. */
  #cycle: number | undefined;
  #teleports = 0;
  #landing: (Landing & { cycle: number }) | undefined;

  /** Throws `INVALID_OPTIONS` for unusable `parameters`, or if they are left out and the robot has none. */
  constructor(agent: MotionAgent, given: GaitParameters = gaitParameters(agent.robot.type)) {
    const parameters = checkParameters(given);
    const { robot } = agent;
    const physique = new Physique(robot, parameters);
    this.#agent = agent;
    this.#physique = physique;
    this.#caution = new Caution(parameters);
    this.#stepper = new Stepper(this.parameters, {
      height: physique.height + physique.ankleHeight,
      legLength: physique.legs[0].length,
      soleWidth: robot.sole.width,
      soleLength: robot.sole.length,
    });
    this.#sense = new BalanceSense(physique, this.parameters);
    this.#servos = robot.motor.kind === "servo" ? new ServoDrive(agent, physique, parameters, robot.motor) : undefined;
    this.#speedLimits = robot.motor.kind === "speed" ? new SpeedLimits(robot, physique) : undefined;
    this.#shoulders = (["laj1", "raj1"] as const).map((joint, arm) => ({
      index: physique.joints.indexOf(joint),
      sign: robot.joints.get(joint)!.axis[1] * (arm === LEFT ? 1 : -1),
    }));
    this.#angles = new Float64Array(physique.joints.length);
    this.#lastAngles = this.#angles.slice();
    this.#leftOver = this.#angles.slice();
  }

  /** The parameters in force: the given ones, slowed down while answers come late. */
  get parameters(): Required<GaitParameters> {
    return this.#caution.parameters;
  }

  /** The foot that bears the robot, or `undefined` while it stands on both. */
  get support(): "left" | "right" | undefined {
    const { mode, support } = this.#stepper;
    return mode === "standing" ? undefined : support === LEFT ? "left" : "right";
  }

  /** @internal Whether it is too late in this step for another velocity to change it. */
  get isStrideFixed(): boolean {
    return this.#stepper.isStrideFixed;
  }

  /** The degrees by which each foot points outward, as a fast Nao's do. */
  get splay(): number {
    return splayOf(this.#stepper, this.parameters.twist) / RADIANS_PER_DEGREE;
  }

  /** Makes the next step take the body over as it finds it. */
  start(): void {
    this.#cycle = undefined;
  }

  /** @internal Makes the next cycle's step go on from a foot that has just come down. */
  landOn(landing: Landing): void {
    this.#landing = { ...landing, cycle: this.#agent.world.cycle };
  }

  /** It is `"done"` while the robot stands as asked. While it sits or lies it is `"failed"`. */
  step(goal: WalkVelocity | "stand"): MotionStatus {
    if (goal !== "stand") checkVelocity(goal);
    const { body, cycle, teleports } = this.#agent.world;
    const { up, posture } = body;
    if (!up || posture !== "upright") {
      // A servo keeps its last speed and torque, which would bend the limb away from its angle.
      if (this.#cycle !== undefined) this.#setTargets();
      this.start();
      return up ? "failed" : "running";
    }
    const elapsed = cycle - (this.#cycle ?? -Infinity);
    const isFresh = teleports !== this.#teleports || elapsed > LONGEST_GAP || this.#stepper.hasDiverged;
    const cycles = isFresh ? 1 : elapsed;
    if (cycles === 0) return this.#status(goal);
    this.#cycle = cycle;
    if (teleports !== this.#teleports) this.#caution.reset();
    this.#teleports = teleports;
    if (isFresh) this.#startFrom(body, up);
    this.#caution.update(cycles);

    const command = goal === "stand" || !this.#isSettled ? undefined : this.#withinLimits(goal);
    const hasPaused = cycles > this.parameters.longestCatchUp && this.#stepper.mode === "stepping";
    if (hasPaused) this.#resumeFrom(body, up, cycles);
    this.#sense.update(body, up, cycles);
    for (let count = hasPaused ? 1 : cycles; count > 0; count--) {
      this.#stepper.advance(command, this.#sense);
      this.#feet = twistedFeet(this.#stepper, this.parameters.twist);
      this.#sense.remember(this.#feet, this.#stepper.leftLoad);
      this.#updatePosture(body.angularVelocity);
    }
    [this.#angles, this.#lastAngles] = [this.#lastAngles, this.#angles];
    this.#solve();
    this.#blendIn();
    this.#speedLimits?.apply(this.#lastAngles, this.#angles);
    if (this.#servos) this.#servos.drive(this.#lastAngles, this.#angles, this.#stepper, body.parts, this.#sense.tilt);
    else this.#setTargets();
    return this.#status(goal);
  }

  #status(goal: WalkVelocity | "stand"): MotionStatus {
    if (!isStanding(this.#agent)) return "failed";
    return goal === "stand" && this.#isSettled && this.#stepper.isAtRest ? "done" : "running";
  }

  #withinLimits({ forward = 0, left = 0, turn = 0 }: WalkVelocity): Velocity {
    const { maxForward, maxBackward, maxSideways, maxTurn, budgetNorm } = this.parameters;
    const x = clamp(forward, -maxBackward, maxForward);
    const y = clamp(left, -maxSideways, maxSideways);
    const yaw = clamp(turn, -maxTurn, maxTurn);
    const cost = (speed: number, limit: number): number => Math.abs(speed / limit) ** budgetNorm;
    const spent = cost(x, x > 0 ? maxForward : maxBackward) + cost(y, maxSideways) + cost(yaw, maxTurn);
    const excess = Math.max(1, spent) ** (1 / budgetNorm);
    return { x: x / excess, y: y / excess, turn: (yaw * RADIANS_PER_DEGREE) / excess };
  }

  /** Takes over the feet where they are, so that nothing jumps. */
  #startFrom(body: BodyEstimate<"torso">, up: Vector3D<"torso">): void {
    const [left, right] = this.#stepper.feet;
    left.yaw = body.parts.lfoot.heading * RADIANS_PER_DEGREE;
    right.yaw = body.parts.rfoot.heading * RADIANS_PER_DEGREE;
    this.#stepper.reset();
    this.#height = Math.max(...this.#placeFeet(body, up));
    const landing = this.#landing;
    if (landing?.cycle === this.#agent.world.cycle - 1) {
      this.#stepper.stepOn(landing.foot === "left" ? LEFT : RIGHT, landing.velocity);
      this.#caution.brace(landing.bracing);
    }
    this.#takeJoints(body);
    this.#isSettled = false;
  }

  /** Goes on walking from where a pause has left the legs: on the lower foot, at the speed that the body has. */
  #resumeFrom(body: BodyEstimate<"torso">, up: Vector3D<"torso">, cycles: number): void {
    const [left, right] = this.#placeFeet(body, up);
    const support = left > right ? LEFT : RIGHT;
    this.#stepper.resume(support, this.#sense.velocityOver(support, body, up), cycles * CYCLE_SECONDS);
    this.#takeJoints(body);
  }

  /** Plans the feet where they are. Returns how far each ankle is below the centre of mass, in metres. */
  #placeFeet({ parts }: BodyEstimate<"torso">, up: Vector3D<"torso">): [number, number] {
    const ankles = this.#physique.anklesOf(parts);
    return this.#stepper.feet.map((foot, leg) => {
      const tilt = this.#tilts[leg]!;
      tilt.setFromUp(up);
      const { x, y, z } = tilt.toLevel(ankles[leg]!);
      Object.assign(foot, { x, y, lift: 0 });
      return -z;
    }) as [number, number];
  }

  /** Notes how far the joints are from the plan, so that this can fade. */
  #takeJoints({ jointAngles }: BodyEstimate<"torso">): void {
    this.#sense.reset();
    this.#feet = twistedFeet(this.#stepper, this.parameters.twist);
    this.#solve();
    this.#physique.joints.forEach((joint, k) => {
      this.#leftOver[k] = jointAngles[joint]! - this.#angles[k]!;
      this.#angles[k] = jointAngles[joint]!;
    });
  }

  #updatePosture(spin: Vector3D<"torso">): void {
    const { lean, leanPerSpeed, sway, levelling, attitudeGain, uprightRate, tiltLead } = this.parameters;
    const { speed, mode, support } = this.#stepper;
    const wantedPitch = (lean + leanPerSpeed * speed) * RADIANS_PER_DEGREE;
    const wantedRoll = mode === "stepping" ? (support === LEFT ? -sway : sway) * RADIANS_PER_DEGREE : 0;
    const { pitch, roll } = this.#sense.tilt;
    const lead = tiltLead * RADIANS_PER_DEGREE;
    const pitchError = clamp(pitch + lead * spin.y - wantedPitch, -LEVELLING.largest, LEVELLING.largest);
    const rollError = clamp(roll + lead * spin.x - wantedRoll, -LEVELLING.largest, LEVELLING.largest);
    for (let leg = 0; leg < 2; leg++) {
      const tilt = this.#tilts[leg]!;
      // A swinging leg goes along with the error, and a supporting one turns the torso against it.
      const isSwinging = mode === "stepping" && leg !== support;
      const gain = isSwinging ? levelling : mode === "stepping" ? -attitudeGain : 0;
      const share = (isSwinging ? LEVELLING.rate : uprightRate) * CYCLE_SECONDS;
      tilt.set(
        tilt.roll + share * (wantedRoll + gain * rollError - tilt.roll),
        tilt.pitch + share * (wantedPitch + gain * pitchError - tilt.pitch),
      );
    }
    const { height, legs } = this.#physique;
    this.#height = approach(this.#height, height, SETTLING.height * legs[0].length * CYCLE_SECONDS);
  }

  /** Turns the plan into joint angles. */
  #solve(): void {
    const { crouch, bounce, sag, armSwing, toeLift } = this.parameters;
    const { speed, phase, leftLoad, support } = this.#stepper;
    const feet = this.#feet;
    const toesUp = toeLift * speed * 4 * phase * (1 - phase);
    const { legs, stance } = this.#physique;
    const angles = this.#angles;
    const rise = bounce * Math.abs(speed) * 4 * phase * (1 - phase);
    const height = this.#height - crouch * legs[0].length * speed ** 2 + rise;
    const reach = sag * (leftLoad - 0.5);
    const ankles = feet.map(({ x, y, lift }, leg) =>
      this.#tilts[leg]!.toTorso(x, y, lift - height + (leg === LEFT ? -reach : reach)),
    );
    const centre = this.#physique.centreFor(ankles[0]!, ankles[1]!);
    for (let leg = 0; leg < 2; leg++) {
      const { x, y, z } = ankles[leg]!;
      const { yaw } = feet[leg]!;
      const { roll, pitch } = this.#tilts[leg]!;
      // A flat foot has the opposite of the torso's tilt, about axes that are turned by its yaw.
      const solved = legs[leg]!.solve({
        x: centre.x + x,
        y: centre.y + y,
        z: centre.z + z,
        roll: -(roll + yaw * pitch) / RADIANS_PER_DEGREE,
        pitch: -(pitch - yaw * roll) / RADIANS_PER_DEGREE - (leg === support ? 0 : toesUp),
        yaw: yaw / RADIANS_PER_DEGREE,
      });
      for (let k = 0; k < solved.length; k++) angles[leg * solved.length + k] = solved[k]!;
    }
    for (let k = 2 * legs[0].joints.length; k < angles.length; k++) angles[k] = stance[k]!;
    for (const { index, sign } of this.#shoulders) angles[index]! += sign * armSwing * (feet[0].x - feet[1].x);
  }

  /** Adds what is left of the pose that a start or a pause has found, and lets it fade. */
  #blendIn(): void {
    const leftOver = this.#leftOver;
    const kept = this.#isSettled ? Math.exp(-this.parameters.resumeRate * CYCLE_SECONDS) : 1;
    for (let k = 0; k < leftOver.length; k++) {
      leftOver[k] = approach(kept * leftOver[k]!, 0, SETTLING.joints * CYCLE_SECONDS);
      this.#angles[k]! += leftOver[k]!;
    }
    this.#isSettled ||= Math.abs(this.#height - this.#physique.height) < 1e-6 && leftOver.every((angle) => angle === 0);
  }

  #setTargets(): void {
    this.#physique.joints.forEach((joint, k) => (this.#targets[joint] = this.#angles[k]!));
    this.#agent.setJointTargets(this.#targets);
  }
}
