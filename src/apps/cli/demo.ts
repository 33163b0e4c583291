import { Command } from "commander";
import type { Cycle } from "../../agent/cycle.js";
import { Agent } from "../../agent/connect/agent.js";
import { readLogInfo } from "../../recording/read-recording.js";
import { startReplayServer } from "../../testing/replay-server/replay-server.js";
import { BUNDLED_MATCH } from "./bundled.js";

/** Twice real time fits a kick and a fall into a few seconds. */
const SPEED = 2;
const MATCH_SECONDS = 12;
const SECONDS_PER_ROW = 0.5;
const HEADING =
  "   time | lines flags robots  ball seen at   | my position     heading  posture     | ball position    m/s";

export const command = new Command("demo").description("an agent perceives a real match over TCP").action(async () => {
  const { teamName, robotType } = (await readLogInfo(BUNDLED_MATCH)).header!;
  const server = await startReplayServer({ file: BUNDLED_MATCH, speed: SPEED });
  try {
    const agent = await Agent.connect({ teamName, robotType, port: server.port });
    console.log(
      `${teamName} ${agent.unum} plays ${agent.side} in a recorded 11 v 11 match, replayed on 127.0.0.1:${server.port}.`,
    );
    console.log(
      `Left: what its camera reports. Right: its estimates, in metres and degrees in the team frame.\n\n${HEADING}`,
    );
    await watch(agent);
    console.log('\nNext: "pitchsight inspect" shows this match in a browser, and examples/ has agents to start from.');
  } finally {
    await server.close();
  }
});

function watch(agent: Agent): Promise<void> {
  let start: number | undefined;
  let nextRow = 0;
  return agent.run(async (cycle) => {
    const elapsed = cycle.data.time! - (start ??= cycle.data.time!);
    if (elapsed > MATCH_SECONDS) return agent.close();
    if (!cycle.data.hasVision || elapsed < nextRow) return;
    nextRow += SECONDS_PER_ROW;
    console.log(describe(cycle));
  });
}

function describe({ data, world: { self, ball, lostReason } }: Cycle): string {
  const fixed = (value: number, decimals: number, width: number): string => value.toFixed(decimals).padStart(width);
  const counts = `${fixed(data.lines.length, 0, 5)} ${fixed(data.fixedObjects.size, 0, 5)} ${fixed(data.players.length, 0, 6)}`;
  const seen = data.ball ? `${fixed(data.ball.r, 2, 5)} m ${fixed(data.ball.phi, 1, 5)}°` : "out of view";
  const pose = self
    ? `${fixed(self.torso.position.x, 3, 7)} ${fixed(self.torso.position.y, 3, 7)} ${fixed(self.torso.heading, 1, 6)}°  ${self.posture}`
    : `unknown: ${lostReason}`;
  const tracked = ball
    ? `${fixed(ball.position.x, 2, 6)} ${fixed(ball.position.y, 2, 6)} ${fixed(ball.velocity.r, 2, 6)} ${ball.motion}`
    : "unknown";
  return `${fixed(data.time!, 2, 7)} | ${counts}  ${seen.padEnd(14)} | ${pose.padEnd(36)} | ${tracked}`;
}
