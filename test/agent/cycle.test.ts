import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Agent, type Cycle, Vector3D } from "../../src/index.js";
import { startMockServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";

async function connected(options: Parameters<typeof startMockServer>[0], signal?: AbortSignal) {
  const server = await startMockServer(options);
  const agent = await Agent.connect({ teamName: "Blue", unum: 7, robotType: 3, port: server.port, signal });
  return { server, agent, client: server.clients[0]! };
}
const timesOf = ({ skipped, data }: Cycle) => [...skipped, data].map(({ time }) => time!);
const countFrom = (first: number, length: number) => Array.from({ length }, (_, k) => first + k);

describe.each(["real-time", "sync"] as const)("in %s mode", (mode) => {
  it("builds the robot, then sends init, and learns side and number", async () => {
    const { server, agent, client } = await connected({ mode });
    expect(client.frames.slice(0, 2)).toEqual([
      "(scene rsg/agent/nao/nao_hetero.rsg 3)",
      "(init (unum 7)(teamname Blue))(syn)",
    ]);
    const opponent = await Agent.connect({ teamName: "Red", port: server.port });
    expect([agent.side, agent.unum, opponent.side, opponent.unum]).toEqual(["left", 7, "right", 1]);
  });

  it("answers by itself until run is called, and then hands over every percept", async () => {
    const { server, agent, client } = await connected({ mode });
    await server.until(() => client.syns > 20);
    const times: number[] = [];
    await agent.run((cycle) => times.push(...timesOf(cycle)) >= 30 && agent.close());
    expect(times).toEqual(countFrom(times[0]!, times.length));
    expect(agent.isClosed).toBe(true);
  });

  it.each(["at once", "in turn"])("lets 22 agents connect %s and run", async (order) => {
    const server = await startMockServer({ mode });
    const joining: Promise<Agent>[] = [];
    for (let k = 0; k < 22; k++) {
      joining.push(Agent.connect({ teamName: k % 2 ? "Red" : "Blue", port: server.port }));
      if (order === "in turn") await joining[k];
    }
    const agents = await Promise.all(joining);
    expect(new Set(agents.map(({ side, unum }) => side + unum)).size).toBe(22);
    const end = server.cycle + 10;
    await Promise.all(agents.map((agent) => agent.run(({ data }) => data.time! > end && agent.close())));
    expect(server.clients.filter((client) => client.syns > client.percepts)).toEqual([]);
  });

  it.each([new Error("my bug"), "a string"])(
    "rejects run with %s from the handler, and frees the server",
    async (bug) => {
      const { server, agent, client } = await connected({ mode });
      const other = await Agent.connect({ teamName: "Red", port: server.port });
      await expect(agent.run(() => Promise.reject(bug))).rejects.toBe(bug);
      const end = server.cycle + 5;
      await other.run(({ data }) => data.time! > end && other.close());
      await server.until(() => client.isGone);
    },
  );
});

describe("the answer", () => {
  it("is one frame per percept: the queued commands, then (syn)", async () => {
    const { server, agent, client } = await connected({ mode: "sync" });
    agent.beam(-3, 2, 90);
    await agent.step();
    agent.say("hi");
    agent.pass();
    agent.sendRaw("(dash 1)");
    agent.setJointSpeed("hj1", 180);
    expect(() => agent.say("a)(syn")).toThrow(coded("INVALID_COMMAND"));
    await agent.step();
    await agent.step();
    expect(client.frames.slice(2)).toEqual([
      "(beam -3 2 90)(syn)",
      "(he1 3.14159)(say hi)(pass)(dash 1)(syn)",
      "(he1 3.14159)(syn)",
    ]);
    expect([client.syns, server.cycle]).toEqual([4, 5]);
  });

  it("waits for the handler's promise", async () => {
    const { server, agent, client } = await connected({ mode: "sync" });
    await agent.run(async ({ data, skipped }) => {
      await new Promise((resolve) => setTimeout(resolve, 2));
      expect([server.cycle, client.syns, skipped]).toEqual([data.time, data.time! - 1, []]);
      if (data.time === 8) await agent.close();
    });
  });

  it("turns the head toward a seen point, from the neck angles of that See", async () => {
    const perceptors = (cycle: number) =>
      cycle === 3
        ? "(HJ (n hj1) (ax 20))(HJ (n hj2) (ax 0))(See (B (pol 1000 3 0)))"
        : "(HJ (n hj1) (ax 22))(HJ (n hj2) (ax 1))";
    const { agent, client } = await connected({ mode: "sync", perceptors });
    const { ball } = (await agent.step()).data;
    await agent.step();
    agent.lookAtSeen(ball!);
    await agent.step();
    const degreesInOneCycle = [...client.frames.at(-1)!.matchAll(/he\d (\S+?)\)/g)].map(([, v]) => Number(v) * 1.14592);
    expect(degreesInOneCycle).toEqual([expect.closeTo(1, 2), expect.closeTo(-1, 2)]);
  });
});

it("tells the world model of a beam once, when it is sent", async () => {
  const { agent } = await connected({ mode: "sync" });
  await agent.step();
  const expectBeam = vi.spyOn(agent.world, "expectBeam");
  agent.beam(-1, 1);
  agent.beam(-5, 7, 90);
  expect(expectBeam).not.toHaveBeenCalled();
  await agent.step();
  await agent.step();
  expect(expectBeam.mock.calls).toEqual([[-5, 7, 90]]);
  await agent.close();
});

