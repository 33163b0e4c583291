// The checks behind the vitest matchers. They do not import vitest.
import { inspect } from "node:util";
import { DIALECTS } from "../servers/index.js";
import { printable } from "../core/errors/printable.js";
import { turnBetween } from "../core/geometry/angles.js";
import type { Pose } from "../core/geometry/pose.js";
import { type Triple, Vector3D } from "../core/geometry/vector.js";
import { ParsedData } from "../perception/parsed-data.js";
import type { PlayerData, SeenPerceptorData } from "../perception/seen-data.js";
import { Parser } from "../perception/parser.js";
import { Field, FIELD_LAYOUTS, type FixedObject } from "../servers/field.js";
import type { LandmarkKind } from "../core/soccer/field-layout.js";
import { VISIBLE_PARTS, type VisiblePart } from "../core/soccer/robot.js";
import { asPlace } from "../simulation/vision/schemas.js";

/**
 * A position in metres. `[x, y]` stands for a place in the ground plane, and a pose for its position.
 *
 * @category Matchers
 */
export type ExpectedPosition = readonly [x: number, y: number] | Triple | Vector3D | Pose;

/**
 * What `toSee` looks for: the ball, a landmark, a kind of landmark that came without its name, or a player. What a
 * player's entry leaves out may be anything.
 *
 * @category Matchers
 */
export type SeenObject = "ball" | FixedObject | LandmarkKind | { team?: string; unum?: number; part?: VisiblePart };

interface Verdict {
  pass: boolean;
  message: () => string;
}

interface Context {
  readonly isNot: boolean;
}

/** Metres and degrees. */
const DEFAULT_TOLERANCE = { position: 0.05, angle: 1 };

/** Fails with and without `.not`, because a value that cannot be compared proves nothing either way. */
function unusable({ isNot }: Context, needed: string, value: unknown): Verdict {
  const shown = inspect(value, { depth: 1, breakLength: Infinity });
  return { pass: isNot, message: () => printable(`Expected ${needed}, but got ${shown.slice(0, 200)}`) };
}

function closeness(context: Context, what: string, [actual, expected]: string[], gap: number, most: number): Verdict {
  if (!(typeof most === "number" && most >= 0)) return unusable(context, "a tolerance of 0 or more", most);
  const unit = what === "angle" ? "°" : " m";
  const message = (): string =>
    `Expected the ${what} ${context.isNot ? "not " : ""}to be within ${most}${unit}\n` +
    `  actual:   ${actual}\n  expected: ${expected}\n  distance: ${Number(gap.toPrecision(4))}${unit}`;
  return { pass: gap <= most, message };
}

/** The point in a vector, an array, or anything with a `position`, such as a pose or an estimate. */
function pointOf(value: unknown): ReturnType<typeof asPlace> {
  return asPlace((value as { position?: unknown } | undefined)?.position ?? value);
}

export function toBeNearPosition(
  this: Context,
  received: unknown,
  expected: ExpectedPosition,
  tolerance = DEFAULT_TOLERANCE.position,
): Verdict {
  const [actual, wanted] = [pointOf(received), pointOf(expected)];
  if (!wanted) return unusable(this, "a position to compare with", expected);
  const text = ({ vector, isFlat }: typeof wanted): string =>
    isFlat ? `(${vector.x.toFixed(3)}, ${vector.y.toFixed(3)})` : vector.toString();
  if (!actual) return unusable(this, `a position to compare with ${text(wanted)}`, received);
  const { x, y, z } = actual.vector.minus(wanted.vector);
  const gap = Math.hypot(x, y, actual.isFlat || wanted.isFlat ? 0 : z);
  return closeness(this, "position", [text(actual), text(wanted)], gap, tolerance);
}

export function toBeNearAngle(
  this: Context,
  received: unknown,
  expected: number,
  tolerance = DEFAULT_TOLERANCE.angle,
): Verdict {
  if (!Number.isFinite(expected)) return unusable(this, "an angle to compare with", expected);
  if (!Number.isFinite(received)) return unusable(this, `an angle to compare with ${expected}°`, received);
  const angles = [received as number, expected].map((angle) => `${Number(angle.toFixed(3))}°`);
  return closeness(this, "angle", angles, Math.abs(turnBetween(expected, received as number)), tolerance);
}

