import { Parser, Pose, type Side, toTeamFrame, Vector3D, WorldModel, type WorldModelOptions } from "pitchsight";
import { fixture, linesOf } from "../../support/files.js";

type Triple = [number, number, number];

/** One line of a truth file, in the global frame. The agent's own head also has a quaternion. */
export interface Truth {
  time: number;
  ball: Triple;
  players: Record<string, { head: number[] }>;
}

export const parser = new Parser({ server: "mujoco" });
export const jsonLinesOf = <Line>(path: string) => linesOf(path).map((line) => JSON.parse(line) as Line);
export const newWorld = (options: Partial<WorldModelOptions> = {}) =>
  new WorldModel({ server: "mujoco", teamName: "Alpha", ...options });

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1]!;
export const pointOf = ([x, y, z]: number[], side: Side) => toTeamFrame(Vector3D.cartesian(x!, y!, z ?? 0), side);
export const poseOf = (head: number[], side: Side) =>
  toTeamFrame(Pose.from({ position: head.slice(0, 3) as Triple, orientation: head.slice(3) as never }), side);
export const groundDistance = (a: Vector3D | undefined, b: Vector3D) => (a ? Math.hypot(a.x - b.x, a.y - b.y) : 10);

/** What one player perceived, with the server's true poses. */
export interface Run {
  messages: string[];
  truth: Truth[];
  side: Side;
  unum: number;
}

const excerpt = (vision: string, side: Side, unum: number): Run => ({
  messages: linesOf(fixture(`mujoco/${vision}-${side}-${unum}-T1.msgs.gz`)),
  truth: jsonLinesOf(fixture(`mujoco/${vision}.truth.jsonl.gz`)),
  side,
  unum,
});

/** Seconds of a real 7 v 7 each. The trainer chips the ball from a new place, and it ends on the touch line. */
export const exactRun = () => excerpt("exact", "left", 3);
export const noisyRun = () => excerpt("noisy", "right", 1);

export const teamOn = (side: Side) => (side === "left" ? "Alpha" : "Beta");

/** Whether the ball rolls or flies on for a second, faster than 1 m/s at first, with no touch or hard bounce. */
function runsFree(truth: Truth[], from: number) {
  const step = (k: number) =>
    pointOf(truth[k + 1]!.ball.slice(0, 2), "left")
      .minus(pointOf(truth[k]!.ball.slice(0, 2), "left"))
      .times(50);
  const velocity = (k: number) =>
    step(k - 1)
      .plus(step(k))
      .times(0.5);
  if (from + 51 >= truth.length || velocity(from).r <= 1) return false;
  const start = velocity(from);
  for (let k = from; k <= from + 50; k++) {
    const now = velocity(k);
    const isTouched = step(k).distanceTo(step(k - 1)) > 0.5 || now.r > velocity(Math.max(from, k - 1)).r + 0.05;
    if (isTouched || now.r < 0.05 || now.dot(start) < 0.995 * now.r * start.r) return false;
  }
  return true;
}

/**
 * Errors in metres and degrees on the images that show an object, and as 0 or 100 in every cycle what was known and
 * what was stated falsely. docs/evaluation.md defines them.
 */
export function scoreRuns(runs: Run[], options: Partial<WorldModelOptions> = {}, warmUpCycles = 50) {
  const scores: Record<string, number[]> = {};
  const add = (name: string, value: number | boolean) =>
    (scores[name] ??= []).push(typeof value === "boolean" ? 100 * +value : value);
  for (const { messages, truth, side, unum } of runs) {
    const world = newWorld({ teamName: teamOn(side), ...options });
    const indexOf = new Map(truth.map(({ time }, k) => [time, k]));
    messages.forEach((message, count) => {
      const data = parser.parse(message);
      const { self, ball, players } = world.update(data);
      const index = indexOf.get(data.time!);
      if (count < warmUpCycles || index === undefined) return;
      const { [`${side}-${unum}`]: own, ...others } = truth[index]!.players;

      const head = poseOf(own!.head, side);
      const error = self?.head.position.distanceTo(head.position) ?? 10;
      const between = data.hasVision ? "" : "BetweenImages";
      add(`headPosition${between}`, error);
      add(`headOrientation${between}`, self?.head.angleTo(head) ?? 180);
      const alongGround = groundDistance(self?.head.position, head.position);
      add("selfAlongGround", alongGround);
      add("selfWithin2cm", alongGround <= 0.02);
      add("selfWithin5cm", alongGround <= 0.05);
      if (self)
        add("selfFalse", alongGround > Math.max(0.1, 4 * Math.hypot(self.positionSigma.x, self.positionSigma.y)));

      const ballError = groundDistance(ball?.position, pointOf(truth[index]!.ball, side));
      add("ballWithin10cm", ballError <= 0.1);
      add("ballWithin50cm", ballError <= 0.5);
      if (ball)
        add("ballFalse", ballError > Math.max(0.3, 4 * Math.sqrt(ball.covariance[0][0] + ball.covariance[1][1])));
      if (data.ball) add("ballPosition", ballError);
      if (data.ball && runsFree(truth, index))
        add("ballInOneSecond", groundDistance(ball?.predict(1), pointOf(truth[index + 50]!.ball, side)));

      const names = players.map(({ teammate, unum }) => `${teammate === (side === "left") ? "left" : "right"}-${unum}`);
      add("ghostPlayers", names.filter((name) => !(name in others)).length);
      const inView = data.players
        .filter(({ bodyParts }) => bodyParts.head)
        .map(({ team, unum }) => `${team === "Alpha" || team === "0" ? "left" : "right"}-${unum}`);
      for (const [name, { head }] of Object.entries(others)) {
        const player = players[names.indexOf(name)];
        const error = groundDistance(player?.position, pointOf(head, side));
        if (inView.includes(name)) add("playerPosition", error);
        if (!name.startsWith(side)) add("opponentsWithin25cm", error <= 0.25);
        if (player) add("playerFalse", error > Math.max(0.5, 4 * Math.SQRT2 * player.positionSigma));
      }
    });
  }
  return { mean: (name: string) => mean(scores[name]!), median: (name: string) => median(scores[name]!) };
}
