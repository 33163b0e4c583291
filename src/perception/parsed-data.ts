import { Pose } from "../core/geometry/pose.js";
import { normalize, type Quaternion } from "../core/geometry/quaternion.js";
import type { Vector3D } from "../core/geometry/vector.js";
import type { FixedObject } from "../servers/field.js";
import type { PlayMode } from "../core/soccer/play-mode.js";
import type { JointAngles } from "../core/soccer/robot.js";
import type { Side } from "../core/soccer/side.js";
import type { ParseIssue } from "./issues.js";
import type { ParsedLineWithFlags } from "./parsed-line.js";
import { type AnonymousLandmark, NONE, type PlayerData, type SeenPerceptorData } from "./seen-data.js";

/** The empty record that every message shares, since most have nothing for the records that start as it. */
export const NOTHING = Object.freeze({});

/**
 * The referee's state, from `GS`.
 *
 * @category Perception
 */
export interface GameStateData {
  /** Game time in seconds. It stands still before kick-off and is not reset at half time. */
  time?: number;
  /** As the server spells it. */
  playMode?: PlayMode;
  /** Goals of the left team, which need not be ours. */
  scoreLeft?: number;
  /** Goals of the right team. */
  scoreRight?: number;
  /** The left team's name, once it has joined. Only the MuJoCo server sends it. Treat it as untrusted text. */
  teamLeft?: string;
  /** The right team's name, likewise. */
  teamRight?: string;
  /** Our number. Only SimSpark sends it, in the one message that accepts `init`. */
  unum?: number;
  /** Our side, likewise. */
  side?: Side;
}

/**
 * The contact force on a foot or toe, in that part's frame (x forward, y left, z up).
 *
 * @category Perception
 */
export interface ForceData {
  /** The force-weighted mean contact point, in metres. */
  readonly point: Vector3D<"part">;
  /** The total force, in newtons. */
  readonly force: Vector3D<"part">;
}

/**
 * One message that a player said.
 *
 * @category Perception
 */
export interface HeardMessage {
  /** The speaker's team name, unless the server is set to leave it out. The MuJoCo server never says. */
  readonly team?: string;
  /** Game time in seconds. */
  readonly time: number;
  /**
   * The bearing to the speaker in degrees. On SimSpark it is in the **team** frame, or `"self"` for the agent's own
   * message. On the MuJoCo server it is in the **camera** frame, and the own message is not heard.
   */
  readonly direction: number | "self";
  /** The text, always as a string. Opponents can send it, so treat it as untrusted. */
  readonly message: string;
  /** On the MuJoCo server, where speech can be any bytes: those that `message` is the UTF-8 reading of. */
  readonly bytes?: Uint8Array;
}

/**
 * The `AgentState` perceptor, which the Nao does not have.
 *
 * @category Perception
 */
export interface AgentStateData {
  /** Percent. */
  battery?: number;
  /** Degrees Celsius. */
  temperature?: number;
  /** The camera's pan and tilt, in degrees. */
  panTilt?: readonly [pan: number, tilt: number];
}

/**
 * Everything in one message from the server. What the message did not contain is `undefined` or empty, never 0.
 * It stays valid after later messages. `JSON.stringify` and {@link parsedDataFromJSON} carry it without loss.
 *
 * @example
 * ```ts
 * const data = new Parser().parse("(time (now 1.50))(HJ (n hj1) (ax 30.00))(See (B (pol 2.00 10.00 -15.00)))");
 * data.joints.hj1; // 30
 * data.ball?.phi; // 10
 * ```
 * @category Perception
 */
