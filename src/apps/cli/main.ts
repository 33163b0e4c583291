#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";

const SUBCOMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ["demo", () => import("./demo.js")],
  ["parse", () => import("./parse.js")],
  ["track", () => import("./track.js")],
  ["serve", () => import("./serve.js")],
  ["evaluate", () => import("./evaluate.js")],
  ["inspect", () => import("./inspect.js")],
  ["match", () => import("./match.js")],
  ["init", () => import("./init.js")],
  ["pack", () => import("./pack.js")],
  ["tune", () => import("./tune.js")],
  ["measure", () => import("./measure.js")],
]);

const { version } = createRequire(import.meta.url)("pitchsight/package.json") as { version: string };
const program = new Command("pitchsight").description("Perception tools for RoboCup 3D soccer agents").version(version);

// Only the subcommand that was asked for is loaded. Help and typing errors need them all.
const wanted = SUBCOMMANDS.get(process.argv[2] ?? "");
for (const load of wanted ? [wanted] : SUBCOMMANDS.values()) program.addCommand((await load()).command);

// A reader such as `head` may leave early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  console.error(`pitchsight: Cannot write the output: ${printable(error.message)}. [FILE_UNWRITABLE]`);
  process.exit(1);
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof PitchsightError)) throw error;
  console.error(`pitchsight: ${printable(error.message)} [${error.code}]`);
  process.exitCode = 1;
}
