// Turns a game into the page's JSON, on request only.
import { teamOn } from "../../../arena/match/settings.js";
import { Pose } from "../../../core/geometry/pose.js";
import { roundedPose } from "../../../core/geometry/rounding.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import { DIALECTS } from "../../../servers/index.js";
import { robotModel } from "../../../servers/options.js";
import { forwardKinematics } from "../../../world/kinematics.js";
import { postured } from "../bodies.js";
import type { Bodies, Figure } from "../protocol.js";
import { groundOf } from "../views.js";
import { type GameRobot, poseOf, vectorOf } from "./game-frame.js";
import type { Game } from "./game.js";
import { type GameView, keyOf, type TeamFrame } from "./protocol.js";

/** The ball's true path is shown for this many seconds, before and after. */
const PATH_SECONDS = { past: 1, future: 3 };
/** In m/s. A ball that moves faster was put there. */
const FASTEST_BALL = 25;
/** A robot is down while its head is below this share of its standing height, which is its torso's. */
const HEAD_WHEN_DOWN = 0.7;

export function gameViewOf(game: Game): Omit<GameView, "key"> {
  const { title, teams, isLive, opening, period, progress, warnings, incidents, clocks } = game;
  const players = new Map(game.recordings.map(({ team, unum }) => [keyOf({ team, unum }), { team, unum }]));
  return {
    ...{ title, teams, isLive, opening, period, progress, warnings, incidents, clocks },
    ground: groundOf(game.field, "left"),
    end: game.frames.frameCount,
    players: [...players.values()].sort((one, other) => one.team - other.team || one.unum - other.unum),
    traceKinds: [...game.traces.names.kinds],
  };
}

export async function teamFrameOf({ frames, outlines, period, field }: Game, index: number): Promise<TeamFrame> {
  const [frame, minds] = await Promise.all([frames.frame(index), frames.minds(index)]);
  const { half, time, gameTime, leftTeam, playMode, goals, ball, players, isBelieved } = frame;
  const { standingHeight } = DIALECTS[field.server].robots[0]!;
  const step = FASTEST_BALL * period;
  return {
    ...{ index, half, time, gameTime, leftTeam, playMode, goals, hasTruth: !isBelieved },
    ball: ball && {
      position: vectorOf(ball.position).toArray(),
      speed: Math.hypot(ball.velocity.x, ball.velocity.y),
      past: outlines.ballPath(index, -1, PATH_SECONDS.past / period, step),
      future: outlines.ballPath(index, 1, PATH_SECONDS.future / period, step),
    },
    robots: players.map(({ side, unum, head: { position }, torso, known }) => ({
      team: teamOn(side, leftTeam),
      unum,
      place: [position.x, position.y],
      heading: known === "position" ? undefined : poseOf(torso).heading,
      isDown: position.z < HEAD_WHEN_DOWN * standingHeight,
    })),
    minds,
  };
}

export async function teamBodiesOf({ frames, teams, field }: Game, index: number): Promise<Bodies> {
  const { ball, players, leftTeam, isBelieved } = await frames.frame(index);
  const figures = players.map((robot): Figure => {
    const team = teamOn(robot.side, leftTeam);
    const model = robotModel(robot.robotType ?? DIALECTS[field.server].robots[0]!.type);
    const body = robot.joints ? postured(model, robot.joints, poseOf(robot.torso)) : sketch(robot, model);
    return { name: `${teams[team]} ${robot.unum}`, team, unum: robot.unum, ...body };
  });
  const note = isBelieved ? "Estimated poses, measured joints" : "True poses";
  return { figures, ball: ball && vectorOf(ball.position).toArray(), note };
}

/** A robot whose joints are unknown: the parts that are known, and straight sticks to them. */
function sketch(robot: GameRobot, model: RobotModel): Pick<Figure, "build" | "parts" | "sticks"> {
  const [head, torso] = [poseOf(robot.head), poseOf(robot.torso)];
  const { x, y, z } = head.position;
  if (robot.known)
    return {
      build: model.type,
      parts: { head: roundedPose(head) },
      sticks: [
        [
          [x, y, z],
          [x, y, 0],
        ],
      ],
    };
  const figure = { build: model.type, parts: { head: roundedPose(head), torso: roundedPose(torso) } };
  const { bodyParts } = robot;
  if (!bodyParts) return figure;
  const body = forwardKinematics(model, {}, torso);
  const ends = { lfoot: body.lhip1, rfoot: body.rhip1, llowerarm: body.lshoulder, rlowerarm: body.rshoulder };
  const at = (part: string): Pose => new Pose(vectorOf(bodyParts[part as keyof typeof ends]), torso.orientation);
  return {
    ...figure,
    parts: { ...figure.parts, lfoot: roundedPose(at("lfoot")), rfoot: roundedPose(at("rfoot")) },
    sticks: Object.entries(ends).map(([part, { position }]) => [position.toArray(), at(part).position.toArray()]),
  };
}
