import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Parser, readRecording } from "../../src/index.js";
import { messagesOf, RECORDINGS } from "../support/files.js";

const logs = ["match", "drill"].flatMap((folder) =>
  readdirSync(join(RECORDINGS, folder))
    .filter((name) => /-type\d\.msgs\.gz$/.test(name))
    .map((name) => `${folder}/${name}`),
);

/** Counts and a sum of all seen values, from the text alone. */
function countByPattern(messages: string[]) {
  const text = messages.join("\n");
  const nanLines = text.match(/\(L (?:\(pol [^)]*\) ?){2}\)/g)?.filter((line) => line.includes("nan")) ?? [];
  const usable = nanLines.reduce((rest, line) => rest.replace(line, ""), text);
  const count = (pattern: RegExp) => usable.match(pattern)?.length ?? 0;
  let hundredths = 0;
  for (const [, ...values] of usable.matchAll(/\(pol (\S+) (\S+) ([^)]+)\)/g)) {
    for (const value of values) hundredths += Number(value.replace(".", ""));
  }
  return {
    messages: messages.length,
    sees: count(/\(See /g),
    lines: count(/\(L /g),
    landmarks: count(/\([FG][12][LR] /g),
    players: count(/\(P /g),
    balls: count(/\(B /g),
    joints: count(/\(HJ /g),
    forces: count(/\(FRP /g),
    heard: count(/\(hear /g),
    hundredths,
    issues: nanLines.map(() => "invalid See/L with nan"),
  };
}

describe("the reference recordings", () => {
  it("hold eight agent logs", () => expect(logs).toHaveLength(8));

  it.each(logs)("%s parses whole, but for its nan lines", async (log) => {
    const path = join(RECORDINGS, log);
    const parser = new Parser();
    const found = countByPattern([]);
    for await (const message of readRecording(path)) {
      const data = parser.parse(message);
      found.messages++;
      found.sees += Number(data.hasVision);
      found.lines += data.lines.length;
      found.landmarks += data.fixedObjects.size;
      found.players += data.players.length;
      found.balls += Number(data.ball !== undefined);
      found.joints += Object.keys(data.joints).length;
      found.forces += Object.keys(data.forces).length;
      found.heard += data.heard.length;
      const points = [
        ...(data.ball ? [data.ball] : []),
        ...data.fixedObjects.values(),
        ...data.players.flatMap(({ bodyParts }) => Object.values(bodyParts)),
        ...data.lines.flatMap((line) => [line.position1, line.position2]),
      ];
      for (const { r, phi, theta } of points) found.hundredths += Math.round(100 * (r + phi + theta));
      for (const { kind, item, message } of data.issues) {
        found.issues.push(`${kind} ${item} ${message.includes("nan") ? "with nan" : message}`);
      }
    }
    expect(found).toEqual(countByPattern(messagesOf(path)));
  });
});
