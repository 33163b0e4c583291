import type { BaseAgent } from "../../agent/base-agent.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { turnBetween } from "../../core/geometry/angles.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import type { PlayMode } from "../../core/soccer/play-mode.js";
import type { JointAngles } from "../../core/soccer/robot.js";
import { centreAt, type Place, type StartingScene } from "../../core/soccer/starting-scene.js";
import type { RobocupMonitor } from "../robocup-monitor.js";
import type { SimulationState } from "../simulation-state.js";

/** Degrees: from this close a joint is at 0 before a placement lands, and this close it counts as there. */
const JOINT = { nearly: 7, there: 3 };
/** Metres above its standing height at which a robot is held while its joints return. */
const LIFT = 0.2;
/** The monitor's poses can lag by 5 mm and 0.3°, and a robot settles a little. Metres and degrees. */
const TOLERANCE = { metres: 0.03, degrees: 3 };
/** A server reads the trainer in every second cycle, so until then a scene that looks right may be the old one. */
const CYCLES_TO_OBEY = 3;
/** A frame comes in every second cycle, so the latest is at most one old. Seconds, and how long it is waited for. */
const FRAME = { longestAge: 0.025, patienceMs: 200 };
const CYCLES_PER_TRY = 20;
/** A self-collision freezes joints for 50. */
const MOST_CYCLES = 150;

type Placement = StartingScene<BaseAgent>["players"][number];
/** A robot without a place stays where the monitor shows it. */
type Scene = Omit<StartingScene<BaseAgent>, "players"> & {
  readonly players: readonly (Omit<Placement, "at"> & { readonly at: Place | undefined })[];
};

/** What a reset commands in each of its cycles, so that no plugin takes a joint. A joint that is left out goes to 0. */
export function holdJoints(agent: BaseAgent, joints: JointAngles = {}, isPlaced = false): void {
  agent.driver.runner.hold = { joints, isPlaced };
  for (const { joint } of agent.robot.links) {
    const angle = joints[joint] ?? 0;
    if (agent.robot.motor.kind === "servo") agent.setMotor(joint, { angle });
    else agent.setJointTarget(joint, angle);
  }
}

/** Sets a scene up through the trainer, and resolves when the players' latest cycle shows it. `step` runs one cycle. */
export async function stageScene(scene: Scene, monitor: RobocupMonitor, step: () => Promise<void>): Promise<void> {
  const { trainer } = monitor;
  const ballNow = (): Vector3D<"global"> | undefined => monitor.getSimulationState().getScene().ballLocation;
  let cycles = 0;
  let isPosing = false;
  /** Steps until `missing` names nothing. It is told how many cycles that has taken. */
  async function waitFor(missing: (cycle: number) => string | false | undefined): Promise<void> {
    for (let k = 0, what; (what = missing(k)); k++) {
      if (++cycles > MOST_CYCLES) throw timeout(what, monitor);
      for (const { player, joints } of scene.players) holdJoints(player, isPosing ? joints : {});
      await step();
      // A fast server's percepts can outrun its frames. Without this, the cycles that a reset takes depend on the load.
      const due = (scene.players[0]?.player.world.time ?? 0) - FRAME.longestAge;
      const isFresh = ({ serverTime = due }: SimulationState): boolean => serverTime >= due;
      await Promise.allSettled([monitor.waitFor(isFresh, { timeoutMs: FRAME.patienceMs })]);
    }
  }

  const placeOf = ({ player, at }: Scene["players"][number]): Place | undefined => {
    const torso = monitor.getSimulationState().getScene().getPlayer(player.side, player.unum)?.torso;
    return at ?? (torso && [torso.position.x, torso.position.y]);
  };
  await waitFor(() => !scene.players.every(placeOf) && "the robot");
  const players = scene.players.map((placement) => ({ heading: 0, ...placement, at: placeOf(placement)! }));
  let { ball } = scene;
  const playMode = trainer.modeFor({ ...scene, players });
  const cyclesBefore = cycles;
  if (playMode === "PlayOn") {
    const { x, y, z } = ballNow() ?? { x: 0, y: 0, z: 0 };
    ball ??= { at: z > 0 ? [x, y, z] : [x, y] };
    const isCleared = trainer.clearReferee(players.map(({ player }) => player));
    await waitFor(() => !isCleared() && "the referee end the last episode");
  }
  // A server that took its time for that has shown the robots and the ball elsewhere.
  const cyclesToObey = cycles > cyclesBefore ? 1 : CYCLES_TO_OBEY;
  if (playMode) trainer.startEpisode(playMode);

  // A placement sets servos to 0. Speed motors have to drive there, which they do best in the air.
  await waitFor((k) => {
    const bent = players.filter(({ player }) => player.robot.motor.kind === "speed" && gapTo(player) > JOINT.nearly);
    for (const { player, at, heading } of k % 2 === 0 ? bent : []) {
      trainer.movePlayer(player, [at[0], at[1], player.robot.standingHeight + LIFT], heading);
    }
    return bent.length > 0 && "the joints at 0";
  });
  await waitFor((k) => {
    const missing = k < cyclesToObey ? "the scene" : whatIsMissing(monitor, players, ball?.at, playMode);
    if (missing && k % CYCLES_PER_TRY === 0) {
      for (const { player, at, heading } of players) trainer.movePlayer(player, at, heading);
      if (ball) trainer.moveBall(ball.at);
    }
    return missing;
  });
  isPosing = true;
  await waitFor(
    () => players.some(({ player, joints }) => gapTo(player, joints) > JOINT.there) && "the joints in place",
  );
  if (ball?.velocity?.some((speed) => speed !== 0)) {
    const rest = ballNow()!;
    trainer.moveBall(ball.at, ball.velocity);
    await waitFor((k) => k < CYCLES_TO_OBEY && ballNow()!.distanceTo(rest) < TOLERANCE.metres && "the ball move");
  }

  // The monitor's frame can be a cycle ahead of the percepts.
  const { serverTime = Infinity } = monitor.getSimulationState();
  await waitFor(
    (k) => k === 0 && players.some(({ player }) => !(player.world.time! > serverTime - 0.015)) && "an image",
  );
  for (const { player } of players) player.world.reset();
  const images = players.map(({ player }) => player.latestImage);
  await waitFor(() => players.some(({ player }, k) => player.latestImage === images[k]) && "an image");
}

