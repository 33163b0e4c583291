import type { FieldDimensions } from "../../servers/field.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { TEAM_SIZE } from "../../core/soccer/side.js";
import { DigitReader, DigitWriter } from "./digits.js";
import type { BallReport, Message, PlayerReport, PoseReport, Report } from "./message.js";
import { Scale } from "./scales.js";

/** Metres around the pitch that can be named. Robots wait up to 3 m outside it. */
const MARGIN = 3.5;
/** The finest step of each grid, in metres, and the most bits that a place on it may take. A larger pitch is coarser. */
const GRIDS = {
  player: { step: 0.1, bits: 19 },
  groundBall: { step: 0.025, bits: 22 },
  flyingBall: { step: 0.05, bits: 19 },
};

/** In cycles. An older sighting is not sent. */
export const OLDEST_SIGHTING = 31;
/** Both servers send a view at least every third cycle, so most sightings are at most this old. */
const VIEW_AGE = 2;
/** Other teams may wear any number up to 99 on the MuJoCo server. */
const SHIRT_NUMBERS = 100;
/** The digit that names a player: 0 ends the list, then both teams' usual numbers, then any other number. */
const SUBJECT = { end: 0, other: 2 * TEAM_SIZE + 1, count: 2 * TEAM_SIZE + 2 };

const MOTIONS = [undefined, "resting", "rolling", "flying"] as const;
const BALL = {
  sigma: Scale.ceiling([0.02, 0.05, 0.12, 0.4]),
  speedSigma: Scale.ceiling([0.15, 0.6, 3]),
  rollingSpeed: Scale.companded(127, -20, 20, 0.7),
  flyingSpeed: Scale.companded(71, -25, 25, 3),
  height: Scale.companded(24, 0, 8, 0.4),
  climb: Scale.companded(31, -12, 12, 2),
};
const PLAYER = {
  sigma: Scale.ceiling([0.06, 0.12, 0.25, 0.5]),
  speed: Scale.companded(15, -2.3, 2.3, 0.55),
  /** Below this many m/s a head only sways. */
  slowest: 0.12,
  heading: Scale.circular(24),
  gaze: Scale.circular(12),
};

/** Places on and around the pitch. */
class Grid {
  readonly x: Scale;
  readonly y: Scale;
  readonly #roundingVariance: number;

  constructor({ length, width }: FieldDimensions, { step, bits }: { step: number; bits: number }) {
    const [halfLength, halfWidth] = [length / 2 + MARGIN, width / 2 + MARGIN];
    const fitting = Math.max(step, Math.sqrt((4 * halfLength * halfWidth) / 2 ** bits));
    this.x = Scale.uniform(halfLength, fitting);
    this.y = Scale.uniform(halfWidth, fitting);
    this.#roundingVariance = this.x.varianceAt(0);
  }

  has({ x, y }: Report): boolean {
    return Math.abs(x) <= this.x.most && Math.abs(y) <= this.y.most;
  }

  /** A sigma that also covers the rounding. */
  widen(sigma: number): number {
    return Math.sqrt(sigma * sigma + this.#roundingVariance);
  }
}

/**
 * Turns a message into a number and back. Each stands alone, so a lost one or a late joiner harms no other. The sizes
 * are numbers of choices, which multiply; one is `Infinity` for a report that cannot be sent.
 */
export class Codec {
  /** Of a message with nothing in it. */
  readonly emptySize = TEAM_SIZE * MOTIONS.length * 2;
  /** What the fields cost beside their own size. */
  readonly fieldsOverhead = SUBJECT.count;
  readonly #players: Grid;
  readonly #groundBall: Grid;
  readonly #flyingBall: Grid;

  constructor(pitch: FieldDimensions) {
    this.#players = new Grid(pitch, GRIDS.player);
    this.#groundBall = new Grid(pitch, GRIDS.groundBall);
    this.#flyingBall = new Grid(pitch, GRIDS.flyingBall);
  }

