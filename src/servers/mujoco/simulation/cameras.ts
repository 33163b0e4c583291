// The released server's exact vision, and the noisy one of its master line. Nothing hides anything here.
// On the master line, robots' legs do.
import { EXACT_VISION, noisyVision } from "../world/vision.js";
import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { type Vector3D, ZERO } from "../../../core/geometry/vector.js";
import type { PlayerData } from "../../../perception/seen-data.js";
import type { Field } from "../../field.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import type { Side } from "../../../core/soccer/side.js";
import type { VisionModel } from "../../../world/vision-model.js";
import type { Camera } from "../../../simulation/vision/camera.js";
import type { SeededRandom } from "../../../simulation/vision/seeded-random.js";
import { type Optics, type Surroundings, type TrueView, viewOf } from "../../../simulation/vision/view.js";
import { truncated } from "./truncated.js";

type Point = Vector3D<"camera">;
type Marker = readonly [name: string, point: Point];

const BALL = "B";
/** The cone is tested on the truncated angles, which widens it by their step. */
const WIDEST_ANGLE = EXACT_VISION.camera.halfAngle + EXACT_VISION.camera.resolution;
const WIDEST_SLOPE = Math.tan(WIDEST_ANGLE * RADIANS_PER_DEGREE);
const OPTICS: Optics = {
  offset: ZERO,
  parts: ["head", "lfoot", "rfoot"],
  sees: ({ x, y, z }) => Math.abs(y) < WIDEST_SLOPE * x && z * z < WIDEST_SLOPE ** 2 * (x * x + y * y),
};

/** The chances that a marker is overlooked, and that a ball or landmark takes another one's name. */
const CHANCE = { miss: 0.01, wrongName: 0.05 };
/** Sightings of nothing: the draws in each image, the chance of each, and their distances in metres. */
const PHANTOMS = { draws: 5, chance: 0.001, nearest: 0.5, farthest: 15 };

const polar = (r: number, phi: number, theta: number): string =>
  `(pol ${truncated(r)} ${truncated(phi)} ${truncated(theta)})`;

const exactSight = ({ r, phi, theta }: Point): string => polar(r, phi, theta);

/** The landmarks and the ball, in the server's order. */
function markersOf({ fixedObjects, ball }: TrueView): Marker[] {
  return ball ? [...fixedObjects, [BALL, ball]] : [...fixedObjects];
}

/** `sight` gives a part's `(pol ...)`, or nothing if the part is overlooked. */
function playerText({ team, unum, bodyParts }: PlayerData, sight: (point: Point) => string | undefined): string {
  let parts = "";
  for (const name of OPTICS.parts) {
    const seen = bodyParts[name] && sight(bodyParts[name]);
    if (seen) parts += `(${name} ${seen})`;
  }
  return parts && `(P (team ${team})(id ${unum})${parts})`;
}

/** Every landmark by its name and every robot, the agent's own feet too. Numbers are cut to two decimals. */
export class ExactCamera implements Camera {
  readonly cyclesLate = EXACT_VISION.cyclesLate;

  constructor(
    private readonly robot: RobotModel,
    private readonly field: Field,
  ) {}

  look(surroundings: Surroundings): TrueView {
    const { head } = surroundings;
    const lens = new Pose<"global", "camera">(head.toParent(this.robot.cameraOffset), head.orientation);
    return viewOf({ ...surroundings, head: lens }, this.field, OPTICS);
  }

  report(view: TrueView): string {
    let text = "(See ";
    for (const [name, point] of markersOf(view)) text += `(${name} ${exactSight(point)})`;
    for (const player of view.players) text += playerText(player, exactSight);
    return `${text})`;
  }
}

/** Landmarks by their kind and teams by their side, with noise, misses, wrong names and phantoms. */
export class NoisyCamera implements Camera {
  readonly cyclesLate: number;
  readonly #exact: ExactCamera;
  readonly #vision: VisionModel;
  readonly #names: readonly string[];

  constructor(
    robot: RobotModel,
    field: Field,
    private readonly random: SeededRandom,
  ) {
    this.#exact = new ExactCamera(robot, field);
    this.#vision = noisyVision(field);
    this.#names = [...field.landmarkNames, BALL];
    this.cyclesLate = this.#vision.cyclesLate;
  }

  look(surroundings: Surroundings): TrueView {
    const { self, players } = surroundings;
    return this.#exact.look({ ...surroundings, players: players.filter((player) => player !== self) });
  }

  report(view: TrueView, { players }: Surroundings): string {
    const { random } = this;
    const item = (name: string, seen: string): string => `(${name[0]!.toUpperCase()} ${seen})`;
    const markers = markersOf(view).flatMap(([name, point]) => {
      const seen = this.#sight(point);
      if (!seen) return [];
      const isMisnamed = random.uniform() < CHANCE.wrongName;
      return item(isMisnamed ? random.pick(this.#names.filter((other) => other !== name)) : name, seen);
    });
    for (let draw = 0; draw < PHANTOMS.draws; draw++) {
      if (random.uniform() < PHANTOMS.chance) markers.push(item(random.pick(this.#names), this.#phantom()));
    }
    markers.push(...markers.splice(0, Math.floor(random.uniform() * markers.length)));

    // The first team to join plays on the left.
    const sideOf = (team: string): Side =>
      players.find((player) => player.team === team)!.side ?? (team === players[0]!.team ? "left" : "right");
    const robots = view.players.map((player) =>
      playerText({ ...player, team: this.#vision.teamLabels![sideOf(player.team)] }, (point) => this.#sight(point)),
    );
    return `(See ${markers.join("")}${robots.join("")})`;
  }

  #sight({ r, phi, theta }: Point): string | undefined {
    const { random } = this;
    if (random.uniform() < CHANCE.miss) return undefined;
    const { distanceSigma, phiSigma, thetaSigma } = this.#vision.camera;
    const distance = r + random.gaussian(r * distanceSigma);
    return polar(distance, phi + random.gaussian(phiSigma), theta + random.gaussian(thetaSigma));
  }

  /** The server does not truncate these. */
  #phantom(): string {
    const { random } = this;
    const { halfAngle } = this.#vision.camera;
    const r = PHANTOMS.nearest + random.uniform() * (PHANTOMS.farthest - PHANTOMS.nearest);
    return `(pol ${r} ${random.within(halfAngle)} ${random.within(halfAngle)})`;
  }
}

/** Every this many percepts has an image. */
export const VISION_PERIOD = 2;

/** Without `random` its vision is exact. */
export function createCamera(robot: RobotModel, field: Field, random: SeededRandom | undefined): Camera {
  return random ? new NoisyCamera(robot, field, random) : new ExactCamera(robot, field);
}
