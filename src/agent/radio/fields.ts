import { hash } from "node:crypto";
import { clamp } from "../../core/geometry/angles.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable, quote } from "../../core/errors/printable.js";
import { DigitReader, DigitWriter } from "./digits.js";
import type { RadioField } from "./types.js";

/** What is left of the MuJoCo server's 10 bytes. */
const MOST_BITS = 32;
/** A digit from 1 to this tells one declaration from another. */
const FINGERPRINTS = 255;

/** Sent in place of fields by a player that has set none, so that teammates drop those of its number's last wearer. */
export const NO_FIELDS = 1n;

export type FieldValues = Readonly<Record<string, string | number | boolean | undefined>>;

/** One field's values by their digits, which count from 1: 0 is a field that is not set. */
interface Coding {
  readonly count: number;
  /** What it takes, for a message. */
  readonly expected: string;
  /** 0 for a value that it cannot have. */
  digitOf(value: unknown): number;
  valueOf(digit: number): FieldValues[string];
}

function codingOf(field: RadioField): Coding {
  if (typeof field === "object" && "min" in field) {
    const { min, max, step = 1 } = field;
    const count = Math.round((max - min) / step) + 1;
    return {
      count,
      expected: "a number",
      digitOf: (value) =>
        typeof value === "number" && !Number.isNaN(value) ? clamp(Math.round((value - min) / step) + 1, 1, count) : 0,
      // Steps such as 0.1 are not exact in binary.
      valueOf: (digit) => Math.min(max, +(min + (digit - 1) * step).toFixed(10)),
    };
  }
  const choices: readonly (string | boolean)[] = field === "boolean" ? [false, true] : field;
  return {
    count: choices.length,
    expected: `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`,
    digitOf: (value) => choices.indexOf(value as string) + 1,
    valueOf: (digit) => choices[digit - 1],
  };
}

/** The user's own fields: the agent's values, and how they and the teammates' are sent. */
export class Fields {
  /** How many numbers the fields can be sent as. */
  readonly size: number;
  readonly areDeclared: boolean;
  /** The agent's values as one number, which is never 0. `undefined` until one is set. */
  encoded: bigint | undefined;
  /** In the order of their names, so that the order of the declaration does not matter. */
  readonly #codings: ReadonlyMap<string, Coding>;
  readonly #digits = new Map<string, number>();
  readonly #fingerprint: number;

  /** Throws `INVALID_OPTIONS` if they do not fit in a message. */
  constructor(declared: Readonly<Record<string, RadioField>>) {
    const entries = Object.entries(declared).sort(([a], [b]) => (a < b ? -1 : 1));
    this.#codings = new Map(entries.map(([name, field]) => [name, codingOf(field)]));
    this.areDeclared = entries.length > 0;
    this.#fingerprint = (parseInt(hash("sha256", JSON.stringify(entries)).slice(0, 8), 16) % FINGERPRINTS) + 1;
    const choices = [...this.#codings.values()].reduce((product, { count }) => product * (count + 1), 1);
    this.size = choices * (FINGERPRINTS + 1);
    if (choices > 2 ** MOST_BITS) {
      const message =
        `radio.fields take ${Math.ceil(Math.log2(choices))} bits, and a message has room for ${MOST_BITS}. ` +
        "Declare fewer fields, narrower ranges or larger steps.";
      throw new PitchsightError("INVALID_OPTIONS", message);
    }
  }

  set(name: string, value: unknown): void {
    const coding = this.#codings.get(name);
    if (!coding) refuse(`${quote(String(name))} is not declared in the option radio.fields.`);
    const digit = coding.digitOf(value);
    const given = (): string => (typeof value === "string" ? quote(value) : printable(String(value)));
    if (digit === 0 && value !== undefined) {
      refuse(`${quote(name)} takes ${coding.expected}, not ${given()}.`);
    }
    if (this.#digits.get(name) === digit) return;
    this.#digits.set(name, digit);
    const writer = new DigitWriter();
    writer.write(this.#fingerprint, FINGERPRINTS + 1);
    for (const [each, { count }] of this.#codings) writer.write(this.#digits.get(each) ?? 0, count + 1);
    this.encoded = writer.value;
  }

  /** `undefined` for {@link NO_FIELDS}, and for the fields of another declaration. */
  decode(encoded: bigint): FieldValues | undefined {
    if (encoded === NO_FIELDS) return undefined;
    const reader = new DigitReader(encoded);
    if (reader.read(FINGERPRINTS + 1) !== this.#fingerprint) return undefined;
    const entries: [string, FieldValues[string]][] = [];
    for (const [name, coding] of this.#codings) {
      const digit = reader.read(coding.count + 1);
      if (digit > 0) entries.push([name, coding.valueOf(digit)]);
    }
    return reader.rest === 0n ? Object.freeze(Object.fromEntries(entries)) : undefined;
  }
}

function refuse(problem: string): never {
  throw new PitchsightError("INVALID_DATA", `radio.set(): ${problem}`);
}
