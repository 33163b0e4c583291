import { validate } from "../../core/errors/validate.js";
import { turnBetween } from "../../core/geometry/angles.js";
import { Pose } from "../../core/geometry/pose.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { KeyframePlayer } from "../keyframes/keyframe-player.js";
import { resolveKeyframes } from "../keyframes/keyframe.js";
import { length } from "../math.js";
import type { MotionAgent, MotionStatus, Skill } from "../skill.js";
import type { Walker } from "../walker.js";
import { Aim, DEFAULT_LEEWAY } from "./aim.js";
import { type KickParameters, kickParameters, kickSchema, type StrikeParameters } from "./parameters.js";
import { ballIn, type Mark, RunUp } from "./run-up.js";
import { Launch } from "./launch.js";
import { lineUp } from "./line-up.js";
import { atStrength, correctionOf, type Placing, reachOf, strengthFor } from "./strength.js";
import { secondsToContact, Strike } from "./strike.js";
import { planSwing, type Shot, slowed } from "./swing.js";

/**
 * How to kick.
 *
 * @category Motion
 */
export interface KickOptions {
  /** Metres after which the ball should stop. Without it, or beyond the robot's reach, the kick has full strength. */
  readonly distance?: number;
  /** Degrees by which the kick may go wide, to be sooner than an opponent who is about to arrive. Default 30. */
  readonly leeway?: number;
}

/**
 * What a kick by this robot would be, from where it is now.
 *
 * @category Motion
 */
export interface KickEstimate {
  /** Until the foot meets the ball. `Infinity` while the pose or the ball is unknown. */
  readonly seconds: number;
  /** The least and the most metres that the kick can be asked for. */
  readonly shortest: number;
  /** At full strength. */
  readonly longest: number;
}

/**
 * A point in the team frame, alone or as `target` with options.
 *
 * @category Motion
 */
export type KickGoal = Vector3D<"team"> | (KickOptions & { readonly target: Vector3D<"team"> });

/** In standing heights: nearer to the ball than this, the robot no longer changes feet. */
const COMMITTED = 1.5;
/** In standing heights per second. A faster ball is followed until it has slowed down. */
const FASTEST_BALL = 1.3;
/** The share of the window that the run-up aims for, and how much wider it is in a hurry. */
const WINDOW = { aimed: 0.5, hurried: 1.2 };
/**
 * While the gait steps, a plan serves until the next foot lands, or for so many `cycles`. Where a moving ball is met
 * depends on when, so the plan is made anew in every cycle until that time changes by less than `settled` seconds.
 */
const PLAN = { cycles: 15, settled: 0.05 };
/** Seconds that stopping and lining up take, for a kick from standing. */
const LINING_UP = 2;

/**
 * Walks round to behind the ball and kicks it out of the walk, with the nearer foot. Its goal is a point in the team
 * frame, or that as `target` with {@link KickOptions}. It leaves the head alone, so keep the ball in view.
 *
 * It is `"done"` when the robot stands again after the kick. It is `"failed"` after a fall, after a beam in mid-swing,
 * and while the pose or the ball is unknown.
 *
 * @category Motion
 */
export class Kick implements Skill<KickGoal> {
  /** @internal How the ball lay for the latest kick out of the walk. */
  placing: Placing | undefined;

  readonly #agent: MotionAgent;
  readonly #walker: Walker;
  readonly #parameters: KickParameters;
  /** Only the gait's steps are known well enough to kick out of them. */
  readonly #strike: StrikeParameters | undefined;
  readonly #runUp: RunUp;
  readonly #aim: Aim;
  readonly #launch: Launch;
  #shot: Shot | undefined;
  #mark: Mark | undefined;
  #strength = 1;
  #replanAt = -Infinity;
  #wasBallResting = true;
  #swing: Strike | KeyframePlayer | "over" | undefined;
  /** The last estimate of the time until the foot meets the ball. */
  #seconds = 0;
  #support: Shot["foot"] | undefined;
  #landedAt = -Infinity;
  /** The world's count at the latest plan. */
  #teleports = 0;

  /** Without `parameters` it takes the robot's own, and throws `INVALID_OPTIONS` if there are none. */
  constructor(agent: MotionAgent, walker: Walker, parameters: KickParameters = kickParameters(agent.robot.type)) {
    validate(kickSchema, parameters, "parameters for kicking");
    const { speeds, windUp, recovery } = parameters.strike ?? {};
    resolveKeyframes(agent.robot, [{ seconds: 0, angles: { ...speeds, ...windUp, ...recovery } }], false);
    this.#agent = agent;
    this.#walker = walker;
    this.#parameters = parameters;
    this.#strike = walker.footwork?.stanceWidth ? parameters.strike : undefined;
    this.#runUp = new RunUp(agent, walker);
    this.#aim = new Aim(agent);
    this.#launch = new Launch(reachOf(agent.robot, this.#strike).longest);
  }