  ballSize(ball: BallReport, now: number): number {
    if (!this.#groundBall.has(ball) || !(ball.sigma <= BALL.sigma.most)) return Infinity;
    return sizeOf((writer) => this.#writeBall(writer, ball, now));
  }

  poseSize(pose: PoseReport, now: number): number {
    return this.#canSend(pose) ? sizeOf((writer) => this.#writePose(writer, pose, now)) : Infinity;
  }

  playerSize(player: PlayerReport, now: number): number {
    return this.#canSend(player) ? sizeOf((writer) => this.#writePlayer(writer, player, now)) : Infinity;
  }

  encode({ speaker, cycle, ball, pose, players, fields = 0n }: Message): bigint {
    const writer = new DigitWriter();
    writer.write(speaker - 1, TEAM_SIZE);
    writer.write(MOTIONS.indexOf(ball?.motion), MOTIONS.length);
    writer.flag(pose !== undefined);
    if (ball) this.#writeBall(writer, ball, cycle);
    if (pose) this.#writePose(writer, pose, cycle);
    for (const player of players) this.#writePlayer(writer, player, cycle);
    writer.write(SUBJECT.end, SUBJECT.count);
    // The fields come last, so that a teammate who declares others can still read the rest.
    writer.write(Number(fields), 1);
    return writer.value;
  }

  /** Every number reads as some message. */
  decode(value: bigint, cycle: number): Message {
    const reader = new DigitReader(value);
    const speaker = reader.read(TEAM_SIZE) + 1;
    const motion = MOTIONS[reader.read(MOTIONS.length)];
    const hasPose = reader.flag();
    const ball = motion && this.#readBall(reader, motion, cycle);
    const pose = hasPose ? this.#readPose(reader, speaker, cycle) : undefined;
    const players: PlayerReport[] = [];
    for (let subject; (subject = reader.read(SUBJECT.count)) !== SUBJECT.end;) {
      const isOther = subject === SUBJECT.other;
      const teammate = isOther ? reader.flag() : subject <= TEAM_SIZE;
      const unum = isOther ? reader.read(SHIRT_NUMBERS) : ((subject - 1) % TEAM_SIZE) + 1;
      players.push(this.#readHead(reader, teammate, unum, cycle, VIEW_AGE));
    }
    return { speaker, cycle, ball, pose, players, fields: reader.rest || undefined };
  }

  #canSend(player: PlayerReport): boolean {
    return this.#players.has(player) && player.sigma <= PLAYER.sigma.most && player.unum < SHIRT_NUMBERS;
  }

  #writeBall(writer: DigitWriter, ball: BallReport, now: number): void {
    const age = now - ball.cycle;
    writer.write(Math.min(age, VIEW_AGE + 1), VIEW_AGE + 2);
    if (age > VIEW_AGE) writer.write(age, OLDEST_SIGHTING + 1);
    const [grid, speed] = this.#ballScales(ball.motion);
    grid.x.write(writer, ball.x);
    grid.y.write(writer, ball.y);
    BALL.sigma.write(writer, ball.sigma);
    BALL.speedSigma.write(writer, ball.speedSigma);
    if (ball.motion === "resting") return;
    speed.write(writer, ball.u);
    speed.write(writer, ball.v);
    if (ball.motion === "rolling") return;
    BALL.height.write(writer, ball.z);
    BALL.climb.write(writer, ball.w);
  }

  #readBall(reader: DigitReader, motion: BallReport["motion"], now: number): BallReport {
    const shortAge = reader.read(VIEW_AGE + 2);
    const cycle = now - (shortAge > VIEW_AGE ? reader.read(OLDEST_SIGHTING + 1) : shortAge);
    const [grid, speed] = this.#ballScales(motion);
    const x = grid.x.read(reader);
    const y = grid.y.read(reader);
    const sigma = grid.widen(BALL.sigma.read(reader));
    const stated = BALL.speedSigma.read(reader);
    const u = motion === "resting" ? 0 : speed.read(reader);
    const v = motion === "resting" ? 0 : speed.read(reader);
    const z = motion === "flying" ? BALL.height.read(reader) : 0;
    const w = motion === "flying" ? BALL.climb.read(reader) : 0;
    const speedSigma = Math.sqrt(stated * stated + Math.max(speed.varianceAt(u), speed.varianceAt(v)));
    return { cycle, x, y, u, v, sigma, motion, z, w, speedSigma };
  }

