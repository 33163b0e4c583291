import { type Incident, IncidentFinder } from "../../../arena/match/incidents.js";
import type { Mind } from "../../../arena/match/mind.js";
import { type Pair, teamOn } from "../../../arena/match/settings.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { Field } from "../../../servers/field.js";
import { Archive } from "../archive.js";
import type { RecordingSource } from "../load-recording.js";
import { SpillStore } from "../spill-store.js";
import type { GameFrame } from "./game-frame.js";
import { Outlines } from "./outlines.js";
import { type Clock, keyOf, type PlayerId } from "./protocol.js";
import { TeamTraces } from "./team-traces.js";

/** Where a game's frames come from. */
export interface Frames {
  readonly frameCount: number;
  frame(index: number): GameFrame | Promise<GameFrame>;
  minds(index: number): readonly Mind[] | Promise<readonly Mind[]>;
}

/** A player's recording of one half. */
export interface PlayerRecording extends PlayerId {
  readonly half: number;
  open(): Promise<RecordingSource>;
}

/** One game as the team view shows it. It can be shown while it is still being read, or played. */
export class Game {
  /** The names of team A and team B. */
  readonly teams: Pair<string> = ["Left", "Right"];
  /** Seconds from one frame to the next. */
  period = CYCLE_SECONDS;
  /** The share that is read, while there is more. */
  progress: number | undefined = 0;
  isLive = false;
  /** The frame that the page starts at. */
  opening: number | undefined;
  readonly warnings: string[] = [];
  readonly recordings: PlayerRecording[] = [];
  readonly incidents: (Incident & Clock)[] = [];
  readonly clocks: Clock[] = [];
  readonly store = new SpillStore();
  readonly traces = new TeamTraces(this.store);
  readonly outlines = new Outlines();
  readonly frames: Frames;
  readonly #kept = new Archive<{ frame: GameFrame; minds: readonly Mind[] }>(this.store, 10);
  #finder: IncidentFinder | undefined;

  /** Without `frames`, it keeps those that are given to {@link add}. */
  constructor(
    readonly title: string,
    public field: Field,
    frames?: Frames,
  ) {
    const kept = this.#kept;
    this.frames = frames ?? {
      get frameCount() {
        return kept.length;
      },
      frame: (index) => kept.at(index)!.frame,
      minds: (index) => kept.at(index)!.minds,
    };
  }

  add(frame: GameFrame, minds: readonly Mind[]): void {
    if (frame.ball) this.opening ??= this.#kept.length;
    this.trace(this.#kept.length, minds);
    this.survey(frame);
    this.#kept.push({ frame, minds });
  }

  /** Takes every frame in turn, for what the timeline shows of the truth. */
  survey(frame: GameFrame): void {
    const { half, gameTime, leftTeam } = frame;
    const index = this.outlines.add(frame);
    for (const { team, side } of frame.players) if (team !== undefined) this.teams[teamOn(side, leftTeam)] = team;
    for (const incident of (this.#finder ??= new IncidentFinder(this.field)).next(frame))
      this.note(incident, frame, index);
    const last = this.clocks.at(-1);
    if (gameTime !== undefined && (last?.half !== half || last.gameTime !== Math.floor(gameTime))) {
      this.clocks.push({ frame: index, half, gameTime: Math.floor(gameTime) });
    }
  }

  /** Lists an incident that was found in the frame at `index`. A goal may have been found before. */
  note(incident: Incident, { half, gameTime }: GameFrame, index: number): void {
    if (incident.kind === "goal" && this.incidents.some(({ kind, frame }) => kind === "goal" && frame === index))
      return;
    this.incidents.push({ ...incident, half, gameTime: gameTime && gameTime - (index - incident.frame) * this.period });
  }

  /** Takes each player's minds in turn, for what the timeline shows of them. */
  trace(index: number, minds: readonly Mind[]): void {
    for (const mind of minds) this.traces.add(keyOf(mind), index, mind.values);
  }
}

/** A game, and the reading of it. */
export interface OpenedGame {
  readonly game: Game;
  readonly read: () => Promise<void>;
}
