// A game of `pitchsight match`: from its log, whole or not, or as it is played.
import { stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { IncidentFinder } from "../../../arena/match/incidents.js";
import { type MatchLog, openMatchLog, readUnfinishedLog } from "../../../arena/match/log.js";
import type { WatchedFrame } from "../../../arena/match/mind-reader.js";
import type { Mind } from "../../../arena/match/mind.js";
import { recordingPath, TEAM_NAMES } from "../../../arena/match/squad.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import type { ServerName } from "../../../core/soccer/server.js";
import { identifyAgent } from "../../../recording/identify-agent.js";
import { truthKey } from "../../../recording/truth.js";
import { Field } from "../../../servers/field.js";
import { dialectOfRobot } from "../../../servers/index.js";
import { Archive } from "../archive.js";
import { warningsTo } from "../load-recording.js";
import { packTruth } from "../packing.js";
import { type Account, Agreement } from "./agreement.js";
import { Game, type OpenedGame, type PlayerRecording } from "./game.js";
import type { Outlines } from "./outlines.js";
import { readPlayer } from "./player-cycles.js";
import type { PlayerId } from "./protocol.js";

/** No ball rolls for longer after its shot. */
const FRAMES_BEFORE_GOAL = 750;
/** The page seeks, and does not play, when it moves by more frames. Reading then rests for so many milliseconds. */
const SEEK = { frames: 50, restMs: 300 };

/** Waits until every frame has been surveyed. */
type Surveyed = () => Promise<void> | undefined;
type Listed = MatchLog["recordings"][number];
/** One player's minds, from frame `start` on. */
interface Replayed {
  readonly start: number;
  readonly minds: Archive<Mind | undefined>;
}

/** Opens at the first frame of `half`. Only the index is read before that can be shown. */
export async function openLoggedGame(title: string, path: string, half = 1): Promise<OpenedGame> {
  const log = await openMatchLog(path);
  const replayed: Replayed[] = [];
  /** The reading waits for this, so that a seek has the processor to itself. */
  let rest: Promise<void> | undefined;
  let lastAsked = Infinity;
  const game = new Game(title, Field.from(undefined, log.server), {
    frameCount: log.frameCount,
    frame(index) {
      if (Math.abs(index - lastAsked) > SEEK.frames) rest = sleep(SEEK.restMs);
      lastAsked = index;
      return log.frame(index);
    },
    minds: async (index) => [
      ...(await log.minds(index)),
      ...replayed.flatMap(({ start, minds }) => minds.at(index - start) ?? []),
    ],
  });
  game.teams.splice(0, 2, ...TEAM_NAMES);
  game.opening = log.events.find((event) => event.half === half)?.frame ?? 0;
  const fileOf = (listed: Listed): string => join(dirname(path), listed.path);
  let surveyed: Promise<void> | undefined;
  game.recordings.push(...log.recordings.map((listed) => recordingOf(game, listed, fileOf(listed), () => surveyed)));

  async function read(): Promise<void> {
    // A log holds on to one block, so the page and the reading each get their own.
    const again = await openMatchLog(path);
    const hasMinds = log.frameCount > 0 && (await again.minds(0)).length > 0;
    // The keepers come first. A recording that is not as the game left it may be of another game.
    const unchecked: Listed[] = [];
    for (const listed of log.recordings.toSorted((a, b) => a.unum - b.unum || a.team - b.team)) {
      const size = (await stat(fileOf(listed)).catch(() => undefined))?.size;
      if (size !== undefined && size !== listed.bytes) unchecked.push(listed);
    }
    let done = 0;
    const steps = 1 + Number(hasMinds) + unchecked.length;
    async function eachFrame(take: (index: number) => Promise<void>): Promise<void> {
      for (let index = 0; index < log.frameCount; index++) {
        await rest;
        await take(index);
        game.progress = (done + index / log.frameCount) / steps;
      }
      done++;
    }
    await (surveyed = findGoals(game, again, () => rest).then(() =>
      eachFrame(async (index) => game.survey(await again.frame(index))),
    ));
    if (hasMinds) await eachFrame(async (index) => game.trace(index, await again.minds(index)));
    await again.close();
    for (const listed of unchecked) {
      await replay(game, listed, fileOf(listed), path, hasMinds ? undefined : replayed).catch((error: unknown) => {
        if (!(error instanceof PitchsightError) || error.code === "MIXED_MATCHES") throw error;
        // A damaged recording takes nothing from the log, or from the other players.
        game.warnings.push(error.message);
      });
      game.progress = ++done / steps;
    }
  }
  return { game, read };
}

/** The goals are what a user comes for, so they are looked up before all else is read. */
async function findGoals(game: Game, log: MatchLog, rest: () => unknown): Promise<void> {
  for (const { frame: end } of log.events.filter(
    ({ goals }, k) => k > 0 && goals.join() !== log.events[k - 1]!.goals.join(),
  )) {
    const start = Math.max(0, end - FRAMES_BEFORE_GOAL);
    const finder = new IncidentFinder(game.field, start);
    for (let index = start; index <= end; index++) {
      await rest();
      const frame = await log.frame(index);
      for (const goal of finder.next(frame).filter(({ kind }) => kind === "goal" && index === end))
        game.note(goal, frame, index);
    }
  }
}

/** Checks a recording against the log. `replayed` gets its minds, which a log of version 1 lacks. */
async function replay(game: Game, listed: Listed, file: string, log: string, replayed?: Replayed[]): Promise<void> {
  const { half, team, unum } = listed;
  const agent = { ...(await identifyAgent(file)), unum };
  const agreement = new Agreement();
  let own: Replayed | undefined;
  for await (const cycle of readPlayer({ file, agent, team }, warningsTo(game.warnings))) {
    const index = game.outlines.indexOf(half, cycle.time);
    if (index === undefined) continue;
    agreement.compare([cycle, accountOf(game.outlines, index, log)]);
    if (!replayed) continue;
    if (!own) replayed.push((own = { start: index, minds: new Archive(game.store) }));
    while (own.start + own.minds.length < index) own.minds.push(undefined);
    if (own.start + own.minds.length > index) continue;
    own.minds.push(cycle.mind);
    game.trace(index, [cycle.mind]);
  }
  agreement.finish();
}

function accountOf(outlines: Outlines, index: number, file: string): Account {
  return {
    file,
    get places() {
      const heads = outlines
        .robots(index)
        .map(({ side, unum, head }) => [truthKey(side, unum), head.position] as const);
      const all = [["ball", outlines.ball(index)] as const, ...heads];
      return new Map(all.map(([key, position]) => [key, { position, sigma: 0 }]));
    },
  };
}

/** Its truth is the game's, once that has been surveyed. */
function recordingOf(
  { outlines }: Game,
  { half, team, unum }: PlayerId & { half: number },
  file: string,
  surveyed?: Surveyed,
): PlayerRecording {
  async function truthAt(time: number): Promise<Float32Array | undefined> {
    if (outlines.indexOf(half, time) === undefined) await surveyed?.();
    const index = outlines.indexOf(half, time);
    const robots = index === undefined ? [] : outlines.robots(index);
    const own = robots.find((robot) => robot.team === team && robot.unum === unum);
    const others = robots.flatMap((robot) => (robot === own ? [] : robot.head.position));
    return own && packTruth(own.side, own.head, outlines.ball(index!), others);
  }
  return { half, team, unum, open: async () => ({ file, agent: await identifyAgent(file), truthAt }) };
}

/** A game that is about to be played and kept in `folder`, and the function that takes its frames. */
export function liveGame(folder: string, server: ServerName): { game: Game; take: (watched: WatchedFrame) => void } {
  const game = Object.assign(new Game("live", Field.from(undefined, server)), { isLive: true, progress: undefined });
  return { game, take: (watched) => take(game, folder, watched) };
}

/** As much as was kept of a game that was killed. `undefined` if that is no frame. */
export async function openUnfinishedGame(path: string): Promise<OpenedGame | undefined> {
  const frames = readUnfinishedLog(path);
  const { value: first } = await frames.next();
  if (!first) return undefined;
  const server = dialectOfRobot(first.frame.players[0]?.robotType)?.name;
  const game = new Game(basename(dirname(resolve(path))), Field.from(undefined, server));
  game.warnings.push(printable(`The game of ${path} did not finish, and is shown as far as it was kept.`));
  let reading: Promise<void> | undefined;
  async function read(): Promise<void> {
    take(game, dirname(path), first!, () => reading);
    for await (const watched of frames) take(game, dirname(path), watched, () => reading);
  }
  return { game, read: () => (reading = read()) };
}

/** Adds a frame, and at a half's start lists its players' recordings in `folder`. */
function take(game: Game, folder: string, { frame, minds }: WatchedFrame, surveyed?: Surveyed): void {
  const { half } = frame;
  for (const { team, unum } of game.recordings.at(-1)?.half === half ? [] : minds) {
    const file = join(folder, recordingPath(half, TEAM_NAMES[team], unum));
    game.recordings.push(recordingOf(game, { half, team, unum }, file, surveyed));
  }
  game.add(frame, minds);
}
