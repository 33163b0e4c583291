import { describe } from "vitest";
import { playsInGoalAndFromTheSpot } from "../examples/team-scenes.js";

describe("the example team", () => playsInGoalAndFromTheSpot("simspark"));
