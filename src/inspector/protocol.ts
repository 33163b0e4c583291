// The JSON that the server gives the page. Metres, seconds and degrees, in the team frame unless a name says otherwise.
import type { Quaternion } from "../geometry/quaternion.js";
import type { Triple } from "../geometry/vector.js";
import type { ParseIssue } from "../perception/issues.js";
import type { FieldDimensions } from "../soccer/field.js";
import type { Side } from "../soccer/side.js";
import type { LostReason, Posture } from "../world/self-estimate.js";

/** The bits of {@link Timeline.marks}. */
export const MARK = { issue: 1, fall: 2, lost: 4, truth: 8 } as const;
/** Seconds ahead at which the ball's path is given. Its resting place follows them. */
export const PATH_SECONDS = [1, 2] as const;

/** A place on the ground. */
export type Place = readonly [x: number, y: number];
/** A covariance in the ground plane, in m². */
export type Spread = readonly [xx: number, xy: number, yy: number];

/** What does not change from frame to frame. */
export interface Subject {
  /** The recording's file name. A live agent has none. */
  file?: string;
  teamName: string;
  robotType: number | string;
  side?: Side;
  unum?: number;
  field: FieldDimensions;
  fieldLines: (readonly [Place, Place])[];
  landmarks: Record<string, Place>;
}

/** The state of the history, and one column entry for each frame from `from` on. Frames keep their index for ever. */
export interface Timeline {
  /** Differs between two servers, so that a page notices a new one on the same port. */
  run: string;
  /** The share of the file that is read, 0 to 1, until it is all there. */
  progress?: number;
  warnings: string[];
  /** The oldest frame that is still kept. */
  first: number;
  /** One past the newest frame. */
  end: number;
  from: number;
  times: (number | null)[];
  marks: number[];
  headErrors: (number | null)[];
  ballErrors: (number | null)[];
}

export interface SelfView {
  position: Triple;
  orientation: Quaternion;
  /** Of the head. */
  heading: number;
  torsoHeading: number;
  spread: Spread;
  headingSigma: number;
  age: number;
}

export interface BallView {
  position: Triple;
  speed: number;
  spread: Spread;
  age: number;
  /** At {@link PATH_SECONDS}, and at rest. */
  path: Place[];
}

export interface PlayerView {
  teammate: boolean;
  unum: number;
  place: Place;
  sigma: number;
  heading?: number;
  fallen: boolean;
  age: number;
}

export interface Estimates {
  self?: SelfView;
  ball?: BallView;
  players: PlayerView[];
}

export interface TruthView {
  head: Triple;
  /** Of the head, where the truth has its pose. */
  heading?: number;
  ball: Triple;
  others: Place[];
}

/** A seen point in the camera frame. `place` is where the estimated pose puts it. */
export interface SeenPoint {
  at: Triple;
  place?: Place;
}

export interface SeenEnd extends SeenPoint {
  endFlag: boolean;
  isRealEnd: boolean;
}

/** One `See`. */
export interface Sight {
  /** Seconds from it to the frame. */
  age: number;
  lines: (readonly [SeenEnd, SeenEnd])[];
  landmarks: (SeenPoint & { name: string })[];
  ball?: SeenPoint;
  players: { team: string; unum: number; role: "self" | "teammate" | "opponent"; parts: Record<string, Triple> }[];
}

/** Everything about one message. */
export interface FrameView extends Estimates {
  index: number;
  time?: number;
  message: string;
  /** The message's `ParsedData`. */
  data: object;
  issues: ParseIssue[];
  game: { time?: number; playMode?: string; ourScore?: number; theirScore?: number };
  lost?: LostReason;
  posture?: Posture;
  /** This message's `See`, or the latest before it. */
  sight?: Sight;
  truth?: TruthView;
  /** In 3D. */
  headError?: number;
  /** In the ground plane. */
  ballError?: number;
}
