import { createRequire, register } from "node:module";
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
  if (OWN.has(specifier)) return next(OWN.get(specifier), context);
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
    // Before the user's tsconfig.json has a say.
    const { exports } = createRequire(import.meta.url)("pitchsight/package.json") as { exports: object };
    const paths = Object.keys(exports).map((path) => path.replace(".", "pitchsight"));
    const own = paths.map((path) => [path, import.meta.resolve(path)]);
    registerTypeScript();
    const source = `const OWN = new Map(${JSON.stringify(own)});${RESOLVE_HOOK}`;
    register(`data:text/javascript,${encodeURIComponent(source)}`);
  }
  return (await import(`${pathToFileURL(path).href}?copy=${++copies}`)) as Record<string, unknown>;
}
