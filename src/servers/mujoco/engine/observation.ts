import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { Field } from "../../field.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { type BodyPoses, byJoint } from "../../../world/kinematics.js";
import { type ArenaTruth, truePlayer } from "../../../simulation/truth.js";
import { SeededRandom } from "../../../simulation/vision/seeded-random.js";
import { createCamera, VISION_PERIOD } from "../simulation/cameras.js";
import { mujocoPercept } from "../simulation/percept-text.js";
import { microphoneText, type Sound } from "./hearing.js";
import { degreesFrom, FIRST_ANGLE, FIRST_SPEED, pointOn, poseOf, posesOf, T1, vectorAt } from "./t1.js";
import { MICROPHONE, SPEAKER } from "./t1-figures.js";
import { isSame, type Moment, type PlayerName, type Speech } from "./world.js";

/** More than there are sides and numbers. */
const STREAMS_PER_CYCLE = 256;

/** Whether a cycle has an image for the players, and a frame for the monitors. */
export const hasImage = ({ age }: Moment): boolean => age % VISION_PERIOD === 0;

/** One cycle's percepts and truth. Each is worked out when it is asked for, and is the same whenever that is. */
export class Observation {
  #bodies: BodyPoses<"global">[] | undefined;
  #speeches: { speech: Speech; speaker: number; mouth: Vector3D<"global"> }[] | undefined;
  #truth: ArenaTruth | undefined;

  /** @param earlier With noisy vision, the cycle that its images show. */
  constructor(
    private readonly moment: Moment,
    private readonly field: Field,
    private readonly earlier?: Observation,
  ) {}

  get truth(): ArenaTruth {
    const { cycle, game, ball, robots } = this.moment;
    return (this.#truth ??= {
      time: Math.round(cycle * CYCLE_SECONDS * 100) / 100,
      playMode: game.playMode,
      score: game.score,
      ball: { position: vectorAt(ball.qpos), velocity: vectorAt(ball.qvel) },
      players: robots.map(({ identity }, k) => truePlayer(identity, this.#body(k))),
    });
  }

  /** Empty for a player that joined after this cycle. */
  percept(player: PlayerName): string {
    const { moment } = this;
    const { clock, game, robots, seed, age } = moment;
    const index = robots.findIndex(({ identity }) => isSame(identity, player));
    if (index < 0) return "";
    const { qpos, qvel, acceleration } = robots[index]!.sensed;
    const torso = poseOf(qpos);
    const random = new SeededRandom(seed, age * STREAMS_PER_CYCLE + 2 * player.unum + Number(player.side === "right"));
    const sounds = this.#sounds(index);
    return mujocoPercept({
      time: Math.trunc(clock * 100) / 100,
      game,
      teamNames: game.teamNames,
      torso,
      model: T1,
      joints: byJoint(T1, degreesFrom(qpos, FIRST_ANGLE)),
      jointSpeeds: byJoint(T1, degreesFrom(qvel, FIRST_SPEED)),
      readings: {
        gyroscope: vectorAt(qvel, 3).times(DEGREES_PER_RADIAN),
        accelerometer: torso.directionToLocal(Vector3D.from(acceleration)),
      },
      microphone: sounds.length > 0 ? microphoneText(sounds, random) : "",
      see: hasImage(moment) ? this.#see(player, random) : "",
    });
  }

  #body(index: number): BodyPoses<"global"> {
    return ((this.#bodies ??= [])[index] ??= posesOf(this.moment.robots[index]!.sensed.qpos));
  }

  #sounds(listener: number): Sound[] {
    this.#speeches ??= this.moment.robots.flatMap(({ speech }, speaker) =>
      speech ? { speech, speaker, mouth: pointOn(this.#body(speaker), "head", SPEAKER) } : [],
    );
    if (this.#speeches.length === 0) return [];
    const body = this.#body(listener);
    const ear = new Pose<"global", "camera">(pointOn(body, "head", MICROPHONE), body.head.orientation);
    return this.#speeches.map(({ speech, speaker, mouth }) => ({
      speech,
      from: ear.toLocal(mouth),
      isOwn: speaker === listener,
    }));
  }

  #see(player: PlayerName, random: SeededRandom): string {
    const isPlayer = (other: PlayerName): boolean => isSame(other, player);
    // A robot that has only just joined is in no earlier cycle.
    const { ball, players } = (this.earlier?.truth.players.some(isPlayer) ? this.earlier : this).truth;
    const self = players.find(isPlayer)!;
    const surroundings = { head: self.head, ball: ball.position, players, self };
    const camera = createCamera(T1, this.field, this.earlier && random);
    return camera.report(camera.look(surroundings), surroundings);
  }
}
