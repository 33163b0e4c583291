import { IDENTITY, normalize } from "../../../core/geometry/quaternion.js";
import type { SArray } from "../../../core/wire/s-array.js";
import { SeededRandom } from "../../../simulation/vision/seeded-random.js";
import { isUsable } from "./agent-commands.js";
import type { Referee } from "./referee.js";
import { facing, type Order, place, type World } from "./world.js";

type Numbers = [number, number, number, number, number, number, number];

function numbersOf(list: SArray | undefined, count: number): Numbers | undefined {
  const values = Array.from({ length: count }, (_, k) => list?.number(k + 1) ?? NaN);
  return values.every(isUsable) ? (values as Numbers) : undefined;
}

const firstThree = ([x, y, z]: Numbers): [number, number, number] => [x, y, z];

/** Reads one trainer command. An unknown or incomplete one gives nothing. */
export function readOrder(command: SArray): Order | undefined {
  const position = numbersOf(command.find("pos"), 3);
  switch (command.tag) {
    case "dropBall":
      return { kind: "dropBall" };
    case "kickOff": {
      const word = command.text(1);
      const side = /^[Ll](eft)?$/.test(word) ? "left" : /^[Rr](ight)?$/.test(word) ? "right" : undefined;
      return { kind: "kickOff", side };
    }
    case "ball": {
      const velocity = numbersOf(command.find("vel"), 3);
      return position && { kind: "ball", at: firstThree(position), velocity: velocity && firstThree(velocity) };
    }
    case "agent": {
      const [flat, free] = [numbersOf(command.find("move"), 4), numbersOf(command.find("move3d"), 7)];
      const at = free ?? flat ?? position;
      const orientation = free ? normalize([free[3], free[4], free[5], free[6]]) : flat ? facing(flat[3]) : IDENTITY;
      const [team, unum] = [command.find("team")?.text(1), command.find("unum")?.number(1)];
      if (!at || !team || unum === undefined || !orientation.every(isUsable)) return undefined;
      return { kind: "agent", team, unum, at: firstThree(at), orientation };
    }
    default:
      return undefined;
  }
}

export function obeyOrder(order: Order, world: World, referee: Referee): void {
  switch (order.kind) {
    case "dropBall":
      return referee.dropBall();
    case "kickOff": {
      const { seed, age } = world.latest;
      return referee.call("kickOff", order.side ?? new SeededRandom(seed, ~age).pick(["left", "right"] as const));
    }
    case "ball":
      return place(world.ball, order.at, IDENTITY, order.velocity);
    case "agent": {
      const side = order.team === "Left" ? "left" : order.team === "Right" ? "right" : undefined;
      const robot = world.robots.find(
        ({ identity }) =>
          identity.unum === order.unum && (side ? identity.side === side : identity.team === order.team),
      );
      if (robot) place(robot, order.at, order.orientation);
    }
  }
}
