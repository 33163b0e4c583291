import type { Socket } from "node:net";
import type { ServerName } from "../../core/soccer/server.js";
import { DIALECTS } from "../../servers/index.js";
import { SIMULATED_DIALECTS } from "../../servers/simulations.js";
import { Client } from "../../simulation/client.js";
import type { Introduction } from "../../simulation/greeting.js";
import { LoopbackServer } from "../../simulation/loopback-server.js";
import { type Line, Relay } from "./relay.js";

/** SimSpark builds every robot on one spot. The next may come this many percepts after an `init`, or without one. */
const ENTRANCE = { afterInit: 5, most: 50 };
const NAME_IN_PERCEPT = /(?<=\((?:team|tl|tr|hear) )[^\s()]+/g;
const NAME_IN_INIT = /(?<=\(teamname |\(init [^\s()]+ )[^\s()]+/;
const NUMBER_IN_INIT = /\(unum (\d+)\)/;

export interface ProxySettings {
  readonly server: ServerName;
  readonly serverPort: number;
  /** Players past this number or count are turned away. */
  readonly size: number;
  /** The other team's name. If this one has it too, the server knows it by another. */
  readonly takenName: string | undefined;
}

/** A player that has asked for a place. */
interface Guest {
  readonly relay: Relay;
  readonly firstFrame: string;
  introduction?: Introduction & { unum: number };
  /** It has left the entrance after this many percepts. */
  clearAt: number;
}

/** A team's own port to the server. It lets the players in one by one, and answers for any that is silent. */
export class TeamProxy implements Line {
  readonly serverPort: number;
  readonly waitsForSyn: boolean;
  readonly leavePatienceMs: number;
  isHeld = false;
  /** The numbers of the players that hung up after the server had let them in. 0 if one gave none. */
  readonly lost: number[] = [];

  readonly #settings: ProxySettings;
  readonly #guests = new Set<Guest>();
  /** The first is at the entrance, and the rest wait. */
  #queue: Guest[] = [];
  #isRenamed = false;
  #listener!: LoopbackServer;

  static async open(settings: ProxySettings): Promise<TeamProxy> {
    const proxy = new TeamProxy(settings);
    proxy.#listener = await LoopbackServer.listen(0, (socket) => proxy.#accept(socket));
    return proxy;
  }

  private constructor(settings: ProxySettings) {
    [this.#settings, this.serverPort] = [settings, settings.serverPort];
    this.waitsForSyn = SIMULATED_DIALECTS[settings.server].greeting.waitsForSyn;
    this.leavePatienceMs = DIALECTS[settings.server].leavePatienceMs;
  }

  get port(): number {
    return this.#listener.port;
  }

  /** Those that have asked for a place and are still there. */
  get players(): { readonly unum: number; readonly relay: Relay }[] {
    return [...this.#guests].flatMap(({ introduction, relay }) =>
      introduction && !introduction.isProbe ? [{ unum: introduction.unum, relay }] : [],
    );
  }

  /** Keeps the server from running ahead. */
  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    for (const { relay } of this.#guests) relay.flush();
  }

  onPercept(relay: Relay, percept: Uint8Array): Uint8Array {
    const [entering] = this.#queue;
    if (entering?.relay === relay && relay.percepts >= entering.clearAt) this.#dequeue(entering);
    if (!this.#isRenamed) return percept;
    const [own, alias] = [this.#settings.takenName!, this.#alias];
    const swap = (name: string): string => (name === own ? alias : name === alias ? own : name);
    return Buffer.from(textOf(percept).replace(NAME_IN_PERCEPT, swap), "latin1");
  }

  async close(): Promise<void> {
    this.#queue = [];
    await Promise.all([...this.#guests].map(({ relay }) => relay.close()));
    await this.#listener.close();
  }

  get #alias(): string {
    return `${this.#settings.takenName}2`;
  }

  #accept(socket: Socket): void {
    let guest: Guest | undefined;
    const client: Client = new Client(socket, {
      onFrame: (bytes) => {
        const frame = textOf(bytes);
        const isFirst = !guest;
        guest ??= { relay: new Relay(client, this), firstFrame: this.#renamed(frame), clearAt: ENTRANCE.most };
        this.#guests.add(guest);
        if (!guest.introduction && !this.#mayJoin(guest, frame)) this.#drop(guest);
        else if (!isFirst) guest.relay.take(this.#renamed(frame));
        else if (this.#queue.push(guest) === 1) this.#admit(guest);
      },
      onEnd: () => {
        if (guest?.introduction && guest.relay.percepts > 0) this.lost.push(guest.introduction.unum);
        if (guest) this.#drop(guest);
      },
    });
  }

  #mayJoin(guest: Guest, frame: string): boolean {
    const { server, size } = this.#settings;
    const introduction = {
      unum: Number(NUMBER_IN_INIT.exec(frame)?.[1] ?? 0),
      ...SIMULATED_DIALECTS[server].greeting.read(frame),
    };
    if (introduction.teamName === undefined) return true;
    if (this.players.length >= size || introduction.unum > size) return false;
    Object.assign(guest, { introduction, clearAt: guest.relay.percepts + ENTRANCE.afterInit });
    return true;
  }

  #renamed(frame: string): string {
    return frame.replace(NAME_IN_INIT, (name) => {
      if (name !== this.#settings.takenName) return name;
      this.#isRenamed = true;
      return this.#alias;
    });
  }

  #admit(guest: Guest): void {
    const dialect = DIALECTS[this.#settings.server];
    const robot = dialect.robots.find(({ type }) => type === guest.introduction?.robotType);
    const encoder = robot?.motor.kind === "servo" && dialect.createEncoder(robot);
    // The MuJoCo server obeys nobody's motors while one robot has not commanded all of its own.
    const stand = encoder ? robot.links.map((link) => encoder.joint(link, undefined)).join("") : "";
    guest.relay.open(guest.firstFrame, stand, () => this.#drop(guest));
  }

  #drop(guest: Guest): void {
    this.#guests.delete(guest);
    void guest.relay.close().then(() => this.#dequeue(guest));
  }

  #dequeue(guest: Guest): void {
    const [first] = this.#queue;
    this.#queue = this.#queue.filter((other) => other !== guest && !other.relay.isClosed);
    if (this.#queue[0] && this.#queue[0] !== first) this.#admit(this.#queue[0]);
  }
}

/** Byte for byte. */
function textOf(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("latin1");
}
