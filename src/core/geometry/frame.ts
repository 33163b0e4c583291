/**
 * The frame that a value is expressed in. It exists in types only, so mixing two is a compile error at no cost.
 *
 * | Frame | Origin | Axes |
 * | --- | --- | --- |
 * | `camera` | The camera: at the centre of a Nao's head, 4 cm ahead of it on a T1 and 6 cm on a K1 | x forward, y left, z up |
 * | `torso` | Centre of the torso | x forward, y left, z up |
 * | `part` | Centre of another body part | x forward, y left, z up |
 * | `team` | Centre spot | x to the opponent's goal, z up |
 * | `global` | Centre spot | x to the right team's goal, z up |
 *
 * A value that you build without naming a frame fits any frame.
 *
 * @category Geometry
 */
export type Frame = "camera" | "torso" | "part" | "team" | "global";
