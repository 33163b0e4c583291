import type { FieldDimensions } from "../field.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { Phase } from "../../core/soccer/play-mode.js";
import type { KeepOutArea } from "../../world/keep-out-area.js";
import {
  around,
  atTheirGoal,
  awayFromOurGoal,
  byOwner,
  groundDistance,
  hasLasted,
  kickOffAreas,
  NOWHERE,
  type PlayRules,
  type Situation,
} from "../../world/play-rules.js";
import type { PlayerEstimate } from "../../world/players/player-estimate.js";

/** The server's defaults, in seconds: before a set piece's ball is placed, and until one that is not taken ends. */
export const PAUSE_SECONDS = 1;
export const DROP_BALL_SECONDS = 15;
const GOAL_SECONDS = 3;
/** A touch takes a set piece only this many seconds after the pause. Until then the ball is put back. */
const TOUCH_DELAY = 0.03;
/** Pass mode, in seconds, metres and m/s. The waits count from its end. */
export const PASS = {
  seconds: 4,
  retryWait: 3,
  scoreWait: 10,
  ballSpeed: 0.05,
  ballDistance: 0.5,
  opponentDistance: 1,
};
/** A ball or an opponent that was last observed more seconds ago than this may be anywhere near. */
const FRESH_SECONDS = 1;
/** From the torso to a ball that is surely too far for pass mode, however the robot leans. Metres. */
const FAR_FROM_BALL = 1;

export const SET_PIECES: readonly Phase[] = ["kickIn", "cornerKick", "goalKick", "freeKick", "directFreeKick"];
/** In these, the referee of a shoot-out clears no half, and a keeper that leaves its penalty area concedes. */
const SHOOT_OUT_PHASES: readonly Phase[] = ["beforeKickOff", "kickOff", "playOn", "goal"];

/** What the referee of rcssserver3d 0.7.3 allows with its default settings. */
export class SimSparkPlayRules implements PlayRules {
  readonly modeSeconds = {
    ...Object.fromEntries(SET_PIECES.map((phase) => [phase, DROP_BALL_SECONDS])),
    kickOff: DROP_BALL_SECONDS,
    goal: GOAL_SECONDS,
    pass: PASS.seconds,
  };
  readonly #kickOff: ReturnType<typeof kickOffAreas>;
  readonly #theirPenaltyArea: KeepOutArea;
  readonly #outsideOurArea: KeepOutArea;

  constructor(private readonly size: FieldDimensions) {
    this.#kickOff = kickOffAreas(size);
    this.#theirPenaltyArea = atTheirGoal(size, size.penaltyAreaLength, size.penaltyAreaWidth);
    this.#outsideOurArea = awayFromOurGoal(size, size.penaltyAreaLength, size.penaltyAreaWidth);
  }

  canBeam({ phase, seconds }: Situation): boolean {
    // The server obeys an answer a cycle later, when the kick-off may have begun.
    return phase === "beforeKickOff" || (phase === "goal" && seconds < GOAL_SECONDS - 2.5 * CYCLE_SECONDS);
  }

  mayTouchBall(situation: Situation): boolean | undefined {
    const { phase, isOurs } = situation;
    if (phase === "playOn") return true;
    if (phase === "kickOff" || phase === "pass") return isOurs;
    if (SET_PIECES.includes(phase)) return isOurs && hasLasted(situation, PAUSE_SECONDS + TOUCH_DELAY);
    return phase === "beforeKickOff" || phase === "goal" || phase === "gameOver" ? false : undefined;
  }

  forbidsDoubleTouch(restart: Phase, players: readonly PlayerEstimate[]): boolean | undefined {
    // With only two robots on the pitch, a kick-off counts as a penalty.
    if (restart === "kickOff") return players.length >= 2 || undefined;
    return SET_PIECES.includes(restart);
  }

  keepOut(situation: Situation): KeepOutArea | undefined {
    const { phase, restartSpot, shootOut, world } = situation;
    if (shootOut && SHOOT_OUT_PHASES.includes(phase)) return shootOut === "keeper" ? this.#outsideOurArea : NOWHERE;
    switch (phase) {
      case "playOn":
      case "gameOver":
        return NOWHERE;
      case "beforeKickOff":
        return this.#kickOff.half;
      case "kickOff":
        return byOwner(situation, this.#kickOff.ours, this.#kickOff.theirs);
      case "goal":
        return byOwner(situation, this.#kickOff.theirs, this.#kickOff.ours);
      case "goalKick":
        return byOwner(situation, NOWHERE, this.#theirPenaltyArea);
      case "pass":
        return byOwner(situation, NOWHERE, around(world.ball?.position, PASS.opponentDistance));
      default:
        return SET_PIECES.includes(phase)
          ? byOwner(situation, NOWHERE, around(restartSpot, this.size.ringRadius))
          : undefined;
    }
  }

  canPass(situation: Situation): boolean | undefined {
    if (situation.phase !== "playOn") return false;
    const { world } = situation;
    const wait = waitAfterPass(situation, PASS.retryWait);
    const relative = world.relativeBall;
    if (wait || (relative && relative.position.r - relative.positionSigma > FAR_FROM_BALL)) return false;
    const { ball, self } = world;
    if (!ball || !self || ball.age > FRESH_SECONDS) return undefined;
    if (ball.velocity.r > PASS.ballSpeed) return false;
    if (groundDistance(self.torso.position, ball.position) > PASS.ballDistance) return false;
    const near = world.players.filter(
      ({ teammate, position }) => !teammate && groundDistance(position, ball.position) < PASS.opponentDistance,
    );
    if (near.some(({ age }) => age <= FRESH_SECONDS)) return false;
    return near.length === 0 && wait === 0 ? true : undefined;
  }

  passScoreWait(situation: Situation): number | undefined {
    return waitAfterPass(situation, PASS.scoreWait);
  }
}

/** What is left of a wait that begins when our pass mode ends. Any restart, and their pass mode, cancels it. */
function waitAfterPass(situation: Situation, wait: number): number | undefined {
  const { phase, previous, seconds } = situation;
  if (phase === "pass") return byOwner(situation, wait, 0);
  if (phase !== "playOn" || seconds >= wait) return 0;
  return previous && (previous.phase === "pass" ? byOwner(previous, wait - seconds, 0) : 0);
}
