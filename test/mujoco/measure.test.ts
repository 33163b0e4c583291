import { expect, it } from "vitest";
import { startCli } from "../support/run-script.js";

/**
 * Of the four speeds, and the kicks' median distance and time. The installed server never repeats a run, and its
 * sideways speed and the medians of these 10 kicks scatter by more than 5 %.
 */
const TOLERANCES = [0.05, 0.05, 0.2, 0.05, 0.15, 0.35];

it("measures the same walk and kick of the T1 on both engines", { timeout: 900_000 }, async () => {
  const measure = async (engine: string) => {
    const flags = ["--robot", "T1", "--only", "walk", "kick", "--share", "0.5", "--seed", "1", "--servers", "1"];
    const { status, stdout, stderr } = await startCli("measure", ...flags, "--engine", engine).done;
    expect(status, stderr).toBe(0);
    const cells = stdout.trim().split("\n").at(-1).split("|").slice(2, -1);
    const [, seconds, metres] = /(\S+) s, (\S+) m/.exec(cells[5]);
    return [...cells.slice(0, 4), metres, seconds].map(Number);
  };
  const [embedded, installed] = await Promise.all([measure("embedded"), measure("installed")]);
  TOLERANCES.forEach((tolerance, k) => {
    expect(Math.abs(embedded[k] / installed[k] - 1), `${embedded} beside ${installed}`).toBeLessThanOrEqual(tolerance);
  });
});
