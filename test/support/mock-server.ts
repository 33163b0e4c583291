// A stand-in for the agent port that shares no code with the SDK. It has the handshake and the timing, and no physics.
import { EventEmitter, once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

const REAL_TIME_CYCLE_MS = 2;

/** A payload behind its length. */
export function framed(payload: string | Uint8Array) {
  const body = Buffer.from(payload);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(body.length);
  return Buffer.concat([length, body]);
}

/** The whole frames at the start of `bytes`, and what is left. */
export function unframed(bytes: Buffer) {
  const frames: string[] = [];
  while (bytes.length >= 4 && bytes.length >= 4 + bytes.readUInt32BE()) {
    frames.push(bytes.toString("utf8", 4, 4 + bytes.readUInt32BE()));
    bytes = bytes.subarray(4 + bytes.readUInt32BE());
  }
  return { frames, rest: bytes };
}

/** A TCP server on a free loopback port that closes with the test. */
export async function startTcpServer(onClient: (socket: Socket) => void) {
  const sockets: Socket[] = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket.on("error", () => {}));
    onClient(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    for (const socket of sockets) socket.destroy();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  };
  onTestFinished(close);
  return { port: (server.address() as AddressInfo).port, close };
}

export class MockClient {
  /** Every frame that the agent sent. */
  readonly frames: string[] = [];
  percepts = 0;
  isGone = false;
  owesSyn = false;
  notice = "";
  /** How long its percepts are under way. */
  delayMs = 0;
  /** Like a robot that the trainer has removed, it gets this time in every percept. */
  stuckTime?: number;
  place?: { team: string; unum: number };

  constructor(readonly socket: Socket) {}

  get syns() {
    return this.frames.join("").split("(syn)").length - 1;
  }
}

interface MockOptions {
  /** `manual` runs in sync until the agent is accepted, and from then on only by `tick()`. */
  mode: "real-time" | "sync" | "manual";
  /** What follows the clock and the game state in a percept. */
  perceptors?: (cycle: number) => string;
}

/** Percepts carry their cycle's number as the time. Like the real server, it refuses by saying nothing. */
export async function startMockServer({ mode, perceptors = () => "" }: MockOptions) {
  const clients: MockClient[] = [];
  const teams: string[] = [];
  const changes = new EventEmitter().setMaxListeners(0);
  const robots = () => clients.filter((client) => client.frames[0]?.startsWith("(scene ") && !client.isGone);
  let cycle = 0;

  function tick() {
    cycle++;
    for (const robot of robots()) {
      const clock = `(time (now ${robot.stuckTime ?? cycle}))`;
      const frame = framed(`${clock}(GS ${robot.notice}(t 0) (pm PlayOn))${perceptors(cycle)}`);
      if (robot.delayMs > 0) setTimeout(() => robot.socket.write(frame), robot.delayMs);
      else robot.socket.write(frame);
      robot.percepts++;
      robot.owesSyn = true;
      robot.notice = "";
    }
    changes.emit("change");
  }

  function admit(client: MockClient, wanted: number, team: string) {
    if (!teams.includes(team) && teams.length < 2) teams.push(team);
    const isFree = (unum: number) => !robots().some(({ place }) => place?.team === team && place.unum === unum);
    const unum = wanted || [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11].find(isFree);
    if (!teams.includes(team) || !unum || !isFree(unum)) return;
    client.place = { team, unum };
    client.notice = `(unum ${unum}) (team ${teams[0] === team ? "left" : "right"}) `;
  }

  function advance() {
    const isJoining = robots().some((robot) => !robot.place || robot.notice);
    const runs = mode === "sync" ? robots().length > 0 : mode === "manual" && isJoining;
    if (runs && !robots().some((robot) => robot.owesSyn)) tick();
    changes.emit("change");
  }

  const { port, close } = await startTcpServer((socket) => {
    const client = new MockClient(socket);
    clients.push(client);
    let pending: Buffer = Buffer.alloc(0);
    socket.on("data", (chunk: Buffer) => {
      const { frames, rest } = unframed(Buffer.concat([pending, chunk]));
      pending = rest;
      for (const frame of frames) {
        client.frames.push(frame);
        const init = /\(init \(unum (\d+)\)\(teamname (\S+?)\)\)/.exec(frame);
        if (init && client.percepts > 0) admit(client, Number(init[1]), init[2]!);
        if (frame.endsWith("(syn)")) client.owesSyn = false;
      }
      advance();
    });
    socket.on("close", () => {
      client.isGone = true;
      advance();
    });
  });
  const timer = mode === "real-time" ? setInterval(tick, REAL_TIME_CYCLE_MS) : undefined;
  onTestFinished(() => clearInterval(timer));

  return {
    port,
    clients,
    close,
    tick,
    get cycle() {
      return cycle;
    },
    /** Resolves as soon as `condition` holds. */
    async until(condition: () => unknown) {
      while (!condition()) await once(changes, "change");
    },
  };
}
