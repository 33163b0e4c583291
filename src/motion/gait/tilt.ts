import { Vector3D } from "../../core/geometry/vector.js";

/** The torso's tilt from upright. It turns vectors between the torso frame and the level frame of the same heading. */
export class Tilt {
  /** Radians, as in a `Pose`. */
  roll = 0.5;
  pitch = 0.5;
  #sinRoll = 0.5;
  #cosRoll = 0.5;
  #sinPitch = 0.5;
  #cosPitch = 0.5;

  set(roll: number, pitch: number): void {
    this.roll = roll;
    this.pitch = pitch;
    this.#sinRoll = Math.sin(roll);
    this.#cosRoll = Math.cos(roll);
    this.#sinPitch = Math.sin(pitch);
    this.#cosPitch = Math.cos(pitch);
  }

  /** From which way is up in the torso frame. */
  setFromUp({ x, y, z }: Vector3D): void {
    this.set(Math.atan2(y, z), Math.asin(-x));
  }

  toLevel({ x, y, z }: Vector3D): Vector3D<never> {
    const up = this.#sinRoll * y + this.#cosRoll * z;
    return Vector3D.cartesian(
      this.#cosPitch * x + this.#sinPitch * up,
      this.#cosRoll * y - this.#sinRoll * z,
      this.#cosPitch * up - this.#sinPitch * x,
    );
  }

  toTorso(x: number, y: number, z: number): Vector3D<"torso"> {
    const up = this.#sinPitch * x + this.#cosPitch * z;
    return Vector3D.cartesian(
      this.#cosPitch * x - this.#sinPitch * z,
      this.#cosRoll * y + this.#sinRoll * up,
      this.#cosRoll * up - this.#sinRoll * y,
    );
  }
}
