// Figures of rcsssmj 0.2.1 that the embedded engine runs on and that an agent predicts the ball with.
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";

export const STEPS_PER_CYCLE = 4;
export const STEP_SECONDS = CYCLE_SECONDS / STEPS_PER_CYCLE;

/** Metres and kilograms. Rolling friction is a length. Contacts have this stiffness in 1/s² and damping in 1/s. */
export const MUJOCO_BALL = {
  radius: 0.11,
  restingHeight: 0.1098,
  mass: 0.41,
  friction: { sliding: 0.4, rolling: 0.01 },
  stiffness: 5000,
  damping: 20,
} as const;
