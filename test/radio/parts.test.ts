import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DIALECTS } from "../../src/servers/index.js";
import { Field, Parser, WorldModel } from "../../src/index.js";
import { Codec } from "../../src/agent/radio/codec.js";
import { Fields } from "../../src/agent/radio/fields.js";
import { Schedule } from "../../src/agent/radio/schedule.js";
import { cycleOf, Seal } from "../../src/agent/radio/seal.js";
import { Format1Seal } from "../../src/testing/replay/recorded-keyring.js";
import { SeededRandom } from "../../src/simulation/vision/seeded-random.js";
import { between, holds } from "../support/properties.js";
import { offlinePlayer } from "./air.js";
import { SERVERS } from "./scenes.js";

describe.each(SERVERS)("messages on %s", (server) => {
  const { speech, robots } = DIALECTS[server];
  const seal = new Seal(speech.capacity, "key");

  // Stored recordings hold such messages, and a replay must still hear them.
  it("are sealed in a replay as release 0.2.0 sealed them", () => {
    const old = new Format1Seal(speech.capacity, "key");
    const stored = { simspark: "hICL/_n%usO|a5cY|2_O", mujoco: Buffer.from("o+2XbLXsia4vMQ==", "base64") };
    expect(speech.encode(old.close(123456789012345n, 4321))).toEqual(stored[server]);
    expect(old.open(old.close(123456789012345n, 4321), 4323)).toBe(123456789012345n);
  });

  it("do not show the mask of another message of the same cycle, as in a later match", () => {
    const maskOf = (content: bigint) => ((seal.close(content, 4321) >> 27n) + seal.room - content) % seal.room;
    expect(new Set([1n, 2n, 3n, 4n].map(maskOf)).size).toBe(4);
  });

  it("survive the seal, the encoder and the parser", () => {
    const encoder = DIALECTS[server].createEncoder(robots[0]!);
    const parser = new Parser({ server });
    holds(
      fc.property(fc.bigInt(0n, seal.room - 1n), fc.nat(1e8), (content, cycle) => {
        const text = /(\S+)\)$/.exec(encoder.say(speech.encode(seal.close(content, cycle))).text)![1];
        const { heard } = parser.parse(
          `(time (now 1))${server === "mujoco" ? `(MIC hear (0 ${text}))` : `(hear Blue 0 0 ${text})`}`,
        );
        const sealed = speech.decode(heard[0]!, "Blue")!;
        expect([seal.open(sealed, cycle + 2), cycleOf(sealed, cycle + 2)]).toEqual([content, cycle]);
      }),
    );
  });

  it.each([undefined, { length: 105, width: 68 }])("fit any fresh ball on the pitch %o, within its sigma", (size) => {
    const { dimensions } = Field.from(size, server);
    const codec = new Codec(dimensions);
    const [x, y] = [
      between(-dimensions.length / 2, dimensions.length / 2),
      between(-dimensions.width / 2, dimensions.width / 2),
    ];
    const motion = fc.constantFrom("rolling" as const, "flying" as const);
    holds(
      fc.property(
        fc.record({ x, y, z: between(0, 5), u: between(-15, 15), v: between(-15, 15), w: between(-9, 9), motion }),
        (state) => {
          const ball = { ...state, cycle: 98, sigma: 0.01, speedSigma: 0.1 };
          const value = codec.encode({ speaker: 11, cycle: 100, ball, players: [] });
          const heard = codec.decode(value, 100).ball!;
          expect(Number(value)).toBeLessThan(codec.emptySize * codec.ballSize(ball, 100));
          expect(codec.emptySize * codec.ballSize(ball, 100)).toBeLessThan(Number(seal.room));
          expect([heard.cycle, heard.motion]).toEqual([98, ball.motion]);
          expect(Math.hypot(heard.x - ball.x, heard.y - ball.y)).toBeLessThan(3 * heard.sigma);
          expect(Math.hypot(heard.u - ball.u, heard.v - ball.v)).toBeLessThan(3 * heard.speedSigma);
        },
      ),
    );
  });
});

it("names a player with any number, and keeps the age of an old sighting", () => {
  const codec = new Codec(Field.from().dimensions);
  holds(
    fc.property(
      fc.nat(99),
      fc.boolean(),
      fc.integer({ min: 69, max: 98 }),
      fc.boolean(),
      (unum, teammate, cycle, fallen) => {
        const player = { unum, teammate, cycle, fallen, x: 0, y: 0, u: 0, v: 0, sigma: 0.01 };
        const message = codec.decode(codec.encode({ speaker: 1, cycle: 100, players: [player], fields: 77n }), 100);
        expect(message).toMatchObject({ players: [{ ...player, sigma: expect.any(Number) }], fields: 77n });
      },
    ),
  );
});

