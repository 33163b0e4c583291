import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import type { Connection, Simulator } from "../../../simulation/simulator.js";
import type { PlayerIdentity } from "../../../simulation/truth.js";
import { NO_ROBOT } from "../handshake.js";
import { type Application, readInit } from "./roster.js";

/** An agent on the engine's port. Its first frame is `init`, and then any frame is an answer. */
export class MujocoConnection implements Connection {
  state: Connection["state"] = "outside";
  #player: PlayerIdentity | undefined;
  #hasPerceived = false;

  constructor(
    private readonly engine: Pick<Simulator, "percept" | "answer" | "leave"> & {
      join(who: Application): PlayerIdentity;
    },
  ) {}

  takePercept(): string | undefined {
    const percept = this.#player && this.engine.percept(this.#player);
    if (!percept) return undefined;
    [this.state, this.#hasPerceived] = ["awaited", true];
    return percept;
  }

  obey(frame: Uint8Array): void {
    if (!this.#player) this.#player = this.#join(frame);
    else if (this.#hasPerceived) this.engine.answer(this.#player, frame);
    this.state = "ready";
  }

  close(): void {
    if (this.#player) this.engine.leave(this.#player);
  }

  #join(frame: Uint8Array): PlayerIdentity {
    const application = readInit(frame);
    if (!application) throw new PitchsightError("INIT_REFUSED", "Refused an agent that did not start with (init ...).");
    if (application.robotType === NO_ROBOT) throw new Error("It only asks if the server is running.");
    return this.engine.join(application);
  }
}
