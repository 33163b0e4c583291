import { describe, expect, it } from "vitest";
import { Agent } from "../../src/index.js";
import { startMockServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";

async function team(mode: "sync" | "manual", hosts = ["127.0.0.1", "127.0.0.1", "127.0.0.1"]) {
  const server = await startMockServer({ mode });
  const agents: Agent[] = [];
  for (const host of hosts) agents.push(await Agent.connect({ teamName: "Blue", host, port: server.port }));
  return { server, agents };
}
const stepAll = async (agents: Agent[]) =>
  (await Promise.all(agents.map((agent) => agent.step()))).map(({ data }) => data.time!);

describe("agents that step together", () => {
  it.each([0, 1, 2])("go on, cycle by cycle, when the percepts of agent %i come late", async (late) => {
    const { server, agents } = await team("sync", ["127.0.0.1", "localhost", "127.0.0.1"]);
    server.clients[late]!.delayMs = 5;
    // The others have answered a percept that the late one is yet to get.
    const start = server.cycle + 2;
    await server.until(() => server.cycle > start && server.clients.filter(({ owesSyn }) => owesSyn).length === 1);
    const first = server.cycle + 1;
    for (let time = first; time < first + 5; time++) expect(await stepAll(agents)).toEqual([time, time, time]);
    expect(server.clients.map(({ percepts, syns }) => percepts - syns)).toEqual([1, 1, 1]);
  });

  it("take in one that has answered by itself so far", async () => {
    const { server, agents } = await team("sync");
    server.clients[2]!.delayMs = 5;
    await stepAll(agents.slice(0, 2));
    const [time] = await stepAll(agents.slice(0, 2));
    expect(await stepAll(agents)).toEqual([time! + 1, time! + 1, time! + 1]);
  });

  it("go on when one makes its first call after it has answered the cycle that another holds", async () => {
    const { server, agents } = await team("sync", ["127.0.0.1", "127.0.0.1"]);
    const time = (await agents[0]!.step()).data.time!;
    await server.until(() => !server.clients[1]!.owesSyn);
    expect((await agents[1]!.step()).data.time).toBe(time);
    agents[1]!.say("late");
    expect(await stepAll(agents)).toEqual([time + 1, time + 1]);
    expect(await stepAll(agents)).toEqual([time + 2, time + 2]);
    expect(agents[1]!.sent?.text).toBe("(say late)");
    expect(server.clients.map(({ percepts, syns }) => percepts - syns)).toEqual([1, 1]);
  });

  it("get the same cycle from a server that does not wait", async () => {
    const { server, agents } = await team("manual", ["127.0.0.1", "127.0.0.1"]);
    const stepping = stepAll(agents);
    server.tick();
    await stepping;
    const next = stepAll(agents);
    server.clients[0]!.socket.cork();
    server.tick();
    server.clients[1]!.delayMs = 20;
    server.tick();
    server.clients[0]!.socket.uncork();
    expect(await next).toEqual([server.cycle, server.cycle]);
  });

  it("go on when the clock of one has stopped", async () => {
    const { server, agents } = await team("sync");
    const [time] = await stepAll(agents);
    server.clients[0]!.stuckTime = time!;
    await stepAll(agents);
    expect(await stepAll(agents)).toEqual([time, time! + 2, time! + 2]);
  });

  it("end one by one", async () => {
    const { server, agents } = await team("sync");
    const [time] = await stepAll(agents);
    server.clients[2]!.socket.cork();
    const [closed, ...others] = agents.map((agent) => agent.step());
    await server.until(() => server.cycle > time!);
    await Promise.all([expect(closed).rejects.toEqual(coded("AGENT_CLOSED")), agents[0]!.close()]);
    server.clients[2]!.socket.uncork();
    expect((await Promise.all(others)).map(({ data }) => data.time)).toEqual([time! + 1, time! + 1]);
  });

  it("keep their own clocks on different servers", async () => {
    const [ahead, behind] = [await team("sync", ["127.0.0.1"]), await team("sync", ["127.0.0.1"])];
    const agents = [...ahead.agents, ...behind.agents];
    const before = await stepAll(agents);
    for (let cycle = 0; cycle < 10; cycle++) await agents[0]!.step();
    expect(await stepAll(agents)).toEqual([before[0]! + 11, before[1]! + 1]);
  });
});
