// The filter works in the global frame, or with nameless landmarks in its mirror image. Until a view, a beam or a sent
// pose places it, it runs on from the origin, where the robot was when it was last put somewhere.
import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import type { Vector3D } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import type { Side } from "../../../core/soccer/side.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { FieldCheck } from "../../../world/localization/field-check.js";
import { type Found, halfTurn } from "../../../world/localization/landmark-search.js";
import { Mirror } from "../../../world/localization/mirror.js";
import type { PoseFilter, PoseSigmas } from "../../../world/localization/pose-filter.js";
import { isNear } from "../../../world/localization/relocalize.js";
import { LONGEST_GAP_CYCLES, type PoseTolerance, STATABLE, VIEW_GATE } from "../../../world/localization/tuning.js";
import type { CameraEstimate } from "../../../world/pose-source.js";
import { ownHalf } from "../../../world/rules.js";
import type { LostReason } from "../../../world/self-estimate.js";
import { FARTHEST } from "../../../world/sighting.js";
import type { Field } from "../../field.js";
import { Arrivals, isClearOfHalfway, isOnSideline, penaltyPlaceAt } from "./arrivals.js";
import { Odometer } from "./odometer.js";
import { PitchViews } from "./pitch-views.js";
import { SENT_VARIANCE, untruncated, untruncatedPose } from "./truncation.js";
import { SENT_JUMP, VIEW, WALKING_SPEED } from "./tuning.js";

type Torso = Pose<"team", "torso">;

/** How a robot came to be somewhere. No rule binds the place that a trainer picks. */
interface Arrival {
  readonly isBeam: boolean;
  isFelt: boolean;
  readonly isByTrainer?: boolean;
}

const [SENT_METRES, SENT_RADIANS] = [Math.sqrt(SENT_VARIANCE.position), Math.sqrt(SENT_VARIANCE.angle)];
const SENT_SIGMAS: PoseSigmas = [SENT_METRES, SENT_METRES, SENT_RADIANS, SENT_RADIANS];

/** Keeps a Booster robot's pose: follows it with the filter, detects when it is wrong, and finds it again. */
export class BoosterLocalizer {
  readonly odometer: Odometer;
  readonly views: PitchViews;
  readonly arrivals = new Arrivals();
  readonly mirror = new Mirror();
  side: Side | undefined;
  /** Whether the newest percept showed a teleport. `undefined` with a sent pose, whose jumps tell that. */
  wasMoved: boolean | undefined;
  /** The camera of the cycle before, in the filter's frame, if that is known. */
  cameraBefore: CameraEstimate | undefined;
  /** Since a view or a sent pose confirmed the pose, and since the robot was last put somewhere or first seemed to be. */
  cyclesSinceFix = 0;
  cyclesSinceArrival = 0;
  #isPlaced = false;
  #lost: LostReason | undefined = "too-little-in-view";
  /** How the robot came to be where no view has found it yet. */
  #arrival: Arrival | undefined;
  /** Where views so far put the origin of a filter that is not placed, and by what lead. */
  #candidate: { origin: Pose<"team">; lead: number } | undefined;
  /** Marks that were not on the map, since the last view that fitted. */
  #strays = 0;
  #distrust = 0;
  #fieldCheck = new FieldCheck();

  constructor(
    private readonly robot: RobotModel,
    field: Field,
    private readonly usesSentPose: boolean,
  ) {
    this.odometer = new Odometer(robot);
    this.views = new PitchViews(field);
  }

  get filter(): PoseFilter {
    return this.odometer.filter;
  }

  /** Whether the pose is known, but perhaps for its mirror image. */
  get isTracking(): boolean {
    return !this.#lost && !this.#fieldCheck.isMismatch;
  }

