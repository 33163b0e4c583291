import { Field, type FieldDimensions } from "../../field.js";
import type { Side } from "../../../core/soccer/side.js";
import {
  type BallAtCall,
  BY_TRAINER,
  type Call,
  exactly,
  type HalfRules,
  ownHalf,
  type Rules,
  type Ruling,
  type Spot,
} from "../../../world/rules.js";
import { RESTART_SECONDS } from "../../../world/play-rules.js";
import { ENDED_BY_TOUCH, MujocoPlayRules } from "./play-rules.js";

/** An offender is put this many metres outside the touch line, and this far or a multiple of it into its own half. */
export const PENALTY_PLACE = { outside: 3, along: 2 } as const;
/** The referee judges by the torso, and the robot may have walked on since its head was seen. Metres. */
const ZONE_MARGIN = 0.5;
/** Metres. A ball that is believed this far from any goal at a goal's call was not followed into it. */
const GOAL_MARGIN = 0.3;
/** A ball that crosses a line is at most this many metres past it when it is called. */
const OVERSHOOT = 0.2;

/** By the length of a half, in seconds: that of a half of extra time under the `ssim` and `fifa` rules. */
const EXTRA_SECONDS: Partial<Record<number, number>> = { 300: 180, 2700: 900 };

function endsFor(half: number): number[] {
  const extra = EXTRA_SECONDS[half];
  return [half, 2 * half, ...(extra ? [2 * half + extra, 2 * (half + extra)] : [])];
}

/** Where the referee puts the ball for a goal kick of `side`. Global frame. */
export function goalKickSpot(
  { length, goalAreaLength }: Required<FieldDimensions>,
  side: Side | undefined,
): [x: number, y: number] {
  return [(ownHalf(side) * (length - goalAreaLength)) / 2, 0];
}

/** Where it drops the ball if that kick is not taken. */
export function goalAreaCorner(size: Required<FieldDimensions>, side: Side | undefined): [x: number, y: number] {
  return [ownHalf(side) * (size.length / 2 - size.goalAreaLength), size.goalAreaWidth / 2];
}

type SpotRule = (ball: BallAtCall | undefined) => Spot | undefined;

/** The referee acts after the physics, so the first percept of a mode still shows the ball where it was. */
const placed = (spot: SpotRule, isHeld: boolean): Ruling["placement"] => ({ cycles: 1, spot, isHeld });
const CENTRE: SpotRule = () => exactly(0, 0);

/** The referee of rcsssmj 0.2.1. A run of the server plays one half, so the teams keep their sides. */
export class MujocoRules implements Rules {
  readonly shirtNumbers = { least: 0, most: 99 };
  readonly halves: HalfRules;
  readonly play: MujocoPlayRules;
  readonly #size: Required<FieldDimensions>;

