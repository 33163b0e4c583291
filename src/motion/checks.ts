import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import type { WalkToOptions, WalkVelocity } from "./walker.js";

// These run in every cycle, where a schema would cost as much as the gait.

function refuse(call: string, need: string, value: unknown): never {
  throw new PitchsightError("INVALID_COMMAND", `${call} needs ${need}, not ${printable(String(value)).slice(0, 40)}.`);
}

function isSpeedName(name: string): name is keyof WalkVelocity {
  return name === "forward" || name === "left" || name === "turn";
}

/** Whether a skill's goal is a walking velocity. */
export function isVelocity(goal: unknown): boolean {
  const names = typeof goal === "object" && goal !== null ? Object.keys(goal) : [];
  return names.length > 0 && names.every(isSpeedName);
}

/** Throws `INVALID_COMMAND` unless the velocity has only known names and finite numbers. */
export function checkVelocity(velocity: WalkVelocity): void {
  if (typeof velocity !== "object" || velocity === null) refuse("walk()", "{ forward, left, turn }", velocity);
  for (const name in velocity) {
    if (!isSpeedName(name)) refuse("walk()", "forward, left or turn", name);
    const speed = velocity[name];
    if (speed !== undefined && !Number.isFinite(speed)) refuse("walk()", `a finite number for ${name}`, speed);
  }
}

/** Throws `INVALID_COMMAND` unless every number is finite and the tolerances are positive. */
export function checkWalkTo(heading: number | undefined, options: WalkToOptions): void {
  if (heading !== undefined && !Number.isFinite(heading)) refuse("walkTo()", "a finite heading", heading);
  for (const tolerance of [options.tolerance ?? 1, options.headingTolerance ?? 1]) {
    if (!Number.isFinite(tolerance) || tolerance <= 0) refuse("walkTo()", "a finite tolerance above 0", tolerance);
  }
  for (const { x, y, radius } of options.avoid ?? []) {
    if (![x, y, radius].every(Number.isFinite)) {
      refuse("walkTo()", "a finite x, y and radius for each obstacle", `${x}, ${y} and ${radius}`);
    }
  }
}

/** Throws `INVALID_COMMAND` unless the options have only known names, a distance above 0 and a leeway up to 180°. */
export function checkKick(options: { readonly distance?: number; readonly leeway?: number }): void {
  if (typeof options !== "object" || options === null) refuse("kick()", "{ distance, leeway }", options);
  for (const name in options)
    if (name !== "distance" && name !== "leeway") refuse("kick()", "distance or leeway", name);
  const { distance = 1, leeway = 0 } = options;
  if (!Number.isFinite(distance) || distance <= 0) refuse("kick()", "a finite distance above 0", distance);
  if (!Number.isFinite(leeway) || leeway < 0 || leeway > 180) refuse("kick()", "a leeway from 0 to 180", leeway);
}
