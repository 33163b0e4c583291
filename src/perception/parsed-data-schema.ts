import { z } from "zod";
import { validate } from "../core/errors/validate.js";
import type { Frame } from "../core/geometry/frame.js";
import { Vector3D } from "../core/geometry/vector.js";
import { FIELD_LAYOUTS, type FixedObject } from "../servers/field.js";
import type { LandmarkKind } from "../core/soccer/field-layout.js";
import { VISIBLE_PARTS } from "../core/soccer/robot.js";
import { sideSchema } from "../core/soccer/side.js";
import { ParsedData } from "./parsed-data.js";
import { ParsedLineWithFlags } from "./parsed-line.js";

const LAYOUTS = Object.values(FIELD_LAYOUTS);
const LANDMARK_NAMES = LAYOUTS.flatMap(({ landmarkNames }) => [...landmarkNames]);
const LANDMARK_KINDS = LAYOUTS.flatMap(({ landmarkKinds }) => [...landmarkKinds] as LandmarkKind[]);

const number = z.number();
const pair = z.tuple([number, number]);

function vector<F extends Frame>(): z.ZodType<Vector3D<F>> {
  return z.union([
    z.object({ r: number, phi: number, theta: number }).transform((v) => Vector3D.spherical<F>(v.r, v.phi, v.theta)),
    z.object({ x: number, y: number, z: number }).transform((v) => Vector3D.cartesian<F>(v.x, v.y, v.z)),
  ]);
}

const seenPoint = vector<"camera">();
const player = z.object({
  team: z.string(),
  unum: number,
  bodyParts: z.partialRecord(z.enum(VISIBLE_PARTS), seenPoint),
  position: seenPoint.optional(),
});

/**
 * The zod schema that turns the JSON form of {@link ParsedData} back into it. Line flags are judged anew.
 *
 * @category Perception
 */
export const parsedDataSchema: z.ZodType<ParsedData> = z.lazy(() =>
  z
    .object({
      time: number.optional(),
      gameState: z
        .object({
          time: number,
          playMode: z.string(),
          scoreLeft: number,
          scoreRight: number,
          teamLeft: z.string(),
          teamRight: z.string(),
          unum: number,
          side: sideSchema,
        })
        .partial()
        .optional(),
      joints: z.record(z.string(), number),
      jointSpeeds: z.record(z.string(), number).default({}),
      torsoPosition: vector<"global">().optional(),
      torsoOrientation: z.tuple([number, number, number, number]).optional(),
      universalJoints: z.record(z.string(), pair),
      gyroscope: vector<"torso">().optional(),
      accelerometer: vector<"torso">().optional(),
      forces: z.record(z.string(), z.object({ point: vector<"part">(), force: vector<"part">() })),
      touches: z.record(z.string(), z.boolean()),
      agentState: z.object({ battery: number, temperature: number, panTilt: pair }).partial().optional(),
      heard: z.array(
        z.object({
          team: z.string().optional(),
          time: number,
          direction: z.union([number, z.literal("self")]),
          message: z.string(),
          bytes: z
            .array(z.int().min(0).max(255))
            .transform((bytes) => Uint8Array.from(bytes))
            .optional(),
        }),
      ),
      hasVision: z.boolean(),
      ball: seenPoint.optional(),
      ballCandidates: z.array(seenPoint).optional(),
      anonymousLandmarks: z.array(z.object({ kind: z.enum(LANDMARK_KINDS), position: seenPoint })).default([]),
      fixedObjects: z
        .partialRecord(z.enum(LANDMARK_NAMES), seenPoint)
        .transform((seen) => new Map(Object.entries(seen) as [FixedObject, Vector3D<"camera">][])),
      players: z.array(player),
      ownBody: player.optional(),
      lines: z.array(
        z
          .object({ position1: seenPoint, position2: seenPoint })
          .transform((line) => new ParsedLineWithFlags(line.position1, line.position2)),
      ),
      myPosition: vector<"team">().optional(),
      myOrientation: number.optional(),
      ballPosition: vector<"team">().optional(),
      custom: z.record(z.string(), z.unknown()).default({}),
      issues: z.array(
        z.object({
          kind: z.enum(["invalid", "unknown", "unbalanced", "repeated", "other-server", "overflow"]),
          item: z.string(),
          message: z.string(),
        }),
      ),
    })
    .transform((fields: Partial<ParsedData>) =>
      Object.assign(new ParsedData(), fields, {
        ballCandidates: fields.ballCandidates ?? (fields.ball ? [fields.ball] : []),
      }),
    ),
);

/**
 * Restores {@link ParsedData} from what `JSON.parse` returns. Throws `INVALID_DATA`, naming the wrong field.
 *
 * @example
 * ```ts
 * const data = new Parser().parse("(See (B (pol 2.00 10.00 -15.00)))");
 * parsedDataFromJSON(JSON.parse(JSON.stringify(data))).ball?.r; // 2
 * ```
 * @category Perception
 */
export function parsedDataFromJSON(json: unknown): ParsedData {
  return validate(parsedDataSchema, json, "ParsedData", "INVALID_DATA");
}
