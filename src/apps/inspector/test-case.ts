// "Copy as test". Foreign text enters the source only through `literal`, and never a title or a comment.
import { printable } from "../../core/errors/printable.js";
import { type Triple, Vector3D } from "../../core/geometry/vector.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import { Parser } from "../../perception/parser.js";
import { Field } from "../../servers/field.js";
import { DEFAULT_SERVER } from "../../core/soccer/server.js";
import { WorldModel, type WorldModelOptions } from "../../world/world-model.js";
import type { History } from "./history.js";
import type { FrameContent } from "./kept-frame.js";
import { unpackTruth } from "./packing.js";

/** How many `See`s back the test may start, shortest first, and how many messages that may be. */
export const LEAD_IN = { views: [1, 4, 16], messages: 50 };
/** The tightest tolerances, in metres and degrees. They leave room for a change of the estimator. */
const TOLERANCE = { metres: 0.05, degrees: 1 };

/** The source of a vitest file that checks one kept frame and passes today. */
export function testCaseOf(history: History, index: number): string {
  const frame = history.at(index)!;
  const { teamName, robotType, side, unum, field } = history.agent;
  const isStandard = literal(field.dimensions) === literal(Field.from(undefined, field.server).dimensions);
  const server = field.server === DEFAULT_SERVER ? undefined : field.server;
  const sentPose = history.agent.sentPose === false ? false : undefined;
  const options = {
    server,
    teamName,
    robotType,
    side,
    unum,
    field: isStandard ? undefined : field.dimensions,
    sentPose,
  };
  const { messages, percepts, world } = leadIn(history, index, options);
  const data = percepts.at(-1)!;
  const seenAt = percepts.findLastIndex(({ hasVision }) => hasVision);
  const checks = [
    [`const data = percepts.at(-1)!;`, ...messageChecks(data)],
    seenAt < 0
      ? []
      : [`const seen = percepts[${seenAt}]!; // the latest message with a See`, ...sightChecks(percepts[seenAt]!)],
    [
      "// This world model knows only the messages above, so it can be less sure than the one in the inspector.",
      `const world = new WorldModel(${literal(options)});`,
      "for (const percept of percepts) world.update(percept);",
      ...worldChecks(world, frame.content),
    ],
  ].filter((group) => group.length > 0);
  const body = checks.map((group) => group.map((line) => `  ${line}\n`).join("")).join("\n");
  const hasPoints = seenAt >= 0 && (percepts[seenAt]!.ball || percepts[seenAt]!.fixedObjects.size > 0);
  const moment = frame.time === undefined ? `message ${index + 1}` : `the frame at ${frame.time.toFixed(2)} s`;
  return `import { Parser, ${hasPoints ? "Vector3D, " : ""}WorldModel } from "pitchsight";
import "pitchsight/testing/vitest";
import { expect, test } from "vitest";

test("perceives ${moment}", () => {
  const parser = new Parser(${server ? literal({ server }) : ""});
  const percepts = messages.map((message) => parser.parse(message));

${body}});

// The frame's own message is the last.
const messages = [
${messages.map((message) => `  ${literal(message)},\n`).join("")}];
`;
}

interface Replay {
  messages: string[];
  percepts: ParsedData[];
  world: WorldModel;
}

/** The shortest run of messages after which a new world model is localized, or lost, as the frame's own was. */
function leadIn(history: History, index: number, options: WorldModelOptions): Replay {
  const parser = new Parser({ server: options.server });
  const views = history.seeingFrames(index, LEAD_IN.messages);
  let shortest: Replay | undefined;
  for (const start of new Set(LEAD_IN.views.map((count) => views[count - 1] ?? views.at(-1) ?? index))) {
    const messages = Array.from({ length: index - start + 1 }, (_, k) =>
      history.at(start + k)!.content.message.toString(),
    );
    const percepts = messages.map((message) => parser.parse(message));
    const world = percepts.reduce((model, percept) => model.update(percept), new WorldModel(options));
    if (world.lostReason === history.at(index)!.content.lost) return { messages, percepts, world };
    shortest ??= { messages, percepts, world };
  }
  return shortest!;
}

