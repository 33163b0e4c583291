import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { DIALECTS } from "../../src/servers/index.js";
import { Agent, type AgentOptions, turnBetween } from "../../src/index.js";
import { Codec } from "../../src/agent/radio/codec.js";
import { liveKeyring } from "../../src/agent/radio/keyring.js";
import { replay, type SequenceOptions, startPracticeServer } from "../../src/testing/index.js";
import { scratchFolder } from "../support/files.js";
import { Air } from "./air.js";
import { actor, type Actor, SERVERS } from "./scenes.js";

/** Plays the cycles from `from` up to `to`. */
function play(air: Air, actors: Actor[], from: number, to: number, handler?: (actor: Actor, k: number) => unknown) {
  for (let k = from; k < to; k++) {
    air.advance();
    for (const each of actors) air.play(each, each.frames[k]!.message, () => handler?.(each, k));
  }
}

const WATCHER = { unum: 9, at: [-4, 0], heading: 15 } as const;
const BACK_TURNED = { unum: 2, at: [-8, 1], heading: 180 } as const;
const OPPONENT = { side: "right", unum: 5, at: [3, 2] } as const;
const SCENE = { duration: 5, ball: { at: [0, 0], velocity: [2, 1] }, players: [OPPONENT] } as const;

describe.each(SERVERS)("the radio on %s", (server) => {
  const pair = (radio?: AgentOptions["radio"], other = radio, scene = {}) =>
    Promise.all([
      actor(server, WATCHER, { ...SCENE, ...scene }, radio),
      actor(server, BACK_TURNED, { ...SCENE, ...scene }, other),
    ]);
  /** What the watcher says in each cycle. */
  async function broadcast(radio?: AgentOptions["radio"]) {
    const watcher = await actor(server, WATCHER, SCENE, radio);
    return watcher.frames.map(({ message }) => watcher.cycle(message));
  }
  /** A listener that gets each text `late` cycles later than the server would bring it. */
  async function listen(
    said: (string | undefined)[],
    late: number[],
    self: Parameters<typeof actor>[1] = BACK_TURNED,
    radio?: AgentOptions["radio"],
  ) {
    const listener = await actor(server, self, SCENE, radio);
    listener.frames.forEach(({ message }, k) => {
      const texts = late.flatMap((cycles) => said[k - 2 - cycles] ?? []);
      const heard =
        server === "mujoco"
          ? `(MIC hear ${texts.map((text) => `(0 ${text})`).join("")})`
          : texts.map((text) => `(hear 0.00 0.00 ${text})`).join("");
      listener.cycle(message + heard);
    });
    return listener;
  }

  it.each(["PlayOn", "BeforeKickOff"])(
    "shows the ball, an opponent and the speaker to one who looks away, in %s",
    async (playMode) => {
      const [watcher, listener] = await pair(true, true, { playMode });
      play(new Air(), [watcher, listener], 0, 250, ({ world, frames }, k) => {
        if (k > 60) expect(world.ball!.position.distanceTo(frames[k]!.truth.team.ball!.position)).toBeLessThan(0.1);
      });
      const [mate, opponent] = listener.world.players;
      expect([watcher.world.ball!.source, listener.world.ball!.source]).toEqual(["vision", "radio"]);
      expect(mate).toMatchObject({ teammate: true, unum: 9, source: "radio", fallen: false, sightingAge: undefined });
      // Before kick-off it may have beamed since, so its heading is not stated.
      if (playMode === "PlayOn") expect(Math.abs(turnBetween(mate!.heading!, 15))).toBeLessThan(8);
      expect(opponent).toMatchObject({ teammate: false, unum: 5, source: "radio" });
      expect(Math.hypot(opponent!.position.x - 3, opponent!.position.y - 2)).toBeLessThan(0.12);
    },
  );

  it("tells a player without a pose where the ball is", async () => {
    const [watcher, listener] = await pair();
    listener.frames = listener.frames.map((frame) => ({
      ...frame,
      message: /^\(time.*?\(pm \w+\)/.exec(frame.message)![0] + ")",
    }));
    play(new Air(), [watcher, listener], 0, 100);
    expect(listener.world.self).toBeUndefined();
    expect(listener.world.ball!.position.distanceTo(watcher.world.ball!.position)).toBeLessThan(0.1);
    expect(watcher.radio.teammates.map(({ unum }) => unum)).toEqual([2]);
  });

  it("tells of a ball in the air, and of a fallen player", async () => {
    const scene = { ball: { at: [0, 0, 0.5], velocity: [3, 0, 7] }, players: [{ ...OPPONENT, posture: "on-back" }] };
    const [watcher, listener] = await pair(true, true, scene);
    play(new Air(), [watcher, listener], 0, 45);
    expect(listener.world.ball!.motion).toBe("flying");
    expect(listener.world.ball!.position.distanceTo(listener.frames[44]!.truth.team.ball!.position)).toBeLessThan(0.4);
    play(new Air(), [watcher, listener], 45, 150);
    expect(listener.world.players.find(({ teammate }) => !teammate)!.fallen).toBe(true);
  });

  it("repeats nothing that it heard, and forgets a teammate that has left", async () => {
    const [watcher, ...others] = [
      ...(await pair()),
      await actor(server, { ...BACK_TURNED, unum: 3, at: [-8, -1] }, SCENE),
    ];
    const air = new Air();
    play(air, [watcher, ...others], 0, 60);
    play(air, others, 60, 65);
    let ballReports = 0;
    for (const { world } of others)
      world.onInput((input) => (ballReports += +(input.kind === "observation" && input.observation.kind === "ball")));
    expect(others[0]!.radio.teammates.map(({ unum }) => unum)).toEqual([3, 9]);
    play(air, others, 65, 250);
    expect(ballReports).toBe(0);
    expect(others[0]!.world.ball!.age).toBeGreaterThan(3.7);
    expect(others[0]!.radio.teammates.map(({ unum }) => unum)).toEqual([3]);
  });

  it("leaves the cycle to agent.say()", async () => {
    const watcher = await actor(server, WATCHER, SCENE);
    const said = watcher.frames.map(({ message }) => watcher.cycle(message, () => watcher.agent.say("mine")));
    expect(new Set(said)).toEqual(new Set([server === "mujoco" ? btoa("mine") : "mine"]));
    expect(watcher.radio.counts.sent).toBe(0);
  });

  it("takes a message once, a little early or late, and never after that", async () => {
    const said = await broadcast();
    const count = said.slice(0, -8).filter(Boolean).length;
    const taken = async (...late: number[]) => (await listen(said.slice(0, -8), late)).radio.counts.taken;
    expect(count).toBeGreaterThan(8);
    expect([await taken(0), await taken(-2), await taken(4), await taken(0, 2)]).toEqual([count, count, count, count]);
    const playedBack = await listen(said, [5, 8, 16, 50]);
    expect([playedBack.radio.counts.taken, playedBack.world.players]).toEqual([0, []]);
    expect((await listen(said, [2], WATCHER)).radio.counts.taken).toBe(0);
  });

  it("ignores the other team, and the own one under another secret", async () => {
    const said = await broadcast();
    const opponent = await listen(said, [0], { ...BACK_TURNED, side: "right" });
    expect(opponent.radio.counts).toMatchObject({ taken: 0, ignored: said.slice(0, -2).filter(Boolean).length });
    const sealed = await broadcast({ secret: "one" });
    const taken = async (radio: AgentOptions["radio"]) =>
      (await listen(sealed, [0], BACK_TURNED, radio)).radio.counts.taken;
    expect([await taken(true), await taken({ secret: "two" })]).toEqual([0, 0]);
    expect(await taken({ secret: "one" })).toBeGreaterThan(8);
  });

  it("carries fields beside the ball, even one that always changes", async () => {
    const radio = { fields: { role: ["keeper", "striker"], count: { min: 0, max: 2 ** 29 } } };
    const [watcher, listener] = await pair(radio);
    play(new Air(), [watcher, listener], 0, 250, ({ radio }, k) => {
      radio.set("role" as never, (k < 200 ? "keeper" : "striker") as never);
      radio.set("count" as never, k as never);
    });
    const [{ fields, fieldsAge }] = listener.radio.teammates as [Actor["radio"]["teammates"][0]];
    expect(fields).toEqual({ role: "striker", count: 249 - Math.round(fieldsAge! / 0.02) });
    expect(listener.world.ball!.position.distanceTo(watcher.world.ball!.position)).toBeLessThan(0.1);
  });

  it.each([
    ["sets none", { fields: { role: ["a", "b"] } }],
    ["declares none", true],
    ["sets others", { fields: { isReady: "boolean" } }],
  ] as const)("drops a number's fields with the first message of a player that rejoins and %s", async (kind, radio) => {
    const [watcher, listener] = await pair({ fields: { role: ["a", "b"] } });
    const air = new Air();
    watcher.radio.set("role" as never, "a" as never);
    play(air, [watcher, listener], 0, 100);
    play(air, [listener], 100, 105);
    expect(listener.radio.teammates).toMatchObject([{ unum: 9, fields: { role: "a" } }]);
    const again = await actor(server, WATCHER, SCENE, radio);
    if (kind === "sets others") again.radio.set("isReady" as never, true as never);
    const { taken } = listener.radio.counts;
    for (let k = 105; listener.radio.counts.taken === taken; k++) play(air, [again, listener], k, k + 1);
    expect(listener.radio.teammates.map(({ fields, fieldsAge }) => [fields, fieldsAge])).toEqual([[{}, undefined]]);
  });

  it("tells of a resting ball anew as soon as the play mode changes, since listeners then forget it", async () => {
    const resting = { ...SCENE, ball: { at: [0, 0] } } as const;
    const keyring = liveKeyring({ secret: "one" });
    /** The cycles in which the watcher reports the ball, if the play mode changes in cycle `change`. */
    async function reports(change: number) {
      const watcher = await actor(server, WATCHER, resting, { secret: "one" });
      const { dimensions } = watcher.agent.field;
      const { speech } = DIALECTS[server];
      const seal = keyring.seal(speech.capacity, ["Blue", "left", dimensions.length, dimensions.width]);
      return watcher.frames.flatMap(({ message }, k) => {
        const text = watcher.cycle(k < change ? message : message.replace("PlayOn", "pass_left"));
        if (!text) return [];
        const sealed = speech.decode({ message: text, bytes: Buffer.from(text, "base64") } as never, "Blue")!;
        const now = Math.round(watcher.world.time! / 0.02);
        return new Codec(dimensions).decode(seal.open(sealed, now)!, now).ball ? k : [];
      });
    }
    const usual = await reports(Infinity);
    const gaps = usual.slice(1).map((k, index) => k - usual[index]!);
    const before = usual[gaps.indexOf(Math.max(...gaps))]!;
    const next = (cycles: number[]) => cycles.find((k) => k > before)!;
    expect(next(await reports(before + 3))).toBeLessThan(next(usual));
  });

  it("says once that a teammate in view cannot be read, and nothing if it can", async () => {
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const mate = { side: "left", unum: 2, at: [-1, 1] } as const;
    const team = async (radio: AgentOptions["radio"]) => [
      await actor(server, WATCHER, { duration: 6, players: [mate] }, radio),
      await actor(server, mate, { duration: 6 }, { secret: "one" }),
    ];
    play(new Air(), await team({ secret: "one" }), 0, 300);
    expect(warn).not.toHaveBeenCalled();
    play(new Air(), await team(true), 0, 300);
    expect(warn.mock.calls.map(([text]) => text)).toEqual([
      expect.stringMatching(/9 sees its teammate 2 .*radio\.secret/),
    ]);
  });

  it("says the same in every run under a given secret", async () => {
    expect(await broadcast({ secret: "one" })).toEqual(await broadcast({ secret: "one" }));
  });

  it("shares the ball with a teammate that declares other fields, and not the fields", async () => {
    const [watcher, listener] = await pair({ fields: { role: ["a", "b"] } }, { fields: { role: ["b", "a"] } });
    watcher.radio.set("role" as never, "a" as never);
    play(new Air(), [watcher, listener], 0, 100);
    expect(listener.radio.teammates).toMatchObject([{ unum: 9, fieldsAge: undefined }]);
    expect(listener.world.ball!.source).toBe("radio");
  });
});

describe("a full team on SimSpark, where only number 1 sees the ball", () => {
  /** Number 1's turns are the cycles 6, 28, 50 and so on. */
  async function fullTeam(ball: SequenceOptions["ball"]) {
    const scene = { duration: 2.6, ball };
    const watcher = await actor("simspark", { ...WATCHER, unum: 1 }, scene);
    const others = Array.from({ length: 10 }, (_, k) =>
      actor("simspark", { unum: k + 2, at: [-8, k - 5], heading: 180 }, scene),
    );
    return [watcher, ...(await Promise.all(others))];
  }

  it("hears of a kick before that player's turn, which speaks out of turn only then", async () => {
    const team = await fullTeam((seconds) => ({ at: [0, 3 * Math.max(0, seconds - 1.9)] }));
    const [air, watcher] = [new Air(), team[0]!];
    play(air, team, 0, 50);
    const { sent } = watcher.radio.counts;
    play(air, team, 50, 95);
    expect(watcher.radio.counts.sent - sent).toBeLessThanOrEqual(3);
    play(air, team, 95, 108);
    for (const { world } of team) expect(world.ball!.velocity.y).toBeGreaterThan(2);
  });

  it("still hears everyone while that player has news in every cycle", async () => {
    const team = await fullTeam((seconds) => ({ at: [0, Math.sin(20 * seconds)] }));
    play(new Air(), team, 0, 130);
    // Its 6 turns, a burst of 4, and one more in each 24 cycles.
    expect(team[0]!.radio.counts.sent).toBeGreaterThan(10);
    expect(team[0]!.radio.counts.sent).toBeLessThanOrEqual(15);
    expect(team[10]!.radio.teammates).toHaveLength(10);
  });
});

it("works between connected agents, and a replay repeats every message", async () => {
  const record = join(scratchFolder(onTestFinished), "run.msgs");
  const server = await startPracticeServer({ mode: "sync" });
  onTestFinished(() => server.close());
  const options = { teamName: "Blue", port: server.port, radio: { fields: { role: ["keeper", "striker"] } } } as const;
  const agents = [await Agent.connect({ ...options, record }), await Agent.connect(options)] as const;
  const begin = (agent: (typeof agents)[0]) => {
    agent.beam(-3 * agent.unum, 0, agent.unum === 1 ? 0 : 180);
    agent.radio.set("role", "striker");
  };
  await Promise.all(agents.map((agent) => agent.step()));
  agents.forEach(begin);
  for (let k = 0; k < 150; k++) await Promise.all(agents.map((agent) => agent.step()));
  expect(agents[1].radio.teammates).toMatchObject([{ unum: 1, fields: { role: "striker" } }]);
  expect(agents[1].world.players).toMatchObject([{ unum: 1, source: "radio" }]);
  await Promise.all(agents.map((agent) => agent.close()));

  const setUp =
    (agent: Agent, count = 0) =>
    () =>
      count++ === 0 && begin(agent as (typeof agents)[0]);
  const { differences, cycles } = await replay(record, setUp, { radio: options.radio });
  expect(differences).toEqual([]);
  expect(cycles.filter(({ commands }) => commands.includes("(say ")).length).toBeGreaterThan(4);
});
