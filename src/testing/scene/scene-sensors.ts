import type { Pose } from "../../geometry/pose.js";
import { forwardKinematics } from "../../world/kinematics.js";
import { type BodyReadings, BodySensors } from "../../simulation/physics/body-sensors.js";
import type { PosedRobot } from "./posed-robot.js";

/** No Nao moves this far in one cycle by itself, in metres and degrees. */
const TELEPORT = { distance: 0.2, angle: 30 };
/** The accelerometer's first reading depends on this many earlier poses. */
const LEAD_IN_CYCLES = 3;

/** What a robot feels in each cycle of a motion. It has been moving the same way before the first. */
export function readingsAlong(motion: readonly PosedRobot[]): BodyReadings[] {
  const { model, joints, body } = motion[0]!;
  const second = motion[1]?.body.torso ?? body.torso;
  const stepBack = (isTeleport(body.torso, second) ? body.torso : second).inverse().compose(body.torso);
  const bodies = motion.map((robot) => robot.body);
  for (let k = 0; k < LEAD_IN_CYCLES; k++) {
    bodies.unshift(forwardKinematics(model, joints, bodies[0]!.torso.compose(stepBack)));
  }
  const sensors = new BodySensors(model, bodies[0]!);
  return bodies
    .slice(1)
    .map((next, k) => sensors.read(next, isTeleport(bodies[k]!.torso, next.torso)))
    .slice(LEAD_IN_CYCLES - 1);
}

function isTeleport(from: Pose<"global">, to: Pose<"global">): boolean {
  return from.position.distanceTo(to.position) > TELEPORT.distance || from.angleTo(to) > TELEPORT.angle;
}
