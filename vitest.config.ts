import { defineConfig } from "vitest/config";
import { IMPORT_PATHS } from "./tools/import-paths.js";

/** Suites that need more than `npm ci`. Each has a folder in test/ and an `npm run test:NAME` script. */
const EXTRA_SUITES = ["live", "mujoco", "package", "recordings", "browser", "site"];

export default defineConfig({
  resolve: {
    alias: IMPORT_PATHS.map(({ path, source }) => ({ find: new RegExp(`^${path}$`), replacement: source })),
  },
  test: {
    // By default one core is left free, which is half of a small machine.
    maxWorkers: "100%",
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
