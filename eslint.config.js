import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "site", "coverage"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      eqeqeq: "error",
    },
  },
  {
    // The library never prints or exits. The command and the worker processes are programs of their own.
    files: ["src/**/*.ts"],
    ignores: [
      "src/apps/cli/**",
      "src/apps/competition/hand-in/*-worker.ts",
      "src/core/workers/process.ts",
      "src/training/learning/pipe-worker.ts",
    ],
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...["exit", "stdout", "stderr"].map((property) => ({ object: "process", property })),
      ],
    },
  },
);
