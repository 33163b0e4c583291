// The page asks and the server answers; nothing is ever pushed. So a slow or closed browser leaves no queue behind.
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import { extname } from "node:path";
import { messageOf } from "../../core/errors/pitchsight-error.js";
import { packageFile } from "../../core/package-file.js";
import { listenOnLoopback, LOOPBACK } from "../../core/wire/listen.js";
import { userSecret } from "../../core/wire/user-secret.js";
import { RUN_HEADER } from "./protocol.js";

const PAGE_FOLDER = "dist/apps/inspector/page";
const ASSET = /^\/([\w-]+\.(?:js|css))$/;
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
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

/** Answers a path below the token. `key` is for the page, as in its timeline. */
export type Site = (path: string, query: URLSearchParams, key: string) => Answer | Promise<Answer>;

/** A running inspector. */
export interface InspectorServer {
  /** The page's address. Its path is a random token, without which nothing is served. */
  readonly url: string;
  /** Drops every browser and frees the port. */
  close(): Promise<void>;
}

export const text = (status: number, body: string): Answer => ({ status, type: "text/plain", body });
export const json = (value: object): Answer => ({ status: 200, type: "application/json", body: JSON.stringify(value) });

/** The `page` itself for `/`, or one of the built scripts and styles. */
export async function pageFile(path: string, page: string): Promise<Answer> {
  const name = path === "/" ? page : ASSET.exec(path)?.[1];
  const body = name && (await readFile(packageFile(`${PAGE_FOLDER}/${name}`)).catch(() => undefined));
  if (body) return { status: 200, type: TYPES[extname(name)]!, body };
  return path === "/" ? text(500, "The inspector's page is not built. Run `npm run build`.") : text(404, "Not found.");
}

/** Serves a site on loopback. Port 0 takes a free one. */
export async function serveSite(site: Site, wantedPort: number): Promise<InspectorServer> {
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
    return site(path, new URLSearchParams(target.slice(path.length)), key);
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
