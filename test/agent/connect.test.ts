import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { EntranceLock } from "../../src/agent/joining/entrance-lock.js";
import { Agent, type AgentOptions } from "../../src/index.js";
import { scratchFolder } from "../support/files.js";
import { framed, startMockServer, startTcpServer } from "../support/mock-server.js";
import { startScript } from "../support/run-script.js";
import { coded } from "../support/thrown.js";

const connect = (port: number, options?: Partial<AgentOptions>) =>
  Agent.connect({ teamName: "Blue", port, ...options });

afterEach(() => void vi.useRealTimers());

describe("Agent.connect rejects", () => {
  it.each([
    { teamName: "a)(syn" },
    { teamName: "My Team" },
    { teamName: undefined },
    { unum: 12 },
    { unum: 1.5 },
    { robotType: 5 },
    { timeoutMs: NaN },
    { teamname: "typo" },
  ])("%j before anything is sent", async (options) => {
    const server = await startMockServer({ mode: "sync" });
    const field = Object.keys(options)[0];
    await expect(connect(server.port, options as never)).rejects.toEqual(coded("INVALID_OPTIONS", field));
    expect(server.clients).toEqual([]);
  });

  it("with CONNECTION_FAILED if no server is there", async () => {
    const server = await startTcpServer(() => {});
    await server.close();
    await expect(connect(server.port)).rejects.toEqual(coded("CONNECTION_FAILED", "Start rcssserver3d"));
  });

  it("with advice for the server that was named", async () => {
    const server = await startTcpServer(() => {});
    await server.close();
    const { message } = await connect(server.port, { server: "mujoco" }).catch((error) => error);
    expect(message).toMatch(/ECONNREFUSED\)\. Start rcssservermj, and check the host and port\.$/);
  });

  it.each(["simspark", "mujoco"] as const)("naming a proxy whose %s server is down", async (server) => {
    const { port } = await startTcpServer((socket) => socket.destroy());
    await expect(connect(port, { server })).rejects.toEqual(coded("CONNECTION_CLOSED", "proxy"));
  });

  it.each(["simspark", "mujoco"] as const)("naming a %s server that ends in the join", async (server) => {
    const { port, close } = await startTcpServer((socket) => socket.once("data", () => close()));
    await expect(connect(port, { server, unum: 3 })).rejects.toEqual(coded("CONNECTION_CLOSED", "ended while"));
  });

  it("with CONNECTION_CLOSED if the server hangs up", async () => {
    const { port } = await startTcpServer((socket) => socket.once("data", () => socket.resetAndDestroy()));
    await expect(connect(port)).rejects.toEqual(coded("CONNECTION_CLOSED"));
  });

  it("with HANDSHAKE_TIMEOUT if no percept comes", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const { port } = await startTcpServer((socket) => socket.once("data", () => vi.advanceTimersByTime(500)));
    await expect(connect(port, { timeoutMs: 500 })).rejects.toEqual(coded("HANDSHAKE_TIMEOUT", "took the connection"));
  });

  it.each(["sync", "real-time"] as const)("with INIT_REFUSED if the number is taken, in %s mode", async (mode) => {
    const server = await startMockServer({ mode });
    const first = await connect(server.port, { unum: 7 });
    await expect(connect(server.port, { unum: 7 })).rejects.toEqual(coded("INIT_REFUSED", "number is taken"));
    await server.until(() => server.clients[1]!.isGone);
    expect(first.isClosed).toBe(false);
  });

  it.each([
    ["FRAME_TOO_LARGE", "protocol", Buffer.from("HTTP/1.1 400 Bad Request\r\n")],
    ["NESTING_TOO_DEEP", "64", framed("(".repeat(65))],
    ["CONNECTION_FAILED", "monitor port", framed("((FieldLength 30)(time 0))(RSG 0 1)((nd TRF))")],
  ])("with %s if the other end is no agent port", async (code, text, bytes) => {
    const { port } = await startTcpServer((socket) => socket.write(bytes));
    await expect(connect(port)).rejects.toEqual(coded(code, text));
  });

  it("with ABORTED, before or while it waits", async () => {
    const controller = new AbortController();
    const { port } = await startTcpServer(() => controller.abort());
    await expect(connect(port, { signal: AbortSignal.abort() })).rejects.toEqual(coded("ABORTED"));
    await expect(connect(port, { signal: controller.signal })).rejects.toEqual(coded("ABORTED"));
  });
});

it("does not take percepts from before its init for a refusal", async () => {
  const { port } = await startTcpServer((socket) => {
    socket.write(Buffer.concat(Array(400).fill(framed("(time (now 1))"))));
    socket.on("data", (bytes) => bytes.includes("(init") && socket.write(framed("(GS (unum 4) (team right))")));
  });
  expect(await connect(port)).toMatchObject({ side: "right", unum: 4 });
});

