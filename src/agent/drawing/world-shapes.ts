import { cosDegrees, sinDegrees } from "../../core/geometry/angles.js";
import type { Matrix3 } from "../../core/geometry/matrix.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import { VIEW_HALF_ANGLE } from "../../core/soccer/camera.js";
import type { WorldModel } from "../../world/world-model.js";
import type { DrawingPoint, DrawingSet } from "../debug/drawing-set.js";

const COLOR = { self: "#ffe14d", ball: "#ff8c1a", teammate: "#4dc3ff", opponent: "#ff4d5e", seen: "#e066ff" } as const;
/** In metres. */
const ROBOT_RADIUS = 0.2;
const VIEW_LENGTH = 2;
/** Seconds ahead at which the ball's path has its corners: closer together while it may bounce. */
const PATH_SECONDS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.4, 1.7, 2, 2.5, 3, Infinity];

/** A point on the ground, `metres` from `from` along `heading` degrees. */
function ahead({ x, y }: Vector3D, heading: number, metres: number): DrawingPoint {
  return [x + metres * cosDegrees(heading), y + metres * sinDegrees(heading)];
}

/** The standard deviation on the ground along the worst axis. */
function worstSigma([[xx, xy], [, yy]]: Matrix3): number {
  return Math.sqrt((xx + yy) / 2 + Math.hypot((xx - yy) / 2, xy));
}

/** A ring for the body, a stroke for its heading, and a thin ring two sigmas outside it. */
function drawRobot(
  set: DrawingSet,
  at: Vector3D<"team">,
  heading: number | undefined,
  sigma: number,
  color: `#${string}`,
): void {
  set.circle(at, ROBOT_RADIUS, { color }).circle(at, ROBOT_RADIUS + 2 * sigma, { color, thickness: 1 });
  if (heading !== undefined) set.line([at.x, at.y], ahead(at, heading, 2 * ROBOT_RADIUS), { color });
}

/** The agent and the sides of its view, or beside the pitch why it is lost. */
export function drawSelf(set: DrawingSet, { self, lostReason, field }: WorldModel, unum: number): void {
  const color = COLOR.self;
  if (!self) {
    set.text([-unum, field.dimensions.width / 2 + 0.5, 0.2 * unum], `${unum} is lost: ${lostReason}`, { color });
    return;
  }
  drawRobot(set, self.torso.position, self.torso.heading, worstSigma(self.covariance), color);
  const { position, heading } = self.head;
  const edge = (turn: number): DrawingPoint => ahead(position, heading + turn, VIEW_LENGTH);
  set.path([edge(VIEW_HALF_ANGLE), position, edge(-VIEW_HALF_ANGLE)], { color, thickness: 1 });
}

/** The ball, a ring two sigmas outside it, and its way to where it will stop. */
export function drawBall(set: DrawingSet, { ball }: WorldModel): void {
  if (!ball) return;
  const color = COLOR.ball;
  const { radius } = ball;
  set.sphere(ball.position, radius, { color });
  set.circle(ball.position, radius + 2 * worstSigma(ball.covariance), { color, thickness: 1 });
  if (ball.motion === "resting") return;
  const path = PATH_SECONDS.map((seconds) => ball.predict(seconds));
  set.path(path, { color }).point(path.at(-1)!, { color });
}

/** Every tracked robot with its number. */
export function drawPlayers(set: DrawingSet, { players }: WorldModel): void {
  for (const { teammate, unum, position, heading, positionSigma } of players) {
    const color = teammate ? COLOR.teammate : COLOR.opponent;
    drawRobot(set, position, heading, positionSigma, color);
    set.text([position.x, position.y, position.z + 0.3], `${unum}`, { color });
  }
}

/** One image's lines and landmarks, placed by the estimated pose. They lie on the real ones if the pose is right. */
export function drawSeen(set: DrawingSet, { self }: WorldModel, { lines, fixedObjects }: ParsedData): void {
  if (!self) return;
  const style = { color: COLOR.seen };
  for (const line of lines) set.line(self.camera.toParent(line.position1), self.camera.toParent(line.position2), style);
  for (const landmark of fixedObjects.values()) set.point(self.camera.toParent(landmark), style);
}
