import type { RadioNote } from "../../recording/answer-line.js";

/**
 * The values that a field of the radio can have: `"boolean"`, a list of names, or a range of numbers. A number is
 * rounded to `step`, which is 1 by default, and kept within the range.
 *
 * @category Agent
 */
export type RadioField =
  "boolean" | readonly string[] | { readonly min: number; readonly max: number; readonly step?: number };

/**
 * The settings of the `radio` option.
 *
 * @category Agent
 */
export interface RadioOptions {
  /**
   * The same text for the whole team. It keeps opponents from reading and forging messages. The default is a random one
   * that this user's processes on this machine share, so a team on several machines must give it. A `secret` that is
   * given as `undefined` is refused.
   */
  readonly secret?: string;
  /** Values of your own that each player tells the others, by name. Together they may take 32 bits. */
  readonly fields?: Readonly<Record<string, RadioField>>;
}

/**
 * The `radio` option: off, on, or on with settings.
 *
 * @category Agent
 */
export type RadioOption = boolean | RadioOptions;

/**
 * The types of the values that a declaration of `fields` allows.
 *
 * @category Agent
 */
export type RadioValues<Fields> = {
  -readonly [Name in keyof Fields]: Fields[Name] extends "boolean"
    ? boolean
    : Fields[Name] extends readonly (infer Choice)[]
      ? Choice
      : number;
};

/**
 * What one teammate has said of itself. Its place and heading are in `world.players`.
 *
 * @category Agent
 */
export interface RadioTeammate<Values extends object = object> {
  /** Its shirt number. */
  readonly unum: number;
  /** Seconds since it said its last message. */
  readonly age: number;
  /** Its own fields. One that it has not set is `undefined`, as all are if it declares other fields. */
  readonly fields: Readonly<Partial<Values>>;
  /** Seconds since it last sent {@link fields}. `undefined` if it has not. */
  readonly fieldsAge: number | undefined;
}

/**
 * The team radio, as {@link Agent.radio}.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue", radio: { fields: { role: ["keeper", "striker"] } } });
 * agent.radio.set("role", "striker");
 * const keeper = agent.radio.teammates.find(({ fields }) => fields.role === "keeper");
 * ```
 * @category Agent
 */
export interface Radio<Values extends object = object> {
  /** Those heard in the last few seconds, by number. */
  readonly teammates: readonly RadioTeammate<Values>[];
  /**
   * The own fields as teammates know them: rounded, and as they were when last sent. Compare these with the teammates',
   * and every player compares the same values.
   */
  readonly sentFields: Readonly<Partial<Values>>;
  /** Messages so far: sent, taken from teammates, and heard but not taken, such as the opponents'. */
  readonly counts: { readonly sent: number; readonly taken: number; readonly ignored: number };
  /** Sets an own field until it is set again; `undefined` clears it. Throws `INVALID_DATA` for what was not declared. */
  set<Name extends keyof Values>(name: Name, value: Values[Name] | undefined): void;
  /** @internal Told of each message that is sealed or opened. */
  onNote?: (note: RadioNote) => void;
  /** @internal Whether a field has ever been set. */
  readonly hasSetFields?: boolean;
  /** @internal Whether the options gave the secret. */
  readonly hasGivenSecret?: boolean;
}

/**
 * What an {@link Agent} has when it is connected with this `radio` option.
 *
 * @category Agent
 */
export type WithRadio<Option> = [Option] extends [true | RadioOptions]
  ? { readonly radio: Radio<Option extends { readonly fields: infer Fields } ? RadioValues<Fields> : object> }
  : unknown;
