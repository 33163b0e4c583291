import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { Field } from "../servers/field.js";
import { SIMULATED_DIALECTS } from "../servers/simulations.js";
import type { Engine } from "./engine.js";
import type { ArenaSettings } from "./options.js";

/** Loads and starts the engine that the settings name, and nothing else. */
export async function startEngine(settings: ArenaSettings): Promise<Engine> {
  const { server, engine, noise, field, timeoutMs } = settings;
  const engines = await SIMULATED_DIALECTS[server].loadEngines();
  if (engine === "embedded") {
    const { EmbeddedEngine } = await import("./embedded-engine.js");
    return new EmbeddedEngine(await engines.embed(settings));
  }
  const { isNoisy, lifetimeSeconds } = engines.installed;
  if ((noise ?? isNoisy) !== isNoisy || field !== Field.from(undefined, server)) {
    const message = 'An installed server has its own noise and pitch. For others, use engine "embedded".';
    throw new PitchsightError("INVALID_OPTIONS", message);
  }
  const { InstalledEngine } = await import("./installed-engine.js");
  return InstalledEngine.start({
    server,
    lifetimeSeconds,
    timeoutMs,
    launch: () => engines.installed.launch(settings),
  });
}
