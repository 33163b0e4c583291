import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of a file that ships with the package, from that of its root. It is the same from src/ and from dist/. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("pitchsight/package.json")), path);
}
