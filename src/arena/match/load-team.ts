import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { importUserModule } from "../../core/user-module.js";
import type { Team } from "./team.js";

/** Imports a `Team` module, in JavaScript or TypeScript. Each call gives a copy with module-level state of its own. */
export async function loadTeam(path: string): Promise<Team> {
  const { default: team } = (await importUserModule(path)) as { default?: Team };
  if (typeof team?.player === "function" && ["function", "undefined"].includes(typeof team.options)) return team;
  const message = "This module is no Team. Its default export must be { player(agent), options?(unum, server) }.";
  throw new PitchsightError("INVALID_OPTIONS", message);
}
