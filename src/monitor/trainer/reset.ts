import { z } from "zod";
import type { Cycle } from "../../agent/cycle.js";
import { assertOutsideHandler } from "../../agent/stall-guard.js";
import type { Agent } from "../../agent/connect/agent.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import { turnBetween } from "../../core/geometry/angles.js";
import { type PointInput, toVector, type Vector3D } from "../../core/geometry/vector.js";
import type { PlayMode } from "../../core/soccer/play-mode.js";
import type { RobocupMonitor } from "../robocup-monitor.js";

/**
 * The scene that {@link Agent.reset} sets up, in metres and degrees in the **global** frame.
 *
 * @category Trainer
 */
export interface ResetOptions {
  /** Where the robot stands. Default: where it is. */
  at?: PointInput<"global">;
  /** Counter-clockwise from +x. Default 0, which faces the right team's goal. */
  heading?: number;
  /** Where the ball lies. Default: it is left alone. */
  ball?: PointInput<"global">;
  /**
   * On the MuJoCo server: `"PlayOn"`, `"KickOff_Left"` or `"KickOff_Right"`. Default: it stays as it is, except that
   * SimSpark goes to `"PlayOn"` from before the kick-off if its referee would undo the scene there.
   */
  playMode?: PlayMode;
}

const point = z.unknown().transform((value) => toVector(value as PointInput<"global">, "reset()", "INVALID_OPTIONS"));
const optionsSchema = z.strictObject({
  at: point.optional(),
  heading: z.number().default(0),
  ball: point.optional(),
  playMode: z.string().optional(),
});
type Scene = z.output<typeof optionsSchema>;

/** Degrees: from this close a joint is at 0 before a placement lands, and this close it counts as there. */
const JOINT = { nearly: 7, there: 3 };
/** Metres above its standing height at which a robot is held while its joints return. */
const LIFT = 0.2;
/** The monitor's poses can lag by 5 mm and 0.3°, and a robot settles a little. Metres and degrees. */
const TOLERANCE = { metres: 0.03, degrees: 3 };
/** A server reads the trainer in every second cycle, so until then a scene that looks right may be the old one. */
const CYCLES_TO_OBEY = 3;
const CYCLES_PER_TRY = 20;
/** A self-collision freezes joints for 50. */
const MOST_CYCLES = 150;

interface Member {
  readonly agent: Agent;
  readonly script: Generator<void, void, Cycle>;
}

const formingGroups = new WeakMap<RobocupMonitor, { readonly members: Member[]; readonly cycles: Promise<Cycle[]> }>();

/** Resets that are begun together go in step to their common end, since a sync-mode server waits for every agent. */
export async function resetAgent(agent: Agent, monitor: RobocupMonitor, options: ResetOptions): Promise<Cycle> {
  assertOutsideHandler("reset()");
  const script = resetScript(agent, monitor, validate(optionsSchema, options, "options for reset"));
  let group = formingGroups.get(monitor);
  if (!group) {
    const members: Member[] = [];
    const cycles = Promise.resolve().then(() => (formingGroups.delete(monitor), runTogether(members)));
    formingGroups.set(monitor, (group = { members, cycles }));
  }
  const place = group.members.push({ agent, script }) - 1;
  return (await group.cycles)[place]!;
}

async function runTogether(members: readonly Member[]): Promise<Cycle[]> {
  let cycles: Cycle[] = [];
  while (members.filter(({ script }, k) => !script.next(cycles[k]!).done).length > 0) {
    cycles = await Promise.all(members.map(({ agent }) => agent.step()));
  }
  return cycles;
}

/** What a reset commands in each of its cycles. */
export function zeroJoints(agent: Agent): void {
  for (const { joint } of agent.robot.links) {
    if (agent.robot.motor.kind === "servo") agent.setMotor(joint, {});
    else agent.setJointTarget(joint, 0);
  }
}

/** Yields for each cycle that it needs. */
function* resetScript(agent: Agent, monitor: RobocupMonitor, wanted: Scene): Generator<void, void, Cycle> {
  const { trainer } = monitor;
  const { motor, standingHeight } = agent.robot;
  const farthestJoint = (): number =>
    Math.max(...Object.values(agent.world.body.jointAngles).map((angle) => Math.abs(angle!)));
  let cycles = 0;
  function* step(waitingFor: string): Generator<void, Cycle, Cycle> {
    if (++cycles > MOST_CYCLES) throw timeout(waitingFor, agent);
    // In every cycle, so that no plugin takes a joint.
    zeroJoints(agent);
    return yield;
  }

  while (!wanted.at && !agent.player?.torso) yield* step("the robot");
  const { x, y } = wanted.at ?? agent.player!.torso!.position;
  const { heading, ball } = wanted;
  const playMode = trainer.startEpisode(wanted.playMode, { side: agent.side, x, ball });
  const scene = { at: toVector<"global">([x, y, standingHeight], "reset()"), heading, ball, playMode };

  // A placement sets servos to 0. Speed motors have to drive there, which they do best in the air.
  for (let k = 0; motor.kind === "speed" && farthestJoint() > JOINT.nearly; k++) {
    if (k % 2 === 0) trainer.movePlayer(agent, [x, y, standingHeight + LIFT], heading);
    yield* step("the joints at 0");
  }
  for (let k = 0, missing: string | undefined = "the scene"; missing; k++) {
    if (k % CYCLES_PER_TRY === 0) {
      trainer.movePlayer(agent, scene.at, heading);
      if (ball) trainer.moveBall(ball.z > 0 ? ball : [ball.x, ball.y]);
    }
    yield* step(missing);
    if (k + 1 >= CYCLES_TO_OBEY)
      missing = farthestJoint() > JOINT.there ? "the joints at 0" : whatIsMissing(agent, monitor, scene);
  }
  // The monitor's frame can be a cycle ahead of the percepts.
  yield* step("an image");
  agent.world.reset();
  for (let hasImage = false; !hasImage;) {
    const { data, skipped } = yield* step("an image");
    hasImage = [data, ...skipped].some(({ hasVision }) => hasVision);
  }
}

function whatIsMissing(
  agent: Agent,
  monitor: RobocupMonitor,
  { at, heading, ball, playMode }: Scene,
): string | undefined {
  const state = monitor.getSimulationState();
  const torso = agent.player?.torso;
  const isOver = (place: Vector3D | undefined, spot: Vector3D): boolean =>
    place !== undefined && Math.hypot(place.x - spot.x, place.y - spot.y) < TOLERANCE.metres;
  const isPlaced =
    torso &&
    torso.position.distanceTo(at!) < TOLERANCE.metres &&
    Math.max(...[turnBetween(torso.heading, heading), torso.pitch, torso.roll].map(Math.abs)) < TOLERANCE.degrees;
  if (state.isStale || !isPlaced) return "the robot in its place";
  if (ball && !isOver(state.getScene().ballLocation, ball)) return "the ball in its place";
  return playMode !== undefined && agent.world.game.playMode !== playMode ? `the play mode ${playMode}` : undefined;
}

function timeout(waitingFor: string, agent: Agent): PitchsightError {
  return new PitchsightError(
    "WAIT_TIMEOUT",
    printable(
      `reset() did not see ${waitingFor} within ${MOST_CYCLES} cycles. The play mode is ${agent.world.game.playMode}. ` +
        "The referee may be undoing the scene, or two things may be in one place.",
    ),
  );
}
