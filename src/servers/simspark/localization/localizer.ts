// Assumes the server's timing, and the field that it was given. With a pose, any one line corrects it.
// Without, it needs a landmark and one more landmark or line. Lines alone fit at least two poses, so they restore the
// pose only if it was lost by drifting and just one of those poses is near the old one.
import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import type { Pose } from "../../../core/geometry/pose.js";
import { UP, type Vector3D, ZERO } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import type { PlayerData } from "../../../perception/seen-data.js";
import { allowsBeam } from "../beam.js";
import { CAMERA } from "../camera.js";
import type { Field } from "../../field.js";
import { CYCLE_SECONDS, GRAVITY_VECTOR } from "../../../core/soccer/physics.js";
import type { Side } from "../../../core/soccer/side.js";
import type { LostReason } from "../../../world/self-estimate.js";
import { AccelerationGuess } from "./acceleration-guess.js";
import type { BodySenses } from "./body-senses.js";
import { FieldCheck } from "../../../world/localization/field-check.js";
import { FieldMap } from "../../../world/localization/field-map.js";
import { LimbCalibration } from "./limb-calibration.js";
import { NaoFilter } from "./nao-filter.js";
import { isNear, type PoseCandidate, refine, relocalize, type UpHint } from "../../../world/localization/relocalize.js";
import { CameraNoise } from "../../../world/localization/sensor-noise.js";
import { SentBeams } from "./sent-beams.js";
import { TeleportDetector } from "./teleport-detector.js";
import {
  CAMERA_NOISE,
  CORRELATED_CYCLES,
  LONGEST_GAP_CYCLES,
  NEAR_OLD_POSE,
  type PoseTolerance,
  ROUGH,
  START_SIGMA,
  STATABLE,
  VIEW_GATE,
} from "../../../world/localization/tuning.js";
import {
  ACCELERATION_GUESS,
  BEAMING_CYCLES,
  BEAM_SIGMA,
  COLLISION,
  FOOT_HEIGHT,
  GROUND,
  HINT_CYCLES,
  LEAST_TILT_SIGMA,
  MATCH_SIGMAS,
  SENT_BEAM,
  STANDSTILL,
  TELEPORT,
  TRACKABLE,
} from "./tuning.js";
import { type FieldView, VisionFit } from "../../../world/localization/vision-fit.js";

/** Keeps the robot's pose: follows it with the filter, detects when it is wrong, and finds it again. */
export class Localizer {
  readonly filter = new NaoFilter();
  readonly cameraNoise = new CameraNoise();
  /** Cycles since vision last confirmed the pose. */
  cyclesSinceFix = 0;
  /**
   * How the robot may have been moved since, unknown to the filter: `anywhere` if the body has felt what may be a
   * teleport, and `beamed-again` if views have lately found it moved in a play mode that allows beams.
   */
  possibleMove: "anywhere" | "beamed-again" | undefined;
  #cyclesSinceMove = Infinity;
  #allowsBeam = false;
  #lost: LostReason | undefined = "too-little-in-view";
  /** The body has felt what may be a teleport. The filter goes on, as the next view may well agree with it. */
  #needsView = false;
  #cyclesUnverified = 0;
  /** Cycles for which the filter's pose may still pick among ambiguous ones. */
  #hintCycles = 0;
  #cyclesOffGround = 0;
  /** The velocity that a beam has just taken away, and its sigma, in m/s. The accelerometer's next reading holds it. */
  #velocityBeforeBeam: { value: Vector3D<"team">; sigma: number } | undefined;
  readonly #fieldCheck = new FieldCheck();
  readonly #fit: VisionFit;
  readonly #teleports: TeleportDetector;
  readonly #limbs = new LimbCalibration();
  readonly #acceleration = new AccelerationGuess();

  constructor(
    field: Field,
    readonly side: Side,
    readonly beams = new SentBeams(field),
  ) {
    this.#fit = new VisionFit(new FieldMap(field, side), CAMERA);
    this.#teleports = new TeleportDetector(field, side);
  }

