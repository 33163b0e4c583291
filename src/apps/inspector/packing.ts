// A long history keeps each frame's numbers in one Float32Array, which is a fraction of the size of the objects and gives
// the garbage collector nothing to trace. Each reader below mirrors the writer above it. NaN stands for unknown.
import type { Matrix3 } from "../../core/geometry/matrix.js";
import { Pose } from "../../core/geometry/pose.js";
import type { Triple, Vector3D } from "../../core/geometry/vector.js";
import { type Side, toTeamFrame } from "../../core/soccer/side.js";
import type { WorldModel } from "../../world/world-model.js";
import { type Estimates, type Origin, PATH_SECONDS, type Place, type TruthView } from "./protocol.js";

const PATH = [...PATH_SECONDS, Infinity];

/** The sources are those of the ball, if there is one, and then of the players. */
export interface PackedEstimates {
  readonly numbers: Float32Array;
  readonly sources: readonly string[];
}

class Reader {
  #at = 0;
  constructor(private readonly numbers: Float32Array) {}

  one = (): number => this.numbers[this.#at++]!;
  place = (): Place => [this.one(), this.one()];
  triple = (): Triple => [this.one(), this.one(), this.one()];
  flag = (): boolean => this.one() === 1;

  optional(): number | undefined {
    const value = this.one();
    return Number.isNaN(value) ? undefined : value;
  }

  rest<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    while (this.#at < this.numbers.length) items.push(read());
    return items;
  }
}

function pushPoint(numbers: number[], { x, y, z }: Vector3D, [[xx, xy], [, yy]]: Matrix3): void {
  numbers.push(x, y, z, xx, xy, yy);
}

/** The world's present estimates. */
export function packEstimates({ self, ball, players }: WorldModel): PackedEstimates {
  const numbers = [self ? 1 : 0, ball ? 1 : 0];
  const sources: string[] = [];
  const pushOrigin = ({ source, age, sightingAge = NaN }: Origin): void => {
    sources.push(source);
    numbers.push(age, sightingAge);
  };
  if (self) {
    pushPoint(numbers, self.head.position, self.covariance);
    numbers.push(
      self.age,
      ...self.camera.position.toArray(),
      ...self.camera.orientation,
      self.head.heading,
      self.torso.heading,
    );
    numbers.push(Math.sqrt(self.orientationCovariance[2][2]));
  }
  if (ball) {
    pushPoint(numbers, ball.position, ball.covariance);
    pushOrigin(ball);
    numbers.push(ball.velocity.r);
    for (const seconds of PATH) {
      const { x, y } = ball.predict(seconds);
      numbers.push(x, y);
    }
  }
  for (const player of players) {
    const { teammate, unum, position, positionSigma, heading = NaN, fallen } = player;
    numbers.push(teammate ? 1 : 0, unum, position.x, position.y, positionSigma, heading, fallen ? 1 : 0);
    pushOrigin(player);
  }
  return { numbers: new Float32Array(numbers), sources };
}

export function unpackEstimates({ numbers, sources }: PackedEstimates): Estimates {
  const read = new Reader(numbers);
  const [hasSelf, hasBall] = [read.flag(), read.flag()];
  const point = (): { position: Triple; spread: Triple } => ({ position: read.triple(), spread: read.triple() });
  let origins = 0;
  const origin = (): Origin => ({ source: sources[origins++]!, age: read.one(), sightingAge: read.optional() });
  return {
    self: hasSelf
      ? {
          ...point(),
          age: read.one(),
          camera: { position: read.triple(), orientation: [read.one(), ...read.triple()] },
          heading: read.one(),
          torsoHeading: read.one(),
          headingSigma: read.one(),
        }
      : undefined,
    ball: hasBall ? { ...point(), ...origin(), speed: read.one(), path: PATH.map(read.place) } : undefined,
    players: read.rest(() => ({
      teammate: read.flag(),
      unum: read.one(),
      place: read.place(),
      sigma: read.one(),
      heading: read.optional(),
      fallen: read.flag(),
      ...origin(),
    })),
  };
}

/** One cycle's truth, from the global frame into the team frame. A head may lack its orientation. */
export function packTruth(
  side: Side,
  head: Pose<"global"> | Vector3D<"global">,
  ball: Vector3D<"global">,
  others: readonly Vector3D<"global">[],
): Float32Array {
  const [position, heading] = head instanceof Pose ? [head.position, toTeamFrame(head, side).heading] : [head, NaN];
  const numbers = [...toTeamFrame(position, side).toArray(), heading, ...toTeamFrame(ball, side).toArray()];
  for (const other of others) {
    const { x, y } = toTeamFrame(other, side);
    numbers.push(x, y);
  }
  return new Float32Array(numbers);
}

export function unpackTruth(numbers: Float32Array): TruthView {
  const read = new Reader(numbers);
  return { head: read.triple(), heading: read.optional(), ball: read.triple(), others: read.rest(read.place) };
}
