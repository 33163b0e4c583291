import type { Socket } from "node:net";
import type { SArray } from "../../../core/wire/s-array.js";
import { obeyAgent, robotTypeOf } from "./agent-commands.js";
import { Client, commandsIn } from "../../../simulation/client.js";
import type { Robot } from "./robot.js";
import type { Simulation } from "./simulation.js";

/** The server does not insist on `(syn)` for a connection's first percepts, which some handshakes rely on. */
const EXEMPT_PERCEPTS = 4;

/** One connection to the agent port. */
export class AgentClient {
  readonly #client: Client;
  #robot: Robot | undefined;
  #sent = 0;
  #owesSyn = false;

  /** `onChange` is called after each frame, with `true` when the connection has ended instead. */
  constructor(
    socket: Socket,
    private readonly simulation: Simulation,
    onChange: (hasLeft: boolean) => void,
  ) {
    this.#client = new Client(socket, {
      onFrame: (frame) => {
        this.#obey(commandsIn(frame));
        onChange(false);
      },
      onEnd: () => {
        if (this.#robot) simulation.removeRobot(this.#robot);
        onChange(true);
      },
    });
  }

  /** What a sync-mode server has to wait for: nothing, a `(syn)` that a newcomer may leave out, or one that is due. */
  get awaited(): "nothing" | "newcomer" | "syn" {
    if (!this.#owesSyn) return "nothing";
    return this.#sent <= EXEMPT_PERCEPTS ? "newcomer" : "syn";
  }

  /** Sends the percept that the last step built. A robot that the trainer has removed gets its last one again. */
  sendPercept(): void {
    const percept = this.#robot?.percept;
    if (percept === undefined) return;
    this.#client.send(() => percept);
    this.#sent++;
    this.#owesSyn = this.simulation.robots.includes(this.#robot!);
  }

  #obey(commands: readonly SArray[]): void {
    for (const command of commands) {
      const robot = this.#robot;
      if (!robot) {
        const type = robotTypeOf(command);
        if (type !== undefined) this.#robot = this.simulation.addRobot(type);
      } else if (command.tag === "syn") this.#owesSyn = false;
      // No other command exists until the robot is built, which takes a cycle.
      else if (robot.percept && this.simulation.robots.includes(robot)) obeyAgent(command, robot, this.simulation);
    }
  }
}
