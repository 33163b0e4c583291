// Compares lookAround() with following the ball and with a steady sweep, on a real server. After `npm run build`:
//   npx tsx test/live/compare-gazes.ts Nao|T1|K1 [seed] [turns of 8 s] [players]
// It exits with 1 unless lookAround() knows the most players, and loses at most one point on the ball.
import { startMujocoServer } from "pitchsight/testing";
import { compareGazes, POLICIES } from "./gaze-match.js";
import { startRealServer } from "./real-server.js";

const [robot = "Nao", seed = "1", turns = "12", players = "6"] = process.argv.slice(2);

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
  const { kicks, scores } = await compareGazes(POLICIES, { ...setup, seed: +seed, turns: +turns, players: +players });
  console.log(`${robot}, seed ${seed}: ${players} players, ${turns} turns, ${kicks} kicks`);
  console.table(scores);
  const { lookAround, follow, sweep } = scores;
  const knowsMost = lookAround.playersWithin25cm > Math.max(follow.playersWithin25cm, sweep.playersWithin25cm);
  if (!knowsMost || lookAround.ballWithin10cm < follow.ballWithin10cm - 1) process.exitCode = 1;
} finally {
  await setup.server.close();
}
