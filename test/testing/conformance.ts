// Holds the simulated camera and the kinematics against real percepts and the server's true poses.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Field, forwardKinematics, naoModel, Parser, Pose, Vector3D } from "pitchsight";
import { CAMERA } from "../../src/servers/simspark/camera.js";
import { simulateVision } from "pitchsight/testing";
import { expect } from "vitest";
import { SimsparkCamera } from "../../src/servers/simspark/simulation/camera.js";
import { linesOf, messagesOf } from "../support/files.js";

/** Each percept of a folder's `SIDE-UNUM-typeT.msgs.gz` that has a line in its `truth.jsonl.gz`, with that truth. */
export function* perceptsIn(folder) {
  const truths = linesOf(join(folder, "truth.jsonl.gz")).map((line) => JSON.parse(line));
  const truthAt = new Map(truths.map((truth) => [truth.time, truth]));
  const parser = new Parser();
  for (const file of readdirSync(folder)) {
    const [, side, unum, type] = /^(\w+)-(\d+)-type(\d)/.exec(file) ?? [];
    for (const message of side ? messagesOf(join(folder, file)) : []) {
      const data = parser.parse(message);
      const { players, ball } = truthAt.get(data.time) ?? {};
      const self = players?.[`${side}-${unum}`];
      const shirt = { team: side === "left" ? "Alpha" : "Beta", unum: Number(unum) };
      if (self?.torso) yield { data, robotType: Number(type), shirt, self, ball };
    }
  }
}

const poseOf = (values) => Pose.from({ position: values.slice(0, 3), orientation: values.slice(3) });
const rms = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const direction = (point) => point.times(1 / point.r);
/** About the angle in radians between two seen points, plus their relative difference in distance. */
const mismatch = (a, b) => direction(a).distanceTo(direction(b)) + Math.abs(a.r - b.r) / b.r;

/** A real line's ends, each with whether the simulated line nearest to it has a painted end there. */
function labelledEnds(real, trueLines) {
  const [best] = trueLines
    .flatMap(({ position1, position2, isRealEnd1, isRealEnd2 }) => [
      [position1, position2, isRealEnd1, isRealEnd2],
      [position2, position1, isRealEnd2, isRealEnd1],
    ])
    .map(([a, b, ...isPainted]) => ({ cost: mismatch(real.position1, a) + mismatch(real.position2, b), isPainted }))
    .sort((a, b) => a.cost - b.cost);
  if (!best || best.cost > 0.15) return undefined;
  return [real.isRealEnd1, real.isRealEnd2].map((isFlagged, k) => ({ isFlagged, isPainted: best.isPainted[k] }));
}