describe("after a slow handler", () => {
  it.each([5, 4000])("all %i waiting percepts are handed over, and each gets one (syn)", async (count) => {
    const perceptors = (cycle: number) => `(hear Red 0 0 m${cycle})`;
    const { server, agent, client } = await connected({ mode: "manual", perceptors });
    const heard: string[] = [];
    let mostSkipped = 0;
    const running = agent.run(async ({ data, skipped }) => {
      heard.push(...[...skipped, data].map((percept) => percept.heard[0]!.message));
      mostSkipped = Math.max(mostSkipped, skipped.length);
      if (data.time !== 3) return;
      for (let k = 0; k < count; k++) server.tick();
      await new Promise((resolve) => setTimeout(resolve, 50));
    });
    server.tick();
    await server.until(() => client.frames.length > client.percepts);
    await agent.close();
    await running;
    expect(heard).toEqual(countFrom(3, count + 1).map((cycle) => `m${cycle}`));
    expect(mostSkipped).toBeGreaterThan(0);
    expect(client.syns).toBe(client.percepts);
  });

  it("the percepts before a closed connection still arrive", async () => {
    const { server, agent, client } = await connected({ mode: "manual" });
    const times: number[] = [];
    const running = agent.run((cycle) => times.push(...timesOf(cycle)));
    for (let k = 0; k < 3; k++) server.tick();
    client.socket.end();
    await expect(running).rejects.toEqual(coded("CONNECTION_CLOSED"));
    expect(times).toEqual([3, 4, 5]);
  });
});

describe("the end", () => {
  it("by close resolves run, rejects step and can be repeated", async () => {
    const { agent } = await connected({ mode: "manual" });
    const stepping = expect(agent.step()).rejects.toEqual(coded("AGENT_CLOSED"));
    await Promise.all([agent.close(), agent.close(), stepping]);
    await expect(agent.run(() => {})).rejects.toEqual(coded("AGENT_CLOSED"));
  });

  it("by signal rejects a waiting step", async () => {
    const controller = new AbortController();
    const { server, agent, client } = await connected({ mode: "manual" }, controller.signal);
    const stepping = agent.step();
    controller.abort("enough");
    await expect(stepping).rejects.toMatchObject({ code: "ABORTED", cause: "enough" });
    await server.until(() => client.isGone);
  });

  it("by signal rejects run even if the handler never returns", async () => {
    const controller = new AbortController();
    const { agent } = await connected({ mode: "sync" }, controller.signal);
    const stuck = () => new Promise(() => setImmediate(() => controller.abort()));
    await expect(agent.run(stuck)).rejects.toEqual(coded("ABORTED"));
  });

  it("of an idle agent's server shows at the next call", async () => {
    const { server, agent } = await connected({ mode: "real-time" });
    await server.close();
    await expect.poll(() => agent.isClosed, { timeout: 30_000 }).toBe(true);
    await expect(agent.step()).rejects.toEqual(coded("CONNECTION_CLOSED"));
  });
});

describe("a wait that could freeze a sync-mode server", () => {
  it("is refused inside a handler", async () => {
    const { server, agent } = await connected({ mode: "sync" });
    await agent.run(async () => {
      await expect(agent.step()).rejects.toEqual(coded("WAIT_IN_HANDLER"));
      await expect(Agent.connect({ teamName: "Red", port: server.port })).rejects.toEqual(coded("WAIT_IN_HANDLER"));
      await agent.close();
    });
  });

  it("times out between two steps, and says why", async () => {
    const { server, agent } = await connected({ mode: "sync" });
    await agent.step();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    void server.until(() => server.clients[1]?.frames.length).then(() => vi.advanceTimersByTime(30_000));
    const waiting = Agent.connect({ teamName: "Red", port: server.port });
    await expect(waiting).rejects.toEqual(coded("HANDSHAKE_TIMEOUT", "step()"));
    await agent.close();
  });

  it("is refused while another is going on the same agent", async () => {
    const { agent } = await connected({ mode: "sync" });
    const first = agent.step();
    await expect(agent.step()).rejects.toEqual(coded("AGENT_BUSY"));
    expect((await first).data.time).toBe(3);
    await agent.close();
  });
});

it.each([[undefined], [[1]], [Vector3D.cartesian(1, NaN, 0)]])("refuses to look at %j", async (point) => {
  const { agent } = await connected({ mode: "sync" });
  expect(() => agent.lookAtSeen(point as never)).toThrow(coded("INVALID_COMMAND", "lookAtSeen"));
  expect(() => agent.lookAt(point as never)).toThrow(coded("INVALID_COMMAND", "Vector3D"));
  await agent.close();
});

it("eases a joint toward its target once answers are often late", async () => {
  const { server, agent, client } = await connected({ mode: "manual", perceptors: () => "(HJ (n hj1) (ax 0.00))" });
  for (let late = 0; late < 3; late++) {
    const next = agent.step();
    client.socket.cork();
    for (let percept = 0; percept < 2; percept++) server.tick();
    client.socket.uncork();
    expect((await next).skipped).toHaveLength(1);
  }
  agent.setJointTarget("hj1", 4);
  const last = agent.step();
  await server.until(() => client.frames.at(-1)!.includes("he1"));
  // 4° in four cycles, not in one.
  expect(client.frames.at(-1)).toBe("(he1 0.87266)(syn)");
  await Promise.allSettled([last, agent.close()]);
});
