import { bodiesOf, sceneryOf } from "./bodies.js";
import type { History } from "./history.js";
import { MOST_TRACES } from "./protocol.js";
import { type InspectorServer, json, pageFile, serveSite, type Site, text } from "./server.js";
import { LEAD_IN, testCaseOf } from "./test-case.js";
import { frameOf, subjectOf, timelineOf, tracesOf } from "./views.js";

/** So many open pages can copy a test of a frame that a live history has since forgotten. */
const MOST_PAGES = 8;

/** Serves one agent's page on loopback. Port 0 takes a free one. */
export function serveInspector(history: History, port: number): Promise<InspectorServer> {
  return serveSite(agentSite(history), port);
}

/** The page of one agent, and what it asks for. */
export function agentSite(history: History): Site {
  /** By page: the frame that it was given last, with those before it that its test needs. */
  const onShow = new Map<string | null, History>();
  return (path, query, key) => {
    if (path === "/api/subject") return json(subjectOf(history));
    if (path === "/api/scenery") return json(sceneryOf(history.agent.field));
    const [, kind, digits] = /^\/api\/(timeline|traces|frame|test|bodies)\/(\d{1,12})$/.exec(path) ?? [];
    if (!kind) return pageFile(path, "index.html");
    // A live history may forget a frame between the page's look at the timeline and its request.
    const index = Math.max(Number(digits), query.has("or-oldest") ? history.first : 0);
    if (kind === "timeline") return json({ key, ...timelineOf(history, index) });
    if (kind === "traces") return json(tracesOf(history, index, query.getAll("name").slice(0, MOST_TRACES)));
    const page = query.get("page");
    const held = onShow.get(page);
    const source = held?.end === index + 1 && kind !== "frame" ? held : history;
    if (!source.at(index)) return text(404, `Only messages ${history.first + 1} to ${history.end} are kept.`);
    if (kind !== "frame") return kind === "test" ? text(200, testCaseOf(source, index)) : json(bodiesOf(source, index));
    onShow.delete(page);
    if (onShow.size === MOST_PAGES) onShow.delete(onShow.keys().next().value!);
    onShow.set(page, history.excerpt(index - LEAD_IN.messages, index + 1));
    return json(frameOf(history, index));
  };
}