function messageChecks({ time, issues, heard }: ParsedData): string[] {
  const said = heard.map(({ team, message }) => ({ team, message }));
  const bytes = heard.flatMap((sound) => (sound.bytes ? [[...sound.bytes]] : []));
  return [
    time === undefined ? "expect(data.time).toBeUndefined();" : `expect(data.time).toBeCloseTo(${time});`,
    `expect(data.issues.map(({ item }) => item)).toEqual(${literal(issues.map(({ item }) => item))});`,
    bytes.length > 0
      ? `expect(data.heard.map(({ bytes }) => [...bytes!])).toEqual(${literal(bytes)});`
      : `expect(data.heard.map(({ team, message }) => ({ team, message }))).toEqual(${literal(said)});`,
  ];
}

function sightChecks({ ball, ballCandidates, fixedObjects, anonymousLandmarks, players, lines }: ParsedData): string[] {
  const sees = (name: string, { r, phi, theta }: Vector3D): string =>
    `expect(seen).toSee(${literal(name)}, Vector3D.spherical(${r}, ${phi}, ${theta}), 0.001);`;
  const flags = lines.map((line) => [line.endFlag1, line.endFlag2, line.isRealEnd1, line.isRealEnd2]);
  const robots = players.map(({ team, unum }) => `${team} ${unum}`);
  const kinds = anonymousLandmarks.map(({ kind }) => kind);
  const flagChecks = [
    "expect(seen.lines.map((line) => [line.endFlag1, line.endFlag2, line.isRealEnd1, line.isRealEnd2])).toEqual([",
    ...flags.map((row) => `  ${literal(row)},`),
    "]);",
  ];
  return [
    ball ? sees("ball", ball) : `expect(seen).not.toSee("ball");`,
    ...(ballCandidates.length > 1 ? [`expect(seen.ballCandidates).toHaveLength(${ballCandidates.length});`] : []),
    ...[...fixedObjects].map(([name, at]) => sees(name, at)),
    ...(kinds.length > 0
      ? [`expect(seen.anonymousLandmarks.map(({ kind }) => kind)).toEqual(${literal(kinds)});`]
      : []),
    `expect(seen.players.map(({ team, unum }) => team + " " + unum)).toEqual(${literal(robots)});`,
    ...(lines.length > 0 ? flagChecks : ["expect(seen.lines).toEqual([]);"]),
  ];
}

function worldChecks({ self, ball, lostReason }: WorldModel, frame: FrameContent): string[] {
  if (!self) return [`expect(world.lostReason).toBe(${literal(lostReason)});`];
  const truth = frame.truth && unpackTruth(frame.truth);
  const origin = (isTrue: boolean): string => (isTrue ? "// the truth" : "// the estimate when this was copied");
  const near = (subject: string, estimate: Vector3D, real: Triple | undefined): string => {
    const expected = Vector3D.from(real ?? estimate);
    const slack = Math.max(TOLERANCE.metres, Math.ceil(150 * expected.distanceTo(estimate)) / 100);
    return `expect(${subject}).toBeNearPosition([${expected.toString().slice(1, -1)}], ${slack}); ${origin(!!real)}`;
  };
  const heading = `${self.torso.heading.toFixed(1)}, ${TOLERANCE.degrees}`;
  return [
    near("world.self?.head", self.head.position, truth?.head),
    `expect(world.self?.torso.heading).toBeNearAngle(${heading}); ${origin(false)}`,
    `expect(world.self?.posture).toBe(${literal(self.posture)});`,
    ball ? near("world.ball", ball.position, truth?.ball) : "expect(world.ball).toBeUndefined();",
  ];
}

/** A value as source code that is also safe in a terminal and inside a `<script>`. */
function literal(value: unknown): string {
  const json = JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ", ");
  return printable(json).replaceAll("<", "\\u003c");
}