  constructor(field: Field) {
    this.#size = field.dimensions as Required<FieldDimensions>;
    this.play = new MujocoPlayRules(this.#size);
    const isUsual = this.#size.length === Field.from(undefined, "mujoco").dimensions.length;
    this.halves = { usualSeconds: 300, isUsual, overrun: 0, shootOutSeconds: 60, endsFor };
  }

  rulingOn(call: Call, isShootOut: boolean): Ruling {
    const { phase, side } = call;
    const { length, ringRadius } = this.#size;
    const beaming = (): number => length / 4;
    switch (phase) {
      case "beforeKickOff":
        // The ball starts at the centre, but nothing keeps it there.
        return { placement: isShootOut ? BY_TRAINER : placed(CENTRE, false), displacement: beaming };
      case "goal":
        return { refutes: (ball) => !this.#isInGoal(ball, -ownHalf(side)), displacement: beaming };
      case "kickOff":
        return {
          placement: placed(CENTRE, true),
          displacement: this.#penalty((x, y, team) => {
            const isInCircle = Math.hypot(x, y) < ringRadius;
            return isInCircle ? team !== side : x * ownHalf(team) < 0;
          }),
        };
      case "goalKick":
        return {
          // It lasts until the ball has left the goal area, however often it is touched.
          placement: call.previous && placed(() => exactly(...goalKickSpot(this.#size, side)), false),
          displacement: this.#penalty((x, y, team) => team !== side && this.#isAtGoalArea(x * ownHalf(side), y)),
        };
      case "kickIn":
        return this.#setPiece(call, (ball) => ball && this.#kickInSpot(ball));
      case "cornerKick":
        return this.#setPiece(call, (ball) => ball && this.#cornerSpot(side, ball));
      case "freeKick":
      case "directFreeKick":
        return this.#setPiece(call, (ball) => ball);
      case "playOn":
        return this.#afterRestart(call);
      default:
        return {};
    }
  }

  /** A restart that ends with the first touch, and from which opponents must keep the circle's radius. */
  #setPiece({ side, previous }: Call, spot: SpotRule): Ruling {
    if (!previous) return {};
    const distance = this.#size.ringRadius + ZONE_MARGIN;
    return {
      placement: placed(spot, true),
      displacement: this.#penalty(
        (x, y, team, ball) => team !== side && ball !== undefined && Math.hypot(x - ball.x, y - ball.y) < distance,
      ),
    };
  }

  /** An offender goes to the touch line away from the ball. Half of the way to the farther one serves as the sigma. */
  #penalty(isOffending: (x: number, y: number, team: Side, ball: Spot | undefined) => boolean): Ruling["displacement"] {
    const outside = this.#size.width / 2 + PENALTY_PLACE.outside;
    return (x, y, team, ball) =>
      isOffending(x, y, team, ball)
        ? Math.hypot(x - ownHalf(team) * PENALTY_PLACE.along, Math.abs(y) + outside) / 2
        : 0;
  }

  #afterRestart({ gameTime = NaN, previous }: Call): Ruling {
    const isUntaken = gameTime - (previous?.gameTime ?? NaN) >= RESTART_SECONDS;
    if (previous?.phase !== "goalKick")
      return { followsKick: previous && !isUntaken && ENDED_BY_TOUCH.includes(previous.phase) };
    // It ends when the ball has left the goal area.
    if (!isUntaken) return { refutes: ({ x, y }) => this.#isAtGoalArea(x * ownHalf(previous.side), y, -ZONE_MARGIN) };
    const corner = exactly(...goalAreaCorner(this.#size, previous.side));
    return { placement: placed(() => corner, false) };
  }

  /** On the touch line, where the ball crossed it. That is known the less, the farther from the line the belief is. */
  #kickInSpot({ x, y, sigmaX }: Spot): Spot | undefined {
    const line = this.#size.width / 2;
    const fromLine = Math.abs(Math.abs(y) - line);
    if (fromLine > line / 2) return undefined;
    return { ...exactly(x, Math.sign(y) * line), sigmaX: Math.hypot(sigmaX, Math.max(0, fromLine - OVERSHOOT)) };
  }

  #cornerSpot(side: Side | undefined, { x, y, sigmaX, sigmaY }: Spot): Spot | undefined {
    const end = (-ownHalf(side) * this.#size.length) / 2;
    // A belief that is short of the goal line has missed a kick, which may have crossed the pitch.
    const missed = Math.max(0, Math.abs(x - end) - 3 * sigmaX - OVERSHOOT);
    return Math.abs(y) < 2 * sigmaY + missed / 2 ? undefined : exactly(end, (Math.sign(y) * this.#size.width) / 2);
  }

  /** `end` is the sign of the goal's x. */
  #isInGoal({ x, y }: Spot, end: number): boolean {
    const { length, goalWidth } = this.#size;
    return end * x > length / 2 - GOAL_MARGIN && Math.abs(y) < goalWidth / 2 + GOAL_MARGIN;
  }

  /** Of the goal at +x. */
  #isAtGoalArea(x: number, y: number, margin = ZONE_MARGIN): boolean {
    const { length, goalAreaLength, goalAreaWidth } = this.#size;
    return x > length / 2 - goalAreaLength - margin && Math.abs(y) < goalAreaWidth / 2 + margin;
  }
}
