// The team view's page. Its address is like `#frame=53&team=1&value=intent`.
import { messageOf } from "../../../../core/errors/pitchsight-error.js";
import { type GameView, keyOf, type TeamFrame } from "../../team/protocol.js";
import { indexIn, readAddress, writeAddress } from "../address.js";
import { get, json } from "../api.js";
import { byId, fill } from "../dom.js";
import { addPanelButtons } from "../panels/layout.js";
import { Playback } from "../playback.js";
import { Poller, showNotices } from "../poller.js";
import { Space } from "../space/space.js";
import { say } from "../status.js";
import { bindTransport, showTransport } from "../transport.js";
import { PitchView } from "../views/pitch-view.js";
import { Roster } from "./roster.js";
import { isChosen, listedPlayer, sightOf, type TeamChoice, turner } from "./sight.js";
import { listGoals, listTeams, listValues, showScore } from "./team-header.js";
import { drawTeams, TEAM_LEGEND } from "./team-pitch.js";
import { TeamTimeline } from "./team-timeline.js";
import { causeOf, type Incident, nameOf, storyOf } from "./words.js";

/** A growing game's timeline is drawn anew this often, in milliseconds. */
const REDRAW_MS = 700;
/** Percepts can read 0.01 s less than their frame, and the nearest one is opened. */
const PERCEPT_LEAD = 0.004;
/** A press that moves further, in pixels, drags the pitch. */
const CLICK_SLACK = 4;

let game: GameView | undefined;
let choice: TeamChoice = 0;
let chosenName: string | undefined;
/** The player under the pointer, and the last one that was. */
let pointed: string | undefined;
let detailed: string | undefined;
/** Where the page is to open, until it has. */
let opening: { index?: number } | undefined;
let groundOnShow: string | undefined;
let drawnAt = -Infinity;

const reel = {
  ...{ noun: "frame", first: 0, end: 0, period: 1 },
  fetch: (index: number) => json<TeamFrame>(`frame/${index}`),
};
const playback = new Playback<TeamFrame>(reel, { onMove: showPosition, onFrame: showFrame });
const pitch = new PitchView(TEAM_LEGEND, ["robot", "ball", "ball-path"], 2.5);
const roster = new Roster();
const space = new Space();
const timeline = new TeamTimeline((index) => playback.goTo(index), goToIncident);
const poller = new Poller({ playback, catchUp, leaveRun: () => writeChoices((opening = {})) });

/** The user's, or else the one that most likely holds the decision. */
function valueName(): string | undefined {
  const names = game!.traceKinds.map(([name]) => name);
  const states = game!.traceKinds.filter(([name, kind]) => kind === "state" && name !== "role").map(([name]) => name);
  return [chosenName, "intent", ...states, ...names].find((name) => names.includes(name!));
}

function writeChoices({ index }: { index?: number }): void {
  const fields = Object.entries({
    frame: index === undefined ? index : index + 1,
    team: choice || undefined,
    value: chosenName,
  });
  writeAddress(
    new URLSearchParams(fields.flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]))),
  );
}

function followAddress(): void {
  const fields = readAddress();
  choice = ([1, "both"] as const).find((each) => String(each) === fields.get("team")) ?? 0;
  chosenName = fields.get("value") ?? undefined;
  opening = { index: indexIn(fields, "frame") };
  poller.wake();
}

function showPosition(): void {
  timeline.point(playback.index);
  showTransport(playback);
  byId("position").textContent = playback.shown ? `frame ${playback.shown.index + 1} of ${reel.end}` : "";
  if (!opening) writeChoices({ index: playback.mode === "live" ? undefined : playback.index });
}

/** The landmarks keep the server's names, so they turn with the pitch. */
function showGround({ ground }: GameView, isTurned: boolean): void {
  const wanted = JSON.stringify([ground, isTurned]);
  if (wanted === groundOnShow) return;
  groundOnShow = wanted;
  const landmarks = Object.entries(ground.landmarks).map(([name, at]) => [name, turner(isTurned)(at)] as const);
  pitch.setGround({ ...ground, landmarks: Object.fromEntries(landmarks) });
}

function showFrame(frame: TeamFrame | undefined = playback.shown): void {
  if (!game || !frame) return;
  const [known, sight] = [game, sightOf(frame, choice)];
  showGround(game, frame.leftTeam !== sight.home);
  const player = listedPlayer(sight, choice, detailed);
  pitch.show((pen) => drawTeams(pen, known, sight, choice, pointed, player), { ball: sight.ball?.place });
  fill(byId("pitch-note"), [frame.hasTruth ? "the truth" : "no truth here: the best of the beliefs"]);
  roster.show(game, sight, choice, valueName(), player);
  fill(byId("story"), [storyOf(game, frame.index)]);
  showScore(game, frame);
  space.show(frame.index);
  showPosition();
}

function showChoices(): void {
  const name = valueName();
  listTeams(game!, choice, (team) => choose(() => (choice = team)));
  listValues(game!, name, (each) => choose(() => (chosenName = each)));
  listGoals(game!, goToIncident);
  timeline.show({ game: game!, name, players: game!.players.filter(({ team }) => isChosen(choice, team)) });
  drawnAt = performance.now();
}

