import { Pose } from "../../core/geometry/pose.js";
import { normalize } from "../../core/geometry/quaternion.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { type JointAngles, VISIBLE_PARTS, type VisiblePart } from "../../core/soccer/robot.js";
import type { PlayerIdentity } from "../../simulation/truth.js";
import type { MatchFrame } from "./frame.js";

/** Stored units in a metre, in a quaternion's 1, and in a degree. */
const PER = { metre: 1000, unit: 10_000, degree: 10 };

type Player = MatchFrame["players"][number];

/** A stretch of frames that can be read by itself. */
interface Block {
  /** `joints` names the angles at the end of that player's numbers. */
  readonly roster: (PlayerIdentity & { joints?: string[] })[];
  /**
   * A player is its place in the roster, and then whole numbers: torso and head as position and quaternion, the visible
   * parts' positions, and the joints. Each is the change since that player's last row in the block.
   */
  readonly frames: (Omit<MatchFrame, "ball" | "players"> & { ball: number[]; players: number[][] })[];
}

export function encodeBlock(frames: readonly MatchFrame[]): Block {
  const roster: Block["roster"] = [];
  const latest = new Map<string, { place: number; numbers: number[] }>();
  const rowOf = (player: Player): number[] => {
    const { team, side, unum, robotType, joints } = player;
    const key = `${team} ${side} ${unum} ${robotType} ${!joints}`;
    const last = latest.get(key);
    const place =
      last?.place ?? roster.push({ team, side, unum, robotType, joints: joints && Object.keys(joints) }) - 1;
    const numbers = numbersOf(player, roster[place]!.joints ?? []);
    latest.set(key, { place, numbers });
    return [place, ...numbers.map((value, k) => value - (last?.numbers[k] ?? 0))];
  };
  return {
    roster,
    frames: frames.map(({ ball, players, ...game }) => {
      return {
        ...game,
        ball: [...millimetres(ball.position), ...millimetres(ball.velocity)],
        players: players.map(rowOf),
      };
    }),
  };
}

/** Plain loops, as the team view decodes every frame of a match. */
export function decodeBlock(json: unknown): MatchFrame[] {
  const { roster, frames } = json as Block;
  const latest: number[][] = [];
  const blanks = roster.map(({ joints }) => joints && Object.fromEntries(joints.map((name) => [name, NaN])));
  const playerOf = (row: number[]): Player => {
    const { team, side, unum, robotType } = roster[row[0]!]!;
    const blank = blanks[row[0]!];
    const numbers = (latest[row[0]!] ??= []);
    for (let k = 1; k < row.length; k++) numbers[k - 1] = row[k]! + (numbers[k - 1] ?? 0);
    const read = new Reader(numbers);
    const [torso, head] = [read.pose<"torso">(), read.pose<"camera">()];
    const bodyParts = {} as Record<VisiblePart, Vector3D<"global">>;
    for (const part of VISIBLE_PARTS) bodyParts[part] = read.point();
    const player = { team, side, unum, robotType, torso, head, bodyParts };
    return blank ? Object.assign(player, { joints: read.angles(blank) }) : player;
  };
  return frames.map(({ ball, players, ...game }) => {
    const read = new Reader(ball);
    return { ...game, ball: { position: read.point(), velocity: read.point() }, players: players.map(playerOf) };
  });
}

function numbersOf({ torso, head, bodyParts, joints }: Player, names: readonly string[]): number[] {
  const numbers: number[] = [];
  for (const { position, orientation } of [torso, head]) {
    numbers.push(...millimetres(position), ...orientation.map((part) => Math.round(part * PER.unit)));
  }
  for (const part of VISIBLE_PARTS) numbers.push(...millimetres(bodyParts[part]));
  for (const name of names) numbers.push(Math.round((joints![name] ?? 0) * PER.degree));
  return numbers;
}

function millimetres({ x, y, z }: Vector3D): number[] {
  return [Math.round(x * PER.metre), Math.round(y * PER.metre), Math.round(z * PER.metre)];
}

class Reader {
  #at = 0;

  constructor(private readonly numbers: readonly number[]) {}

  point(): Vector3D<"global"> {
    return Vector3D.cartesian(this.#next() / PER.metre, this.#next() / PER.metre, this.#next() / PER.metre);
  }

  pose<Local extends "torso" | "camera">(): Pose<"global", Local> {
    return new Pose(this.point(), normalize([this.#next(), this.#next(), this.#next(), this.#next()]));
  }

  /** Fills a copy of `blank`, which is much quicker than adding its names one by one. */
  angles(blank: JointAngles): JointAngles {
    const angles: Record<string, number | undefined> = { ...blank };
    for (const name in angles) angles[name] = this.#next() / PER.degree;
    return angles;
  }

  #next(): number {
    return this.numbers[this.#at++]!;
  }
}
