// docs/architecture.md explains these layers. A file is in the last one that names it, and imports from no later one.
const SERVER = "servers/(?!process/)[^/]+";
const LAYERS = {
  core: ["core/"],
  pitches: ["servers/(field|layouts).ts", `${SERVER}/field.ts`],
  perception: ["perception/"],
  world: ["world/", "agent/(commands|debug)/"],
  dialects: ["servers/(?!field.ts|layouts.ts|[^/]+/field.ts)"],
  pipeline: ["perception/(parser|perceptors).ts", "world/(world-model|pipeline|estimate-line).ts"],
  agent: ["agent/(?!commands/|debug/)", "recording/"],
  monitor: ["monitor/", "servers/monitors.ts", `${SERVER}/monitor/`],
  simulation: [
    "simulation/",
    "servers/simulations.ts",
    `${SERVER}/(simulation/|engine/|practice/|engines.ts|launch.ts)`,
  ],
  analysis: ["apps/analysis/"],
  inspector: ["apps/inspector/"],
  connect: ["agent/(connect|drawing)/", "index.ts"],
  arena: ["arena/"],
  teamView: ["apps/inspector/team/", "apps/inspector/page/team/"],
  clients: ["motion/", "testing/", "world/tactics/"],
  training: ["training/"],
  competition: ["apps/competition/"],
  cli: ["apps/cli/"],
};
const ROWS = Object.values(LAYERS);
const files = (patterns) => `^src/(${patterns.flat().join("|")})`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

/** The tables that list the servers, and the barrels that export a server's own names. */
const REGISTRIES = ["servers/(field|layouts|dialects|monitors|simulations).ts", "(testing/)?index.ts"];

export default {
  forbidden: [
    rule("no-cycles", {}, { circular: true }),
    rule("no-unresolved", {}, { couldNotResolve: true }),
    rule("in-no-layer", {}, { path: "^src/", pathNot: files(ROWS) }),
    ...Object.keys(LAYERS)
      .slice(0, -1)
      .map((name, k) => {
        const later = files(ROWS.slice(k + 1));
        return rule(`layer-${name}`, { path: files(ROWS[k]), pathNot: later }, { path: later });
      }),
    rule("a-server-is-handed-over", { pathNot: files([`${SERVER}/`, ...REGISTRIES]) }, { path: files([`${SERVER}/`]) }),
    rule("servers-share-no-files", { path: `^src/(${SERVER})/` }, { path: files([`${SERVER}/`]), pathNot: "^src/$1/" }),
    rule(
      "mathjs-stays-out-of-a-running-agent",
      { path: files(["((motion|arena|monitor)/)?index.ts"]) },
      { path: "node_modules/mathjs/", reachable: true },
    ),
    rule(
      "plugins-load-on-demand",
      { path: files(["agent/(?!radio/)", "index.ts"]) },
      {
        path: files([LAYERS.monitor, LAYERS.simulation, "apps/", "agent/radio/"]),
        dynamic: false,
        dependencyTypesNot: ["type-only"],
      },
    ),
    rule(
      "estimation-does-no-io",
      { path: files(["core/(geometry|soccer)/", "perception/", "world/", "agent/(commands|debug|gaze)/"]) },
      { dependencyTypes: ["core"] },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
