import { z } from "zod";
import type { RobotType } from "../../core/soccer/robot.js";
import { BRACEABLE } from "../gait/parameters.js";
import type { KeyframeOptions } from "../keyframes/keyframe-player.js";
import { untuned } from "../untuned.js";
import byRobot from "./parameters.json" with { type: "json" };

/**
 * The torso in a phase of a kick with the right foot: metres from the left ankle, and degrees as in a `Pose`.
 *
 * @category Motion
 */
export interface KickPhase {
  /** From the phase before. */
  readonly seconds: number;
  readonly torso: Readonly<Record<"x" | "y" | "z" | "roll" | "pitch", number>>;
}

/**
 * A phase with the right foot in the air. Its ankle is `x` metres beyond the ball along the kick, `y` to the left of
 * that line and `z` above the left ankle. A positive `pitch` lowers the toes, in degrees.
 *
 * @category Motion
 */
export interface SwingPhase extends KickPhase {
  readonly foot: Readonly<Record<"x" | "y" | "z" | "pitch", number>>;
}

/**
 * A kick with the right foot, out of the walk. Lengths are metres along the aim and to its left, and angles are degrees
 * as in a `Pose`.
 *
 * @category Motion
 */
export interface StrikeParameters {
  /** Where the ball should lie: ahead of the left ankle, and to its right. */
  readonly ball: Readonly<Record<"ahead" | "aside", number>>;
  /** How far the left foot should point to the left of the aim. */
  readonly splay: number;
  /** How far off those the left foot may land. */
  readonly window: Readonly<Record<"ahead" | "aside" | "degrees", number>>;
  /** Of the last step, in m/s. */
  readonly speed: number;
  /** The share of the gait's acceleration with which the run-up slows down to that. Default 0.5. */
  readonly braking?: number;
  /** First the torso moves by so much, with both feet down. */
  readonly shift: Readonly<Record<"seconds" | "x" | "y", number>>;
  /** How long each later phase lasts. The foot meets the ball between `strike` and `follow`. */
  readonly seconds: Readonly<Record<"windUp" | "strike" | "follow" | "recover", number>>;
  /** At that moment, from the left ankle. */
  readonly torso: Readonly<Record<"x" | "y" | "z" | "roll" | "pitch" | "yaw", number>>;
  /** The share of the ball's offset from its place by which the torso goes along. */
  readonly lunge: Readonly<Record<"ahead" | "aside", number>>;
  /** The right ankle at that moment: from the ball, and `z` above the left ankle. */
  readonly foot: Readonly<Record<"x" | "y" | "z" | "pitch" | "yaw", number>>;
  /** How much of the left foot's tilt the right one makes up for. */
  readonly levelling: number;
  /** By joint, in deg/s: its speed through `strike` and `follow`, at full strength. */
  readonly speeds: Readonly<Record<string, number>>;
  /** By joint: what is added half-way through the wind-up, to clear the ground. */
  readonly windUp: Readonly<Record<string, number>>;
  /** The same for the recovery. */
  readonly recovery: Readonly<Record<string, number>>;
  /** When the gait takes over: the torso from where it falls to, the right ankle from the capture point, `z` as above. */
  readonly land: {
    readonly torso: Readonly<Record<"x" | "y" | "z" | "pitch", number>>;
    readonly foot: Readonly<Record<"x" | "y" | "z", number>>;
    /** The shares of the body's velocity that the gait's plan starts with. Default 1. */
    readonly momentum?: Readonly<Record<"x" | "y", number>>;
    /** Factors for the gait's `stepTime`, `lift` and some of its gains, while it catches the robot. */
    readonly bracing?: Readonly<Record<string, number>>;
  };
  /** With servos, a weak kick has that power of its strength as its share of `foot` and `torso`. */
  readonly easing?: Readonly<Record<"x" | "y" | "z" | "torso", number>>;
  /** What is added to its namesakes per unit of strength below 1. A gentle swing meets the ball, and ends, another way. */
  readonly weak?: {
    readonly foot?: Readonly<Record<"x" | "z", number>>;
    readonly seconds?: Readonly<Record<"recover", number>>;
    readonly recovery?: StrikeParameters["recovery"];
    readonly land?: Pick<StrikeParameters["land"], "torso" | "foot">;
    readonly drift?: Readonly<Record<"ahead" | "aside", number>>;
  };
  /** How far the ball goes at some strengths up to 1, shortest first, and the `degrees` that add to its `drift` there. */
  readonly distances: readonly { readonly strength: number; readonly metres: number; readonly degrees?: number }[];
  /** Degrees by which it leaves to the left: always, per unit of each offset, and per unit of strength below 1. */
  readonly drift: Readonly<Record<"always" | "ahead" | "aside" | "degrees" | "weak", number>>;
  /** For the servos of hip and knee. */
  readonly gains?: KeyframeOptions["gains"];
}

