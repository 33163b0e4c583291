import type { Pose } from "../../core/geometry/pose.js";
import { type Vector3D, ZERO } from "../../core/geometry/vector.js";
import type { PlayerData } from "../../perception/seen-data.js";
import { type Field, type FieldLine, type FixedObject } from "../../servers/field.js";
import type { VisiblePart } from "../../core/soccer/robot.js";
import type { Side } from "../../core/soccer/side.js";

/** A robot as a camera's target. */
export interface Figure {
  readonly team: string;
  readonly side?: Side;
  readonly unum: number;
  readonly bodyParts: Partial<Record<VisiblePart, Vector3D<"global">>>;
}

/** A head's pose and all that moves around it. */
export interface Surroundings {
  readonly head: Pose<"global", "camera">;
  readonly ball?: Vector3D<"global">;
  readonly players: readonly Figure[];
  /** The one of `players` whose head it is. */
  readonly self?: Figure;
}

/**
 * The part of a field line that the camera sees, in metres in the camera frame.
 *
 * @category Vision tests
 */
export interface VisibleSegment {
  readonly position1: Vector3D<"camera">;
  readonly position2: Vector3D<"camera">;
  /** Whether the painted line ends at `position1`. If not, the image cuts it there. */
  readonly isRealEnd1: boolean;
  /** Whether the painted line ends at `position2`. If not, the image cuts it there. */
  readonly isRealEnd2: boolean;
}

/** What one camera takes in. */
export interface Optics {
  /** It sees every point moved by this. */
  readonly offset: Vector3D<"camera">;
  /** Of a robot, in the server's order. */
  readonly parts: readonly VisiblePart[];
  sees(point: Vector3D<"camera">): boolean;
  /** For a camera that reports lines: the part of one that it sees. */
  readonly clip?: (start: Vector3D<"camera">, end: Vector3D<"camera">) => VisibleSegment | undefined;
}

/**
 * A line of a simulated `See`, as it truly is.
 *
 * @category Vision tests
 */
export interface TrueLine extends VisibleSegment {
  /** The painted line that it is part of. */
  readonly fieldLine: FieldLine;
}

/**
 * What a simulated `See` holds, in its order, but without noise or rounding. Metres in the camera frame.
 *
 * @category Vision tests
 */
export interface TrueView {
  readonly ball: Vector3D<"camera"> | undefined;
  readonly fixedObjects: ReadonlyMap<FixedObject, Vector3D<"camera">>;
  /** The agent's own limbs are among them, except with the MuJoCo server's noisy vision. */
  readonly players: readonly PlayerData[];
  readonly lines: readonly TrueLine[];
}

/** What is in view of a camera at `head`. The points themselves are without its offset. */
export function viewOf({ head, ball, players }: Surroundings, field: Field, optics: Optics): TrueView {
  const { offset, clip } = optics;
  const seen = (point: Vector3D<"global"> | undefined): Vector3D<"camera"> | undefined => {
    const local = point && head.toLocal(point);
    return local && optics.sees(offset === ZERO ? local : local.plus(offset)) ? local : undefined;
  };

  const fixedObjects = new Map<FixedObject, Vector3D<"camera">>();
  for (const name of field.landmarkNames) {
    const landmark = seen(field.landmarks[name]);
    if (landmark) fixedObjects.set(name, landmark);
  }

  const seenPlayers: PlayerData[] = [];
  for (const { team, unum, bodyParts } of players) {
    let seenParts: PlayerData["bodyParts"] | undefined;
    for (const name of optics.parts) {
      const part = seen(bodyParts[name]);
      if (part) (seenParts ??= {})[name] = part;
    }
    if (seenParts) seenPlayers.push({ team, unum, bodyParts: seenParts });
  }

  const lines: TrueLine[] = [];
  for (const fieldLine of field.lines) {
    const segment = clip?.(head.toLocal(fieldLine.start).plus(offset), head.toLocal(fieldLine.end).plus(offset));
    if (!segment) continue;
    const { position1, position2, isRealEnd1, isRealEnd2 } = segment;
    lines.push({
      position1: position1.minus(offset),
      position2: position2.minus(offset),
      isRealEnd1,
      isRealEnd2,
      fieldLine,
    });
  }
  return { ball: seen(ball), fixedObjects, players: seenPlayers, lines };
}
