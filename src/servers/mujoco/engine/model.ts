// The world as MJCF, MuJoCo's model format. The air, ball and goals have the figures of rcsssmj 0.2.1.
import { MUJOCO_BALL, STEP_SECONDS } from "../physics.js";
import { POST_RADIUS } from "../world/goal-frame.js";
import type { Quaternion } from "../../../core/geometry/quaternion.js";
import type { FieldDimensions } from "../../field.js";
import type { BodyPartName, RobotLink } from "../../../core/soccer/robot.js";
import { T1 } from "./t1.js";
import { FRICTION, INERTIAS, JOINT, OVERLAPPING_PARTS, type Shape, SHAPES, TILTS } from "./t1-figures.js";

const AIR = { density: 1.2, viscosity: 0.00002 };
const {
  mass,
  friction: { sliding, rolling },
  stiffness,
  damping,
} = MUJOCO_BALL;
const BALL = { mass, friction: [sliding, rolling, rolling], solref: [-stiffness, -damping], condim: 6, priority: 1 };
const ALONG_X: Quaternion = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const ALONG_Y: Quaternion = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

function element(tag: string, attributes: object, ...children: string[]): string {
  const written = Object.entries(attributes).flatMap(
    ([name, value]: [string, string | number | number[] | undefined]) =>
      value === undefined ? [] : ` ${name}="${[value].flat().join(" ")}"`,
  );
  return `<${tag}${written.join("")}>${children.join("")}</${tag}>`;
}

/** The posts, bars and solid nets of the goal whose x has the sign `end`, in the global frame. */
export function goalShapes({ length, goalDepth, goalWidth, goalHeight }: FieldDimensions, end: number): Shape[] {
  const [front, middle, back] = [0, 0.5, 1].map((share) => end * (length / 2 + share * goalDepth)) as [number, number, number]; // prettier-ignore
  const [x, y, z] = [goalDepth / 2, goalWidth / 2, goalHeight / 2];
  const bar = (pos: Shape["pos"], half: number, quat?: Quaternion): Shape => ({
    type: "cylinder",
    size: [POST_RADIUS, half],
    pos,
    quat,
  });
  return [
    ...[front, back].flatMap((at) => [bar([at, -y, z], z), bar([at, y, z], z), bar([at, 0, goalHeight], y, ALONG_Y)]),
    bar([back, 0, 0], y, ALONG_Y),
    { type: "box", size: [x, y, POST_RADIUS], pos: [middle, 0, goalHeight] },
    { type: "box", size: [POST_RADIUS, y, z], pos: [back, 0, z] },
    ...[-y, y].flatMap((side): Shape[] => [
      bar([middle, side, goalHeight], x, ALONG_X),
      bar([middle, side, 0], x, ALONG_X),
      { type: "box", size: [x, POST_RADIUS, z], pos: [middle, side, z] },
    ]),
  ];
}

function body(robot: number, part: BodyPartName, link?: RobotLink): string {
  const [mass, centre, diaginertia, quat] = INERTIAS[part]!;
  const shape = SHAPES[part];
  // A robot's place in the model is never used, but compiling takes a step, which should find no collisions.
  const pos = link ? link.translation.plus(link.anchor).toArray() : [0, 2 * (robot + 1), 10];
  return element(
    "body",
    { name: `${part}${robot}`, pos, quat: TILTS[part] },
    element("inertial", { mass, pos: centre, diaginertia, quat }),
    link ? element("joint", { axis: link.axis, range: [link.minAngle, link.maxAngle], ...JOINT }) : "<freejoint/>",
    shape ? element("geom", { ...shape, friction: FRICTION, priority: 1 }) : "",
    ...T1.links.filter(({ parent }) => parent === part).map((child) => body(robot, child.part, child)),
  );
}

/**
 * The pitch and goals, then the ball, then the robots. It has no actuators and no sensors: both are a few sums over
 * the state, which cost less outside MuJoCo.
 */
export function modelText(field: FieldDimensions, robotCount: number): string {
  const robots = Array.from({ length: robotCount }, (_, robot) => robot);
  const goal = (end: number): string[] => goalShapes(field, end).map((shape) => element("geom", shape));
  const exclusions = robots.flatMap((robot) =>
    OVERLAPPING_PARTS.map(([a, b]) => element("exclude", { body1: `${a}${robot}`, body2: `${b}${robot}` })),
  );
  return element(
    "mujoco",
    {},
    // The midphase only sorts a body's shapes into a tree, and a moving body has one.
    element("option", { timestep: STEP_SECONDS, ...AIR }, element("flag", { midphase: "disable" })),
    element(
      "worldbody",
      {},
      element("geom", { type: "plane", size: [0, 0, 1] }),
      ...[-1, 1].map((end) => element("body", {}, ...goal(end))),
      element("body", { pos: [0, 0, 10] }, "<freejoint/>", element("geom", { size: MUJOCO_BALL.radius, ...BALL })),
      ...robots.map((robot) => body(robot, "torso")),
    ),
    element("contact", {}, ...exclusions),
  );
}
