import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatNumber } from "../../src/agent/commands/commands.js";
import { Agent } from "../../src/index.js";
import { bareAgent } from "../support/bare-agent.js";
import { holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

const refused = coded("INVALID_COMMAND");
const UNSAFE_WORDS = ["", "a b", "a)(syn", "a(", 'a"', "it's", "a\\", ";a", "a\n", "a\0", "é", 7, undefined];

describe("commands on SimSpark", () => {
  it("are written as the server reads them", () => {
    const { agent, answer } = bareAgent();
    agent.beam(-1.5, 1e-9, -90);
    agent.say("a#1,2.5e3;!$%&~~~~~~");
    agent.setJointSpeed("hj1", 180);
    agent.sendRaw("(proxy (dash 1 0 0)) (kick)");
    agent.pass();
    expect(answer()).toBe("(he1 3.14159)(beam -1.5 0 -90)(say a#1,2.5e3;!$%&~~~~~~)(proxy (dash 1 0 0))(kick)(pass)");
    expect(answer()).toBe("(he1 3.14159)");
  });

  it.each(UNSAFE_WORDS)("refuse %j as a team name or speech", async (text) => {
    await expect(Agent.connect({ teamName: text as string, signal: AbortSignal.abort() })).rejects.toEqual(
      coded("INVALID_OPTIONS", "teamName"),
    );
    expect(() => bareAgent().agent.say(text as string)).toThrow(refused);
  });

  it("refuse speech that the server would drop for its length, and a servo's command", () => {
    expect(() => bareAgent().agent.say("x".repeat(21))).toThrow(coded("INVALID_COMMAND", "at most 20"));
    expect(() => bareAgent().agent.setMotor("hj1", { angle: 1 })).toThrow(coded("INVALID_COMMAND", "setJointTarget"));
  });

  it.each([NaN, Infinity, 1e21, "1)(syn", undefined])("refuse %j as a number", (value) => {
    expect(() => bareAgent().agent.beam(0, value as number, 0)).toThrow(coded("INVALID_COMMAND", "y:"));
  });

  it.each(["", "dash", "(dash", "(a))", "(a) b", "(syn)", "(a)( syn )", "(a);(b)", '(a ")', "(a\n)", "()", "(a)((b))"])(
    "refuse the raw text %j",
    (text) => expect(() => bareAgent().agent.sendRaw(text)).toThrow(refused),
  );

  it("set several joints at once, or none", () => {
    const { agent, answer } = bareAgent();
    expect(() => agent.setJointTargets({ hj1: 5, hj2: NaN })).toThrow(refused);
    expect(answer({ hj1: 0, hj2: 0 })).toBe("");
    agent.setJointTargets({ hj1: 90, hj2: -40, laj1: undefined });
    expect(answer({ hj1: 0, hj2: 0 })).toBe("(he1 6.1395)(he2 -6.1395)");
  });
});

it("writes a number to five decimals, as JavaScript would", () => {
  holds(
    fc.property(fc.integer({ min: -2e9, max: 2e9 }), fc.constantFrom(1, 10, 1000, 1e5), (digits, coarseness) => {
      const value = (Math.round(digits / coarseness) * coarseness) / 1e5;
      expect([formatNumber(value), formatNumber(value + 3e-6)]).toEqual([String(value), String(value)]);
    }),
  );
});

describe("a slot", () => {
  it("goes to the later call, and the other is listed", () => {
    const { agent, answer } = bareAgent();
    agent.say("first");
    agent.sendRaw("(say second)(beam -1 0 0)");
    agent.beam(-2, 0);
    expect(answer()).toBe("(say second)(beam -2 0 0)");
    expect(agent.sent?.overridden).toEqual([
      { slot: "speech", owner: "user", text: "(say first)" },
      { slot: "beam", owner: "user", text: "(beam -1 0 0)" },
    ]);
    answer();
    expect(agent.sent).toMatchObject({ text: "", commands: [], overridden: [] });
  });

  it("of a joint is taken by a raw command, which ends the target in plain view", () => {
    const { agent, answer } = bareAgent();
    agent.setJointTarget("llj3", 30);
    answer({ llj3: 0 });
    agent.sendRaw("(lle3 2)");
    expect(answer({ llj3: 0 })).toBe("(lle3 2)");
    expect(agent.sent?.overridden).toEqual([{ slot: "llj3", owner: "user", text: "target 30" }]);
    expect(answer({ llj3: 7 })).toBe("");
    // The raw 2 rad/s runs for one more cycle, which takes the joint exactly there.
    agent.setJointTarget("llj3", 10 + 0.04 * (180 / Math.PI));
    expect(answer({ llj3: 10 })).toBe("(lle3 0)");
  });

  it("is never taken from the user by a plugin in the same cycle, whichever calls first", () => {
    const { agent, runner, answer } = bareAgent();
    const chatter = () => (agent.say("plugin"), agent.setJointSpeed("hj1", 0));
    runner.use({ name: "chatter", onPercept: chatter, beforeAnswer: chatter }, "");
    agent.say("user");
    agent.setJointSpeed("hj1", 180);
    expect(answer()).toBe("(he1 3.14159)(say user)");
    expect(agent.sent?.overridden.map(({ owner }) => owner)).toEqual(Array(4).fill("chatter"));
    answer();
    expect(agent.sent?.commands).toEqual([
      { slot: "hj1", owner: "chatter", text: "(he1 0)" },
      { slot: "speech", owner: "chatter", text: "(say plugin)" },
    ]);
  });
});

describe("commands on the MuJoCo server", () => {
  const motorsIn = (text: string) =>
    Object.fromEntries([...text.matchAll(/\((\w+e\d) ([^)]*)\)/g)].map(([, name, values]) => [name, values]));

  it.each([
    ["T1", 23, "0 0 150 1 0"],
    ["K1", 22, "0 0 60 0.3 0"],
  ] as const)("hold every motor of a %s in every answer", (type, count, standing) => {
    const { agent, answer } = bareAgent(type);
    expect(Object.values(motorsIn(answer()))).toEqual(Array(count).fill(standing));
    agent.setMotor("llj4", { angle: 20, speed: -5, kp: 40, kd: 2, torque: 1.5 });
    answer();
    expect(Object.keys(motorsIn(answer()))).toHaveLength(count);
    expect(motorsIn(answer()).lle4).toBe("20 -5 40 2 1.5");
  });

  it("move a set point at a bounded speed, and stop it at the joint's limit", () => {
    const { agent, answer } = bareAgent("T1");
    const angles = (motor: string, cycles: number) =>
      Array.from({ length: cycles }, () => parseFloat(motorsIn(answer())[motor]!));
    agent.setJointTarget("hj1", 20);
    expect(angles("he1", 4)).toEqual([7.2, 14.4, 20, 20]);
    agent.setJointSpeed("hj2", -300);
    expect(angles("he2", 5)).toEqual([-6, -12, -18, -20.05352, -20.05352]);
  });

  it("only damp a joint that spins, for a tenth of a second", () => {
    const { agent, answer } = bareAgent("T1");
    agent.setMotor("laj4", { torque: 18, kp: 0, kd: 0 });
    const sent = [1900, -2100, 0, 0, 0, 0, 0].map((laj4) => motorsIn(answer({}, 1, { laj4 })).lae4);
    expect(sent).toEqual(["0 0 0 0 18", ...Array(5).fill("0 0 0 1 0"), "0 0 0 0 18"]);
  });

  it("list the command that the damping replaces", () => {
    const { agent, answer } = bareAgent("T1");
    agent.setMotor("laj4", { torque: 18, kp: 0, kd: 0 });
    answer({}, 1, { laj4: 2100 });
    expect(agent.sent?.overridden).toEqual([{ slot: "laj4", owner: "user", text: "(lae4 0 0 0 0 18)" }]);
    expect(agent.sent?.commands).toContainEqual({ slot: "laj4", owner: "guard", text: "(lae4 0 0 0 1 0)" });
  });

  it("beam in the team frame on both sides", () => {
    const beamOn = (side: "left" | "right", x: number) => {
      const { agent, answer } = bareAgent("T1", side);
      agent.beam(x, 3, 45);
      return /\(beam.*/.exec(answer())?.[0];
    };
    expect([beamOn("left", -5), beamOn("right", -5), beamOn("left", 2)]).toEqual([
      "(beam -5 3 45)",
      "(beam -5 -3 45)",
      "(beam 0 3 45)",
    ]);
  });

  it("say text and bytes", () => {
    const { agent, answer } = bareAgent("T1");
    agent.say("hi (é)");
    expect(answer()).toContain(`(SPK say 100 ${Buffer.from("hi (é)").toString("base64")})`);
    agent.say(Uint8Array.of(0, 255));
    expect(answer()).toContain("(SPK say 100 AP8=)");
    for (const speech of ["", "ééééé!", new Uint8Array(11), 7])
      expect(() => agent.say(speech as string)).toThrow(coded("INVALID_COMMAND", "1 to 10 bytes"));
  });

  it.each([
    { angle: NaN },
    { kp: NaN },
    { kd: -1 },
    { speed: Infinity },
    { torque: 1e12 },
    { angle: "1" },
    { q: 1 },
    null,
  ])("refuse the motor command %j", (command) =>
    expect(() => bareAgent("T1").agent.setMotor("hj1", command as never)).toThrow(refused),
  );

  it.each([
    "(lle7 0 0 1 1 0)",
    "(te1 0 0 1 1 0)",
    "(anything a b c d e)",
    "(he1 nan 0 1 1 0)",
    "(he1 0 0 1_0 1 0)",
    "(he1 0 0 (1) 1 0)",
    "(he1 1.5)",
    "(beam 1e12 0 0)",
    "(beam nan 0 0)",
    "(say hello)",
    "(pass)",
    "(scene rsg/agent/nao/nao.rsg)",
    "(SPK say 100 aGVsbG8gd29ybGQ=)",
    "(SPK say nan aGk=)",
    "(SPK say 100 %%%)",
  ])("refuse %s for a K1, with all that came beside it", (text) => {
    const { agent, answer } = bareAgent("K1");
    const standing = answer();
    expect(() => agent.sendRaw(`(he2 5 0 1 1 0)${text}`)).toThrow(refused);
    expect(answer()).toBe(standing);
  });

  it("pass raw commands that the server has, and have no pass mode", () => {
    const { agent, answer } = bareAgent("T1", "right");
    agent.sendRaw("(he1 5e0 0 10 1 0)(beam -3 2 0)(SPK say 50 aGk=)");
    expect(answer()).toMatch(/^\(he1 5 0 10 1 0\).*\(beam -3 2 0\)\(SPK say 50 aGk=\)$/);
    expect(() => agent.pass()).toThrow(coded("INVALID_COMMAND", "no pass mode"));
  });
});
