import { clamp, turnBetween } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
import { UP } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { JointAngles, JointName } from "../../core/soccer/robot.js";
import type { Landing } from "../footwork.js";
import { resolveKeyframes } from "../keyframes/keyframe.js";
import { LegKinematics } from "../leg-kinematics.js";
import type { MotionAgent, MotionStatus } from "../skill.js";
import { CatchStep } from "./catch-step.js";
import { EASING, type StrikeParameters } from "./parameters.js";
import { anglesFor, type Shot, tilted } from "./swing.js";

/** N·m/rad and N·m·s/rad, for the servos that move too little inertia to bear the gains of hip and knee. */
const LIGHT_GAINS = { yaw: { kp: 400, kd: 3 }, ankle: { kp: 120, kd: 1.5 } };
/** From this pitch in degrees the ankle does not level the foot, since its roll would turn the toes aside. */
const INSTEP = 45;
/** How far the foot may land from beside the other, in leg lengths, and the last share of its way, when that is fixed. */
const REACH = { ahead: 0.65, back: 0.15, aside: 0.6 };
const LANDING_FROZEN = 0.25;
/** The narrowest landing, as a share of the width between the hips. */
const NARROWEST = 0.85;

/**
 * A kick out of the walk, from the moment that the supporting foot has landed. Inverse kinematics gives the pose in
 * which the foot meets the ball. The joints wind up, pass through that pose at set speeds, and step down beyond it.
 */
export class Strike {
  readonly #kicking: LegKinematics;
  readonly #supporting: LegKinematics;
  readonly #mirror: number;
  /** deg/s at the ball, and the degrees that the wind-up and the recovery add. */
  readonly #speeds: ReadonlyMap<JointName, number>;
  readonly #windUp: ReadonlyMap<JointName, number>;
  readonly #recovery: ReadonlyMap<JointName, number>;
  readonly #firstCycle: number;
  readonly #start: JointAngles;
  readonly #shifted: JointAngles;
  readonly #atBall: Pick<StrikeParameters, "foot" | "torso">;
  readonly #catch: CatchStep;
  /** Metres ahead of the centre of mass, in the walk's posture. */
  readonly #torsoFromCentre: number;
  #landing: JointAngles = {};
  #contact: JointAngles = {};
  /** Of the supporting foot as it landed. To follow it as it slips would turn it on and on. */
  #splay: number | undefined;

