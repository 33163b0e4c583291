import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, it } from "vitest";
import { MARK } from "../../src/apps/inspector/protocol.js";
import type { ArenaOptions } from "../../src/arena/index.js";
import { scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { startArena } from "./checks.js";

/** What holds for a server that is a process of its own. */
export function itOutlastsItsServer(options: ArenaOptions, program: string) {
  const folder = scratchFolder(afterAll);

  it("keeps the episode through a pause of 6 s, while another arena plays", async () => {
    const [paused, other] = await Promise.all([startArena(options), startArena(options)]);
    const [agent] = await Promise.all([paused, other].map((arena) => arena.join({ teamName: "Blue", monitor: true })));
    await paused.reset({ players: [{ agent: agent!, at: [2, 2] }], playMode: "PlayOn" });
    const { time } = paused.truth;
    await Promise.all([other.step(50), sleep(6000)]);
    await paused.step();
    expect(paused.truth.time - time).toBeLessThan(0.035);
    expect(agent!.player!.torso!.position.x).toBeCloseTo(2, 1);
  });

  const [command, pidFile] = [join(folder, "server"), join(folder, "pid")];
  const pid = () => Number(readFileSync(pidFile, "utf8"));
  function startWatched() {
    writeFileSync(command, `#!/bin/sh\necho $$ > "${pidFile}"\nexec ${program} "$@"\n`);
    chmodSync(command, 0o755);
    return startArena({ ...options, command, timeoutMs: 8000 });
  }

  it("leaves no server behind when it is closed during a renewal", async () => {
    const arena = await startWatched();
    const first = pid();
    process.kill(first, "SIGKILL");
    await expect(arena.step(5)).rejects.toEqual(coded("CONNECTION_CLOSED"));
    const resetting = expect(arena.reset()).rejects.toEqual(coded("AGENT_CLOSED"));
    while ([0, first].includes(pid())) await sleep(5);
    await Promise.all([arena.close(), resetting]);
    expect(() => process.kill(pid(), 0)).toThrow("ESRCH");
  });

  it.each([
    ["SIGKILL", "CONNECTION_CLOSED"],
    ["SIGSTOP", "WAIT_TIMEOUT"],
  ])("reports a server that got %s, and replaces it at the next reset", async (signal, code) => {
    const arena = await startWatched();
    const agent = await arena.join({ teamName: "Blue", unum: 5, monitor: true, inspect: true });
    await arena.step(100);
    const { index } = agent.sent!;
    process.kill(pid(), signal);
    await expect(arena.step(5)).rejects.toEqual(coded(code, "reset()"));
    await agent.reset({ at: [1, -2], playMode: "PlayOn" });
    expect(agent.world.self!.torso.position.y).toBeCloseTo(-2, 1);
    expect(agent.player!.unum).toBe(5);
    // It does not run the new server up to the clock of the old one.
    expect(agent.sent!.index - index).toBeLessThan(80);

    // The inspector follows to the new monitor.
    const timeline = async (from: number) => (await fetch(`${agent.inspectorUrl}api/timeline/${from}`)).json();
    const { end } = await timeline(0);
    await arena.step(100);
    expect((await timeline(end)).marks.some((mark: number) => mark & MARK.truth)).toBe(true);
  });
}
