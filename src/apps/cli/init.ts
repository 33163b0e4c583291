import { Command } from "commander";
import { printable } from "../../core/errors/printable.js";
import { initProject } from "../competition/init.js";
import { interruption } from "./interrupt.js";

export const command = new Command("init")
  .description("make a project with a team, its tests, and the scripts to play and pack it")
  .argument("<folder>", "a new folder, whose name becomes the team's")
  .action(async (folder: string) => {
    await initProject(folder, interruption());
    console.log(printable(`Made ${folder}. Run "npm install" and "npm test" there. Its README.md has the rest.`));
  });
