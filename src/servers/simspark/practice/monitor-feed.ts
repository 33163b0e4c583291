import { type GraphNode, items } from "../../../simulation/scene-graph.js";
import { BALL } from "../ball.js";
import { PLAY_MODES } from "../../../core/soccer/play-mode.js";
import { sceneGraphOf } from "./scene-graph.js";
import { sixDigits } from "./scene-node.js";
import type { Simulation } from "./simulation.js";

/** One monitor's frames: a full one first and whenever the robots change, and diffs in between. */
export class MonitorFeed {
  #nodes: GraphNode[] = [];
  #revision: number | undefined;
  #sentGameState: string[] = [];

  constructor(private readonly simulation: Simulation) {}

  /** The frame for the world as it is now. It counts as sent. */
  nextFrame(): string {
    const { simulation } = this;
    const isFull = this.#revision !== simulation.revision;
    const gameState = gameStateOf(simulation);
    const news = gameState.filter((item) => isFull || !this.#sentGameState.includes(item));
    const header = `(time ${sixDigits(simulation.game.time)})${news.join("")}`;
    this.#sentGameState = gameState;
    if (!isFull) return `(${header})(RDS 0 1)(${this.#nodes.map((node) => node(false)).join("")})`;

    this.#revision = simulation.revision;
    this.#nodes = sceneGraphOf(simulation);
    return `(${environmentOf(simulation)}${header})(RSG 0 1)(${this.#nodes.map((node) => node(true)).join("")})`;
  }
}

function gameStateOf({ game, roster }: Simulation): string[] {
  return [
    ...Object.entries(roster.teamNames).map(([side, name]) => `(team_${side} ${name})`),
    "(half 1)",
    `(score_left ${game.score.left})`,
    `(score_right ${game.score.right})`,
    `(play_mode ${PLAY_MODES.indexOf(game.playMode)})`,
  ];
}

/** The rules' values are the real server's defaults. Monitors expect them, though nothing here applies them. */
function environmentOf({ field: { dimensions } }: Simulation): string {
  return items({
    FieldLength: dimensions.length,
    FieldWidth: dimensions.width,
    FieldHeight: 40,
    GoalWidth: dimensions.goalWidth,
    GoalDepth: dimensions.goalDepth,
    GoalHeight: dimensions.goalHeight,
    BorderSize: 0,
    FreeKickDistance: dimensions.ringRadius,
    WaitBeforeKickOff: 30,
    AgentRadius: 0.4,
    BallRadius: BALL.radius,
    BallMass: BALL.mass,
    RuleGoalPauseTime: 3,
    RuleKickInPauseTime: 1,
    RuleHalfTime: 300,
    PassModeMinOppBallDist: 1,
    PassModeDuration: 4,
    play_modes: PLAY_MODES.join(" "),
  });
}
