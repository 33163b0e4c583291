import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { Agent, type Plugin } from "../../src/index.js";
import { startMockServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";

async function connect(options: object, perceptors?: (cycle: number) => string) {
  const server = await startMockServer({ mode: "sync", perceptors });
  return { server, agent: await Agent.connect({ teamName: "Blue", port: server.port, ...options }) };
}

describe("a plugin", () => {
  it("sees every percept, then runs around the handler, and is closed once", async () => {
    const calls: string[] = [];
    const plugin: Plugin = ({ side, unum }) => {
      calls.push(`joined ${side} ${unum}`);
      return {
        onArrival: ({ data }) => calls.push(`arrival ${data.time}`),
        onPercept: ({ world }) => calls.push(`percept ${world.time}`),
        beforeAnswer: ({ data }) => calls.push(`before ${data.time}`),
        onAnswer: ({ time, wasHandled }) => calls.push(`answer ${time} ${wasHandled}`),
        close: () => calls.push("close"),
      };
    };
    const { agent } = await connect({ plugins: [plugin] });
    await agent.run(({ data }) => (calls.push(`handler ${data.time}`), data.time === 4 && agent.close()));
    await agent.close();
    expect(calls.join(", ")).toBe(
      "joined left 1, arrival 1, arrival 2, percept 1, percept 2, before 2, answer 2 false, " +
        "arrival 3, percept 3, handler 3, before 3, answer 3 true, arrival 4, percept 4, handler 4, close",
    );
  });

  it.each(["onArrival", "onPercept", "beforeAnswer", "onAnswer"])(
    "ends run() if %s throws or rejects",
    async (hook) => {
      const error = new Error("broken plugin");
      for (const fail of [
        () => Promise.reject(error),
        () => {
          throw error;
        },
      ]) {
        let isArmed = false;
        const close = vi.fn();
        const { agent, server } = await connect({ plugins: [() => ({ [hook]: () => isArmed && fail(), close })] });
        await expect(agent.run(() => (isArmed = true))).rejects.toBe(error);
        expect([agent.isClosed, close.mock.calls.length]).toEqual([true, 1]);
        await server.until(() => server.clients[0]!.isGone);
      }
    },
  );

  it.each(["onArrival", "onPercept", "beforeAnswer", "onAnswer"])("may close the agent in %s", async (hook) => {
    let isArmed = false;
    const { agent } = await connect({ plugins: [(own) => ({ [hook]: () => isArmed && own.close() })] });
    await expect(agent.run(() => (isArmed = true))).resolves.toBeUndefined();
  });

  it("that fails to start fails connect, which closes the socket and the plugins before it", async () => {
    const server = await startMockServer({ mode: "sync" });
    const close = vi.fn();
    const plugins = [() => ({ close }), (async () => ({})) as never];
    await expect(Agent.connect({ teamName: "Blue", port: server.port, plugins })).rejects.toEqual(
      coded("INVALID_OPTIONS", "plugins[1]"),
    );
    await server.until(() => server.clients[0]!.isGone);
    expect(close).toHaveBeenCalledOnce();
  });

  it.each(["onArrival", "onPercept", "beforeAnswer", "onAnswer"])(
    "ends run() if %s rejects with nothing",
    async (hook) => {
      let isArmed = false;
      const close = vi.fn();
      const { agent } = await connect({ plugins: [() => ({ [hook]: () => isArmed && Promise.reject(), close })] });
      await expect(agent.run(() => (isArmed = true))).rejects.toThrow("rejected with undefined");
      await agent.close();
      expect(close).toHaveBeenCalledOnce();
    },
  );

  it.each(["run", "close"] as const)("that fails before run() is reported by %s(), once", async (call) => {
    const error = new Error("broken plugin");
    const raise = () => {
      throw error;
    };
    for (const fail of [raise, () => Promise.reject(error)]) {
      const { agent } = await connect({ plugins: [() => ({ onAnswer: fail })] });
      await vi.waitUntil(() => agent.isClosed, 30_000);
      await expect(agent[call](() => {})).rejects.toBe(error);
      await agent.close();
    }
  });

  it("may close the agent in its own close", async () => {
    const { agent } = await connect({ plugins: [(own) => ({ close: () => nextTurn().then(() => own.close()) })] });
    await expect(agent.run(() => agent.close())).resolves.toBeUndefined();
  });

  it("whose close never resolves does not outlast the signal", async () => {
    const stop = new AbortController();
    const { agent } = await connect({ signal: stop.signal, plugins: [() => ({ close: () => new Promise(() => {}) })] });
    await expect(agent.run(() => stop.abort())).rejects.toEqual(coded("ABORTED"));
  });

  it("whose close never resolves is named after 10 s", async ({ onTestFinished }) => {
    const { agent } = await connect({ plugins: [() => ({ name: "upload", close: () => new Promise(() => {}) })] });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const closing = agent.close();
    await vi.advanceTimersByTimeAsync(10_000);
    await expect(closing).rejects.toEqual(coded("WAIT_TIMEOUT", '"upload"'));
  });

  it("reports a failure to close", async () => {
    const { agent } = await connect({ plugins: [() => ({ close: () => Promise.reject(new Error("disk full")) })] });
    await expect(agent.close()).rejects.toThrow("disk full");
  });
});

describe("the user's own code in a cycle", () => {
  it("reads its own perceptor and the raw message", async () => {
    const perceptors = { Sonar: (list) => list.number(1) };
    const { agent } = await connect({ perceptors }, (cycle) => `(Sonar ${cycle / 2})`);
    const { data, message } = await agent.step();
    expect([data.custom, data.issues]).toEqual([{ Sonar: 1.5 }, []]);
    expect(Buffer.from(message).toString()).toBe("(time (now 3))(GS (t 0) (pm PlayOn))(Sonar 1.5)");
    await agent.close();
  });

  it("is left behind by the signal even after close()", async () => {
    const stop = new AbortController();
    const { agent } = await connect({ signal: stop.signal });
    const handler = () => agent.close().then(() => new Promise(() => stop.abort()));
    await expect(agent.run(handler)).resolves.toBeUndefined();
  });

  it("runs its own estimator on every message, and shows the estimate", async () => {
    const estimator = vi.fn(() => (data) => ({ ball: { position: [data.time, 0] } }));
    const { agent } = await connect({ estimator, plugins: [() => ({ wantsDebug: true })] });
    await agent.step();
    expect(agent.estimate?.ball?.position).toEqual([3, 0]);
    await agent.step();
    expect(agent.sent?.debug.values).toEqual({ estimator: { ball: { position: [3, 0] } } });
    expect(estimator).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ teamName: "Blue", side: "left", unum: 1 }),
    );
    await agent.close();
  });
});
