import { Command, Option } from "commander";
import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { startPracticeServer, startReplayServer } from "../../testing/index.js";
import { listenPortSchema, LOOPBACK } from "../../core/wire/listen.js";
import { DIALECTS } from "../../servers/index.js";
import { numberFlag } from "./flags.js";
import { warn } from "./output.js";

interface Flags {
  port?: number;
  sync?: boolean;
  monitorPort: number;
  seed: number;
  noise: boolean;
  visionPeriod: number;
  replay?: string;
  speed?: number;
}

const { agentPort: AGENT_PORT, monitorPort: MONITOR_PORT } = DIALECTS.simspark;
const portFlag = numberFlag(listenPortSchema);

function practiceFlag(flags: string, description: string, parse: (text: string) => number, value: number): Option {
  return new Option(flags, description).argParser(parse).default(value).conflicts("replay");
}

export const command = new Command("serve")
  .description("run the practice server, or replay a recording, on loopback")
  .option(
    "--port <n>",
    `0 takes a free one (default: ${AGENT_PORT}, or for a replay the port that its server uses)`,
    portFlag,
  )
  .option("--sync", "wait for each agent's answer instead of running in real time")
  .addOption(practiceFlag("--monitor-port <n>", "the port for monitors; 0 takes a free one", portFlag, MONITOR_PORT))
  .addOption(practiceFlag("--seed <n>", "the seed of the noise", numberFlag(z.int()), 0))
  .addOption(new Option("--no-noise", "exact vision and beams").conflicts(["replay", "seed"]))
  .addOption(practiceFlag("--vision-period <n>", "cycles between two See", numberFlag(z.int().min(1)), 3))
  .option("--replay <file>", "serve this recording or monitor log instead")
  .option("--speed <factor>", "replay this many times faster than real time", numberFlag(z.number().positive()))
  .action((flags: Flags) => {
    const mode = flags.sync ? "sync" : "real-time";
    return flags.replay === undefined ? practise(flags, mode) : replay(flags.replay, flags, mode);
  });

async function practise(flags: Flags, mode: "sync" | "real-time"): Promise<void> {
  const { port = AGENT_PORT, monitorPort, seed, noise, visionPeriod, speed } = flags;
  if (speed !== undefined) {
    throw new PitchsightError("INVALID_OPTIONS", "--speed needs --replay. To practise at full speed, use --sync.");
  }
  const server = await startPracticeServer({ port, monitorPort, mode, noise: noise && { seed }, visionPeriod });
  const ports = `agents on ${LOOPBACK}:${server.port}, monitors on ${LOOPBACK}:${server.monitorPort}`;
  console.log(`Practice server in ${mode} mode: ${ports}. Stop with Ctrl-C.`);
  console.log("Robots do not walk, fall or touch the ball, and there is no referee.");
}

async function replay(file: string, { port, speed }: Flags, mode: "sync" | "real-time"): Promise<void> {
  const server = await startReplayServer({ file, port: port ?? "standard", mode, speed, onError: warn });
  const notice = server.addedNotice;
  if (notice)
    warn(
      `The log starts after the server named the agent's side and number, so agents are told: ${notice.side} ${notice.unum}.`,
    );
  console.log(`Replaying on ${LOOPBACK}:${server.port}, for server "${server.server}". Stop with Ctrl-C.`);
}
