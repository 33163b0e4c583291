import fc from "fast-check";
import { forwardKinematics, robotModel } from "pitchsight";
import { LegKinematics } from "pitchsight/motion";
import { describe, expect, it } from "vitest";
import { between, holds } from "../support/properties.js";

const ROBOTS = [0, 1, 2, 3, 4, "T1"].map(robotModel);

function footOf(robot, leg, angles) {
  const parts = forwardKinematics(robot, Object.fromEntries(leg.joints.map((joint, k) => [joint, angles[k]])));
  const foot = leg.joints[0] === "llj1" ? parts.lfoot : parts.rfoot;
  return { ...foot.toParent(leg.ankleOnFoot).toJSON(), roll: foot.roll, pitch: foot.pitch, yaw: foot.heading };
}

describe.each(ROBOTS.map((robot) => [robot.type, robot]))("the legs of robot %s", (_, robot) => {
  it.each(["left", "right"])("undoes forward kinematics on the %s", (side) => {
    const leg = new LegKinematics(robot, side);
    // Within half of each joint's range, and with the knee bent: a straight one has two solutions.
    const angles = leg.joints.map((joint, k) => {
      const { minAngle, maxAngle, axis } = robot.joints.get(joint);
      const [min, max] = k === 3 ? [20 * axis[1], 100 * axis[1]].sort((a, b) => a - b) : [minAngle / 2, maxAngle / 2];
      return between(min, max);
    });
    holds(
      fc.property(fc.tuple(...angles), (given) => {
        const foot = footOf(robot, leg, given);
        // Roll and yaw are not defined for a foot that points straight down.
        fc.pre(Math.abs(foot.pitch) < 80 && Math.abs(foot.roll) < 90);
        const solved = leg.solve(foot);
        const reached = footOf(robot, leg, solved);
        expect(Math.hypot(reached.x - foot.x, reached.y - foot.y, reached.z - foot.z)).toBeLessThan(0.0005);
        for (const angle of ["roll", "pitch", "yaw"]) expect(reached[angle]).toBeCloseTo(foot[angle], 3);
        solved.forEach((angle, k) => expect(Math.abs(angle - given[k])).toBeLessThan(0.5));
      }),
    );
  });

  it("points a straight leg at an ankle that is out of reach", () => {
    const leg = new LegKinematics(robot, "left");
    const { x, y, z } = leg.hip;
    const reached = footOf(robot, leg, leg.solve({ x: x + 1, y, z: z - 2 }));
    expect(Math.hypot(reached.x - x, reached.z - z)).toBeCloseTo(leg.length, 2);
    expect((reached.x - x) / (z - reached.z)).toBeCloseTo(0.5, 1);
  });
});
