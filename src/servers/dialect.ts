import type { CommandEncoder } from "../agent/commands/command-encoder.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { PerceptorTable } from "../perception/perceptor-table.js";
import type { Field } from "./field.js";
import type { RobotModel } from "../core/soccer/robot.js";
import type { ServerName } from "../core/soccer/server.js";
import type { PoseSource } from "../world/pose-source.js";
import type { TrackingModel } from "../world/tracking-model.js";
import type { VisionModel } from "../world/vision-model.js";
import type { Application, Handshake } from "./handshake.js";
import type { SpeechChannel } from "./speech.js";

/** All that differs between the servers. The rest of the SDK is handed one, and never asks which it is. */
export interface Dialect {
  readonly name: ServerName;
  /** As a sentence names it. */
  readonly title: string;
  readonly agentPort: number;
  readonly monitorPort: number;
  /** The tag of a top-level list, or of its first item, that shows a frame to be from the monitor port. */
  readonly monitorTag: string;
  /** In sync mode the server drops an agent that has not answered for this long. `Infinity` if it never does. */
  readonly patienceMs: number;
  /** How long a leaving agent waits for the server to close its side too. 0 if the server does not need that. */
  readonly leavePatienceMs: number;
  /** The default robot first. */
  readonly robots: readonly RobotModel[];
  readonly perceptors: PerceptorTable;
  readonly speech: SpeechChannel;
  /** For a server whose noise and drag are settings that a report can fit: their standard values. */
  readonly standard?: {
    readonly camera: Readonly<Record<"distanceSigma" | "phiSigma" | "thetaSigma" | "resolution", number>>;
    readonly ball: Readonly<Record<"flightDrag" | "rollingDrag", number>>;
  };
  /** Whether parsed data holds something that only this server sends. */
  isOwnData(data: ParsedData): boolean;
  /** For a server with several kinds of vision: the kind that a percept shows, if it shows one. */
  visionOf?(data: ParsedData, field: Field): VisionModel | undefined;
  /** For a server whose first percept for a new robot tells the pitch. */
  pitchAtSpawn?(first: ParsedData, assumed: Field): Field;
  createHandshake(application: Application): Handshake;
  createEncoder(robot: RobotModel): CommandEncoder;
  createPoseSource(robot: RobotModel, field: Field, usesSentPose: boolean): PoseSource;
  /** The ball, the robots and the referee, as the trackers need them. */
  createTracking(field: Field): TrackingModel;
}
