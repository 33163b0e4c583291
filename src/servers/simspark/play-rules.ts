import type { FieldDimensions } from "../field.js";
import type { Phase } from "../../core/soccer/play-mode.js";
import type { KeepOutArea } from "../../world/keep-out-area.js";
import {
  around,
  awayFromOurGoal,
  byOwner,
  groundDistance,
  hasLasted,
  NOWHERE,
  PlayRules,
  SET_PIECES,
  type Situation,
} from "../../world/play-rules.js";
import type { PlayerEstimate } from "../../world/players/player-estimate.js";

/** The server's default, in seconds, before a set piece's ball is placed. */
export const PAUSE_SECONDS = 1;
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

/** In these, the referee of a shoot-out clears no half, and a keeper that leaves its penalty area concedes. */
const SHOOT_OUT_PHASES: readonly Phase[] = ["beforeKickOff", "kickOff", "playOn", "goal"];

/** What the referee of rcssserver3d 0.7.3 allows with its default settings. */
export class SimSparkPlayRules extends PlayRules {
  protected readonly beamMarginCycles = 2.5;
  readonly #outsideOurArea: KeepOutArea;

  constructor(size: FieldDimensions) {
    super(size, { length: size.penaltyAreaLength, width: size.penaltyAreaWidth });
    this.modeSeconds.pass = PASS.seconds;
    this.#outsideOurArea = awayFromOurGoal(size, size.penaltyAreaLength, size.penaltyAreaWidth);
  }

  override mayTouchBall(situation: Situation): boolean | undefined {
    const { phase, isOurs } = situation;
    if (SET_PIECES.includes(phase)) return isOurs && hasLasted(situation, PAUSE_SECONDS + TOUCH_DELAY);
    return phase === "pass" ? isOurs : super.mayTouchBall(situation);
  }

  forbidsDoubleTouch(restart: Phase, players: readonly PlayerEstimate[]): boolean | undefined {
    // With only two robots on the pitch, a kick-off counts as a penalty.
    if (restart === "kickOff") return players.length >= 2 || undefined;
    return SET_PIECES.includes(restart);
  }

  override keepOut(situation: Situation): KeepOutArea | undefined {
    const { phase, shootOut, world } = situation;
    if (shootOut && SHOOT_OUT_PHASES.includes(phase)) return shootOut === "keeper" ? this.#outsideOurArea : NOWHERE;
    if (phase === "pass") return byOwner(situation, NOWHERE, around(world.ball?.position, PASS.opponentDistance));
    return super.keepOut(situation);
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

  protected atOurKickOff(): KeepOutArea {
    return this.kickOff.ours;
  }
}

/** What is left of a wait that begins when our pass mode ends. Any restart, and their pass mode, cancels it. */
function waitAfterPass(situation: Situation, wait: number): number | undefined {
  const { phase, previous, seconds } = situation;
  if (phase === "pass") return byOwner(situation, wait, 0);
  if (phase !== "playOn" || seconds >= wait) return 0;
  return previous && (previous.phase === "pass" ? byOwner(previous, wait - seconds, 0) : 0);
}
