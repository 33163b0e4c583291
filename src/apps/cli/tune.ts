import { existsSync } from "node:fs";
import { parse } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { z } from "zod";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable, quote } from "../../core/errors/printable.js";
import type { MotionOptions } from "../../motion/motion.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { TuningTask } from "../../training/task.js";
import { BUILT_IN_TASKS } from "../../training/tasks/built-in.js";
import { tune, type TuneProgress } from "../../training/tune.js";
import { numberFlag } from "./flags.js";
import { readMotion, robotFlag, type TrainingFlags, withTrainingFlags } from "./training-flags.js";

interface Flags extends TrainingFlags {
  robot?: RobotType;
  generations: number;
  population?: number;
  episodes: number;
  stepScale: number;
  seed: number;
  checkpoint?: string;
}

const TASK_NAMES = [...BUILT_IN_TASKS.keys()].join(", ");
const count = numberFlag(z.int().min(1));

export const command = withTrainingFlags(
  new Command("tune")
    .description("tune a skill's parameters on the real server, and print them as JSON")
    .argument("<task>", `${TASK_NAMES}, or a JavaScript file whose default export is a task`)
    .option("--robot <type>", "0 to 4 for a Nao, T1 or K1", robotFlag)
    .option("--generations <n>", "how many to reach, those of the checkpoint included", count, 100)
    .option("--population <n>", "candidates per generation (default: 4 + 3 ln of the numbers tuned)", count)
    .option("--episodes <n>", "episodes per candidate", count, 1)
    .option("--step-scale <factor>", "widens or narrows the first search", numberFlag(z.number().positive()), 1)
    .option("--seed <n>", "decides the candidates and their trials", numberFlag(z.int()), 1)
    .option("--checkpoint <file>", "saved after each generation, and resumed (default: TASK-ROBOT.checkpoint.json)"),
).action(async (name: string, { robot, motion: file, stepScale, serverCommand, ...options }: Flags) => {
  const builtIn = BUILT_IN_TASKS.get(name);
  const motion = await readMotion(file);
  const task = await taskOf(builtIn?.make ?? (await importTask(name)), robot, motion);
  const steps = Object.entries(task.steps ?? {}).map(([path, step]) => [path, step * stepScale] as const);
  const checkpoint = options.checkpoint ?? `${parse(name).name}-${task.robotType}.checkpoint.json`;
  console.error(printable(`${existsSync(checkpoint) ? "Resuming from" : "Saving to"} ${checkpoint}.`));

  const onProgress = ({ generation, score, best, median, sigma }: TuneProgress): void => {
    const figures = Object.entries({ score, best, median, sigma }).map(([key, value]) => `${key} ${value.toFixed(3)}`);
    console.error(`Generation ${generation} of ${options.generations}: ${figures.join(", ")}`);
  };
  const { parameters } = await tune(
    { ...task, steps: Object.fromEntries(steps), episode: task.episode?.bind(task) },
    { ...options, command: serverCommand, checkpoint, onProgress },
  );
  console.log(JSON.stringify(builtIn ? { ...motion, [builtIn.part]: parameters } : parameters, undefined, 2));
});

type TaskSource = TuningTask | ((robotType: RobotType, motion: MotionOptions) => TuningTask | Promise<TuningTask>);

async function importTask(file: string): Promise<TaskSource> {
  if (!existsSync(file)) throw refusal(`${quote(file)} is no file, and none of ${TASK_NAMES}.`);
  const { default: source } = (await import(pathToFileURL(file).href)) as { default?: TaskSource };
  if (!source) throw refusal(`${quote(file)} needs a default export: a task, or a function from a robot type to one.`);
  return source;
}

async function taskOf(source: TaskSource, robot: RobotType | undefined, motion: MotionOptions): Promise<TuningTask> {
  if (typeof source !== "function") {
    if (robot === undefined || robot === source.robotType) return source;
    throw refusal(`The task is for robot type ${source.robotType}, not ${robot}. Leave --robot out.`);
  }
  if (robot === undefined) throw refusal("Say which robot to tune, such as --robot T1 or --robot 0.");
  return source(robot, motion);
}

function refusal(message: string): PitchsightError {
  return new PitchsightError("INVALID_OPTIONS", message);
}
