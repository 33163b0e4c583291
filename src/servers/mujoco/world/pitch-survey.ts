import { Pose } from "../../../core/geometry/pose.js";
import { fromAxes, IDENTITY } from "../../../core/geometry/quaternion.js";
import { best, unit } from "../../../world/localization/ground-plane.js";
import { Vector3D, ZERO } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { Field, type FieldDimensions, type FixedObject } from "../../field.js";
import { FIFA_PITCH, MUJOCO_LAYOUT, sizesShownBy } from "../field.js";
import { Sighting } from "../../../world/sighting.js";
import { PENALTY_PLACE } from "./rules.js";
import { EXACT_VISION } from "./vision.js";

/** How far a seen landmark can be from its place: metres, and metres per metre of distance with each vision. */
const ERROR = { metres: 0.02, exact: 0.003, noisy: 0.035 };
/** After a view that fits, so many are skipped. */
const VIEWS_SKIPPED = 12;
/** Nameless landmarks prove another pitch once it has explained so many more of them. */
const DECISIVE_LEAD = 6;
/** A pitch of unknown size needs a view with so many landmarks, which check each other. */
const LEAST_TO_MEASURE = 3;
/** Landmarks must spread over so many metres to show the ground's plane. */
const LEAST_BASE = 2;
/** In metres. A size is the roundest within its error, so that teammates arrive at the same. */
const ROUNDINGS = [1, 0.1, 0.01];

let serverPitches: readonly Field[] | undefined;
/** Those that the released server has. */
export const knownPitches = (): readonly Field[] =>
  (serverPitches ??= [Field.from(undefined, "mujoco"), Field.from(FIFA_PITCH, "mujoco")]);

/** The pitch that a robot's first percept shows: the server builds it at a set distance from the touch line. */
export function pitchAtSpawn({ torsoPosition }: ParsedData, assumed: Field): Field {
  const isBeside = ({ dimensions }: Field): boolean =>
    Math.abs(dimensions.width / 2 + PENALTY_PLACE.outside - (torsoPosition?.y ?? NaN)) < ERROR.metres;
  return [assumed, ...knownPitches()].find(isBeside) ?? assumed;
}

/**
 * The camera's pose on a pitch of any size, if its symmetry tells: the named landmarks on the ground give the plane, a
 * pair across the pitch gives the long axis, and one on the halfway line or a pair along the pitch gives the centre.
 */
export function cameraBySymmetry(seen: ParsedData["fixedObjects"]): Pose<"global", "camera"> | undefined {
  const sighting = new Sighting(EXACT_VISION.camera);
  sighting.lookFrom(new Pose(ZERO, IDENTITY));
  const points = new Map<string, Vector3D>();
  for (const [name, point] of seen) {
    sighting.locate(point);
    if (!name.startsWith("g")) points.set(name, Vector3D.cartesian(sighting.x, sighting.y, sighting.z));
  }
  const pairs = (at: number, from: string, to: string): [Vector3D, Vector3D][] =>
    [...points].flatMap(([name, point]) => {
      const other = name[at] === from && points.get(name.slice(0, at) + to + name.slice(at + 1));
      return other ? [[point, other]] : [];
    });
  const middle = ([a, b]: [Vector3D, Vector3D]): Vector3D => a.plus(b).times(0.5);
  const across = pairs(3, "l", "u");
  const onHalfway = [...points].find(([name]) => name[2] === "c")?.[1] ?? pairs(2, "l", "r").map(middle)[0];
  if (across.length === 0 || !onHalfway) return undefined;

  const widest = best(across, ([a, b]) => a.distanceTo(b));
  const [onAxis, y] = [middle(widest), unit(widest[1].minus(widest[0]))];
  const normals = [...points.values()].map((point) => point.minus(onAxis).cross(y));
  const normal = best(normals, ({ r }) => r);
  if (!(normal.r > LEAST_BASE)) return undefined;
  const z = unit(normal).times(-Math.sign(normal.dot(onAxis)));
  const x = y.cross(z);
  const centre = onAxis.plus(x.times(onHalfway.minus(onAxis).dot(x)));
  return new Pose<"camera", "global">(
    centre as Vector3D<"camera">,
    fromAxes(x.toArray(), y.toArray(), z.toArray()),
  ).inverse();
}

