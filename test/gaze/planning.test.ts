import { Field, type BallEstimate, type PlayerEstimate, robotModel, type SelfEstimate, Vector3D } from "pitchsight";
import { expect, test } from "vitest";
import { Neck } from "../../src/agent/gaze/neck.js";
import { PlayerWatch } from "../../src/agent/gaze/player-watch.js";
import { Sweep } from "../../src/agent/gaze/sweep.js";
import { secondsToTouch, TouchRate } from "../../src/agent/gaze/touches.js";

const nao = robotModel(0);
const at = (x: number, y: number) => Vector3D.cartesian(x, y, 0);
const player = (position, velocity = at(0, 0), age = 0) =>
  ({ position, velocity, age, positionSigma: 0.1 }) as PlayerEstimate;
const ball = (speed = 0) => ({ position: at(0, 0), velocity: at(speed, 0) }) as BallEstimate;

/** The best turn to the left for a head at `pan`, just after a look all around, with players at [bearing, age]. */
function turnLeft(pan: number, players: [number, number][], riskOf: (pan: number) => number = () => 0) {
  const watch = new PlayerWatch(new Neck(nao), Field.from(undefined, "simspark").dimensions);
  const known = players.map(([bearing, age]) => {
    const angle = (bearing * Math.PI) / 180;
    return player(at(5 * Math.cos(angle), 5 * Math.sin(angle)), undefined, age);
  });
  const head = { heading: 0, pan, start: pan, halfWidth: 60 };
  watch.update({ ...head, halfWidth: 180 }, at(0, 0), known, 1, 0);
  return watch.bestTurn(1, head, riskOf);
}

test("the head pans just far enough to show the last stale player", () => {
  const { pan, net } = turnLeft(0, [[100, 1], [-100, 0.3]])!; // prettier-ignore
  expect(pan).toBeGreaterThan(40);
  expect(pan).toBeLessThanOrEqual(50);
  expect(net).toBeGreaterThan(0);
});

test("it goes to the stop for a player that is nearly behind", () => {
  expect(turnLeft(105, [[174, 1]])!.pan).toBe(120);
});

test("one fresh player is not worth the delay to three that are about to go stale", () => {
  expect(turnLeft(0, [[150, 0.05], [-100, 0.8], [-110, 0.8], [-120, 0.8]])?.net ?? 0).toBeLessThanOrEqual(0); // prettier-ignore
});

test("no turn is offered whose risk to the ball outweighs it", () => {
  expect(turnLeft(0, [[100, 1]], (pan) => (pan > 30 ? 1 : 0))).toBeUndefined();
});

test("it goes to the stop for a near player past the neck's reach, whose feet show there", () => {
  const watch = new PlayerWatch(new Neck(robotModel("T1")), Field.from(undefined, "mujoco").dimensions);
  const head = { heading: 0, pan: 40, start: 40, halfWidth: 56 };
  const netAt = (metres: number) => {
    const behind = player(at(-0.92 * metres, 0.39 * metres), undefined, 1);
    watch.update({ ...head, halfWidth: 180 }, at(0, 0), [behind], 1, 0);
    return watch.bestTurn(1, head, () => 0)?.net ?? 0;
  };
  expect(netAt(1.5)).toBeGreaterThan(0);
  expect(netAt(15)).toBeLessThanOrEqual(0);
});

test("a search begins at the nearer stop, unless the head has just come from there", () => {
  const firstPan = (stoppedAt: number) => {
    const sweep = new Sweep(new Neck(nao));
    sweep.notice(120, stoppedAt);
    sweep.notice(40, 10);
    return sweep.next(40, { lastPan: 0, observedAt: 9.4 }).pan;
  };
  expect(firstPan(5)).toBe(120);
  expect(firstPan(9.75)).toBe(-120);
});

test("a touch is foreseen from a robot that walks at the ball or stands in its way, not from one that passes", () => {
  const self = { torso: { position: at(-9, 0) }, velocity: at(0, 0) } as SelfEstimate;
  const seconds = (speed: number, other: PlayerEstimate) => secondsToTouch(ball(speed), self, [other], nao);
  expect(seconds(0, player(at(0.8, 0), at(-0.6, 0)))).toBeCloseTo(0.6, 1);
  expect(seconds(3, player(at(1.5, 0)))).toBeCloseTo(0.5, 1);
  expect(seconds(0, player(at(0.8, 0), at(0, 0.6)))).toBe(1.5);
});

test.each([0.5, 4])("the rate of touches is learnt, with one every %s s", (period) => {
  const rate = new TouchRate();
  for (let image = 0; image < 1200; image++) rate.observe(ball(image % (20 * period) === 1 ? 2 : 0), image / 20, 0);
  expect(rate.perSecond * period).toBeGreaterThan(0.9);
  expect(rate.perSecond * period).toBeLessThan(1.5);
});
