import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Parser, WorldModel } from "pitchsight";
import { expect, it, onTestFinished, vi } from "vitest";
import { FrameArchive } from "../../src/apps/inspector/frame-archive.js";
import { captureFrame, type KeptFrame } from "../../src/apps/inspector/kept-frame.js";
import { SpillStore } from "../../src/apps/inspector/spill-store.js";
import { scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { MESSAGES } from "./recordings.js";

function useTemporaryFolder(folder: string) {
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
}

it("gives back every frame, from memory, from disk or still unpacked, and leaves no file", () => {
  const folder = scratchFolder(onTestFinished);
  useTemporaryFolder(folder);
  const world = new WorldModel({ teamName: "Alpha", robotType: 3, side: "left" });
  const frames = MESSAGES.slice(0, 170).map((message) => {
    const data = new Parser().parse(message);
    return { ...captureFrame(Buffer.from(message), data, world.update(data)), samples: `[${data.time}]` };
  });
  const archive = new FrameArchive(new SpillStore(60_000));
  const kept = frames.map((frame) => archive.keep(frame));
  const contentOf = ({ time, samples, content: { message, game, estimates } }: KeptFrame) => [
    time,
    samples,
    message.toString(),
    game,
    [...estimates.numbers],
    estimates.sources,
  ];
  expect(kept.toReversed().map(contentOf)).toEqual(frames.toReversed().map(contentOf));
  expect(readdirSync(folder)).toEqual([]);
});

it("needs the disk only past its limit, and says so if that fails", () => {
  useTemporaryFolder(join(scratchFolder(onTestFinished), "none"));
  const store = new SpillStore(4);
  expect(store.put(Buffer.from("abcd"))().toString()).toBe("abcd");
  expect(() => store.put(Buffer.from("e"))).toThrow(coded("FILE_UNWRITABLE", "TMPDIR"));
});
