import { z } from "zod";
import { teamNameSchema } from "../../effectors/commands.js";
import { validate } from "../../errors/validate.js";
import { Pose } from "../../geometry/pose.js";
import type { Quaternion } from "../../geometry/quaternion.js";
import type { Triple, Vector3D } from "../../geometry/vector.js";
import { type FieldOption, fieldOptionSchema } from "../../soccer/field.js";
import { naoModel } from "../../soccer/nao.js";
import { type BodyPartName, VISIBLE_PARTS } from "../../soccer/robot.js";
import { TEAM_SIZE, unumSchema } from "../../soccer/side.js";
import { Camera } from "./camera.js";
import { type NoiseOption, noiseSchema, pointSchema, randomOf, refuseDuplicates } from "./schemas.js";

/**
 * A robot for {@link simulateVision}. List the agent itself too, and it sees its own arms and feet.
 *
 * @category Vision tests
 */
export interface VisionPlayer {
  /** The team's name. */
  readonly team: string;
  /** The shirt number, 1 to 11. */
  readonly unum: number;
  /**
   * Each part's centre in metres in the global frame. Only the head, the lower arms and the feet can be seen, and only
   * if they are given. The result of `forwardKinematics` fits.
   */
  readonly bodyParts: { readonly [Part in BodyPartName]?: Triple | Vector3D<"global"> | Pose<"global"> };
}

/**
 * The options of {@link simulateVision}. Positions are in metres in the global frame.
 *
 * @category Vision tests
 */
export interface VisionOptions {
  /** The camera: a pose, or the values that `Pose.from` takes. */
  head: Pose<"global"> | { position: Triple | Vector3D<"global">; orientation: Quaternion };
  /** The ball's centre. Default: no ball. */
  ball?: Triple | Vector3D<"global">;
  /** At most 22. Default: none. */
  players?: readonly VisionPlayer[];
  /** Default: the standard 30 x 20 m. */
  field?: FieldOption;
  /** Default `false`. The same seed gives the same text. */
  noise?: NoiseOption;
}

const poseSchema = z
  .object({
    position: pointSchema,
    orientation: z
      .tuple([z.number(), z.number(), z.number(), z.number()])
      .refine((q) => Math.hypot(...q) > 1e-9 && Math.hypot(...q) < 1e9, "expected a quaternion of about unit length"),
  })
  .transform((values) => Pose.from<"global", "camera">(values));

const PART_NAMES: ReadonlySet<string> = new Set(["torso", ...naoModel(4).links.map(({ part }) => part)]);
const NO_PART = `is no body part. Those that can be seen are ${VISIBLE_PARTS.join(", ")}`;
const bodyPartsSchema = z
  .looseObject(Object.fromEntries(VISIBLE_PARTS.map((name) => [name, pointSchema.optional()])))
  .check(({ value, issues }) => {
    for (const name in value)
      if (!PART_NAMES.has(name)) issues.push({ code: "custom", input: name, path: [name], message: NO_PART });
  });

const optionsSchema = z
  .strictObject({
    head: poseSchema,
    ball: pointSchema.optional(),
    players: z
      .array(z.object({ team: teamNameSchema, unum: unumSchema, bodyParts: bodyPartsSchema }))
      .max(2 * TEAM_SIZE)
      .default([]),
    field: fieldOptionSchema,
    noise: noiseSchema.default(false),
  })
  .superRefine(({ players }, context) => {
    const names = players.map(({ team, unum }) => `${team} ${unum}`);
    refuseDuplicates(names, context);
  });

/**
 * The `(See ...)` that the server would send to a camera at `head`: the view cone, lines cut on the flat image,
 * rounding to two decimals and, if asked, noise. Throws `INVALID_SCENE` and names the field if the scene cannot be.
 *
 * @example
 * ```ts
 * const see = simulateVision({ head: Pose.fromHeading([0, 0, 0.54], 0), ball: [3, 0, 0.04] });
 * new Parser().parse(see).ball?.r; // 3.04
 * ```
 * @category Vision tests
 */
export function simulateVision(options: VisionOptions): string {
  const { field, noise, ...surroundings } = validate(optionsSchema, options, "scene", "INVALID_SCENE");
  const camera = new Camera(field, randomOf(noise));
  return camera.report(camera.look(surroundings));
}
