import { type FrameView, MARK, type Subject, type Timeline } from "../protocol.js";
import { api } from "./api.js";
import { type Bookmark, readBookmark, writeBookmark } from "./bookmark.js";
import { bindControls } from "./controls.js";
import { byId } from "./dom.js";
import { showCommands } from "./panels/commands.js";
import { DebugValues } from "./panels/debug-values.js";
import { showEstimates } from "./panels/estimates.js";
import { showGame, showSubject } from "./panels/header.js";
import { addPanelButtons, holdScroll } from "./panels/layout.js";
import { leaveBadItem, revealBadItem, showMessage } from "./panels/message.js";
import { Playback } from "./playback.js";
import { Poller, showNotices } from "./poller.js";
import { Space } from "./space/space.js";
import { say } from "./status.js";
import { TimeBox } from "./time-box.js";
import { Columns } from "./timeline/columns.js";
import { TimelineView } from "./timeline/timeline-view.js";
import { Traces } from "./timeline/traces.js";
import { showTransport } from "./transport.js";
import { AGENT_LEGEND, ALWAYS_IN_LEGEND, drawFrame } from "./views/agent-pitch.js";
import { CameraView } from "./views/camera-view.js";
import { PitchView } from "./views/pitch-view.js";

/** A live agent's truth and answer come after its frame, so this many frames are asked for again. */
const LATE_FRAMES = 100;

const columns = new Columns();
const traces = new Traces(columns);
const camera = new CameraView();
const pitch = new PitchView(AGENT_LEGEND, Object.keys(ALWAYS_IN_LEGEND), 4);
const space = new Space();
const debugValues = new DebugValues(traces);
const playback = new Playback(columns, { onMove: showPosition, onFrame: showFrame });
const timeline = new TimelineView(columns, traces, (index) => playback.goTo(index));
const timeBox = new TimeBox(playback, columns);
const poller = new Poller({ playback, catchUp, leaveRun: () => writeBookmark((opening = { plots: traces.chosen })) });
let subject: Subject | undefined;
/** Where the page is to open, until it has. */
let opening: Bookmark | undefined;

function showPosition(): void {
  timeline.point(playback.index);
  showTransport(playback);
  byId("forgotten").hidden = !playback.isForgotten;
  byId("position").textContent = playback.shown ? `message ${playback.shown.index + 1} of ${columns.end}` : "";
  if (!opening) writeBookmark({ index: playback.mode === "live" ? undefined : playback.index, plots: traces.chosen });
}

function showFrame(frame: FrameView): void {
  leaveBadItem();
  holdScroll();
  camera.show(frame.sight);
  const { self, ball, truth } = frame;
  pitch.show((pen) => drawFrame(pen, frame), {
    agent: self?.position ?? truth?.head,
    ball: ball?.position ?? truth?.ball,
  });
  space.show(frame.index);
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

function followAddress(): void {
  opening = readBookmark();
  traces.chosen = opening.plots;
  poller.wake();
}

/** Goes to the address's message once that is read, or else follows the agent or starts at the first pose. */
function open({ time, index = time === undefined ? time : columns.frameAt(time) }: Bookmark, isLoading: boolean): void {
  if (isLoading && (time === undefined ? (index ?? 0) >= columns.end : time > (columns.span?.[1] ?? -Infinity))) return;
  opening = undefined;
  if (index === undefined) return playback.canGoLive ? playback.goToEnd() : playback.goTo(columns.opening);
  if (columns.markAt(index) === undefined) say(`There is no message ${index + 1} here. This is the nearest.`);
  playback.goTo(index);
}

/** Catches up with the server's timeline. */
async function catchUp(): Promise<Timeline> {
  const endBefore = columns.end;
  const answer = await api.timeline(Math.max(0, endBefore - (playback.canGoLive ? LATE_FRAMES : 0)));
  columns.take(answer);
  while (columns.end < answer.end) columns.take(await api.timeline(columns.end));
  traces.kinds = new Map(answer.traceKinds);

  // A live agent learns its side and number only from the server.
  const isOtherPitch = JSON.stringify(subject?.field) !== JSON.stringify(answer.field);
  if (!subject || isOtherPitch || (playback.canGoLive && (subject.unum === undefined || subject.side === undefined))) {
    subject = await api.subject();
    showSubject(subject);
    camera.setSubject(subject);
    pitch.setGround(subject);
    playback.canGoLive = subject.file === undefined;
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

traces.onChoice = () => {
  debugValues.show(playback.shown?.answer);
  timeline.refresh();
  showPosition();
  poller.wake();
};
// The team view serves its players' pages two folders down.
Object.assign(byId("back"), {
  hidden: !location.pathname.includes("/player/"),
  onclick: () => (history.length > 1 ? history.back() : location.assign("../../")),
});
addPanelButtons();
bindControls({ playback, space, columns, traces, pitch, timeBox });
addEventListener("hashchange", followAddress);
followAddress();
void poller.run();
