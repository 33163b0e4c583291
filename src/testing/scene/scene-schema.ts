import { z } from "zod";
import { teamNameSchema } from "../../effectors/commands.js";
import { fieldOptionSchema } from "../../soccer/field.js";
import { naoModel } from "../../soccer/nao.js";
import { robotTypeSchema } from "../../soccer/robot.js";
import { oppositeSide, sideSchema, TEAM_SIZE, unumSchema } from "../../soccer/side.js";
import { asPlace, noiseSchema, refuseDuplicates, schemaOf } from "../../simulation/vision/schemas.js";

const placeSchema = schemaOf(asPlace, "[x, y], [x, y, z] or a Vector3D");
const aboveGroundSchema = placeSchema.refine(({ vector }) => vector.z >= 0, "is under the ground");

const playerSchema = z
  .strictObject({
    at: aboveGroundSchema,
    side: sideSchema.optional(),
    unum: unumSchema.default(1),
    robotType: robotTypeSchema.default(0),
    heading: z.number().default(0),
    posture: z.enum(["standing", "on-front", "on-back"]).default("standing"),
    pitch: z.number().default(0),
    roll: z.number().default(0),
    head: z.strictObject({ pan: z.number().optional(), tilt: z.number().optional() }).default({}),
    joints: z.record(z.string(), z.number().optional()).default({}),
  })
  .transform(({ head, joints, ...player }, context) => {
    const angles: Record<string, number> = {};
    const set = (path: string[], joint: string, angle: number | undefined): void => {
      if (angle === undefined) return;
      const link = naoModel(player.robotType).joints.get(joint);
      const refuse = (message: string): void => context.addIssue({ code: "custom", path, message });
      if (!link) refuse(`robot type ${player.robotType} has no such joint`);
      else if (joint in angles) refuse(`is also given as joints.${joint}`);
      else if (angle < link.minAngle || angle > link.maxAngle) {
        refuse(`${angle}° is past the joint's limits, ${link.minAngle}° to ${link.maxAngle}°`);
      } else angles[joint] = angle;
    };
    for (const [joint, angle] of Object.entries(joints)) set(["joints", joint], joint, angle);
    set(["head", "pan"], "hj1", head.pan);
    set(["head", "tilt"], "hj2", head.tilt);
    return { ...player, joints: angles };
  });

const ballSchema = z.preprocess(
  (ball) => (typeof ball === "object" && ball !== null && Object.hasOwn(ball, "at") ? ball : { at: ball }),
  z.strictObject({ at: aboveGroundSchema, velocity: placeSchema.optional() }),
);

/** What may change from one cycle to the next. */
export const momentSchema = z
  .object({
    self: playerSchema,
    ball: ballSchema.optional(),
    players: z
      .array(playerSchema)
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
  });

/** One checked cycle of a scene. */
export type Moment = z.output<typeof momentSchema>;

const checkedPerMoment = z.unknown().optional();

/** What holds for a whole scene. */
export const sceneSchema = z.strictObject({
  self: checkedPerMoment,
  ball: checkedPerMoment,
  players: checkedPerMoment,
  playMode: checkedPerMoment,
  teamNames: z
    .strictObject({ left: teamNameSchema.default("Blue"), right: teamNameSchema.default("Red") })
    .refine(({ left, right }) => left !== right, "the two teams need different names")
    .prefault({}),
  time: z.number().min(0).max(1e6).default(0),
  field: fieldOptionSchema,
  noise: noiseSchema.default(false),
});

/** What holds for a whole sequence. */
export const sequenceSchema = sceneSchema.extend({
  duration: z.number().min(0).max(120),
  visionPeriod: z.int().min(1).default(3),
});
