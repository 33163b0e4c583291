import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { messageOf, PitchsightError } from "../../src/core/errors/pitchsight-error.js";
import { printable, quote } from "../../src/core/errors/printable.js";
import { validate } from "../../src/core/errors/validate.js";
import { holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

describe("PitchsightError", () => {
  it("is an Error with a code and a cause", () => {
    const error = new PitchsightError("ABORTED", "Stopped.", { cause: 7 });
    expect(error).toBeInstanceOf(Error);
    expect([error.code, error.cause, String(error)]).toEqual(["ABORTED", 7, "PitchsightError: Stopped."]);
  });

  it("gives a message for anything that was thrown", () => {
    expect([new Error("a"), "b", undefined].map(messageOf)).toEqual(["a", "b", "undefined"]);
  });
});

describe("printable", () => {
  it("escapes what a terminal would obey and keeps the rest", () => {
    expect(printable("\u001b[2J\n\u009b\u202eZürich ⚽")).toBe("\\u001b[2J\\u000a\\u009b\\u202eZürich ⚽");
  });

  it("keeps the value of a line of JSON", () => {
    const text = fc.string({ unit: fc.constantFrom(...'a\\"\n\u007f\u0085\u2028\u2066') });
    holds(fc.property(text, (value) => JSON.parse(printable(JSON.stringify(value))) === value));
  });

  it("quotes at most 60 characters", () => {
    expect(quote("a\tb")).toBe('"a\\u0009b"');
    expect(quote("x".repeat(1000))).toBe(`"${"x".repeat(60)}..."`);
  });
});

describe("validate", () => {
  const schema = z.strictObject({ port: z.int().default(1), field: z.object({ width: z.number() }).optional() });

  it("fills in defaults", () => expect(validate(schema, {}, "options")).toEqual({ port: 1 }));

  it("names the subject and each wrong field", () => {
    const check = () => validate(schema, { port: "1", field: { width: NaN } }, "options");
    expect(check).toThrow(coded("INVALID_OPTIONS"));
    expect(check).toThrow(/^Invalid options\. port: .*; field\.width: /);
  });

  it("keeps a foreign key printable", () => {
    expect(() => validate(schema, { "\u001b": 1 }, "data", "INVALID_DATA")).toThrow(coded("INVALID_DATA", "\\u001b"));
  });
});