export class ParsedData<Custom extends object = object> implements SeenPerceptorData {
  /** Simulation time in seconds since the server started. It always runs. */
  time: number | undefined = undefined;
  /** Game time, play mode and scores. */
  gameState: GameStateData | undefined = undefined;
  /** Hinge joint angles in degrees, by perceptor name. */
  joints: JointAngles = {};
  /** Hinge joint speeds in deg/s. Only the MuJoCo server sends them; `world.body.jointSpeeds` has them on both. */
  jointSpeeds: JointAngles = NOTHING;
  /** The torso's true position in metres, cut to 1 mm. Only the MuJoCo server sends it. */
  torsoPosition: Vector3D<"global"> | undefined = undefined;
  /** The torso's true orientation in the global frame, as sent: cut to three decimals, and so not of unit length. */
  torsoOrientation: Quaternion | undefined = undefined;
  /** Both angles of each two-axis joint in degrees, by perceptor name. The Nao has none. */
  universalJoints: Record<string, readonly [number, number]> = {};
  /** Angular velocity in deg/s, in the torso frame. */
  gyroscope: Vector3D<"torso"> | undefined = undefined;
  /** Acceleration less gravity in m/s², in the torso frame: +9.81 on z at rest. On SimSpark it is a cycle old. */
  accelerometer: Vector3D<"torso"> | undefined = undefined;
  /** Contacts by sensor name: `lf`, `rf`, and `lf1`, `rf1` for toes. A sensor that touches nothing is absent. */
  forces: Record<string, ForceData> = {};
  /** Whether each touch sensor has contact, by name. The Nao has none. */
  touches: Record<string, boolean> = {};
  /** Battery and temperature. */
  agentState: AgentStateData | undefined = undefined;
  /** All that was heard in this cycle. */
  heard: HeardMessage[] = [];
  /** Whether the message has a `See`. If it has none, the empty fields below say nothing about what is in view. */
  hasVision = false;
  /** The ball's centre in metres in the camera frame, if it is in view. */
  ball: Vector3D<"camera"> | undefined = undefined;
  /** Every sighting that was called a ball. With noisy vision there can be several, and any of them can be false. */
  ballCandidates: readonly Vector3D<"camera">[] = NONE;
  /** The landmarks in view that came without their name. */
  anonymousLandmarks: readonly AnonymousLandmark[] = NONE;
  /** The landmarks in view, by name, in metres in the camera frame. */
  fixedObjects = new Map<FixedObject, Vector3D<"camera">>();
  /** The robots in view. On SimSpark the agent's own limbs are among them. */
  players: PlayerData[] = [];
  /** On the MuJoCo server: the agent's own feet, if they are in view, with its team and number. */
  ownBody: PlayerData | undefined = undefined;
  /** The field lines in view. */
  lines: ParsedLineWithFlags[] = [];
  /** The camera's true position in metres in the team frame, if the server is set to send `mypos`. */
  myPosition: Vector3D<"team"> | undefined = undefined;
  /** The head's true heading in degrees in the team frame, if the server is set to send `myorien`. */
  myOrientation: number | undefined = undefined;
  /** The ball's true position in metres in the team frame, if the server is set to send `ballpos`. */
  ballPosition: Vector3D<"team"> | undefined = undefined;
  /** What your own `perceptors` read from this message, by tag. */
  custom: Readonly<Partial<Custom>> = NOTHING;
  /** What had to be dropped from this message. */
  issues: ParseIssue[] = [];

  /** The torso's pose as the MuJoCo server sent it, good to 1 mm and 0.1°. `world.self` has it far more exactly. */
  get torsoPose(): Pose<"global", "torso"> | undefined {
    return (
      this.torsoPosition && this.torsoOrientation && new Pose(this.torsoPosition, normalize(this.torsoOrientation))
    );
  }

  /** The form that `JSON.stringify` writes: the same fields, with `fixedObjects` as a plain object and bytes as numbers. */
  toJSON(): object {
    return {
      ...this,
      fixedObjects: Object.fromEntries(this.fixedObjects),
      heard: this.heard.map((heard) => (heard.bytes ? { ...heard, bytes: [...heard.bytes] } : heard)),
    };
  }
}
