import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable, quote } from "../../core/errors/printable.js";
import type { ParseIssue } from "../../perception/issues.js";
import { DrawingSet, type Shape } from "./drawing-set.js";

/**
 * A value that JSON can hold.
 *
 * @category Agent
 */
export type JsonValue = null | boolean | number | string | readonly JsonValue[] | { readonly [key: string]: JsonValue };

/**
 * What {@link Agent.debug} takes: anything that `JSON.stringify` keeps, such as a `Vector3D`, or a function that gives it.
 *
 * @category Agent
 */
export type DebugValue = null | undefined | boolean | number | string | object;

/**
 * What the user's code showed in one cycle.
 *
 * @category Agent
 */
export interface DebugData {
  /** From {@link Agent.debug}, by name. */
  readonly values: Readonly<Record<string, JsonValue>>;
  /** From {@link Agent.draw}. */
  readonly shapes: readonly Shape[];
  /** The debug functions that failed. */
  readonly issues: readonly ParseIssue[];
}

/** Characters in a name and in one value's JSON, and names in one cycle. */
export const DEBUG_LIMITS = { name: 64, value: 16_384, names: 256 } as const;
/** That of a cycle in which nobody listened. */
export const NO_DEBUG_DATA: DebugData = Object.freeze({ values: Object.freeze({}), shapes: [], issues: [] });

/** Collects a cycle's debug values and shapes, while somebody listens. */
export class DebugLog {
  readonly drawing = new DrawingSet();
  readonly #values = new Map<string, JsonValue>();
  #issues: ParseIssue[] = [];

  constructor() {
    this.drawing.isWanted = false;
  }

  /** From now on values and shapes are kept. */
  listen(): void {
    this.drawing.isWanted = true;
  }

  /** Keeps a copy. A bad name or value throws `INVALID_DATA`. What goes wrong in a function is an issue, which is returned. */
  add(name: string, value: DebugValue): ParseIssue | undefined {
    if (!this.drawing.isWanted) return undefined;
    if (typeof name !== "string" || name.length === 0 || name.length > DEBUG_LIMITS.name) {
      throw refusal(String(name), `needs a name of 1 to ${DEBUG_LIMITS.name} characters`);
    }
    if (this.#values.size >= DEBUG_LIMITS.names && !this.#values.has(name)) {
      throw refusal(name, `is past the limit of ${DEBUG_LIMITS.names} names in one cycle`);
    }
    if (typeof value !== "function") return void this.#values.set(name, copyOf(name, value));
    try {
      return void this.#values.set(name, copyOf(name, (value as () => unknown)()));
    } catch (error) {
      const message = `The debug function ${quote(name)} failed: ${printable(messageOf(error).slice(0, 200))}`;
      const issue: ParseIssue = { kind: "invalid", item: printable(`debug/${name}`), message };
      if (this.#issues.length < DEBUG_LIMITS.names) this.#issues.push(issue);
      return issue;
    }
  }

  /** Hands over the cycle's data, and starts the next. */
  take(): DebugData {
    if (this.#values.size + this.drawing.shapes.length + this.#issues.length === 0) return NO_DEBUG_DATA;
    const data = { values: Object.fromEntries(this.#values), shapes: this.drawing.take(), issues: this.#issues };
    this.#values.clear();
    this.#issues = [];
    return data;
  }
}

function copyOf(name: string, value: unknown): JsonValue {
  const tooLarge = `is over the limit of ${DEBUG_LIMITS.value} characters of JSON`;
  let items = 0;
  // JSON.stringify would drop or flatten these without a word.
  const check = (_key: string, item: unknown): unknown => {
    if (++items > DEBUG_LIMITS.value) throw refusal(name, tooLarge);
    // A NaN is often the very thing that is being looked for.
    if (typeof item === "number" && !Number.isFinite(item)) return String(item);
    const kind =
      typeof item === "object" ? Object.prototype.toString.call(item).slice("[object ".length, -1) : typeof item;
    if (/^(?:Object|Array|Null|undefined|boolean|number|string)$/.test(kind)) return item;
    throw refusal(name, `is not JSON: it holds a ${kind}`);
  };
  let text: string;
  try {
    text = JSON.stringify(value ?? null, check) ?? "null";
  } catch (error) {
    throw error instanceof PitchsightError ? error : refusal(name, `is not JSON: ${messageOf(error).split("\n")[0]}`);
  }
  if (text.length > DEBUG_LIMITS.value) throw refusal(name, tooLarge);
  return JSON.parse(text) as JsonValue;
}

function refusal(name: string, problem: string): PitchsightError {
  return new PitchsightError("INVALID_DATA", printable(`The debug value ${quote(name)} ${problem}.`));
}
