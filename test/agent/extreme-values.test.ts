// Every number of a real percept is made extreme in turn, for an agent that looks around and has the radio on.
import { expect, it, onTestFinished } from "vitest";
import { Agent, Parser } from "../../src/index.js";
import { LARGEST } from "../../src/perception/values.js";
import { BUNDLED_MATCH, fixture, messagesOf } from "../support/files.js";
import { framed, startTcpServer, unframed } from "../support/mock-server.js";

const NUMBER = /(?<=[ (])(?<!team )-?[\d.]+(?=[ )])/g;
const SERVERS = [
  ["simspark", ["(GS (unum 6) (team left))", ...messagesOf(BUNDLED_MATCH).slice(0, 60)]],
  ["mujoco", messagesOf(fixture("mujoco/percepts.msgs"))],
] as const;

const richest = (messages: readonly string[]) => messages.reduce((a, b) => (b.length > a.length ? b : a));

/** The message once for each kind of number in it, with that one replaced. */
function variantsOf(message: string, value: number) {
  const kindOf = (index: number) =>
    message
      .slice(Math.max(0, index - 30), index)
      .replace(/-?[\d.]+/g, "")
      .slice(-14);
  const places = new Map([...message.matchAll(NUMBER)].map((match) => [kindOf(match.index), match]));
  const first = /(?<=hj1\) ?\(ax )-?[\d.]+/.exec(message)!;
  return [first, ...places.values()].map(
    ({ 0: text, index }) => message.slice(0, index) + value + message.slice(index + text.length),
  );
}

it.each(SERVERS)("%s: a number past every bound is an issue, and reaches no value", (server, messages) => {
  const parser = new Parser({ server });
  for (const variant of [-1e12, 1e12].flatMap((value) => variantsOf(richest(messages), value))) {
    const { issues, ...values } = parser.parse(variant);
    expect(issues, /.{30}10{12}/.exec(variant)?.[0]).not.toEqual([]);
    expect(JSON.stringify(values)).not.toMatch(/[:,[]-?\d{10}/);
  }
});

it.each(SERVERS)("%s: play goes on after numbers at and past the bounds", async (server, messages) => {
  const sizes = [...Object.values(LARGEST), 1e308];
  const variants = sizes.flatMap((size) => [size, -size]).flatMap((value) => variantsOf(richest(messages), value));
  const script = [...messages, ...variants.flatMap((variant) => [variant, richest(messages)])];
  let sent = 0;
  const { port } = await startTcpServer((socket) => {
    let pending: Buffer = Buffer.alloc(0);
    socket.on("data", (chunk: Buffer) => {
      const { frames, rest } = unframed(Buffer.concat([pending, chunk]));
      pending = rest;
      if (frames.length > 0) socket.write(framed(script[Math.min(sent++, script.length - 1)]!));
    });
  });
  const agent = await Agent.connect({ server, teamName: "Alpha", port, radio: { secret: "the team's own secret" } });
  onTestFinished(() => agent.close());
  await agent.run(() => (sent > script.length ? agent.close() : agent.lookAround()));
  expect(sent).toBeGreaterThan(script.length);
});
