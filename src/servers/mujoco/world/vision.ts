import type { ParsedData } from "../../../perception/parsed-data.js";
import type { Field } from "../../field.js";
import type { VisionModel } from "../../../world/vision-model.js";

/** The released server's vision: no noise, but every number is cut to two decimals. */
export const EXACT_VISION: VisionModel = {
  camera: {
    halfAngle: 60,
    nearDistance: 0,
    distanceSigma: 0,
    phiSigma: 0,
    thetaSigma: 0,
    resolution: 0.01,
    isTruncated: true,
  },
  cyclesLate: 0,
  missesToLose: 1,
};

const TEAM_LABELS = { left: "0", right: "1" } as const;

/** The vision of the server's master line. It overlooks or misnames the ball in 6 % of the views. */
export function noisyVision(field: Field): VisionModel {
  return {
    camera: { ...EXACT_VISION.camera, distanceSigma: 0.01, phiSigma: 0.5, thetaSigma: 0.5 },
    cyclesLate: 1,
    missesToLose: 3,
    decoys: Object.values(field.landmarks),
    teamLabels: TEAM_LABELS,
  };
}

/** Which vision a percept comes from, if it shows that. */
export function recognizeVision(data: ParsedData): "exact" | "noisy" | undefined {
  if (data.fixedObjects.size > 0 || data.ownBody) return "exact";
  if (data.anonymousLandmarks.length > 0 || data.ballCandidates.length > 1) return "noisy";
  const { teamLeft, teamRight } = data.gameState ?? {};
  const isLabel = (team: string): boolean =>
    (team === TEAM_LABELS.left || team === TEAM_LABELS.right) && team !== teamLeft && team !== teamRight;
  return teamLeft !== undefined && data.players.some(({ team }) => isLabel(team)) ? "noisy" : undefined;
}
