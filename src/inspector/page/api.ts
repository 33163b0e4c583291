import type { FrameView, Subject, Timeline, TracePage } from "../protocol.js";

async function get(path: string): Promise<Response> {
  const response = await fetch(`api/${path}`);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const json = async <Value>(path: string): Promise<Value> => (await get(path)).json() as Promise<Value>;

/** The server's answers. Each rejects if the server is gone. */
export const api = {
  subject: (): Promise<Subject> => json("subject"),
  timeline: (from: number): Promise<Timeline> => json(`timeline/${from}`),
  traces: (from: number, names: readonly string[]): Promise<TracePage> =>
    json(`traces/${from}?${new URLSearchParams(names.map((name) => ["name", name]))}`),
  /** The oldest kept frame stands in for one that is forgotten. */
  frame: (index: number): Promise<FrameView> => json(`frame/${index}?or-oldest`),
  test: async (index: number): Promise<string> => (await get(`test/${index}`)).text(),
};