describe("agents that connect at once", () => {
  it("never have two robots on the spot where the server builds them", async () => {
    const server = await startMockServer({ mode: "sync" });
    let mostUnplaced = 0;
    void server.until(() => {
      mostUnplaced = Math.max(mostUnplaced, server.clients.filter(({ place }) => !place).length);
    });
    const agents = await Promise.all([1, 2, 3, 4].map(() => connect(server.port)));
    expect([agents.map(({ unum }) => unum), mostUnplaced]).toEqual([[1, 2, 3, 4], 1]);
  });

  it("queue together however they write the host", async () => {
    const server = await startMockServer({ mode: "sync" });
    const controller = new AbortController();
    await connect(server.port).then((agent) => agent.step());
    // The first agent now holds the server still, so the second stays in the entrance.
    const second = connect(server.port, { signal: controller.signal });
    await server.until(() => server.clients[1]?.frames.length);
    const third = connect(server.port, { host: "localhost", timeoutMs: 100 });
    await expect(third).rejects.toEqual(coded("HANDSHAKE_TIMEOUT", "agent ahead"));
    expect(server.clients).toHaveLength(2);
    controller.abort();
    await expect(second).rejects.toEqual(coded("ABORTED"));
  });

  it("do not time out while the queue moves", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const { port } = await startTcpServer((socket) =>
      socket.once("data", async () => {
        // Real time, in which those who wait see that the last agent got in.
        await sleep(50);
        vi.advanceTimersByTime(2000);
        socket.write(framed("(GS (unum 1) (team left))"));
      }),
    );
    // Under another name, the last one hears of the others only through the lock, as another process would.
    const joining = [1, 2, 3].map(() => connect(port, { timeoutMs: 4500 }));
    await sleep(25);
    const agents = await Promise.all([...joining, connect(port, { host: "localhost", timeoutMs: 4500 })]);
    expect(agents.map(({ isClosed }) => isClosed)).toEqual([false, false, false, false]);
  });

  it("wait for one of another process, and go on when that is killed", async () => {
    let clients = 0;
    const { port } = await startTcpServer((socket) => {
      if (++clients > 1) socket.write(framed("(GS (unum 4) (team left))"));
    });
    const holder = startScript("test/support/agent-process.ts", [JSON.stringify({ teamName: "Blue", port })]);
    await expect.poll(() => clients, { timeout: 60_000 }).toBe(1);
    await expect(connect(port, { timeoutMs: 100 })).rejects.toEqual(coded("HANDSHAKE_TIMEOUT", "agent ahead"));
    const waiting = connect(port);
    holder.child.kill("SIGKILL");
    expect((await waiting).unum).toBe(4);
  });

  it("still enter one at a time where the lock cannot be had", async () => {
    const server = await startMockServer({ mode: "sync" });
    const take = vi.spyOn(EntranceLock.prototype, "take").mockRejectedValue(new Error("EACCES"));
    onTestFinished(() => take.mockRestore());
    let mostUnplaced = 0;
    void server.until(() => {
      mostUnplaced = Math.max(mostUnplaced, server.clients.filter(({ place }) => !place).length);
    });
    const agents = await Promise.all([1, 2, 3].map(() => connect(server.port)));
    expect([agents.map(({ unum }) => unum), mostUnplaced]).toEqual([[1, 2, 3], 1]);
  });

  it("take over the socket file of a killed holder, where the lock is a file", async () => {
    const path = join(scratchFolder(onTestFinished), "lock");
    const die = "require('net').createServer().listen(process.argv[1], () => process.kill(process.pid, 'SIGKILL'))";
    spawnSync(process.execPath, ["-e", die, path]);
    expect(existsSync(path)).toBe(true);
    const events: string[] = [];
    const [first, second] = [1, 2].map(() => new EntranceLock(path, () => events.push("progress")));
    await first!.take();
    const waiting = second!.take().then(() => events.push("taken"));
    await sleep(200);
    first!.close(true);
    await waiting;
    second!.close(true);
    expect([events, existsSync(path)]).toEqual([["progress", "taken"], false]);
  });

  it("are not held up by one that is refused or aborted", async () => {
    const { port } = await startMockServer({ mode: "sync" });
    const controller = new AbortController();
    const outcomes: unknown[] = [];
    const all = [{ unum: 7 }, { unum: 7 }, { signal: controller.signal }, { unum: 9 }].map((options) =>
      connect(port, options).then(
        (agent) => outcomes.push(agent.unum),
        (error) => outcomes.push(error.code),
      ),
    );
    setImmediate(() => controller.abort());
    await Promise.all(all);
    expect(outcomes).toEqual(["ABORTED", 7, 9, "INIT_REFUSED"]);
  });

  it("time out while they wait behind a silent one", async () => {
    const { port } = await startTcpServer(() => {});
    const controller = new AbortController();
    const first = connect(port, { signal: controller.signal });
    await expect(connect(port, { timeoutMs: 20 })).rejects.toEqual(coded("HANDSHAKE_TIMEOUT", "agent ahead"));
    controller.abort();
    await expect(first).rejects.toEqual(coded("ABORTED"));
  });
});
