import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "pitchsight";
import { describe, expect, it, onTestFinished } from "vitest";
import { startArena } from "../arena/checks.js";
import { startMockServer } from "../support/mock-server.js";

async function onSocket(options) {
  const { port } = await startMockServer({ mode: "sync" });
  const agent = await Agent.connect({ ...options, port });
  onTestFinished(() => agent.close());
  return agent;
}

const inArena = async (options) => (await startArena({})).join(options);

async function bySteps(agent, handler) {
  for (await agent.step(); !agent.isClosed;) {
    handler();
    if (!agent.isClosed) await agent.step();
  }
}

describe.each([
  ["a socket", onSocket],
  ["an arena", inArena],
])("answerAfter on %s", (_, join) => {
  describe.each([
    ["run()", (agent, handler) => agent.run(handler)],
    ["step()", bySteps],
  ])("with %s", (_, drive) => {
    it("sends what all of a cycle's work commands in that cycle's answer", async () => {
      const answers = [];
      const onAnswer = ({ commands, wasHandled }) =>
        wasHandled && answers.push(commands.find(({ slot }) => slot === "speech")?.text);
      const agent = await join({ teamName: "Blue", plugins: [() => ({ onAnswer })] });
      await drive(agent, () => {
        const count = answers.length;
        if (count === 2) return void agent.close();
        agent.answerAfter(sleep(20).then(() => agent.say(`n${count}`)));
        agent.answerAfter(Promise.resolve());
      });
      expect(answers).toEqual(["(say n0)", "(say n1)"]);
    });

    it("rejects with the work's error", async () => {
      const agent = await join({ teamName: "Blue" });
      await expect(drive(agent, () => agent.answerAfter(Promise.reject(new Error("mine"))))).rejects.toThrow("mine");
    });
  });
});
