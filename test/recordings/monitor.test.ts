import { join } from "node:path";
import { Pose, Vector3D } from "pitchsight";
import { readMonitorLog } from "pitchsight/monitor";
import { describe, expect, it } from "vitest";
import { ALL_SHIRTS, collect, shirtOf } from "../monitor/frames.js";
import { linesOf, RECORDINGS } from "../support/files.js";

const statesOf = (name: string) => collect(readMonitorLog(join(RECORDINGS, name)));

describe("real monitor logs", () => {
  it.each([
    ["match/monitor-8s.msgs.gz", 200],
    ["public/roboviz-demo-2016.log.gz", 27],
  ])("%s has 22 players in every frame, each in its own half", async (name, count) => {
    const states = await statesOf(name);
    expect(states).toHaveLength(count);
    for (const state of states) {
      expect(state).toMatchObject({ isStale: false, issues: [] });
      expect(state.getScene().getPlayers().map(shirtOf).sort()).toEqual([...ALL_SHIRTS].sort());
    }
    for (const { side, torso } of states[0]!.getScene().getPlayers()) {
      expect(torso!.position.x < 0 ? "left" : "right").toBe(side);
    }
  });

  it("agrees with the server's true poses through a kick-off, within 1 cm and 1°", async () => {
    const truths = new Map<
      number,
      { ball: [number, number, number]; players: Record<string, Record<string, number[]>> }
    >();
    for (const line of linesOf(join(RECORDINGS, "match/truth.jsonl.gz"))) {
      const truth = JSON.parse(line);
      truths.set(Math.round(truth.time * 100), truth);
    }
    // The agents' percepts show game time 0.04 at 162.52 on their own clock.
    const KICK_OFF = 162.48;
    const worst = { metres: 0, degrees: 0, comparisons: 0 };
    for (const state of await statesOf("match/monitor-8s.msgs.gz")) {
      if (!state.gameState.time) continue;
      const truth = truths.get(Math.round((KICK_OFF + state.gameState.time) * 100))!;
      const scene = state.getScene();
      worst.metres = Math.max(worst.metres, scene.ballLocation!.distanceTo(Vector3D.from(truth.ball)));
      for (const player of scene.getPlayers()) {
        for (const part of ["head", "torso", "lfoot", "rfoot"] as const) {
          const [x, y, z, ...orientation] = truth.players[`${player.side}-${player.unum}`]![part] ?? [];
          if (x === undefined) continue;
          const [pose, position] = [player.getBodyPart(part)!, Vector3D.cartesian(x, y!, z!)];
          worst.metres = Math.max(worst.metres, pose.position.distanceTo(position));
          worst.comparisons++;
          if (orientation.length === 0) continue;
          const truePose = Pose.from({ position, orientation: orientation as never });
          worst.degrees = Math.max(worst.degrees, pose.angleTo(truePose));
        }
      }
    }
    expect(worst.comparisons).toBeGreaterThan(4000);
    expect(worst.metres).toBeLessThan(0.01);
    expect(worst.degrees).toBeLessThan(1);
  });
});
