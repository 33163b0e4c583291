// The real server's behaviour, as test/mujoco/agent.test.ts confirms it, from a stand-in that needs no Python.
import { once } from "node:events";
import type { Socket } from "node:net";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { Agent } from "../../src/index.js";
import { startPracticeServer } from "../../src/testing/index.js";
import { BUNDLED_MATCH, fixture, messagesOf } from "../support/files.js";
import { framed, startTcpServer, unframed } from "../support/mock-server.js";
import { startScript } from "../support/run-script.js";
import { coded } from "../support/thrown.js";

const [PERCEPT] = messagesOf(fixture("mujoco/percepts.msgs")) as [string];

afterEach(() => void vi.restoreAllMocks());

/** Answers each first frame that `reply` has a message for, and closes on the others. */
async function startServer(reply: (firstFrame: string) => string | undefined) {
  const frames: string[] = [];
  const sockets: Socket[] = [];
  const { port } = await startTcpServer((socket) => {
    sockets.push(socket);
    socket.on("data", (chunk: Buffer) => frames.push(...unframed(chunk).frames));
    socket.once("data", () => {
      const message = reply(frames.at(-1)!);
      if (message) socket.write(framed(message));
      else socket.end();
    });
  });
  return { port, frames, sockets };
}

describe("joining the MuJoCo server", () => {
  it("takes the lowest free number, finds its side by name, and stands from the first answer", async () => {
    const { port, frames } = await startServer((init) => (init.includes(" 3)") ? PERCEPT : undefined));
    const agent = await Agent.connect({ server: "mujoco", teamName: "Beta", port });
    expect([agent.server, agent.robotType, agent.unum, agent.side, agent.field.dimensions.length]).toEqual([
      "mujoco",
      "T1",
      3,
      "right",
      55,
    ]);
    await expect.poll(() => frames.length, { timeout: 30_000 }).toBe(5);
    const inits = ["none Beta 1", "T1 Beta 1", "T1 Beta 2", "T1 Beta 3"];
    expect(frames.slice(0, 4)).toEqual(inits.map((init) => `(init ${init})(scene rsg/agent/nao/nao.rsg)`));
    expect(frames[4]!.match(/ 0 0 150 1 0\)/g)).toHaveLength(23);
    await agent.close();
  });

  it("stays until the robot is built if it is stopped meanwhile, since the server would keep that robot", async () => {
    const stop = new AbortController();
    let wasOpen: boolean | undefined;
    const { port } = await startTcpServer((socket) => {
      socket.once("data", (init) => {
        if (String(init).includes("none")) return socket.end();
        stop.abort();
        return setTimeout(() => (wasOpen = socket.writable) && socket.write(framed(PERCEPT)), 450);
      });
    });
    const connecting = Agent.connect({ server: "mujoco", teamName: "Beta", port, signal: stop.signal });
    await expect(connecting).rejects.toEqual(coded("ABORTED"));
    expect(wasOpen).toBe(true);
  });

  it.each([
    [5, 2],
    [0, 12],
  ])("names the likely causes when number %i is refused", async (unum, tries) => {
    const { port, frames } = await startServer(() => undefined);
    await expect(Agent.connect({ server: "mujoco", teamName: "Beta", unum, port })).rejects.toEqual(
      coded("INIT_REFUSED", "the team is full"),
    );
    expect(frames).toHaveLength(tries);
  });

  it("says so when it is dropped after five silent seconds", async () => {
    const { port, sockets } = await startServer(() => PERCEPT);
    const agent = await Agent.connect({ server: "mujoco", teamName: "Alpha", port });
    const step = agent.step();
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 6000);
    sockets[0]!.end();
    await expect(step).rejects.toEqual(coded("CONNECTION_CLOSED", "silent for 5 s, as at a breakpoint"));
  });

  it("does not blame the agent for a server that stalls and dies", async () => {
    const { port, sockets, frames } = await startServer(() => PERCEPT);
    const agent = await Agent.connect({ server: "mujoco", teamName: "Alpha", port });
    const step = agent.step();
    await expect.poll(() => frames.length).toBe(2);
    // Six seconds in which this process only waits.
    const usage = performance.eventLoopUtilization();
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 6000);
    vi.spyOn(performance, "eventLoopUtilization").mockReturnValue({ ...usage, idle: usage.idle + 6000 });
    sockets[0]!.end();
    await expect(step).rejects.toEqual(coded("CONNECTION_CLOSED", "was stopped or has crashed"));
  });

  it("does not blame a slow agent for the death of a server that never waited for it", async () => {
    const { port, sockets } = await startServer(() => PERCEPT);
    const agent = await Agent.connect({ server: "mujoco", teamName: "Alpha", port });
    const running = agent.run(() => {});
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 6000);
    sockets[0]!.end(Buffer.concat(new Array(10).fill(framed(PERCEPT))));
    await expect(running).rejects.toEqual(coded("CONNECTION_CLOSED", "was stopped or has crashed"));
  });

  it("asks for no unknown robot when the agent ahead has just got in", async () => {
    const { port, frames } = await startServer((init) => (init.includes("T1") ? PERCEPT : undefined));
    await Promise.all([1, 2, 3].map((unum) => Agent.connect({ server: "mujoco", teamName: "Alpha", unum, port })));
    expect(frames.filter((frame) => frame.includes("(init none"))).toHaveLength(1);
  });

  it("names the version of a server whose monitor port sends nothing", async () => {
    const { port, sockets } = await startServer(() => PERCEPT);
    const silent = await startTcpServer((socket) => socket.resume());
    const agent = await Agent.connect({ server: "mujoco", teamName: "Alpha", port, monitor: { port: silent.port } });
    const percepts = setInterval(() => sockets[0]!.write(framed(PERCEPT)), 10);
    onTestFinished(() => clearInterval(percepts));
    await expect(agent.run(() => {})).rejects.toEqual(coded("MONITOR_UNREACHABLE", "rcsssmj 0.2.0"));
  });
});