  /** `undefined` while the pose is known. */
  get lostReason(): LostReason | undefined {
    if (this.#fieldCheck.isMismatch) return "field-mismatch";
    return this.#lost ?? (this.#cyclesUnverified > TELEPORT.patienceCycles ? "moved" : undefined);
  }

  /** Takes a percept that comes `cycles` after the one before, and the agent's own limbs in it. */
  update(body: BodySenses, cycles: number, data: ParsedData, ownLimbs: PlayerData | undefined): void {
    this.cyclesSinceFix += cycles;
    this.#cyclesSinceMove += cycles;
    this.#hintCycles -= cycles;
    this.#allowsBeam = allowsBeam(data.gameState?.playMode);
    if (cycles > 0) this.#advance(body, cycles, data);
    this.filter.setNeck(body.neck);
    if (ownLimbs) this.#limbs.calibrate(ownLimbs, body.skeleton, this.filter, this.cameraNoise.scale);
    if (data.hasVision && data.fixedObjects.size + data.lines.length > 0) this.#see(data, body);
    if (!this.#lost) this.#useGround(body);
    if (!this.filter.isWithin(STATABLE)) this.#lose("drifted", this.#hintCycles);
    // An image that could not verify the pose must not place the ball and the players.
    if (this.#needsView) this.#cyclesUnverified += data.hasVision ? Infinity : cycles;
    this.possibleMove = this.#needsView
      ? "anywhere"
      : this.#isBeaming && this.cyclesSinceFix > 0
        ? "beamed-again"
        : undefined;
  }

  /** The referee may have moved the robot in this cycle. One that is in motion would have felt that. */
  expectMove({ gyroscope }: BodySenses): void {
    if (this.cyclesSinceFix === 0 || !((gyroscope?.r ?? 0) < TELEPORT.calmRate)) return;
    this.#needsView = true;
    this.possibleMove = "anywhere";
  }

  /** Brings the filter to this cycle: by a beam that the agent sent, or else by the inertial sensors. */
  #advance(body: BodySenses, cycles: number, { gameState }: ParsedData): void {
    const { beams, filter } = this;
    filter.gyroNoise.read(body.gyroscope);
    filter.accelerometerNoise.read(body.accelerometer);
    const isDue = beams.advance(cycles, gameState?.playMode);
    const feelsMove = this.#teleports.update(body, gameState?.playMode, filter.torso.position);
    // A view has found the robot elsewhere since the beam was due, so the server got it late.
    const isLate = beams.cyclesSinceDue <= SENT_BEAM.lateCycles && this.#cyclesSinceMove <= beams.cyclesSinceDue;
    if (beams.cyclesSinceDue === 0 || (isLate && feelsMove)) return this.#beam(body);

    if (cycles > LONGEST_GAP_CYCLES) this.#lose("drifted", 0);
    if (isDue) this.#lose("moved", 0);
    if (feelsMove && beams.cyclesSinceDue > SENT_BEAM.settleCycles) {
      this.#needsView = true;
      filter.addGroundNoise(TELEPORT.nudge ** 2);
    }
    if (this.#hintCycles > 0) this.#predict(body, cycles);
    this.#velocityBeforeBeam = undefined;
  }

  #beam(body: BodySenses): void {
    const { filter } = this;
    if (!this.#lost) this.#readAccelerometer(body);
    const { velocity, velocityVariance } = filter;
    this.#velocityBeforeBeam = this.#lost
      ? { value: ZERO, sigma: START_SIGMA.velocity }
      : { value: velocity, sigma: Math.sqrt(velocityVariance) + BEAM_SIGMA.shareOfSpeed * velocity.r };
    filter.beam(this.beams.target!);
    filter.turn(body.turn, body.turnSigma);
    // Long legs land in the ground, which throws the robot up.
    filter.move(GRAVITY_VECTOR, body.hasContact ? COLLISION.acceleration : START_SIGMA.acceleration);
    this.#cyclesSinceMove = Infinity;
    this.#trust();
    this.#needsView = this.beams.alternative !== undefined;
  }

  #predict(body: BodySenses, cycles: number): void {
    const { filter } = this;
    // Errors in cycles that were missed are correlated, so they add up in proportion, not as a random walk.
    const correlation = Math.sqrt(Math.min(cycles - 1, CORRELATED_CYCLES));
    for (let missed = 1; missed < cycles; missed++) {
      filter.turn(body.missedTurn, body.missedTurnSigma * correlation);
      filter.move(ZERO, ACCELERATION_GUESS.usualSigma);
    }
    if (body.accelerometer && cycles === 1 && !this.#velocityBeforeBeam)
      this.#acceleration.score(filter.torso, body.accelerometer);
    if (cycles > 1) this.#velocityBeforeBeam = undefined;
    this.#readAccelerometer(body);
    filter.turn(body.turn, body.turnSigma);
    const { value, sigma } = this.#acceleration.next(filter.torso, body.expectedAccelerometer);
    filter.move(value, sigma);
  }

  #readAccelerometer({ accelerometer, accelerometerSigma }: BodySenses): void {
    if (!accelerometer) return;
    const { filter } = this;
    const before = this.#velocityBeforeBeam;
    if (!before) return filter.measureAcceleration(accelerometer, accelerometerSigma);
    const jump = filter.torso.directionToLocal(before.value).times(1 / CYCLE_SECONDS);
    filter.measureAcceleration(accelerometer.plus(jump), before.sigma / CYCLE_SECONDS);
  }

  #see(view: FieldView, body: BodySenses): void {
    if (!this.#lost && this.filter.isWithin(TRACKABLE)) {
      if (this.#track(view)) return this.#confirm();
      this.#lose("moved", HINT_CYCLES);
    }

    const poses = this.#relocalize(view, body.restingUp ?? this.#rememberedUp());
    const isNamed = view.fixedObjects.size > 0 && poses?.length === 1;
    const likely = isNamed ? poses : poses?.filter(({ camera }) => this.#isNearOld(camera));
    const found = likely?.length === 1 ? likely[0] : undefined;
    if (!this.#lost && likely?.length !== 0) {
      if (this.#trackFromAfar(view, found?.camera)) return this.#confirm();
      this.#lose("moved", HINT_CYCLES);
    }

    if (found) {
      this.#restart(found, view);
    } else if (poses?.length === 0) {
      this.#fieldCheck.countMisfit();
      if (this.#lost === "too-little-in-view") this.#lost = "field-mismatch";
      this.#lose("moved", HINT_CYCLES);
    } else if (poses) {
      this.#lose("ambiguous", HINT_CYCLES);
      this.#lost = "ambiguous";
    }
  }

  /** Many agents beam in every cycle until kick-off, so after one move that was not announced more may follow. */
  get #isBeaming(): boolean {
    return this.#allowsBeam && this.#cyclesSinceMove < BEAMING_CYCLES;
  }

  /** How far the predicted camera may be off, also after a collision. */
  get #predictionTolerance(): PoseTolerance {
    const { position, angle } = this.filter.worstVariance;
    const pushMetres = COLLISION.acceleration * CYCLE_SECONDS ** 2;
    return {
      metres: MATCH_SIGMAS.pose * Math.sqrt(position) + MATCH_SIGMAS.collision * pushMetres,
      radians: MATCH_SIGMAS.pose * Math.sqrt(angle) + COLLISION.bend,
    };
  }

  /** The usual update, linearized at the prediction. */
  #track(view: FieldView): boolean {
    const { filter } = this;
    if (!this.#fit.explain(view, filter.camera, this.#predictionTolerance, this.cameraNoise.scale)) return false;
    if (this.#measure()) return true;
    filter.addAccelerationNoise(COLLISION.acceleration ** 2);
    filter.addNeckNoise(COLLISION.bend ** 2);
    return this.#measure();
  }

  /** The update of a wide prediction, as after a beam. It is linearized at a pose that fits the view. */
  #trackFromAfar(view: FieldView, found: Pose<"team", "camera"> | undefined): boolean {
    const { camera, worstVariance, tiltVariance } = this.filter;
    const prior = {
      position: Math.sqrt(worstVariance.position),
      tilt: Math.sqrt(tiltVariance),
      heading: Math.sqrt(worstVariance.angle),
    };
    const fitted = refine(found ?? camera, view, this.#fit, prior, found ? ROUGH : this.#predictionTolerance);
    if (!fitted || !this.#fit.explain(view, fitted, ROUGH, this.cameraNoise.scale)) return false;
    this.#fit.measurement.rebase(fitted, camera);
    return this.#measure();
  }

  /** Gives the last fit to the filter. Returns whether it passed the gate. */
  #measure(): boolean {
    const { measurement, freedom, noiseScale } = this.#fit;
    const squaredDistance = this.filter.measureView(measurement, VIEW_GATE, !this.#isBeaming);
    if (squaredDistance === undefined) return false;
    this.cameraNoise.learn(measurement.chiSquare + squaredDistance, freedom + measurement.rank, noiseScale);
    return true;
  }

  /** A view that fits no pose at the known noise gets a second try at the largest. */
  #relocalize(view: FieldView, hint: UpHint | undefined): PoseCandidate[] | undefined {
    const fit = this.#fit;
    fit.noiseScale = this.cameraNoise.scale;
    const poses = relocalize(view, fit, hint);
    if (poses?.length) return poses;
    fit.noiseScale = CAMERA_NOISE.largestScale;
    const noisyPoses = relocalize(view, fit, hint);
    return noisyPoses?.length ? noisyPoses : poses;
  }

  #restart({ camera, tiltSigma }: PoseCandidate, view: FieldView): void {
    const fit = this.#fit;
    this.filter.restart(camera, tiltSigma);
    fit.explain(view, this.filter.camera, ROUGH, this.cameraNoise.scale);
    this.cameraNoise.learn(fit.measurement.chiSquare, fit.freedom, fit.noiseScale);
    this.filter.measureView(fit.measurement, Infinity);
    this.#confirm();
  }

  /** A view agrees with the filter's pose. */
  #confirm(): void {
    if (this.#lost === "moved") this.#cyclesSinceMove = 0;
    this.cyclesSinceFix = 0;
    this.#fieldCheck.countFit();
    this.beams.confirm(this.filter.torso.position);
    this.#trust();
  }

  #trust(): void {
    this.#lost = undefined;
    this.#needsView = false;
    this.#hintCycles = Infinity;
    this.#cyclesOffGround = this.#cyclesUnverified = 0;
  }

  #lose(reason: LostReason, hintCycles: number): void {
    this.#lost ??= reason;
    this.#hintCycles = Math.min(this.#hintCycles, hintCycles);
  }

  /** Up in the camera frame by the gyro. A move either keeps the torso's tilt or sets it upright, hence the sigma. */
  #rememberedUp(): UpHint | undefined {
    if (this.#hintCycles <= 0) return undefined;
    const { camera, torso, tiltVariance } = this.filter;
    const tilt = this.#hintCycles < Infinity ? Math.acos(Math.min(1, torso.directionToLocal(UP).z)) : 0;
    return { direction: camera.directionToLocal(UP), sigma: Math.sqrt(tiltVariance) + tilt + LEAST_TILT_SIGMA };
  }

  /** Where vision says little, the ground helps: a standing foot is on it and does not slide, and no torso is under it. */
  #useGround({ standingFoot, standstillSpeed }: BodySenses): void {
    const { filter } = this;
    const { torso, worstVariance } = filter;
    if (standingFoot && filter.heightVariance > FOOT_HEIGHT.sigma ** 2) filter.measureHeight(standingFoot, FOOT_HEIGHT);
    if (this.cyclesSinceFix === 0) return;
    if (standstillSpeed !== undefined && !this.#isBeaming && worstVariance.position > STANDSTILL.fromPositionSigma ** 2)
      filter.measureStandstill(STANDSTILL.sigma + standstillSpeed);
    const allowed = GROUND.metres + GROUND.sigmas * Math.sqrt(worstVariance.position);
    if (torso.position.z < -allowed) this.#cyclesOffGround++;
    else if (standingFoot)
      this.#cyclesOffGround = Math.abs(torso.toParent(standingFoot).z) > allowed ? this.#cyclesOffGround + 1 : 0;
    if (this.#cyclesOffGround > GROUND.cycles) this.#lose("moved", HINT_CYCLES);
  }

  #isNearOld(pose: Pose<"team", "camera">): boolean {
    if (this.#hintCycles <= 0) return false;
    const { camera, worstVariance } = this.filter;
    const metres = NEAR_OLD_POSE.metres + NEAR_OLD_POSE.sigmas * Math.sqrt(worstVariance.position);
    const degrees = NEAR_OLD_POSE.degrees + NEAR_OLD_POSE.sigmas * Math.sqrt(worstVariance.angle) * DEGREES_PER_RADIAN;
    return isNear(pose, camera, { metres, degrees });
  }
}
