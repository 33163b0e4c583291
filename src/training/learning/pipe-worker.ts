// The process behind the Python package: one Environment, with a line of JSON for each request and for each reply.
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { importTask } from "../import-task.js";
import { Environment, type EnvironmentOptions } from "./environment.js";
import { kickLearningTask } from "./kick.js";
import type { LearningTask } from "./task.js";
import { walkLearningTask } from "./walk.js";

/** Arrays travel as the bytes of 32-bit floats in Base64, which keeps them exact and lets a NaN reach its check. */
type Request = { id: number } & (
  | { call: "start"; task: string; options: EnvironmentOptions & { robotType?: RobotType } }
  | { call: "reset"; seed: number }
  | { call: "step"; action: string }
  | { call: "close" }
);

const BUILT_IN = new Map<string, (robotType: RobotType) => object>([
  ["walk", walkLearningTask],
  ["kick", kickLearningTask],
]);

const send = process.stdout.write.bind(process.stdout);
// What a task prints must stay out of the replies.
process.stdout.write = process.stderr.write.bind(process.stderr);
let environment: Environment<unknown> | undefined;

async function serve(request: Request): Promise<object> {
  switch (request.call) {
    case "start": {
      const { robotType, ...options } = request.options;
      const task =
        (BUILT_IN.get(request.task)?.(robotType ?? "T1") as LearningTask<unknown> | undefined) ??
        (await importTask<LearningTask<unknown>>(request.task, [...BUILT_IN.keys()], robotType));
      const { observationSize, actionSize } = (environment = await Environment.start(task, options));
      return { observationSize, actionSize };
    }
    case "reset":
      return packed(await environment!.reset(request.seed));
    case "step":
      return packed(
        await environment!.step(new Float32Array(new Uint8Array(Buffer.from(request.action, "base64")).buffer)),
      );
    case "close":
      return end();
  }
}

function packed(result: { observation: Float32Array }): object {
  return { ...result, observation: Buffer.from(result.observation.buffer).toString("base64") };
}

function failure(error: unknown): object {
  if (error instanceof PitchsightError) return { error: error.message, code: error.code };
  return { error: inspect(error), code: null };
}

async function end(): Promise<never> {
  await environment?.close();
  process.exit(0);
}

let idle = Promise.resolve();
process.stdout.on("error", () => void end());
createInterface({ input: process.stdin })
  .on("line", (line) => {
    const request = JSON.parse(line) as Request;
    idle = idle.then(async () => {
      const reply = await serve(request).catch(failure);
      send(`${JSON.stringify({ id: request.id, ...reply })}\n`);
    });
  })
  .on("close", () => void end());
