import type { Phase } from "../../../core/soccer/play-mode.js";
import type { KeepOutArea } from "../../../world/keep-out-area.js";
import { PlayRules, type Situation } from "../../../world/play-rules.js";
import type { PlayerEstimate } from "../../../world/players/player-estimate.js";
import type { FieldDimensions } from "../../field.js";

/** The restarts that end with the first touch. A goal kick ends when the ball leaves the goal area. */
export const ENDED_BY_TOUCH: readonly Phase[] = ["kickOff", "kickIn", "cornerKick", "freeKick", "directFreeKick"];

/** What the referee of rcsssmj 0.2.1 allows. It has no pass mode. */
export class MujocoPlayRules extends PlayRules {
  protected readonly beamMarginCycles = 0.5;

  constructor(size: Required<FieldDimensions>) {
    super(size, { length: size.goalAreaLength, width: size.goalAreaWidth });
  }

  forbidsDoubleTouch(restart: Phase, players: readonly PlayerEstimate[]): boolean | undefined {
    // A team of one is exempt.
    return ENDED_BY_TOUCH.includes(restart) && (players.some(({ teammate }) => teammate) || undefined);
  }

  override keepOut(situation: Situation): KeepOutArea | undefined {
    // A shot starts with a drop ball, which moves nobody, or with a kick-off.
    return situation.shootOut && situation.phase === "beforeKickOff" ? undefined : super.keepOut(situation);
  }

  canPass(): boolean {
    return false;
  }

  passScoreWait(): number {
    return 0;
  }

  /** Only one player may be in the opponent's part of the circle. */
  protected atOurKickOff({ world }: Situation): KeepOutArea {
    const isTaken = world.players.some(
      ({ teammate, position: { x, y } }) => teammate && x > 0 && Math.hypot(x, y) < this.size.ringRadius,
    );
    return isTaken ? this.kickOff.half : this.kickOff.ours;
  }
}
