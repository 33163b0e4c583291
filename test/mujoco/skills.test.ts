import { startTraining } from "pitchsight/training";
import { afterAll, beforeAll, it } from "vitest";
import { expectGetUpDespiteReferee, expectGetUps, expectKicks } from "../motion/skills-on-real-server.js";

let session;
beforeAll(async () => void (session = await startTraining("T1")));
afterAll(() => session?.close());

it("gets the T1 up from its front, back and sides within 8 s", () => expectGetUps(session.agent, 8));

it("gets the T1 up although the referee moves it half-way", () => expectGetUpDespiteReferee(session.agent));

it("kicks over 4 m and within 15° with the T1", () => expectKicks(session));
