import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { Vector3D } from "pitchsight";
import { RobocupMonitor } from "pitchsight/monitor";
import { type MujocoServerOptions, startMujocoServer } from "pitchsight/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { readPercept } from "../monitor/rsmp-percept.js";
import { scratchFolder } from "../support/files.js";
import { framed, unframed } from "../support/mock-server.js";
import { coded } from "../support/thrown.js";

const GAINS = { T1: "150 1", K1: "60 0.3" };

async function startMatch(mode: MujocoServerOptions["mode"] = "sync") {
  const server = await startMujocoServer({ mode });
  onTestFinished(() => server.close());
  const open = () => RobocupMonitor.getMonitorInstance({ server: "mujoco", port: server.monitorPort });

  /** A bare client that stands still and keeps its percepts. */
  async function join(type: keyof typeof GAINS, teamName: string, unum: number) {
    const socket = connect({ host: "127.0.0.1", port: server.port, noDelay: true }).on("error", () => {});
    const events = new EventEmitter();
    const percepts: ReturnType<typeof readPercept>[] = [];
    let pending: Buffer = Buffer.alloc(0);
    socket.on("data", (chunk: Buffer) => {
      const { frames, rest } = unframed(Buffer.concat([pending, chunk]));
      pending = rest;
      for (const percept of frames.map(readPercept)) {
        percepts.push(percept);
        const motors = Object.keys(percept.joints).map((joint) => `(${joint.replace("j", "e")} 0 0 ${GAINS[type]} 0)`);
        socket.write(framed(motors.join("")));
        events.emit("percept");
      }
    });
    socket.write(framed(`(init ${type} ${teamName} ${unum})`));
    const pass = async (cycles: number) => {
      for (const end = percepts.length + cycles; percepts.length < end;) await once(events, "percept");
    };
    await pass(3);
    return { teamName, unum, percepts, pass };
  }
  return { server, open, join };
}

describe("the monitor on the MuJoCo server", () => {
  it.each(["real-time", "sync", "sequential"] as const)("moves and shows both robots in %s mode", async (mode) => {
    const { open, join } = await startMatch(mode);
    const monitor = await open();
    onTestFinished(() => monitor.close());
    const [t1, k1] = [await join("T1", "Alpha", 3), await join("K1", "Beta", 5)];
    await monitor.waitFor((state) => state.getScene().getPlayers().length === 2);
    monitor.trainer.kickOff("right");
    await monitor.waitFor(({ gameState }) => gameState.playMode === "KickOff_Right");
    monitor.trainer.dropBall();
    await monitor.waitFor(({ gameState }) => gameState.playMode === "PlayOn");
    monitor.trainer.movePlayer({ side: "left", unum: 3 }, [-4, 2], 30);
    monitor.trainer.movePlayer({ side: "right", unum: 5 }, [9, 9], 160);
    await monitor.waitFor((state) => state.getScene().getPlayer("right", 5)!.torso!.position.y < 10);
    monitor.trainer.movePlayer({ side: "right", unum: 5 }, [3, -1]);
    monitor.trainer.moveBall([0, 0], [2, 0]);
    await t1.pass(60);

    const state = monitor.getSimulationState();
    await t1.pass(4);
    expect(state.getScene().ballLocation!.x).toBeGreaterThan(0.5);
    for (const [robot, side, robotType, x, y, heading] of [
      [t1, "left", "T1", -4, 2, 30],
      [k1, "right", "K1", 3, -1, 160],
    ] as const) {
      const { torso } = robot.percepts.find(({ now }) => Math.abs(now - state.serverTime!) < 0.011)!;
      expect(Math.hypot(torso.position.x - x, torso.position.y - y)).toBeLessThan(0.1);
      expect(Math.abs(torso.heading - heading)).toBeLessThan(3);
      const player = state.getScene().getPlayer(side, robot.unum)!;
      expect(player).toMatchObject({ teamName: robot.teamName, robotType });
      expect(player.torso!.position.distanceTo(torso.position)).toBeLessThan(0.01);
      expect(player.getBodyPart("lfoot")!.position.z).toBeLessThan(0.06);
    }
  });

  it("keeps its clock through the most extreme placements that the trainer allows", async () => {
    const { open, join } = await startMatch();
    const monitor = await open();
    onTestFinished(() => monitor.close());
    const [t1] = [await join("T1", "Alpha", 1), await join("K1", "Beta", 1), await join("T1", "Beta", 2)];
    const { trainer } = monitor;
    trainer.dropBall();
    const places = [
      [0, 0, 0],
      [27.5, 1.83, 0.5],
      [28.5, 0, 0],
      [100, -100, 0],
      [5, 5, 20],
    ] as const;
    for (const place of places) {
      // All in one another, and in the ground, a post or the net.
      for (const { side, unum } of monitor.getSimulationState().getScene().getPlayers())
        trainer.movePlayer({ side, unum }, place, 0);
      trainer.moveBall(place, [50, -50, -50]);
      await t1.pass(150);
    }
    expect(t1.percepts.filter(({ now }, k) => now < (t1.percepts[k - 1]?.now ?? 0))).toEqual([]);
  });

  it("does not hold the server up while the main thread is blocked, and is up to date afterwards", async () => {
    const { server, open } = await startMatch();
    const monitor = await open();
    onTestFinished(() => monitor.close());
    // Another process puts the ball down once 12,000 frames have passed, which is more than any buffer takes.
    const command = framed("(ball (pos 5 5 0.11))").toString("hex");
    const done = `${scratchFolder(onTestFinished)}/done`;
    const script = `
      let frames = 0;
      const socket = require("net").connect(${server.monitorPort}, "127.0.0.1").on("data", (bytes) => {
        frames += bytes.toString().split("RSMP").length - 1;
        if (frames < 12_000) return;
        frames = -Infinity;
        socket.write("${command}", "hex", () => require("fs").writeFileSync(process.argv[1], ""));
      });`;
    const watcher = spawn(process.execPath, ["-e", script, done]);
    onTestFinished(() => void watcher.kill());
    const sleeper = new Int32Array(new SharedArrayBuffer(4));
    for (let seconds = 0; seconds < 250 && !existsSync(done); seconds++) Atomics.wait(sleeper, 0, 0, 1000);
    expect(existsSync(done)).toBe(true);
    const state = await monitor.waitFor((state) => !state.isStale && state.getScene().ballLocation!.x > 4);
    expect(state.getScene().ballLocation!.distanceTo(Vector3D.cartesian(5, 5, 0.11))).toBeLessThan(0.01);
  });

  it("survives 40 monitors that leave, half of them with the wrong server", async () => {
    const { server, open } = await startMatch("real-time");
    const times: number[] = [];
    for (let k = 0; k < 20; k++) {
      await expect(RobocupMonitor.getMonitorInstance({ port: server.monitorPort })).rejects.toEqual(
        coded("MONITOR_UNREACHABLE", 'server: "mujoco"'),
      );
      const monitor = await open();
      times.push((await monitor.waitFor(({ isStale }) => !isStale)).serverTime!);
      await monitor.close();
    }
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });
});
