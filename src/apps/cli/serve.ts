import { Command, Option } from "commander";
import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { startPracticeServer, startReplayServer } from "../../testing/index.js";
import { listenPortSchema, LOOPBACK } from "../../core/wire/listen.js";
import { DIALECTS } from "../../servers/index.js";
import type { ServerName } from "../../core/soccer/server.js";
import { Field } from "../../servers/field.js";
import { SIMULATED_DIALECTS } from "../../servers/simulations.js";
import { type ServeSettings, serveSimulator } from "../../simulation/serve.js";
import { numberFlag } from "./flags.js";
import { warn } from "./output.js";

interface Flags {
  server: ServerName;
  port?: number;
  sync?: boolean;
  monitorPort?: number;
  seed: number;
  noise?: boolean;
  visionPeriod?: number;
  replay?: string;
  speed?: number;
}

const HALF_SECONDS = 300;
const portFlag = numberFlag(listenPortSchema);
const gameFlag = (flags: string, description: string): Option => new Option(flags, description).conflicts("replay");

export const command = new Command("serve")
  .description("run the practice server or the embedded MuJoCo engine, or replay a recording, on loopback")
  .addOption(gameFlag("--server <name>", "the server to play").choices(Object.keys(DIALECTS)).default("simspark"))
  .option("--port <n>", "0 takes a free one (default: the one that the real server uses)", portFlag)
  .option("--sync", "wait for each agent's answer instead of running in real time")
  .addOption(gameFlag("--monitor-port <n>", "the same for monitors").argParser(portFlag))
  .addOption(gameFlag("--seed <n>", "the seed of the noise").argParser(numberFlag(z.int())).default(0))
  .addOption(gameFlag("--noise", "noisy vision (the default for simspark)"))
  .addOption(new Option("--no-noise", "exact vision and beams").conflicts(["replay", "seed"]))
  .addOption(
    gameFlag("--vision-period <n>", "for simspark: cycles between two See (default: 3)").argParser(
      numberFlag(z.int().min(1)),
    ),
  )
  .option("--replay <file>", "serve this recording or monitor log instead")
  .option("--speed <factor>", "replay this many times faster than real time", numberFlag(z.number().positive()))
  .action((flags: Flags) => {
    const mode = flags.sync ? "sync" : "real-time";
    if (flags.replay !== undefined) return replay(flags.replay, flags, mode);
    if (flags.speed !== undefined) {
      throw new PitchsightError("INVALID_OPTIONS", "--speed needs --replay. To practise at full speed, use --sync.");
    }
    const dialect = DIALECTS[flags.server];
    const { port = dialect.agentPort, monitorPort = dialect.monitorPort } = flags;
    return (flags.server === "simspark" ? practise : embed)(flags, { port, monitorPort, mode });
  });

type Address = Pick<ServeSettings, "port" | "monitorPort" | "mode">;

function announce(title: string, { port, monitorPort, mode }: Address): void {
  const ports = `agents on ${LOOPBACK}:${port}, monitors on ${LOOPBACK}:${monitorPort}`;
  console.log(`${title} in ${mode} mode: ${ports}. Stop with Ctrl-C.`);
}

async function embed({ server, seed, noise, visionPeriod }: Flags, address: Address): Promise<void> {
  if (visionPeriod !== undefined) throw new PitchsightError("INVALID_OPTIONS", "--vision-period is for simspark only.");
  const engines = await SIMULATED_DIALECTS[server].loadEngines();
  const field = Field.from(undefined, server);
  const simulator = await engines.embed({ seed, noise, field, halfSeconds: HALF_SECONDS });
  const served = await serveSimulator(simulator, { ...address, onRefusal: warn });
  announce("Embedded engine", { ...address, ...served });
  const failure = await served.ended;
  if (failure) throw failure;
}

async function practise({ seed, noise = true, visionPeriod }: Flags, address: Address): Promise<void> {
  const server = await startPracticeServer({ ...address, noise: noise && { seed }, visionPeriod });
  announce("Practice server", { ...address, ...server });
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