export function toSee(
  this: Context,
  received: unknown,
  object: SeenObject,
  near?: ExpectedPosition,
  tolerance?: number,
): Verdict {
  const given = typeof received === "string" ? parseAny(received) : received;
  const data = ((given as { data?: unknown } | undefined)?.data ?? given) as SeenPerceptorData | undefined;
  if (!(data?.fixedObjects instanceof Map)) return unusable(this, "a message or its ParsedData", received);
  if ("hasVision" in data && !data.hasVision) return unusable(this, "a message with a See", { hasVision: false });
  if (!isSeenObject(object)) return unusable(this, `"ball", a landmark or { team, unum, part }`, object);

  const name = typeof object === "string" ? object : printable(JSON.stringify(object));
  const sightings = sightingsOf(object, data);
  if (near === undefined || sightings.length === 0) {
    const message = (): string =>
      this.isNot
        ? `Expected not to see ${name}, but it is at ${sightings[0]!.toString()}, ${sightings[0]!.r.toFixed(2)} m away`
        : `Expected to see ${name}, but saw ${inView(data)}`;
    return { pass: sightings.length > 0, message };
  }
  const target = pointOf(near)?.vector ?? Vector3D.cartesian(0, 0, 0);
  const [nearest] = sightings.sort((a, b) => a.distanceTo(target) - b.distanceTo(target));
  const { pass, message } = toBeNearPosition.call(this, nearest, near, tolerance);
  return { pass, message: () => `Saw ${name}. ${message()}` };
}

/** The reading that makes the most sense of a message. A `See` alone does not tell its server in any other way. */
function parseAny(message: string): ParsedData {
  const readings = Object.values(DIALECTS).map(({ name }) => new Parser({ server: name }).parse(message));
  return readings.sort((a, b) => +b.hasVision - +a.hasVision || a.issues.length - b.issues.length)[0]!;
}

function isSeenObject(object: SeenObject): boolean {
  if (typeof object === "string")
    return (
      object === "ball" ||
      Object.values(FIELD_LAYOUTS).some(
        ({ landmarkNames, landmarkKinds }) => landmarkNames.has(object) || landmarkKinds.has(object),
      )
    );
  const hasKnownKeys = Object.keys(object ?? { none: 0 }).every((key) => ["team", "unum", "part"].includes(key));
  return typeof object === "object" && hasKnownKeys && VISIBLE_PARTS.includes(object.part ?? "head");
}

function sightingsOf(object: SeenObject, data: SeenPerceptorData): Vector3D[] {
  if (object === "ball") return [...new Set([data.ball ?? [], data.ballCandidates ?? []].flat())];
  if (typeof object === "string") return landmarksIn(data).flatMap(([name, at]) => (name === object ? at : []));
  const teams = [object.team, labelOf(object.team, data)];
  return robotsIn(data)
    .filter(({ team, unum }) => (object.team === undefined || teams.includes(team)) && unum === (object.unum ?? unum))
    .flatMap(({ bodyParts }) => (object.part ? (bodyParts[object.part] ?? []) : Object.values(bodyParts)));
}

function landmarksIn({ fixedObjects, anonymousLandmarks = [] }: SeenPerceptorData): [string, Vector3D][] {
  return [...fixedObjects, ...anonymousLandmarks.map(({ kind, position }): [string, Vector3D] => [kind, position])];
}

/** The agent's own limbs count on every server. */
function robotsIn({ players, ownBody }: SeenPerceptorData & { ownBody?: PlayerData }): PlayerData[] {
  return ownBody ? [...players, ownBody] : players;
}

/** What the message's vision calls a team, if not by its name. */
function labelOf(team: string | undefined, data: SeenPerceptorData): string | undefined {
  if (!(data instanceof ParsedData) || team === undefined) return undefined;
  const side = data.gameState?.teamLeft === team ? "left" : data.gameState?.teamRight === team ? "right" : undefined;
  const [vision] = Object.values(DIALECTS).flatMap(
    (dialect) => dialect.visionOf?.(data as ParsedData, Field.from(undefined, dialect.name)) ?? [],
  );
  return side && vision?.teamLabels?.[side];
}

function inView(data: SeenPerceptorData): string {
  const landmarks = landmarksIn(data).map(([name]) => name);
  const robots = robotsIn(data).map(
    ({ team, unum, bodyParts }) => `${team} ${unum} (${Object.keys(bodyParts).join(" ")})`,
  );
  return printable([...(data.ball ? ["ball"] : []), ...landmarks, ...robots, `${data.lines.length} lines`].join(", "));
}
