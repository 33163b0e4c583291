import { basename } from "node:path";
import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import { conjugate, multiply, toRotationVector } from "../../../core/geometry/quaternion.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { JointAngles } from "../../../core/soccer/robot.js";
import { findFramePeriod } from "../../../monitor/frame-times.js";
import type { Player } from "../../../monitor/player.js";
import { readMonitorFrames, readMonitorLog } from "../../../monitor/read-monitor-log.js";
import type { SimulationState } from "../../../monitor/simulation-state.js";
import { Field } from "../../../servers/field.js";
import { robotModel } from "../../../servers/options.js";
import { movingBall } from "../../../simulation/physics/ball.js";
import { trackProgress } from "../../analysis/progress.js";
import { warningsTo } from "../load-recording.js";
import type { GameRobot } from "./game-frame.js";
import { Game, type OpenedGame } from "./game.js";

/** A game of the truth alone. */
export function openMonitorLog(file: string): OpenedGame {
  const game = new Game(basename(file), Field.from());
  async function read(): Promise<void> {
    game.period = await findFramePeriod(readMonitorFrames(file, { onCut: () => {} }));
    const onProgress = (await trackProgress([file], (share) => (game.progress = share)))();
    const counted = new WeakSet<object>();
    let before: SimulationState | undefined;
    let firstLeft: string | undefined;
    for await (const state of readMonitorLog(file, { ...warningsTo(game.warnings), onProgress })) {
      if (state.isStale) continue;
      const { serverTime, gameState } = state;
      const { time: gameTime, half = 1, playMode, teamLeft, teamRight, scoreLeft = 0, scoreRight = 0 } = gameState;
      if (!before) game.field = fieldOf(state);
      const gap = (serverTime ?? NaN) - (before?.serverTime ?? NaN);
      if (gap > 0) game.period = gap;
      firstLeft ??= teamLeft;
      const hasSwapped = firstLeft !== undefined && firstLeft === teamRight;
      const fouls = gameState.fouls.filter((foul) => !counted.has(foul) && counted.add(foul));
      const scene = state.getScene();
      game.add(
        {
          ...{ half, gameTime, playMode, fouls, time: serverTime ?? gameTime ?? 0, leftTeam: hasSwapped ? 1 : 0 },
          goals: hasSwapped ? [scoreRight, scoreLeft] : [scoreLeft, scoreRight],
          ball: scene.ballLocation && movingBall(scene.ballLocation, before?.getScene().ballLocation, game.period),
          players: scene.getPlayers().flatMap(robotOf),
        },
        [],
      );
      before = state;
    }
  }
  return { game, read };
}

function fieldOf({ serverTime, environment }: SimulationState): Field {
  const { fieldLength: length, fieldWidth: width, goalWidth, goalDepth, goalHeight } = environment;
  const { centerCircleRadius, freeKickDistance, penaltyAreaLength, penaltyAreaWidth, penaltySpotDistance } =
    environment;
  const sizes = Object.entries({
    ...{ length, width, goalWidth, goalDepth, goalHeight, penaltyAreaLength, penaltyAreaWidth, penaltySpotDistance },
    ...{ goalAreaLength: environment.goalieAreaLength, goalAreaWidth: environment.goalieAreaWidth },
    ringRadius: centerCircleRadius ?? freeKickDistance,
  });
  return Field.from(
    Object.fromEntries(sizes.filter(([, size]) => size)),
    serverTime === undefined ? "simspark" : "mujoco",
  );
}

function robotOf(player: Player): GameRobot | [] {
  const { teamName: team, side, unum, robotType, head, torso } = player;
  if (!side || unum === undefined || !head || !torso) return [];
  return { team, side, unum, robotType, head, torso, joints: jointsOf(player) };
}

/** A monitor sends the parts' poses, of which the joints are the shorter form. */
function jointsOf({ robotType, bodyParts }: Player): JointAngles | undefined {
  if (robotType === undefined || !bodyParts) return undefined;
  const angles = robotModel(robotType).links.map(({ joint, part, parent, axis }) => {
    const turn = multiply(conjugate(bodyParts[parent]!.orientation), bodyParts[part]!.orientation);
    return [joint, toRotationVector(turn).dot(Vector3D.from(axis)) * DEGREES_PER_RADIAN] as const;
  });
  return Object.fromEntries(angles);
}
