// A folder imports from earlier rows, and from its own row without cycles.
const ROWS = [
  ["errors"],
  ["geometry", "wire"],
  ["soccer"],
  ["perception", "effectors"],
  ["world", "debug"],

  ["dialects"],
  ["pipeline"],
  ["agent", "gaze"],
  ["recording"],
  ["monitor", "drawing", "radio"],
  ["simulation", "analysis"],
  ["inspector"],
  ["connect"],
  ["testing"],
  ["motion"],
  ["training"],
  ["cli"],
];
const folders = (rows) => `^src/(${rows.flat().join("|")})/`;
// A plugin is handed the Agent, which loads the built-in plugins. So any layer may name that one type.
const AGENT = "^src/connect/agent\\.ts$";

export default {
  forbidden: [
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    { name: "no-unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
    { name: "unlisted-folder", severity: "error", from: {}, to: { path: "^src/.+/", pathNot: folders(ROWS) } },
    { name: "no-root-barrel", severity: "error", from: {}, to: { path: "^src/index\\.ts$" } },
    ...ROWS.slice(0, -1).map((row, index) => ({
      name: `layer-${row.join("-")}`,
      severity: "error",
      from: { path: folders([row]) },
      to: { path: folders(ROWS.slice(index + 1)), pathNot: AGENT },
    })),
    {
      name: "lower-layers-name-only-the-agents-type",
      severity: "error",
      from: {
        path: folders(
          ROWS.slice(
            0,
            ROWS.findIndex((row) => row.includes("connect")),
          ),
        ),
      },
      to: { path: AGENT, dependencyTypesNot: ["type-only"] },
    },
    {
      name: "mathjs-stays-out-of-a-running-agent",
      severity: "error",
      from: { path: "^src/(motion/)?index\\.ts$" },
      to: { path: "node_modules/mathjs/", reachable: true },
    },
    {
      name: "plugins-load-on-demand",
      severity: "error",
      from: { path: "^src/(connect/|index\\.ts$)" },
      to: {
        path: "^src/(monitor|drawing|radio|simulation|analysis|inspector|testing|motion|training)/",
        dynamic: false,
        dependencyTypesNot: ["type-only"],
      },
    },
    {
      name: "estimation-does-no-io",
      severity: "error",
      from: { path: "^src/(geometry|soccer|perception|effectors|world|debug|gaze|dialects|pipeline)/" },
      to: { dependencyTypes: ["core"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
