// The page asks and the server answers; nothing is ever pushed. So a slow or closed browser leaves no queue behind.
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import { messageOf } from "../../core/errors/pitchsight-error.js";
import { packageFile } from "../../core/package-file.js";
import { listenOnLoopback, LOOPBACK } from "../../core/wire/listen.js";
import { userSecret } from "../../core/wire/user-secret.js";
import type { History } from "./history.js";
import { MOST_TRACES, RUN_HEADER } from "./protocol.js";
import { testCaseOf } from "./test-case.js";
import { frameOf, subjectOf, timelineOf, tracesOf } from "./views.js";

const PAGE_FOLDER = "dist/apps/inspector/page";
const PAGE_FILES = new Map([
  ["/", { name: "index.html", type: "text/html" }],
  ["/main.js", { name: "main.js", type: "text/javascript" }],
  ["/style.css", { name: "style.css", type: "text/css" }],
]);
const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};
/** A browser opens six at most. */
const MOST_CONNECTIONS = 32;
/** Then the client must connect again, which bounds the answers that wait for one that never reads. */
const MOST_REQUESTS_PER_CONNECTION = 100;
/** A connection that neither sends nor reads for this long is dropped. */
const IDLE_MS = 30_000;

interface Answer {
  status: number;
  type: string;
  body: string | Buffer;
}

/** A running inspector. */
export interface InspectorServer {
  /** The page's address. Its path is a random token, without which nothing is served. */
  readonly url: string;
  /** Drops every browser and frees the port. */
  close(): Promise<void>;
}

const text = (status: number, body: string): Answer => ({ status, type: "text/plain", body });
const json = (value: object): Answer => ({ status: 200, type: "application/json", body: JSON.stringify(value) });

/** Serves the page for a history on loopback. Port 0 takes a free one. */
export async function serveInspector(history: History, wantedPort: number): Promise<InspectorServer> {
  const run = randomUUID();
  const server = createServer().setTimeout(IDLE_MS);
  server.maxConnections = MOST_CONNECTIONS;
  server.maxRequestsPerSocket = MOST_REQUESTS_PER_CONNECTION;
  const port = await listenOnLoopback(server, wantedPort);
  const key = keyOfPort(port);
  const root = `/${keyedHash(key, run)}/`;
  const url = `http://${LOOPBACK}:${port}${root}`;
  const hosts = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${port}`).host);

  async function answer(request: IncomingMessage): Promise<Answer> {
    const target = request.url!.slice(root.length - 1);
    const path = target.split("?")[0]!;
    if (!startsWithSecret(request.url!, root) || !isOwn(request, hosts, path)) {
      return text(403, "The inspector answers only its own page. Open the whole address that your program printed.");
    }
    if (request.method !== "GET" && request.method !== "HEAD") return text(405, "Only GET is served.");
    const file = PAGE_FILES.get(path);
    const query = new URLSearchParams(target.slice(path.length));
    if (!file) return answerFromHistory(history, path, query, key) ?? text(404, "Not found.");
    return readFile(packageFile(`${PAGE_FOLDER}/${file.name}`)).then(
      (body) => ({ status: 200, type: file.type, body }),
      () => text(500, "The inspector's page is not built. Run `npm run build`."),
    );
  }

  // Whatever goes wrong here must not end the agent that shares this process.
  server.on("error", () => {});
  server.on("request", (request, response) => {
    void answer(request)
      .catch((error: unknown) => text(500, messageOf(error)))
      .then(({ status, type, body }) => {
        response
          .writeHead(status, { ...HEADERS, [RUN_HEADER]: run, "Content-Type": `${type}; charset=utf-8` })
          .end(body);
      });
  });
  return {
    url,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

const keyedHash = (key: string, text: string): string =>
  createHmac("sha256", key).update(text).digest("hex").slice(0, 32);

/**
 * The token is a keyed hash of the run's random name, which is public. Only a page that had this port's token gets the
 * key, and so can follow the same user's next run on the port without ever sending a lasting secret to it.
 */
function keyOfPort(port: number): string {
  try {
    return keyedHash(userSecret("inspector"), String(port));
  } catch {
    // With nowhere to keep a secret, an open page cannot follow.
    return randomUUID();
  }
}

function startsWithSecret(text: string, secret: string): boolean {
  return timingSafeEqual(Buffer.alloc(secret.length, text), Buffer.from(secret));
}

/** Another site may link to the page. It may not read from the server, neither directly nor by a name of its own. */
function isOwn({ headers }: IncomingMessage, hosts: string[], path: string): boolean {
  const { host = "", origin, "sec-fetch-site": site = "none" } = headers;
  if (!hosts.includes(host.toLowerCase()) || (origin !== undefined && origin !== `http://${host}`)) return false;
  return path === "/" || site === "none" || site === "same-origin";
}

function answerFromHistory(history: History, path: string, query: URLSearchParams, key: string): Answer | undefined {
  if (path === "/api/subject") return json(subjectOf(history));
  const [, kind, digits] = /^\/api\/(timeline|traces|frame|test)\/(\d{1,12})$/.exec(path) ?? [];
  // A live history may forget a frame between the page's look at the timeline and its request.
  const index = Math.max(Number(digits), query.has("or-oldest") ? history.first : 0);
  if (kind === "timeline") return json({ key, ...timelineOf(history, index) });
  if (kind === "traces") return json(tracesOf(history, index, query.getAll("name").slice(0, MOST_TRACES)));
  if (!kind) return undefined;
  if (!history.at(index)) return text(404, `Only messages ${history.first + 1} to ${history.end} are kept.`);
  return kind === "frame" ? json(frameOf(history, index)) : text(200, testCaseOf(history, index));
}
