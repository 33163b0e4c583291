import fc from "fast-check";
import { Field, forwardKinematics, naoModel, Parser, Pose, Vector3D } from "pitchsight";
import { CAMERA } from "../../src/servers/simspark/camera.js";
import { imageEdgeElevation } from "../../src/core/soccer/camera.js";
import { simulateVision } from "pitchsight/testing";
import { describe, expect, it } from "vitest";
import { clipLine } from "../../src/servers/simspark/simulation/clipping.js";
import { between, holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

const parser = new Parser();
const see = (options) => parser.parse(simulateVision(options));
const head = Pose.fromHeading([0, 0, 0.54], 0);
const polar = Vector3D.spherical;
const cartesian = Vector3D.cartesian;

describe("the text", () => {
  it("has the server's order, spacing and rounding", () => {
    const text = simulateVision({
      head: Pose.fromHeading([14, 0, 0.8], 0),
      ball: [16, -0.0001, 0.8],
      players: [{ team: "Red", unum: 3, bodyParts: { lfoot: [15, -1, 0.8], head: cartesian(15, 1, 0.8) } }],
    });
    expect(text).toBe(
      "(See (G2R (pol 1.45 -46.40 0.00)) (G1R (pol 1.45 46.40 0.00)) (B (pol 2.00 -0.00 0.00))" +
        " (P (team Red) (id 3) (head (pol 1.41 45.00 0.00)) (lfoot (pol 1.41 -45.00 0.00)))" +
        " (L (pol 2.15 60.00 -21.80) (pol 2.15 -60.00 -21.80)))",
    );
  });

  it("is an empty See when nothing is in view", () => {
    expect(simulateVision({ head: { position: [20, 0, 0.5], orientation: [2, 0, 0, 0] } })).toBe("(See )");
  });

  it("shows the agent's own arms but never its head", () => {
    const bodyParts = forwardKinematics(naoModel(0), { hj2: -30 }, Pose.fromHeading([0, 0, 0.385], 0));
    const { players } = see({ head: bodyParts.head, players: [{ team: "Me", unum: 1, bodyParts }] });
    expect(Object.keys(players[0].bodyParts)).toEqual(["rlowerarm", "llowerarm", "rfoot", "lfoot"]);
  });

  it("follows the field's size", () => {
    expect(see({ head, field: { length: 12, width: 8 } }).fixedObjects.get("F1R").r).toBe(7.23);
  });
});

it.each([
  [polar(3, 59.9, 59.9), true],
  [polar(3, 60.1, 0), false],
  [polar(3, 0, -60.1), false],
  [polar(3, 180, 0), false],
  [polar(0.11, 0, 0), true],
  [polar(0.09, 0, 0), false],
])("sees a ball at %s: %s", (point, isSeen) => {
  expect(see({ head, ball: head.toParent(point) }).ball !== undefined).toBe(isSeen);
});

describe("line clipping", () => {
  it("sends a line whole when both ends are in the cone, even outside the flat image", () => {
    expect(clipLine(polar(2, 50, 55), polar(2, 55, 58))).toMatchObject({ isRealEnd1: true, isRealEnd2: true });
  });

  it("cuts at the bottom of the flat image, deep inside the cone", () => {
    const { position2, isRealEnd1, isRealEnd2 } = clipLine(polar(3, 45, 0), polar(3, 45, -80));
    expect([position2.phi, position2.theta]).toEqual([expect.closeTo(45, 6), expect.closeTo(-50.77, 2)]);
    expect([isRealEnd1, isRealEnd2]).toEqual([true, false]);
  });

  it("orders two cuts top, bottom, left, right, whichever way the line runs", () => {
    const [left, right] = [cartesian(1, 5, 0), cartesian(1, -5, 0)];
    for (const line of [clipLine(left, right), clipLine(right, left)]) expect(line.position1.phi).toBeCloseTo(60);
  });

  it("replaces a visible end between cone and image when the line crosses the whole image", () => {
    expect(clipLine(polar(2, 50, 55), polar(2, -50, -70))).toMatchObject({ isRealEnd1: false, isRealEnd2: false });
  });

  it("loses a line that shows only between cone and image, or passes the camera closely", () => {
    expect(clipLine(polar(2, 50, 55), polar(2, 70, 55))).toBeUndefined();
    expect(clipLine(cartesian(5, 0, -0.1), cartesian(-5, 0, -0.1))).toBeUndefined();
  });

  it("puts every end on its painted line, and every cut on an image edge", () => {
    const coordinate = between(-5, 5);
    const point = fc.tuple(coordinate, coordinate, coordinate).map((values) => Vector3D.from(values));
    let cuts = 0;
    holds(
      fc.property(point, point, (a, b) => {
        const line = clipLine(a, b);
        for (const k of line ? [1, 2] : []) {
          const end = line[`position${k}`];
          expect(end.distanceTo(a) + end.distanceTo(b)).toBeCloseTo(a.distanceTo(b), 9);
          if (line[`isRealEnd${k}`]) continue;
          cuts++;
          expect(Math.max(Math.abs(end.phi) - 60, Math.abs(end.theta) - imageEdgeElevation(end.phi))).toBeCloseTo(0, 6);
        }
      }),
      500,
    );
    expect(cuts).toBeGreaterThan(100);
  });
});

describe("noise", () => {
  it("is the same for one seed and differs between seeds", () => {
    const texts = [1, 1, 2, -1, 2 ** 32 + 1].map((seed) => simulateVision({ head, noise: { seed } }));
    expect(texts[0]).toBe(texts[1]);
    expect(new Set(texts).size).toBe(4);
  });

  it("has the camera's sigmas and no bias", () => {
    const exact = head.toLocal(Field.from().landmarks.F1R);
    const flags = Array.from({ length: 1500 }, (_, seed) => see({ head, noise: { seed } }).fixedObjects.get("F1R"));
    const sigmas = { r: CAMERA.distanceSigma * exact.r, phi: CAMERA.phiSigma, theta: CAMERA.thetaSigma };
    for (const [key, sigma] of Object.entries(sigmas)) {
      const errors = flags.map((flag) => (flag[key] - exact[key]) / sigma);
      expect(Math.abs(errors.reduce((sum, error) => sum + error) / errors.length), key).toBeLessThan(0.1);
      expect(Math.abs(Math.hypot(...errors) / Math.sqrt(errors.length) - 1), key).toBeLessThan(0.08);
    }
  });
});

const player = { team: "Red", unum: 3, bodyParts: { head: [1, 0, 0.5] } };
it.each([
  [{}, "head:"],
  [{ head: new Pose(cartesian(NaN, 0, 0), [1, 0, 0, 0]) }, "head.position:"],
  [{ head: { position: [0, 0, 1], orientation: [0, 0, 0, 0] } }, "head.orientation:"],
  [{ head, ball: [1, Infinity, 0] }, "ball:"],
  [{ head, ball: [1, "2", 0] }, "ball:"],
  [{ head, players: [player, player] }, "players.1: Red 3 is in the scene twice"],
  [{ head, players: [{ ...player, team: "a)(b" }] }, "players.0.team:"],
  [{ head, players: [{ ...player, bodyParts: { haed: [1, 0, 0] } }] }, "players.0.bodyParts.haed:"],
  [{ head, players: [{ ...player, bodyParts: { head: [1, 0] } }] }, "players.0.bodyParts.head:"],
  [{ head, field: { length: -1 } }, "field.length:"],
  [{ head, noise: true }, "noise:"],
  [{ head, bal: [1, 0, 0] }, '"bal"'],
])("names the field of an impossible scene: %#", (options, text) => {
  expect(() => simulateVision(options)).toThrow(coded("INVALID_SCENE", text));
});
