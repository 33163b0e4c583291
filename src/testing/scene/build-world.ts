import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { WorldModel } from "../../world/world-model.js";
import { buildScene, buildSequence, type SceneFrame } from "./build-scene.js";
import type { SceneOptions, ScenePlayer } from "./options.js";

/** Of what the world model is told, in metres, m/s and degrees. */
const SIGMA = 0.001;
/** A look to both sides, in degrees and seconds. With the camera's own width it covers every direction. */
const LOOK = { pan: 120, seconds: 2, rest: 0.3 };

/**
 * A world model that knows a whole scene, the players and the ball outside the camera's view too. Use it to test
 * decisions. The scene is in the global frame, and the world model, as always, in the team's. Throws `INVALID_SCENE`.
 *
 * @example
 * ```ts
 * const world = buildWorld({
 *   self: { unum: 7, at: [0, 0] },
 *   ball: { at: [-4, 1], velocity: [1, 0] },
 *   players: [{ side: "left", unum: 3, at: [-6, 0] }],
 * });
 * world.players[0]?.position.x; // -6
 * ```
 * @category Vision tests
 */
export function buildWorld(scene: SceneOptions): WorldModel {
  const { self, ball, players } = buildScene(scene).truth.team;
  const { server, field } = scene;
  const { team: teamName, robotType, side, unum } = self;
  const worldAfter = (frames: readonly SceneFrame[]): WorldModel | undefined => {
    const world = new WorldModel({ server, field, teamName, robotType, side, unum });
    for (const { data } of frames) world.update(data);
    return world.self && world;
  };
  // It sees the pitch alone, so that no sighting competes with what it is told.
  const alone = { ...scene, ball: undefined, players: [] };
  const world =
    worldAfter(buildSequence({ ...alone, duration: 0 })) ??
    worldAfter(buildSequence({ ...alone, duration: LOOK.seconds + LOOK.rest, self: lookingAround(scene.self) }));
  if (!world) {
    const problem = "sees too little of the pitch to find its pose, wherever it turns its head";
    throw new PitchsightError("INVALID_SCENE", `Invalid scene. self: ${problem}`);
  }

  const told = { source: "scene", positionSigma: SIGMA, velocitySigma: SIGMA };
  if (ball) world.observe({ ...told, kind: "ball", ...ball });
  for (const { side: theirs, unum, head, torso } of players) {
    const place = { position: head.position, velocity: [0, 0] as const, heading: torso.heading, headingSigma: SIGMA };
    world.observe({ ...told, ...place, kind: "player", teammate: theirs === side, unum });
  }
  return world;
}

function lookingAround(self: ScenePlayer): (seconds: number) => ScenePlayer {
  const { hj1, ...joints } = self.joints ?? {};
  const last = self.head?.pan ?? hj1 ?? 0;
  return (seconds) => {
    const swing = seconds < LOOK.seconds ? Math.sin((2 * Math.PI * seconds) / LOOK.seconds) : 0;
    const pan = last + swing * (LOOK.pan - Math.sign(swing) * last);
    return { ...self, joints, head: { ...self.head, pan } };
  };
}
