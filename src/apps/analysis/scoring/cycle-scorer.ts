import type { Matrix3 } from "../../../core/geometry/matrix.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import { toTeamFrame } from "../../../core/soccer/side.js";
import type { Estimate } from "../../../agent/estimator/estimate.js";
import type { RecordedPlayer } from "../recorded-player.js";
import { keyOf, type Moment, seenPlayers } from "../truth/moment.js";
import { BALL, type Circumstances } from "./circumstances.js";
import { WARM_UP_MESSAGES } from "./scorer.js";
import type { Scores } from "./scores.js";
import type { Subject } from "./shares.js";
import { Timeline } from "./timeline.js";

/** The root of the summed variances along x and y, in metres, if the estimate states them. */
function groundSigma(stated: { positionSigma?: readonly number[]; positionCovariance?: Matrix3 }): number | undefined {
  const { positionSigma: sigma, positionCovariance: covariance } = stated;
  return sigma
    ? Math.hypot(sigma[0]!, sigma[1]!)
    : covariance && Math.sqrt(Math.abs(covariance[0][0] + covariance[1][1]));
}

/** Scores all that one agent believes in every cycle that has truth: in view or not, and teleports included. */
export class CycleScorer {
  cycles = 0;
  readonly timeline = new Timeline();
  /** Cycles since the agent was told its side, or since the start if it never is. */
  #sinceJoining = 0;
  #hasJoined = false;

  constructor(
    private readonly recording: string,
    private readonly player: RecordedPlayer,
    private readonly scores: Scores,
    private readonly circumstances: Circumstances,
  ) {}

  add(moment: Moment, { self, ball = {}, players = [] }: Estimate): void {
    const { data, frame, side, ownKey, position } = moment;
    const joinsNow = !this.#hasJoined && data.gameState?.side !== undefined;
    this.#hasJoined ||= joinsNow;
    this.#sinceJoining = joinsNow ? 0 : this.#sinceJoining + 1;
    this.cycles++;

    const head = self?.head ?? {};
    const alongGround = this.#judge("self", moment, head.position, position.toArray(), groundSigma(head));
    if (head.position) this.#log("headPosition", moment, Math.hypot(alongGround!, head.position[2] - position.z));
    this.#log("ballPosition", moment, this.#judge("ball", moment, ball.position, frame.ball, groundSigma(ball)));

    const listed = new Map(players.toReversed().map((other) => [keyOf(moment, other.teammate, other.unum), other]));
    const inView = seenPlayers(moment, this.player).map(({ key }) => key);
    for (const key of frame.keys) {
      if (key === ownKey) continue;
      const { head, positionSigma } = listed.get(key) ?? {};
      const subject = key.startsWith(side) ? "teammate" : "opponent";
      const error = this.#judge(subject, moment, head, frame.head(key)!, positionSigma && Math.SQRT2 * positionSigma);
      this.#log("playerPosition", moment, error, key);
      if (error !== undefined && inView.includes(key)) this.timeline.add("playerInView", frame.time, error);
    }
  }

  get #isStarting(): boolean {
    return this.#sinceJoining <= WARM_UP_MESSAGES;
  }

  /** Counts a position towards the shares, and returns its error along the ground. */
  #judge(
    subject: Subject,
    { side }: Moment,
    stated: readonly number[] | undefined,
    truth: readonly number[],
    sigma: number | undefined,
  ): number | undefined {
    const { x, y } = toTeamFrame(Vector3D.cartesian<"global">(truth[0]!, truth[1]!, 0), side);
    const error = stated && Math.hypot(stated[0]! - x, stated[1]! - y);
    if (!this.#isStarting) this.scores.shares.add(subject, error, sigma);
    return error;
  }

  #log(
    of: keyof Scores["worstOfAllCycles"],
    { data, frame, ownKey }: Moment,
    error: number | undefined,
    player?: string,
  ): void {
    if (error === undefined) return;
    const { time } = frame;
    this.timeline.add(of, time, error);
    const { recording, scores, circumstances } = this;
    const subject = player ?? (of === "ballPosition" ? BALL : ownKey);
    const worst = this.#isStarting ? scores.worstAtStart : scores.worstOfAllCycles;
    worst[of].add(error, { error, recording, time, gameTime: data.gameState?.time, player, subject }, circumstances);
  }
}
