import type { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import { massOf } from "../../core/soccer/robot.js";
import type { TrainingSession } from "../session.js";

const PAUSE_CYCLES = 5;
/** What a push adds to the velocity of the whole body, in m/s. */
const PUSH_SPEED = 0.4;

/** A robot and its server. */
export type Stage = Pick<TrainingSession, "agent" | "arena">;

/** Something that happens to a robot in the next cycle. */
export type Disturbance = (stage: Stage) => void;

/** Its answers stop for 100 ms. */
export const pause: Disturbance = ({ agent, arena }) => arena.delay(agent, PAUSE_CYCLES);

/** A blow on its torso, in degrees on the pitch and m/s. */
export function pushToward(direction: number, speed = PUSH_SPEED): Disturbance {
  return ({ agent, arena }) => {
    const impulse = speed * massOf(agent.robot);
    const angle = direction * RADIANS_PER_DEGREE;
    arena.push(agent, [impulse * Math.cos(angle), impulse * Math.sin(angle), 0]);
  };
}

/** Only the embedded MuJoCo engine can. */
export function canPush({ agent, arena }: Stage): boolean {
  try {
    arena.push(agent, [0, 0, 0]);
    return true;
  } catch (error) {
    if ((error as PitchsightError).code === "INVALID_COMMAND") return false;
    throw error;
  }
}
