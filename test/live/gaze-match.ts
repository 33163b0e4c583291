// Scenes of a match, each played once for every way of moving the head, and scored against the monitor.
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
  players: number;
  scenes: number;
  /** Half the length of the area that is played in, how near a player kicks, and the fastest kick. Metres and m/s. */
  scale: { area: number; reach: number; kick: number };
}

/** Cycles into a scene at which all are placed, set off and are first scored, and at which it ends. */
const SCENE = { placed: 15, walking: 35, scored: 100, cycles: 500 };
const CYCLES_BETWEEN_KICKS = 60;

const apart = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);

/** A stream of random numbers and places. Each player and the ball has its own, so a replay draws the same ones. */
function chanceFor(area: number, ...seeds: number[]) {
  let state = seeds.reduce((hash, seed) => Math.imul(hash ^ (hash >>> 15) ^ seed, 0x9e3779b1), 1);
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return { random, anywhere: () => ({ x: (2 * random() - 1) * area, y: (2 * random() - 1) * 0.7 * area }) };
}

/**
 * The nearest player of each team walks at the ball, and the trainer kicks it for whoever arrives. The others walk to
 * random places. A scene is replayed from the same places, with the same goals and kicks, until every player has had
 * every policy in it. After each scene it yields each policy's scores in percent, in that scene and in all so far.
 */
export async function* compareGazes<Name extends string>(policies: Record<Name, GazePolicy>, setup: MatchSetup) {
  const { server, scale, seed } = setup;
  const names = Object.keys(policies) as Name[];
  const agents: Agent[] = [];
  for (let k = 0; k < setup.players; k++) {
    const monitor = k === 0 ? { port: server.monitorPort } : undefined;
    const who = { teamName: k % 2 === 0 ? "Blue" : "Red", unum: 1 + (((k >> 1) + 1) % 11) };
    // SimSpark lets a team have seven Naos of one type, and nine of two.
    const robotType = k < 14 ? 0 : k < 18 ? 1 : 2;
    agents.push(await Agent.connect({ robotType, ...setup.agent, ...who, port: server.port, monitor }));
  }
  const monitor = agents[0]!.monitor!;
  const { trainer } = monitor;
  const players = agents.map((agent) => ({ agent, motion: new Motion(agent) }));
  const flipOf = (side: Side) => (side === "left" ? 1 : -1);
  const inFrameOf = (side: Side, { x, y }: { x: number; y: number }) => ({ x: flipOf(side) * x, y: flipOf(side) * y });

  // A frame and the percepts with the same game time show the same instant, but either can come first.
  const key = (time: number | undefined) => Math.round((time ?? 0) * 100);
  const truths = new Map<number, { ball: Vector3D; heads: (Vector3D | undefined)[] }>();
  type Estimates = Pick<Agent["world"], "ball" | "players">;
  const beliefs: { time: number; scene: number; name: Name; who: number; world: Estimates }[] = [];
  monitor.addObserver((frame) => {
    const scene = frame.getScene();
    const heads = agents.map(({ side, unum }) => scene.getPlayer(side, unum)?.head?.position);
    truths.set(key(frame.gameState.time), { ball: scene.ballLocation!, heads });
  });

  let kicks = 0;
  async function play(scene: number, replay: number) {
    const cast = players.map((player, who) => {
      const chance = chanceFor(scale.area, seed, scene, who);
      const name = names[(who + replay) % names.length]!;
      const [start, heading, goal] = [chance.anywhere(), 360 * chance.random(), chance.anywhere()];
      return { ...player, chance, name, gaze: policies[name](player.agent), start, heading, goal, fallenCycles: 0 };
    });
    const kick = chanceFor(scale.area, seed, scene, -1);
    let lastKick = SCENE.scored - CYCLES_BETWEEN_KICKS;
    for (let cycle = 0; cycle < SCENE.cycles; cycle++) {
      const truth = monitor.getSimulationState().getScene();
      const ball = truth.ballLocation!;
      const places = cast.map(({ agent, start }) => truth.getPlayer(agent.side, agent.unum)?.torso?.position ?? start);
      const distances = places.map((place) => apart(place, ball));
      if (cycle === SCENE.placed) {
        // The ball starts a few steps from a player, so that every scene has kicks.
        const { x, y } = cast[scene % cast.length]!.start;
        trainer.moveBall([x - Math.sign(x) * 2 * scale.reach, y - Math.sign(y) * 2 * scale.reach], [0, 0, 0]);
        for (const { agent, start, heading } of cast) trainer.movePlayer(agent, [start.x, start.y], heading);
      }
      cast.forEach((player, who) => {
        const { agent, motion, name } = player;
        const { world, side } = agent;
        const place = places[who]!;
        // Nothing is known from the replay before.
        if (cycle === SCENE.walking) world.reset();
        player.fallenCycles = world.body.posture === "upright" ? 0 : player.fallenCycles + 1;
        if (player.fallenCycles % 50 === 49) trainer.movePlayer(agent, [place.x, place.y], player.heading);
        if (apart(place, player.goal) < scale.reach) player.goal = player.chance.anywhere();
        const isChaser = distances.every((distance, other) => other % 2 !== who % 2 || distance >= distances[who]!);
        const { x, y } = inFrameOf(side, isChaser ? ball : player.goal);
        if (cycle < SCENE.walking) motion.stand();
        else motion.walkTo([x, y]);
        player.gaze();
        if (cycle >= SCENE.scored) {
          const { ball, players } = world;
          beliefs.push({ time: key(world.game.time), scene, name, who, world: { ball, players } });
        }
      });
      if (Math.min(...distances) < scale.reach && cycle > lastKick + CYCLES_BETWEEN_KICKS) {
        const aim = kick.anywhere();
        const speed = ((0.4 + 0.6 * kick.random()) * scale.kick) / apart(aim, ball);
        trainer.moveBall(ball, [speed * (aim.x - ball.x), speed * (aim.y - ball.y), 0]);
        [kicks, lastKick] = [kicks + 1, cycle];
      }
      await Promise.all(agents.map((agent) => agent.step()));
    }
  }

  const percent = (hits: boolean[]) => Math.round((1000 * hits.filter(Boolean).length) / hits.length) / 10;
  const scoresOf = (name: Name, scene?: number) => {
    const scored = beliefs.filter((belief) => belief.name === name && belief.scene === (scene ?? belief.scene));
    const [ballHits, playerHits]: [boolean[], boolean[]] = [[], []];
    for (const { time, who, world } of scored.filter((belief) => truths.has(belief.time))) {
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
  const tableOf = (scene?: number) =>
    Object.fromEntries(names.map((name) => [name, scoresOf(name, scene)])) as Record<Name, ReturnType<typeof scoresOf>>;

  try {
    await Promise.all(agents.map((agent) => agent.step()));
    trainer.dropBall();
    for (let scene = 0; scene < setup.scenes; scene++) {
      for (const replay of names.keys()) await play(scene, replay);
      yield { scene, kicks, inScene: tableOf(scene), soFar: tableOf() };
    }
  } finally {
    await Promise.all(agents.map((agent) => agent.close()));
  }
}