  get lostReason(): LostReason | undefined {
    if (this.#fieldCheck.isMismatch) return "field-mismatch";
    return this.#lost ?? (this.mirror.isSettled ? undefined : "ambiguous");
  }

  /** Takes a percept that comes `cycles` after the one before. */
  update(data: ParsedData, cycles: number): void {
    const { odometer, views, filter } = this;
    const position =
      this.usesSentPose && (data.torsoPosition?.r ?? Infinity) <= FARTHEST ? data.torsoPosition : undefined;
    const orientation = this.usesSentPose ? data.torsoOrientation : undefined;
    const sent = position && orientation && (untruncatedPose(position, orientation) as Pose as Torso);
    this.wasMoved = sent ? undefined : false;
    this.cyclesSinceFix += cycles;
    this.cyclesSinceArrival += cycles;
    if (cycles > LONGEST_GAP_CYCLES) this.#forget("drifted");
    views.read(data);
    odometer.read(data, cycles);
    this.arrivals.advance(cycles, data.gameState?.playMode);
    this.#arrival ??= { isBeam: this.arrivals.isUntoldBeam, isFelt: false };

    // A late image shows the cycle that the filter is still in. It adds nothing to a sent pose.
    const isLate = views.vision.cyclesLate > 0;
    const hasMarks = views.marks.length > 0;
    if (isLate && hasMarks && cycles === 1 && !sent && odometer.isLevelled) this.#see();
    if (cycles > 0) this.cameraBefore = isLate && cycles === 1 && this.isTracking ? filter.cameraEstimate() : undefined;
    filter.mount = odometer.limbs.camera;
    if (sent) {
      this.#follow(sent, cycles);
      if (hasMarks) views.survey(this.cameraBefore?.pose ?? sent.compose(filter.mount));
      if (hasMarks && !isLate) this.#refineSent();
      return;
    }

    if (cycles > 0) this.#advance(cycles);
    if (hasMarks && !isLate && odometer.isLevelled) this.#see();
    if (!filter.isWithin(STATABLE)) this.#lost ??= "drifted";
    if (!this.isTracking) return;
    const { torso } = filter;
    if (this.arrivals.isKeptInOwnHalf(torso.position, this.side, views.field.dimensions))
      this.mirror.vote(this.#ownness(torso));
    if (position) this.#followPosition(untruncated(position) as Vector3D as Vector3D<"team">);
    // Sent alone, an orientation may be the server's estimate. It still tells the ends of the pitch apart.
    if (orientation) this.mirror.vote(Math.sign(90 - torso.angleTo(new Pose(torso.position, orientation))));
  }

  /** Forgets the pose, as after a trainer's move. */
  reset(): void {
    this.arrivals.reset();
    this.#forget("too-little-in-view", true);
  }

  #forget(reason: LostReason, isByTrainer = false): void {
    this.#unplace(reason, { isBeam: false, isFelt: false, isByTrainer });
    this.odometer.isLevelled = false;
    this.#fieldCheck = new FieldCheck();
  }

  #unplace(reason: LostReason, arrival: Arrival): void {
    this.#isPlaced = false;
    this.#lost = reason;
    this.#arrival = arrival;
    this.#candidate = this.cameraBefore = undefined;
    this.cyclesSinceArrival = 0;
    this.mirror.forget();
  }

