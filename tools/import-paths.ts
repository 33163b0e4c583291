import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files.js";

const { name, exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as {
  name: string;
  exports: Record<string, string>;
};

/** Each import path of package.json, such as `pitchsight/monitor`, with the source file behind it. */
export const IMPORT_PATHS = Object.entries(exports)
  .filter(([, file]) => file.endsWith(".js"))
  .map(([subpath, file]) => ({
    path: name + subpath.slice(1),
    source: join(ROOT, file.replace("dist", "src").replace(/\.js$/, ".ts")),
  }));
