// A goalkeeper that shows in the inspector what it thinks: its state, and where the ball will cross its goal line.
// The trainer shoots at it every 5 s. goalkeeper.test.ts turns such a run into a regression test.
// Start rcssserver3d or `pitchsight serve`, then run: npx tsx examples/goalkeeper.ts
import { realpathSync } from "node:fs";
import { Agent, type CycleHandler } from "pitchsight";

/** `reach` is how far to each side it can block without a dive, in metres. */
export function goalkeeper(agent: Agent, { reach = 0.3 } = {}): CycleHandler {
  const { length, goalWidth } = agent.field.dimensions;
  const goalLine = -length / 2; // In the team frame the own goal is at -x, on either side.
  agent.beam(goalLine + 0.5, 0);

  return ({ world: { self, ball } }) => {
    // The line is longer than the goal, so that shots that go wide show too.
    const shot = ball?.crossing([goalLine, -5], [goalLine, 5]);
    let state = ball && self ? "watch" : "search";
    if (self && shot && Math.abs(shot.position.y) < goalWidth / 2 + 2 * shot.positionSigma) {
      const toTheLeft = shot.position.y - self.torso.position.y;
      state = Math.abs(toTheLeft) < reach ? "block" : toTheLeft > 0 ? "save left" : "save right";
    }

    if (ball) agent.lookAt(ball.position);
    else agent.lookAround();
    // It only puts out an arm. Diving is left to you.
    agent.setJointTargets({ laj2: state === "save left" ? 90 : 0, raj2: state === "save right" ? -90 : 0 });

    agent.debug("state", state); // A text becomes a band on the timeline,
    agent.debug("ball speed", ball?.velocity.r); // and a number a curve.
    agent.debug("crossing y", shot?.position.y);
    agent.debug("shot", () => shot && { in: shot.seconds, height: shot.position.z });
    if (ball && shot) {
      const color = state === "watch" ? "#9aa7b4" : "#ff5c5c";
      agent.draw
        .line(ball.position, shot.position, { color })
        .point(shot.position, { color, thickness: 8 })
        .circle(shot.position, 2 * shot.positionSigma, { color, thickness: 1 })
        .text([goalLine + 2, shot.position.y + 1], `in ${shot.seconds.toFixed(1)} s`, { color });
    }
  };
}

/** Has the trainer roll the ball from 4 m at the goal, `y` metres to the goalkeeper's left. */
export function shoot({ monitor, field, side }: Agent, y: number): void {
  const sign = side === "left" ? 1 : -1; // The trainer works in the global frame.
  monitor?.trainer.setPlayMode("PlayOn");
  monitor?.trainer.moveBall([sign * (4 - field.dimensions.length / 2), 0, 0.042], [sign * -6, sign * 1.5 * y, 0]);
}

// The rest runs only when this file is the program, and not when a test imports it.
if (import.meta.filename === realpathSync(process.argv[1]!)) {
  const agent = await Agent.connect({
    teamName: "Blue",
    unum: 1,
    port: Number(process.env.AGENT_PORT ?? 3100),
    monitor: { port: Number(process.env.MONITOR_PORT ?? 3200) },
    inspect: true,
  });
  console.log(`Watch it at ${agent.inspectorUrl}`);
  const keepGoal = goalkeeper(agent);
  let cycles = 0;
  await agent.run((cycle) => {
    if (++cycles % 250 === 50) shoot(agent, 2 * Math.sin(cycles)); // Every 5 s, at another place.
    return keepGoal(cycle);
  });
}
