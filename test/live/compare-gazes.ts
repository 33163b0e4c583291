// Compares lookAround() with following the ball and with a steady sweep, on a real server. After `npm run build`:
//   npx tsx test/live/compare-gazes.ts Nao|T1|K1 [seed] [scenes] [players]
// It exits with 1 unless lookAround() knows the most players, and loses at most one point on the ball.
import { startMujocoServer } from "pitchsight/testing";
import { compareGazes, POLICIES } from "./gaze-match.js";
import { startRealServer } from "./real-server.js";

const [robot = "Nao", seed = "1", scenes = "4", players = "6"] = process.argv.slice(2);
if (+scenes > 10) throw new Error("At most 10 scenes fit in a half, and the game's clock stops after it.");

async function start() {
  if (robot === "T1" || robot === "K1") {
    const server = await startMujocoServer({ mode: "sync" });
    return { server, agent: { server: "mujoco", robotType: robot } as const, scale: { area: 8, reach: 0.7, kick: 4 } };
  }
  // The players walk blindly into each other, and would be sent off for it.
  const soccer = { UseCharging: false, MaxTouchGroupSize: 11 };
  const { agentPort, monitorPort, stop } = await startRealServer({ sync: true, uncapped: true, soccer });
  return { server: { port: agentPort, monitorPort, close: stop }, scale: { area: 6, reach: 0.4, kick: 5 } };
}

const setup = await start();
try {
  const match = { ...setup, seed: +seed, scenes: +scenes, players: +players };
  for await (const { scene, kicks, inScene, soFar } of compareGazes(POLICIES, match)) {
    const ball = (inScene.lookAround.ballWithin10cm - inScene.follow.ballWithin10cm).toFixed(1);
    const known = (inScene.lookAround.playersWithin25cm - inScene.sweep.playersWithin25cm).toFixed(1);
    console.log(
      `Scene ${scene + 1}: ${ball} points on the ball against following, ${known} on players against the sweep`,
    );
    console.log(`${robot}, seed ${seed}, ${players} players, after ${kicks} kicks:`);
    console.table(soFar);
    const { lookAround, follow, sweep } = soFar;
    const knowsMost = lookAround.playersWithin25cm > Math.max(follow.playersWithin25cm, sweep.playersWithin25cm);
    process.exitCode = knowsMost && lookAround.ballWithin10cm >= follow.ballWithin10cm - 1 ? 0 : 1;
  }
} finally {
  await setup.server.close();
}
