import type { Field, FieldDimensions } from "../field.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { BALL } from "./ball.js";
import { type Side, TEAM_SIZE } from "../../core/soccer/side.js";
import {
  type BallAtCall,
  BY_TRAINER,
  type Call,
  type Displacement,
  exactly,
  ownHalf,
  type Rules,
  type Ruling,
  type Spot,
} from "../../world/rules.js";
import { RESTART_SECONDS, SET_PIECES } from "../../world/play-rules.js";
import { PASS, PAUSE_SECONDS, SimSparkPlayRules } from "./play-rules.js";

/** Metres: from the goal line to a goal kick, and from the ball to an opponent that was too near. */
const GOAL_KICK_DISTANCE = 1;
const CLEARED_DISTANCE = 2.5;
/** The taker's team is moved this many metres away from a ball that is placed. */
const REPELLED_DISTANCE = 0.5;
/** The referee judges by a robot's outline, and the robot may have walked on since it was seen. Metres. */
const ZONE_MARGIN = 0.5;
/** A ball that is seen within this many seconds of a call, and this many metres inside the lines, was not out. */
const CLEARLY_IN = { seconds: 0.2, metres: 0.5 };

/** The referee acts after the percept is built, so the first percept of a mode still shows the ball where it was. */
const TO_CENTRE = { cycles: 1, spot: () => exactly(0, 0), isHeld: true };

/** Without a ball, anyone may be. */
const isNear = (x: number, y: number, ball: Spot | undefined, metres: number): boolean =>
  !ball || Math.hypot(x - ball.x, y - ball.y) < metres + ZONE_MARGIN;

/** The referee of rcssserver3d 0.7.3 with its default settings. */
export class SimSparkRules implements Rules {
  readonly shirtNumbers = { least: 1, most: TEAM_SIZE };
  readonly halves = { usualSeconds: 300, isUsual: true, overrun: 0.025, endsFor: (half: number) => [half, 2 * half] };
  readonly sideSwap: Rules["sideSwap"];
  readonly play: SimSparkPlayRules;
  readonly #size: FieldDimensions;

