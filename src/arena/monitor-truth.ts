import { ZERO } from "../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../core/soccer/physics.js";
import { showsCycle } from "../monitor/link/cycle-matcher.js";
import type { RobocupMonitor } from "../monitor/robocup-monitor.js";
import type { SimulationState } from "../monitor/simulation-state.js";
import type { ParsedData } from "../perception/parsed-data.js";
import { movingBall } from "../simulation/physics/ball.js";
import { type ArenaFoul, type ArenaTruth, truePlayer } from "../simulation/truth.js";

/** The server is at most one cycle ahead of its percepts, but for a join. */
const STATES_KEPT = 16;
/** SimSpark leaves out the frame of a cycle in which a robot comes or goes. */
const SKIPPED_FRAME_MS = 250;

/** The truth of each cycle, from the monitor of a server in sync mode that sends a frame in every cycle. */
export class MonitorTruth {
  readonly fouls: ArenaFoul[] = [];
  readonly #states: SimulationState[] = [];
  readonly #counted = new WeakSet<object>();
  #shown: { time: number; state: SimulationState; before?: SimulationState; truth?: ArenaTruth };
  #wake: (() => void) | undefined;

  constructor(private readonly monitor: RobocupMonitor) {
    const state = monitor.getSimulationState();
    this.#shown = { time: state.serverTime ?? 0, state };
    monitor.addObserver((next) => this.#take(next));
  }

  get truth(): ArenaTruth {
    const shown = this.#shown;
    return (shown.truth ??= truthOf(shown.time, shown.state, shown.before));
  }

  /**
   * Call it before the members answer. It resolves when {@link truth} is that of the `percept` that follows, or with no
   * percept, that of the next frame.
   */
  async follow(percept: Promise<ParsedData | undefined>): Promise<void> {
    const { monitor } = this;
    const ahead = monitor.getSimulationState();
    const latest = (): SimulationState => monitor.getSimulationState();
    // SimSpark's diffs leave out moves of under 5 mm.
    if (ahead.serverTime === undefined) monitor.trainer.requestFullState();
    const data = await percept;
    const find = (): SimulationState | undefined => data && this.#states.findLast((state) => showsCycle(state, data));
    if (!data) await this.#until(() => latest() !== ahead);
    else if (ahead.serverTime !== undefined) await this.#until(find);
    // These frames have only the game's clock, which can stand still. But the server waits for its answers one frame
    // ahead of its percepts. Once that frame is in, it is known to belong to the next percept.
    else await this.#until(() => latest() !== ahead && !showsCycle(latest(), data), SKIPPED_FRAME_MS);
    const state = data ? (find() ?? ahead) : latest();
    const time = data?.time ?? state.serverTime ?? this.#shown.time + CYCLE_SECONDS;
    this.#shown = { time, state, before: this.#shown.state };
  }

  /** After a join, which breaks the count of frames: waits for the one that the server is ahead by. */
  async settle(): Promise<void> {
    if (this.#shown.state.serverTime === undefined) await this.#until(() => false, SKIPPED_FRAME_MS / 2);
  }

  #take(state: SimulationState): void {
    if (this.#states.push(state) > STATES_KEPT) this.#states.shift();
    for (const foul of state.gameState.fouls) {
      if (this.#counted.has(foul)) continue;
      this.#counted.add(foul);
      this.fouls.push({ type: foul.type, side: foul.side, unum: foul.unum, time: foul.time ?? 0 });
    }
    this.#wake?.();
  }

  async #until(condition: () => unknown, patienceMs?: number): Promise<void> {
    if (condition()) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = () => void (condition() && resolve());
      if (patienceMs) timer = setTimeout(() => setImmediate(resolve), patienceMs);
    });
    clearTimeout(timer);
    this.#wake = undefined;
  }
}

/** Frames hold no velocity, so the ball's is its mean over the cycle before. */
function truthOf(time: number, state: SimulationState, before: SimulationState | undefined): ArenaTruth {
  const { playMode = "BeforeKickOff", scoreLeft = 0, scoreRight = 0 } = state.gameState;
  const scene = state.getScene();
  const ball = movingBall(scene.ballLocation ?? ZERO, before?.getScene().ballLocation, CYCLE_SECONDS);
  const players = scene
    .getPlayers()
    .flatMap(({ teamName: team, side, unum, robotType, bodyParts }) =>
      team === undefined || !side || unum === undefined || robotType === undefined || !bodyParts
        ? []
        : [truePlayer({ team, side, unum, robotType }, bodyParts)],
    );
  return { time, playMode, score: { left: scoreLeft, right: scoreRight }, ball, players };
}
