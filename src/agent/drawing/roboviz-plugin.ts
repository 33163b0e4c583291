import type { Plugin } from "../connect/agent.js";
import { RoboVizClient, type RoboVizOptions } from "./roboviz-client.js";

/**
 * A plugin that shows each cycle's `agent.draw` shapes in RoboViz, in the set `draw`.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue", plugins: [drawInRoboViz()] });
 * await agent.run(({ world }) => {
 *   if (world.ball) agent.draw.circle(world.ball.predict(1), 0.2, { color: "#ff8800" });
 * });
 * ```
 * @category Drawing
 */
export function drawInRoboViz(options?: RoboVizOptions): Plugin {
  return (agent) => {
    const client = new RoboVizClient(agent, options);
    let isShowing = false;
    return {
      name: "roboviz",
      wantsDebug: true,
      onAnswer({ debug: { shapes } }) {
        if (isShowing || shapes.length > 0) client.draw("draw", (set) => (set.shapes = [...shapes]));
        isShowing = shapes.length > 0;
      },
      close: () => client.close(),
    };
  };
}
