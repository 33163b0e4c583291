import { Vector3D } from "../core/geometry/vector.js";
import { FIELD_LAYOUTS, type FixedObject } from "../servers/field.js";
import type { FieldLayout, LandmarkKind } from "../core/soccer/field-layout.js";
import { VISIBLE_PARTS } from "../core/soccer/robot.js";
import { DEFAULT_SERVER, type ServerName } from "../core/soccer/server.js";
import { keywords } from "../core/wire/keyword.js";
import { SArray } from "../core/wire/s-array.js";
import type { TokenIndex } from "../core/wire/token-index.js";
import { type ParseIssue, reportBareWord, reportDropped } from "./issues.js";
import { ParsedLineWithFlags } from "./parsed-line.js";
import type { PerceptorReader } from "./perceptor-table.js";
import { type AnonymousLandmark, NONE, type PlayerData, SeenPerceptorData } from "./seen-data.js";
import { countOf, LARGEST, numberOf, vectorOf, wordOf } from "./values.js";

const TAG = keywords("P", "L", "pol", "team", "id", ...VISIBLE_PARTS);
const POINT_TAGS: ReadonlySet<string> = new Set([...VISIBLE_PARTS, "pol"]);
const OTHER_TAGS: ReadonlySet<string> = new Set(["B", "P", "L", "mypos", "myorien", "ballpos"]);

/** Whether an item of `See` can have this tag on this server. */
export function isSeenTag(tag: string, server: ServerName): boolean {
  const { landmarkNames, landmarkKinds } = FIELD_LAYOUTS[server];
  return OTHER_TAGS.has(tag) || landmarkNames.has(tag) || landmarkKinds.has(tag);
}

/**
 * Reads the `See` perceptor. {@link Parser} calls it; use it directly to test one step of the chain.
 *
 * @example
 * ```ts
 * const see = SArray.from("(See (L (pol 2.79 -60.05 -11.16) (pol 3.17 -36.69 -9.81)))").firstList()!;
 * SeenPerceptor.retrieveSeenData(see).lines[0]?.endFlag1; // false
 * ```
 * @category Perception
 */
export class SeenPerceptor {
  /** Walks a `(See ...)` list. It fills `seen`, and adds what cannot be used to `issues`. */
  static retrieveSeenData(
    see: SArray,
    issues: ParseIssue[] = [],
    server = DEFAULT_SERVER,
    seen = new SeenPerceptorData(),
  ): SeenPerceptorData {
    for (let item = see.firstList(); item; item = see.listAfter(item))
      SeenPerceptor.dispatch(item, seen, issues, server);
    reportBareWord(issues, see);
    return seen;
  }

  /** Sorts one seen item into `seen`: a player, line, ball, landmark or true-position value. */
  static dispatch(item: SArray, seen: SeenPerceptorData, issues: ParseIssue[] = [], server = DEFAULT_SERVER): void {
    const layout = FIELD_LAYOUTS[server];
    // A penalty spot without its name is a `P` too, with nothing but its `pol`.
    if (item.is(TAG.P) && !(item.hasValues(4) && layout.landmarkKinds.has("P") && item.firstList()?.is(TAG.pol))) {
      const player = readPlayer(item, issues);
      if (player) seen.players.push(player);
    } else if (item.is(TAG.L) && layout.areLinesSeen) {
      const line = SeenPerceptor.getLine(item);
      if (line) seen.lines.push(line);
      else reportDropped(issues, "invalid", "See/L", item);
    } else if (!readPoint(item, seen, layout) && !readTrueValue(item, seen)) {
      reportDropped(issues, isSeenTag(item.tag, server) ? "invalid" : "unknown", `See/${item.tag}`, item);
    }
  }

  /**
   * Reads one seen field line.
   *
   * @param line - The list `(L (pol r phi theta) (pol r phi theta))`, with one `pol` for each end: its distance in
   * metres, and its angles to the left and upward in degrees.
   * @returns The line, with its ends in metres in the camera frame (x forward, y left, z up). `null` if an end is
   * missing or unusable, such as one with `nan`.
   */
  static getLine(line: SArray): ParsedLineWithFlags | null {
    const first = line.firstList();
    if (!first) return null;
    const position1 = SeenPerceptor.getPolarCoordinates(first);
    const position2 = SeenPerceptor.getPolarCoordinates(line.listAfter(first));
    return position1 && position2 ? new ParsedLineWithFlags(position1, position2) : null;
  }

  /** The camera-frame point of `(pol distance phi theta)` (metres, degrees), or `null` if it is unusable. */
  static getPolarCoordinates(polar: SArray | undefined): Vector3D<"camera"> | null {
    return polar ? polarAt(polar.index, polar.token) : null;
  }
}