/** Simulates every real `See` without noise at the true head pose, and pools the differences. */
export function measureVision(...sources) {
  const parser = new Parser();
  const count = { frames: 0, landmarks: 0, lines: 0, moreLines: 0, limbs: 0, ball: 0, realLines: 0, unmatchedLines: 0 };
  const ends = { painted: 0, paintedFlagged: 0, cut: 0, cutFlagged: 0 };
  const errors = { distance: [], phi: [], theta: [] };
  for (const source of sources) {
    for (const { data, self, shirt, ball, robotType } of source) {
      if (!data.hasVision) continue;
      const head = poseOf(self.head);
      const bodyParts = forwardKinematics(naoModel(robotType), data.joints, poseOf(self.torso));
      const simulated = parser.parse(simulateVision({ head, ball, players: [{ ...shirt, bodyParts }] }));
      const lineCount = data.lines.length + data.issues.length;
      count.frames++;
      count.landmarks += +([...data.fixedObjects.keys()].join() === [...simulated.fixedObjects.keys()].join());
      const ownLimbs = ({ players }) =>
        Object.keys(players.find(({ team, unum }) => team === shirt.team && unum === shirt.unum)?.bodyParts ?? {});
      count.limbs += +(ownLimbs(data).join() === ownLimbs(simulated).join());
      count.ball += +(!data.ball === !simulated.ball);
      count.lines += +(lineCount === simulated.lines.length);
      count.moreLines += +(lineCount > simulated.lines.length);

      for (const [name, real] of data.fixedObjects) {
        const exact = simulated.fixedObjects.get(name);
        if (!exact || exact.r <= 8) continue;
        errors.distance.push(real.r / exact.r - 1);
        errors.phi.push(real.phi - exact.phi);
        errors.theta.push(real.theta - exact.theta);
      }
      const trueLines = new SimsparkCamera(Field.from(), undefined).look({ head, players: [] }).lines;
      for (const line of data.lines) {
        const labelled = labelledEnds(line, trueLines);
        count.realLines++;
        count.unmatchedLines += +!labelled;
        for (const { isFlagged, isPainted } of labelled ?? []) {
          ends[isPainted ? "painted" : "cut"]++;
          ends[isPainted ? "paintedFlagged" : "cutFlagged"] += +isFlagged;
        }
      }
    }
  }
  return {
    frames: count.frames,
    sameLandmarks: count.landmarks / count.frames,
    sameBall: count.ball / count.frames,
    sameOwnLimbs: count.limbs / count.frames,
    sameLineCount: count.lines / count.frames,
    moreRealLines: count.moreLines / count.frames,
    unmatchedLines: count.unmatchedLines / count.realLines,
    farSightings: errors.phi.length,
    distanceSigma: rms(errors.distance),
    phiSigma: rms(errors.phi),
    thetaSigma: rms(errors.theta),
    cutEnds: ends.cut,
    cutEndsFlagged: ends.cutFlagged,
    realEnds: ends.painted,
    realEndsFlagged: ends.paintedFlagged / ends.painted,
  };
}

/** The bounds that the simulated camera is held to. */
export function expectConformance(figures) {
  expect(figures.sameLandmarks).toBeGreaterThanOrEqual(0.995);
  expect(figures.sameBall).toBeGreaterThanOrEqual(0.995);
  // The calibration offset alone moves a limb 0.2 m away by a degree, in or out of view.
  expect(figures.sameOwnLimbs).toBeGreaterThanOrEqual(0.98);
  expect(figures.sameLineCount).toBeGreaterThanOrEqual(0.95);
  expect(figures.moreRealLines).toBeLessThanOrEqual(0.005);
  expect(figures.unmatchedLines).toBeLessThanOrEqual(0.005);
  for (const sigma of ["distanceSigma", "phiSigma", "thetaSigma"]) {
    expect(Math.abs(figures[sigma] / CAMERA[sigma] - 1), sigma).toBeLessThanOrEqual(0.1);
  }
  expect(figures.cutEnds).toBeGreaterThan(500);
  expect(figures.cutEndsFlagged).toBe(0);
  expect(figures.realEndsFlagged).toBeGreaterThanOrEqual(0.97);
}

/** By robot type, the median millimetres between the true head and feet and those from the true torso and joints. */
export function measureKinematics(...sources) {
  const errors = {};
  for (const source of sources) {
    for (const { data, self, robotType } of source) {
      const body = forwardKinematics(naoModel(robotType), data.joints, poseOf(self.torso));
      const ofType = (errors[robotType] ??= { head: [], lfoot: [], rfoot: [] });
      for (const part in ofType) ofType[part].push(1000 * body[part].position.distanceTo(Vector3D.from(self[part])));
    }
  }
  return Object.entries(errors).map(([type, { head, lfoot, rfoot }]) => ({
    robotType: Number(type),
    percepts: head.length,
    head: median(head),
    lfoot: median(lfoot),
    rfoot: median(rfoot),
  }));
}

/** The bound that forward kinematics is held to. */
export function expectKinematics(figures) {
  expect(figures.map(({ robotType }) => robotType)).toEqual([0, 1, 2, 3, 4]);
  for (const { robotType, head, lfoot, rfoot } of figures) {
    expect(Math.max(head, lfoot, rfoot), `type ${robotType}`).toBeLessThanOrEqual(4);
  }
}
