import { existsSync } from "node:fs";
import { parse, resolve } from "node:path";
import { Command } from "commander";
import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable, quote } from "../../core/errors/printable.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { assertReplaceable, replaceFile } from "../../training/json-file.js";
import { loadTask, TASK_NAMES } from "../../training/load-task.js";
import { fastestEngine, startTraining } from "../../training/session.js";
import { BUILT_IN_TASKS } from "../../training/tasks/built-in.js";
import { tune, type TuneProgress } from "../../training/tune.js";
import { robotTypeFlag } from "./agent-flags.js";
import { numberFlag } from "./flags.js";
import { readMotion, type TrainingFlags, withTrainingFlags } from "./training-flags.js";

interface Flags extends TrainingFlags {
  robot?: RobotType;
  generations: number;
  population?: number;
  episodes: number;
  only?: string[];
  stepScale: number;
  seed: number;
  checkpoint?: string;
  finalEpisodes: number;
  out?: string;
}

const count = numberFlag(z.int().min(1));

export const command = withTrainingFlags(
  new Command("tune")
    .description("tune a skill's parameters, and give them as JSON")
    .argument("<task>", `${TASK_NAMES.join(", ")}, or a module whose default export is a task`)
    .option("--robot <type>", "0 to 4 for a Nao, T1 or K1", robotTypeFlag)
    .option("--only <names...>", "tune only the numbers whose path holds one of these, such as land or speeds.rlj4")
    .option("--generations <n>", "how many to reach, those of the checkpoint included", count, 100)
    .option("--population <n>", "candidates per generation (default: 4 + 3 ln of the numbers tuned)", count)
    .option("--episodes <n>", "episodes per candidate", count, 1)
    .option("--final-episodes <n>", "fresh episodes that compare the result with the start", count, 30)
    .option("--out <file>", "replaced by the result in one step; it may be that of --motion (default: standard output)")
    .option("--step-scale <factor>", "widens or narrows the first search", numberFlag(z.number().positive()), 1)
    .option("--seed <n>", "decides the candidates and their trials", numberFlag(z.int()), 1)
    .option("--checkpoint <file>", "saved after each generation, and resumed (default: TASK-ROBOT.checkpoint.json)"),
).action(
  async (name: string, { robot, motion: file, only = [""], stepScale, serverCommand, out, ...options }: Flags) => {
    const builtIn = BUILT_IN_TASKS.get(name);
    const motion = await readMotion(file, builtIn?.part);
    const task = await loadTask({ name, robotType: robot, motion });
    const unknown = only.find((part) => !Object.keys(task.steps).some((path) => path.includes(part)));
    if (unknown !== undefined) {
      const message = `The task tunes no ${quote(unknown)}. It has ${Object.keys(task.steps).join(", ")}.`;
      throw new PitchsightError("INVALID_OPTIONS", printable(message));
    }
    const isChosen = ([path]: [string, unknown]): boolean => only.some((part) => path.includes(part));
    const steps = Object.entries(task.steps)
      .filter(isChosen)
      .map(([path, step]) => [path, step * stepScale] as const);
    const bounds = Object.entries(task.bounds ?? {}).filter(isChosen);
    const checkpoint = options.checkpoint ?? `${parse(name).name}-${task.robotType}.checkpoint.json`;
    if (out !== undefined) await assertReplaceable(out);
    if (out !== undefined && [checkpoint, name].some((path) => resolve(path) === resolve(out))) {
      throw new PitchsightError("INVALID_OPTIONS", "--out must be another file than the checkpoint and the task.");
    }
    console.error(printable(`${existsSync(checkpoint) ? "Resuming from" : "Saving to"} ${checkpoint}.`));

    const onProgress = ({ generation, score, best, median, sigma }: TuneProgress): void => {
      const figures = Object.entries({ score, best, median, sigma }).map(
        ([key, value]) => `${key} ${value.toFixed(3)}`,
      );
      console.error(`Generation ${generation} of ${options.generations}: ${figures.join(", ")}`);
    };
    const { parameters, score, startScore } = await tune(
      { ...task, steps: Object.fromEntries(steps), bounds: Object.fromEntries(bounds) },
      { ...options, command: serverCommand, checkpoint, onProgress },
    );
    const verdict = score > startScore ? `the result ${score.toFixed(3)}` : "the search no more, so the start is kept";
    console.error(
      `On ${options.finalEpisodes} fresh episodes the start scores ${startScore.toFixed(3)}, and ${verdict}.`,
    );
    let result = builtIn ? { ...motion, [builtIn.part]: parameters } : parameters;
    if (builtIn?.finish) {
      const { engine = fastestEngine(task.robotType, serverCommand), trustedNetwork } = options;
      const session = await startTraining(task.robotType, {
        engine,
        trustedNetwork,
        command: serverCommand,
        monitor: false,
      });
      result = await builtIn.finish(session, result).finally(() => session.close());
    }
    const text = JSON.stringify(result, undefined, 2);
    if (out === undefined) console.log(text);
    else await replaceFile(out, `${text}\n`);
  },
);
