import type { BallPhysics } from "../core/soccer/ball-motion.js";
import type { Rules } from "./rules.js";

/** How a pair of limbs usually sits on the body, in metres. */
export interface LimbBuild {
  /** From the right one to the left one. */
  readonly width: number;
  /** From their midpoint up to the head, and the sigma of that offset on each axis. */
  readonly headAbove: number;
  readonly offsetSigma: number;
  /** How far their midpoint moves against the head in a cycle. */
  readonly sway: number;
}

/** The size and speed of the robots on the pitch, as far as following them takes. Metres and m/s. */
export interface RobotTraits {
  /** Of a standing robot, and the height below which it has fallen. */
  readonly headHeight: number;
  readonly fallenHeadHeight: number;
  /** Along the ground from the head to the farthest ball that it can touch, lying or kicking. */
  readonly reach: number;
  /** From the camera to the farthest of its own limbs, and of a ball that they can touch. */
  readonly ownReach: number;
  /** Per axis: of a robot that is first seen, and of the change in one cycle of a walking robot's head. */
  readonly speedSigma: number;
  readonly speedChangeSigma: number;
  /** No head moves faster, even in a fall. */
  readonly fastestHead: number;
  /** If the referee takes a robot off the pitch for lying so many seconds: how far, as a sigma. */
  readonly removal?: { readonly seconds: number; readonly sigma: number };
  readonly arms: LimbBuild;
  readonly feet: LimbBuild;
}

/** All that the ball, player and game trackers need to know of one server and field. */
export interface TrackingModel {
  readonly ball: BallPhysics;
  readonly robots: RobotTraits;
  readonly rules: Rules;
}
