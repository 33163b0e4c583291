// The estimates in words. Under the built-in one stand the user's own and the truth.
import { distanceBetween, type FrameView, type Point, type Spread } from "../../protocol.js";
import { byId, fillTerms, type Term } from "../dom.js";
import { ago, fullOriginOf, isHeard, originOf } from "../origin.js";
import { coordinates, degrees, hex, length } from "../units.js";
import { POSTURES } from "./header.js";

type Row = Term | false | undefined;

const sigma = ([xx, , yy]: Spread): string => `σ ${length(Math.sqrt(Math.max(xx, yy)))}`;

export function showEstimates(frame: FrameView): void {
  const { whyNoTruth } = frame;
  const rows: Row[] = [
    ...headRows(frame),
    ...ballRows(frame),
    whyNoTruth !== undefined && ["No truth", whyNoTruth, "subject"],
    ...speechRows(frame),
    ...playerRows(frame),
  ];
  fillTerms(
    byId("estimates"),
    rows.filter((row) => !!row),
  );
}

/** The truth and the error against it, and the user's estimate with its own error or else its distance from ours. */
function compare(builtIn: Point | undefined, yours: Point | undefined, truth: Point | undefined, axes: 2 | 3): Row[] {
  const off = (one: Point, other: Point): string => length(distanceBetween(one, other, axes));
  const verdict = yours && (truth ? `, error ${off(yours, truth)}` : builtIn && `, ${off(yours, builtIn)} apart`);
  return [
    yours && ["yours", coordinates(yours) + (verdict ?? ""), "yours"],
    truth && ["true", coordinates(truth) + (builtIn ? `, error ${off(builtIn, truth)}` : "")],
  ];
}

function headRows({ self, posture, truth, answer }: FrameView): Row[] {
  const yourHeading = answer?.estimate?.heading;
  return [
    ["Head", self ? `${coordinates(self.position)}, ${sigma(self.spread)}` : "unknown", "subject"],
    ...compare(self?.position, answer?.estimate?.head, truth?.head, 3),
    self && [
      "heading",
      `${degrees(self.heading)}, σ ${degrees(self.headingSigma, 3)}; torso ${degrees(self.torsoHeading)}`,
    ],
    yourHeading !== undefined && ["yours", degrees(yourHeading), "yours"],
    ["posture", posture ? POSTURES[posture] : "unknown"],
    self && ["source", `pose fixed ${ago(self.age)}`],
  ];
}

function ballRows({ ball, truth, answer }: FrameView): Row[] {
  return [
    ["Ball", ball ? `${coordinates(ball.position)}, ${sigma(ball.spread)}` : "unknown", "subject"],
    ...compare(ball?.position, answer?.estimate?.ball, truth?.ball, 2),
    ball && ["speed", `${ball.speed.toFixed(2)} m/s`],
    ball && ["source", fullOriginOf(ball), isHeard(ball) ? "heard" : ""],
  ];
}

function speechRows({ heard }: FrameView): Row[] {
  const texts = heard.map(({ team, direction, message, bytes }) => {
    const isText = !bytes || bytes.every((byte) => byte >= 0x20 && byte < 0x7f);
    const from = direction === "self" ? "itself" : `${team === undefined ? "" : `${team} at `}${degrees(direction, 0)}`;
    return `${isText ? `"${message}"` : `bytes ${hex(bytes)}`} from ${from}`;
  });
  return [["Speech", texts[0] ?? "none in this message", "subject"], ...texts.slice(1).map((text): Row => ["", text])];
}

function playerRows({ players, answer }: FrameView): Row[] {
  const nameOf = ({ teammate, unum }: { teammate: boolean; unum: number }): string =>
    `${teammate ? "mate" : "opp."} ${unum}`;
  const yours = new Map(answer?.estimate?.players.map((player) => [nameOf(player), player.place]));
  const builtIn = new Map(players.map((player) => [nameOf(player), player]));
  const heard = players.filter(isHeard).length;
  return [
    ["Players", `${players.length - heard} seen, ${heard} heard`, "subject"],
    ...[...new Set([...builtIn.keys(), ...yours.keys()])].flatMap((name): Row[] => {
      const player = builtIn.get(name);
      const text = player ? `${coordinates(player.place)}, ${originOf(player)}` : "unknown";
      return [
        [name, text, player && isHeard(player) ? "heard" : ""],
        ...compare(player?.place, yours.get(name), undefined, 2),
      ];
    }),
  ];
}
