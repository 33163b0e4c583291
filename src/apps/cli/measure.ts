import { randomInt } from "node:crypto";
import { Command, Option } from "commander";
import { z } from "zod";
import type { RobotType } from "../../core/soccer/robot.js";
import { Pool } from "../../core/workers/pool.js";
import { forkWorker } from "../../core/workers/process.js";
import { fastestEngine } from "../../training/session.js";
import { ALL_ROWS, type RowJob, ROWS } from "../../training/trials/table.js";
import type { WorkerSetup } from "../../training/worker.js";
import { robotTypeFlag } from "./agent-flags.js";
import { numberFlag } from "./flags.js";
import { readMotion, type TrainingFlags, withTrainingFlags } from "./training-flags.js";

interface Flags extends TrainingFlags {
  robot?: RobotType[];
  only?: (keyof typeof ROWS)[];
  share: number;
  seed?: number;
}

const TUNED_ROBOTS: RobotType[] = [0, 1, 2, 3, 4, "T1"];

export const command = withTrainingFlags(
  new Command("measure")
    .description("measure walking, getting up and kicking, by the arena's truth")
    .option(
      "--robot <types...>",
      `0 to 4 for a Nao, T1 or K1 (default: ${TUNED_ROBOTS.join(" ")})`,
      (text: string, earlier: RobotType[] = []) => [...earlier, robotTypeFlag(text)],
    )
    .addOption(new Option("--only <skills...>", "measure only these").choices(Object.keys(ROWS)))
    .option("--share <factor>", "scales the number of trials", numberFlag(z.number().positive().max(2)), 1)
    .option("--seed <n>", "decides the trials (default: a fresh one)", numberFlag(z.int())),
).action(async (flags: Flags) => {
  const { robot: robots = TUNED_ROBOTS, only, share, seed = randomInt(1e6), trustedNetwork, serverCommand } = flags;
  const motion = await readMotion(flags.motion);
  const rows = only?.flatMap((skill) => ROWS[skill]) ?? ALL_ROWS;
  const lines = [["Robot", ...rows.map(({ title }) => title)], Array<string>(rows.length + 1).fill("---")];
  console.error(`Seed ${seed}.`);

  for (const robot of robots) {
    const name = typeof robot === "number" ? `Nao ${robot}` : robot;
    const { engine = fastestEngine(robot, serverCommand) } = flags;
    const setup: WorkerSetup = {
      robotType: robot,
      options: { engine, trustedNetwork, command: serverCommand, monitor: false },
    };
    const pool = new Pool(() => forkWorker<RowJob, string>("training/worker", setup), flags.servers);
    const results = pool.run(
      rows.map((row) => ({ row: ALL_ROWS.indexOf(row), motion, seed, share })),
      (result, { row }) => console.error(`${name}, ${ALL_ROWS[row]!.title}: ${result}`),
    );
    lines.push([name, ...(await results.finally(() => pool.close()))]);
  }
  for (const cells of lines) console.log(`| ${cells.join(" | ")} |`);
});
