import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { quote } from "../core/errors/printable.js";
import { clamp } from "../core/geometry/angles.js";
import type { TuningTask } from "./task.js";

/** A tuned number is rounded to this many decimal places below the size of its step, to keep files readable. */
const DIGITS_BELOW_STEP = 3;

interface Axis {
  readonly path: string;
  readonly start: number;
  readonly step: number;
  readonly min: number;
  readonly max: number;
}

/** Maps points of the search, which are counted in steps from the start, to a task's parameters. */
export class SearchSpace<Parameters extends object> {
  readonly axes: readonly Axis[];
  readonly #start: Parameters;

  constructor({ parameters, steps, bounds = {} }: Pick<TuningTask<Parameters>, "parameters" | "steps" | "bounds">) {
    this.#start = parameters;
    this.axes = Object.entries(steps).map(([path, step]) => {
      const [holder, key] = locate(parameters, path);
      const start = holder?.[key];
      const [min, max] = bounds[path] ?? [-Infinity, Infinity];
      if (typeof start !== "number" || !Number.isFinite(start)) throw refusal(path, "is no number in `parameters`");
      if (!(min <= start && start <= max)) throw refusal(path, `starts at ${start}, outside ${min} to ${max}`);
      return { path, start, step, min, max };
    });
    const stray = Object.keys(bounds).find((path) => !Object.hasOwn(steps, path));
    if (stray !== undefined) throw refusal(stray, "has bounds but no step");
  }

  /** The parameters at a point, moved inside the bounds. */
  parametersAt(point: readonly number[]): Parameters {
    const parameters = structuredClone(this.#start);
    for (const [i, { path, start, step, min, max }] of this.axes.entries()) {
      const decimals = clamp(DIGITS_BELOW_STEP - Math.ceil(Math.log10(step)), 0, 100);
      const [holder, key] = locate(parameters, path);
      holder![key] = clamp(Number((start + step * point[i]!).toFixed(decimals)), min, max);
    }
    return parameters;
  }

  /** How far a point lies outside the bounds: the sum of squares, in steps. */
  excess(point: readonly number[]): number {
    return this.axes.reduce((sum, { start, step, min, max }, i) => {
      const value = start + step * point[i]!;
      return sum + ((value - clamp(value, min, max)) / step) ** 2;
    }, 0);
  }
}

type Holder = Record<string, unknown> | undefined;

/** The object that holds the value at `path`, and its key there. */
function locate(root: object, path: string): [Holder, string] {
  const keys = Object.hasOwn(root, path) ? [path] : path.split(".");
  const last = keys.pop()!;
  return [keys.reduce((holder: Holder, key) => holder?.[key] as Holder, root as Holder), last];
}

function refusal(path: string, problem: string): PitchsightError {
  return new PitchsightError("INVALID_OPTIONS", `The task's parameter ${quote(path)} ${problem}.`);
}
