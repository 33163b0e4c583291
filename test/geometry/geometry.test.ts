// One file, because importing mathjs, the independent reference, takes longer than all these tests.
import fc from "fast-check";
import * as math from "mathjs";
import { describe, expect, it } from "vitest";
import { cosDegrees, normalizeAngle, sinDegrees, turnBetween } from "../../src/core/geometry/angles.js";
import { Pose } from "../../src/core/geometry/pose.js";
import { fromAxes, fromAxisAngle, fromRotationVector, radiansBetween } from "../../src/core/geometry/quaternion.js";
import { toVector, type Triple, Vector3D } from "../../src/core/geometry/vector.js";
import { between, holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

const triple = fc.tuple(between(-30, 30), between(-30, 30), between(-30, 30));
const radians = (degrees: number) => math.unit(degrees, "deg").toNumber("rad");
const turn = (degrees: number, axis: number[]) => math.rotationMatrix(radians(degrees), axis) as unknown as number[][];
const expectNear = (actual: Vector3D, expected: unknown) =>
  expect(math.distance(actual.toArray(), expected as number[])).toBeLessThan(1e-9);

/** One rigid motion, as a Pose and as a mathjs matrix with an offset. */
const motion = fc
  .tuple(
    triple,
    triple.filter((axis) => Math.hypot(...axis) > 0.1),
    between(-180, 180),
  )
  .map(([position, direction, degrees]) => {
    const axis = direction.map((value) => value / Math.hypot(...direction)) as unknown as Triple;
    const matrix = turn(degrees, direction);
    const pose = Pose.from({ position, orientation: fromAxisAngle(axis, radians(degrees)) });
    return { pose, matrix, axis, degrees, move: (point: number[]) => math.add(math.multiply(matrix, point), position) };
  });

describe("angles", () => {
  it("normalizes to above -180 and up to 180", () => {
    expect([180, -180, 540, 181, -359, 0].map(normalizeAngle)).toEqual([180, 180, 180, -179, 1, 0]);
    expect([turnBetween(170, -170), turnBetween(-170, 170)]).toEqual([20, -20]);
    holds(
      fc.property(between(-2000, 2000), (angle) => {
        expect(normalizeAngle(angle)).toBeCloseTo(180 - math.mod(180 - angle, 360), 9);
      }),
    );
  });

  it("has sines and cosines right, on and off the table of hundredths", () => {
    holds(
      fc.property(fc.oneof(between(-62, 62, 0.01), between(-720, 720)), (angle) => {
        expect(sinDegrees(angle)).toBeCloseTo(math.sin(radians(angle)), 12);
        expect(cosDegrees(angle)).toBeCloseTo(math.cos(radians(angle)), 12);
      }),
    );
    expect([sinDegrees(NaN), cosDegrees(Infinity)]).toEqual([NaN, NaN]);
  });
});

describe("Vector3D", () => {
  it("does arithmetic as mathjs does", () => {
    holds(
      fc.property(triple, triple, between(-5, 5), (a, b, factor) => {
        const [u, v] = [Vector3D.from(a), Vector3D.from(b)];
        expectNear(u.plus(v), math.add(a, b));
        expectNear(u.minus(v), math.subtract(a, b));
        expectNear(u.times(factor), math.multiply(a, factor));
        expectNear(u.cross(v), math.cross(a, b));
        expect(u.dot(v)).toBeCloseTo(math.dot(a, b), 9);
        expect(u.distanceTo(v)).toBeCloseTo(math.distance(a, b) as number, 9);
        expect(u.r).toBeCloseTo(math.norm(a) as number, 9);
      }),
    );
  });

  it("turns phi to the left and theta up, and keeps polar values exactly", () => {
    holds(
      fc.property(between(0.1, 40), between(-179, 179, 0.01), between(-89, 89, 0.01), (r, phi, theta) => {
        const vector = Vector3D.spherical(r, phi, theta);
        const raised = math.multiply(turn(-theta, [0, 1, 0]), [r, 0, 0]);
        expectNear(vector, math.multiply(turn(phi, [0, 0, 1]), raised));
        expect([vector.r, vector.phi, vector.theta]).toEqual([r, phi, theta]);
        const copy = Vector3D.from(vector.toArray());
        expect(math.distance([copy.r, copy.phi, copy.theta], [r, phi, theta])).toBeLessThan(1e-9);
      }),
    );
  });

  it("writes polar values to JSON only if it was built from them", () => {
    expect(Vector3D.cartesian(1, 2, 3).toJSON()).toEqual({ x: 1, y: 2, z: 3 });
    expect(Vector3D.spherical(2, 0, 0).toJSON()).toEqual({ r: 2, phi: 0, theta: 0, x: 2, y: 0, z: 0 });
  });
});

describe("Pose", () => {
  it("moves points and directions as a matrix does, and back", () => {
    holds(
      fc.property(motion, triple, ({ pose, matrix, move }, point) => {
        const vector = Vector3D.from(point);
        expectNear(pose.toParent(vector), move(point));
        expectNear(pose.directionToParent(vector), math.multiply(matrix, point));
        expectNear(pose.directionToLocal(vector), math.multiply(math.inv(matrix), point));
        expectNear(pose.toLocal(Vector3D.from(move(point) as never)), point);
        expectNear(pose.inverse().toParent(Vector3D.from(move(point) as never)), point);
      }),
    );
  });

  it("composes, and measures the angle between two", () => {
    holds(
      fc.property(motion, motion, triple, (outer, inner, point) => {
        const both = outer.pose.compose(inner.pose);
        expectNear(both.toParent(Vector3D.from(point)), outer.move(inner.move(point) as number[]));
        expect(outer.pose.angleTo(both)).toBeCloseTo(Math.abs(inner.degrees), 6);
      }),
    );
  });

  it("has the heading of its forward axis", () => {
    holds(
      fc.property(motion, ({ pose, matrix }) => {
        const forward = math.complex(matrix[0]![0]!, matrix[1]![0]!).toPolar();
        fc.pre(forward.r > 1e-3);
        expect(turnBetween(pose.heading, (forward.phi * 180) / Math.PI)).toBeCloseTo(0, 6);
      }),
    );
    expect(Pose.fromHeading([0, 0, 0], 135).heading).toBeCloseTo(135, 9);
  });

  it("has the heading, pitch and roll that it was turned by, in that order", () => {
    holds(
      fc.property(between(-179, 179), between(-85, 85), between(-179, 179), (heading, pitch, roll) => {
        const matrix = math.multiply(
          math.multiply(turn(heading, [0, 0, 1]), turn(pitch, [0, 1, 0])),
          turn(roll, [1, 0, 0]),
        );
        const axes = math.transpose(matrix) as unknown as [Triple, Triple, Triple];
        const pose = Pose.from({ position: [0, 0], orientation: fromAxes(...axes) });
        expect([pose.heading, pose.pitch, pose.roll]).toEqual(
          [heading, pitch, roll].map((angle) => expect.closeTo(angle, 6)),
        );
      }),
    );
  });

  it("takes a point as a vector or as two or three numbers", () => {
    const pose = Pose.fromHeading([1, 2], 90);
    expectNear(pose.toParent([1, 0]), [1, 3, 0]);
    expectNear(pose.toLocal([1, 3, 4]), [1, 0, 4]);
    expect(toVector([1, 2], "f()").toArray()).toEqual([1, 2, 0]);
    for (const bad of [[1], [1, NaN], [1, "2"], [1, 2, 3, 4], undefined, { x: 1, y: 2 }]) {
      expect(() => toVector(bad as never, "f()")).toThrow(coded("INVALID_DATA", "f() needs"));
    }
  });

  it("gets the same rotation from axes and from a rotation vector", () => {
    holds(
      fc.property(motion, ({ pose, matrix, axis, degrees }) => {
        const columns = math.transpose(matrix) as unknown as [Triple, Triple, Triple];
        const vector = math.multiply([...axis], radians(degrees)) as unknown as Triple;
        expect(radiansBetween(fromAxes(...columns), pose.orientation)).toBeLessThan(1e-9);
        expect(radiansBetween(fromRotationVector(...vector), pose.orientation)).toBeLessThan(1e-9);
      }),
    );
  });

  it("normalizes its orientation and refuses what is no pose", () => {
    const pose = Pose.from({ position: [1, 2, 3], orientation: [0, 0, 0, 2] });
    expect(pose.toJSON()).toEqual({ position: [1, 2, 3], orientation: [0, 0, 0, 1] });
    expect(() => Pose.fromHeading([NaN, 0, 0], 0)).toThrow(coded("INVALID_DATA", "position"));
    const noTurn = { position: [0, 0, 0], orientation: [0, 0, 0, 0] } as const;
    expect(() => Pose.from(noTurn)).toThrow(coded("INVALID_DATA", "orientation"));
  });
});
