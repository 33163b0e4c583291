import { commandsIn } from "../../../simulation/client.js";
import type { Connection } from "../../../simulation/simulator.js";
import { obeyAgent, robotTypeOf } from "./agent-commands.js";
import type { Robot } from "./robot.js";
import type { Simulation } from "./simulation.js";

/** The server does not insist on `(syn)` for a connection's first percepts, which some handshakes rely on. */
const EXEMPT_PERCEPTS = 4;

/** An agent on the practice server's port. Its commands act at once. */
export class PracticeConnection implements Connection {
  #robot: Robot | undefined;
  #sent = 0;
  #owesSyn = false;

  constructor(private readonly simulation: Simulation) {}

  get state(): Connection["state"] {
    if (this.#owesSyn) return this.#sent <= EXEMPT_PERCEPTS ? "newcomer" : "awaited";
    return this.#isPlaying ? "ready" : "outside";
  }

  /** A robot that the trainer has removed gets its last one again. */
  takePercept(): string | undefined {
    const percept = this.#robot?.percept;
    if (percept === undefined) return undefined;
    this.#sent++;
    this.#owesSyn = this.#isPlaying;
    return percept;
  }

  obey(frame: Uint8Array): void {
    for (const command of commandsIn(frame)) {
      const robot = this.#robot;
      if (!robot) {
        const type = robotTypeOf(command);
        if (type !== undefined) this.#robot = this.simulation.addRobot(type);
      } else if (command.tag === "syn") this.#owesSyn = false;
      // No other command exists until the robot is built, which takes a cycle.
      else if (robot.percept && this.#isPlaying) obeyAgent(command, robot, this.simulation);
    }
  }

  close(): void {
    if (this.#robot) this.simulation.removeRobot(this.#robot);
  }

  get #isPlaying(): boolean {
    return this.simulation.robots.includes(this.#robot!);
  }
}
