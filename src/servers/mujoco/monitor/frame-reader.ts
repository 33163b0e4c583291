import type { SArray } from "../../../core/wire/s-array.js";
import { EnvironmentMessageParser } from "../../../monitor/parsing/environment-message-parser.js";
import { GameStateMessageParser } from "../../../monitor/parsing/game-state-message-parser.js";
import { type Message, messageOf } from "../../../monitor/parsing/message.js";
import { SceneGraphPartParser } from "../../../monitor/parsing/scene-graph-part-parser.js";
import type { Environment } from "../../../monitor/state/environment.js";
import type { MonitorIssue } from "../../../monitor/state/issue.js";
import type { FrameReader } from "../../../monitor/monitor-dialect.js";

/** What the server calls a team that has not joined yet. */
const NO_TEAM = /^<(?:LEFT|RIGHT)>$/;

/**
 * Reads RSMP: one list of `(RSMP 1 0)` and components in any order. Each starts with its name and version: `gt` is the
 * clock, `sg` the scene graph, `gs` the game state and `ge` the settings.
 */
export class RsmpFrameReader implements FrameReader {
  readonly #environment = new EnvironmentMessageParser();
  /** The server does not number its fouls. */
  #fouls = 0;
  readonly #gameState = new GameStateMessageParser((foul) => [++this.#fouls, ...[1, 2, 3].map((k) => foul.number(k))]);
  readonly #sceneGraph = new SceneGraphPartParser();

  read(frame: SArray): Message | undefined {
    const [whole, surplus] = frame.lists();
    if (surplus || whole?.find("RSMP")?.number(1) !== 1) return undefined;
    const components = whole.lists();
    const [clock, scene, game, settings] = ["gt", "sg", "gs", "ge"].map((name) =>
      components.find((component) => component.firstList()?.tag === name),
    );
    const kind = scene?.firstAtom();
    if (!scene || !game || (kind !== "full" && kind !== "diff")) return undefined;

    const issues: MonitorIssue[] = [];
    const environment = settings && this.#environment.parse(settings, issues);
    const { teamLeft, teamRight, ...gameState } = this.#gameState.parse(game, issues);
    const version = scene.firstList()!;
    const serverTime = clock?.number(2);
    return messageOf(environment && corrected(environment), {
      server: "mujoco",
      serverTime: Number.isNaN(serverTime) ? undefined : serverTime,
      gameState: { ...gameState, teamLeft: realName(teamLeft), teamRight: realName(teamRight) },
      sceneGraphHeader: { isFull: kind === "full", major: version.number(1), minor: version.number(2) },
      sceneGraph: this.#sceneGraph.parse(scene),
      issues,
    });
  }
}

function realName(team: string | undefined): string | undefined {
  return team && NO_TEAM.test(team) ? undefined : team;
}

/** rcsssmj 0.2.1 swaps the goal's width and depth, and sends 0 for the free-kick distance, which is the ring's radius. */
function corrected(environment: Environment): Environment {
  const { goalWidth, goalDepth, freeKickDistance, centerCircleRadius } = environment;
  return {
    ...environment,
    ...(goalWidth! < goalDepth! && { goalWidth: goalDepth, goalDepth: goalWidth }),
    ...(freeKickDistance === 0 && { freeKickDistance: centerCircleRadius }),
  };
}
