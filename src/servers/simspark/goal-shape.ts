import { clamp } from "../../core/geometry/angles.js";
import { type Triple, Vector3D } from "../../core/geometry/vector.js";
import type { FieldDimensions } from "../field.js";

/** Of the nets, in metres. Posts and bar are only their front edges. */
const THICKNESS = 0.04;

/** Where a sphere touches something. */
export interface Touch {
  /** The unit vector that points from the obstacle to the sphere. */
  readonly normal: Vector3D;
  /** How far they overlap, in metres. */
  readonly depth: number;
}

type Box = readonly [least: Triple, most: Triple];

/** SimSpark's two goals. Each is four solid boxes: two side nets, the back net and the roof. Metres. */
export class GoalShape {
  readonly #boxes: readonly Box[];
  /** The box around the goal at +x. */
  readonly #front: number;
  readonly #back: number;
  readonly #side: number;
  readonly #top: number;

  constructor({ length, goalWidth, goalDepth, goalHeight }: FieldDimensions) {
    const post = goalWidth / 2;
    const front = (this.#front = length / 2);
    const back = (this.#back = front + goalDepth);
    const side = (this.#side = post + THICKNESS);
    const top = (this.#top = goalHeight + THICKNESS);
    const box = (x1: number, x2: number, y1: number, y2: number, z1: number, z2: number): Box => [
      [x1, y1, z1],
      [x2, y2, z2],
    ];
    this.#boxes = [
      box(front, back, post, side, 0, goalHeight),
      box(front, back, -side, -post, 0, goalHeight),
      box(back - THICKNESS, back, -post, post, 0, goalHeight),
      box(front, back, -side, side, goalHeight, top),
    ];
  }

  /** A quick test that is false for nearly every ball. */
  isNear(x: number, y: number, z: number, radius: number): boolean {
    const along = Math.abs(x);
    return (
      along > this.#front - radius &&
      along < this.#back + radius &&
      Math.abs(y) < this.#side + radius &&
      z < this.#top + radius
    );
  }

  /** Where a sphere overlaps a goal. */
  touches(x: number, y: number, z: number, radius: number): Touch[] {
    const mirror = Math.sign(x);
    return this.#boxes.flatMap((box) => {
      const { normal, depth } = separation([mirror * x, y, z], box);
      if (depth + radius <= 0) return [];
      return { normal: Vector3D.cartesian(mirror * normal.x, normal.y, normal.z), depth: depth + radius };
    });
  }
}

/** The shortest way from a box to a point. The depth is negative outside; from inside, the way is through the nearest face. */
function separation(point: Triple, [least, most]: Box): Touch {
  const beyond = (k: 0 | 1 | 2): number => point[k] - clamp(point[k], least[k], most[k]);
  const outside = Vector3D.cartesian(beyond(0), beyond(1), beyond(2));
  if (outside.r > 0) return { normal: outside.times(1 / outside.r), depth: -outside.r };
  const faces = ([0, 1, 2] as const).flatMap((k) => {
    const axis = Vector3D.cartesian(+(k === 0), +(k === 1), +(k === 2));
    return [
      { normal: axis.times(-1), depth: point[k] - least[k] },
      { normal: axis, depth: most[k] - point[k] },
    ];
  });
  return faces.reduce((nearest, face) => (face.depth < nearest.depth ? face : nearest));
}
