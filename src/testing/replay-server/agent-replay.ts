import { ReplayRefusal } from "../../agent/joining/replay-refusal.js";
import { inferAgent } from "../../apps/analysis/recorded-player.js";
import { DIALECTS } from "../../servers/index.js";
import { NO_ROBOT } from "../../servers/mujoco/handshake.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { Parser } from "../../perception/parser.js";
import type { StatedAgent } from "../../recording/identify-agent.js";
import { findNotice } from "../../recording/opening.js";
import { readRecording } from "../../recording/read-recording.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { ReplayClient } from "./client.js";
import { GREETINGS, type Introduction } from "./greetings.js";
import { resealed } from "./resealed.js";
import type { Replay, Settings } from "./replay-server.js";

/** `scene` and `init`. */
const FRAMES_BEFORE_NOTICE = 2;
const FACTS = ["teamName", "robotType", "unum"] as const;

type Recorded = StatedAgent["agent"];
type Percepts = AsyncGenerator<Uint8Array | string>;

/** How an agent's log is served: its percepts, after as much of a handshake as its server has. */
export async function agentReplay({ file, mode, speed, side, unum }: Settings): Promise<Replay> {
  await assertHasMessages(file);
  const { agent } = await inferAgent(file, { side, unum });
  const { server } = agent;
  const { notice } = GREETINGS[server];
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
    if (GREETINGS[server].read(opening).robotType === NO_ROBOT) return client.dismiss();
    const isForeign = Object.values(GREETINGS).some(
      (other) => other !== GREETINGS[server] && other.read(opening).teamName,
    );
    await client.play(
      // A client of another server can tell its mistake by a real percept, and not by an added one.
      isForeign ? readRecording(file) : onlyForRecordedAgent(percepts(), client, agent),
      mode === "sync" ? mode : (1000 * CYCLE_SECONDS) / speed,
    );
  }
  return { server, addedNotice, serve };
}

/** Passes `percepts` on, unless the client's `init` shows another agent than the recorded one. */
async function* onlyForRecordedAgent(percepts: Percepts, client: ReplayClient, recorded: Recorded): Percepts {
  const { server } = recorded;
  const { notice } = GREETINGS[server];
  let isChecked = recorded.teamName === undefined;
  for await (const percept of percepts) {
    if (isChecked) {
      yield percept;
      continue;
    }
    // Where `init` answers the first percept, that one must not accept the client yet.
    const isHeldBack = !notice || new Parser({ server }).parse(percept).gameState?.side !== undefined;
    if (notice) yield isHeldBack ? notice.blank : percept;
    const asked = GREETINGS[server].read(await client.handshake(notice ? FRAMES_BEFORE_NOTICE : 1));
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

async function assertHasMessages(file: string): Promise<void> {
  const messages = readRecording(file, { onCut: () => {} });
  const { done } = await messages.next();
  await messages.return(undefined);
  if (done) throw new PitchsightError("LOG_INVALID", `${printable(file)} has no messages to replay.`);
}
