import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encodeFrame, FrameDecoder, MAX_MESSAGE_BYTES } from "../../src/core/wire/framing.js";
import { fixture } from "../support/files.js";
import { framed, unframed } from "../support/mock-server.js";
import { holds } from "../support/properties.js";
import { coded } from "../support/thrown.js";

/** Payloads are read only at the end, which shows that later chunks do not overwrite them. */
function decode(stream: Buffer, sizes: number[]) {
  const decoder = new FrameDecoder();
  const payloads: Uint8Array[] = [];
  for (let at = 0, k = 0; at < stream.length; k++) {
    decoder.append(Uint8Array.from(stream.subarray(at, (at += sizes[k % sizes.length]!))));
    for (let payload; (payload = decoder.next());) payloads.push(payload);
  }
  return payloads.map((payload) => Buffer.from(payload));
}

describe("encodeFrame", () => {
  it("puts the length in bytes first, big-endian", () => {
    expect([...encodeFrame("é)")]).toEqual([0, 0, 0, 3, 0xc3, 0xa9, 0x29]);
    expect([...encodeFrame(new Uint8Array(258)).subarray(0, 4)]).toEqual([0, 0, 1, 2]);
  });

  it("refuses a payload over 16 MiB", () => {
    expect(() => encodeFrame(new Uint8Array(MAX_MESSAGE_BYTES + 1))).toThrow(coded("FRAME_TOO_LARGE"));
  });
});

describe("FrameDecoder", () => {
  it("gives the same payloads wherever chunks are split or merged", () => {
    const payloads = fc.array(fc.uint8Array({ maxLength: 300, size: "max" }));
    const sizes = fc.array(fc.oneof(fc.nat(5), fc.nat(900))).map((list) => [...list, 1]);
    holds(
      fc.property(payloads, sizes, (sent, chunkSizes) => {
        const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");
        expect(decode(Buffer.concat(sent.map(framed)), chunkSizes).map(hex)).toEqual(sent.map(hex));
      }),
    );
  });

  it.each([1, 3, 1460, 1e6])("reads the real server's bytes in chunks of %i", (size) => {
    const stream = readFileSync(fixture("accepted-start.tcp"));
    const { frames } = unframed(stream);
    expect(frames.join("")).toContain("(unum 7) (team right)");
    expect(decode(stream, [size]).map(String)).toEqual(frames);
  });

  it("waits for a frame of exactly 16 MiB", () => {
    const decoder = new FrameDecoder();
    decoder.append(Uint8Array.of(1, 0, 0, 0));
    expect(decoder.next()).toBeUndefined();
    decoder.append(new Uint8Array(MAX_MESSAGE_BYTES));
    expect(decoder.next()?.length).toBe(MAX_MESSAGE_BYTES);
  });

  it.each([[[1, 0, 0, 1]], [[255, 255, 255, 255]], [[...Buffer.from("HTTP")]]])(
    "refuses the length %j from its four bytes alone",
    (prefix) => {
      const decoder = new FrameDecoder();
      decoder.append(Uint8Array.from(prefix));
      expect(() => decoder.next()).toThrow(coded("FRAME_TOO_LARGE", "16 MiB"));
    },
  );
});