describe("sparing the MuJoCo server", () => {
  it("reads on while the user's code takes no percept, and loses none", async () => {
    const { port, sockets } = await startServer(() => PERCEPT);
    let arrivals = 0;
    const plugins = [() => ({ onArrival: () => arrivals++ })];
    const agent = await Agent.connect({ server: "mujoco", teamName: "Alpha", port, plugins });
    const first = agent.step();
    sockets[0]!.write(framed(PERCEPT));
    await first;
    // Far more than the system's buffers hold.
    const frames = Array.from({ length: 12_000 }, (_, k) => framed(`(time (now ${k + 1}))${" ".repeat(4000)}`));
    sockets[0]!.write(Buffer.concat(frames));
    await expect.poll(() => arrivals, { timeout: 30_000 }).toBe(12_002);
    const times: unknown[] = [];
    while (times.length < frames.length) {
      const { skipped, data } = await agent.step();
      times.push(...[...skipped, data].map(({ time }) => time));
    }
    expect(times).toEqual(frames.map((_, k) => k + 1));
    await agent.close();
  });

  it("ends with the cause once 256 MiB of percepts wait", async () => {
    const { port, sockets } = await startServer(() => PERCEPT);
    const agent = await Agent.connect({ server: "mujoco", teamName: "Alpha", port });
    const first = agent.step();
    sockets[0]!.write(framed(PERCEPT));
    await first;
    sockets[0]!.write(Buffer.concat(new Array(3000).fill(framed("(time (now 5))"))));
    const large = framed(" ".repeat(2 ** 23));
    for (let k = 0; k < 40; k++) await new Promise((resolve) => sockets[0]!.write(large, resolve));
    await expect(agent.run(() => {})).rejects.toEqual(coded("CONNECTION_CLOSED", "over 256 MiB"));
  });

  it.runIf(process.platform === "linux")(
    "leaves in order when Ctrl-C ends a process that has percepts unread",
    async () => {
      const { port, sockets } = await startServer(() => PERCEPT);
      const options = JSON.stringify({ server: "mujoco", teamName: "Alpha", port });
      const { child, done, printed } = startScript("test/support/agent-process.ts", [options, "--spin"]);
      await printed(/joined/);
      child.stdin.write("\n");
      await printed(/spinning/);
      const closed = once(sockets[0]!, "close");
      await new Promise((resolve) => sockets[0]!.write(framed(PERCEPT), resolve));
      child.kill("SIGINT");
      await done;
      expect([child.signalCode, await closed]).toEqual(["SIGINT", [false]]);
    },
    60_000,
  );

  it("leaves in order when a plugin throws on a percept's arrival", async () => {
    const { port, sockets } = await startServer(() => PERCEPT);
    let arrivals = 0;
    const onArrival = () => {
      if (++arrivals > 1) throw new Error("broken plugin");
    };
    const agent = await Agent.connect({ server: "mujoco", teamName: "Alpha", port, plugins: [() => ({ onArrival })] });
    // Closing with these unread would reset the connection, and `once` would reject.
    const closed = once(sockets[0]!, "close");
    sockets[0]!.write(Buffer.concat(new Array(2000).fill(framed(PERCEPT))));
    await expect(agent.run(() => {})).rejects.toThrow("broken plugin");
    expect(await closed).toEqual([false]);
  });
});

describe("the wrong server option", () => {
  it.each([
    ["simspark", undefined, "CONNECTION_CLOSED", 'server: "mujoco"'],
    ["simspark", PERCEPT, "CONNECTION_FAILED", 'server: "mujoco"'],
    [
      "simspark",
      "((RSMP 1 0)((gt 1 0)1.0))",
      "CONNECTION_FAILED",
      '60000 by default. It comes from the MuJoCo server: pass server: "mujoco"',
    ],
    ["mujoco", messagesOf(BUNDLED_MATCH)[0], "CONNECTION_FAILED", 'server: "simspark"'],
  ] as const)("%s is told the right one (%#)", async (server, message, code, advice) => {
    const { port } = await startServer(() => message);
    await expect(Agent.connect({ server, teamName: "Alpha", port })).rejects.toEqual(coded(code, advice));
  });

  it("is named at once by a server that waits for a scene, and when the robot is the other server's", async () => {
    const { port, close } = await startPracticeServer({ mode: "sync" });
    onTestFinished(close);
    await expect(Agent.connect({ server: "mujoco", teamName: "Alpha", port })).rejects.toEqual(
      coded("CONNECTION_FAILED", 'server: "simspark"'),
    );
    await expect(Agent.connect({ teamName: "Alpha", robotType: "T1", port })).rejects.toEqual(
      coded("INVALID_OPTIONS", 'needs server: "mujoco"'),
    );
  });
});
