import { checkForeignTeams } from "../match/foreign-checks.js";

checkForeignTeams({ server: "mujoco", engine: "installed" });
