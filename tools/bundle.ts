// Node takes longer to find and read some hundred modules than to run them, and every player's process pays for that.
import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { build } from "rolldown";
import { ROOT } from "./files.js";

const ZOD_NOTICE = `/*! zod\n${readFileSync(join(ROOT, "node_modules/zod/LICENSE"), "utf8")}*/`;

/**
 * Bundles source files, by their names in `dir`. What they share, or load with `import()`, goes into chunks.
 * Of the dependencies only zod goes in: by itself it loads all its languages, which doubles the time of the import.
 */
export async function bundle(input: Record<string, string>, dir: string): Promise<void> {
  await build({
    input,
    cwd: ROOT,
    platform: "node",
    tsconfig: join(ROOT, "tsconfig.json"),
    external: (id) => !isAbsolute(id) && !/^(\.|zod$|pitchsight\b)/.test(id),
    output: {
      dir,
      chunkFileNames: "[name]-[hash].js",
      // All that `pitchsight` loads at once is one file. In four dozen, finding them took a third of the import's time.
      codeSplitting: {
        groups: [
          // Apart, for the small programs that need nothing else.
          { name: "errors", test: /core.errors.(pitchsight-error|printable)\.ts$/, priority: 1 },
          { name: "core", test: (id) => id === join(ROOT, "src/index.ts") },
        ],
      },
      comments: { jsdoc: false },
      postBanner: ({ moduleIds }) => (moduleIds.some((id) => /node_modules.zod\b/.test(id)) ? ZOD_NOTICE : ""),
    },
  });
}
