// A folder imports from earlier rows, and from its own row without cycles.
const ROWS = [
  ["errors"],
  ["geometry", "wire"],
  ["soccer"],
  ["perception", "effectors"],
  ["world"],
  ["dialects"],
  ["pipeline", "recording"],
  ["agent"],
  ["monitor", "drawing"],
  ["testing", "analysis"],
  ["inspector"],
  ["connect"],
  ["motion"],
  ["training"],
  ["cli"],
];
const folders = (rows) => `^src/(${rows.flat().join("|")})/`;

export default {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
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
      name: "mathjs-stays-out-of-the-root-export",
      severity: "error",
      from: { path: "^src/index\\.ts$" },
      to: { path: "node_modules/mathjs/", reachable: true },
    },
    {
      name: "hooks-load-on-demand",
      severity: "error",
      from: { path: "^src/(connect/|index\\.ts$)" },
      to: {
        path: "^src/(monitor|drawing|testing|analysis|inspector)/",
        dynamic: false,
        dependencyTypesNot: ["type-only"],
      },
    },
    {
      name: "estimation-does-no-io",
      severity: "error",
      from: { path: "^src/(geometry|soccer|perception|effectors|world)/" },
      to: { dependencyTypes: ["core"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
