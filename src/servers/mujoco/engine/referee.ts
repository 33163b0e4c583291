import { MUJOCO_BALL } from "../physics.js";
import { ENDED_BY_TOUCH } from "../world/play-rules.js";
import { goalAreaCorner, goalKickSpot } from "../world/rules.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { type Phase, PLAY_MODES, type PlayMode, splitPlayMode } from "../../../core/soccer/play-mode.js";
import { oppositeSide, type Side } from "../../../core/soccer/side.js";
import type { PlayRules } from "../../../world/play-rules.js";
import { ownHalf } from "../../../world/rules.js";
import { distanceTo, isInArea, isInGoal, type Pitch } from "./areas.js";
import { handlesBall } from "./hand-ball.js";
import { KEEPER, noteFoul, penalizeDefence, penalizeIncapable, penalizeMisplaced } from "./penalties.js";
import { isSame, place, type Robot, type World } from "./world.js";

/** In the order of the monitor port's index. */
export const MUJOCO_PLAY_MODES: readonly PlayMode[] = [
  ...PLAY_MODES.filter((mode) => !mode.startsWith("pass")),
  ...["penalty_kick", "penalty_shoot"].flatMap((kind) => [`${kind}_left`, `${kind}_right`]),
];
const MODES = new Map(MUJOCO_PLAY_MODES.map((mode) => [mode, splitPlayMode(mode)]));
const SIDES = ["left", "right"] as const;
/** A restart's taker may go on touching the ball for this many seconds. */
const ONE_TOUCH_SECONDS = 1;

/** Makes the calls of rcsssmj 0.2.1 under its `ssim` rules, in its order. All that it remembers is in the world. */
export class Referee {
  /** After one call, the ball and the clock cause no other in that cycle. */
  #hasCalled = false;

  /** @param endTime The game time at which the half is over. */
  constructor(
    private readonly world: World,
    private readonly pitch: Pitch,
    private readonly rules: PlayRules,
    private readonly endTime: number,
  ) {}

  /** Starts a play mode. A restart also puts the ball on its spot, and ends the last one's restrictions. */
  call(phase: Phase, side?: Side): void {
    const { world } = this;
    const [playMode] = [...MODES].find(([, mode]) => mode.phase === phase && mode.side === side)!;
    world.game = { ...world.game, playMode };
    world.notebook.modeSince = world.game.time;
    this.#hasCalled = true;
    if (side && (phase === "goalKick" || ENDED_BY_TOUCH.includes(phase))) this.#restart(phase, side);
  }

  /** Play goes on with the ball at rest: there, or where it is. */
  dropBall(x = this.world.ball.root[0]!, y = this.world.ball.root[1]!): void {
    this.#putBall(x, y);
    this.call("playOn");
  }

  /** Begins a cycle, after its physics and before the trainer's commands. */
  watchBall(): void {
    const { notebook, robots, latest } = this.world;
    const { now, before, changedAt } = notebook.touch;
    this.#hasCalled = false;
    const touching = robots.filter(({ touching }) => touching.length > 0).map(({ identity }) => identity);
    if (touching.some((player) => isSame(player, now))) return;
    const [next] = touching;
    const isNew = next && (now !== undefined || !isSame(next, before));
    notebook.touch = { now: next, before: now ?? before, changedAt: isNew ? latest.clock : changedAt };
  }

  /** Ends a cycle. */
  judge(): void {
    const { world, pitch } = this;
    if (this.#mode.phase !== "beforeKickOff" && this.#mode.phase !== "gameOver") {
      world.game = { ...world.game, time: Math.round((world.game.time + CYCLE_SECONDS) * 1000) / 1000 };
    }
    if (world.game.time >= this.endTime) return this.call("gameOver");

    this.#judgeTouch();
    if (this.#mode.phase !== "beforeKickOff") penalizeIncapable(world, pitch);
    for (const side of SIDES) penalizeDefence(world, pitch, side);
    if (!this.#hasCalled) this.#judgeTime();
    if (!this.#hasCalled && this.#mode.phase !== "goal") this.#judgeBall();
    if (!this.#hasCalled) this.#judgeRestart();
    const { phase, side } = this.#mode;
    if (side) penalizeMisplaced(world, pitch, phase, side);
  }

  get #mode(): ReturnType<typeof splitPlayMode> {
    return MODES.get(this.world.game.playMode)!;
  }

  get #toucher(): Robot | undefined {
    const { robots, notebook } = this.world;
    return notebook.touch.now && robots.find(({ identity }) => isSame(identity, notebook.touch.now));
  }

  #putBall(x: number, y: number): void {
    place(this.world.ball, [x, y, MUJOCO_BALL.radius]);
    this.world.notebook.touch = {};
  }

  #restart(phase: Phase, side: Side): void {
    const [x, y] = this.#spotOf(phase, side);
    const { notebook } = this.world;
    this.#putBall(x, y);
    notebook.taker = undefined;
    notebook.indirect = phase === "kickOff" || phase === "freeKick" ? { side, x, y } : undefined;
  }

