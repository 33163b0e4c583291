import type { startMatch } from "./rule-checks.js";

/**
 * Moves the ball to each distance (metres) and bearing (degrees) from a robot that stands and looks around. Gives the
 * longest time in seconds from the trainer's command to a sighting there.
 */
export async function longestSearch(
  { agent, others, world, trainer, until, wait, put, roll }: Awaited<ReturnType<typeof startMatch>>,
  distances: number[],
  bearings: number[],
) {
  const lookUntil = (isDone: () => boolean) => until(() => (agent.lookAround(), isDone()));
  trainer.dropBall();
  await wait(4);
  put(agent, -5, 0);
  // Other players draw the head far from the ball.
  others.forEach((other, k) => put(other, -5 + 4 * Math.cos(1.7 + 1.5 * k), 4 * Math.sin(1.7 + 1.5 * k)));
  await wait(20);
  const seconds: number[] = [];
  for (const distance of distances) {
    for (const bearing of bearings) {
      // Each search begins at another point of the head's round.
      let pause = 20 + ((7 * seconds.length) % 30);
      await lookUntil(() => pause-- === 0);
      const { position, heading } = agent.truePose!.torso;
      const angle = ((heading + bearing) * Math.PI) / 180;
      const [x, y] = [position.x + distance * Math.cos(angle), position.y + distance * Math.sin(angle)];
      roll(x, y);
      const isFound = () => !!world.ball && Math.hypot(world.ball.position.x - x, world.ball.position.y - y) < 0.3;
      seconds.push(0.02 * (await lookUntil(isFound)));
    }
  }
  console.log(`${agent.robotType}: ${seconds.length} searches, the longest ${Math.max(...seconds).toFixed(2)} s`);
  return Math.max(...seconds);
}
