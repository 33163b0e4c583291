import { it } from "vitest";
import { expectEpisodes } from "../training/on-real-server.js";
import { trustedNetwork } from "./real-server.js";

it("plays a Nao's learning task, before and after a fall", () => expectEpisodes(0, { trustedNetwork }));
