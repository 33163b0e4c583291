// The JSON that the server gives the page. Metres, seconds and degrees, in the team frame unless a name says otherwise.
import type { DebugData } from "../../agent/debug/debug-log.js";
import type { Command } from "../../agent/commands/command-frame.js";
import type { Quaternion } from "../../core/geometry/quaternion.js";
import type { Triple } from "../../core/geometry/vector.js";
import type { ParseIssue } from "../../perception/issues.js";
import type { FieldDimensions } from "../../servers/field.js";
import type { Side } from "../../core/soccer/side.js";
import type { LostReason, Posture } from "../../world/self-estimate.js";

/** The bits of {@link Timeline.marks}. */
export const MARK = { issue: 1, fall: 2, lost: 4, truth: 8, answer: 16 } as const;
/** Seconds ahead at which the ball's path is given. Its resting place follows them. */
export const PATH_SECONDS = [1, 2] as const;

/** So many debug values can be plotted at once. */
export const MOST_TRACES = 8;

/** A place on the ground. */
export type Place = readonly [x: number, y: number];
/** A place, with or without a height. */
export type Point = readonly [x: number, y: number, ...number[]];
/** A covariance in the ground plane, in m². */
export type Spread = readonly [xx: number, xy: number, yy: number];

/** Along the ground (2 axes) or in 3D. */
export function distanceBetween(one: Point, other: Point, axes: 2 | 3): number {
  return Math.hypot(...one.slice(0, axes).map((value, axis) => value - other[axis]!));
}

/** The pitch from above. */
export interface Ground {
  field: FieldDimensions;
  markings: (readonly [Place, Place])[];
  landmarks: Record<string, Place>;
}

/** What does not change from frame to frame. */
export interface Subject extends Ground {
  /** The recording's file name. A live agent has none. */
  file?: string;
  teamName: string;
  robotType: number | string;
  side?: Side;
  unum?: number;
  /** Whether this server's cameras report lines. */
  seesLines: boolean;
}

/** The HTTP header that names the server's run, even in a refusal. */
export const RUN_HEADER = "X-Inspector-Run";

/** The state of the history, and one column entry for each frame from `from` on. Frames keep their index for ever. */
export interface Timeline {
  /** With it and {@link RUN_HEADER}, the page finds the address of a new run on the same port. */
  key: string;
  /** The share of the file that is read, 0 to 1, until it is all there. */
  progress?: number;
  warnings: string[];
  /** The pitch, which the messages can show to be another. */
  field: FieldDimensions;
  /** The debug values that can be plotted. */
  traceKinds: [name: string, kind: TraceKind][];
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

/** A state is a text or a boolean. */
export type TraceKind = "number" | "state";
/** One debug value in one frame. `null` if it was not given. */
export type Sample = number | string | null;

/** For each name that was asked for, one sample for each frame from `from` on. */
export interface TracePage {
  from: number;
  traces: Sample[][];
}

/** An estimate's newest observation. */
export interface Origin {
  source: string;
  age: number;
  /** Since the agent's own camera saw it. */
  sightingAge?: number;
}

export interface SelfView {
  /** Of the head, as is the heading. */
  position: Triple;
  /** The pose that seen points are measured from. */
  camera: { position: Triple; orientation: Quaternion };
  heading: number;
  torsoHeading: number;
  spread: Spread;
  headingSigma: number;
  age: number;
}

export interface BallView extends Origin {
  position: Triple;
  speed: number;
  spread: Spread;
  /** At {@link PATH_SECONDS}, and at rest. */
  path: Place[];
}

export interface PlayerView extends Origin {
  teammate: boolean;
  unum: number;
  place: Place;
  sigma: number;
  heading?: number;
  fallen: boolean;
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

export interface SeenPlayer {
  team: string;
  unum: number;
  role: "self" | "teammate" | "opponent";
  parts: Record<string, Triple>;
}

/** One `See`. */
export interface Sight {
  /** Seconds from it to the frame. */
  age: number;
  lines: (readonly [SeenEnd, SeenEnd])[];
  /** An anonymous landmark has its kind for a name. */
  landmarks: (SeenPoint & { name: string; isNamed: boolean })[];
  /** Noisy vision can report several. */
  balls: SeenPoint[];
  players: SeenPlayer[];
}

/** What the user's own `estimator` believes. */
export interface UserEstimate {
  head?: Triple;
  heading?: number;
  ball?: Point;
  ballInOneSecond?: Point;
  players: { teammate: boolean; unum: number; place: Point }[];
}

/** What the agent sent, and what its code showed. */
export interface AnswerView extends DebugData {
  wasHandled: boolean;
  commands: readonly Command[];
  overridden: readonly Command[];
  estimate?: UserEstimate;
}

/** Everything about one message. */
export interface FrameView extends Estimates {
  index: number;
  time?: number;
  marks: number;
  message: string;
  /** The message's `ParsedData`. */
  data: object;
  issues: ParseIssue[];
  heard: { team?: string; direction: number | "self"; message: string; bytes?: number[] }[];
  game: { time?: number; playMode?: string; ourScore?: number; theirScore?: number };
  lost?: LostReason;
  posture?: Posture;
  /** This message's `See`, or the latest before it. */
  sight?: Sight;
  answer?: AnswerView;
  truth?: TruthView;
  whyNoTruth?: string;
  /** In 3D. */
  headError?: number;
  /** In the ground plane. */
  ballError?: number;
}

export type PoseNumbers = readonly [...position: Triple, ...orientation: Quaternion];
export type Segment = readonly [from: Triple, to: Triple];

/** A piece of a robot, in the frame of its body part. */
export type Solid = { part: string; isDark?: boolean } & (
  { kind: "capsule"; from: Triple; to: Triple; radius: number } | { kind: "box"; centre: Triple; size: Triple }
);

/** What does not move in the 3D view. */
export interface Scenery {
  field: FieldDimensions;
  markings: Segment[];
  ballRadius: number;
  /** By robot type. */
  builds: Record<string, Solid[]>;
}

/** One robot in the 3D view. */
export interface Figure {
  name: string;
  team: 0 | 1;
  unum?: number | undefined;
  /** Its robot type. */
  build: number | string;
  /** Those whose pose is known. */
  parts: Record<string, PoseNumbers>;
  centreOfMass?: Triple;
  /** They stand in for limbs whose joints are unknown. */
  sticks?: Segment[];
}

/** What moves in the 3D view, in one frame. */
export interface Bodies {
  figures: Figure[];
  ball?: Triple | undefined;
  /** Where the poses come from. */
  note: string;
}
