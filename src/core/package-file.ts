import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of a file that ships with the package, from that of its root. It is the same from src/ and from dist/. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("pitchsight/package.json")), path);
}

/** Whether the package runs from its sources, as in its own tests. */
export const isSource = (): boolean => import.meta.url.endsWith(".ts");

/** The file of an import path or a worker, by its path below `src` with no extension. */
export function codeFile(entry: string): string {
  return packageFile(isSource() ? `src/${entry}.ts` : `dist/${entry}.js`);
}
