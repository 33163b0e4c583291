import { Pose, Vector3D } from "pitchsight";
import { fromRotationVector, multiply } from "../../src/core/geometry/quaternion.js";

const DT = 0.02;

/**
 * Integrates gyroscope and accelerometer by the rules measured on the real server, from the first two true torso poses.
 * Returns the worst gaps to the true poses, in metres and degrees.
 */
export function deadReckoningError(percepts, torsos) {
  let { position, orientation } = torsos[1];
  let velocity = position.minus(torsos[0].position).times(1 / DT);
  const worst = { metres: 0, degrees: 0 };
  for (let n = 2; n + 1 < percepts.length; n++) {
    const turn = percepts[n].gyroscope.times((DT * Math.PI) / 180);
    orientation = multiply(orientation, fromRotationVector(...turn.toArray()));
    const pose = new Pose(position, orientation);
    const acceleration = pose.directionToParent(percepts[n + 1].accelerometer).plus(Vector3D.cartesian(0, 0, -9.81));
    velocity = velocity.plus(acceleration.times(DT));
    position = position.plus(velocity.times(DT));
    worst.metres = Math.max(worst.metres, position.distanceTo(torsos[n].position));
    worst.degrees = Math.max(worst.degrees, pose.angleTo(torsos[n]));
  }
  return worst;
}
