import { lowWord } from "../../core/wire/big-numbers.js";
import type { SpeechChannel } from "../speech.js";

/** Longer speech is dropped. */
const MOST_SPEECH_CHARACTERS = 20;
/** Printable ASCII, without what the server's parser gives a meaning: ( ) " ' \ and ; */
const ALPHABET = "!#$%&*+,-./0123456789:<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~";
const BASE = BigInt(ALPHABET.length);
const DIGITS = new Map([...ALPHABET].map((character, digit) => [character, BigInt(digit)]));

/** A listener takes one message per team in two cycles, and the rest are lost. By default it is told the team. */
export const SIMSPARK_SPEECH: SpeechChannel = {
  capacity: BASE ** BigInt(MOST_SPEECH_CHARACTERS),
  cyclesPerMessage: 2,
  deliversFirstOnly: true,
  delayCycles: 2,
  encode(value) {
    let text = "";
    for (let rest = value; text.length < MOST_SPEECH_CHARACTERS; rest /= BASE) {
      text = ALPHABET[lowWord(rest % BASE)]! + text;
    }
    return text;
  },
  decode({ team, direction, message }, teamName) {
    const mayBeTeammate = (team ?? teamName) === teamName && direction !== "self";
    if (!mayBeTeammate || message.length !== MOST_SPEECH_CHARACTERS) return undefined;
    let value = 0n;
    for (const character of message) {
      const digit = DIGITS.get(character);
      if (digit === undefined) return undefined;
      value = value * BASE + digit;
    }
    return value;
  },
};
