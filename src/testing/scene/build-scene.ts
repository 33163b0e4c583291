import { DIALECTS } from "../../servers/index.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import { Parser } from "../../perception/parser.js";
import { SIMULATED_DIALECTS } from "../../servers/simulations.js";
import type { SimulatedDialect } from "../../simulation/simulated-dialect.js";
import { groundClearance } from "../../simulation/physics/soles.js";
import { isClockRunning } from "../../core/soccer/play-mode.js";
import { inTeamFrame, truePlayer, type TruePlayer, type TrueWorld } from "../../simulation/truth.js";
import { randomOf } from "../../simulation/vision/schemas.js";
import type { TrueView } from "../../simulation/vision/view.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { freeBallPath, scriptedBallPath } from "./ball-path.js";
import type { SceneOptions, SequenceOptions } from "./options.js";
import { poseRobot } from "./posed-robot.js";
import { checkMoment, checkScene, checkSequence, type Moment } from "./scene-schema.js";
import { jointSpeedsAt, readingsAlong } from "./scene-sensors.js";

/** Metres by which a robot at a given height may sink into the ground, so that a rough height will do. */
const DEEPEST = 0.1;

/**
 * One simulated percept and the truth behind it.
 *
 * @category Vision tests
 */
export interface SceneFrame {
  /** The whole percept as the server would send it. On SimSpark a sequence's first tells the agent its side and number. */
  readonly message: string;
  /** The message, parsed. */
  readonly data: ParsedData;
  readonly truth: {
    /** In the frame that the scene was given in. */
    readonly global: TrueWorld<"global">;
    /** In the frame of the agent's team, as the world model reports it. */
    readonly team: TrueWorld<"team">;
    /**
     * What is in view, in the camera frame. If the message has a `See`, `seen.lines[k]` belongs to `data.lines[k]`.
     * The MuJoCo server's noisy vision shows the cycle before, except in a sequence's first message.
     */
    readonly seen: TrueView;
  };
}

/**
 * One percept with vision, of a robot at rest, from a description in the global frame.
 * Throws `INVALID_SCENE` and names the field if the scene cannot be.
 *
 * @example
 * ```ts
 * const { data, truth } = buildScene({
 *   self: { unum: 7, at: [10, 0], heading: 20, head: { tilt: -20 } },
 *   ball: [12, 1],
 *   players: [{ unum: 1, at: [14, 0], posture: "on-back" }],
 * });
 * data.ball?.distanceTo(truth.seen.ball!); // under 0.01
 * ```
 * @category Vision tests
 */
export function buildScene(options: SceneOptions): SceneFrame {
  checkScene(options, "scene", "INVALID_SCENE");
  return buildSequence({ ...options, duration: 0 })[0]!;
}

/**
 * One percept for every 0.02 s of a scene in motion. What the body's sensors read follows from the agent's motion,
 * timed as on the server. SimSpark's camera keeps one calibration offset while its noise moves on.
 *
 * @example
 * ```ts
 * const frames = buildSequence({
 *   duration: 2,
 *   self: (t) => ({ at: [-5, 0], head: { pan: 30 * t } }),
 *   ball: { at: [0, 0], velocity: [-2, 1] },
 *   noise: { seed: 1 },
 * });
 * frames.filter(({ data }) => data.hasVision).length; // 34 of 101
 * ```
 * @category Vision tests
 */
export function buildSequence(options: SequenceOptions): SceneFrame[] {
  const settings = checkSequence(options, "scene", "INVALID_SCENE");
  const { server, field, teamNames } = settings;
  const dialect = SIMULATED_DIALECTS[server];
  const moments = momentsOf(options, Math.round(settings.duration / CYCLE_SECONDS) + 1, dialect);
  const motion = moments.map(({ self }) => poseRobot(self, dialect));
  const readings = readingsAlong(motion, dialect.isAccelerometerLate);
  const ballPath = typeof options.ball === "function" ? scriptedBallPath : freeBallPath;
  const balls = ballPath(moments, DIALECTS[server].createTracking(field).ball);
  const truthOf = (player: Moment["self"], { body } = poseRobot(player, dialect)): TruePlayer<"global"> =>
    truePlayer({ ...player, team: teamNames[player.side] }, body);
  const worlds = moments.map(({ self, players }, k) => ({
    self: truthOf(self, motion[k]),
    ball: balls[k],
    players: players.map((other) => truthOf(other)),
  }));
  const camera = dialect.createCamera(motion[0]!.model, field, randomOf(settings.noise));
  const parser = new Parser({ server });

  let gameTime = settings.time;
  return worlds.map((world, k) => {
    const { self, ball, players } = worlds[Math.max(0, k - camera.cyclesLate)]!;
    const surroundings = { head: self.head, self, ball: ball?.position, players: [self, ...players] };
    const seen = camera.look(surroundings);
    const { playMode } = moments[k]!;
    if (k > 0 && isClockRunning(playMode)) gameTime += CYCLE_SECONDS;
    const message = dialect.perceptText({
      ...motion[k]!,
      time: settings.time + k * CYCLE_SECONDS,
      game: { time: gameTime, playMode, score: { left: 0, right: 0 } },
      notice: k === 0 ? self : undefined,
      heard: [],
      teamNames,
      torso: world.self.torso,
      jointSpeeds: jointSpeedsAt(motion, k),
      readings: readings[k]!,
      see: k % settings.visionPeriod === 0 ? camera.report(seen, surroundings) : "",
    });
    return { message, data: parser.parse(message), truth: { global: world, team: inTeamFrame(world), seen } };
  });
}

function momentsOf(options: SequenceOptions, count: number, dialect: SimulatedDialect): Moment[] {
  const { server, self, ball, players, playMode } = options;
  let first: Moment | undefined;
  return Array.from({ length: count }, (_, k) => {
    // Whole hundredths, so that a function can compare the time with 0.06 or 1.14.
    const seconds = Math.round(100 * k * CYCLE_SECONDS) / 100;
    const now = (value: unknown): unknown =>
      typeof value === "function" ? (value as (seconds: number) => unknown)(seconds) : value;
    const subject = k === 0 ? "scene" : `scene at ${seconds} s`;
    const given = { server, self: now(self), ball: now(ball), players: now(players), playMode: now(playMode) };
    const moment = checkMoment(given, subject, "INVALID_SCENE");
    refuseSunken(moment.self, dialect, subject, "self");
    moment.players.forEach((player, n) => refuseSunken(player, dialect, subject, `players.${n}`));
    first ??= moment;
    for (const key of ["side", "unum", "robotType"] as const) {
      if (moment.self[key] === first.self[key]) continue;
      throw new PitchsightError("INVALID_SCENE", `Invalid ${subject}. self.${key}: cannot change in a sequence`);
    }
    return moment;
  });
}

/** `at: [x, y, 0]` reads like a place on the ground, but would bury the robot up to its chest. */
function refuseSunken(player: Moment["self"], dialect: SimulatedDialect, subject: string, path: string): void {
  if (player.at.isFlat) return;
  const { model, body } = poseRobot(player, dialect);
  const depth = -groundClearance(model, body);
  if (depth <= DEEPEST) return;
  const problem = `is the torso's centre, and puts the robot ${depth.toFixed(2)} m under the ground. Give [x, y] to rest it on top`;
  throw new PitchsightError("INVALID_SCENE", `Invalid ${subject}. ${path}.at: ${problem}`);
}
