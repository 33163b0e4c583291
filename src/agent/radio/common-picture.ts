import { cosDegrees, sinDegrees } from "../../core/geometry/angles.js";
import type { BallPhysics } from "../../core/soccer/ball-motion.js";
import { VIEW_HALF_ANGLE } from "../../core/soccer/camera.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { BallPath } from "../../world/ball/ball-path.js";
import { type BallReport, keyOf, type Message, type PlayerReport, type PoseReport, type Report } from "./message.js";

/**
 * What a report is worth. `tolerance` is the error that starts to matter, in metres. Without any error, a report is
 * worth as much as that one after `staleSeconds`, because listeners grow unsure and may have lost the last.
 */
const WORTH = {
  ball: { weight: 3, tolerance: 0.1, staleSeconds: 1 },
  player: { weight: 1, tolerance: 0.25, staleSeconds: 2 },
};
/** In tolerances. Far off is no worse than well off. */
const WORST_ERROR = 2;
/** Predictions are compared this many cycles ahead, in the middle of the time for which a report stays the newest. */
const LOOK_AHEAD = 10;
/** For this long a player is expected to hold its course, in seconds. */
const COURSE_SECONDS = 2;
/** The share of teammates who are taken to miss a thing even in their view, because heads turn. */
const LEAST_NEED = 0.2;
/** In cycles. After this, a teammate's gaze says nothing. */
const GAZE_LIFE = 75;
const COS_OF_VIEW = cosDegrees(VIEW_HALF_ANGLE);

/**
 * All that has been said, which is what a teammate without eyes believes. A sighting is worth sending as far as this
 * fails to predict it (dead reckoning), and as far as teammates look elsewhere.
 */
export class CommonPicture {
  #ball: BallReport | undefined;
  /** The way of that ball, as far as it has been needed. */
  #path: BallPath | undefined;
  readonly #players = new Map<number, PlayerReport>();
  /** By number: each speaker's last pose, with a unit vector along its gaze. */
  readonly #views = new Map<number, { pose: PoseReport; gazeX: number; gazeY: number }>();

  constructor(
    private readonly unum: number,
    private readonly physics: BallPhysics,
  ) {}

  /** Takes a message that was heard or said. */
  add({ ball, pose, players }: Message): void {
    if (ball && ball.cycle > (this.#ball?.cycle ?? -Infinity)) {
      this.#ball = ball;
      this.#path = undefined;
    }
    for (const player of players) this.#addPlayer(player);
    if (!pose) return;
    this.#addPlayer(pose);
    this.#views.set(pose.unum, { pose, gazeX: cosDegrees(pose.gaze), gazeY: sinDegrees(pose.gaze) });
  }

  /** Listeners no longer go by the last report, as when the referee has placed the ball. */
  forgetBall(): void {
    this.#ball = undefined;
  }

  /** Sightings must come in the order of their cycles. */
  worthOfBall(ball: BallReport, now: number): number {
    const said = this.#ball;
    if (!said) return this.#worth(WORTH.ball, ball, Infinity, Infinity, now);
    if (said.cycle >= ball.cycle) return 0;
    const path = (this.#path ??= pathOf(said, this.physics));
    while (said.cycle + path.cycles < ball.cycle && !path.hasStopped) path.step();
    const { x, y, u, v } = path.ball;
    const seconds = secondsAhead(ball, now);
    const dx = ball.x - x + seconds * (ball.u - u);
    const dy = ball.y - y + seconds * (ball.v - v);
    return this.#worth(WORTH.ball, ball, dx * dx + dy * dy, said.cycle, now);
  }

  worthOfPlayer(player: PlayerReport, now: number): number {
    const said = this.#players.get(keyOf(player.teammate, player.unum));
    if (!said) return this.#worth(WORTH.player, player, Infinity, Infinity, now);
    if (said.cycle >= player.cycle) return 0;
    const [ours, theirs] = [travelOf(player, now), travelOf(said, now)];
    const dx = player.x + ours * player.u - (said.x + theirs * said.u);
    const dy = player.y + ours * player.v - (said.y + theirs * said.v);
    const fall = player.fallen === said.fallen ? 0 : WORTH.player.tolerance ** 2;
    return this.#worth(WORTH.player, player, dx * dx + dy * dy + fall, said.cycle, now);
  }

  /** Others can report the agent's place, but not its heading and gaze. */
  worthOfPose(pose: PoseReport, now: number): number {
    const cyclesUnsaid = now - (this.#views.get(this.unum)?.pose.cycle ?? -Infinity);
    return this.worthOfPlayer(pose, now) + Math.min(cyclesUnsaid / GAZE_LIFE, WORST_ERROR) ** 2 / 4;
  }

  #addPlayer(player: PlayerReport): void {
    const key = keyOf(player.teammate, player.unum);
    if (player.cycle > (this.#players.get(key)?.cycle ?? -Infinity)) this.#players.set(key, player);
  }

  #worth(kind: typeof WORTH.ball, report: Report, squaredError: number, saidCycle: number, now: number): number {
    // An error within the sighting's own noise may as well be the sighting's.
    const error = Math.max(0, squaredError - 2 * report.sigma ** 2) / kind.tolerance ** 2;
    const staleness = (((report.cycle - saidCycle) * CYCLE_SECONDS) / kind.staleSeconds) ** 2;
    return kind.weight * this.#need(report, now) * Math.min(error + staleness, WORST_ERROR ** 2);
  }

  /** About the share of teammates who do not see a place themselves. */
  #need({ x, y }: Report, now: number): number {
    let known = 0;
    let seeing = 0;
    for (const { pose, gazeX, gazeY } of this.#views.values()) {
      if (pose.unum === this.unum || now - pose.cycle > GAZE_LIFE) continue;
      const [dx, dy] = [x - pose.x, y - pose.y];
      known++;
      if (!pose.fallen && dx * gazeX + dy * gazeY > COS_OF_VIEW * Math.sqrt(dx * dx + dy * dy)) seeing++;
    }
    return 1 - ((1 - LEAST_NEED) * seeing) / Math.max(known, 1);
  }
}

/** As a listener takes it: rolling on the ground, or in the air without spin. */
function pathOf({ x, y, z, u, v, w, motion }: BallReport, physics: BallPhysics): BallPath {
  const isFlying = motion === "flying";
  const height = isFlying ? Math.max(z, physics.radius) : physics.restingHeight;
  return new BallPath({ x, y, z: height, u, v, w, rolling: isFlying ? 0 : 1, spinX: 0, spinY: 0, spinZ: 0 }, physics);
}

function secondsAhead({ cycle }: Report, now: number): number {
  return (now + LOOK_AHEAD - cycle) * CYCLE_SECONDS;
}

/** The seconds at its reported velocity that a player goes, as it slows down. */
function travelOf(player: PlayerReport, now: number): number {
  return COURSE_SECONDS * (1 - Math.exp(-secondsAhead(player, now) / COURSE_SECONDS));
}
