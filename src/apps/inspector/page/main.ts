import { type FrameView, MARK, type Subject, type Timeline } from "../protocol.js";
import { type Bookmark, readAddress, writeAddress } from "./address.js";
import { api, NewRun } from "./api.js";
import { bindControls } from "./controls.js";
import { byId, fill } from "./dom.js";
import { showCommands } from "./panels/commands.js";
import { DebugValues } from "./panels/debug-values.js";
import { showEstimates } from "./panels/estimates.js";
import { showGame, showSubject } from "./panels/header.js";
import { addPanelButtons, holdScroll } from "./panels/layout.js";
import { revealBadItem, showMessage } from "./panels/message.js";
import { Playback } from "./playback.js";
import { say } from "./status.js";
import { TimeBox } from "./time-box.js";
import { Columns } from "./timeline/columns.js";
import { TimelineView } from "./timeline/timeline-view.js";
import { Traces } from "./timeline/traces.js";
import { CameraView } from "./views/camera-view.js";
import { PitchView } from "./views/pitch-view.js";

/** Milliseconds between two requests for the timeline. */
const POLL = { live: 60, behindLive: 250, loading: 250, idle: 1000 };
/** A live agent's truth and answer come after its frame, so this many frames are asked for again. */
const LATE_FRAMES = 100;

const columns = new Columns();
const traces = new Traces(columns);
const camera = new CameraView();
const pitch = new PitchView();
const debugValues = new DebugValues(traces);
const playback = new Playback(columns, { onMove: showPosition, onFrame: showFrame });
const timeline = new TimelineView(columns, traces, (index) => playback.goTo(index));
const timeBox = new TimeBox(playback, columns);
let subject: Subject | undefined;
let key: string | undefined;
/** Where the page is to open, until it has. */
let opening: Bookmark | undefined;
let pollNow = (): void => {};

function showPosition(): void {
  timeline.point(playback.index);
  byId("play").textContent = playback.mode === "paused" ? "Play" : "Pause";
  byId("live").ariaPressed = String(playback.mode === "live");
  byId("forgotten").hidden = !playback.isForgotten;
  byId("position").textContent = playback.shown ? `message ${playback.shown.index + 1} of ${columns.end}` : "";
  if (!opening) writeAddress({ index: playback.mode === "live" ? undefined : playback.index, plots: traces.chosen });
}

function showFrame(frame: FrameView): void {
  holdScroll();
  camera.show(frame.sight);
  pitch.show(frame);
  showGame(frame);
  showEstimates(frame);
  debugValues.show(frame.answer);
  showCommands(frame.answer, frame.answer ? "" : whyNoAnswer(frame.index));
  showMessage(frame);
  if (playback.mode === "paused") revealBadItem();
  timeBox.show();
  showPosition();
}

function whyNoAnswer(index: number): string {
  const lastAnswered = columns.first + columns.marks.findLastIndex((mark) => mark & MARK.answer);
  if (index < lastAnswered) return "This message got no answer: the agent was joining, or busy with an earlier one.";
  if (playback.canGoLive) return "This message has no answer yet.";
  return lastAnswered < columns.first
    ? "This file holds no commands."
    : "The recording ends before this message's answer.";
}

function showNotices(progress: number | undefined, warnings: string[]): void {
  const loading = byId("loading");
  loading.hidden = progress === undefined;
  loading.querySelector("progress")!.value = progress ?? 1;
  loading.querySelector("span")!.textContent = `Reading the recording: ${Math.floor((progress ?? 1) * 100)} %`;
  fill(byId("warning"), [warnings.join(" ")]).hidden = warnings.length === 0;
}

function followAddress(): void {
  opening = readAddress();
  traces.chosen = opening.plots;
  pollNow();
}

/** Goes to the address's message once that is read, or else follows the agent or starts at the first pose. */
function open({ index }: Bookmark, isLoading: boolean): void {
  if (isLoading && (index ?? 0) >= columns.end) return;
  opening = undefined;
  if (index === undefined) return playback.canGoLive ? playback.goToEnd() : playback.goTo(columns.opening);
  if (columns.markAt(index) === undefined) say(`There is no message ${index + 1} here. This is the nearest.`);
  playback.goTo(index);
}

/** Catches up with the server's timeline. */
async function catchUp(): Promise<Timeline> {
  const endBefore = columns.end;
  const answer = await api.timeline(Math.max(0, endBefore - (playback.canGoLive ? LATE_FRAMES : 0)));
  key = answer.key;
  columns.take(answer);
  while (columns.end < answer.end) columns.take(await api.timeline(columns.end));
  traces.kinds = new Map(answer.traceKinds);

  // A live agent learns its side and number only from the server.
  const isOtherPitch = JSON.stringify(subject?.field) !== JSON.stringify(answer.field);
  if (!subject || isOtherPitch || (playback.canGoLive && (subject.unum === undefined || subject.side === undefined))) {
    subject = await api.subject();
    showSubject(subject);
    camera.setSubject(subject);
    pitch.setSubject(subject);
    playback.canGoLive = subject.file === undefined;
    byId("live").hidden = !playback.canGoLive;
  }
  const hasGrown = columns.end > endBefore;
  if (opening) open(opening, answer.progress !== undefined);
  else playback.refresh(hasGrown);
  showNotices(answer.progress, answer.warnings);
  // The samples of a long file take seconds, which the rest does not wait for.
  if (hasGrown && !playback.canGoLive) timeline.refresh();
  if ((await traces.catchUp()) || (hasGrown && playback.canGoLive)) timeline.refresh();
  return answer;
}

/** Moves to the new run's page, unless it is another user's. The plots stay, and the messages are others. */
async function follow(run: NewRun, key: string): Promise<void> {
  const path = await run.pathFor(key);
  if (!(await fetch(path)).ok) return;
  writeAddress((opening = { plots: traces.chosen }));
  await new Promise(() => setTimeout(() => location.replace(path + location.hash), POLL.idle / 2));
}

async function poll(): Promise<never> {
  for (;;) {
    let pause = POLL.idle;
    const woken = new Promise<void>((resolve) => (pollNow = resolve));
    try {
      // A tab in the background asks for nothing, so it costs a live agent nothing.
      if (!document.hidden) {
        if ((await catchUp()).progress !== undefined) pause = POLL.loading;
        else if (playback.canGoLive) pause = playback.mode === "live" ? POLL.live : POLL.behindLive;
      }
    } catch (error) {
      if (error instanceof NewRun && key) await follow(error, key).catch(() => {});
      showNotices(undefined, ["The program behind this page has ended. If it failed, its terminal says why."]);
    }
    await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, pause))]);
  }
}

traces.onChoice = () => {
  debugValues.show(playback.shown?.answer);
  timeline.refresh();
  showPosition();
  pollNow();
};
addPanelButtons();
bindControls({ playback, columns, traces, pitch, timeBox });
addEventListener("hashchange", followAddress);
followAddress();
void poll();
