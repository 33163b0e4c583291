import { describe, expect, it } from "vitest";
import { parsedDataFromJSON, Parser, type SArray } from "../../src/index.js";
import { coded } from "../support/thrown.js";

const Sonar = (list: SArray) => list.find("range")!.number(1);

describe("a perceptor of the user's", () => {
  it("fills data.custom, for its own message only", () => {
    const parser = new Parser({ perceptors: { Sonar } });
    const data = parser.parse("(time (now 1))(Sonar (range 0.42))");
    expect([data.custom, data.issues, parser.parse("(time (now 2))").custom]).toEqual([{ Sonar: 0.42 }, [], {}]);
    expect(parsedDataFromJSON(JSON.parse(JSON.stringify(data))).custom).toEqual({ Sonar: 0.42 });
  });

  it("runs beside the built-in reader of its tag", () => {
    const data = new Parser({ perceptors: { time: (list) => list.length } }).parse("(time (now 1))");
    expect([data.time, data.custom.time]).toEqual([1, 1]);
  });

  it("gives an issue if it throws or is cut off, and the rest is read", () => {
    const parser = new Parser({ perceptors: { Sonar } });
    const data = parser.parse("(Sonar (depth 1))(time (now 1))");
    expect([data.time, data.custom]).toEqual([1, {}]);
    expect(data.issues).toEqual([
      { kind: "invalid", item: "Sonar", message: expect.stringContaining("perceptor throw") },
    ]);
    expect(parser.parse("(Sonar (range 0.4").custom).toEqual({});
  });

  it("must be a function", () => {
    expect(() => new Parser({ perceptors: { Sonar: 3 as never } })).toThrow(
      coded("INVALID_OPTIONS", "perceptors.Sonar"),
    );
  });
});
