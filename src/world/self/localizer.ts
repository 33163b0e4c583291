// Assumes the server's noise and timing, and the field that it was given. With a pose, any one line corrects it.
// Without, it needs a landmark and one more landmark or line. Lines alone fit at least two poses, so they restore the
// pose only if it was lost by drifting and just one of those poses is near the old one.
import { DEGREES_PER_RADIAN } from "../../geometry/angles.js";
import type { Pose } from "../../geometry/pose.js";
import { UP, ZERO } from "../../geometry/vector.js";
import type { PlayerData } from "../../perception/seen-data.js";
import { CYCLE_SECONDS } from "../../soccer/physics.js";
import type { LostReason } from "../self-estimate.js";
import { AccelerationGuess } from "./acceleration-guess.js";
import type { BodySenses } from "./body-senses.js";
import type { FieldMap } from "./field-map.js";
import { LimbCalibration } from "./limb-calibration.js";
import { PoseFilter } from "./pose-filter.js";
import { type PoseCandidate, relocalize, type UpHint } from "./relocalize.js";
import {
  ACCELERATION_GUESS,
  COLLISION,
  CORRELATED_CYCLES,
  GROUND,
  HINT_CYCLES,
  LEAST_TILT_SIGMA,
  LONGEST_GAP_CYCLES,
  MATCH_SIGMAS,
  MISMATCH,
  NEAR_OLD_POSE,
  type PoseTolerance,
  ROUGH,
  STATABLE,
  TRACKABLE,
  VIEW_GATE,
} from "./tuning.js";
import { type FieldView, VisionFit } from "./vision-fit.js";

/** Keeps the robot's pose: follows it with the filter, detects when it is wrong, and finds it again. */
export class Localizer {
  readonly filter = new PoseFilter();
  /** Cycles since vision last confirmed the pose. */
  cyclesSinceFix = 0;
  /** Cycles since a view last found the robot moved. */
  cyclesSinceMove = Infinity;
  #lost: LostReason | undefined = "too-little-in-view";
  /** Cycles for which the filter's pose may still pick among ambiguous ones. */
  #hintCycles = 0;
  #mismatch = 0;
  #cyclesOffGround = 0;
  readonly #fit: VisionFit;
  readonly #limbs = new LimbCalibration();
  readonly #acceleration = new AccelerationGuess();

  constructor(map: FieldMap) {
    this.#fit = new VisionFit(map);
  }

  /** `undefined` while the pose is known. */
  get lostReason(): LostReason | undefined {
    return this.#mismatch >= MISMATCH.reportedFrom ? "field-mismatch" : this.#lost;
  }

