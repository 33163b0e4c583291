import { Agent } from "pitchsight";
import { RobocupMonitor } from "pitchsight/monitor";
import { startPracticeServer } from "pitchsight/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { framed, startTcpServer } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";
import { diffFrame, fullFrame, left, startMockMonitor } from "./frames.js";

async function open(port: number) {
  const monitor = await RobocupMonitor.getMonitorInstance({ port });
  onTestFinished(() => void monitor.close());
  return monitor;
}
const at = (time: number) => diffFrame([], { header: `(time ${time})` });

describe("the shared connection", () => {
  it("is one per port, and has the first frame when it resolves", async () => {
    const [server, other] = [await startMockMonitor(fullFrame([left(3)])), await startMockMonitor()];
    const monitors = await Promise.all(Array.from({ length: 11 }, () => open(server.port)));
    expect(server.sockets).toHaveLength(1);
    expect(new Set(monitors).size).toBe(1);
    expect(monitors[0]!.getSimulationState().getScene().getPlayer("left", 3)).toBeDefined();
    expect((await open(other.port)).getSimulationState().getScene().getPlayers()).toEqual([]);
  });

  it("closes with its last user", async () => {
    const server = await startMockMonitor();
    const [first, second] = [await open(server.port), await open(server.port)];
    await first.close();
    await server.deliver(second, at(1));
    expect(second.getSimulationState()).toMatchObject({ isStale: false, gameState: { time: 1 } });

    const waiting = expect(second.waitFor(() => false)).rejects.toEqual(coded("MONITOR_CLOSED"));
    await Promise.all([second.close(), waiting]);
    await server.until(() => server.sockets[0]!.closed);
    expect(second.getSimulationState()).toMatchObject({ isStale: true, gameState: { time: 1 } });
    expect(() => second.trainer.dropBall()).toThrow(coded("MONITOR_CLOSED"));
  });

  it("is replaced after a drop, and the old users cannot close the new one", async () => {
    const server = await startMockMonitor();
    const old = await open(server.port);
    const waiting = old.waitFor(() => false);
    server.sockets[0]!.destroy();
    await expect(waiting).rejects.toEqual(coded("MONITOR_CLOSED", "closed the connection"));
    await old.whenClosed();
    expect([old.isClosed, old.getSimulationState().isStale]).toEqual([true, true]);

    const fresh = await open(server.port);
    await old.close();
    await server.deliver(fresh, at(1));
    expect([fresh.isClosed, server.sockets.length]).toEqual([false, 2]);
  });

  it("stays open after the last close until a move that was kept back is sent", async () => {
    const server = await startMockMonitor();
    const monitor = await open(server.port);
    for (const x of [1, 2]) monitor.trainer.movePlayer({ side: "left", unum: 1 }, [x, 0, 0]);
    const closing = monitor.close();
    server.send(at(1), at(2));
    await closing;
    await server.until(() => server.sockets[0]!.closed);
    expect(server.commands.at(-1)).toContain("(pos 2 0 0)");
  });

  it("asks for a full frame when a diff does not fit, and again if none comes", async () => {
    const server = await startMockMonitor();
    const monitor = await open(server.port);
    await server.deliver(monitor, diffFrame([{}]), ...Array<string>(30).fill(at(0)), fullFrame(), at(1));
    monitor.trainer.dropBall();
    await server.until(() => server.commands.includes("(dropBall)"));
    expect(server.commands).toEqual(["(reqfullstate)", "(reqfullstate)", "(dropBall)"]);
    expect(monitor.getSimulationState().isStale).toBe(false);
  });
});