  /** Whether the robot is on one leg, or about to be. */
  get isSwinging(): boolean {
    return typeof this.#swing === "object";
  }

  /** False during the swing. */
  get isInterruptible(): boolean {
    return !this.isSwinging;
  }

  /** Forgets the last attempt. */
  start(): void {
    this.#shot = this.#swing = this.#support = undefined;
    this.#seconds = 0;
    this.#replanAt = -Infinity;
    this.#aim.reset();
  }

  /** How soon and how far the robot can kick toward `target`. It commands nothing. */
  estimate(target: Vector3D<"team">): KickEstimate {
    const { self, ball } = this.#agent.world;
    const reach = reachOf(this.#agent.robot, this.#strike);
    if (!self || !ball) return { seconds: Infinity, ...reach };
    if (this.#swing instanceof Strike && this.#swing.secondsLeft > 0) {
      return { seconds: this.#swing.secondsLeft, ...reach };
    }
    let seconds = 0;
    for (let round = ball.motion === "resting" ? 1 : 3; round > 0; round--) {
      const place = this.#ballIn(seconds);
      const aim = target.minus(place).phi;
      seconds = this.#secondsTo(this.#markOf({ ball: place, aim, foot: this.#footFor(place, aim) }));
    }
    return { seconds, ...reach };
  }

  /** Commands the joints for one cycle. The goal may change until the swing begins. */
  step(goal: KickGoal): MotionStatus {
    const status = this.#advance(goal instanceof Vector3D ? { target: goal } : goal);
    if (status !== "running") this.start();
    return status;
  }

  #advance(goal: Exclude<KickGoal, Vector3D>): MotionStatus {
    const swing = this.#swing;
    if (swing === "over") return this.#walker.stand();
    if (!swing) return this.#approach(goal);

    const { teleports, body, self, ball } = this.#agent.world;
    if (teleports !== this.#teleports || body.posture !== "upright") return this.#fail();
    const status = swing instanceof Strike ? swing.step(self && ball && this.#followed(swing)) : swing.step();
    if (status !== "done") return "running";
    if (swing instanceof Strike && self) this.#walker.footwork!.landOn(swing.landing);
    this.#swing = "over";
    return "running";
  }

  /** The shot with the ball where it is now expected, unless someone has played it away. */
  #followed({ secondsLeft }: Strike): Shot {
    const shot = this.#shot!;
    const ball = this.#ballIn(Math.max(0, secondsLeft));
    return ball.distanceTo(shot.ball) < this.#strike!.window.ahead ? { ...shot, ball } : shot;
  }

  /** Picks the aim, the foot and the strength, for where the ball will be. */
  #replan({ target, distance, leeway = DEFAULT_LEEWAY }: Exclude<KickGoal, Vector3D>): void {
    const { robot, world } = this.#agent;
    const strike = this.#strike;
    const ball = this.#ballIn(strike ? this.#seconds : Infinity);
    const wanted = { degrees: this.#aim.update(ball, target, leeway, this.#seconds), metres: distance ?? Infinity };
    // The kick from standing is aimed as its stored parameters were tuned.
    const { degrees: aim, metres } = strike ? this.#launch.toward(world.ball!, wanted) : wanted;
    this.#shot = { ball, aim, foot: this.#footFor(ball, aim) };
    this.#mark = this.#markOf(this.#shot);
    const seconds = this.#secondsTo(this.#mark);
    this.#wasBallResting = world.ball!.motion === "resting";
    const isSettled = this.#wasBallResting || Math.abs(seconds - this.#seconds) < PLAN.settled;
    this.#replanAt = world.cycle + (isSettled ? PLAN.cycles : 1);
    this.#seconds = seconds;
    this.#strength = strengthFor(robot, strike, metres);
    this.#teleports = world.teleports;
  }

  #approach(goal: Exclude<KickGoal, Vector3D>): MotionStatus {
    const { robot, world } = this.#agent;
    if (!world.self || !world.ball) return this.#fail();
    const strike = this.#strike;
    const { support } = this.#walker.footwork ?? {};
    if (support !== this.#support) this.#landedAt = this.#support && support ? world.cycle + 1 : -Infinity;
    this.#support = support;
    // The percept shows a landing one cycle after the gait has changed feet. The next step goes by what is planned then.
    const hasLanded = world.cycle === this.#landedAt;
    const isStale = world.cycle >= this.#replanAt || world.teleports !== this.#teleports;
    const hasBallStarted = this.#wasBallResting && world.ball.motion !== "resting";
    if (hasLanded || isStale || hasBallStarted || !support || !strike) this.#replan(goal);
    const [shot, strength] = [this.#shot!, this.#strength];
    const { aim } = shot;
    if (strike) return this.#runThrough(shot, strike, hasLanded && support !== shot.foot);

    const { deflection, gains } = this.#parameters;
    const deflected = { ...shot, aim: aim + (shot.foot === "right" ? deflection : -deflection) };
    const status = lineUp(this.#agent, this.#walker, deflected, this.#parameters);
    if (status === "done" && world.ball.motion === "resting") {
      const keyframes = planSwing(robot, world.self.parts, deflected, slowed(this.#parameters, strength));
      this.#swing = new KeyframePlayer(this.#agent, keyframes, { gains });
    }
    return status === "failed" ? status : "running";
  }

  #runThrough(shot: Shot, strike: StrikeParameters, isOnSupport: boolean): MotionStatus {
    const strength = this.#strength;
    const placing = isOnSupport && this.#placingOf(shot, strike, strength);
    if (!placing) return this.#runUp.step(this.#mark!);

    const eased = atStrength(strike, strength);
    const aim = shot.aim - (shot.foot === "right" ? 1 : -1) * correctionOf(eased, placing);
    this.placing = placing;
    this.#shot = { ...shot, ball: this.#ballIn(secondsToContact(strike)), aim };
    this.#swing = new Strike(this.#agent, eased, shot.foot, strength);
    return this.#swing.step(this.#shot);
  }

  /** How the ball lies for a strike that starts now, if it is within the window. */
  #placingOf(shot: Shot, strike: StrikeParameters, strength: number): Placing | undefined {
    const { robot, world } = this.#agent;
    const { motion, velocity } = world.ball!;
    if (motion !== "resting" && velocity.r > FASTEST_BALL * robot.standingHeight) return undefined;
    const mirror = shot.foot === "right" ? 1 : -1;
    const mark = this.#mark!;
    const { position, heading } = this.#runUp.footing;
    const ball = this.#ballIn(secondsToContact(strike));
    const { x, y } = Pose.fromHeading<"team", never>(position, mark.heading).toLocal(ball);
    const [ahead, aside, degrees] = [
      x - mark.ahead,
      mirror * (mark.left - y),
      mirror * turnBetween(mark.heading, heading),
    ];
    const { window } = strike;
    const scale = this.#aim.isHurried ? WINDOW.hurried : 1;
    const fit = length(length(ahead / window.ahead, aside / window.aside), degrees / window.degrees);
    return fit <= scale ? { ahead, aside, degrees, strength, foot: shot.foot } : undefined;
  }

  #markOf({ ball, aim, foot }: Shot): Mark {
    const mirror = foot === "right" ? 1 : -1;
    if (!this.#strike) {
      const { ball: place, tolerance } = this.#parameters;
      return { ball, heading: aim, ahead: place.ahead, left: -mirror * place.aside, speed: 0, tolerance };
    }
    const { ball: place, window, splay, speed, braking } = this.#strike;
    const { x, y } = Pose.fromHeading([0, 0, 0], splay).toLocal([place.ahead, -place.aside, 0]);
    return {
      ball,
      heading: aim + mirror * splay,
      ahead: x,
      left: mirror * (y + this.#walker.footwork!.stanceWidth / 2),
      speed,
      braking,
      tolerance: { metres: WINDOW.aimed * window.aside, degrees: WINDOW.aimed * window.degrees },
      foot: foot === "right" ? "left" : "right",
    };
  }

  #secondsTo(mark: Mark): number {
    const { shift, swing } = this.#parameters;
    const swinging = this.#strike ? secondsToContact(this.#strike) : LINING_UP + shift.seconds + swing[0]!.seconds;
    return this.#runUp.seconds(mark) + swinging;
  }

  #ballIn(seconds: number): Vector3D<"team"> {
    return ballIn(this.#agent.world.ball!, seconds);
  }

  #footFor(ball: Vector3D<"team">, aim: number): Shot["foot"] {
    const { robot, world } = this.#agent;
    const offset = world.self!.torso.position.minus(ball);
    const bearing = turnBetween(aim, offset.phi);
    // Straight beyond the ball, a change of feet would change the side to pass it on, and that the foot again.
    const isCommitted = length(offset.x, offset.y) <= COMMITTED * robot.standingHeight || Math.abs(bearing) < 45;
    return (isCommitted && this.#shot?.foot) || (bearing > 0 ? "right" : "left");
  }

  #fail(): MotionStatus {
    this.#walker.stand();
    return "failed";
  }
}