function choose(change: () => unknown): void {
  change();
  showChoices();
  showFrame();
}

/** A goal is shown at its shot and from close by, as the keeper who conceded it saw it, or else its scorer. */
function goToIncident(incident: Incident): void {
  const { kind, half, team, unum } = incident;
  const hasRecordings = (wanted: number): boolean => game!.players.some((each) => each.team === wanted);
  const isConceded = kind === "goal" && hasRecordings(1 - team);
  const concerned = isConceded ? (team ? 0 : 1) : team;
  playback.goTo(causeOf(incident));
  space.follow(nameOf(game!, incident));
  const player = keyOf({ team: concerned, unum: isConceded ? 1 : (unum ?? 1) });
  const isRecorded = hasRecordings(concerned);
  if (kind === "goal") {
    pitch.focus("ball");
    timeline.zoom(true);
    // That player's own view takes seconds to read, and is likely to be wanted next.
    if (isRecorded && !game!.isLive) get(`../player/${half}-${player}/api/subject`).catch(() => {});
  }
  choose(() => {
    if (choice !== "both" && isRecorded) choice = concerned;
    detailed = player;
  });
}

function jump(kinds: readonly Incident["kind"][], isNext: boolean): void {
  const all = game?.incidents.filter(({ kind }) => kinds.includes(kind)).sort((a, b) => causeOf(a) - causeOf(b));
  const { index } = playback;
  const found = isNext ? all?.find((each) => causeOf(each) > index) : all?.findLast((each) => causeOf(each) < index);
  if (found) goToIncident(found);
  else say(`There is no ${isNext ? "later" : "earlier"} ${kinds.length > 1 ? "mark" : kinds[0]}.`);
}

async function openOwnView(player: string): Promise<void> {
  const { half, time } = playback.shown!;
  const path = `player/${half}-${player}/`;
  playback.pause();
  try {
    await get(`../${path}api/subject?opening`);
    location.assign(`${path}#time=${(time - PERCEPT_LEAD).toFixed(3)}`);
  } catch (error) {
    say(messageOf(error));
  }
}

async function catchUp(): Promise<GameView> {
  const before = game;
  const now = (game = await json<GameView>("game"));
  Object.assign(reel, { end: now.end, period: now.period });
  playback.canGoLive = now.isLive;
  if (!playback.shown) showGround(now, false);
  showNotices(now.progress, now.warnings);
  const isGrowing = now.isLive || now.progress !== undefined;
  const hasEnded = !isGrowing && (before?.isLive || before?.progress !== undefined);
  if (opening || hasEnded || (isGrowing && performance.now() - drawnAt > REDRAW_MS)) {
    showChoices();
    // What has been read since may belong to the frame on show.
    if (!now.isLive) playback.reload();
  }
  const wanted = opening?.index ?? now.opening ?? Infinity;
  if (!opening) playback.refresh(now.end > (before?.end ?? 0));
  else if (wanted < now.end || !isGrowing) {
    const isFollowing = now.isLive && opening.index === undefined;
    opening = undefined;
    if (isFollowing) playback.goToEnd();
    else playback.goTo(wanted);
  }
  return now;
}

function bindPlayers(): void {
  const playerAt = ({ target }: Event): string | undefined =>
    (target as Element).closest<HTMLElement>("[data-player]")?.dataset.player;
  let press: { player: string | undefined; x: number; y: number } | undefined;
  const point = (event: Event): void => {
    const player = playerAt(event);
    if (player === pointed) return;
    [pointed, detailed] = [player, player ?? detailed];
    showFrame();
  };
  addEventListener("pointerover", point);
  addEventListener("focusin", point);
  // Not on click: the pitch takes the pointer for dragging, and is drawn anew between press and release.
  addEventListener("pointerdown", (event) => {
    press = event.button === 0 ? { player: playerAt(event), x: event.clientX, y: event.clientY } : undefined;
  });
  addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press?.player && Math.hypot(clientX - press.x, clientY - press.y) < CLICK_SLACK) void openOwnView(press.player);
  });
  byId("roster").onkeydown = (event) => void (event.key === "Enter" && openOwnView(playerAt(event)!));
}

const MARKS = ["goal", "shot", "foul", "fall"] as const;
byId("previous-mark").onclick = () => jump(MARKS, false);
byId("next-mark").onclick = () => jump(MARKS, true);
addPanelButtons();
bindPlayers();
bindTransport(playback, space, [
  {
    keys: ["g"],
    shown: "G",
    help: "The shot of the next goal; with Shift, of the previous",
    run: (_, { shiftKey }) => jump(["goal"], !shiftKey),
  },
  {
    keys: ["p", "n"],
    shown: "P N",
    help: "The previous or next goal, shot, foul or fall",
    run: (which) => jump(MARKS, which > 0),
  },
  {
    keys: ["z"],
    shown: "Z",
    help: "The timeline around the playhead, or of the whole game",
    run: () => timeline.zoom(!timeline.isClose),
  },
  {
    keys: ["1", "3"],
    shown: "1 3",
    help: "Show the whole field, or follow the ball",
    run: (which) => pitch.focus(which ? "ball" : "field"),
  },
]);
addEventListener("hashchange", followAddress);
followAddress();
void poller.run();
