import { MONITOR_DIALECTS } from "../../servers/monitors.js";
import { DEFAULT_SERVER, type ServerName } from "../../core/soccer/server.js";
import { type GameState, UNKNOWN_GAME_STATE } from "./game-state.js";
import { type MonitorIssue, report } from "./issue.js";
import type { SceneGraphHeaderPart } from "../parsing/scene-graph-header-part-parser.js";
import type { SceneGraphPart } from "../parsing/scene-graph-part-parser.js";
import type { SceneLayout } from "./scene-layout.js";
import { Scene } from "./scene.js";
import { countSwapped, isLinedUp, withFirstSwapped, withTeams } from "./teams.js";

const NO_BALL = "The ball is unknown: no object has its mesh or label, and none is the only plain sphere.";
/** Frames at a kick-off: the first can still show the players where they were, and by the last all is known. */
const LINE_UP = { from: 3, to: 5 };

/**
 * Keeps the scene's tree through full frames and diffs.
 *
 * @category Monitor parsing
 */
export class SceneUpdater {
  #parents: SceneGraphPart["parents"] = [];
  /** Never changed in place, so earlier scenes stay valid and share the matrices that have not moved. */
  #matrices: SceneGraphPart["matrices"] = [];
  #scene = new Scene({ ballNode: undefined, robots: [] }, []);
  #isStale = true;
  /** For a stream that began after a half time, until a kick-off has shown the robots' sides. */
  #isInDoubt: boolean | undefined;
  /** A pause in which the stream begins is taken to be under way. */
  #framesLinedUp = LINE_UP.from - 1;

  /** The scene after the last frame that could be applied. It is empty before the first. */
  get scene(): Scene {
    return this.#scene;
  }

  /** Whether it waits for a full frame: at the start, and after a diff that did not fit. Diffs are skipped meanwhile. */
  get isStale(): boolean {
    return this.#isStale;
  }

  /**
   * Applies a frame's nodes, whole or not at all. Problems are added to `issues`. `gameState` is that after the frame,
   * and tells which side each team plays on.
   */
  update(
    { isFull }: SceneGraphHeaderPart,
    graph: SceneGraphPart,
    issues: MonitorIssue[] = [],
    server: ServerName = DEFAULT_SERVER,
    gameState: GameState = UNKNOWN_GAME_STATE,
  ): void {
    if (!isFull && this.#isStale) return;
    const matrices = isFull ? graph.matrices : this.#merge(graph);
    this.#isStale = !matrices;
    if (!matrices) {
      const sizes = `${graph.parents.length} nodes does not fit the tree of ${this.#parents.length}`;
      return report(issues, { kind: "misfit", message: `A diff of ${sizes}. The scene waits for a full frame.` });
    }
    let { layout } = this.#scene;
    let hasShirtsOnly = false;
    if (isFull) {
      const { ballNode, robots } = MONITOR_DIALECTS[server].layoutOf(graph);
      hasShirtsOnly = robots.some(({ shirt, teamName }) => shirt && teamName === undefined);
      layout = { ballNode, robots: withTeams(robots, layout.robots, gameState) };
      if (ballNode === undefined && graph.meshes.size > 0) report(issues, { kind: "unknown-pose", message: NO_BALL });
    }
    this.#parents = graph.parents;
    this.#matrices = matrices;
    this.#scene = new Scene(layout, matrices);
    this.#isInDoubt ??= gameState.half === 2 && hasShirtsOnly;
    if (this.#isInDoubt) this.#findSwap(gameState);
    if (graph.matrices.includes(null)) reportUnknownPoses(layout, graph, issues);
  }

  /** Notes that a frame was lost, so that the diffs after it are not trusted. */
  markStale(): void {
    this.#isStale = true;
  }

  /** Shirts stay when the teams swap sides, so only the robots' places can show a swap that the stream has missed. */
  #findSwap(game: GameState): void {
    const frames = (this.#framesLinedUp = isLinedUp(game) ? this.#framesLinedUp + 1 : 0);
    if (frames > 0 && frames < LINE_UP.from) return;
    const { layout } = this.#scene;
    const places = this.#scene.getPlayers().map(({ torso }) => torso?.position);
    const count = countSwapped(layout.robots, places, game);
    if (count !== undefined && frames >= LINE_UP.to) this.#isInDoubt = false;
    if (count)
      this.#scene = new Scene({ ...layout, robots: withFirstSwapped(layout.robots, count, game) }, this.#matrices);
  }

  /** The matrices after a diff, or `undefined` if it has another shape or moves a node that is no transform. */
  #merge({ parents, matrices: changes }: SceneGraphPart): SceneGraphPart["matrices"] | undefined {
    const known = this.#parents;
    if (parents.length !== known.length) return undefined;
    const matrices = this.#matrices.slice();
    for (let node = 0; node < known.length; node++) {
      if (parents[node] !== known[node]) return undefined;
      const change = changes[node];
      if (change === undefined) continue;
      if (matrices[node] === undefined) return undefined;
      matrices[node] = change;
    }
    return matrices;
  }
}

function reportUnknownPoses(layout: SceneLayout, { matrices }: SceneGraphPart, issues: MonitorIssue[]): void {
  const reportFor = (owner: string): void =>
    report(issues, { kind: "unknown-pose", message: `The pose of ${owner} is unknown: a matrix is not 16 numbers.` });
  if (layout.ballNode !== undefined && matrices[layout.ballNode] === null) reportFor("the ball");
  layout.robots.forEach(({ side, unum, root, end }, index) => {
    if (matrices.slice(root, end).includes(null)) reportFor(side ? `${side} ${unum}` : `the robot at index ${index}`);
  });
}
