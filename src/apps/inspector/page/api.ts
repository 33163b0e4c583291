import {
  type Bodies,
  type FrameView,
  RUN_HEADER,
  type Scenery,
  type Subject,
  type Timeline,
  type TracePage,
} from "../protocol.js";

/** A program was started again on the same port, and refuses this page's token. */
export class NewRun extends Error {
  constructor(private readonly run: string) {
    super("The program behind this page was started again.");
  }

  /** The path of its page. */
  async pathFor(key: string): Promise<string> {
    const bytes = (text: string): BufferSource => new TextEncoder().encode(text);
    const hmac = await crypto.subtle.importKey("raw", bytes(key), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const digest = new Uint8Array(await crypto.subtle.sign("HMAC", hmac, bytes(this.run)), 0, 16);
    return `/${Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("")}/`;
  }
}

export async function get(path: string): Promise<Response> {
  const response = await fetch(`api/${path}`);
  if (response.status === 403) throw new NewRun(response.headers.get(RUN_HEADER) ?? "");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const json = async <Value>(path: string): Promise<Value> => (await get(path)).json() as Promise<Value>;

/** By this name the server holds on to the frame that the page has on show. */
const PAGE = `page=${crypto.randomUUID()}`;

/** The server's answers. Each rejects if the server is gone. */
export const api = {
  subject: (): Promise<Subject> => json("subject"),
  timeline: (from: number): Promise<Timeline> => json(`timeline/${from}`),
  traces: (from: number, names: readonly string[]): Promise<TracePage> =>
    json(`traces/${from}?${new URLSearchParams(names.map((name) => ["name", name]))}`),
  /** The oldest kept frame stands in for one that is forgotten. */
  frame: (index: number): Promise<FrameView> => json(`frame/${index}?or-oldest&${PAGE}`),
  scenery: (): Promise<Scenery> => json("scenery"),
  bodies: (index: number): Promise<Bodies> => json(`bodies/${index}?${PAGE}`),
  test: async (index: number): Promise<string> => (await get(`test/${index}?${PAGE}`)).text(),
};
