import type { Vector3D } from "../../core/geometry/vector.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { Side } from "../../core/soccer/side.js";
import type { Field } from "../../servers/field.js";
import { DIALECTS } from "../../servers/index.js";
import type { ArenaFoul } from "../../simulation/truth.js";
import type { MatchFrame } from "./frame.js";
import { type TeamIndex, teamOn } from "./settings.js";

/** A robot has fallen when its torso sinks below the first share of its standing height, and is up above the second. */
const TORSO_HEIGHT = { down: 0.45, up: 0.7 };
/** A shot is this fast, in m/s, and at its speed would be between the posts within this many seconds. */
const SHOT = { speed: 1.5, seconds: 3 };
/** A ball that gains this many m/s from one frame to the next has been kicked. */
const KICK = 0.5;
/** A defender's touch this soon after a kick leaves the goal to the kicker. */
const DEFLECTION_FRAMES = 150;

/** Something that a team did in a game. */
export interface Incident {
  readonly kind: "goal" | "shot" | "foul" | "fall";
  /** The frame in which it began. */
  readonly frame: number;
  readonly team: TeamIndex;
  readonly unum?: number | undefined;
  /** Of a foul. */
  readonly type?: string;
  /** Of a goal: the frame of the scorer's last shot or kick. */
  readonly shotAt?: number | undefined;
}

/** A vector that may have lost its class in an archive. */
export type PlainVector = Pick<Vector3D, "x" | "y" | "z">;

/** As much of a frame as every kind of log can give. */
export interface PlayFrame
  extends Pick<MatchFrame, "half" | "leftTeam">, Partial<Pick<MatchFrame, "gameTime" | "playMode" | "goals">> {
  readonly fouls: readonly Omit<ArenaFoul, "time">[];
  readonly ball?: { readonly position: PlainVector; readonly velocity: PlainVector };
  readonly players: readonly {
    readonly side: Side;
    readonly unum: number;
    readonly robotType?: RobotType;
    readonly torso: { readonly position: PlainVector };
  }[];
}

/** Takes the frames of one game in turn, and tells what happened in each. */
export class IncidentFinder {
  #frame: number;
  #before: PlayFrame | undefined;
  /** The last frame in which each robot stood. One that is down has none. */
  readonly #stoodAt = new Map<string, number>();
  /** Each team's last, since play was last stopped. */
  #kicks: (Pick<Incident, "frame" | "unum"> | undefined)[] = [];
  #isShotUnderWay = false;

  /** `first` is the index of the frame that it is given first. */
  constructor(
    private readonly field: Field,
    first = 0,
  ) {
    this.#frame = first - 1;
  }

  next(frame: PlayFrame): Incident[] {
    this.#frame++;
    const fouls = frame.fouls.map(({ side, unum, type }): Incident => {
      return { kind: "foul", frame: this.#frame, team: teamOn(side, frame.leftTeam), unum, type };
    });
    const found = [...this.#goals(frame), ...fouls, ...this.#falls(frame), ...this.#shots(frame)];
    this.#before = frame;
    return found;
  }

  #goals({ goals }: PlayFrame): Incident[] {
    return ([0, 1] as const).flatMap((team) => {
      if (!goals || goals[team] <= (this.#before?.goals?.[team] ?? Infinity)) return [];
      const [own, other] = [this.#kicks[team], this.#kicks[1 - team]];
      // An own goal has no scorer.
      const isOwnGoal = other && other.frame > (own?.frame ?? -Infinity) + DEFLECTION_FRAMES;
      const [unum, shotAt] = isOwnGoal ? [undefined, other.frame] : [own?.unum, own?.frame];
      return { kind: "goal", frame: this.#frame, team, unum, shotAt };
    });
  }

  #falls({ half, leftTeam, gameTime, players }: PlayFrame): Incident[] {
    const { robots } = DIALECTS[this.field.server];
    return players.flatMap(({ side, unum, robotType, torso }) => {
      const { standingHeight } = robots.find(({ type }) => type === robotType) ?? robots[0]!;
      const team = teamOn(side, leftTeam);
      const [robot, share] = [`${half} ${team} ${unum}`, torso.position.z / standingHeight];
      if (share > TORSO_HEIGHT.up) this.#stoodAt.set(robot, this.#frame);
      const frame = this.#stoodAt.get(robot);
      if (share > TORSO_HEIGHT.down || frame === undefined) return [];
      this.#stoodAt.delete(robot);
      return gameTime === 0 ? [] : { kind: "fall", frame, team, unum };
    });
  }

  /** A shot counts in its first frame. */
  #shots({ ball, players, leftTeam, playMode = "PlayOn" }: PlayFrame): Incident[] {
    if (playMode !== "PlayOn") this.#kicks = [];
    if (playMode !== "PlayOn" || !ball) return [];
    const { position, velocity } = ball;
    const speed = groundSpeed(velocity);
    if (speed < SHOT.speed / 2) this.#isShotUnderWay = false;
    const isShot = !this.#isShotUnderWay && speed >= SHOT.speed && this.#isOnTarget(position, velocity);
    if (!isShot && speed < groundSpeed(this.#before?.ball?.velocity ?? velocity) + KICK) return [];
    this.#isShotUnderWay ||= isShot;
    const reach = ({ x, y, z }: PlainVector): number => Math.hypot(x - position.x, y - position.y, z - position.z);
    const [nearest] = players.toSorted((a, b) => reach(a.torso.position) - reach(b.torso.position));
    if (!nearest) return [];
    const [team, kick] = [teamOn(nearest.side, leftTeam), { frame: this.#frame, unum: nearest.unum }];
    if (isShot || !this.#isShotUnderWay) this.#kicks[team] = kick;
    return isShot && nearest.side === (velocity.x > 0 ? "left" : "right") ? [{ kind: "shot", team, ...kick }] : [];
  }

  #isOnTarget(position: PlainVector, velocity: PlainVector): boolean {
    const { length, goalWidth } = this.field.dimensions;
    const seconds = ((Math.sign(velocity.x) * length) / 2 - position.x) / velocity.x;
    return seconds < SHOT.seconds && Math.abs(position.y + seconds * velocity.y) < goalWidth / 2;
  }
}

const groundSpeed = ({ x, y }: PlainVector): number => Math.hypot(x, y);