/** A seen landmark in the global frame. `name` is only its kind, in lower case, if the vision gives no more. */
interface Mark {
  readonly name: string;
  readonly at: { readonly x: number; readonly y: number; readonly z: number };
  readonly error: number;
}

/** Finds the pitch from the landmarks, as seen from a known pose. */
export class PitchSurvey {
  readonly #sighting = new Sighting(EXACT_VISION.camera);
  #viewsToSkip = 0;
  #lead = 0;

  constructor(public field: Field) {}

  /** Whether it wants this view. Call it once for each. */
  isDue({ fixedObjects, anonymousLandmarks }: ParsedData): boolean {
    return fixedObjects.size + anonymousLandmarks.length > 0 && this.#viewsToSkip-- <= 0;
  }

  see({ fixedObjects, anonymousLandmarks }: ParsedData, camera: Pose<"global", "camera">): void {
    const sighting = this.#sighting;
    sighting.lookFrom(camera);
    const mark = (name: string, seen: Vector3D<"camera">, perMetre: number): Mark => {
      sighting.locate(seen);
      return { name, at: { x: sighting.x, y: sighting.y, z: sighting.z }, error: ERROR.metres + perMetre * seen.r };
    };
    if (fixedObjects.size > 0) this.#seeNamed([...fixedObjects].map(([name, seen]) => mark(name, seen, ERROR.exact)));
    else this.#vote(anonymousLandmarks.map(({ kind, position }) => mark(kind.toLowerCase(), position, ERROR.noisy)));
  }

  #seeNamed(marks: readonly Mark[]): void {
    const fitsAll = (field: Field | undefined): boolean =>
      field !== undefined && marks.every((mark) => fits(mark, mark.name as FixedObject, field));
    if (fitsAll(this.field)) {
      this.#viewsToSkip = VIEWS_SKIPPED;
      return;
    }
    this.field = knownPitches().find(fitsAll) ?? [measure(marks, this.field)].find(fitsAll) ?? this.field;
  }

  #vote(marks: readonly Mark[]): void {
    const explained = (field: Field): number =>
      marks.filter((mark) => field.landmarkNames.some((name) => name[0] === mark.name && fits(mark, name, field)))
        .length;
    const own = explained(this.field);
    if (2 * own > marks.length) {
      [this.#viewsToSkip, this.#lead] = [VIEWS_SKIPPED, 0];
      return;
    }
    const rival = knownPitches().find((field) => 2 * explained(field) > marks.length);
    this.#lead = rival ? this.#lead + explained(rival) - own : 0;
    if (rival && this.#lead >= DECISIVE_LEAD) [this.field, this.#lead] = [rival, 0];
  }
}

/** The margin is twice the error, which leaves room for that of a measured size. */
function fits({ at, error }: Mark, name: FixedObject, field: Field): boolean {
  const { x, y, z } = field.landmarks[name];
  const isAt = (y: number): boolean => Math.hypot(at.x - x, at.y - y, at.z - z) < 2 * error;
  // A fork puts the areas' markers at the areas' true corners.
  return isAt(y) || (name.endsWith("a") && isAt(y / 2));
}

/** The pitch with the sizes that these landmarks show. Until the others are seen, they keep their share of the length. */
function measure(marks: readonly Mark[], old: Field): Field | undefined {
  if (marks.length < LEAST_TO_MEASURE) return undefined;
  // The nearest landmark, which is the surest, has the last word.
  const misfits = marks.filter((mark) => !fits(mark, mark.name as FixedObject, old)).sort((a, b) => b.error - a.error);
  const shown = (length: number): Partial<FieldDimensions> =>
    Object.fromEntries(
      misfits.flatMap(({ name, at, error }) =>
        Object.entries(sizesShownBy(name, at, length)).map(([size, metres]) => [size, roundest(metres, error)]),
      ),
    );
  const { length = old.dimensions.length } = shown(old.dimensions.length);
  const scale = length / old.dimensions.length;
  const scaled = Object.entries(old.dimensions).map(([size, metres]: [string, number]) => [size, metres * scale]);
  const { data } = MUJOCO_LAYOUT.schema.safeParse({ ...Object.fromEntries(scaled), ...shown(length), length });
  return data && Field.from(data, "mujoco");
}

function roundest(metres: number, error: number): number {
  const rounded = ROUNDINGS.map((step) => Math.round(metres / step) / (1 / step));
  return rounded.find((value) => Math.abs(value - metres) < error) ?? metres;
}
