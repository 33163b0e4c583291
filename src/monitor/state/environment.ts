import type { PlayMode } from "../../core/soccer/play-mode.js";

/**
 * The server's settings, in metres, seconds and kilograms. A value that it has not sent is `undefined`.
 *
 * @category Monitor
 */
export interface Environment {
  readonly fieldLength?: number;
  readonly fieldWidth?: number;
  readonly fieldHeight?: number;
  readonly goalWidth?: number;
  readonly goalDepth?: number;
  readonly goalHeight?: number;
  readonly borderSize?: number;
  /** Also the radius of the centre ring. */
  readonly freeKickDistance?: number;
  readonly waitBeforeKickOff?: number;
  readonly agentRadius?: number;
  readonly ballRadius?: number;
  readonly ballMass?: number;
  readonly ruleGoalPauseTime?: number;
  readonly ruleKickInPauseTime?: number;
  /** The length of a half. */
  readonly ruleHalfTime?: number;
  readonly passModeMinOppBallDist?: number;
  readonly passModeDuration?: number;
  /** Only the MuJoCo server sends this and the following sizes. */
  readonly centerCircleRadius?: number;
  readonly cornerAreaRadius?: number;
  readonly goalieAreaLength?: number;
  readonly goalieAreaWidth?: number;
  readonly penaltyAreaLength?: number;
  readonly penaltyAreaWidth?: number;
  readonly penaltySpotDistance?: number;
  /** The play modes that this server knows. */
  readonly playModes?: readonly PlayMode[];
}
