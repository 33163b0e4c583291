// The buttons and the keys of an agent's page.
import type { FrameView } from "../protocol.js";
import { copyAsTest } from "./copy-as-test.js";
import { byId } from "./dom.js";
import type { Playback } from "./playback.js";
import type { Space } from "./space/space.js";
import { say } from "./status.js";
import type { TimeBox } from "./time-box.js";
import type { Columns } from "./timeline/columns.js";
import type { Traces } from "./timeline/traces.js";
import { bindTransport } from "./transport.js";
import type { Focus, PitchView } from "./views/pitch-view.js";

const FOCUSES: Focus[] = ["field", "agent", "ball"];

interface Parts {
  playback: Playback<FrameView>;
  space: Space;
  columns: Columns;
  traces: Traces;
  pitch: PitchView;
  timeBox: TimeBox;
}

export function bindControls({ playback, space, columns, traces, pitch, timeBox }: Parts): void {
  const jump = (index: number | undefined, whyNot: string): void =>
    index === undefined ? say(whyNot) : playback.goTo(index);
  const toMark = (isNext: boolean): void =>
    jump(
      columns.markFrom(playback.index, isNext ? 1 : -1),
      `There is no ${isNext ? "later" : "earlier"} issue, fall or lost pose.`,
    );
  const toWorst = (of: "head" | "ball"): void =>
    jump(columns.worstFrame(`${of}Errors`), `No error of the ${of} is known: that needs an estimate and the truth.`);
  const toChange = (isNext: boolean): void => {
    const [changes, here] = [traces.stateChanges(), playback.index];
    const change = isNext ? changes.find((index) => index > here) : changes.findLast((index) => index < here);
    jump(change, `There is no ${isNext ? "later" : "earlier"} change of a plotted state.`);
  };
  const clicks = {
    "worst-head": () => toWorst("head"),
    "worst-ball": () => toWorst("ball"),
    "previous-mark": () => toMark(false),
    "next-mark": () => toMark(true),
    copy() {
      playback.pause();
      void copyAsTest(playback.index);
    },
  };
  for (const [id, click] of Object.entries(clicks)) byId(id).onclick = click;
  bindTransport(playback, space, [
    {
      keys: ["p", "n"],
      shown: "P N",
      help: "The previous or next issue, fall or lost pose",
      run: (which) => toMark(which > 0),
    },
    {
      keys: [",", "."],
      shown: ", .",
      help: "The previous or next change of a plotted state",
      run: (which) => toChange(which > 0),
    },
    {
      keys: ["h", "b"],
      shown: "H B",
      help: "The largest error of the head or of the ball",
      run: (which) => toWorst(which ? "ball" : "head"),
    },
    { keys: ["t"], shown: "T", help: "Type a time to go to", run: () => timeBox.focus() },
    {
      keys: ["1", "2", "3"],
      shown: "1 2 3",
      help: "Show the whole field, or follow the agent or the ball",
      run: (which) => pitch.focus(FOCUSES[which]!),
    },
    { keys: ["c"], shown: "C", help: "Copy this frame as a vitest case", run: () => clicks.copy() },
  ]);
}
