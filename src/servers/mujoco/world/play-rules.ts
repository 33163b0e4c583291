import type { FieldDimensions } from "../../field.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { Phase } from "../../../core/soccer/play-mode.js";
import type { KeepOutArea } from "../../../world/keep-out-area.js";
import {
  around,
  atTheirGoal,
  byOwner,
  kickOffAreas,
  NOWHERE,
  type PlayRules,
  type Situation,
} from "../../../world/play-rules.js";
import type { PlayerEstimate } from "../../../world/players/player-estimate.js";

/** A restart that is not taken ends after this many seconds. */
export const RESTART_SECONDS = 15;
const GOAL_SECONDS = 3;

/** The restarts that end with the first touch. A goal kick ends when the ball leaves the goal area. */
export const ENDED_BY_TOUCH: readonly Phase[] = ["kickOff", "kickIn", "cornerKick", "freeKick", "directFreeKick"];

/** What the referee of rcsssmj 0.2.1 allows. It has no pass mode. */
export class MujocoPlayRules implements PlayRules {
  readonly modeSeconds = {
    ...Object.fromEntries(ENDED_BY_TOUCH.map((phase) => [phase, RESTART_SECONDS])),
    goalKick: RESTART_SECONDS,
    goal: GOAL_SECONDS,
  };
  readonly #kickOff: ReturnType<typeof kickOffAreas>;
  readonly #theirGoalArea: KeepOutArea;

  constructor(private readonly size: Required<FieldDimensions>) {
    this.#kickOff = kickOffAreas(size);
    this.#theirGoalArea = atTheirGoal(size, size.goalAreaLength, size.goalAreaWidth);
  }

  canBeam({ phase, seconds }: Situation): boolean {
    // The server obeys an answer up to a cycle later, when the kick-off may have begun.
    return phase === "beforeKickOff" || (phase === "goal" && seconds < GOAL_SECONDS - CYCLE_SECONDS / 2);
  }

  mayTouchBall({ phase, isOurs }: Situation): boolean | undefined {
    if (phase === "playOn") return true;
    if (phase === "goalKick" || ENDED_BY_TOUCH.includes(phase)) return isOurs;
    return phase === "beforeKickOff" || phase === "goal" || phase === "gameOver" ? false : undefined;
  }

  forbidsDoubleTouch(restart: Phase, players: readonly PlayerEstimate[]): boolean | undefined {
    // A team of one is exempt.
    return ENDED_BY_TOUCH.includes(restart) && (players.some(({ teammate }) => teammate) || undefined);
  }

  keepOut(situation: Situation): KeepOutArea | undefined {
    const { phase, restartSpot } = situation;
    switch (phase) {
      case "playOn":
      case "gameOver":
        return NOWHERE;
      case "beforeKickOff":
        // A shot starts with a drop ball, which moves nobody, or with a kick-off.
        return situation.shootOut ? undefined : this.#kickOff.half;
      case "kickOff":
        return byOwner(situation, this.#atOurKickOff(situation), this.#kickOff.theirs);
      case "goal":
        return byOwner(situation, this.#kickOff.theirs, this.#atOurKickOff(situation));
      case "goalKick":
        return byOwner(situation, NOWHERE, this.#theirGoalArea);
      default:
        return ENDED_BY_TOUCH.includes(phase)
          ? byOwner(situation, NOWHERE, around(restartSpot, this.size.ringRadius))
          : undefined;
    }
  }

  canPass(): boolean {
    return false;
  }

  passScoreWait(): number {
    return 0;
  }

  /** Only one player may be in the opponent's part of the circle. */
  #atOurKickOff({ world }: Situation): KeepOutArea {
    const isTaken = world.players.some(
      ({ teammate, position: { x, y } }) => teammate && x > 0 && Math.hypot(x, y) < this.size.ringRadius,
    );
    return isTaken ? this.#kickOff.half : this.#kickOff.ours;
  }
}