describe("a foreign message", () => {
  const TRIES = 20_000;
  const { capacity } = DIALECTS.mujoco.speech;
  function passes(seal: Seal, forge: (k: number) => bigint) {
    let count = 0;
    for (let k = 0; k < TRIES; k++) if (seal.open(forge(k), k + 2)) count++;
    return count;
  }
  const random = new SeededRandom(7);
  const half = () => BigInt(Math.floor(random.within(2 ** 19) + 2 ** 19));

  // The real tag passes too few to count, so the law is checked on a short one.
  it.each([
    ["random bytes", () => () => [0, 0, 0, 0].reduce((value) => (value << 20n) + half(), 0n)],
    [
      "another team's",
      (bits?: number, theirs = new Seal(capacity, "theirs", bits)) =>
        (k: number) =>
          theirs.close(5n, k),
    ],
    [
      "the own, played back",
      (bits?: number, ours = new Seal(capacity, "ours", bits)) =>
        (k: number) =>
          ours.close(5n, k - 48),
    ],
  ])("passes once in 2 to the bits of the tag: %s", (_, forger) => {
    const expected = TRIES / 2 ** 6;
    expect(Math.abs(passes(new Seal(capacity, "ours", 6), forger(6)) - expected)).toBeLessThan(4 * Math.sqrt(expected));
    expect(passes(new Seal(capacity, "ours"), forger())).toBe(0);
  });
});

it("gives any set of numbers the channel without a collision, a late joiner too", () => {
  const numbers = fc.shuffledSubarray([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], { minLength: 2 });
  holds(
    fc.property(numbers, fc.constantFrom(1, 2), fc.integer({ min: 1, max: 200 }), (unums, slotCycles, joins) => {
      const team = unums.map((unum, k) => ({
        unum,
        from: k === 0 ? joins : 0,
        turns: 0,
        schedule: new Schedule(unum, slotCycles, k === 0 ? joins : 0),
      }));
      for (let now = 0; now < 800; now++) {
        const speakers = team.filter(({ from, schedule }) => now >= from && schedule.takeTurn(now));
        // As on SimSpark, the one who joined first is heard.
        const heard = speakers.at(-1);
        for (const { from, schedule } of team) if (heard && now >= from) schedule.hear(heard.unum, now);
        if (now < 360 || !heard) continue;
        expect(speakers.length).toBe(1);
        heard.turns++;
      }
      const fairShare = 440 / Math.max(slotCycles * team.length, 4);
      expect(Math.min(...team.map(({ turns }) => turns))).toBeGreaterThan(0.6 * fairShare);
    }),
    40,
  );
});

describe("fields", () => {
  const declared = { role: ["keeper", "striker"], isReady: "boolean", seconds: { min: 0, max: 5, step: 0.1 } } as const;

  it("are rounded, kept in range and cleared", () => {
    const fields = new Fields(declared);
    const after = (name: string, value: unknown) => (fields.set(name, value), fields.decode(fields.encoded!));
    expect(after("isReady", false)).toEqual({ isReady: false });
    expect(after("seconds", 0.31)).toEqual({ isReady: false, seconds: 0.3 });
    expect(after("seconds", Infinity)).toEqual({ isReady: false, seconds: 5 });
    expect(after("isReady", undefined)).toEqual({ seconds: 5 });
  });

  it.each([
    ["mood", 1, /"mood" is not declared/],
    ["role", "coach", /one of "keeper", "striker", not "coach"/],
    ["seconds", NaN, /takes a number, not NaN/],
  ])("refuse %s = %s", (name, value, message) => {
    expect(() => new Fields(declared).set(name, value)).toThrow(message);
  });

  it.each([
    [{ fields: { a: { min: 0, max: 1e12 } } }, /take 40 bits/],
    [{ fields: { a: { min: 1, max: 0 } } }, /min below its max/],
    [{ fields: { a: "string" } }, /radio.fields.a: must be "boolean"/],
    [{ secret: "" }, /radio.secret/],
    [{ secret: undefined }, /radio.secret is undefined/],
  ])("refuse the option %j", async (radio, message) => {
    await expect(offlinePlayer({ teamName: "Blue", unum: 1, radio: radio as never })).rejects.toThrow(message);
  });
});

it("world.observe refuses any damaged part of an observation like the radio's", () => {
  const sound = {
    kind: "player",
    source: "radio",
    time: 0,
    teammate: true,
    unum: 3,
    position: [1, 2, 0.5],
    positionSigma: 0.1,
    velocity: [0, 0],
    velocitySigma: 0.2,
    heading: 5,
    headingSigma: 6,
  };
  const world = new WorldModel({ teamName: "Blue" });
  expect(world.observe(sound as never)).toBe(true);
  for (const key of [...Object.keys(sound), "extra"]) {
    for (const junk of [NaN, Infinity, null, "", [1], [1, NaN], [1, 2, 3, 4], [1e9, 0]]) {
      expect(() => world.observe({ ...sound, [key]: junk } as never), `${key}: ${junk}`).toThrow(/Invalid observation/);
    }
  }
});
