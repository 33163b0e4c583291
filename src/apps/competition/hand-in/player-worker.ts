// A player's process. It plays one run of the server, so each half starts with fresh state. Its output is its log.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type AgentOptions } from "../../../agent/connect/agent.js";
import { asHandler } from "../../../agent/cycle.js";
import { type Team, teamOf } from "../../../arena/match/team.js";
import { messageOf, PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { LEAVING_MS, type Order, stamped } from "./entry.js";

const RETRY_MS = 500;

/** Exits with 0 when the server goes or the player is called off, and with 1 when the team fails. */
export async function runPlayer(load: () => Promise<object>): Promise<never> {
  const stop = new AbortController();
  for (const event of ["SIGTERM", "SIGINT", "disconnect"]) process.on(event, () => stop.abort());
  process.on("SIGHUP", () => {});
  stop.signal.addEventListener("abort", () => setTimeout(() => process.exit(), LEAVING_MS));
  const fail = (error: unknown): void => {
    if (stop.signal.aborted) return;
    console.error(stamped("Failed:"), error);
    process.send!({ failure: messageOf(error) }, () => {});
    process.exitCode = 1;
    stop.abort();
  };
  process.on("uncaughtException", fail);

  const [order] = (await once(process, "message")) as [Order];
  try {
    const team = teamOf(await load());
    await Promise.all(order.numbers.map((unum) => play(team, unum, order, stop.signal).catch(fail)));
  } catch (error) {
    fail(error);
  }
  process.exit();
}

async function play(team: Team, unum: number, order: Order, signal: AbortSignal): Promise<void> {
  const { server, teamName, host, port, secret, shootOut, reportAfter } = order;
  const own = team.options?.(unum, server) ?? {};
  const agent = await connectWhenUp({
    ...own,
    ...{ server, teamName, unum, host, port, signal, shootOut: shootOut ?? own.shootOut },
    radio: own.radio && { ...(own.radio === true ? {} : own.radio), secret },
    // A competition forbids the monitor port, and a recording's file would exist in the second half.
    ...{ monitor: false, inspect: false, record: undefined },
  });
  console.log(stamped(`Number ${unum} plays on the ${agent.side}.`));
  try {
    const handler = asHandler(await team.player(agent), "player(agent)");
    let cycles = 0;
    await agent.run((cycle) => {
      if (cycles++ === reportAfter) process.send!({});
      return handler(cycle);
    });
  } catch (error) {
    if (!(error instanceof PitchsightError && error.code === "CONNECTION_CLOSED")) throw error;
    console.log(stamped(error.message));
  } finally {
    await agent.close();
  }
}

async function connectWhenUp(options: AgentOptions): Promise<Agent> {
  for (let told: string | undefined; ;) {
    try {
      return await Agent.connect(options);
    } catch (error) {
      if (!isServerDown(error)) throw error;
      if (told !== messageOf(error)) console.log(stamped(`Waiting for the server. ${(told = messageOf(error))}`));
      await sleep(RETRY_MS, undefined, { signal: options.signal });
    }
  }
}

/** A server that refuses the player is up, and is disturbed by every try. */
function isServerDown(error: unknown): boolean {
  if (!(error instanceof PitchsightError)) return false;
  return error.code === "CONNECTION_CLOSED" || (error.code === "CONNECTION_FAILED" && error.cause !== undefined);
}