  /** The filter has been put at a pose of the global frame. */
  #arrive(): void {
    const before = this.lostReason ? undefined : this.cameraBefore;
    this.cameraBefore = before && this.mirror.isFlipped ? { ...before, pose: halfTurn(before.pose) } : before;
    this.cyclesSinceArrival = 0;
    this.#trustFully();
  }

  #trustFully(): void {
    if (this.#fieldCheck.isMismatch) this.#fieldCheck = new FieldCheck();
    this.mirror.prove();
    this.#confirm();
  }

  #confirm(): void {
    this.#isPlaced = true;
    this.#lost = this.#candidate = undefined;
    this.cyclesSinceFix = this.#strays = 0;
  }

  #follow(sent: Torso, cycles: number): void {
    const isFollowed = this.#isPlaced && cycles <= SENT_JUMP.cycles;
    if (isFollowed && cycles > 0) this.odometer.predict(cycles, false);
    const isClose = this.filter.torso.position.distanceTo(sent.position) < SENT_JUMP.metres * Math.max(1, cycles);
    if (!isFollowed || !isClose) {
      this.odometer.interrupt();
      this.filter.place(sent, SENT_SIGMAS, SENT_JUMP.speedSigma);
      return this.#arrive();
    }
    this.filter.measurePose(sent, SENT_VARIANCE);
    this.#trustFully();
  }

  /** Exact vision adds the digits that the sent pose lacks. A map that does not fit to the last one is not used. */
  #refineSent(): void {
    const { fit, marks } = this.views;
    const { perMisfit, tolerated, most } = VIEW.distrust;
    fit.compare(marks, this.filter.camera, VIEW.slack, {
      position: SENT_METRES,
      tilt: SENT_RADIANS,
      heading: SENT_RADIANS,
    });
    const fits = fit.matched === marks.length && fit.measurement.chiSquare < VIEW.worstMisfit * (marks.length + 1);
    this.#distrust = fits ? Math.max(0, this.#distrust - 1) : Math.min(most, this.#distrust + perMisfit);
    if (!fits || this.#distrust > tolerated) return;
    fit.measurement.reduce();
    this.filter.measureView(fit.measurement, Infinity);
  }

  /** For a server that sends the position alone. */
  #followPosition(position: Vector3D<"team">): void {
    const { torso } = this.filter;
    this.mirror.hear({ seen: torso.position, known: position, tolerance: VIEW.near.metres });
    const own = new Pose<"team", "torso">(position, torso.orientation);
    const sent = this.mirror.isFlipped ? halfTurn(own) : own;
    if (sent.position.distanceTo(torso.position) > VIEW.near.metres || !this.mirror.isSettled) return;
    this.filter.measurePose(sent, { ...SENT_VARIANCE, angle: Infinity });
  }

  /** Brings the filter to this cycle: by a teleport, or else by the body's senses. */
  #advance(cycles: number): void {
    const { odometer, arrivals } = this;
    const isFelt = odometer.isLevelled && odometer.feelsTeleport(cycles);
    const beam = arrivals.takeBeam(isFelt, odometer.isStraight);
    this.wasMoved ||= isFelt;
    if (beam ?? isFelt) odometer.land(beam ?? Pose.fromHeading([0, 0, this.robot.beamHeight], 0));
    if (beam) return this.#arrive();
    if (isFelt) return this.#unplace("moved", { isBeam: arrivals.isUntoldBeam, isFelt });
    if (odometer.isLevelled) odometer.predict(cycles, true);
    if (!this.#isPlaced && odometer.level()) this.#arrival!.isFelt = false;
  }

  #see(): void {
    const { filter, views } = this;
    const isTrackable = this.#isPlaced && filter.isWithin(VIEW.trackable);
    if (isTrackable) {
      if (this.#track()) return this.#countFit();
      this.#strays += views.marks.length;
      if (this.#strays < VIEW.leastToContradict && !views.fit.isNamed) return;
      if (!this.#lost)
        [this.#arrival, this.cyclesSinceArrival] = [{ isBeam: this.arrivals.isUntoldBeam, isFelt: false }, 0];
      this.#lost = "moved";
    }

    const found = views.search(filter.camera, Math.max(Math.sqrt(filter.tiltVariance), VIEW.leastTiltSigma));
    if (found && this.#restartAt(found)) this.#countFit();
    else if (!found && views.marks.length >= VIEW.leastToMisfit) this.#fieldCheck.countMisfit();
  }

  #countFit(): void {
    this.#fieldCheck.countFit();
    if (this.views.fit.isNamed) this.mirror.prove();
    if (this.views.isMapRough) this.views.survey(this.filter.camera);
    this.#confirm();
  }

  /** The usual update. If the view refuses it, the robot may have slipped, and it gets a second try. */
  #track(): boolean {
    const { filter, views } = this;
    const { position, angle } = filter.worstVariance;
    const { slack, slip } = VIEW;
    const sigma = { metres: Math.sqrt(position) + slack.metres, radians: Math.sqrt(angle) + slack.radians };
    if (
      this.#fit(sigma, angle > VIEW.linear ** 2) &&
      filter.measureView(views.fit.measurement, VIEW_GATE, true) !== undefined
    )
      return true;
    if (!views.fit.isNamed && views.marks.length < VIEW.leastToContradict) return false;
    if (!this.#fit({ metres: sigma.metres + slip.metres, radians: sigma.radians + slip.radians }, true)) return false;
    filter.widen(slip.metres, slip.radians, slip.speed);
    return filter.measureView(views.fit.measurement, 2 * VIEW_GATE) !== undefined;
  }

  /** Fits the view from the filter's pose, and says whether the map explains it. `isFar` fits again from the result. */
  #fit(sigma: PoseTolerance, isFar: boolean): boolean {
    const { fit, marks } = this.views;
    const { camera } = this.filter;
    fit.compare(
      marks,
      camera,
      sigma,
      isFar ? { position: sigma.metres, tilt: sigma.radians, heading: sigma.radians } : undefined,
    );
    if (isFar) {
      const better = fit.measurement.improve(camera);
      fit.compare(marks, better, VIEW.slack);
      fit.measurement.rebase(better, camera);
    }
    return 2 * fit.matched >= marks.length + (marks.length > 2 ? 1 : 0) && fit.isConsistent;
  }

  /** Moves the filter to a pose that a search found, once that is sure enough. Returns whether it did. */
  #restartAt(found: Found): boolean {
    const { filter, views } = this;
    const old = filter.torso;
    const torso = found.camera.compose(filter.mount.inverse());
    const [near, alsoNear] = this.#isPlaced ? this.#nearOld(torso) : [];
    if (near && !alsoNear && (views.fit.isNamed || found.lead >= VIEW.leastLead / 2)) return this.#restart(near);
    const origin = torso.compose(old.inverse());
    if (!views.fit.isNamed && !this.#isBelieved(origin, found.lead)) return false;

    const { isBeam, isFelt, isByTrainer } = this.#arrival!;
    const { dimensions } = views.field;
    const wasMoved = (this.wasMoved = this.#isPlaced && !near);
    const hasArrived = wasMoved ? this.#lost === "moved" : !this.#isPlaced;
    const landing = this.#isPlaced ? torso : origin;
    const doubt = this.#isPlaced
      ? WALKING_SPEED * this.cyclesSinceArrival * CYCLE_SECONDS
      : 3 * Math.sqrt(filter.worstVariance.position);
    const isBeside = hasArrived && !isByTrainer && isOnSideline(landing, dimensions);
    this.mirror.forget();
    if (this.side && (isBeside || (hasArrived && isBeam && isClearOfHalfway(landing.position, doubt))))
      this.mirror.settle(this.#ownness(landing) < 0);

    const penaltyPlace = isBeside && isFelt ? penaltyPlaceAt(landing, dimensions) : undefined;
    if (!penaltyPlace) return this.#restart(torso);
    const [metres, radians] = [Math.sqrt(filter.worstVariance.position), Math.sqrt(filter.worstVariance.angle)];
    this.#moveTo(penaltyPlace.compose(old), [metres, metres, radians, radians]);
    return this.#track() || this.#restart(torso);
  }

  /** Those of a pose and, with nameless landmarks, its mirror image that may be the filter's. */
  #nearOld(torso: Torso): Torso[] {
    const { torso: old, worstVariance } = this.filter;
    const metres = VIEW.near.metres + 4 * Math.sqrt(worstVariance.position);
    const degrees = VIEW.near.degrees + 4 * Math.sqrt(worstVariance.angle) * DEGREES_PER_RADIAN;
    return (this.views.fit.isNamed ? [torso] : [torso, halfTurn(torso)]).filter((pose) =>
      isNear(pose, old, { metres, degrees }),
    );
  }

  /** Adds up the leads of views that agree. One that hardly leads would repeat its luck, and counts for nothing. */
  #isBelieved(origin: Pose<"team">, lead: number): boolean {
    const last = this.#candidate;
    const { position } = this.filter.torso;
    const agrees = (pose: Pose<"team">): boolean =>
      pose.toParent(position).distanceTo(origin.toParent(position)) < VIEW.near.metres;
    const before = last && (agrees(last.origin) || agrees(halfTurn(last.origin))) ? last.lead : 0;
    this.#candidate = { origin, lead: before + (lead >= VIEW.leastLead / 2 ? lead : 0) };
    if (this.#lost === "too-little-in-view") this.#lost = "ambiguous";
    return this.#candidate.lead >= VIEW.leastLead;
  }

  #restart(torso: Torso): true {
    const { filter } = this;
    const tilt = Math.max(Math.sqrt(filter.tiltVariance), VIEW.leastTiltSigma);
    this.#moveTo(torso, [VIEW.found.metres, VIEW.found.metres, tilt, VIEW.found.radians]);
    this.views.fit.compare(this.views.marks, filter.camera, VIEW.slack);
    filter.measureView(this.views.fit.measurement, Infinity);
    return true;
  }

  /** The robot's own motion stays as it is. */
  #moveTo(torso: Torso, sigmas: PoseSigmas): void {
    const { filter } = this;
    const velocity = torso.directionToParent(filter.torso.directionToLocal(filter.velocity));
    filter.place(torso, sigmas, Math.sqrt(filter.velocityVariance), velocity);
  }

  /** 1 for a pose in the own half, and -1 for one in the other. */
  #ownness({ position }: Pose): number {
    return this.side ? Math.sign(position.x) * ownHalf(this.side) : 0;
  }
}
