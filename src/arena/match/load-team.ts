import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { register as registerTypeScript } from "tsx/esm/api";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { Team } from "./team.js";

/**
 * Node keeps one instance of a module for each URL. This hook hands the query of a team's URL down to all that the team
 * imports, but for this package, which is always the running one. TypeScript is ESM whatever its package.json says.
 */
const RESOLVE_HOOK = String.raw`
export async function resolve(specifier, context, next) {
  const copy = /[?&]team=(\d+)/.exec(context.parentURL ? context.parentURL + specifier : "")?.[1];
  if (!copy) return next(specifier, context);
  if (/^pitchsight(\/|$)/.test(specifier)) return next(specifier, { ...context, parentURL: HOME });
  const resolved = await next(specifier, context);
  const url = new URL(resolved.url);
  if (url.protocol !== "file:") return resolved;
  url.searchParams.set("team", copy);
  const format = /\.ts$/.test(url.pathname) ? "module" : /\.js$/.test(url.pathname) ? undefined : resolved.format;
  return { ...resolved, url: url.href, format };
}`;

let copies = 0;

/** Imports a `Team` module, in JavaScript or TypeScript. Each call gives a copy with module-level state of its own. */
export async function loadTeam(path: string): Promise<Team> {
  if (copies === 0) {
    registerTypeScript();
    const source = `const HOME = ${JSON.stringify(import.meta.url)};${RESOLVE_HOOK}`;
    register(`data:text/javascript,${encodeURIComponent(source)}`);
  }
  const { default: team } = (await import(`${pathToFileURL(path).href}?team=${++copies}`)) as { default?: Team };
  if (typeof team?.player === "function" && ["function", "undefined"].includes(typeof team.options)) return team;
  const message = "This module is no Team. Its default export must be { player(agent), options?(unum, server) }.";
  throw new PitchsightError("INVALID_OPTIONS", message);
}
