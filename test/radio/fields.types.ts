// Compiled by fields.test.ts, never run.
import { Agent } from "../../src/agent/connect/agent.js";
import type { AgentOptions } from "../../src/agent/connect/agent.js";
import { replay } from "../../src/testing/replay/replay.js";

const agent = await Agent.connect({
  teamName: "Blue",
  monitor: true,
  radio: { fields: { role: ["keeper", "striker"], isReady: "boolean", timeToBall: { min: 0, max: 10, step: 0.1 } } },
});
agent.radio.set("role", "keeper");
agent.radio.set("timeToBall", undefined);
// @ts-expect-error There is no such role.
agent.radio.set("role", "coach");
// @ts-expect-error There is no such field.
agent.radio.set("mood", true);
// @ts-expect-error It is a boolean.
agent.radio.set("isReady", 1);
export const keeper = agent.radio.teammates.find(({ fields }) => fields.role === "keeper")?.fields.isReady;
for (const { fields } of agent.radio.teammates) fields.timeToBall satisfies number | undefined;
export const plain: Agent = agent;
export const { trainer } = agent.monitor;

export const { sent } = (await Agent.connect({ teamName: "Blue", radio: true })).radio.counts;
// @ts-expect-error The radio is off.
export const { taken } = (await Agent.connect({ teamName: "Blue" })).radio.counts;
declare const options: AgentOptions;
// @ts-expect-error The radio may be off.
export const { ignored } = (await Agent.connect(options)).radio.counts;
// @ts-expect-error There is no such setting.
await Agent.connect({ teamName: "Blue", radio: { password: "x" } });

const radio = { fields: { role: ["keeper", "striker"] } } as const;
await replay("run.msgs", (again) => () => again.radio.set("role", "keeper"), { radio });
// @ts-expect-error There is no such role.
await replay("run.msgs", (again) => () => again.radio.set("role", "coach"), { radio });
// @ts-expect-error The radio is off.
await replay("run.msgs", (again) => () => again.radio.counts);
await replay("run.msgs", (again: Agent) => () => again.radio?.counts, { radio });
