import { DIALECTS } from "../../servers/index.js";
import { Pipeline } from "../../world/pipeline.js";
import { keyContext, liveKeyring } from "../../agent/radio/keyring.js";
import { cycleOf } from "../../agent/radio/seal.js";
import { cycleAt, RADIO_OWNER } from "../../agent/radio/team-radio.js";
import { identifyAgent, type RecordedAgent } from "../../recording/identify-agent.js";
import { readCycles } from "../../recording/read-cycles.js";
import { readLogInfo, readRecording } from "../../recording/read-recording.js";
import { surveyOf } from "../replay/message-roles.js";
import { recordedKeyring } from "../replay/recorded-keyring.js";

/** A radio speaks within a few seconds of joining. */
const MESSAGES_SEARCHED = 500;

/**
 * A recording's messages for a live agent. What teammates said under the default secret of another machine, or under the
 * public one of release 0.2, is sealed anew under this user's, so that `radio: true` hears what the recorded agent did.
 */
export async function* resealed(file: string, given: Partial<RecordedAgent>): AsyncGenerator<Uint8Array> {
  if (!(await mayHaveDefaultSecret(file))) return void (yield* readRecording(file));
  const agent = await identifyAgent(file, given);
  const [theirs, ours] = [recordedKeyring((await surveyOf(file)).radioNotes, undefined), liveKeyring({})];
  const pipeline = new Pipeline(agent);
  const { speech } = DIALECTS[pipeline.world.field.server];
  const wireText = (sealed: bigint): string => {
    const said = speech.encode(sealed);
    return typeof said === "string" ? said : Buffer.from(said).toString("base64");
  };
  for await (const message of readRecording(file)) {
    const { time, heard } = pipeline.take(message);
    const { side = agent.side, field } = pipeline.world;
    const context = keyContext(agent.teamName, side, field);
    let text = Buffer.from(message).toString("latin1");
    for (const each of heard) {
      const sealed = speech.decode(each, agent.teamName);
      if (sealed === undefined || time === undefined) continue;
      const content = theirs.seal(speech.capacity, context).open(sealed, cycleAt(time));
      if (content === undefined) continue;
      const anew = ours.seal(speech.capacity, context).close(content, cycleOf(sealed, cycleAt(time)));
      text = text.replace(wireText(sealed), () => wireText(anew));
    }
    yield Buffer.from(text, "latin1");
  }
}

async function mayHaveDefaultSecret(file: string): Promise<boolean> {
  const { header } = await readLogInfo(file);
  if (!header || header.hasGivenSecret) return false;
  let count = 0;
  for await (const { answer } of readCycles(file, { onCut: () => {} })) {
    if (answer?.radio.length || answer?.owners.speech === RADIO_OWNER) return true;
    if (++count === MESSAGES_SEARCHED) break;
  }
  return false;
}
