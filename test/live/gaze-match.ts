// A small match in which the players take turns at each way of moving the head, scored against the monitor.
import { Agent, type AgentOptions, type Side, type Vector3D } from "pitchsight";
import { Motion } from "pitchsight/motion";

/** Makes one agent's way of moving the head, which is then called in every cycle. */
export type GazePolicy = (agent: Agent) => () => void;

/** From stop to stop at full speed. */
const sweep: GazePolicy = (agent) => {
  const reach = agent.robot.joints.get("hj1")!.maxAngle;
  let side = 1;
  return () => {
    if (side * agent.world.body.jointAngles.hj1! > reach - 5) side = -side;
    agent.setJointTargets({ hj1: side * reach, hj2: 25 * agent.robot.joints.get("hj2")!.axis[1] });
  };
};

export const POLICIES = {
  lookAround: (agent) => () => agent.lookAround(),
  follow(agent) {
    const search = sweep(agent);
    return () => {
      const { ball } = agent.world;
      if (!ball || ball.age > 1 || !agent.lookAt(ball.position)) search();
    };
  },
  sweep,
} satisfies Record<string, GazePolicy>;

export interface MatchSetup {
  server: { port: number; monitorPort: number };
  agent?: Partial<AgentOptions>;
  seed: number;
  /** A multiple of the number of policies, so that each gets the same time. */
  players: number;
  turns: number;
  /** Half the length of the area that is played in, how near a player kicks, and the fastest kick. Metres and m/s. */
  scale: { area: number; reach: number; kick: number };
}

const TURN = { cycles: 400, unscored: 50 };
const CYCLES_BETWEEN_KICKS = 60;

const apart = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The nearest player of each team walks at the ball, and the trainer kicks it for whoever arrives. The others walk to
 * random places. All steer by the truth, so the gaze does not change the game. Gives each policy's scores in percent.
 */
export async function compareGazes<Name extends string>(policies: Record<Name, GazePolicy>, setup: MatchSetup) {
  const { server, scale } = setup;
  let state = setup.seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const anywhere = () => ({ x: (2 * random() - 1) * scale.area, y: (2 * random() - 1) * 0.7 * scale.area });
  const names = Object.keys(policies) as Name[];
  const agents: Agent[] = [];
  for (let k = 0; k < setup.players; k++) {
    const monitor = k === 0 ? { port: server.monitorPort } : undefined;
    const who = { teamName: k % 2 === 0 ? "Blue" : "Red", unum: 2 + (k >> 1) };
    agents.push(await Agent.connect({ ...setup.agent, ...who, port: server.port, monitor }));
  }
  const monitor = agents[0]!.monitor!;
  const { trainer } = monitor;
  const players = agents.map((agent) => ({
    agent,
    motion: new Motion(agent),
    gazes: names.map((name) => policies[name](agent)),
    goal: anywhere(),
    fallenCycles: 0,
  }));
  const flipOf = (side: Side) => (side === "left" ? 1 : -1);
  const inFrameOf = (side: Side, { x, y }: { x: number; y: number }) => ({ x: flipOf(side) * x, y: flipOf(side) * y });

  // A frame and the percepts with the same game time show the same instant, but either can come first.
  const key = (time: number | undefined) => Math.round((time ?? 0) * 100);
  const truths = new Map<number, { ball: Vector3D; heads: (Vector3D | undefined)[] }>();
  const beliefs: { time: number; name: Name; who: number; world: Pick<Agent["world"], "ball" | "players"> }[] = [];
  monitor.addObserver((frame) => {
    const scene = frame.getScene();
    const heads = agents.map(({ side, unum }) => scene.getPlayer(side, unum)?.head?.position);
    truths.set(key(frame.gameState.time), { ball: scene.ballLocation!, heads });
  });

  let [kicks, lastKick] = [0, 0];
  try {
    await Promise.all(agents.map((agent) => agent.step()));
    trainer.dropBall();
    for (let cycle = -100; cycle < setup.turns * TURN.cycles; cycle++) {
      const scene = monitor.getSimulationState().getScene();
      const ball = scene.ballLocation!;
      const places = agents.map(({ side, unum }) => scene.getPlayer(side, unum)?.torso?.position ?? anywhere());
      const distances = places.map((place) => apart(place, ball));
      const turn = Math.floor(Math.max(cycle, 0) / TURN.cycles);
      players.forEach((player, who) => {
        const { agent, motion } = player;
        const { world, side } = agent;
        player.fallenCycles = world.body.posture === "upright" ? 0 : player.fallenCycles + 1;
        const place = cycle === -80 ? anywhere() : player.fallenCycles % 50 === 49 ? places[who]! : undefined;
        if (place) trainer.movePlayer(agent, [place.x, place.y], 360 * random());
        if (apart(places[who]!, player.goal) < scale.reach) player.goal = anywhere();
        const isChaser = distances.every((distance, other) => other % 2 !== who % 2 || distance >= distances[who]!);
        const { x, y } = inFrameOf(side, isChaser ? ball : player.goal);
        if (cycle < -50) motion.stand();
        else motion.walkTo([x, y]);
        const policy = (who + turn) % names.length;
        player.gazes[policy]!();
        if (cycle >= 0 && cycle % TURN.cycles >= TURN.unscored) {
          const { ball, players } = world;
          beliefs.push({ time: key(world.game.time), name: names[policy]!, who, world: { ball, players } });
        }
      });
      if (Math.min(...distances) < scale.reach && cycle > lastKick + CYCLES_BETWEEN_KICKS) {
        const aim = anywhere();
        const speed = ((0.4 + 0.6 * random()) * scale.kick) / apart(aim, ball);
        trainer.moveBall(ball, [speed * (aim.x - ball.x), speed * (aim.y - ball.y), 0]);
        [kicks, lastKick] = [kicks + 1, cycle];
      }
      await Promise.all(agents.map((agent) => agent.step()));
    }
  } finally {
    await Promise.all(agents.map((agent) => agent.close()));
  }

  const percent = (hits: boolean[]) => Math.round((1000 * hits.filter(Boolean).length) / hits.length) / 10;
  const scoresOf = (name: Name) => {
    const [ballHits, playerHits]: [boolean[], boolean[]] = [[], []];
    for (const { time, who, world } of beliefs.filter((belief) => belief.name === name && truths.has(belief.time))) {
      const { ball, heads } = truths.get(time)!;
      const isWithin = (metres: number, believed: { position: Vector3D } | undefined, truth: Vector3D) =>
        believed !== undefined && apart(believed.position, inFrameOf(agents[who]!.side, truth)) <= metres;
      ballHits.push(isWithin(0.1, world.ball, ball));
      heads.forEach((head, other) => {
        const isIt = ({ teammate, unum }: { teammate: boolean; unum: number }) =>
          unum === agents[other]!.unum && teammate === (other % 2 === who % 2);
        if (head && other !== who) playerHits.push(isWithin(0.25, world.players.find(isIt), head));
      });
    }
    return { ballWithin10cm: percent(ballHits), playersWithin25cm: percent(playerHits), frames: ballHits.length };
  };
  const scores = Object.fromEntries(names.map((name) => [name, scoresOf(name)]));
  return { kicks, scores: scores as Record<Name, ReturnType<typeof scoresOf>> };
}
