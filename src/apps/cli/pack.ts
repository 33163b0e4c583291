import { parse } from "node:path";
import { Command, Option } from "commander";
import { teamNameSchema } from "../../agent/commands/commands.js";
import { LEAGUE_SIZES } from "../../arena/match/team.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import { type ServerName, serverNameSchema } from "../../core/soccer/server.js";
import { unumSchema } from "../../core/soccer/side.js";
import { pack } from "../competition/pack/pack.js";
import { numberFlag } from "./flags.js";
import { interruption } from "./interrupt.js";

interface Flags {
  out: string;
  server: ServerName;
  team?: string;
  size?: number;
  node?: string;
  engine?: "embedded" | "installed";
  trustedNetwork?: boolean;
}

export const command = new Command("pack")
  .description("make the folder to hand in at a competition, with start.sh, kill.sh and a Node of its own")
  .argument("<team>", "a Team module")
  .requiredOption("--out <folder>", "a new folder")
  .addOption(new Option("--server <name>").choices(serverNameSchema.options).default("mujoco"))
  .option("--team <name>", "the name that it plays under (default: the module's)")
  .option("--size <players>", "default: 7 for mujoco, 11 for simspark", numberFlag(unumSchema))
  .option("--node <file>", "a Node for the competition's Linux (default: the running one)")
  .addOption(
    new Option("--engine <name>", "where its trial runs; a K1 needs installed").choices(["embedded", "installed"]),
  )
  .option("--trusted-network", "allow rcssserver3d, which listens on every network interface")
  .action(async (path: string, flags: Flags) => {
    const { out, server, team, size = LEAGUE_SIZES[server] } = flags;
    const teamName = validate(teamNameSchema, team ?? parse(path).name, "name for the team (--team)");
    const { files, processor } = await pack({ ...flags, path, teamName, size, signal: interruption() });
    console.log(printable(`Packed ${teamName} into ${out}: ${size} for ${server}, on Linux with ${processor}.`));
    for (const file of files) console.log(printable(`It carries ${file}`));
  });
