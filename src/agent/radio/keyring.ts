import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import type { Field } from "../../servers/field.js";
import type { Side } from "../../core/soccer/side.js";
import { userSecret } from "../../core/wire/user-secret.js";
import { Seal } from "./seal.js";
import type { RadioOptions } from "./types.js";

/** Part of the key. Raise it with the format, so that two releases ignore each other and do not misread. */
export const RADIO_FORMAT = 2;

/** Where a radio gets its seals: from a secret, or in a replay from the recording. */
export interface Keyring {
  readonly format: number;
  /** @param context - All else that speaker and listener must agree on. */
  seal(capacity: bigint, context: readonly unknown[]): Pick<Seal, "room" | "close" | "open">;
}

/** A message means another place on the other side or on another pitch, so both are part of the key. */
export function keyContext(teamName: string, side: Side, { dimensions }: Field): unknown[] {
  return [teamName, side, dimensions.length, dimensions.width];
}

/** That of a live agent. Throws `INVALID_OPTIONS` or `FILE_UNWRITABLE`. */
export function liveKeyring(options: RadioOptions): Keyring {
  if ("secret" in options && options.secret === undefined) {
    const message =
      "radio.secret is undefined, as from an environment variable that is not set. " +
      "Set it, or leave it out if the whole team runs on this machine as this user.";
    throw new PitchsightError("INVALID_OPTIONS", message);
  }
  const secret = options.secret ?? defaultSecret();
  return {
    format: RADIO_FORMAT,
    seal: (capacity, context) => new Seal(capacity, [`pitchsight radio ${RADIO_FORMAT}`, secret, ...context]),
  };
}

function defaultSecret(): string {
  try {
    return userSecret("radio");
  } catch (cause) {
    const message = `The radio has no private place for its secret (${messageOf(cause)}). Give the option radio.secret.`;
    throw new PitchsightError("FILE_UNWRITABLE", printable(message), { cause });
  }
}