/** Degrees between the joint that is farthest from `wanted` and its angle there. */
function gapTo({ world }: BaseAgent, wanted: JointAngles = {}): number {
  const angles = Object.entries(world.body.jointAngles);
  return Math.max(...angles.map(([joint, angle]) => Math.abs(angle! - (wanted[joint] ?? 0))));
}

function whatIsMissing(
  monitor: RobocupMonitor,
  players: readonly Placement[],
  ball: Place | undefined,
  playMode: PlayMode | undefined,
): string | undefined {
  const state = monitor.getSimulationState();
  const scene = state.getScene();
  const isOver = (point: Vector3D | undefined, [x, y]: Place): boolean =>
    point !== undefined && Math.hypot(point.x - x, point.y - y) < TOLERANCE.metres;
  const isPlaced = ({ player, at, heading = 0 }: Placement): boolean => {
    const torso = scene.getPlayer(player.side, player.unum)?.torso;
    if (!torso || !isOver(torso.position, at)) return false;
    // One that was given a height is falling.
    if (at[2] === undefined && torso.position.distanceTo(centreAt(at, player.robot.standingHeight)) > TOLERANCE.metres)
      return false;
    return (
      Math.max(...[turnBetween(torso.heading, heading), torso.pitch, torso.roll].map(Math.abs)) < TOLERANCE.degrees
    );
  };
  if (players.some(({ player }) => gapTo(player) > JOINT.there)) return "the joints at 0";
  if (state.isStale || !players.every(isPlaced)) return "the robot in its place";
  if (ball && !isOver(scene.ballLocation, ball)) return "the ball in its place";
  const modes = [state.gameState.playMode, ...players.map(({ player }) => player.world.game.playMode)];
  return playMode && modes.some((mode) => mode !== playMode) ? `the play mode ${playMode}` : undefined;
}

function timeout(waitingFor: string, monitor: RobocupMonitor): PitchsightError {
  const { playMode } = monitor.getSimulationState().gameState;
  return new PitchsightError(
    "WAIT_TIMEOUT",
    printable(
      `reset() did not see ${waitingFor} within ${MOST_CYCLES} cycles. The play mode is ${playMode}. ` +
        (playMode === "GameOver"
          ? "The server's game has ended: restart the server, or use an Arena, whose game never ends."
          : "The referee may be undoing the scene, or two things may be in one place."),
    ),
  );
}
