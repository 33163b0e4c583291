import type { Vector3D } from "../../core/geometry/vector.js";
import { type Field, type FixedObject } from "../../servers/field.js";
import { type Side, toTeamFrame } from "../../core/soccer/side.js";

/** A painted line in the team frame: it starts at (x, y) and runs `length` metres along the unit vector (dx, dy). */
export class MapLine {
  declare readonly x: number;
  declare readonly y: number;
  declare readonly dx: number;
  declare readonly dy: number;
  declare readonly length: number;

  constructor(start: Vector3D<"team">, end: Vector3D<"team">) {
    this.x = start.x;
    this.y = start.y;
    this.length = start.distanceTo(end);
    this.dx = (end.x - start.x) / this.length;
    this.dy = (end.y - start.y) / this.length;
  }

  /** How far along the line a point is, in metres from its start. */
  along(x: number, y: number): number {
    return (x - this.x) * this.dx + (y - this.y) * this.dy;
  }

  /** How far a point is to the left of the line, in metres. */
  across(x: number, y: number): number {
    return (y - this.y) * this.dx - (x - this.x) * this.dy;
  }

  /** The squared ground distance from a point to the nearer end if `toEnd`, else to the nearest point of the line. */
  squaredDistance(x: number, y: number, toEnd: boolean): number {
    const across = this.across(x, y);
    const pastEnd = Math.abs(this.along(x, y) - this.length / 2) - this.length / 2;
    return across * across + (toEnd || pastEnd > 0 ? pastEnd * pastEnd : 0);
  }
}

/** The field as one team sees it. */
export class FieldMap {
  readonly landmarks: ReadonlyMap<FixedObject, Vector3D<"team">>;
  readonly lines: readonly MapLine[];

  constructor(field: Field, side: Side) {
    this.landmarks = new Map(field.landmarkNames.map((name) => [name, toTeamFrame(field.landmarks[name], side)]));
    this.lines = field.lines.map(({ start, end }) => new MapLine(toTeamFrame(start, side), toTeamFrame(end, side)));
  }
}
