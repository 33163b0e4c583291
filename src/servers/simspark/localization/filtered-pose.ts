import type { Pose } from "../../../core/geometry/pose.js";
import type { Quaternion } from "../../../core/geometry/quaternion.js";
import { ParsedData } from "../../../perception/parsed-data.js";
import type { PlayerData } from "../../../perception/seen-data.js";
import { CAMERA } from "../camera.js";
import type { Field } from "../../field.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import type { Side } from "../../../core/soccer/side.js";
import type { CameraEstimate, PoseSource } from "../../../world/pose-source.js";
import type { BodyEstimate, LostReason, SelfEstimate } from "../../../world/self-estimate.js";
import type { VisionModel } from "../../../world/vision-model.js";
import { BodySenses } from "./body-senses.js";
import { describeBody, describeSelf } from "./describe.js";
import { Localizer } from "./localizer.js";
import { stepRotation } from "../../../world/localization/pose-filter.js";

/** Nothing hides anything on SimSpark, so one view without an object proves it gone. */
const VISION: VisionModel = { camera: CAMERA, cyclesLate: 0, missesToLose: 1 };

/** The pose of a robot on SimSpark, filtered from its vision, gyro, accelerometer, joints and feet. */
export class FilteredPose implements PoseSource {
  readonly vision = VISION;
  #data = new ParsedData();
  #localizer: Localizer | undefined;
  #body: BodySenses;
  /** After a reset, the next percept starts the body's senses afresh. */
  #isReset = false;

  constructor(
    model: RobotModel,
    readonly field: Field,
  ) {
    this.#body = new BodySenses(model);
  }

  get beamsAnywhere(): boolean {
    return this.#localizer?.beams.leadAnywhere ?? false;
  }

  get lostReason(): LostReason | undefined {
    return this.#localizer ? this.#localizer.lostReason : "side-unknown";
  }

  get torso(): Pose<"team", "torso"> | undefined {
    return this.lostReason ? undefined : this.#localizer!.filter.torso;
  }

  get camera(): CameraEstimate | undefined {
    return this.lostReason ? undefined : this.#localizer!.filter.cameraEstimate(this.#localizer!.cameraNoise.scale);
  }

  get torsoTurn(): Quaternion {
    return stepRotation(this.#body.turn);
  }

  get headOnTorso(): Pose<"torso", "camera"> {
    return this.#body.neck.head;
  }

  update(data: ParsedData, cycles: number, ownLimbs: PlayerData | undefined): void {
    this.#data = data;
    if (this.#isReset) this.#body = new BodySenses(this.#body.skeleton.model);
    this.#isReset = false;
    this.#body.update(data, cycles, this.#localizer?.filter);
    this.#localizer?.update(this.#body, cycles, data, ownLimbs);
  }

  setSide(side: Side): void {
    this.#localizer = new Localizer(this.field, side);
  }

  expectBeam(x: number, y: number, heading: number, isShootOut: boolean): void {
    this.#localizer?.beams.add(x, y, heading, isShootOut);
  }

  expectMove(): void {
    this.#localizer?.expectMove(this.#body);
  }

  reset(): void {
    this.#isReset = true;
    this.#localizer &&= new Localizer(this.field, this.#localizer.side, this.#localizer.beams);
  }

  describeSelf(): SelfEstimate | undefined {
    return this.lostReason ? undefined : describeSelf(this.#body, this.#data, this.#localizer!);
  }

  describeBody(): BodyEstimate<"torso"> {
    return describeBody(this.#body, this.#data, this.torso);
  }
}