/**
 * A robot's kick with the right foot. The left foot's is its mirror image. All but `strike` is the kick from standing.
 *
 * @category Motion
 */
export interface KickParameters {
  /** Degrees by which the ball leaves to the right of the swing. The robot aims that much to the left. */
  readonly deflection: number;
  /** Where the ball should lie: metres ahead of the midpoint of the ankles, and toward the kicking foot. */
  readonly ball: { readonly ahead: number; readonly aside: number };
  /** How far off that place, in metres, and off the aim, in degrees, the robot may stand. The swing makes up for it. */
  readonly tolerance: { readonly metres: number; readonly degrees: number };
  /** Moves the weight onto the left foot. */
  readonly shift: KickPhase;
  /**
   * Winds up, strikes and draws the foot back. On SimSpark the toes must first overlap the ball by under 35 mm, or it
   * hardly moves. The wind-up's `x` sets that.
   */
  readonly swing: readonly SwingPhase[];
  /** Sets the foot down where it was. */
  readonly land: KickPhase;
  /** For the MuJoCo server's motors. */
  readonly gains?: KeyframeOptions["gains"];
  /** The kick out of the walk. Without it, or without the gait, the robot stops to kick. */
  readonly strike?: StrikeParameters;
}

/** The default `easing`. */
export const EASING = { x: 1, y: 2, z: 0.5, torso: 1 };

type Numbers = z.ZodType<Record<string, number>>;
const numbers = (...names: [string, ...string[]]): Numbers => z.record(z.enum(names), z.number());
const phaseSchema = z.object({ seconds: z.number().min(0), torso: numbers("x", "y", "z", "roll", "pitch") });

const positives = (...names: [string, ...string[]]): Numbers => z.record(z.enum(names), z.number().positive());
const byJoint = z.record(z.string(), z.number());
const landSchema = z.object({ torso: numbers("x", "y", "z", "pitch"), foot: numbers("x", "y", "z") });
const strikeSchema = z.object({
  ball: numbers("ahead", "aside"),
  splay: z.number(),
  window: positives("ahead", "aside", "degrees"),
  speed: z.number().positive(),
  braking: z.number().positive().optional(),
  shift: z.object({ seconds: z.number().min(0), x: z.number(), y: z.number() }),
  levelling: z.number(),
  seconds: positives("windUp", "strike", "follow", "recover"),
  torso: numbers("x", "y", "z", "roll", "pitch", "yaw"),
  lunge: numbers("ahead", "aside"),
  foot: numbers("x", "y", "z", "pitch", "yaw"),
  speeds: byJoint,
  windUp: byJoint,
  recovery: byJoint,
  land: landSchema.extend({
    momentum: numbers("x", "y").optional(),
    bracing: z.partialRecord(z.enum(BRACEABLE), z.number().positive()).optional(),
  }),
  distances: z
    .array(z.object({ strength: z.number().positive(), metres: z.number().positive(), degrees: z.number().optional() }))
    .min(1),
  easing: positives("x", "y", "z", "torso").optional(),
  weak: z
    .strictObject({
      foot: numbers("x", "z"),
      seconds: numbers("recover"),
      recovery: byJoint,
      land: landSchema.strict(),
      drift: numbers("ahead", "aside"),
    })
    .partial()
    .optional(),
  drift: numbers("always", "ahead", "aside", "degrees", "weak"),
  gains: positives("kp", "kd").optional(),
});

/** {@link KickParameters}. */
export const kickSchema = z.object({
  deflection: z.number(),
  ball: numbers("ahead", "aside"),
  tolerance: z.object({ metres: z.number().positive(), degrees: z.number().positive() }),
  shift: phaseSchema,
  swing: z.array(phaseSchema.extend({ foot: numbers("x", "y", "z", "pitch") })).min(1),
  land: phaseSchema,
  strike: strikeSchema
    .refine(
      ({ seconds, weak }) => seconds.recover! + (weak?.seconds?.recover ?? 0) > 0,
      "weak.seconds.recover leaves no time",
    )
    .refine(
      ({ recovery, weak }) => Object.keys(weak?.recovery ?? {}).every((joint) => joint in recovery),
      "weak.recovery names a joint that recovery does not",
    )
    .optional(),
});

/**
 * The built-in kick of a robot. Throws `INVALID_OPTIONS` if it has none.
 *
 * @category Motion
 */
export function kickParameters(robotType: RobotType): KickParameters {
  return (byRobot as Partial<Record<RobotType, KickParameters>>)[robotType] ?? untuned(robotType, "kick", "kick");
}
