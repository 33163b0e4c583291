import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { register as registerTypeScript } from "tsx/esm/api";

/**
 * Node keeps one instance of a module for each URL. This hook hands the query of a user's module down to all that it
 * imports, but for this package, which is always the running one. TypeScript is ESM whatever its package.json says.
 */
const RESOLVE_HOOK = String.raw`
export async function resolve(specifier, context, next) {
  const copy = /[?&]copy=(\d+)/.exec(context.parentURL ? context.parentURL + specifier : "")?.[1];
  if (!copy) return next(specifier, context);
  if (/^pitchsight(\/|$)/.test(specifier)) return next(specifier, { ...context, parentURL: HOME });
  const resolved = await next(specifier, context);
  const url = new URL(resolved.url);
  if (url.protocol !== "file:") return resolved;
  url.searchParams.set("copy", copy);
  const format = /\.ts$/.test(url.pathname) ? "module" : /\.js$/.test(url.pathname) ? undefined : resolved.format;
  return { ...resolved, url: url.href, format };
}`;

let copies = 0;

/** Imports a user's module, in JavaScript or TypeScript. Each call gives a copy with module-level state of its own. */
export async function importUserModule(path: string): Promise<Record<string, unknown>> {
  if (copies === 0) {
    registerTypeScript();
    const source = `const HOME = ${JSON.stringify(import.meta.url)};${RESOLVE_HOOK}`;
    register(`data:text/javascript,${encodeURIComponent(source)}`);
  }
  return (await import(`${pathToFileURL(path).href}?copy=${++copies}`)) as Record<string, unknown>;
}
