import type { CustomPerceptors } from "../perception/custom-perceptors.js";
import type { ParsedData } from "../perception/parsed-data.js";
import { Parser } from "../perception/parser.js";
import { WorldModel, type WorldModelOptions } from "./world-model.js";

/**
 * The options of a {@link Pipeline}: those of its world model and its parser.
 *
 * @category World model
 */
export interface PipelineOptions<Custom extends object = object> extends WorldModelOptions {
  /** Readers for perceptors of your own, which fill `data.custom`. */
  perceptors?: CustomPerceptors<Custom>;
}

/**
 * Bytes in, data and estimates out, with no I/O: a parser and a world model for the same server. A live agent, `replay`
 * and every command that reads a recording run their messages through one.
 *
 * @example
 * ```ts
 * const pipeline = new Pipeline(await identifyAgent("match.msgs.gz"));
 * for await (const { message, answer } of readCycles("match.msgs.gz")) {
 *   const data = pipeline.take(message);
 *   // What the agent told its world model: beams, resets, and what it heard by radio.
 *   for (const input of answer?.inputs ?? []) pipeline.world.apply(input);
 *   console.log(data.time, pipeline.world.ball?.position);
 * }
 * ```
 * @category World model
 */
export class Pipeline<Custom extends object = object> {
  /** The first stage. */
  readonly parser: Parser<Custom>;
  /** The estimates from every message so far. */
  readonly world: WorldModel;

  /** Throws `INVALID_OPTIONS`. */
  constructor({ perceptors, ...options }: PipelineOptions<Custom>) {
    this.world = new WorldModel(options);
    this.parser = new Parser({ server: options.server, perceptors });
  }

  /** Parses the next message, and updates {@link world} with it. */
  take(message: string | Uint8Array): ParsedData<Custom> {
    const data = this.parser.parse(message);
    this.world.update(data);
    return data;
  }
}
