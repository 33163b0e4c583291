// Hand-made monitor frames and a stand-in for the monitor port. They share no code with the SDK.
import { EventEmitter, once } from "node:events";
import type { Socket } from "node:net";
import { fixture, linesOf } from "../support/files.js";
import { framed, startTcpServer, unframed } from "../support/mock-server.js";

/** Robots connect in one order and are accepted in another. One is refused, one leaves and one joins late. */
export const ROSTER = fixture("monitor-roster.msgs.gz");
/** The server's own log of the same run. */
export const ROSTER_SERVER_LOG = fixture("monitor-roster-server.log.gz");
/** A full frame and eight diffs with 22 robots. */
export const MATCH = fixture("monitor-match.msgs.gz");
/** rcsssmj 0.2.1's monitor port: a T1 (Alpha 3) and a K1 (Beta 5) join and are moved, and turn heads and arms. */
export const RSMP = fixture("monitor-mujoco.msgs.gz");
/** The `--logfile` of the same run. */
export const RSMP_SERVER_LOG = fixture("monitor-mujoco-server.log.gz");
/** The percepts of the two robots in that run. */
export const RSMP_PERCEPTS = { T1: fixture("monitor-mujoco-T1.msgs.gz"), K1: fixture("monitor-mujoco-K1.msgs.gz") };
export const rsmpFrames = linesOf(RSMP);
export const rosterFrames = linesOf(ROSTER);

export interface Robot {
  /** Default: the blank shirt of a robot that was not accepted. */
  shirt?: string;
  type?: number;
  at?: (number | string)[];
  heading?: number;
}

export const left = (unum: number, robot: Robot = {}) => ({ shirt: `matNum${unum} matLeft`, ...robot });
export const right = (unum: number, robot: Robot = {}) => ({ shirt: `matNum${unum} matRight`, ...robot });

/** An upright Nao part, whose y axis points along `heading`. */
function slt(at: (number | string)[], heading = 90) {
  const [c, s] = [Math.cos((heading * Math.PI) / 180), Math.sin((heading * Math.PI) / 180)];
  return `(SLT ${s} ${-c} 0 0 ${c} ${s} 0 0 0 0 1 0 ${at.join(" ")} 1)`;
}
const ORIGIN = "(SLT 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1)";
const mesh = (name: string, materials = "") => `(nd StaticMesh (load models/${name}.obj)(resetMaterials ${materials}))`;

/** Each robot has a torso and a head in the same place. */
export function fullFrame(robots: Robot[] = [], { header = "(time 0)", ball = [0, 0, 0.04] } = {}) {
  const nodes = robots.map(({ shirt = "matNum matTeam", type = 0, at = [0, 0, 0.4], heading = 0 }) => {
    const parts = [mesh(`naobody${type}`, shirt), mesh("naohead")].map((m) => `(nd TRF ${slt(at, heading)}${m})`);
    return `(nd TRF ${ORIGIN}${parts.join("")})`;
  });
  const environment = "(FieldLength 30)(play_modes BeforeKickOff PlayOn penalty_shoot_left)";
  return `(${environment}${header})(RSG 0 1)((nd TRF ${slt(ball)}${mesh("soccerball")})${nodes.join("")})`;
}

/** Moves the robots that have `at`, and the ball if it is given. */
export function diffFrame(robots: Robot[] = [], { header = "(time 0)", ball = [] as (number | string)[] } = {}) {
  const nodes = robots.map(({ at, heading = 0 }) => `(nd ${at ? slt(at, heading) : ""}(nd StaticMesh))`.repeat(2));
  const ballNode = `(nd ${ball.length > 0 ? slt(ball) : ""}(nd StaticMesh))`;
  return `(${header})(RDS 0 1)(${ballNode}${nodes.map((parts) => `(nd${parts})`).join("")})`;
}

/** Greets each client with `greeting`, if there is one, and then sends only what the test tells it to. */
export async function startMockMonitor(greeting: string | null = fullFrame()) {
  const sockets: Socket[] = [];
  const commands: string[] = [];
  const emptyFrames = { count: 0 };
  const changes = new EventEmitter();
  const { port, close } = await startTcpServer((socket) => {
    sockets.push(socket);
    let pending: Buffer = Buffer.alloc(0);
    socket.on("data", (chunk: Buffer) => {
      const { frames, rest } = unframed(Buffer.concat([pending, chunk]));
      pending = rest;
      commands.push(...frames.filter((frame) => frame !== ""));
      emptyFrames.count += frames.filter((frame) => frame === "").length;
      changes.emit("change");
    });
    socket.on("close", () => changes.emit("change"));
    if (greeting !== null) socket.write(framed(greeting));
    changes.emit("change");
  });
  const send = (...frames: string[]) => sockets.at(-1)!.write(Buffer.concat(frames.map(framed)));
  return {
    port,
    sockets,
    commands,
    emptyFrames,
    close,
    send,
    /** Sends frames, and resolves when `monitor` has taken them. */
    deliver(monitor: { addObserver(observer: () => void): void }, ...frames: string[]) {
      let missing = frames.length;
      send(...frames);
      return new Promise<void>((resolve) => monitor.addObserver(() => --missing === 0 && resolve()));
    },
    async until(condition: () => unknown) {
      while (!condition()) await once(changes, "change");
    },
  };
}

export async function collect<Value>(values: AsyncIterable<Value>) {
  const all: Value[] = [];
  for await (const value of values) all.push(value);
  return all;
}

/** Such as `left 7`, or `-` for a robot that was not accepted. */
export const shirtOf = ({ side, unum }: { side?: string; unum?: number }) => (side ? `${side} ${unum}` : "-");
export const ALL_SHIRTS = ["left", "right"].flatMap((side) => Array.from({ length: 11 }, (_, k) => `${side} ${k + 1}`));
