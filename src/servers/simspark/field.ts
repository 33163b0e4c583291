import {
  boxesAtGoals,
  dimensionsSchema,
  type FieldLayout,
  halfwayAndBorders,
  point,
  ring,
} from "../../core/soccer/field-layout.js";

/**
 * SimSpark's landmarks, in the server's order: goal post tops and corner flags. `L` and `R` are the global sides for
 * both teams; 1 is at +y and 2 at -y.
 *
 * @category Field and robots
 */
export const FIXED_OBJECTS = ["G1L", "G2L", "G2R", "G1R", "F1L", "F2L", "F1R", "F2R"] as const;

const RING_SIDES = 10;

/** SimSpark's pitch. Its 21 lines are in the order and direction in which the server sends them. */
export const SIMSPARK_LAYOUT: FieldLayout<(typeof FIXED_OBJECTS)[number]> = {
  schema: dimensionsSchema({
    length: 30,
    width: 20,
    goalWidth: 2.1,
    goalDepth: 0.6,
    goalHeight: 0.8,
    penaltyAreaLength: 1.8,
    penaltyAreaWidth: 6,
    ringRadius: 2,
  }),
  landmarkNames: new Set(FIXED_OBJECTS),
  landmarkKinds: new Set(),
  areLinesSeen: true,
  landmarksOf(size) {
    const [x, y, post] = [size.length / 2, size.width / 2, size.goalWidth / 2];
    return {
      G1L: point(-x, post, size.goalHeight),
      G2L: point(-x, -post, size.goalHeight),
      G2R: point(x, -post, size.goalHeight),
      G1R: point(x, post, size.goalHeight),
      F1L: point(-x, y),
      F2L: point(-x, -y),
      F1R: point(x, y),
      F2R: point(x, -y),
    };
  },
  markingsOf: (size) => [
    ...halfwayAndBorders(size),
    ...boxesAtGoals(size, size.penaltyAreaLength, size.penaltyAreaWidth),
    ...ring(size, RING_SIDES),
  ],
};
