import { Vector3D } from "../../../core/geometry/vector.js";
import type { RecordedPlayer } from "../recorded-player.js";
import { type Moment, seenPlayers } from "../truth/moment.js";
import { isTouched } from "../truth/true-ball.js";
import type { TruthTrack } from "../truth/truth-track.js";

/** The ball, as the subject of an error. A robot goes by its key in the truth. */
export const BALL = "ball";

/** What covers more than `metres` and its top speed (m/s) from one line of truth to the next was put there. */
const JUMP = { metres: 0.1, robotSpeed: 5, ballSpeed: 25 };
/** An event explains an error until the subject has been in view for this many seconds after it. */
const SETTLING_SECONDS = 0.5;
/** A longer wait for a sighting, in seconds, is more than the pause between two images. */
const UNSEEN_SECONDS = 0.15;

interface History {
  position: Vector3D<"global">;
  time: number;
  seenAt?: number;
  event?: { readonly name: "teleported" | "touched"; readonly time: number };
}

/** Follows what happens to the ball and each robot, and when one agent sees them, to name the cause of its errors. */
export class Circumstances {
  readonly #histories = new Map<string, History>();
  #latest!: Moment;

  constructor(
    private readonly track: TruthTrack,
    private readonly player: RecordedPlayer,
    private readonly fallenHeadHeight: number,
  ) {}

  /** The same for all recordings that share their truth. */
  get match(): string {
    return this.track.path;
  }

  /** Takes each moment in turn, before its errors are explained. */
  add(moment: Moment): void {
    this.#latest = moment;
    const { frame, image, index, ownKey } = moment;
    const ball = this.#follow(BALL, frame.ball, JUMP.ballSpeed);
    // A teleport looks like a touch too, from the line before it to the one after.
    const wasJustPlaced = ball.event?.name === "teleported" && frame.time - ball.event.time < 2 * this.track.spacing;
    if (!wasJustPlaced && isTouched(this.track, index - 1)) ball.event = { name: "touched", time: frame.time };
    for (const key of frame.keys) this.#follow(key, frame.head(key)!, JUMP.robotSpeed);

    const seen = seenPlayers(moment, this.player).map(({ key }) => key);
    if (image?.ball) seen.push(BALL);
    if (image && image.fixedObjects.size + image.anonymousLandmarks.length > 0) seen.push(ownKey);
    for (const subject of seen) this.#histories.get(subject)!.seenAt = frame.time;
  }

  /** Why the agent may be wrong about a subject now, such as `teleported 1.2 s before, out of view for 3.0 s`. */
  explain(subject: string): string {
    const { position, time, seenAt, event } = this.#histories.get(subject)!;
    const isOwn = subject === this.#latest.ownKey;
    const causes: string[] = [];
    if (event && (seenAt ?? -Infinity) < event.time + SETTLING_SECONDS)
      causes.push(`${event.name} ${(time - event.time).toFixed(1)} s before`);
    if (subject !== BALL && position.z < this.fallenHeadHeight) causes.push("fallen");
    if (!isOwn && this.#latest.position.z < this.fallenHeadHeight) causes.push("the agent had fallen");
    const unseen = isOwn ? "no landmark in view" : subject === BALL ? "out of view" : "head out of view";
    if (seenAt === undefined) causes.push(`${unseen} so far`);
    else if (time - seenAt > UNSEEN_SECONDS) causes.push(`${unseen} for ${(time - seenAt).toFixed(1)} s`);
    if (causes.length > 0) return causes.join(", ");
    return isOwn
      ? "upright, landmarks in view"
      : `in view at ${position.distanceTo(this.#latest.position).toFixed(0)} m`;
  }

  #follow(subject: string, [x, y, z]: readonly number[], topSpeed: number): History {
    const { time } = this.#latest.frame;
    const position = Vector3D.cartesian<"global">(x!, y!, z!);
    const history = this.#histories.get(subject) ?? { position, time };
    if (position.distanceTo(history.position) > JUMP.metres + topSpeed * (time - history.time))
      history.event = { name: "teleported", time };
    this.#histories.set(subject, Object.assign(history, { position, time }));
    return history;
  }
}
