import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { KeyframeOptions } from "../keyframes/keyframe-player.js";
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
 * A robot's kick with the right foot. The left foot's is its mirror image.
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
}

const numbers = (...names: [string, ...string[]]): z.ZodType => z.record(z.enum(names), z.number());
const phaseSchema = z.object({ seconds: z.number().min(0), torso: numbers("x", "y", "z", "roll", "pitch") });

/** {@link KickParameters}. */
export const kickSchema = z.object({
  deflection: z.number(),
  ball: numbers("ahead", "aside"),
  tolerance: z.object({ metres: z.number().positive(), degrees: z.number().positive() }),
  shift: phaseSchema,
  swing: z.array(phaseSchema.extend({ foot: numbers("x", "y", "z", "pitch") })).min(1),
  land: phaseSchema,
});

/**
 * The built-in kick of a robot. Throws `INVALID_OPTIONS` if it has none.
 *
 * @category Motion
 */
export function kickParameters(robotType: RobotType): KickParameters {
  const parameters = (byRobot as Partial<Record<RobotType, KickParameters>>)[robotType];
  if (parameters) return parameters;
  const message =
    `Robot type ${robotType} has no parameters for kicking. Make them with the tuner, ` +
    `"pitchsight tune kick --robot ${robotType}", and pass them as new Motion(agent, { kick }).`;
  throw new PitchsightError("INVALID_OPTIONS", message);
}
