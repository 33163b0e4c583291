// Two teams for a goal that depends on no skill: the trainer does the shooting.
import { HOSTILE } from "../inspector/recordings.js";

export const GOAL_TEAMS = {
  "keeper.mjs": `export default {
    player(agent) {
      const goalLine = -agent.field.dimensions.length / 2;
      agent.beam(goalLine + 1, 3 * agent.unum - 3, 0);
      return ({ world: { ball, game } }) => {
        const isShot = ball && ball.velocity.x < -2;
        agent.debug("role", agent.unum === 1 ? "keeper" : ${JSON.stringify(HOSTILE)});
        agent.debug("intent", isShot ? "save" : "guard");
        agent.debug("ball speed", ball?.velocity.r);
        agent.draw.point([goalLine + 2, -2], { color: "#00ff00" });
        // Number 2 looks away, and falls.
        if (agent.unum === 1) return;
        agent.setJointTarget("hj1", 89);
        if (game.time > 0.1) for (const knee of ["llj4", "rlj4"]) agent.setJointTarget(knee, 120);
      };
    },
  };`,
  "shooter.mjs": `export default {
    options: () => ({ monitor: true }),
    player(agent) {
      const { trainer } = agent.monitor;
      const x = 7 - agent.field.dimensions.length / 2;
      const moves = [
        [0.1, () => trainer.dropBall()],
        [0.2, () => trainer.movePlayer({ side: "right", unum: 1 }, [x + 1, -1, 0.68], 180)],
        [0.3, () => trainer.moveBall([x, -1, 0.11])],
        [1.5, () => trainer.moveBall([x, -1, 0.11], [-9, -Math.random() / 4, 0])],
      ];
      return ({ world }) => {
        agent.debug("intent", "shoot");
        if (world.game.time >= moves[0]?.[0]) moves.shift()[1]();
      };
    },
  };`,
};

/** The arguments of the game, in a folder with those files. */
export const goalGame = (folder: string) => [
  ...["match", `${folder}/keeper.mjs`, `${folder}/shooter.mjs`],
  ...["--size", "2", "--opponents", "1", "--seconds", "3", "--halves", "1"],
];
