import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { RobocupMonitor, type Trainer } from "pitchsight/monitor";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { framed, startTcpServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";
import { fullFrame, rsmpFrames, startMockMonitor } from "./frames.js";

const FULL = rsmpFrames.findLast((frame) => frame.includes(")full("))!;
const T1 = { side: "left", unum: 3 } as const;
const K1 = { side: "right", unum: 5 } as const;

async function open() {
  const server = await startMockMonitor(FULL);
  const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port: server.port });
  onTestFinished(() => monitor.close());
  return { server, monitor };
}

describe("the MuJoCo server's monitor port", () => {
  it.each([
    ["simspark", FULL, 'For rcssservermj, set server: "mujoco"'],
    ["mujoco", fullFrame(), 'For rcssserver3d, set server: "simspark"'],
  ] as const)("is told from SimSpark's when the option says %s", async (server, greeting, advice) => {
    const { port } = await startMockMonitor(greeting);
    await expect(RobocupMonitor.getMonitorInstance({ server, port })).rejects.toEqual(
      coded("MONITOR_UNREACHABLE", `it belongs to the other server. ${advice}`),
    );
  });

  it("fails clearly if nothing listens, and when it drops", async () => {
    const { server, monitor } = await open();
    await Promise.all([server.close(), monitor.whenClosed()]);
    expect(() => monitor.trainer.dropBall()).toThrow(coded("MONITOR_CLOSED"));
    await expect(RobocupMonitor.getMonitorInstance({ server: "mujoco", port: server.port })).rejects.toEqual(
      coded("MONITOR_UNREACHABLE", "ECONNREFUSED. Start rcssservermj"),
    );
  });

  it("names the versions that send no frames", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const haste = setInterval(() => vi.advanceTimersByTime(1000), 10);
    onTestFinished(() => (clearInterval(haste), void vi.useRealTimers()));
    const { port } = await startTcpServer((socket) => socket.resume());
    const limits = { timeoutMs: 1e8 };
    const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port, ...limits });
    await expect(monitor.waitFor(({ isStale }) => !isStale, limits)).rejects.toEqual(
      coded("MONITOR_UNREACHABLE", "rcsssmj 0.2.0"),
    );
  });

  it("fails clearly if the port speaks HTTP", async () => {
    const { port } = await startTcpServer((socket) => socket.write("HTTP/1.1 400 Bad Request\r\n"));
    await expect(RobocupMonitor.getMonitorInstance({ server: "mujoco", port })).rejects.toEqual(
      coded("MONITOR_UNREACHABLE", "does not speak"),
    );
  });

  it("is closed after the last command, and without a reset while frames are unread", async () => {
    const { server, monitor } = await open();
    const closed = once(server.sockets[0]!, "close");
    server.send(...Array<string>(20).fill(FULL));
    monitor.trainer.dropBall();
    await monitor.close();
    expect(await closed).toEqual([false]);
    expect(server.commands).toEqual(["(dropBall)"]);
  });

  it("sends the commands that this server has", async () => {
    const { server, monitor } = await open();
    const { trainer } = monitor;
    trainer.movePlayer(T1, [1, 2, 0.7], 200);
    trainer.movePlayer(K1, [1, 2], 0);
    trainer.movePlayer(T1, [3, 4, 1]);
    trainer.moveBall([1, 2], [3, 0]);
    trainer.kickOff("right");
    await monitor.close();
    expect(server.commands).toEqual([
      "(agent (unum 3) (team Left) (move 1 2 0.7 -160))",
      expect.stringMatching(/^\(agent \(unum 5\) \(team Right\) \(move 1 2 0\.55\d* 0\)\)$/),
      expect.stringMatching(/^\(agent \(unum 3\) \(team Left\) \(move3d 3 4 1 -?0\.70\d* \S+ \S+ -?0\.70\d*\)\)$/),
      "(ball (pos 1 2 0.11) (vel 3 0 0))",
      "(kickOff Right)",
    ]);
  });

  it("refuses the others, and values that would restart its clock, with what to do", async () => {
    const { server, monitor } = await open();
    const refusals: [(trainer: Trainer) => void, string][] = [
      [(t) => t.setPlayMode("PlayOn"), "dropBall()"],
      [(t) => t.setBallVelocity([1, 0, 0]), "moveBall(position, velocity)"],
      [(t) => t.moveBall([0, 0], "keep"), "Give it a velocity"],
      [(t) => t.setTime(3), "--time"],
      [(t) => t.setScore(1, 0), "moveBall()"],
      [(t) => t.setBattery(T1, 1), "no battery"],
      [(t) => t.selectPlayer("next"), "movePlayer()"],
      [(t) => t.repositionPlayer(T1), "movePlayer()"],
      [(t) => t.killPlayer(T1), "Close the robot's agent"],
      [(t) => t.requestFullState(), "isFull"],
      [(t) => t.killServer(), "close()"],
      [(t) => t.movePlayer({ side: "left", unum: 1 }, [0, 0]), "a heading"],
      [(t) => t.movePlayer(T1, [1e5, 0], 0), "Invalid position"],
      [(t) => t.moveBall([0, 0, -50]), "Invalid position"],
      [(t) => t.moveBall([0, 0], [1e5, 0]), "Invalid velocity"],
    ];
    for (const [act, advice] of refusals) expect(() => act(monitor.trainer)).toThrow(coded("INVALID_COMMAND", advice));
    await monitor.close();
    expect(server.commands).toEqual([]);
  });

  it("is read while the main thread is blocked, and skips to the latest full frame", async () => {
    // Like the real one, this server can go on only once its frames are taken. It has a process of its own.
    const server = spawn(process.execPath, ["-e", FLOODING_SERVER, framed(FULL).toString("hex")]);
    onTestFinished(() => void server.kill());
    const port = Number((await once(server.stdout, "data"))[0]);
    const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port });
    onTestFinished(() => monitor.close());
    const recovered = monitor.waitFor(({ issues }) => issues.some(({ kind }) => kind === "lost"));

    monitor.trainer.dropBall();
    const probe = `require("net").connect(${port}, "127.0.0.1").resume().write("?")`;
    expect(spawnSync(process.execPath, ["-e", probe], { timeout: 30_000 }).status).toBe(0);
    expect(await recovered).toMatchObject({ isFull: true, isStale: false });
  });
});

/** Sends 50 MB at the first command, and lets a client that says `?` go only when that is done. */
const FLOODING_SERVER = `
const frame = Buffer.from(process.argv[1], "hex");
let onFlooded;
const flooded = new Promise((resolve) => (onFlooded = resolve));
const server = require("net").createServer((socket) => {
  socket.on("error", () => process.exit(1)).write(frame);
  socket.once("data", async (bytes) => {
    if (bytes.toString() === "?") return flooded.then(() => socket.end());
    for (let sent = 0; sent < 50e6; sent += frame.length) await new Promise((go) => socket.write(frame, go));
    onFlooded();
  });
});
server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
`;
