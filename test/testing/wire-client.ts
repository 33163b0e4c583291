// A bare client for either port, so that tests decide every frame that a server gets.
import { connect } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { Parser } from "pitchsight";
import { encodeFrame, FrameDecoder } from "../../src/core/wire/framing.js";
import { onTestFinished } from "vitest";

export function wireClient(port) {
  const socket = connect(port, "127.0.0.1").setNoDelay(true);
  const decoder = new FrameDecoder();
  const unread = [];
  let wake = () => {};
  socket.on("error", () => {});
  socket.on("close", () => wake());
  socket.on("data", (chunk) => {
    decoder.append(chunk);
    for (let payload; (payload = decoder.next());) unread.push(Buffer.from(payload).toString());
    wake();
  });
  onTestFinished(() => void socket.destroy());
  return {
    socket,
    unread,
    closed: new Promise((resolve) => socket.on("close", resolve)),
    send: (text) => void socket.write(encodeFrame(text)),
    async next() {
      while (unread.length === 0) {
        if (socket.destroyed) throw new Error("The server closed the connection");
        await new Promise((resolve) => (wake = resolve));
      }
      return unread.shift();
    },
  };
}

/** Robots on a sync-mode server that all take each cycle together. */
export class Lockstep {
  robots = [];
  #parser = new Parser();

  constructor(readonly port) {}

  /** Answers every robot's percept, robot k with `commands[k]`, and resolves with their next ones. */
  async step(...commands) {
    this.robots.forEach((robot, k) => robot.client.send(`${commands[k] ?? ""}(syn)`));
    for (const robot of this.robots) this.#take(robot, await robot.client.next());
    return this.robots.map((robot) => robot.percepts.at(-1));
  }

  /** Resolves with the percepts of the last of `count` cycles. */
  async run(count, ...commands) {
    for (; count > 1; count--) await this.step(...commands.splice(0));
    return this.step(...commands);
  }

  /** Builds a robot and sends its `init`. `robot.notice` stays undefined if the server refuses. */
  async join(team, unum, type = 0) {
    const robot = { client: wireClient(this.port), percepts: [], messages: [], notice: undefined };
    robot.client.send(`(scene rsg/agent/nao/nao_hetero.rsg ${type})`);
    // The others keep the server going until the newcomer's first percept.
    while (this.robots.length > 0 && robot.client.unread.length === 0) {
      await this.step();
      // Lets a percept that was sent in the same cycle be read.
      await nextTurn();
      await nextTurn();
    }
    this.#take(robot, await robot.client.next());
    const commands = this.robots.map(() => "");
    this.robots.push(robot);
    await this.run(8, ...commands, `(init (unum ${unum})(teamname ${team}))`);
    return robot;
  }

  /** The real server runs ahead of a newcomer at first. This takes what has piled up, once it stands still. */
  async catchUp() {
    await sleep(300);
    for (const robot of this.robots) for (const message of robot.client.unread.splice(0)) this.#take(robot, message);
  }

  leave(robot) {
    this.robots.splice(this.robots.indexOf(robot), 1);
    robot.client.socket.destroy();
  }

  #take(robot, message) {
    const data = this.#parser.parse(message);
    robot.messages.push(message);
    robot.percepts.push(data);
    if (data.gameState.side) robot.notice = `${data.gameState.side} ${data.gameState.unum}`;
  }
}
