import { type Triple, UP } from "../../../core/geometry/vector.js";
import { pointOn, posesOf, T1 } from "./t1.js";
import { SHAPES } from "./t1-figures.js";
import type { Robot } from "./world.js";

const ARM_PARTS = new Set(["lelbow", "llowerarm", "relbow", "rlowerarm"]);
/** Metres from the torso's centre within which an arm is at the body: ahead or behind, aside, and above a lying robot. */
const AT_BODY = { ahead: 0.165, aside: 0.25, above: 0.2 };
/** A robot lies if its camera is lower than this many metres. */
const LYING_CAMERA = 0.45;
/** The referee takes the head to reach this far above the centre of its mesh, which is given from the neck. */
const HEAD = { centre: [0.01436, -0.00049, 0.10337] as Triple, reach: 0.13342 };

/** Whether the robot touches the ball with an arm that it holds out. */
export function handlesBall({ touching, sensed }: Robot): boolean {
  const arms = touching.filter((part) => ARM_PARTS.has(part));
  if (arms.length === 0) return false;
  const body = posesOf(sensed.qpos);
  const { torso } = body;
  const chest = pointOn(body, "torso", SHAPES.torso!.pos);
  const camera = body.head.toParent(T1.cameraOffset);
  const up = torso.directionToLocal(UP);
  const isOnSide = Math.abs(up.y) > Math.abs(up.x);
  const neckHeight = Math.abs(torso.directionToLocal(camera.minus(chest)).z);

  return arms.some((part) => {
    const arm = pointOn(body, part, SHAPES[part]!.pos);
    const { x, y, z } = torso.directionToLocal(arm.minus(chest));
    if (camera.z < LYING_CAMERA) return arm.z > chest.z + AT_BODY.above || (isOnSide && z > neckHeight);
    const isOverHead = arm.z > pointOn(body, "head", HEAD.centre).z + HEAD.reach;
    return Math.abs(x) > AT_BODY.ahead || Math.abs(y) > AT_BODY.aside || isOverHead;
  });
}
