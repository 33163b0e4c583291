import { Pose } from "../../core/geometry/pose.js";
import { type Quaternion, normalize } from "../../core/geometry/quaternion.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { VISIBLE_PARTS, type VisiblePart } from "../../core/soccer/robot.js";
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

export function decodeBlock(json: unknown): MatchFrame[] {
  const { roster, frames } = json as Block;
  const latest: number[][] = [];
  const playerOf = ([place, ...changes]: number[]): Player => {
    const { joints, ...identity } = roster[place!]!;
    latest[place!] = changes.map((change, k) => change + (latest[place!]?.[k] ?? 0));
    const numbers = [...latest[place!]!];
    const [torso, head] = [takePose<"torso">(numbers), takePose<"camera">(numbers)];
    const parts = VISIBLE_PARTS.map((part) => [part, takePoint(numbers)]);
    const bodyParts = Object.fromEntries(parts) as Record<VisiblePart, Vector3D<"global">>;
    const angles = joints && { joints: Object.fromEntries(joints.map((name, k) => [name, numbers[k]! / PER.degree])) };
    return { ...identity, torso, head, bodyParts, ...angles };
  };
  return frames.map(({ ball, players, ...game }) => {
    return { ...game, ball: { position: takePoint(ball), velocity: takePoint(ball) }, players: players.map(playerOf) };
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

function takePoint(numbers: number[]): Vector3D<"global"> {
  const [x, y, z] = numbers.splice(0, 3);
  return Vector3D.cartesian(x! / PER.metre, y! / PER.metre, z! / PER.metre);
}

function takePose<Local extends "torso" | "camera">(numbers: number[]): Pose<"global", Local> {
  return new Pose(takePoint(numbers), normalize(numbers.splice(0, 4) as unknown as Quaternion));
}
