// A part imports from earlier rows and from its own. Each server's folder plugs into the rows up to the simulation.
const ROWS = [
  ["core"],
  ["perception", "world", "servers", "agent", "recording", "monitor", "simulation", "apps/inspector", "apps/analysis"],
  ["arena"],
  ["motion", "testing"],
  ["training"],
  ["apps/cli"],
];
const folders = (rows) => `^src/(${rows.flat().join("|")})/`;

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
      to: { path: folders(ROWS.slice(index + 1)) },
    })),
    {
      name: "mathjs-stays-out-of-a-running-agent",
      severity: "error",
      from: { path: "^src/(motion/)?index\\.ts$" },
      to: { path: "node_modules/mathjs/", reachable: true },
    },
    {
      name: "plugins-load-on-demand",
      severity: "error",
      from: { path: "^src/(agent/connect/|index\\.ts$)" },
      to: {
        path: "^src/(monitor|agent/(drawing|radio)|simulation|apps|arena|testing|motion|training)/",
        dynamic: false,
        dependencyTypesNot: ["type-only"],
      },
    },
    {
      name: "estimation-does-no-io",
      severity: "error",
      from: { path: "^src/(core/(geometry|soccer)|perception|world|agent/(commands|debug|gaze))/" },
      to: { dependencyTypes: ["core"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
