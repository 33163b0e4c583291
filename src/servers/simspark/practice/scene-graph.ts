import type { Triple } from "../../../core/geometry/vector.js";
import type { GraphNode } from "../../../simulation/scene-graph.js";
import { BALL } from "../ball.js";
import type { BodyPartName } from "../../../core/soccer/robot.js";
import type { Robot } from "./robot.js";
import { leaf, matrixOf, mesh, partMatrix, transform, translation } from "./scene-node.js";
import type { Simulation } from "./simulation.js";
import { WIRE_SIDES } from "../../../monitor/trainer/trainer-commands.js";

const IN_PLACE = translation([0, 0, 0]);
/** The pitch's, the head's and the torso's meshes have y up, so they hang under this turn. */
const MESH_UPRIGHT = matrixOf([-1, 0, 0], [0, 0, 1], [0, 1, 0], [0, 0, 0]);
const JOINT_BALL = leaf("(nd SMN (setVisible 1) (load StdUnitSphere) (sSc 0.01 0.01 0.01) (sMat matYellow))", "SMN");
const LIGHT = leaf("(nd Light (setDiffuse 1 1 1 1) (setAmbient 0.8 0.8 0.8 1) (setSpecular 0.1 0.1 0.1 1))");
const MARKER_LOOK = "(setTransparent) (load StdUnitCylinder 1 1) (sSc 0.2 0.2 0.02) (sMat matSelect)";
/** The pitch's mesh is this many metres long and wide at scale 1. */
const PITCH_MESH = { length: 12, width: 8 };

/** The top-level nodes for the world as it is now: a light, the pitch, the ball, and then each robot. */
export function sceneGraphOf(simulation: Simulation): GraphNode[] {
  const { length, width } = simulation.field.dimensions;
  const pitchScale: Triple = [length / PITCH_MESH.length, 1, width / PITCH_MESH.width];
  const ball = mesh("soccerball", cube(BALL.radius), "soccerball_rcs-soccerball.png");
  return [
    transform(translation([-10, 10, 10]), LIGHT),
    transform(MESH_UPRIGHT, mesh("naosoccerfield", pitchScale, "None_rcs-naofield.png")),
    transform(() => translation([simulation.ball.x, simulation.ball.y, simulation.ball.z]), ball),
    ...simulation.robots.map((robot) => robotNode(robot, () => simulation.selected === robot)),
  ];
}

function robotNode(robot: Robot, isSelected: () => boolean): GraphNode {
  const { body } = robot;
  const partNode = (part: BodyPartName, ...children: GraphNode[]): GraphNode =>
    transform(() => partMatrix(body.poses[part]!), lookOf(part, robot), ...children);
  return transform(
    IN_PLACE,
    partNode("torso", transform(IN_PLACE, selectionMarker(isSelected))),
    ...body.model.links.map(({ part }) => partNode(part)),
  );
}

/** Monitors read a robot's type from the torso's mesh, and its side and number from that mesh's materials. */
function lookOf(part: BodyPartName, { identity, body }: Robot): GraphNode {
  const { type, joints } = body.model;
  const team = `mat${identity ? WIRE_SIDES[identity.side] : "Team"}`;
  const numbered = `matNum${identity?.unum ?? ""} ${team}`;
  const white = type === 4 ? "naowhite" : `matType${type} naowhite`;
  if (part === "torso") return transform(MESH_UPRIGHT, mesh(`naobody${type}`, cube(0.1), `${numbered} ${white}`));
  if (part === "head") return transform(MESH_UPRIGHT, mesh("naohead", cube(0.1), `${team} naoblack naogrey naowhite`));
  if (part.endsWith("upperarm")) return mesh(`${part}${type}`, cube(0.07), `${team} ${white}`);
  if (part.endsWith("lowerarm")) return mesh(part, cube(0.05), `${team} naowhite`);
  if (part.endsWith("thigh")) return mesh(part, cube(0.07), `${part === "rthigh" ? numbered : team} naowhite`);
  if (part.endsWith("shank")) return mesh(`${part}${type}`, cube(0.08), `${team} ${white}`);
  if (part.endsWith("foot")) return mesh(part, [0.08, joints.has("rlj7") ? 0.062241 : 0.08, 0.08], `${team} naowhite`);
  if (part.endsWith("toe")) return mesh(part.replace("toe", "foot"), [0.08, 0.0228259, 0.04], `${team} naowhite`);
  return JOINT_BALL;
}

function selectionMarker(isSelected: () => boolean): GraphNode {
  let wasSelected = false;
  const visibility = (): string => `(setVisible ${Number((wasSelected = isSelected()))})`;
  return (isFull) => {
    if (isFull) return `(nd SMN ${visibility()} ${MARKER_LOOK})`;
    return isSelected() === wasSelected ? "(nd SMN)" : `(nd SMN ${visibility()})`;
  };
}

function cube(size: number): Triple {
  return [size, size, size];
}
