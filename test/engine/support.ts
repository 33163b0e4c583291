import { Field, robotModel } from "pitchsight";
import { onTestFinished } from "vitest";
import { MujocoEngine } from "../../src/servers/mujoco/engine/engine.js";
import type { EngineSettings } from "../../src/simulation/simulator.js";

export async function startEngine(options?: Partial<EngineSettings>): Promise<MujocoEngine> {
  const engine = await MujocoEngine.create({
    seed: 0,
    field: Field.from(undefined, "mujoco"),
    halfSeconds: 300,
    ...options,
  });
  onTestFinished(() => engine.dispose());
  return engine;
}

export const join = (engine: MujocoEngine, team: string, unum: number) =>
  engine.join({ robotType: "T1", teamName: team, unum });

export function run(engine: MujocoEngine, cycles: number): void {
  for (let cycle = 0; cycle < cycles; cycle++) engine.step();
}

/** Every motor's command to hold these degrees, or 0. */
export const holding = (joints: Record<string, number> = {}): string =>
  robotModel("T1")
    .links.map(({ joint, effector }) => `(${effector} ${joints[joint] ?? 0} 0 150 1 0)`)
    .join("");
