import type { Field, FieldDimensions } from "../../soccer/field.js";
import { CYCLE_SECONDS } from "../../soccer/physics.js";
import { BALL } from "./ball.js";
import { type Side, TEAM_SIZE } from "../../soccer/side.js";
import { type BallAtCall, type Call, exactly, ownHalf, type Rules, type Ruling, type Spot } from "../../world/rules.js";
import { DROP_BALL_SECONDS, PAUSE_SECONDS, SimSparkPlayRules } from "./play-rules.js";

/** Metres: from the goal line to a goal kick, and from the ball to an opponent that was too near. */
const GOAL_KICK_DISTANCE = 1;
const CLEARED_DISTANCE = 2.5;
/** The referee judges by a robot's outline, and the robot may have walked on since it was seen. Metres. */
const ZONE_MARGIN = 0.5;
/** A ball that is seen within this many seconds of a call, and this many metres inside the lines, was not out. */
const CLEARLY_IN = { seconds: 0.2, metres: 0.5 };

/** The referee acts after the percept is built, so the first percept of a mode still shows the ball where it was. */
const TO_CENTRE = { cycles: 1, spot: () => exactly(0, 0), isHeld: true };

/** The referee of rcssserver3d 0.7.3 with its default settings. */
export class SimSparkRules implements Rules {
  readonly shirtNumbers = { least: 1, most: TEAM_SIZE };
  readonly halfSeconds = 300;
  readonly maySwapSides = true;
  readonly play: SimSparkPlayRules;
  readonly #size: FieldDimensions;

  constructor(field: Field) {
    this.#size = field.dimensions;
    this.play = new SimSparkPlayRules(this.#size);
  }

  rulingOn(call: Call): Ruling {
    const { phase, side, previous } = call;
    const { length, ringRadius } = this.#size;
    const beaming = (): number => length / 4;
    switch (phase) {
      case "beforeKickOff":
        return { placement: TO_CENTRE, displacement: beaming };
      case "goal":
        return { refutes: (ball) => this.#isInside(ball) && !this.#isByTrainer(call, ball), displacement: beaming };
      case "kickOff":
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
      case "playOn":
        return this.#afterUntakenGoalKick(call);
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
        : ball !== undefined && Math.hypot(x - ball.x, y - ball.y) < this.#size.ringRadius + ZONE_MARGIN;
    return {
      // A goal kick lasts until the ball has left the penalty area, however often it is touched.
      placement: { cycles: cyclesOfPause(call.gameTime ?? 0) + 1, spot, isHeld: !isGoalKick },
      displacement: (x, y, team, ball) => (team !== call.side && mustLeave(x, y, ball) ? CLEARED_DISTANCE : 0),
    };
  }

  #afterUntakenGoalKick({ gameTime = NaN, previous }: Call): Ruling {
    // Both times are rounded.
    const hasRunOut = gameTime - (previous?.gameTime ?? NaN) > DROP_BALL_SECONDS - CYCLE_SECONDS;
    if (previous?.phase !== "goalKick" || !hasRunOut) return {};
    const goalKick = exactly(ownHalf(previous.side) * (this.#size.length / 2 - GOAL_KICK_DISTANCE), 0);
    return { placement: { cycles: 1, spot: () => this.#outsidePenaltyArea(goalKick), isHeld: false } };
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