  constructor(field: Field) {
    this.#size = field.dimensions;
    this.play = new SimSparkPlayRules(this.#size);
    this.sideSwap = { clearedTo: CLEARED_DISTANCE, ringRadius: this.#size.ringRadius };
  }

  rulingOn(call: Call, isShootOut: boolean): Ruling {
    const { phase, side, previous } = call;
    const { length, ringRadius } = this.#size;
    const beaming = (): number => length / 4;
    switch (phase) {
      case "beforeKickOff":
        return { placement: TO_CENTRE, displacement: beaming };
      case "goal":
        return { refutes: (ball) => this.#isInside(ball) && !this.#isByTrainer(call, ball), displacement: beaming };
      case "kickOff":
        if (isShootOut) return { placement: previous && BY_TRAINER };
        return {
          // A kick-off that the trainer calls in play leaves the ball where it is.
          placement: previous?.phase === "goal" || previous?.phase === "beforeKickOff" ? TO_CENTRE : undefined,
          displacement: (x, y, team) => {
            const isInCircle = Math.hypot(x, y) < ringRadius;
            const isOffside = isInCircle ? team !== side : x * ownHalf(team) < 0;
            return isOffside ? Math.abs(x) + CLEARED_DISTANCE : 0;
          },
        };
      case "kickIn":
        return this.#outOfPlay(call, (ball) => ball && this.#kickInSpot(ball));
      case "cornerKick":
        return this.#outOfPlay(call, (ball) => ball && this.#cornerSpot(side, ball));
      case "goalKick":
        return this.#outOfPlay(call, () => exactly(ownHalf(side) * (length / 2 - GOAL_KICK_DISTANCE), 0));
      case "freeKick":
      case "directFreeKick":
        return this.#setPiece(call, (ball) => ball && this.#outsidePenaltyArea(ball));
      case "pass":
        return {
          displacement: (x, y, team, ball) =>
            team !== side && ball && isNear(x, y, ball, PASS.opponentDistance) ? PASS.opponentDistance : 0,
        };
      case "playOn":
        return this.#dropBall(call);
      default:
        return {};
    }
  }

  /** A restart for a ball that left the pitch. If the trainer calls one instead, it is taken where the ball was. */
  #outOfPlay(call: Call, spot: (ball: BallAtCall | undefined) => Spot | undefined): Ruling {
    return {
      ...this.#setPiece(call, (ball) => (this.#isByTrainer(call, ball) ? ball : spot(ball))),
      refutes: (ball) => this.#isInside(ball) && !this.#isByTrainer(call, ball),
    };
  }

  #setPiece(call: Call, spot: (ball: BallAtCall | undefined) => Spot | undefined): Ruling {
    if (!call.previous) return {};
    const isGoalKick = call.phase === "goalKick";
    const mustLeave = (x: number, y: number, ball: Spot | undefined): boolean =>
      isGoalKick
        ? x * ownHalf(call.side) > 0 && this.#isInPenaltyArea(x, y, ZONE_MARGIN)
        : isNear(x, y, ball, this.#size.ringRadius);
    const displacement: Displacement = (x, y, team, ball) =>
      team !== call.side && mustLeave(x, y, ball) ? CLEARED_DISTANCE : 0;
    return {
      // A goal kick lasts until the ball has left the penalty area, however often it is touched.
      placement: { cycles: cyclesOfPause(call.gameTime ?? 0) + 1, spot, isHeld: !isGoalKick },
      displacement: (x, y, team, ball) => (ball || isGoalKick ? displacement(x, y, team, ball) : 0),
      clearing: (x, y, team, ball) =>
        displacement(x, y, team, ball) || (isNear(x, y, ball, REPELLED_DISTANCE) ? REPELLED_DISTANCE : 0),
    };
  }

  /** Play that no touch can have started: a restart has run out, or the trainer has ended a pause. Both teams make room. */
  #dropBall({ gameTime = NaN, previous }: Call): Ruling {
    if (!previous) return {};
    const { phase, side } = previous;
    // Both times are rounded, and a trainer's call is first seen a cycle late.
    const hasRunOut = gameTime - (previous.gameTime ?? NaN) > RESTART_SECONDS - 1.5 * CYCLE_SECONDS;
    const isRestart = phase === "kickOff" || SET_PIECES.includes(phase);
    if (isRestart ? !hasRunOut : phase !== "beforeKickOff") return {};
    const goalKick = exactly(ownHalf(side) * (this.#size.length / 2 - GOAL_KICK_DISTANCE), 0);
    const moved = { cycles: 1, spot: () => this.#outsidePenaltyArea(goalKick), isHeld: false };
    return {
      placement: phase === "goalKick" ? moved : undefined,
      clearing: (x, y, _team, ball) => (isNear(x, y, ball, this.#size.ringRadius) ? CLEARED_DISTANCE : 0),
    };
  }

  /** Where the ball crossed the touch line. It is known the less, the farther from that line the belief is. */
  #kickInSpot({ x, y, sigmaX }: Spot): Spot | undefined {
    const line = this.#size.width / 2;
    const fromLine = Math.abs(y) - line;
    if (Math.abs(fromLine) > line / 2) return undefined;
    return { ...exactly(x, Math.sign(y) * (line - BALL.radius)), sigmaX: Math.hypot(sigmaX, fromLine, BALL.radius) };
  }

  /** Not in the corner, but halfway from there to the post. */
  #cornerSpot(side: Side | undefined, { y, sigmaY }: Spot): Spot | undefined {
    const { length, width, goalWidth } = this.#size;
    if (Math.abs(y) < 2 * sigmaY) return undefined;
    return exactly(-ownHalf(side) * (length / 2 - BALL.radius), Math.sign(y) * ((width + goalWidth) / 4 - BALL.radius));
  }

  /** A ball in a penalty area goes to the nearer of its front corners. */
  #outsidePenaltyArea(ball: Spot): Spot {
    const { length, penaltyAreaLength, penaltyAreaWidth } = this.#size;
    if (!this.#isInPenaltyArea(ball.x, ball.y, 0)) return ball;
    return exactly(
      Math.sign(ball.x) * (length / 2 - penaltyAreaLength),
      ((ball.y < 0 ? -1 : 1) * penaltyAreaWidth) / 2,
    );
  }

  #isInPenaltyArea(x: number, y: number, margin: number): boolean {
    const { length, penaltyAreaLength, penaltyAreaWidth } = this.#size;
    return Math.abs(x) > length / 2 - penaltyAreaLength - margin && Math.abs(y) < penaltyAreaWidth / 2 + margin;
  }

  #isInside({ x, y }: Spot): boolean {
    return Math.min(this.#size.length / 2 - Math.abs(x), this.#size.width / 2 - Math.abs(y)) > CLEARLY_IN.metres;
  }

  /** The referee itself calls a goal or a ball out only in open play, and only if it is. */
  #isByTrainer({ previous }: Call, ball: BallAtCall | undefined): boolean {
    if (previous?.phase !== "playOn" && previous?.phase !== "pass") return true;
    return ball !== undefined && ball.age <= CLEARLY_IN.seconds && this.#isInside(ball);
  }
}

/** The game clock is a float32 sum, so the pause takes 50 or 51 cycles, by when it starts. */
function cyclesOfPause(gameTime: number): number {
  const start = Math.fround(gameTime);
  const nominal = PAUSE_SECONDS / CYCLE_SECONDS;
  let now = start;
  for (let k = 0; k < nominal; k++) now = Math.fround(now + Math.fround(CYCLE_SECONDS));
  return now - start < PAUSE_SECONDS ? nominal + 1 : nominal;
}
