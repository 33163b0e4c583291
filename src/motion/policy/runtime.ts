// The part of ONNX Runtime that is used. Its own types would make everyone who compiles against this package install it.
import { PitchsightError } from "../../core/errors/pitchsight-error.js";

export interface Tensor {
  readonly type: string;
  readonly dims: readonly number[];
  readonly size: number;
  readonly data: unknown;
}

export type Tensors = Readonly<Record<string, Tensor>>;

export interface Session {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  /** A dimension that the file leaves open has a name in place of a size. */
  readonly inputMetadata: readonly { name: string; type?: string; shape?: readonly (number | string)[] }[];
  run(inputs: Tensors): Promise<Tensors>;
  release(): Promise<void>;
}

export interface ExternalData {
  readonly path: string;
  readonly data: Uint8Array;
}

export interface Runtime {
  readonly env: { wasm: { numThreads?: number } };
  readonly Tensor: new (data: Float32Array, dims: readonly number[]) => Tensor;
  readonly InferenceSession: {
    create(model: Uint8Array, options: { externalData: ExternalData[]; logSeverityLevel: number }): Promise<Session>;
  };
}

/** The WebAssembly build: the native one downloads files as it installs. A variable keeps it out of users' bundles. */
const PACKAGE = "onnxruntime-web";

/** The end of the runtime's latest call. */
let idle: Promise<unknown> = Promise.resolve();

/** Rejects with `MISSING_DEPENDENCY`. */
export async function loadRuntime(): Promise<Runtime> {
  try {
    const runtime = (await import(PACKAGE)) as Runtime;
    // A network of this size gains nothing from threads, and a team's players share the cores.
    runtime.env.wasm.numThreads = 1;
    return runtime;
  } catch (cause) {
    const message = `A Policy needs ONNX Runtime, which could not be loaded. Install it with "npm install ${PACKAGE}".`;
    throw new PitchsightError("MISSING_DEPENDENCY", message, { cause });
  }
}

/** All sessions share one WebAssembly stack, so their calls must not overlap. */
export function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
  const done = idle.then(call);
  idle = done.catch(() => {});
  return done;
}
