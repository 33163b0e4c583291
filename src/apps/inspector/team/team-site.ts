import { messageOf } from "../../../core/errors/pitchsight-error.js";
import { agentSite } from "../agent-site.js";
import { sceneryOf } from "../bodies.js";
import { emptyHistory, loadRecording } from "../load-recording.js";
import { type InspectorServer, json, pageFile, serveSite, type Site, text } from "../server.js";
import type { Game, PlayerRecording } from "./game.js";
import { keyOf } from "./protocol.js";
import { gameViewOf, teamBodiesOf, teamFrameOf } from "./team-views.js";

/** So many players' own views stay in memory. An older one is read again when it is asked for. */
const MOST_OWN_VIEWS = 4;

/** Serves the team view of a game on loopback, and below `player/HALF-TEAM-NUMBER/` its players' own views. */
export function serveGame(game: Game, port: number): Promise<InspectorServer> {
  const ownViews = new Map<PlayerRecording, Promise<Site>>();

  async function openOwnView(recording: PlayerRecording): Promise<Site> {
    const source = await recording.open();
    const history = emptyHistory(source);
    loadRecording(history, source, game.store).catch((error: unknown) => {
      history.warnings.push(messageOf(error));
      history.progress = undefined;
    });
    return agentSite(history);
  }

  function ownView(recording: PlayerRecording, isOpening: boolean): Promise<Site> {
    // A live game's recording has grown since.
    const site = (isOpening && game.isLive ? undefined : ownViews.get(recording)) ?? openOwnView(recording);
    ownViews.delete(recording);
    if (ownViews.size === MOST_OWN_VIEWS) ownViews.delete(ownViews.keys().next().value!);
    ownViews.set(recording, site);
    return site;
  }

  return serveSite(async (path, query, key) => {
    const [, player, ownPath] = /^\/player\/([\d-]+)(\/.*)$/.exec(path) ?? [];
    if (ownPath) {
      const recording = game.recordings.find((each) => `${each.half}-${keyOf(each)}` === player);
      if (!recording) return text(404, "There is no recording of this player in this half.");
      return (await ownView(recording, query.has("opening")))(ownPath, query, key);
    }
    if (path === "/api/game") return json({ key, ...gameViewOf(game) });
    if (path === "/api/scenery") return json(sceneryOf(game.field));
    const [, kind, from, to] = /^\/api\/(frame|bodies|bands)\/(\d{1,12})(?:-(\d{1,12}))?$/.exec(path) ?? [];
    if (!kind) return pageFile(path, "team.html");
    const index = Number(from);
    if (kind === "bands") return json(game.traces.between(query.get("name") ?? "", index, Number(to ?? index + 1)));
    if (index >= game.frames.frameCount) return text(404, `There are ${game.frames.frameCount} frames.`);
    return json(await (kind === "frame" ? teamFrameOf : teamBodiesOf)(game, index));
  }, port);
}
