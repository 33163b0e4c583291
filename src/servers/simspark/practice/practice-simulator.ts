import { z } from "zod";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import { validate } from "../../../core/errors/validate.js";
import type { Field } from "../../field.js";
import { PLAY_MODES } from "../../../core/soccer/play-mode.js";
import { centreAt, type PlayerName, type StartingScene } from "../../../core/soccer/starting-scene.js";
import { commandsIn } from "../../../simulation/client.js";
import { ballAt } from "../../../simulation/physics/ball.js";
import type { Connection, Simulator } from "../../../simulation/simulator.js";
import type { ArenaTruth, PlayerIdentity } from "../../../simulation/truth.js";
import type { NoiseOption } from "../../../simulation/vision/schemas.js";
import type { Application } from "../../handshake.js";
import { BALL } from "../ball.js";
import { obeyAgent } from "./agent-commands.js";
import { PracticeConnection } from "./connection.js";
import { MonitorFeed } from "./monitor-feed.js";
import type { Robot } from "./robot.js";
import { Simulation } from "./simulation.js";
import { obeyTrainer } from "./trainer-commands.js";

const VISION_PERIOD = 3;

type Frames = (readonly [Robot, string | Uint8Array])[];

/** The practice server's game. */
export class PracticeSimulator implements Simulator {
  readonly fouls = [];
  readonly #simulation: Simulation;
  /** An answer waits for one step, and acts in the next. */
  #answers: { fresh: Frames; due: Frames } = { fresh: [], due: [] };

  constructor(field: Field, noise: NoiseOption, visionPeriod = VISION_PERIOD) {
    this.#simulation = new Simulation(field, noise, visionPeriod);
  }

  get truth(): ArenaTruth {
    return this.#simulation.truth;
  }

  join({ teamName, unum, robotType }: Application): PlayerIdentity {
    const robot = this.#simulation.addRobot(robotType);
    this.#simulation.init(robot, teamName, unum);
    if (robot.identity) return robot.identity;
    this.#simulation.removeRobot(robot);
    const cause = "the number is taken, the team is full or has too many of that robot type, or two other teams play";
    throw new PitchsightError("INIT_REFUSED", printable(`Refused ${teamName} ${unum || "(any number)"}: ${cause}.`));
  }

  leave(player: PlayerName): void {
    const robot = this.#robot(player);
    if (robot) this.#simulation.removeRobot(robot);
  }

  percept(player: PlayerName): string {
    return this.#robot(player)?.percept ?? "";
  }

  answer(player: PlayerName, frame: string | Uint8Array): void {
    const robot = this.#robot(player);
    if (robot) this.#answers.fresh.push([robot, frame]);
  }

  connect(): Connection {
    return new PracticeConnection(this.#simulation);
  }

  train(frame: string | Uint8Array): "kill" | undefined {
    const commands = commandsIn(frame);
    for (const command of commands) obeyTrainer(command, this.#simulation);
    return commands.some(({ tag }) => tag === "killsim") ? "kill" : undefined;
  }

  createFeed(): MonitorFeed {
    return new MonitorFeed(this.#simulation);
  }

  step(): void {
    const { fresh, due } = this.#answers;
    this.#answers = { fresh: [], due: fresh };
    for (const [robot, frame] of due)
      for (const command of commandsIn(frame)) obeyAgent(command, robot, this.#simulation);
    this.#simulation.step();
  }

  reset({ players, ball, playMode }: StartingScene<PlayerName>): void {
    const simulation = this.#simulation;
    if (playMode) simulation.game.playMode = validate(z.enum(PLAY_MODES), playMode, "playMode for reset");
    for (const { player, at, heading = 0, joints = {} } of players) {
      const robot = this.#robot(player)!;
      robot.body.pose(joints, centreAt(at, 0), heading);
      robot.perceptCount = 0;
      for (const key of ["fresh", "due"] as const)
        this.#answers[key] = this.#answers[key].filter(([own]) => own !== robot);
    }
    if (ball) {
      const [u, v, w] = ball.velocity ?? [0, 0, 0];
      simulation.ball = { ...ballAt(centreAt(ball.at, BALL.restingHeight), BALL.radius), u, v, w };
    }
    this.step();
  }

  #robot({ side, unum }: PlayerName): Robot | undefined {
    return this.#simulation.robots.find(({ identity }) => identity?.side === side && identity.unum === unum);
  }
}
