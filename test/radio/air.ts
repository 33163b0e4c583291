// Agents without sockets, and each server's rules of hearing between them.
import { CycleRunner } from "../../src/agent/cycle-runner.js";
import { Agent } from "../../src/agent/connect/agent.js";
import { addOwnCode, BuiltIns } from "../../src/agent/connect/built-ins.js";
import { startPlugins } from "../../src/agent/connect/connect.js";
import type { AgentOptions } from "../../src/agent/connect/agent.js";
import { checkAgentOptions } from "../../src/agent/connect/options.js";
import { DIALECTS } from "../../src/servers/index.js";
import { robotModel } from "../../src/servers/options.js";
import { Pipeline } from "../../src/world/pipeline.js";
import type { Side } from "../../src/core/soccer/side.js";

export type Player = Awaited<ReturnType<typeof offlinePlayer>>;

/** An agent whose percepts the test hands over. */
export async function offlinePlayer(options: AgentOptions & { unum: number }, side: Side = "left") {
  const checked = checkAgentOptions(options, "options");
  const { server, teamName, robotType, field, unum } = checked;
  const robot = robotModel(robotType);
  const pipeline = new Pipeline({ server, teamName, robotType, field, unum, side });
  const runner = new CycleRunner(pipeline, DIALECTS[server], robot);
  const builtIns = new BuiltIns();
  await addOwnCode(builtIns, checked);
  const agent = new Agent({ robot, side, unum, driver: { runner } as never, builtIns });
  startPlugins(agent, builtIns, checked.plugins);
  return {
    agent,
    radio: builtIns.radio!,
    /** Runs one cycle, and returns what was said as it is on the wire. */
    cycle(text: string, handler?: () => unknown) {
      const message = Buffer.from(text, "latin1");
      runner.perceive({ message, data: pipeline.parser.parse(message) });
      handler?.();
      return /\((?:say|SPK say \S+) ([^\s()]+)\)/.exec(runner.answer(1))?.[1];
    },
  };
}

export interface Speech {
  /** Absent for a stranger. */
  speaker?: Player;
  teamName: string;
  text: string;
}

/** Carries speech with the servers' delay of two cycles. */
export class Air {
  /** Said in this cycle, in the last, and the one before: that is what is heard now. */
  #underWay: Speech[][] = [[], [], []];
  /** On SimSpark, the teams that each listener heard in the last cycle, and so cannot hear in this one. */
  readonly #deafTo = new Map<Player, string[]>();

  /** @param arrives - Decides on the MuJoCo server, which loses messages by chance. */
  constructor(private readonly arrives: (speech: Speech, listener: Player, all: Speech[]) => boolean = () => true) {}

  /** Starts the next cycle. */
  advance() {
    this.#underWay = [[], ...this.#underWay.slice(0, 2)];
  }

  say(speech: Speech) {
    this.#underWay[0]!.push(speech);
  }

  /** Runs a player's cycle on a percept, with what it hears added. Returns that whole message. */
  play(player: Player, percept: string, handler?: () => unknown) {
    const message = percept + this.#heardBy(player);
    const text = player.cycle(message, handler);
    if (text) this.say({ speaker: player, teamName: player.agent.teamName, text });
    return message;
  }

  #heardBy(listener: Player) {
    const all = this.#underWay[2]!;
    if (listener.agent.server === "mujoco") {
      const heard = all.filter((speech) => speech.speaker !== listener && this.arrives(speech, listener, all));
      return all.length === 0 ? "" : `(MIC hear ${heard.map(({ text }) => `(0 ${text})`).join("")})`;
    }
    const [deafTo, heardNow] = [this.#deafTo.get(listener) ?? [], [] as string[]];
    this.#deafTo.set(listener, heardNow);
    const lists = all.map(({ speaker, teamName, text }) => {
      if (speaker === listener) return `(hear ${teamName} 0.00 self ${text})`;
      if (deafTo.includes(teamName) || heardNow.includes(teamName)) return "";
      heardNow.push(teamName);
      return `(hear ${teamName} 0.00 0.00 ${text})`;
    });
    return lists.join("");
  }
}
