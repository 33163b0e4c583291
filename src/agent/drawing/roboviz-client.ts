import { z } from "zod";
import { DrawingSet, rgb, type ShapeStyle } from "../debug/drawing-set.js";
import { validate } from "../../core/errors/validate.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import { type Side, sideSchema, unumSchema } from "../../core/soccer/side.js";
import { LOOPBACK, portSchema } from "../../core/wire/listen.js";
import type { WorldModel } from "../../world/world-model.js";
import { encodeAgent, encodeText, MAX_DATAGRAM_BYTES, OPCODE, packDatagrams } from "./commands.js";
import { DatagramSender } from "./datagram-sender.js";
import { encodeShape } from "./encode-shape.js";
import { drawBall, drawPlayers, drawSeen, drawSelf } from "./world-shapes.js";

/**
 * Where RoboViz listens. That is the machine that shows the match, which need not be the server's.
 *
 * @category Drawing
 */
export interface RoboVizOptions {
  /** Default `127.0.0.1`. */
  host?: string;
  /** The UDP port. Default 32769. */
  port?: number;
}

const agentSchema = z.object({ side: sideSchema, unum: unumSchema });
const optionsSchema = z.strictObject({
  host: z.string().min(1).default(LOOPBACK),
  port: portSchema.default(32769),
});
const setNameSchema = z.string().regex(/^[\w .:/-]{1,64}$/, "Use 1 to 64 letters, digits, spaces or _ . : / -");

/**
 * Draws for one agent in RoboViz. With nobody listening it does no harm, and it never keeps the process alive.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue" });
 * const roboviz = new RoboVizClient(agent);
 * await agent.run(({ data, world }) => {
 *   if (data.hasVision) roboviz.drawWorld(world, data);
 * });
 * ```
 * @category Drawing
 */
export class RoboVizClient {
  /** Kept whole, because its side can change at half time. */
  readonly #agent: { readonly side: Side; readonly unum: number };
  readonly #sender: DatagramSender;
  #skippedShapes = 0;

  /**
   * Throws `INVALID_OPTIONS`.
   *
   * @param agent - An `Agent`, or its side and number.
   */
  constructor(agent: { readonly side: Side; readonly unum: number }, options: RoboVizOptions = {}) {
    validate(agentSchema, agent, "agent for RoboVizClient");
    const { host, port } = validate(optionsSchema, options, "options for RoboVizClient");
    this.#agent = agent;
    this.#sender = new DatagramSender(host, port);
  }

  /** How many shapes were left out for a number that is not finite or too large, or for too few corners. */
  get skippedShapes(): number {
    return this.#skippedShapes;
  }

  /** The latest network failure, such as `ECONNREFUSED` when nothing listens. It is never thrown. */
  get lastError(): Error | undefined {
    return this.#sender.lastError;
  }

  /**
   * Replaces what this agent's set `name` shows with the shapes that `build` adds. No other set changes.
   *
   * A name has 1 to 64 of `A-Z a-z 0-9 _ . : / -` and space, or else throws `INVALID_OPTIONS`. RoboViz swaps every set
   * whose name starts with the one it is given, so it lists `plan` of left 7 as `left-7:plan;`. A number has six
   * characters, so -12.349 is drawn at -12.34. A datagram has 512 bytes, so sets and polygons are split, and text is cut.
   */
  draw(name: string, build: (set: DrawingSet) => unknown): void {
    // A swap hits every set that starts with its name. No name can hold the closing `;`, so none starts with another.
    const wireName = encodeText(`${this.#prefix}${validate(setNameSchema, name, "name of a drawing set")};`);
    const set = new DrawingSet();
    build(set);
    this.#skippedShapes += set.skipped;
    const commands = set.shapes.flatMap((shape) => encodeShape(shape, this.#agent.side, wireName));
    this.#sender.send(packDatagrams([...commands, Buffer.of(...OPCODE.swap, ...wireName)]));
  }

  /**
   * Draws the agent's pose and view, the ball with its predicted path, and the players, in the sets `world.self`,
   * `world.ball` and `world.players`. With `data`, the lines and landmarks of its image go in `world.seen`.
   *
   * The agent is yellow, the ball orange, teammates blue, opponents red and the image violet. The thin ring around a
   * robot or the ball is two standard deviations outside it.
   */
  drawWorld(world: WorldModel, data?: ParsedData): void {
    this.draw("world.self", (set) => drawSelf(set, world, this.#agent.unum));
    this.draw("world.ball", (set) => drawBall(set, world));
    this.draw("world.players", (set) => drawPlayers(set, world));
    if (data?.hasVision) this.draw("world.seen", (set) => drawSeen(set, world, data));
  }

  /** Empties one of this agent's sets, or all of them. */
  clear(name?: string): void {
    if (name === undefined) this.#sender.send([Buffer.of(...OPCODE.swap, ...encodeText(this.#prefix))]);
    else this.draw(name, () => {});
  }

  /** Shows text that follows the agent's robot. It is cut at 505 bytes, and control characters are escaped. */
  label(text: string, { color }: ShapeStyle = {}): void {
    const head = [...OPCODE.label, this.#agentByte, ...rgb(color)];
    this.#sender.send([Buffer.of(...head, ...encodeText(text, MAX_DATAGRAM_BYTES - head.length))]);
  }

  /** Removes the {@link label}. */
  clearLabel(): void {
    this.#sender.send([Buffer.of(...OPCODE.clearLabel, this.#agentByte)]);
  }

  /** Makes the agent's robot the selected one in RoboViz. */
  select(): void {
    this.#sender.send([Buffer.of(...OPCODE.select, this.#agentByte)]);
  }

  /** Sends what is left and closes the socket. The drawings stay on screen, and later calls send nothing. */
  close(): Promise<void> {
    return this.#sender.close();
  }

  /** The colon keeps `left-1` from starting `left-10`. */
  get #prefix(): string {
    return `${this.#agent.side}-${this.#agent.unum}:`;
  }

  get #agentByte(): number {
    return encodeAgent(this.#agent.side, this.#agent.unum);
  }
}