describe("connecting", () => {
  it("fails clearly if nothing listens", async () => {
    const { port, close } = await startMockMonitor();
    await close();
    await expect(open(port)).rejects.toEqual(coded("MONITOR_UNREACHABLE", `127.0.0.1:${port}: ECONNREFUSED`));
  });

  it.each([
    ["sends percepts", framed("(time (now 1))"), "no monitor frame"],
    ["speaks HTTP", "HTTP/1.1 400 Bad Request\r\n", "does not speak"],
    ["hangs up", "", "closed before the first frame"],
  ])("fails clearly if the port %s", async (_, bytes, text) => {
    const { port } = await startTcpServer((socket) => socket.end(bytes));
    await expect(open(port)).rejects.toEqual(coded("MONITOR_UNREACHABLE", text));
  });

  it("gives a stale state while the server stands still", async () => {
    const server = await startMockMonitor(null);
    const monitor = await open(server.port);
    expect(monitor.getSimulationState().isStale).toBe(true);
    await expect(monitor.waitFor(() => true, { timeoutMs: 5 })).rejects.toEqual(coded("WAIT_TIMEOUT", "No frame came"));
    server.send(fullFrame());
    expect((await monitor.waitFor(() => true)).isStale).toBe(false);
  });

  it("waits for the first frame while an agent holds up another server", async () => {
    const held = await startPracticeServer({ mode: "sync" });
    onTestFinished(() => held.close());
    const agent = await Agent.connect({ teamName: "Blue", port: held.port, monitor: { port: held.monitorPort } });
    onTestFinished(() => agent.close());
    await agent.step();
    const server = await startMockMonitor(null);
    setTimeout(() => server.send(fullFrame()), 400);
    expect((await open(server.port)).getSimulationState().isStale).toBe(false);
  });

  it("ends on the time limit and on the signal, and leaves no socket", async () => {
    const server = await startMockMonitor(null);
    const { port } = server;
    const abort = new AbortController();
    const connecting = RobocupMonitor.getMonitorInstance({ port, signal: abort.signal });
    await server.until(() => server.sockets.length === 1);
    abort.abort();
    await expect(connecting).rejects.toEqual(coded("ABORTED"));
    await server.until(() => server.sockets[0]!.closed);
    await expect(RobocupMonitor.getMonitorInstance({ port, timeoutMs: 5 })).rejects.toEqual(
      coded("MONITOR_UNREACHABLE", "silent for 5 ms"),
    );
  });

  it("checks its options", async () => {
    await expect(open(70000)).rejects.toEqual(coded("INVALID_OPTIONS", "port"));
  });
});

describe("waitFor", () => {
  it("resolves with the first state that matches, even if later ones came with it", async () => {
    const server = await startMockMonitor();
    const monitor = await open(server.port);
    expect(await monitor.waitFor(() => true)).toBe(monitor.getSimulationState());
    const waits = [monitor, monitor.getSimulationState()].map((on) => on.waitFor((s) => s.gameState.time! >= 2));
    server.send(at(1), at(2), at(3));
    expect((await Promise.all(waits)).map(({ gameState }) => gameState.time)).toEqual([2, 2]);
  });

  it("rejects on the time limit, the signal, a predicate that throws and one that is async", async () => {
    const monitor = await open((await startMockMonitor()).port);
    await expect(monitor.waitFor(() => false, { timeoutMs: 5 })).rejects.toEqual(coded("WAIT_TIMEOUT", "5 ms"));
    await expect(monitor.waitFor(() => false, { signal: AbortSignal.abort() })).rejects.toEqual(coded("ABORTED"));
    await expect(monitor.waitFor(() => JSON.parse("{"))).rejects.toThrow(SyntaxError);
    await expect(monitor.waitFor(async () => false)).rejects.toEqual(coded("INVALID_OPTIONS", "async"));
  });
});

describe("an observer", () => {
  it("gets every frame until it is removed", async () => {
    const server = await startMockMonitor();
    const monitor = await open(server.port);
    const observer = vi.fn();
    monitor.addObserver(observer);
    await server.deliver(monitor, at(1), at(2));
    monitor.removeObserver(observer);
    await server.deliver(monitor, at(3));
    expect(observer.mock.calls.map(([state]) => state.gameState.time)).toEqual([1, 2]);
  });
});
