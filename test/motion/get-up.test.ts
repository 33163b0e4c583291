import { forwardKinematics, robotModel, Vector3D } from "pitchsight";
import { GetUp, getUpParameters } from "pitchsight/motion";
import { describe, expect, test } from "vitest";

const UP = { upright: [0, 0, 1], fallenFront: [-1, 0, 0], fallenBack: [1, 0, 0], fallenLeft: [0, -1, 0] };
UP.fallenRight = [0, 1, 0];

/** Each move shows itself by the angle that it gives the left shoulder. */
const move = (laj1, raj1 = 0) => [
  { seconds: 0, angles: { laj1, raj1 } },
  { seconds: 0.2, angles: {} },
];
const MARKED = { stretch: move(1), front: move(2), back: move(3), roll: move(4, 5) };
const MOVES = { 1: "stretch", 2: "front", 3: "back", 4: "roll from the left", 5: "roll from the right" };

/** A robot that lies as it is told, whatever its joints do. */
function dummy(posture, type = 0) {
  const robot = robotModel(type);
  const agent = {
    robot,
    world: { cycle: 0, teleports: 0 },
    moves: [],
    setJointTargets({ laj1 }) {
      if (laj1 !== undefined && agent.moves.at(-1) !== MOVES[laj1]) agent.moves.push(MOVES[laj1]);
    },
    setMotor() {},
    lay(posture, { turnRate = 0, jointAngles = {}, up = UP[posture] } = {}) {
      const angularVelocity = Vector3D.cartesian(0, turnRate, 0);
      const parts = forwardKinematics(robot, jointAngles);
      agent.world.body = { posture, up: Vector3D.from(up), angularVelocity, jointAngles, jointSpeeds: {}, parts };
    },
  };
  agent.lay(posture);
  return agent;
}

function run(agent, skill, cycles) {
  let status = "running";
  for (let cycle = 0; cycle < cycles && status === "running"; cycle++, agent.world.cycle++) status = skill.step();
  return status;
}

describe("GetUp", () => {
  test.each([
    ["fallenFront", "front"],
    ["fallenBack", "back"],
    ["fallenLeft", "roll from the left"],
    ["fallenRight", "roll from the right"],
  ])("from %s it stretches, plays %s, and gives up after five tries", (posture, name) => {
    const agent = dummy(posture);
    expect(run(agent, new GetUp(agent, MARKED), 1000)).toBe("failed");
    expect(agent.moves).toEqual([...Array(5).fill(["stretch", name]).flat(), "stretch"]);
  });

  test("is done at once for a robot that stands, but not for one that sits upright", () => {
    const agent = dummy("upright");
    expect(new GetUp(agent, MARKED).step()).toBe("done");
    expect(agent.moves).toEqual([]);
    agent.lay("upright", { jointAngles: { llj3: 90, rlj3: 90 } });
    expect(new GetUp(agent, MARKED).step()).toBe("running");
  });

  test("waits for a tumbling robot to lie still", () => {
    const agent = dummy("fallenFront");
    const getUp = new GetUp(agent, MARKED);
    agent.lay("fallenFront", { turnRate: 200 });
    run(agent, getUp, 40);
    expect(agent.moves).toEqual(["stretch"]);
    agent.lay("fallenFront");
    run(agent, getUp, 5);
    expect(agent.moves).toEqual(["stretch", "front"]);
  });

  test("drops a move when the referee stands the robot up", () => {
    const agent = dummy("fallenBack");
    const getUp = new GetUp(agent, MARKED);
    run(agent, getUp, 16);
    agent.lay("upright");
    agent.world.teleports++;
    getUp.step();
    expect(agent.moves).toEqual(["stretch", "back", "stretch"]);
    expect(run(agent, getUp, 20)).toBe("done");
  });

  test.each([0, 1, 2, 3, 4, "T1"])("has moves for robot type %s that leave the head alone", (type) => {
    const { stretch, front, back, roll } = getUpParameters(type);
    const joints = [stretch, front, back, roll].flat().flatMap(({ angles }) => Object.keys(angles));
    expect(joints.filter((joint) => joint.startsWith("h"))).toEqual([]);
    expect(new GetUp(dummy("fallenBack", type)).step()).toBe("running");
  });

  test("names the tuner for a robot without moves, and the move that parameters lack", () => {
    expect(() => new GetUp(dummy("upright", "K1"))).toThrow(/pitchsight tune get-up-front --robot K1/);
    expect(() => new GetUp(dummy("upright"), { ...MARKED, roll: undefined })).toThrow(/getting up\. roll/);
  });
});
