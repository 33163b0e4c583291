import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeBase64 } from "../../src/core/wire/base64.js";

test("reads base64 as Node does, and refuses all other text", () => {
  const text = fc.string({ unit: fc.constantFrom(..."AZaz09+/gQw=-é"), maxLength: 12 });
  const agrees = fc.property(text, (given) => {
    const expected = /^[A-Za-z\d+/]+={0,2}$/.test(given) ? new Uint8Array(Buffer.from(given, "base64")) : undefined;
    expect(decodeBase64(Buffer.from(`(${given})`), 1, Buffer.byteLength(given))).toEqual(expected);
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});
