import { Agent } from "pitchsight";
import { expect, it } from "vitest";
import { startCli } from "../support/run-script.js";

it("serves the embedded MuJoCo engine to agents and monitors, and says why it refuses a K1", async () => {
  const server = startCli("serve", "--server", "mujoco", "--port", "0", "--monitor-port", "0", "--sync");
  const [, port, monitorPort] = await server.printed(/sync mode: .*127\.0\.0\.1:(\d+),.*127\.0\.0\.1:(\d+)\./);
  const address = { server: "mujoco", teamName: "Blue", port: Number(port) } as const;
  await expect(Agent.connect({ ...address, unum: 1, robotType: "K1" })).rejects.toMatchObject({ code: "INIT_REFUSED" });

  const agent = await Agent.connect({ ...address, monitor: { port: Number(monitorPort) } });
  await agent.step();
  agent.beam(-8, 2, 0);
  const ys = [];
  for (let k = 0; k < 4; k++) ys.push((await agent.step()).world.self?.torso.position.y);
  // As on the server, the second percept shows it.
  expect(ys.map((y) => Math.abs(y - 2) < 0.1)).toEqual([false, true, true, true]);
  agent.monitor.trainer.kickOff("right");
  while ((await agent.step()).world.game.playMode !== "KickOff_Right");
  for (let k = 0; k < 2; k++) await agent.step();
  const state = await agent.monitor.waitFor(({ gameState }) => gameState.playMode === "KickOff_Right");
  expect(state.getScene().getPlayer("left", 1).torso.position.x).toBeCloseTo(-8, 0);
  await agent.close();

  server.child.kill();
  expect((await server.done).stderr).toMatch(/^pitchsight: Refused Blue 1: .* use engine "installed"\.\n$/);
});
