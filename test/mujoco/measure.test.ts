import { expect, it } from "vitest";
import { startCli } from "../support/run-script.js";

it("measures the T1's walk and kick within 5 % on both engines", async () => {
  const measure = async (engine: string) => {
    const flags = ["--robot", "T1", "--only", "walk", "kick", "--share", "0.1", "--seed", "1", "--servers", "1"];
    const { status, stdout, stderr } = await startCli("measure", ...flags, "--engine", engine).done;
    expect(status, stderr).toBe(0);
    const cells = stdout.trim().split("\n").at(-1).split("|").slice(2, -1);
    // The four speeds, and the kicks' median distance.
    return cells.map((cell) => Number(/median (\S+) m/.exec(cell)?.[1] ?? cell));
  };
  const [embedded, installed] = await Promise.all([measure("embedded"), measure("installed")]);
  expect(embedded).toHaveLength(5);
  embedded.forEach((figure, k) => {
    expect(Math.abs(figure / installed[k] - 1), `${embedded} beside ${installed}`).toBeLessThanOrEqual(0.05);
  });
});
