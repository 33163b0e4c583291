// The tables through which shared code reaches a server's folder. They are four, so that each part loads only with
// the import path that needs it, and they import statically, because `Parser` and its like are synchronous.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SERVER_NAMES } from "../src/core/soccer/server.js";
import { ROOT } from "./files.js";

/** A table's file in `src/servers/`, its name and type, and the file and name of its row in each server's folder. */
// prettier-ignore
const TABLES = [
  ["layouts", "FIELD_LAYOUTS", "FieldLayout", "../core/soccer/field-layout", "field", "_LAYOUT"],
  ["dialects", "DIALECTS", "Dialect", "./dialect", "dialect", ""],
  ["monitors", "MONITOR_DIALECTS", "MonitorDialect", "../monitor/monitor-dialect", "monitor/index", "_MONITOR"],
  ["simulations", "SIMULATED_DIALECTS", "SimulatedDialect", "../simulation/simulated-dialect", "simulation/index", "_SIMULATION"],
] as const;

/** Each table's path and text. */
export function serverTables(names: readonly string[] = SERVER_NAMES): [path: string, text: string][] {
  return TABLES.map(([file, table, type, typeFile, rowFile, suffix]) => {
    const lines = [
      "// `npm run build` writes this file from SERVER_NAMES.",
      'import type { ServerName } from "../core/soccer/server.js";',
      `import type { ${type} } from "${typeFile}.js";`,
      ...names.map((name) => `import { ${name.toUpperCase()}${suffix} } from "./${name}/${rowFile}.js";`),
      "",
      `export const ${table}: Readonly<Record<ServerName, ${type}>> = {`,
      ...names.map((name) => `  ${name}: ${name.toUpperCase()}${suffix},`),
      "};\n",
    ];
    return [join(ROOT, "src/servers", `${file}.ts`), lines.join("\n")];
  });
}

export function writeServerTables(): void {
  for (const [path, text] of serverTables()) if (readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}
