import { describe, expect, it, vi } from "vitest";
import { Vector3D } from "../../src/index.js";
import { bareAgent } from "../support/bare-agent.js";
import { coded } from "../support/thrown.js";

function listened() {
  const { agent, runner, answer } = bareAgent();
  runner.use({ wantsDebug: true }, "listener");
  return { agent, runner, debugData: () => (answer(), agent.sent!.debug) };
}

describe("debug data", () => {
  it("is not computed while nobody listens", () => {
    const { agent, answer } = bareAgent();
    const compute = vi.fn();
    agent.debug("plan", compute);
    agent.draw.circle([0, 0], 1);
    answer();
    expect([compute.mock.calls, agent.sent?.debug]).toEqual([[], { values: {}, shapes: [], issues: [] }]);
  });

  it("is a copy of the moment, for one cycle", () => {
    const { agent, debugData } = listened();
    const plan = { steps: [1] };
    agent.debug("plan", plan);
    plan.steps.push(2);
    agent.debug("__proto__", () => Vector3D.cartesian(1, NaN, 3));
    agent.debug("unknown", undefined);
    agent.draw.line([0, 0], [1, 2, 3], { color: "#f80" }).point([NaN, 0]).text([0, 1], "<b>");
    const { values, shapes } = debugData();
    expect(JSON.stringify(values)).toBe('{"plan":{"steps":[1]},"__proto__":{"x":1,"y":"NaN","z":3},"unknown":null}');
    expect(shapes).toEqual([
      {
        kind: "line",
        points: [
          [0, 0, 0],
          [1, 2, 3],
        ],
        color: [255, 136, 0],
        thickness: 2,
      },
      { kind: "text", points: [[0, 1, 0]], color: [255, 255, 255], text: "<b>" },
    ]);
    expect(debugData()).toEqual({ values: {}, shapes: [], issues: [] });
  });

  const loop: unknown[] = [];
  loop.push(loop);
  it.each([
    ["a bigint", 1n],
    ["a Map", { roles: new Map() }],
    ["a function inside", { next() {} }],
    ["a loop", loop],
    ["too much text", "x".repeat(20_000)],
    ["too many items", new Array(1e7)],
  ])("with %s is refused by name", (_, value) => {
    expect(() => listened().agent.debug("my\u001bplan", value as never)).toThrow(
      coded("INVALID_DATA", '"my\\u001bplan"'),
    );
  });

  it("takes 256 names in a cycle", () => {
    const { agent } = listened();
    for (let k = 0; k < 256; k++) agent.debug(`n${k}`, k);
    agent.debug("n0", "again");
    expect(() => agent.debug("one more", 1)).toThrow(coded("INVALID_DATA", "256 names"));
  });

  it("from a function that fails gives an issue, and the cycle goes on", () => {
    const { agent, runner, debugData } = listened();
    debugData();
    agent.debug("broken", () => [][0]!.x);
    agent.debug("fine", 1);
    const issues = [{ kind: "invalid", item: "debug/broken", message: expect.stringContaining('"broken" failed') }];
    expect(runner.handOver([]).data.issues).toEqual(issues);
    expect(debugData()).toEqual({ values: { fine: 1 }, shapes: [], issues });
  });
});
