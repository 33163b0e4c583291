import type { PlayerName } from "../../core/soccer/starting-scene.js";
import { ReplayRefusal } from "../../servers/replay-refusal.js";
import { inferAgent } from "../../apps/analysis/recorded-player.js";
import { DIALECTS } from "../../servers/index.js";
import { SIMULATED_DIALECTS } from "../../servers/simulations.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { Parser } from "../../perception/parser.js";
import type { StatedAgent } from "../../recording/identify-agent.js";
import { findEarly, findNotice } from "../../recording/opening.js";
import { readRecording } from "../../recording/read-recording.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { ServerName } from "../../core/soccer/server.js";
import type { ReplayClient } from "./client.js";
import type { Greeting, Introduction } from "../../simulation/greeting.js";
import { resealed } from "./resealed.js";

/** `scene` and `init`. */
const FRAMES_BEFORE_NOTICE = 2;
const FACTS = ["teamName", "robotType", "unum"] as const;

type Recorded = StatedAgent["agent"];
type Percepts = AsyncGenerator<Uint8Array | string>;

/** How one kind of log is served. */
export interface Replay {
  readonly server: ServerName;
  readonly addedNotice: PlayerName | undefined;
  serve(client: ReplayClient): Promise<void>;
}

/** Which log, and how fast. */
export interface Settings extends Partial<PlayerName> {
  readonly file: string;
  readonly mode: "real-time" | "sync";
  readonly speed: number;
}

/** How an agent's log is served: its percepts, after as much of a handshake as its server has. */
export async function agentReplay({ file, mode, speed, side, unum }: Settings): Promise<Replay> {
  const first = await findEarly(file, (message) => message);
  if (!first) throw new PitchsightError("LOG_INVALID", `${printable(file)} has no messages to replay.`);
  const { agent } = await inferAgent(file, { side, unum });
  const { server } = agent;
  const { greeting } = SIMULATED_DIALECTS[server];
  const { notice } = greeting;
  const needsNotice = notice && !(await findNotice(file, agent));
  const addedNotice = needsNotice ? { side: agent.side ?? "left", unum: agent.unum ?? 1 } : undefined;

  async function* percepts(): Percepts {
    if (addedNotice) yield notice!.format(addedNotice);
    yield* resealed(file, { ...addedNotice });
  }
  async function serve(client: ReplayClient): Promise<void> {
    // Like the real server, say nothing until the client has asked for a robot.
    await client.sentFrames(1);
    const opening = await client.handshake(1);
    if (greeting.read(opening).isProbe) return client.dismiss();
    const isForeign = Object.values(SIMULATED_DIALECTS).some(
      (other) => other.greeting !== greeting && other.greeting.read(opening).teamName,
    );
    await client.play(
      // A client of another server can tell its mistake by a real percept, and not by an added one.
      isForeign ? readRecording(file) : onlyForRecordedAgent(percepts(), client, agent, greeting),
      mode === "sync" ? mode : (1000 * CYCLE_SECONDS) / speed,
    );
  }
  return { server, addedNotice, serve };
}

/** Passes `percepts` on, unless the client's `init` shows another agent than the recorded one. */
async function* onlyForRecordedAgent(
  percepts: Percepts,
  client: ReplayClient,
  recorded: Recorded,
  greeting: Greeting,
): Percepts {
  const { server } = recorded;
  const { notice } = greeting;
  let isChecked = recorded.teamName === undefined;
  for await (const percept of percepts) {
    if (isChecked) {
      yield percept;
      continue;
    }
    // Where `init` answers the first percept, that one must not accept the client yet.
    const isHeldBack = !notice || new Parser({ server }).parse(percept).gameState?.side !== undefined;
    if (notice) yield isHeldBack ? notice.blank : percept;
    const asked = greeting.read(await client.handshake(notice ? FRAMES_BEFORE_NOTICE : 1));
    const refusal = new ReplayRefusal(recorded.teamName!, recorded.robotType, notice ? undefined : recorded.unum);
    const wrong = FACTS.filter((fact) => (asked[fact] ?? refusal[fact]) !== (refusal[fact] ?? asked[fact]));
    if (wrong.length > 0) {
      yield refusal.toWire();
      // An agent that was given no type or number asks for the first, and then comes back with the right ones.
      const defaults: Introduction = { robotType: DIALECTS[server].robots[0]!.type, unum: 1 };
      if (wrong.every((fact) => asked[fact] === defaults[fact])) return;
      throw refusal;
    }
    isChecked = true;
    if (isHeldBack) yield percept;
  }
}
