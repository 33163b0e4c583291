import type { Pose } from "../../core/geometry/pose.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { JointAngles } from "../../core/soccer/robot.js";
import { forwardKinematics } from "../../world/kinematics.js";
import { type BodyReadings, BodySensors } from "../../simulation/physics/body-sensors.js";
import type { PosedRobot } from "./posed-robot.js";

/** No robot moves this far in one cycle by itself, in metres and degrees. */
const TELEPORT = { distance: 0.2, angle: 30 };
/** The accelerometer's first reading depends on this many earlier poses. */
const LEAD_IN_CYCLES = 3;

/** What a robot feels in each cycle of a motion. It has been moving the same way before the first. */
export function readingsAlong(motion: readonly PosedRobot[], isAccelerometerLate: boolean): BodyReadings[] {
  const { model, joints, body } = motion[0]!;
  const second = motion[1]?.body.torso ?? body.torso;
  const stepBack = (isTeleport(body.torso, second) ? body.torso : second).inverse().compose(body.torso);
  const bodies = motion.map((robot) => robot.body);
  for (let k = 0; k < LEAD_IN_CYCLES; k++) {
    bodies.unshift(forwardKinematics(model, joints, bodies[0]!.torso.compose(stepBack)));
  }
  const sensors = new BodySensors(model, bodies[0]!, isAccelerometerLate);
  return bodies
    .slice(1)
    .map((next, k) => sensors.read(next, isTeleport(bodies[k]!.torso, next.torso)))
    .slice(LEAD_IN_CYCLES - 1);
}

/** The joints' speeds in deg/s over the step into cycle `k`, or for the first over the step out of it. */
export function jointSpeedsAt(motion: readonly PosedRobot[], k: number): JointAngles {
  const from = motion[Math.max(0, k - 1)]!;
  const to = motion[Math.max(1, k)];
  if (!to || isTeleport(from.body.torso, to.body.torso)) return {};
  return Object.fromEntries(
    to.model.links.map(({ joint }) => [joint, ((to.joints[joint] ?? 0) - (from.joints[joint] ?? 0)) / CYCLE_SECONDS]),
  );
}

function isTeleport(from: Pose<"global">, to: Pose<"global">): boolean {
  return from.position.distanceTo(to.position) > TELEPORT.distance || from.angleTo(to) > TELEPORT.angle;
}
