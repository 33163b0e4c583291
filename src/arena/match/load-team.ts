import { importUserModule } from "../../core/user-module.js";
import { type Team, teamOf } from "./team.js";

/** Imports a `Team` module, in JavaScript or TypeScript. Each call gives a copy with module-level state of its own. */
export async function loadTeam(path: string): Promise<Team> {
  return teamOf(await importUserModule(path));
}