  /** Takes a percept that comes `cycles` after the one before, with its view and the agent's own limbs in it. */
  update(body: BodySenses, cycles: number, view: FieldView | undefined, ownLimbs: PlayerData | undefined): void {
    this.cyclesSinceFix += cycles;
    this.cyclesSinceMove += cycles;
    this.#hintCycles -= cycles;
    if (cycles > LONGEST_GAP_CYCLES) this.#lose("drifted", 0);
    if (cycles > 0 && this.#hintCycles > 0) this.#predict(body, cycles);
    this.filter.setNeck(body.neck);
    if (ownLimbs) this.#limbs.calibrate(ownLimbs, body.skeleton, this.filter);
    if (view && view.fixedObjects.size + view.lines.length > 0) this.#see(view, body);
    if (!this.#lost && this.cyclesSinceFix > 0) this.#checkGround(body);
    if (!this.#isWithin(STATABLE)) this.#lose("drifted", this.#hintCycles);
  }

  /** Stops stating the pose until a view has fixed it again. */
  expectMove(): void {
    this.#lose("moved", HINT_CYCLES);
  }

  /** Forgets the pose. */
  reset(): void {
    this.#lost = "too-little-in-view";
    this.#hintCycles = this.#mismatch = 0;
  }

  #predict(body: BodySenses, cycles: number): void {
    const { filter } = this;
    // Errors in cycles that were missed are correlated, so they add up in proportion, not as a random walk.
    const correlation = Math.sqrt(Math.min(cycles - 1, CORRELATED_CYCLES));
    for (let missed = 1; missed < cycles; missed++) {
      filter.turn(body.missedTurn, body.missedTurnSigma * correlation);
      filter.move(ZERO, ACCELERATION_GUESS.usualSigma);
    }
    if (body.accelerometer) {
      if (cycles === 1) this.#acceleration.score(filter.torso, body.accelerometer);
      filter.measureAcceleration(body.accelerometer, body.accelerometerSigma);
    }
    filter.turn(body.turn, body.turnSigma);
    const { value, sigma } = this.#acceleration.next(filter.torso, body.expectedAccelerometer);
    filter.move(value, sigma);
  }

  #see(view: FieldView, body: BodySenses): void {
    const wasTrackable = !this.#lost && this.#isWithin(TRACKABLE);
    if (wasTrackable && this.#track(view)) return this.#confirm();
    if (wasTrackable) this.#lose("moved", HINT_CYCLES);

    const poses = relocalize(view, this.#fit, body.restingUp ?? this.#rememberedUp());
    const isNamed = view.fixedObjects.size > 0 && poses?.length === 1;
    const likely = isNamed ? poses : poses?.filter(({ camera }) => this.#isNearOld(camera));
    if (likely?.length === 1) {
      this.#restart(likely[0]!, view);
    } else if (poses?.length === 0) {
      this.#mismatch = Math.min(this.#mismatch + 1, MISMATCH.most);
      this.#lose("moved", HINT_CYCLES);
    } else if (poses && this.#lost) {
      this.#lost = "ambiguous";
    } else if (poses && likely?.length === 0) {
      this.#lose("ambiguous", HINT_CYCLES);
    }
  }

  #track(view: FieldView): boolean {
    const { filter } = this;
    const { position, angle } = filter.worstVariance;
    const pushMetres = COLLISION.acceleration * CYCLE_SECONDS ** 2;
    const tolerance = {
      metres: MATCH_SIGMAS.pose * Math.sqrt(position) + MATCH_SIGMAS.collision * pushMetres,
      radians: MATCH_SIGMAS.pose * Math.sqrt(angle) + COLLISION.bend,
    };
    this.#fit.compare(view, filter.camera, tolerance);
    if (!this.#fit.explainsView) return false;
    if (filter.measureView(this.#fit.measurement, VIEW_GATE)) return true;
    filter.addAccelerationNoise(COLLISION.acceleration ** 2);
    filter.addNeckNoise(COLLISION.bend ** 2);
    return filter.measureView(this.#fit.measurement, VIEW_GATE);
  }

  #restart({ camera, tiltSigma }: PoseCandidate, view: FieldView): void {
    this.filter.restart(camera, tiltSigma);
    this.#fit.compare(view, this.filter.camera, ROUGH);
    this.filter.measureView(this.#fit.measurement, Infinity);
    this.#confirm();
  }

  #confirm(): void {
    if (this.#lost === "moved") this.cyclesSinceMove = 0;
    this.#lost = undefined;
    this.#hintCycles = Infinity;
    this.cyclesSinceFix = this.#cyclesOffGround = 0;
    this.#mismatch = Math.max(0, this.#mismatch - MISMATCH.recovery);
  }

  #lose(reason: LostReason, hintCycles: number): void {
    this.#lost ??= reason;
    this.#hintCycles = Math.min(this.#hintCycles, hintCycles);
  }

  #isWithin(sigma: PoseTolerance): boolean {
    const { position, angle } = this.filter.worstVariance;
    return position <= sigma.metres ** 2 && angle <= sigma.radians ** 2;
  }

  /** Up in the camera frame by the gyro. A move either keeps the torso's tilt or sets it upright, hence the sigma. */
  #rememberedUp(): UpHint | undefined {
    if (this.#hintCycles <= 0) return undefined;
    const { camera, torso, worstVariance } = this.filter;
    const tilt = this.#hintCycles < Infinity ? Math.acos(Math.min(1, torso.directionToLocal(UP).z)) : 0;
    return { direction: camera.directionToLocal(UP), sigma: Math.sqrt(worstVariance.angle) + tilt + LEAST_TILT_SIGMA };
  }

  /** Without vision, the ground is the only check: a standing foot is on it, and the torso is not under it. */
  #checkGround({ standingFoot }: BodySenses): void {
    const { torso, worstVariance } = this.filter;
    const allowed = GROUND.metres + GROUND.sigmas * Math.sqrt(worstVariance.position);
    if (torso.position.z < -allowed) this.#cyclesOffGround++;
    else if (standingFoot)
      this.#cyclesOffGround = Math.abs(torso.toParent(standingFoot).z) > allowed ? this.#cyclesOffGround + 1 : 0;
    if (this.#cyclesOffGround > GROUND.cycles) this.#lose("moved", HINT_CYCLES);
  }

  #isNearOld(pose: Pose<"team", "camera">): boolean {
    if (this.#hintCycles <= 0) return false;
    const { camera, worstVariance } = this.filter;
    return (
      pose.position.distanceTo(camera.position) <
        NEAR_OLD_POSE.metres + NEAR_OLD_POSE.sigmas * Math.sqrt(worstVariance.position) &&
      pose.angleTo(camera) <
        NEAR_OLD_POSE.degrees + NEAR_OLD_POSE.sigmas * Math.sqrt(worstVariance.angle) * DEGREES_PER_RADIAN
    );
  }
}
