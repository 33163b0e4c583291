import { DEGREES_PER_RADIAN } from "../../core/geometry/angles.js";
import type { Pose } from "../../core/geometry/pose.js";
import { conjugate, multiply, toRotationVector } from "../../core/geometry/quaternion.js";
import { Vector3D, ZERO } from "../../core/geometry/vector.js";
import type { ForceData } from "../../perception/parsed-data.js";
import { CYCLE_SECONDS, GRAVITY } from "../../core/soccer/physics.js";
import { type BodyPartName, massOf, type RobotModel } from "../../core/soccer/robot.js";
import { type BodyPoses, centreOfMass } from "../../world/kinematics.js";
import { footForces } from "./soles.js";

/** What a robot feels of its own motion in one cycle. */
export interface BodyReadings {
  /** deg/s: the turn from the cycle before to this one. */
  readonly gyroscope: Vector3D<"torso">;
  /** m/s², less gravity. On SimSpark it belongs to the cycle before. */
  readonly accelerometer: Vector3D<"torso">;
  /** By foot or toe. One that touches nothing is absent. */
  readonly forces: ReadonlyMap<BodyPartName, ForceData>;
}

const AGAINST_GRAVITY = Vector3D.cartesian<"global">(0, 0, GRAVITY);

/** A point that is followed from cycle to cycle. It starts at rest. */
class Track {
  #velocity: Vector3D<"global"> = ZERO;

  constructor(private position: Vector3D<"global">) {}

  /** Moves on, and returns the acceleration less gravity. A teleport covers no way and ends at rest. */
  moveTo(position: Vector3D<"global">, isTeleport: boolean): Vector3D<"global"> {
    const velocity = isTeleport ? ZERO : position.minus(this.position).times(1 / CYCLE_SECONDS);
    const acceleration = velocity.minus(this.#velocity).times(1 / CYCLE_SECONDS);
    this.position = position;
    this.#velocity = velocity;
    return acceleration.plus(AGAINST_GRAVITY);
  }
}

/** Derives gyroscope, accelerometer and foot forces from a robot's poses, timed as the server's are. */
export class BodySensors {
  readonly #mass: number;
  readonly #torsoTrack: Track;
  readonly #massTrack: Track;
  #torso: Pose<"global", "torso">;
  #accelerometer: Vector3D<"torso">;

  /** The robot has been at rest in `body`. */
  constructor(
    private readonly model: RobotModel,
    body: BodyPoses<"global">,
    private readonly isAccelerometerLate: boolean,
  ) {
    this.#mass = massOf(model);
    this.#torso = body.torso;
    this.#torsoTrack = new Track(body.torso.position);
    this.#massTrack = new Track(centreOfMass(model, body));
    this.#accelerometer = body.torso.directionToLocal(AGAINST_GRAVITY);
  }

  /** Takes the body one cycle later. */
  read(body: BodyPoses<"global">, isTeleport: boolean): BodyReadings {
    const { torso } = body;
    const gyroscope = isTeleport ? ZERO : turnRate(this.#torso, torso);
    const earlier = this.#accelerometer;
    this.#torso = torso;
    this.#accelerometer = torso.directionToLocal(this.#torsoTrack.moveTo(torso.position, isTeleport));
    const accelerometer = this.isAccelerometerLate ? earlier : this.#accelerometer;
    const centre = centreOfMass(this.model, body);
    const push = this.#massTrack.moveTo(centre, isTeleport);
    const force = (isTeleport ? AGAINST_GRAVITY : push).times(this.#mass);
    return { gyroscope, accelerometer, forces: footForces(this.model, body, centre, force) };
  }
}

function turnRate(from: Pose, to: Pose): Vector3D<"torso"> {
  return toRotationVector(multiply(conjugate(from.orientation), to.orientation)).times(
    DEGREES_PER_RADIAN / CYCLE_SECONDS,
  );
}
