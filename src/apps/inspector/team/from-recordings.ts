// A game from its players' recordings, which are read side by side.
import { basename, dirname, resolve } from "node:path";
import type { Pair, TeamIndex } from "../../../arena/match/settings.js";
import type { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { quote } from "../../../core/errors/printable.js";
import { oppositeSide } from "../../../core/soccer/side.js";
import type { RecordedAgent } from "../../../recording/identify-agent.js";
import type { ReadLogOptions } from "../../../recording/log-messages.js";
import { findTruth, truthKey } from "../../../recording/truth.js";
import { Field } from "../../../servers/field.js";
import { trackProgress } from "../../analysis/progress.js";
import { findPlayer } from "../../analysis/recorded-player.js";
import { whyEmpty } from "../../analysis/truth/truth-track.js";
import { warningsTo } from "../load-recording.js";
import { Agreement, foreignTruth, mixedMatches } from "./agreement.js";
import type { GameFrame, GameRobot } from "./game-frame.js";
import { Game, type OpenedGame } from "./game.js";
import { type PlayerCycle, readPlayer, type RecordedPlayer } from "./player-cycles.js";
import { TruthReader } from "./true-cycles.js";

/** Without the truth, a robot stays on the pitch for this many seconds after someone has seen it. */
const SEEN_SECONDS = 2;
const UNKNOWN_TEAM = "Opponents";

/** What the user says of the files. `truth: false` ignores the truth files beside them. */
export interface RecordingOptions {
  readonly agent: Partial<RecordedAgent>;
  readonly truth?: string | false | undefined;
}

type HalfPlayer = RecordedPlayer & { readonly half: number; readonly truth: string | undefined };

/** `pitchsight match` has a server for each half, and names the half in a recording's name or folder. */
const halfOf = (file: string): number =>
  Number(/\bhalf-([12])\b/.exec(`${basename(file)} ${basename(dirname(resolve(file)))}`)?.[1] ?? 1);

export async function openRecordings(title: string, files: string[], options: RecordingOptions): Promise<OpenedGame> {
  const players: HalfPlayer[] = [];
  for (const file of files) players.push(await identify(file, players, options));
  const { field, server } = players[0]!.agent;
  const game = new Game(title, Field.from(field, server));
  game.teams[1] = UNKNOWN_TEAM;
  for (const { file, agent, team, half, truth } of players) {
    game.teams[team] = agent.teamName;
    game.recordings.push({ half, team, unum: agent.unum, open: () => Promise.resolve({ file, agent, truth }) });
  }
  async function read(): Promise<void> {
    const halves = [1, 2].map((half) => players.filter((each) => each.half === half)).filter(({ length }) => length);
    const nextHalf = await trackProgress(
      halves.map(([first]) => first!.file),
      (share) => (game.progress = share),
    );
    let goals: GameFrame["goals"];
    for (const half of halves) goals = await readHalf(game, half, goals ?? [0, 0], nextHalf());
  }
  return { game, read };
}

async function identify(file: string, others: readonly HalfPlayer[], options: RecordingOptions): Promise<HalfPlayer> {
  const agent = (await findPlayer(file, options.agent, true)).player as HalfPlayer["agent"];
  const half = halfOf(file);
  const teams = [...new Set([...others.map((other) => other.agent.teamName), agent.teamName])];
  for (const other of others) {
    const { server, teamName, unum } = other.agent;
    const refuse = (reason: string): PitchsightError => mixedMatches(other.file, file, reason);
    if (server !== agent.server) throw refuse("they are of different servers");
    if (teams.length > 2) throw refuse(`there are three teams, ${teams.map(quote).join(", ")}`);
    if (other.half === half && teamName === agent.teamName && unum === agent.unum) {
      throw refuse(`both are of number ${unum} of ${quote(teamName)}`);
    }
  }
  const truth = options.truth === false ? undefined : (options.truth ?? findTruth(file));
  return { file, agent, half, truth, team: teams.indexOf(agent.teamName) as TeamIndex };
}

/** Returns the goals at its end. */
async function readHalf(
  game: Game,
  players: readonly HalfPlayer[],
  goalsBefore: Readonly<Pair<number>>,
  onProgress: ReadLogOptions["onProgress"],
): Promise<GameFrame["goals"]> {
  const options = warningsTo(game.warnings);
  const truthFile = players.find(({ truth }) => truth !== undefined)?.truth;
  const truths = truthFile === undefined ? undefined : new TruthReader(truthFile, options);
  const agreement = new Agreement();
  const seen = new Map<string, { robot: GameRobot; time: number }>();
  let goals: GameFrame["goals"];
  let hadTruth = false;
  for await (const cycles of sideBySide(players, options, onProgress)) {
    const truth = await truths?.at(cycles);
    hadTruth ||= !!truth;
    agreement.compare(truth ? [...cycles, truth] : cycles);
    const { player, side, time, field, game: state } = cycles[0]!;
    const leftTeam = (side === "left" ? player.team : 1 - player.team) as TeamIndex;
    const scores = [state.ourScore, state.theirScore];
    const [a, b] = player.team === 0 ? scores : scores.reverse();
    if (a !== undefined && b !== undefined) goals = [goalsBefore[0] + a, goalsBefore[1] + b];
    if (game.teams[1] === UNKNOWN_TEAM) game.teams[1] = opponentsOf(cycles[0]!) ?? UNKNOWN_TEAM;
    game.field = field;
    const { ball, players: robots } = truth ?? believed(cycles, seen);
    const frame = { half: players[0]!.half, leftTeam, time, goals, fouls: [], ball, players: robots };
    // Each file may begin with its own handshake.
    if (robots.length === 0 && game.frames.frameCount === 0) continue;
    game.add(
      { ...frame, gameTime: state.time, playMode: state.playMode, isBelieved: !truth },
      cycles.map(({ mind }) => mind),
    );
  }
  await truths?.close();
  agreement.finish();
  if (truths?.isEmpty) game.warnings.push(whyEmpty(truths.file));
  else if (truths && !hadTruth) throw foreignTruth(truths.file, players[0]!.file, "they share no cycle");
  return goals;
}

function opponentsOf({ data, side, player }: PlayerCycle): string | undefined {
  const { teamLeft: left, teamRight: right } = data.gameState ?? {};
  return { left, right }[oppositeSide(side)] ?? data.players.find(({ team }) => team !== player.agent.teamName)?.team;
}

/** The surest ball, each player where it believes itself to be, and the others where they were last seen. */
function believed(
  cycles: readonly PlayerCycle[],
  seen: Map<string, { robot: GameRobot; time: number }>,
): Pick<GameFrame, "ball" | "players"> {
  const { time } = cycles[0]!;
  for (const robot of [...cycles.flatMap((cycle) => cycle.seen), ...cycles.flatMap(({ self }) => self ?? [])]) {
    seen.set(truthKey(robot.side, robot.unum), { robot, time });
  }
  const [ball] = cycles.flatMap((cycle) => cycle.ball ?? []).sort((one, other) => one.sigma - other.sigma);
  return { ball, players: [...seen.values()].flatMap((last) => (time - last.time > SEEN_SECONDS ? [] : last.robot)) };
}

/** The players' messages, cycle by cycle. */
async function* sideBySide(
  players: readonly RecordedPlayer[],
  options: ReadLogOptions,
  onProgress: ReadLogOptions["onProgress"],
): AsyncGenerator<PlayerCycle[]> {
  const readers = players.map((player, k) => readPlayer(player, k === 0 ? { ...options, onProgress } : options));
  const next = async (k: number): Promise<PlayerCycle | undefined> => (await readers[k]!.next()).value as PlayerCycle;
  const waiting: (PlayerCycle | undefined)[] = [];
  for (const k of readers.keys()) waiting.push(await next(k));
  const begun = new Set<number>();
  while (waiting.some(Boolean)) {
    const time = Math.min(...waiting.map((cycle) => cycle?.time ?? Infinity));
    const due = [...waiting.keys()].filter((k) => waiting[k]?.time === time);
    if (begun.size > 0 && [...begun].every((k) => !waiting[k])) {
      throw mixedMatches(players[[...begun][0]!]!.file, players[due[0]!]!.file, "one ends before the other begins");
    }
    yield due.map((k) => waiting[k]!);
    for (const k of due) {
      begun.add(k);
      waiting[k] = await next(k);
    }
  }
}