  #spotOf(phase: Phase, side: Side): [x: number, y: number] {
    const { length, width } = this.pitch;
    const { root } = this.world.ball;
    const touchLine = (root[1]! < 0 ? -width : width) / 2;
    switch (phase) {
      case "kickOff":
        return [0, 0];
      case "kickIn":
        return [root[0]!, touchLine];
      case "cornerKick":
        return [(-ownHalf(side) * length) / 2, touchLine];
      case "goalKick":
        return goalKickSpot(this.pitch, side);
      default:
        return [root[0]!, root[1]!];
    }
  }

  #abandonGoalKick(side: Side): void {
    this.dropBall(...goalAreaCorner(this.pitch, side));
  }

  #judgeTouch(): void {
    const { world, pitch } = this;
    const { notebook, ball, latest } = world;
    const { touch, indirect, taker } = notebook;
    const robot = this.#toucher;
    if (!robot) return;
    const { side, unum } = robot.identity;
    const isKeeping = unum === KEEPER && isInArea(ball, "penalty", side, pitch);
    if (!isKeeping && handlesBall(robot)) {
      noteFoul(world, robot, "hand");
      return this.call("directFreeKick", oppositeSide(side));
    }

    if (!touch.before) return;
    if (indirect && (side !== indirect.side || distanceTo(ball, indirect.x, indirect.y) > pitch.ringRadius)) {
      notebook.indirect = undefined;
    }
    if (!taker || !isSame(taker, touch.now) || !isSame(taker, touch.before)) notebook.taker = undefined;
    else if (latest.clock - touch.changedAt! > ONE_TOUCH_SECONDS) {
      noteFoul(world, robot, "double-touch");
      this.call("freeKick", oppositeSide(side));
    }
  }

  #judgeTime(): void {
    const { phase, side } = this.#mode;
    const { game, notebook } = this.world;
    if (!side || game.time - notebook.modeSince <= (this.rules.modeSeconds[phase] ?? Infinity)) return;
    if (phase === "goal") this.call("kickOff", oppositeSide(side));
    else if (phase === "goalKick") this.#abandonGoalKick(side);
    else this.call("playOn");
  }

  #judgeBall(): void {
    const { world, pitch } = this;
    const { ball, notebook, game } = world;
    const { phase, side } = this.#mode;
    const defender = ball.root[0]! < 0 ? "left" : "right";
    const attacker = oppositeSide(defender);
    const last = (notebook.touch.now ?? notebook.touch.before)?.side;
    if (isInGoal(ball, defender, pitch)) {
      if (phase === "goalKick" && side === defender) return this.#abandonGoalKick(side);
      if (notebook.indirect?.side === attacker) return this.call("goalKick", defender);
      world.game = { ...game, score: { ...game.score, [attacker]: game.score[attacker] + 1 } };
      this.call("goal", attacker);
    } else if (Math.abs(ball.root[0]!) > pitch.length / 2) {
      if (last === defender) this.call("cornerKick", attacker);
      else this.call("goalKick", defender);
    } else if (Math.abs(ball.root[1]!) > pitch.width / 2) {
      // A ball that nobody has touched is put back, and the mode stays.
      if (last) this.call("kickIn", oppositeSide(last));
      else this.#restart("kickIn", defender);
    } else if (phase === "goalKick" && !isInArea(ball, "goal", side!, pitch)) this.call("playOn");
  }

  #judgeRestart(): void {
    const { notebook, robots } = this.world;
    const { now } = notebook.touch;
    if (!now || !ENDED_BY_TOUCH.includes(this.#mode.phase)) return;
    // A team of one may touch the ball twice.
    if (robots.some(({ identity }) => identity.side === now.side && identity.unum !== now.unum)) notebook.taker = now;
    this.call("playOn");
  }
}
