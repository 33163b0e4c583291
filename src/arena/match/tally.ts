import type { ServerName } from "../../core/soccer/server.js";
import type { Side } from "../../core/soccer/side.js";
import { Field } from "../../servers/field.js";
import { DIALECTS } from "../../servers/index.js";
import type { MatchFrame } from "./frame.js";
import type { GameResult } from "./result.js";
import { type Pair, teamOn } from "./settings.js";

/** A robot has fallen when its torso sinks below the first share of its standing height, and is up above the second. */
const TORSO_HEIGHT = { down: 0.45, up: 0.7 };
/** A shot is this fast, in m/s, and at its speed would be between the posts within this many seconds. */
const SHOT = { speed: 1.5, seconds: 3 };

/** Counts the frames of one game. */
export class Tally {
  goals: Pair<number> = [0, 0];
  readonly #shots: Pair<number> = [0, 0];
  readonly #falls: Pair<number> = [0, 0];
  readonly #fouls: Pair<Record<string, number>> = [{}, {}];
  /** Cycles of play with the ball in the other team's half. */
  readonly #attacking: Pair<number> = [0, 0];
  readonly #down = new Set<string>();
  readonly #field: Field;
  #isShotUnderWay = false;

  constructor(private readonly server: ServerName) {
    this.#field = Field.from(undefined, server);
  }

  get figures(): Omit<GameResult, "seed" | "problems"> {
    const [a, b] = this.#attacking;
    const share = a + b > 0 ? a / (a + b) : 0.5;
    const territory: Pair<number> = [share, 1 - share];
    return { goals: this.goals, territory, shots: this.#shots, falls: this.#falls, fouls: this.#fouls };
  }

  count(frame: MatchFrame): void {
    const { leftTeam } = frame;
    this.goals = [...frame.goals];
    for (const { side, type } of frame.fouls) {
      const counts = this.#fouls[teamOn(side, leftTeam)];
      counts[type] = (counts[type] ?? 0) + 1;
    }
    for (const { side, unum, robotType, torso } of frame.players) {
      const { standingHeight } = DIALECTS[this.server].robots.find(({ type }) => type === robotType)!;
      const [robot, share] = [`${frame.half} ${side} ${unum}`, torso.position.z / standingHeight];
      if (share > TORSO_HEIGHT.up) this.#down.delete(robot);
      if (share > TORSO_HEIGHT.down || this.#down.has(robot)) continue;
      this.#down.add(robot);
      if (frame.gameTime > 0) this.#falls[teamOn(side, leftTeam)]++;
    }
    if (frame.playMode !== "PlayOn") return;
    const { x } = frame.ball.position;
    if (Math.abs(x) > this.#field.dimensions.ringRadius) this.#attacking[teamOn(x > 0 ? "left" : "right", leftTeam)]++;
    const shooter = this.#shooter(frame);
    if (shooter) this.#shots[teamOn(shooter, leftTeam)]++;
  }

  /** The side that shoots, in the first cycle of a shot. */
  #shooter({ ball: { position, velocity }, players }: MatchFrame): Side | undefined {
    const speed = Math.hypot(velocity.x, velocity.y);
    if (speed < SHOT.speed / 2) this.#isShotUnderWay = false;
    if (this.#isShotUnderWay || speed < SHOT.speed) return undefined;
    const { length, goalWidth } = this.#field.dimensions;
    const seconds = ((Math.sign(velocity.x) * length) / 2 - position.x) / velocity.x;
    if (!(seconds < SHOT.seconds && Math.abs(position.y + seconds * velocity.y) < goalWidth / 2)) return undefined;
    this.#isShotUnderWay = true;
    const side = velocity.x > 0 ? "left" : "right";
    const [nearest] = players.toSorted(
      (a, b) => a.torso.position.distanceTo(position) - b.torso.position.distanceTo(position),
    );
    return nearest?.side === side ? side : undefined;
  }
}
