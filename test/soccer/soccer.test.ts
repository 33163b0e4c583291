import { describe, expect, it } from "vitest";
import {
  Field,
  naoModel,
  oppositeSide,
  Parser,
  PLAY_MODES,
  Pose,
  toGlobalFrame,
  toTeamFrame,
  Vector3D,
} from "../../src/index.js";
import { imageEdgeElevation } from "../../src/core/soccer/camera.js";
import { cyclesBetween } from "../../src/core/soccer/physics.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH, linesOf, messagesOf } from "../support/files.js";
import { coded } from "../support/thrown.js";

const parser = new Parser();
const percepts = messagesOf(BUNDLED_MATCH).map((message) => parser.parse(message));

describe("Field", () => {
  const field = Field.from();

  it("has its landmarks and line ends where a real robot saw them", () => {
    const truth = new Map(linesOf(BUNDLED_TRUTH).map((line) => [JSON.parse(line).time, JSON.parse(line).players]));
    const corners = field.lines.flatMap(({ start, end }) => [start, end]);
    const misses: number[] = [];
    for (const data of percepts.filter(({ hasVision }) => hasVision)) {
      const [x, y, z, ...orientation] = truth.get(data.time)["left-6"].head;
      const head = Pose.from<"global", "camera">({ position: [x, y, z], orientation: orientation as never });
      const miss = (seen: Vector3D<"camera">, places: Vector3D<"global">[]) =>
        misses.push(Math.min(...places.map((place) => place.distanceTo(head.toParent(seen)))) / (seen.r + 2));
      for (const [name, seen] of data.fixedObjects) miss(seen, [field.landmarks[name]]);
      for (const line of data.lines) {
        if (line.isRealEnd1) miss(line.position1, corners);
        if (line.isRealEnd2) miss(line.position2, corners);
      }
    }
    expect(misses.length).toBeGreaterThan(3000);
    // Five sigmas of the angle noise are 1.3 % of the distance.
    expect(Math.max(...misses)).toBeLessThan(0.013);
  });

  it("has 21 lines, the last ten of them a decagon", () => {
    const lengths = field.lines.map(({ start, end }) => Number(start.distanceTo(end).toFixed(6)));
    expect(lengths).toEqual([20, 20, 20, 30, 30, 6, 1.8, 1.8, 6, 1.8, 1.8, ...Array(10).fill(1.236068)]);
  });

  it("follows other dimensions, and refuses impossible ones", () => {
    const small = Field.from({ length: 21, width: 14 });
    expect(small.landmarks.F2L.toArray()).toEqual([-10.5, -7, 0]);
    expect(small.landmarks.G1R.toArray()).toEqual([10.5, 1.05, 0.8]);
    expect(() => Field.from({ width: 5 })).toThrow(coded("INVALID_OPTIONS", "penaltyAreaWidth"));
    expect(() => Field.from({ length: NaN })).toThrow(coded("INVALID_OPTIONS", "length"));
  });
});

describe("naoModel", () => {
  it.each([
    [0, 22, 0.385],
    [1, 22, 0.42164],
    [2, 22, 0.385],
    [3, 22, 0.44074],
    [4, 24, 0.385],
  ] as const)("gives type %i its %i joints, height and mass", (type, joints, height) => {
    const model = naoModel(type);
    expect(model.joints.size).toBe(joints);
    expect(model.standingHeight).toBeCloseTo(height, 4);
    expect(model.links.reduce((sum, { mass }) => sum + mass, model.torsoMass)).toBeCloseTo(4.6071, 6);
  });

  it("has the joints that a real robot reports, in that order", () => {
    expect([...naoModel(3).joints.keys()]).toEqual(Object.keys(percepts[0]!.joints));
  });

  it("refuses an unknown type", () => expect(() => naoModel(5 as never)).toThrow(coded("INVALID_OPTIONS")));
});

describe("sides", () => {
  it("gives the right team a half turn, not a mirror", () => {
    const flag = Field.from().landmarks.F1L;
    expect(toTeamFrame(flag, "left").toArray()).toEqual([-15, 10, 0]);
    expect(toTeamFrame(flag, "right").toArray()).toEqual([15, -10, 0]);
    expect([oppositeSide("left"), oppositeSide("right")]).toEqual(["right", "left"]);
  });

  it("turns a tilted pose along with the points that it sees", () => {
    const head = Pose.from<"team", "camera">({ position: [1, 2, 0.5], orientation: [0.8, 0.1, 0.3, -0.5] });
    const seen = Vector3D.cartesian<"camera">(3, -1, 2);
    const expected = toGlobalFrame(head.toParent(seen), "right");
    expect(toGlobalFrame(head, "right").toParent(seen).distanceTo(expected)).toBeLessThan(1e-12);
  });
});

it("lowers the image's edge toward the sides", () => {
  expect([0, 30, -45, 60].map((phi) => imageEdgeElevation(phi).toFixed(1))).toEqual(["60.0", "56.3", "50.8", "40.9"]);
});

it("counts a clock step of 0.01 or 0.03 as one cycle", () => {
  expect([101.4, 101.41, 101.42, 101.43, 101.46].map((now) => cyclesBetween(101.4, now))).toEqual([0, 1, 1, 1, 3]);
});

it("lists play modes by their monitor index", () => {
  expect([0, 3, 12, 20].map((k) => PLAY_MODES[k])).toEqual(["BeforeKickOff", "PlayOn", "GameOver", "pass_right"]);
});
