import { MOST_SPEECH_BYTES } from "../encoder.js";
import type { Vector3D } from "../../../core/geometry/vector.js";
import type { SeededRandom } from "../../../simulation/vision/seeded-random.js";
import type { Speech } from "./world.js";

/** A message as it reaches a listener's microphone. */
export interface Sound {
  /** The speaker, in the frame of the microphone. */
  readonly from: Vector3D<"camera">;
  readonly speech: Speech;
  readonly isOwn: boolean;
}

/** So many of the loudest messages always arrive. */
const SURE_MESSAGES = 3;
/** Loudness falls with this power of the distance beyond 1 m: 6 dB for each doubling. */
const FALL_OFF = (6 / 20) * Math.log2(10);

/** The `(MIC ...)` of a cycle in which somebody spoke. */
export function microphoneText(sounds: readonly Sound[], random: SeededRandom): string {
  const valid = sounds.filter(({ speech }) => speech.size <= MOST_SPEECH_BYTES);
  const loudness = valid.map(({ from, speech }) => speech.volume / Math.max(1, from.r) ** FALL_OFF);
  const floor = [...loudness].sort((a, b) => b - a)[SURE_MESSAGES - 1] ?? 0;
  const arrives = (level: number): boolean =>
    level >= floor || random.uniform() < Math.log(1 + ((Math.E - 1) * level) / floor);
  const heard = valid.filter(({ isOwn }, k) => !isOwn && arrives(loudness[k]!));
  return `(MIC hear ${heard.map(({ from, speech }) => `(${Math.trunc(from.phi)} ${speech.base64})`).join("")})`;
}