  /** `strength` scales the speeds, from 0 to 1. */
  constructor(
    private readonly agent: MotionAgent,
    private readonly parameters: StrikeParameters,
    private readonly foot: Shot["foot"],
    private readonly strength: number,
  ) {
    const { robot, world } = agent;
    const mirrored = (angles: StrikeParameters["speeds"]): ReadonlyMap<JointName, number> =>
      resolveKeyframes(robot, [{ seconds: 0, angles }], foot === "left")[0]!.angles;
    this.#mirror = foot === "right" ? 1 : -1;
    this.#kicking = new LegKinematics(robot, foot);
    this.#supporting = new LegKinematics(robot, foot === "right" ? "left" : "right");
    this.#speeds = mirrored(parameters.speeds);
    this.#windUp = mirrored(parameters.windUp);
    this.#recovery = mirrored(parameters.recovery);
    this.#firstCycle = world.cycle;
    this.#start = world.body.jointAngles;
    this.#shifted = parameters.shift.seconds > 0 ? this.#shift() : this.#start;
    this.#catch = new CatchStep(robot, this.#supporting.ankleOnFoot);
    const { centreOfMass, torso } = world.self!;
    this.#torsoFromCentre = torso.directionToLocal(torso.position.minus(centreOfMass)).x;
    this.#atBall =
      robot.motor.kind === "servo"
        ? { foot: this.#gentler(parameters.foot), torso: this.#calmer(parameters.torso) }
        : parameters;
    if (robot.motor.kind === "servo") agent.setJointTargets(armsOf(this.#start));
  }

  /** Until the foot meets the ball. */
  get secondsLeft(): number {
    const { windUp, strike } = this.parameters.seconds;
    return windUp + strike - this.#seconds;
  }

  /** For the gait, once the strike is done. It needs a pose. */
  get landing(): Landing {
    const { momentum = { x: 1, y: 1 }, bracing = {} } = this.parameters.land;
    const { x, y } = this.#catch.velocityAlong(Pose.fromHeading([0, 0, 0], this.agent.world.self!.torso.heading));
    return { foot: this.foot, velocity: { x: momentum.x * x, y: momentum.y * y }, bracing };
  }

  /** Since the wind-up began. */
  get #seconds(): number {
    return (this.agent.world.cycle - this.#firstCycle) * CYCLE_SECONDS - this.parameters.shift.seconds;
  }

  get #support(): Pose<"team", "part"> {
    const { position, orientation } = this.agent.world.self!.parts[this.foot === "right" ? "lfoot" : "rfoot"];
    return new Pose(
      new Pose<"team", "part">(position, orientation).toParent(this.#supporting.ankleOnFoot),
      orientation,
    );
  }

  /** How much of the full swing's pose that part has at this strength. */
  #share(part: keyof typeof EASING): number {
    return this.strength ** (this.parameters.easing ?? EASING)[part];
  }

  /** A servo lags behind a hard swing, which is therefore aimed through the ball. The gentlest one only touches it. */
  #gentler({ x, y, z, pitch, yaw }: StrikeParameters["foot"]): StrikeParameters["foot"] {
    const { robot, world } = this.agent;
    const { radius } = world.ball!;
    const { ankleOnFoot } = this.#kicking;
    const toes = robot.sole.centre.x + robot.sole.length / 2 - ankleOnFoot.x;
    const share = this.#share("z");
    const level = radius - ankleOnFoot.z + robot.sole.centre.z;
    return {
      x: between(-radius - toes, x, this.#share("x")),
      y: this.#share("y") * y,
      z: between(level, z, share),
      pitch: share * pitch,
      yaw,
    };
  }

  /** The same holds for the torso, which in the gentlest swing stays as it walks. */
  #calmer({ x, y, z, roll, pitch, yaw }: StrikeParameters["torso"]): StrikeParameters["torso"] {
    const { torso } = this.agent.world.self!;
    const { position, heading } = this.#support;
    const now = Pose.fromHeading<"team", never>(position, heading).toLocal(torso.position);
    const share = this.#share("torso");
    return {
      x: between(this.#torsoFromCentre, x, share),
      y: between(this.#mirror * now.y, y, share),
      z: between(now.z, z, share),
      roll: share * roll,
      pitch: share * pitch,
      yaw: share * yaw,
    };
  }

  /** The pose with both feet where they are, and the torso moved toward the supporting one. */
  #shift(): JointAngles {
    const { parts, torso } = this.agent.world.self!;
    const { shift } = this.parameters;
    const base = Pose.fromHeading<"team", never>(this.#support.position, this.#support.heading);
    const kicking = parts[this.foot === "right" ? "rfoot" : "lfoot"];
    const ankle = base.toLocal(kicking.toParent(this.#kicking.ankleOnFoot));
    const { x, y, z } = base.toLocal(torso.position);
    return this.#pose(
      tilted(x + shift.x, y + this.#mirror * shift.y, z, 0, torso.pitch, turnBetween(base.heading, torso.heading)),
      tilted(ankle.x, ankle.y, 0, 0, 0, turnBetween(base.heading, kicking.heading)),
    );
  }

  /** Commands one cycle. The `shot` counts during the wind-up. */
  step(shot: Omit<Shot, "foot"> | undefined): MotionStatus {
    const { windUp, strike, follow, recover } = this.parameters.seconds;
    const seconds = this.#seconds;
    if (shot && seconds <= windUp) this.#aim(shot);
    const { self, cycle } = this.agent.world;
    const left = windUp + strike + follow + recover - seconds;
    if (self) this.#catch.update(cycle, self.centreOfMass);
    if (self && left > LANDING_FROZEN * recover) this.#planLanding(left);
    for (const joint of Object.keys(this.#contact) as JointName[]) {
      this.#command(joint, this.#angle(joint, seconds), this.#angle(joint, seconds + CYCLE_SECONDS));
    }
    return left > 1.5 * CYCLE_SECONDS ? "running" : "done";
  }

  #aim({ ball, aim }: Omit<Shot, "foot">): void {
    const { foot, torso } = this.#atBall;
    const { lunge, levelling, ball: place } = this.parameters;
    const mirror = this.#mirror;
    const support = this.#support;
    // All is in a level frame at the supporting ankle, along the aim.
    const line = Pose.fromHeading<"team", never>(support.position, aim);
    const { x, y } = line.toLocal(ball);
    // A robot that tips over the edge of that foot would strike the ground.
    const up = line.directionToLocal(support.directionToParent(UP));
    const [ankleX, ankleY] = [x + foot.x, y + mirror * foot.y];
    const sunk = levelling * (up.x * ankleX + up.y * ankleY);
    const [ahead, aside] = [x - place.ahead, y + mirror * place.aside];
    const level = this.#pose(
      tilted(
        torso.x + lunge.ahead * ahead,
        mirror * torso.y + lunge.aside * aside,
        torso.z,
        mirror * torso.roll,
        torso.pitch,
        mirror * torso.yaw,
      ),
      tilted(ankleX, ankleY, foot.z + sunk, 0, 0, mirror * foot.yaw),
      (this.#splay ??= turnBetween(aim, support.heading)),
    );
    // Solved with the rest, toes that point far down would leave the leg's plane undetermined.
    const [pitch, roll] = this.#kicking.joints.slice(-2) as [JointName, JointName];
    this.#contact = {
      ...level,
      [pitch]: level[pitch]! + this.agent.robot.joints.get(pitch)!.axis[1] * foot.pitch,
      [roll]: level[roll]! * Math.max(0, 1 - (foot.pitch / INSTEP) ** 2),
    };
  }

  /** Sets the foot down beyond the capture point, with the torso where the fall will have carried it. */
  #planLanding(seconds: number): void {
    const { torso, foot } = this.parameters.land;
    const { length } = this.#kicking;
    const mirror = this.#mirror;
    const { position, heading } = this.#support;
    const { centre, capture } = this.#catch.predict(Pose.fromHeading(position, heading), seconds);
    const hips = NARROWEST * 2 * Math.abs(this.#kicking.hip.y);
    const x = clamp(capture.x + foot.x, -REACH.back * length, REACH.ahead * length);
    const y = clamp(mirror * capture.y + foot.y, -hips - REACH.aside * length, -hips);
    const torsoX = clamp(centre.x, -REACH.back * length, REACH.back * length + Math.max(x, 0) / 3) + torso.x;
    this.#landing = this.#pose(
      tilted(
        torsoX + this.#torsoFromCentre,
        mirror * clamp(mirror * centre.y + torso.y, y, 0),
        torso.z,
        0,
        torso.pitch,
      ),
      tilted(x, mirror * y, foot.z, 0, 0),
    );
  }

  #pose(torso: Pose<never, never>, ankle: Pose<never, never>, supportHeading = 0): JointAngles {
    const fromTorso = torso.inverse();
    return {
      ...("tj1" in this.#start && { tj1: 0 }),
      ...anglesFor(this.#supporting, fromTorso.compose(Pose.fromHeading([0, 0, 0], supportHeading))),
      ...anglesFor(this.#kicking, fromTorso.compose(ankle)),
    };
  }

  /** Where a joint should be at that time, in degrees. */
  #angle(joint: JointName, seconds: number): number {
    const { windUp, strike, follow, recover } = this.parameters.seconds;
    const { minAngle, maxAngle } = this.agent.robot.joints.get(joint)!;
    const speed = this.strength * (this.#speeds.get(joint) ?? 0);
    const swung = (since: number): number => clamp(this.#contact[joint]! + speed * since, minAngle, maxAngle);
    const sinceContact = seconds - windUp - strike;
    if (seconds < 0)
      return between(this.#shifted[joint]!, this.#start[joint]!, -seconds / this.parameters.shift.seconds);
    if (seconds < windUp) {
      const share = seconds / windUp;
      return between(this.#shifted[joint]!, swung(-strike), share) + arch(share) * (this.#windUp.get(joint) ?? 0);
    }
    if (sinceContact < follow) return swung(sinceContact);
    const share = Math.min(1, (sinceContact - follow) / recover);
    return between(swung(follow), this.#landing[joint]!, share) + arch(share) * (this.#recovery.get(joint) ?? 0);
  }

  #command(joint: JointName, from: number, to: number): void {
    const { agent } = this;
    if (agent.robot.motor.kind === "speed") return agent.setJointTargets({ [joint]: to });
    const { axis, minAngle, maxAngle } = agent.robot.joints.get(joint)!;
    const isAnkle = /lj[56]/.test(joint);
    const { kp, kd } = isAnkle
      ? LIGHT_GAINS.ankle
      : axis[2] === 1
        ? LIGHT_GAINS.yaw
        : (this.parameters.gains ?? agent.robot.motor);
    const angle = clamp((from + to) / 2, minAngle, maxAngle);
    agent.setMotor(joint, { angle, speed: Math.round((to - from) / CYCLE_SECONDS), torque: 0, kp, kd });
  }
}

const between = (from: number, to: number, share: number): number => from + share * (to - from);
/** 0 at both ends and 1 in the middle. */
const arch = (share: number): number => 4 * share * (1 - share);

function armsOf(angles: JointAngles): JointAngles {
  return Object.fromEntries(Object.entries(angles).filter(([joint]) => joint.includes("aj")));
}

/** From the landing of the supporting foot until the other one meets the ball. */
export function secondsToContact({ shift, seconds }: StrikeParameters): number {
  return shift.seconds + seconds.windUp + seconds.strike;
}
