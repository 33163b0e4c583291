// The real server and the embedded engine in lockstep, with the same players and commands.
import { setTimeout as sleep } from "node:timers/promises";
import { startMujocoServer } from "pitchsight/testing";
import { onTestFinished, vi } from "vitest";
import { FramedSocket } from "../../src/core/wire/framed-socket.js";
import { holding, join, run, startEngine } from "../engine/support.js";

const NUMBER = /-?\d+\.\d+/g;
/** The server reads its monitors on other threads. This gives a command a certain cycle. */
const SETTLE_MS = 150;

export const numbersIn = (text: string): number[] => (text.match(NUMBER) ?? []).map(Number);
export const wordsIn = (text: string): string => text.replace(NUMBER, "#");
const cycleOf = (percept: string): number => Math.round(numbersIn(percept)[0]! * 50 + 0.25);

export async function startTwins(lineUp: readonly (readonly [string, number])[], phase = 0) {
  const server = await startMujocoServer({ mode: "sync", args: ["--phase", String(phase)] });
  onTestFinished(() => server.close());
  // The server's phase 4 is a penalty shot, which lasts 60 s.
  const engine = await startEngine({ halfSeconds: phase === 4 ? 60 : 300 });
  function connect(port: number, onFrame: (frame: Uint8Array) => void): FramedSocket {
    const socket = FramedSocket.connect("127.0.0.1", port, { onFrame, onEnd() {} });
    onTestFinished(() => socket.close());
    return socket;
  }

  // Players answer by themselves until all have joined, and then stop in one cycle.
  const real: string[] = [];
  const sockets: FramedSocket[] = [];
  let stopAt = Infinity;
  let onPercept = (): void => {};
  for (const [k, [team, unum]] of lineUp.entries()) {
    sockets[k] = connect(server.port, (frame) => {
      real[k] = Buffer.from(frame).toString();
      if (cycleOf(real[k]) < stopAt) sockets[k]!.send(holding());
      onPercept();
    });
    sockets[k].send(`(init T1 ${team} ${unum})`);
    await vi.waitUntil(() => real[k], 30_000);
  }
  const reach = (cycle: number): Promise<void> =>
    new Promise((resolve) => (onPercept = () => real.every((percept) => cycleOf(percept) === cycle) && resolve()));
  await reach((stopAt = cycleOf(real[0]!) + 20));
  let cycle = stopAt;

  run(engine, cycle - 20);
  const players = lineUp.map(([team, unum]) => join(engine, team, unum));
  for (const player of players) engine.answer(player, holding());
  run(engine, 20);

  /** Gives each player's next percept from the server and from the engine. */
  async function step(answerOf: (player: number) => string = () => holding()) {
    const arrived = reach(++cycle);
    players.forEach((player, k) => {
      sockets[k]!.send(answerOf(k));
      engine.answer(player, answerOf(k));
    });
    engine.step();
    await arrived;
    return players.map((player, k) => ({ real: real[k]!, embedded: engine.percept(player) }));
  }

  /** Takes two cycles, as the server first has to notice the monitor. It leaves again, since frames are slow. */
  async function train(commands: string): Promise<void> {
    await sleep(SETTLE_MS);
    const monitor = connect(server.monitorPort, () => {});
    monitor.send(commands);
    await sleep(SETTLE_MS);
    await step();
    await step();
    engine.train(commands);
    monitor.finish();
  }

  /** A new monitor's first frame, which is a full one. It comes within the next four cycles. */
  async function watch(): Promise<{ frame: Promise<string> }> {
    let monitor: FramedSocket;
    const frame = new Promise<string>((resolve) => {
      monitor = connect(server.monitorPort, (bytes) => resolve(Buffer.from(bytes).toString()));
    });
    await sleep(SETTLE_MS);
    return { frame: frame.finally(() => monitor.finish()) };
  }
  return { engine, real, step, train, watch };
}
