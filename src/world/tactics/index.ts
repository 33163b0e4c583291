/**
 * What every team asks of the world model: who reaches the ball when, where a goal is open, how safe a pass is, and who
 * takes which role. All are pure functions. Values are in metres, seconds and degrees, in the team frame.
 *
 * @module pitchsight/tactics
 */
export { type Arrival, timesToBall, timeToReach } from "./arrivals.js";
export { goalOpenings, type Opening, type OpeningOptions } from "./goal-openings.js";
export { type Lane, type LaneOptions, passLane } from "./pass-lane.js";
export { knownPlayers, type Pace, type PitchPlayer, type TacticsOptions } from "./players.js";
export { assignRoles, type Role, type RoleCandidate } from "./roles.js";
