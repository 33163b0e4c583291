import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { Server } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveInspector } from "../../src/apps/inspector/agent-site.js";
import { liveGame } from "../../src/apps/inspector/team/from-match.js";
import { serveGame } from "../../src/apps/inspector/team/team-site.js";
import { historyOf, MESSAGES, serve, writeRecording } from "./recordings.js";

const shortHistory = () => historyOf(writeRecording(MESSAGES.slice(0, 5)));

/** Unlike `fetch`, this sends the path and the headers exactly as given. */
async function ask(url: string, path: string, headers = {}, method = "GET") {
  const [response] = (await once(
    request(url, { path: new URL(url).pathname + path.slice(1), headers, method }).end(),
    "response",
  )) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("listens on loopback only", async () => {
  const listen = vi.spyOn(Server.prototype, "listen");
  onTestFinished(() => listen.mockRestore());
  await serve(await shortHistory());
  expect((listen.mock.contexts[0] as Server).address()).toMatchObject({ address: "127.0.0.1" });
});

test("answers its own page, by address or as localhost", async () => {
  const url = await serve(await shortHistory());
  for (const host of [new URL(url).host, `localhost:${new URL(url).port}`]) {
    const answer = await ask(url, "/api/frame/1", { host, origin: `http://${host}`, "sec-fetch-site": "same-origin" });
    expect(JSON.parse(answer.body).message).toBe(MESSAGES[1]);
    expect(answer.headers["content-security-policy"]).toContain("default-src 'none'");
    expect(answer.headers["access-control-allow-origin"]).toBeUndefined();
  }
});

test.each([
  { host: "other.example:PORT" },
  { host: "127.0.0.1.other.example:PORT" },
  { host: "127.0.0.1:1" },
  { origin: "http://other.example" },
  { origin: "http://127.0.0.1:1" },
  { origin: "null" },
  { "sec-fetch-site": "cross-site" },
  { "sec-fetch-site": "same-site" },
])("refuses a request with %o", async (headers) => {
  const url = await serve(await shortHistory());
  const filled = JSON.parse(JSON.stringify(headers).replace("PORT", new URL(url).port));
  for (const path of ["/api/frame/1", "/main.js"]) {
    expect(await ask(url, path, filled)).toMatchObject({
      status: 403,
      body: expect.not.stringContaining(new URL(url).pathname),
    });
  }
});

test("serves nothing without its token, gives that away in no refusal, and has a new one in each run", async () => {
  const history = await shortHistory();
  const first = await serveInspector(history, 0);
  const { origin, port, pathname } = new URL(first.url);
  expect(pathname).toMatch(/^\/[\da-f]{32}\/$/);
  for (const path of ["/", "/main.js", "/api/frame/1", `/${"0".repeat(32)}/api/frame/1`, pathname.slice(0, -2)]) {
    const answer = await ask(origin, path, { connection: "close" });
    expect(answer.status, path).toBe(403);
    expect(JSON.stringify(answer)).not.toContain(pathname.slice(1, -1));
  }
  await first.close();
  const second = await serveInspector(history, Number(port));
  onTestFinished(() => second.close());
  expect([(await ask(first.url, "/api/subject")).status, (await ask(second.url, "/api/subject")).status]).toEqual([
    403, 200,
  ]);
});

test("guards the team view and its players' views likewise", async () => {
  const { url, close } = await serveGame(liveGame("games", "mujoco").game, 0);
  onTestFinished(close);
  expect((await ask(url, "/api/game")).status).toBe(200);
  for (const path of ["/api/game", "/api/scenery", "/api/bodies/0", "/api/bands/0-9", "/player/1-0-1/api/subject"]) {
    const answers = [await ask(url, path, { host: "other.example" }), await ask(new URL(url).origin, path)];
    expect(answers, path).toMatchObject([{ status: 403 }, { status: 403 }]);
  }
});

test("serves nothing but its own files and the frames that it has", async () => {
  const url = await serve(await shortHistory());
  const paths = ["/../server.js", "/%2e%2e/server.js", "/../../../package.json", "//main.js", "/%", "/constructor"];
  for (const path of [...paths, "/api/frame/5", "/api/frame/-1", "/api/test/1e3", "/api/timeline/x"]) {
    expect((await ask(url, path)).status, path).toBe(404);
  }
  expect((await ask(url, "/api/frame/1", {}, "POST")).status).toBe(405);
});

test("names a port that is in use", async () => {
  const history = await shortHistory();
  const { port } = new URL(await serve(history));
  await expect(serveInspector(history, Number(port))).rejects.toMatchObject({ code: "PORT_IN_USE" });
});
