import type { Pose } from "../../../core/geometry/pose.js";
import type { Vector3D } from "../../../core/geometry/vector.js";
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
/** In metres. A size is the roundest within its error, so that teammates arrive at the same. */
const ROUNDINGS = [1, 0.1, 0.01];

let serverPitches: readonly Field[] | undefined;
/** Those that the released server has. */
const knownPitches = (): readonly Field[] =>
  (serverPitches ??= [Field.from(undefined, "mujoco"), Field.from(FIFA_PITCH, "mujoco")]);

/** The pitch that a robot's first percept shows: the server builds it at a set distance from the touch line. */
export function pitchAtSpawn({ torsoPosition }: ParsedData, assumed: Field): Field {
  const isBeside = ({ dimensions }: Field): boolean =>
    Math.abs(dimensions.width / 2 + PENALTY_PLACE.outside - (torsoPosition?.y ?? NaN)) < ERROR.metres;
  return [assumed, ...knownPitches()].find(isBeside) ?? assumed;
}

/** A seen landmark in the global frame. `name` is only its kind, in lower case, if the vision gives no more. */
interface Mark {
  readonly name: string;
  readonly at: { readonly x: number; readonly y: number; readonly z: number };
  readonly error: number;
}

/** Finds the pitch from the landmarks, as seen from the pose that the server sends. */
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
