import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { truthKey } from "../../../recording/truth.js";
import type { Field } from "../../../servers/field.js";
import { type Moment, MomentFinder, seenPlayers } from "./moment.js";
import type { RecordedPlayer } from "../recorded-player.js";
import type { TruthTrack } from "./truth-track.js";

/** A sighting fits within this many metres plus this share of its distance: eight times the worst camera's noise. */
const TOLERANCE = { metres: 0.1, share: 0.08 };
/** The truth is refused if more than this share of one kind of sighting misfits. */
const MOST_MISFITS = 0.1;
/** From a torso to its head, with room to spare, in metres. */
const LONGEST_NECK = 0.6;
const FEWEST_SIGHTINGS = 5;
/** What else can make each kind of sighting misfit. */
const OTHER_CAUSES = {
  "own pose": ", or the team or number is wrong",
  landmarks: ", or the side, number or field size is wrong",
  ball: "",
  players: ", or the team is wrong",
};

/** Whether `seen` is where the camera would see something at `truth`. Without the image's own pose only the distance tells. */
export function fitsTruth(
  { data, head, position, vision }: Moment,
  seen: Vector3D<"camera">,
  truth: Vector3D<"global">,
): boolean {
  const miss =
    head && data.hasVision && !vision?.cyclesLate
      ? head.toParent(seen).distanceTo(truth)
      : Math.abs(position.distanceTo(truth) - seen.r);
  return miss <= TOLERANCE.metres + TOLERANCE.share * seen.r;
}

/** Tells truth of another match from the right one by what the agent saw. Times alone cannot: every run starts at 0. */
export class TruthCheck {
  readonly #finder: MomentFinder;
  #moments = 0;
  #first = Infinity;
  #last = -Infinity;
  readonly #tally = {
    "own pose": { all: 0, misfits: 0 },
    landmarks: { all: 0, misfits: 0 },
    ball: { all: 0, misfits: 0 },
    players: { all: 0, misfits: 0 },
  };

  constructor(
    private readonly recording: string,
    private readonly track: TruthTrack,
    private readonly player: RecordedPlayer,
    /** Its field can change as the messages show it. */
    private readonly world: { readonly field: Field },
  ) {
    this.#finder = new MomentFinder(track, player, world.field);
  }

  /** Takes each message in turn, and gives it with its truth if it has one. */
  match(data: ParsedData): Moment | undefined {
    const { time } = data;
    const moment = this.#finder.next(data);
    this.#first = Math.min(this.#first, time ?? Infinity);
    this.#last = Math.max(this.#last, time ?? -Infinity);
    if (!moment) return undefined;
    this.#moments++;
    const count = (tally: { all: number; misfits: number }, seen: Vector3D<"camera">, at: Vector3D<"global">): void => {
      tally.all++;
      if (!fitsTruth(moment, seen, at)) tally.misfits++;
    };
    const { image, frame, vision } = moment;
    if (data.torsoPosition) {
      this.#tally["own pose"].all++;
      if (data.torsoPosition.distanceTo(moment.position) > LONGEST_NECK) this.#tally["own pose"].misfits++;
    }
    for (const [name, seen] of image?.fixedObjects ?? [])
      count(this.#tally.landmarks, seen, this.world.field.landmarks[name]);
    // Where balls can be false, all are while the real one is out of view.
    if (image?.ball && !vision?.decoys) count(this.#tally.ball, image.ball, Vector3D.from(frame.ball));
    for (const { seen, truth } of seenPlayers(moment, this.player)) count(this.#tally.players, seen, truth);
    return moment;
  }

  /** Throws `TRUTH_MISMATCH` if the truth does not belong to the messages that it took. */
  finish(advice = ""): void {
    const problem = this.#problem();
    if (!problem) return;
    const message = `${this.track.path} is not the truth of ${this.recording}: ${problem} ${advice}`.trim();
    throw new PitchsightError("TRUTH_MISMATCH", printable(message));
  }

  #problem(): string | undefined {
    const { frames } = this.track;
    const key = truthKey(this.player.side, this.player.unum);
    if (!frames.some((frame) => frame.has(key))) {
      return `it has no player ${key}. It is from another match, or the agent's side or number is wrong.`;
    }
    if (this.#moments === 0) {
      const span = this.#first <= this.#last ? `${this.#first} to ${this.#last} s` : "no times";
      return `they share no cycle. It has ${frames[0]!.time} to ${frames.at(-1)!.time} s and the recording ${span}, so it is from another match.`;
    }
    for (const [kind, { all, misfits }] of Object.entries(this.#tally)) {
      if (all < FEWEST_SIGHTINGS || misfits <= MOST_MISFITS * all) continue;
      return `${misfits} of ${all} sightings of the ${kind} are far from where it puts them. It is from another match${OTHER_CAUSES[kind as keyof typeof OTHER_CAUSES]}.`;
    }
    return undefined;
  }
}
