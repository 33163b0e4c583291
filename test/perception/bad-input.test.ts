import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type ParsedData, parsedDataFromJSON, Parser } from "../../src/index.js";
import { BUNDLED_MATCH, messagesOf } from "../support/files.js";
import { holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

const parser = new Parser();
const real = messagesOf(BUNDLED_MATCH);
const realMessage = fc.nat(real.length - 1).map((k) => real[k]!);
const withoutIssues = (data: ParsedData) => ({ ...data, issues: [] });
const issuesOf = (data: ParsedData) => data.issues.map(({ kind, item }) => `${kind} ${item}`);
const throughJson = (data: ParsedData) => parsedDataFromJSON(JSON.parse(JSON.stringify(data)));

/** Each value by its path, with seen players and lines by their place. */
function leavesOf(value: unknown, path = "", leaves = new Map<string, unknown>()) {
  if (typeof value !== "object" || value === null) return value === undefined ? leaves : leaves.set(path, value);
  for (const [key, inner] of value instanceof Map ? value : Object.entries(value)) {
    if (key !== "issues") leavesOf(inner, `${path}/${key}`, leaves);
  }
  return leaves;
}

it("shows the no-break space that spoils a pasted message", () => {
  expect(parser.parse("(See (B (pol\u00a01 2 3)))").issues[0]!.message).toContain("pol\\u00a01 2 3");
});

it("names a second See, and keeps that one", () => {
  const data = throughJson(parser.parse("(See (B (pol 1 0 0)))(See (B (pol 2 0 0)))"));
  expect([data.ball?.r, issuesOf(data)]).toEqual([2, ["repeated See"]]);
});

describe("a bad number", () => {
  // The item stands in square brackets, and # is the number.
  it.each([
    ["time", "[(time (now #))]"],
    ["GS/t", "(GS [(t #)] (pm PlayOn))"],
    ["GS/sl", "(GS [(sl #)] (sr 2))"],
    ["GS/unum", "(GS [(unum #)] (team left))"],
    ["HJ/hj1", "[(HJ (n hj1) (ax #))]"],
    ["UJ/u", "[(UJ (n u) (ax1 1) (ax2 #))]"],
    ["GYR/torso", "[(GYR (n torso) (rt 1 # 3))]"],
    ["ACC/torso", "[(ACC (n torso) (a # 2 3))]"],
    ["FRP/lf", "[(FRP (n lf) (c 1 2 3) (f 1 2 #))]"],
    ["TCH/b", "[(TCH (n b) (val #))]"],
    ["TCH", "[(TCH n b val #)]"],
    ["AgentState/temp", "(AgentState [(temp #)] (battery 9))"],
    ["AgentState/pan_tilt", "(AgentState [(pan_tilt 1 #)] (battery 9))"],
    ["hear", "[(hear Blue 1.00 # hi)](hear Red 1.00 2.00 ho)"],
    ["See/B", "(See [(B (pol # 1 2))] (F1L (pol 1 2 3)))"],
    ["See/G1R", "(See [(G1R (pol 1 # 2))] (B (pol 1 2 3)))"],
    ["See/L", "(See [(L (pol 1 2 3) (pol 1 2 #))] (L (pol 1 2 3) (pol 4 5 6)))"],
    ["See/P", "(See [(P (team A) (id #) (head (pol 1 2 3)))] (B (pol 1 2 3)))"],
    ["See/P/head", "(See (P (team A) (id 1) [(head (pol # 2 3))] (lfoot (pol 1 2 3))))"],
    ["See/mypos", "(See [(mypos 1 2 #)] (myorien 4))"],
    ["See/myorien", "(See [(myorien #)] (ballpos 1 2 3))"],
  ])("drops only %s", (item, template) => {
    const rest = "(HJ (n hj2) (ax 5.00))";
    const expected = parser.parse(template.replace(/\[.*\]/, "") + rest);
    for (const bad of ["nan", "-nan", "inf", "-inf", "junk", "1.2x", "1,5", "1e999", "", "(1)"]) {
      const data = parser.parse(template.replace(/[[\]]/g, "").replace("#", bad) + rest);
      expect(withoutIssues(data), bad).toEqual({ ...expected });
      expect(issuesOf(data), bad).toEqual([`invalid ${item}`]);
    }
  });

  it("is quoted in its issue", () => {
    const { issues } = parser.parse("(See (L (pol nan nan nan) (pol 17.35 59.92 15.23)) (B (pol 1 2 3)))");
    expect(issues[0]?.message).toContain('"(L (pol nan nan nan) (pol 17.35 59.92 15.23))"');
    expect(parser.parse("(See (B (pol 1,5 2 3)))").issues[0]?.message).toContain('"(B (pol 1,5 2 3))"');
  });
});

describe("unknown and hostile items", () => {
  it("are named, and the rest is kept", () => {
    const data = parser.parse("(LIDAR (r 1))(See (X9 (pol 1 2 3)) (B (pol 1 2 3)))(GS (half 1) (t 2)) junk");
    expect(issuesOf(data).sort()).toEqual(["unknown GS/half", "unknown LIDAR", "unknown See/X9", "unknown message"]);
    expect([data.ball?.r, data.gameState?.time]).toEqual([1, 2]);
  });

  it("include a bare word where items belong", () => {
    const data = parser.parse("(GS t 1.00 (pm PlayOn))(See nan (B (pol 1 2 3)))(AgentState full)");
    expect(issuesOf(data)).toEqual(["unknown GS/t", "unknown See/nan", "unknown AgentState/full"]);
    expect([data.ball?.r, data.gameState?.playMode]).toEqual([1, "PlayOn"]);
  });

  it("do not reach an object's prototype", () => {
    const data = parser.parse("(FRP (n __proto__) (c 1 2 3) (f 1 2 3))(constructor 1)(hear (a) 1 2 hi)");
    expect(issuesOf(data)).toEqual(["invalid FRP/__proto__", "unknown constructor", "invalid hear"]);
    expect(Object.getPrototypeOf(data.forces)).toBe(Object.prototype);
  });

  it("give few, short, printable issues", () => {
    const { issues, time } = parser.parse(`${`(\u009b${"x".repeat(500)})`.repeat(500)}(time (now 3))`);
    expect([issues.length, issues.at(-1)?.kind, time]).toEqual([101, "overflow", 3]);
    expect(issues[0]?.message).toMatch(/^[ -~]{1,160}$/);
  });
});

describe("unbalanced text", () => {
  it("keeps what was complete before a cut, and never a shortened number", () => {
    const data = parser.parse("(time (now 1.50))(See (B (pol 1 2 3)) (F1L (pol 4 5 6.2");
    expect([data.time, data.ball?.r, data.fixedObjects.size]).toEqual([1.5, 1, 0]);
    expect(issuesOf(data)).toEqual(["unbalanced message", "unbalanced See/F1L"]);
  });

  it("gives only true values wherever a real message is cut", () => {
    holds(
      fc.property(realMessage, fc.nat(), (message, place) => {
        const whole = leavesOf(parser.parse(message));
        const start = message.slice(0, place % message.length);
        const data = parser.parse(start);
        const wrong = [...leavesOf(data)].filter(([path, value]) => path !== "/hasVision" && whole.get(path) !== value);
        expect(wrong).toEqual([]);
        expect(data.issues.length > 0).toBe(start.split("(").length !== start.split(")").length);
        const wholeJoints = start.match(/\(ax \S+\)/g)?.length ?? 0;
        expect(Object.keys(data.joints)).toHaveLength(wholeJoints);
      }),
    );
  });

  it("keeps what follows a missing or a surplus bracket", () => {
    const lacking = parser.parse("(See (B (pol 1 2 3) (F1L (pol 4 5 6)))(HJ (n hj1) (ax 7)(time (now 8))");
    const surplus = parser.parse("(See (B (pol 1 2 3)) (F1L (pol 4 5 6))))(HJ (n hj1) (ax 7)))(time (now 8))");
    for (const data of [lacking, surplus]) {
      expect([data.ball?.r, data.fixedObjects.get("F1L")?.r, data.joints.hj1, data.time]).toEqual([1, 4, 7, 8]);
      expect(issuesOf(data)).toEqual(["unbalanced message"]);
    }
  });

  it("is refused past 64 levels, and the parser still works", () => {
    expect(() => parser.parse("(".repeat(1e6))).toThrow(coded("NESTING_TOO_DEEP"));
    expect(parser.parse("(time (now 1))").time).toBe(1);
  });
});

it("gives the same result however a message is spaced", () => {
  holds(
    fc.property(realMessage, fc.constantFrom("\t", "\r\n", "\n    ", "  "), (message, gap) => {
      const clean = JSON.stringify(parser.parse(message));
      const spread = `\ufeff${message.replace(/[()]/g, " $& ").replace(/ +/g, gap)}`;
      expect(JSON.stringify(parser.parse(spread))).toBe(clean);
      expect(JSON.stringify(parser.parse(message.replace(/ \(/g, "(")))).toBe(clean);
    }),
    100,
  );
});

describe("fuzzing", () => {
  function expectSound(message: string | Uint8Array) {
    const data = parser.parse(message);
    expect([...leavesOf(data).values()].filter((v) => typeof v === "number" && !Number.isFinite(v))).toEqual([]);
    expect(JSON.parse(JSON.stringify(throughJson(data)))).toEqual(JSON.parse(JSON.stringify(data)));
    expect(JSON.stringify(new Parser().parse(message))).toBe(JSON.stringify(data));
  }

  it("survives random bytes", () => {
    holds(fc.property(fc.uint8Array({ maxLength: 400, size: "max" }), expectSound));
  });

  it("survives random trees of the protocol's words", () => {
    const tags =
      "time now GS t pm unum team hear HJ UJ n ax ax1 ax2 GYR rt FRP c f TCH val AgentState See B P L id pol";
    const tag = fc.constantFrom(...tags.split(" "), "head", "mypos", "F1L", "");
    const atom = fc.constantFrom("0", "1", "-2.5", "1e308", "nan", "self", "left", "constructor", "toJSON");
    const tree = fc.memo((depth): fc.Arbitrary<string> => {
      const item = depth > 1 ? fc.oneof(atom, tree()) : atom;
      return fc.tuple(tag, fc.array(item, { maxLength: 4 })).map(([name, items]) => `(${name} ${items.join(" ")})`);
    });
    holds(fc.property(fc.array(tree(4)), (trees) => expectSound(trees.join(""))));
  });

  it("survives damage to real messages", () => {
    const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom("", "(", ")", " ", "nan", "-", "e9", "\0", "é"));
    holds(
      fc.property(realMessage, fc.array(edit), (message, edits) => {
        for (const [place, length, text] of edits) {
          const at = place % message.length;
          message = message.slice(0, at) + text + message.slice(at + length);
        }
        expectSound(message);
      }),
    );
  });
});

describe("JSON", () => {
  it("carries every field there and back", () => {
    const data = parser.parse(
      `${real[1]}(GS (unum 2) (team left))(UJ (n constructor) (ax1 1) (ax2 2))(TCH n toJSON val 1)(hear 1 self 2.50)` +
        "(AgentState (pan_tilt 1 2) (battery 3) (temp 4))(FRP (n constructor) (c 1 2 3) (f 1 2 3))(odd)",
    );
    const truth = parser.parse("(See (mypos 1 2 3) (myorien 4) (ballpos 5 6 7) (L (pol 1 58.00 0) (pol 1 -58.01 0)))");
    for (const original of [data, truth]) {
      const restored = throughJson(original);
      expect(leavesOf(restored)).toEqual(leavesOf(original));
      expect(restored.issues).toEqual(original.issues);
      expect(restored.lines[0]!.getDistance()).toBe(original.lines[0]!.getDistance());
    }
  });

  it("names a wrong field", () => {
    const json = { ...parser.parse("").toJSON(), joints: { hj1: null } };
    expect(() => parsedDataFromJSON(json)).toThrow(coded("INVALID_DATA", "joints.hj1"));
  });
});

describe("other servers and robots", () => {
  it.each([
    ["GYR", "rt", "gyroscope"],
    ["ACC", "a", "accelerometer"],
  ] as const)("keeps the torso's %s of two, in either order", (tag, value, field) => {
    const sensors = [`(${tag} (n torso) (${value} 0 0 3))`, `(${tag} (n head) (${value} 0 0 90))`];
    for (const message of [sensors.join(""), sensors.reverse().join("")]) {
      const data = parser.parse(message);
      expect(data[field]?.z).toBe(3);
      expect(data.issues.map(({ kind }) => kind)).toEqual(["repeated"]);
    }
  });

  it("keeps a player that is seen as one point", () => {
    const data = throughJson(parser.parse("(See (P (team Green) (id 4) (pol 6 20 -1)))"));
    const { r, phi, theta } = data.players[0]!.position!;
    expect([r, phi, theta, data.issues]).toEqual([6, 20, -1, []]);
    expect(issuesOf(parser.parse("(See (P (team Green) (id 4) (pol 6 nan -1)))"))).toEqual(["invalid See/P/pol"]);
  });
});

it("refuses more items than memory should hold, whatever they are", () => {
  for (const message of [`(See ${"(L(pol 1 0 0)(pol 2 0 0))".repeat(60_000)})`, "()".repeat(500_001)]) {
    expect(() => parser.parse(message)).toThrow(coded("FRAME_TOO_LARGE"));
  }
});