function polarAt(index: TokenIndex, token: number): Vector3D<"camera"> | null {
  if (!index.isRecord(token, TAG.pol, 3)) return null;
  const r = index.number(index.later(token, 1));
  const phi = index.number(index.later(token, 2));
  const theta = index.number(index.later(token, 3));
  const isUsable = r >= 0 && r <= LARGEST.value && Math.abs(phi) <= 360 && Math.abs(theta) <= 360;
  return isUsable ? Vector3D.spherical(r, phi, theta) : null;
}

/** Players are most of a `See`, so their items are walked as tokens, and a view is made only off the usual path. */
function readPlayer(player: SArray, issues: ParseIssue[]): PlayerData | undefined {
  const { index } = player;
  const bodyParts: PlayerData["bodyParts"] = {};
  let team = "";
  let unum = NaN;
  let position: Vector3D<"camera"> | null = null;
  for (let item = index.later(player.token, 1), end = index.next(player.token); item < end; item = index.next(item)) {
    if (index.hasTag(item, TAG.team)) team = wordOf(new SArray(index, item));
    else if (index.hasTag(item, TAG.id)) unum = countOf(new SArray(index, item));
    else if (index.isList(item) && !readBodyPart(index, item, bodyParts)) {
      const part = new SArray(index, item);
      const whole = polarAt(index, item);
      if (whole) position = whole;
      else reportDropped(issues, POINT_TAGS.has(part.tag) ? "invalid" : "unknown", `See/P/${part.tag}`, part);
    }
  }
  if (team !== "" && !Number.isNaN(unum))
    return position ? { team, unum, bodyParts, position } : { team, unum, bodyParts };
  reportDropped(issues, "invalid", "See/P", player);
  return undefined;
}

/** `(PART (pol ...))`. Returns false if the part is unknown or unusable. */
function readBodyPart(index: TokenIndex, token: number, parts: PlayerData["bodyParts"]): boolean {
  const polar = index.later(token, 1);
  const position = polar < index.next(token) ? polarAt(index, polar) : null;
  // Named stores are several times faster than `parts[tag]`.
  if (!position) return false;
  else if (index.hasTag(token, TAG.head)) parts.head = position;
  else if (index.hasTag(token, TAG.rlowerarm)) parts.rlowerarm = position;
  else if (index.hasTag(token, TAG.llowerarm)) parts.llowerarm = position;
  else if (index.hasTag(token, TAG.rfoot)) parts.rfoot = position;
  else if (index.hasTag(token, TAG.lfoot)) parts.lfoot = position;
  else return false;
  return true;
}

/** Returns false if the item is no usable ball or landmark. */
function readPoint(item: SArray, seen: SeenPerceptorData, layout: FieldLayout): boolean {
  const { tag } = item;
  const position = SeenPerceptor.getPolarCoordinates(item.firstList());
  if (!position) return false;
  if (tag === "B") {
    seen.ball = position;
    seen.ballCandidates = appended(seen.ballCandidates, position);
  } else if (layout.landmarkNames.has(tag)) {
    seen.fixedObjects.set(tag as FixedObject, position);
  } else if (layout.landmarkKinds.has(tag) && item.hasValues(4)) {
    const landmark: AnonymousLandmark = { kind: tag as LandmarkKind, position };
    seen.anonymousLandmarks = appended(seen.anonymousLandmarks, landmark);
  } else {
    return false;
  }
  return true;
}

function appended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) return [item];
  (list as Item[]).push(item);
  return list;
}

/** Returns false if the item is no usable `mypos`, `ballpos` or `myorien`. */
function readTrueValue(item: SArray, seen: SeenPerceptorData): boolean {
  const position = vectorOf<"team">(item);
  const angle = numberOf(item, LARGEST.angle);
  if (item.tag === "mypos" && position) seen.myPosition = position;
  else if (item.tag === "ballpos" && position) seen.ballPosition = position;
  else if (item.tag === "myorien" && !Number.isNaN(angle)) seen.myOrientation = angle;
  else return false;
  return true;
}

/** `(See ...)`, as a perceptor of this server. */
export function seeReader(server: ServerName): PerceptorReader {
  return (part, data) => {
    if (data.hasVision) {
      reportDropped(data.issues, "repeated", "See", part);
      Object.assign(data, new SeenPerceptorData());
    }
    SeenPerceptor.retrieveSeenData(part, data.issues, server, data);
    data.hasVision = true;
    return true;
  };
}
