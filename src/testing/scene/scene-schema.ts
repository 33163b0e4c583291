import { z } from "zod";
import type { Dialect } from "../../servers/dialect.js";
import { checkByServer, robotModel, setupShape } from "../../servers/options.js";
import { teamNameSchema } from "../../agent/commands/commands.js";
import { SIMULATED_DIALECTS } from "../../servers/simulations.js";
import { oppositeSide, sideSchema, TEAM_SIZE, unumSchema } from "../../core/soccer/side.js";
import { asPlace, noiseSchema, refuseDuplicates, schemaOf } from "../../simulation/vision/schemas.js";

const placeSchema = schemaOf(asPlace, "[x, y], [x, y, z] or a Vector3D");
const aboveGroundSchema = placeSchema.refine(({ vector }) => vector.z >= 0, "is under the ground");

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the schema is its own type
const playerSchemaOn = (dialect: Dialect) =>
  z
    .strictObject({
      at: aboveGroundSchema,
      side: sideSchema.optional(),
      unum: unumSchema.default(1),
      robotType: setupShape(dialect).robotType,
      heading: z.number().default(0),
      posture: z.enum(["standing", "on-front", "on-back"]).default("standing"),
      pitch: z.number().default(0),
      roll: z.number().default(0),
      head: z.strictObject({ pan: z.number().optional(), tilt: z.number().optional() }).default({}),
      joints: z.record(z.string(), z.number().optional()).default({}),
    })
    .transform(({ head, joints, ...player }, context) => {
      const angles: Record<string, number> = {};
      const model = robotModel(player.robotType);
      /** A `sign` of -1 is for an option that turns the other way than its joint. */
      const set = (path: string[], joint: string, angle: number | undefined, sign = 1): void => {
        if (angle === undefined) return;
        const link = model.joints.get(joint);
        const refuse = (message: string): void => context.addIssue({ code: "custom", path, message });
        if (!link) refuse(`robot type ${player.robotType} has no such joint`);
        else if (joint in angles) refuse(`is also given as joints.${joint}`);
        else if (sign * angle < link.minAngle || sign * angle > link.maxAngle) {
          const limits = [link.minAngle, link.maxAngle].map((limit) => Number((sign * limit).toFixed(2)));
          refuse(`${angle}° is past the joint's limits, ${Math.min(...limits)}° to ${Math.max(...limits)}°`);
        } else angles[joint] = sign * angle + 0;
      };
      for (const [joint, angle] of Object.entries(joints)) set(["joints", joint], joint, angle);
      set(["head", "pan"], "hj1", head.pan);
      set(["head", "tilt"], "hj2", head.tilt, -model.joints.get("hj2")!.axis[1]);
      return { ...player, joints: angles };
    });

const ballSchema = z.preprocess(
  (ball) => (typeof ball === "object" && ball !== null && Object.hasOwn(ball, "at") ? ball : { at: ball }),
  z.strictObject({ at: aboveGroundSchema, velocity: placeSchema.optional() }),
);

/** Checks what may change from one cycle to the next. */
export const checkMoment = checkByServer((dialect) =>
  z
    .object({
      self: playerSchemaOn(dialect),
      ball: ballSchema.optional(),
      players: z
        .array(playerSchemaOn(dialect))
        .max(2 * TEAM_SIZE - 1)
        .default([]),
      playMode: teamNameSchema.default("PlayOn"),
    })
    .transform((moment, context) => {
      const self = { ...moment.self, side: moment.self.side ?? "left" };
      const players = moment.players.map((player) => ({ ...player, side: player.side ?? oppositeSide(self.side) }));
      const nameOf = ({ side, unum }: typeof self): string => `${side} ${unum}`;
      refuseDuplicates(players.map(nameOf), context, nameOf(self));
      return { ...moment, self, players };
    }),
);

/** One checked cycle of a scene. */
export type Moment = ReturnType<typeof checkMoment>;

const checkedPerMoment = z.unknown().optional();

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the schema is its own type
const sceneSchemaOn = (dialect: Dialect) =>
  z.strictObject({
    self: checkedPerMoment,
    ball: checkedPerMoment,
    players: checkedPerMoment,
    playMode: checkedPerMoment,
    teamNames: z
      .strictObject({ left: teamNameSchema.default("Blue"), right: teamNameSchema.default("Red") })
      .refine(({ left, right }) => left !== right, "the two teams need different names")
      .prefault({}),
    time: z.number().min(0).max(1e6).default(0),
    server: setupShape(dialect).server,
    field: setupShape(dialect).field,
    noise: noiseSchema.default(false),
  });

/** Checks what holds for a whole scene. */
export const checkScene = checkByServer(sceneSchemaOn);

/** Checks what holds for a whole sequence. */
export const checkSequence = checkByServer((dialect) =>
  sceneSchemaOn(dialect).extend({
    duration: z.number().min(0).max(120),
    visionPeriod: z.int().min(1).default(SIMULATED_DIALECTS[dialect.name].visionPeriod),
  }),
);
