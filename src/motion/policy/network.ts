import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import {
  type ExternalData,
  inTurn,
  loadRuntime,
  type Runtime,
  type Session,
  type Tensor,
  type Tensors,
} from "./runtime.js";

/**
 * Which of a network's inputs and outputs is which.
 *
 * @category Motion
 */
export interface TensorNames {
  /** Default: the first input. */
  readonly observation?: string;
  /** Default: the first output. */
  readonly action?: string;
  /** For each other input, the output that feeds it in the next cycle. Default: the last outputs, in their order. */
  readonly state?: Readonly<Record<string, string>>;
}

/** An ONNX network from one observation to one action. It keeps no state of its own. */
export class Network {
  /** A recurrent network's memory at the start, by the names of its inputs: all zeros. */
  readonly firstState: Tensors;
  readonly #observation: { readonly name: string; readonly shape: number[] };
  readonly #action: string;
  readonly #feedback: (readonly [input: string, output: string])[];

  /** Runs it once, which checks its outputs and keeps the slow first call out of a match. */
  static async load(source: string | URL | Uint8Array, actionSize: number, names: TensorNames): Promise<Network> {
    const runtime = await loadRuntime();
    const { name, bytes, externalData } = await read(source);
    let session: Session;
    try {
      session = await inTurn(() => runtime.InferenceSession.create(bytes, { externalData, logSeverityLevel: 4 }));
    } catch (cause) {
      throw refusal(`${name} is no ONNX network that the runtime can load. ${messageOf(cause)}`);
    }
    try {
      const network = new Network(name, runtime, session, names);
      await network.#try(actionSize);
      return network;
    } catch (error) {
      await inTurn(() => session.release());
      throw error;
    }
  }

  private constructor(
    readonly name: string,
    private readonly runtime: Runtime,
    private readonly session: Session,
    names: TensorNames,
  ) {
    const { inputNames, outputNames } = session;
    const { observation = inputNames[0], action = outputNames[0] } = names;
    this.#action = this.#among(outputNames, action, "output");
    this.#observation = { name: this.#among(inputNames, observation, "input"), shape: this.#shapeOf(observation!) };
    const inputs = inputNames.filter((input) => input !== observation);
    const outputs = outputNames.filter((output) => output !== action);
    for (const input in names.state) this.#among(inputs, input, "state input");
    this.#feedback = inputs.map((input, k) => {
      const output = names.state?.[input] ?? outputs.at(k - inputs.length);
      return [input, this.#among(outputs, output, `output for its input "${input}"`)];
    });
    this.firstState = Object.fromEntries(inputs.map((input) => [input, this.#zeros(this.#shapeOf(input))]));
  }

  /** Throws `INVALID_DATA` at once for an observation of the wrong length. */
  run(observation: Float32Array, state: Tensors): Promise<{ action: Float32Array; state: Tensors }> {
    const { name, shape } = this.#observation;
    if (observation.length !== sizeOf(shape)) {
      throw refusal(
        `The input "${name}" of ${this.name} has the shape [${shape.join(", ")}], but observe() gave ${observation.length} numbers.`,
      );
    }
    return this.#infer(new this.runtime.Tensor(observation, shape), state).then((outputs) => ({
      action: outputs[this.#action]!.data as Float32Array,
      state: Object.fromEntries(this.#feedback.map(([input, output]) => [input, outputs[output]!])),
    }));
  }

  release(): Promise<void> {
    return inTurn(() => this.session.release());
  }

  async #infer(observation: Tensor, state: Tensors): Promise<Tensors> {
    try {
      return await inTurn(() => this.session.run({ [this.#observation.name]: observation, ...state }));
    } catch (cause) {
      throw refusal(`${this.name} could not be run. ${messageOf(cause)}`);
    }
  }

  async #try(actionSize: number): Promise<void> {
    const outputs = await this.#infer(this.#zeros(this.#observation.shape), this.firstState);
    const describe = (name: string, { type, dims }: Tensor): string => `"${name}" is ${type} [${dims.join(", ")}]`;
    const action = outputs[this.#action]!;
    if (action.type !== "float32" || action.size !== actionSize) {
      throw refusal(
        `In ${this.name} the output ${describe(this.#action, action)}, but an action is ${actionSize} floats.`,
      );
    }
    for (const [input, output] of this.#feedback) {
      const [taken, given] = [this.firstState[input]!, outputs[output]!];
      if (describe("", taken) === describe("", given)) continue;
      throw refusal(
        `In ${this.name} the input ${describe(input, taken)}, but the output ${describe(output, given)}. ` +
          "Pair them with the option state: { input: output }.",
      );
    }
  }

  /** A dimension that the file leaves open, such as the batch, is 1. */
  #shapeOf(input: string): number[] {
    const { type = "a list", shape = [] } = this.session.inputMetadata.find(({ name }) => name === input)!;
    if (type === "float32") return shape.map((size) => (typeof size === "number" && size > 0 ? size : 1));
    throw refusal(`The input "${input}" of ${this.name} must be float32, not ${type}.`);
  }

  #zeros(shape: number[]): Tensor {
    return new this.runtime.Tensor(new Float32Array(sizeOf(shape)), shape);
  }

  #among(known: readonly string[], name: string | undefined, role: string): string {
    if (name !== undefined && known.includes(name)) return name;
    const { inputNames, outputNames } = this.session;
    throw refusal(
      `${this.name} has no ${role}${name === undefined ? "" : ` named "${name}"`}. ` +
        `Its inputs are [${inputNames.join(", ")}] and its outputs [${outputNames.join(", ")}].`,
    );
  }
}

/** PyTorch's exporter puts the weights into a second file, whose name ends in `.data`. */
async function read(
  source: string | URL | Uint8Array,
): Promise<{ name: string; bytes: Uint8Array; externalData: ExternalData[] }> {
  if (source instanceof Uint8Array) return { name: "the network", bytes: source, externalData: [] };
  try {
    const name = source instanceof URL ? fileURLToPath(source) : source;
    const weights = `${name}.data`;
    const externalData = existsSync(weights) ? [{ path: basename(weights), data: await readFile(weights) }] : [];
    return { name, bytes: await readFile(name), externalData };
  } catch (cause) {
    throw new PitchsightError("FILE_UNREADABLE", printable(`Cannot read the network. ${messageOf(cause)}`), { cause });
  }
}

function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

function refusal(message: string): PitchsightError {
  return new PitchsightError("INVALID_DATA", printable(message));
}