  #ballScales(motion: BallReport["motion"]): [Grid, Scale] {
    return motion === "flying" ? [this.#flyingBall, BALL.flyingSpeed] : [this.#groundBall, BALL.rollingSpeed];
  }

  #writePose(writer: DigitWriter, pose: PoseReport, now: number): void {
    this.#writeHead(writer, pose, now, 0);
    PLAYER.heading.write(writer, pose.heading);
    PLAYER.gaze.write(writer, pose.gaze);
  }

  #readPose(reader: DigitReader, speaker: number, now: number): PoseReport {
    const { cycle, x, y, u, v, sigma, teammate, unum, fallen } = this.#readHead(reader, true, speaker, now, 0);
    const heading = PLAYER.heading.read(reader);
    return { cycle, x, y, u, v, sigma, teammate, unum, fallen, heading, gaze: PLAYER.gaze.read(reader) };
  }

  #writePlayer(writer: DigitWriter, player: PlayerReport, now: number): void {
    const { teammate, unum } = player;
    const isOther = unum < 1 || unum > TEAM_SIZE;
    writer.write(isOther ? SUBJECT.other : unum + (teammate ? 0 : TEAM_SIZE), SUBJECT.count);
    if (isOther) {
      writer.flag(teammate);
      writer.write(unum, SHIRT_NUMBERS);
    }
    this.#writeHead(writer, player, now, VIEW_AGE);
  }

  /** One bit says the usual: upright, sharp and `usualAge` old. A fresher sighting is moved back to that age. */
  #writeHead(
    writer: DigitWriter,
    { cycle, x, y, u, v, sigma, fallen }: PlayerReport,
    now: number,
    usualAge: number,
  ): void {
    const age = now - cycle;
    const isUnusual = writer.flag(age > usualAge || fallen || sigma > PLAYER.sigma.least);
    if (isUnusual) {
      writer.write(age, OLDEST_SIGHTING + 1);
      writer.flag(fallen);
      PLAYER.sigma.write(writer, sigma);
    }
    const secondsBack = isUnusual ? 0 : (usualAge - age) * CYCLE_SECONDS;
    this.#players.x.write(writer, x - u * secondsBack);
    this.#players.y.write(writer, y - v * secondsBack);
    if (!writer.flag(u * u + v * v > PLAYER.slowest ** 2)) return;
    PLAYER.speed.write(writer, u);
    PLAYER.speed.write(writer, v);
  }

  #readHead(reader: DigitReader, teammate: boolean, unum: number, now: number, usualAge: number): PlayerReport {
    const isUnusual = reader.flag();
    const cycle = now - (isUnusual ? reader.read(OLDEST_SIGHTING + 1) : usualAge);
    const fallen = isUnusual && reader.flag();
    const sigma = this.#players.widen(isUnusual ? PLAYER.sigma.read(reader) : PLAYER.sigma.least);
    const x = this.#players.x.read(reader);
    const y = this.#players.y.read(reader);
    const isMoving = reader.flag();
    const u = isMoving ? PLAYER.speed.read(reader) : 0;
    const v = isMoving ? PLAYER.speed.read(reader) : 0;
    return { cycle, x, y, u, v, sigma, teammate, unum, fallen };
  }
}

function sizeOf(write: (writer: DigitWriter) => void): number {
  const writer = new DigitWriter();
  write(writer);
  return writer.size;
}
