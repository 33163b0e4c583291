import type { Agent, Vector3D } from "../../src/index.js";

type Pair = readonly [watcher: Agent & Required<Pick<Agent, "monitor">>, listener: Agent];

/**
 * On a real server in sync mode, one left player watches a rolling ball while the other faces away. Gives the
 * listener's errors in metres, from 0.4 s after the shot on, and how often it saw the ball itself.
 */
export async function followBall([watcher, listener]: Pair) {
  const { trainer } = watcher.monitor;
  const step = () => Promise.all([watcher.step(), listener.step()]);
  await step();
  watcher.beam(-5, 0, 0);
  listener.beam(-8, 1, 180);
  for (let k = 0; k < 80; k++) await step();
  trainer.dropBall();
  for (let k = 0; k < 10; k++) await step();
  trainer.moveBall([0, -1], [2, 1.5, 0]);
  // The monitor's frames come at their own pace, so they are matched by game time.
  const cycleOf = (time: number | undefined) => Math.floor(time! * 50 + 0.75);
  const truths = new Map<number, Vector3D>();
  watcher.monitor.addObserver((state) => truths.set(cycleOf(state.gameState.time), state.getScene().ballLocation!));
  const beliefs = new Map<number, Vector3D>();
  let ownSightings = 0;
  for (let k = 0; k < 170; k++) {
    const [, { data, world }] = await step();
    if (data.ball) ownSightings++;
    if (k >= 20) beliefs.set(cycleOf(world.game.time), world.ball!.position);
  }
  const errors = [...beliefs].flatMap(([cycle, { x, y }]) => {
    const truth = truths.get(cycle);
    return truth ? Math.hypot(x - truth.x, y - truth.y) : [];
  });
  return { errors, ownSightings, endX: listener.world.ball!.position.x };
}
