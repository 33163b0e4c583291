import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** Suites that need more than `npm ci`. Each has a folder in test/ and an `npm run test:NAME` script. */
const EXTRA_SUITES = ["live", "mujoco", "package", "recordings", "browser", "site"];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^pitchsight$/, replacement: source("index.ts") },
      { find: /^pitchsight\/testing\/vitest$/, replacement: source("testing/vitest.ts") },
      { find: /^pitchsight\/(\w+)$/, replacement: source("$1/index.ts") },
    ],
  },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{test,examples}/**/*.test.ts"],
          exclude: EXTRA_SUITES.map((name) => `test/${name}/**`),
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      ...EXTRA_SUITES.map((name) => ({
        extends: true as const,
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          globalSetup: "test/support/suite-needs.ts",
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
      })),
    ],
  },
});
