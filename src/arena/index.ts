// The declarations use Buffer, and TypeScript 6 loads Node's types only when asked.
/// <reference types="node" preserve="true" />

/**
 * Run agents on a server of their own, in lockstep and with the truth: for tests, training and matches. Values are in
 * metres, seconds and degrees, in the global frame.
 *
 * @module pitchsight/arena
 */
export type { ArenaFoul, ArenaTruth } from "../simulation/truth.js";
export { Arena, type ArenaSnapshot, type JoinOptions } from "./arena.js";
export type { ArenaOptions, ArenaPlayer, ArenaScene } from "./options.js";
export type { MatchFrame } from "./match/frame.js";
export { type MatchEvent, type MatchLog, openMatchLog } from "./match/log.js";
export type { Team } from "./match/team.js";
