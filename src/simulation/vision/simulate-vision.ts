import { z } from "zod";
import { DIALECTS } from "../../servers/index.js";
import { checkByServer, setupShape } from "../../servers/options.js";
import { teamNameSchema } from "../../agent/commands/commands.js";
import { Pose } from "../../core/geometry/pose.js";
import type { Quaternion } from "../../core/geometry/quaternion.js";
import type { Triple, Vector3D } from "../../core/geometry/vector.js";
import type { FieldOption } from "../../servers/field.js";
import { type BodyPartName, type RobotType, VISIBLE_PARTS } from "../../core/soccer/robot.js";
import type { ServerName } from "../../core/soccer/server.js";
import { type Side, sideSchema, TEAM_SIZE, unumSchema } from "../../core/soccer/side.js";
import { SIMULATED_DIALECTS } from "../../servers/simulations.js";
import { type NoiseOption, noiseSchema, pointSchema, randomOf, refuseDuplicates } from "./schemas.js";

/**
 * A robot for {@link simulateVision}. List the agent itself too, and it sees its own limbs. The MuJoCo server's noisy
 * vision never shows them, so leave it out there.
 *
 * @category Vision tests
 */
export interface VisionPlayer {
  /** The team's name. */
  readonly team: string;
  /** The MuJoCo server's noisy vision shows this in place of the name. Default: left for the first team listed. */
  readonly side?: Side;
  /** The shirt number, 1 to 11. */
  readonly unum: number;
  /**
   * Each part's centre in metres in the global frame. Only the head, the feet and a Nao's lower arms can be seen, and
   * only if they are given. The result of `forwardKinematics` fits.
   */
  readonly bodyParts: { readonly [Part in BodyPartName]?: Triple | Vector3D<"global"> | Pose<"global"> };
}

/**
 * The options of {@link simulateVision}. Positions are in metres in the global frame.
 *
 * @category Vision tests
 */
export interface VisionOptions {
  /** Whose vision to simulate. Default `"simspark"`. */
  server?: ServerName;
  /** The robot that looks. A Nao's camera is at `head`, a T1's 4 cm and a K1's 6 cm ahead. Default 0, or `"T1"`. */
  robotType?: RobotType;
  /** The head: a pose, or the values that `Pose.from` takes. */
  head: Pose<"global"> | { position: Triple | Vector3D<"global">; orientation: Quaternion };
  /** The ball's centre. Default: no ball. */
  ball?: Triple | Vector3D<"global">;
  /** At most 22. Default: none. */
  players?: readonly VisionPlayer[];
  /** Default: the server's standard field. */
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

const ROBOTS = Object.values(DIALECTS).flatMap(({ robots }) => robots);
const PART_NAMES: ReadonlySet<string> = new Set([
  "torso",
  ...ROBOTS.flatMap(({ links }) => links.map(({ part }) => part)),
]);
const NO_PART = `is no body part. Those that can be seen are ${VISIBLE_PARTS.join(", ")}`;
const bodyPartsSchema = z
  .looseObject(Object.fromEntries(VISIBLE_PARTS.map((name) => [name, pointSchema.optional()])))
  .check(({ value, issues }) => {
    for (const name in value)
      if (!PART_NAMES.has(name)) issues.push({ code: "custom", input: name, path: [name], message: NO_PART });
  });

const checkOptions = checkByServer((dialect) =>
  z
    .strictObject({
      head: poseSchema,
      ball: pointSchema.optional(),
      players: z
        .array(
          z.object({ team: teamNameSchema, side: sideSchema.optional(), unum: unumSchema, bodyParts: bodyPartsSchema }),
        )
        .max(2 * TEAM_SIZE)
        .default([]),
      ...setupShape(dialect),
      noise: noiseSchema.default(false),
    })
    .superRefine(({ players }, context) => {
      const names = players.map(({ team, unum }) => `${team} ${unum}`);
      refuseDuplicates(names, context);
    }),
);

/**
 * The `(See ...)` that the server would send to a robot with this `head`: the view cone, SimSpark's lines, two decimals
 * and, if asked, noise. Throws `INVALID_SCENE` and names the field if the scene cannot be.
 *
 * @example
 * ```ts
 * const see = simulateVision({ head: Pose.fromHeading([0, 0, 0.54], 0), ball: [3, 0, 0.04] });
 * new Parser().parse(see).ball?.r; // 3.04
 * ```
 * @category Vision tests
 */
export function simulateVision(options: VisionOptions): string {
  const { server, robotType, field, noise, ...surroundings } = checkOptions(options, "scene", "INVALID_SCENE");
  const robot = ROBOTS.find(({ type }) => type === robotType)!;
  const camera = SIMULATED_DIALECTS[server].createCamera(robot, field, randomOf(noise));
  return camera.report(camera.look(surroundings), surroundings);
}
