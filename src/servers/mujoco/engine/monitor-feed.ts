// RSMP, the monitor protocol of rcsssmj 0.2.1.
import { type GraphNode, items } from "../../../simulation/scene-graph.js";
import { MUJOCO_BALL } from "../physics.js";
import { FOUL_TYPES } from "../../../monitor/state/game-state.js";
import type { Pitch } from "./areas.js";
import { hasImage } from "./observation.js";
import { MUJOCO_PLAY_MODES } from "./referee.js";
import { sceneGraphOf } from "./scene-graph.js";
import type { FoulEvent, World } from "./world.js";

const CYCLES_PER_FULL_FRAME = 250;

/** What a monitor is told of the rules. Seconds. */
export interface Settings {
  readonly pitch: Pitch;
  readonly halfSeconds: number;
  readonly goalSeconds: number;
}

/** One monitor's frames: a full one first, when the robots change and every 5 s, and diffs in between. */
export class MonitorFeed {
  #graph: GraphNode | undefined;
  #robots: World["robots"] | undefined;
  #sentFouls: number;

  constructor(
    private readonly world: World,
    private readonly settings: Settings,
  ) {
    this.#sentFouls = world.fouls.length;
  }

  /** The frame of the latest cycle, which counts as sent. Every second cycle has none. Fouls wait for the next frame. */
  nextFrame(): string | undefined {
    const { world, settings } = this;
    const { game, latest, robots, fouls } = world;
    if (!hasImage(latest)) return undefined;
    const isFull = this.#robots !== robots || latest.age % CYCLES_PER_FULL_FRAME === 0;
    if (isFull) [this.#graph, this.#robots] = [sceneGraphOf(world, settings.pitch), robots];
    const state = items({
      time: game.time,
      half: 1,
      score_left: game.score.left,
      score_right: game.score.right,
      play_mode: MUJOCO_PLAY_MODES.indexOf(game.playMode),
      ...(isFull && { team_left: game.teamNames.left ?? "<LEFT>", team_right: game.teamNames.right ?? "<RIGHT>" }),
    });
    const news = fouls.slice(this.#sentFouls).map(foulText).join("");
    this.#sentFouls = fouls.length;
    const scene = `((sg 1 0)${isFull ? "full" : "diff"}${this.#graph!(isFull)})`;
    const environment = isFull ? `((ge 1 0)${environmentOf(settings)})` : "";
    return `((RSMP 1 0)((gt 1 0)${latest.clock.toFixed(2)})${scene}((gs 1 0)${state}${news})${environment})`;
  }
}

function foulText({ type, side, unum }: FoulEvent): string {
  return type === "misplaced" ? "" : `(foul ${FOUL_TYPES.indexOf(type)} ${side === "left" ? 1 : 2} ${unum})`;
}

/** With the server's swapped goal sizes and its spelling, which monitors have come to expect. */
function environmentOf({ pitch, halfSeconds, goalSeconds }: Settings): string {
  return items({
    FieldLength: pitch.length,
    FieldWidth: pitch.width,
    FieldHeight: 40,
    GoalWidth: pitch.goalDepth,
    GoalDepth: pitch.goalWidth,
    GoalHeight: pitch.goalHeight,
    BorderSize: 0.1,
    FreeKickDistance: 0,
    BallRadius: MUJOCO_BALL.radius,
    RuleGoalPauseTime: goalSeconds,
    RuleHalfTime: halfSeconds,
    play_modes: MUJOCO_PLAY_MODES.join(" "),
    CenterCircleRadius: pitch.ringRadius,
    CorderAreaRadius: 1,
    GoalieAreaLength: pitch.goalAreaLength,
    GoalieAreaWidth: pitch.goalAreaWidth,
    PenaltySpotDistance: pitch.penaltySpotDistance,
    PenaltyAreaLength: pitch.penaltyAreaLength,
    PenaltyAreaWidth: pitch.penaltyAreaWidth,
  });
}
