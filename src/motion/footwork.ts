import type { Bracing, GaitParameters } from "./gait/parameters.js";
import type { Point } from "./math.js";
import type { MotionStatus } from "./skill.js";

/** What steering needs to know of a walk. */
export type Agility = Pick<
  GaitParameters,
  `max${"Forward" | "Backward" | "Sideways" | "Turn"}` | `acceleration${"X" | "Y"}` | "turnAcceleration" | "stepTime"
> &
  Partial<Pick<GaitParameters, "budgetNorm">>;

/** How a robot comes down from a move on one leg. */
export interface Landing {
  /** The one that lands. */
  readonly foot: "left" | "right";
  /** Of the centre of mass, in m/s along the heading. */
  readonly velocity: Point;
  readonly bracing: Bracing;
}

/** What a walker tells of its steps, for skills that place a foot. */
export interface Footwork {
  /** The foot that bears the robot while the gait steps. */
  readonly support: "left" | "right" | undefined;
  /** Whether it is too late in this step for another velocity to change it. */
  readonly isStrideFixed: boolean;
  /** The degrees by which each foot points outward. */
  readonly splay: number;
  /** Between the ankles, in metres. It is 0 without a gait. */
  readonly stanceWidth: number;
  /** Of the gait for precise steps, and otherwise of the walk. */
  agility(isPrecise: boolean): Agility;
  /** Has the gait go on from there in the next cycle. */
  landOn(landing: Landing): void;
  /** Walks with precise steps, in m/s and deg/s. */
  walk(velocity: Record<"forward" | "left" | "turn", number>): MotionStatus;
}
