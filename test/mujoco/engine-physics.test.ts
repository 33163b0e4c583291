import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { Agent } from "pitchsight";
import { Motion } from "pitchsight/motion";
import { expect, onTestFinished, test } from "vitest";
import { MessageInterpreter } from "../../src/monitor/message-interpreter.js";
import { FramedSocket } from "../../src/core/wire/framed-socket.js";
import { holding } from "../engine/support.js";
import { numbersIn, startTwins, wordsIn } from "./engine-twins.js";

/** An agent that is handed its percepts, starting with `first`. */
async function startPuppet(first: string) {
  const relay = createServer().listen(0, "127.0.0.1");
  await once(relay, "listening");
  const connecting = Agent.connect({
    server: "mujoco",
    port: (relay.address() as AddressInfo).port,
    teamName: "Blue",
    unum: 1,
  });
  const [socket] = (await once(relay, "connection")) as [Socket];
  let take: (frame: string) => void;
  const nextFrame = (): Promise<string> => new Promise((resolve) => (take = resolve));
  const link = new FramedSocket(socket, "agent", {
    onFrame: (frame) => take(Buffer.from(frame).toString()),
    onEnd() {},
  });
  await nextFrame();
  const answerTo = (percept: string): Promise<string> => (link.send(percept), nextFrame());
  const answered = answerTo(first);
  const agent = await connecting;
  onTestFinished(async () => {
    link.close();
    relay.close();
    await agent.close();
  });
  return { agent, answered, answerTo };
}

const stateOf = (frame: string) => new MessageInterpreter().interpret(frame);

/** Expects a monitor to read the same from the server's frame and from the engine's of that time, to a millimetre. */
function expectSameState(realFrame: string, embeddedFrames: string[]): void {
  const real = stateOf(realFrame);
  const embedded = embeddedFrames.map(stateOf).find(({ serverTime }) => serverTime === real.serverTime)!;
  expect([embedded.environment, embedded.gameState]).toEqual([real.environment, real.gameState]);
  const [there, here] = [real, embedded].map((state) => {
    const scene = state.getScene();
    const parts = scene.getPlayers().flatMap(({ bodyParts }) => Object.values(bodyParts!));
    return [scene.ballLocation!, ...parts.map(({ position }) => position)];
  });
  expect(there).toHaveLength(1 + 2 * 24);
  expect(Math.max(...there!.map((point, k) => point.distanceTo(here![k]!)))).toBeLessThan(0.001);
}

test("the same commands give the same walk, kick, fall and percepts", { timeout: 120_000 }, async () => {
  const { engine, real, step, train, watch } = await startTwins([["Blue", 1], ["Red", 2]]); // prettier-ignore
  const { agent, answered, answerTo } = await startPuppet(real[0]!);
  const motion = new Motion(agent);
  agent.run(() => void motion.walk({ forward: 0.5 })).catch(() => {});
  await answered;

  /** The server's percepts lead the first player, and the engine gets its commands blind. The second one talks. */
  async function compare(ball: string, cycles: number, commands?: string): Promise<void> {
    const players = "(agent (unum 1)(team Blue)(move -5 0 0.6735 0))(agent (unum 2)(team Red)(move -2 1 0.6735 200))";
    await train(`${players}(ball (pos ${ball} 0.11))`);
    await step();
    const pairs = [];
    const frames: (string | undefined)[] = [];
    let monitor;
    for (let cycle = 0; cycle < cycles; cycle++) {
      if (cycle === cycles - 6) monitor = await watch();
      const answer = await answerTo(real[0]!);
      const talk = cycle % 3 === 0 ? "(SPK say 50 aGk=)" : "";
      pairs.push(...(await step((k) => (k === 0 ? (commands ?? answer) : holding({ hj2: 15 }) + talk))));
      if (monitor) frames.push(engine.createFeed().nextFrame());
    }
    expectSameState(
      await monitor!.frame,
      frames.filter((frame) => frame !== undefined),
    );
    const gaps = pairs.flatMap(({ real, embedded }) => {
      expect(wordsIn(embedded)).toBe(wordsIn(real));
      const numbers = numbersIn(embedded);
      return numbersIn(real).map((value, k) => Math.abs(value - numbers[k]!));
    });
    // The solvers stop at slightly different points, which joint speeds magnify in an impact.
    expect(gaps.filter((gap) => gap === 0).length / gaps.length).toBeGreaterThan(0.95);
    expect(Math.max(...gaps)).toBeLessThan(1);
  }
  const torso = () => engine.truth.players[0]!.torso.position;

  await compare("-3 -1", 110);
  expect(torso().x).toBeGreaterThan(-4.7);

  await compare("-4.65 -0.1", 110, holding({ rlj1: -60 }));
  expect(engine.truth.ball.position.x).toBeGreaterThan(-4);

  await compare("-3 -1", 110, holding({ llj5: -20, rlj5: -20, laj2: -40 }));
  expect(torso().z).toBeLessThan(0.3);
});
