import { forwardKinematics, Parser, robotModel, WorldModel } from "pitchsight";
import { describe, expect, test } from "vitest";
import { BUNDLED_MATCH, fixture, messagesOf } from "../../support/files.js";
import { coded } from "../../support/thrown.js";
import {
  exactRun,
  jsonLinesOf,
  mean,
  median,
  newWorld,
  parser,
  pointOf,
  poseOf,
  scoreRuns,
  teamOn,
} from "./support.js";

/** A percept, with what the server's physics engine held at that moment, in the global frame. */
interface BodyLine {
  message: string;
  head: number[];
  velocity: number[];
  centreOfMass: number[];
  contact: [left: boolean, right: boolean];
  up: number[];
}

describe.each([
  ["T1", "left"],
  ["K1", "right"],
] as const)("a %s on the %s that steps, looks around and falls", (robotType, side) => {
  const world = newWorld({ robotType, teamName: teamOn(side), unum: 12 });
  const cycles = jsonLinesOf<BodyLine>(fixture(`mujoco/body-${robotType}.jsonl.gz`))
    .map((truth) => {
      const data = parser.parse(truth.message);
      const { self, body } = world.update(data);
      return { truth, data, self: self!, body };
    })
    .slice(2);
  const meanOf = (error: (cycle: (typeof cycles)[number]) => number) => mean(cycles.map(error));

  test("knows its head, velocity and centre of mass, within sigmas that fit", () => {
    const headError = ({ self, truth }: (typeof cycles)[number]) => self.head.position.minus(pointOf(truth.head, side));
    expect(meanOf((cycle) => headError(cycle).r)).toBeLessThan(0.0007);
    expect(meanOf((cycle) => (headError(cycle).r / cycle.self.positionSigma.r) ** 2)).toBeCloseTo(1, 0);
    expect(meanOf(({ self, truth }) => self.head.angleTo(poseOf(truth.head, side)))).toBeLessThan(0.05);
    const slips = cycles.map(({ self, truth }) => self.velocity.distanceTo(pointOf(truth.velocity, side)));
    expect(median(slips)).toBeLessThan(0.04);
    const inSigmas = median(cycles.map(({ self }, k) => slips[k]! / Math.sqrt(3 * self.velocityCovariance[0][0])));
    expect(Math.abs(Math.log2(inSigmas))).toBeLessThan(1);
    expect(meanOf(({ self, truth }) => self.centreOfMass.distanceTo(pointOf(truth.centreOfMass, side)))).toBeLessThan(
      0.001,
    );
  });

  test("knows which foot is down, with no foot sensors", () => {
    const upright = cycles.filter(({ self }) => self.posture === "upright");
    expect(new Set(upright.map(({ truth }) => String(truth.contact))).size).toBeGreaterThan(2);
    expect(mean(upright.map(({ body, truth }) => +(body.footContact.left === truth.contact[0])))).toBeGreaterThan(0.9);
    expect(mean(upright.map(({ self, truth }) => +(self.footContact.right === truth.contact[1])))).toBeGreaterThan(0.9);
  });

  test("knows when it has fallen", () => {
    const isDown = cycles.map(({ truth }) => truth.up[2]! < 0.5);
    expect([isDown[0], isDown.at(-1)]).toEqual([false, true]);
    expect(cycles.map(({ self }) => self.posture !== "upright")).toEqual(isDown);
  });

  test("keeps each cycle's limbs, however late they are read", () => {
    const { self, data } = cycles[40]!;
    const parts = forwardKinematics(robotModel(robotType), data.joints, self.torso);
    expect(self.parts.lfoot.position.distanceTo(parts.lfoot.position)).toBeLessThan(1e-9);
    expect(JSON.parse(JSON.stringify(self))).toMatchObject({ footContact: self.footContact });
    expect(self.jointSpeeds.llj4).toBe(data.jointSpeeds.llj4);
  });
});

describe("the landmarks", () => {
  const run = exactRun();

  test("make the orientation ten times better than it is sent", () => {
    const scores = scoreRuns([run], {}, 0);
    expect(scores.mean("headOrientation")).toBeLessThan(0.006);
    expect(scores.mean("headOrientationBetweenImages")).toBeLessThan(0.07);
  });

  test.each([{ length: 105, width: 68 }, { length: 55.05 }, { width: 36.03 }, { goalHeight: 1.86 }])(
    "of the wrong field %j leave the pose as good as it is sent",
    (field) => {
      const scores = scoreRuns([run], { field }, 0);
      expect(scores.mean("headOrientation")).toBeLessThan(0.07);
      expect(scores.mean("headPosition")).toBeLessThan(0.0007);
    },
  );
});

test("self.camera places a seen point, which the head does not", () => {
  const { messages, truth } = exactRun();
  const index = messages.findIndex((text) => text.includes("(B "));
  const data = parser.parse(messages[index]!);
  const { camera, head } = newWorld().update(data).self!;
  const ball = pointOf(truth[index]!.ball, "left");
  expect(camera.toParent(data.ball!).distanceTo(ball)).toBeLessThan(0.015);
  expect(head.toParent(data.ball!).distanceTo(ball)).toBeGreaterThan(0.03);
});

describe("percepts without the pose", () => {
  test.each(["(p ", "(q "])("go on from the other senses while %s is damaged", (item) => {
    const run = exactRun();
    const messages = run.messages.map((message, k) => (k > 0 ? message.replace(item, `${item}nan `) : message));
    expect(scoreRuns([{ ...run, messages }]).mean("headPosition")).toBeLessThan(0.002);
  });
});

describe("the other server's data is refused, with the option to pass", () => {
  const [ofMujoco, ofSimspark] = [
    exactRun().messages[0]!,
    messagesOf(BUNDLED_MATCH).find((text) => text.includes("(L "))!,
  ];
  const simspark = () => new WorldModel({ teamName: "Alpha" });

  test.each([
    ["mujoco", () => simspark().update(parser.parse(ofMujoco))],
    ["mujoco", () => simspark().update(new Parser().parse(ofMujoco))],
    ["mujoco", () => newWorld().update(new Parser().parse(ofMujoco))],
    ["simspark", () => newWorld().update(new Parser().parse(ofSimspark))],
  ])("%s, case %#", (server, update) => {
    expect(update).toThrow(coded("INVALID_DATA", `pass server: "${server}"`));
  });
});
