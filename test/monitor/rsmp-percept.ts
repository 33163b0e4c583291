// Reads the MuJoCo server's percepts as text, as a reference that shares no code with the SDK's parser.
import { Pose, type Quaternion, type Triple, Vector3D } from "pitchsight";

const numbersAfter = (text: string, start: string) => text.split(start)[1]?.split(")")[0]!.split(" ").map(Number);

export function readPercept(text: string) {
  const [position, orientation] = [numbersAfter(text, "(p "), numbersAfter(text, "(q ")];
  return {
    now: numbersAfter(text, "(now ")![0]!,
    torso: Pose.from({ position: position as unknown as Triple, orientation: orientation as unknown as Quaternion }),
    joints: Object.fromEntries([...text.matchAll(/\(n q_(\w+)\)\(ax (\S+?)\)/g)].map(([, name, ax]) => [name!, +ax!])),
    /** Where the camera sees the ball or a landmark, or a part of a player of `team`. */
    seen(name: string, team?: string) {
      const polar = numbersAfter(team ? (text.split(`(team ${team})`)[1] ?? "") : text, `(${name} (pol `);
      if (!polar) return undefined;
      const [r, h, v] = [polar[0]!, (polar[1]! * Math.PI) / 180, (polar[2]! * Math.PI) / 180];
      return Vector3D.cartesian(r * Math.cos(v) * Math.cos(h), r * Math.cos(v) * Math.sin(h), r * Math.sin(v));
    },
  };
}
