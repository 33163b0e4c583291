import { expect, it } from "vitest";
import { playGame } from "../../src/arena/match/game.js";
import { checkForeignTeams } from "./foreign-checks.js";
import { folderWith, shortGame } from "./teams.js";

checkForeignTeams({ server: "mujoco", engine: "embedded" }, { server: "simspark", engine: "embedded" });

it("quotes a start.sh that fields nobody", async () => {
  const broken = folderWith({ "start.sh": "echo No module named numpy >&2" });
  await expect(playGame(shortGame([broken, broken], [1, 1], { server: "simspark" }))).rejects.toMatchObject({
    team: 0,
    message: expect.stringContaining("start.sh fielded no player. It last printed: No module named numpy"),
  });
});
