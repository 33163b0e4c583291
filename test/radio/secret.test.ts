import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { Agent, readCycles } from "../../src/index.js";
import { replay, startPracticeServer, startReplayServer } from "../../src/testing/index.js";
import { userSecret } from "../../src/core/wire/user-secret.js";
import { fixture, messagesOf, scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { offlinePlayer } from "./air.js";
import { actor } from "./scenes.js";

afterEach(() => vi.unstubAllEnvs());

/** Gives this process a new home and temporary folder. */
function changeMachine() {
  const [home, temporary] = [scratchFolder(onTestFinished), scratchFolder(onTestFinished)];
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  vi.stubEnv("TMPDIR", temporary);
  return { home, file: join(home, ".pitchsight", "radio-secret") };
}

const fields = { role: ["keeper", "striker"] } as const;
const KEEPER = [{ unum: 2, fields: { role: "keeper" } }];
const showMates = (agent: Agent) => () => agent.debug("mates", agent.radio!.teammates);

it("is by default the same for one user's players, and another on each machine", async () => {
  async function speech() {
    const player = await actor("simspark", { at: [-4, 0] }, { duration: 1 });
    return player.frames.flatMap(({ message }) => player.cycle(message) ?? []);
  }
  const { file } = changeMachine();
  const said = await speech();
  expect([said.length > 0, await speech(), statSync(file).mode & 0o777]).toEqual([true, said, 0o600]);
  changeMachine();
  expect((await speech()).filter((text) => said.includes(text))).toEqual([]);
});

it("is not taken from a file that others can read, and is asked for if there is no private place", async () => {
  const { file, home } = changeMachine();
  const leaked = userSecret("radio");
  chmodSync(file, 0o644);
  expect(userSecret("radio")).not.toBe(leaked);
  expect(userSecret("radio")).toBe(userSecret("radio"));
  writeFileSync(join(home, "no-folder"), "");
  vi.stubEnv("TMPDIR", join(home, "no-folder"));
  const connect = (radio: true | { secret: string }) => offlinePlayer({ teamName: "Blue", unum: 1, radio });
  await expect(connect(true)).rejects.toEqual(coded("FILE_UNWRITABLE", "radio.secret"));
  await expect(connect({ secret: "given" })).resolves.toBeDefined();
});

async function recordedMates(file: string) {
  const values: unknown[] = [];
  for await (const { answer } of readCycles(file)) if (answer?.wasHandled) values.push(answer.debug.values.mates);
  expect(values.at(-1)).toMatchObject(KEEPER);
  return values;
}

/** The teammates that a live agent hears of on the replay server. */
async function servedMates(file: string, given = {}) {
  const { port, close } = await startReplayServer({ file, mode: "sync" });
  onTestFinished(close);
  const agent = await Agent.connect({ teamName: "Blue", port, radio: { ...given, fields } });
  await expect(agent.run(() => {})).rejects.toEqual(coded("CONNECTION_CLOSED"));
  return agent.radio.teammates;
}

it.each([{}, { secret: "not in the file" }])("is neither in a recording nor needed to replay it: %j", async (given) => {
  const record = join(changeMachine().home, "run.msgs");
  const server = await startPracticeServer({ mode: "sync" });
  onTestFinished(() => server.close());
  const options = { teamName: "Blue", port: server.port, radio: { ...given, fields } };
  const setUp = (agent: Agent) => (agent.radio!.set("role" as never, "keeper" as never), showMates(agent));
  const first = await Agent.connect({ ...options, record });
  const handler = setUp(first);
  const second = await Agent.connect(options);
  setUp(second);
  // Meanwhile the agent answers by itself, with the field that its setup has set.
  while (first.radio.counts.sent < 2) await sleep(10);
  for (let k = 0; k < 80; k++) {
    await Promise.all([first.step(), second.step()]);
    handler();
  }
  await Promise.all([first.close(), second.close()]);
  expect(readFileSync(record, "utf8")).not.toContain(given.secret ?? userSecret("radio"));

  changeMachine();
  const { differences, cycles } = await replay(record, setUp, { radio: { secret: undefined, fields } });
  const mates = await recordedMates(record);
  expect([differences, cycles.slice(0, mates.length).map(({ debug }) => debug.mates)]).toEqual([[], mates]);
  expect(await servedMates(record, given)).toMatchObject(KEEPER);
  expect((await replay(record, showMates, { radio: { fields } })).differences).not.toEqual([]);
});

it.each([
  ["public", {}],
  ["secret", { secret: "one" }],
])("replays what 0.2.1 recorded under a %s key", async (name, given) => {
  const file = fixture(`version-2-radio-${name}.msgs.gz`);
  const { differences, cycles } = await replay(file, showMates, { radio: { ...given, fields } });
  const mates = await recordedMates(file);
  expect([differences, cycles.slice(0, mates.length).map(({ debug }) => debug.mates)]).toEqual([[], mates]);
});

it("serves a live agent what 0.2.1 heard under the public key", async () => {
  changeMachine();
  expect(await servedMates(fixture("version-2-radio-public.msgs.gz"))).toMatchObject(KEEPER);
});

it.each([
  ["version-2-radio-secret", "one"],
  ["version-3-run", "of the fixture"],
])("is heard in a plain log of the percepts of %s, given its secret", async (name, secret) => {
  const log = join(changeMachine().home, "plain.log");
  writeFileSync(log, messagesOf(fixture(`${name}.msgs.gz`)).join("\n"), "latin1");
  const { cycles } = await replay(log, showMates, { teamName: "Blue", robotType: 0, radio: { secret, fields } });
  expect(cycles.at(-1)!.debug.mates).toMatchObject([{ fields: { role: "keeper" } }]);
});
