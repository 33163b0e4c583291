// Holds the simulated MuJoCo cameras against real percepts and the server's true poses.
import { Field, Parser, Pose, robotModel, Vector3D } from "pitchsight";
import { simulateVision } from "pitchsight/testing";
import { linesOf, messagesOf } from "../support/files.js";

const parser = new Parser({ server: "mujoco" });
const { landmarks } = Field.from({}, "mujoco");
const TEAMS = { left: "Alpha", right: "Beta" };

/** Each `See` of the robot `key`, such as `left-3`, with the true scene of `cyclesLate` before it. */
export function* imagesIn(recording: string, truthPath: string, key: string, cyclesLate: number) {
  const truths = linesOf(truthPath).map((line) => JSON.parse(line));
  const indexAt = new Map(truths.map(({ time }, k) => [time, k]));
  for (const message of messagesOf(recording)) {
    const { time, hasVision } = parser.parse(message);
    const truth = truths[(indexAt.get(time) ?? NaN) - cyclesLate];
    if (!hasVision || !truth) continue;
    const own = truth.players[key].head;
    const players = Object.entries<{ head: number[] }>(truth.players)
      .filter(([other]) => other !== key)
      .map(([other, { head }]) => {
        const [side, unum] = other.split("-");
        return { side, team: TEAMS[side], unum: Number(unum), bodyParts: { head: head.slice(0, 3) } };
      });
    const head = Pose.from({ position: own.slice(0, 3), orientation: own.slice(3) });
    yield { message, scene: { server: "mujoco", head, ball: truth.ball, players } };
  }
}

const readings = ({ r, phi, theta }) => [r, phi, theta];

/** How often exact vision shows the same things in the same order, and the same digits. */
export function measureExactVision(images) {
  const count = { frames: 0, sameMarkers: 0, sameHeads: 0, numbers: 0, sameNumbers: 0, largestGap: 0 };
  const markersOf = (message) => [...message.matchAll(/\((B|\w_\w+) \(pol/g)].map(([, name]) => name).join();
  const headsOf = ({ players }) =>
    new Map(players.flatMap(({ team, unum, bodyParts: { head } }) => (head ? [[team + unum, head]] : [])));
  const pointsOf = (data) => new Map([...data.fixedObjects, ["B", data.ball], ...headsOf(data)]);
  for (const { message, scene } of images) {
    const see = simulateVision(scene);
    const [real, simulated] = [parser.parse(message), parser.parse(see)];
    count.frames++;
    count.sameMarkers += +(markersOf(message) === markersOf(see));
    count.sameHeads += +([...headsOf(real).keys()].sort().join() === [...headsOf(simulated).keys()].sort().join());
    const points = pointsOf(simulated);
    for (const [name, point] of pointsOf(real)) {
      if (!point || !points.get(name)) continue;
      readings(point).forEach((value, k) => {
        const gap = Math.abs(value - readings(points.get(name))[k]);
        count.numbers++;
        count.sameNumbers += +(gap < 0.005);
        count.largestGap = Math.max(count.largestGap, gap);
      });
    }
  }
  const { frames, numbers, largestGap } = count;
  const [sameMarkers, sameHeads] = [count.sameMarkers / frames, count.sameHeads / frames];
  return { frames, sameMarkers, sameHeads, numbers, sameNumbers: count.sameNumbers / numbers, largestGap };
}

const isLying = (head) => head[2] < 0.5;

/** Whether no robot stands or lies near the line of sight. The server's legs hide things, and the simulator's do not. */
function isClear({ head: { position }, players }, point) {
  const [dx, dy] = [point.x - position.x, point.y - position.y];
  const length = Math.hypot(dx, dy);
  return players.every(({ bodyParts: { head } }) => {
    const [x, y] = [head[0] - position.x, head[1] - position.y];
    const along = Math.max(0, Math.min(length, (x * dx + y * dy) / length)) / length;
    return Math.hypot(x - along * dx, y - along * dy) > (isLying(head) ? 1.3 : 0.4);
  });
}

/** The statistics of noisy vision, from `See`s and their true scenes. It knows nothing of how they were made. */
export function measureNoisyVision(images) {
  const count = {
    frames: 0,
    clear: 0,
    seenClear: 0,
    seen: 0,
    misnamed: 0,
    phantoms: 0,
    heads: 0,
    seenHeads: 0,
    ballFirst: 0,
  };
  const squares = [0, 0, 0];
  const isInCone = ({ phi, theta }) => Math.abs(phi) <= 60 && Math.abs(theta) <= 60;
  const errorsOf = ([r, phi, theta], truth) => [100 * (r / truth.r - 1), phi - truth.phi, theta - truth.theta];
  const sigmasOf = ([percent, phi, theta]) => Math.hypot(percent, 2 * phi, 2 * theta);
  for (const { message, scene } of images) {
    const local = (point) => scene.head.toLocal(Vector3D.from(point)).minus(robotModel("T1").cameraOffset);
    const markers = [...Object.entries(landmarks), ["B", scene.ball]]
      .map(([name, point]) => ({
        kind: name[0].toUpperCase(),
        point: local(point),
        isClear: isClear(scene, Vector3D.from(point)),
      }))
      .filter(({ point }) => isInCone(point));
    count.frames++;
    count.clear += markers.filter((marker) => marker.isClear).length;
    for (const [, kind, numbers] of message.matchAll(/\(([A-Z]) \(pol ([^)]*)\)/g)) {
      if (/\.\d{3}/.test(numbers)) {
        count.phantoms++;
        continue;
      }
      const [nearest] = markers
        .map((marker) => ({ ...marker, errors: errorsOf(numbers.split(" ").map(Number), marker.point) }))
        .sort((a, b) => sigmasOf(a.errors) - sigmasOf(b.errors));
      if (!nearest || sigmasOf(nearest.errors) > 6) continue;
      count.seen++;
      count.seenClear += +nearest.isClear;
      count.misnamed += +(kind !== nearest.kind);
      nearest.errors.forEach((error, k) => (squares[k] += error ** 2));
    }
    count.ballFirst += +message.includes("(See (B ");
    const { players } = parser.parse(message);
    for (const { side, unum, bodyParts } of scene.players) {
      if (isLying(bodyParts.head) || !isInCone(local(bodyParts.head))) continue;
      const label = side === "left" ? "0" : "1";
      count.heads++;
      count.seenHeads += +players.some((seen) => seen.team === label && seen.unum === unum && seen.bodyParts.head);
    }
  }
  const [distanceNoise, phiNoise, thetaNoise] = squares.map((sum) => Math.sqrt(sum / count.seen));
  return {
    distanceNoise,
    phiNoise,
    thetaNoise,
    missedMarkers: 1 - count.seenClear / count.clear,
    missedHeads: 1 - count.seenHeads / count.heads,
    wrongKinds: count.misnamed / count.seen,
    phantomsPerImage: count.phantoms / count.frames,
    ballFirst: count.ballFirst / count.frames,
  };
}
